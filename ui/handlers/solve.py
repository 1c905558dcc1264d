"""What the Solve page asks about a puzzle."""

from dataclasses import replace

from patchlens.decoding.image_formats import IMAGE_SUFFIXES
from patchlens.render.colours import Colour
from patchlens.solver.checker import broken_rule
from patchlens.solver.coach.explanation import explain
from patchlens.solver.coach.hints import coach
from patchlens.solver.coach.narration import Step
from patchlens.solver.limits import MAX_IMAGE_BYTES
from patchlens.solver.model import Cell, Content, Json, Puzzle
from patchlens.solver.result import Result
from patchlens.ui import library
from patchlens.ui.handlers.call import Call, Reply, bad_request, for_page, patches_from
from patchlens.ui.handlers.verdicts import answered, as_read, judged, verdict_in, work_of


def setup(_: Call) -> Json:
    samples = [[path.name, library.label(path)] for path in library.screenshots()]
    return {"samples": samples, "most_bytes": MAX_IMAGE_BYTES, "image_suffixes": IMAGE_SUFFIXES}


def solve(call: Call) -> Json:
    data = call.json()
    puzzle, chances = Puzzle.from_dict(data.get("puzzle", {})), _seen(data)[1]
    result, whole = judged(verdict_in(data, call.deadline), puzzle, data, call.deadline), bool(data.get("whole"))
    answer = answered(result, puzzle, call.deadline, whole=whole, likelihood=lambda *guess: chances.get(guess, 0))
    return answer | work_of(as_read(result, data))


def hint(call: Call) -> Json:
    """For both pages."""
    data = call.json()
    puzzle = Puzzle.from_dict(data.get("puzzle", {}))
    result = judged(as_read(verdict_in(data, call.deadline), data), puzzle, data, call.deadline)
    found = coach(result, result.played, call.deadline)
    stages = tuple(replace(stage, text=for_page(stage.text)) for stage in found.stages)
    return replace(found, stages=stages).to_dict() | work_of(found.result)


def steps(call: Call) -> Json:
    explanation = explain(verdict_in(call.json(), call.deadline), call.deadline)
    return explanation.to_dict() | {"steps": [staged(step) for step in explanation.steps]}


def staged(step: Step) -> Json:
    return step.to_dict() | {"stages": [stage.to_dict() for stage in step.stages]}


def picture(call: Call) -> Reply:
    """The solution as SVG. The page makes its own PNG from that."""
    data = call.json()
    puzzle, patches = Puzzle.from_dict(data.get("puzzle", {})), patches_from(data.get("patches"))
    if broken_rule(puzzle, patches):
        raise bad_request()
    solved = Result("unique", "", puzzle, patches=tuple(patches), badges=_seen(data)[0])
    return Reply(solved.picture("svg"), "image/svg+xml")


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
