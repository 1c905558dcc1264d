"""The public functions."""

import os
from collections.abc import Mapping
from typing import Any

from patchlens.options import Options
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.fixes import with_fixes
from patchlens.solver.model import Puzzle
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.sources import read_file


def solve(puzzle: Puzzle | Mapping[str, Any], *, timeout: float = 10) -> Result:
    """Solve a puzzle, or puzzle JSON, and prove whether the solution is the only one, within `timeout` seconds."""
    deadline = Deadline(timeout)
    return with_fixes(decide(puzzle if isinstance(puzzle, Puzzle) else Puzzle.from_dict(puzzle), deadline), deadline)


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
