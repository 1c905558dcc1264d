"""Weighs each side of a board on paper, by the networks' odds and by its ink."""

from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.reader.wall_evidence import WallEvidence, is_recoloured, is_tinted
from patchlens.vision import levels
from patchlens.vision.arrays import Array, median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.ink import Ink
from patchlens.vision.picture import Floats


class _Strokes(NamedTuple):
    """The ink that each side has more than a bare one."""

    line: Floats  # along all of its length, where 1 is as much as a bare side may have
    broken: Floats  # likewise, along half of its length
    inked: Array  # it has more than the noise among bare sides
    penned: Array  # it has a good share of the ink of the player's right walls, beyond any hatching or streak


def on_paper(board: BoardOdds, ink: Ink, seen: Floats, right: Array, bare: Array) -> WallEvidence:
    """Compares each side with the `bare` ones, and with the `right` walls that the player drew."""
    strokes = _strokes(ink, seen, right, bare)
    least_fill, most_fill = np.sort(board.filled.ravel()[board.sides.cells], axis=0)

    # A loop's corner, a broad pale stroke or a gap between two fills leaves only a trace. Where nothing is filled in
    # and no line is plain, a trace is more likely the page's other side.
    line = strokes.line
    traced = (2 * line > 1) | (strokes.broken > levels.TRACE) | is_recoloured(board, bare, 0.5) | is_tinted(board, bare)
    worked = (most_fill > levels.FAINT) | (line[right & (seen > levels.CLEAR)] > 1).any() | (seen > levels.SURE)
    possible = (line > 1) | (traced & worked)
    steep = np.where(worked | ink.two_tone, priors.MARGIN, levels.SURE)
    least = np.select([~possible, right], [-steep, 0], levels.FAINT)
    odds = seen + (steep * (line - 1 + (right & worked) / 2)).clip(least, 1 + right)

    own = seen[right & possible & (seen > 0)]
    usual = float(median(own)) if len(own) >= levels.FEWEST else levels.SURE  # log odds of the player's right walls
    plain = _enough_to_accuse(board, ink, strokes.penned, ~right & (seen > 0), usual)
    needed = possible & (seen > usual / 6 - 1) | _unexplained(ink, strokes, seen, in_fill=least_fill > levels.CLEAR)
    needed |= (most_fill > levels.CLEAR) & (least_fill < 0) & (seen > 2 * levels.FAINT)  # a fill or a loop ends there
    struck = board.struck > priors.STRUCK
    return WallEvidence(
        odds,
        needed=needed,
        possible=possible,
        unlike=(seen < plain) | board.sides.touching(~right & struck) & (seen < levels.CERTAIN),
        struck_out=struck & possible & (seen < 0),  # else it may be a wall beside a struck one
        unseen=np.zeros_like(right),
        plain=plain,
        faded=ink.two_tone and _in_crayon(board, seen, strokes.inked),
    )


def _strokes(ink: Ink, seen: Floats, right: Array, bare: Array) -> _Strokes:
    extra, broken = (own - median(own[bare]) for own in (ink.least - ink.streak, ink.usual - ink.streak - ink.hatching))
    pens = np.sort(extra[right & (seen > levels.CLEAR)])
    light = pens[len(pens) // 4] if len(pens) else 0  # the ink of the player's lighter walls
    noise = levels.FAINTEST_INK + priors.INK_NOISE * median(np.abs(extra[bare]))
    limit = max(noise, 0.45 * light)
    line = extra / (limit + levels.TRACE * (ink.streak + ink.hatching * ~right))
    penned = extra > max(light / 3, 2 * noise) + ink.hatching + ink.streak
    return _Strokes(line, broken / limit, extra > noise, penned)


def _enough_to_accuse(board: BoardOdds, ink: Ink, penned: Array, wrong: Array, usual: float) -> Floats:
    """The log odds that a `wrong` wall needs. In a pale pen, it need be no plainer than the `usual` right one.

    A long line needs more, unless it has the pen's ink. The networks are surer of a long wall, so one that they half
    see is more likely a frame that shows through, or was rubbed out. Under crayon, a scan in black and white turns
    any piece of such a line black.
    """
    stroke = board.sides.strokes(wrong)
    enough = levels.CLEAR + np.where(penned, 1, np.bincount(stroke)[stroke])
    enough = enough.clip(min=levels.SURE) if ink.two_tone and ink.shaded.any() else enough
    return np.asarray(enough.clip(max=max(0.8 * usual, priors.STRAY_WALL)))


def _unexplained(ink: Ink, strokes: _Strokes, seen: Floats, in_fill: Array) -> Array:
    """The more ink a side has, the surer the networks must be that it is no wall.

    Outside a fill, whose own strokes explain some ink, a plain stroke counts whatever they say.
    """
    found = (strokes.line > 1) & (seen + priors.MARGIN * np.log(strokes.line.clip(1)) > levels.FAINT + in_fill)
    found |= strokes.penned & ~in_fill
    if not ink.two_tone and seen.max() < 0 and found.sum() <= levels.FEWEST:  # one pale line, as a rubber leaves
        found &= strokes.line > 3
    return np.asarray(found)


def _in_crayon(board: BoardOdds, seen: Floats, inked: Array) -> bool:
    """Whether there are fills and few clear lines. A scan in black and white leaves nothing of a light crayon."""
    return bool(board.filled.max() > levels.FAINT and 3 * (inked & (seen > levels.CERTAIN)).sum() <= (seen > 0).sum())
