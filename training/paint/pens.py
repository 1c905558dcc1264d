"""Pencils, ballpoints, felt tips and crayons, and the hand that holds them. Lengths are fractions of a cell."""

import math
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from PIL import Image

from patchlens.vision.picture import Floats
from training.paint.canvas import Canvas
from training.paint.layout import Place
from training.paint.noise import noise
from training.paint.style import Colour, choose, hsv, vivid

SUBPIXELS = 4  # bits
STEP = 0.15  # between the points of a stroke


@dataclass(frozen=True)
class Pen:
    colour: Colour
    width: float
    opacity: float
    grain: float  # how much of the paper's tooth shows
    fading: float  # how much the pressure varies
    drift: float  # from the line that is meant


def pick_pen(rng: Random, light: float = 30, marker: float = 32) -> Pen:
    drift = rng.choice((0.001, 0.004, rng.uniform(0.008, 0.035), rng.uniform(0.01, 0.04), rng.uniform(0.02, 0.07)))
    lead = hsv(rng.uniform(0.55, 0.7), rng.uniform(0, 0.12), rng.uniform(0.1, 0.3))
    ink = hsv(rng.choice((0.62, 0.66, 0.66, 0.98, 0.38, rng.random())), rng.uniform(0.5, 1), rng.uniform(0.35, 0.9))
    ink = ink if rng.random() < 0.75 else hsv(0.66, rng.random(), rng.uniform(0, 0.15))
    match choose(rng, pencil=36, light=light, ballpoint=20, felt=20, marker=marker):
        case "pencil":
            return Pen(lead, rng.uniform(0.018, 0.08), rng.uniform(0.5, 0.98), rng.uniform(0.05, 0.4), 0.15, drift)
        case "light":
            return Pen(lead, rng.uniform(0.018, 0.06), rng.uniform(0.24, 0.55), rng.uniform(0.05, 0.3), 0.15, drift)
        case "ballpoint":
            return Pen(ink, rng.uniform(0.012, 0.055), rng.uniform(0.65, 1), rng.uniform(0, 0.12), 0.08, drift)
        case "felt":
            return Pen(ink, rng.uniform(0.03, 0.11), 1, 0, 0, drift)
    bright = hsv(rng.choice((0.15, 0.15, 0.33, 0.55, 0.92, rng.random())), rng.uniform(0.4, 0.9), rng.uniform(0.88, 1))
    return Pen(
        rng.choice((bright, bright, bright, vivid(rng))),
        rng.uniform(0.09, 0.27),
        rng.uniform(0.6, 0.97),
        0,
        0.05,
        drift,
    )


def fine_pen(rng: Random) -> Pen:
    """For a player whose own pen is too broad to hatch or to strike out with."""
    pen = pick_pen(rng, light=5, marker=0)
    return replace(pen, width=rng.uniform(0.02, 0.05))


def curve(points: Floats, rounds: int = 2) -> Floats:
    """Cuts the corners of a path, and keeps its ends."""
    for _ in range(rounds):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


class Layer:
    """The strokes of one pen. Points are (column, row) on the board."""

    def __init__(self, canvas: Canvas, place: Place, pen: Pen, rng: Random) -> None:
        self.canvas, self.place, self.pen, self.rng = canvas, place, pen, rng
        self.mask = np.zeros(canvas.image.size[::-1], np.uint8)

    def with_pen(self, pen: Pen) -> "Layer":
        """An empty layer on the same board."""
        return Layer(self.canvas, self.place, pen, self.rng)

    def stamp(self, shape: Floats, x: float, y: float) -> None:
        """Inks the 8-bit mask of a shape, centred on a point."""
        across, down = self.place.centre(y - 0.5, x - 0.5)
        top, left = max(0, round(down - len(shape) / 2)), max(0, round(across - shape.shape[1] / 2))
        part = self.mask[top : top + len(shape), left : left + shape.shape[1]]
        np.maximum(part, shape[: len(part), : part.shape[1]], out=part)

    def stroke(self, points: Floats, pressure: float = 1) -> None:
        place, width = self.place, self.pen.width * self.place.cell * self.rng.uniform(0.85, 1.15)
        pixels = points * (place.width, place.height) + (place.left - 0.5, place.top - 0.5)
        thickness = max(0, 2 * math.ceil((width - 1.8) / 2))
        drawn = thickness + 1.4  # as wide as OpenCV makes it
        level = 255 * min(1, width / drawn) * pressure * (1 - abs(self.rng.gauss(0, self.pen.fading)))
        path = (pixels * 2**SUBPIXELS).round().astype(np.int32)
        cv2.polylines(self.mask, [path], False, max(0, level), thickness or 1, cv2.LINE_AA, SUBPIXELS)

    def drifting(self, points: Floats, step: float = STEP) -> Floats:
        """The path as a hand follows it: beside it, bowed and a little shaky."""
        rng, along = self.rng, np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
        at = np.linspace(0, along[-1], 2 + int(along[-1] / step))
        path = []
        for axis in (0, 1):
            waves = ((1, rng.uniform(0.4, 2)), (0.6, rng.uniform(2, 5)), (rng.uniform(0, 0.4), rng.uniform(6, 14)))
            off = rng.gauss(0, 0.6) + sum(size * np.sin(at * pace + rng.uniform(0, math.tau)) for size, pace in waves)
            path.append(np.interp(at, along, points[:, axis]) + self.pen.drift * off)
        return np.stack(path, axis=1)

    def line(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        """It overshoots or stops short, and may be gone over again."""
        ends = np.array([start, end], float)
        way = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
        for _ in range(1 + (self.rng.random() < 0.1)):
            beyond = np.clip([self.rng.gauss(0.02, 0.03 + 2 * self.pen.drift) for _ in "ab"], -0.22, 0.3)
            self.stroke(self.drifting(ends + np.outer(beyond * (-1, 1), way)))

    def lay(self, smear: float = 0) -> None:
        """Ink only darkens. `smear` is what a rubber does to it."""
        rng, pen, cell = self.rng, self.pen, self.place.cell
        mask = cv2.GaussianBlur(self.mask, (0, 0), smear * cell) if smear else self.mask
        left, top, width, height = cv2.boundingRect(mask)
        if not width:
            return
        box, shape = (left, top, left + width, top + height), (height, width)
        tooth = noise(rng, shape, max(1, cell * rng.uniform(0.015, 0.04))) * pen.grain
        tooth += noise(rng, shape, cell * rng.uniform(0.4, 1.5)) * pen.fading + 1
        alpha = cv2.multiply(mask[top : box[3], left : box[2]], tooth.clip(0.15), scale=pen.opacity, dtype=cv2.CV_8U)
        under = np.asarray(self.canvas.image.crop(box))
        inked = cv2.transform(under, np.diag(np.array(pen.colour) / 255)) if pen.opacity < 1 else None
        self.canvas.image.paste(pen.colour if inked is None else Image.fromarray(inked), box, Image.fromarray(alpha))
