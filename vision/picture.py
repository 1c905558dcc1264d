"""An image that can be sampled through any perspective, at any scale, without losing thin lines."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from patchlens.vision.arrays import Array
from patchlens.vision.imaging import imaging

Pixels = Array  # rows × columns × RGB, 8 bits
Floats = Array
Matrix = Array  # a 3 × 3 homography on (x, y); pixel i spans i to i + 1


def placement(x: float, y: float, scale_x: float, scale_y: float | None = None) -> Matrix:
    """The matrix that scales a point and then moves it by (x, y)."""
    return np.array([[scale_x, 0, x], [0, scale_x if scale_y is None else scale_y, y], [0, 0, 1.0]])


def rotation(angle: float) -> Matrix:
    """Clockwise, as a picture's y runs downward."""
    return np.array([[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]])


def project(matrix: Matrix, points: Any) -> Floats:
    """Map an array of (x, y) points, of any shape."""
    mapped = np.asarray(points, dtype=float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def corners(width: float, height: float) -> Floats:
    """A rectangle's corners, clockwise from the top left."""
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], dtype=float)


def onto(outline: Floats) -> Matrix:
    """The perspective that takes the corners of the unit square to these. Many outlines give as many perspectives."""
    first, second, third, fourth = np.moveaxis(np.insert(outline, 2, 1, axis=-1), -2, 0)
    depths = np.linalg.solve(np.stack([second, fourth, -third], axis=-1), first[..., None])
    return np.stack([depths[..., 0, :] * second - first, depths[..., 1, :] * fourth - first, first], axis=-1)


class Picture:
    """An RGB image with its halvings, which are made when first needed.

    All work on it goes through `sample`, which calls `check` first: that may raise to end a job that is out of time.
    """

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.height, self.width = pixels.shape[:2]
        self.check: Callable[[], None] = lambda: None
        self._halvings = [pixels]

    def sample(self, to_picture: Matrix, width: int, height: int, *, hairlines: bool = True) -> Pixels:
        """The view whose pixel coordinates `to_picture` maps here. Edge pixels repeat beyond the edge.

        It is several times as quick where no `hairlines` matter.
        """
        self.check()
        x, y = width / 2, height / 2
        points = [(x, y), (x + 1, y), (x, y + 1), (0, 0), (width, 0), (width, height), (0, height)]
        centre, across, down, *outline = project(to_picture, points).tolist()
        step = min(math.dist(centre, across), math.dist(centre, down))
        level = int(math.log2(max(1.0, min(step, self.width, self.height))))
        source, step = self.halving(level), step / 2**level

        (left, right), (top, bottom) = (
            (int(min(size - 1, max(0, min(places) / 2**level - 3))), int(min(size, max(1, max(places) / 2**level + 4))))
            for places, size in zip(zip(*outline, strict=True), source.shape[1::-1], strict=True)
        )
        part = source[top:bottom, left:right]
        matrix = placement(-left, -top, 0.5**level) @ to_picture
        if hairlines and step > 1.2:  # beyond this, interpolation alone skips one-pixel lines
            shrunk = max(1, round(part.shape[1] / step)), max(1, round(part.shape[0] / step))
            matrix = placement(0, 0, shrunk[0] / part.shape[1], shrunk[1] / part.shape[0]) @ matrix
            part = imaging.shrink(part, *shrunk)
        on_centres = placement(-0.5, -0.5, 1) @ matrix @ placement(0.5, 0.5, 1)
        return imaging.warp(part, on_centres, width, height)

    def coverage(self, to_picture: Matrix, width: int, height: int) -> Pixels:
        """255 where that view shows the picture, 0 where it lies beyond the edge."""
        to_unit = placement(-0.5, -0.5, 1) @ placement(0, 0, 2 / self.width, 2 / self.height) @ to_picture
        return imaging.inside(to_unit @ placement(0.5, 0.5, 1), width, height)

    def shrunk(self, width: int, height: int) -> Pixels:
        level = int(math.log2(min(self.width / width, self.height / height)))
        return imaging.shrink(self.halving(level), width, height)

    def halved(self, least: int) -> Pixels:
        """As often as leaves its shorter side so many pixels."""
        return self.halving(int(math.log2(max(1, min(self.width, self.height) / least))))

    def halving(self, level: int) -> Pixels:
        while len(self._halvings) <= level:
            last = self._halvings[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            even = last[: 2 * height, : 2 * width]
            self._halvings.append(imaging.shrink(even, width, height))
        return self._halvings[level]
