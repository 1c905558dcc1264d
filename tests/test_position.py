from random import Random

import pytest

from patchlens.solver.deadline import Deadline
from patchlens.solver.position import with_position
from patchlens.solver.solutions import Drawn, Plan, solutions
from patchlens.solver.verdict import decide
from tests.helpers import EXAMPLE, brute_force, parse, random_open_puzzle, random_puzzle, random_rectangle


def inside(rectangle, solution):
    return any(set(rectangle.cells()) <= set(patch.cells()) for patch in solution)


def test_rectangles_are_judged_against_every_solution():
    rng, beyond_the_two_found = Random(1), 0
    for _ in range(400):
        puzzle = random_open_puzzle(rng)
        truth, played = brute_force(puzzle), list({random_rectangle(rng, puzzle) for _ in range(6)})
        result = with_position(decide(puzzle, Deadline()), played, Deadline())
        possible = [patch for patch in played if any(inside(patch, solution) for solution in truth)]
        assert list(result.played) == played
        assert list(result.mistakes) == [patch for patch in played if truth and patch not in possible]
        assert list(result.unfinished) == [p for p in possible if not any(p in solution for solution in truth)]
        beyond_the_two_found += any(not inside(patch, result.patches + result.other_patches) for patch in possible)
    assert beyond_the_two_found > 5


@pytest.mark.parametrize("plan", [Plan(), Plan(deduce_above=0), Plan(span_above=0), Plan(list_first=False)])
def test_every_plan_keeps_what_is_drawn(plan):
    rng = Random(2)
    for _ in range(300):
        puzzle = random_puzzle(rng)
        if not puzzle.clues:
            continue
        growing, exact = ([random_rectangle(rng, puzzle) for _ in range(rng.randint(0, most))] for most in (2, 1))
        truth = {s for s in brute_force(puzzle) if set(exact) <= set(s) and all(inside(p, s) for p in growing)}
        drawn = [Drawn(patch, may_grow=True) for patch in growing] + [Drawn(patch) for patch in exact]
        found = set(solutions(puzzle, Deadline(), plan, drawn))
        assert found <= truth
        assert min(len(found), 2) == min(len(truth), 2)


def test_a_unique_result_needs_no_more_time():
    played = [[0, 0, 2, 2], [1, 2, 2, 1], [2, 0, 1, 2], [0, 0, 1, 4]]
    line = with_position(decide(parse(EXAMPLE), Deadline()), played, Deadline(0)).to_dict()
    assert (line["played"], line["mistakes"], line["unfinished"]) == (played, [played[1], played[3]], [played[2]])


def test_nobody_is_accused_when_time_runs_out():
    result = decide(parse("2 .\n. 2"), Deadline())
    assert with_position(result, [[0, 0, 2, 2]], Deadline()).mistakes == ((0, 0, 2, 2),)
    late = with_position(result, [[0, 0, 2, 2]], Deadline(0))
    assert (late.played, late.mistakes, late.unfinished) == (((0, 0, 2, 2),), (), ())
