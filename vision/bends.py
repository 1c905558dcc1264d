"""A bent or folded page: how far its cells lie from where a flat page would have them, and the picture without that."""

import math
from dataclasses import dataclass

import numpy as np

from patchlens.vision.imaging import imaging
from patchlens.vision.levels import AROUND, ASTRAY, MOST_ROUNDS
from patchlens.vision.picture import Floats, Matrix, Picture, Pixels, corners, onto, placement, project

REACH = 0.45  # cells over which a phase's say falls to a third: a crease is sharp
FINEST = 64  # pixels of a flattened cell, at most
MOST_PIXELS = 2400  # on a side of all of them


@dataclass(frozen=True, eq=False)
class Bend:
    to_picture: Matrix  # from a window on the board's lattice, as it would lie on a flat page
    points: Floats  # where the centre of each of that window's cells really is, in the picture

    def carried(self, motion: Matrix) -> "Bend":
        """In another picture of the same page."""
        return Bend(motion @ self.to_picture, project(motion, self.points))


def smooth_offsets(phase: Floats, weight: Floats, start: Floats) -> Floats:
    """How far the lattice lies from each of a window's cells, in x and y, as a smooth surface.

    A phase gives only a fraction of a cell, so the surface grows outward from the cells at `start`.
    """
    seen = np.angle(-phase) / math.tau
    trusted = start & (np.abs(seen).max(axis=-1) < ASTRAY)
    offsets = np.zeros_like(seen)
    for _ in range(MOST_ROUNDS):
        offsets = _local_planes(offsets + (seen - offsets + 0.5) % 1 - 0.5, weight * trusted)
        near = np.pad(trusted, 1)
        near = trusted | near[2:, 1:-1] | near[:-2, 1:-1] | near[1:-1, 2:] | near[1:-1, :-2]
        before, trusted = (
            trusted,
            near & (weight > 0) & (np.abs((seen - offsets + 0.5) % 1 - 0.5).max(axis=-1) < ASTRAY),
        )
        if (before == trusted).all():
            break
    return offsets


def _local_planes(values: Floats, weight: Floats) -> Floats:
    """At each cell, the height of the plane that fits the values around it."""
    down, across = (np.arange(side) - np.arange(side)[:, None] for side in weight.shape)
    rows, cols = ([np.exp(-np.abs(apart) / REACH) * apart**power for power in range(3)] for apart in (down, across))
    terms = ((0, 0), (1, 0), (0, 1))
    total = rows[0] @ weight @ cols[0].T + 1e-30
    normal = np.array([[rows[y + v] @ weight @ cols[x + u].T / total for v, u in terms] for y, x in terms])
    goal = np.array([rows[y] @ (weight * values.transpose(2, 0, 1)) @ cols[x].T / total for y, x in terms])
    steady = np.diag([1e-9, 0.01, 0.01])  # slopes that few cells vouch for are kept small
    return np.asarray(np.linalg.solve(normal.transpose(2, 3, 0, 1) + steady, goal.transpose(2, 3, 0, 1))[..., 0, :])


class Flattened(Picture):
    """The same picture in the same coordinates, but with the bend taken out of the page."""

    def __init__(self, picture: Picture, bend: Bend) -> None:
        super().__init__(picture.pixels)
        self.check = lambda: picture.check()
        self._picture, self._bend = picture, bend
        self._cells, self._flat = np.array([[math.inf] * 2, [-math.inf] * 2]), (picture, np.eye(3))

    def sample(self, to_picture: Matrix, width: int, height: int, *, hairlines: bool = True) -> Pixels:
        """Only what has been asked for is flattened, as the window may be far larger than the board."""
        self.check()
        whole = self._bend.points.shape[1::-1]
        asked = project(np.linalg.inv(self._bend.to_picture) @ to_picture, corners(width, height)).clip(0, whole)
        if (asked - 0.5 < self._cells[0]).any() or (asked + 0.5 > self._cells[1]).any():
            low, high = np.floor(asked.min(axis=0)) - AROUND, np.ceil(asked.max(axis=0)) + AROUND
            self._cells = np.array([np.minimum(low, self._cells[0]), np.maximum(high, self._cells[1])])
            self._flat = self._flattened(*self._cells.clip(0, whole).astype(int))
        flat, from_picture = self._flat
        return flat.sample(from_picture @ to_picture, width, height, hairlines=hairlines)

    def _flattened(self, low: Floats, high: Floats) -> tuple[Picture, Matrix]:
        """These cells of the window, put together of tiles that reach from one cell's centre to the next."""
        window, points = self._bend.to_picture, self._bend.points
        pitch = np.linalg.norm(np.diff(points, axis=1), axis=-1).mean()
        side = int(min(1.3 * pitch, FINEST, MOST_PIXELS / max(points.shape)))
        halvings = int(math.log2(max(1, pitch / side)))
        source = self._picture.halving(halvings)
        at = points[low[1] : high[1], low[0] : high[0]] / 2**halvings - 0.5
        tiles = onto(np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=-2))
        tiles = tiles @ placement(0.5 / side, 0.5 / side, 1 / side)
        rows, cols = tiles.shape[:2]
        pixels = np.empty((rows, side, cols, side, 3), np.uint8)
        for row, col in np.ndindex(rows, cols):
            pixels[row, :, col] = imaging.warp(source, tiles[row, col], side, side)
        flat = Picture(pixels.reshape(rows * side, cols * side, 3))
        return flat, np.linalg.inv(window @ placement(low[0] + 0.5, low[1] + 0.5, 1 / side))
