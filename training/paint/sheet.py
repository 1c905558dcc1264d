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
    by_hand, firm = style.played == "hand", style.worksheet and style.medium in ("one_bit", "copy")
    work = paint_handwork(canvas, board, place, rng, wordy=wordy, firm=firm) if by_hand else Handwork()
    if style.paper and rng.random() < 0.28:
        show_through(canvas, _back(canvas, style, board, place, rng), place.cell, rng)
    if style.paper and rng.random() < (0.02 if style.medium == "photo" else 0.26):
        paint_streak(canvas, board, place, rng)
    return work


def _back(front: Canvas, style: Style, board: Board, place: Place, rng: Random) -> Canvas:
    """Another pupil's sheet, which lies almost behind this one."""
    back, slip = Canvas(*front.image.size, WHITE), place.cell * rng.choice((0.04, 0.12, 0.4))
    rows, cols = (max(3, side + rng.choice((0, 0, rng.randint(-2, 3)))) for side in (board.rows, board.cols))
    left = front.image.width - place.left - (board.cols + cols) / 2 * place.width
    place = replace(place, left=left + rng.gauss(0, slip), top=place.top + rng.gauss(0, slip))
    other = random_board(rng, style, rows, cols, 4)
    paint_board(back, replace(style, cell=WHITE), other, place, rng)
    paint_handwork(back, other, place, rng, wordy=0.1, firm=False)
    return back
