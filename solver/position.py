"""Judges the rectangles that a player has drawn against all of a puzzle's solutions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.result import Result
from patchlens.solver.search import FASTEST, Drawn, Solution, solutions


class Witnesses:
    """Finds a solution that keeps some rectangles. It searches only where those already known do not settle it."""

    def __init__(self, result: Result, deadline: Deadline) -> None:
        self._result, self._deadline = result, deadline
        self._known = [solution for solution in (result.patches, result.other_patches) if solution]

    def keeping(self, drawn: Sequence[Drawn]) -> Solution | None:
        """None if there is none. Raises `OutOfTimeError` rather than guess."""
        for solution in self._known:
            if all(rectangle.kept_by(solution) for rectangle in drawn):
                return solution
        if self._result.status == "unique" or (puzzle := self._result.puzzle) is None:
            return None
        board = Patch(0, 0, puzzle.rows, puzzle.cols)
        if not all(board.contains(rectangle.patch) for rectangle in drawn):
            return None
        if found := next(solutions(puzzle, self._deadline, FASTEST, drawn), None):
            self._known.append(found)
        return found


def with_position(result: Result, played: Iterable[Sequence[int]], deadline: Deadline) -> Result:
    """The result with `played`, `mistakes` and `unfinished`. A rectangle not judged in time is in `played` alone."""
    patches = tuple(dict.fromkeys(Patch(*patch) for patch in played))
    witnesses, mistakes, unfinished = Witnesses(result, deadline), [], []
    with suppress(OutOfTimeError):
        for patch in _in_no_solution(patches, witnesses) if result.patches else ():
            if not witnesses.keeping([Drawn(patch, may_grow=True)]):
                mistakes.append(patch)
            else:
                unfinished.append(patch)
    return replace(result, played=patches, mistakes=tuple(mistakes), unfinished=tuple(unfinished))


def _in_no_solution(patches: Sequence[Patch], witnesses: Witnesses) -> Iterator[Patch]:
    """Most of what a player draws is right, so one search clears many patches at once."""
    if witnesses.keeping([Drawn(patch) for patch in patches]):
        return
    if half := len(patches) // 2:
        yield from _in_no_solution(patches[:half], witnesses)
        yield from _in_no_solution(patches[half:], witnesses)
    else:
        yield from patches


def checked_played(played: object, puzzle: Puzzle) -> tuple[Patch, ...]:
    """A user's list of rectangles, or None for none. Raises `InputError` unless all lie on the board."""
    if played is None:
        return ()
    if not isinstance(played, list | tuple):
        raise _invalid(f"'played' is {quoted(played)}; give a list of [top, left, height, width].")
    if len(played) > MAX_SIDE**2:
        raise InputError("too-large", f"'played' has {len(played):,} rectangles; give at most {MAX_SIDE**2:,}.")
    board = Patch(0, 0, puzzle.rows, puzzle.cols)
    for number, item in enumerate(played, 1):
        if not isinstance(item, list | tuple) or len(item) != 4 or any(type(side) is not int for side in item):
            fault = "must be four whole numbers: [top, left, height, width]"
        elif min(item[2:]) < 1:
            fault = "has no cells; its height and width must be 1 or more"
        elif not board.contains(Patch(*item)):
            fault = f"lies off the {puzzle.rows} × {puzzle.cols} board; it is [top, left, height, width], from 0"
        else:
            continue
        raise _invalid(f"Rectangle {number} of 'played' {fault}.")
    return tuple(Patch(*item) for item in played)


def _invalid(message: str) -> InputError:
    return InputError("invalid-puzzle", message)
