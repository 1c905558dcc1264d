"""Where another board could lie beside one that is known, so that the scan need not look at bare paper or at text."""

from collections.abc import Iterator

import numpy as np

from patchlens.vision.grids import Grid
from patchlens.vision.levels import MARK
from patchlens.vision.picture import Floats, Picture

LEAST_SIDE = 256  # pixels of the picture in which marks are sought; its halving evens out a scanner's grain


def marked_margins(picture: Picture, board: Grid, least: float) -> list[Floats]:
    """The blocks of marks above the board, below it, and on each side, that are `least` pixels wide and high.

    A block is given by its lowest and highest (x, y). No bare strip crosses it that is wider than those which cross the
    board, as boards on one page look alike. So lines of text are blocks of their own, and too low for a board.
    """
    small = picture.halved(LEAST_SIDE)
    inner, marked = small[1:, 1:], np.zeros((len(small) - 1, small.shape[1] - 1), bool)
    for other in (small[1:, :-1], small[:-1, 1:]):
        red, green, blue = np.moveaxis(np.maximum(inner, other) - np.minimum(inner, other) > MARK, 2, 0)
        marked |= red | green | blue
    step = picture.width / small.shape[1]
    marks = (np.argwhere(marked)[:, ::-1] + 1) * step
    within = board.holds(marks)
    if not within.any():
        return []
    gap = np.diff(np.sort(marks[within], axis=0), axis=0).max(initial=step) + 1.5 * step
    _, near, far, _ = np.sort(board.outline, axis=0)
    margins = (marks[side & ~within] for side in (*(marks < near).T, *(marks > far).T))
    return [np.array(list(_blocks(own, gap, least))).reshape(-1, 2, 2) for own in margins]


def _blocks(marks: Floats, gap: float, least: float) -> Iterator[Floats]:
    if len(marks) < 2 or np.ptp(marks, axis=0).min() < least:
        return
    for axis in (1, 0):
        marks = marks[marks[:, axis].argsort()]
        if (cuts := np.flatnonzero(np.diff(marks[:, axis]) > gap)).size:
            yield from (block for part in np.split(marks, cuts + 1) for block in _blocks(part, gap, least))
            return
    yield np.array([marks.min(axis=0), marks.max(axis=0)])
