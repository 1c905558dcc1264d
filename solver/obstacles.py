"""The plain reasons why a board has no solution."""

from typing import NamedTuple

from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.deadline import Deadline
from patchlens.solver.deductions import union
from patchlens.solver.masks import Board
from patchlens.solver.model import Cell, Puzzle
from patchlens.solver.phrases import cell_name, clue_name
from patchlens.words.messages import say


class Obstacle(NamedTuple):
    reason: str
    text: str  # a clause that could stand alone
    cell: Cell | None = None


NO_TILING = Obstacle("no-tiling", say("cause.no-tiling"))


def spare_cells(puzzle: Puzzle) -> int | None:
    """The board's cells less the sum of its numbers; None where that sum says nothing."""
    numbers = [clue.number for clue in puzzle.clues if clue.number is not None]
    if puzzle.rule != "area" or len(numbers) < len(puzzle.clues):
        return None
    return puzzle.rows * puzzle.cols - sum(numbers)


def counting_obstacle(puzzle: Puzzle) -> Obstacle | None:
    if not puzzle.clues:
        return Obstacle("no-clues", say("cause.no-clues"))
    if puzzle.rule != "area":
        return None
    numbers = [clue.number for clue in puzzle.clues if clue.number is not None]
    total, cells, numberless = sum(numbers), puzzle.rows * puzzle.cols, len(puzzle.clues) - len(numbers)
    if not numberless and total != cells:
        return Obstacle("area-sum", say("cause.area-sum", total=total, count=cells))
    if total + numberless > cells:
        text = say("cause.area-sum-with-blanks", total=total, count=cells)
        return Obstacle("area-sum", text)
    return None


def local_obstacle(puzzle: Puzzle, deadline: Deadline) -> Obstacle | None:
    try:
        candidates = list_candidates(puzzle, deadline)
    except TooManyCandidatesError:
        return None
    for clue, own in zip(puzzle.clues, candidates, strict=True):
        if not own:
            return Obstacle("clue-fits-nowhere", say("cause.clue-fits-nowhere", clue=clue_name(clue)), clue.cell)
    board = Board(puzzle.rows, puzzle.cols)
    if lost := board.full & ~union([union(own) for own in candidates]):
        cell = board.first_cell(lost)
        return Obstacle("cell-unreachable", say("cause.cell-unreachable", cell=cell_name(*cell)), cell)
    return None
