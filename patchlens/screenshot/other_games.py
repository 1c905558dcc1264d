"""Recognises grids that are no rectangle puzzle, as far as that can be told."""

import math

import cv2
import numpy as np

from patchlens.screenshot.attempt import CLEAN, FIRM_GRID, Attempt
from patchlens.solver.errors import InputError
from patchlens.solver.model import Content, Puzzle
from patchlens.vision.picture import Picture, placement

OURS = "Patchlens reads Patches, Shikaku and Sashikaku"
NO_GRID = InputError(
    "no-grid", "No puzzle grid was found in the image; take a screenshot that shows the whole board, or give its size."
)
FEW_CLUES = 5  # fewer marks than this make a puzzle only if they are clear, and one change from solvable
SCRAPPY = 0.6  # clarity
SAME_COLOUR = 12  # grey levels
COLOURFUL = 25  # grey levels between a colour's channels


def refusal(picture: Picture, attempt: Attempt) -> InputError | None:
    puzzle = attempt.puzzle
    if attempt.convincing:
        return None
    if attempt.reading.grid.support < FIRM_GRID and len(puzzle.clues) < FEW_CLUES and not attempt.solvable:
        return NO_GRID
    if len(puzzle.clues) <= 1 and _tiled_in_colour(picture, attempt):
        message = (
            "This looks like a won Patches board, whose clues have vanished; use a screenshot from before the win."
        )
        return InputError("finished-board", message)
    if not puzzle.clues:
        return InputError("no-clues", f"The grid holds no clues, so it is a finished board or another game; {OURS}.")
    hopeless = not attempt.solvable and not attempt.result.fixes
    name = (lookalike(puzzle) or _by_its_numbers(puzzle)) if hopeless else None
    scraps = len(puzzle.clues) < FEW_CLUES and (hopeless or attempt.clarity < SCRAPPY)
    sensible = attempt.plausible or (attempt.solvable and attempt.clarity > CLEAN)
    if name or scraps or not sensible or all(clue.content == Content() for clue in puzzle.clues):
        return InputError("other-game", f"This looks like {name or 'another game, or a table'}; {OURS}.")
    return None


def lookalike(puzzle: Puzzle) -> str | None:
    """A game whose numbers can pass for a solvable Shikaku."""
    numbers = sorted(clue.number or 0 for clue in puzzle.clues if clue.shape == "any")
    return "Zip" if len(numbers) > 4 and numbers == list(range(1, len(puzzle.clues) + 1)) else None


def _by_its_numbers(puzzle: Puzzle) -> str | None:
    numbers = [clue.number for clue in puzzle.clues if clue.number is not None and clue.shape == "any"]
    if len(numbers) < max(5, len(puzzle.clues)):
        return None
    rows = {(clue.row, clue.number) for clue in puzzle.clues}
    cols = {(clue.col, clue.number) for clue in puzzle.clues}
    unrepeated = len(rows) == len(cols) == len(numbers)
    if puzzle.rows == puzzle.cols in (4, 6, 9) and unrepeated and 1 <= min(numbers) <= max(numbers) <= puzzle.rows:
        return "a Sudoku"
    if max(numbers) <= 3 and sum(numbers) + len(numbers) > 1.2 * puzzle.rows * puzzle.cols:
        return "another game, such as Slitherlink"
    return None


def _tiled_in_colour(picture: Picture, attempt: Attempt) -> bool:
    """Whether the board is covered in rectangles of several colours."""
    grid = attempt.reading.grid
    view = picture.sample(grid.to_picture @ placement(0, 0, 1 / 5), 5 * grid.cols, 5 * grid.rows)
    colours = view[2::5, 2::5].copy()
    if np.mean(np.ptp(colours, axis=2) > COLOURFUL) < 0.5:
        return False
    done, regions = np.zeros((grid.rows + 2, grid.cols + 2), np.uint8), []
    for row, col in np.ndindex(grid.rows, grid.cols):
        if not done[row + 1, col + 1]:
            near = (SAME_COLOUR,) * 3
            area, _, _, box = cv2.floodFill(colours, done, (col, row), (0,), near, near, 4 | cv2.FLOODFILL_MASK_ONLY)
            regions.append(area == math.prod(box[2:]))
    return len(regions) > 2 and sum(regions) >= 0.8 * len(regions)
