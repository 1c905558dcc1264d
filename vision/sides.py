"""The inner sides of a board's cells, as one list: first those between columns, then those between rows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from patchlens.solver.model import Wall
from patchlens.vision.arrays import Array, frozen, regions


class Sides(NamedTuple):
    rows: int
    cols: int
    walls: list[Wall]  # the wall that would lie on each side
    cells: Array  # the two cells that each side parts, by their places in reading order

    def parts(self, closed: Array) -> Array:
        """A number for each cell, in reading order. Cells share one unless the `closed` sides cut them apart."""
        return regions(self._lattice(~closed, cells=True))[1::2, 1::2].ravel()

    def strokes(self, drawn: Array) -> Array:
        """A number for each `drawn` side, and 0 for the others. Sides share one if they hang together."""
        labels = regions(self._lattice(drawn, cells=False))
        return listed(labels[1::2, 2:-1:2], labels[2:-1:2, 1::2])

    def touching(self, chosen: Array) -> Array:
        """The sides that share a corner with one of the `chosen`, or lie in line with it and one side further on."""
        upright, level = (np.pad(own, 2) for own in self.unlisted(chosen))
        further = listed((upright[:-4] | upright[4:])[:, 2:-2], (level[:, :-4] | level[:, 4:])[2:-2])
        return np.asarray(self._at(self._meeting(chosen) > 0) | further)

    def at_loose_ends(self, drawn: Array) -> Array:
        """The sides at a corner inside the board where a line of the `drawn` ones ends and meets no other."""
        return self._at(np.pad(self._meeting(drawn)[1:-1, 1:-1] == 1, 1))

    def _meeting(self, chosen: Array) -> Array:
        """How many of the `chosen` sides meet at each corner."""
        on = np.pad(self._lattice(chosen, cells=True), 1).astype(int)
        return np.asarray(on[:-2:2, 1::2] + on[2::2, 1::2] + on[1::2, :-2:2] + on[1::2, 2::2])

    def _at(self, corners: Array) -> Array:
        return listed((corners[:-1] | corners[1:])[:, 1:-1], (corners[:, :-1] | corners[:, 1:])[1:-1])

    def unlisted(self, values: Array) -> tuple[Array, Array]:
        """The reverse of `listed`."""
        upright = self.rows * (self.cols - 1)
        return values[:upright].reshape(self.rows, self.cols - 1), values[upright:].reshape(self.rows - 1, self.cols)

    def _lattice(self, sides: Array, *, cells: bool) -> Array:
        """A mask with a place for each corner, side and cell. Either the cells or the corners join the sides."""
        lattice = np.zeros((2 * self.rows + 1, 2 * self.cols + 1), bool)
        lattice[cells::2, cells::2] = True
        lattice[1::2, 2:-1:2], lattice[2:-1:2, 1::2] = self.unlisted(sides)
        return lattice


def listed(across: Array, down: Array) -> Array:
    """Joins what is known of the side between each cell and the next in its row, and the next in its column."""
    return np.concatenate([across.reshape(-1, *across.shape[2:]), down.reshape(-1, *down.shape[2:])])


@lru_cache(maxsize=8)
def sides_of(rows: int, cols: int) -> Sides:
    walls = [Wall(row, col, "right") for row in range(rows) for col in range(cols - 1)]
    walls += [Wall(row, col, "below") for row in range(rows - 1) for col in range(cols)]
    places = np.arange(rows * cols).reshape(rows, cols)
    cells = np.stack([listed(places[:, :-1], places[:-1]), listed(places[:, 1:], places[1:])])
    return Sides(rows, cols, walls, frozen(cells))
