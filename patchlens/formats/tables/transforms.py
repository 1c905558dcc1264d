"""The steps from a table to the cells of a board. Each yields the tables that its input could mean, likeliest first."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, product
from math import isqrt
from operator import le
from string import ascii_lowercase
from typing import NamedTuple

from patchlens.formats.tables.choice import LIKELY, REMOTE, UNUSUAL, USUAL
from patchlens.formats.tables.tokens import EMPTY_MARKS, Row, is_cell, is_empty_sign, is_zero, signs_outnumber_blanks
from patchlens.options import Size
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Rule
from patchlens.words.messages import join_with, say

MOST_MARGIN = 4  # blank rows or columns on one side
MANY_CELLS = 9  # a smaller board may well be a Sashikaku of zeros, or stand on one line
_BASE_36 = {letter: str(int(letter, 36)) for letter in ascii_lowercase} | {"0": "."}
_LABEL = re.compile(r"[^\W\d]*(\d{1,3})[:.)]?0?|([a-z])[:.)]?")


class Table(NamedTuple):
    """Rows on their way to a board, with what the text around them says."""

    rows: list[Row]
    rule: Rule | None
    sizes: list[Size]  # that the text states
    title_above: bool
    title_below: bool
    cost: int = USUAL
    steps: tuple[str, ...] = ()  # for a message
    doubt: str = ""  # why it is refused if it has no solution

    def step(self, name: str, cost: int, rows: list[Row]) -> "Table":
        return self._replace(rows=rows, cost=self.cost + cost, steps=(*self.steps, name))

    def counts(self) -> Counter[str]:
        return Counter(token for row in self.rows for token in row.tokens)


def drop_labels(table: Table) -> Iterator[Table]:
    """Takes off a header row or an index column that counts 0, 1, 2 or A, B, C, or a bullet before each row."""
    filled = [row for row in table.rows if any(row.tokens)]
    rows = filled if len(filled) > 2 and _has_index(filled[1:]) else table.rows  # with an index, no row is blank
    for end, header, body in (("first", rows[0].tokens, rows[1:]), ("last", rows[-1].tokens, rows[:-1])):
        labels = header[not _counts_up(header[:2]) :] if header[-1] else header[not header[0] : -1]
        if body and _counts_up(labels) and (extra := _width(body) - len(labels)) in (0, 1, 2):
            if extra and _has_index(body):
                yield table.step(say(f"read-as.labels-and-index.{end}"), USUAL, _columns(body, 1))
            else:
                yield table.step(say(f"read-as.labels.{end}"), _label_cost(labels), body)
    firsts, rest = [row.tokens[0] for row in rows], {token for row in rows for token in row.tokens[1:]}
    if _has_index(rows):
        yield table.step(say("read-as.index"), _label_cost(firsts), _columns(rows, 1))
    bulleted = len(rows) > 1 and len(set(firsts)) == 1 and firsts[0] in set("-*•+") - rest
    if bulleted and any(is_empty_sign(token) or is_zero(token) for token in rest):
        yield table.step(say("read-as.bullets"), USUAL, _columns(rows, 1))
    yield table


def _counts_up(tokens: list[str]) -> bool:
    if len(tokens) < 2 or not all(matches := [_LABEL.fullmatch(token) for token in tokens[:26]]):
        return False
    values = [int(match[1]) if match[1] else ord(match[2]) - ord("a") for match in matches if match]
    return values[0] in (0, 1) and values == list(range(values[0], values[0] + len(values)))


def _has_index(rows: list[Row]) -> bool:
    labels = [row.tokens[0] for row in rows]
    return _width(rows) > 1 and (_counts_up(labels) or _counts_up(labels[::-1]))


def _label_cost(labels: list[str]) -> int:
    """Four numbers that count up are labels, even on a board with no solution. Two are hardly ever."""
    return {2: REMOTE, 3: UNUSUAL}.get(len(labels), USUAL) if all(map(is_cell, labels)) else USUAL


def unpack(table: Table) -> Iterator[Table]:
    """Splits rows that are one word each, such as .9..4 or 0:4:0:2."""

    def cut(pattern: str) -> list[Row]:
        return [Row(row.number, re.findall(pattern, word)) for row, word in zip(table.rows, words, strict=True)]

    words = ["x".join(row.tokens) for row in table.rows]  # 6x2 among packed rows is no size
    length, count = Counter(map(len, words)).most_common(1)[0]
    if len(table.rows[0].tokens) == 1 and all(len(row.tokens) == 1 or row.delimiter == "x" for row in table.rows):
        one_column = all(is_cell(word) and not re.fullmatch(r"0\d+|\d{4,}|\d+\.0*|\W{2,}", word) for word in words)
        if len(words) > 1 and all(re.fullmatch(r"[\w?]+([:/-])[\w?]+(?:\1[\w?]+)*", word) for word in words):
            yield table.step(say("read-as.parted-numbers"), USUAL, cut(r"[\w?]+"))
        if length > 1 and 2 * count > len(words) and not one_column and (words[1:] or re.search(r"\d", words[0])):
            yield table.step(say("read-as.one-sign"), USUAL, signs := cut("."))
            numbers = [Row(row.number, [_BASE_36.get(sign, sign) for sign in row.tokens]) for row in signs]
            yield table.step(say("read-as.letters"), UNUSUAL, numbers)
            if all(re.fullmatch(r"(?:\d\d|([._-])\1){2,}", word) for word in words):
                yield table.step(say("read-as.two-signs"), UNUSUAL, cut(".."))
    yield table


def fold(table: Table) -> Iterator[Table]:
    """Cuts one run of cells into rows: to a stated size, to a size that opens the run, or to a square."""
    run = [token for row in table.rows for token in row.tokens]
    first, second = (int(token) if re.fullmatch(r"\d\d?", token) else 0 for token in (run * 2)[:2])
    ways = {(first, second, 2): USUAL, (second, first, 2): USUAL, (first, first, 1): USUAL}  # rows, columns and start
    ways |= {(isqrt(len(run)), isqrt(len(run)), 0): UNUSUAL} | {(*size, 0): USUAL for size in table.sizes}
    for (rows, cols, start), cost in ways.items() if len(table.rows) in (1, len(run)) else ():
        if rows * cols == len(run) - start and min(rows, cols) > 1 and ((rows, cols) in table.sizes or not table.sizes):
            body = [table.rows[0]._replace(tokens=run[at : at + cols]) for at in range(start, len(run), cols)]
            sure = table.sizes or rows * cols > MANY_CELLS
            yield table.step(say("read-as.folded", count=rows), cost if sure else REMOTE, body)
    yield table


def crop(table: Table) -> Iterator[Table]:
    """Takes off blank rows and columns. Where empty cells are blank too, the size or the area sum must call for it."""
    filled = [row for row in table.rows if any(row.tokens)]
    if filled and (counts := table.counts())[""]:
        used = [at for row in filled for at, token in enumerate(row.tokens) if token]
        if signs_outnumber_blanks(filled):
            yield table._replace(rows=_columns(filled, min(used), max(used) + 1))
            return
        numbers = [re.match(r"\d{1,9}", token) for token in counts.elements() if token.strip(EMPTY_MARKS)]
        area = sum(int(number[0]) for number in numbers if number) if all(numbers) and table.rule != "difference" else 0
        top, bottom = table.rows.index(filled[0]), table.rows[::-1].index(filled[-1])
        yield from _crop_edges(table, (top, bottom, min(used), _width(table.rows) - 1 - max(used)), area)
        yield from _mend_blanks(table, filled, area) if not table.steps else ()
    yield table


def _crop_edges(table: Table, blank: tuple[int, ...], area: int) -> Iterator[Table]:
    """Cuts into the `blank` top, bottom, left and right. `area` is the sum of the numbers, or 0 if it is not known."""
    height, width, closable = len(table.rows), _width(table.rows), table.rows[-1].delimiter != "|"
    # People leave a gap beside a title, and programs put a sign after each row.
    habits = (MOST_MARGIN * table.title_above, MOST_MARGIN * table.title_below, 0, closable)
    _, *cuts = product(*(range(min(MOST_MARGIN, count) + 1) for count in blank))
    for cut in sorted(cuts, key=lambda cut: area and abs((height - sum(cut[:2])) * (width - sum(cut[2:])) - area)):
        top, bottom, left, right = cut
        rows, cols = height - top - bottom, width - left - right
        summed, stated = rows * cols == area, (rows, cols) in table.sizes and not (top or left)
        squared = rows == cols and sum(cut) == 1 and (top or closable)
        spoils_square = height == width and rows != cols
        habitual = all(map(le, cut, habits)) and (summed or rows == height or not spoils_square)
        closer = abs(rows * cols - area) < abs(height * width - area) if area else rows == cols
        if min(rows, cols) < 2 and not (summed and sum(cut) == 1):
            continue
        if habitual and summed and rows < height:
            cost = LIKELY
        elif habitual and closer and not spoils_square:
            cost = USUAL
        else:
            cost = UNUSUAL if habitual or squared or summed or stated else REMOTE
        sides = (say(f"read-as.side.{side}") for side in compress(("top", "bottom", "left", "right"), cut))
        name = say("read-as.margin", sides=join_with("join.and", sides))
        if cut == (0, 0, 0, 1) and table.rows[-1].delimiter == ",":
            name = say("read-as.commas")
        if cost < REMOTE or sum(cut) == 1 or cut == blank:
            yield table.step(name, cost, _columns(table.rows[top : top + rows], left, left + cols))


def _mend_blanks(table: Table, filled: list[Row], area: int) -> Iterator[Table]:
    """Takes out blank rows inside the table, or adds the blank columns that a stated size has, to meet the area sum."""
    height, width = len(table.rows), _width(table.rows)
    if len(filled) > 1:
        yield table.step(say("read-as.no-blank-rows"), UNUSUAL if len(filled) * width == area else REMOTE, filled)
    if (height - 1) * width == area and height != width:
        for stray in [row for row in table.rows[1:-1] if not any(row.tokens)][:MOST_MARGIN]:
            rows = [row for row in table.rows if row is not stray]
            yield table.step(say("read-as.without-line", line=stray.number), UNUSUAL, rows)
    if (height, area / height) in table.sizes and width < area / height <= MAX_SIDE:
        rows = [row._replace(tokens=row.tokens + [""] * (area // height - len(row.tokens))) for row in table.rows]
        yield table.step(say("read-as.blank-columns"), UNUSUAL, rows)


def mark_empty_cells(table: Table) -> Iterator[Table]:
    """Finds what stands for an empty cell, where that is neither a blank field nor a sign such as '.'."""

    def emptied(name: str, cost: int, signs: set[str]) -> Table:
        rows = [row._replace(tokens=["." if token in signs else token for token in row.tokens]) for row in table.rows]
        return table.step(say("read-as.empty-sign", sign=name), cost, rows)

    counts, is_sashikaku = table.counts(), table.rule == "difference"
    zeros, (sign, count) = set(filter(is_zero, counts)), counts.most_common(1)[0]
    if "" in counts or any(map(is_empty_sign, counts)):
        if not is_sashikaku and 2 * sum(counts[zero] for zero in zeros) > max(counts.total(), MANY_CELLS):
            yield emptied("0", USUAL, zeros)
    elif not is_cell(sign) and re.fullmatch(r"\D+|-1(\.0*)?", sign) and 3 * count >= counts.total():
        table = emptied(sign, USUAL, {sign})
    elif zeros and (not is_sashikaku or re.search("[1-9]", "".join(counts))):
        doubt = say("table.no-empty-cell")
        table = emptied("0", USUAL, zeros)._replace(doubt=doubt if is_sashikaku else "")
    elif sign == "?":
        yield emptied("?", UNUSUAL if counts.keys() <= set("?01s") else USUAL, {sign})
    yield table


TRANSFORMS = (drop_labels, unpack, fold, crop, mark_empty_cells)


def _width(rows: list[Row]) -> int:
    return max(len(row.tokens) for row in rows)


def _columns(rows: list[Row], start: int, end: int | None = None) -> list[Row]:
    return [row._replace(tokens=row.tokens[start:end] or [""]) for row in rows]
