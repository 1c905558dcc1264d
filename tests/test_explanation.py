from random import Random

import pytest

from patchlens import Puzzle
from patchlens.solver.deadline import Deadline
from patchlens.solver.explanation import explain
from patchlens.solver.hints import hint
from patchlens.solver.masks import Board
from patchlens.solver.model import Patch
from patchlens.solver.phrases import clue_name
from patchlens.solver.verdict import decide
from tests.helpers import EXAMPLE, brute_force, needs_shared, parse, random_puzzle, shared_lines


def explained(puzzle):
    return explain(decide(puzzle, Deadline()), Deadline())


def check_steps(puzzle, steps, solution):
    """Each step must be true of the solution."""
    board = Board(puzzle.rows, puzzle.cols)
    for step in steps:
        first_named = min(
            (clue for clue in puzzle.clues if clue_name(clue)[1:] + " " in step.text),
            key=lambda clue: step.text.index(clue_name(clue)[1:] + " "),
        )
        (own,) = (patch for patch in solution if patch.holds(*first_named.cell))
        if step.technique == "Contradiction":
            assert sum(board.bit(*cell) for cell in step.cells) != board.mask(own), step
        else:
            assert all(own.holds(*cell) for cell in step.cells), step
        assert step.patch in (None, own)


def test_the_example_reads_plainly():
    explanation = explained(parse(EXAMPLE))
    texts = [step.text for step in explanation.steps]
    assert "The tall 4 at row 1, column 4 fits only as the whole right column." in texts
    assert texts[-1].endswith("any other place would cross the patch of the wide 6 at row 4, column 1.")
    assert (len(texts), explanation.difficulty) == (4, "easy")


def test_steps_hold_in_every_solution_and_reach_the_end():
    rng = Random(1)
    for _ in range(500):
        puzzle = random_puzzle(rng)
        truth, steps = brute_force(puzzle), explained(puzzle).steps
        for solution in truth:
            check_steps(puzzle, steps, solution)
        if len(truth) == 1:
            assert {tuple(sorted(step.patch for step in steps if step.patch))} == truth
            assert steps[-1].patch
        if not truth:
            assert steps[-1].technique in ("Dead end", "Counting", "Search")


def test_the_early_stages_of_a_hint_do_not_name_the_patch():
    for step in explained(parse(EXAMPLE)).steps:
        assert "×" not in step.look + step.why
        assert "whole" not in step.look + step.why


def test_an_explanation_says_when_time_cut_it_short():
    explanation = explain(decide(parse(EXAMPLE), Deadline()), Deadline(0))
    assert (explanation.cut_short, explanation.difficulty) == (True, None)


def test_a_hint_first_points_out_a_rectangle_that_cannot_be_right():
    keeps_the_rules = Patch(1, 2, 2, 1)
    assert hint(parse(EXAMPLE), [Patch(0, 0, 2, 2), keeps_the_rules], Deadline()).wrong == keeps_the_rules


def test_a_hint_builds_on_what_is_drawn():
    drawn = [Patch(2, 0, 2, 3), Patch(0, 0, 2, 2), Patch(0, 3, 4, 1)]
    assert [step.patch for step in hint(parse(EXAMPLE), drawn, Deadline()).steps] == [(0, 2, 2, 1)]


def test_a_hint_accepts_any_of_several_solutions():
    for first, second in brute_force(puzzle := parse("2 .\n. 2")):
        assert hint(puzzle, [first], Deadline()).steps[-1].patch == second


@needs_shared
@pytest.mark.parametrize("name", ["janko-shikaku", "patches-daily", "sashikaku"])
def test_real_puzzles_are_explained_to_the_end(name):
    for data in shared_lines(name):
        if data["solutions"] == 1:
            puzzle, solution = Puzzle.from_dict(data), sorted(Patch(*patch) for patch in data["patches"])
            steps = explained(puzzle).steps
            check_steps(puzzle, steps, solution)
            assert sorted(step.patch for step in steps if step.patch) == solution
            assert all(step.technique != "Search" for step in steps)
