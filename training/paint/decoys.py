"""Ink on a board that is neither a clue nor a patch: pointers, cursors, dots and stray marks."""

from itertools import product
from random import Random

from training.paint.canvas import Canvas, around, grown
from training.paint.layout import Board, Cell, Place
from training.paint.marks import Mark, paint_other, paint_pointer
from training.paint.style import Style, against


def paint_decoys(
    canvas: Canvas, style: Style, board: Board, place: Place, rng: Random, rate: float = 1
) -> tuple[dict[Cell, Mark], set[Cell]]:
    """Returns all marks, and the cells that are empty in spite of some ink."""
    marks, decoys, cell = dict(board.marks), set(), place.cell
    for spot in product(range(board.rows), range(board.cols)):
        x, y = place.centre(*spot)
        luck = rng.random() / rate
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
