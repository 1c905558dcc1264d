"""The puzzles that a teacher hands out."""

from collections.abc import Iterator
from random import Random

import patchlens
from patchlens.solver.model import Clue, Patch, Puzzle

TIMES_TABLE = (2, 3, 4, 6, 8, 9, 12)


def random_puzzle(rng: Random) -> Puzzle:
    """A unique puzzle of 5 to 10 cells a side, which is most often a square Shikaku."""
    rows = rng.randint(5, 10)
    cols = rng.randint(5, 10) if rng.random() < 0.25 else rows
    (kind,) = rng.choices(("shikaku", "times table", "long walls", "patches", "sashikaku"), (5, 5, 4, 4, 2))
    if kind == "long walls":
        return _with_long_walls(rows, cols, rng)
    game, numbers = ("shikaku", TIMES_TABLE) if kind == "times table" else (kind, None)
    return patchlens.generate(game, (rows, cols), seed=rng.randrange(10**9), numbers=numbers)


def _with_long_walls(rows: int, cols: int, rng: Random) -> Puzzle:
    while True:
        patches = list(_cut(Patch(0, 0, rows, cols), rng))
        clues = sorted(Clue(*rng.choice(patch.cells()), patch.number("area")) for patch in patches)
        if patchlens.solve(puzzle := Puzzle("area", rows, cols, tuple(clues))).status == "unique":
            return puzzle


def _cut(part: Patch, rng: Random) -> Iterator[Patch]:
    """Yields the pieces that are left by cuts which each run right across a part."""
    top, left, height, width = part
    if height * width <= rng.randint(7, 16):
        yield part
    elif rng.random() * (height + width - 2) < height - 1:
        at = rng.randrange(1, height)
        yield from (*_cut(Patch(top, left, at, width), rng), *_cut(Patch(top + at, left, height - at, width), rng))
    else:
        at = rng.randrange(1, width)
        yield from (*_cut(Patch(top, left, height, at), rng), *_cut(Patch(top, left + at, height, width - at), rng))
