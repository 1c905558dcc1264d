"""Walls, and the truth about a sheet that has them. A *region* is a set of cells that a pupil draws around."""

from collections.abc import Iterable, Set

from patchlens.solver.model import SIDES, Cell, Patch, Puzzle, Wall

Region = frozenset[Cell]


def inner_walls(puzzle: Puzzle) -> list[Wall]:
    board = Patch(0, 0, puzzle.rows, puzzle.cols)
    return [wall for cell in board.cells() for side in SIDES if board.contains((wall := Wall(*cell, side)).across)]


def walls_around(regions: Iterable[Region], puzzle: Puzzle) -> set[Wall]:
    pairs = {wall: wall.across.cells() for wall in inner_walls(puzzle)}
    return {wall for region in regions for wall, (a, b) in pairs.items() if (a in region) != (b in region)}


def runs(walls: Set[Wall]) -> list[list[Wall]]:
    """The walls, joined end to end into straight lines."""
    lines: dict[Wall, list[Wall]] = {}  # by their last wall
    for wall in sorted(walls):
        row, col, side = wall
        lines[wall] = [*lines.pop(Wall(row - (side == "right"), col - (side == "below"), side), []), wall]
    return list(lines.values())


def bounds(region: Region) -> Patch:
    rows, cols = zip(*region, strict=True)
    return Patch(min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1)


def verdict(drawn: Set[Wall], solution: Set[Wall]) -> str:
    return "wrong" if drawn - solution else "done" if drawn == solution else "right-so-far" if drawn else "untouched"


def enclosed(drawn: Set[Wall], puzzle: Puzzle) -> list[Patch]:
    """The rectangles with one clue that the walls and the board's frame enclose."""
    regions = {cell: frozenset([cell]) for cell in Patch(0, 0, puzzle.rows, puzzle.cols).cells()}
    for wall in set(inner_walls(puzzle)) - drawn:
        a, b = wall.across.cells()
        regions |= dict.fromkeys(joined := regions[a] | regions[b], joined)
    held = [regions[clue.cell] for clue in puzzle.clues]
    return sorted(bounds(one) for one in held if held.count(one) == 1 and len(one) == bounds(one).number("area"))
