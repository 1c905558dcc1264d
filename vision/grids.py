"""Finds boards: scan the picture from large cells to small, then settle each find's lattice and extent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch
from patchlens.vision.lattice import blobs, fit, look
from patchlens.vision.picture import Floats, Matrix, Picture, corners, placement, project

FEWEST_LINES = 3  # rows, and columns: the legend of Patches holds a 2 × 2 board
SCALE_STEP = 1.33  # between scans; the network sees a board up to a factor of 1.2 from its own scale
SMALLEST_CELL = 12  # pixels
LARGEST_SCAN = 11_000  # cells in one window, which bounds time and memory
OBLONG = (1.45, 1 / 1.45, 2.1)  # widths of a cell over its height that are tried last, as in a terminal
FINER = 4  # times: once a sure grid fills a third of the picture, no board is that much finer
BLOBS_PER_SCAN = 3
MARGIN = 2  # cells around a board in which its border is judged
MOST_LOOKS = 6
SETTLED = 0.1  # cells: a lattice that moves less than this on a second look needs no third
SURE = 6.0  # log odds at which scores are capped, so that no one cell decides an extent
LEAST_SUPPORT = 0.8  # mean log odds of a board's cells


SIDES = ("top", "right", "bottom", "left")


class Rival(NamedTuple):
    """The same board with a line more or less."""

    against: float  # log odds, for each cell of that line
    side: int
    lines: int


@dataclass(frozen=True, eq=False)
class Grid:
    to_picture: Matrix  # from (column, row), with the board's top-left corner at (0, 0)
    rows: int
    cols: int
    support: float = SURE  # mean log odds that its cells are board
    rivals: tuple[Rival, ...] = ()  # the closest first

    @property
    def outline(self) -> Floats:
        return project(self.to_picture, corners(self.cols, self.rows))

    @property
    def pitch(self) -> float:
        return math.sqrt(cv2.contourArea(self.outline.astype(np.float32)) / (self.rows * self.cols))

    def part(self, extent: Patch) -> "Grid":
        """Another extent on the same lattice."""
        return Grid(self.to_picture @ placement(extent.left, extent.top, 1), extent.height, extent.width, self.support)

    def holds(self, point: Floats) -> bool:
        col, row = project(np.linalg.inv(self.to_picture), point)
        return bool(0 <= col <= self.cols and 0 <= row <= self.rows)

    def room(self, picture: Picture) -> Floats:
        """Cells between each side (top, right, bottom, left) and the picture's edge; below 0 where it is cut."""
        outline = self.outline
        top, right, bottom, left = (outline + np.roll(outline, -1, axis=0)) / 2
        return np.divide([top[1], picture.width - right[0], picture.height - bottom[1], left[0]], self.pitch)


def find_grids(picture: Picture, size: tuple[int, int] | None = None) -> Iterator[Grid]:
    """Lazily, so that the caller can stop at the first that makes a puzzle. `size` fixes rows and columns."""
    found: list[Grid] = []
    for width, height in _scales(picture):
        if any(_dominates(grid, picture) and grid.pitch > FINER * max(width, height) for grid in found):
            continue
        cols, rows = math.ceil(picture.width / width) + 1, math.ceil(picture.height / height) + 1
        field = look(picture, placement(-width / 2, -height / 2, width, height), cols, rows)
        for blob in blobs(field)[:BLOBS_PER_SCAN]:
            points = project(field.to_picture, field.centres[blob])
            if _explained(points, math.sqrt(width * height), found):
                continue
            lattice = fit(field, blob)
            grid = None if lattice is None else _settle(picture, lattice, points, size)
            if grid and not any(_same(grid, other) for other in found):
                found.append(grid)
                yield grid


def grid_at(picture: Picture, outline: Floats, size: tuple[int, int]) -> Grid:
    """The grid with these corners, moved onto the lines where the network sees them close by."""
    rows, cols = size
    given = cv2.getPerspectiveTransform(corners(cols, rows).astype(np.float32), outline.astype(np.float32))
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
    smallest = max(SMALLEST_CELL, math.sqrt(picture.width * picture.height / LARGEST_SCAN))
    for aspect, least in [(1.0, smallest), *((aspect, 2 * smallest) for aspect in OBLONG)]:
        pitch = largest
        while pitch >= least:
            yield pitch * math.sqrt(aspect), pitch / math.sqrt(aspect)
            pitch /= SCALE_STEP


