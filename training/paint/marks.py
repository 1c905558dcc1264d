"""What stands in a cell: clues, and the decoys that are never clues."""

import math
import string
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from PIL import Image

from patchlens.vision.picture import Pixels
from training.paint.blocks import block_number
from training.paint.canvas import Box, Canvas, around, grown
from training.paint.style import BLACK, WHITE, Colour, Style, against, brightness, choose, mix, opposite, vivid

ARROW = ((0, 0), (0, 0.82), (0.2, 0.64), (0.34, 1), (0.48, 0.94), (0.34, 0.6), (0.6, 0.6))
HAND = ((0, 0), (0.16, 0), (0.18, 0.35), (0.62, 0.42), (0.55, 1), (0.05, 1), (-0.25, 0.55), (0, 0.6))
ICON_ROOM = 0.17  # of a token, by which its number moves aside


@dataclass(frozen=True)
class Mark:
    kind: str  # one of the cell network's kinds
    number: int | None = None


def paint_clue(
    canvas: Canvas, style: Style, mark: Mark, centre: tuple[float, float], cell: float, own: Colour, rng: Random
) -> float:
    """Returns the size of the number's ink in pixels, or 0."""
    x, y = centre
    size, colour = style.token_size * cell, style.token_colour or own
    stroke = cell * (0.02 + style.badge_rounding / 10)
    box, fit = around(x, y, size, size), size * 0.86
    under = np.asarray(canvas.image.crop(box))
    match style.token:
        case "disc" | "tile":
            canvas.box(box, colour, size if style.token == "disc" else style.rounding * cell)
        case "ring" | "box":
            radius = size if style.token == "ring" else style.rounding * cell
            canvas.box(box, style.cell, radius, opacity=style.lines_on_top)
            canvas.box(box, style.token_colour or style.ink, radius, stroke=stroke)
        case "badge":
            fit = _paint_badge(canvas, style, mark.kind, centre, cell, colour, rng)
        case token:
            fit = cell * (0.9 - 2 * abs(style.offset[0]))
            if token == "fill":
                side = cell * (1 - style.line_width)
                canvas.box(around(x, y, side, side), colour, style.rounding * cell * (style.grid == "tiles"))
    if style.gloss and style.token in ("disc", "tile", "badge"):
        _paint_gloss(canvas, style, box, under)
    if style.icons != "none":
        return _paint_with_icon(
            canvas, style, mark, centre, cell * (0.85 if style.token in ("none", "fill") else style.token_size)
        )
    if mark.number is None and rng.random() < {"badge": 0.93, "disc": 0.6, "ring": 0.25}.get(style.token, 0):
        return 0

    x, y = x + style.offset[0] * cell, y + style.offset[1] * cell
    ground = canvas.colour_at(x, y)
    ink = WHITE if style.token == "badge" and style.badge_look == "solid" and style.badge_rounding < 0.38 else style.ink
    if style.paper and mark.kind == "cross" and brightness(ground) > 120:
        ink = style.ink
    if style.token == "none" and style.token_colour is None and style.lines_on_top:
        ink = own
    if abs(brightness(ink) - brightness(ground)) < (24 if style.token == "badge" else 40):
        ink = mix(ground, opposite(ground), rng.uniform(0.4, 1))
    text = "?" if mark.number is None else str(mark.number)
    if style.lettering == "blocks" and text.isdecimal():
        mask = block_number(text, style.font, round(style.dash[0] * 1e6))
        return canvas.blocks(x, y, mask, style.digit * cell, ink, fit)
    if style.lettering == "shadow":
        canvas.text(x, y + cell * 0.02, text, style.font, style.digit * cell, mix(ground, BLACK, 0.3), fit)
    elif style.lettering in ("outline", "glow"):
        halo = opposite(ink) if style.lettering == "outline" else mix(ground, ink, 0.25)
        canvas.halo(x, y, text, style.font, style.digit * cell, halo, fit)
    elif style.spacing != 1 and 0.8 * len(text) * style.digit * cell < fit:
        return canvas.spaced(x, y, text, style.font, style.digit * cell, ink, style.spacing)
    return canvas.text(x, y, text, style.font, style.digit * cell, ink, fit)


