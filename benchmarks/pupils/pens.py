"""Pens, and the printed paper that takes their ink. A *stroke* is an array of points x + yj, in cells."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

import cv2
import numpy as np
import pypdfium2
from numpy.typing import NDArray

from patchlens.render.paper import layout
from patchlens.render.paper.sheet import Item, make_sheet

Stroke = NDArray[Any]
Pixels = NDArray[Any]  # of bytes: red, green and blue, or one grey
Colour = tuple[int, int, int]

GRAPHITE = (38, 38, 44)
INKS = ((25, 40, 150), (30, 60, 175), (25, 25, 32), (190, 30, 40), (20, 110, 65), (105, 40, 140))
HIGHLIGHTS = ((255, 140, 190), (120, 230, 110), (255, 175, 70), (105, 200, 250), (250, 235, 50))
CRAYONS = (
    *((220, 45, 45), (245, 140, 30), (248, 215, 45), (60, 170, 70), (45, 100, 210)),
    *((135, 70, 175), (245, 135, 180), (140, 90, 50), (110, 195, 235), (165, 210, 70)),
)
# The colours of each pen, the range of its width in millimetres, the range of its opacity, and its grain.
PENS: dict[str, tuple[Sequence[Colour], tuple[float, float], tuple[float, float], float]] = {
    "dark-pencil": ([GRAPHITE], (0.6, 1.0), (0.85, 1.0), 0.35),
    "pencil": ([GRAPHITE], (0.5, 0.8), (0.68, 0.85), 0.45),
    "light-pencil": ([GRAPHITE], (0.5, 0.8), (0.48, 0.62), 0.5),
    "biro": (INKS[:4], (0.45, 0.65), (0.88, 1.0), 0.2),
    "felt": (INKS, (0.9, 1.8), (0.85, 1.0), 0.06),
    "highlighter": (HIGHLIGHTS, (2.5, 4.2), (0.75, 0.95), 0.08),
}
TOOTH_PIXELS = 1024  # after which the paper's texture repeats


class Pen(NamedTuple):
    colour: Colour
    width: float  # millimetres
    opacity: float
    grain: float  # how much of the ink the hollows of the paper miss
    smear: float = 0  # millimetres over which a rubber has spread it


def random_pen(kind: str, rng: Random) -> Pen:
    colours, widths, opacities, grain = PENS[kind]
    return Pen(rng.choice(colours), rng.uniform(*widths), rng.uniform(*opacities), grain)


@cache
def _tooth() -> Pixels:
    """How deep the paper's hollows are at each pixel. Broad waves in it stand for a hand's changing pressure."""
    noise = np.random.default_rng(0).standard_normal((2, TOOTH_PIXELS, TOOTH_PIXELS), np.float32)
    fine, broad = (cv2.GaussianBlur(layer, (0, 0), blur) for layer, blur in zip(noise, (0.9, 22), strict=True))
    return np.tile(np.clip(120 + 60 * fine / fine.std() + 22 * broad / broad.std(), 0, 255).astype(np.uint8), (5, 4))


class Paper:
    """One puzzle as Patchlens prints it, to be drawn on."""

    def __init__(self, item: Item, size: str, name_line: bool, dpi: int) -> None:
        page = pypdfium2.PdfDocument(make_sheet([item], size, 1, name_line=name_line).pdf)[0]
        self.pixels: Pixels = cv2.cvtColor(page.render(dpi / 72, grayscale=True).to_numpy(), cv2.COLOR_GRAY2RGB)
        ((_, x, y, cell, _),) = next(layout.pages([item.puzzle], size, 1, name_line))
        self.puzzle, self.millimetre = item.puzzle, dpi / 25.4
        self.corner, self.cell = complex(x, y) * dpi / 72, cell * dpi / 72  # of the board, in pixels
        self.name_place = complex(layout.MARGIN + 50 - x, layout.MARGIN + (9 if name_line else -16) - y) / cell

    def draw(self, strokes: Sequence[Stroke], pen: Pen, rng: Random) -> None:
        """Darkens the paper along the strokes, each of which is pressed a little differently."""
        if not strokes:
            return
        lines = [(self.corner + self.cell * stroke).view(float).reshape(-1, 2) - 0.5 for stroke in strokes]
        points, reach = np.concatenate(lines), (pen.width + 3 * pen.smear) * self.millimetre + 2
        left, top = np.maximum(0, points.min(0) - reach).astype(int)
        right, bottom = (points.max(0) + reach).astype(int)
        part = self.pixels[top:bottom, left:right]
        ink: Pixels = np.zeros(part.shape[:2], np.uint8)
        width = max(1, round(pen.width * self.millimetre - 1))  # smoothing its edges widens a line by a pixel
        for line in lines:
            press = 255 * pen.opacity * (1 - rng.uniform(0, 0.04 + pen.grain / 4))
            cv2.polylines(ink, [((line - (left, top)) * 16).astype(np.int32)], False, (press,), width, cv2.LINE_AA, 4)
        if pen.smear:
            ink = cv2.GaussianBlur(ink, (0, 0), pen.smear * self.millimetre)
        tooth = _tooth()[top : top + ink.shape[0], left : left + ink.shape[1]]
        ink = cv2.subtract(ink, cv2.multiply(ink, tooth, scale=pen.grain / 255))
        passed = cv2.merge([cv2.convertScaleAbs(ink, alpha=level / 255 - 1, beta=255) for level in pen.colour])
        part[:] = cv2.multiply(part, passed, scale=1 / 255)
