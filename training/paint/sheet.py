"""A printed page with all that a player and a scanner add to it."""

from dataclasses import replace
from random import Random

from training.paint.board import paint_board
from training.paint.canvas import Canvas
from training.paint.handwork import Handwork, paint_handwork
from training.paint.layout import Board, Place, random_board
from training.paint.scanner import paint_streak, show_through
from training.paint.style import WHITE, Style


def paint_work(canvas: Canvas, style: Style, board: Board, place: Place, rng: Random, *, wordy: float) -> Handwork:
    """Draws nothing on a screen. `wordy` is the chance that the player writes in the cells."""
    work = paint_handwork(canvas, style, board, place, rng, wordy=wordy) if style.played == "hand" else Handwork()
    if style.paper and rng.random() < 0.25:
        show_through(canvas, _back(canvas, style, board, place, rng), place.cell, rng)
    if style.paper and rng.random() < (0.02 if style.medium == "photo" else 0.26):
        paint_streak(canvas, board, place, rng)
    return work


def _back(front: Canvas, style: Style, board: Board, place: Place, rng: Random) -> Canvas:
    """Another pupil's sheet. It is most like work where its walls or its bold frame lie behind lines of this one."""
    back, slip = Canvas(*front.image.size, WHITE), rng.choice((0.03, 0.06, 0.12, 0.3))
    sides, corner, cell = (board.rows, board.cols), (0, 0), place.cell
    if rng.random() < 0.6:  # a puzzle of another size
        corner, cell = (rng.randint(0, sides[0]), rng.randint(0, sides[1])), cell * rng.uniform(0.75, 1.35)
        sides = sides[0] + rng.randint(-1, 2), sides[1] + rng.randint(-1, 2)
    x, y = place.centre(*(line + rng.gauss(-0.5, slip) for line in corner))
    top, left = y - sides[0] * cell * (2 * corner[0] > board.rows), x - sides[1] * cell * (2 * corner[1] > board.cols)
    place = Place(front.image.width - left - sides[1] * cell, top, cell, cell)
    other = random_board(rng, style, *sides, 4)
    paint_board(back, replace(style, cell=WHITE), other, place, rng)
    paint_handwork(back, style, other, place, rng, wordy=0.1)
    return back
