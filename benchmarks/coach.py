"""How short the hints are, and whether `effort` follows the week: python -m benchmarks.coach ../shared"""

import json
import time
from collections.abc import Sequence
from datetime import date
from statistics import correlation, median

import patchlens
from benchmarks.measuring import data_folder, row


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    return correlation(ranks(first), ranks(second))


def main() -> None:
    folder = data_folder(__doc__) / "puzzles"
    row("Set", "Words a patch, median", "Most", "Most in a step", "Explaining, median", "First hint, slowest")
    for name in ("patches-daily", "sashikaku", "janko-shikaku"):
        puzzles = [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]
        patch_words, step_words, explaining, hinting, days = [], [], [], [], []
        for puzzle in puzzles:
            started = time.process_time()
            explanation = patchlens.explain(puzzle, timeout=60)
            explained = time.process_time()
            patchlens.hint(puzzle)
            explaining.append(explained - started)
            hinting.append(time.process_time() - explained)
            words = 0
            for step in explanation.steps:
                step_words.append(len(step.text.split()))
                words += step_words[-1]
                if step.patch:
                    patch_words.append(words)
                    words = 0
            if puzzle.get("date") and explanation.effort is not None:
                days.append((date.fromisoformat(puzzle["date"]).weekday(), explanation.effort, len(puzzle["clues"])))
        times = (f"{seconds * 1000:.0f} ms" for seconds in (median(explaining), max(hinting)))
        row(name, median(patch_words), max(patch_words), max(step_words), *times)
        if days:
            weekdays, efforts, clues = zip(*days, strict=True)
            week = f"Spearman with the weekday over {len(days)} dated puzzles: effort {spearman(weekdays, efforts):.2f}"
            week += f", the number of clues {spearman(weekdays, clues):.2f}"
    print(week)


if __name__ == "__main__":
    main()
