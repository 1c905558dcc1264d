"""Which sides of the cells have a wall. The networks say so, and the pixels have to agree.

A side is drawn, or bare, or *unread*: it may be either, so no verdict may rest on it.
"""

from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.vision import levels
from patchlens.vision.arrays import Array, median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.ink import Ink
from patchlens.vision.picture import Floats


class Walls(NamedTuple):
    """Each is a mask over the board's sides."""

    drawn: Array
    unread: Array


class _Evidence(NamedTuple):
    """What the networks and the pixels together say of each side."""

    odds: Floats  # the log odds of a wall
    needed: Array  # it looks like no bare side, so it may not be passed over
    possible: Array  # the pixels allow a wall there
    unlike: Array  # it looks unlike the player's other walls, so it accuses nobody
    struck_out: Array  # it was a wall, and surely is none now
    unseen: Array  # nothing at all shows there, so a wall that is merely expected may hide a mistake
    plain: float = priors.STRAY_WALL  # the log odds from which a wall may accuse the player
    faded: bool = False  # the picture may have lost some of the work


def walls_of(board: BoardOdds, ink: Ink | None, owners: Array, clued: Array, obscured: Array) -> Walls:
    """Of each cell, `owners` gives its patch in the solution, `clued` if it has a clue, `obscured` if it is hidden.

    A wall of the solution is expected, and so takes less to believe than one that would accuse the player.
    """
    sides = board.sides
    first, second = owners[sides.cells]
    right, by_clue = first != second, np.logical_or(*clued[sides.cells])
    seen = np.where(obscured[sides.cells].any(axis=0), board.walls.clip(max=levels.CLEAR), board.walls)
    bare = ~right & (seen < 0) if (seen[~right] < 0).any() else seen <= seen.min()
    found = _on_paper(board, ink, seen, right, bare) if ink else _on_screen(board, seen, owners, by_clue, bare)

    shows = found.possible & (found.odds > 0) & (seen > levels.FAINT - (1 if ink else 2))
    may_show = found.needed | (found.odds > levels.FAINT)
    drawn = right & (shows | (may_show & _mostly(shows, first, second)))
    missing = np.where(drawn, found.unseen, right & (found.needed | (found.odds > 0) | found.faded))
    if ink and (ink.two_tone or drawn.any()) and (hinted := right & ~drawn & (seen > levels.FAINT)).sum() > 1:
        missing |= hinted  # a copy may have kept no more of a patch

    # The other walls count stroke by stroke. One plain side accuses with all that hangs on it.
    closing = sides.at_loose_ends(drawn) & (ink is not None)  # a pen's outline that is left open may go on there
    suspect = ~right & (may_show | closing & found.possible & (seen > -1))
    struck = ~right & (board.struck > priors.STRUCK)
    stroke, clear = sides.strokes(suspect | struck), suspect & shows & (seen > 0) & ~struck
    accusing = (np.bincount(stroke, clear & (found.odds > found.plain) & ~found.unlike) > 0)[stroke]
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


def _recoloured(board: BoardOdds, bare: Array, times: float = 1) -> Array:
    """Whether the colour changes at each side, by so many `times` as much as it may at a `bare` one."""
    return np.asarray(board.steps > times * (2 * median(board.steps[bare]) + priors.FAINTEST_FILL))


def _tinted(board: BoardOdds, bare: Array) -> Array:
    """Whether each side's line has another colour than a `bare` one may have."""
    tint = np.abs(board.lines - median(board.lines[bare])).max(axis=1)
    return np.asarray(tint > priors.FAINTEST_FILL + priors.INK_NOISE * median(tint[bare]))


def _on_screen(board: BoardOdds, seen: Floats, owners: Array, by_clue: Array, bare: Array) -> _Evidence:
    """Compares each side with the `bare` ones, which a program draws all alike."""
    first, second = owners[board.sides.cells]
    right, fills, nowhere = first != second, board.filled.ravel(), np.zeros(len(seen), bool)
    least_fill, most_fill = np.sort(fills[board.sides.cells], axis=0)
    within, recoloured, unchanged = least_fill > 0, _recoloured(board, bare), 2 * board.steps < priors.FAINTEST_FILL
    # A patch of the solution that is filled in has just its own outline, wherever the pixels agree.
    filled = (np.bincount(owners, fills < levels.FAINT) == 0) & (np.bincount(owners, fills - levels.CLEAR / 2) > 0)
    lined = right & within & _tinted(board, bare & within if (bare & within).any() else bare)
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
    return _Evidence(odds + ending - priors.FILLED_PATCH * (twin | token), needed, possible, nowhere, nowhere, unseen)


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


