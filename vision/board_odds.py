"""Asks the board network about a whole board: what the player drew and wrote, what covers it, and where it goes on."""

from dataclasses import dataclass

import numpy as np

from patchlens.solver.model import Cell
from patchlens.vision.arrays import frozen, median
from patchlens.vision.grids import Grid
from patchlens.vision.imaging import imaging
from patchlens.vision.lazy import lazy
from patchlens.vision.levels import BARE, SLIGHT, SURE
from patchlens.vision.picture import Floats, Picture, Pixels
from patchlens.vision.sides import Sides, listed, sides_of
from patchlens.vision.views import BOARD_PLANES, BOARD_SPAN, board_input, board_view, chance_of, in_dark_ink

DIM = 20  # grey levels that are added to a colour, as noise would pass for a great share of a dark one


@dataclass(frozen=True)
class BoardOdds:
    """In log odds. Walls are listed as `sides` lists them, and the rest by row and column."""

    walls: Floats
    struck: Floats  # a line there is struck out
    filled: Floats
    covered: Floats
    written: Floats
    scrawled: Floats
    paper: float  # it is a printed page, and no app
    goes_on: tuple[float, ...]  # under something or out of the picture, on each of SIDES
    view: Pixels  # that the network saw

    @property
    def sides(self) -> Sides:
        return sides_of(*self.filled.shape)

    @lazy
    def tones(self) -> Floats:
        """The logarithm of the colour that most of each cell has. No network has a say in it."""
        inner = self.view[BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN, :3][3::4, 3::4]
        spots = inner.reshape(self.sides.rows, 4, self.sides.cols, 4, 3)[:, :3, :, :3].swapaxes(1, 2)
        return frozen(np.log(median(spots.reshape(*self.filled.shape, -1, 3), 2) + DIM))

    @lazy
    def steps(self) -> Floats:
        """For each side, the share of the light by which the colours of its two cells differ."""
        return frozen(listed(*(np.abs(np.diff(self.tones, axis=axis)).max(axis=-1) for axis in (1, 0))))

    @lazy
    def lines(self) -> Floats:
        """For each side, the share of red, green and blue by which its line stands out from the ground beside it."""
        board, found = self.view[BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN, :3], []
        for turned in (board, board.swapaxes(0, 1)):
            along = median(turned.reshape(-1, BOARD_SPAN, *turned.shape[1:])[:, 5:12:3, 8:-8], 1)
            across = np.log(along.reshape(len(along), -1, BOARD_SPAN, 3)[:, :, 4:12] + np.float32(DIM))
            found.append(across[:, :, 1:-1].sum(axis=2) / 3 - across[:, :, 0] - across[:, :, -1])
        return frozen(listed(found[0], found[1].swapaxes(0, 1)))

    def bare_cells(self) -> int:
        """How many show nothing, not even a line around them."""
        board = self.view[BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN, :3]
        return int(((_by_cell(np.maximum, board) - _by_cell(np.minimum, board)).max(axis=2) < BARE).sum())

    def covers(self) -> dict[Cell, float]:
        """The chance that something lies on a cell, where there is any."""
        chances = chance_of(self.covered)
        return {(row, col): float(chances[row, col]) for row, col in np.argwhere(chances > SLIGHT).tolist()}


def board_odds(picture: Picture, grid: Grid) -> BoardOdds:
    view = board_view(picture, grid.to_picture, grid.cols, grid.rows)
    shown = view if grid.slanted else in_dark_ink(view)
    planes = frozen(imaging.run_network("board", board_input(shown[None]))[0])
    cells = planes[:, 1:-1, 1:-1]
    filled, covered, _, written, scrawled, paper = cells[4:-4]
    goes_on = planes[BOARD_PLANES.index("goes on")]
    beyond = goes_on[0, 1:-1], goes_on[1:-1, -1], goes_on[-1, 1:-1], goes_on[1:-1, 0]
    margins = tuple(float(line.sum()) / len(line) for line in beyond)
    walls, struck = _on_sides(*cells[:4]), _on_sides(*cells[-4:])
    on_paper = float(paper.mean()) if shown is view else -SURE  # the negative of a dark screen looks like print
    return BoardOdds(walls, struck, filled, covered, written, scrawled, on_paper, margins, frozen(view))


def _on_sides(top: Floats, right: Floats, bottom: Floats, left: Floats) -> Floats:
    """The mean of what the two cells at each side say of it."""
    return frozen(listed(right[:, :-1] + left[:, 1:], bottom[:-1] + top[1:]) / 2)


def _by_cell(extreme: np.ufunc, board: Pixels) -> Pixels:
    """The extreme of each cell with its lines, which reach one pixel into the next cell."""
    for _ in ("down", "across"):
        lines = board.reshape(-1, BOARD_SPAN, *board.shape[1:])
        own = extreme.reduce(lines, axis=1)
        own[:-1] = extreme(own[:-1], lines[1:, 0])
        board = own.swapaxes(0, 1)
    return board
