"""Digits as pixel art and calculators show them."""

from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from patchlens.vision.picture import Pixels
from training.paint.fonts import sized

# The bars of each digit: top, upper right, lower right, bottom, lower left, upper left and middle.
BARS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")


@lru_cache(maxsize=256)
def block_number(text: str, font: str, design: int) -> Pixels:
    """The mask of a number, a few pixels high. One `design` gives all numbers the same look."""
    rng = Random(design)
    if rng.random() < 0.35:
        return _coarse(text, font, rng.randint(6, 9))
    width, height = rng.choice(((3, 5), (3, 5), (3, 5), (4, 5), (4, 7), (5, 7), (5, 9), (6, 11)))
    serif, cut = rng.random() < 0.6, width > 3 and rng.random() < 0.5
    digits = [_barred(int(digit), width, height, design, serif=serif, cut=cut) for digit in text]
    return np.hstack([np.pad(digit, [(0, 0), (0, 1)]) for digit in digits])[:, :-1]


def _coarse(text: str, font: str, height: int) -> Pixels:
    image = Image.new("1", (3 * height * len(text), 4 * height))
    ImageDraw.Draw(image).text((2, 2), text, 1, sized(font, height))
    return np.asarray(image.crop(image.getbbox()).convert("L"))


def _barred(digit: int, width: int, height: int, design: int, *, serif: bool, cut: bool) -> Pixels:
    """A `cut` digit lacks its corners. A 1 with a `serif` has a flag and a foot. A 3 and a 7 vary by `design`."""
    mask, middle = np.zeros((height, width), np.uint8), height // 2
    if digit == 1:
        mask[-1] = mask[1, width // 2 - 1] = 255 * serif
        mask[:, width // 2] = 255
        return mask
    upper, lower = slice(middle + 1), slice(middle, None)
    bars = mask[0], mask[upper, -1], mask[lower, -1], mask[-1], mask[lower, 0], mask[upper, 0], mask[middle]
    for bar in BARS[digit]:
        bars["abcdefg".index(bar)][:] = 255
    if digit == 3 and design % 2:
        mask[middle, 0] = 0
    if digit == 7 and design % 3:  # its stem bends to the middle
        mask[lower] = 0
        mask[lower, width // 2] = 255
    if cut and digit not in (4, 7):
        mask[[0, 0, -1, -1], [0, -1, 0, -1]] = 0
    return mask
