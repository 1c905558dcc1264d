"""Examples for the cell network, cut from small drawn boards."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from patchlens.vision.picture import Floats, Picture, Pixels, placement
from patchlens.vision.views import CELL_SPAN, CELL_VIEW, KINDS, NO_DIGIT, PLACES, zoom_view
from training.paint.board import Board, Cell, Place, paint_board, random_board
from training.paint.canvas import Canvas, around, grown
from training.paint.marks import Mark, paint_other, paint_pointer
from training.paint.style import Style, against, invent
from training.paint.wear import worn

IGNORED = -100  # a label that the loss skips
SIDE = 4  # cells
SMALLEST_DIGIT = 6.5  # pixels: a person cannot read less either
EMPTY = Mark("empty")


def examples(rng: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Views of one board, each with its label: kind, three digits, and the ink's x, y and log size."""
    style = invent(rng)
    cell = rng.uniform(56, 100) if style.digit > 0.2 else rng.uniform(90, 130)
    stretch = rng.uniform(0.8, 1.25) if rng.random() < 0.08 else 1
    place = Place(cell * 0.4, cell * 0.4, cell * stretch, cell)
    canvas = Canvas(round(cell * (SIDE * stretch + 0.8)), round(cell * (SIDE + 0.8)), style.page)
    board = random_board(rng, style, SIDE, SIDE, rng.choice((2, 2, 3, 4)))
    inks = paint_board(canvas, style, board, place, rng)
    marks, decoys = _add_decoys(canvas, style, board, place, rng)

    least = max(15, SMALLEST_DIGIT * cell / min((ink for ink in inks.values() if ink), default=cell))
    scale = min(1, least * (max(cell, least) / least) ** rng.random() / cell)
    picture = Picture(worn(canvas.image, scale, rng))
    shrink = placement(0, 0, picture.width / canvas.image.width, picture.height / canvas.image.height)
    to_picture = shrink @ placement(place.left, place.top, place.width, place.height)

    busy = bool(board.played) or style.grid == "centre_dots"  # such empty cells have more to teach
    for row, col in product(range(SIDE), repeat=2):
        mark = marks.get((row, col), EMPTY)
        if mark is EMPTY and (row, col) not in decoys and rng.random() < (0.4 if busy else 0.8):
            continue
        x, y = col + 0.5 + style.offset[0], row + 0.5 + style.offset[1]
        size = inks.get((row, col), 0) / cell
        span = CELL_VIEW / CELL_SPAN * rng.uniform(0.93, 1.08)
        centre_x, centre_y = col + 0.5 + rng.gauss(0, 0.035), row + 0.5 + rng.gauss(0, 0.035)
        window = placement(centre_x - span / 2, centre_y - span / 2, span / CELL_VIEW)
        ink = [(x - centre_x) / span, (y - centre_y) / span, np.log(size / span)] if size else [IGNORED] * 3
        view = picture.sample(to_picture @ window, CELL_VIEW, CELL_VIEW)
        yield view, np.array([KINDS.index(mark.kind), *_digits(mark), *ink])
        if size and rng.random() < (0.9 if size < 0.3 else 0.3):
            x, y = x + size * rng.gauss(0, 0.12), y + size * rng.gauss(0, 0.12)
            view = zoom_view(picture, to_picture, x, y, size * rng.uniform(0.8, 1.3))
            yield view, np.array([IGNORED, *_digits(mark), *[IGNORED] * 3])


def _digits(mark: Mark) -> list[int]:
    if mark.kind in ("empty", "other"):
        return [IGNORED] * PLACES
    digits = [] if mark.number is None else [int(digit) for digit in reversed(str(mark.number))]
    return digits + [NO_DIGIT] * (PLACES - len(digits))


def _add_decoys(
    canvas: Canvas, style: Style, board: Board, place: Place, rng: Random
) -> tuple[dict[Cell, Mark], set[Cell]]:
    """Returns all marks, and the cells that are empty in spite of some ink."""
    marks, decoys, cell = dict(board.marks), set(), place.cell
    for spot in product(range(SIDE), range(SIDE)):
        x, y = place.centre(*spot)
        luck = rng.random()
        if luck < 0.035:
            reach = cell * (0.3 if spot in marks else 0.4)
            size = cell * rng.uniform(0.2, 0.4 if spot in marks else 0.6)
            if spot not in marks or style.digit > 0.22:
                paint_pointer(canvas, x + rng.uniform(-reach, reach), y + rng.uniform(-reach, reach), size, rng)
        elif luck < 0.055:  # the keyboard's cursor
            box = grown(place.box(*spot), -cell * rng.uniform(0, 0.07))
            canvas.box(box, against(rng, style.cell, 0.2, 1), style.rounding * cell, stroke=cell * 0.06)
        elif spot in marks or luck > 0.125:
            continue
        elif luck < 0.07:
            size = cell * rng.uniform(0.04, 0.16)
            canvas.box(around(x, y, size * rng.uniform(0.7, 1.4), size), against(rng, style.cell, 0.2, 1), size)
        else:
            paint_other(canvas, style, x, y, cell, rng)
            marks[spot] = Mark("other")
        decoys.add(spot)
    return marks, decoys
