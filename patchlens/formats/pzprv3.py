"""Files saved by the puzz.link editor."""

import re
from collections.abc import Iterator
from itertools import pairwise

from patchlens.formats.cells import Entry, attempt, bad_text, from_cells, to_rows, whole_number
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Content, Puzzle, check_size
from patchlens.words.messages import say

START = re.compile(r"^[ \t]*pzprv3(?:\.\d+)?[ \t]*(?:/|$)", re.IGNORECASE | re.MULTILINE)


def read(text: str) -> Iterator[Entry]:
    starts = [start.start() for start in START.finditer(text)]
    line = text.count("\n", 0, starts[0]) + 1
    for start, end in pairwise([*starts, len(text)]):
        yield attempt(line, _puzzle, text[start:end], line)
        line += text.count("\n", start, end)


def _puzzle(text: str, first_line: int) -> Puzzle:
    numbered = enumerate(re.split(r"[\n/]", text.lower(), maxsplit=10 * MAX_SIDE), first_line)
    lines = [(number, tokens) for number, line in numbered if (tokens := line.replace(",", " ").split())][1:]
    head = [" ".join(tokens) for _, tokens in lines[:3]]
    if head and head[0] != "shikaku":
        raise InputError("other-game", say("pzprv3.other-game", value=quoted(head[0])))
    if len(head) < 3 or not all(side.isdecimal() for side in head[1:]):
        raise bad_text(say("pzprv3.no-size"))
    rows, cols = map(whole_number, head[1:])
    check_size(rows, cols)
    if len(lines) < 3 + rows:
        raise bad_text(say("pzprv3.cut-off", found=len(lines) - 3, count=rows))
    cells = []
    for number, tokens in lines[3 : 3 + rows]:
        if len(tokens) != cols:
            raise bad_text(say("pzprv3.row-length", line=number, count=len(tokens), cols=cols))
        for token in tokens:
            if token not in (".", "-") and not token.isdecimal():
                raise bad_text(say("pzprv3.bad-cell", line=number, value=quoted(token)))
            cells.append(None if token == "." else Content(None if token == "-" else whole_number(token)))
    return from_cells("area", rows, cols, cells)


def write(puzzle: Puzzle) -> str:
    rows = [
        ["." if not cell else "-" if cell.number is None else str(cell.number) for cell in row]
        for row in to_rows(puzzle)
    ]
    borders = [["0"] * (puzzle.cols - 1)] * puzzle.rows + [["0"] * puzzle.cols] * (puzzle.rows - 1)
    lines = ["".join(f"{token} " for token in tokens) for tokens in rows + borders]
    return "\n".join(["pzprv3", "shikaku", str(puzzle.rows), str(puzzle.cols), *lines])
