"""Print the atlas: python -m tools.make_atlas

The shipped charts are fixed for good, as players' progress refers to them. This shows how their clues were made.
Their order, and the `effort` that they store, come from a coarser count of steps than `explain` now gives, so this
prints the same puzzles under other numbers and names.
"""

import json
from collections.abc import Iterator
from itertools import product
from random import Random

from patchlens.solver.coach.explanation import DIFFICULTIES, Difficulty, explain
from patchlens.solver.deadline import Deadline
from patchlens.solver.generator.generation import generate_scattered
from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.verdict import decide

SEED = "atlas"
PLAN: dict[Difficulty, dict[tuple[int, int], int]] = {
    "easy": {(4, 4): 8, (5, 5): 14, (6, 5): 6, (6, 6): 14, (7, 7): 10, (8, 8): 4},
    "medium": {(5, 5): 6, (6, 6): 12, (7, 6): 4, (7, 7): 14, (8, 8): 12, (9, 9): 8},
    "hard": {(6, 6): 4, (7, 7): 8, (8, 8): 10, (9, 8): 4, (9, 9): 10, (10, 10): 12},
}
MOODS = "Amber Quiet Misty Copper Hollow Windy Silver Lantern Heron Juniper Winter Ember Willow Granite Saffron Moonlit"
PLACES = "Cove Sound Reef Strait Harbour Shoal Point Lagoon Inlet Skerry"


def turns(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The puzzle in all eight turns and mirrors."""
    for flip_rows, flip_cols, transpose in product((False, True), repeat=3):
        clues = []
        for clue in puzzle.clues:
            row = puzzle.rows - 1 - clue.row if flip_rows else clue.row
            col = puzzle.cols - 1 - clue.col if flip_cols else clue.col
            clues.append(clue._replace(row=col, col=row) if transpose else clue._replace(row=row, col=col))
        rows, cols = (puzzle.cols, puzzle.rows) if transpose else (puzzle.rows, puzzle.cols)
        yield Puzzle(puzzle.rule, rows, cols, tuple(clues))


def effort(puzzle: Puzzle) -> float:
    return explain(decide(puzzle, Deadline()), Deadline()).effort or 0


def _pleasing(patches: tuple[Patch, ...]) -> bool:
    """It shows a square larger than a cell, and is not mostly dominoes."""
    dominoes = sum(patch.height * patch.width <= 2 for patch in patches)
    squares = sum(patch.height == patch.width > 1 for patch in patches)
    return len(patches) >= 4 and squares > 0 and dominoes <= 0.4 * len(patches)


def main() -> None:
    rng, seen = Random(SEED), set[Puzzle]()
    charts: list[tuple[Difficulty, float, Puzzle]] = []
    for difficulty, sizes in PLAN.items():
        for size, count in sizes.items():
            wanted = len(charts) + count
            while len(charts) < wanted:
                puzzle = generate_scattered("sashikaku", *size, rng, difficulty, Deadline())
                if puzzle not in seen and _pleasing(decide(puzzle, Deadline()).patches):
                    seen.update(turns(puzzle))
                    charts.append((difficulty, effort(puzzle), puzzle))
    charts.sort(key=lambda chart: (DIFFICULTIES.index(chart[0]), chart[1]))
    names = [" ".join(words) for words in product(MOODS.split(), PLACES.split())]
    rng.shuffle(names)
    for number, (name, (difficulty, score, puzzle)) in enumerate(zip(names, charts, strict=True), 1):
        about = {"id": f"chart-{number:03}", "name": name, "difficulty": difficulty, "effort": score}
        print(json.dumps(about | puzzle.to_dict(), separators=(",", ":")))


if __name__ == "__main__":
    main()
