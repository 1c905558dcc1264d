"""What the formats share: a board as its cells, row by row."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple, TypeVarTuple

from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_NUMBER
from patchlens.solver.model import Clue, Content, Puzzle, Rule
from patchlens.words.messages import say

Cells = Sequence[Content | None]
Arguments = TypeVarTuple("Arguments")


class Entry(NamedTuple):
    """One puzzle of a text, or the reason why it is none."""

    puzzle: Puzzle | InputError
    line: int | None = None
    id: str | int | float | None = None
    played: object = None  # as the JSON has it, unchecked, for only a hint reads it
    title: str = ""


def attempt(line: int, read: Callable[[*Arguments], Puzzle], *arguments: *Arguments) -> Entry:
    try:
        return Entry(read(*arguments), line)
    except InputError as error:
        return Entry(error, line)


def unnumbered_if_alone(entries: Iterator[Entry]) -> Iterator[Entry]:
    first = list(islice(entries, 2))
    return chain(first, entries) if len(first) > 1 else iter([first[0]._replace(line=None)])


def bad_text(message: str) -> InputError:
    return InputError("invalid-text", message)


def whole_number(digits: str) -> int:
    if len(digits.lstrip("0")) > len(str(MAX_NUMBER)):
        raise InputError("too-large", say("text.huge-number", value=quoted(digits)))
    return int(digits.lstrip("0") or "0")


def from_cells(rule: Rule, rows: int, cols: int, cells: Cells) -> Puzzle:
    clues = tuple(Clue(*divmod(index, cols), *content) for index, content in enumerate(cells) if content)
    return Puzzle(rule, rows, cols, clues)


def to_rows(puzzle: Puzzle) -> list[list[Content | None]]:
    contents = {clue.cell: clue.content for clue in puzzle.clues}
    return [[contents.get((row, col)) for col in range(puzzle.cols)] for row in range(puzzle.rows)]


def runs(puzzle: Puzzle, letters: str) -> Iterator[Content | str]:
    """Each clue, and for each gap its letters: the first letter stands for one empty cell, the next for two."""
    for empty, group in groupby((cell for row in to_rows(puzzle) for cell in row), lambda cell: cell is None):
        cells = list(group)
        if empty:
            longest, rest = divmod(len(cells), len(letters))
            yield letters[-1] * longest + (letters[rest - 1] if rest else "")
        else:
            yield from filter(None, cells)


def check_count(name: str, count: int, rows: int, cols: int) -> None:
    if count > rows * cols:
        raise bad_text(say(f"text.too-many-cells.{name}", rows=rows, cols=cols))
