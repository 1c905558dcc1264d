"""A short try at a puzzle, to tell readings apart. Its effort is counted, not timed: every machine answers alike."""

import math

from patchlens.solver.candidates import TooManyCandidatesError
from patchlens.solver.deadline import Budget, Deadline, OutOfTimeError
from patchlens.solver.model import Puzzle
from patchlens.solver.obstacles import counting_obstacle
from patchlens.solver.solutions import Plan, solutions

MOST_SLICES = 20  # of the SAT solver
PLAN = Plan(deduce_above=0, span_above=math.inf, most_covered=500_000)  # a larger formula takes too long to build


def may_be_solvable(puzzle: Puzzle, deadline: Deadline) -> bool:
    """Whether the puzzle may have a solution. It is False only where a short search proves that there is none."""
    try:
        return not counting_obstacle(puzzle) and any(solutions(puzzle, Budget(MOST_SLICES, deadline), PLAN))
    except (TooManyCandidatesError, OutOfTimeError):
        return True
