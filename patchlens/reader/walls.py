"""Which sides of the cells have a wall. The board network says so, and the pixels have to agree.

A side is drawn, or bare, or *unread*: it may be either, so no verdict may rest on it.
"""

from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.vision.arrays import Array, median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.ink import GHOSTLY, HATCHED, Ink
from patchlens.vision.picture import Floats


class Walls(NamedTuple):
    """Each is a mask over the board's sides."""

    drawn: Array
    unread: Array


class _Evidence(NamedTuple):
    """What the network and the pixels together say of each side."""

    odds: Floats  # the log odds of a wall
    needed: Array  # it looks like no bare side, so it may not be passed over
    possible: Array  # the pixels allow a wall there
    unlike: Array  # it looks unlike the player's other walls, so it accuses nobody
    struck_out: Array  # it was a wall, and surely is none now
    faded: bool = False  # the picture may have lost some of the work


def walls_of(board: BoardOdds, ink: Ink | None, owners: Array, clued: Array, obscured: Array) -> Walls:
    """Of each cell, `owners` gives its patch in the solution, `clued` if it has a clue, `obscured` if it is hidden.

    A wall of the solution is expected, and so takes less to believe than one that would accuse the player.
    """
    sides = board.sides
    first, second = owners[sides.cells]
    right, by_clue = first != second, np.logical_or(*clued[sides.cells])
    seen = np.where(obscured[sides.cells].any(axis=0), board.walls.clip(max=priors.CLEAR), board.walls)
    bare = ~right & (seen < 0) if (seen[~right] < 0).any() else seen <= seen.min()
    found = _on_paper(board, ink, seen, right, by_clue, bare) if ink else _on_screen(board, seen, owners, by_clue, bare)

    shows = found.possible & (found.odds > 0) & (seen > priors.FAINT - 1)
    may_show = found.needed | (found.odds > priors.FAINT)
    drawn = right & (shows | (may_show & _mostly(shows, first, second)))
    missing = right & ~drawn & (found.needed | (found.odds > 0) | found.faded)

    # The other walls count stroke by stroke. One plain side accuses with all that hangs on it.
    suspect, struck = ~right & may_show, ~right & (board.struck > priors.STRUCK)
    stroke, clear = sides.strokes(suspect | struck), suspect & shows & (seen > 0) & ~struck
    accusing = (np.bincount(stroke, clear & (found.odds > priors.STRAY_WALL) & ~found.unlike) > 0)[stroke]
    weight = np.bincount(stroke, suspect * ~found.struck_out * (found.odds - priors.FAINT))[stroke]
    faint = suspect & ~accusing & ~found.struck_out & (found.needed | (weight > priors.FAINT_STROKE))
    disputed = (seen > priors.CERTAIN) & ~found.possible & ~drawn & ~struck

    stray, unread = clear & accusing, missing | faint | disputed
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


def _recoloured(board: BoardOdds, bare: Array, times: float = 1) -> Array:
    """Whether the colour changes at each side, by so many `times` as much as it may at a `bare` one."""
    return np.asarray(board.steps > times * (2 * median(board.steps[bare]) + priors.FAINTEST_FILL))


def _on_screen(board: BoardOdds, seen: Floats, owners: Array, by_clue: Array, bare: Array) -> _Evidence:
    """Compares each side with the `bare` ones, which a program draws all alike."""
    first, second = owners[board.sides.cells]
    right, fills, nowhere = first != second, board.filled.ravel(), np.zeros(len(seen), bool)
    # A patch of the solution that is filled in has just its own outline, wherever the colours agree.
    filled = (np.bincount(owners, fills < priors.FAINT) == 0) & (np.bincount(owners, fills) > 0)
    expected = ((_recoloured(board, bare) == right) | by_clue) & (filled[first] | filled[second])
    odds = seen + priors.FILLED_PATCH * expected * np.where(right, 1, -1 * (seen < priors.CLEAR))

    unfilled = fills[board.sides.cells] < 0
    in_the_open = unfilled.all(axis=0) & ~by_clue
    oddness, twin = _against_bare(board, seen, np.flatnonzero(bare & in_the_open))
    twin &= in_the_open
    odd = (oddness > 1) & unfilled.any(axis=0) & ~by_clue & ~twin
    # The edge of a clue's token passes for a wall. It is hardly one where the app draws no walls between empty cells,
    # nor between a clue and a bare cell where the app fills its patches in.
    draws_walls, draws_fills = (odd & in_the_open & (seen > 0)).any(), fills.max() > priors.CLEAR
    token = by_clue & (~right & unfilled.any(axis=0) if draws_fills else unfilled.all(axis=0) & ~draws_walls)
    needed = odd & (seen + priors.CLEAR * np.log(oddness.clip(1, priors.INK_NOISE)) > 0)
    return _Evidence(odds - priors.FILLED_PATCH * (twin | token), needed, ~twin, nowhere, nowhere)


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


