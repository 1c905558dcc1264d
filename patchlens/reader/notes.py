"""Tells the clues from other numbers: handwriting, print that shows through the page, and a patch's size."""

from collections.abc import Iterable, Mapping

import numpy as np

from patchlens.reader import priors
from patchlens.reader.seen_position import parts_of
from patchlens.solver.model import Cell
from patchlens.vision.arrays import median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.cell_odds import NO_NUMBER, CellOdds
from patchlens.vision.picture import Floats
from patchlens.vision.views import chance_of


def notes_among(cells: Mapping[Cell, CellOdds], on_board: Mapping[Cell, float], paper: float) -> dict[Cell, float]:
    """The chance that a cell's ink is handwritten or shows through.

    `on_board` is the board network's say on each cell, and `paper` its log odds that this is no screen.
    """
    odds = {
        cell: seen.written + priors.BOARDS_SAY * (on_board.get(cell, seen.written) - seen.written + min(0, paper))
        for cell, seen in cells.items()
    }
    numbers = {
        cell: seen for cell, seen in cells.items() if paper > priors.FAINT and seen.numbers.argmax() != NO_NUMBER
    }
    clues = sorted((cell for cell, seen in numbers.items() if seen.clue > 0.5), key=odds.__getitem__)
    printed = [numbers[cell] for cell in clues if odds[cell] < -priors.HANDWRITTEN]
    faint = priors.SHOWING_THROUGH * max((seen.contrast for seen in printed[:3]), default=0)
    # A faint number shows through from the page's other side, unless it is on a badge, which may be pale.
    ghosts = {cell for cell, seen in numbers.items() if seen.contrast < faint and seen.badge < 0.5}
    written = [seen for cell, seen in numbers.items() if seen.written > priors.HANDWRITTEN and cell not in ghosts]
    if paper > 0 and min(len(printed), len(written)) > 1:
        # A neat hand can pass for print in one cell. But all print looks alike, and so does one person's hand.
        looks = _looks(numbers.values())
        unlike = _likeness(looks, _looks(written)) - _likeness(looks, _looks(printed[: 2 + len(printed) // 2]))
        for cell, more in zip(numbers, unlike.clip(-priors.MARGIN, priors.MARGIN).sum(axis=1).tolist(), strict=True):
            odds[cell] += more + priors.WRITES
    elif not written:
        odds |= {cell: odds[cell] - priors.WRITES / 2 for cell in clues}
    odds |= {cell: max(odds[cell], priors.MARGIN) for cell in ghosts}
    chances = {cell: float(chance_of(np.array(own))) for cell, own in odds.items() if own > -priors.MARGIN}
    return {cell: chance * (1 - cells[cell].illegible) for cell, chance in chances.items()}  # a smudge is faint too


def _looks(numbers: Iterable[CellOdds]) -> Floats:
    """For each number: its x, y and size in cells, and its contrast."""
    return np.array([(*seen.ink, seen.contrast) for seen in numbers])


def _likeness(looks: Floats, group: Floats) -> Floats:
    """The log likelihood of each trait of each look, were it one of the group."""
    usual = median(group)
    spread = np.abs(group - usual).mean(axis=0) + priors.LEAST_SPREAD
    return np.asarray(-np.abs(looks - usual) / spread - np.log(spread))


def size_tags(cells: Mapping[Cell, CellOdds], board: BoardOdds) -> dict[Cell, float]:
    """The chance that a number is the size which an app prints on a drawn patch, beside the patch's own clue.

    A tag looks unlike the board's other numbers, or stands in the patch's middle.
    """
    clues = {cell: seen for cell, seen in cells.items() if seen.clue > 0.5}
    if board.paper > 0 or board.filled.max() < 0 or not clues:
        return {}
    usual, chances = median([seen.ink for seen in clues.values()]), {}
    for own, patch, filled, _ in parts_of(board, board.walls > 0):
        if patch and filled and len(held := [cell for cell in own if cell in clues]) == 2:
            middle = np.abs(np.subtract(held, np.mean(own, axis=0))).max(axis=1) < 1
            unlike = np.abs([clues[cell].ink - usual for cell in held]).sum(axis=1) / usual[2] / priors.SAME_SIZE
            signs = middle + unlike
            for cell, odds in zip(held, priors.TAG * (signs - signs[::-1]), strict=True):
                if clues[cell].numbers.argmax() in (patch.number("area"), patch.number("difference")):
                    chances[cell] = min(float(chance_of(odds)), priors.PLAINLY)
    return chances
