"""The sheet that both pages offer to print."""

from dataclasses import replace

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
        items.append(Item(puzzle, _doubted(result, board), str(board.get("title") or "")))
    made = make_sheet(items, str(data.get("paper", "a4")), data.get("per_page"), bool(data.get("answers")))
    return Reply(made.pdf, "application/pdf")


def _doubted(result: Result, board: Json) -> Result:
    try:
        places = [(doubt["row"], doubt["col"]) for doubt in board.get("doubts") or ()]
    except (KeyError, TypeError):
        raise bad_request() from None
    if not all(side is None or type(side) is int for place in places for side in place):
        raise bad_request()
    return replace(result, doubts=tuple(Doubt(row, col, "") for row, col in places))
