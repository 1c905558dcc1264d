"""How made puzzles look beside real ones: python -m benchmarks.generation DATA"""

import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median

import patchlens
from benchmarks.measuring import data_folder, load, row
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import GAMES
from patchlens.solver.generator.daily import DAILY_GAMES, FIRST_DAY, calendar, daily
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Puzzle

SAMPLE = 200
DAYS = [FIRST_DAY + timedelta(number) for number in range(len(calendar()))]


def symmetric(puzzle: Puzzle) -> bool:
    """Under a half turn, or in either mirror."""
    cells, last_row, last_col = {clue.cell for clue in puzzle.clues}, puzzle.rows - 1, puzzle.cols - 1
    return cells in (
        {(last_row - row, last_col - col) for row, col in cells},
        {(row, last_col - col) for row, col in cells},
        {(last_row - row, col) for row, col in cells},
    )


def look(puzzles: Sequence[Puzzle]) -> dict[str, float]:
    """The clues of a board, and then shares: of boards, of clues and of patches."""
    clues = [clue for puzzle in puzzles for clue in puzzle.clues]
    results = [patchlens.solve(puzzle) for puzzle in puzzles]
    patches = [patch for result in results for patch in result.patches]
    return {
        "Clues": len(clues) / len(puzzles),
        "Unique": mean(result.status == "unique" for result in results),
        "Symmetric": mean(map(symmetric, puzzles)),
        "Number": mean(clue.number is not None and clue.shape == "any" for clue in clues),
        "Both": mean(clue.number is not None and clue.shape != "any" for clue in clues),
        "Shape": mean(clue.number is None and clue.shape != "any" for clue in clues),
        "Blank": mean(clue.number is None and clue.shape == "any" for clue in clues),
        "Square": mean(patch.shape == "square" for patch in patches),
        "Wide": mean(patch.shape == "wide" for patch in patches),
        "Tall": mean(patch.shape == "tall" for patch in patches),
        "1 × 1": mean(patch.height * patch.width == 1 for patch in patches),
        "Domino": mean(patch.height * patch.width == 2 for patch in patches),
        "Over 8": mean(patch.height * patch.width > 8 for patch in patches),
    }


def looks(data: Path) -> None:
    real = {"patches": load(data, "patches-daily"), "shikaku": load(data, "janko-shikaku"), "sashikaku": []}
    sets = {}
    for game in GAMES:
        for side in (5, 6, 7, 8) if game == "patches" else (10,):
            name = f"{game} {side} × {side}"
            if theirs := [Puzzle.from_dict(one) for one in real[game] if one["rows"] == one["cols"] == side]:
                sets[f"{name}, {len(theirs)} real"] = look(theirs)
            sets[name] = look([generate(game, side, side, Random(seed), None, Deadline()) for seed in range(SAMPLE)])
    sets["patches, daily"] = look([daily("patches", day, Deadline()) for day in DAYS])
    row("Set", *next(iter(sets.values())))
    for name, figures in sets.items():
        clues, *shares = figures.values()
        row(name, f"{clues:.1f}", *(f"{share:.0%}" for share in shares))


def made(jobs: Sequence[Callable[[], Puzzle]]) -> tuple[list[Puzzle], str]:
    """The puzzles, and the median and the longest of their CPU times."""
    puzzles, times = [], []
    for job in jobs:
        started = time.process_time()
        puzzles.append(job())
        times.append(1000 * (time.process_time() - started))
    return puzzles, f"{median(times):,.0f}; {max(times):,.0f}"


def dailies() -> None:
    row("Daily", "Median effort, Monday to Sunday", "Weeks that rise every day", "Distinct", "ms: median; slowest")
    for game in DAILY_GAMES:
        puzzles, times = made([partial(daily, game, day, Deadline()) for day in DAYS])
        efforts = [patchlens.explain(puzzle).effort or 0 for puzzle in puzzles]
        rising = sum(all(a < b for a, b in pairwise(efforts[n : n + 7])) for n in range(0, len(efforts), 7))
        medians = ", ".join(f"{median(efforts[weekday::7]):.0f}" for weekday in range(7))
        row(game, medians, f"{rising}/{len(DAYS) // 7}", f"{len(set(puzzles))}/{len(puzzles)}", times)


if __name__ == "__main__":
    looks(data_folder(__doc__))
    dailies()
