"""The solver against puzzlekit and on the hardest boards, and the generator."""

import json
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

import puzzlekit

import patchlens
from benchmarks.generation import made, symmetric
from benchmarks.measuring import cold_solve, load, row, timed
from benchmarks.speed.bench import Bench
from patchlens.formats.writing import write
from patchlens.solver.coach.explanation import DIFFICULTIES
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import GAMES
from patchlens.solver.generator.generation import generate, generate_scattered
from patchlens.solver.model import Puzzle

STATUS = ("none", "unique", "multiple")


def stress(data: Path) -> None:
    row("Stress board", "Status", "Right", "Seconds", "MB")
    for puzzle in load(data, "stress"):
        run = cold_solve(json.dumps(puzzle).encode(), "--timeout", "3")
        right = (status := json.loads(run.output)["status"]) == STATUS[puzzle["solutions"]]
        row(puzzle["id"], status, right, f"{run.seconds:.2f}", f"{run.megabytes:.0f}")


def growth() -> None:
    row("Side", *(f"{game}: ms, MB" for game in GAMES))
    for side in (10, 20, 30, 50, 70, 100):
        cells = []
        for game in GAMES:
            puzzles = [generate_scattered(game, side, side, Random(seed), None, Deadline()) for seed in range(3)]
            seconds = median(timed(patchlens.solve, puzzle) for puzzle in puzzles)
            cells.append(f"{1000 * seconds:.1f} ms, {cold_solve(write(puzzles[0], 'json').encode()).megabytes:.0f} MB")
        row(f"{side} × {side}", *cells)


def against_puzzlekit(data: Path) -> None:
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


def generating() -> None:
    row("Processor ms: median; slowest (symmetric)", "any", *DIFFICULTIES)
    for side, count in (8, 50), (15, 10), (30, 3), (60, 1):
        for game in GAMES:
            cells = []
            for level in (None, *DIFFICULTIES):
                jobs = [partial(generate, game, side, side, Random(seed), level, Deadline()) for seed in range(count)]
                puzzles, times = made(jobs)
                cells.append(f"{times} ({mean(map(symmetric, puzzles)):.0%})")
            row(f"{count} {game} of {side} × {side}", *cells)


def explaining() -> None:
    puzzle = patchlens.generate("shikaku", (100, 100), seed=1)
    started = time.process_time()
    patches = sum(step.patch is not None for step in patchlens.explain(puzzle).steps)
    row("Steps, 100 × 100", f"{patches} of {len(puzzle.clues)} patches", f"{time.process_time() - started:.1f} s")


def measure(bench: Bench) -> None:
    against_puzzlekit(bench.data)
    stress(bench.data)
    growth()
    explaining()
    generating()
