"""What happens to a screenshot on its way to us: shrinking, filters, a camera and compression."""

from random import Random

import cv2
import numpy as np
from PIL import Image, ImageEnhance

from patchlens.vision.picture import Pixels
from training.paint.photo import photographed
from training.paint.scanner import scanned
from training.paint.style import Style


def worn(image: Image.Image, style: Style, cell: float, scale: float, rng: Random) -> Pixels:
    """`cell` is in pixels, before the image is shrunk by `scale`. A few screens are photographed too."""
    if style.paper and style.medium != "photo":
        pixels = scanned(np.asarray(image), cell, rng, style.medium, style.harshness)
        return _compressed(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), rng)
    if rng.random() < (0.9 if style.paper else 0.04):
        pixels = cv2.resize(np.asarray(image), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        blur = min(0.12 * style.digit, 0.055) * cell * scale * style.harshness
        return photographed(pixels, cell * scale, rng, blur=blur, harshness=style.harshness)
    colourful = style.token == "badge" and not style.paper  # only such a board outlasts much over-exposure
    if rng.random() < (0.25 if colourful else 0.03):  # as a capture from an HDR screen is
        image = ImageEnhance.Brightness(image).enhance(rng.uniform(1.1, 1.65 if colourful else 1.2))
    size = max(8, round(image.width * scale)), max(8, round(image.height * scale))
    filters = Image.Resampling.BICUBIC, Image.Resampling.BOX, Image.Resampling.LANCZOS, Image.Resampling.BILINEAR
    image = image.resize(size, rng.choice(filters))
    if rng.random() < 0.015:  # pixel art
        coarse = image.resize((round(size[0] * 0.7), round(size[1] * 0.7)), Image.Resampling.BOX)
        image = coarse.resize(size, Image.Resampling.NEAREST)
    if rng.random() < 0.02:
        image = image.quantize(rng.choice((64, 256)), Image.Quantize.FASTOCTREE).convert("RGB")
    pixels = np.asarray(image)
    if rng.random() < 0.1:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if rng.random() < 0.12 and not style.paper:
        pixels = 255 - pixels
    if rng.random() < 0.25:
        gains = np.array([rng.uniform(0.5, 1) for _ in range(3)] if rng.random() < 0.5 else [rng.uniform(0.5, 0.8)] * 3)
        pixels = cv2.transform(pixels, np.column_stack([np.diag(gains), (1 - gains) * rng.uniform(0, 200)]))
    if rng.random() < 0.2:
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.4, 0.9))
    if rng.random() < 0.04:
        pixels = _grained(pixels, rng)
    if rng.random() < 0.14:
        pixels = _unevenly_lit(pixels, rng)
    return _compressed(pixels, rng)


def _compressed(pixels: Pixels, rng: Random) -> Pixels:
    if rng.random() < 0.35:
        packed = cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 92)))[1]
        pixels = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return pixels


def _grained(pixels: Pixels, rng: Random) -> Pixels:
    """Paper or wood."""
    height, width = pixels.shape[:2]
    coarse = 1 + height // rng.randint(2, 6), 1 + width // rng.randint(2, 40)
    grain = np.random.default_rng(rng.getrandbits(32)).normal(1, rng.uniform(0.01, 0.05), coarse).astype(np.float32)
    return np.asarray((pixels * cv2.resize(grain, (width, height))[..., None]).clip(0, 255).astype(np.uint8))


def _unevenly_lit(pixels: Pixels, rng: Random) -> Pixels:
    generator = np.random.default_rng(rng.getrandbits(32))
    light = cv2.resize(generator.uniform(0.6, 1, (2, 2)).astype(np.float32), pixels.shape[1::-1])
    noise = generator.standard_normal(pixels.shape, np.float32) * rng.uniform(0.5, 3.5)
    return np.asarray((pixels * light[..., None] + noise).clip(0, 255).astype(np.uint8))
