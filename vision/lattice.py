"""Fits a lattice to what the grid network sees in a window."""

import math
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from patchlens.vision.arrays import regions
from patchlens.vision.imaging import imaging
from patchlens.vision.lazy import lazy
from patchlens.vision.levels import ASTRAY, BARE, FEWEST, IN_PLACE, SLIVER, SURE
from patchlens.vision.picture import Floats, Matrix, Picture, placement, project
from patchlens.vision.views import GRID_STRIDE, grid_input, grid_view

Window = tuple[Matrix, int, int]  # its map into the picture, its columns and its rows

SMALLEST_PITCH = 4  # pixels: a fit below this has collapsed
TILE = 48  # cells on a side that the network takes at once, which bounds its memory
OVERLAP = 5  # cells between tiles: about what it sees around each cell


@dataclass(frozen=True)
class Field:
    """The network's view of a window, with one value for each of the window's cells."""

    to_picture: Matrix
    score: Floats  # log odds that a board of about this scale is here
    phase: Floats  # complex, for x and y: a full turn for each of that board's cells
    seen: Floats  # the share of the cell that lies in the picture

    @lazy
    def trust(self) -> Floats:
        """How much each cell's phase counts."""
        return np.asarray(np.abs(self.phase).min(axis=-1).clip(max=1) ** 2 * self.seen.round())

    @lazy
    def centres(self) -> Floats:
        return np.indices(self.score.shape)[::-1].transpose(1, 2, 0) + 0.5


def look(picture: Picture, to_picture: Matrix, cols: int, rows: int) -> Field:
    output, seen = np.zeros((5, rows, cols)), np.zeros((rows, cols))
    output[0] = -SURE
    for (down, kept_rows), (across, kept_cols) in product(_tiles(rows), _tiles(cols)):
        size = across.stop - across.start, down.stop - down.start
        view = grid_view(picture, to_picture @ placement(across.start, down.start, 1), *size)
        grey, coverage = view[2:]
        if int(grey.max()) - int((grey | ~coverage).min()) >= BARE:
            answer = imaging.run_network("grid", grid_input(view[None]))[0]
            output[:, down, across][:, kept_rows, kept_cols] = answer[:, kept_rows, kept_cols]
        seen[down, across] = _cell_means(coverage) / 255
    phase = np.stack([output[1] + 1j * output[2], output[3] + 1j * output[4]], axis=-1)
    return Field(to_picture, np.where(seen > SLIVER, output[0], -SURE), phase, seen)


def _cell_means(plane: Floats) -> Floats:
    lines = plane.reshape(-1, GRID_STRIDE, plane.shape[1]).sum(axis=1, dtype=np.uint16)
    return np.asarray(lines.reshape(len(lines), -1, GRID_STRIDE).mean(axis=2) / GRID_STRIDE)


def _tiles(length: int) -> list[tuple[slice, slice]]:
    """Each tile's cells along one side of a window, and those among them whose answers count."""
    count = math.ceil(length / TILE)
    cuts = [round(tile * length / count) for tile in range(count + 1)]
    spans = [(max(0, start - OVERLAP), start, end) for start, end in pairwise(cuts)]
    return [(slice(low, min(length, end + OVERLAP)), slice(start - low, end - low)) for low, start, end in spans]


