"""What the Solve page asks."""

import base64
import json
from dataclasses import replace

from patchlens.formats.reading import read_puzzles
from patchlens.formats.writing import write
from patchlens.options import Options
from patchlens.pictures.colours import Colour, patch_colours, to_hex
from patchlens.pictures.drawing import draw
from patchlens.pictures.lettering import letter, lettered
from patchlens.solver.checker import broken_rule
from patchlens.solver.errors import InputError
from patchlens.solver.explanation import explain
from patchlens.solver.fixes import with_fixes
from patchlens.solver.limits import MAX_IMAGE_BYTES
from patchlens.solver.model import Cell, Content, Json, Puzzle
from patchlens.solver.narration import Step
from patchlens.solver.verdict import decide
from patchlens.sources import is_picture
from patchlens.ui import library
from patchlens.ui.handlers.call import Call, Reply, bad_request, patches_from
from patchlens.vision.image_formats import IMAGE_SUFFIXES

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}


def setup(_: Call) -> Json:
    samples = [path.name for path in library.screenshots()]
    return {"samples": samples, "most_bytes": MAX_IMAGE_BYTES, "image_suffixes": IMAGE_SUFFIXES}


def read(call: Call) -> Json:
    """An upload or a paste, as a puzzle. `seen` is what the page sends back with each solve: colours and guesses."""
    if not is_picture(call.body):
        puzzle = next(read_puzzles(call.body, Options())).puzzle
        if isinstance(puzzle, InputError):
            raise puzzle
        return {"puzzle": puzzle.to_dict(), "doubts": [], "shot": None}
    from patchlens.screenshot.shot import read_screenshot  # noqa: PLC0415 - the solver answers before OpenCV has loaded

    call.deadline.check()  # the caller may have left while a large image waited for its turn
    shot = read_screenshot(call.body, _options(call), call.deadline)
    whole = {"preview": _data_url(shot.preview()), "corners": shot.corners()}
    if shot.result.puzzle is None or shot.reading is None:
        return {"refusal": shot.result.message, "whole": whole}
    seen = {
        "badges": [[*cell, *colour] for cell, colour in shot.badges().items()],
        "guesses": [
            [*cell, content, round(chance, 4)]
            for cell, guesses in shot.reading.guesses.items()
            for content, chance, unread in guesses
            if not unread and (content or len(guesses) > 1)
        ],
    }
    result = shot.result.to_dict()
    picture = {"crop": _data_url(shot.crop()), "rows": shot.reading.grid.rows, "cols": shot.reading.grid.cols}
    return {"puzzle": result["puzzle"], "doubts": result["doubts"], "shot": picture | {"seen": seen}, "whole": whole}


def solve(call: Call) -> Json:
    data = call.json()
    puzzle, (badges, chances) = Puzzle.from_dict(data.get("puzzle", {})), _seen(data)
    result = with_fixes(decide(puzzle, call.deadline), call.deadline, lambda *guess: chances.get(guess, 0))
    try:
        link = write(puzzle, "puzzlink")
    except InputError:
        link = None
    return result.to_dict() | {
        "letters": [letter(position) for position in range(len(result.patches))],
        "colours": [to_hex(colour) for colour in patch_colours(result.patches, badges)],
        "lettered": lettered(puzzle, result.patches) if result.patches else "",
        "puzzlink": link,
        "chart": library.chart_id(puzzle),
    }


def steps(call: Call) -> Json:
    puzzle = Puzzle.from_dict(call.json().get("puzzle", {}))
    explanation = explain(decide(puzzle, call.deadline), call.deadline)
    return explanation.to_dict() | {"steps": [staged(step) for step in explanation.steps]}


def staged(step: Step) -> Json:
    return step.to_dict() | {"stages": [stage.to_dict() for stage in step.stages]}


def picture(call: Call) -> Reply:
    data = call.json()
    puzzle, patches, kind = (
        Puzzle.from_dict(data.get("puzzle", {})),
        patches_from(data.get("patches")),
        str(data.get("kind")),
    )
    if kind not in MEDIA_TYPES or broken_rule(puzzle, patches):
        raise bad_request()
    return Reply(draw(puzzle, patches, _seen(data)[0], kind), MEDIA_TYPES[kind])


def _options(call: Call) -> Options:
    options = Options.checked(size=call.query.get("size"))
    if "corners" not in call.query:
        return options
    try:
        corners = tuple((float(x), float(y)) for x, y in json.loads(call.query["corners"]))
    except (TypeError, ValueError, RecursionError, OverflowError):
        raise bad_request() from None
    if len(corners) != 4 or not all(-1 <= share <= 2 for corner in corners for share in corner):
        raise bad_request()
    return replace(options, corners=corners)


def _seen(data: Json) -> tuple[dict[Cell, Colour], dict[tuple[Cell, Content | None], float]]:
    seen = data.get("seen") or {"badges": [], "guesses": []}
    try:
        badges = {(row, col): (int(r) % 256, int(g) % 256, int(b) % 256) for row, col, r, g, b in seen["badges"]}
        chances = {
            ((row, col), Content(*content) if content else None): float(chance)
            for row, col, content, chance in seen["guesses"]
        }
    except (KeyError, TypeError, ValueError, OverflowError):
        raise bad_request() from None
    return badges, chances


def _data_url(jpeg: bytes | None) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg or b'').decode()}"
