"""Unfolds arrays from source code, and rows that share a line, into one line for each row."""

import re
from collections.abc import Iterator

from patchlens.formats.cells import bad_text
from patchlens.formats.tables.tokens import is_cell, is_word
from patchlens.words.messages import say

FLAT = 9  # cells: a shorter list in a sentence is no board
_HEADING = "# array"  # a comment above each array, so that the next one may be another puzzle
_FENCE = "\x1e"  # stands on both sides of a row that was in brackets; no decoded text has it
_GROUP = re.compile(r"[\[({]([^][(){}]*+)[])}](?: *(?:[-=]>|[:=→]) *(\d+\w*))?")  # innermost; the value as in (0, 1): 9
_INDEX = re.compile(r"(?<=\w)(?:\[\d*\])+|\[\d+,\]|\[,\d+\]")  # grid[5][7], and the labels that R prints
_OPENS_ROW = re.compile(r"(?:^|[][(){},;=\n-])\s*(?:\w+!?|new \w+ *)?\Z")
_QUOTED = re.compile(r"[\"']([^\"'\n]*)[\"']")
_COMMENT = re.compile(r"(?<=\S)[ \t]+(?:#|//|%) ?[^\W\d_]{2}.*")
_HASH_CELL = re.compile(r"\d +#(?: #| *$)|# # \d+(?: #| *$)", re.MULTILINE)  # then # starts no comment after cells
_NESTED = re.compile(r"(?:[][{}]|(?:[\[{]|[]}],)[^][(){}\n]*\n)[,\s]*\Z")  # a remark may follow the bracket
_R_MATRIX = re.compile(r"matrix\(\s*c\(([^()]*)\)([^()]{0,99}?(ncol *= *)?([1-9]\d{0,2})[^()]*+)\)")
_CLUE = re.compile(  # ((0, 1), 9), grid[0][1] = 9, and 0,1:9 at the start of a line
    r"\([(\[](\d+), ?(\d+)[)\]], ?(\d+)\)|"
    r"^ *(?:\w+\[(\d+)(?:\]\[|, ?)(\d+)\] ?= ?(\d+);?|(\d+), ?(\d+) ?[:=] ?(\d+))(?=$|[ ,]\W?[a-z]{3})",
    re.MULTILINE,
)


def unfolded(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number. Several rows from one line all have that line's number."""
    line = text.strip(" \n")
    for sign in ("\\n", "/", ";") if "\n" not in line and not _GROUP.search(line) else ():
        rows = line.removesuffix(sign).split(sign)
        if len(rows) > 1 and not (sign == ";" and any(is_cell(row.strip()) for row in rows)):
            return ((text.count("\n", 0, text.index(line)) + 1, row) for row in rows)
    text = text if _HASH_CELL.search(text) else _COMMENT.sub("", text)
    text = _CLUE.sub(lambda clue: "({}, {}, {})".format(*filter(None, clue.groups())), text)
    text = _GROUP.sub(_fenced_rows, _R_MATRIX.sub(_r_rows, _INDEX.sub("", text)))
    if _FENCE in text:
        return ((number, row) for number, line in enumerate(text.split("\n"), 1) for row in _without_code(line))
    boxes = re.sub(r"(?m)^ *\[((?:[^][\n]*\] ?\[)+[^][\n]*)\] *$", r"|\1|", text)  # cells such as [4][ ][ ]
    return enumerate(re.sub(r"\] ?\[", "|", boxes).split("\n"), 1)


def _fenced_rows(group: re.Match[str]) -> str:
    """The rows in one pair of brackets, fenced and on as many lines as before. Other brackets stay as they are."""
    inside, before = group[1].strip().removesuffix(","), group.string[max(0, group.start() - 200) : group.start()]
    rows = _QUOTED.findall(inside)
    packed = all(len(row) > 2 for row in rows) and (len(set(map(len, rows))) == 1 or not all(map(is_cell, rows)))
    if len(rows) < 2 or not packed or _QUOTED.sub("", inside).strip(", \t\n"):
        nested = _NESTED.search(before)  # then a line break only wraps the row
        parts = (part.strip(", \t\n") for part in inside.split(";" if ";" in inside or nested else "\n"))
        table = [[token.strip("\"' ") for token in re.split(r"\s*,\s*|(?<![\"'])\s+", part)] for part in parts if part]
        if sum(map(len, table)) < 2 or not all(len(token) < 3 or is_cell(token) for row in table for token in row):
            for at, line in enumerate(group[0].split("\n") if "\n" in inside and re.search(r"\d,", inside) else ()):
                if (nested or not at) and group[0][0] == "[" and any(map(is_word, re.findall(r"\w+", line))):
                    number = group.string.count("\n", 0, group.start()) + at + 1
                    raise bad_text(say("table.remark-in-row", line=number))
            return group[0]
        rows = [",".join([token or "." for token in row] + [group[2]] * bool(group[2])) for row in table]
    if len(rows) == 1 and rows[0].count(",") < FLAT and not _OPENS_ROW.search(before):
        return group[0]
    breaks = group[0].count("\n")
    lines = (
        f"{_FENCE}{row}{_FENCE}" + "\n" * (at < breaks) for at, row in enumerate(rows + [""] * (breaks + 1 - len(rows)))
    )
    return "[" * (len(rows) > 1) + "".join(lines)


def _without_code(line: str) -> Iterator[str]:
    """The fenced rows of a line. Of the code around them the punctuation goes, and the words stay as comments."""
    for at, part in enumerate(line.split(_FENCE)):
        bare = re.sub(r"[][(){}]", "", part).strip(",; \t")
        if at % 2 or (part == line and "=" not in bare and bare) or not line.strip():
            yield from [part] * bool(part or not line)
        elif re.search(r"\w", bare) and not re.fullmatch(r"[\w.!]+|new \w+", bare):
            yield f"# {bare}"
        elif re.search(r"[\[({]", part):
            yield _HEADING


def _r_rows(match: re.Match[str]) -> str:
    """A matrix of R as one of MATLAB. R fills it column by column, unless it is told otherwise."""
    cells, side = re.findall(r"[^\s,]+", match[1]), int(match[4])
    if not cells or len(cells) % side:
        return match[0]
    rows, cols = (len(cells) // side, side) if match[3] else (side, len(cells) // side)
    by_row = re.search("byrow *= *t", match[2])
    table = (cells[row * cols : (row + 1) * cols] if by_row else cells[row::rows] for row in range(rows))
    return "[" + ";".join(map(",".join, table)) + "]" + "\n" * match[0].count("\n")
