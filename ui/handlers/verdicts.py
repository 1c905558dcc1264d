"""A verdict as the pages want it, and as they send it back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

from patchlens.formats.writing import write
from patchlens.render.text import letter, lettered
from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.checker import broken_rule
from patchlens.solver.coach.work_verdict import summary
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.deductions import union
from patchlens.solver.errors import InputError
from patchlens.solver.fixes import Likelihood, with_fixes
from patchlens.solver.model import SIDES, Json, Patch, Puzzle, Wall
from patchlens.solver.phrases import sentence
from patchlens.solver.position import SHOWN, checked_played, with_position
from patchlens.solver.result import Doubt, Result
from patchlens.solver.verdict import SOLVED, decide, of_solutions
from patchlens.ui.handlers import library
from patchlens.ui.handlers.call import bad_request, patches_from
from patchlens.words.messages import arguments_of, as_data, id_of, say, sentences, sentences_of, worded

SOLUTIONS_OF = {"unique": 1, "multiple": 2}


def answer_of(result: Result, puzzle: Puzzle, unaccounted: int = 0) -> Json:
    try:
        link = write(puzzle, "puzzlink")
    except InputError:
        link = None
    return (
        result.to_dict()
        | work_of(result)
        | _about_clues(result.message)
        | {
            "doubts": [doubt.to_dict() | {"data": as_data(doubt.message)} for doubt in result.doubts],
            "unaccounted": unaccounted,
            "letters": [letter(position) for position in range(len(result.patches))],
            "lettered": lettered(puzzle, result.patches) if result.patches else "",
            "puzzlink": link,
            "chart": library.chart_id(puzzle),
        }
    )


def _about_clues(message: str) -> Json:
    """The message for a card whose title gives the status. Advice on fixes stands apart, as buttons show them."""
    (first, *rest), advice = sentences_of(message), ""
    if id_of(first) == SOLVED.id:
        first = SHOWN
    elif id_of(first) in ("verdict.none", "verdict.none-with-advice"):
        first, advice = sentence(arguments_of(first)["cause"]), arguments_of(first).get("advice", "")
    offer = say("verdict.fixes-follow") if advice and not rest else ""
    return {"clues_text": worded(sentences(first, *rest, offer)), "clues_advice": worded(advice)}


def work_of(result: Result) -> Json:
    """What the pages get about the player's work, besides the keys of a result."""
    title, text = summary(result)
    counts = {"right": result.right, "total": result.total}
    return counts | {"walls": result.walls, "work_title": worded(title), "work_text": worded(text)}


def solved(puzzle: Puzzle, deadline: Deadline, *, whole: bool, played: Sequence[Patch] = ()) -> Json:
    return answered(with_position(decide(puzzle, deadline), played, deadline), puzzle, deadline, whole=whole)


def answered(
    result: Result, puzzle: Puzzle, deadline: Deadline, *, whole: bool, likelihood: Likelihood | None = None
) -> Json:
    """Unless the board is known to be `whole`, one that only lacks clues is still being typed, and gets no fixes."""
    if result.status == "none" and not whole and (cells := _unaccounted(puzzle, deadline)):
        return answer_of(result, puzzle, cells)
    return answer_of(with_fixes(result, deadline, likelihood), puzzle)


def _unaccounted(puzzle: Puzzle, deadline: Deadline) -> int:
    """At least so many cells are left over, however the patches lie. 0 if a clue fits nowhere, which is an error."""
    with suppress(OutOfTimeError, TooManyCandidatesError):
        if all(candidates := list_candidates(puzzle, deadline)):
            largest = sum(max(mask.bit_count() for mask in own) for own in candidates)
            reached = union([union(own) for own in candidates]).bit_count()
            return puzzle.rows * puzzle.cols - min(largest, reached)
    return 0


def verdict_in(data: Json, deadline: Deadline) -> Result:
    """On the request's puzzle. The page sends back what it was told as `known`, so nothing is proven twice."""
    puzzle, known = Puzzle.from_dict(data.get("puzzle", {})), data.get("known")
    if isinstance(known, dict) and (count := SOLUTIONS_OF.get(str(known.get("status")))):
        tilings = [tuple(sorted(patches_from(known.get(key)))) for key in ("patches", "other_patches")[:count]]
        if len(set(tilings)) == count and not any(broken_rule(puzzle, tiling) for tiling in tilings):
            return of_solutions(puzzle, tilings)
    return decide(puzzle, deadline)


def judged(result: Result, puzzle: Puzzle, data: Json, deadline: Deadline) -> Result:
    """With the request's `played`, `walls` and `unread_marks`."""
    played = checked_played(patches_from(data.get("played", [])), puzzle)
    walls, unread = data.get("walls", []), data.get("unread_marks", [])
    if not (_on_cells(walls, puzzle, [[side] for side in SIDES]) and _on_cells(unread, puzzle, [[]])):
        raise bad_request()
    return with_position(result, played, deadline, walls=starmap(Wall, walls), unread=map(tuple, unread))


def as_read(result: Result, data: Json) -> Result:
    """The page says only whether the reading has `doubts` left."""
    return replace(result, doubts=(Doubt(None, None, say("doubt.unchecked")),) if data.get("doubts") else ())


def _on_cells(items: object, puzzle: Puzzle, endings: list[list[str]]) -> bool:
    """Whether this is a list of [row, col, *ending]."""
    board = Patch(0, 0, puzzle.rows, puzzle.cols)
    return isinstance(items, list) and all(
        isinstance(item, list)
        and [*map(type, item[:2])] == [int, int]
        and board.holds(*item[:2])
        and item[2:] in endings
        for item in items
    )
