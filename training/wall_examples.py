"""Examples for the wall network: worked boards on paper."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

from patchlens.vision.picture import Floats, Picture, Pixels, placement
from patchlens.vision.views import WALL_SPAN, close_view
from training.cell_examples import IGNORED
from training.paint.board import paint_board
from training.paint.canvas import Canvas
from training.paint.layout import Place, random_board, sides_under, walls_of
from training.paint.photo import bent, random_bend
from training.paint.sheet import paint_work
from training.paint.style import invent
from training.paint.wear import worn

SIZES = ((4, 5), (5, 5), (5, 6), (6, 6), (6, 7))
MARGIN = 0.6  # cells of the page around the board


def examples(rng: Random) -> Iterator[tuple[Pixels, Floats]]:
    """One view. For each corner of a cell, its label gives the walls that meet there, and then the struck-out lines."""
    style, (rows, cols) = invent(rng, 1), rng.choice(SIZES)
    style = style if style.worksheet or rng.random() < 0.2 else invent(rng, 1)  # verdicts are mostly on worksheets
    cell = rng.uniform(*(80, 120) if style.medium == "one_bit" else (60, 84) if style.worksheet else (40, 64))
    place = Place(MARGIN * cell, MARGIN * cell, cell, cell)
    canvas = Canvas(round((cols + 2 * MARGIN) * cell), round((rows + 2 * MARGIN) * cell), style.page)
    board = random_board(rng, style, rows, cols, rng.choice((3, 4, 5, 7, 7)))
    # With many walls that close nothing, the network has to look at each side, and cannot guess it from the others.
    for _ in range(rng.choice((0, 1, 2, 3, 4))):
        row, col = rng.randrange(1, rows), rng.randrange(1, cols)
        lone = rng.choice(((row, rng.randrange(cols), 0, 1), (rng.randrange(rows), col, 1, 0)))
        lone = lone if rng.random() < 0.93 else rng.choice(((row, 0, 0, cols), (0, col, rows, 0)))  # like a streak
        board = replace(board, loose=[*board.loose, lone])
    paint_board(canvas, style, board, place, rng)
    work = paint_work(canvas, style, board, place, rng, wordy=0.35)

    # A little of a photo's bend is left once the page is flattened. A scan's lines fall unevenly on its pixels.
    bend = random_bend(
        rng, canvas.image.size, cell, rng.uniform(0.005, 0.04 if style.medium == "photo" else 0.02) * style.harshness
    )
    image = Image.fromarray(bent(np.asarray(canvas.image), bend))
    picture = Picture(worn(image, style, cell, rng.choice((1, 1, rng.uniform(24 / cell, 1) ** style.harshness)), rng))
    shrink = placement(0, 0, picture.width / image.width, picture.height / image.height)
    slip = placement(rng.gauss(0, 0.015), rng.gauss(0, 0.015), rng.gauss(1, 0.002), rng.gauss(1, 0.002))
    view = close_view(picture, shrink @ placement(place.left, place.top, cell) @ slip, cols, rows)
    half = WALL_SPAN // 2
    label = np.concatenate([_at_corners(*walls_of(board)), _at_corners(*sides_under(board, work.struck))])
    yield view[half:-half, half:-half].copy(), label


def _at_corners(across: Floats, down: Floats) -> Floats:
    """Whether a line leads up, right, down and left from each corner. The board's own border is no wall."""
    label = np.full((4, len(across) + 1, down.shape[1] + 1), IGNORED, np.float32)
    label[0, 1:, 1:-1] = label[2, :-1, 1:-1] = across
    label[1, 1:-1, :-1] = label[3, 1:-1, 1:] = down
    return label
