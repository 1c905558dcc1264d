"""The solution drawn on the player's own screenshot, with each of their mistakes crossed out."""

import base64
import io
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PIL import Image, ImageDraw

from patchlens.pictures.colours import Colour, patch_colours, to_hex
from patchlens.solver.model import Cell, Patch, Puzzle
from patchlens.solver.result import Result

WRONG = (226, 48, 58)
INSET, STROKE, RADIUS = 0.05, 0.07, 0.12  # cells
TINT = 0.2  # the opacity of a patch's fill


class Outline(NamedTuple):
    """In cells."""

    left: float
    top: float
    right: float
    bottom: float
    colour: Colour
    crossed: bool


def draw_on(crop: bytes, puzzle: Puzzle, result: Result, badges: Mapping[Cell, Colour], kind: str) -> bytes:
    """`crop` is a JPEG of just the board."""
    outlines = list(_outlines(result, badges))
    return _svg(crop, puzzle, outlines) if kind == "svg" else _png(crop, puzzle, outlines)


def _outlines(result: Result, badges: Mapping[Cell, Colour]) -> Iterator[Outline]:
    def outline(patch: Patch, inset: float, colour: Colour, *, crossed: bool) -> Outline:
        top, left, height, width = patch
        return Outline(left + inset, top + inset, left + width - inset, top + height - inset, colour, crossed)

    for patch, colour in zip(result.patches, patch_colours(result.patches, badges), strict=True):
        yield outline(patch, INSET, colour, crossed=False)
    for patch in result.mistakes:
        yield outline(patch, INSET + 1.5 * STROKE, WRONG, crossed=True)


def _svg(crop: bytes, puzzle: Puzzle, outlines: list[Outline]) -> bytes:
    rows, cols = puzzle.rows, puzzle.cols
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{cols * 64}" height="{rows * 64}" viewBox="0 0 {cols} {rows}" '
        f'stroke-width="{STROKE}" fill-opacity="{TINT}">',
        f'<image width="{cols}" height="{rows}" href="data:image/jpeg;base64,{base64.b64encode(crop).decode()}"/>',
    ]
    for left, top, right, bottom, colour, crossed in outlines:
        paint = f'fill="{to_hex(colour)}" stroke="{to_hex(colour)}"'
        sides = f'width="{right - left:g}" height="{bottom - top:g}"'
        parts.append(f'<rect x="{left:g}" y="{top:g}" {sides} rx="{RADIUS}" {paint}/>')
        if crossed:
            cross = f"M{left:g} {top:g}L{right:g} {bottom:g}M{right:g} {top:g}L{left:g} {bottom:g}"
            parts.append(f'<path d="{cross}" {paint}/>')
    return "\n".join([*parts, "</svg>\n"]).encode()


def _png(crop: bytes, puzzle: Puzzle, outlines: list[Outline]) -> bytes:
    photo = Image.open(io.BytesIO(crop)).convert("RGB")
    image = photo.resize((2 * photo.width, 2 * photo.height))  # Pillow draws no soft edges itself
    pen, scale = ImageDraw.Draw(image, "RGBA"), image.width / puzzle.cols
    stroke = round(STROKE * scale)
    for outline in outlines:
        left, top, right, bottom = (side * scale for side in outline[:4])
        box = left - stroke / 2, top - stroke / 2, right + stroke / 2, bottom + stroke / 2
        pen.rounded_rectangle(box, RADIUS * scale, (*outline.colour, round(255 * TINT)), outline.colour, stroke)
        for start, end in ((left, right), (right, left)) if outline.crossed else ():
            pen.line((start, top, end, bottom), outline.colour, stroke)
    packed = io.BytesIO()
    image.reduce(2).save(packed, "PNG")
    return packed.getvalue()
