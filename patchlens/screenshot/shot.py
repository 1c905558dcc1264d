"""The whole way from an image's bytes to a result with its doubts and fixes."""

from contextlib import suppress
from dataclasses import dataclass, replace

import cv2

from patchlens.options import Options
from patchlens.screenshot.attempt import Attempt, attempt_reading
from patchlens.screenshot.choice import choose
from patchlens.screenshot.doubts import board_doubts, cell_doubts
from patchlens.screenshot.other_games import NO_GRID, OURS, lookalike, refusal
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.fixes import with_fixes
from patchlens.solver.model import Cell
from patchlens.solver.result import Doubt, Result
from patchlens.solver.verdict import decide
from patchlens.vision import tesseract
from patchlens.vision.decode import decode, encode
from patchlens.vision.overlay import draw_overlay
from patchlens.vision.picture import Picture, placement
from patchlens.vision.reading import Colour, Guess, Reading

MOST_OPINIONS = 12  # doubtful numbers; a board with more needs a better picture, not a second engine
CROP_PIXELS = 900  # the longer side of the board's picture, unless its cells would then be under
CROP_CELL_PIXELS = 28
PREVIEW_PIXELS = 1100


@dataclass(frozen=True)
class Shot:
    """A screenshot that was read. Its result is an `error` if it shows no board."""

    picture: Picture
    result: Result
    reading: Reading | None = None

    def badges(self) -> dict[Cell, Colour]:
        return self.reading.badge_colours() if self.reading else {}

    def overlay(self) -> bytes:
        """As PNG."""
        if self.reading is None:
            return encode(self.picture.pixels, ".png")
        doubted = [(row, col) for row, col, *_ in self.result.doubts if row is not None and col is not None]
        puzzle = self.result.puzzle or self.reading.puzzle()
        return encode(draw_overlay(self.picture, self.reading.grid, puzzle, doubted), ".png")

    def crop(self) -> bytes | None:
        """Just the board, straightened, as JPEG."""
        if self.reading is None:
            return None
        grid = self.reading.grid
        cell = max(CROP_CELL_PIXELS, CROP_PIXELS // max(grid.rows, grid.cols))
        to_picture = grid.to_picture @ placement(0, 0, 1 / cell)
        return encode(self.picture.sample(to_picture, grid.cols * cell, grid.rows * cell), ".jpg")

    def preview(self) -> bytes:
        """The whole image, small, as JPEG: browsers cannot show every format that is read."""
        sides = self.picture.width, self.picture.height
        size = [max(1, round(side * min(1, PREVIEW_PIXELS / max(sides)))) for side in sides]
        return encode(cv2.resize(self.picture.pixels, size, interpolation=cv2.INTER_AREA), ".jpg")

    def corners(self) -> list[list[float]] | None:
        """Of the board, as shares of the image's sides."""
        return (
            (self.reading.grid.outline / (self.picture.width, self.picture.height)).tolist() if self.reading else None
        )


def read_screenshot(data: bytes, options: Options, deadline: Deadline) -> Shot:
    """Raises `InputError` if the image cannot be decoded."""
    if options.ocr == "tesseract":
        tesseract.require()
    picture = decode(data)
    attempt = choose(picture, options, deadline)
    if attempt is None:
        return Shot(picture, Result.failure(NO_GRID))
    if options.ocr == "tesseract":
        attempt = _by_tesseract(picture, attempt, options, deadline)
    if attempt.result.status == "timeout":  # it had only a trial's time
        attempt = replace(attempt, result=decide(attempt.puzzle, deadline))
    if attempt.plausible:
        attempt = replace(attempt, result=with_fixes(attempt.result, deadline, attempt.reading.chance))
    if not options.corners and (error := refusal(picture, attempt)):
        return Shot(picture, Result.failure(error), attempt.reading)

    doubts = cell_doubts(attempt, {}, deadline)
    if options.ocr == "auto" and (opinions := _second_opinions(picture, attempt, doubts)):
        doubts = cell_doubts(attempt, opinions, deadline)
    doubts = board_doubts(picture, attempt, options, deadline) + doubts
    if name := lookalike(attempt.puzzle):
        doubts.insert(0, Doubt(None, None, f"The numbers count up from 1, as in {name}; {OURS}."))
    return Shot(picture, _with_doubts(attempt.result, doubts), attempt.reading)


def _with_doubts(result: Result, doubts: list[Doubt]) -> Result:
    if doubts and result.status == "unique":
        result = replace(
            result, message="This is the only solution of the board as read, but the reading needs a check."
        )
    return replace(result, doubts=tuple(doubts))


def _numbered(attempt: Attempt) -> list[Cell]:
    return [clue.cell for clue in attempt.puzzle.clues if clue.number is not None]


def _second_opinions(picture: Picture, attempt: Attempt, doubts: list[Doubt]) -> dict[Cell, int]:
    """Tesseract's view of the cells whose number, rather than shape or presence, is in doubt."""
    numbers = {clue.cell: clue.number for clue in attempt.puzzle.clues}
    rivals = {doubt[:2]: doubt.alternatives[0] for doubt in doubts if doubt.alternatives}
    cells = [cell for cell in _numbered(attempt) if (rival := rivals.get(cell)) and rival.number != numbers[cell]]
    if 0 < len(cells) <= MOST_OPINIONS and tesseract.program():
        with suppress(InputError):  # a broken Tesseract only means no second opinion
            return tesseract.read_numbers(picture, attempt.reading, cells)
    return {}


def _by_tesseract(picture: Picture, attempt: Attempt, options: Options, deadline: Deadline) -> Attempt:
    """Tesseract's numbers go first. Where it has none or another, the cell counts as a toss-up, and so is doubted."""
    reading, cells = attempt.reading, _numbered(attempt)
    numbers, guesses = tesseract.read_numbers(picture, reading, cells), dict(reading.guesses)
    for clue in attempt.puzzle.clues:
        if clue.cell in cells and (number := numbers.get(clue.cell)) != clue.number:
            theirs = [] if number is None else [Guess(clue.content._replace(number=number), 0.5)]
            guesses[clue.cell] = theirs + [Guess(content, chance / 2) for content, chance in guesses[clue.cell]]
    return replace(attempt_reading(replace(reading, guesses=guesses), options, deadline), overruled=attempt.overruled)
