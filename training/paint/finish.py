"""What gives an app its depth: soft shadows, glows and bevels on its tiles, and the grain of its ground."""

from random import Random

import numpy as np
from PIL import Image

from training.paint.canvas import Box, Canvas, grown, shifted
from training.paint.layout import Board, Place
from training.paint.noise import noise
from training.paint.style import BLACK, WHITE, Colour, Style, vivid


def paint_under(canvas: Canvas, style: Style, box: Box, radius: float, colour: Colour, cell: float) -> None:
    """To be drawn before a tile or a patch of this colour."""
    reach, strength = cell * (0.02 + style.dash[0] / 4), 0.15 + style.badge_rounding
    match style.depth:
        case "shadow":
            canvas.blurred(shifted(box, 0, reach / 2), BLACK, radius, reach, strength)
        case "relief":
            canvas.blurred(shifted(box, reach, reach), BLACK, radius, reach, strength / 2)
            canvas.blurred(shifted(box, -reach, -reach), WHITE, radius, reach, strength)
        case "glow":
            canvas.blurred(grown(box, reach / 2), colour, radius, reach, 0.4 + strength, stroke=reach)


def paint_bevel(canvas: Canvas, style: Style, tile: Box, cell: float) -> None:
    """Lit from the top left. Only the cells of a board have one, as a patch's is held out."""
    (left, top, right, bottom), width = tile, cell * (0.02 + style.dash[0] / 5)
    for edge in ((left, top, right, top + width), (left, top, left + width, bottom)):
        canvas.box(edge, WHITE, opacity=0.15 + style.badge_rounding)
    for edge in ((left, bottom - width, right, bottom), (right - width, top, right, bottom)):
        canvas.box(edge, BLACK, opacity=0.1 + style.badge_rounding)


def paint_texture(canvas: Canvas, style: Style, board: Board, place: Place, rng: Random) -> None:
    left, top, right, bottom = map(round, grown(place.box(0, 0, board.rows, board.cols), place.cell * style.frame_gap))
    y, x = (np.mgrid[top:bottom, left:right] / place.cell).astype(np.float32)
    period = max(2 / place.cell, rng.uniform(0.03, 0.14))
    match style.texture:
        case "lines":
            mask = y % period < period / 2.5
        case "cloth":
            mask = (y % period < period / 3) * 0.5 + (x % (1.3 * period) < period / 3) * 0.5
        case "wood":
            mask = 0.4 + 0.3 * noise(rng, x.shape[::-1], period * place.cell / 2, rng.uniform(8, 60)).T
        case "clouds":
            mask = 0.5 + 0.4 * noise(rng, x.shape, place.cell * rng.uniform(1.5, 5))
        case _:  # it darkens or pales toward the frame
            inward = np.minimum(np.minimum(x - x.min(), x.max() - x), np.minimum(y - y.min(), y.max() - y))
            mask = 2 * np.exp(-inward / rng.uniform(0.1, 0.9))
    shade, strength = rng.choice((BLACK, BLACK, WHITE)), rng.uniform(0.04, 0.2)
    if style.texture == "clouds" and rng.random() < 0.5:  # coloured lights behind glass
        shade, strength = vivid(rng), 2.5 * strength
    canvas.image.paste(shade, (left, top), Image.fromarray((mask * 255 * strength).clip(0, 255).astype(np.uint8)))
