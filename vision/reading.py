"""A *reading* is a grid with, for each inked cell, what it may hold and how likely each content is."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from patchlens.solver.model import SHAPES, Cell, Clue, Content, Patch, Puzzle
from patchlens.vision.cells import NO_NUMBER, Glimpse, glimpse_cells
from patchlens.vision.grids import Grid, resized
from patchlens.vision.picture import Floats, Picture
from patchlens.vision.views import CELL_VIEW, KINDS

Colour = tuple[int, int, int]

EMPTY, OTHER, PLAIN, SQUARE, WIDE, TALL, CROSS = range(len(KINDS))
MOST_GUESSES = 5
FAINTEST_GUESS = 1e-4
SURE_CLUE = 0.98  # probability
UNDERSIZED = 0.55  # of the board's usual number: smaller ink is mostly a dot or a size tag
DISCOUNT = 0.01  # on the odds of what the rest of the board speaks against
CLEAR_BADGE = 0.8  # probability
MOST_IMPOSSIBLE = 0.25  # of the shaped clues: with more such as "square 6", the shapes are only decoration
SAME_COLOUR = 14  # grey levels


class Guess(NamedTuple):
    content: Content | None
    chance: float


@dataclass(frozen=True)
class Reading:
    grid: Grid
    glimpses: dict[Cell, Glimpse]
    guesses: dict[Cell, list[Guess]]  # the likeliest first
    has_badges: bool

    def puzzle(self) -> Puzzle:
        """The first guesses, under the area rule."""
        clues = (Clue(*cell, *best.content) for cell, (best, *_) in self.guesses.items() if best.content)
        return Puzzle("area", self.grid.rows, self.grid.cols, tuple(clues))

    def chance(self, cell: Cell, content: Content | None) -> float:
        return next((guess.chance for guess in self.guesses.get(cell, ()) if guess.content == content), 0.0)

    def second_guesses(self, least: float) -> list[tuple[float, Cell, Content | None]]:
        """With their chances, the likeliest first."""
        others = [(g.chance, cell, g.content) for cell, guesses in self.guesses.items() for g in guesses[1:]]
        return sorted((other for other in others if other[0] > least), key=lambda other: -other[0])

    def strays(self) -> list[Cell]:
        """Cells with ink that is no clue."""
        return [cell for cell, glimpse in self.glimpses.items() if glimpse.kinds[OTHER] > 0.5]

    def badge_colours(self) -> dict[Cell, Colour]:
        return {clue.cell: _badge_colour(self.glimpses[clue.cell]) for clue in self.puzzle().clues if self.has_badges}


def read_board(picture: Picture, grid: Grid) -> Reading:
    return interpret(grid, glimpse_cells(picture, grid))


def read_resized(picture: Picture, reading: Reading, side: int, lines: int) -> Reading:
    """The reading with lines added or dropped on one side. Only new cells are looked at."""
    grid = reading.grid
    extent = resized(Patch(0, 0, grid.rows, grid.cols), side, lines)
    glimpses = dict(reading.glimpses)
    if lines > 0:
        strip = resized(extent, (side + 2) % 4, -(grid.cols if side % 2 else grid.rows))
        glimpses |= _moved(glimpse_cells(picture, grid.part(strip)), strip.top, strip.left)
    return within(grid, glimpses, extent)


def within(grid: Grid, glimpses: dict[Cell, Glimpse], extent: Patch) -> Reading:
    """The reading of another extent on the grid's lattice."""
    kept = {cell: glimpse for cell, glimpse in sorted(glimpses.items()) if extent.holds(*cell)}
    return interpret(grid.part(extent), _moved(kept, -extent.top, -extent.left))


def _moved(glimpses: dict[Cell, Glimpse], down: int, across: int) -> dict[Cell, Glimpse]:
    return {
        (row + down, col + across): replace(seen, ink=(seen.ink[0] + across, seen.ink[1] + down, seen.ink[2]))
        for (row, col), seen in glimpses.items()
    }


