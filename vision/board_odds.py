"""Asks the board network about a whole board: what the player drew and wrote, what covers it, and where it goes on."""

from dataclasses import dataclass

import numpy as np

from patchlens.solver.model import Cell
from patchlens.vision.arrays import frozen, median
from patchlens.vision.grids import Grid
from patchlens.vision.imaging import imaging
from patchlens.vision.picture import Floats, Picture, Pixels
from patchlens.vision.views import BOARD_PLANES, BOARD_SPAN, board_input, board_view, chance_of, in_dark_ink

FAINTEST_COVER = 0.03  # probability
BARE = 3  # grey levels within which a cell shows no line


@dataclass(frozen=True)
class BoardOdds:
    """All but the colours in log odds."""

    across: Floats  # of a wall between each cell and the next in its row
    down: Floats  # and the next in its column
    filled: Floats
    covered: Floats
    written: Floats
    scrawled: Floats
    goes_on: tuple[float, ...]  # under something or out of the picture, on each of SIDES
    tones: Floats  # the colour that most of each cell has
    view: Pixels  # that the network saw

    def bare_cells(self) -> int:
        """How many show nothing, not even a line around them."""
        board = self.view[BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN, :3]
        return int(((_by_cell(np.maximum, board) - _by_cell(np.minimum, board)).max(axis=2) < BARE).sum())

    def line_tones(self) -> Pixels:
        """The most vivid colour that runs along each inner line: those of `down`, then those of `across`."""
        board, span = self.view[BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN, :3], BOARD_SPAN
        found = []
        for turned in (False, True):
            level = board.swapaxes(0, 1) if turned else board
            strips = level[span - 1 : -1, 2::4].reshape(-1, span, level.shape[1] // span, 4, 3)[:, :2]
            halves = np.sort(strips, axis=3)[:, :, :, 2]  # of each line
            vivid = np.ptp(halves, axis=-1, keepdims=True).argmax(axis=1, keepdims=True)
            tones = np.take_along_axis(halves, vivid, axis=1)[:, 0]
            found.append((tones.swapaxes(0, 1) if turned else tones).reshape(-1, 3))
        return np.concatenate(found)

    def covers(self) -> dict[Cell, float]:
        """The chance that something lies on a cell, where there is any."""
        chances = chance_of(self.covered)
        return {(row, col): float(chances[row, col]) for row, col in np.argwhere(chances > FAINTEST_COVER).tolist()}


def board_odds(picture: Picture, grid: Grid) -> BoardOdds:
    view = board_view(picture, grid.to_picture, grid.cols, grid.rows)
    planes = frozen(imaging.run_network("board", board_input((view if grid.slanted else in_dark_ink(view))[None]))[0])
    top, right, bottom, left, filled, covered, _, written, scrawled = planes[:, 1:-1, 1:-1]
    goes_on = planes[BOARD_PLANES.index("goes on")]
    beyond = goes_on[0, 1:-1], goes_on[1:-1, -1], goes_on[-1, 1:-1], goes_on[1:-1, 0]
    margins = tuple(float(line.sum()) / len(line) for line in beyond)
    inner = view[BOARD_SPAN:-BOARD_SPAN:4, BOARD_SPAN:-BOARD_SPAN:4, :3].reshape(grid.rows, 4, grid.cols, 4, 3)
    tones = median(inner[:, 1:, :, 1:].swapaxes(1, 2).reshape(grid.rows, grid.cols, -1, 3), 2)
    across, down = frozen((right[:, :-1] + left[:, 1:]) / 2), frozen((bottom[:-1] + top[1:]) / 2)
    return BoardOdds(across, down, filled, covered, written, scrawled, margins, frozen(tones), frozen(view))


def _by_cell(extreme: np.ufunc, board: Pixels) -> Pixels:
    """The extreme of each cell with its lines, which reach one pixel into the next cell."""
    for _ in ("down", "across"):
        lines = board.reshape(-1, BOARD_SPAN, *board.shape[1:])
        own = extreme.reduce(lines, axis=1)
        own[:-1] = extreme(own[:-1], lines[1:, 0])
        board = own.swapaxes(0, 1)
    return board
