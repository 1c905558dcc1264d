"""Puzzle JSON, and JSON lines."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from patchlens.formats.cells import bad_text
from patchlens.solver.errors import InputError
from patchlens.solver.model import Json, Puzzle

_NOT_JSON = re.compile(r"^[ \t]*(?:```|#|//).*", re.MULTILINE)  # a chat's code fence, or a comment


class Entry(NamedTuple):
    """One puzzle of a text, or the reason why it is none."""

    puzzle: Puzzle | InputError
    line: int | None = None
    id: str | int | float | None = None


def read(text: str, first_line: int, *, by_line: bool) -> Iterator[Entry]:
    text = _NOT_JSON.sub("", text)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), first_line) if line.strip()]
    whole_puzzles = sum(line.lstrip()[:1] == "{" and '"clues"' in line.lower() for _, line in lines)
    several = len(lines) > 1 and (whole_puzzles > 1 or (whole_puzzles == 1 and _is_complete(lines)))
    if not several:
        yield _entry(text, first_line)._replace(line=lines[0][0] if by_line and len(lines) == 1 else None)
        return
    for number, line in lines:
        entry = _entry(line, number)
        if isinstance(error := entry.puzzle, InputError) and not error.message.startswith("Line"):
            entry = entry._replace(puzzle=InputError(error.reason, f"Line {number}: {error}"))
        yield entry._replace(line=number)


def _is_complete(lines: list[tuple[int, str]]) -> bool:
    """Whether some line is a puzzle by itself, rather than a part of one that is spread over lines."""
    return any(isinstance(_entry(line, number).puzzle, Puzzle) for number, line in lines if '"clues"' in line.lower())


def _entry(text: str, first_line: int) -> Entry:
    try:
        data = json.loads(text, object_hook=_lower_case, parse_float=_number, parse_constant=str)
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno + first_line - 1}, column {error.colno}"
        return Entry(bad_text(f"{place} is not valid JSON ({error.msg.lower()}); correct it or copy it again, whole."))
    except (RecursionError, ValueError):
        return Entry(
            bad_text(f"Line {first_line} starts JSON with nesting or numbers far beyond a puzzle's; check it.")
        )
    name = data.get("id") if isinstance(data, dict) else None
    name = name if isinstance(name, str | int | float) else None
    try:
        return Entry(Puzzle.from_dict(data), None, name)
    except InputError as error:
        return Entry(error, None, name)


def _lower_case(data: Json) -> Json:
    """Keys, rules and shapes mean the same in capitals."""
    lowered = {key.lower(): value for key, value in data.items()} | data
    return lowered | {
        key: lowered[key].strip().lower() for key in ("rule", "shape") if isinstance(lowered.get(key), str)
    }


def _number(text: str) -> Any:
    """4.0 is 4. What no float can hold stays text, and is refused as such."""
    value = float(text)
    return int(value) if value.is_integer() else value if abs(value) < float("inf") else text


def write(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.to_dict())
