"""The verdict on a player's work: rectangles, loose walls and unread marks."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import patchlens
from patchlens.cli.jobs import Outcome
from patchlens.cli.report import report
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Wall
from patchlens.solver.position import with_position
from patchlens.solver.solutions import Plan, solutions
from patchlens.solver.verdict import decide
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply
from tests.cards import check_cards
from tests.helpers import EXAMPLE, brute_force, parse, random_open_puzzle, random_rectangle

SOLUTION = [[0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3]]
AROUND_AN_L = [Wall(0, 1, "right"), Wall(0, 1, "below"), Wall(1, 0, "right"), Wall(1, 0, "below")]


def judged(played=(), **loose):
    return with_position(decide(parse(EXAMPLE), Deadline()), played, Deadline(), **loose)


def sides(wall):
    return {wall[:2], (wall.row + (wall.side == "below"), wall.col + (wall.side == "right"))}


def holds(solution, played=(), walls=()):
    patches = [set(patch.cells()) for patch in solution]
    return all(any(set(one.cells()) <= patch for patch in patches) for one in played) and not any(
        sides(wall) <= patch for wall in walls for patch in patches
    )


def random_walls(rng, puzzle):
    every = [Wall(*wall) for wall in product(range(puzzle.rows), range(puzzle.cols), ("right", "below"))]
    inner = [wall for wall in every if max(sides(wall))[0] < puzzle.rows and max(sides(wall))[1] < puzzle.cols]
    return rng.sample(inner, min(len(inner), rng.randint(0, 3)))


def test_the_work_is_judged_as_a_list_of_all_solutions_would():
    rng, seen = Random(5), Counter()
    for _ in range(700):
        puzzle = random_open_puzzle(rng)
        truth, walls = brute_force(puzzle), random_walls(rng, puzzle)
        pool = [*(rng.choice(sorted(truth)) if truth else ()), random_rectangle(rng, puzzle)]
        played = [patch for patch in pool if rng.random() < 0.5]
        result = with_position(decide(puzzle, Deadline()), played, Deadline(), walls=walls)
        loose = sorted(wall for wall in walls if all(len(sides(wall) & set(p.cells())) != 1 for p in played))
        assert set(loose) <= set(result.walls) <= set(walls)
        around = {patch: [wall for wall in walls if len(sides(wall) & set(patch.cells())) == 1] for patch in played}
        assert list(result.mistakes) == [
            p for p in around if truth and not any(holds(s, [p], around[p]) for s in truth)
        ]
        assert list(result.stray_walls) == [w for w in loose if truth and not any(holds(s, (), [w]) for s in truth)]
        keeping = [solution for solution in truth if holds(solution, played, loose) and not result.mistakes]
        expected = "right-so-far" if played or loose else "untouched"
        expected = "done" if any(set(solution) <= set(played) for solution in keeping) else expected
        assert result.work == (None if not truth else expected if keeping else "wrong")
        hint = patchlens.hint(result)
        assert (hint.result.work, hint.result.walls) == (result.work, result.walls)
        assert (hint.state in ("mistake", "conflict")) == (result.work == "wrong")
        check_cards(hint.to_dict())
        if hint.state == "next":
            assert any(hint.steps[-1].patch in solution for solution in keeping)
        seen[hint.state, bool(loose)] += 1
    assert seen.keys() >= {("conflict", True), ("mistake", True), ("next", True), ("finished", False)}


@pytest.mark.parametrize("plan", [Plan(), Plan(deduce_above=0), Plan(span_above=0), Plan(list_first=False)])
def test_every_plan_keeps_walls(plan):
    rng = Random(6)
    for _ in range(150):
        puzzle = random_open_puzzle(rng)
        if not puzzle.clues:
            continue
        walls = random_walls(rng, puzzle)
        truth = {solution for solution in brute_force(puzzle) if holds(solution, (), walls)}
        found = set(solutions(puzzle, Deadline(), plan, walls))
        assert found <= truth
        assert min(len(found), 2) == min(len(truth), 2)


@pytest.mark.parametrize(
    ("played", "loose", "work", "opening"),
    [
        (SOLUTION[:3], {}, "right-so-far", "3 of 4 drawn, all right."),
        (SOLUTION, {}, "done", "The board is complete"),
        (SOLUTION, {"unread": [(1, 1)]}, "unsure", "I could not read your marks at row 2, column 2."),
        ([], {"unread": [(1, 1), (2, 1)]}, "unsure", "I could not read your marks in 2 cells, within rows 2–3"),
        ([[1, 2, 2, 1]], {"unread": [(0, 0)]}, "wrong", "One of your patches is wrong. I could not read"),
        (SOLUTION[3:], {"walls": AROUND_AN_L}, "wrong", "One of your shapes is no rectangle."),
        (SOLUTION[2:], {"walls": AROUND_AN_L}, "wrong", "2 of your shapes are no rectangles."),
        ([], {"walls": [Wall(2, 0, "right")]}, "wrong", "One of your lines is in no solution."),
        ([], {"walls": [Wall(0, 1, "right")]}, "right-so-far", "No patch is whole yet"),
        ([[2, 0, 2, 1]], {}, "right-so-far", "No patch is whole yet"),
        ([[2, 0, 2, 1]], {"walls": [Wall(2, 0, "right")]}, "wrong", "One of your patches is wrong."),
    ],
)
def test_the_command_and_the_hints_lead_with_the_work(played, loose, work, opening):
    result = judged(played, **loose)
    hint = patchlens.hint(result)
    assert result.to_dict()["work"] == hint.to_dict()["work"] == work
    for text in report(Outcome(result)), report(Outcome(hint.result, hint=hint)):
        assert text.startswith(opening)
        assert ("all right" in text) <= (work == "right-so-far")
    assert ("Solved" in result.message) == ("Solved" in hint.result.message) == (work == "done")


def test_a_stray_wall_is_shown_and_rubbed_out():
    line = patchlens.hint(judged(SOLUTION[2:], walls=AROUND_AN_L)).to_dict()
    assert (line["state"], line["stray_walls"]) == ("mistake", [[0, 1, "below"], [1, 0, "right"]])
    assert [mark["patch"] for mark in line["stages"][1]["marks"]] == [[0, 1, 2, 1], [1, 0, 1, 2]]
    assert line["stages"][-1]["erase"] == line["stray_walls"]


def test_work_that_is_not_judged_in_time_gets_no_all_clear():
    several = decide(parse("2 .\n. 2"), Deadline())
    assert with_position(several, [[0, 0, 2, 2]], Deadline(0)).work == "unsure"
    assert with_position(replace(several, patches=(), other_patches=()), [[0, 0, 1, 2]], Deadline()).work is None


def ask(name, **data):
    body = json.dumps({"puzzle": parse(EXAMPLE).to_dict(), **data}).encode()
    return json.loads(reply(HANDLERS[name], Call(body, {}, Deadline())).body)


@pytest.mark.parametrize("name", ["solve", "hint"])
def test_the_handlers_judge_the_work(name):
    answer = ask(name, played=SOLUTION[:1], walls=[[2, 0, "right"]], unread_marks=[[3, 3]], doubts=True)
    assert [answer[key] for key in ("work", "right", "total")] == ["wrong", 1, 4]
    assert (answer["stray_walls"], answer["unread_marks"]) == ([[2, 0, "right"]], [[3, 3]])
    assert answer["work_text"].startswith("If the clues were read rightly, one of your lines")
    for bad in ({"walls": [[0, 0, "up"]]}, {"walls": 3}, {"unread_marks": [[4, 0]]}, {"unread_marks": [[[], 0]]}):
        assert "reload" in ask(name, **bad)["error"]
