"""Splits a line into tokens, and says what a token means as a cell."""

import csv
import re
from functools import lru_cache

from patchlens.formats.cells import bad_text, whole_number
from patchlens.solver.errors import quoted
from patchlens.solver.model import SHAPES, Content

DELIMITERS = "\t|;,&"
_EMPTY = re.compile(r"([-._·•–—−・])\1*|none|null|nil|nan|na|<na>|undefined|empty|blank")
_CLUE = re.compile(r"(?:(\d+)(?:[.,]0*)?|\?)? ?(square|wide|tall|any|[swta])?")
_EXPONENT = re.compile(r"\b\d(?:\.\d+)?e\+0?[0-4]\b")  # as NumPy saves numbers
_STRESSED = re.compile(r"(?<![^\s|,;])[*_(]{1,2}(\d+[swta]?)[*_)]{1,2}(?![^\s|,;])")  # **4**, _4_ or (4)
_SHAPES = {shape[0]: shape for shape in SHAPES}
_WRAPPING = "\"'`“”‘’[] "


@lru_cache(maxsize=4096)
def is_empty_sign(token: str) -> bool:
    return _EMPTY.fullmatch(token) is not None


@lru_cache(maxsize=4096)
def is_cell(token: str) -> bool:
    """A blank field counts."""
    return is_empty_sign(token) or _CLUE.fullmatch(token) is not None


def is_zero(token: str) -> bool:
    return token[:1] == "0" and is_cell(token) and not token.strip("0.,")


def content(token: str, line: int, position: int) -> Content | None:
    if not token or is_empty_sign(token):
        return None
    if not (match := _CLUE.fullmatch(token)):
        raise bad_text(
            f"Line {line}, cell {position} is {quoted(token)}; write '.', a whole number, 4s, 4w, 4t, s, w, t or ?, "
            "with spaces between the cells."
        )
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
    parts = re.split(r"[\s,;|]+", field)
    return (
        len(parts) > 1 and not is_cell(field) and 2 * sum(len(part) < 3 or is_cell(part) for part in parts) > len(parts)
    )
