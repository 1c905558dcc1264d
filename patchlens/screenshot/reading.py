"""A *reading* is a grid with, for each inked cell, what it may hold and how likely each content is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from patchlens.screenshot.handwriting import notes_among
from patchlens.solver.model import SHAPES, Cell, Content
from patchlens.vision.arrays import median
from patchlens.vision.cell_odds import CROSS, EMPTY, NO_NUMBER, OTHER, PLAIN, SQUARE, TALL, WIDE, CellOdds
from patchlens.vision.evidence import GridEvidence, Pose
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats
from patchlens.vision.views import CELL_VIEW

Colour = tuple[int, int, int]

MOST_GUESSES = 6
FAINTEST_GUESS = 0.003  # probability: training leaves every wrong answer nearly this much
SURE_CLUE = 0.98  # probability
UNDERSIZED = 0.55  # of the board's usual number: smaller ink is mostly a dot or a size tag
DISCOUNT = 0.01  # on the odds of what the rest of the board speaks against
CLEAR_BADGE = 0.8  # probability
MOST_IMPOSSIBLE = 0.25  # of the shaped clues: with more such as "square 6", the shapes are only decoration
SAME_COLOUR = 14  # grey levels
SHARPER = 1.7  # on the log odds of a hidden cell: training is full of faint covers, and real pictures are not
PLAINLY_SEEN = 0.9  # of the chance of a cover, which a clear clue takes away
TEXTURED = 0.25  # of the cells
MIDDLE = slice(CELL_VIEW // 4, -CELL_VIEW // 4)  # of a view, clear of lines and of a tile's edges
SCATTERED = 0.05  # probability of numbers too many to list, above which a blank may be a number under a pointer
CLUE_BELOW = 0.3  # the least probability of a clue under something that hides a cell


class Guess(NamedTuple):
    content: Content | None
    chance: float
    unread: bool = False  # a clue is there, but its number is hidden: `content` gives at most its shape


@dataclass(frozen=True)
class Reading:
    grid: Grid
    cells: Mapping[Cell, CellOdds]
    guesses: Mapping[Cell, list[Guess]]  # the likeliest first
    hidden: frozenset[Cell]  # by a cover, a blur or ink that is no clue
    has_badges: bool
    clarity: float  # the share of its marks that are clearly clues
    notes: frozenset[Cell]  # where a number was passed over as handwriting

    def chance(self, cell: Cell, content: Content | None) -> float:
        return sum(
            guess.chance for guess in self.guesses.get(cell, ()) if guess.content == content and not guess.unread
        )

    def first_clues(self) -> list[Content]:
        """What the legible clues most likely say."""
        return [first.content for first, *_ in self.guesses.values() if first.content and not first.unread]

    def badge_colours(self) -> dict[Cell, Colour]:
        clues = (cell for cell, seen in self.cells.items() if seen.clue > 0.5)
        return {cell: _badge_colour(self.cells[cell]) for cell in clues if self.has_badges}


def interpret(evidence: GridEvidence, pose: Pose) -> Reading:
    """Weighs each cell in the light of the whole board."""
    grid, covers, inked = evidence.grid_of(pose), evidence.covers(pose), evidence.cells(pose)
    written = {} if pose.by_hand else notes_among(inked, evidence.handwriting(pose))
    notes = frozenset(cell for cell, chance in written.items() if chance > 0.5 and inked[cell].clue > 0.5)
    inked |= {cell: _as_note(inked[cell], chance) for cell, chance in written.items()}
    cells = _without_texture(inked, grid.rows * grid.cols)
    sure = [seen for seen in cells.values() if seen.clue > SURE_CLUE and seen.numbered > 0.5]
    usual = float(median([seen.ink[2] for seen in sure])) if len(sure) > 2 else 0
    weighed = {
        cell: _discounted(seen, slice(PLAIN, None))
        if seen.numbered > 0.5 and seen.ink[2] < UNDERSIZED * usual
        else seen
        for cell, seen in cells.items()
    }
    hidden = {cell: _hidden(weighed.get(cell), covers.get(cell, 0)) for cell in sorted({*weighed, *covers})}
    has_badges = pose.shapes and _has_badges([seen for cell, seen in weighed.items() if hidden[cell] < 0.5])
    if has_badges and any(seen.kinds[CROSS] > CLEAR_BADGE for seen in weighed.values()):
        # Where a cross stands for "any", a square badge is hardly a plain token.
        weighed |= {cell: _discounted(seen, PLAIN) for cell, seen in weighed.items() if seen.kinds.argmax() == SQUARE}
    guesses = {cell: _guesses(weighed.get(cell), chance, has_badges) for cell, chance in hidden.items()}
    marks = [
        0 if first.unread or not first.content else first.chance
        for cell, (first, *_) in guesses.items()
        if (first.content or hidden[cell] > 0.5) and covers.get(cell, 0) < 0.5
    ]
    concealed = frozenset(cell for cell, chance in hidden.items() if chance > 0.5)
    return Reading(grid, cells, guesses, concealed, has_badges, sum(marks) / max(1, len(marks)), notes)


def _as_note(odds: CellOdds, chance: float) -> CellOdds:
    """Handwriting is no clue, and hides none."""
    kinds = odds.kinds * (1 - chance)
    kinds[EMPTY] += chance
    return replace(odds, kinds=kinds, illegible=odds.illegible * (1 - chance))


def _without_texture(cells: Mapping[Cell, CellOdds], area: int) -> Mapping[Cell, CellOdds]:
    """Where many cells look alike and show no clear clue, that is how the app draws an empty one."""
    legible = {cell: seen.clue * (1 - seen.illegible) for cell, seen in cells.items()}
    unclear = [cell for cell, seen in cells.items() if legible[cell] < SURE_CLUE or seen.numbered <= 0.5]
    if len(unclear) < TEXTURED * area:
        return cells
    middles = np.stack([cells[cell].view[MIDDLE, MIDDLE] for cell in unclear]).astype(np.int16)
    differences = np.abs(middles - np.sort(middles, axis=0)[len(unclear) // 2]).max(axis=(1, 2, 3))
    chances = np.array([legible[cell] for cell in unclear])
    usual = chances < median(chances) + 0.5  # an empty ring has the middle of an empty cell, but is a clue
    alike = set(compress(unclear, usual & (differences < SAME_COLOUR)))
    return {cell: seen for cell, seen in cells.items() if cell not in alike or len(alike) < TEXTURED * area}


def _hidden(odds: CellOdds | None, cover: float) -> float:
    """The board network sees a cover by its surroundings; the cell network, closer up, may plainly see a clue."""
    if odds is None:
        return _sharpened(cover)
    telling = odds.badge + odds.kinds[PLAIN] * odds.numbers[:NO_NUMBER].max()
    cover *= 1 - PLAINLY_SEEN * float(telling) * (1 - odds.illegible)
    return max(_sharpened(max(cover, odds.illegible)), float(odds.kinds[OTHER]))


def _sharpened(chance: float) -> float:
    return float(chance**SHARPER / (chance**SHARPER + (1 - chance) ** SHARPER))


def _discounted(odds: CellOdds, unlikely: int | slice) -> CellOdds:
    kinds = odds.kinds.copy()
    kinds[unlikely] *= DISCOUNT
    return replace(odds, kinds=kinds / kinds.sum())


def _guesses(odds: CellOdds | None, hidden: float, has_badges: bool) -> list[Guess]:
    """What is seen counts as far as the cell is not hidden. The rest goes to "unread" and to "empty"."""
    if odds is None:
        below = hidden * CLUE_BELOW
        return [Guess(None, 1 - below), *[Guess(Content(), below, unread=True)] * (below > FAINTEST_GUESS)]
    kinds = odds.kinds.tolist()
    shapes = [kinds[PLAIN] + kinds[CROSS], kinds[SQUARE], kinds[WIDE], kinds[TALL]]
    clue, seen = sum(shapes), (1 - hidden) / max(1 - kinds[OTHER], 1e-6)
    below = hidden * max(clue, CLUE_BELOW)
    guesses = [Guess(None, seen * kinds[EMPTY] + hidden - below)]
    numbers = np.flatnonzero(odds.numbers > FAINTEST_GUESS).tolist()
    if odds.numbers.argmax() == NO_NUMBER:  # a blank fits wherever a number does, so no logic would refute it
        unlisted = float(np.sort(odds.numbers)[: 2 - MOST_GUESSES].sum())
        below += seen * clue * unlisted * (unlisted > SCATTERED)
    for shape, chance in zip(SHAPES, shapes, strict=True) if has_badges else [(SHAPES[0], clue)]:
        share = 0.8 * chance / max(clue, CLUE_BELOW) if shape != "any" else 0  # a hidden shape is never certain
        guesses.append(Guess(Content(None, shape), below * (share or max(0.2, 1 - has_badges * sum(shapes[1:]))), True))
        for number in numbers if chance > FAINTEST_GUESS else ():
            content = Content(None if number == NO_NUMBER else number, shape)
            guesses.append(Guess(content, seen * chance * float(odds.numbers[number])))
    guesses.sort(key=lambda guess: -guess.chance)
    return guesses[:1] + [guess for guess in guesses[1:MOST_GUESSES] if guess.chance > FAINTEST_GUESS]


def _has_badges(cells: list[CellOdds]) -> bool:
    """Decided for the whole board, as one square token says little."""
    clues = [odds for odds in cells if odds.clue > 0.5]
    shaped = [odds for odds in clues if odds.badge > 0.5]
    if not shaped or sum(map(_impossible, shaped)) > MOST_IMPOSSIBLE * len(shaped):
        return False
    if len({int(odds.kinds.argmax()) for odds in shaped if odds.kinds.max() > CLEAR_BADGE}) > 1:
        return True
    bare = any(odds.kinds[PLAIN] > SURE_CLUE for odds in clues)
    if bare and any(odds.kinds[SQUARE:CROSS].max() > SURE_CLUE for odds in shaped):
        return True  # only the clues that ask for a shape have one
    if 2 * len(shaped) <= len(clues):
        return False
    colours = np.array([_badge_colour(odds) for odds in shaped])
    return bool(np.ptp(colours, axis=0).max() > SAME_COLOUR) or any(g.kinds[CROSS] > CLEAR_BADGE for g in shaped)


def _impossible(odds: CellOdds) -> bool:
    kind, number = int(odds.kinds.argmax()), int(odds.numbers.argmax())
    if number == NO_NUMBER:
        return False
    return math.isqrt(number) ** 2 != number if kind == SQUARE and number else kind != CROSS and number < 2


def _badge_colour(odds: CellOdds) -> Colour:
    """The median of the badge's middle. An `any` badge is see-through there, so the ground is taken out of it."""
    low, high = round(CELL_VIEW * 0.3), round(CELL_VIEW * 0.7)
    middle = odds.view[low:high, low:high]
    colour: Floats = median(np.concatenate([middle[:2], middle[-2:]]).reshape(-1, 3))
    if odds.kinds.argmax() == CROSS:
        ground = median(odds.view[[7, 7, -8, -8], [7, -8, 7, -8]])
        colour = ground + (colour - ground) / (1 - 0.6**2)  # two layers, each 40% opaque
    red, green, blue = colour.clip(0, 255).round().astype(int).tolist()
    return red, green, blue
