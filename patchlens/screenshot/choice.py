"""Reads and solves candidate grids, and keeps the one that makes a puzzle."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from patchlens.options import Options
from patchlens.screenshot.attempt import FIRM_GRID, Attempt, attempt_reading
from patchlens.screenshot.revisions import revised
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.vision.grids import Grid, find_grids, grid_at
from patchlens.vision.picture import Floats, Picture, corners
from patchlens.vision.reading import read_board

MOST_GRIDS = 6
PATIENCE = 800  # cells read in vain, after which faint grids are passed over


def choose(picture: Picture, options: Options, deadline: Deadline) -> Attempt | None:
    """None if there is no grid at all."""
    attempts: list[Attempt] = []
    for grid in _grids(picture, options):
        if grid.support < FIRM_GRID and sum(a.puzzle.rows * a.puzzle.cols for a in attempts) > PATIENCE:
            continue
        attempt = revised(picture, attempt_reading(read_board(picture, grid), options, deadline), options, deadline)
        if attempt.convincing:
            return attempt
        attempts.append(attempt)
        if deadline.passed:
            break
    return max(attempts, key=lambda attempt: attempt.merit, default=None)


def _grids(picture: Picture, options: Options) -> Iterator[Grid]:
    sides = picture.width, picture.height
    if options.size and options.corners:
        yield grid_at(picture, _convex(np.array(options.corners)) * sides, options.size)
        return
    yield from islice(find_grids(picture, options.size), MOST_GRIDS)
    if options.size:  # the cells may have been miscounted, or have no lines at all
        for outline in [*(grid.outline for grid in islice(find_grids(picture), 1)), corners(*sides)]:
            yield replace(grid_at(picture, outline, options.size), support=FIRM_GRID + 0.1)


def _convex(outline: Floats) -> Floats:
    edges = np.roll(outline, -1, axis=0) - outline
    following = np.roll(edges, -1, axis=0)
    if not (edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]).min() > 1e-4:
        raise InputError("bad-option", "The corners cross or touch; drag each one to its own corner of the board.")
    return outline
