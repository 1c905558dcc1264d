"""Handwriting, from a font of strokes."""

from dataclasses import dataclass
from random import Random

import numpy as np

from benchmarks.pupils.pens import Stroke

# The ways to write each sign. Commas part its strokes, and each stroke is a curve near points "xy", from 00 at the top
# left to 68 at the bottom right. A point that is given twice is a corner.
SIGNS = {
    "0": ("30 00 08 68 60 30", "40 11 06 28 57 62 40 21"),
    "1": ("30 38", "12 40 40 48", "12 30 30 38,18 58"),
    "2": ("02 10 50 63 08 08 68", "01 30 61 45 18 06 26 48 68"),
    "3": ("01 30 61 53 24 24 54 67 38 07", "00 60 60 23 23 64 67 38 07"),
    "4": ("40 05 05 65,40 48", "10 05 05 65,42 48", "00 04 54,50 58"),
    "5": ("60 10 10 04 04 33 65 57 28 07", "10 13 13 53 66 48 07,10 60"),
    "6": ("50 11 05 18 58 65 34 06", "40 13 06 28 67 54 15"),
    "7": ("00 60 60 28", "00 60 60 28,24 64"),
    "8": ("51 30 01 23 65 68 08 05 43 51", "34 02 10 50 62 34 06 18 58 66 34"),
    "9": ("51 20 01 04 44 51 51 58", "61 30 01 04 44 61 61 66 48 17"),
    "x": ("13 57,53 17", "13 58,53 18"),
    "A": ("08 30 30 68,15 55",),
    "E": ("60 00 00 08 08 68,04 44",),
    "I": ("30 38",),
    "L": ("00 08 08 68",),
    "M": ("08 00 00 35 35 60 60 68",),
    "N": ("08 00 00 68 68 60",),
    "O": ("30 00 08 68 60 30",),
    "S": ("61 30 01 13 55 67 38 07",),
    "T": ("00 60,30 38",),
    "✓": ("05 28 28 44 80",),
}
NAMES = ("MIA", "TOM", "LEO", "ELLA", "SAM", "NINA", "AMELIE", "OMI", "ISLA", "MATTEO", "SELMA", "ANTON")


@dataclass
class Script:
    """One pupil's handwriting."""

    rng: Random
    signs: dict[str, str]
    slant: float
    breadth: float  # of a sign, as a share of the font's
    mess: float  # how far a point strays, in the font's units

    @classmethod
    def random(cls, rng: Random) -> "Script":
        signs = {sign: rng.choice(ways) for sign, ways in SIGNS.items()}
        return cls(rng, signs, rng.uniform(-0.08, 0.28), rng.uniform(0.65, 0.95), rng.choice((0.06, 0.12, 0.2, 0.3)))

    def write(self, text: str, middle: complex, height: float) -> list[Stroke]:
        strokes, rng = [], self.rng
        for place, sign in enumerate(text):
            shift = complex(8.4 * (place - (len(text) - 1) / 2) - 3, rng.gauss(-4, self.mess))
            for curve in map(str.split, self.signs[sign].split(",")):
                strays = {at: complex(rng.gauss(0, self.mess), rng.gauss(0, self.mess)) for at in curve}
                points = _rounded(np.array([complex(int(at[0]), int(at[1])) + strays[at] + shift for at in curve]))
                strokes.append(middle + height / 8 * (points.real * self.breadth + points.imag * (1j - self.slant)))
        return strokes


def _rounded(points: Stroke) -> Stroke:
    """The line through the points with its corners cut, again and again, as Chaikin does it."""
    for _ in range(3):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.concatenate([points[:1], cuts.ravel(), points[-1:]])
    return points