def _on_paper(board: BoardOdds, ink: Ink, seen: Floats, right: Array, bare: Array) -> _Evidence:
    """Compares each side with the `bare` ones and with the player's right walls, by its ink and by its odds."""
    # What a side has more than a bare one: along all of its length, and along half of it.
    extra, broken = (own - median(own[bare]) for own in (ink.least - ink.streak, ink.usual - ink.streak - ink.hatching))
    penned = right & (seen > levels.CLEAR)
    pens = np.sort(extra[penned]) if penned.any() else np.zeros(1)
    light, dark = pens[len(pens) // 4], pens[3 * len(pens) // 4]  # of the player's walls
    noise = levels.FAINTEST_INK + priors.INK_NOISE * median(np.abs(extra[bare]))
    limit = max(noise, 2 * levels.TRACE * light)
    line = extra / (limit + levels.TRACE * (ink.streak + ink.hatching * ~right))  # a bare side may have 1
    least_fill, most_fill = np.sort(board.filled.ravel()[board.sides.cells], axis=0)
    filled, in_fill = most_fill > levels.FAINT, least_fill > levels.CLEAR

    # A loop's corner, a broad pale stroke or a gap between two fills leaves only a trace. Where nothing is filled in
    # and no line is plain, a trace is more likely the page's other side.
    traced = (2 * line > 1) | (5 * broken > limit) | _recoloured(board, bare, 0.5) | _tinted(board, bare)
    worked = filled | (line[penned] > 1).any() | (seen > levels.SURE)
    possible = (line > 1) | (traced & worked)
    expected = right | (filled & _recoloured(board, bare, 2))
    steep = np.where(worked | ink.two_tone, priors.MARGIN, levels.SURE)
    least = np.select([~possible, expected], [-steep, 0], levels.FAINT)
    odds = seen + (steep * (line - 1 + (right & worked) / 2)).clip(least, 1 + right)

    # The more ink, the surer the networks must be that it is no wall. Outside a fill, whose own strokes explain some
    # ink, a plain stroke counts whatever they say.
    needed = (line > levels.TRACE) & (seen > levels.CLEAR * ~worked) | possible & (seen > 0)
    surest = ~in_fill * (levels.FAINT - (extra > ink.hatching))
    needed |= (line > 1) & (seen + priors.MARGIN * np.log(line.clip(1)) > surest)
    needed |= (stroke := ~in_fill & (extra > max(light / 3, 2 * noise) + ink.hatching + ink.streak))
    needed |= (most_fill > levels.CLEAR) & (least_fill < 0) & (seen > 2 * levels.FAINT)  # a fill or a loop ends there
    if not ink.two_tone and seen.max() < 0 and needed.sum() <= levels.FEWEST:  # one pale line, as a rubber leaves
        needed &= line > 2

    # The plainer the player's right walls are, the plainer must a wrong one be. With few, it must be certain.
    plain, unlike = levels.CERTAIN, seen < levels.CERTAIN
    if len(own := seen[right & possible & (seen > 0)]) >= levels.FEWEST:
        usual = float(median(own))
        plain, alike = max(1, 0.4 * usual), seen > min(usual / 3, usual - priors.STRAY_WALL)
        trace = ~right & ~alike & (seen < levels.CLEAR) & (line < levels.PLAINLY)
        trace &= (least_fill > 0) == (most_fill > 0)
        trace &= extra < max(light, 2 * noise)  # under hatching, even a whole wall has little `line`
        needed = (needed | alike & (line > levels.TRACE)) & ~trace | stroke
        odds = np.where(trace, odds.clip(max=levels.FAINT), odds)
        other_ink = 2.5 * extra < dark if dark > noise else (line < 2) & ~_recoloured(board, bare)
        maybe_struck = (board.struck > -priors.MARGIN) & (extra > light)
        unlike = (seen < plain) | ((seen < 0.55 * usual) & (other_ink | maybe_struck))
    unlike |= board.sides.touching(~right & (board.struck > priors.STRUCK)) & (seen < levels.CERTAIN)

    struck_out = (board.struck > priors.STRUCK) & possible
    faded = ink.two_tone and _in_crayon(board, seen, extra > noise)
    return _Evidence(odds, needed, possible, unlike, struck_out, np.zeros_like(right), plain, faded)


def _in_crayon(board: BoardOdds, seen: Floats, inked: Array) -> bool:
    """Whether there are fills and few clear lines. A scan in black and white leaves nothing of a light crayon."""
    shown, clear = (seen > 0).sum(), seen > levels.CLEAR
    return bool(board.filled.max() > levels.FAINT and (4 * (clear & inked).sum() <= shown or 2 * clear.sum() < shown))