def _dominates(grid: Grid, picture: Picture) -> bool:
    return grid.support > SURE - 1 and 3 * grid.rows * grid.cols * grid.pitch**2 > picture.width * picture.height


def _explained(points: Floats, pitch: float, found: list[Grid]) -> bool:
    return any(
        grid.holds(points.mean(axis=0)) and 0.7 < grid.pitch / pitch < 1.45 and grid.support > 3 for grid in found
    )


def _same(one: Grid, other: Grid) -> bool:
    alike = (one.rows, one.cols) == (other.rows, other.cols)
    return alike and bool(np.abs(one.outline - other.outline).max() < 0.3 * one.pitch)


def _settle(picture: Picture, lattice: Matrix, points: Floats, size: tuple[int, int] | None) -> Grid | None:
    """Look again with the window's cells on the lattice's, until neither lattice nor extent moves."""
    grid, margin = None, MARGIN
    for _ in range(MOST_LOOKS):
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
        score = field.score.clip(-SURE, SURE)
        extent = _best_extent(score, size)
        inside = np.zeros(score.shape, bool)
        inside[_slices(extent)] = True
        if score[inside].mean() < 0 or (refitted := fit(field, inside & (score > 0))) is None:
            return grid

        on_window = corners(extent.width, extent.height) + np.array([extent.left, extent.top])
        moved = project(np.linalg.inv(refitted), project(window, on_window)) - on_window
        shift = moved.mean(axis=0).round()
        lattice = refitted @ placement(shift[0], shift[1], 1)
        grid = _grid(lattice, score, extent)
        if size:
            grid = replace(grid, rivals=())
        elif not _usable(extent) or grid.support < LEAST_SUPPORT:
            grid = None
        points = project(window, field.centres[inside])
        hemmed = min(extent.top, extent.left, rows - extent.top - extent.height, cols - extent.left - extent.width) < 1
        if np.abs(moved - shift).max() < SETTLED and not hemmed:
            break
        margin = 4 * MARGIN if hemmed else MARGIN
    return grid


def _in_front(window: Matrix, cols: int, rows: int) -> bool:
    """False for a perspective so wild that the window reaches its horizon."""
    depth = corners(cols, rows) @ window[2, :2] + window[2, 2]
    return bool((depth / depth[0]).min() > 0.3 and (depth / depth[0]).max() < 3)


def _slices(extent: Patch) -> tuple[slice, slice]:
    return slice(extent.top, extent.top + extent.height), slice(extent.left, extent.left + extent.width)


def _best_extent(score: Floats, size: tuple[int, int] | None) -> Patch:
    """The rectangle with the largest sum."""
    sums = cv2.integral(score.astype(np.float64))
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
    return Patch(top, left, bottom - top, max(1, right - left))


def _grid(lattice: Matrix, score: Floats, extent: Patch) -> Grid:
    rivals = []
    for side, lines in product(range(len(SIDES)), (1, -1)):
        other = resized(extent, side, lines)
        if min(other.top, other.left) >= 0 and score[_slices(other)].shape == other[2:] and _usable(other):
            cells = abs(other.height * other.width - extent.height * extent.width)
            rivals.append(Rival(float(score[_slices(extent)].sum() - score[_slices(other)].sum()) / cells, side, lines))
    to_picture = lattice @ placement(extent.left, extent.top, 1)
    return Grid(to_picture, extent.height, extent.width, float(score[_slices(extent)].mean()), tuple(sorted(rivals)))


def _usable(extent: Patch) -> bool:
    return FEWEST_LINES <= min(extent[2:]) <= max(extent[2:]) <= MAX_SIDE


def resized(extent: Patch, side: int, lines: int) -> Patch:
    """With so many lines more, or fewer, on one of SIDES."""
    top, left, height, width = extent
    down, across = (0, lines) if side % 2 else (lines, 0)
    return Patch(top - down * (side == 0), left - across * (side == 3), height + down, width + across)
