"""A verdict as the pages want it, and as they send it back."""

from contextlib import suppress

from patchlens.formats.writing import write
from patchlens.pictures.lettering import letter, lettered
from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.checker import broken_rule
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.deductions import union
from patchlens.solver.errors import InputError
from patchlens.solver.fixes import Likelihood, with_fixes
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.ui import library
from patchlens.ui.handlers.call import for_page, patches_from

SOLUTIONS_OF = {"unique": 1, "multiple": 2}


def answer_of(result: Result, puzzle: Puzzle, unaccounted: int = 0) -> Json:
    try:
        link = write(puzzle, "puzzlink")
    except InputError:
        link = None
    return result.to_dict() | {
        "message": for_page(result.message),
        "unaccounted": unaccounted,
        "letters": [letter(position) for position in range(len(result.patches))],
        "lettered": lettered(puzzle, result.patches) if result.patches else "",
        "puzzlink": link,
        "chart": library.chart_id(puzzle),
    }


def solved(puzzle: Puzzle, deadline: Deadline, *, whole: bool, likelihood: Likelihood | None = None) -> Json:
    """Unless the board is known to be `whole`, one that only lacks clues is still being typed, and gets no fixes."""
    result = decide(puzzle, deadline)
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
        tilings = [tuple(patches_from(known.get(key))) for key in ("patches", "other_patches")[:count]]
        if not any(broken_rule(puzzle, tiling) for tiling in tilings):
            return Result(known["status"], "", puzzle, None, *tilings)  # type: ignore[arg-type]
    return decide(puzzle, deadline)