def fit(field: Field, where: Floats, *, upright: bool = False) -> Matrix | None:
    """The map from lattice to picture that explains the phases `where` is true.

    A phase gives only the fraction of a coordinate. The whole part comes from a fit that grows from the middle out.
    """
    weights = where * field.trust
    if np.count_nonzero(weights) <= FEWEST:
        return None
    points, turns = field.centres[weights > 0], np.angle(field.phase[weights > 0]) / math.tau
    weight = weights[weights > 0]
    distance = np.abs(points - weight @ points / weight.sum()).max(axis=1)
    distance -= distance.min()

    to_lattice = _local_slopes(field.phase * weights[..., None])
    to_lattice *= np.eye(3) if upright else 1
    near = distance <= 1.5
    errors = np.exp(1j * math.tau * (turns[near] - project(to_lattice, points[near])))
    to_lattice[:2, 2] = np.angle(weight[near] @ errors) / math.tau
    for radius in (*(radius for radius in (2.5, 4, 7, 12, 20) if radius < distance.max() + 2), math.inf, math.inf):
        expected = project(to_lattice, points)
        error = (turns - expected + 0.5) % 1 - 0.5
        trust = weight * (distance <= radius) / (1 + (np.abs(error).max(axis=1) / ASTRAY) ** 4)
        to_lattice = _least_squares(
            points, expected + error, trust, slant=not upright, perspective=radius > 3 and not upright
        )
    steps = np.linalg.norm(np.diff(project(to_lattice, points[0] + [(1, 0), (0, 0), (0, 1)]), axis=0), axis=1)
    if not (0.55 < steps.min() <= steps.max() < 1.8 and abs(np.linalg.det(to_lattice)) > 1e-3):
        return None
    return _straightened(
        field.to_picture @ np.linalg.inv(to_lattice), expected + error, project(field.to_picture, points), trust
    )


def _local_slopes(phase: Floats) -> Matrix:
    """How fast each coordinate changes from one cell of the window to the next."""
    across = np.angle((phase[:, 1:] * phase[:, :-1].conj()).sum(axis=(0, 1))) / math.tau
    down = np.angle((phase[1:] * phase[:-1].conj()).sum(axis=(0, 1))) / math.tau
    return np.array([[1 + across[0], down[0], 0], [across[1], 1 + down[1], 0], [0, 0, 1]])


def _least_squares(source: Floats, target: Floats, weight: Floats, *, slant: bool, perspective: bool) -> Matrix:
    """A weighted homography. A slight pull toward the identity keeps it sane where points are few."""
    from_centre, to_centre = source.sum(axis=0) / len(source), target.sum(axis=0) / len(source)
    start, goal = source - from_centre, (target - to_centre).T
    equations = np.zeros((2, len(source), 8))
    equations[0, :, :2] = equations[1, :, 3:5] = start
    equations[0, :, 2] = equations[1, :, 5] = 1
    equations[..., 6:] = -goal[..., None] * start
    weighted = (equations * weight[:, None]).reshape(-1, 8).T
    skew = 1e-3 if slant else 1e9
    pull = np.array([1e-3, skew, 1e-3, skew, 1e-3, 1e-3] + [20 if perspective else 1e9] * 2)
    identity = np.array([1, 0, 0, 0, 1, 0, 0, 0])
    solved = np.linalg.solve(
        weighted @ equations.reshape(-1, 8) + np.diag(pull), weighted @ goal.ravel() + pull * identity
    )
    there, back = placement(-from_centre[0], -from_centre[1], 1), placement(to_centre[0], to_centre[1], 1)
    return np.asarray(back @ np.append(solved, 1).reshape(3, 3) @ there)


def _straightened(to_picture: Matrix, on_lattice: Floats, in_picture: Floats, weight: Floats) -> Matrix | None:
    """A screenshot's lattice is upright, and four numbers fit it better than eight."""
    from_mean, to_mean = (weight @ points / weight.sum() for points in (on_lattice, in_picture))
    spread = weight @ (on_lattice - from_mean) ** 2
    scales = weight @ ((on_lattice - from_mean) * (in_picture - to_mean)) / (spread + 1e-9)
    (scale_x, scale_y), (x, y) = scales, to_mean - scales * from_mean
    if not (scales.min() > SMALLEST_PITCH and np.isfinite(to_picture).all()):
        return None
    upright = placement(x, y, scale_x, scale_y)
    strays = np.linalg.norm(project(upright, on_lattice) - project(to_picture, on_lattice), axis=1) / scale_x
    return upright if (strays < IN_PLACE).mean() >= 0.9 else to_picture


def blobs(field: Field, where: Floats) -> list[Floats]:
    """The connected parts of `where` that are large enough for a board, the surest first."""
    if np.count_nonzero(where) <= FEWEST:
        return []
    labels = regions(where)
    large = (labels == label for label in np.flatnonzero(np.bincount(labels.ravel()) > FEWEST) if label)
    parts = [part for part in large if part.any(axis=0).sum() > 1 and part.any(axis=1).sum() > 1]
    return sorted(parts, key=lambda part: -field.score[part].sum())
