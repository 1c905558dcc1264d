from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import patchlens
from patchlens import InputError, Puzzle
from patchlens.solver.checker import broken_rule
from patchlens.solver.coach.hints import coach
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Clue, Patch
from patchlens.solver.result import Doubt
from patchlens.ui.handlers.library import chart_puzzles
from tests.arguments import cells_of, check_steps
from tests.cards import check_cards
from tests.helpers import EXAMPLE, brute_force, parse, random_open_puzzle, random_rectangle


def hint(text, *played):
    return patchlens.hint(parse(text), played=list(played)).to_dict()


def texts(line):
    return [stage["text"] for stage in line["stages"]]


def marked(stage, *kinds):
    return [mark["patch"] for mark in stage["marks"] if mark["kind"] in kinds]


def applied(line):
    played = line["played"]
    for stage in line["stages"]:
        played = [patch for patch in played if patch not in stage["remove"]] + [stage["place"]] * bool(stage["place"])
    return played


def follow(puzzle, played, seen):
    """Does as the hints say, checking each, and returns the board that they end in."""
    for _ in range(len(played) + len(puzzle.clues) + 2):
        line = patchlens.hint(puzzle, played=played).to_dict()
        seen.update([line["state"], *(step["technique"] for step in line["steps"])])
        assert line["patches"] == line["other_patches"] == []
        if line["state"] == "next":
            assert [step for step in line["steps"] if step["patch"]] == [line["steps"][-1]]
            growing = marked(line["stages"][0], "unfinished")
            whole = [p for p in played if p not in growing and not any(cells_of(p) < cells_of(q) for q in played)]
            check_steps(line["puzzle"], line["steps"], whole, growing)
        else:
            assert not line["steps"]
        seen.update(check_cards(line))
        played = applied(line)
        if line["state"] == "finished":
            return tuple(sorted(map(tuple, played)))
    raise AssertionError(f"the hints go round in circles: {line}")


def test_following_the_hints_from_any_position_ends_in_a_solution():
    rng, seen = Random(3), Counter()
    for _ in range(500):
        puzzle = random_open_puzzle(rng)
        if truth := brute_force(puzzle):
            patches = sorted({patch for solution in truth for patch in solution})
            played = [
                rng.choice((random_rectangle(rng, puzzle), rng.choice(patches))) for _ in range(rng.randint(0, 5))
            ]
            assert follow(puzzle, [list(patch) for patch in dict.fromkeys(played)], seen) in truth
    assert seen.keys() >= {"mistake", "conflict", "Choice", "Only reach", "rule", "dead end", "chain"}


def test_hints_lead_through_hard_charts_and_rule_out_no_right_patch():
    rng, seen = Random(4), Counter()
    for puzzle in list(chart_puzzles().values())[112:120]:
        solution = patchlens.solve(puzzle).patches
        played = [list(random_rectangle(rng, puzzle)) for _ in range(3)]
        assert follow(puzzle, played, seen) == solution
        for line in (patchlens.hint(puzzle, played=start).to_dict() for start in ([], played)):
            shown = [patch for stage in line["stages"] for patch in marked(stage, "supposed")]
            assert not set(map(tuple, shown)) & set(solution)
    assert seen["Stranded cell"]


def test_a_board_too_open_to_reason_about_still_gets_its_patches():
    puzzle = Puzzle("area", 60, 60, (Clue(20, 20), Clue(40, 40)))
    assert patchlens.explain(puzzle).cut_short
    played = [[18, 18, 4, 30], [19, 19, 30, 30]]
    for state in ("mistake", "next", "next", "finished"):
        line = patchlens.hint(puzzle, played=played, timeout=60).to_dict()
        assert line["state"] == state
        played = applied(line)
    assert broken_rule(puzzle, played) is None
    assert any(Patch(*patch).contains(Patch(18, 18, 4, 30)) for patch in played)


def test_a_mistake_comes_in_stages():
    line = hint(EXAMPLE, [0, 0, 2, 2], [1, 2, 2, 1])
    assert (line["state"], line["mistakes"], line["steps"]) == ("mistake", [[1, 2, 2, 1]], [])
    assert texts(line) == [
        "One of your patches is wrong.",
        "The patch on rows 2–3, column 3 is wrong.",
        "With it there, the marked wide 6 has no room. Wide 6 is 2 × 3.",
        "Go on without that patch.",
    ]
    there_is_one, which, why, remove = line["stages"]
    assert marked(remove, "erased") == [[1, 2, 2, 1]]
    assert (there_is_one["marks"], marked(which, "mistake"), marked(why, "target")) == (
        [],
        [[1, 2, 2, 1]],
        [[3, 0, 1, 1]],
    )
    assert applied(line) == [[0, 0, 2, 2]]


@pytest.mark.parametrize(
    ("board", "played", "why"),
    [
        (EXAMPLE, [[0, 0, 1, 4]], "It holds 2 clues, and a patch has just one."),
        (EXAMPLE, [[0, 0, 3, 2]], "It has 6 cells, too many for this square 4."),
        (EXAMPLE, [[1, 1, 1, 2]], "This tall 2 must be taller than it is wide, and growing your patch does not help."),
        (EXAMPLE, [[0, 0, 3, 1]], "It has 3 cells, too few for this square 4, and growing it does not help."),
        (EXAMPLE, [[2, 0, 2, 3], [1, 2, 2, 1]], "It takes the marked cell from a patch that is right."),
        (
            ". 2 . ?",
            [[0, 1, 1, 2]],
            "With it there, nothing can reach the marked cell. "
            "The clue with no number on the right would hit another clue.",
        ),
    ],
)
def test_why_a_patch_is_wrong(board, played, why):
    line = patchlens.hint(parse(board, rule="area"), played=played).to_dict()
    assert texts(line)[2] == why


