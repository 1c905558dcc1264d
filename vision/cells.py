"""Asks the cell network about every cell that holds any ink."""

from dataclasses import dataclass

import cv2
import numpy as np

from patchlens.solver.model import Cell
from patchlens.vision import networks
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats, Picture, Pixels, placement
from patchlens.vision.views import CELL_SPAN, CELL_VIEW, KINDS, NO_DIGIT, PLACES, cell_input, zoom_view

NO_NUMBER = 10**PLACES  # its index among the numbers
INNER = 7  # pixels of a cell view, on each side, that may hold grid lines
FLAT = 9  # grey levels: a cell whose inside varies less than this is empty
CERTAIN = 0.985  # a first view this sure gets no shifted second ones
SMALL_INK = 0.25  # cells: a number below this size is always read again, enlarged
FEW_CLUES = 150  # on a board with no more, every number is
SHIFTS = ((-0.04, -0.03, 0.97), (0.04, 0.03, 1.03))  # x and y in cells, and scale
BATCH = 64  # views; larger batches only take more memory


@dataclass(frozen=True)
class Glimpse:
    """What one cell seems to hold."""

    kinds: Floats  # a probability for each of KINDS
    numbers: Floats  # and for 0 to 999, and NO_NUMBER
    ink: tuple[float, float, float]  # the number's x and y on the board, and its size, in cells
    view: Pixels


def _digit_table() -> Floats:
    """For each number, its digit in each place."""
    numbers = np.arange(NO_NUMBER)[:, None]
    powers = 10 ** np.arange(PLACES)
    digits = np.where((numbers >= powers) | (powers == 1), numbers // powers % 10, NO_DIGIT)
    return np.vstack([digits, [NO_DIGIT] * PLACES])


_DIGITS = _digit_table()


def glimpse_cells(picture: Picture, grid: Grid) -> dict[Cell, Glimpse]:
    views = _inked_views(picture, grid)
    if not views:
        return {}
    cells = list(views)
    kinds, digits, raw_inks = _ask(list(views.values()))
    span = CELL_VIEW / CELL_SPAN
    inks = np.c_[raw_inks[:, :2] * span + np.array(cells)[:, ::-1] + 0.5, np.exp(raw_inks[:, 2]).clip(0.07, 1) * span]
    kind_votes, digit_votes = np.ones(len(cells)), np.ones(len(cells))

    clue_chance = _softmax(kinds)[:, KINDS.index("plain") :].sum(axis=1)
    numbers = _numbers(digits)
    unsure = (_softmax(kinds).max(axis=1) < CERTAIN) | ((clue_chance > 0.5) & (numbers.max(axis=1) < CERTAIN))
    if (again := np.flatnonzero(unsure)[: 2 * FEW_CLUES]).size:
        for shift in SHIFTS:
            more_kinds, more_digits, _ = _ask([_shifted_view(picture, grid, cells[i], *shift) for i in again])
            kinds[again] += more_kinds
            digits[again] += more_digits
        kind_votes[again] = digit_votes[again] = 1 + len(SHIFTS)

    numbered = (clue_chance > 0.02) & (numbers[:, NO_NUMBER] < 0.9)
    small = inks[:, 2] < SMALL_INK
    if (again := np.flatnonzero(numbered & (unsure | small | (numbered.sum() <= FEW_CLUES)))).size:
        votes = digit_votes[again] * (SMALL_INK / inks[again, 2]).clip(0.7, 2) ** 2  # the smaller, the more it counts
        digits[again] += votes[:, None, None] * _ask([zoom_view(picture, grid.to_picture, *inks[i]) for i in again])[1]
        digit_votes[again] += votes

    kinds, numbers = _softmax(kinds / kind_votes[:, None]), _numbers(digits / digit_votes[:, None, None])
    return {cell: Glimpse(kinds[i], numbers[i], tuple(inks[i]), views[cell]) for i, cell in enumerate(cells)}


def _inked_views(picture: Picture, grid: Grid) -> dict[Cell, Pixels]:
    rim = (CELL_VIEW - CELL_SPAN) // 2
    to_picture = grid.to_picture @ placement(-rim / CELL_SPAN, -rim / CELL_SPAN, 1 / CELL_SPAN)
    board = picture.sample(to_picture, grid.cols * CELL_SPAN + 2 * rim, grid.rows * CELL_SPAN + 2 * rim)
    views = {}
    for row, col in np.ndindex(grid.rows, grid.cols):
        view = board[row * CELL_SPAN :, col * CELL_SPAN :][:CELL_VIEW, :CELL_VIEW]
        inside = cv2.blur(view[INNER:-INNER, INNER:-INNER], (2, 2))
        if cv2.norm(cv2.absdiff(inside, cv2.mean(inside)), cv2.NORM_INF) >= FLAT:  # type: ignore[call-overload]
            views[row, col] = view
    return views


def _shifted_view(picture: Picture, grid: Grid, cell: Cell, x: float, y: float, scale: float) -> Pixels:
    side = scale * CELL_VIEW / CELL_SPAN
    window = placement(cell[1] + 0.5 + x - side / 2, cell[0] + 0.5 + y - side / 2, side / CELL_VIEW)
    return picture.sample(grid.to_picture @ window, CELL_VIEW, CELL_VIEW)


def _ask(views: list[Pixels]) -> tuple[Floats, Floats, Floats]:
    """Scores for the kinds, scores for each place's digits, and the ink."""
    batches = (np.stack(views[start : start + BATCH]) for start in range(0, len(views), BATCH))
    scores = np.concatenate([networks.run("cell", cell_input(batch)) for batch in batches])
    return scores[:, : len(KINDS)], scores[:, len(KINDS) : -3].reshape(len(views), PLACES, -1), scores[:, -3:]


def _numbers(digit_scores: Floats) -> Floats:
    return _softmax(digit_scores[:, np.arange(PLACES), _DIGITS].sum(axis=2))


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
