"""What a player has drawn: fills, outlines and walls, with their size tags, error colours and a drag in progress."""

from collections.abc import Mapping
from random import Random

import numpy as np
from PIL import Image

from training.paint.canvas import Canvas, around, grown
from training.paint.finish import paint_under
from training.paint.layout import Board, Cell, Patch, Place, cells_of
from training.paint.marks import paint_size_tag
from training.paint.style import BLACK, WHITE, Colour, Style, against, brightness, hsv, mix, opposite, vivid

LEAST_FILL = 7  # grey levels by which a fill differs from the board and from its neighbours, as an app would see to


def is_filled(style: Style) -> bool:
    return style.played not in ("walls", "hand") or style.tint > 0


def paint_patches(
    canvas: Canvas, style: Style, board: Board, place: Place, colours: Mapping[Cell, Colour], rng: Random
) -> None:
    painted: dict[Cell, Colour] = {}
    for patch in board.played if style.played != "hand" else ():
        top, left, height, width = patch
        around_it = cells_of((top - 1, left - 1, height + 2, width + 2))
        beside = {style.cell, *(painted[cell] for cell in around_it if cell in painted and _needs_contrast(style))}
        colour = _colour(style, [colours[cell] for cell in cells_of(patch) if cell in colours], rng)
        for _ in range(5):
            if all(_difference(colour, other) * (style.played_opacity or 0.15) >= LEAST_FILL for other in beside):
                break
            colour = mix(colour, rng.choice((opposite(style.cell), vivid(rng))), 0.3)
        painted.update(dict.fromkeys(cells_of(patch), colour))
        _paint_patch(canvas, style, patch, place, colour)
        if style.pattern != "none" and style.played != "walls":
            _paint_pattern(canvas, style, patch, place, colour)
        if style.size_tags:
            _tag_patch(canvas, style, board, patch, place, colour, rng)
        elif style.corner_tags:
            _label_patch(canvas, style, patch, place, rng)


def _needs_contrast(style: Style) -> bool:
    """Whether only their colours part two patches."""
    return style.played == "cells" or (style.played == "fill" and not style.played_inset)


