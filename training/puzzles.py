"""Paints whole pictures of real puzzles, each with its label: python -m training.puzzles OUT

The labels have the form that the benchmarks' scorers read. The priors are fitted to these pictures.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from patchlens.solver.deadline import Deadline
from patchlens.solver.games import Game
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Clue, Json, Patch, Puzzle
from patchlens.solver.verdict import decide
from patchlens.vision.picture import Pixels
from training.paint.board import paint_board
from training.paint.canvas import Canvas
from training.paint.covers import Covers
from training.paint.layout import Board, Place
from training.paint.marks import Mark
from training.paint.page import paint_surroundings
from training.paint.sheet import paint_work
from training.paint.style import HELD_OUT, Style, choose, invent
from training.paint.wear import worn

ON_PAPER = 0.3  # of the pictures
MARGIN = 2.5  # cells of the page around the board
SMALLEST_DIGIT = 9  # pixels


def painted(rng: Random, *, held_out: bool = False, mishap: str | None = None) -> tuple[Pixels, Json]:
    """A `held_out` picture has a look that no network was trained on. The label says what else befell it."""
    style = replace(invent(rng, 0), **rng.choice(HELD_OUT)) if held_out else invent(rng, ON_PAPER)
    style = replace(style, icons="none", offset=(0.0, 0.0), grid="solid" if style.grid == "none" else style.grid)
    mishap = mishap or choose(rng, none=56, turned=5, misprint=6, cover=8, banner=8, crop=9, other_game=8)
    puzzle, solution = _puzzle(rng, style)
    puzzle = _misprinted(puzzle, rng) if mishap == "misprint" else puzzle
    puzzle = _other_game(rng) if mishap == "other_game" else puzzle
    played, work = _position(puzzle, solution, rng) if mishap not in ("misprint", "other_game") else ([], None)

    cell = max(rng.uniform(40, 70), 1.3 * SMALLEST_DIGIT / style.digit)
    place = Place(MARGIN * cell, MARGIN * cell, cell, cell)
    canvas = Canvas(round((puzzle.cols + 2 * MARGIN) * cell), round((puzzle.rows + 2 * MARGIN) * cell), style.page)
    plain = "cross" if style.token == "badge" else "plain"
    marks = {clue.cell: Mark(plain if clue.shape == "any" else clue.shape, clue.number) for clue in puzzle.clues}
    board = Board(puzzle.rows, puzzle.cols, marks, [*played], [], [])
    paint_surroundings(canvas, style, board, place, rng)
    paint_board(canvas, style, board, place, rng)
    handwork = paint_work(canvas, style, board, place, rng, wordy=0.2)
    arguable = handwork.scrawled or (handwork.struck and not played)  # is a sheet with one struck-out line untouched?

    rows, cols = (side - rng.randint(1, 2) + rng.uniform(0, 0.25) for side in (puzzle.rows, puzzle.cols))
    if mishap == "cover":
        Covers(canvas, style, cell, rng).drop(*place.centre(*rng.choice(puzzle.clues).cell))
    elif mishap == "banner":
        Covers(canvas, style, cell, rng).banner(place.box(rows, -MARGIN, 2 + MARGIN, puzzle.cols + 2 * MARGIN))
    image = canvas.image.crop((0, 0, *place.box(0, 0, rows, cols)[2:])) if mishap == "crop" else canvas.image
    pixels = worn(image, style, cell, rng.uniform(min(1, max(26, SMALLEST_DIGIT / style.digit) / cell), 1), rng)

    label = {} if mishap == "other_game" else puzzle.to_dict()
    if mishap in ("cover", "banner", "crop", "other_game"):
        label["expect"] = "exact-or-doubt"
    elif work and not arguable:
        label |= {"played": played, "work": work}
    return np.rot90(pixels, rng.randint(1, 3) * (mishap == "turned")), label | {
        "style": style.medium,
        "variant": mishap,
    }


def _puzzle(rng: Random, style: Style) -> tuple[Puzzle, tuple[Patch, ...]]:
    games: list[Game] = ["patches"] if style.token == "badge" else ["shikaku", "shikaku", "sashikaku"]
    game, rows = rng.choice(games), rng.randint(5, 9)
    cols = rows if game == "patches" or rng.random() < 0.7 else rng.randint(5, 9)
    puzzle = generate(game, rows, cols, rng, None, Deadline())
    return puzzle, decide(puzzle, Deadline()).patches


def _misprinted(puzzle: Puzzle, rng: Random) -> Puzzle:
    """One number is wrong, which the reader must show as it is."""
    wrong = rng.choice([clue for clue in puzzle.clues if clue.number is not None] or puzzle.clues)
    other = wrong._replace(number=(wrong.number or 0) + rng.randint(1, 3))
    return replace(puzzle, clues=tuple(other if clue == wrong else clue for clue in puzzle.clues))


def _other_game(rng: Random) -> Puzzle:
    """Numbers that follow the pattern of Sudoku, of Zip or of Slitherlink."""
    game, side = choose(rng, sudoku=2, zip=1, slitherlink=1), rng.choice((6, 9))
    cells = rng.sample(Patch(0, 0, side, side).cells(), round(side**2 * {"zip": 0.15, "sudoku": 0.35}.get(game, 0.5)))
    digits = rng.sample(range(1, side + 1), side)
    numbers = {
        "sudoku": [digits[(3 * row + row // (side // 3) + col) % side] for row, col in cells],
        "zip": list(range(1, len(cells) + 1)),
        "slitherlink": rng.choices(range(4), (1, 3, 4, 3), k=len(cells)),
    }[game]
    return Puzzle("area", side, side, tuple(Clue(*cell, number) for cell, number in zip(cells, numbers, strict=True)))


def _position(puzzle: Puzzle, solution: tuple[Patch, ...], rng: Random) -> tuple[list[Patch], str | None]:
    """With the verdict on it. That is None where the patches leave over just right ones, which may count as drawn."""
    share, clues = rng.choice((0, 0.3, 0.6, 1)), {clue.cell for clue in puzzle.clues}
    played = [patch for patch in solution if rng.random() < share and len(patch.cells()) > 1]
    board = Patch(0, 0, puzzle.rows, puzzle.cols)
    slid = (patch._replace(top=patch.top + down, left=patch.left + 1 - down) for patch in solution for down in (0, 1))
    held = (one for one in slid if board.contains(one) and len(clues.intersection(one.cells())) == 1)
    wrong = [one for one in held if not any(patch.contains(one) for patch in solution)]
    if share and wrong and rng.random() < 0.4:
        mistake = rng.choice(wrong)
        return [mistake, *(patch for patch in played if patch.gap(mistake))], "wrong"
    left = [patch for patch in solution if patch not in played]
    touching = any(one.gap(other) == 1 for one in left for other in left)
    return played, "untouched" if not played else "right-so-far" if touching else None if left else "done"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--held-out", action="store_true", help="whole boards, in looks that training never sees")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for number in range(args.count):
        rng = Random(f"{args.seed} {number}")
        pixels, label = painted(rng, held_out=args.held_out, mishap="none" if args.held_out else None)
        Image.fromarray(pixels).save(args.out / f"{number}.png", compress_level=1)
        (args.out / f"{number}.json").write_text(json.dumps(label))


if __name__ == "__main__":
    main()
