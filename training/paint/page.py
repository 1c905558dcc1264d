"""What surrounds a board on a page: cards, toolbars, labels, text and other grids."""

import string
from itertools import product
from random import Random

import numpy as np
from PIL import Image

from training.paint.canvas import Box, Canvas, around, grown
from training.paint.layout import Board, Place
from training.paint.marks import paint_other, word
from training.paint.noise import small_print
from training.paint.style import Style, against, choose, mix, surface, vivid


def paint_surroundings(canvas: Canvas, style: Style, board: Board, place: Place, rng: Random) -> None:
    """Everything but the board, which is drawn last."""
    cell = place.cell
    box = grown(place.box(0, 0, board.rows, board.cols), (style.frame_gap + style.frame) * cell)
    if style.paper and rng.random() < 0.8:
        _paint_print(canvas, style, box, cell, rng)
        return
    _paint_wallpaper(canvas, style, cell, rng)
    for _ in range(rng.choice((0, 0, 1, 2, 3))):
        _paint_window(canvas, style, cell, rng)
    for share in (0.45, 0.6):  # a window, then a card
        if rng.random() < share:
            side = cell * rng.choice((rng.uniform(0.1, 1.2), rng.uniform(0, 3)))
            above, below = (rng.choice((side, cell * rng.uniform(0.8, 4))) for _ in "ab")
            card = box[0] - side, box[1] - above, box[2] + side, box[3] + below
            radius = cell * rng.uniform(0, 0.4)
            canvas.box(card, rng.choice((style.page, style.page, style.cell, surface(rng))), radius)
            if rng.random() < 0.4:
                canvas.box(card, against(rng, style.page, 0.05, 1), radius, stroke=cell * rng.uniform(0.01, 0.08))
    if rng.random() < 0.12:  # the board fills a window, under its title bar
        bar = box[0], box[1] - cell * rng.choice((rng.uniform(0.6, 1.2), rng.uniform(0.9, 1.1))), box[2], box[1]
        corner = rng.choice((0, 0.25 * cell))
        canvas.box((*bar[:3], bar[3] + corner), against(rng, style.cell, 0.03, 0.6), corner)
        ink = against(rng, canvas.colour_at(bar[0] + 2, bar[3] - 2), 0.5, 1)
        canvas.text((bar[0] + bar[2]) / 2, (bar[1] + bar[3]) / 2, word(rng), style.font, cell * 0.3, ink)
        for i in range(rng.randint(1, 3)):
            paint_other(canvas, style, bar[2] - cell * (0.5 + 0.8 * i), (bar[1] + bar[3]) / 2, cell * 0.5, rng)
        box = bar[0], bar[1], box[2], box[3]
    elif rng.random() < 0.2:
        box = _paint_labels(canvas, style, board, place, box, rng)
    for direction, edge in ((-1, box[1]), (1, box[3])):
        for _ in range(rng.choice((0, 1, 2, 3))):
            near = edge + direction * cell * rng.choice((0, rng.uniform(0.05, 0.5), rng.uniform(0.1, 1.2)))
            edge = near + direction * cell * rng.choice((1, rng.uniform(0.4, 1.6)))
            _paint_bar(canvas, style, (box[0], min(near, edge), box[2], max(near, edge)), cell, rng)
    if rng.random() < 0.25:  # a side panel
        width, gap = cell * rng.uniform(1, 4), cell * rng.uniform(0.1, 1)
        left = rng.choice((box[2] + gap, box[0] - gap - width))
        step = cell * rng.uniform(0.7, 1.5)
        for i in range(rng.randint(1, 6)):
            _paint_bar(canvas, style, (left, box[1] + i * step, left + width, box[1] + (i + 0.85) * step), cell, rng)


def _paint_print(canvas: Canvas, style: Style, box: Box, cell: float, rng: Random) -> None:
    """On each side a column of text, a heading, a rule or the edge of the page."""
    width, height = canvas.image.size
    for side in range(4):
        near = grown(box, cell * rng.choice((rng.uniform(0.12, 0.6), rng.uniform(0.3, 2.5))))
        beyond = (
            (0, 0, width, near[1]),
            (near[2], 0, width, height),
            (0, near[3], width, height),
            (0, 0, near[0], height),
        )
        left, top, right, bottom = map(round, beyond[side])
        if right - left < 2 or bottom - top < 2:
            continue
        match choose(rng, bare=4, text=3, heading=2 * (side % 2 == 0), rule=1, table=1.5):
            case "text":
                mask = small_print(rng, (bottom - top, right - left), cell * rng.uniform(0.14, 0.4))
                canvas.image.paste(style.ink, (left, top), Image.fromarray(mask))
            case "heading":
                size, text = cell * rng.uniform(0.2, 0.6), f"{word(rng)} {rng.randrange(400)}"
                y = top + size / 2 if side else bottom - size / 2
                canvas.text(rng.uniform(box[0] + cell, box[2] - cell), y, text, style.font, size, style.ink)
            case "rule":
                canvas.box((left, top, right, bottom), style.ink, stroke=cell * rng.uniform(0.02, 0.08))
            case "table":
                canvas.box((left, top, right, bottom), rng.choice((surface(rng), vivid(rng))))


