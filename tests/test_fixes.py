import math
from collections import Counter
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

import patchlens
from patchlens.solver.deadline import Deadline
from patchlens.solver.fixes import with_fixes
from patchlens.solver.games import GAMES
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Clue, Content, Puzzle, with_cell
from patchlens.solver.result import Fix
from patchlens.solver.verdict import decide
from tests.helpers import EXAMPLE, brute_force, parse, random_open_puzzle, random_puzzle


def test_every_fix_makes_the_board_solvable_and_blanks_come_last():
    rng, total = Random(0), 0
    for _ in range(400):
        puzzle = random_puzzle(rng, 4)
        fixes = patchlens.solve(puzzle).fixes
        before = {clue.cell: clue.number for clue in puzzle.clues}
        assert all(brute_force(with_cell(puzzle, fix[:2], fix.clue)) for fix in fixes), puzzle
        blanks = [bool(fix.clue) and fix.clue.number is None and before.get(fix[:2]) is not None for fix in fixes]
        assert blanks == sorted(blanks)
        total += len(fixes)
    assert total > 100


def test_every_fix_leaves_one_solution_or_the_message_says_that_none_does():
    rng, seen = Random(1), Counter()
    for _ in range(600):
        result = patchlens.solve(puzzle := random_open_puzzle(rng))
        unique = {len(brute_force(with_cell(puzzle, fix[:2], fix.clue))) == 1 for fix in result.fixes}
        assert unique in (set(), {not result.message.endswith("leaves several solutions.")}), puzzle
        seen.update(unique)
    assert min(seen[True], seen[False]) > 5


def test_a_slow_machine_finds_the_same_fixes_and_hints(monkeypatch):
    broken, wrong = parse(EXAMPLE.replace("6w", "7w")), [[1, 2, 2, 1]]

    def answers():
        hints = [patchlens.hint(parse(EXAMPLE), played, timeout=math.inf) for played in ([], wrong)]
        return [answer.to_dict() for answer in (patchlens.solve(broken, timeout=math.inf), *hints)]

    quick, seconds = answers(), count(step=60)
    monkeypatch.setattr("patchlens.solver.deadline.time", SimpleNamespace(monotonic=lambda: next(seconds)))
    assert answers() == quick


def test_the_search_gives_up_on_a_board_of_a_few_open_clues_with_no_time_limit():
    clues = [Clue(*divmod(index, 30)) for index in sorted(Random(2).sample(range(900), 20))]
    result = decide(with_cell(Puzzle("area", 30, 30, tuple(clues)), clues[3].cell, Content(53)), Deadline())
    assert (result.status, with_fixes(result, Deadline()).fixes) == ("none", ())


def test_a_wrong_number_is_named():
    result = patchlens.solve(parse(EXAMPLE.replace("6w", "7w")))
    assert result.fixes[0] == Fix(3, 0, Content(6, "wide"))
    assert result.suspects[0] == (3, 0)
    assert "check the wide 7 at row 4, column 1" in result.message


def test_a_wrong_shape_is_named():
    assert Fix(3, 0, Content(6, "wide")) in patchlens.solve(parse(EXAMPLE.replace("6w", "6s"))).fixes[:2]


def test_a_false_clue_is_removed():
    assert patchlens.solve(parse("4 . 2\n. 7 .\n3 . .")).fixes[0] == Fix(1, 1, None)


def test_a_missing_clue_is_placed_in_its_region():
    result = patchlens.solve(parse(EXAMPLE.replace("6w", ". ")))
    assert result.region == (2, 0, 2, 3)
    assert result.fixes[0].clue == Content(6)
    assert "missing in rows 3–4, columns 1–3" in result.message


def test_the_readers_second_choice_goes_first():
    result = decide(parse("9 . . . . ? ."), Deadline())
    fixes = [fix for fix in with_fixes(result, Deadline()).fixes if fix.clue and fix.clue.number]
    preferred = fixes[-1]
    assert len(fixes) > 1
    assert (
        with_fixes(result, Deadline(), lambda cell, clue: 0.2 * (Fix(*cell, clue) == preferred)).fixes[0] == preferred
    )


def test_the_status_stays_none_without_time_for_fixes():
    result = patchlens.solve(parse(EXAMPLE.replace("6w", "8w")), timeout=0)
    assert (result.status, result.fixes) == ("none", ())


@pytest.mark.parametrize("game", GAMES)
def test_the_true_number_is_among_the_fixes(game):
    rng, found = Random(game), []
    while len(found) < 40:
        puzzle = generate(game, 7, 7, rng, None, Deadline())
        clue = rng.choice([clue for clue in puzzle.clues if clue.number is not None])
        result = patchlens.solve(with_cell(puzzle, clue.cell, Content(clue.number + rng.randint(1, 4), clue.shape)))
        if result.status == "none":
            found.append(Fix(*clue.cell, clue.content) in result.fixes[:3])
    assert sum(found) >= 36
