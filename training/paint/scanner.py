"""What a scanner, a photocopier and thin paper do to a printed page. `cell` is in pixels."""

from random import Random

import cv2
import numpy as np
from PIL import Image, ImageChops

from patchlens.vision.picture import Pixels
from training.paint.canvas import Canvas
from training.paint.layout import Board, Place
from training.paint.noise import noise
from training.paint.style import BLACK, WHITE, mix


def show_through(canvas: Canvas, back: Canvas, cell: float, rng: Random) -> None:
    """Lets the page's other side show: mirrored, soft and faint."""
    ghost = Image.fromarray(cv2.GaussianBlur(np.asarray(back.image)[:, ::-1], (0, 0), cell * rng.uniform(0.008, 0.035)))
    ghost = Image.blend(Image.new("RGB", ghost.size, WHITE), ghost, rng.uniform(0.06, 0.3))
    canvas.image.paste(ImageChops.multiply(canvas.image, ghost))


def paint_streak(canvas: Canvas, board: Board, place: Place, rng: Random) -> None:
    """Dirt on the glass draws a straight line over the whole page, which matters most beside a grid line."""
    upright, slant = rng.random() < 0.7, rng.choice((0, rng.gauss(0, 0.015)))
    at = rng.randrange(1, board.cols if upright else board.rows) + rng.gauss(0, rng.choice((0.03, 0.08, 0.3)))
    ends = [(along, at + slant * (along - board.rows / 2)) for along in (-3, max(board.rows, board.cols) + 3)]
    points = np.array([place.centre(*np.subtract(end if upright else end[::-1], 0.5)) for end in ends])
    layer = np.full(canvas.image.size[::-1], 255, np.uint8)
    start, end = ((points - 0.5) * 16).round().astype(int).tolist()
    width = max(1, round(place.cell * rng.uniform(0.005, 0.05)))
    cv2.line(layer, start, end, mix(BLACK, WHITE, rng.uniform(0, 0.75))[0], width, cv2.LINE_AA, 4)
    canvas.image.paste(ImageChops.multiply(canvas.image, Image.fromarray(layer).convert("RGB")))


def scanned(pixels: Pixels, cell: float, rng: Random, mode: str, harshness: float) -> Pixels:
    """`mode` is "colour", "grey", "one_bit" or "copy", which is a dark photocopy. `harshness` is a style's."""
    shape = pixels.shape[:2]
    values = cv2.GaussianBlur(pixels, (0, 0), max(0.3, cell * rng.uniform(0.002, 0.006 + 0.006 * harshness)))
    if mode != "colour":
        values = cv2.cvtColor(values, cv2.COLOR_RGB2GRAY)[..., None]
    light = values * np.float32(rng.uniform(0.92, 1.04)) + noise(rng, shape)[..., None] * rng.uniform(0.5, 4)
    paper = float(np.percentile(light[::4, ::4], 90))
    if mode == "one_bit":
        limit = np.full_like(light, paper * rng.uniform(0.66, 0.8 + 0.06 * harshness))
        limit *= 1 + noise(rng, shape, cell * rng.uniform(0.5, 3))[..., None] * rng.uniform(0, 0.04)
        if rng.random() > harshness / 2:  # most scanners lower it on a dark ground
            limit = np.minimum(
                limit, cv2.blur(light, (round(cell * rng.uniform(0.3, 0.7)),) * 2)[..., None] * rng.uniform(0.85, 0.95)
            )
        light = 255.0 * (light > limit)
    elif mode == "copy":
        light = cv2.GaussianBlur(light, (0, 0), cell * rng.uniform(0.005, 0.01 + 0.006 * harshness))[..., None]
        gain = 1.5 * 6 ** (rng.random() ** 1.5 * harshness)
        light = 128 + (light - paper * (1 - 0.45 / gain - rng.uniform(0, 0.1))) * gain
        light = light.clip(rng.uniform(0, 30), rng.choice((255, rng.uniform(220, 250))))  # the toner, and its own paper
        light[noise(rng, shape) > rng.uniform(2.5, 4.5)] = 90
    return np.ascontiguousarray(np.broadcast_to(light.clip(0, 255).astype(np.uint8), (*shape, 3)))
