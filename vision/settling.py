"""From a place that looks like board to a grid: look again, with the window on the lattice, until nothing moves."""

import math
from dataclasses import replace

import numpy as np

from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch
from patchlens.vision.bends import Bend, Flattened, smooth_offsets
from patchlens.vision.extents import edges_of, extent_of, slices
from patchlens.vision.grids import FEWEST_LINES, Grid
from patchlens.vision.lattice import Field, Window, fit, look
from patchlens.vision.levels import AROUND, FAINT, IN_PLACE, MOST_ROUNDS, SURE
from patchlens.vision.picture import Floats, Matrix, Picture, corners, onto, placement, project

Size = tuple[int, int]

LEAST_SUPPORT = 0.8  # mean log odds of a board's cells


def settle(picture: Picture, field: Field, blob: Floats, size: Size | None, *, upright: bool = False) -> Grid | None:
    """`size` fixes rows and columns."""
    if (lattice := fit(field, blob, upright=upright)) is None:
        return None
    grid, margin, points = None, AROUND, project(field.to_picture, field.centres[blob])
    for looks in range(1, MOST_ROUNDS + MAX_SIDE // (4 * AROUND)):
        on_lattice = project(np.linalg.inv(lattice), points)
        windows = (_window(lattice, on_lattice, tried, size) for tried in range(margin, 0, -AROUND))
        if (placed := next(filter(None, windows), None)) is None:
            return grid
        field, window = look(picture, *placed), placed[0]
        extent, score = extent_of(field, size)
        inside = _mask(score, extent)
        if score[inside].mean() < 0 or (refitted := fit(field, inside & (score > 0), upright=upright)) is None:
            return grid

        on_window = corners(extent.width, extent.height) + np.array([extent.left, extent.top])
        moved = project(np.linalg.inv(refitted), project(window, on_window)) - on_window
        shift = moved.mean(axis=0).round()
        lattice = refitted @ placement(shift[0], shift[1], 1)
        grid = _grid(lattice @ placement(extent.left, extent.top, 1), score, extent, size)
        points = project(window, field.centres[inside])
        hemmed = any(
            not edge.beyond or (edge.beyond[0] > FAINT and margin == AROUND and not size)
            for edge in edges_of(score, extent)
        )
        growing = hemmed and grid is not None and grid.support > SURE - 1  # it is followed to its end
        if (np.abs(moved - shift).max() < 2 * IN_PLACE and not hemmed) or (looks >= MOST_ROUNDS and not growing):
            break
        margin = 4 * AROUND if hemmed else margin
    photographed = grid and grid.slanted and grid.support > SURE / 2
    return (photographed and _with_bend(picture, field, extent, size)) or grid


def _window(lattice: Matrix, cells: Floats, margin: int, size: Size | None) -> Window | None:
    """Around these cells of the lattice. None if it is too large, or nears the horizon."""
    start, end = np.floor(cells.min(axis=0)) - margin, np.ceil(cells.max(axis=0)) + margin
    spare = np.ceil((np.array(size or (0, 0))[::-1] + 2 - (end - start)).clip(min=0))
    start, end = start - spare, end + spare
    if not (end - start).max() <= MAX_SIDE + 2 * margin + 4:
        return None
    window, (cols, rows) = lattice @ placement(start[0], start[1], 1), (end - start).astype(int)
    return (window, cols, rows) if _in_front(window, cols, rows) else None


def _with_bend(picture: Picture, field: Field, extent: Patch, size: Size | None) -> Grid | None:
    """None if the page is flat. Else the cells are moved onto their places, and the extent is judged again there."""
    points, score = project(field.to_picture, field.centres), None
    for looks in range(MOST_ROUNDS):
        inside = _mask(field.score, extent)
        offsets = smooth_offsets(field.phase, field.trust * (field.score > 0), inside)
        points = _interpolated(points, field.centres - offsets)
        if np.abs(offsets[inside] - (0 if looks else _plane(offsets, field.centres, inside))).max() < IN_PLACE * (
            1 + looks
        ):
            break
        field = look(Flattened(picture, Bend(field.to_picture, points)), field.to_picture, *field.score.shape[::-1])
        extent, score = extent_of(field, size)
    if score is None:
        return None
    outline = _interpolated(points, corners(extent.width, extent.height) + np.array([extent.left, extent.top]))
    to_picture = onto(outline) @ placement(0, 0, 1 / extent.width, 1 / extent.height)
    window, grid = to_picture @ placement(-extent.left, -extent.top, 1), _grid(to_picture, score, extent, size)
    return replace(grid, bend=Bend(window, points)) if grid and _in_front(window, *score.shape[::-1]) else None


def _plane(offsets: Floats, centres: Floats, inside: Floats) -> Floats:
    """The part of the offsets that a flat page could have too."""
    terms = np.insert(centres[inside], 2, 1, axis=1)
    return np.asarray(terms @ np.linalg.solve(terms.T @ terms, terms.T @ offsets[inside]))


def _interpolated(points: Floats, at: Floats) -> Floats:
    """Of points that are known at the centres of a window's cells."""
    before = np.floor(at - 0.5).clip(0, np.array(points.shape[1::-1]) - 2).astype(int)
    (col, row), (x, y) = np.moveaxis(before, -1, 0), np.moveaxis(at - 0.5 - before, -1, 0)[..., None]
    upper, lower = ((1 - x) * points[line, col] + x * points[line, col + 1] for line in (row, row + 1))
    return np.asarray((1 - y) * upper + y * lower)


def _mask(window: Floats, extent: Patch) -> Floats:
    inside = np.zeros(window.shape, bool)
    inside[slices(extent)] = True
    return inside


def _grid(to_picture: Matrix, score: Floats, extent: Patch, size: Size | None) -> Grid | None:
    grid = Grid(to_picture, extent.height, extent.width, float(score[slices(extent)].mean()))
    if size:
        return grid
    usable = FEWEST_LINES <= min(extent[2:]) <= max(extent[2:]) <= MAX_SIDE and grid.support >= LEAST_SUPPORT
    return replace(grid, edges=edges_of(score, extent)) if usable else None


def follow(picture: Picture, grid: Grid, size: Size | None) -> Grid | None:
    """The grid of an earlier picture in this one: the very same if it has not moved, and None if it is not near."""
    window = grid.to_picture @ placement(-1, -1, 1)
    field = look(grid.flattened(picture), window, grid.cols + 2, grid.rows + 2)
    extent, score = extent_of(field, size)
    if extent == (1, 1, grid.rows, grid.cols) and score[slices(extent)].mean() > grid.support - 1:
        strays = np.abs(np.angle(-field.phase[slices(extent)])) / math.tau
        if max(strays.mean(axis=0).max(), strays.mean(axis=1).max()) < IN_PLACE:
            return grid
    return settle(picture, field, field.score > 0, size)


def _in_front(window: Matrix, cols: int, rows: int) -> bool:
    """False for a perspective so wild that the window reaches its horizon."""
    depth = corners(cols, rows) @ window[2, :2] + window[2, 2]
    return bool((depth / depth[0]).min() > (depth / depth[0]).max() / 3)
