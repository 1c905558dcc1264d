"""What the pages print or save: puzzles at hand, a new set of them, and the marks of checked sheets."""

import base64
import io
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from patchlens.classroom.rows import VERDICTS, Row, row_of
from patchlens.classroom.spreadsheet import for_spreadsheet
from patchlens.options import chosen, parse_numbers, parse_size
from patchlens.render.paper.lettering import EM_PIXELS, Lettering, tidy
from patchlens.solver.coach.explanation import DIFFICULTIES
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.games import GAMES
from patchlens.solver.generator.generation import another, generate
from patchlens.solver.limits import MAX_PDF_PAGES
from patchlens.solver.model import Content, Json, Puzzle
from patchlens.solver.result import Doubt, Result
from patchlens.solver.verdict import decide
from patchlens.ui.handlers.call import SECONDS, Call, Reply, bad_request, corners_from, message_from
from patchlens.ui.handlers.verdicts import judged, verdict_in
from patchlens.words.messages import say, sentences, worded

if TYPE_CHECKING:
    from patchlens.render.paper.sheet import Item

STEP_SECONDS = 0.5  # after which a page hears how far its set has got


def sheet(call: Call) -> Json | Reply:
    """With `remarks`, just the warnings about the PDF, for which nothing is solved or drawn."""
    from patchlens.render.paper.sheet import Item, level_of, remarks  # noqa: PLC0415 - few visits need the PDF library

    data, items = call.json(), []
    for board in (boards := _listed(data, "puzzles")):
        puzzle = Puzzle.from_dict(board.get("puzzle", {}))
        share = call.deadline.within(
            0 if data.get("remarks") else SECONDS / min(len(boards), 4)
        )  # none starves another
        result = _doubted(decide(puzzle, share), board)
        items.append(Item(puzzle, result, tidy(str(board.get("title") or "")), _lettering(board)))
    if data.get("remarks"):
        return {"remarks": [[position, worded(text)] for position, text in remarks(items, *_paging(data))]}
    return _pdf([item._replace(level=level_of(item.result, call.deadline)) for item in items], data)


def new_set(call: Call) -> Json | Reply:
    """A PDF of `count` new puzzles, no two alike, and one to a page unless it says otherwise.

    A page that shows progress sends those that are `made` so far. If the set is not whole soon, it gets `more` instead.
    """
    from patchlens.render.paper.sheet import Item, level_of  # noqa: PLC0415

    data, soon = call.json(), Deadline(STEP_SECONDS)
    game, size, count = chosen("game", data.get("game"), GAMES), parse_size(data.get("size")), data.get("count")
    level = chosen("level", data["difficulty"], DIFFICULTIES) if data.get("difficulty") else None
    if type(count) is not int or not 1 <= count <= MAX_PDF_PAGES:
        raise InputError("bad-option", say("sheet.bad-count", count=MAX_PDF_PAGES))
    make = partial(generate, game, *size, Random(), level, call.deadline, parse_numbers(data.get("numbers") or None))
    earlier = _listed(data, "made")[:count] if data.get("made") else []
    made = {Puzzle.from_dict(one.get("puzzle", {})): one.get("level") for one in earlier}
    known = len(made)
    try:
        while len(made) < count:
            if "made" in data and soon.passed and len(made) > known:
                return {"more": [{"puzzle": one.to_dict(), "level": made[one]} for one in list(made)[known:]]}
            if (puzzle := another(make, made)) in made:
                raise InputError("no-puzzle", say("sheet.too-few-different", count=len(made)))
            made[puzzle] = level or level_of(decide(puzzle, call.deadline), call.deadline)
        results = [decide(puzzle, call.deadline) for puzzle in made]
        call.deadline.check()
    except OutOfTimeError:
        raise InputError("timeout", say("sheet.set-timeout", made=len(made), count=count)) from None
    title, lettering = tidy(str(data.get("title") or "")), _lettering(data)
    items = [
        Item(puzzle, result, title, lettering, chosen("level", own, DIFFICULTIES) if own else "")
        for (puzzle, own), result in zip(made.items(), results, strict=True)
    ]
    return _pdf(items, {"per_page": 1} | data)


