from collections import Counter
from itertools import accumulate, pairwise
from random import Random
from statistics import median

import pytest

import patchlens
from patchlens.solver.coach.explanation import explain
from patchlens.solver.coach.grounds import FEW_CLUES
from patchlens.solver.coach.stages import detail_of
from patchlens.solver.deadline import Deadline
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Clue, Puzzle
from patchlens.solver.verdict import decide
from patchlens.ui.handlers.library import chart_puzzles
from tests.arguments import UnsoundError, cells_of, check_steps
from tests.helpers import EXAMPLE, brute_force, needs_shared, parse, random_open_puzzle, shared_lines


def explained(puzzle):
    return explain(decide(puzzle, Deadline()), Deadline()).to_dict()


def check_against(solution, steps):
    for step in (step for step in steps if step["cells"]):
        assert not set(map(tuple, step["ruled_out"])) & set(solution), step
        (own,) = (cells_of(patch) for patch in solution if patch.holds(*step["because"][0]))
        cells = set(map(tuple, step["cells"]))
        assert cells != own if step["technique"] == "Contradiction" else cells <= own, step


@pytest.fixture(scope="module")
def charts():
    """Small ones, of every difficulty."""
    return [explained(puzzle) for puzzle in chart_puzzles().values() if puzzle.rows * puzzle.cols <= 49][::2]


def test_the_example_reads_plainly():
    line = patchlens.explain(parse(EXAMPLE)).to_dict()
    assert [(step["text"], step["because"]) for step in line["steps"]] == [
        ("Wide 6 is 2 × 3. This wide 6 has room only in the bottom left corner.", [[3, 0]]),
        ("Square 4 is 2 × 2. This square 4 has room only in the top left corner.", [[0, 0]]),
        ("Tall 4 is 4 × 1. This tall 4 has room only along the right side.", [[0, 3]]),
        ("This tall 2 has room only upwards.", [[1, 2], [2, 2]]),
    ]
    assert (line["status"], line["difficulty"]) == ("unique", "easy")


def test_steps_speak_as_players_do():
    clues = [(0, 0, 5), (1, 2, 25), (0, 6, 7), (6, 3, 12)]
    line = explained(Puzzle("area", 7, 7, tuple(Clue(*clue) for clue in clues)))
    texts = [step["text"] for step in line["steps"]]
    assert "7 is prime, so it is a line. This 7 has room only along the right side." in texts
    assert any(text.startswith("25 is 5 × 5.") for text in texts)


def test_a_run_of_like_steps_is_one():
    (step,) = explained(parse(". . .\n. ? .\n. . ."))["steps"]
    assert step["text"] == "Only this clue with no number reaches the marked cells, so it goes here."
    assert (step["patch"], step["because"]) == ([0, 0, 3, 3], [[1, 1], [0, 0], [2, 2]])


def test_steps_follow_hold_in_every_solution_and_reach_the_end():
    rng = Random(1)
    for _ in range(600):
        puzzle = random_open_puzzle(rng)
        truth, line = brute_force(puzzle), explained(puzzle)
        check_steps(line["puzzle"], steps := line["steps"])
        for solution in list(truth)[:20]:
            check_against(solution, steps)
        assert (line["effort"] is None) == (line["difficulty"] is None) == (len(truth) != 1)
        if len(truth) == 1:
            assert {tuple(sorted(tuple(step["patch"]) for step in steps if step["patch"]))} == truth
            assert steps[-1]["patch"]
        if not truth:
            assert steps[-1]["technique"] in ("Dead end", "Counting", "Search")


def test_the_harder_techniques_follow_too(charts):
    for line in charts:
        check_steps(line["puzzle"], line["steps"])
    used = {step["technique"] for line in charts for step in line["steps"]}
    assert used >= {"Only fit", "Only reach", "Shared cells", "Stranded cell", "Contradiction"}