def test_every_mistake_is_named_with_its_reason():
    line = hint(EXAMPLE, [0, 0, 1, 4], [2, 0, 2, 3], [1, 1, 1, 2])
    assert texts(line)[0] == "2 of your patches are wrong."
    assert marked(line["stages"][1], "mistake") == line["mistakes"] == [[0, 0, 1, 4], [1, 1, 1, 2]]
    assert [marked(stage, "mistake") for stage in line["stages"][2:4]] == [[patch] for patch in line["mistakes"]]


def test_a_patch_that_only_needs_to_grow_is_used_and_replaced():
    line = hint(". . .\n. ? .\n. . .", [0, 0, 2, 2])
    assert texts(line)[0] == "No patch is whole yet, but all that you drew is right. One patch only needs to grow."
    assert (line["mistakes"], line["unfinished"], applied(line)) == ([], [[0, 0, 2, 2]], [[0, 0, 3, 3]])
    for begun, patch in ([0, 0, 1, 2], [0, 0, 1, 3]), ([0, 0, 2, 1], [0, 0, 3, 1]):
        (step,) = hint("3 . .\n. 3 .\n. . 3", begun)["steps"]
        assert (step["technique"], step["patch"]) == ("Only fit", patch)


def test_patches_that_are_each_fine_but_not_together():
    line = hint("2 . 2 .\n. 2 2 .", [0, 2, 1, 2], [0, 0, 1, 2], [0, 1, 2, 1])
    assert (line["state"], line["mistakes"], line["steps"]) == ("conflict", [], [])
    assert marked(line["stages"][1], "mistake") == [[0, 0, 1, 2], [0, 1, 2, 1]]
    assert line["stages"][-1]["remove"] == [[0, 1, 2, 1]]


def test_the_next_patch_is_near_the_last_among_equals():
    board = "2t 2t 2t 2t\n. . . ."
    ends = [0, 0, 2, 1], [0, 3, 2, 1]
    for played, near in (ends, [0, 2, 2, 1]), (ends[::-1], [0, 1, 2, 1]):
        line = hint(board, *played)
        assert texts(line)[0].startswith("2 of 4 drawn, all right. Look at")
        assert line["steps"][-1]["patch"] == near


def test_the_patch_is_kept_for_the_last_stage():
    line = hint(EXAMPLE)
    assert [stage["kind"] for stage in line["stages"]] == ["look", "why", "place"]
    assert [marked(stage, "patch") for stage in line["stages"]] == [[], [], [line["steps"][-1]["patch"]]]


def test_nobody_is_blamed_for_the_clues_or_praised_without_a_check():
    line = patchlens.hint(parse("3 .\n. 2", rule="area"), played=[[0, 0, 2, 2]]).to_dict()
    assert (line["state"], line["mistakes"], line["steps"]) == ("unsolvable", [], [])
    several = patchlens.solve(parse("2 .\n. 2"))
    assert coach(several, [Patch(0, 0, 2, 2)], Deadline(0)).state == "undecided"
    doubted = replace(patchlens.solve(parse(EXAMPLE)), doubts=(Doubt(0, 0, "Unsure."),), played=(Patch(0, 0, 1, 4),))
    assert patchlens.hint(doubted).stages[0].text == "If the clues were read rightly, one of your patches is wrong."


def test_with_no_time_to_argue_there_is_still_a_patch():
    result = patchlens.solve(parse(EXAMPLE))
    (step,) = coach(result, [], Deadline(0)).steps
    assert step.patch in result.patches


def test_with_no_work_left_for_an_argument_the_mistake_is_still_named(monkeypatch):
    monkeypatch.setattr("patchlens.solver.coach.hints.THINKING_WORK", 0)
    line = hint(EXAMPLE, [0, 0, 2, 2], [1, 2, 2, 1])
    assert texts(line)[1:3] == [
        "The patch on rows 2–3, column 3 is wrong.",
        "No short argument was found, but with it there every way to fill the board fails.",
    ]
    assert applied(line) == [[0, 0, 2, 2]]


@pytest.mark.parametrize(
    ("played", "words"),
    [
        ("0022", "give a list"),
        ([0, 0, 2, 2], "Rectangle 1 of 'played' must be four whole numbers"),
        ([[0, 0, 2, 2], [0, 0, True, 2]], "Rectangle 2 of 'played' must be four"),
        ([[0, 0, 0, 2]], "has no cells"),
        ([[-1, 0, 2, 2]], "off the 4 × 4 board"),
        ([[3, 3, 1, 10**30]], "off the 4 × 4 board"),
        ([[0, 0, 1, 1]] * 10_001, "at most 10,000"),
    ],
)
def test_a_bad_position_gets_a_message(played, words):
    with pytest.raises(InputError, match=words):
        patchlens.hint(parse(EXAMPLE).to_dict() | {"played": played})
