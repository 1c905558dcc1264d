"""A *grid* is where a board lies in a picture, and how sure each of its edges is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from patchlens.solver.model import Patch
from patchlens.vision.bends import Bend, Flattened
from patchlens.vision.lazy import lazy
from patchlens.vision.levels import SURE
from patchlens.vision.picture import Floats, Matrix, Picture, corners, placement, project
from patchlens.vision.views import MIRRORED

SIDES = ("top", "right", "bottom", "left")
FEWEST_LINES = 3  # rows, and columns: the legend of Patches holds a 2 × 2 board


class Edge(NamedTuple):
    """The log odds that the lines on both sides of an edge are board, the nearest first."""

    within: tuple[float, ...]
    beyond: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Grid:
    to_picture: Matrix  # from (column, row), with the board's top-left corner at (0, 0)
    rows: int
    cols: int
    support: float = SURE  # mean log odds that its cells are board
    edges: tuple[Edge, ...] = ()  # for each of SIDES; none where the user gave the size
    bend: Bend | None = None  # of the page, unless it is flat

    @property
    def whole(self) -> Patch:
        return Patch(0, 0, self.rows, self.cols)

    @property
    def slanted(self) -> bool:
        """As in a photo. In a screenshot the lines run exactly along the picture's edges."""
        return bool(self.to_picture[0, 0] and self.to_picture[0, 1])

    @lazy
    def outline(self) -> Floats:
        return project(self.to_picture, corners(self.cols, self.rows))

    @lazy
    def area(self) -> float:
        (x, y), (other_x, other_y) = (self.outline[2:] - self.outline[:2]).tolist()  # the diagonals
        return float(abs(x * other_y - y * other_x) / 2)

    @property
    def pitch(self) -> float:
        return math.sqrt(self.area / (self.rows * self.cols))

    def part(self, extent: Patch) -> "Grid":
        """Another extent on the same lattice."""
        return self._relaid(placement(extent.left, extent.top, 1), extent.height, extent.width)

    def turned(self, turn: int) -> "Grid":
        """The upright grid of a board that lies at one of TURNS."""
        if not turn:
            return self
        if turn == MIRRORED:
            return self._relaid(placement(self.cols, 0, -1, 1), self.rows, self.cols)
        return self._relaid(np.array([[0, 1, 0], [-1, 0, self.rows], [0, 0, 1]]), self.cols, self.rows).turned(turn - 1)

    def _relaid(self, to_grid: Matrix, rows: int, cols: int) -> "Grid":
        return Grid(self.to_picture @ to_grid, rows, cols, self.support, bend=self.bend)

    def flattened(self, picture: Picture) -> Picture:
        return Flattened(picture, self.bend) if self.bend and not isinstance(picture, Flattened) else picture

    def holds(self, points: Floats) -> Floats:
        on_board = project(np.linalg.inv(self.to_picture), points)
        return np.asarray(((on_board >= 0) & (on_board <= (self.cols, self.rows))).all(axis=-1))

    def overlaps(self, other: "Grid") -> bool:
        """By more than a sliver of the smaller one."""
        smaller, larger = sorted((self, other), key=lambda grid: grid.area)
        centres = project(smaller.to_picture, np.array(smaller.whole.cells())[:, ::-1] + 0.5)
        return bool(larger.holds(centres).mean() > 0.2)

    def room(self, picture: Picture) -> Floats:
        """Cells between each of SIDES and the picture's edge; below 0 where the board is cut."""
        middles = (self.outline + np.roll(self.outline, -1, axis=0)) / 2
        outward = middles - middles.mean(axis=0)
        gaps = np.where(outward > 0, (picture.width, picture.height) - middles, middles)
        return np.asarray(gaps[np.arange(4), np.abs(outward).argmax(axis=1)] / self.pitch)

    def straightened(self, picture: Picture, cell_pixels: int) -> Floats:
        """Just the board."""
        window = self.to_picture @ placement(0, 0, 1 / cell_pixels)
        return self.flattened(picture).sample(window, self.cols * cell_pixels, self.rows * cell_pixels)


def side_in_picture(side: int, turn: int) -> int:
    """Where one of an upright board's SIDES lies, in a picture that shows the board at one of TURNS."""
    return ((side if turn < MIRRORED else -side) - turn) % 4


def moved(extent: Patch, lines: Sequence[int]) -> Patch:
    """With so many lines more, or fewer, on each of SIDES."""
    top, right, bottom, left = lines
    return Patch(extent.top - top, extent.left - left, extent.height + top + bottom, extent.width + left + right)
