"""The public functions."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from patchlens.options import Options
from patchlens.solver import explanation
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.fixes import with_fixes
from patchlens.solver.hints import Hint, coach
from patchlens.solver.model import Puzzle
from patchlens.solver.position import checked_played
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.sources import read_file


def solve(puzzle: Puzzle | Mapping[str, Any], *, timeout: float = 10) -> Result:
    """Solve a puzzle, or puzzle JSON, and prove whether the solution is the only one, within `timeout` seconds."""
    return _solved(_as_puzzle(puzzle), Deadline(timeout))


def explain(puzzle: Puzzle | Mapping[str, Any] | Result, *, timeout: float = 10) -> explanation.Explanation:
    """Solve a puzzle in steps that a person can follow, and rate it."""
    deadline = Deadline(timeout)
    result = puzzle if isinstance(puzzle, Result) else _solved(_as_puzzle(puzzle), deadline)
    return explanation.explain(result, deadline)


def hint(
    puzzle: Puzzle | Mapping[str, Any] | Result, played: Sequence[Sequence[int]] | None = None, *, timeout: float = 10
) -> Hint:
    """The one next thing to do, after drawing these [top, left, height, width] rectangles, the latest last.

    Without `played`, those of the puzzle JSON or of the result are used.
    """
    deadline = Deadline(timeout)
    if isinstance(puzzle, Result):
        drawn = puzzle.played if played is None or not puzzle.puzzle else checked_played(played, puzzle.puzzle)
        return coach(puzzle, drawn, deadline)
    board = _as_puzzle(puzzle)
    drawn = checked_played(puzzle.get("played") if played is None and isinstance(puzzle, Mapping) else played, board)
    return coach(_solved(board, deadline), drawn, deadline)


def _as_puzzle(puzzle: Puzzle | Mapping[str, Any]) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle.from_dict(puzzle)


def _solved(puzzle: Puzzle, deadline: Deadline) -> Result:
    return with_fixes(decide(puzzle, deadline), deadline)


def solve_screenshot(
    path_or_bytes: str | os.PathLike[str] | bytes,
    *,
    rule: str = "auto",
    size: tuple[int, int] | str | None = None,
    ocr: str = "auto",
    timeout: float = 10,
) -> Result:
    """Read the board in an image and solve it. `size` is (rows, columns), for a grid that is not found unaided.

    Raises `InputError` if the image cannot be used or shows no board.
    """
    from patchlens.screenshot.shot import read_screenshot  # noqa: PLC0415 - OpenCV loads on first use

    options = Options.checked(rule, size, ocr)
    if isinstance(path_or_bytes, bytes | bytearray | memoryview):
        data = bytes(path_or_bytes)
    elif isinstance(path_or_bytes, str | os.PathLike):
        data = read_file(path_or_bytes)
    else:
        raise InputError("bad-option", f"Give an image's path or its bytes, not a {type(path_or_bytes).__name__}.")
    result = read_screenshot(data, options, Deadline(timeout)).result
    if result.status == "error":
        raise InputError(str(result.reason), result.message)
    return result
