"""Which sides of the cells have a wall. The board network says so, and on paper the ink has to agree.

A side is drawn, or bare, or *unread*: it may be either, so no verdict may rest on it.
"""

from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.vision.arrays import Array, median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.ink import GHOSTLY, Ink
from patchlens.vision.picture import Floats


class Walls(NamedTuple):
    """Each is a mask over the board's sides."""

    drawn: Array
    unread: Array


class _Evidence(NamedTuple):
    """What the network and the pixels say of each side."""

    odds: Floats  # the log odds of a wall, by both together
    inked: Array  # it has too much ink for a bare side
    possible: Array  # the pixels allow a wall there
    heavy: Array  # it has far more ink than the player's walls, as a line that is scribbled out has
    hatched: Array  # strokes cross it anyway, so that it only seems to be struck out
    faded: bool = False  # the picture may have lost some of the work


def walls_of(board: BoardOdds, ink: Ink | None, owners: Array, clued: Array, obscured: Array) -> Walls:
    """Of each cell, `owners` gives its patch in the solution, `clued` if it has a clue, `obscured` if it is hidden.

    A wall of the solution is expected, and so takes less to believe than one that would accuse the player.
    """
    sides = board.sides
    first, second = owners[sides.cells]
    right, struck = first != second, board.struck > priors.STRUCK
    seen = np.where(obscured[sides.cells].any(axis=0), board.walls.clip(max=priors.CLEAR), board.walls)
    bare = ~right & (seen < 0) if (seen[~right] < 0).any() else seen <= seen.min()
    recoloured = board.steps > 2 * median(board.steps[bare]) + priors.FAINTEST_FILL
    if ink is None:
        found = _on_screen(board, seen, owners, clued[sides.cells[0]] | clued[sides.cells[1]], bare, recoloured)
    else:
        found = _on_paper(board, ink, seen, right, bare, recoloured)

    shows, may_show = found.possible & (found.odds > 0), found.inked | (found.odds > priors.FAINT)
    drawn = right & (shows | (may_show & _mostly(shows, first, second)))
    disputed = (seen > 2 * priors.CLEAR) & ~found.possible  # the network is sure of a wall that the pixels lack
    suspect = ~right & may_show
    stroke = sides.strokes(suspect | struck)
    clear = suspect & found.possible & (seen > 0) & (found.odds > 0)
    accusing = np.bincount(stroke, clear & (found.odds > priors.STRAY_WALL) & ~found.heavy) > 0
    stray = clear & (accusing & (np.bincount(stroke, struck & ~right) == 0))[stroke]

    suspect &= ~np.isin(stroke, stroke[stray]) & ~((board.struck > 0) & found.possible & ~found.hatched)
    suspect &= found.inked | (np.bincount(stroke, suspect * (found.odds - priors.FAINT)) > priors.FAINT_STROKE)[stroke]
    unread = suspect | (disputed & ~drawn & ~struck) | (right & ~drawn & (found.inked | (found.odds > 0) | found.faded))
    plain = (drawn | stray) & (found.odds > priors.CLEAR if ink is None else True)
    unclear = unread | (~right & may_show & ~plain & ~struck)
    if found.faded or unclear.sum() > plain.sum():  # where most marks are unclear, nobody is accused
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


def _on_screen(
    board: BoardOdds, seen: Floats, owners: Array, by_clue: Array, bare: Array, recoloured: Array
) -> _Evidence:
    """Compares each side with the `bare` ones, which a program draws all alike."""
    first, second = owners[board.sides.cells]
    right, fills, nowhere = first != second, board.filled.ravel(), np.zeros(len(seen), bool)
    # A patch of the solution that is filled in has just its own outline, wherever the colours agree.
    filled = (np.bincount(owners, fills < priors.FAINT) == 0) & (np.bincount(owners, fills) > 0)
    expected = ((recoloured == right) | by_clue) & (filled[first] | filled[second])
    odds = seen + priors.FILLED_PATCH * expected * np.where(right, 1, -1 * (seen < priors.CLEAR))

    unfilled = fills[board.sides.cells] < 0
    in_the_open = unfilled.all(axis=0) & ~by_clue
    oddness, twin = _against_bare(board, seen, np.flatnonzero(bare & in_the_open))
    twin &= in_the_open
    odd = (oddness > 1) & unfilled.any(axis=0) & ~by_clue & ~twin
    # The edge of a clue's token passes for a wall. It is hardly one unless the app draws walls between empty cells.
    draws_walls = (odd & in_the_open & (seen > 0)).any()
    token = by_clue & unfilled.all(axis=0) & (~right & (fills.max() > priors.CLEAR) | ~draws_walls)
    inked = odd & (seen + priors.CLEAR * np.log(oddness.clip(1, priors.PLAINLY_ODD)) > 0)
    return _Evidence(odds - priors.FILLED_PATCH * (twin | token), inked, ~twin, nowhere, nowhere)


