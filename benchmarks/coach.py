"""How short and sound the hints are, and whether `effort` follows the week: python -m benchmarks.coach ../shared"""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from statistics import correlation, median

import patchlens
from benchmarks.measuring import data_folder, row
from patchlens import Hint, Result
from patchlens.solver.candidates import list_candidates
from patchlens.solver.deadline import Deadline
from patchlens.solver.generator.daily import DAILY_GAMES, FIRST_DAY, calendar, daily
from patchlens.solver.masks import Board
from patchlens.solver.model import Json, Patch, Puzzle, Wall
from patchlens.solver.position import with_position
from patchlens.ui.handlers.library import chart_puzzles
from tests.cards import Player, check_cards
from tests.helpers import random_rectangle

SETS = ("patches-daily", "sashikaku", "janko-shikaku")
LARGEST = 10  # cells a side, of the boards from janko.at
WRONG_PATCHES = 5  # positions for each board
SWEPT_BOARDS = 5000
SWEPT_POSITIONS = 10  # tried on each of those boards


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    return correlation(ranks(first), ranks(second))


def walk(result: Result) -> Iterator[tuple[Hint, float]]:
    """The hints from an empty board to the end, and the CPU time of each."""
    played: list[Patch] = []
    while True:
        started = time.process_time()
        hint = patchlens.hint(result, played, timeout=60)
        if not (patch := hint.stages[-1].place):
            return
        yield hint, time.process_time() - started
        played.append(patch)


def with_a_wrong_patch(result: Result, puzzle: Puzzle, rng: Random) -> list[Patch]:
    """Some right patches, and one that suits its clue and overlaps none of them, but is wrong. Empty if none does."""
    board = Board(puzzle.rows, puzzle.cols)
    right = rng.sample(result.patches, rng.randrange(len(result.patches)))
    places = [board.patch(mask) for own in list_candidates(puzzle, Deadline()) for mask in own]
    wrong = [p for p in places if all(map(p.gap, right)) and not any(own.contains(p) for own in result.patches)]
    return [*right, rng.choice(wrong)] if wrong else []


def with_any_slip(result: Result, puzzle: Puzzle, rng: Random) -> Result:
    """A position as players leave them: a patch that suits its clue, any rectangles at all, or a line.

    Half of them have nothing else drawn, as the arguments are longest there. A few happen to be right.
    """
    played = with_a_wrong_patch(result, puzzle, rng)
    *right, last = played[rng.choice((0, -1)) :] or [random_rectangle(rng, puzzle)]
    match rng.choice(("patch", "patch", "rectangles", "line")):
        case "rectangles":
            drawn = [random_rectangle(rng, puzzle) for _ in range(rng.randint(1, 2))]
            return replace(result, played=(*right, *drawn))
        case "line":
            row, col = rng.randrange(puzzle.rows - 1), rng.randrange(puzzle.cols - 1)
            wall = Wall(row, col, rng.choice(("right", "below")))
            return replace(result, played=tuple(p for p in right if not p.contains(wall.across)), walls=(wall,))
    return replace(result, played=(*right, last))


def sweep(boards: int, seed: int) -> Counter[str]:
    """Checks the hints for wrong positions on daily puzzles and charts. Counts them, and each kind of argument."""
    rng, tally, charts = Random(seed), Counter[str](), list(chart_puzzles().values())
    for _ in range(boards):
        day = FIRST_DAY + timedelta(rng.randrange(len(calendar())))
        puzzle = rng.choice([*(daily(game, day, Deadline()) for game in DAILY_GAMES), rng.choice(charts)])
        result = patchlens.solve(puzzle, timeout=600)
        for _ in range(SWEPT_POSITIONS):
            position = with_any_slip(result, puzzle, rng)
            judged = with_position(position, position.played, Deadline(), walls=position.walls)
            if judged.work == "wrong":
                line = patchlens.hint(judged, timeout=600).to_dict()
                assert line["stages"][-1]["remove"] or line["stages"][-1]["erase"], line
                tally.update(check_cards(line) + Counter(positions=1))
    return tally


def measure_walks(name: str, results: list[Result]) -> None:
    hints, seconds = zip(*(pair for result in results for pair in walk(result)), strict=True)
    for hint in hints:
        check_cards(hint.to_dict())
    words = median(sum(len(step.text.split()) for step in hint.steps) for hint in hints)
    stages, steps = max(len(hint.stages) for hint in hints), max(len(hint.steps) for hint in hints)
    row(name, len(hints), stages, steps, f"{words:g}", f"{max(seconds) * 1000:.0f} ms")


def measure_mistakes(name: str, results: list[Result]) -> None:
    rng, tally, moves = Random(name), Counter[str](), []
    for result in results * WRONG_PATCHES:
        if result.puzzle and result.status == "unique" and (played := with_a_wrong_patch(result, result.puzzle, rng)):
            line = patchlens.hint(result, played, timeout=60).to_dict()
            (why,) = (stage for stage in line["stages"] if stage["kind"] == "why")
            player = Player(line["puzzle"], played[:-1])
            tally.update(check_cards(line) & Counter(pocket=1, search=1))
            tally["shows"] += player.dead_end_shows(player.screen(why))
            moves.append(sum(mark["kind"] == "forced" for mark in why["marks"]))
    shares = (f"{tally[kind] / len(moves):.1%}" for kind in ("shows", "pocket", "search"))
    row(name, len(moves), *shares, f"{moves.count(0) / len(moves):.0%}", max(moves))


def measure_week(puzzles: list[Json]) -> None:
    dated = [puzzle for puzzle in puzzles if puzzle.get("date")]
    weekdays = [date.fromisoformat(puzzle["date"]).weekday() for puzzle in dated]
    effort = spearman(weekdays, [patchlens.explain(puzzle, timeout=60).effort or 0 for puzzle in dated])
    clues = spearman(weekdays, [len(puzzle["clues"]) for puzzle in dated])
    print(f"Spearman with the weekday over {len(dated)} puzzles: effort {effort:.2f}, the number of clues {clues:.2f}")


def main() -> None:
    folder = data_folder(__doc__) / "puzzles"
    sets = {name: list(map(json.loads, (folder / f"{name}.jsonl").read_text().splitlines())) for name in SETS}
    sets["janko-shikaku"] = [one for one in sets["janko-shikaku"] if max(one["rows"], one["cols"]) <= LARGEST]
    solved = {name: list(map(patchlens.solve, puzzles)) for name, puzzles in sets.items()}
    row("Set", "Hints", "Most stages", "Most steps", "Words a patch, median", "Slowest")
    for name, results in solved.items():
        measure_walks(name, results)
    row("Set", "Wrong patches", "A dead end shows", "A pocket", "No argument", "No forced move", "Most moves")
    for name, results in solved.items():
        measure_mistakes(name, results)
    swept = sweep(SWEPT_BOARDS, seed=2)
    print(f"{swept['positions']} wrong positions hold; {swept['search']} mistakes in them got no argument")
    measure_week(sets["patches-daily"])


if __name__ == "__main__":
    main()
