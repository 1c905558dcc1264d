"""Compares a board's four borders, to notice one that something has covered."""

import numpy as np

from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats, Picture, placement

STEPS = 24  # samples across a cell
REACH = 5  # samples on each side of a border
ALIKE = 14  # grey levels
UNLIKE = 22


def odd_side(picture: Picture, grid: Grid) -> int | None:
    """The one of SIDES that is unlike the other three, if these are alike."""
    window = grid.to_picture @ placement(-REACH / STEPS, -REACH / STEPS, 1 / STEPS)
    view = picture.sample(window, grid.cols * STEPS + 2 * REACH, grid.rows * STEPS + 2 * REACH)
    looks = [_look(np.median(np.rot90(view, side)[: REACH + 1], axis=1)) for side in range(4)]
    for side in range(4):
        others = np.delete(looks, side, axis=0)
        if np.ptp(others, axis=0).max() < ALIKE and np.abs(looks[side] - others.mean(axis=0)).max() > UNLIKE:
            return side
    return None


def _look(profile: Floats) -> Floats:
    """The colour outside, and the mean colour up to the border; inside it, played patches differ anyway."""
    return np.stack([profile[0], profile.mean(axis=0)])
