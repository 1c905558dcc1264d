"""One frame of a camera or a shared tab. The view's last board is remembered, which makes the next reading cheap."""

import threading
from typing import TYPE_CHECKING

from patchlens.inputs.sources import is_pdf, is_picture
from patchlens.options import Options
from patchlens.solver.model import Json
from patchlens.ui.handlers.call import Call, bad_request
from patchlens.ui.handlers.uploads import board_of

if TYPE_CHECKING:
    from patchlens.reader.pictured import PicturedBoard

MOST_VIEWS = 8  # one that is forgotten is only slower, for one frame
MOST_PIXELS = 1920**2  # of a picture that is remembered; the page sends no more
ASKEW = 0.002  # of a frame's side

_last: dict[str, "PicturedBoard"] = {}  # the latest last
_lock = threading.Lock()


def frame(call: Call) -> Json:
    """A call with no picture ends the `view`. A game is `won` when its board shows the solution and no clues."""
    view = call.query.get("view", "")
    if not is_picture(call.body):
        call.json()
        _remember(view, None)
        return {}
    if is_pdf(call.body):
        raise bad_request()
    # The solver answers before OpenCV has loaded.
    from patchlens.inputs.opening import open_picture  # noqa: PLC0415
    from patchlens.reader.entry import read_picture  # noqa: PLC0415

    picture, last = open_picture(call.body, None, call.deadline), _last.get(view)
    if last and last.picture and last.picture.pixels.shape != picture.pixels.shape:
        last = None
    board = read_picture(picture, Options(), call.deadline, last=last).main_board()
    result = board.result
    if not result.puzzle:
        return {"board": None, "won": result.reason == "finished-board" and bool(result.played)}
    solved_before = last is not None and bool(last.result.patches)
    if (result.patches or not solved_before) and picture.width * picture.height <= MOST_PIXELS:
        call.deadline.check()  # the view may have ended meanwhile
        _remember(view, board)
    return {"board": board_of(board, result.puzzle, crop=not _upright(board)), "won": False}


def _remember(view: str, board: "PicturedBoard | None") -> None:
    with _lock:
        _last.pop(view, None)
        if board:
            _last[view] = board
        for old in list(_last)[:-MOST_VIEWS]:
            del _last[old]


def _upright(board: "PicturedBoard") -> bool:
    """Such a board the page cuts out itself, and only when it has changed."""
    (left, top), (right, level), _, (plumb, bottom) = board.corners() or [[0, 0]] * 4
    return left < right and top < bottom and max(abs(level - top), abs(plumb - left)) < ASKEW
