"""Finds boards: scan the picture from large cells to small, at the angles of its edges, and settle each find."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, count

import numpy as np

from patchlens.vision.angles import likely_angles
from patchlens.vision.arrays import median
from patchlens.vision.grids import FEWEST_LINES, Grid
from patchlens.vision.lattice import Field, Window, blobs, fit, look
from patchlens.vision.levels import AROUND, SLIVER, SURE
from patchlens.vision.margins import marked_margins
from patchlens.vision.picture import Floats, Picture, corners, onto, placement, project, rotation
from patchlens.vision.settling import settle

SCALE_STEP = 1.33  # between scans; the network sees a board up to a factor of 1.2 from its own scale
SMALLEST_CELL = 12  # pixels
LARGEST_SCAN = 50_000  # cells, which bounds the time: 17 pixels each on a 5K screen
OBLONG = (1.45, 1 / 1.45, 2.1)  # widths of a cell over its height that are tried last, as in a terminal
LARGEST_OBLONG_SCAN = 2_750
FINER = 6  # times: no board is that much finer than a large, sure grid, though that may be its every fifth line
SHEET_TILES = 20  # cells: a grid with no more may be a sheet, each of whose cells is a board
MOST_MISSES = 3  # places in one scan that look like board, but give no grid


def find_grids(
    picture: Picture, size: tuple[int, int] | None = None, settled: Callable[[Grid], bool] = lambda _: False
) -> Iterator[Iterator[Grid]]:
    """The new grids at each scale, lazily, so that the caller can stop at a puzzle. `size` fixes rows and columns.

    Once a grid that fills much of the picture is `settled`, only the marks around it are scanned.
    """
    found = list[Grid]()
    margins = cache(lambda grid: marked_margins(picture, _around(grid), AROUND * SMALLEST_CELL))
    angles = likely_angles(picture)

    def at_each_angle(parts: list[Floats], width: float, height: float) -> Iterator[Grid]:
        """All get their turn at a scale before a finer one, as hatching makes faint grids without end at its own."""
        for angle in [angle for angle in angles if width == height or not angle]:
            for part in parts:
                yield from _scan(picture, _window(part, width, height, angle), size, found)
            if any(_dominates(grid, picture) for grid in found):
                angles[:] = [angle]
                return

    for width, height in _scales(picture, (1.0, *OBLONG)):
        if width != height and any(grid.support > SURE - 0.5 for grid in found):
            break  # a squeezed view of a plain board shows lattices that are not there
        large = [grid for grid in found if _dominates(grid, picture)]
        if any(grid.pitch > FINER * max(width, height) for grid in large):
            continue
        parts = [corners(picture.width, picture.height)]
        if known := next(filter(settled, large), None):
            roomy = (blocks[np.ptp(blocks, axis=1).min(axis=1) > AROUND * width] for blocks in margins(known))
            parts = [_widened(blocks.reshape(-1, 2), width) for blocks in roomy if len(blocks)]
        yield at_each_angle(parts, width, height)


def grids_in_dark_ink(picture: Picture, near: Grid, size: tuple[int, int] | None) -> Iterator[Grid]:
    """Those around a grid on paper, and of its scale, once all pale ink is taken out.

    The grid on a page's other side may show through, and join the board's own.
    """
    paper = median(near.straightened(picture, 8).max(axis=2).ravel())
    bleached = Picture(np.minimum(picture.pixels, np.uint8(0.75 * paper)))
    bleached.check = picture.check
    across, down = near.outline[1] - near.outline[0]
    angle = (math.atan2(down, across) + math.pi / 4) % (math.pi / 2) - math.pi / 4
    return _scan(bleached, _window(_widened(near.outline, near.pitch), near.pitch, near.pitch, angle), size, [])


def _widened(marks: Floats, cell: float) -> Floats:
    """The corners of a box around these points, with room for the blank cells and faint lines beyond them."""
    return np.asarray(corners(*(np.ptp(marks, axis=0) + 2 * AROUND * cell)) + marks.min(axis=0) - AROUND * cell)


def _window(part: Floats, width: float, height: float, angle: float) -> Window:
    """It covers the part of the picture that has these corners, with cells of this size."""
    outline = project(rotation(-angle), part)
    (left, top), (cols, rows) = outline.min(axis=0), np.ceil(np.ptp(outline, axis=0) / (width, height)).astype(int) + 1
    return rotation(angle) @ placement(left - width / 2, top - height / 2, width, height), cols, rows


def _scan(picture: Picture, window: Window, size: tuple[int, int] | None, found: list[Grid]) -> Iterator[Grid]:
    """Adds to `found`. Boards that stand close make one blob, so each grid is taken out and the rest is tried again."""
    field = look(picture, *window)
    pitch = math.sqrt(np.linalg.det(field.to_picture))
    centres, misses = project(field.to_picture, field.centres), 0
    untried = field.score > 0
    for grid in found:
        if grid.support > SURE - 1 and 0.7 < grid.pitch / pitch < 1.45:  # a fainter one may span two boards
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
    """A few badges on a bare page fit slanted and oblong lattices too, so a faint grid has plainer ones before it."""
    if (grid := settle(picture, field, blob, size)) is None or grid.support >= SURE - 0.5:
        return [grid] if grid else []
    upright = settle(picture, field, blob, size, upright=True) if grid.slanted else grid
    square = _squared(picture, upright, size) if upright else []
    return list(dict.fromkeys(filter(None, [*square, upright, grid])))


def _squared(picture: Picture, grid: Grid, size: tuple[int, int] | None) -> Iterator[Grid | None]:
    """From a look at square cells that are as large as an upright grid's are wide, and then as they are tall."""
    (left, top), sides = grid.outline[0], grid.outline[2] - grid.outline[0]
    pitches = sides / (grid.cols, grid.rows)
    for pitch in pitches if pitches.max() > (1 + SLIVER) * pitches.min() > 0 else ():
        cols, rows = np.ceil(sides / pitch).astype(int) + 2
        field = look(picture, placement(left - pitch, top - pitch, pitch), cols, rows)
        yield settle(picture, field, field.score > 0, size, upright=True)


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


def _scales(picture: Picture, aspects: tuple[float, ...]) -> Iterator[tuple[float, float]]:
    """Cell sizes to scan at, large to small. The largest waits for the usual ones, as few boards have so few cells."""
    largest = min(picture.width, picture.height) / (FEWEST_LINES + 0.5)
    smallest, oblong = (math.sqrt(picture.width * picture.height / n) for n in (LARGEST_SCAN, LARGEST_OBLONG_SCAN))
    for aspect in aspects:
        least = max(SMALLEST_CELL, smallest) if aspect == 1 else max(2 * SMALLEST_CELL, oblong)
        for step in chain((1, 2, 3, 0), count(4)):
            if (pitch := largest / SCALE_STEP**step) >= least:
                yield pitch * math.sqrt(aspect), pitch / math.sqrt(aspect)
            elif step > 3:
                break


def _dominates(grid: Grid, picture: Picture) -> bool:
    large = 3 * grid.area > picture.width * picture.height
    return large and grid.support > SURE - 1 and grid.rows * grid.cols > SHEET_TILES


def _same(one: Grid, other: Grid) -> bool:
    alike = (one.rows, one.cols) == (other.rows, other.cols)
    return alike and bool(np.abs(one.outline - other.outline).max() < 0.3 * one.pitch)
