"""A nudge for a player, built on the rectangles that they have drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from patchlens.solver.candidates import TooManyCandidatesError
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.explanation import steps
from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.narration import Step
from patchlens.solver.phrases import block_name
from patchlens.solver.result import Result
from patchlens.solver.search import FASTEST, Drawn, solutions


@dataclass(frozen=True)
class Hint:
    message: str = ""
    wrong: Patch | None = None  # a drawn rectangle that is part of no solution
    steps: tuple[Step, ...] = ()  # up to and including the next patch


def hint(puzzle: Puzzle, drawn: Sequence[Patch], deadline: Deadline) -> Hint:
    """Points out the first rectangle that cannot be right; if all can be, gives the steps to one more."""
    try:
        result = _completed(puzzle, drawn, deadline)
        if not result.patches:
            if not _completed(puzzle, (), deadline).patches:
                return Hint("This board has no solution, so one of its clues must be wrong.")
            wrong = next(p for i, p in enumerate(drawn, 1) if not _completed(puzzle, drawn[:i], deadline).patches)
            return Hint(f"The rectangle on {block_name(wrong)} cannot be right. Erase it and look again.", wrong)
        found = []
        for step in steps(result, deadline, drawn):
            found.append(step)
            if step.patch:
                return Hint(steps=tuple(found))
    except (OutOfTimeError, TooManyCandidatesError):
        return Hint("This board is too open to find a hint in time. Draw a few more rectangles and ask again.")
    if len(drawn) == len(result.patches):
        return Hint("The board is complete.")
    return Hint("All is well so far. From here the board can be finished in several ways, so try one.")


def _completed(puzzle: Puzzle, drawn: Sequence[Patch], deadline: Deadline) -> Result:
    """The verdict on the board with these patches fixed."""
    found = list(solutions(puzzle, deadline, FASTEST, [Drawn(patch) for patch in drawn]))
    if len(found) > 1:
        return Result("multiple", "", puzzle, None, found[0], found[1])
    return Result("unique", "", puzzle, None, found[0]) if found else Result("none", "", puzzle)
