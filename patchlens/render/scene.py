"""A scene is a board as a list of figures, which every format draws in order. Lengths are in cells."""

from collections.abc import Sequence
from typing import NamedTuple

from patchlens.render.colours import INK, Colour
from patchlens.solver.model import Patch, Puzzle, Wall

Point = tuple[float, float]  # x and y, from the top left
MARGIN = 0.15  # around a picture that has no photo
TINT = 0.2  # the opacity of a fill that lets the board show through


class Shape(NamedTuple):
    corners: Sequence[Point]  # two make a line
    ink: Colour
    width: float
    fill: Colour | None = None
    tinted: bool = False  # the fill has the opacity TINT
    dash: float = 0  # the length of a dash; a gap is half as long
    radius: float = 0  # of the corners of a `box`. A PDF leaves them square


class Label(NamedTuple):
    at: Point  # the middle of the text, or of its left end if it is not centred
    text: str
    size: float
    ink: Colour = INK
    bold: bool = True
    centred: bool = True


Figure = Shape | Label


class Scene(NamedTuple):
    rows: int
    cols: int
    figures: Sequence[Figure]
    photo: str = ""  # the data: address of a JPEG of just the board, which lies under the figures


def box(x: float, y: float, width: float, height: float) -> list[Point]:
    """The corners of a rectangle, clockwise from the top left."""
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def box_around(middle: Point, width: float, height: float) -> list[Point]:
    return box(middle[0] - width / 2, middle[1] - height / 2, width, height)


def box_inside(patch: Patch, inset: float = 0) -> list[Point]:
    return box(patch.left + inset, patch.top + inset, patch.width - 2 * inset, patch.height - 2 * inset)


def grid_lines(puzzle: Puzzle, ink: Colour, width: float) -> list[Shape]:
    across = [Shape([(0, y), (puzzle.cols, y)], ink, width) for y in range(puzzle.rows + 1)]
    return across + [Shape([(x, 0), (x, puzzle.rows)], ink, width) for x in range(puzzle.cols + 1)]


def wall_line(wall: Wall, ink: Colour, width: float) -> Shape:
    row, col, side = wall
    return Shape([(col + 1, row) if side == "right" else (col, row + 1), (col + 1, row + 1)], ink, width)
