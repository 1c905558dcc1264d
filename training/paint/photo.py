"""What paper, light and a phone's camera do to a printed page. `cell` is in pixels."""

import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from patchlens.vision.picture import Floats, Pixels
from training.paint.noise import noise, small_print

Bend = Callable[[Floats], Floats]  # from points of the photo to points of the flat page
COARSE = 4  # pixels between the places at which a bend is worked out


def random_bend(rng: Random, size: tuple[int, int], cell: float, strength: float) -> Bend:
    """Waves and a crease, which move the page by about `strength` cells. Weak ones may be short."""
    waves = [
        (_way(rng) * rng.uniform(0.15, min(1.3, 0.1 / strength + 0.2)) / cell, rng.uniform(0, math.tau), _way(rng))
        for _ in range(3)
    ]
    crease, middle = _way(rng), np.array(size) * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8))
    kink = _way(rng) * strength * rng.choice((0, rng.uniform(0, 0.9)))

    def bend(points: Floats) -> Floats:
        moved = points + np.abs((points - middle) @ crease).clip(max=cell * (1 + 15 * strength))[..., None] * kink * 0.4
        for pace, start, way in waves:
            moved = moved + np.sin(points @ pace + start)[..., None] * way * strength * cell * 0.7
        return np.asarray(moved)

    return bend


def _way(rng: Random) -> Floats:
    angle = rng.randrange(4) * math.pi / 2 + rng.gauss(0, rng.choice((0.05, 0.5)))
    return np.array([math.cos(angle), math.sin(angle)])


def bent(pixels: Pixels, bend: Bend) -> Pixels:
    height, width = pixels.shape[:2]
    rows, cols = height // COARSE, width // COARSE
    points = (np.indices((rows, cols))[::-1].transpose(1, 2, 0) + 0.5) * (width / cols, height / rows)
    sources = cv2.resize((bend(points) - 0.5).astype(np.float32), (width, height))
    return np.asarray(cv2.remap(pixels, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))


def photographed(pixels: Pixels, cell: float, rng: Random, *, blur: float, harshness: float) -> Pixels:
    """`blur` is the most that the lens may spread a point, in pixels."""
    shape = pixels.shape[:2]
    light = _light(rng, shape, cell) ** math.sqrt(harshness)
    light *= 1 + noise(rng, shape, rng.uniform(1, 4)) * rng.uniform(0, 0.02 * harshness)
    if rng.random() < 0.3:  # the other side shows through
        behind = cv2.blur(small_print(rng, shape, cell * rng.uniform(0.15, 0.6))[:, ::-1], (3, 3))
        light *= 1 - behind.astype(np.float32) * (rng.uniform(0.02, 0.12) / 255)
    level = rng.choice((rng.uniform(0.75, 1.08), rng.uniform(0.6, 1), rng.uniform(0.3, 0.7))) ** math.sqrt(harshness)
    cast = [level * rng.choice((1, 1, rng.uniform(0.88, 1), rng.uniform(0.75, 1))) ** harshness for _ in range(3)]
    haze = level * harshness * rng.choice((0, 0, rng.uniform(0, 0.2), rng.uniform(0.1, 0.45)))
    values = cv2.transform(pixels, np.c_[np.diag(cast) * (1 - haze), np.array(cast) * haze * 255])
    values = cv2.multiply(values, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    sigmas = [max(0.3, blur * rng.random() ** 2)] * 2
    sigmas[rng.randrange(2)] *= rng.choice((1, 1, rng.uniform(0.4, 1)))  # a slant, or a shaking hand
    values = cv2.GaussianBlur(values, (0, 0), sigmas[0], sigmaY=sigmas[1])
    grain, amount = rng.choice((1, 1, rng.uniform(1, 2.5))), rng.choice((1, rng.uniform(1, 3), rng.uniform(1, 6)))
    speckle = [noise(rng, shape, grain) * amount for _ in range(rng.choice((1, 3)))]
    values = cv2.add(values, cv2.merge((speckle * 3)[:3]), dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        sharpening = rng.uniform(0.3, 1.2)
        soft = cv2.GaussianBlur(values, (0, 0), rng.uniform(1, 2))
        values = cv2.addWeighted(values, 1 + sharpening, soft, -sharpening, 0)
    packed = cv2.imencode(".jpg", values, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)))[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _light(rng: Random, shape: tuple[int, ...], cell: float) -> Floats:
    """Uneven, with the shadows of a hand or a phone, and the shading of folds and of a book's gutter."""
    light = 1 - np.abs(noise(rng, shape, cell * rng.uniform(3, 12))) * rng.uniform(0, 0.15)
    rows, cols = shape[0] // 2, shape[1] // 2
    shade = np.ones((rows, cols), np.float32)
    for _ in range(rng.choice((0, 0, 0, 0, 0, 1, 1, 2))):
        outline = np.array([(rng.uniform(-0.4, 1.4) * cols, rng.uniform(-0.4, 1.4) * rows) for _ in range(5)], np.int32)
        if rng.random() < 0.3:  # square to the board, where it looks most like a patch
            outline = np.array([(x, y) for x in outline[:2, 0] for y in outline[:2, 1]]) + outline[:4] // 16
        shadow = cv2.fillConvexPoly(np.ones_like(shade), cv2.convexHull(outline), rng.uniform(0.35, 0.85))
        soft = (1 + 2 * round(cell * 0.01 * 30 ** rng.random()),) * 2
        shade *= cv2.blur(cv2.blur(shadow, soft), soft)
    for _ in range(rng.choice((0, 0, 0, 0, 0, 1, 1, 2))):
        way = _way(rng).astype(np.float32) * np.float32(2 / cell)
        across, down = (np.arange(side, dtype=np.float32) - rng.uniform(0.1, 0.9) * side for side in (cols, rows))
        beyond = across * way[0] + down[:, None] * way[1]
        shade *= 1 - rng.uniform(0.03, 0.4) * (beyond > 0) * np.exp(-np.abs(beyond) / rng.choice((0.5, 1.5, 5, 30)))
        shade *= 1 + rng.choice((0, rng.uniform(-0.2, 0.1))) * np.exp(-np.abs(beyond) / rng.uniform(0.03, 0.15))
    return np.asarray(light * cv2.resize(shade, (shape[1], shape[0])), np.float32)
