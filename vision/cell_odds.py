"""Asks the cell network about every cell that holds any ink."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain, compress

import numpy as np

from patchlens.solver.model import Cell
from patchlens.vision.arrays import frozen, median
from patchlens.vision.grids import Grid
from patchlens.vision.imaging import imaging
from patchlens.vision.lazy import lazy
from patchlens.vision.levels import MARK, SMALL_INK, SURELY, TRACE
from patchlens.vision.picture import Floats, Picture, Pixels, placement
from patchlens.vision.views import (
    CELL_SPAN,
    CELL_VIEW,
    KINDS,
    NO_DIGIT,
    PLACES,
    TURNED_SHARE,
    TURNS,
    cell_input,
    chance_of,
    zoom_view,
)

EMPTY, OTHER, PLAIN, SQUARE, WIDE, TALL, CROSS = range(len(KINDS))
NO_NUMBER = 10**PLACES  # its index among the numbers
INNER = 7  # pixels of a cell view, on each side, that may hold grid lines
MOST_SHIFTED = 300  # unsure views of a board that get shifted second ones
SHIFTS = ((-0.04, -0.03, 0.97), (0.04, 0.03, 1.03))  # x and y in cells, and scale
BATCH = 16  # views; larger batches only take more memory


@dataclass(frozen=True)
class CellOdds:
    """What one cell seems to hold."""

    kinds: Floats  # a probability for each of KINDS
    numbers: Floats  # and for 0 to 999, and NO_NUMBER
    ink: tuple[float, float, float]  # the number's x and y from the cell's corner, and its size, in cells
    illegible: float  # the probability that something hides or blurs the number's place
    turns: Floats  # how well each of TURNS fits the number, as probabilities
    written: float  # the log odds that it is handwriting
    icon: float  # the probability that a sign beside the number gives the shape
    view: Pixels

    @lazy
    def clue(self) -> float:
        return float(self.kinds[PLAIN:].sum())

    @lazy
    def badge(self) -> float:
        return float(self.kinds[SQUARE:].sum())

    @lazy
    def contrast(self) -> float:
        """Of the number's place, as a share of the light there."""
        x, y = (min(max(round(at * CELL_SPAN) + 2, INNER), CELL_VIEW - INNER) for at in self.ink[:2])
        reach = min(max(round(self.ink[2] * CELL_SPAN / 2), 4), x, y, CELL_VIEW - x, CELL_VIEW - y)
        inside = self.view[y - reach : y + reach, x - reach : x + reach].reshape(-1, 3).T.copy()
        return int(np.ptp(inside, axis=1).max()) / (int(inside.max()) + 1)

    @property
    def darkest(self) -> float:
        """The largest share of any colour's light that is missing anywhere within the cell's lines."""
        colours = self.view[INNER - 2 : 2 - INNER, INNER - 2 : 2 - INNER].reshape(-1, 3)
        return 1 - int(colours.min()) / (int(colours.max()) + 1)

    @property
    def is_outline(self) -> bool:
        """Whether dark ink lies around a middle that is about as light as the paper."""
        middle = self.view[2 * INNER : -2 * INNER, 2 * INNER : -2 * INNER]
        return self.darkest > 0.5 and bool(median(middle.min(axis=2).ravel()) > (1 - TRACE) * self.view.max())

    def measured_shape(self) -> int | None:
        """SQUARE, WIDE or TALL, by where a badge's straight edges lie. No network has a say in it."""
        halves, middle = [], CELL_VIEW // 2
        for view in (self.view, self.view.swapaxes(0, 1)):
            band = view[middle - 8 : middle + 8].astype(np.int16)
            straight = np.sort(np.abs(band[:, 2:] - band[:, :-2]).max(axis=2), axis=0)[3]  # on most of the band's rows
            edges = np.minimum(straight[middle - 1 :], straight[middle - 2 :: -1])[
                INNER:-3
            ]  # both ways from the middle
            if edges.max() < 2 * MARK:
                return None
            first = int(np.argmax(edges > 0.4 * edges.max()))  # further out lies the outline of a patch
            halves.append(
                first + np.average(np.arange(len(edges[first : first + 3])), weights=edges[first : first + 3])
            )
        longer = halves[0] - halves[1]
        return SQUARE if abs(longer) < 0.6 else None if abs(longer) < 1.3 else WIDE if longer > 0 else TALL

    @property
    def numbered(self) -> float:
        return 1 - float(self.numbers[NO_NUMBER])


