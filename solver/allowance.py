"""Limits a search that may give up by its work and not by the clock, so that every machine gives the same answer."""

from patchlens.solver.candidates import MOST_CANDIDATES, TooManyCandidatesError, list_candidates
from patchlens.solver.deadline import Budget, Deadline, Looks
from patchlens.solver.model import Puzzle

# In units of work, of which a desktop computer does a million in one to three seconds.
LOOK = 20  # what is done between two looks at the deadline, on a small board whose clues have few candidates
CELLS_PER_UNIT = 400  # a larger board has longer masks, which adds to each look
SLICE = 40_000  # of the SAT solver


class Allowance:
    """Turns units of work into deadlines for one puzzle. Each candidate of its average clue adds a unit to a look."""

    def __init__(self, puzzle: Puzzle) -> None:
        try:
            candidates = sum(map(len, list_candidates(puzzle, Deadline())))
        except TooManyCandidatesError:
            candidates = MOST_CANDIDATES
        self._look = LOOK + candidates // max(1, len(puzzle.clues)) + puzzle.rows * puzzle.cols // CELLS_PER_UNIT

    def of(self, work: int, deadline: Deadline) -> Deadline:
        """Passes once Python, or else the SAT solver, has done that much work, and no later than `deadline`."""
        return Budget(work // SLICE, Looks(work // self._look, deadline))
