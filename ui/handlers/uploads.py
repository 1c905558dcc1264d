"""The `read` handler, which finds the boards in an upload or a paste."""

import json
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from patchlens.formats.reading import read_puzzles
from patchlens.inputs.sources import is_picture, no_board_on_any_page, shows_no_board
from patchlens.options import Options
from patchlens.solver.deadline import OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.position import checked_played
from patchlens.ui.handlers.call import Call, bad_request, corners_from
from patchlens.ui.handlers.verdicts import answer_of, solved
from patchlens.words.messages import say, worded

if TYPE_CHECKING:
    from patchlens.reader.pictured import PicturedBoard

MOST_LISTED = 200  # puzzles of a text
MOST_NOTES = 3


def read(call: Call) -> Json:
    """The boards of the upload. A PDF or a TIFF is read one `page` of its `pages` at a time.

    `notes` say what was passed over, `refusal` why a picture gave no board, and `remark` which frame was read.
    An upload that is `alone` is no part of a list.
    """
    nothing: Json = {"boards": [], "notes": [], "refusal": None, "page": None, "pages": None}
    nothing |= {"preview": "", "remark": ""}
    return nothing | (_picture(call) if is_picture(call.body) else _text(call))


def _text(call: Call) -> Json:
    """The boards of a text. A lone puzzle comes with its verdict; of several, only the one picked will be solved."""
    entries, late = [], []
    try:
        for entry in islice(read_puzzles(call.body, Options(), call.deadline), MOST_LISTED + 1):
            entries.append(entry)  # noqa: PERF402 - those before a time-out are kept
    except OutOfTimeError:
        if not entries:
            raise
        late = [worded(say("upload.timeout", count=len(entries)))]
    boards, errors = [], []
    for puzzle, line, name, drawn, title in entries[:MOST_LISTED]:
        if isinstance(puzzle, InputError):
            errors.append(puzzle)
            continue
        try:
            played = checked_played(drawn, puzzle)
        except InputError as error:
            played = ()
            errors.append(error)
        title = title or ("" if name is None else str(name))
        place = title or (worded(say("name.line", line=line)) if line else "")
        answer = solved(puzzle, call.deadline, whole=False, played=played) if len(entries) == 1 and not late else None
        board: Json = {"puzzle": puzzle.to_dict(), "doubts": [], "played": played, "shot": None}
        board |= {"walls": [], "unread_marks": []}
        boards.append(board | {"answer": answer, "name": place, "titled": bool(title)})
    if not boards:
        raise errors[0]
    notes = late + [worded(error.message) for error in errors[:MOST_NOTES]]
    if len(errors) > MOST_NOTES:
        notes.append(worded(say("upload.more-errors", count=len(errors) - MOST_NOTES)))
    if len(entries) > MOST_LISTED:
        notes.insert(0, worded(say("upload.first-only", count=MOST_LISTED)))
    return {"boards": boards, "notes": notes}


def _picture(call: Call) -> Json:
    # The solver answers before OpenCV has loaded.
    from patchlens.inputs.opening import count_pages  # noqa: PLC0415
    from patchlens.reader.entry import read_page  # noqa: PLC0415
    from patchlens.reader.last_frame import remark_on, without_remark  # noqa: PLC0415

    call.deadline.check()  # the caller may have left while a large image waited for its turn
    pages, options = count_pages(call.body), _options(call)
    page = None if pages is None else _page(call)
    every = page is not None or "every" in call.query  # boards of other scales take several times as long to find
    try:
        shots = read_page(call.body, page, options, call.deadline, every=every).boards
    except InputError as error:
        if pages is None:
            raise
        return {"notes": [worded(error.message)], "page": page, "pages": pages}  # the other pages may be fine
    boards = [board_of(without_remark(shot), shot.result.puzzle) for shot in shots if shot.result.puzzle]
    refusal = None if boards else _refusal(shots[0], call.body, among_pages=(pages or 1) > 1 and not options.corners)
    remark = worded(remark_on(shots[0]))
    alone = "alone" in call.query and len(boards) == 1 and not (pages or remark)
    looks = {"preview": shots[0].preview_url(file_will_do=alone), "remark": remark}
    notes = [worded(shot.result.message) for shot in shots if boards and not shot.result.puzzle][:MOST_NOTES]
    return {"boards": boards, "notes": notes, "refusal": refusal, "page": page, "pages": pages} | looks


def board_of(shot: "PicturedBoard", puzzle: Puzzle, *, crop: bool = True) -> Json:
    """A pictured board as JSON. Its `seen` has the colours and guesses, which the page sends back with each solve."""
    seen = {
        "badges": [[*cell, *colour] for cell, colour in shot.badges().items()],
        "guesses": [
            [*cell, content, round(chance, 4)]
            for cell, guesses in (shot.reading.guesses.items() if shot.reading else ())
            for content, chance, unread in guesses
            if not unread and (content or len(guesses) > 1)
        ],
    }
    answer = answer_of(shot.result, puzzle)
    return {key: answer[key] for key in ("puzzle", "doubts", "played", "walls", "unread_marks")} | {
        "shot": _grid(shot, puzzle) | {"crop": shot.crop_url(enlarged=False) if crop else "", "seen": seen},
        "answer": answer,
        "name": "" if shot.result.page is None else worded(say("name.page", page=shot.result.page)),
        "titled": True,
    }


def _refusal(shot: "PicturedBoard", data: bytes, *, among_pages: bool) -> Json:
    """Why a picture gave no board. `blank` marks a bare page among others, and `cause` is the message less its page."""
    result = shot.result
    blank = among_pages and shows_no_board(result) and result.reason != "other-game"
    message = say("place.page", page=result.page, message=result.message) if among_pages else result.message
    message = no_board_on_any_page(data).message if blank else message
    anyway = shot.refused is not None and result.reason == "other-game"
    grid = _grid(shot, shot.refused) if shot.refused and anyway else {}
    return grid | {"message": worded(message), "cause": worded(result.message), "blank": blank, "anyway": anyway}


def _grid(shot: "PicturedBoard", puzzle: Puzzle) -> Json:
    return {"rows": puzzle.rows, "cols": puzzle.cols, "corners": shot.corners()}


def _page(call: Call) -> int:
    try:
        return int(call.query.get("page", "1"))
    except ValueError:
        raise bad_request() from None


def _options(call: Call) -> Options:
    options = replace(Options.checked(size=call.query.get("size")), anyway="anyway" in call.query)
    if "corners" not in call.query:
        return options
    try:
        corners = json.loads(call.query["corners"])
    except (ValueError, RecursionError):
        raise bad_request() from None
    return replace(options, corners=corners_from(corners))
