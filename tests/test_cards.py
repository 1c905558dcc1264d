"""Every card can be checked from the screen, and the check can fail."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import date
from random import Random

import pytest

import patchlens
from benchmarks.coach import sweep, walk, with_a_wrong_patch
from patchlens.solver.coach import cards
from patchlens.solver.deadline import Deadline
from patchlens.solver.generator.daily import daily
from patchlens.solver.model import Wall
from patchlens.ui.handlers.library import chart_puzzles
from tests.arguments import UnsoundError, check_steps
from tests.cards import check_cards, marks
from tests.helpers import needs_shared, parse, shared_lines

CHAIN = ". . 6 . .\n4 . . . 3\n. . . 2 .\n. 2 . . 2\n2 . . 4 .", [[4, 1, 1, 4]]
ONE_WAY = (
    ". . 3 . . . .\n. 4 . 4 . . .\n. 4 . . . . 4\n. . . . 3 . .\n3 2 . 2 3 7 .\n. . 3 2 . . 3\n. 2 . . . . .",
    [[0, 5, 7, 1], [4, 4, 3, 1], [5, 3, 2, 1], [0, 0, 2, 2], [0, 6, 4, 1], [4, 6, 3, 1]],
)
POCKET = (
    ". . . 7 . . .\n. . 2 . . 2 .\n4 . 5 . . . 4\n2 2 . . 4 . .\n. . . 2 . 3 .\n4 . . . 4 . 4\n. . . . . . .",
    [[0, 0, 1, 7], [1, 0, 2, 2], [3, 0, 2, 1], [2, 2, 5, 1], [5, 0, 2, 2], [3, 1, 2, 1], [1, 2, 1, 2], [5, 3, 2, 2]],
)


def hint(board, played):
    return patchlens.hint(parse(board), played, timeout=600).to_dict()


def whys(line):
    return [stage for stage in line["stages"] if stage["kind"] == "why"]


def test_forced_moves_are_numbered_with_their_reasons_even_those_of_the_solution():
    (why,) = whys(line := hint(*CHAIN))
    assert why["text"].startswith("With it, 2 moves are forced. (1) The 2 has one place left. (2) Only the 4")
    assert [(mark["label"], mark["clue"]) for mark in marks(why, "forced")] == [("1", [4, 0]), ("2", [1, 0])]
    assert [case["title"] for case in why["cases"]] == ["Move 1", "Move 2", "Dead end"]
    assert check_cards(line)["chain"] == 1


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (ONE_WAY, "This 4 cannot go right. That would strand the marked cell: no clue could reach it."),
        (POCKET, "This 4 cannot be 1 × 4. That would shut in a pocket of 7 cells, whose clues add up to 6."),
    ],
)
def test_arguments_that_players_use(position, text):
    line = hint(*position)
    assert text in [why["text"] for why in whys(line)]
    check_steps(line["puzzle"], line["steps"], line["played"])
    check_cards(line)


def test_a_long_proof_is_its_point_and_the_rest_comes_on_request(monkeypatch):
    whole = whys(hint(*ONE_WAY))
    monkeypatch.setattr(cards, "MOST_CARDS", 1)
    point, last = whys(line := hint(*ONE_WAY))
    assert (point["title"], [*point["cases"], last]) == ("The point", whole)
    assert check_cards(line)["point"] == 1


def test_a_patch_that_breaks_its_own_clue_gets_that_reason():
    (why,) = whys(patchlens.hint(parse("2 . .\n. . 2\n. 2 .", rule="difference"), [[0, 0, 2, 2]]).to_dict())
    assert why["text"] == "Its sides differ by 0, but this 2 needs 2, and growing it does not help."


def test_the_cards_of_hard_charts_and_of_their_mistakes_hold():
    rng, seen = Random(7), Counter()
    for puzzle in list(chart_puzzles().values())[110:124]:
        result = patchlens.solve(puzzle)
        hints = [hint for hint, _ in walk(result)]
        assert max(len(hint.stages) for hint in hints) <= 10
        hints += [patchlens.hint(result, with_a_wrong_patch(result, puzzle, rng)) for _ in range(3)]
        for one in hints:
            seen.update(check_cards(one.to_dict()))
    assert seen.keys() >= {"fit", "reach", "shared", "rival", "dead end", "chain", "group", "size", "detail"}


def test_a_dead_end_may_rest_on_the_way_to_a_cell_whose_clue_then_has_no_room():
    line = patchlens.hint(daily("patches", date(2026, 11, 26), Deadline()), [[1, 4, 4, 1]]).to_dict()
    assert line["mistakes"] == [[1, 4, 4, 1]]
    assert check_cards(line)["chain"] == 1


def test_a_fit_keeps_the_cell_that_it_rests_on_after_another_move_of_its_clue():
    rows = ". . . 3 0 . 1/1 . . . . . ./4 3 2 . . . 0/. . . . 2 . ./. . . 2 . . 1/. . . . . . ./. 0 1 . . 0 1"
    result = patchlens.solve(parse(rows.replace("/", "\n"), rule="difference"))
    line = patchlens.hint(replace(result, walls=(Wall(2, 4, "below"),))).to_dict()
    assert check_cards(line)["chain"] == 1


def test_the_cards_hold_over_a_sweep_of_wrong_positions():
    swept = sweep(boards=200, seed=1)
    assert swept["positions"] > 1000
    assert swept["search"] < swept["positions"] / 100


def without(kind):
    def change(why):
        for card in [why, *why["cases"]]:
            card["marks"] = [mark for mark in card["marks"] if mark["kind"] != kind or mark.get("label") == "2"]

    return change


def reworded(old, new):
    def change(why):
        for card in [why, *why["cases"]]:
            card["text"] = card["text"].replace(old, new)

    return change


@pytest.mark.parametrize(
    ("position", "change", "fault"),
    [
        (CHAIN, without("mistake"), "empty on the screen"),
        (CHAIN, lambda why: why["cases"].pop(0), "no card gave it|empty on the screen"),
        (CHAIN, lambda why: why.update(marks=marks(why, "mistake", "target")), "is gone"),
        (CHAIN, reworded("1 × 4 or 2 × 2", "2 × 2"), "other sizes"),
        (CHAIN, lambda why: why["marks"].append({"kind": "other", "patch": [0, 2, 1, 1]}), "speaks of no other"),
        (ONE_WAY, lambda why: [mark.update(label="A") for mark in marks(why, "supposed")], "a letter"),
        (POCKET, reworded("a pocket", "a nook"), "speaks of no pocket"),
        (ONE_WAY, reworded("go right", "go left"), "can go that way"),
        (ONE_WAY, lambda why: why["cases"] and why["cases"].pop(), "no case rules out"),
        (POCKET, reworded("add up to 6", "add up to 5"), "miscounted"),
        (POCKET, reworded("be 1 × 4", "be 2 × 2"), "can have that size"),
        (POCKET, without("pocket"), "no pocket"),
    ],
)
def test_the_check_fails_on_a_false_card(position, change, fault):
    line = deepcopy(hint(*position))
    for why in whys(line):
        change(why)
    with pytest.raises(UnsoundError, match=fault):
        check_cards(line)


@needs_shared
def test_a_daily_patch_takes_at_most_five_stages_and_a_rival_is_answered():
    for data in shared_lines("patches-daily"):
        if data["id"] in ("linkedin-2026-07-16", "linkedin-2026-07-17", "linkedin-2026-07-19", "linkedin-2026-08-14"):
            for one, _ in walk(patchlens.solve(data)):
                line = one.to_dict()
                assert len(one.stages) <= 5
                alone = [why for why in whys(line) if why["title"] == "Only reach"]
                assert all(marks(why, "rival") for why in alone) or len(line["played"]) == len(data["clues"]) - 1
                check_cards(line)
