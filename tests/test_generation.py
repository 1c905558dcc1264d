import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from benchmarks.coach import spearman
from patchlens import InputError
from patchlens.solver.deadline import Deadline
from patchlens.solver.explanation import DIFFICULTIES, explain
from patchlens.solver.generation import GAMES, generate
from patchlens.solver.verdict import decide
from patchlens.ui.library import chart_puzzles, charts
from tests.helpers import brute_force
from tools.make_atlas import turns


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_puzzle_is_unique_at_the_difficulty_asked_for(game, difficulty):
    puzzle = generate(game, 6, 7, Random(1), difficulty, Deadline())
    assert len(brute_force(puzzle)) == 1
    assert explain(decide(puzzle, Deadline()), Deadline()).difficulty == difficulty
    assert (puzzle.rule == "difference") == (game == "sashikaku")
    assert puzzle == generate(game, 6, 7, Random(1), difficulty, Deadline())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (2, 2), (3, 40), (40, 40)])
def test_odd_sizes(game, size):
    assert decide(generate(game, *size, Random(2), None, Deadline()), Deadline()).status == "unique"


def test_an_impossible_difficulty_is_refused():
    with pytest.raises(InputError, match="larger board"):
        generate("shikaku", 1, 2, Random(0), "hard", Deadline())


def test_a_shipped_chart_never_changes():
    pins = dict(line.split() for line in Path(__file__).with_name("atlas_pins.txt").read_text().splitlines())
    assert len(pins) == 160
    for name, pin in pins.items():
        puzzle = chart_puzzles()[name]
        essence = json.dumps([puzzle.rule, puzzle.rows, puzzle.cols, sorted(puzzle.clues)])
        assert hashlib.sha256(essence.encode()).hexdigest()[:16] == pin, name


def test_the_atlas():
    assert (
        len({chart["name"] for chart in charts()})
        == len({frozenset(turns(p)) for p in chart_puzzles().values()})
        == 160
    )
    order, efforts, patches = [], [], []
    for chart, puzzle in zip(charts(), chart_puzzles().values(), strict=True):
        result = decide(puzzle, Deadline())
        explanation = explain(result, Deadline())
        assert explanation.difficulty == chart["difficulty"]
        assert all(step.technique != "Search" for step in explanation.steps)
        order.append((DIFFICULTIES.index(chart["difficulty"]), chart["effort"]))
        efforts.append(explanation.effort)
        patches += result.patches
    assert order == sorted(order)  # by the count that the charts were made with, which today's effort must bear out
    for level in range(len(DIFFICULTIES)):
        rising = [effort for effort, rank in zip(efforts, order, strict=True) if rank[0] == level]
        assert spearman(range(len(rising)), rising) > 0.7
    squares = [patch.height for patch in patches if patch.shape == "square"]
    assert 0 < squares.count(1) < min(0.08 * len(patches), len(squares) / 2)
