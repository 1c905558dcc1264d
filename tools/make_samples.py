"""Draw the sample screenshots and their labels: python -m tools.make_samples"""

import json
from pathlib import Path
from random import Random

from playwright.sync_api import Browser

from patchlens.formats.reading import read_puzzles
from patchlens.options import Options
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import Game
from patchlens.solver.generator.generation import generate_scattered
from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.verdict import decide
from tools.app_page import Look, screenshot
from tools.browser import chromium

FOLDER = Path(__file__).parent.parent / "samples"
DARK = {
    "page": "#16191e",
    "paper": "#1f232a",
    "tile": "#2d333d",
    "ink": "#eceff3",
    "line": "#69707b",
    "edge": "#444b55",
}
BADGES = {"stroke": "dashed", "digit": "0.38", "frame": "2px", "round": "6px"}

# Game, theme, side, patches already played, classes, variables, and whether it is a desktop.
SAMPLES: list[tuple[Game, str, int, int, str, dict[str, str], bool]] = [
    ("patches", "light", 6, 0, "dashed badge", BADGES | {"edge": "#e2e2e2"}, False),
    ("patches", "dark", 7, 2, "dashed badge", BADGES | DARK, False),
    ("shikaku", "light", 10, 0, "dotted disc", {"stroke": "dotted", "frame": "3px", "line": "#777"}, True),
    ("shikaku", "dark", 8, 3, "tiles", DARK | {"round": "7px", "font": "Lato"}, False),
    ("sashikaku", "light", 7, 0, "solid", {"frame": "2px", "font": "Open Sans", "page": "#e8f1f2"}, False),
    ("sashikaku", "dark", 9, 0, "boxes ring", DARK | {"round": "4px", "line": "#3b424d", "digit": "0.4"}, True),
]

# Half-played, with the last patch wrong.
STUCK = """
6w .  .  .  .  4t
.  .  .  s  .  .
.  .  .  .  .  .
6  .  .  9s .  .
.  .  .  .  .  .
.  .  .  w  .  2
"""
STUCK_COLOURS = ["#1f8fd6", "#14a06b", "#e0489a", "#7c4dff", "#d98200", "#0d9aa8", "#5f7d95"]
STUCK_PLAYED = [Patch(0, 0, 2, 3), Patch(0, 5, 4, 1), Patch(3, 0, 3, 2)]


def draw_stuck(browser: Browser) -> None:
    puzzle, path = next(read_puzzles(STUCK.encode(), Options())).puzzle, FOLDER / "patches-stuck.png"
    assert isinstance(puzzle, Puzzle)
    look = Look("Daily Patches", "dashed badge", BADGES | {"edge": "#e2e2e2", "under": "#fff"}, palette=STUCK_COLOURS)
    label = screenshot(browser, puzzle, STUCK_PLAYED, look, path)
    path.with_suffix(".json").write_text(json.dumps(label | {"style": "patches", "played": STUCK_PLAYED}) + "\n")


def main() -> None:
    with chromium() as browser:
        draw_stuck(browser)
        for game, theme, side, played, classes, variables, desktop in SAMPLES:
            path = FOLDER / f"{game}-{theme}.png"
            puzzle = generate_scattered(game, side, side, Random(path.stem), "medium", Deadline())
            window = {"window": (900, 640), "density": 1, "board_share": 0.5} if desktop else {}
            look = Look(f"Daily {game.capitalize()}", classes, variables, **window)  # type: ignore[arg-type]
            label = screenshot(browser, puzzle, decide(puzzle, Deadline()).patches[:played], look, path)
            path.with_suffix(".json").write_text(json.dumps(label | {"style": game}) + "\n")


if __name__ == "__main__":
    main()
