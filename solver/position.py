"""Judges the rectangles and walls that a player has drawn against all of a puzzle's solutions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import starmap
from typing import TypeVar

from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Cell, Patch, Puzzle, Wall
from patchlens.solver.result import Result, Work
from patchlens.solver.solutions import FASTEST, Drawn, Solution, Stroke, solutions
from patchlens.solver.verdict import SOLVED
from patchlens.words.messages import id_of, say, sentences, sentences_of

SomeStroke = TypeVar("SomeStroke", Drawn, Wall)

# To a player, "Solved" means that they have finished. Until then, one of these takes its place.
SHOWN, HIDDEN = say("verdict.solution-shown"), say("verdict.solution-hidden")


class Witnesses:
    """Finds a solution that keeps some strokes. It searches only where those already known do not settle it."""

    def __init__(self, result: Result, deadline: Deadline) -> None:
        self._result, self._deadline = result, deadline
        self.known = {solution: _owners(solution) for solution in (result.patches, result.other_patches) if solution}

    def keeping(self, drawn: Sequence[Stroke]) -> Solution | None:
        """None if there is none. Raises `OutOfTimeError` rather than guess."""
        for solution, owners in self.known.items():
            if all(_kept(stroke, owners) for stroke in drawn):
                return solution
        if self._result.status == "unique" or (puzzle := self._result.puzzle) is None:
            return None
        board = Patch(0, 0, puzzle.rows, puzzle.cols)
        if not all(board.contains(stroke.patch) for stroke in drawn if isinstance(stroke, Drawn)):
            return None
        if found := next(solutions(puzzle, self._deadline, FASTEST, drawn), None):
            self.known[found] = _owners(found)
        return found

    def settled(self, rectangles: Sequence[Patch], walls: Sequence[Wall]) -> tuple[list[Drawn], Solution] | None:
        """Which rectangles must grow, keeping all that can be as they are, and a solution in which they do."""
        drawn = [Drawn(patch) for patch in rectangles]
        if solution := self.keeping([*drawn, *walls]):
            return drawn, solution
        drawn = [Drawn(patch, may_grow=True) for patch in rectangles]
        if not (solution := self.keeping([*drawn, *walls])):
            return None
        owners, others = self.known[solution], self._result.status != "unique"
        for index, exact in enumerate(map(Drawn, rectangles)):
            if _kept(exact, owners):
                drawn[index] = exact
            elif others and (found := self.keeping([*drawn[:index], exact, *drawn[index + 1 :], *walls])):
                drawn[index], solution, owners = exact, found, self.known[found]
        return drawn, solution


def _owners(solution: Solution) -> dict[Cell, Patch]:
    return {cell: patch for patch in solution for cell in patch.cells()}


def _kept(stroke: Stroke, owners: dict[Cell, Patch]) -> bool:
    if isinstance(stroke, Wall):
        return not owners[stroke.row, stroke.col].contains(stroke.across)
    owner = owners.get(stroke.patch[:2])
    return owner is not None and (owner.contains(stroke.patch) if stroke.may_grow else owner == stroke.patch)


def with_position(
    result: Result,
    played: Iterable[Sequence[int]],
    deadline: Deadline,
    *,
    walls: Iterable[Wall] = (),
    unread: Iterable[Cell] = (),
) -> Result:
    """The result with the verdict on the player's work. What is not judged in time accuses nobody, and is `unsure`.

    A rectangle that is too small may yet grow, but not through one of the `walls`, which are lines that cannot move.
    Of the walls that border a played rectangle, the result keeps only those that hold it back.
    """
    patches = tuple(dict.fromkeys(Patch(*patch) for patch in played))
    lines, marks = _on_board(walls, result.puzzle), tuple(sorted(set(unread)))
    loose = tuple(sorted(lines.difference(*(patch.outline() for patch in patches)) if lines else ()))
    result = replace(result, played=patches, walls=loose, unread_marks=marks)
    if not result.patches:
        return replace(result, mistakes=(), unfinished=(), stray_walls=(), work=None, right=0)
    witnesses = Witnesses(result, deadline)
    mistakes, unfinished, stray = list[Patch](), list[Patch](), list[Wall]()
    holding = list[Wall]()
    together = None  # until it is known
    with suppress(OutOfTimeError):
        for patch, _ in _in_no_solution([Drawn(patch) for patch in patches], witnesses):
            growing, around = Drawn(patch, may_grow=True), lines.intersection(patch.outline())
            if witnesses.keeping([growing, *sorted(around)]):
                unfinished.append(patch)
            else:
                mistakes.append(patch)
                holding += _in_no_solution(sorted(around), witnesses) if witnesses.keeping([growing]) else ()
        stray.extend(_in_no_solution(loose, witnesses))
        sound = [patch for patch in patches if patch not in mistakes]
        together = bool(witnesses.settled(sound, sorted(set(loose) - set(stray))))
    right = max(len(set(patches).intersection(solution)) for solution in witnesses.known)
    work: Work
    if mistakes or stray or together is False:
        work = "wrong"
    elif marks or together is None:
        work = "unsure"
    else:
        work = "done" if right == len(result.patches) else "right-so-far" if patches or loose else "untouched"
    return replace(
        result,
        message=_headed(result.message, SOLVED if work in ("done", "untouched") else SHOWN),
        mistakes=tuple(mistakes),
        unfinished=tuple(unfinished),
        walls=tuple(sorted({*loose, *holding})),
        stray_walls=tuple(stray),
        work=work,
        right=right,
    )


def without_solution(result: Result) -> Result:
    """For a player who is still at work."""
    message = result.message if result.work == "done" else _headed(result.message, HIDDEN)
    return replace(result, message=message, patches=(), other_patches=())


def _headed(message: str, head: str) -> str:
    """The message with this head, if it opens by saying that the solution is the only one."""
    first, *rest = sentences_of(message)
    return sentences(head, *rest) if id_of(first) in (SOLVED.id, SHOWN.id) else message


def _on_board(walls: Iterable[Wall], puzzle: Puzzle | None) -> set[Wall]:
    """The board's own border is no wall."""
    board = Patch(0, 0, puzzle.rows, puzzle.cols) if puzzle else Patch(0, 0, 0, 0)
    return {wall for wall in starmap(Wall, walls) if board.contains(wall.across)}


