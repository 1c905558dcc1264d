"""The open fonts that boards are drawn in.

fonts.txt gives each Debian package, how often it is picked, and "hand" if its fonts imitate handwriting.
"""

import re
import subprocess
from functools import cache, lru_cache
from pathlib import Path
from random import Random

from PIL import ImageFont

PACKAGES = Path(__file__).parent.parent / "fonts.txt"
UNUSABLE = re.compile(r"math|hairline|thin|chorus|dunh|unsl", re.IGNORECASE)  # symbols, or strokes that vanish
RARE = re.compile(r"italic|oblique|slant|extralight", re.IGNORECASE)


@cache
def _catalogue(hand: bool) -> tuple[list[str], list[float]]:
    paths: list[str] = []
    weights: list[float] = []
    for package, share, *written in map(str.split, PACKAGES.read_text().splitlines()):
        if bool(written) != hand:
            continue
        listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
        if listing.returncode:
            raise SystemExit(f"The font package {package} is missing: run training/rebuild.sh.")
        listed = listing.stdout.splitlines()
        files = sorted(p for p in listed if p.endswith((".ttf", ".otf")) and not UNUSABLE.search(p))
        own = [0.12 if RARE.search(path) else 1.0 for path in files]
        paths += files
        weights += [float(share) * weight / sum(own) for weight in own]
    return paths, weights


def pick_font(rng: Random, *, hand: bool = False) -> str:
    return rng.choices(*_catalogue(hand))[0]


@cache
def _digit_height(path: str) -> float:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    return (bottom - top) / 100


@lru_cache(maxsize=64)
def _load(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def sized(path: str, digit_height: float) -> ImageFont.FreeTypeFont:
    """The font at the size that makes its digits this many pixels high."""
    return _load(path, max(5, round(digit_height / _digit_height(path))))