def _paint_wallpaper(canvas: Canvas, style: Style, cell: float, rng: Random) -> None:
    size = canvas.image.size
    match choose(rng, plain=65, gradient=20, texture=7, squared=8):
        case "gradient":
            tones = [[mix(style.page, vivid(rng), rng.uniform(0, 0.5)) for _ in range(2)] for _ in range(2)]
            canvas.image.paste(Image.fromarray(np.array(tones, np.uint8)).resize(size, Image.Resampling.BILINEAR))
        case "texture":
            side = rng.randint(3, 14)
            other = against(rng, style.page, 0.05, 0.6)
            tile = np.array(
                [[mix(style.page, other, rng.random()) for _ in range(side)] for _ in range(side)], np.uint8
            )
            canvas.image.paste(Image.fromarray(np.tile(tile, (size[1] // side + 1, size[0] // side + 1, 1))))
        case "squared":
            step, colour = cell * rng.uniform(0.2, 0.6), against(rng, style.page, 0.04, 0.2)
            for at in np.arange(0, max(size), step):
                canvas.box((at, 0, at + 1, size[1]), colour)
                canvas.box((0, at, size[0], at + 1), colour)


def _paint_window(canvas: Canvas, style: Style, cell: float, rng: Random) -> None:
    """Another program: a table of oblong cells, or lines of text."""
    left, top = (rng.uniform(-0.2, 0.9) * side for side in canvas.image.size)
    height = cell * rng.uniform(0.3, 1.2)
    width, rows, cols = height * rng.uniform(2.2, 4), rng.randint(2, 12), rng.randint(1, 5)
    ground = surface(rng)
    line, ink, ruled = against(rng, ground, 0.1, 0.6), against(rng, ground, 0.5, 1), rng.random() < 0.6
    canvas.box((left, top, left + cols * width, top + rows * height), ground)
    for row, col in product(range(rows), range(cols)):
        x, y = left + (col + 0.5) * width, top + (row + 0.5) * height
        if ruled:
            canvas.box(around(x, y, width + 1, height + 1), line, stroke=1)
        if rng.random() < 0.7:
            canvas.text(x, y, str(rng.randrange(1000)) if ruled else word(rng), style.font, height * 0.42, ink)


def _paint_labels(canvas: Canvas, style: Style, board: Board, place: Place, box: Box, rng: Random) -> Box:
    """Coordinates beside the frame. Returns the box that includes them."""
    reach, height = place.cell * rng.uniform(0.25, 0.55), place.cell * rng.uniform(0.18, 0.38)
    ink = against(rng, canvas.colour_at(box[0] - reach, box[1]), 0.3, 1)
    letters, both = rng.random() < 0.5, rng.random() < 0.2
    for col in range(board.cols):
        for y in (box[1] - reach, box[3] + reach)[: 1 + both]:
            text = string.ascii_uppercase[col % 26] if letters else str(col + 1)
            canvas.text(place.centre(0, col)[0], y, text, style.font, height, ink)
    for row in range(board.rows):
        for x in (box[0] - reach, box[2] + reach)[: 1 + both]:
            canvas.text(x, place.centre(row, 0)[1], str(row + 1), style.font, height, ink)
    return grown(box, reach + height)


def _paint_bar(canvas: Canvas, style: Style, box: Box, cell: float, rng: Random) -> None:
    """A title, a toolbar or a row of buttons."""
    left, top, right, bottom = box
    middle, height = (top + bottom) / 2, bottom - top
    count = min(rng.choice((1, 1, 2, 2, 3, 4, 5)), max(1, int((right - left) / cell / 1.3)))
    look, gap = choose(rng, text=3, filled=4, outlined=3), cell * rng.choice((0, rng.uniform(0.05, 0.4)))
    fill, radius = rng.choice((style.cell, surface(rng), vivid(rng))), height * rng.choice((0, 0.15, 0.5))
    step = (right - left + gap) / count
    width = min(step - gap, height) if rng.random() < 0.2 else step - gap
    for i in range(count):
        x = left + i * step + (step - gap) / 2
        if look == "filled":
            canvas.box(around(x, middle, width, height), fill, radius)
        if look == "outlined":
            canvas.box(around(x, middle, width, height), style.line, radius, stroke=cell * min(style.line_width, 0.05))
        if width <= height and rng.random() < 0.7:
            paint_other(canvas, style, x, middle, width * 0.8, rng)
            continue
        text = rng.choice((word(rng), f"{word(rng)} {rng.randrange(99)}", f"0:{rng.randrange(10, 60)}"))
        ink = against(rng, canvas.colour_at(x, middle), 0.4, 1)
        canvas.text(x, middle, text, style.font, height * rng.uniform(0.22, 0.5), ink, width * 0.9)
