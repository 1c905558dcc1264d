"""A board typed as a grid, or pasted from a spreadsheet: the puzzle text and the number grid."""

import csv
import re
from itertools import product
from typing import NamedTuple

from patchlens.formats.cells import bad_text, from_cells, to_rows, whole_number
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import RULES, SHAPES, Content, Puzzle, Rule, check_size
from patchlens.solver.obstacles import spare_cells

EMPTY = frozenset(".-_·•–—−")
DELIMITERS = "\t;,|"
MOST_LINES = 20 * MAX_SIDE  # room for titles and blank lines; anything longer is no grid
MOST_MARGIN = 3  # blank rows and columns
_CLUE = re.compile(r"(?:(\d+)(?:[.,]0+)?|\?)? ?(square|wide|tall|any|[swta])?")
_RULE = re.compile(r"\W*rule\W+(\w*)\W*")
_SIZE = re.compile(r"(\d{1,9}) ?[x× ] ?(\d{1,9})")
_DECORATION = re.compile(r"#+(?: .*)?|```.*|sep=.|(?=.*[-=]{3})[-=+|: ]*")
_WORD = re.compile(r"(?!#.*[!?]$).*?(?:[^\W\d_]{3}|[^\x00-\u2e7f])")  # but not a spreadsheet's #REF!
_SHAPES = {shape[0]: shape for shape in SHAPES}


class Line(NamedTuple):
    number: int
    tokens: list[str]


def read(text: str) -> tuple[Puzzle, bool]:
    """The puzzle, and whether the text states its rule."""
    rule, lines = _lines(text)
    lines = _without_padding(_without_prose(lines))
    if not lines:
        raise InputError(
            "unknown-format", "This is no puzzle that Patchlens knows; give a screenshot, a link or a grid."
        )
    size = _size_line(lines, rule)
    lines = lines[1:] if size else lines
    blanks = any("" in line.tokens for line in lines)  # a spreadsheet may leave out a row's last, empty cells
    widths = [len(line.tokens) for line in lines]
    rows, cols = size or (len(lines), max(widths) if blanks else max(widths, key=widths.count))
    check_size(rows, cols)
    if len(lines) != rows:
        raise bad_text(f"The first line gives {rows} rows, but {len(lines)} follow; correct one or the other.")
    cells: list[Content | None] = []
    for number, tokens in lines:
        row = [_cell(token, number, position) for position, token in enumerate(tokens, 1)]
        if len(row) > cols or (len(row) < cols and not blanks):
            raise bad_text(f"Line {number} has {len(row)} cells, not {cols}; write '.' for each empty cell.")
        cells += row + [None] * (cols - len(row))
    numbers = {cell.number for cell in cells if cell}
    if not rule and all(cells) and 0 in numbers and len(numbers - {None}) > 1:
        raise bad_text("No cell is empty, and 0 is a Sashikaku clue; if 0 means an empty cell here, write '.' for it.")
    puzzle = from_cells(rule or "area", rows, cols, cells)
    if blanks and not size:
        _check_blank_lines(puzzle)
    return puzzle, rule is not None


def _check_blank_lines(puzzle: Puzzle) -> None:
    """A blank row or column may be a margin rather than a part of the board. The area sum can show that."""
    spare = spare_cells(puzzle)
    used_rows, used_cols = len({clue.row for clue in puzzle.clues}), len({clue.col for clue in puzzle.clues})
    if not spare or not puzzle.clues or not all(clue.number for clue in puzzle.clues):
        return
    for rows, cols in product(range(puzzle.rows, used_rows - 1, -1), range(puzzle.cols, used_cols - 1, -1)):
        if puzzle.rows * puzzle.cols - rows * cols == spare and rows + cols >= puzzle.rows + puzzle.cols - MOST_MARGIN:
            raise bad_text(
                f"With its blank rows and columns the grid is {puzzle.rows} × {puzzle.cols}, but its numbers fill "
                f"{rows} × {cols}; remove the extra ones, or write '.' in each empty cell."
            )


def _lines(text: str) -> tuple[Rule | None, list[Line]]:
    rule, kept = None, []
    for number, line in enumerate(text.lower().split("\n", MOST_LINES), 1):
        if number > MOST_LINES or len(line) > 100 * MAX_SIDE:
            raise InputError("too-large", f"The text is too long for a grid of at most {MAX_SIDE} × {MAX_SIDE} cells.")
        if stated := _RULE.fullmatch(line):
            if not (rule := next((known for known in RULES if known == stated[1]), None)):
                raise bad_text(f"Line {number} gives the rule {quoted(stated[1])}; use area or difference.")
        elif line.strip(" ") and not _DECORATION.fullmatch(line.strip()):
            kept.append((number, line))
    delimiter = _delimiter([line for _, line in kept])
    return rule, [Line(number, _split(line, delimiter)) for number, line in kept]


