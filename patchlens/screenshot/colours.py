"""What exact colours add to the board network's odds. It takes a pale fill for none, and two like fills for one."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from patchlens.screenshot import priors
from patchlens.solver.model import Cell, Patch
from patchlens.vision.arrays import median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.extents import slices
from patchlens.vision.picture import Floats


def with_colours(odds: BoardOdds, clues: Iterable[Cell], right: Iterable[Patch]) -> BoardOdds:
    """A `right` patch is filled where its one colour is neither a neighbour's nor the board's."""
    tones, filled = odds.tones, odds.filled.clip(-priors.CLEAREST_FILL, priors.CLEAREST_FILL)
    free = np.ones(filled.shape, bool)
    for cell in clues:  # a badge has a colour of its own
        free[cell] = False
    down, across = _with_coloured_lines(odds, free)
    exact = (tones[1:] == tones[:-1]).all(axis=-1).sum() >= priors.EXACT_COLOURS * filled.size
    filled = _pooled(filled, tones) if exact else filled
    if (filled[free] < 0).sum() <= priors.FEW_BARE * free.sum():  # a few vivid cells are hardly the bare board
        filled = np.where(np.ptp(tones, axis=-1) < priors.VIVID, filled, filled.clip(min=0))
    if not exact:
        return replace(odds, down=down, across=across, filled=filled)
    plain = np.zeros(filled.shape, bool)
    if (bare := _bare_colour(tones[free], filled[free])) is not None:
        filled = np.where(plain := _alike(tones, bare), -priors.CLEAREST_FILL, filled)
        filled = np.where(_alike(tones, bare, priors.SHADES), filled, filled.clip(min=0))
    down, across = np.pad(down, [(1, 1), (0, 0)]), np.pad(across, [(0, 0), (1, 1)])
    for patch in right:
        (top, left, height, width), (rows, cols) = patch, slices(patch)
        if 2 * np.count_nonzero(plain[rows, cols]) > height * width:
            continue
        tone = median(tones[rows, cols].reshape(-1, 3))
        within = _alike(tones[rows, cols], tone)
        numbers = ~free[rows, cols] & _alike(tones[rows, cols], tone, priors.NUMBERS_TINT)
        if within.sum() < 2 or not (within | numbers).all():
            continue
        same = _alike(tones[max(0, top - 1) : top + height + 1, max(0, left - 1) : left + width + 1], tone)
        if same.sum() == within.sum() and (bare is None or not _alike(tone, bare)):
            filled[rows, cols] = priors.CLEAREST_FILL
            down[top + 1 : top + height, cols] -= priors.ONE_COLOUR
            across[rows, left + 1 : left + width] -= priors.ONE_COLOUR
            down[[top, top + height], cols] = across[rows, [left, left + width]] = priors.CLEAREST_WALL
    return replace(odds, down=down[1:-1], across=across[:, 1:-1], filled=filled)


def _with_coloured_lines(odds: BoardOdds, free: Floats) -> tuple[Floats, Floats]:
    """Down and across. Thin lines of one hue, which the plain lines and the cells beside them lack, are the walls.

    The network looks for ink, and such a line may be no darker. Where it is sure of walls, it has the last word.
    """
    lines, walls = _hue(odds.line_tones()), np.concatenate([odds.down.ravel(), odds.across.ravel()])
    cells = _hue(np.where(free[..., None], odds.tones, median(odds.tones.reshape(-1, 3))))
    before, after = (
        np.concatenate([cells[part].reshape(-1, 3), cells[:, part].reshape(-1, 3)]) for part in np.s_[:-1, 1:]
    )
    plain = median(lines[walls <= median(walls)])
    coloured = np.min([_beyond(lines, other) for other in (plain, before, after)], axis=0) > priors.OTHER_HUE
    if coloured.sum() >= priors.FEWEST_COLOURED and (
        max(median(walls[coloured]), walls[~coloured].max(initial=0)) < priors.SURE_WALL
    ):
        usual = median(lines[coloured])
        if (_beyond(lines[coloured], usual) < np.linalg.norm(lines[coloured], axis=-1) / 2).all():
            walls = walls + np.where(coloured, priors.CLEAREST_WALL, -priors.CLEAREST_WALL / 2)
    return walls[: odds.down.size].reshape(odds.down.shape), walls[odds.down.size :].reshape(odds.across.shape)


def _hue(tones: Floats) -> Floats:
    """What is left of a colour without its grey."""
    return np.asarray(tones - tones.mean(axis=-1, keepdims=True))


def _beyond(hues: Floats, other: Floats) -> Floats:
    """How much of each hue is not just more or less of the other. A nearly grey one explains little."""
    share = (hues * other).sum(axis=-1) / ((other * other).sum(axis=-1) + priors.TONE_STEP**2)
    return np.asarray(np.linalg.norm(hues - share.clip(min=0)[..., None] * other, axis=-1))


def _pooled(filled: Floats, tones: Floats) -> Floats:
    """Cells of one colour are filled or not together."""
    _, groups = np.unique(tones.astype(int).reshape(-1, 3) @ (1, 256, 256**2), return_inverse=True)
    return np.asarray((np.bincount(groups, filled.ravel()) / np.bincount(groups))[groups].reshape(filled.shape))


def _bare_colour(tones: Floats, filled: Floats) -> Floats | None:
    """That of most unfilled cells. Failing that, the only grey among colours."""
    for cells in (tones[filled < 0], tones[np.ptp(tones, axis=-1) < priors.SHADES]):
        if len(cells) and _alike(cells, usual := median(cells), priors.SHADES).mean() > priors.MOSTLY_BARE:
            return usual
    return None


def _alike(tones: Floats, other: Floats, step: int = priors.TONE_STEP) -> Floats:
    return np.asarray(np.abs(tones.astype(int) - other).max(axis=-1) < step)
