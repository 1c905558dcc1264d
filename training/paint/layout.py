"""What is on a board, and where the board lies."""

from dataclasses import dataclass
from itertools import combinations, product
from random import Random

import numpy as np

from patchlens.vision.picture import Floats
from training.paint.canvas import Box
from training.paint.marks import Mark
from training.paint.style import Style

Cell = tuple[int, int]
Patch = tuple[int, int, int, int]


@dataclass(frozen=True)
class Board:
    rows: int
    cols: int
    marks: dict[Cell, Mark]
    played: list[Patch]
    loose: list[Patch]  # walls that close nothing, each a patch of no height or no width
    joined: list[Patch]  # two of `played` that are drawn as one shape, or none

    def shapes(self) -> list[list[Patch]]:
        return [[patch] for patch in self.played if patch not in self.joined] + [self.joined] * bool(self.joined)


@dataclass(frozen=True)
class Place:
    """Where a board lies on the canvas, in pixels."""

    left: float
    top: float
    width: float  # of a cell
    height: float

    @property
    def cell(self) -> float:
        return min(self.width, self.height)

    def centre(self, row: float, col: float) -> tuple[float, float]:
        return self.left + (col + 0.5) * self.width, self.top + (row + 0.5) * self.height

    def box(self, top: float, left: float, rows: float = 1, cols: float = 1) -> Box:
        return (*self.centre(top - 0.5, left - 0.5), *self.centre(top + rows - 0.5, left + cols - 0.5))


def cells_of(patch: Patch) -> list[Cell]:
    top, left, height, width = patch
    return list(product(range(top, top + height), range(left, left + width)))


def walls_of(board: Board) -> tuple[Floats, Floats]:
    """Whether a wall parts each cell from the next in its row, and from the next in its column."""
    owners = np.zeros((board.rows, board.cols), int)
    for number, shape in enumerate(board.shapes(), 1):
        for top, left, height, width in shape:
            owners[top : top + height, left : left + width] = number
    across, down = owners[:, 1:] != owners[:, :-1], owners[1:] != owners[:-1]
    loose = sides_under(board, board.loose)
    return across | loose[0], down | loose[1]


def sides_under(board: Board, lines: list[Patch]) -> tuple[Floats, Floats]:
    """As `walls_of`, for lines that are given as patches of no height or no width."""
    across, down = np.zeros((board.rows, board.cols - 1), bool), np.zeros((board.rows - 1, board.cols), bool)
    for top, left, height, width in lines:
        if height:
            across[top : top + height, left - 1] = True
        else:
            down[top - 1, left : left + width] = True
    return across, down


def random_board(rng: Random, style: Style, rows: int, cols: int, longest: int) -> Board:
    """A board that looks like a puzzle; its numbers are arbitrary, so that no network can lean on them."""
    tiling = _sliced(rng, (0, 0, rows, cols), 4 * longest) if rng.random() < 0.3 else _tiling(rng, rows, cols, longest)
    marks = {rng.choice(cells_of(patch)): _random_mark(rng, style) for patch in tiling}
    share = rng.choice(
        (0, 0, rng.random(), rng.random(), rng.random(), rng.random(), 1, 1 if style.paper else rng.random())
    )
    played = [patch for patch in tiling if rng.random() < share]
    if share == 1 and rng.random() < (0.2 if style.paper else 0.6):  # the last gaps are not yet patches
        played = rng.sample(played, max(0, len(played) - rng.choice((1, 1, 2))))
    if share and rng.random() < (0.25 if style.worksheet else 0.4):  # mistakes, which may hold any number of clues
        for wrong in [patch for patch in _tiling(rng, rows, cols, longest) if rng.random() < 0.15]:
            played = [patch for patch in played if set(cells_of(patch)).isdisjoint(cells_of(wrong))] + [wrong]
    loose = []
    for _ in range(rng.choice((0, 1, 1, 2, 3)) if share and style.played in ("walls", "hand") else 0):
        row, col, length = rng.randrange(1, rows), rng.randrange(1, cols), rng.choice((1, 1, 1, 1, 2, 2, 3, 4, 9))
        loose.append(rng.choice(((row, col, 0, min(length, cols - col)), (row, col, min(length, rows - row), 0))))
    pairs = [[one, other] for one, other in combinations(played, 2) if _touch(one, other)]
    joined = rng.choice(pairs) if pairs and style.played == "hand" and rng.random() < 0.3 else []
    return Board(rows, cols, marks, played, loose, joined)


def _touch(one: Patch, other: Patch) -> bool:
    """Whether they share part of a side."""
    shared = [min(one[a] + one[a + 2], other[a] + other[a + 2]) - max(one[a], other[a]) for a in (0, 1)]
    return min(shared) == 0 < max(shared)


def _tiling(rng: Random, rows: int, cols: int, longest: int) -> list[Patch]:
    free, patches = set(product(range(rows), range(cols))), []
    for top, left in sorted(free):
        while (top, left) in free:
            height, width = rng.sample((rng.randint(1, longest), rng.randint(1, min(longest, 4))), 2)
            if free.issuperset(cells := cells_of((top, left, height, width))):
                free.difference_update(cells)
                patches.append((top, left, height, width))
    return patches


def _sliced(rng: Random, whole: Patch, largest: int) -> list[Patch]:
    """A tiling by cuts that run right across, so that its walls are long."""
    top, left, height, width = whole
    if height * width <= rng.randint(2, largest):
        return [whole]
    if (cut := rng.randrange(1, height + width - 1)) < height:
        halves = (top, left, cut, width), (top + cut, left, height - cut, width)
    else:
        cut -= height - 1
        halves = (top, left, height, cut), (top, left + cut, height, width - cut)
    return [patch for half in halves for patch in _sliced(rng, half, largest)]


def _random_mark(rng: Random, style: Style) -> Mark:
    number = rng.randint(*rng.choices(((0, 9), (10, 29), (10, 99), (100, 399), (100, 999)), (56, 18, 19, 4, 3))[0])
    if style.token != "badge" and style.icons == "none":
        return Mark("plain", None if rng.random() < (0.15 if style.token == "disc" else 0.06) else number)
    kind = rng.choices(("square", "wide", "tall", "cross", "plain"), (5, 5, 5, 7, 0.3))[0]
    return Mark(kind, None if rng.random() < 0.25 else number % 100)
