"""The code in the page's address. ui/web/core/link.js writes it; docs/formats.md describes it."""

import re
from string import ascii_lowercase

from patchlens.formats.cells import bad_text, check_count, from_cells, whole_number
from patchlens.solver.model import RULES, SHAPES, Content, Puzzle, check_size
from patchlens.words.messages import say

PATTERN = re.compile(r"[?&]p=(\d+[a-z][\w%-]*)")
_VERSION_1 = re.compile(r"1([ad])(\d{1,9})x(\d{1,9})-((?:[a-z]|\d*[ASWT])*+)")
_SHAPES = {shape[0].upper(): shape for shape in SHAPES}


def find(line: str) -> list[re.Match[str]]:
    return list(PATTERN.finditer(line))


def read(match: re.Match[str]) -> Puzzle:
    if not (code := _VERSION_1.fullmatch(match[1])):
        if not re.match(r"1\D", match[1]):
            raise bad_text(say("link.newer"))
        raise bad_text(say("link.damaged"))
    rows, cols = int(code[2]), int(code[3])
    check_size(rows, cols)
    cells: list[Content | None] = []
    for digits, letter in (found.groups() for found in re.finditer(r"(\d*)(\D)", code[4])):
        if letter in _SHAPES:
            cells.append(Content(whole_number(digits) if digits else None, _SHAPES[letter]))
        else:
            cells += [None] * (ascii_lowercase.index(letter) + 1)
        check_count("link", len(cells), rows, cols)
    if len(cells) < rows * cols:
        raise bad_text(say("link.cut-off"))
    return from_cells(RULES["ad".index(code[1])], rows, cols, cells)
