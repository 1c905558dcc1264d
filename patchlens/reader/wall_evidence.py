"""What is known of each side of the cells, and the measures of colour that screens and paper share."""

from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.vision.arrays import Array, median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.picture import Floats


class WallEvidence(NamedTuple):
    """What the networks and the pixels together say of each side."""

    odds: Floats  # the log odds of a wall
    needed: Array  # it looks like no bare side, so it may not be passed over
    possible: Array  # the pixels allow a wall there
    unlike: Array  # it looks unlike the player's other walls, so it accuses nobody
    struck_out: Array  # it was a wall, and surely is none now
    unseen: Array  # nothing at all shows there, so a wall that is merely expected may hide a mistake
    plain: Floats | float = priors.STRAY_WALL  # the log odds from which a wall may accuse the player
    faded: bool = False  # the picture may have lost some of the work


def is_recoloured(board: BoardOdds, bare: Array, times: float = 1) -> Array:
    """Whether the colour changes at each side, by so many `times` as much as it may at a `bare` one."""
    return np.asarray(board.steps > times * (2 * median(board.steps[bare]) + priors.FAINTEST_FILL))


def is_tinted(board: BoardOdds, bare: Array) -> Array:
    """Whether each side's line has another colour than a `bare` one may have."""
    tint = np.abs(board.lines - median(board.lines[bare])).max(axis=1)
    return np.asarray(tint > priors.FAINTEST_FILL + priors.INK_NOISE * median(tint[bare]))