def test_the_check_fails_on_an_incomplete_argument(charts):
    """Without its blockers a step is refused, but for the rare one where a named clue stands in the way too."""
    refused, accepted = Counter(), 0
    for line in [*charts[::4], next(one for one in charts if "Contradiction" in str(one["steps"]))]:
        steps = explain(decide(Puzzle.from_dict(line["puzzle"]), Deadline()), Deadline()).steps
        sheet = check_steps(line["puzzle"], [])
        for step in steps:
            why = detail_of(step.stages[1]) or step.stages[1]
            blockers = [list(mark.patch[:2]) for mark in why.marks if mark.kind == "blocker"]
            whole = step.to_dict()
            if blockers and not step.ruled_out:
                thinned = [cell for cell in whole["because"] if cell not in blockers]
            else:
                thinned = whole["because"][: bool(step.ruled_out)]
            try:
                sheet.twin().follow(whole | {"because": thinned})
                accepted += 1
            except UnsoundError:
                refused[step.technique] += bool(thinned)
            sheet.follow(whole)
    assert len(+refused) >= 5
    assert accepted <= 0.02 * refused.total()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"patch": [1, 2, 2, 1], "cells": [[1, 2], [2, 2]]}, "not the one place"),
        ({"because": [[1, 2], [0, 2]]}, "not the one place"),
        ({"technique": "Shared cells", "patch": None, "cells": [[1, 1]]}, "misses the cells"),
        ({"technique": "Only reach", "patch": None, "cells": [[2, 2]]}, "another clue reaches"),
        ({"technique": "Contradiction", "patch": None}, "no dead end"),
        ({"technique": "Stranded cell", "patch": None, "cells": [[1, 2]], "ruled_out": [[0, 2, 2, 1]]}, "no dead end"),
        ({"technique": "No room", "patch": None, "cells": [[1, 2]], "ruled_out": [[0, 2, 2, 1]]}, "no dead end"),
        ({"technique": "Pocket", "patch": None, "cells": [[1, 2]], "ruled_out": [[0, 2, 2, 1]]}, "no pocket"),
        ({"technique": "Dead end", "patch": None}, "a way on"),
        ({"text": "This tall 2 has room only downwards."}, "elsewhere"),
        ({"text": "Tall 2 is 2 × 2. This tall 2 has room only upwards."}, "other sizes"),
        ({"text": "This tall 4 has room only here."}, "another clue"),
    ],
)
def test_the_check_fails_on_a_false_argument(change, fault):
    line = explained(parse(EXAMPLE))
    *before, last = line["steps"]
    check_steps(line["puzzle"], [*before, last])
    with pytest.raises(UnsoundError, match=fault):
        check_steps(line["puzzle"], [*before, last | change])


def test_the_check_fails_on_a_step_that_comes_too_early():
    line = explained(parse(EXAMPLE))
    with pytest.raises(UnsoundError, match="not the one place"):
        check_steps(line["puzzle"], line["steps"][-1:])


def test_effort_tells_boards_of_one_difficulty_apart():
    plain, open_ = (explained(parse(text)) for text in (EXAMPLE, "4 . . 4\n. . 2 .\n. . . .\n6 . . ."))
    assert plain["difficulty"] == open_["difficulty"]
    assert 0 < plain["effort"] < open_["effort"]


def test_an_explanation_says_when_time_cut_it_short():
    explanation = explain(decide(parse(EXAMPLE), Deadline()), Deadline(0))
    assert (explanation.cut_short, explanation.difficulty, explanation.effort) == (True, None, None)


def test_forced_moves_still_follow_after_what_was_found_beside_them():
    """In this board's longest proof, one refutation leaves a clue no room half-way through the next one's moves."""
    puzzle = generate("sashikaku", 30, 30, Random(1), "hard", Deadline())
    assert sum(step.patch is not None for step in explain(decide(puzzle, Deadline()), Deadline()).steps) == len(
        puzzle.clues
    )


def test_a_large_board_is_explained_a_part_at_a_time():
    puzzle = patchlens.generate("shikaku", (24, 24), seed=1, difficulty="medium")
    line = explained(puzzle)
    assert len(puzzle.clues) > FEW_CLUES
    assert sorted(step["patch"] for step in line["steps"] if step["patch"]) == line["patches"]
    check_steps(line["puzzle"], line["steps"][:25])


@needs_shared
@pytest.mark.parametrize(("name", "every"), [("janko-shikaku", 10), ("patches-daily", 1), ("sashikaku", 3)])
def test_real_puzzles_are_explained_to_the_end_in_few_words(name, every):
    costs = []
    for data in shared_lines(name)[::every]:
        if data["solutions"] == 1:
            line = explained(Puzzle.from_dict(data))
            check_steps(line["puzzle"], steps := line["steps"])
            assert sorted(step["patch"] for step in steps if step["patch"]) == sorted(data["patches"])
            assert all(step["technique"] != "Search" for step in steps)
            said = accumulate(len(step["text"].split()) for step in steps)
            ends = [words for words, step in zip(said, steps, strict=True) if step["patch"]]
            costs += [after - before for before, after in pairwise([0, *ends])]
    assert median(costs) <= (28 if name == "sashikaku" else 20)  # its steps say that the sides differ by the number
