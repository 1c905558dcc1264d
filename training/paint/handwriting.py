"""Digits and signs as people write them."""

from random import Random

import numpy as np
from PIL import Image

from training.paint.fonts import pick_font, sized
from training.paint.pens import Layer, curve

# Each sign's ways of being written, in a box 6 wide and 10 high. A bar parts strokes, whose corners are then rounded.
SIGNS = {
    "0": ("3,0 0,1 0,9 3,10.5 6,9 6,1 2,0", "4,0 1,1 -1,8 2,11 6,8 6,1 4,0 2,2"),
    "1": ("3,0 3,10", "0,4 4,0|4,0 4,10", "1,2 3,0|3,0 3,10|0,10 6,10", "0,5 2,3 4,0|4,0 3,10|-1,10 7,10"),
    "2": (
        "0,2 2,-.5 6,0 6,4 0,10|0,10 7,10",
        "0,3 1,0 5,-.5 6,3 3,9 0,11 -1,8 2,7 5,10 7,10",
        "1,1 4,-.5 6,2 3,7 0,10|0,10 3,9 7,9.5",
        "0,0 6,0|6,0 0,10|0,10 6,10",
    ),
    "3": (
        "0,1 3,-.5 6,1 5,4 2,4.5|2,4.5 6,5 6.5,9 3,10.5 0,9",
        "0,0 6,0|6,0 2,4|2,4 6,4 7,8 3,11 0,9",
        "1,1 5,-1 6,2 2,5|2,5 7,4.5 6,9 1,10.5 0,9.5",
    ),
    "4": (
        "3,0 0,7|0,7 7,7|5,4 5,11",
        "5,0 0,7|0,7 7,7|5,0 5,10",
        "1,0 0,5 1,6 6,5.5|5,0 5,10",
        "2,0 -1,7 2,7.5 7,6.5|4,4 4,11",
    ),
    "5": (
        "1,0 .5,4.5|.5,4.5 4,3 7,6 5,10.5 0,9.5|1,0 6,0",
        "6,0 1,0 0,4 5,4 7,8 3,10.5 0,9",
        "1,0 1,4|1,4 6,4 6,10 1,10 0,8|1,.5 7,-.5",
    ),
    "6": ("5,0 1,2 -.5,8 3,11 7,8 5,4.5 0,7", "6,1 4,-.5 0,3 0,10 5,10.5 6,6 2,5.5 1,9", "4,0 0,6 1,10.5 6,9 5,5 1,7"),
    "7": ("0,0 6,0|6,0 2,10", "0,0 6,0|6,0 2,10|1,5 7,5", "0,2 0,0|0,0 6,0|6,0 4,4 3,10", "0,1 3,1 7,0|7,0 4,5 2,10"),
    "8": (
        "5,1 3,-.5 0,1 1,4 6,6 6,10 0,10.5 0,6 5,4 6,1 4,0",
        "3,0 0,1 1,4.5 5,4.5 6,1 3,0|3,4.5 0,6 0,10 6,10 6,6 3,4.5",
        "6,0 1,0 0,3 5,6 5,10 1,10.5 0,7 7,1",
    ),
    "9": (
        "6,1 3,-.5 0,1 0,5 4,5 6,1|6,1 5,10",
        "6,1 3,-.5 0,1 0,5 4,5 6,2|6,1 6,8 3,11 0,9",
        "5,0 1,0 -1,4 3,5 6,2 5,0|6,1 5,5 3,10",
    ),
    "x": ("1,4 5,10|5,4 1,10", "0,3 6,9|6,3 0,9"),
    "=": ("0,4 6,4|0,7 6,7",),
    "+": ("0,5 6,5|3,2 3,8",),
    "?": ("0,2 2,-.5 6,1 5,4 3,5 3,7|3,9.5 3,10",),
    "v": ("0,6 2,10|2,10 4,4 8,0",),  # a tick
    ".": ("2.6,5 3,4.6 3.4,5 3,5.4 2.6,5",),
}
_STROKES = {
    sign: [[np.array([at.split(",") for at in part.split()], float) for part in way.split("|")] for way in ways]
    for sign, ways in SIGNS.items()
}


class Writer:
    """One person's hand."""

    def __init__(self, layer: Layer, rng: Random) -> None:
        self.layer, self.rng = layer, rng
        self.slant, self.breadth = rng.gauss(0.08, 0.12), rng.uniform(0.7, 1.25)
        self.neat = rng.random() < 0.45  # then each sign has one form, and hardly varies
        self.shake = rng.uniform(0.02, 0.2) if self.neat else rng.uniform(0.15, 0.5)
        self.forms = {sign: [rng.choice(ways)] if self.neat else ways for sign, ways in _STROKES.items()}
        self.font = pick_font(rng, hand=True) if rng.random() < 0.25 else None

    def write(self, text: str, x: float, y: float, height: float, fit: float = 0.9) -> float:
        """Centred on (x, y), in cells. Returns its size: its height, or half its width if that is more."""
        if self.font and "v" not in text:
            return self._letter(self.font, text, x, y, height, fit)
        rng, strokes = self.rng, []
        scatter = np.random.default_rng(rng.getrandbits(32))
        for place, sign in enumerate(text):
            lean = np.eye(2) + scatter.normal(0, 0.025 if self.neat else 0.07, (2, 2)) - [[0, 0], [self.slant, 0]]
            pace, start = scatter.normal(0, 0.3, (2, 2)), scatter.uniform(0, 6, 2)
            for points in rng.choice(self.forms[sign]):
                bent = points + 1.5 * self.shake * np.sin(points @ pace + start)
                bent += scatter.normal(0, self.shake / 2, points.shape)
                strokes.append(curve((bent - (3, 5)) @ lean + (8 * place, 0)) * (self.breadth, 1))
        low, high = np.vstack(strokes).min(axis=0), np.vstack(strokes).max(axis=0)
        scale = np.array([min(height / 10, fit / (high[0] - low[0] + 1e-6)), height / 10])
        for stroke in strokes:
            self.layer.stroke((stroke - (low + high) / 2) * scale + (x, y))
        return float(((high - low) * scale * (0.5, 1)).max())

    def _letter(self, font: str, text: str, x: float, y: float, height: float, fit: float) -> float:
        cell = self.layer.place.cell
        mask = sized(font, 40).getmask(text)
        shape = Image.frombytes("L", mask.size, bytes(mask)).rotate(
            self.rng.gauss(0, 4), Image.Resampling.BILINEAR, True
        )
        shape = shape.crop(shape.getbbox())
        tall = shape.height * height / 40
        wide = min(fit, shape.width * height / 40 * self.breadth)
        size = max(1, round(wide * cell)), max(1, round(tall * cell))
        self.layer.stamp(np.asarray(shape.resize(size, Image.Resampling.BOX)), x, y)
        return max(tall, wide / 2)


def jotting(rng: Random) -> str:
    """What a player notes in a cell: a trial number, a patch's sides, a sum or a sign."""
    one, other = rng.randint(1, 9), rng.randint(1, 9)
    texts = one, rng.randrange(30), f"{one}x{other}", f"{one}{rng.choice('+=')}{other}", rng.choice("?v.x"), f"{one}?"
    return str(rng.choices(texts, (34, 10, 36, 4, 13, 3))[0])
