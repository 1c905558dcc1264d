"""Decides whether a puzzle has no solution, one or several."""

from contextlib import suppress

from patchlens.solver.checker import broken_rule
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.model import Puzzle
from patchlens.solver.obstacles import NO_TILING, Obstacle, counting_obstacle, local_obstacle
from patchlens.solver.phrases import cell_name
from patchlens.solver.result import Result
from patchlens.solver.solutions import FASTEST, Plan, Solution, needless_singles, solutions
from patchlens.words.messages import say

SOLVED = say("verdict.solved")


def decide(puzzle: Puzzle, deadline: Deadline, plan: Plan = FASTEST) -> Result:
    """The verdict, with every solution checked. It looks for no fixes."""
    if obstacle := counting_obstacle(puzzle):
        return _unsolvable(puzzle, obstacle)
    found: list[Solution] = []
    try:
        for solution in solutions(puzzle, deadline, plan):
            if fault := broken_rule(puzzle, solution):
                raise AssertionError(f"the search gave a tiling that breaks a rule: {fault}")
            found.append(solution)
    except OutOfTimeError:
        if found:
            message = say("verdict.uniqueness-unsettled")
            return Result("timeout", message, puzzle, "uniqueness-unsettled", found[0], work="untouched")
        return Result("timeout", say("verdict.timeout"), puzzle, "timeout")
    if not found:
        with suppress(OutOfTimeError):
            obstacle = local_obstacle(puzzle, deadline)
        return _unsolvable(puzzle, obstacle or NO_TILING)
    return of_solutions(puzzle, found)


def of_solutions(puzzle: Puzzle, found: list[Solution]) -> Result:
    """The verdict, from the only solution or from several."""
    if len(found) == 1:
        return Result("unique", SOLVED, puzzle, patches=found[0], work="untouched")
    first, second = sorted(found, key=lambda solution: needless_singles(puzzle, solution))[:2]
    where = cell_name(*min(set(first) - set(second))[:2])
    message = say("verdict.multiple", cell=where)
    return Result("multiple", message, puzzle, None, first, second, work="untouched")


def _unsolvable(puzzle: Puzzle, obstacle: Obstacle) -> Result:
    suspects = tuple(clue.cell for clue in puzzle.clues if clue.cell == obstacle.cell)
    return Result("none", say("verdict.none", cause=obstacle.text), puzzle, obstacle.reason, suspects=suspects)
