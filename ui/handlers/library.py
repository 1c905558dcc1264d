"""What ships in samples/: screenshots to try, and the atlas."""

import json
from functools import cache
from pathlib import Path

from patchlens import samples
from patchlens.solver.model import Json, Puzzle

SAMPLES = Path(samples.__file__).parent
STUCK = "patches-stuck"


def screenshots() -> list[Path]:
    """The sample screenshots, with the half-played one first."""
    return sorted(SAMPLES.glob("*.png"), key=lambda path: (path.stem != STUCK, path))


@cache
def charts() -> list[Json]:
    return [json.loads(line) for line in (SAMPLES / "atlas.jsonl").read_text(encoding="utf-8").splitlines()]


@cache
def chart_puzzles() -> dict[str, Puzzle]:
    return {chart["id"]: Puzzle.from_dict(chart) for chart in charts()}


def chart_id(puzzle: Puzzle) -> str | None:
    return next(
        (name for name, chart in chart_puzzles().items() if chart.rows == puzzle.rows and chart == puzzle), None
    )
