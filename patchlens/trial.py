"""A short try at a puzzle, to tell readings apart. Its effort is counted, not timed: every machine answers alike."""

from collections import defaultdict

from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.deadline import Budget, Deadline, OutOfTimeError
from patchlens.solver.deductions import DeadEndError, check_region_areas, narrow
from patchlens.solver.encoding import Covers, Listed, cover_exactly
from patchlens.solver.masks import Board
from patchlens.solver.model import Puzzle
from patchlens.solver.obstacles import counting_obstacle
from patchlens.solver.sat import Formula

MOST_SLICES = 20  # of the SAT solver
MOST_COVERED = 500_000  # cells, over all candidates: a larger formula takes too long to build


def may_be_solvable(puzzle: Puzzle, deadline: Deadline) -> bool:
    """False only where the puzzle is proven to have no solution."""
    if counting_obstacle(puzzle):
        return False
    board = Board(puzzle.rows, puzzle.cols)
    try:
        candidates = narrow(list_candidates(puzzle, deadline), board.full, deadline)
        check_region_areas(candidates)
        if sum(mask.bit_count() for own in candidates for mask in own) > MOST_COVERED:
            return True
        with Formula(deadline) as formula:
            covers: Covers = defaultdict(list)
            for own in candidates:
                Listed(formula, covers, board, own)
            cover_exactly(formula, covers, board.full)
            formula.deadline = Budget(MOST_SLICES, deadline)
            return formula.solve() is not None
    except DeadEndError:
        return False
    except (TooManyCandidatesError, OutOfTimeError):
        return True
