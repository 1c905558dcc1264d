"""Measures the ink along each side of each cell on paper, with no network: a second witness to the player's work."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from patchlens.solver.model import Cell
from patchlens.vision.arrays import median
from patchlens.vision.grids import Grid
from patchlens.vision.levels import FAINTEST_INK
from patchlens.vision.picture import Floats, Picture, Pixels
from patchlens.vision.sides import listed
from patchlens.vision.views import WALL_SPAN as SPAN

PIECES = 8  # into which a side is cut along its length. The first and the last are left out, as lines cross there
ON_LINE, BESIDE_LINE = 3, 11  # pixels from a side, up to which ink lies on it, and beside it as a loop does
SHADED = 1.7  # times as rough as bare paper, from which a cell is shaded
GHOSTLY = 0.1  # of the light: the paper's grain and the page's other side take so much anywhere


class Ink(NamedTuple):
    """All but the first is for each side. An amount of ink is the width, in cells, of a black line that has as much."""

    two_tone: bool  # the picture has only black and white
    least: Floats  # the ink that runs along nearly all of the side, outside the cells of clues
    usual: Floats  # that runs along half of it
    streak: Floats  # that runs on beyond both ends of the board, in line with it
    hatching: Floats  # that as wide a strip has in the middle of its two cells
    flawless: Floats  # whether it is the same to the pixel all along, as only a program draws
    shaded: Floats  # whether fine strokes cover both of its cells, however faint


def ink_of(picture: Picture, grid: Grid, view: Pixels, clues: Collection[Cell]) -> Ink:
    """`view` is the board's close view."""
    (left, top), (right, bottom) = (
        grid.outline.min(axis=0).clip(min=0).astype(int),
        grid.outline.max(axis=0).astype(int),
    )
    black, dark, light, _ = np.bincount(picture.pixels[top:bottom:5, left:right:5, 1].ravel() // 64, minlength=4)
    return Ink(bool(black > 2 * (dark + light)), *along_sides(view, clues))


def along_sides(view: Pixels, clues: Collection[Cell]) -> list[Floats]:
    """The measures of `Ink` for each side. `view` shows the board with a margin of one cell."""
    free = np.ones((len(view) // SPAN - 2, view.shape[1] // SPAN - 2), bool)
    for cell in clues:
        free[cell] = False
    light = (view[..., 0].astype(np.uint16) + view[..., 1] + view[..., 2]) / np.float32(3)
    upright, level = _upright_sides(light, free), _upright_sides(light.T, free.T)
    shaded = _shaded(light) & free
    between_shaded = listed(shaded[:, :-1] & shaded[:, 1:], shaded[:-1] & shaded[1:])
    return [*(listed(across, down.T) for across, down in zip(upright, level, strict=True)), between_shaded]


def _shaded(light: Floats) -> Floats:
    """Whether most of each cell is rougher than the smooth ones. Writing and the page's other side cover less."""
    board = light[SPAN:-SPAN, SPAN:-SPAN]
    cells = board.reshape(-1, SPAN, board.shape[1] // SPAN, SPAN).swapaxes(1, 2)[..., 4:-4, 4:-4]
    bends = np.abs(np.diff(cells[..., 1:-1:2], 2, axis=2)[..., ::2, :])
    bends += np.abs(np.diff(cells[..., 1:-1:2, :], 2, axis=3)[..., ::2])
    rough = np.sort(bends.reshape(*cells.shape[:2], -1))[..., 2 * bends[0, 0].size // 5]
    return np.asarray(rough > SHADED * (np.sort(rough, axis=None)[rough.size // 4] + 1))


def _upright_sides(light: Floats, free: Floats) -> tuple[Floats, ...]:
    """The arrays here are indexed by row, piece, column and pixel. The rows of the margin are the first and last."""
    rows, cols = free.shape
    pieces = light.reshape(-1, SPAN // PIECES, light.shape[1]).mean(axis=1, dtype=np.float32)
    dark = (_darkness(pieces) - GHOSTLY).clip(min=0).reshape(rows + 2, PIECES, cols + 2, SPAN)[:, 1:-1, 1:-1] / SPAN
    halves = dark[..., :-1, ::-1], dark[..., 1:, :]  # the cells before and after each side, from that side outward
    on = sum(half[..., :ON_LINE].sum(axis=-1) for half in halves)
    beside = [half[..., ON_LINE:BESIDE_LINE].sum(axis=-1) for half in halves]
    middles = dark[1:-1, :, :, BESIDE_LINE:-BESIDE_LINE].mean(axis=3) * (BESIDE_LINE - ON_LINE) * free[:, None]

    # What reaches out from a cell's middle is writing or hatching, and what lies around a clue is its badge.
    lines = on + np.zeros_like(beside[0])
    for ink, cells in zip(beside, np.s_[:-1, 1:], strict=True):
        lines[1:-1] += (ink[1:-1] - middles[..., cells].mean(axis=1, keepdims=True)).clip(min=0) * free[:, None, cells]
    whole = on + beside[0] + beside[1]
    margins = np.concatenate([whole[0, :-1], whole[-1, 1:]])
    streak = np.tile(np.minimum(median(margins), 2 * margins.min(axis=0)), (rows, 1))
    hatched = middles[:, [0, -1]].mean(axis=1)  # writing stays clear of a cell's ends
    greys = np.roll(pieces, ON_LINE, axis=1).reshape(rows + 2, PIECES, cols + 2, SPAN)[1:-1, 2:-2, 2:-1, : 2 * ON_LINE]
    flawless = np.ptp(greys, axis=1).max(axis=-1) < 1
    least, usual = np.sort(lines[1:-1], axis=1)[:, 1], median(whole[1:-1], 1)
    hatching = hatched[:, :-1] + hatched[:, 1:]
    if (crossed := hatching > FAINTEST_INK).any():  # strokes cross those sides
        least = np.where(crossed, _unbroken(light, free), least)
    return least, usual, streak, hatching, flawless


def _unbroken(light: Floats, free: Floats) -> Floats:
    """The ink that runs straight along both halves of each side. Strokes that cross the side add nothing to it."""
    rows, cols = free.shape
    halves = light[SPAN:-SPAN].reshape(rows, SPAN, -1)[:, 4:-4].reshape(2 * rows, SPAN // 2 - 4, -1)
    dark = (
        (_darkness(np.sort(halves, axis=1)[:, -4]) - GHOSTLY).clip(min=0).reshape(rows, 2, cols + 2, SPAN)[:, :, 1:-1]
    )
    dark[..., ON_LINE:-ON_LINE] *= free[:, None, :, None]
    return np.asarray((dark[:, :, :-1, -8:].sum(axis=-1) + dark[:, :, 1:, :8].sum(axis=-1)).min(axis=1) / SPAN)


def _darkness(light: Floats) -> Floats:
    """The share of the light that upright strokes of up to 10 pixels take away, the same in sun and in shadow."""
    paper = np.pad(light, [(0, 0), (10, 10)], "edge")
    for extreme in (np.maximum, np.minimum):
        for reach in (1, 2, 4, 3):
            paper = extreme(paper[:, reach:], paper[:, :-reach])
    return np.asarray((paper - light) / (paper + 10))
