"""Tells the printed clues from the player's handwriting, and from print that shows through the page."""

from collections.abc import Mapping

import numpy as np

from patchlens.screenshot import priors
from patchlens.solver.model import Cell
from patchlens.vision.cell_odds import CellOdds
from patchlens.vision.views import chance_of


def notes_among(cells: Mapping[Cell, CellOdds], on_board: Mapping[Cell, float]) -> dict[Cell, float]:
    """The chance that a cell's ink is either, where there is any. `on_board` is the board network's say."""
    odds = {
        cell: seen.written + priors.BOARDS_SAY * (on_board.get(cell, seen.written) - seen.written)
        for cell, seen in cells.items()
    }
    contrasts = {
        cell: seen.contrast for cell, seen in cells.items() if seen.clue * seen.numbered > priors.FAINTEST_CLUE
    }
    printed = [own for cell, own in contrasts.items() if odds[cell] < 0 and cells[cell].clue > 0.5]
    faint = priors.SHOWING_THROUGH * sorted(printed)[3 * len(printed) // 4] if printed else 0
    bare = [cell for cell in contrasts if cells[cell].badge < 0.5]  # a pale badge has a faint number too
    odds |= {cell: max(odds[cell], priors.GHOST) for cell in bare if contrasts[cell] < faint}
    chances = {cell: float(chance_of(np.array(own))) for cell, own in odds.items() if own > priors.PLAINLY_PRINTED}
    return {cell: chance * (1 - cells[cell].illegible) for cell, chance in chances.items()}  # a smudge is faint too