def marks(call: Call) -> Json | Reply:
    """The `sheets` as they stand on the page, corrections included: as rows, or in the `format` csv or pdf."""
    data = call.json()
    sheets = _listed(data, "sheets")
    results = [_checked(one, call.deadline) for one in sheets]
    rows = list(map(_judged_row, sheets, results))
    if data.get("format") == "csv":
        return Reply(for_spreadsheet(rows), "text/csv; charset=utf-16")
    if data.get("format") != "pdf":
        return {"rows": list(map(_row, rows, results))}
    from patchlens.classroom.marked_sheets import MarkedSheets, Photo  # noqa: PLC0415

    marked = MarkedSheets(io.BytesIO(), str(data.get("paper", "a4")))
    for one, row, result in zip(sheets, rows, results, strict=True):
        corners = corners_from(one["corners"]) if one.get("corners") else None
        photo = Photo(str(one.get("preview") or ""), str(one.get("crop") or ""), corners)
        marked.add(row, result, photo, _lettering(one))
    marked.write(packed := io.BytesIO())
    return Reply(packed.getvalue(), "application/pdf")


def _judged_row(sheet: Json, result: Result) -> Row:
    """A `verdict` that the teacher gave stands, and the note says so."""
    row = row_of(tidy(str(sheet.get("name") or "")), result)
    if sheet.get("verdict") not in VERDICTS:
        return row
    return row._replace(verdict=sheet["verdict"], note=worded(sentences(say("marks.by-hand"), row.note)))


def _row(row: Row, result: Result) -> Json:
    """The row as the page lists it. The least `urgency` needs a look most."""
    faults = {"mistakes": result.mistakes, "stray_walls": result.stray_walls}
    return row._asdict() | faults | {"score": row.score, "urgency": VERDICTS.index(row.verdict)}


def _listed(data: Json, key: str) -> list[Json]:
    if not isinstance(items := data.get(key), list) or not all(isinstance(item, dict) for item in items):
        raise bad_request()
    if not items:
        raise InputError("empty", say("sheet.nothing"))
    return items


def _paging(data: Json) -> tuple[str, int | None, bool]:
    return str(data.get("paper", "a4")), data.get("per_page"), bool(data.get("name_line"))


def _pdf(items: "list[Item]", data: Json) -> Reply:
    from patchlens.render.paper.sheet import make_sheet  # noqa: PLC0415

    paper, per_page, name_line = _paging(data)
    return Reply(make_sheet(items, paper, per_page, bool(data.get("answers")), name_line).pdf, "application/pdf")


def _checked(sheet: Json, deadline: Deadline) -> Result:
    if not sheet.get("puzzle"):
        return Result("error", str(sheet.get("message") or ""), None)
    puzzle = Puzzle.from_dict(sheet["puzzle"])
    result = judged(verdict_in(sheet, deadline), puzzle, sheet, deadline)
    boards = (2 if sheet.get("among_others") else 1) if sheet.get("pictured") else None
    return replace(_doubted(result, sheet), boards=boards)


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
        doubts = tuple(map(_doubt_from, board.get("doubts") or ()))
    except (AttributeError, KeyError, TypeError):
        raise bad_request() from None
    if not all(side is None or type(side) is int for doubt in doubts for side in doubt[:2]):
        raise bad_request()
    return replace(result, doubts=doubts)


def _doubt_from(sent: Json) -> Doubt:
    others = tuple(None if other is None else Content(**other) for other in sent.get("alternatives", ()))
    return Doubt(sent["row"], sent["col"], message_from(sent.get("data"), str(sent.get("message", ""))), others)
