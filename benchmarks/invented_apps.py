"""Draw labelled screenshots of invented apps in Chromium, for the scorer: python -m benchmarks.invented_apps OUT"""

import argparse
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from playwright.sync_api import Browser

from benchmarks.unfamiliar_looks import SMALL_DIGITS, invent_unfamiliar
from patchlens.solver.candidates import list_candidates
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import Game
from patchlens.solver.generator.generation import generate_scattered
from patchlens.solver.masks import Board
from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.verdict import decide
from tools.app_page import Look, screenshot
from tools.browser import chromium

GRIDS = ("solid", "solid", "dashed", "dotted", "tiles", "raised", "boxes", "chequer", "dots")
# The last four are in no training picture.
FONTS = ("Inter", "Roboto", "Liberation Serif", "Noto Sans", "Noto Serif", "Nimbus Mono PS", "URW Gothic")
WINDOWS = (((390, 760), 3), ((360, 700), 2), ((820, 1100), 2), ((1280, 760), 1), ((1920, 1000), 1), ((1440, 860), 2))


def invent(rng: Random, game: Game) -> Look:
    dark, hue, grid = rng.random() < 0.45, rng.randrange(360), rng.choice(GRIDS)

    def tone(low: int, high: int) -> str:
        """From the paper's end of the scale (0) to the ink's (100)."""
        lightness = rng.randint(low, high)
        return f"hsl({hue} {rng.randint(0, 40)}% {8 + 0.9 * lightness if dark else 100 - 0.92 * lightness}%)"

    clue = "badge" if game == "patches" else rng.choice(("", "", "", "disc", "ring", "token", "glow"))
    digit = rng.uniform(0.33, 0.42) if clue == "badge" else rng.uniform(0.32, 0.5) if clue else rng.uniform(0.25, 0.75)
    variables = {
        "page": rng.choice((tone(0, 6), f"linear-gradient({tone(0, 6)},{tone(0, 8)})")),
        "paper": tone(0, 5), "tile": tone(12, 22), "bar": tone(0, 20), "ink": tone(70, 100),
        "line": tone(30, 70) if grid in ("dots", "dotted") else tone(12, 70), "edge": tone(15, 100),
        "font": rng.choice(FONTS), "air": f"{rng.choice((0, 6, 14, 30))}px", "button": f"{rng.choice((0, 8, 30))}px",
        "frame": f"{rng.choice((0, 1, 2, 4)) or (grid == 'dots') * 2}px", "frame-gap": f"{rng.choice((0, 0, 0, 5))}px",
        "round": f"{rng.choice((0, 3, 8))}px", "stroke": grid if grid in ("dashed", "dotted") else "solid",
        "weight": f"{rng.choice((1, 1, 2))}px", "gap": f"{rng.choice((1, 2, 3))}px", "digit": f"{digit:.2f}",
        "bold": rng.choice(("400", "600", "700")), "size": f"{rng.randint(72, 90)}%",
        "wall": f"{rng.choice((0, 2, 3))}px", "under": rng.choice(("transparent", "var(--paper)")),
    }  # fmt: skip
    window, density = rng.choice(WINDOWS)
    classes = f"{grid} {clue} {rng.choice(('', 'shadowed'))} {rng.choice(('', 'centred'))}"
    share = rng.uniform(0.85, 1) if window[0] < 900 else rng.uniform(0.25, 0.6)
    return Look(f"Level {rng.randint(1, 300)}", classes, variables, window, density, share, rng.random() < 0.15)


def with_mistake(puzzle: Puzzle, played: list[Patch], rng: Random) -> list[Patch]:
    """One more patch that keeps the rules but lies in no solution's, in place of those under it."""
    solution, board = decide(puzzle, Deadline()).patches, Board(puzzle.rows, puzzle.cols)
    candidates = [board.patch(mask) for own in list_candidates(puzzle, Deadline()) for mask in own]
    wrong = [patch for patch in candidates if not any(true.contains(patch) for true in solution)]
    if not wrong:
        return played
    mistake = rng.choice(wrong)
    return [patch for patch in played if not board.mask(patch) & board.mask(mistake)] + [mistake]


def usual_app(rng: Random, game: Game, stuck: bool) -> tuple[Look, Puzzle, list[Patch]]:
    """A look, a puzzle that fits its window, and the patches that are played."""
    look = invent(rng, game)
    widest = 9 if game == "patches" else 12 if look.window[0] < 500 else 22
    rows = rng.randint(5, widest)
    cols = rows if rng.random() < 0.7 or game == "patches" else rng.randint(5, widest)
    puzzle = generate_scattered(game, rows, cols, rng, None, Deadline())
    share = 0.4 if stuck else rng.choice((0, 0, 0.3, 0.8))
    played = [patch for patch in decide(puzzle, Deadline()).patches if rng.random() < share]
    if stuck:
        played = with_mistake(puzzle, played, rng)
        look = replace(look, classes=look.classes + rng.choice(("", "", " walls")))
    return look, puzzle, played


def unfamiliar_app(rng: Random, game: Game, stuck: bool, number: int) -> tuple[Look, Puzzle, list[Patch]]:
    """The same in an unfamiliar look. Every third board is untouched, unless its player is stuck."""
    look = invent_unfamiliar(rng, game, number)
    widest = 7 if SMALL_DIGITS in look.classes else 8 if game == "patches" else 10 if look.window[0] < 500 else 13
    rows = rng.randint(5, widest)
    cols = rows if rng.random() < 0.75 or game == "patches" else rng.randint(5, widest)
    puzzle = generate_scattered(game, rows, cols, rng, None, Deadline())
    solution = decide(puzzle, Deadline()).patches
    played = rng.sample(solution, math.ceil((len(solution) - 1) * rng.uniform(0.2, 0.8)))
    return look, puzzle, with_mistake(puzzle, played, rng) if stuck else played if number % 3 else []


def draw_apps(
    browser: Browser, out: Path, seed: str, numbers: Iterable[int], *, stuck: bool = False, unfamiliar: bool = False
) -> Iterator[Path]:
    """Each picture's label lies beside it. A `stuck` player is half-way through, with a mistake."""
    for number in numbers:
        rng = Random(f"{seed} {number}")
        games: list[Game] = ["patches", "shikaku", "shikaku", "sashikaku"]
        game = rng.choice(games)
        look, puzzle, played = unfamiliar_app(rng, game, stuck, number) if unfamiliar else usual_app(rng, game, stuck)
        style = look.classes.split()[0]
        path = out / f"{style}-{number}.png"
        label = screenshot(browser, puzzle, played, look, path)
        traits = {"tags": look.classes.split()[2:]} if unfamiliar else {}
        path.with_suffix(".json").write_text(json.dumps(label | {"style": style} | traits))
        yield path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--stuck", action="store_true", help="half-played boards, each with a mistake")
    parser.add_argument("--unfamiliar", action="store_true", help="looks that stray far from the usual")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    numbers = range(args.count)
    with chromium() as browser:
        for path in draw_apps(browser, args.out, args.seed, numbers, stuck=args.stuck, unfamiliar=args.unfamiliar):
            print(path)


if __name__ == "__main__":
    main()
