"""Where another board could lie beside one that is known, so that the scan need not look at bare paper."""

import numpy as np

from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats, Picture

LEAST_SIDE = 256  # pixels of the picture in which marks are sought; its halving evens out a scanner's grain
MARK = 10  # grey levels between neighbours there


def marked_margins(picture: Picture, board: Grid) -> list[Floats]:
    """The lowest and highest (x, y) of the marks above the board, below it, and on each side, where there are any."""
    small = picture.halved(LEAST_SIDE).astype(np.int16)
    steps = np.maximum(np.abs(small[1:, 1:] - small[1:, :-1]), np.abs(small[1:, 1:] - small[:-1, 1:]))
    rows, cols = np.divmod(np.flatnonzero(steps > MARK) // 3, steps.shape[1])
    marks = (np.stack([cols, rows], axis=-1) + 1) * (picture.width / small.shape[1])
    marks = marks[~board.holds(marks)]
    _, near, far, _ = np.sort(board.outline, axis=0)
    margins = (marks[side] for side in (*(marks < near).T, *(marks > far).T))
    return [np.array([own.min(axis=0), own.max(axis=0)]) for own in margins if len(own)]
