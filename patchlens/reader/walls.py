"""Which sides of the cells have a wall. The networks say so, and the pixels have to agree.

A side is drawn, or bare, or *unread*: it may be either, so no verdict may rest on it.
"""

from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.reader.walls_on_paper import on_paper
from patchlens.reader.walls_on_screen import on_screen
from patchlens.vision import levels
from patchlens.vision.arrays import Array
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.ink import Ink


class Walls(NamedTuple):
    """Each is a mask over the board's sides."""

    drawn: Array
    unread: Array


def walls_of(board: BoardOdds, ink: Ink | None, owners: Array, clued: Array, obscured: Array) -> Walls:
    """Of each cell, `owners` gives its patch in the solution, `clued` if it has a clue, `obscured` if it is hidden.

    A wall of the solution is expected, and so takes less to believe than one that would accuse the player.
    """
    sides = board.sides
    first, second = owners[sides.cells]
    right, by_clue = first != second, np.logical_or(*clued[sides.cells])
    seen = np.where(obscured[sides.cells].any(axis=0), board.walls.clip(max=levels.CLEAR), board.walls)
    bare = ~right & (seen < 0) if (seen[~right] < 0).any() else seen <= seen.min()
    found = on_paper(board, ink, seen, right, bare) if ink else on_screen(board, seen, owners, by_clue, bare)

    shows = found.possible & (found.odds > 0) & (seen > levels.FAINT - (1 if ink else 2))
    may_show = found.needed | (found.odds > levels.FAINT)
    drawn = right & (shows | (may_show & _mostly(shows, first, second)))
    missing = np.where(drawn, found.unseen, right & (found.needed | (found.odds > 0) | found.faded))
    if ink and (ink.two_tone or drawn.any() or (board.struck > 0).any()):  # a copy may have kept no more of a patch
        hinted = right & ~drawn & (seen > levels.FAINT)
        missing |= hinted & (hinted.sum() > 1 or seen > 0)
        if drawn.sum() > levels.PLAINLY * right.sum():  # few pupils stop so near the end
            missing |= right & ~drawn & (seen > -levels.SURE)

    # The other walls count stroke by stroke. One plain side accuses with all that hangs on it.
    closing = sides.at_loose_ends(drawn) & (ink is not None)  # a pen's outline that is left open may go on there
    suspect = ~right & (may_show | closing & found.possible & (seen > -1))
    struck = ~right & (board.struck > priors.STRUCK)
    stroke, clear = sides.strokes(suspect | struck), suspect & shows & (seen > 0) & ~struck
    plain = (found.odds > found.plain) & ~found.unlike
    plain |= closing & (found.odds > levels.CLEAR) & (np.bincount(stroke)[stroke] == 1)
    accusing = (np.bincount(stroke, clear & plain) > 0)[stroke]
    weight = np.bincount(stroke, suspect * ~found.struck_out * (found.odds - levels.FAINT))[stroke]
    faint = suspect & ~accusing & ~found.struck_out & (found.needed | closing | (weight > levels.CERTAIN))
    surely = levels.SURE if ink and not drawn.any() else levels.CERTAIN  # a bare sheet may show its other side's
    disputed = (seen > surely) & ~found.possible & ~drawn & ~struck

    stray, unread = clear & accusing, missing | faint | disputed
    if ink and not drawn.any() and ink.shaded.sum() > 1:
        unread |= ink.shaded > 0
    if found.faded or unread.sum() > (drawn | stray).sum():  # where most marks are unread, nobody is accused
        return Walls(drawn, unread | stray)
    return Walls(drawn | stray, unread)


def _mostly(shows: Array, first: Array, second: Array) -> Array:
    """For each side between two patches, whether half of their common wall shows, or most of either's outline."""
    _, stretch = np.unique(first * (1 + second.max()) + second, return_inverse=True)
    patches, between = np.concatenate([first, second]), np.tile(first != second, 2)
    outlined = np.bincount(patches, np.tile(shows, 2) & between) > priors.MOST * np.bincount(patches, between)
    return np.asarray(
        (2 * np.bincount(stretch, shows) >= np.bincount(stretch))[stretch] | outlined[first] | outlined[second]
    )
