"""Guesses the rule of a board that does not state one: outright for a text, and as costs for the reader to weigh."""

from collections.abc import Sequence
from dataclasses import replace

from patchlens.solver.deadline import Deadline, Looks
from patchlens.solver.fixes import with_fixes
from patchlens.solver.games import has_shapes
from patchlens.solver.model import Content, Puzzle, Rule, with_cell
from patchlens.solver.result import Result
from patchlens.solver.trial import may_be_solvable

FIX_EFFORT = 200_000  # looks times cells: the budget for finding one change that would make the board a Shikaku
SHORT_SUM = 0.7  # of the cells: differences add up to less than this, areas to all of them
# The costs of difference against area: minus the natural logarithm of its odds.
DIFFERENCE = 0.5
DIFFERENCE_WITH_BLANKS = 4.5  # a Sashikaku seldom has a clue with no number
DIFFERENCE_WITH_AREAS = 8.0  # the numbers add up to over SHORT_SUM of the cells


def rule_costs(clues: Sequence[Content], cells: int, *, badges: bool) -> dict[Rule, float]:
    """The cost of each rule that these clues allow, though any may be misread. Badges mean Patches, and so area."""
    if badges:
        return {"area": 0}
    if sum_without_outlier(clues) > SHORT_SUM * cells:
        return {"area": 0, "difference": DIFFERENCE_WITH_AREAS}
    blanks = any(clue.number is None for clue in clues)
    return {"area": 0, "difference": DIFFERENCE_WITH_BLANKS if blanks else DIFFERENCE}


def sum_without_outlier(clues: Sequence[Content]) -> int:
    """The numbers' sum, with the largest, which may be misread, cut down to the next."""
    *rest, second, _ = [0, 0, *sorted(clue.number or 0 for clue in clues)]
    return sum(rest) + 2 * second


def with_likely_rule(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    """The puzzle with its likelier rule. That is area, unless more speaks for difference than one misread number."""
    area, difference = replace(puzzle, rule="area"), replace(puzzle, rule="difference")
    if has_shapes(puzzle):
        return area
    zeros = [clue.cell for clue in puzzle.clues if clue.number == 0]
    short = sum(clue.number or 0 for clue in puzzle.clues) < SHORT_SUM * puzzle.rows * puzzle.cols
    if len(zeros) == 1 and may_be_solvable(with_cell(area, zeros[0], Content()), deadline):
        # A Shikaku with one number misread as 0 would look like this.
        return difference if short and may_be_solvable(difference, deadline) else area
    if zeros:
        return difference
    if not short or may_be_solvable(area, deadline) or not may_be_solvable(difference, deadline):
        return area
    return area if has_fix(area, deadline) else difference


def has_fix(puzzle: Puzzle, deadline: Deadline) -> bool:
    """Whether a short search finds one change that gives an unsolvable board a solution."""
    budget = Looks(FIX_EFFORT // (puzzle.rows * puzzle.cols), deadline)
    return bool(with_fixes(Result("none", "", puzzle), budget).fixes)