def interpret(grid: Grid, glimpses: dict[Cell, Glimpse], *, shapes: bool = True) -> Reading:
    """Weighs each cell in the light of the whole board."""
    sure = [seen for seen in glimpses.values() if seen.kinds[PLAIN:].sum() > SURE_CLUE and _numbered(seen)]
    usual = float(np.median([seen.ink[2] for seen in sure])) if len(sure) > 2 else 0
    weighed = {
        cell: _discounted(seen, slice(PLAIN, None)) if _numbered(seen) and seen.ink[2] < UNDERSIZED * usual else seen
        for cell, seen in glimpses.items()
    }
    has_badges = shapes and _has_badges(list(weighed.values()))
    if has_badges and any(seen.kinds[CROSS] > CLEAR_BADGE for seen in weighed.values()):
        # Where a cross stands for "any", a square badge is hardly a plain token.
        weighed |= {cell: _discounted(seen, PLAIN) for cell, seen in weighed.items() if seen.kinds.argmax() == SQUARE}
    return Reading(grid, glimpses, {cell: _guesses(seen, has_badges) for cell, seen in weighed.items()}, has_badges)


def _numbered(glimpse: Glimpse) -> bool:
    return bool(glimpse.numbers[NO_NUMBER] < 0.5)


def _discounted(glimpse: Glimpse, unlikely: int | slice) -> Glimpse:
    kinds = glimpse.kinds.copy()
    kinds[unlikely] *= DISCOUNT
    return replace(glimpse, kinds=kinds / kinds.sum())


def _guesses(glimpse: Glimpse, has_badges: bool) -> list[Guess]:
    kinds = glimpse.kinds
    shapes = [kinds[PLAIN] + kinds[CROSS], kinds[SQUARE], kinds[WIDE], kinds[TALL]]
    guesses = [Guess(None, float(kinds[EMPTY] + kinds[OTHER]))]
    for number in np.argpartition(glimpse.numbers, -MOST_GUESSES)[-MOST_GUESSES:].tolist():
        for shape, chance in zip(SHAPES, shapes, strict=True) if has_badges else [(SHAPES[0], sum(shapes))]:
            content = Content(None if number == NO_NUMBER else number, shape)
            guesses.append(Guess(content, float(chance * glimpse.numbers[number])))
    guesses.sort(key=lambda guess: -guess.chance)
    return [guess for guess in guesses[:MOST_GUESSES] if guess.chance > FAINTEST_GUESS]


def _has_badges(glimpses: list[Glimpse]) -> bool:
    """Decided for the whole board, as one square token says little."""
    clues = [glimpse for glimpse in glimpses if glimpse.kinds[PLAIN:].sum() > 0.5]
    shaped = [glimpse for glimpse in clues if glimpse.kinds[SQUARE:].sum() > 0.5]
    if not shaped or sum(map(_impossible, shaped)) > MOST_IMPOSSIBLE * len(shaped):
        return False
    if len({int(glimpse.kinds.argmax()) for glimpse in shaped if glimpse.kinds.max() > CLEAR_BADGE}) > 1:
        return True
    if 2 * len(shaped) <= len(clues):
        return False
    colours = np.array([_badge_colour(glimpse) for glimpse in shaped])
    return bool(np.ptp(colours, axis=0).max() > SAME_COLOUR) or any(g.kinds[CROSS] > CLEAR_BADGE for g in shaped)


def _impossible(glimpse: Glimpse) -> bool:
    kind, number = int(glimpse.kinds.argmax()), int(glimpse.numbers.argmax())
    if number == NO_NUMBER:
        return False
    return math.isqrt(number) ** 2 != number if kind == SQUARE and number else kind != CROSS and number < 2


def _badge_colour(glimpse: Glimpse) -> Colour:
    """The median of the badge's middle. An `any` badge is see-through there, so the ground is taken out of it."""
    low, high = round(CELL_VIEW * 0.3), round(CELL_VIEW * 0.7)
    middle = glimpse.view[low:high, low:high]
    colour: Floats = np.median(np.concatenate([middle[:2], middle[-2:]]).reshape(-1, 3), axis=0)
    if glimpse.kinds.argmax() == CROSS:
        ground = np.median(glimpse.view[[7, 7, -8, -8], [7, -8, 7, -8]], axis=0)
        colour = ground + (colour - ground) / (1 - 0.6**2)  # two layers, each 40% opaque
    red, green, blue = colour.clip(0, 255).round().astype(int).tolist()
    return red, green, blue
