"""Takes the markup off a text, and splits each of its lines into tokens."""

import re
from collections.abc import Iterator

from patchlens.formats.tables.arrays import unfolded
from patchlens.formats.tables.tokens import Row, is_cell, is_word, split
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_SIDE
from patchlens.words.messages import say

LONGEST_LINE = 7 * MAX_SIDE**2  # characters: a whole board may stand on one line
MOST_TOKENS = 5 * MAX_SIDE**2  # with no gap: enough for a list of clues that fills the largest board
PREVIEW = 500_000  # characters: most oversized texts show it within these
RULE_LINE = re.compile(r"\W*rule\W+(\w*)\W*")
_SIZE = re.compile(r"([1-9]\d{0,8}) ?(?:[x×]|by) ?([1-9]\d{0,8}):?")
_ROW_NAME = re.compile(r" *(?:row ?|r)?(\d+) ?[:=](?=.*\S)\t?(.*)")
_PLACED_CLUE = re.compile(
    r"\W*(?:r|row) ?(?P<row>\d{1,3})\W{0,2}(?:c|col|column) ?(?P<col>\d{1,3})\W+(?P<clue>\d+ ?\w*)\W*"
    r"|\W*(?P<letter>[a-z])(?P<line>\d{1,3}) ?[ \t:=,] ?(?P<same>\d+ ?[a-z]*)\W*"
)
_DRAWING = (
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(map(ord, "─━═┄┈╌"), "-")
    | dict.fromkeys(map(ord, "│┃║┆┊╎¦"), "|")
    | dict.fromkeys((0xFE0F, 0x20E3), "")  # what makes a digit an emoji
)


def split_lines(text: str, deadline: Deadline) -> list[Row]:
    """Each line with its tokens. Stops as soon as there are more than one board has, with no end of a board."""
    if len(text) > PREVIEW:
        split_lines(text[:PREVIEW], deadline)
    lines, tokens, rows, width = [], 0, 0, 0
    for row in _lines(_without_markup(text.lower())):
        deadline.check()
        is_row = bool(row.tokens) and not is_word(row.tokens[-1])
        ended = (rows > 1 and (len(row.tokens) <= 2 < width or not is_row)) or RULE_LINE.fullmatch(row.line)
        tokens = 0 if ended else tokens + len(row.tokens)
        rows, width = (0 if ended else rows) + 1 if is_row else 0, len(row.tokens)
        if tokens > MOST_TOKENS:
            raise _too_long()
        lines.append(row)
    return lines


def _without_markup(text: str) -> str:
    """Box drawing becomes ASCII, and the rows of an HTML or LaTeX table become rows of fields."""
    text = text if text.isascii() else text.translate(_DRAWING)
    if "</t" in text:
        text = re.sub(r"\s*</t[dh]>\s*(?=<t[dh]|</tr)", "|", re.sub(r"<tr[^<>]*>\s*", "|", text))
        text = re.sub(r"<[^<>]*>|&nbsp;", "", re.sub(r"</tr>[ \t]*\n?", "\n", text))
    return re.sub(r"\\hline|\\\\", "", text) if "&" in text else text


def _lines(text: str) -> Iterator[Row]:
    """A bar that opens or closes every row is a frame, and has no cell beyond it."""
    piped = [line for line in text.split("\n") if line.count("|") > 1 and re.search(r"\d", line)]
    left = all(line.lstrip().startswith("|") for line in piped)
    right = all((line.rstrip() if left else line).endswith("|") for line in piped)
    one_column = "|" in text and all(is_cell(inside.strip()) for inside in re.findall(r"\|(.*)\|", text))
    crosses = re.search(r"\bx x\b", text) is not None  # then 3 x 3 is a row
    for number, line in unfolded(text):
        if len(line) > LONGEST_LINE:
            raise _too_long()
        if one_column and (boxed := re.fullmatch(r"\|(.*)\|", line.strip())):
            row = Row(number, [boxed[1].strip()], "|")
        elif line.count("|") > 1 or (piped and "|" in line):
            row = split_line(number, line.strip().removeprefix("|" * left).removesuffix("|" * right))
        else:
            row = Row(number, *split(line)) if crosses and " x " in line else split_line(number, line)
        yield row._replace(line=line.strip())


def split_line(number: int, line: str) -> Row:
    """The tokens of a size, of a clue with its place, or of a row, which may have a name."""
    if size := _SIZE.fullmatch(line.strip(' \t,;"')):
        return Row(number, [size[1], size[2]], "x")
    if placed := _PLACED_CLUE.fullmatch(line):
        col = placed["col"] or str(ord(placed["letter"]) - ord("a") + 1)
        return Row(number, [placed["row"] or placed["line"], col, placed["clue"] or placed["same"]], "@")
    if named := _ROW_NAME.fullmatch(line):
        tokens, delimiter = split(named[2])
        if len(tokens) > 1 and all(len(token) < 3 or is_cell(token) for token in tokens):
            return Row(number, [f"{named[1]}:", *tokens], delimiter)
    return Row(number, *split(re.sub(r"^ *row ?(?=\d+:)", "", line)))


def _too_long() -> InputError:
    return InputError("too-large", say("table.too-long", most=MAX_SIDE))
