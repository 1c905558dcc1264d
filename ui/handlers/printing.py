"""The sheet that both pages offer to print."""

import base64
from dataclasses import replace

from patchlens.printing.lettering import EM_PIXELS, Lettering, tidy
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.result import Doubt, Result
from patchlens.solver.verdict import decide
from patchlens.ui.handlers.call import SECONDS, Call, Reply, bad_request


def sheet(call: Call) -> Reply:
    from patchlens.printing.sheet import Item, make_sheet  # noqa: PLC0415 - few visits need the PDF library

    data = call.json()
    boards = data.get("puzzles")
    if not isinstance(boards, list) or not all(isinstance(board, dict) for board in boards):
        raise bad_request()
    items = []
    for board in boards:
        puzzle = Puzzle.from_dict(board.get("puzzle", {}))
        result = decide(puzzle, call.deadline.within(SECONDS / min(len(boards), 4)))  # one hard board starves no other
        items.append(Item(puzzle, _doubted(result, board), tidy(str(board.get("title") or "")), _lettering(board)))
    made = make_sheet(items, str(data.get("paper", "a4")), data.get("per_page"), bool(data.get("answers")))
    return Reply(made.pdf, "application/pdf")


def _lettering(board: Json) -> Lettering | None:
    if not (drawn := board.get("lettering")):
        return None
    try:
        width, ink = drawn["width"], base64.b64decode(drawn["ink"])
    except (KeyError, TypeError, ValueError):
        raise bad_request() from None
    if type(width) is not int or not 0 < width <= len(ink) <= 2 * EM_PIXELS * width or len(ink) % width:
        raise bad_request()
    return Lettering(width, ink)


def _doubted(result: Result, board: Json) -> Result:
    try:
        places = [(doubt["row"], doubt["col"]) for doubt in board.get("doubts") or ()]
    except (KeyError, TypeError):
        raise bad_request() from None
    if not all(side is None or type(side) is int for place in places for side in place):
        raise bad_request()
    return replace(result, doubts=tuple(Doubt(row, col, "") for row, col in places))
