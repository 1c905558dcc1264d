"""Reads a table as a list of clues, each with its row, its column and its number."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from patchlens.formats.cells import bad_text
from patchlens.formats.tables.choice import UNUSUAL, USUAL, Reading
from patchlens.formats.tables.grids import heads
from patchlens.formats.tables.tokens import Row, content, is_cell, is_empty_sign
from patchlens.options import Size
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Clue, Puzzle
from patchlens.words.messages import say

# Where in a line the row, the column and the number stand, with the end of the id that says so.
ORDERS: dict[tuple[int, ...], str] = {
    (0, 1, 2): "row-first",
    (1, 0, 2): "column-first",
    (1, 2, 0): "number-then-row",
    (2, 1, 0): "number-then-column",
}
ADVICE = say("settle.head-the-list")
NO_READING = bad_text(say("table.unsolvable-list", advice=ADVICE))
_COLUMNS = (r"r|rows?|y|i", r"c|cols?|columns?|x|j", r"n|v|num|number|val|value|area|size|clue", r"shape|type")
_ENTRY = re.compile(r"\d{1,5},\d{1,5},(?:[\w?][^,]*|[^,]*,(?:square|wide|tall|any|[swta])?)")
_BASE = re.compile(r"\b(?:from|base) ([01])\b|\b([01])[- ](?:based|indexed)")


def list_readings(rows: list[Row], notes: list[Row], sizes: list[Size]) -> Iterator[Reading]:
    """The readings of a table that has the form of a list; of any other, none."""
    rows = [row._replace(tokens=[token.removesuffix(".0") for token in row.tokens]) for row in rows if any(row.tokens)]
    named = next(filter(None, (_named_columns(header, rows) for header in [*notes, *rows[:3]] if rows)), None)
    rows, base = named or rows, _BASE.search(" ".join(note.line for note in notes))
    bases, splits = [int(base[1] or base[2])] if base else [0, 1], [*reversed(list(heads(rows))), ([], rows)]
    for row in splits[0][1] if named else ():
        if not _is_entry(row) or is_empty_sign(row.tokens[2]):
            raise bad_text(say("table.bad-list-entry", line=row.number, value=quoted(row.line)))
    for head, body in splits if rows else ():
        in_order = named or body[0].delimiter == "@"
        if all(map(_is_entry, body)) and (len(rows) > 1 or in_order or sizes):
            stated = _stated_sizes(head, len(body)) if head else set(sizes)
            ways = product(list(ORDERS)[:1] if in_order else _likely_orders(body), bases)
            readings = [reading for order, first in ways for reading in _readings(body, order, first, stated)]
            if in_order or (head and len(body[0].tokens) > len(rows[0].tokens)) or _is_no_grid(body):
                yield readings[0]._replace(cost=USUAL) if stated and len(readings) == 1 else Reading(NO_READING)
            yield from readings


def _is_entry(row: Row) -> bool:
    return len(row.tokens) > 2 and is_cell(row.tokens[2]) and _ENTRY.fullmatch(",".join(row.tokens)) is not None


def _named_columns(header: Row, rows: list[Row]) -> list[Row]:
    """If the header names the columns, the other rows cut down to a row, a column, a number and perhaps a shape."""
    names = header.tokens if header.delimiter != " " else re.findall(r"[^\W_]+", header.line)
    places = [
        [at for at, name in enumerate(names) if re.search(rf"(?<!\w)(?:{known})\W*$", name)] for known in _COLUMNS
    ]
    picked = [found[0] for found in places if found]
    if not all(places[:3]) or len(names) not in (len(picked), len(rows[-1].tokens)) or re.search(r"\d", header.line):
        return []
    return [
        row._replace(tokens=[(row.tokens + [""] * at)[at] for at in picked] + row.tokens[len(names) :])
        if sum(map(bool, row.tokens)) > 2 and row.delimiter != "@"
        else row
        for row in rows
        if row is not header
    ]


def _is_no_grid(body: list[Row]) -> bool:
    """Whether its numbers are far too many, and too large, for a board three cells wide."""
    numbers = [int(token) for row in body for token in row.tokens if token.isdecimal() and len(token) < 6]
    return len(body) > 3 and 3 * numbers.count(0) < len(numbers) and sum(numbers) > 1.5 * len(numbers)


def _stated_sizes(head: list[int], count: int) -> set[Size]:
    """The sizes that the numbers above a list can mean. The last of them may count the clues instead."""
    rows, cols = ((head[:-1] if len(head) > 2 and head[-1] == count else head) * 2)[-2:]
    return set() if head == [count] else {(rows, cols), (cols, rows), (rows, rows if cols == count else cols)}


def _likely_orders(body: list[Row]) -> list[tuple[int, ...]]:
    """A board and its mirror image are solvable alike. A list in reading order shows which coordinate is the row."""
    cells = {order[:2]: [[entry.tokens[at].zfill(6) for at in order[:2]] for entry in body] for order in ORDERS}
    is_sorted = {places: listed == sorted(listed) for places, listed in cells.items()}
    return [(row, col, number) for row, col, number in ORDERS if is_sorted[row, col] or not is_sorted[col, row]]


def _readings(body: list[Row], order: tuple[int, ...], base: int, sizes: set[Size]) -> Iterator[Reading]:
    """The list on each stated size that holds it. With none stated, on each that has the numbers' sum as its area."""
    clues = []
    for entry in body:
        row, col, number = (entry.tokens[at] for at in order)
        token = "".join([number, *entry.tokens[3:]])
        clue = content(token, entry.number, order[2] + 1) if is_cell(token) else None
        if not clue or not re.fullmatch(r"\d{1,6} \d{1,6}", f"{row} {col}"):
            return
        clues.append(Clue(int(row) - base, int(col) - base, *clue))
    total = sum(clue.number or 0 for clue in clues)
    how = say(f"read-as.list.{ORDERS[order]}", first=base)
    for rows, cols in sorted(sizes or {(rows, total // rows) for rows in range(1, MAX_SIDE + 1) if total % rows == 0}):
        with suppress(InputError):
            yield Reading(Puzzle("area", rows, cols, tuple(clues)), UNUSUAL, how, advice=ADVICE)
