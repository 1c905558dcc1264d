"""Guesses the rule of a board that does not state one."""

from dataclasses import replace

from patchlens.solver.deadline import Deadline
from patchlens.solver.fixes import with_fixes
from patchlens.solver.model import Content, Puzzle, with_cell
from patchlens.solver.verdict import decide

TRIAL_SECONDS = 2.0
SHORT_SUM = 0.7  # of the cells: differences add up to less than this, areas to all of them


def with_likely_rule(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    """Area stands unless the evidence for difference is more than one misread number could produce."""
    area, difference = replace(puzzle, rule="area"), replace(puzzle, rule="difference")
    if any(clue.shape != "any" for clue in puzzle.clues):
        return area
    deadline = deadline.within(TRIAL_SECONDS)
    zeros = [clue.cell for clue in puzzle.clues if clue.number == 0]
    short = sum(clue.number or 0 for clue in puzzle.clues) < SHORT_SUM * puzzle.rows * puzzle.cols
    if len(zeros) == 1 and decide(with_cell(area, zeros[0], Content()), deadline).patches:
        # A Shikaku with one number misread as 0 would look like this.
        return difference if short and decide(difference, deadline).patches else area
    if zeros:
        return difference
    if not short or not decide(difference, deadline).patches:
        return area
    as_area = with_fixes(decide(area, deadline), deadline)
    return difference if as_area.status == "none" and not as_area.fixes else area
