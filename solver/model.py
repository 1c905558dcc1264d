"""Cells, clues, patches, walls and puzzles, as the glossary in docs/architecture.md defines them.

A `Puzzle` that exists is valid, though it may have no solution.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_NUMBER, MAX_SIDE
from patchlens.words.messages import say

Rule = Literal["area", "difference"]
Shape = Literal["any", "square", "wide", "tall"]
Side = Literal["right", "below"]
Cell = tuple[int, int]  # row and column, from 0
Json = dict[str, Any]

RULES: tuple[Rule, ...] = get_args(Rule)
SHAPES: tuple[Shape, ...] = get_args(Shape)
SIDES: tuple[Side, ...] = get_args(Side)


class Content(NamedTuple):
    """What a clue says, wherever it stands."""

    number: int | None = None
    shape: Shape = "any"


class Clue(NamedTuple):
    row: int
    col: int
    number: int | None = None
    shape: Shape = "any"

    @property
    def cell(self) -> Cell:
        return self.row, self.col

    @property
    def content(self) -> Content:
        return Content(self.number, self.shape)


class Patch(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def shape(self) -> Shape:
        return "square" if self.height == self.width else "wide" if self.width > self.height else "tall"

    def number(self, rule: Rule) -> int:
        return self.height * self.width if rule == "area" else abs(self.height - self.width)

    def suits(self, clue: Clue | Content, rule: Rule) -> bool:
        """Whether it has the clue's number and shape, wherever the two lie."""
        return clue.number in (None, self.number(rule)) and clue.shape in ("any", self.shape)

    def cells(self) -> list[Cell]:
        top, left, height, width = self
        return [(row, col) for row in range(top, top + height) for col in range(left, left + width)]

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Patch":
        """The smallest one that holds all these cells."""
        rows, cols = zip(*cells, strict=True)
        return cls(min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1)

    def outline(self) -> list["Wall"]:
        """The walls around it, with those that would lie on the board's border."""
        top, left, height, width = self
        upright = [Wall(row, col, "right") for row in range(top, top + height) for col in (left - 1, left + width - 1)]
        level = [Wall(row, col, "below") for row in (top - 1, top + height - 1) for col in range(left, left + width)]
        return upright + level

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row - self.top < self.height and 0 <= col - self.left < self.width

    def contains(self, other: "Patch") -> bool:
        top, left, height, width = other
        return self.holds(top, left) and self.holds(top + height - 1, left + width - 1)

    def gap(self, other: "Patch") -> int:
        """How many cells, along rows and columns, it is from here into the other: 0 if they overlap."""
        rows = max(0, self.top - other.top - other.height + 1, other.top - self.top - self.height + 1)
        cols = max(0, self.left - other.left - other.width + 1, other.left - self.left - self.width + 1)
        return rows + cols


class Wall(NamedTuple):
    row: int
    col: int
    side: Side  # of that cell

    @property
    def across(self) -> Patch:
        """The two cells that it parts."""
        return Patch(self.row, self.col, 1, 2) if self.side == "right" else Patch(self.row, self.col, 2, 1)


@dataclass(frozen=True, eq=False)
class Puzzle:
    """Two puzzles are equal whatever the order of their clues."""

    rule: Rule
    rows: int
    cols: int
    clues: tuple[Clue, ...]

    def __post_init__(self) -> None:
        if self.rule not in RULES:
            raise _invalid(say("puzzle.bad-rule", value=quoted(self.rule)))
        check_size(self.rows, self.cols)
        taken: set[Cell] = set()
        for row, col, number, shape in self.clues:
            if type(row) is not int or type(col) is not int:
                raise _invalid(say("puzzle.bad-place", number=len(taken) + 1, row=quoted(row), col=quoted(col)))
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                fault, value = "off-board", None
            elif (row, col) in taken:
                fault, value = "shared-cell", None
            elif number is not None and (type(number) is not int or not 0 <= number <= MAX_NUMBER):
                fault, value = "number", quoted(number)
            elif shape not in SHAPES:
                fault, value = "shape", quoted(shape)
            else:
                taken.add((row, col))
                continue
            cell, size = say("name.cell", row=quoted(row + 1), col=quoted(col + 1)), f"{self.rows} × {self.cols}"
            raise _invalid(say(f"puzzle.bad-clue.{fault}", cell=cell, size=size, value=value, most=MAX_NUMBER))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._essence() == other._essence()

    def __hash__(self) -> int:
        return hash(self._essence())

    def _essence(self) -> tuple[object, ...]:
        return self.rule, self.rows, self.cols, frozenset(self.clues)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Puzzle":
        """Read puzzle JSON. Raises `InputError` if it is not a valid puzzle."""
        if not isinstance(data, Mapping):
            raise _invalid(say("puzzle.no-object", value=quoted(data)))
        for key in ("rows", "cols", "clues"):
            if key not in data:
                raise _invalid(say("puzzle.missing-key", key=key))
        if not isinstance(data["clues"], list | tuple):
            raise _invalid(say("puzzle.clues-no-list", value=quoted(data["clues"])))
        clues: list[Clue] = []
        for item in data["clues"]:
            try:
                shape = item.get("shape")
                clues.append(Clue(item["row"], item["col"], item.get("number"), "any" if shape is None else shape))
            except (AttributeError, KeyError):
                raise _invalid(say("puzzle.clue-no-object", number=len(clues) + 1)) from None
        rule = data.get("rule")
        return cls("area" if rule is None else rule, data["rows"], data["cols"], tuple(clues))

    def to_dict(self) -> Json:
        clues = [{"row": row, "col": col, "number": number, "shape": shape} for row, col, number, shape in self.clues]
        return {"rule": self.rule, "rows": self.rows, "cols": self.cols, "clues": clues}

    def to_text(self, name: str = "text") -> str:
        """In a format that `patchlens convert --to` takes. Raises `InputError` if that cannot hold this puzzle."""
        from patchlens.render.text import puzzle_text  # noqa: PLC0415 - it imports this module

        return puzzle_text(self, name)

    def picture(self, format: str = "png") -> bytes:
        """The blank puzzle, as PNG or SVG."""
        from patchlens.render.pictures import puzzle_picture  # noqa: PLC0415

        return puzzle_picture(self, format)

    def _repr_svg_(self) -> str:
        return self.picture("svg").decode()

    def __repr__(self) -> str:
        return f"<Puzzle {self.rows}x{self.cols}, rule={self.rule!r}, clues={len(self.clues)}>"


def with_cell(puzzle: Puzzle, cell: Cell, content: Content | None) -> Puzzle:
    """The puzzle with one cell rewritten, or emptied."""
    clues = [clue for clue in puzzle.clues if clue.cell != cell]
    return replace(puzzle, clues=tuple(sorted(clues if content is None else [*clues, Clue(*cell, *content)])))


def check_size(rows: object, cols: object) -> None:
    if type(rows) is not int or type(cols) is not int or rows < 1 or cols < 1:
        raise _invalid(say("puzzle.bad-size", rows=quoted(rows), cols=quoted(cols)))
    if max(rows, cols) > MAX_SIDE:
        raise InputError("too-large", say("puzzle.too-large", rows=quoted(rows), cols=quoted(cols), most=MAX_SIDE))


def _invalid(message: str) -> InputError:
    return InputError("invalid-puzzle", message)