def _delimiter(lines: list[str]) -> str | None:
    """The sign that parts cells on most lines. Tabs that only indent or pad spaced cells do not count."""
    spaced = sum(bool(re.search(r"(?:^|\s)[.-] +[^\s,;|]", line)) for line in lines) > len(lines) / 3
    best = max(DELIMITERS, key=lambda sign: sum(sign in line for line in lines))
    return best if not spaced and 2 * sum(best in line for line in lines) >= len(lines) else None


def _split(line: str, delimiter: str | None) -> list[str]:
    if delimiter == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    if delimiter is None:
        return [token.strip("\"',;") for token in line.split() if token.strip("\"',;")]
    return [token.strip().strip("'\"[] ") for token in next(csv.reader([line], delimiter=delimiter), [])]


def _is_cell(token: str) -> bool:
    return token in EMPTY or _CLUE.fullmatch(token) is not None


def _without_prose(lines: list[Line]) -> list[Line]:
    """Drops titles above the grid and notes below it. A row with a slip in it stays, and is reported."""
    widths = [len(line.tokens) for line in lines if all(map(_is_cell, line.tokens))]

    def is_prose(line: Line) -> bool:
        filled = list(filter(None, line.tokens))
        words = [token for token in filled if not _is_cell(token) and _WORD.match(token)]
        if re.fullmatch(r"\d{4}-\d\d-\d\d", " ".join(filled)):
            return True
        if len(words) != 1 or len(line.tokens) not in widths:
            return bool(words)
        return len(filled) == 1 or ("" not in line.tokens and not EMPTY.intersection(filled))

    rows = [position for position, line in enumerate(lines) if not is_prose(line)]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def _without_padding(lines: list[Line]) -> list[Line]:
    """Where empty cells have a sign, blank fields around the grid are only a spreadsheet's margin."""
    filled = [line for line in lines if any(line.tokens)]
    if not any(EMPTY.intersection(line.tokens) for line in filled):
        return lines
    margin = min(next(i for i, token in enumerate(line.tokens) if token) for line in filled)
    end = max(i for line in filled for i, token in enumerate(line.tokens) if token) + 1
    return [Line(number, tokens[margin:end]) for number, tokens in filled]


def _size_line(lines: list[Line], rule: Rule | None) -> tuple[int, int] | None:
    """The size, if the first line gives it. On a board two cells wide, or with blank fields, it could be a row."""
    first, rest = lines[0].tokens, lines[1:]
    if not (match := _SIZE.fullmatch(" ".join(first).strip())):
        return None
    size = int(match[1]), int(match[2])
    widths = {len(line.tokens) for line in rest}
    if not all(map(_is_cell, first)):
        return size
    if size[0] == len(rest) and widths == {size[1]} and not (rule and size[1] == 2):
        total = sum(whole_number(token) for line in rest for token in line.tokens if token.isdecimal())
        as_row = len(first) == size[1] and total + sum(size) == (size[0] + 1) * size[1]
        return None if as_row else size
    return size if len(first) == 2 and rest and min(widths) > 2 and all(all(line.tokens) for line in rest) else None


def _cell(token: str, line: int, position: int) -> Content | None:
    if not token or token in EMPTY:
        return None
    if not (match := _CLUE.fullmatch(token)):
        raise bad_text(
            f"Line {line}, cell {position} is {quoted(token)}; write '.', a whole number, 4s, 4w, 4t, s, w, t or ?, "
            "with spaces between the cells."
        )
    return Content(whole_number(match[1]) if match[1] else None, _SHAPES[(match[2] or "any")[0]])


def write_text(puzzle: Puzzle) -> str:
    """The puzzle text, without its rule line."""
    rows = [[_token(cell) for cell in row] for row in to_rows(puzzle)]
    width = max(len(token) for row in rows for token in row)
    return "\n".join(" ".join(token.ljust(width) for token in row).rstrip() for row in rows)


def write_numbers(puzzle: Puzzle) -> str:
    rows = [" ".join(str(cell.number) if cell else "-" for cell in row) for row in to_rows(puzzle)]
    return "\n".join([f"{puzzle.rows} {puzzle.cols}", *rows])


def _token(cell: Content | None) -> str:
    if cell is None:
        return "."
    return f"{'' if cell.number is None else cell.number}{'' if cell.shape == 'any' else cell.shape[0]}" or "?"
