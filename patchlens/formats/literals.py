"""Unfolds arrays from source code, and rows that share a line, into one line for each row."""

import re
from collections.abc import Iterator
from itertools import repeat

from patchlens.formats.tokens import is_cell

Line = tuple[int, str]  # its number and its text

ARRAY_END = "# end of array"  # a comment, so that the rows on its two sides may be two puzzles
_GROUP = re.compile(r"[\[({]([^][(){}]*+)[])}](?: *(?:[-=]>|[:=→]) *(\d+\w*))?")  # innermost; the value as in (0, 1): 9
_INDEX = re.compile(r"(?<=\w)(?:\[\d*\])+|\[\d+,\]|\[,\d+\]")  # grid[5][7], and the labels that R prints
_OPENS_ROW = re.compile(r"(?:^|[][(){},;=\n-])\s*(?:\w+!?|new \w+ *)?\Z")
_QUOTED = re.compile(r"[\"']([^\"'\n]*)[\"']")
_COMMENT = re.compile(r"(?<=\S)[ \t]+(?:#|//|%) ?[^\W\d_]{2}.*")
_R_MATRIX = re.compile(r"matrix\(\s*c\(([^()]*)\)([^()]*)\)")
_CLUE = re.compile(  # ((0, 1), 9), grid[0][1] = 9, and 0,1:9 alone on its line
    r"\([(\[](\d+), ?(\d+)[)\]], ?(\d+)\)|^ *\w+\[(\d+)(?:\]\[|, ?)(\d+)\] ?= ?(\d+);?$|^ *(\d+), ?(\d+) ?[:=] ?(\d+)$",
    re.MULTILINE,
)
_BRACKETS = str.maketrans("", "", "[](){}")
FLAT = 9  # cells: a shorter list in a sentence is no board


def unfolded(text: str) -> Iterator[Line]:
    line = text.strip(" \n")
    if "\n" not in line and not _GROUP.search(line):
        for sign in ("\\n", "/", ";"):
            rows = line.removesuffix(sign).split(sign)
            if len(rows) > 1 and not (sign == ";" and any(is_cell(row.strip()) for row in rows)):
                return zip(repeat(text.count("\n", 0, text.index(line)) + 1), rows)
    return _arrays(text)


def _arrays(text: str) -> Iterator[Line]:
    text = _COMMENT.sub("", text) if re.search("[#/%]", text) else text
    text = _CLUE.sub(lambda clue: "({}, {}, {})".format(*filter(None, clue.groups())), text)
    if re.search(r"[\[({]", text):
        text = _R_MATRIX.sub(_r_rows, _INDEX.sub("", text))
    position, number = 0, 1
    for group in _GROUP.finditer(text):
        rows = _rows(group)
        if rows and (len(rows) > 1 or rows[0].count(",") >= FLAT or _opens_row(text, group.start())):
            yield from _between(text[position : group.start()], number, after_row=position > 0)
            number += text.count("\n", position, group.start())
            yield from ((number + at * ("\n" in group[1]), row) for at, row in enumerate(rows))
            if len(rows) > 1:
                yield number, ARRAY_END
            position, number = group.end(), number + group[0].count("\n")
    yield from (
        _between(text[position:] + "\n", number, after_row=True) if position else enumerate(_boxed(text).split("\n"), 1)
    )


def _boxed(text: str) -> str:
    """Cells such as [4][ ][ ]."""
    return re.sub(r"\] ?\[", "|", re.sub(r"(?m)^ *\[((?:[^][\n]*\] ?\[)+[^][\n]*)\] *$", r"|\1|", text))


def _opens_row(text: str, start: int) -> bool:
    return _OPENS_ROW.search(text[max(0, start - 200) : start]) is not None


def _rows(group: re.Match[str]) -> list[str]:
    """The rows inside one pair of brackets, with commas between the cells; none if it holds something else."""
    inside = group[1].strip().removesuffix(",")
    strings = _QUOTED.findall(inside)
    if len(strings) > 1 and not _QUOTED.sub("", inside).strip(", \t\n") and _are_rows(strings):
        return strings
    nested = "[" in group.string[max(0, group.start() - 200) : group.start()][-2:] or _after_row(group)
    parts = inside.split(";") if ";" in inside else [inside] if nested else inside.split("\n")
    rows = [
        [token.strip("\"' ") for token in re.split(r"\s*,\s*|(?<![\"'])\s+", part.strip(", \t\n"))] for part in parts
    ]
    rows = [row for row in rows if row != [""]]
    tokens = [token for row in rows for token in row]
    if len(tokens) < 2 or not all(len(token) < 3 or is_cell(token) for token in tokens):
        return []
    return [",".join([token or "." for token in row] + [group[2]] * bool(group[2])) for row in rows]


def _after_row(group: re.Match[str]) -> bool:
    """In an array of arrays, a line break inside a row only wraps it."""
    return group.string[max(0, group.start() - 200) : group.start()].rstrip(", \t\n").endswith(tuple("[]{}"))


def _are_rows(strings: list[str]) -> bool:
    return all(len(string) > 2 for string in strings) and (
        len(set(map(len, strings))) == 1 or not all(map(is_cell, strings))
    )


def _between(text: str, number: int, *, after_row: bool) -> Iterator[Line]:
    """What stands around the rows. Its punctuation goes, and its words stay as comments."""
    if after_row and re.match(r"[\s,]*[])}]", text):
        yield number, ARRAY_END
    lines = text.split("\n")
    for at, line in enumerate(lines):
        bare, touches_a_row = line.translate(_BRACKETS).strip(",; \t"), at == len(lines) - 1 or (after_row and not at)
        if not touches_a_row:
            if bare or not line.strip():
                yield number + at, f"# {bare}" if "=" in bare else line
        elif re.search(r"\w", bare) and not (after_row and re.fullmatch(r"[\w.!]+|new \w+", bare)):
            yield number + at, f"# {bare}"


def _r_rows(match: re.Match[str]) -> str:
    """R fills a matrix column by column, unless it is told otherwise."""
    cells = re.findall(r"[^\s,]+", match[1])
    side = re.search(r"(ncol *= *)?(\d{1,3})", match[2])
    if not side or not int(side[2]) or len(cells) % int(side[2]):
        return match[0]
    rows = len(cells) // int(side[2]) if side[1] else int(side[2])
    cols = len(cells) // (rows or 1)
    by_row = re.search("byrow *= *t", match[2])
    table = (cells[row * cols : (row + 1) * cols] if by_row else cells[row::rows] for row in range(rows))
    return "[" + ";".join(map(",".join, table)) + "]" + "\n" * match[0].count("\n")
