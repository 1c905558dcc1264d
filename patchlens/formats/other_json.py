"""Finds the puzzles in a JSON document, also where another program chose the keys."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from patchlens.formats.cells import Entry, bad_text
from patchlens.solver.errors import InputError
from patchlens.solver.model import SHAPES, Json, Patch, Puzzle
from patchlens.words.messages import say

ReadText = Callable[[str], Iterator[Entry]]

DEEPEST = 5  # levels of wrapping around a puzzle
BOARD_KEYS = (
    "puzzle",
    "puzzles",
    "problem",
    "grid",
    "board",
    "cells",
    "matrix",
    "clues",
    "rows",
    "levels",
    "data",
    "url",
)
SIDES = {"rows": ("height", "h", "num_rows", "size"), "cols": ("columns", "width", "w", "num_cols", "size")}
CLUES = {"clues": ("numbers", "hints")}
PLACES = {"row": ("r", "y"), "col": ("c", "column", "x")}
NUMBERS = {"number": ("value", "area", "size", "num", "n", "clue")}
_PLACE = re.compile(r'\d+|\[\d+, \d+\]|"(?:[A-Za-z]\d+|\D?\d+(?:, ?|[cC])\d+\)?)"')  # 7, [1, 2], "B3", "1,2" or "r1c2"


class _ListsPlacesError(Exception):
    """A part of the document lists the places of cells, so no other part can be taken for a whole board."""


def puzzles_in(data: Any, line: int, read_text: ReadText) -> list[Entry]:
    """At least one entry for the document that starts on this line."""
    with suppress(_ListsPlacesError):
        if (found := list(_search(data, read_text, DEEPEST))) or not _holds_places(data, DEEPEST):
            return found or [_entry(data)]
    return [Entry(bad_text(say("json.lists-places", line=line)), id=_name(data))]


def _search(data: Any, read_text: ReadText, depth: int) -> Iterator[Entry]:
    if not depth:
        return
    if isinstance(data, list) and data and all(isinstance(item, dict) for item in data):
        found = [list(_search(item, read_text, depth - 1)) for item in data]
        for item, entries in zip(data, found, strict=True) if any(found) else ():
            yield from entries or [_entry(item)]
    elif isinstance(data, dict):
        if isinstance(size := data.get("size"), list) and len(size) == 2:
            data = {"rows": size[0], "cols": size[1]} | data
        data = _renamed(data, SIDES)
        if not (keys := [key for key in BOARD_KEYS if isinstance(data.get(key), list | dict | str)]):
            data = _renamed(data, CLUES)
        if isinstance(clues := data.get("clues"), list) and all(isinstance(clue, dict) for clue in clues):
            names = PLACES if any("number" in clue for clue in clues) else PLACES | NUMBERS
            yield _entry(data | {"clues": [_renamed(clue, names) for clue in clues]})
            return
        for key in keys:
            if _are_regions(data[key]) or (_are_places(data[key]) and not _is_narrow_board(data, key)):
                raise _ListsPlacesError
            if found_here := list(_search(data[key], read_text, depth - 1)) or _read(data, key, read_text):
                for entry in found_here:
                    name = _name(data) if entry.id is None else entry.id
                    yield entry._replace(
                        id=name, played=data.get("played", entry.played), title=entry.title or _title(data)
                    )
                return
        for value in data.values():
            yield from _search(value, read_text, depth - 1)


def _holds_places(data: Any, depth: int) -> bool:
    """Whether any part of it lists places, under whatever key."""
    parts = [value for key, value in data.items() if key != "size"] if isinstance(data, dict) else data
    nested = isinstance(parts, list) and depth and any(_holds_places(part, depth - 1) for part in parts)
    return bool(nested) or _are_places(data)


def _are_places(cells: Any) -> bool:
    """Whether a list says where some cells are, rather than what the cells of a board hold."""
    if not isinstance(cells, list) or not cells:
        return False
    if all(isinstance(cell, dict) for cell in cells):
        named = [_renamed(cell, PLACES) for cell in cells]
        places = [f"{cell['row']!s:>3} {cell['col']!s:>3}" for cell in named if "row" in cell and "col" in cell]
        clues = sum(_token(cell) not in (".", "0") for cell in cells)
        is_board = 1 < clues < len(cells) and places == sorted(places)  # every cell, in reading order
        return bool(places) and not is_board
    written = {json.dumps(cell) for cell in cells}  # a board would have some alike, as they are empty
    return len(written) == len(cells) and all(map(_PLACE.fullmatch, written))


def _are_regions(value: Any) -> bool:
    """Whether it is pairs of a row and a column that fill a rectangle, or a list of such. No board looks so."""
    if not isinstance(value, list) or not value or not all(isinstance(item, list) for item in value):
        return False
    if not _are_places(value):
        return all(map(_are_regions, value))
    box = Patch.around(value)
    return box.height * box.width == len(value)


def _is_narrow_board(data: Json, key: str) -> bool:
    """A board of two columns looks like pairs. Its stated size tells, or a key that regions do not have."""
    cells = data[key]
    stated = isinstance(cells[0], list) and (data.get("rows"), data.get("cols")) == (len(cells), 2)
    return stated or (isinstance(cells[0], list | str) and key in ("grid", "board", "matrix", "puzzle", "problem"))


def _renamed(data: Json, names: Mapping[str, tuple[str, ...]]) -> Json:
    """Our own keys win over their aliases."""
    return {ours: data[alias] for ours in names for alias in reversed(names[ours]) if alias in data} | data


def _name(data: Any) -> str | int | float | None:
    name = data.get("id") if isinstance(data, dict) else None
    return name if isinstance(name, str | int | float) else None


def _title(data: Json) -> str:
    return next((data[key] for key in ("title", "name") if isinstance(data.get(key), str)), "")


def _entry(data: Any) -> Entry:
    try:
        return Entry(Puzzle.from_dict(data), None, _name(data), data.get("played"), _title(data))
    except InputError as error:
        return Entry(error, None, _name(data))


def _read(data: Json, key: str, read_text: ReadText) -> list[Entry]:
    """Rows, a flat list or a string, written out as the text that it stands for."""
    value = data[key]
    if isinstance(value, dict) or (isinstance(value, str) and key in ("clues", "rows")):
        return []
    lines = [f"rule: {data['rule']}"] if isinstance(data.get("rule"), str) else []
    size = data.get("rows"), data.get("cols")
    if stated := all(type(side) is int for side in size):
        lines.append("rows {}, columns {}".format(*size))
    try:
        entries = list(read_text("\n".join([*lines, _text(value, DEEPEST)])))
    except InputError as error:
        return [] if error.reason == "unknown-format" else [Entry(error)]
    for board in (entry.puzzle for entry in entries if stated):
        if isinstance(board, Puzzle) and {board.rows, board.cols} != set(size):
            fault = say("json.other-size", rows=size[0], cols=size[1], key=key, height=board.rows, width=board.cols)
            return [Entry(bad_text(fault))]
    return entries


def _text(value: Any, depth: int) -> str:
    if not isinstance(value, list) or not depth:
        return value if isinstance(value, str) else ""
    if all(isinstance(item, list) or (isinstance(item, str) and len(item) > 2) for item in value):
        return "\n".join(_text(item, depth - 1) for item in value) + "\n" * any(
            isinstance(item, list) for item in value
        )
    return " ".join(map(_token, value))


def _token(cell: Any) -> str:
    if isinstance(cell, dict):
        number, shape = _renamed(cell, NUMBERS).get("number"), cell.get("shape")
        return f"{'' if number is None else number}{shape[0] if shape in SHAPES else ''}" or "."
    return "." if cell is None or cell is False else str(cell).replace(" ", "") or "."
