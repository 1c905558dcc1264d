from collections import Counter
from itertools import product
from random import Random

import pytest

import patchlens
from patchlens import InputError, Puzzle
from patchlens.solver import verdict
from patchlens.solver.checker import broken_rule
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.model import Clue, Patch
from patchlens.solver.solutions import Plan, needless_singles
from tests.helpers import EXAMPLE, brute_force, needs_shared, parse, random_puzzle, shared_lines

STATUS = ("none", "unique", "multiple")
PLANS = {
    "listed": Plan(deduce_above=10**6, span_above=10**6),
    "deduced, listed": Plan(deduce_above=0, span_above=10**6),
    "spanned": Plan(deduce_above=10**6, span_above=0),
    "deduced, spanned": Plan(deduce_above=0, span_above=0),
    "mixed": Plan(deduce_above=0, span_above=2),
    "never listed": Plan(list_first=False),
}


@pytest.mark.parametrize("plan", PLANS)
def test_every_path_agrees_with_brute_force(plan):
    rng, seen = Random(plan), Counter()
    for _ in range(400):
        puzzle = random_puzzle(rng)
        truth, result = brute_force(puzzle), verdict.decide(puzzle, Deadline(), PLANS[plan])
        assert result.status == STATUS[min(2, len(truth))], puzzle
        shown = {solution for solution in (result.patches, result.other_patches) if solution}
        assert shown <= truth
        assert len(shown) == min(2, len(truth))
        if any(not needless_singles(puzzle, solution) for solution in truth):
            assert not needless_singles(puzzle, result.patches), puzzle
        seen[result.status] += 1
    assert min(seen[status] for status in STATUS) > 20


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [
        ("4 .\n. 1", "area-sum", "add up to 5 but the board has 4 cells"),
        ("4 .\n. ?", "area-sum", "too few"),
        ("3 .\n. 1", "clue-fits-nowhere", "the 3 at row 1, column 1 fits nowhere"),
        ("rule: difference\n1x4\n0 . . .", "cell-unreachable", "no clue reaches row 1, column 2"),
        (". .\n. .", "no-clues", "no clues"),
    ],
)
def test_a_plain_reason_is_given(text, reason, words):
    result = patchlens.solve(parse(text))
    assert (result.status, result.reason) == ("none", reason)
    assert words in result.message


@pytest.mark.parametrize(
    ("patches", "fault"),
    [
        ([(0, 0, 2, 2), (0, 2, 2, 1), (0, 3, 4, 1), (2, 0, 2, 3)], None),
        ([(0, 0, 2, 2)], "gap"),
        ([(0, 0, 2, 2), (0, 0, 2, 2)], "overlap"),
        ([(0, 3, 5, 1)], "off-board"),
        ([(2, 1, 1, 1)], "no-clue"),
        ([(0, 0, 1, 4)], "two-clues"),
        ([(0, 0, 4, 1)], "two-clues"),
        ([(0, 0, 1, 2)], "size"),
        ([(1, 1, 1, 2)], "shape"),
    ],
)
def test_the_checker_names_each_fault(patches, fault):
    assert broken_rule(parse(EXAMPLE), patches) == fault


def test_a_wrong_answer_from_the_search_is_never_returned(monkeypatch):
    monkeypatch.setattr(verdict, "solutions", lambda *_: [(Patch(0, 0, 4, 4),)])
    with pytest.raises(AssertionError, match="two-clues"):
        patchlens.solve(parse(EXAMPLE))


def test_a_solution_is_kept_when_time_runs_out_before_the_proof(monkeypatch):
    def first_only(*arguments, search=verdict.solutions):
        yield next(search(*arguments))
        raise OutOfTimeError

    monkeypatch.setattr(verdict, "solutions", first_only)
    result = patchlens.solve(parse(EXAMPLE))
    assert (result.status, result.reason, len(result.patches)) == ("timeout", "uniqueness-unsettled", 4)


def test_no_time_gives_a_timeout():
    assert patchlens.solve(parse(EXAMPLE), timeout=0).status == "timeout"


def test_a_few_open_clues_on_the_largest_board():
    clues = tuple(Clue(row, col) for row, col in product((20, 70), (30, 80)))
    assert patchlens.solve(Puzzle("area", 100, 100, clues), timeout=60).status == "multiple"


@pytest.mark.parametrize("timeout", [-1, float("nan"), "10", None])
def test_a_bad_time_limit_is_refused(timeout):
    with pytest.raises(InputError, match="time limit"):
        patchlens.solve(parse(EXAMPLE), timeout=timeout)


@needs_shared
@pytest.mark.parametrize("name", ["janko-shikaku", "patches-daily", "sashikaku", "stress"])
def test_real_puzzles(name):
    for data in shared_lines(name):
        if "mutilated-linked" in data["id"]:  # built to defeat a SAT solver
            assert patchlens.solve(data, timeout=0.3).status in ("timeout", "none")
            continue
        result = patchlens.solve(data, timeout=60)
        assert result.status == STATUS[data["solutions"]], data["id"]
        if result.status == "unique":
            assert result.to_dict()["patches"] == sorted(data["patches"])
