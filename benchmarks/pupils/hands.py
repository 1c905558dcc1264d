"""How a hand moves: along walls, around and across regions, and over a mistake."""

import cmath
import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from benchmarks.pupils.pens import Stroke
from benchmarks.pupils.walls import Region, bounds
from patchlens.solver.model import Wall

STEP = 0.05  # cells between the points of a stroke
STRIKES = ("zigzag", "crosses", "slashes", "scribble")


def ends(line: list[Wall]) -> tuple[complex, complex]:
    """Where a straight line of walls starts and stops."""
    first, last = line[0], line[-1]
    start = complex(first.col + (first.side == "right"), first.row + (first.side == "below"))
    return start, complex(last.col + 1, last.row + 1)


@dataclass
class Hand:
    """One pupil's habits. Lengths are in cells."""

    rng: Random
    wobble: float
    offset: float  # how far from the printed line a stroke tends to lie
    overshoot: float  # below zero, strokes stop short

    @classmethod
    def random(cls, rng: Random) -> "Hand":
        return cls(rng, rng.uniform(0.008, 0.03), rng.uniform(0.01, 0.055), rng.uniform(-0.07, 0.1))

    def shaken(self, stroke: Stroke) -> Stroke:
        """The stroke with a slow drift and a slight tremor."""
        way = np.cumsum(np.abs(np.diff(stroke, prepend=stroke[0])))
        for wavelength, share in ((3.5, 1), (1.4, 0.6), (0.45, 0.15)):
            for axis in (1, 1j):
                turns = way / (wavelength * self.rng.uniform(0.7, 1.4)) + self.rng.random()
                stroke = stroke + axis * share * self.wobble * np.sin(math.tau * turns)
        return stroke

    def line(self, start: complex, end: complex, ruled: bool = False) -> Stroke:
        along, rng = (end - start) / abs(end - start), self.rng
        aside = rng.uniform(-1.3, 1.3) * self.offset
        start += along * complex(-rng.gauss(self.overshoot, 0.035), aside + rng.gauss(0, 0.012))
        end += along * complex(rng.gauss(self.overshoot, 0.035), aside + rng.gauss(0, 0.012))
        stroke = np.linspace(start, end, 2 + int(abs(end - start) / STEP))
        return stroke if ruled else self.shaken(stroke)

    def around(self, region: Region, inset: float, rounding: float) -> Stroke:
        """One stroke around the inside of a region, which ends near where it began."""
        fine, (top, left, height, width) = 50, bounds(region)  # the outline is traced at 50 points to a cell
        cells = np.zeros((height + 2, width + 2), np.uint8)
        for row, col in region:
            cells[row - top + 1, col - left + 1] = 1
        inside = cv2.erode(cells.repeat(fine, 0).repeat(fine, 1), np.ones((2 * round(inset * fine) + 1,) * 2, np.uint8))
        outline = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0][:, 0]
        ring = (outline @ np.array([1, 1j]) + 0.5 + 0.5j) / fine + complex(left - 1, top - 1)
        window = np.hanning(3 + int(min(rounding * fine, len(ring) / 3)))
        smooth = np.convolve(np.tile(ring, 4), window / window.sum(), "valid")
        start = self.rng.randrange(len(ring))
        return self.shaken(smooth[start : start + len(ring) + self.rng.randint(-4, 14) : 2])

    def across(self, region: Region, angle: float, spacing: float, margin: float) -> list[Stroke]:
        """Strokes to and fro that fill a region, and stop about `margin` inside its edge."""
        top, left, height, width = bounds(region)
        middle, reach = complex(left + width / 2, top + height / 2), math.hypot(height, width) / 2
        cells = np.zeros((64, 64), bool)  # larger than any board, so that places off the board wrap to empty cells
        cells[tuple(zip(*region, strict=True))] = True
        strokes, along = [], np.arange(-reach - STEP, reach + STEP, STEP / 2)
        for turn, aside in enumerate(np.arange(-reach, reach, spacing)):
            lean = (-1) ** turn * spacing / (3 * reach)
            points = middle + cmath.rect(1, angle) * (
                along + 1j * (aside + lean * along + self.rng.gauss(0, spacing / 7))
            )
            near = points[:, None] + self.rng.gauss(margin, 0.02) * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
            inside = cells[np.floor(near.imag).astype(int), np.floor(near.real).astype(int)].all(1)
            strokes += list(
                points[np.flatnonzero(np.diff(inside, prepend=False, append=False)).reshape(-1, 2) - (0, 1)]
            )
        return strokes

    def strike(self, kind: str, start: complex, end: complex) -> list[Stroke]:
        """The strokes that cancel a line."""
        rng, length, size = self.rng, abs(end - start), self.rng.uniform(0.09, 0.17)
        if kind == "zigzag":
            stops = np.linspace(0.04, length - 0.04, round(length * rng.uniform(6, 11)))
            peaks = [complex(rng.gauss(at, 0.015), (-1) ** n * rng.gauss(size, 0.02)) for n, at in enumerate(stops)]
            marks = [np.concatenate([np.linspace(a, b, 4) for a, b in pairwise(peaks)])]
        elif kind == "scribble":
            way = np.linspace(0, 1, int(length * 120))
            coils = np.exp(1j * math.tau * way * length * rng.uniform(6, 10)) * (1 + 0.25 * np.sin(way * length * 11))
            marks = [0.1 + way * (length - 0.2) + 0.8 * size * coils]
        else:
            count = max(2, round(length * (rng.uniform(1, 2.2) if kind == "crosses" else rng.uniform(2.5, 4))))
            arms = (1 + 1j, 1 - 1j) if kind == "crosses" else (0.55 + 1.1j,)
            middles = [(n + rng.gauss(0.5, 0.08)) * length / count for n in range(count)]
            marks = [at + np.linspace(-size, size, 5) * arm * rng.uniform(0.85, 1.2) for at in middles for arm in arms]
        return [start + (end - start) / length * mark for mark in marks]
