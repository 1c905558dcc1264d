"""Which cells of a window on a board's lattice are the board."""

import math

import numpy as np

from patchlens.solver.model import Patch
from patchlens.vision.grids import FEWEST_LINES, Edge
from patchlens.vision.lattice import Field
from patchlens.vision.levels import ASTRAY, SURE
from patchlens.vision.picture import Floats

OFF_LATTICE = 0.25  # cells by which a clear phase must differ to belong to another board
CLEAR_PHASE = 0.6


def extent_of(field: Field, size: tuple[int, int] | None) -> tuple[Patch, Floats]:
    """With the score of each cell, in which other boards count for nothing. `size` fixes rows and columns."""
    score = np.where(_off_lattice(field), -SURE, field.score.clip(-SURE, SURE))
    extent = _best_extent(score, size)
    if not size and (beyond := _beyond_seam(field, extent)):
        score[slices(beyond)] = -SURE
        extent = _best_extent(score, None)
    return extent, score


def _off_lattice(field: Field) -> Floats:
    """The cells of a window on one board's lattice that clearly belong to another's."""
    astray = np.abs(np.angle(-field.phase)) > OFF_LATTICE * math.tau
    return np.asarray((astray & (np.abs(field.phase) > CLEAR_PHASE)).any(axis=-1))


def _beyond_seam(field: Field, extent: Patch) -> Patch | None:
    """Boards less than half a cell apart fit one lattice, with a jump between them. This is the smaller side of it."""
    for axis in (0, 1):
        lines = field.phase[slices(extent)][..., 1 - axis].mean(axis=1 - axis)
        steps = lines[1:] * lines[:-1].conj()
        jumps = np.abs(np.angle(steps * steps.sum().conj())) * (np.abs(steps) > CLEAR_PHASE**2)
        if len(lines) >= 2 * FEWEST_LINES and jumps[FEWEST_LINES - 1 : 1 - FEWEST_LINES].max() > ASTRAY * math.tau:
            seam, box = FEWEST_LINES + int(jumps[FEWEST_LINES - 1 : 1 - FEWEST_LINES].argmax()), list(extent)
            box[axis] += seam * (2 * seam >= len(lines))
            box[axis + 2] = min(seam, len(lines) - seam)
            return Patch(*box)
    return None


def slices(extent: Patch) -> tuple[slice, slice]:
    return slice(extent.top, extent.top + extent.height), slice(extent.left, extent.left + extent.width)


def _best_extent(score: Floats, size: tuple[int, int] | None) -> Patch:
    """The rectangle with the largest sum, but never across the gap between two boards."""
    sums = np.zeros(np.add(score.shape, 1))
    sums[1:, 1:] = score.cumsum(axis=0).cumsum(axis=1)
    if size:
        rows, cols = size
        totals = sums[rows:, cols:] - sums[:-rows, cols:] - sums[rows:, :-cols] + sums[:-rows, :-cols]
        top, left = divmod(int(totals.argmax()), totals.shape[1])
        return Patch(top, left, rows, cols)
    bands = sums[None, :] - sums[:, None]  # by top, bottom and right edge
    gains = bands - np.minimum.accumulate(bands, axis=2)
    gains[np.tril_indices(len(sums))] = -1
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    left = int(bands[top, bottom, : max(right, 1)].argmin())
    extent = Patch(top, left, bottom - top, max(1, right - left))
    for axis in (0, 1):
        lines = score[slices(extent)].mean(axis=1 - axis)
        if lines.min() < -SURE / 2 and 0 < (gap := int(lines.argmin())) < len(lines) - 1:
            cut = (
                np.arange(len(lines)) >= gap
                if lines[:gap].sum() > lines[gap + 1 :].sum()
                else np.arange(len(lines)) <= gap
            )
            rest = score.copy()
            rest[slices(extent)].swapaxes(0, axis)[cut] = -SURE
            return _best_extent(rest, None)
    return extent


def edges_of(score: Floats, extent: Patch) -> tuple[Edge, ...]:
    down, across = slices(extent)
    rows, cols = score[:, across].mean(axis=1).tolist(), score[down].mean(axis=0).tolist()
    return (
        Edge(tuple(rows[down]), tuple(rows[: down.start][::-1])),
        Edge(tuple(cols[across][::-1]), tuple(cols[across.stop :])),
        Edge(tuple(rows[down][::-1]), tuple(rows[down.stop :])),
        Edge(tuple(cols[across]), tuple(cols[: across.start][::-1])),
    )
