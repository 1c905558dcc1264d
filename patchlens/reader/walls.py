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
    closing = sides.at_loose_ends(drawn) & (ink is not None)  # a pen's outline that is left open may go on there
    faint = suspect & ~accusing & ~found.struck_out & (found.needed | closing | (weight > priors.FAINT_STROKE))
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
    token &= np.minimum(seen, fills[board.sides.cells].max(axis=0)) < priors.CERTAIN  # else a patch plainly ends there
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


class _Measured:
    """Each side's ink, against the sheet's own `bare` lines and against the player's `penned` walls."""

    def __init__(self, board: BoardOdds, ink: Ink, right: Array, bare: Array, penned: Array) -> None:
        amounts = ink.least - ink.streak, ink.usual - ink.streak - ink.hatching, ink.darkest
        # What it has more than a bare side: along all of its length, along half of it, and at its darkest.
        self.extra, self.broken, darker = (own - median(own[bare]) for own in amounts)
        pens, pen = np.sort(self.extra[penned]), median(darker[penned]) if penned.any() else 0
        self.light = float(pens[len(pens) // 4]) if len(pens) else 0.0  # of the player's walls
        self.dark = float(pens[3 * len(pens) // 4]) if len(pens) else 0.0
        self.noise = priors.FAINTEST_INK + priors.INK_NOISE * median(np.abs(self.extra[bare]))
        # A rubber leaves a pale smear, which may hold as much ink as a thin stroke of the same pen.
        self.pale = (1 - darker / pen).clip(0, 1) if pen > GHOSTLY else 0.5
        self.limit = np.maximum(self.noise, self.light * priors.THIN_STROKE * (1 + 2 * self.pale))
        uneven = priors.THIN_STROKE * (ink.streak + ink.hatching * ~right)
        self.line = self.extra / (self.limit + uneven)  # 1 is as much as a bare side may have
        self.filled = (board.filled.ravel()[board.sides.cells] > priors.FAINT).any(axis=0)
        self.edge = self.filled & _recoloured(board, bare, 2)  # of a fill
        self.by_struck = ~right & board.sides.touching(~right & (board.struck > priors.STRUCK))


def _on_paper(board: BoardOdds, ink: Ink, seen: Floats, right: Array, by_clue: Array, bare: Array) -> _Evidence:
    """A line or the edge of a fill speaks for a wall, and the lack of any trace against it."""
    penned, certain = right & (seen > priors.CLEAR), seen > priors.CERTAIN - right
    own = _Measured(board, ink, right, bare, penned)
    # A loop's corner or a slight change of colour is only a trace. The surer the network, the less will do.
    traced = (2 + 3 * certain) * own.broken > own.limit
    traced |= _recoloured(board, bare) | (certain & _recoloured(board, bare, 0.5))
    # Where nothing is filled in and no line is plain, a trace is more likely the page's other side.
    traced &= certain | own.filled | ((own.line[penned] > 1).any() & (right | (seen > priors.STRAY_WALL)))
    least = np.select([own.edge | (traced & right), traced], [0, -1], -priors.INKS_SAY)
    odds = seen + (priors.INKS_SAY * (own.line - 1)).clip(least, priors.MARGIN)
    possible = traced | own.edge | (2 * own.line > 1)
    struck_out = (board.struck > 0) & possible & (own.extra > 2 * ink.hatching)  # hatching crosses every line
    # A scan in black and white leaves specks of a dark crayon, and nothing of a light one.
    faded = bool(ink.two_tone and own.dark <= own.noise and board.filled.max() > priors.FAINT)
    needed, unlike = _unexplained(own, ink, seen, right), _unlike_a_wall(own, board, ink, seen, by_clue)
    return _Evidence(odds, needed, possible, unlike, struck_out, faded)


def _unexplained(own: _Measured, ink: Ink, seen: Floats, right: Array) -> Array:
    """The sides with ink that only a wall would explain."""
    beyond_hatching = (seen > priors.FAINT) | (own.extra > own.limit + ink.hatching)
    inked = ((own.line > 1) & beyond_hatching) | (own.by_struck & (own.extra > own.noise))
    conceivable = seen + priors.MARGIN * np.log(own.line.clip(1)) > priors.FAINT - 1
    # Where each patch has its own outline, most walls are two strokes, and a single one may pass for rubbed out.
    single = ~right & (own.light > 2 * own.noise) & (3 * own.extra > own.light) & (own.extra > 1.5 * own.noise)
    return np.asarray((inked & conceivable) | (single & (seen > -priors.CERTAIN - 1)))


def _unlike_a_wall(own: _Measured, board: BoardOdds, ink: Ink, seen: Floats, by_clue: Array) -> Array:
    """The sides whose ink may be something else, so that they accuse nobody."""
    unsure = seen <= priors.CERTAIN
    heavy = (own.dark > own.noise) & (own.extra > priors.SCRIBBLED_OUT * own.dark)
    scribbled = heavy | (board.sides.touching(heavy) & (board.struck > 3 * priors.STRUCK))
    rubbed = (own.pale > 0.6) & unsure
    hatched = ((own.line < 1) & (ink.hatching > HATCHED)) | ((own.line < 2) & own.filled & (seen < priors.CLEAR))
    clue_in_fill = (own.line < 1) & by_clue & own.filled & unsure
    # A line that the network hardly sees must be the pen's. So must any in black and white, as the back may be black.
    thin = (ink.two_tone | (2 * seen < priors.CLEAR)) & ((own.extra < 0.8 * own.light) | (own.dark <= own.noise))
    return np.asarray(own.by_struck | scribbled | ((rubbed | hatched) & ~own.edge) | clue_in_fill | thin)
