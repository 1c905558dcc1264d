"""Weighs each side of an app's board."""

import numpy as np

from patchlens.reader import priors
from patchlens.reader.wall_evidence import WallEvidence, is_recoloured, is_tinted
from patchlens.vision import levels
from patchlens.vision.arrays import Array, median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.picture import Floats


def on_screen(board: BoardOdds, seen: Floats, owners: Array, by_clue: Array, bare: Array) -> WallEvidence:
    """Compares each side with the `bare` ones, which a program draws all alike."""
    first, second = owners[board.sides.cells]
    right, fills, nowhere = first != second, board.filled.ravel(), np.zeros(len(seen), bool)
    least_fill, most_fill = np.sort(fills[board.sides.cells], axis=0)
    within, recoloured, unchanged = least_fill > 0, is_recoloured(board, bare), 2 * board.steps < priors.FAINTEST_FILL
    # A patch of the solution that is filled in has just its own outline, wherever the pixels agree.
    filled = (np.bincount(owners, fills < levels.FAINT) == 0) & (np.bincount(owners, fills - levels.CLEAR / 2) > 0)
    lined = right & within & is_tinted(board, bare & within if (bare & within).any() else bare)
    deep_inside = ~right & (least_fill > levels.CERTAIN)  # where a sheen changes the colour too
    expected = ((recoloured == right) | by_clue | lined | deep_inside) & (filled[first] | filled[second])
    mild = seen < np.where(within & unchanged, levels.CERTAIN, levels.CLEAR)
    odds = seen + priors.FILLED_PATCH * expected * np.where(right, 1, -1 * mild)
    odds += levels.CLEAR * (right & recoloured & within & ~by_clue & filled[first] & filled[second])

    in_the_open = (most_fill < 0) & ~by_clue
    oddness, twin = _against_bare(board, seen, np.flatnonzero(bare & in_the_open))
    twin &= in_the_open
    odd = (oddness > 1) & ~within & ~by_clue & ~twin
    # The edge of a clue's token passes for a wall. It is hardly one where the app draws no walls between empty cells,
    # nor between a clue and a bare cell where the app fills its patches in. But a fill may plainly end there.
    draws_walls, draws_fills = (odd & in_the_open & (seen > 0)).any(), fills.max() > levels.CLEAR
    token = by_clue & (~right & (least_fill < levels.CLEAR) if draws_fills else (most_fill < 0) & ~draws_walls)
    plain = np.where(recoloured, priors.STRAY_WALL, levels.CERTAIN)
    ending = recoloured & _where_fills_end(board, seen)
    token &= ~ending & (np.minimum(seen, most_fill) < plain)
    needed = ending | (odd & (seen + levels.CLEAR * np.log(oddness.clip(1, priors.INK_NOISE)) > 0))
    possible = ~twin & (right | ~within | (seen > levels.CLEAR))  # a patch's sheen passes for a faint wall
    unseen = (seen < levels.FAINT) & unchanged & ~lined
    return WallEvidence(
        odds + ending - priors.FILLED_PATCH * (twin | token), needed, possible, nowhere, nowhere, unseen
    )


def _where_fills_end(board: BoardOdds, seen: Floats) -> Array:
    """The sides between a bare cell and a patch of several filled ones. One alone may be the app's tint on a clue."""
    cells = board.sides.cells
    fills, in_patch = board.filled.ravel()[cells], np.zeros(board.filled.size, bool)
    in_patch[cells[:, (seen < 0) & (fills.min(axis=0) > 0) & (fills.max(axis=0) > levels.CLEAR)]] = True
    return np.asarray((in_patch[cells] & (fills[::-1] < levels.FAINT)).any(axis=0))


def _against_bare(board: BoardOdds, seen: Floats, bare: Array) -> tuple[Floats, Array]:
    """How unlike the `bare` sides each side looks, where 1 is as much as one of them may, and if it is one's twin."""
    if len(bare) < levels.FEWEST:
        return np.zeros(len(seen)), np.zeros(len(seen), bool)
    bare = bare[:: 1 + len(bare) // 40]
    looks = np.column_stack([board.steps, board.lines]) / priors.FAINTEST_FILL
    apart = np.abs(looks[:, None] - looks[bare]).max(axis=2)
    usual = np.sort(apart, axis=1)[:, len(bare) // 4]  # bare sides may be of several kinds, as on a chequered board
    twin = ((2 * apart < 1) & (seen[bare] < levels.FAINT)).any(axis=1)
    return usual / (1 + priors.INK_NOISE * median(usual[bare])), twin