def _against_bare(board: BoardOdds, seen: Floats, bare: Array) -> tuple[Floats, Array]:
    """How unlike the `bare` sides each side looks, where 1 is as much as one of them may, and if it is one's twin."""
    if len(bare) < priors.FEWEST_CLUES:
        return np.zeros(len(seen)), np.zeros(len(seen), bool)
    bare = bare[:: 1 + len(bare) // 40]
    looks = np.column_stack([board.steps, board.lines]) / priors.FAINTEST_FILL
    apart = np.abs(looks[:, None] - looks[bare]).max(axis=2)
    usual = np.sort(apart, axis=1)[:, len(bare) // 4]  # bare sides may be of several kinds, as on a chequered board
    twin = ((2 * apart < 1) & (seen[bare] < priors.FAINT)).any(axis=1)
    return usual / (1 + priors.INK_NOISE * median(usual[bare])), twin


def _on_paper(board: BoardOdds, ink: Ink, seen: Floats, right: Array, bare: Array, recoloured: Array) -> _Evidence:
    """Measures each side's ink against the sheet's own `bare` lines, and against the player's pen."""
    least, usual = ink.least - ink.streak, ink.usual - ink.streak - ink.hatching
    extra = least - median(least[bare])
    penned = right & (seen > priors.CLEAR)
    pens, darker = np.sort(extra[penned]), ink.darkest - median(ink.darkest[bare])
    light, dark = pens[[len(pens) // 4, 3 * len(pens) // 4]] if len(pens) else (0, 0)
    noise = priors.FAINTEST_INK + priors.INK_NOISE * median(np.abs(extra[bare]))
    # A rubber leaves a pale smear, which may hold as much ink as a thin stroke of the same pen.
    pen = median(darker[penned]) if len(pens) else 0
    pale = (1 - darker / pen).clip(0, 1) if pen > GHOSTLY else 0.5
    limit = np.maximum(noise, light * (priors.THIN_STROKE + priors.RUBBED_OUT * pale))
    line = extra / (limit + priors.UNEVEN_INK * (ink.hatching + ink.streak))  # 1 is as much as a bare side may have
    # A loop's corner, the edge of a fill or the gap between two fills is only a trace of a wall.
    certain, filled = seen > 2 * priors.CLEAR, (board.filled.ravel()[board.sides.cells] > priors.FAINT).any(axis=0)
    traced = recoloured | (2 * np.maximum(np.abs(extra), usual - median(usual[bare])) > limit)
    traced |= certain & (board.steps > median(board.steps[bare]) + priors.FAINTEST_FILL / 2)
    # Where nothing is filled in and no line is plain, a trace is more likely the page's other side.
    traced &= certain | filled | ((line[penned] > 1).any() & (right | (seen > priors.STRAY_WALL)))
    seen = np.where(ink.streak > priors.FAINTEST_INK, seen.clip(max=priors.CLEAR), seen)
    by_ink = priors.INKS_SAY * (line.clip(0, 2) - 1)
    odds = seen + np.where(traced, by_ink.clip(min=-priors.ONLY_A_TRACE * ~right), by_ink).clip(max=priors.MARGIN)
    heavy = (dark > noise) & (extra > priors.SCRIBBLED_OUT * dark)
    # A scan in black and white leaves specks of a dark crayon, and nothing of a light one.
    faded = ink.two_tone and dark <= noise and board.filled.max() > priors.FAINT
    inked = (line > 1) & ((seen > priors.FAINT) | (extra > limit + ink.hatching))  # else it is a stroke of the hatching
    return _Evidence(odds, inked, traced | (2 * line > 1), heavy, 2 * ink.hatching > extra, bool(faded))
