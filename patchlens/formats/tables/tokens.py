"""Splits a line into tokens, and says what a token means as a cell."""

import csv
import re
from functools import lru_cache
from typing import NamedTuple

from patchlens.formats.cells import bad_text, whole_number
from patchlens.solver.errors import quoted
from patchlens.solver.model import SHAPES, Content
from patchlens.words.messages import say

DELIMITERS = "\t|;,&"
EMPTY_MARKS = "-._·•–—−・"
_EMPTY = re.compile(rf"([{EMPTY_MARKS}])\1*|none|null|nil|nan|na|<na>|undefined|empty|blank")
_CLUE = re.compile(r"(?:(\d+)(?:[.,]0*)?|\?)? ?(square|wide|tall|any|[swta])?")
_WORD = re.compile(
    r"(?!#.*[!?]$|[xo\d]+$|[\dswt?]*x[x\dswt?]*$).*?(?:[^\W\d_]{3}|[^\x00-\u2e7f])"
)  # but not a spreadsheet's #REF!
_EXPONENT = re.compile(r"\b\d(?:\.\d+)?e\+0?[0-4]\b")  # as NumPy saves numbers
_STRESSED = re.compile(r"(?<![^\s|,;])[*_(]{1,2}(\d+[swta]?)[*_)]{1,2}(?![^\s|,;])")  # **4**, _4_ or (4)
_SHAPES = {shape[0]: shape for shape in SHAPES}
_WRAPPING = "\"'`“”‘’[] "


class Row(NamedTuple):
    number: int  # of its line
    tokens: list[str]
    delimiter: str = " "  # "x" in a size such as 5x7, and "@" in a clue with its place, such as B1 = 9
    line: str = ""

    def is_size_like(self) -> bool:
        return len(self.tokens) <= 2 and all(token.isdecimal() and len(token) < 4 for token in self.tokens)

    def cells(self) -> list[str]:
        """Its tokens, or the signs of its only one."""
        return list(self.tokens[0]) if len(self.tokens) == 1 else self.tokens

    def form(self) -> tuple[str, int] | None:
        """Its delimiter and its length in cells. A very short row has no form."""
        return (self.delimiter * (len(self.tokens) > 1), len(self.cells())) if len(self.cells()) > 2 else None


@lru_cache(maxsize=4096)
def is_empty_sign(token: str) -> bool:
    return _EMPTY.fullmatch(token) is not None


@lru_cache(maxsize=4096)
def is_cell(token: str) -> bool:
    """Whether the token is a clue, a sign for an empty cell, or a blank field."""
    return is_empty_sign(token) or _CLUE.fullmatch(token) is not None


def is_zero(token: str) -> bool:
    return token[:1] == "0" and is_cell(token) and not token.strip("0.,")


def is_word(token: str) -> bool:
    return not is_cell(token) and _WORD.match(token) is not None


def signs_outnumber_blanks(rows: list[Row]) -> bool:
    """Whether these rows write a sign or 0 in their empty cells, so that blank fields around them are only margin."""
    used = [at for row in rows for at, token in enumerate(row.tokens) if token] or [0]
    start, end = min(used), max(used) + 1
    tokens = [token for row in rows for token in row.tokens[start:end]]
    others, blanks = sum(is_zero(token) or not is_cell(token) for token in tokens), tokens.count("")
    return sum(map(is_empty_sign, tokens)) > blanks or others > max(2, len(tokens) / 3, 2 * blanks)


def content(token: str, line: int, position: int) -> Content | None:
    """The clue that a token stands for, or None for an empty cell. Raises `InputError` if it is neither."""
    if not token or is_empty_sign(token):
        return None
    if not (match := _CLUE.fullmatch(token)):
        where = {"line": line, "cell": position, "value": quoted(token)}
        raise bad_text(say("table.word-in-cell" if is_word(token) else "table.bad-cell", **where))
    return Content(whole_number(match[1]) if match[1] else None, _SHAPES[(match[2] or "any")[0]])


def split(line: str) -> tuple[list[str], str]:
    """The tokens, and the sign between them: a space, where other signs only indent, group or end spaced cells."""
    line = _EXPONENT.sub(lambda number: f"{float(number[0]):g}", line) if "e+" in line else line
    if _STRESSED.search(line) and re.search(r"[\s|,;]", line.strip()):  # or the signs are packed cells
        line = _STRESSED.sub(r"\1", line)
    for sign in DELIMITERS:
        if sign in line:
            parts = next(csv.reader([line], delimiter=sign, skipinitialspace=True)) if '"' in line else line.split(sign)
            fields = [part.strip().strip(_WRAPPING + ";|") for part in parts]
            if not any(map(_holds_several, fields)):
                return fields, sign
    words = (word.strip(",;" + _WRAPPING) for word in line.replace("|", " ").split())
    return list(filter(None, words)), " "


@lru_cache(maxsize=4096)
def _holds_several(field: str) -> bool:
    """Whether a field is really several cells, so that the sign around it is not the one between cells."""
    parts = re.split(r"[\s,;|]+", field)
    return len(parts) > 1 and not is_cell(field) and not any(map(is_word, parts))
