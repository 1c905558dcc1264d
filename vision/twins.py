"""Boards on a sheet have cells of one size, or outlines of about one size. The scan finds the first kind together."""

from functools import reduce

import numpy as np

from patchlens.vision.grids import Grid
from patchlens.vision.levels import TRACE
from patchlens.vision.picture import Floats, Picture, placement

SPAN = 32  # pixels of the board's longer side
GROWTHS = (0, 2, -2, 4, -4, 6, 8)  # pixels by which a twin may be larger; each edge may stray by one more


def has_twin(picture: Picture, grid: Grid) -> bool:
    """Whether an outline of about the grid's size shows elsewhere in the picture."""
    corner, size = grid.outline.min(axis=0), np.ptp(grid.outline, axis=0)
    step = size.max() / SPAN
    (left, top), (width, height) = (corner / step).round().astype(int), (size / step).round().astype(int)
    cols, rows = int(picture.width / step), int(picture.height / step)
    margins = np.array([left, cols - left - width, top, rows - top - height])
    spanning = margins.reshape(2, 2).max(axis=1).min() < 2  # as on a phone
    if spanning or margins.min() < 1 or (margins < (width, width, height, height)).all():
        return False  # a sheet has margins, and room for another board
    grey = picture.sample(placement(0, 0, step), cols, rows)[..., 1].astype(np.float32)
    level, upright = _steps(grey), _steps(grey.T)
    own = _outlines(level, upright, width, height)[top, left]
    for wide, high in ((width + growth, height + growth) for growth in GROWTHS):
        if own > 0 and 0 < wide < cols and 0 < high < rows:
            outlines = _outlines(level, upright, wide, high)
            outlines[max(0, top - high) : top + height + 1, max(0, left - wide) : left + width + 1] = 0
            if outlines.max() > TRACE * own:
                return True
    return False


def _steps(grey: Floats) -> Floats:
    """From each row to the next, summed from the left."""
    return np.asarray(np.diff(grey, axis=0, prepend=grey[:1]).cumsum(axis=1))


def _outlines(level: Floats, upright: Floats, width: int, height: int) -> Floats:
    """The contrast of the faintest side of the rectangle that has its top left corner at each pixel."""
    across, down = _edges(level, width), _edges(upright, height).T
    return reduce(np.minimum, (across[:-height], across[height:], down[:, :-width], down[:, width:]))


def _edges(steps: Floats, length: int) -> Floats:
    contrast = np.abs(steps[:, length:] - steps[:, :-length]) / length
    contrast[1:-1] = np.maximum(np.maximum(contrast[:-2], contrast[2:]), contrast[1:-1])
    return np.asarray(contrast)
