"""Finds boards: scan the picture from large cells to small, then settle each find's lattice and extent."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch
from patchlens.vision.grids import FEWEST_LINES, SURE, Edge, Grid
from patchlens.vision.lattice import Field, blobs, fit, look
from patchlens.vision.picture import Floats, Matrix, Picture, corners, onto, placement, project

SCALE_STEP = 1.33  # between scans; the network sees a board up to a factor of 1.2 from its own scale
SMALLEST_CELL = 12  # pixels
LARGEST_SCAN = 50_000  # cells, which bounds the time: 17 pixels each on a 5K screen
OBLONG = (1.45, 1 / 1.45, 2.1)  # widths of a cell over its height that are tried last, as in a terminal
LARGEST_OBLONG_SCAN = 2_750
FINER = 4  # times: once a sure grid fills a third of the picture, no board is that much finer
SHEET_TILES = 20  # cells: a grid with no more may be a sheet, each of whose cells is a board
MOST_MISSES = 3  # places in one scan that look like board, but give no grid
MARGIN = 2  # cells around a board in which its border is judged
MOST_LOOKS = 6  # but a sure grid that runs out of its window is followed to its end
SETTLED = 0.1  # cells: a lattice that moves less than this on a second look needs no third
CLEAR_EDGE = -2.0  # log odds of the line beyond an edge, above which the board may well go on
LEAST_SUPPORT = 0.8  # mean log odds of a board's cells
OFF_LATTICE = 0.25  # cells by which a clear phase must differ to belong to another board
SEAM = 0.15  # cells by which it must jump along a whole line; within a board it moves by less than 0.05
CLEAR_PHASE = 0.6


def find_grids(picture: Picture, size: tuple[int, int] | None = None) -> Iterator[Iterator[Grid]]:
    """The new grids at each scale, lazily, so that the caller can stop at a puzzle. `size` fixes rows and columns."""
    found: list[Grid] = []
    for width, height in _scales(picture):
        if not any(_dominates(grid, picture) and grid.pitch > FINER * max(width, height) for grid in found):
            yield _scan(picture, width, height, size, found)


def _scan(
    picture: Picture, width: float, height: float, size: tuple[int, int] | None, found: list[Grid]
) -> Iterator[Grid]:
    """Adds to `found`. Boards that stand close make one blob, so each grid is taken out and the rest is tried again."""
    cols, rows = math.ceil(picture.width / width) + 1, math.ceil(picture.height / height) + 1
    field = look(picture, placement(-width / 2, -height / 2, width, height), cols, rows)
    centres, misses = project(field.to_picture, field.centres), 0
    untried = field.score > 0
    for grid in found:
        if grid.support > SURE / 2 and 0.7 < grid.pitch / math.sqrt(width * height) < 1.45:
            untried &= ~_around(grid).holds(centres)
    while misses < MOST_MISSES and (parts := blobs(field, untried)):
        grids = _grids_of(picture, field, parts[0], size)
        taken = _around(grids[-1]).holds(centres) & parts[0] if grids else parts[0]
        untried &= ~(taken if taken.any() else parts[0])
        known = len(found)
        for grid in grids:
            if not any(_same(grid, other) for other in found):
                found.append(grid)
                yield grid
        misses += len(found) == known


def _grids_of(picture: Picture, field: Field, blob: Floats, size: tuple[int, int] | None) -> list[Grid]:
    """A few badges on a bare page fit slanted lattices too, so a faint slanted grid has an upright one before it."""
    grid = _settle(picture, field, blob, size, upright=False)
    if grid and grid.to_picture[0, 1] and grid.support < SURE - 0.5:
        return [*filter(None, [_settle(picture, field, blob, size, upright=True)]), grid]
    return [grid] if grid else []


def _around(grid: Grid) -> Grid:
    """With half a cell more on each side."""
    return Grid(grid.to_picture @ placement(-0.5, -0.5, 1), grid.rows + 1, grid.cols + 1)


def grid_at(picture: Picture, outline: Floats, size: tuple[int, int]) -> Grid:
    """The grid with these corners, moved onto the lines where the network sees them close by."""
    rows, cols = size
    given = onto(outline) @ placement(0, 0, 1 / cols, 1 / rows)
    field = look(picture, given @ placement(-1, -1, 1), cols + 2, rows + 2)
    inside = np.pad(np.ones(size, bool), 1)
    if (lattice := fit(field, inside & (field.score > 0))) is not None:
        on_lattice = project(np.linalg.inv(lattice), outline) - corners(cols, rows)
        origin = on_lattice.mean(axis=0).round()
        if np.abs(on_lattice - origin).max() < 0.45:
            return Grid(lattice @ placement(origin[0], origin[1], 1), rows, cols)
    return Grid(given, rows, cols)


def _scales(picture: Picture) -> Iterator[tuple[float, float]]:
    """Cell sizes to scan at, large to small."""
    largest = min(picture.width, picture.height) / (FEWEST_LINES + 0.5)
    smallest, oblong = (math.sqrt(picture.width * picture.height / n) for n in (LARGEST_SCAN, LARGEST_OBLONG_SCAN))
    for aspect in (1.0, *OBLONG):
        least = max(SMALLEST_CELL, smallest) if aspect == 1 else max(2 * SMALLEST_CELL, oblong)
        pitch = largest
        while pitch >= least:
            yield pitch * math.sqrt(aspect), pitch / math.sqrt(aspect)
            pitch /= SCALE_STEP


def _dominates(grid: Grid, picture: Picture) -> bool:
    large = 3 * grid.area > picture.width * picture.height
    return large and grid.support > SURE - 1 and grid.rows * grid.cols > SHEET_TILES


def _same(one: Grid, other: Grid) -> bool:
    alike = (one.rows, one.cols) == (other.rows, other.cols)
    return alike and bool(np.abs(one.outline - other.outline).max() < 0.3 * one.pitch)


def _settle(
    picture: Picture, field: Field, blob: Floats, size: tuple[int, int] | None, *, upright: bool
) -> Grid | None:
    """Look again with the window's cells on the lattice's, until neither lattice nor extent moves."""
    if (lattice := fit(field, blob, upright=upright)) is None:
        return None
    grid, margin, points = None, MARGIN, project(field.to_picture, field.centres[blob])
    for looks in range(1, MOST_LOOKS + MAX_SIDE // (4 * MARGIN)):
        on_lattice = project(np.linalg.inv(lattice), points)
        start, end = np.floor(on_lattice.min(axis=0)) - margin, np.ceil(on_lattice.max(axis=0)) + margin
        spare = np.ceil((np.array(size or (0, 0))[::-1] + 2 - (end - start)).clip(min=0))
        start, end = start - spare, end + spare
        if not (end - start).max() <= MAX_SIDE + 2 * margin + 4:
            return grid
        cols, rows = (end - start).astype(int)
        window = lattice @ placement(start[0], start[1], 1)
        if not _in_front(window, cols, rows):
            return grid
        field = look(picture, window, cols, rows)
        score = np.where(_off_lattice(field), -SURE, field.score.clip(-SURE, SURE))
        extent = _best_extent(score, size)
        if not size and (beyond := _beyond_seam(field, extent)):
            score[_slices(beyond)] = -SURE
            extent = _best_extent(score, None)
        inside = np.zeros(score.shape, bool)
        inside[_slices(extent)] = True
        if score[inside].mean() < 0 or (refitted := fit(field, inside & (score > 0), upright=upright)) is None:
            return grid

        on_window = corners(extent.width, extent.height) + np.array([extent.left, extent.top])
        moved = project(np.linalg.inv(refitted), project(window, on_window)) - on_window
        shift = moved.mean(axis=0).round()
        lattice = refitted @ placement(shift[0], shift[1], 1)
        grid = _grid(lattice, score, extent)
        if size:
            grid = replace(grid, edges=())
        elif not _usable(extent) or grid.support < LEAST_SUPPORT:
            grid = None
        points = project(window, field.centres[inside])
        hemmed = any(
            not edge.beyond or (edge.beyond[0] > CLEAR_EDGE and margin == MARGIN and not size)
            for edge in _edges(score, extent)
        )
        growing = hemmed and grid is not None and grid.support > SURE - 1
        if (np.abs(moved - shift).max() < SETTLED and not hemmed) or (looks >= MOST_LOOKS and not growing):
            break
        margin = 4 * MARGIN if hemmed else margin
    return grid


def _off_lattice(field: Field) -> Floats:
    """The cells of a window on one board's lattice that clearly belong to another's."""
    astray = np.abs(np.angle(-field.phase)) > OFF_LATTICE * math.tau
    return np.asarray((astray & (np.abs(field.phase) > CLEAR_PHASE)).any(axis=-1))


def _beyond_seam(field: Field, extent: Patch) -> Patch | None:
    """Boards less than half a cell apart fit one lattice, with a jump between them. This is the smaller side of it."""
    for axis in (0, 1):
        lines = field.phase[_slices(extent)][..., 1 - axis].mean(axis=1 - axis)
        steps = lines[1:] * lines[:-1].conj()
        jumps = np.abs(np.angle(steps * steps.sum().conj())) * (np.abs(steps) > CLEAR_PHASE**2)
        if len(lines) >= 2 * FEWEST_LINES and jumps[FEWEST_LINES - 1 : 1 - FEWEST_LINES].max() > SEAM * math.tau:
            seam, box = FEWEST_LINES + int(jumps[FEWEST_LINES - 1 : 1 - FEWEST_LINES].argmax()), list(extent)
            box[axis] += seam * (2 * seam >= len(lines))
            box[axis + 2] = min(seam, len(lines) - seam)
            return Patch(*box)
    return None


def _in_front(window: Matrix, cols: int, rows: int) -> bool:
    """False for a perspective so wild that the window reaches its horizon."""
    depth = corners(cols, rows) @ window[2, :2] + window[2, 2]
    return bool((depth / depth[0]).min() > 0.3 and (depth / depth[0]).max() < 3)


def _slices(extent: Patch) -> tuple[slice, slice]:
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
        lines = score[_slices(extent)].mean(axis=1 - axis)
        if lines.min() < -SURE / 2 and 0 < (gap := int(lines.argmin())) < len(lines) - 1:
            cut = (
                np.arange(len(lines)) >= gap
                if lines[:gap].sum() > lines[gap + 1 :].sum()
                else np.arange(len(lines)) <= gap
            )
            rest = score.copy()
            rest[_slices(extent)].swapaxes(0, axis)[cut] = -SURE
            return _best_extent(rest, None)
    return extent


def _grid(lattice: Matrix, score: Floats, extent: Patch) -> Grid:
    to_picture = lattice @ placement(extent.left, extent.top, 1)
    return Grid(to_picture, extent.height, extent.width, float(score[_slices(extent)].mean()), _edges(score, extent))


def _edges(score: Floats, extent: Patch) -> tuple[Edge, ...]:
    down, across = _slices(extent)
    rows, cols = score[:, across].mean(axis=1).tolist(), score[down].mean(axis=0).tolist()
    return (
        Edge(tuple(rows[down]), tuple(rows[: down.start][::-1])),
        Edge(tuple(cols[across][::-1]), tuple(cols[across.stop :])),
        Edge(tuple(rows[down][::-1]), tuple(rows[down.stop :])),
        Edge(tuple(cols[across]), tuple(cols[: across.start][::-1])),
    )


def _usable(extent: Patch) -> bool:
    return FEWEST_LINES <= min(extent[2:]) <= max(extent[2:]) <= MAX_SIDE