def _paint_gloss(canvas: Canvas, style: Style, box: Box, under: Pixels) -> None:
    """Lights from above whatever has been drawn in the box since it looked like `under`. Some cast a shadow."""
    token = (np.asarray(canvas.image.crop(box)) != under).any(axis=2)
    down, across = np.indices(token.shape) / len(token)
    shines = 1 - down, 1 - 1.8 * down, down < 0.5, 1 - 2 * np.hypot(down - 0.3, across - 0.35)
    shine = shines[int(style.dash[0] * 1000) % len(shines)]
    mask = (token * shine * 255 * style.gloss).clip(0, 255).astype(np.uint8)
    canvas.image.paste(WHITE, (round(box[0]), round(box[1])), Image.fromarray(mask))
    if style.dash[1] > 0.45:
        drop = max(1, round(len(token) * (0.02 + style.dash[0] / 4)))
        shadow = np.pad(token, [(2 * drop, drop), (drop, drop)]) * np.uint8(190 * style.gloss)
        shadow = cv2.GaussianBlur(shadow, (0, 0), drop * style.badge_rounding * 2 + 0.1)
        shadow *= ~np.pad(token, [(drop, 2 * drop), (drop, drop)])
        canvas.image.paste(BLACK, (round(box[0]) - drop, round(box[1]) - drop), Image.fromarray(shadow))


def icon_shift(style: Style) -> tuple[float, float]:
    """Which way the number moves to make room for its icon."""
    return ((0, -1), (0, -1), (0, -1), (0, 1), (-1, 0), (-0.6, -0.6), (-0.6, 0.6))[int(style.dash[0] * 1000) % 7]


def _paint_with_icon(canvas: Canvas, style: Style, mark: Mark, centre: tuple[float, float], room: float) -> float:
    """Another design of Patches: the token stays the same, and a small sign gives the shape."""
    (dx, dy), ground = icon_shift(style), canvas.colour_at(*centre)
    ink = style.ink if abs(brightness(style.ink) - brightness(ground)) > 70 else opposite(ground)
    x, y = centre[0] - 0.25 * room * dx / max(abs(dx), abs(dy)), centre[1] - 0.25 * room * dy / max(abs(dx), abs(dy))
    long, stroke = room * (0.16 + 0.25 * style.dash[1]), max(1, room * 0.03)
    short = long * (0.4 + style.badge_rounding / 2)
    sides = {"square": [(0.8 * long,) * 2], "wide": [(long, short)], "tall": [(short, long)], "plain": []}
    for width, height in sides.get(mark.kind, [(long, short), (short, long)]):
        if style.icons == "arrows" and width != height:
            canvas.box(around(x, y, *((width, stroke) if width > height else (stroke, height))), ink)
            for end in (-1, 1):
                tip = (x + end * width / 2, y) if width > height else (x, y + end * height / 2)
                canvas.draw.regular_polygon(
                    (*tip, short / 2), 3, 90 * (end < 0) * 2 - 90 if width > height else 180 * (end > 0), ink
                )
        else:
            canvas.box(
                around(x, y, width, height), ink, style.rounding * short, stroke=stroke * (style.icons != "solid")
            )
    if mark.number is None:
        return 0
    at = centre[0] + ICON_ROOM * room * dx, centre[1] + ICON_ROOM * room * dy
    return canvas.text(*at, str(mark.number), style.font, room * (0.22 + style.badge_rounding / 3), ink, room * 0.5)


def _paint_badge(
    canvas: Canvas, style: Style, kind: str, centre: tuple[float, float], cell: float, colour: Colour, rng: Random
) -> float:
    """Returns the width that a number may take."""
    long, short = style.token_size * cell, style.badge_short * cell
    side = math.sqrt(long * short) * rng.uniform(0.95, 1.14 if short < 0.75 * long else 1.04)
    sides = {"square": [(side, side)], "wide": [(long, short)], "tall": [(short, long)]}
    radius, stroke = style.badge_rounding * short, max(1, cell * rng.uniform(0.012, 0.025))
    if style.tint and canvas.colour_at(*centre) == style.cell:
        canvas.box(around(*centre, cell * 0.98, cell * 0.98), colour, opacity=style.tint)
    if kind == "plain":
        canvas.box(around(*centre, long, long), colour, long)
        return long * 0.85
    if style.badge_look == "contour":
        arm = short * (0.75 + 0.4 * style.dash[1])
        boxes = [around(*centre, *own) for own in sides.get(kind, [(long, arm), (arm, long)])]
        for paint, growth in ((colour, 0), (style.cell, -max(1, cell * (0.012 + style.dash[0] / 9)))):
            for box in boxes:
                canvas.box(grown(box, growth), paint, radius)
        return 0.85 * (short if kind == "tall" else side)
    for width, height in sides.get(kind, [(long, short), (short, long)]):
        box = around(*centre, width, height)
        if style.badge_look != "solid":
            canvas.box(box, colour, radius, opacity=style.tint)
            if style.badge_look == "dashed":
                canvas.dashed_box(box, colour, radius, 1.6 * stroke)
            else:
                canvas.box(box, colour, radius, stroke=2 * stroke)
        elif kind == "cross":
            canvas.box(box, colour, radius, opacity=style.arm_opacity)
            canvas.dashed_box(box, colour, radius, stroke, opacity=rng.uniform(0.1, 1))
        else:
            canvas.box(box, colour, radius)
    return short * rng.uniform(0.9, 1.05) if kind == "tall" else side