def _difference(one: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _colour(style: Style, clues: list[Colour], rng: Random) -> Colour:
    if len(clues) != 1 or rng.random() < 0.04:  # a drag in progress is grey, an error red
        return rng.choice((against(rng, style.cell, 0.4, 0.8), hsv(0, 0.8, 0.9), vivid(rng)))
    if style.played_colour and not _needs_contrast(style):
        return style.played_colour
    return rng.choice(style.palette or clues)


def paint_walls(canvas: Canvas, style: Style, board: Board, place: Place) -> None:
    if style.played != "walls":
        return
    stroke = max(1, place.cell * style.played_stroke)
    if not style.played_stroke:
        stroke = max(1, style.line_width * place.cell) * (1 + style.tint)
    elif style.grid == "solid":
        stroke = max(stroke, 1 + 1.3 * style.line_width * place.cell)
    for patch in board.played:
        canvas.box(grown(place.box(*patch), stroke / 2), style.wall, stroke=stroke)
    for wall in board.loose:
        canvas.box(grown(place.box(*wall), stroke / 2), style.wall)


def _paint_patch(canvas: Canvas, style: Style, patch: Patch, place: Place, colour: Colour) -> None:
    box, radius = grown(place.box(*patch), -style.played_inset * place.cell), style.played_rounding * place.cell
    match style.played:
        case "walls":
            canvas.box(place.box(*patch), style.wall, opacity=style.tint)
        case "veil":  # a faint wash, outlined like the grid, so that only their round corners part two patches
            line = max(1, style.line_width * place.cell)
            box, radius = place.box(*patch), place.cell * (0.2 + style.played_rounding * 0.6)
            wash = WHITE if brightness(style.cell) < 200 else BLACK
            canvas.box(box, wash, radius, opacity=0.1 + 0.15 * style.played_opacity)
            canvas.box(grown(box, line / 2), style.line, radius, stroke=line)
        case "slab":  # its cells have merged into one tile
            box = grown(place.box(*patch), -style.line_width * place.cell / 2)
            canvas.box(place.box(*patch), style.line if style.grid == "tiles" else style.cell)
            colour, radius = mix(style.cell, colour, style.played_opacity), style.rounding * place.cell
            canvas.box(box, mix(colour, BLACK, 0.25), radius)
            canvas.box((*box[:3], box[3] - 0.06 * place.cell * (style.dash[1] > 0.5)), colour, radius)
        case "cells":
            for cell in cells_of(patch):
                tile = grown(place.box(*cell), -style.line_width * place.cell / 2)
                canvas.box(
                    tile, colour, style.rounding * place.cell * (style.grid == "tiles"), opacity=style.played_opacity
                )
        case look:
            paint_under(canvas, style, box, radius, colour, place.cell * (1 if style.played_opacity > 0.5 else 0.5))
            vanishes = style.dash[1] < 0.45 or (style.size_tags and style.dash[0] < 0.11)  # the grid, under it
            if vanishes and style.played_opacity:
                canvas.box(box, style.cell, radius)
            canvas.box(box, colour, radius, opacity=style.played_opacity)
            if look == "outlined":
                outline = mix(colour, WHITE, style.tint)
                if style.played_colour and style.played_opacity:
                    outline = (style.line, style.wall, opposite(style.cell), BLACK, outline)[
                        int(style.dash[0] * 1000) % 5
                    ]
                canvas.box(box, outline, radius, stroke=place.cell * style.played_stroke)


def _paint_pattern(canvas: Canvas, style: Style, patch: Patch, place: Place, colour: Colour) -> None:
    """In a lighter or darker shade of whatever the patch has, or in its own colour at full strength."""
    box = grown(place.box(*patch), -(style.played_inset + style.played_stroke) * place.cell)
    left, top, right, bottom = map(round, box)
    y, x = np.mgrid[top:bottom, left:right].astype(np.float32)
    x, y, period = (x - place.left) / place.width, (y - place.top) / place.height, 0.03 + 1.3 * style.dash[0]
    inward = np.minimum(np.minimum(x - x.min(), x.max() - x), np.minimum(y - y.min(), y.max() - y))
    slope = (y - patch[0]) / patch[2] * style.dash[1] + (x - patch[1]) / patch[3] * (1 - style.dash[1])
    match style.pattern:
        case "weave":
            mask = (x % period < period / 2.3) * 0.5 + (y % period < period / 2.3) * 0.5
        case "sheen":
            mask = (slope < 0.2 + style.dash[0] * 1.5) * (1 - 1.4 * slope)
        case "aura":
            mask = np.exp(-inward / period * 2)
        case "stitches":
            mask = 2.0 * (np.abs(inward - style.dash[0] / 5) < 0.015) * ((x + y) % (period / 2 + 0.05) < period / 3)
        case "stripes":
            mask = (x + y * (1, -1)[style.lines_on_top]) % period < period / 2
        case "hatching":
            mask = ((x + y) % period < 0.04) | ((x - y) % period < 0.04) & style.lines_on_top
        case "gradient":
            mask = slope
        case "tiles":
            mask = np.maximum(np.abs(x % 1 - 0.5), np.abs(y % 1 - 0.5)) < 0.47 - period / 4
        case "dots":
            mask = np.hypot(x % period - period / 2, y % period - period / 2) < period / 5
        case _:
            mask = np.minimum(y - patch[0], x - patch[1]) < 0.12 + period / 2
    strength = 0.06 + style.badge_rounding * (0.5 if style.pattern in ("stripes", "weave", "dots", "bevel") else 1)
    shade = WHITE if style.dash[1] < 0.5 or style.pattern == "sheen" else BLACK
    if style.played_opacity < 0.4 and style.pattern in ("hatching", "aura", "tiles"):
        shade, strength = colour, 0.2 + 1.5 * strength
    elif style.pattern == "gradient" and style.lines_on_top:  # into another hue
        shade, strength = (colour[1], colour[2], colour[0]), 2 * strength
    canvas.image.paste(shade, (left, top), Image.fromarray((mask * 255 * strength).clip(0, 255).astype(np.uint8)))


def _tag_patch(
    canvas: Canvas, style: Style, board: Board, patch: Patch, place: Place, colour: Colour, rng: Random
) -> None:
    top, left, height, width = patch
    row, col = top + (height - 1) / 2, left + (width - 1) / 2
    free = [cell for cell in cells_of(patch) if cell not in board.marks]
    if not free:
        return
    if (row, col) in board.marks or rng.random() < 0.3:
        row, col = rng.choice(free)
    text = f"{height}×{width}" if style.dash[1] > 0.54 else str(rng.choice((height * width, rng.randint(2, 25))))
    paint_size_tag(canvas, style, *place.centre(row, col), place.cell, colour, text, rng)


def _label_patch(canvas: Canvas, style: Style, patch: Patch, place: Place, rng: Random) -> None:
    """Small print in the patch's corner, and often a dot where its cells meet."""
    top, left, height, width = patch
    if style.dash[1] > 0.46:  # or only its size, on a dot or bare
        down, across = ((1, 1), (1, 1), (-1, 1), (1, -1), (-1, -1))[int(style.dash[0] * 1e4) % 5]
        row, col = top + (height - 1) * (down > 0), left + (width - 1) * (across > 0)
        x, y = place.centre(row + down * rng.uniform(0.22, 0.33), col + across * rng.uniform(0.22, 0.33))
        if style.badge_rounding > 0.18:
            dot = place.cell * rng.uniform(0.24, 0.36)
            canvas.box(around(x, y, dot * (1 + 0.3 * (height * width > 9)), dot), mix(vivid(rng), BLACK, 0.4), dot)
        ink = opposite(canvas.colour_at(x, y))
        canvas.text(x, y, str(height * width), style.font, place.cell * rng.uniform(0.1, 0.16), ink)
        return
    letter = chr(rng.randint(65, 90))
    text = rng.choice((f"{letter} {height}×{width}", f"{letter} {height}x{width}", f"{height}×{width}"))
    x, y = place.centre(top - 0.5 + rng.uniform(0.13, 0.2), left - 0.4 + 0.045 * len(text))
    ink = mix(style.cell, opposite(canvas.colour_at(x, y)), 0.85)
    canvas.text(x, y, text, style.font, place.cell * rng.uniform(0.09, 0.14), ink, place.cell * 0.75)
    if style.dash[1] < 0.45:
        for row, col in cells_of((top + 1, left + 1, height - 1, width - 1)):
            canvas.box(around(*place.centre(row - 0.5, col - 0.5), *[place.cell * 0.05] * 2), ink, place.cell)
