"""Compares a board's four borders with each other, which shows a cover that is too pale for the board network."""

import numpy as np

from patchlens.vision.arrays import median
from patchlens.vision.picture import Floats, Pixels
from patchlens.vision.views import BOARD_SPAN


def borders_of(view: Pixels) -> tuple[Floats, Floats]:
    """For each of SIDES of a board view: how bold its line is, and the colours just beyond it and a little further.

    The first is the grey levels, summed across the line, by which it outdoes the board's inner lines.
    """
    boldness, beyond = [], []
    for side in range(4):
        rows = median(np.rot90(view, side)[: -BOARD_SPAN - 2, BOARD_SPAN:-BOARD_SPAN:2, :3], 1)
        above, *line, below = rows[BOARD_SPAN - 2 :].mean(axis=1).reshape(-1, BOARD_SPAN).T[:4]
        border, *inner = np.abs(sum(line) - above - below)
        boldness.append(border - median(inner))
        beyond.append(rows[[BOARD_SPAN - 2, BOARD_SPAN - 5]])
    return np.array(boldness), np.array(beyond)


def line_inks(view: Pixels) -> tuple[Floats, Floats]:
    """The grey levels summed across each line of a board view, its borders too: the level lines, then the upright."""
    found = []
    for turned in (view, view.swapaxes(0, 1)):
        greys = median(turned[:, BOARD_SPAN:-BOARD_SPAN:2, 1], 1)
        ink = np.abs(greys - median(greys))[3 * BOARD_SPAN // 4 : -BOARD_SPAN // 4]
        found.append(ink.reshape(-1, BOARD_SPAN)[:, : BOARD_SPAN // 2].sum(axis=1))
    return found[0], found[1]
