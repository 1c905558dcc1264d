"""How often a fix finds the true value: python -m benchmarks.fixes DATA"""

import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import patchlens
from benchmarks.measuring import data_folder, load, row
from patchlens.solver.model import SHAPES, Content, Puzzle, with_cell
from patchlens.solver.result import Fix


def fixes(data: Path) -> None:
    row("Set", "Boards made unsolvable", "True value in the first three", "Median", "99th percentile")
    for name in ("janko-shikaku", "patches-daily", "sashikaku"):
        rng, hits, seconds = Random(1), [], []
        for puzzle in [Puzzle.from_dict(p) for p in load(data, name) if max(p["rows"], p["cols"]) <= 12] * 10:
            clue = rng.choice(puzzle.clues)
            if clue.number is None or (name == "patches-daily" and rng.random() < 0.5):
                wrong = Content(clue.number, rng.choice([shape for shape in SHAPES if shape != clue.shape]))
            else:
                numbers = range(puzzle.rule == "area", max(10, clue.number + 5))
                wrong = Content(rng.choice([number for number in numbers if number != clue.number]), clue.shape)
            started = time.process_time()
            result = patchlens.solve(with_cell(puzzle, clue.cell, wrong))
            if result.status == "none":
                seconds.append(time.process_time() - started)
                hits.append(Fix(*clue.cell, clue.content) in result.fixes[:3])
        times = (f"{1000 * time:.0f} ms" for time in (median(seconds), quantiles(seconds, n=100)[-1]))
        row(name, len(hits), f"{sum(hits) / len(hits):.1%}", *times)


if __name__ == "__main__":
    fixes(data_folder(__doc__))
