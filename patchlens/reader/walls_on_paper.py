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
    """The ink that each side has more than a bare one, and the sheet's own yardsticks for it."""

    extra: Floats  # along all of its length
    line: Floats  # the same, where 1 is as much as a bare side may have
    broken: Floats  # likewise, along half of its length
    light: float  # the `extra` of the player's lighter right walls,
    dark: float  # of the darker ones,
    noise: float  # and that a bare side may have
    plainly: bool  # some right wall shows as a line


def on_paper(board: BoardOdds, ink: Ink, seen: Floats, right: Array, bare: Array) -> WallEvidence:
    """Compares each side with the `bare` ones, and then with the player's right walls if there are enough."""
    strokes = _strokes(ink, seen, right, bare)
    found, stroke = _beside_bare(board, ink, strokes, seen, right, bare)
    if len(own := seen[right & found.possible & (seen > 0)]) >= levels.FEWEST:
        found = _beside_own(found, board, strokes, seen, right, bare, float(median(own)))
    struck = board.struck > priors.STRUCK
    return found._replace(
        needed=found.needed | stroke,
        unlike=found.unlike | board.sides.touching(~right & struck) & (seen < levels.CERTAIN),
        struck_out=struck & found.possible,
        faded=ink.two_tone and _in_crayon(board, seen, strokes.extra > strokes.noise),
    )


def _strokes(ink: Ink, seen: Floats, right: Array, bare: Array) -> _Strokes:
    extra, broken = (own - median(own[bare]) for own in (ink.least - ink.streak, ink.usual - ink.streak - ink.hatching))
    penned = right & (seen > levels.CLEAR)
    pens = np.sort(extra[penned]) if penned.any() else np.zeros(1)
    light, dark = pens[len(pens) // 4], pens[3 * len(pens) // 4]
    noise = levels.FAINTEST_INK + priors.INK_NOISE * median(np.abs(extra[bare]))
    limit = max(noise, 0.45 * light)
    line = extra / (limit + levels.TRACE * (ink.streak + ink.hatching * ~right))
    return _Strokes(extra, line, broken / limit, light, dark, float(noise), bool((line[penned] > 1).any()))


def _fills(board: BoardOdds) -> Floats:
    """The log odds that the barer cell at each side is filled in, and that the other is."""
    return np.sort(board.filled.ravel()[board.sides.cells], axis=0)


def _beside_bare(
    board: BoardOdds, ink: Ink, strokes: _Strokes, seen: Floats, right: Array, bare: Array
) -> tuple[WallEvidence, Array]:
    """With nothing else to go by, a wrong wall must be certain. Also gives the sides that count in any case."""
    extra, line, (least_fill, most_fill) = strokes.extra, strokes.line, _fills(board)
    filled, in_fill = most_fill > levels.FAINT, least_fill > levels.CLEAR

    # A loop's corner, a broad pale stroke or a gap between two fills leaves only a trace. Where nothing is filled in
    # and no line is plain, a trace is more likely the page's other side.
    traced = (2 * line > 1) | (5 * strokes.broken > 1) | is_recoloured(board, bare, 0.5) | is_tinted(board, bare)
    worked = filled | strokes.plainly | (seen > levels.SURE)
    possible = (line > 1) | (traced & worked)
    expected = right | (filled & is_recoloured(board, bare, 2.5))
    steep = np.where(worked | ink.two_tone, priors.MARGIN, levels.SURE)
    least = np.select([~possible, expected], [-steep, 0], levels.FAINT)
    odds = seen + (steep * (line - 1 + (right & worked) / 2)).clip(least, 1 + right)

    # The more ink, the surer the networks must be that it is no wall. Outside a fill, whose own strokes explain some
    # ink, a plain stroke counts whatever they say.
    needed = (line > levels.TRACE) & (seen > levels.CLEAR * ~worked) | possible & (seen > 0)
    surest = ~in_fill * (levels.FAINT - (extra > ink.hatching))
    needed |= (line > 1) & (seen + priors.MARGIN * np.log(line.clip(1)) > surest)
    needed |= (stroke := ~in_fill & (extra > max(strokes.light / 3, 2 * strokes.noise) + ink.hatching + ink.streak))
    needed |= (most_fill > levels.CLEAR) & (least_fill < 0) & (seen > 2 * levels.FAINT)  # a fill or a loop ends there
    if not ink.two_tone and seen.max() < 0 and needed.sum() <= levels.FEWEST:  # one pale line, as a rubber leaves
        needed &= line > 2.5
    # A hint of a wrong wall counts too if it has any ink: where a streak may hide more, or a loop lies around a badge.
    hinted = np.where(ink.streak > strokes.noise, seen > levels.FAINT, (seen > 0) & ~filled) & (extra > strokes.noise)
    hinted |= (seen > -3) & (strokes.broken > 7) & (line > levels.TRACE)
    nowhere = np.zeros_like(right)
    found = WallEvidence(odds, needed, possible, seen < levels.CERTAIN, nowhere, nowhere, levels.CERTAIN)
    return found, stroke & needed | hinted & ~right


def _beside_own(
    found: WallEvidence, board: BoardOdds, strokes: _Strokes, seen: Floats, right: Array, bare: Array, usual: float
) -> WallEvidence:
    """The plainer the player's right walls are, whose `usual` log odds are given, the plainer must a wrong one be."""
    extra, line, (least_fill, most_fill) = strokes.extra, strokes.line, _fills(board)
    plain, alike = max(levels.CLEAR, usual / 3), seen > min(usual / 3, usual - 3.4)
    trace = ~right & ~alike & (seen < levels.CLEAR) & (line < 0.9) & ((least_fill > 0) == (most_fill > 0))
    trace &= extra < max(strokes.light, 2 * strokes.noise)  # under hatching, even a whole wall has little `line`
    share = _share_to_accuse(board, strokes, seen, right, bare)
    return found._replace(
        odds=np.where(trace, found.odds.clip(max=levels.FAINT), found.odds),
        needed=(found.needed | alike & (line > levels.TRACE)) & ~trace,
        unlike=seen < np.maximum(plain, share * usual),
        plain=plain,
    )


def _share_to_accuse(board: BoardOdds, strokes: _Strokes, seen: Floats, right: Array, bare: Array) -> Floats:
    """Of the right walls' log odds, which a side needs the more of, the more it looks struck out or rubbed out."""
    extra, in_pen, inked = strokes.extra, strokes.dark > strokes.noise, strokes.extra > strokes.light
    scribbled = in_pen & (extra > 1.8 * strokes.dark) & (board.struck > -7)
    # A fill hides the strokes that strike a line out, so there a slight sign of them on several sides is enough.
    crossed = ~right & (board.struck > -5.5) & (seen > 0)
    run = board.sides.strokes(crossed)
    crossed &= (np.bincount(run, crossed) > 1)[run] & inked & (_fills(board)[0] > 0)
    maybe_struck = inked & (board.struck > -priors.MARGIN)
    other_ink = 2.5 * extra < strokes.dark if in_pen else (strokes.line < 2) & ~is_recoloured(board, bare)
    paler = in_pen & (1.6 * extra < strokes.dark)
    return np.select([scribbled, crossed, maybe_struck | other_ink, paler], [0.82, 0.7, 0.55, 0.45])


def _in_crayon(board: BoardOdds, seen: Floats, inked: Array) -> bool:
    """Whether there are fills and few clear lines. A scan in black and white leaves nothing of a light crayon."""
    shown, clear = (seen > 0).sum(), seen > levels.CERTAIN
    return bool(board.filled.max() > -3 and (3 * (clear & inked).sum() <= shown or 2 * clear.sum() < shown))
