import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from benchmarks.coach import spearman
from benchmarks.generation import look, symmetric
from patchlens import InputError
from patchlens.solver.coach.explanation import DIFFICULTIES, explain
from patchlens.solver.deadline import Deadline, Looks, OutOfTimeError
from patchlens.solver.games import GAMES
from patchlens.solver.generator import generation
from patchlens.solver.generator.generation import generate, generate_scattered
from patchlens.solver.rule_guess import with_likely_rule
from patchlens.solver.verdict import decide
from patchlens.ui.handlers.library import chart_puzzles, charts
from tests.helpers import brute_force
from tools.make_atlas import turns


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_puzzle_is_unique_at_the_difficulty_asked_for(game, difficulty):
    puzzle = generate(game, 6, 7, Random(1), difficulty, Deadline())
    assert len(brute_force(puzzle)) == 1
    assert explain(decide(puzzle, Deadline()), Deadline()).difficulty == difficulty
    assert symmetric(puzzle)
    assert (puzzle.rule == "difference") == (game == "sashikaku")
    assert puzzle == generate(game, 6, 7, Random(1), difficulty, Deadline())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (2, 2), (3, 40), (41, 40)])
def test_odd_sizes(game, size):
    assert decide(generate(game, *size, Random(2), None, Deadline()), Deadline()).status == "unique"


@pytest.mark.parametrize(("side", "real_clues"), [(6, 7.9), (7, 10.1), (8, 11.5)])
def test_patches_look_like_linkedins(side, real_clues):
    ours = look([generate("patches", side, side, Random(seed), None, Deadline()) for seed in range(30)])
    assert ours["Clues"] == pytest.approx(real_clues, rel=0.2)
    assert (ours["Unique"], ours["Symmetric"], ours["1 × 1"]) == (1, 1, 0)
    real = {"Number": 0.53, "Both": 0.2, "Shape": 0.2, "Square": 0.12, "Domino": 0.19}
    assert {name: ours[name] for name in real} == pytest.approx(real, abs=0.1)
    assert 0.02 < ours["Blank"] < 0.15


@pytest.mark.parametrize("game", ["shikaku", "sashikaku"])
@pytest.mark.parametrize("size", [(10, 10), (9, 16)])
def test_the_other_games_are_symmetric_with_large_patches(game, size):
    ours = look([generate(game, *size, Random(seed), None, Deadline()) for seed in range(5)])
    assert (ours["Unique"], ours["Symmetric"], ours["Number"], ours["1 × 1"]) == (1, 1, 1, 0)
    assert size[0] * size[1] / ours["Clues"] > 5


def test_a_board_that_is_too_much_work_gets_scattered_clues(monkeypatch):
    monkeypatch.setattr(generation, "SYMMETRIC_WORK", 3000)
    puzzle = generate("shikaku", 12, 12, Random(0), None, Deadline())
    assert puzzle == generate_scattered("shikaku", 12, 12, Random(0), None, Deadline())
    assert decide(puzzle, Deadline()).status == "unique"


@pytest.mark.parametrize("looks", [0, 5, 30])
def test_the_callers_deadline_is_not_taken_for_too_much_work(looks):
    with pytest.raises(OutOfTimeError):
        generate("shikaku", 20, 20, Random(0), None, Looks(looks, Deadline()))


def test_the_boards_that_the_reader_is_measured_on_never_change():
    rng, plan = Random(0), [(5, 5, None), (9, 14, None), (7, 7, "medium")]
    made = [
        generate_scattered(game, rows, cols, rng, level, Deadline()) for game in GAMES for rows, cols, level in plan
    ]
    assert hashlib.sha256(json.dumps([one.to_dict() for one in made]).encode()).hexdigest()[:16] == "c6512071ccc20f41"


def test_a_board_too_small_for_a_pattern_at_its_difficulty():
    puzzle = generate("shikaku", 4, 4, Random(0), "medium", Deadline())
    assert explain(decide(puzzle, Deadline()), Deadline()).difficulty == "medium"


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


@pytest.mark.parametrize("game", GAMES)
def test_the_smallest_boards_have_more_than_one_clue(game):
    assert min(len(generate(game, 3, 3, Random(seed), None, Deadline()).clues) for seed in range(40)) > 1


def test_a_small_sashikaku_is_known_for_one_by_its_clues_alone():
    for seed in range(40):
        puzzle = generate("sashikaku", 4, 4, Random(seed), None, Deadline())
        assert with_likely_rule(puzzle, Deadline()).rule == "difference"
