"""How a photographed board has moved since an earlier frame, by its lines alone: far quicker than the grid network."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from patchlens.vision.arrays import frozen
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats, Picture, corners, onto, placement
from patchlens.vision.views import BOARD_SPAN as SPAN

Lines = tuple[Floats, ...]

REACH = SPAN // 2 - 1  # pixels by which it may have moved: less than half a cell, or the next line would fit as well
SLOPE = np.array([-1, -2, 0, 2, 1], np.float32)  # blurred, so that a thin line looks the same between two pixels
ALIKE = 0.85  # correlation, below which the page has turned, bent or been covered
AT_REST = 0.015  # cells


def lines_of(picture: Picture, grid: Grid) -> Lines:
    """How the light changes across, and then down, each quarter of the board and its margin, in reading order."""
    size = (grid.cols + 2) * SPAN, (grid.rows + 2) * SPAN
    view = picture.sample(grid.to_picture @ placement(-1, -1, 1 / SPAN), *size, hairlines=False)
    quarters = view[..., 1].astype(np.float32).reshape(2, size[1] // 2, 2, size[0] // 2)
    across, down = quarters.mean(axis=1), quarters.mean(axis=3).swapaxes(1, 2)
    return tuple(frozen(sliding_window_view(light.reshape(4, -1), len(SLOPE), 1) @ SLOPE) for light in (across, down))


def tracked(picture: Picture, grid: Grid, earlier: Lines) -> Grid | None:
    """`earlier` are the grid's `lines_of` an earlier frame. None unless every quarter is found near its place."""
    now, shifts = lines_of(picture, grid), np.zeros((4, 2))
    for quarter, axis in product(range(4), range(2)):
        if (shift := _shift(earlier[axis][quarter], now[axis][quarter])) is None:
            return None
        shifts[quarter, axis] = shift / SPAN
    if np.abs(shifts).max() < AT_REST:
        return grid
    half = np.array([grid.cols, grid.rows]) / 2 + 1
    middles = corners(*half) + half / 2 - 1
    to_picture = grid.to_picture @ onto(middles + shifts[[0, 1, 3, 2]]) @ np.linalg.inv(onto(middles))
    bend = grid.bend and grid.bend.carried(to_picture @ np.linalg.inv(grid.to_picture))
    return replace(grid, to_picture=to_picture, bend=bend)


def _shift(before: Floats, now: Floats) -> float | None:
    """In pixels, to a fraction."""
    middle = before[REACH:-REACH]
    energies = np.correlate(now * now, np.ones_like(middle))
    alike = np.correlate(now, middle) / (np.sqrt(energies * (middle @ middle)) + 1e-6)
    best = int(alike.argmax())
    if alike[best] < ALIKE or best in (0, 2 * REACH):
        return None
    low, peak, high = alike[best - 1 : best + 2].tolist()
    return float(best - REACH + (high - low) / (2 * (2 * peak - low - high) + 1e-9))
