"""What scanners, copiers and phones make of a sheet."""

import io
from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image

from benchmarks.pupils.pens import Paper, Pixels

SCANS = ("colour", "grey", "one-bit", "photocopy", "photo")
DESKS = ((92, 64, 44), (170, 135, 95), (60, 62, 68), (185, 185, 180), (70, 100, 125))


def show_through(paper: Paper, back: Paper, rng: Random) -> None:
    """Lays the other side of the page under this one: mirrored, blurred, faint and a little out of register."""
    height, width = paper.pixels.shape[:2]
    shift = [round(rng.uniform(-3, 3) * back.millimetre) for _ in "yx"]
    mirrored = cv2.GaussianBlur(np.roll(back.pixels[:, ::-1], shift, (0, 1)), (0, 0), rng.uniform(0.5, 1))
    strength = rng.uniform(0.08, 0.22)
    faint = cv2.resize(cv2.convertScaleAbs(mirrored, alpha=strength, beta=255 * (1 - strength)), (width, height))
    paper.pixels = cv2.multiply(paper.pixels, faint, scale=1 / 255)


def scanned(paper: Paper, scan: str, streak: bool, rng: Random) -> bytes:
    """The picture's file, which is a PNG for a one-bit scan and else a JPEG."""
    pixels = paper.pixels if scan in ("colour", "photo") else cv2.cvtColor(paper.pixels, cv2.COLOR_RGB2GRAY)
    pixels = _photographed(pixels, rng) if scan == "photo" else _fed(pixels, paper, streak, rng)
    pixels = cv2.GaussianBlur(pixels, (5, 5), rng.uniform(0.05, 0.1) * paper.millimetre)
    noise = _noise()[: pixels.size].reshape(pixels.shape)
    level = rng.uniform(2, 5) / 32  # its deviation is 2 to 5 greys
    pixels = cv2.addWeighted(pixels, rng.uniform(0.95, 1), noise, level, -128 * level)
    packed = io.BytesIO()
    if scan == "one-bit":
        Image.fromarray(_whites(pixels, paper.millimetre, rng)).save(packed, "PNG", compress_level=2)
    else:
        pixels = _copied(pixels, paper.millimetre, rng) if scan == "photocopy" else pixels
        Image.fromarray(pixels).save(packed, "JPEG", quality=rng.randint(60, 88))
    return packed.getvalue()


@cache
def _noise() -> Pixels:
    """Enough greys for any page, around 128 with a deviation of 32."""
    return np.tile(np.random.default_rng(0).normal(128, 32, 1_000_003).clip(0, 255).astype(np.uint8), 28)


def _fed(pixels: Pixels, paper: Paper, streak: bool, rng: Random) -> Pixels:
    """The page as a feeder takes it. Dirt on the glass draws a streak from edge to edge, by a line of the grid."""
    (height, width), rows, cols = pixels.shape[:2], paper.puzzle.rows, paper.puzzle.cols
    point = paper.corner + paper.cell * complex(rng.randrange(1, cols), rng.randrange(1, rows))
    if angle := rng.choice((0, rng.uniform(-0.5, 0.5), rng.uniform(-2, 2))):
        turn = cv2.getRotationMatrix2D((point.real, point.imag), angle, 1)
        pixels = cv2.warpAffine(pixels, turn, (width, height), borderValue=(250, 250, 250))
    if streak:
        lines, at = (pixels.swapaxes(0, 1), point.real) if rng.random() < 0.75 else (pixels, point.imag)
        breadth = max(1, round(rng.uniform(0.2, 0.6) * paper.millimetre))
        start = round(at + rng.choice((0, rng.uniform(-0.15, 0.15))) * paper.cell - breadth / 2)
        lines[start : start + breadth] = lines[start : start + breadth] * rng.uniform(0.1, 0.55)
    return pixels


def _whites(pixels: Pixels, millimetre: float, rng: Random) -> Pixels:
    """Which pixels a one-bit scan leaves white. Its threshold falls on a dark ground, so that print survives there."""
    ground = cv2.blur(pixels, (round(8 * millimetre),) * 2)
    return pixels > np.minimum(cv2.convertScaleAbs(ground, alpha=rng.uniform(0.88, 0.93)), rng.randint(165, 200))


def _copied(pixels: Pixels, millimetre: float, rng: Random) -> Pixels:
    """A dark photocopy: toner spreads, middle greys turn black, and specks fall on the page."""
    spread = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.1, 0.2) * millimetre)
    curve = np.interp(np.arange(256), (rng.uniform(95, 150), rng.uniform(228, 242)), (18, rng.uniform(228, 248)))
    pixels = cv2.LUT(spread, curve.astype(np.uint8))
    for _ in range(rng.randrange(400)):
        place = rng.randrange(pixels.shape[1]), rng.randrange(pixels.shape[0])
        cv2.circle(pixels, place, round(rng.uniform(0, 0.2) * millimetre), (rng.randint(40, 170),), -1)
    return pixels


def _photographed(pixels: Pixels, rng: Random) -> Pixels:
    """The page on a desk, seen at a slant, in warm and uneven light with the edge of a shadow across it."""
    height, width = pixels.shape[:2]
    corners = np.array([0, width, complex(width, height), height * 1j])
    middle, taper = corners.mean(), rng.uniform(0, 0.06) * width * np.array([1, -1, 0, 0])
    strays = np.array([complex(rng.gauss(0, 0.012), rng.gauss(0, 0.012)) * width for _ in corners])
    seen = middle + (corners + taper + strays - middle) * rng.uniform(0.8, 0.93) * np.exp(1j * rng.uniform(-0.07, 0.07))
    flat, slanted = np.array([corners, seen], np.complex64).view(np.float32).reshape(2, 4, 2)
    view = cv2.getPerspectiveTransform(flat, slanted)
    pixels = cv2.warpPerspective(pixels, view, (width, height), borderValue=rng.choice(DESKS))
    y, x = np.mgrid[-1:1:64j, -1:1:48j]
    slope, edge = (((x + 1j * y) * np.exp(1j * rng.uniform(0, 2 * np.pi))).real for _ in range(2))
    shadow = rng.uniform(0.05, 0.35) / (1 + np.exp((rng.uniform(-0.2, 0.6) - edge) / rng.uniform(0.02, 0.15)))
    light = rng.uniform(0.78, 0.9) * (1 + rng.uniform(0.02, 0.08) * slope) * (1 - shadow)
    tinted = light[..., None] * 255 * (1 - rng.uniform(0, 0.14) * np.array([0, 0.4, 1]))
    return cv2.multiply(pixels, cv2.resize(tinted.clip(0, 255).astype(np.uint8), (width, height)), scale=1 / 255)