def paint_size_tag(
    canvas: Canvas, style: Style, x: float, y: float, cell: float, colour: Colour, text: str, rng: Random
) -> None:
    """The small label in which an app counts the cells of a drawn patch."""
    height = cell * rng.uniform(0.22, 0.4)
    box = around(x, y, height * max(1, 0.45 + 0.36 * len(text)), height)
    ink = mix(colour, rng.choice((WHITE, BLACK)), rng.uniform(0, 0.5))
    if "×" in text and style.badge_rounding < 0.3:  # it needs no box to tell it from a clue
        ink = mix(ink, opposite(canvas.colour_at(x, y)), rng.uniform(0.4, 1))
        canvas.text(x, y, text, style.font, cell * rng.uniform(0.11, 0.26), ink)
        return
    if "×" not in text and style.lines_on_top:  # on a dark dot
        canvas.box(box, mix(colour, BLACK, 0.3 + 2 * style.dash[0]), height, opacity=rng.uniform(0.6, 1))
        canvas.text(x, y, text, style.font, height * rng.uniform(0.4, 0.55), WHITE)
        return
    if rng.random() < 0.35:
        canvas.box(box, style.cell, height / 4, opacity=rng.uniform(0.4, 1))
    elif rng.random() < 0.2:
        canvas.box(box, colour, height / 4)
        ink = opposite(colour)
    canvas.box(box, ink, height * rng.uniform(0.15, 0.35), stroke=cell * rng.uniform(0.012, 0.025))
    canvas.text(x, y, text, style.font, height * rng.uniform(0.4, 0.55), ink)


def paint_pointer(canvas: Canvas, x: float, y: float, size: float, rng: Random) -> None:
    fill, outline = rng.choice(((BLACK, WHITE), (WHITE, BLACK)))
    points = [(x + size * dx, y + size * dy) for dx, dy in (ARROW if rng.random() < 0.75 else HAND)]
    canvas.draw.polygon(points, fill)
    canvas.draw.line([*points, points[0]], outline, max(1, round(size / 14)))


def word(rng: Random) -> str:
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 9))).capitalize()


def paint_other(canvas: Canvas, style: Style, x: float, y: float, cell: float, rng: Random) -> None:
    """Ink that no rectangle puzzle explains: words, letters, icons and blots."""
    colour = rng.choice((against(rng, canvas.colour_at(x, y), 0.5, 1), mix(vivid(rng), opposite(style.cell), 0.3)))
    match choose(rng, word=4, letter=2, icon=3, scribble=2, figures=1):
        case "word":
            canvas.text(x, y + cell * rng.uniform(-0.25, 0.25), word(rng), style.font, cell * 0.3, colour, cell)
        case "letter":
            canvas.text(x, y, rng.choice("ACEFHKMNPRUVWXY#%&@"), style.font, cell * rng.uniform(0.25, 0.6), colour)
        case "figures":
            text = f"{rng.randrange(100)}{rng.choice(':./')}{rng.randrange(10, 100)}"
            canvas.text(x, y, text, style.font, cell * 0.3, colour, cell * 0.95)
        case "icon":
            count, radius, turn = rng.choice((3, 8, 10, 12)), cell * rng.uniform(0.2, 0.42), rng.random() * 6
            reach = [(radius * (1 - 0.55 * (i % 2) * (count > 3)), turn + i * math.tau / count) for i in range(count)]
            canvas.draw.polygon([(x + r * math.cos(a), y + r * math.sin(a)) for r, a in reach], colour)
        case _:
            points = [(x + cell * rng.uniform(-0.4, 0.4), y + cell * rng.uniform(-0.4, 0.4)) for _ in range(7)]
            canvas.draw.line(points, colour, max(1, round(cell * rng.uniform(0.03, 0.2))), joint="curve")
