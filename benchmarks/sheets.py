"""Prints puzzles, reads each sheet back, and counts the boards that come back exactly."""

import argparse
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from random import Random

import patchlens
from patchlens.render.paper.layout import PAPERS
from patchlens.render.paper.sheet import Item, make_sheet
from patchlens.solver.games import GAMES
from patchlens.solver.model import Clue, Puzzle

# Rows, columns, and how many share a page.
PAGES = (
    *((side, side, count) for side, count in product((4, 7), (1, 2, 4, 6, 9, 12))),
    *((3, 3, 1), (3, 3, 12), (5, 5, 3), (6, 6, 8), (10, 10, 6), (10, 10, 12), (8, 14, 4), (20, 5, 3), (3, 30, 5)),
    *((15, 15, 4), (25, 25, 2), (40, 30, 1), (70, 70, 1), (100, 100, 1)),
)
LARGEST_MADE = 20  # cells a side: a larger board repeats a small one, which is quick


def puzzle_of(game: str, rows: int, cols: int, rng: Random) -> Puzzle:
    height, width = (side if side <= LARGEST_MADE else 10 if side % 10 == 0 else 5 for side in (rows, cols))
    tile = patchlens.generate(game, (height, width), seed=rng.randrange(10**9))
    corners = product(range(0, rows, height), range(0, cols, width))
    clues = (Clue(top + row, left + col, *rest) for top, left in corners for row, col, *rest in tile.clues)  # type: ignore[arg-type]
    return Puzzle(tile.rule, rows, cols, tuple(clues))


def sheets(seed: int, games: list[str]) -> Iterator[tuple[str, list[Puzzle], bytes]]:
    for game, (rows, cols, count) in product(games, PAGES):
        rng = Random(name := f"{game} {rows}x{cols} {count} to a page, seed {seed}")
        puzzles = [puzzle_of(rng.choice(GAMES) if game == "mixed" else game, rows, cols, rng) for _ in range(count)]
        items = [Item(puzzle, patchlens.solve(puzzle), f"No. {rng.randrange(999)}") for puzzle in puzzles]
        yield name, puzzles, make_sheet(items, rng.choice(list(PAPERS)), count).pdf


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", nargs="+", choices=(*GAMES, "mixed"), default=[*GAMES, "mixed"])
    args = parser.parse_args()
    total = exact = doubted = 0
    for name, puzzles, pdf in sheets(args.seed, args.games):
        try:
            results = patchlens.solve_all(pdf, timeout=120)
        except patchlens.InputError:
            results = []
        runs = SequenceMatcher(None, [result.puzzle for result in results], puzzles).get_matching_blocks()
        same = [result for start, _, length in runs for result in results[start : start + length]]
        doubts = sum(bool(result.doubts) for result in same)
        total, exact, doubted = total + len(puzzles), exact + len(same), doubted + doubts
        if not len(same) == len(results) == len(puzzles) or doubts:
            print(f"{name}: {len(results)} found, {len(same)} exact, {doubts} of those in doubt", flush=True)
    print(f"{exact} of {total} boards exact and in order; {doubted} of those in doubt")
    return int(exact < total)


if __name__ == "__main__":
    sys.exit(main())
