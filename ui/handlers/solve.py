"""What the Solve page asks about a puzzle."""

from patchlens.inputs.image_formats import IMAGE_SUFFIXES
from patchlens.render.colours import Colour
from patchlens.solver.checker import broken_rule
from patchlens.solver.coach.explanation import explain
from patchlens.solver.coach.hints import coach
from patchlens.solver.coach.narration import Step, technique_name
from patchlens.solver.coach.stages import Stage
from patchlens.solver.limits import MAX_IMAGE_BYTES
from patchlens.solver.model import Cell, Content, Json, Puzzle
from patchlens.solver.result import Result
from patchlens.ui.handlers.call import Call, Reply, bad_request, message_from, patches_from
from patchlens.ui.handlers.verdicts import answered, as_read, judged, verdict_in, work_of
from patchlens.words.messages import id_of, worded


def setup(_: Call) -> Json:
    return {"most_bytes": MAX_IMAGE_BYTES, "image_suffixes": IMAGE_SUFFIXES}


def solve(call: Call) -> Json:
    data = call.json()
    puzzle, chances = Puzzle.from_dict(data.get("puzzle", {})), _seen(data)[1]
    result, whole = judged(verdict_in(data, call.deadline), puzzle, data, call.deadline), bool(data.get("whole"))
    answer = answered(result, puzzle, call.deadline, whole=whole, likelihood=lambda *guess: chances.get(guess, 0))
    return answer | work_of(as_read(result, data))


def hint(call: Call) -> Json:
    """For both pages. The position is `tried` if hints have changed it."""
    data = call.json()
    puzzle = Puzzle.from_dict(data.get("puzzle", {}))
    result = judged(as_read(verdict_in(data, call.deadline), data), puzzle, data, call.deadline)
    found = coach(result, result.played, call.deadline, own=not data.get("tried"))
    return found.to_dict() | {"stages": list(map(_stage, found.stages))} | work_of(found.result)


def steps(call: Call) -> Json:
    explanation = explain(verdict_in(call.json(), call.deadline), call.deadline)
    return explanation.to_dict() | {"steps": [staged(step) for step in explanation.steps]}


def staged(step: Step) -> Json:
    return step.to_dict() | {"name": worded(technique_name(step.technique)), "stages": list(map(_stage, step.stages))}


def _stage(stage: Stage) -> Json:
    """`cases_are` says what its cases are: forced moves, cases of one claim, or the steps of a proof."""
    first = id_of(stage.cases[0].title) if stage.cases else ""
    return stage.to_dict() | {"cases_are": {"title.move": "moves", "title.case": "cases"}.get(first, "proof")}


def reword(call: Call) -> Json:
    """The `messages` of stored doubts, in the present language."""
    if not isinstance(messages := call.json().get("messages"), list):
        raise bad_request()
    return {"texts": [worded(message_from(data)) for data in messages]}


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
