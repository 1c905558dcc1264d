"""Measures a board's lines and what lies beyond its borders, which shows a cover that is too pale for the network."""

import numpy as np

from patchlens.vision.arrays import median
from patchlens.vision.picture import Floats, Pixels
from patchlens.vision.views import BOARD_SPAN


def boldness(view: Pixels) -> tuple[Floats, Floats]:
    """The grey levels, summed across each line of a board view, by which it stands out from the ground on both sides.

    They are of the level lines, then of the upright ones. The first and the last of each are borders.
    """
    found = []
    for turned in (view, view.swapaxes(0, 1)):
        greys, shown = median(turned[BOARD_SPAN - 4 : -4, BOARD_SPAN:-BOARD_SPAN:2, 1::2], 1).T
        across = np.where(shown, greys, median(greys)).reshape(-1, BOARD_SPAN)[:, :8]
        grounds = np.sort(across[:, [0, -1]], axis=1)
        found.append(np.abs(across - across.clip(grounds[:, :1], grounds[:, 1:])).sum(axis=1))
    return found[0], found[1]


def frames(view: Pixels) -> Floats:
    """For each of SIDES, by how much the border is bolder than the inner lines."""
    level, upright = (lines - median(lines[1:-1]) if len(lines) > 2 else lines for lines in boldness(view))
    return np.array([level[0], upright[-1], level[-1], upright[0]])


def beyond(view: Pixels) -> Floats:
    """For each of SIDES, the colours just beyond the border and a little further."""
    rows = [BOARD_SPAN - 2, BOARD_SPAN - 5]
    return np.array([median(np.rot90(view, side)[rows, BOARD_SPAN:-BOARD_SPAN:2, :3], 1) for side in range(4)])