def _in_no_solution(strokes: Sequence[SomeStroke], witnesses: Witnesses) -> Iterator[SomeStroke]:
    """Most of what a player draws is right, so one search clears many strokes at once."""
    if witnesses.keeping(strokes):
        return
    if half := len(strokes) // 2:
        yield from _in_no_solution(strokes[:half], witnesses)
        yield from _in_no_solution(strokes[half:], witnesses)
    else:
        yield from strokes


def checked_played(played: object, puzzle: Puzzle) -> tuple[Patch, ...]:
    """A user's list of rectangles, or None for none. Raises `InputError` unless all lie on the board."""
    if played is None:
        return ()
    if not isinstance(played, list | tuple):
        raise _invalid(say("played.no-list", value=quoted(played)))
    if len(played) > MAX_SIDE**2:
        raise InputError("too-large", say("played.too-many", count=len(played), most=MAX_SIDE**2))
    board = Patch(0, 0, puzzle.rows, puzzle.cols)
    for number, item in enumerate(played, 1):
        if not isinstance(item, list | tuple) or len(item) != 4 or any(type(side) is not int for side in item):
            fault = "malformed"
        elif min(item[2:]) < 1:
            fault = "empty"
        elif not board.contains(Patch(*item)):
            fault = "off-board"
        else:
            continue
        raise _invalid(say(f"played.bad-rectangle.{fault}", number=number, rows=puzzle.rows, cols=puzzle.cols))
    return tuple(Patch(*item) for item in played)


def _invalid(message: str) -> InputError:
    return InputError("invalid-puzzle", message)
