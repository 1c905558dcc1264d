"""Draws a scene as PNG. It needs Pillow, which the device lacks."""

import base64
import io
import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from patchlens.render.colours import WHITE
from patchlens.render.scene import MARGIN, TINT, Label, Point, Scene

CELL_PIXELS, LONGEST = 96, 3600  # of a plain picture: a cell's side, and the most pixels of the picture's own


def as_png(scene: Scene) -> bytes:
    edge = 0 if scene.photo else MARGIN
    if scene.photo:
        ground = Image.open(io.BytesIO(base64.b64decode(scene.photo.partition(",")[2]))).convert("RGB")
        cell = ground.width / scene.cols
    else:
        cell = min(CELL_PIXELS, LONGEST / (max(scene.rows, scene.cols) + 2 * edge))
        ground = Image.new("RGB", (round((scene.cols + 2 * edge) * cell), round((scene.rows + 2 * edge) * cell)), WHITE)
    return drawn_over(ground, scene, lambda point: ((point[0] + edge) * cell, (point[1] + edge) * cell), cell)


def drawn_over(ground: Image.Image, scene: Scene, to_pixels: Callable[[Point], Point], cell: float) -> bytes:
    """The PNG of any picture with the scene's figures on it. `cell` is about how many pixels wide a cell is there."""
    zoom = 2 if 2 * max(ground.size) <= LONGEST else 1  # Pillow draws no soft edges, but shrinking makes them
    image, cell = ground.resize((zoom * ground.width, zoom * ground.height), Image.Resampling.NEAREST), zoom * cell
    pen, font = ImageDraw.Draw(image, "RGBA"), cache(ImageFont.load_default)
    for figure in scene.figures:
        points = [figure.at] if isinstance(figure, Label) else figure.corners
        corners = [(zoom * x, zoom * y) for x, y in map(to_pixels, points)]
        if isinstance(figure, Label):
            text, size = figure.text.replace("×", "x"), figure.size * cell  # Pillow's own font has no such sign
            anchor, weight = "mm" if figure.centred else "lm", figure.bold * size / 50
            pen.text(corners[0], text, figure.ink, font(size), anchor, stroke_width=weight)
            continue
        width, opacity = max(1, round(figure.width * cell)), round(255 * TINT) if figure.tinted else 255
        fill, outline = figure.fill and (*figure.fill, opacity), corners + corners[:2] * (len(corners) > 2)
        if figure.radius:
            (left, top), (right, bottom), half = corners[0], corners[2], figure.width * cell / 2
            outer = left - half, top - half, right + half, bottom + half
            pen.rounded_rectangle(outer, figure.radius * cell + half, fill, figure.ink, width)
            continue
        if fill:
            pen.polygon(corners, fill)
        for stroke in _dashes(corners, figure.dash * cell) if figure.dash else [outline]:
            pen.line(stroke, figure.ink, width, "curve")
    image.reduce(zoom).save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()


def _dashes(corners: list[Point], dash: float) -> Iterator[list[Point]]:
    for (x, y), end in pairwise(corners + corners[:1]):
        thirds = 3 * round(math.dist((x, y), end) / (1.5 * dash)) + 2  # a dash is two of these, and a gap is one
        for start in range(0, thirds, 3):
            yield [(x + (end[0] - x) * at / thirds, y + (end[1] - y) * at / thirds) for at in (start, start + 2)]
