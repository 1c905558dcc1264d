"""Reads a table as a grid of cells, with or without lines above it that give its size."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from patchlens.formats.cells import bad_text, from_cells
from patchlens.formats.tables.choice import UNUSUAL, Reading
from patchlens.formats.tables.tokens import Row, content
from patchlens.formats.tables.transforms import TRANSFORMS, Table
from patchlens.solver.errors import InputError
from patchlens.solver.model import Content, Puzzle, check_size
from patchlens.words.messages import join_with, say

MOST_HEAD = 3  # numbers above a board: its rows, its columns, and a count of puzzles or of clues


def grid_readings(table: Table) -> list[Reading]:
    """The readings of the rows below a head that is surely their size; with none, those of all the rows too."""
    readings, sized = _readings(table), []
    needs_head = isinstance(readings[0].puzzle, InputError)
    for head, body in heads(table.rows):
        sizes = [size for pair in pairwise(head * 2 if len(head) == 1 else head) for size in (pair, pair[::-1])]
        below = _readings(table._replace(rows=body, sizes=sizes, title_above=True))
        fitting = [one._replace(how=say("read-as.under-size")) for one in below if _fits(one, head)]
        sized += [one for one in fitting if needs_head or tuple(head) == one.size or (head[1:] and one.size[1] > 2)]
        readings += [one._replace(cost=one.cost + UNUSUAL) for one in fitting]
        if needs_head and below[0].size != (1, 1):
            readings = (_wrong_size(head, below[0]) or below) + readings
    return sized or readings


def heads(rows: list[Row]) -> Iterator[tuple[list[int], list[Row]]]:
    """Each way to take lines of numbers off the top: the numbers, and the rows that are left."""
    numbers: list[int] = []
    for count, row in enumerate(rows[: min(MOST_HEAD, len(rows) - 1)], 1):
        only_numbers = re.fullmatch(r"(?:[1-9]\d{0,8} )*[1-9]\d{0,8} *", line := " ".join(row.tokens))
        if not only_numbers or len(numbers := numbers + list(map(int, line.split()))) > MOST_HEAD:
            return
        yield numbers, rows[count:]


def _fits(reading: Reading, head: list[int]) -> bool:
    """Rows and columns come in either order, perhaps after a count of puzzles or before a count of clues."""
    counts_clues = isinstance(reading.puzzle, Puzzle) and head[-1] == len(reading.puzzle.clues)
    return sorted(reading.size) in (sorted((head * 2)[-2:]), sorted(head[-3:-1]) if counts_clues else None)


def _wrong_size(head: list[int], reading: Reading) -> list[Reading]:
    """The refusal of a size that the board does not have. A lone number may count the puzzles instead."""
    (rows, cols), (height, width) = (head * 2)[-2:], reading.size
    if not height or (len(head) == 1 and cols != width):
        return []
    rows, cols = (cols, rows) if rows == width else (rows, cols)
    if rows == height:
        return [Reading(bad_text(say("table.other-width", count=cols, found=width)))]
    return [Reading(bad_text(say("table.other-height", count=rows, found=height)))]


def _readings(table: Table) -> list[Reading]:
    """The board of each table that the transforms lead to, cheapest first."""
    tables = [table]
    for transform in TRANSFORMS:
        tables = [after for before in tables for after in transform(before)]
    tables.sort(key=lambda one: one.cost)
    return [
        Reading(_board(one.rows), one.cost, join_with("join.commas", one.steps) or say("read-as.plain"), one.doubt)
        for one in tables
    ]


def _board(rows: list[Row]) -> Puzzle | InputError:
    widths = [len(row.tokens) for row in rows]
    blanks = any("" in row.tokens for row in rows)  # a spreadsheet may leave out a row's last, empty cells
    cols = max(widths) if blanks else Counter(widths).most_common(1)[0][0]
    cells: list[Content | None] = []
    try:
        check_size(len(rows), cols)
        for number, tokens, delimiter, _ in rows:
            if delimiter == "x":
                raise bad_text(say("table.size-without-board", line=number))
            row = [content(token, number, at) for at, token in enumerate(tokens, 1)]
            if len(row) > cols or (len(row) < cols and not (blanks and (delimiter != " " or len(row) == 1))):
                raise bad_text(say("table.row-length", line=number, count=len(row), cols=cols))
            cells += row + [None] * (cols - len(row))
        return from_cells("area", len(rows), cols, cells)
    except InputError as error:
        return error