def _on_paper(board: BoardOdds, ink: Ink, seen: Floats, right: Array, by_clue: Array, bare: Array) -> _Evidence:
    """Measures each side's ink against the sheet's own `bare` lines, and against the player's pen."""
    extra, broken, darker = (
        own - median(own[bare]) for own in (ink.least - ink.streak, ink.usual - ink.streak - ink.hatching, ink.darkest)
    )
    penned = right & (seen > priors.CLEAR)
    pens, pen = np.sort(extra[penned]), median(darker[penned]) if penned.any() else 0
    light, dark = pens[[len(pens) // 4, 3 * len(pens) // 4]] if len(pens) else (0, 0)
    noise = priors.FAINTEST_INK + priors.INK_NOISE * median(np.abs(extra[bare]))
    # A rubber leaves a pale smear, which may hold as much ink as a thin stroke of the same pen.
    pale = (1 - darker / pen).clip(0, 1) if pen > GHOSTLY else 0.5
    limit = np.maximum(noise, light * priors.THIN_STROKE * (1 + 2 * pale))
    uneven = priors.THIN_STROKE * (ink.streak + ink.hatching * ~right)
    line = extra / (limit + uneven)  # 1 is as much as a bare side may have

    # A loop's corner or a slight change of colour is only a trace of a wall. The surer the network, the less will do.
    # Where nothing is filled in and no line is plain, a trace is more likely the page's other side.
    certain = seen > priors.CERTAIN - right
    filled = (board.filled.ravel()[board.sides.cells] > priors.FAINT).any(axis=0)
    traced = _recoloured(board, bare) | ((2 + 3 * certain) * broken > limit) | (certain & _recoloured(board, bare, 0.5))
    traced &= certain | filled | ((line[penned] > 1).any() & (right | (seen > priors.STRAY_WALL)))
    edge = filled & _recoloured(board, bare, 2)
    least = np.select([edge | (traced & right), traced], [0, -1], -priors.INKS_SAY)
    odds = seen + (priors.INKS_SAY * (line - 1)).clip(least, priors.MARGIN)

    by_struck = ~right & board.sides.touching(~right & (board.struck > priors.STRUCK))
    needed = (line > 1) & (
        (seen > priors.FAINT) | (extra > limit + ink.hatching)
    )  # else it is a stroke of the hatching
    needed |= by_struck & (extra > noise)
    needed &= seen + priors.MARGIN * np.log(line.clip(1)) > priors.FAINT - 1
    # Where each patch has its own outline, most walls are two strokes, and a single one may pass for rubbed out.
    needed |= ~right & (light > 2 * noise) & (light < 3 * extra) & (extra > 1.5 * noise) & (seen > -5)
    possible = traced | edge | (2 * line > 1)
    # A line may be scribbled out, left over beside one that is, or not quite rubbed out.
    heavy = (dark > noise) & (extra > priors.SCRIBBLED_OUT * dark)
    unlike = heavy | (board.sides.touching(heavy) & (board.struck > 3 * priors.STRUCK)) | by_struck
    unlike |= (pale > 0.6) & ~edge & ~certain
    # Hatching can pass for a trace of a wall, and so can a clue in a fill.
    unlike |= (line < 1) & (((ink.hatching > HATCHED) & ~edge) | (by_clue & filled & ~certain))
    unlike |= (line < 2) & filled & ~edge & (seen < priors.CLEAR)
    # One that the network hardly sees must be the pen's. So must any in black and white, as the back turns black too.
    unlike |= (ink.two_tone | (2 * seen < priors.CLEAR)) & ((extra < 0.8 * light) | (dark <= noise))
    struck_out = (board.struck > 0) & possible & (extra > 2 * ink.hatching)  # hatching crosses every line
    # A scan in black and white leaves specks of a dark crayon, and nothing of a light one.
    faded = ink.two_tone and dark <= noise and board.filled.max() > priors.FAINT
    return _Evidence(odds, needed, possible, unlike, struck_out, bool(faded))
