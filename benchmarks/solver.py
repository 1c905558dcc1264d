"""The solver's speed, growth and fixes: python -m benchmarks.solver DATA"""

import json
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import patchlens
from benchmarks.measuring import cold_solve, data_folder, row, timed
from patchlens.formats.writing import write
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import GAMES
from patchlens.solver.generator.generation import generate_scattered
from patchlens.solver.model import SHAPES, Content, Json, Puzzle, with_cell
from patchlens.solver.result import Fix

STATUS = ("none", "unique", "multiple")


def load(data: Path, name: str) -> list[Json]:
    return [json.loads(line) for line in (data / "puzzles" / f"{name}.jsonl").read_text().splitlines()]


def stress(data: Path) -> None:
    row("Stress board", "Status", "Right", "Seconds", "MB")
    for puzzle in load(data, "stress"):
        run = cold_solve(json.dumps(puzzle).encode(), "--timeout", "3")
        right = run.result["status"] == STATUS[puzzle["solutions"]]
        row(puzzle["id"], run.result["status"], right, f"{run.seconds:.2f}", f"{run.megabytes:.0f}")


def growth() -> None:
    row("Side", *(f"{game}: ms, MB" for game in GAMES))
    for side in (10, 20, 30, 50, 70, 100):
        cells = []
        for game in GAMES:
            puzzles = [generate_scattered(game, side, side, Random(seed), None, Deadline()) for seed in range(3)]
            seconds = median(timed(patchlens.solve, puzzle) for puzzle in puzzles)
            cells.append(f"{1000 * seconds:.1f} ms, {cold_solve(write(puzzles[0], 'json').encode()).megabytes:.0f} MB")
        row(f"{side} × {side}", *cells)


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


def against_puzzlekit(data: Path) -> None:
    import puzzlekit  # noqa: PLC0415 - loaded last, or its memory would count in every child's peak

    times = []
    for puzzle in load(data, "janko-shikaku"):
        text = write(Puzzle.from_dict(puzzle), "grid")
        started = time.process_time()
        patchlens.solve(puzzle)
        between = time.process_time()
        puzzlekit.solve(text, "shikaku", solver_options={"num_search_workers": 1})
        times.append((between - started, time.process_time() - between))
    ours, theirs = map(sum, zip(*times[1:], strict=True))  # in the first call, puzzlekit is still importing
    row("janko.at", f"Patchlens {ours:.2f} s", f"puzzlekit {theirs:.1f} s", f"{theirs / ours:.1f} times")


if __name__ == "__main__":
    folder = data_folder(__doc__)
    stress(folder)
    growth()
    fixes(folder)
    against_puzzlekit(folder)