def _digit_table() -> Floats:
    """For each place, the digit that every number has there."""
    numbers = np.arange(NO_NUMBER)[:, None]
    powers = 10 ** np.arange(PLACES)
    digits = np.where((numbers >= powers) | (powers == 1), numbers // powers % 10, NO_DIGIT)
    return np.vstack([digits, [NO_DIGIT] * PLACES]).T.copy()


_DIGITS = _digit_table()
_HEADS = np.cumsum([len(KINDS), PLACES * (NO_DIGIT + 1), 3, 1, TURNS])  # where each of the network's answers ends
_TRAINED_TURNS = np.log([1 - TURNED_SHARE, *[TURNED_SHARE / (TURNS - 1)] * (TURNS - 1)])


def cell_odds(
    picture: Picture, grid: Grid, wanted: Collection[Cell], earlier: Mapping[Cell, CellOdds | None]
) -> dict[Cell, CellOdds]:
    """The cells may lie beyond the grid, on its lattice. Those with no ink are left out."""
    views = _inked_views(picture, grid, wanted) if wanted else {}
    known = {cell: seen for cell in views if (seen := earlier.get(cell))}
    same = (
        dict(compress(known.items(), _unchanged([(known[cell].view, views[cell]) for cell in known]))) if known else {}
    )
    changed = {cell: view for cell, view in views.items() if cell not in same}
    found = same | (_read(picture, grid, changed) if changed else {})
    return {cell: found[cell] for cell in views}


def _unchanged(pairs: list[tuple[Pixels, Pixels]]) -> Floats:
    """Whether each two views are alike within the lines, but for noise, the light and a fraction of a pixel."""
    views = np.stack([view[4:-4, 4:-4] for pair in pairs for view in pair])
    spots = imaging.shrink(np.concatenate(views), views.shape[2] // 4, len(views) * views.shape[1] // 4)
    before, now = spots.reshape(len(pairs), 2, -1).swapaxes(0, 1).astype(np.float32)
    difference = before - now
    largest = np.abs(difference - difference.mean(axis=1, keepdims=True)).max(axis=1)
    return np.asarray(largest < TRACE * (np.ptp(before[:, 1::3], axis=1) + MARK))


def _read(picture: Picture, grid: Grid, views: Mapping[Cell, Pixels]) -> dict[Cell, CellOdds]:
    cells = list(views)
    kinds, digits, raw_inks, illegible, turns, signs = _ask(picture, list(views.values()))
    span = CELL_VIEW / CELL_SPAN
    inks = np.c_[raw_inks[:, :2] * span + 0.5, np.exp(raw_inks[:, 2]).clip(0.07, 1) * span]
    kind_votes, digit_votes = np.ones(len(cells)), np.ones(len(cells))

    clue_chance = _softmax(kinds)[:, PLAIN:].sum(axis=1)
    numbers = _numbers(digits)
    unsure = (_softmax(kinds).max(axis=1) < SURELY) | ((clue_chance > 0.5) & (numbers.max(axis=1) < SURELY))
    if (again := np.flatnonzero(unsure)[:MOST_SHIFTED]).size:
        more = _ask(picture, [_shifted_view(picture, grid, cells[i], *shift) for shift in SHIFTS for i in again])
        for scores, further in zip((kinds, digits, raw_inks, illegible, turns, signs), more, strict=True):
            scores[again] += sum(np.split(further, len(SHIFTS)))
        kind_votes[again] = digit_votes[again] = 1 + len(SHIFTS)

    numbered = (clue_chance > 0.02) & (numbers[:, NO_NUMBER] < 0.9)
    if (again := np.flatnonzero(numbered & (unsure | (inks[:, 2] < SMALL_INK)))).size:
        votes = digit_votes[again] * (SMALL_INK / inks[again, 2]).clip(0.7, 2) ** 2  # the smaller, the more it counts
        zoomed = [zoom_view(picture, grid.to_picture @ placement(*cells[i][::-1], 1), *inks[i]) for i in again]
        digits[again] += votes[:, None, None] * _ask(picture, zoomed)[1]
        digit_votes[again] += votes

    kinds, numbers = _softmax(kinds / kind_votes[:, None]), _numbers(digits / digit_votes[:, None, None])
    illegible = chance_of(illegible[:, 0] / kind_votes)
    turns = _softmax(turns / kind_votes[:, None] - _TRAINED_TURNS)
    written, icon = (signs[:, 0] / kind_votes).tolist(), chance_of(signs[:, 1] / kind_votes).tolist()
    kinds, numbers, turns = map(frozen, (kinds, numbers, turns))
    return {
        cell: CellOdds(
            kinds[i], numbers[i], tuple(inks[i]), float(illegible[i]), turns[i], written[i], icon[i], views[cell]
        )
        for i, cell in enumerate(cells)
    }


def _inked_views(picture: Picture, grid: Grid, cells: Collection[Cell]) -> dict[Cell, Pixels]:
    (top, left), (bottom, right) = np.min(list(cells), axis=0), np.max(list(cells), axis=0) + 1
    rim = (CELL_VIEW - CELL_SPAN) // 2
    to_picture = grid.to_picture @ placement(left - rim / CELL_SPAN, top - rim / CELL_SPAN, 1 / CELL_SPAN)
    size = (right - left) * CELL_SPAN + 2 * rim, (bottom - top) * CELL_SPAN + 2 * rim
    board = frozen(picture.sample(to_picture, *size, hairlines=not grid.slanted))  # a photo's digits have none
    corners = (((row - top) * CELL_SPAN, (col - left) * CELL_SPAN) for row, col in cells)
    views = [board[y : y + CELL_VIEW, x : x + CELL_VIEW] for y, x in corners]
    inked = chain.from_iterable(_inked(views[start : start + BATCH]) for start in range(0, len(views), BATCH))
    return dict(compress(zip(cells, views, strict=True), inked))


def _inked(views: list[Pixels]) -> list[bool]:
    """Whether a pixel within each strays from the mean, once noise is smoothed away."""
    lines = np.stack([view[INNER:-INNER, INNER:-INNER] for view in views], axis=1, dtype=np.int16)
    pairs = lines[1:] + lines[:-1]
    fours = pairs[:, :, 1:] + pairs[:, :, :-1]
    mean = fours.sum(axis=0, dtype=np.int32).sum(axis=1) / len(fours) ** 2
    strays = np.maximum(fours.max(axis=0).max(axis=1) - mean, mean - fours.min(axis=0).min(axis=1)).max(axis=1)
    return list(strays / 4 > MARK - 0.5)


def _shifted_view(picture: Picture, grid: Grid, cell: Cell, x: float, y: float, scale: float) -> Pixels:
    side = scale * CELL_VIEW / CELL_SPAN
    window = placement(cell[1] + 0.5 + x - side / 2, cell[0] + 0.5 + y - side / 2, side / CELL_VIEW)
    return picture.sample(grid.to_picture @ window, CELL_VIEW, CELL_VIEW)


def _ask(picture: Picture, views: list[Pixels]) -> list[Floats]:
    """Scores for the kinds and each place's digits; the ink; scores for "illegible", the turns and the signs."""
    answers = []
    for start in range(0, len(views), BATCH):
        picture.check()
        answers.append(imaging.run_network("cell", cell_input(np.stack(views[start : start + BATCH]))))
    kinds, digits, *rest = np.split(np.concatenate(answers), _HEADS, axis=1)
    return [kinds, digits.reshape(len(views), PLACES, -1), *rest]


def _numbers(digit_scores: Floats) -> Floats:
    digits = _softmax(digit_scores.astype(float))  # before they are combined, as a browser is slow at exponentials
    odds = reduce(np.multiply, map(partial(np.take, axis=0), digits.transpose(1, 2, 0), _DIGITS)).T.copy()
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
