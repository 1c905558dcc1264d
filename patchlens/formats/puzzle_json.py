"""Puzzle JSON: one document, several, or JSON lines."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from patchlens.formats.cells import Entry, bad_text, unnumbered_if_alone
from patchlens.formats.other_json import ReadText, puzzles_in
from patchlens.solver.errors import InputError
from patchlens.solver.model import Json, Puzzle
from patchlens.words.messages import arguments_of, say

LONGEST_PYTHON = 1_000_000  # characters of a printed dict
_START = re.compile(
    r"""^[ \t]*+(?:[\w ]{1,40}+[=:] *+)?"""  # a name, as in source code
    r"""((?:[\[{]\s*)?\{\s*["'][^\W\d][^"'\n]*["']\s*:|\A\{\s*(?:\}|\w{3,} *:|\Z)|\[{9})""",
    re.MULTILINE,
)
_NOT_JSON = re.compile(r"^[ \t]*(?:```|#|//).*", re.MULTILINE)  # a chat's code fence, or a comment
_NEXT = re.compile(r'[\[{]\s*[{"]')


def find(text: str) -> int | None:
    """Where the first object starts. A bare array of rows is a table, as in any other language."""
    match = _START.search(text)
    return match.start(1) if match else None


def read(text: str, first_line: int, read_text: ReadText, *, by_line: bool) -> Iterator[Entry]:
    text = _NOT_JSON.sub("", text)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), first_line) if line.strip()]
    if len(lines) < 2 or not _are_json_lines(lines):
        entries = _entries(text, first_line, read_text)
        yield from entries if by_line and len(lines) == 1 else unnumbered_if_alone(entries)
        return
    for number, line in lines:
        for entry in _entries(line, number, read_text):
            if isinstance(error := entry.puzzle, InputError) and arguments_of(error.message).get("line") != number:
                placed = say("place.line", line=number, message=error.message)
                entry = entry._replace(puzzle=InputError(error.reason, placed))
            yield entry


def _are_json_lines(lines: list[tuple[int, str]]) -> bool:
    """Whether some line is a puzzle by itself, rather than a part of a document that is spread over lines."""
    whole = [line.strip() for _, line in lines if line.lstrip()[:1] == "{" and re.search("(?i)clues|grid|board", line)]
    closed = [line for line in whole if line.endswith("}") and line.count("{") == line.count("}")]
    return bool(closed) and not any(_is_spread("\n".join(line for _, line in lines[at:]).lstrip()) for at in (0, 1))


def _is_spread(text: str) -> bool:
    """Whether it starts with a sound document of several lines. A line that is only `{` is a bad line."""
    try:
        return "\n" in text[: _document(text, 0)[1]]
    except (RecursionError, ValueError):
        return False


def _entries(text: str, line: int, read_text: ReadText) -> Iterator[Entry]:
    """The puzzles of each document. Talk between and after documents is passed over."""
    position, seen = len(text) - len(text.lstrip()), 0
    while True:
        line, seen = line + text.count("\n", seen, position), position
        try:
            data, end = _document(text, position)
        except json.JSONDecodeError as error:
            at = line + text.count("\n", position, error.pos)
            fault = say("json.invalid", line=at, column=error.colno, cause=error.msg.lower())
            yield Entry(bad_text(fault), line)
            return
        except (RecursionError, ValueError):
            fault = say("json.too-deep", line=line)
            yield Entry(bad_text(fault), line)
            return
        yield from (entry._replace(line=line) for entry in puzzles_in(data, line, read_text))
        if not (following := _NEXT.search(text, end)):
            return
        position = following.start()


def _document(text: str, position: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, position)
    except json.JSONDecodeError:
        if len(text) < LONGEST_PYTHON:  # as Python prints it, with single quotes and None
            with suppress(SyntaxError, ValueError, TypeError, MemoryError):
                return _DECODER.decode(json.dumps(ast.literal_eval(text[position:].strip()))), len(text)
        raise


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


_DECODER = json.JSONDecoder(object_hook=_lower_case, parse_float=_number, parse_constant=str)


def write(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.to_dict())
