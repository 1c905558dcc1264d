"""Asks the wall network about a board on paper, where a stroke may be as thin as the printed line beside it."""

from dataclasses import replace

from patchlens.vision.arrays import frozen
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.imaging import imaging
from patchlens.vision.levels import BOARDS_SAY
from patchlens.vision.picture import Floats, Pixels
from patchlens.vision.sides import listed
from patchlens.vision.views import WALL_SPAN, wall_input

MOST_CELLS = 900  # a larger board would take a phone's memory, and its cells are too small to draw in


def with_close_look(board: BoardOdds, view: Pixels) -> BoardOdds:
    """The board's odds, with the wall network's say on each side. `view` is its close view."""
    if board.filled.size > MOST_CELLS:
        return board
    half = WALL_SPAN // 2
    planes = imaging.run_network("wall", wall_input(view[None, half:-half, half:-half]))[0]
    walls, struck = (
        frozen(BOARDS_SAY * coarse + (1 - BOARDS_SAY) * _on_sides(*close))
        for coarse, close in ((board.walls, planes[:4]), (board.struck, planes[4:]))
    )
    return replace(board, walls=walls, struck=struck)


def _on_sides(up: Floats, right: Floats, down: Floats, left: Floats) -> Floats:
    """The mean of what the corners at both ends of each side say of it."""
    return listed(up[1:, 1:-1] + down[:-1, 1:-1], right[1:-1, :-1] + left[1:-1, 1:]) / 2
