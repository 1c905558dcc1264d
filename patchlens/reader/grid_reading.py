"""A *reading* is a grid with, for each inked cell, what it may hold and how likely each content is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.reader.notes import notes_among, size_tags, walled_parts, with_empty_outlines
from patchlens.solver.model import SHAPES, Cell, Content
from patchlens.vision import levels
from patchlens.vision.arrays import median
from patchlens.vision.cell_odds import CROSS, EMPTY, INNER, NO_NUMBER, OTHER, PLAIN, SQUARE, TALL, WIDE, CellOdds
from patchlens.vision.evidence import GridEvidence, Pose
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats
from patchlens.vision.views import CELL_VIEW

Colour = tuple[int, int, int]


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
    must_be_square: bool  # as a board of badges is in an app, though not in print
    clarity: float  # the share of its marks that are clearly clues
    notes: frozenset[Cell]  # where a number was passed over as handwriting

    def chance(self, cell: Cell, content: Content | None) -> float:
        return sum(
            guess.chance for guess in self.guesses.get(cell, ()) if guess.content == content and not guess.unread
        )

    def first_clues(self, least_blank: float = 0) -> list[Content]:
        """What the legible clues most likely say. One with no number must be so likely."""
        firsts = ((first.content, first.chance) for first, *_ in self.guesses.values() if not first.unread)
        return [clue for clue, chance in firsts if clue and (clue.number is not None or chance > least_blank)]

    def badge_colours(self) -> dict[Cell, Colour]:
        clues = {cell: seen for cell, seen in self.cells.items() if self.has_badges and seen.clue > 0.5}
        colours = _badge_colours(list(clues.values())).tolist() if clues else []
        return dict(zip(clues, map(tuple, colours), strict=True))


def interpret(evidence: GridEvidence, pose: Pose) -> Reading:
    """Weighs each cell in the light of the whole board."""
    grid, covers, inked = evidence.grid_of(pose), evidence.covers(pose), evidence.cells(pose)
    board = evidence.board(Pose(turn=pose.turn))
    filled = evidence.by_cell(pose, board.filled)
    paper, inked = board.paper, _without_texture(_by_size(inked, filled), grid.rows * grid.cols)
    inked = with_empty_outlines(inked) if paper > 0 else inked
    parts = [] if any(pose.moves) else walled_parts(board)
    written = {} if pose.by_hand else notes_among(inked, evidence.by_cell(pose, board.written), paper, parts)
    written |= size_tags(inked, parts, filled) if paper <= 0 else {}
    notes = frozenset(cell for cell, chance in written.items() if chance > 0.5 and inked[cell].clue > 0.5)
    weighed = inked | {cell: _as_note(inked[cell], chance) for cell, chance in written.items()}
    hidden = {cell: _hidden(weighed.get(cell), covers.get(cell, 0)) for cell in sorted({*weighed, *covers})}
    has_badges = pose.shapes and _has_badges([seen for cell, seen in weighed.items() if hidden[cell] < 0.5], paper > 0)
    if has_badges:
        # Where a cross stands for "any", every clue has a badge.
        crosses = any(seen.kinds[CROSS] > levels.PLAINLY for seen in weighed.values())
        torn = {cell: seen for cell, seen in weighed.items() if seen.kinds[SQUARE:].max() < 1 - priors.FAINTEST_GUESS}
        weighed |= {cell: _measured(_discounted(seen, PLAIN) if crosses else seen) for cell, seen in torn.items()}
    guesses = {cell: _guesses(weighed.get(cell), chance, has_badges) for cell, chance in hidden.items()}
    marks = [
        0 if first.unread or not first.content else first.chance
        for cell, (first, *_) in guesses.items()
        if (first.content or hidden[cell] > 0.5) and covers.get(cell, 0) < 0.5
    ]
    concealed = frozenset(cell for cell, chance in hidden.items() if chance > 0.5)
    return Reading(
        grid, weighed, guesses, concealed, has_badges, has_badges and paper < 0, sum(marks) / max(1, len(marks)), notes
    )


def _by_size(cells: dict[Cell, CellOdds], filled: Mapping[Cell, float]) -> dict[Cell, CellOdds]:
    """A number far smaller than the others is a dot or a tag. But where all are tiny, they pass for dots.

    Then a legible one of the usual size is a clue, and any other mark as bold may be one, unless it is a patch's.
    """
    legible = {cell: seen for cell, seen in cells.items() if seen.numbers[:NO_NUMBER].max() > levels.SURELY}
    clues = [seen for seen in legible.values() if seen.clue > 0.5]
    if len(clues) < levels.FEWEST:
        return cells
    usual, weighed = float(median([seen.ink[2] for seen in clues])), {}
    bold = priors.MOST * median([seen.contrast for seen in clues]) if usual < levels.SMALL_INK else math.inf
    for cell, seen in cells.items():
        if seen.numbered > 0.5 and seen.ink[2] < priors.UNDERSIZED * usual:
            weighed[cell] = _discounted(seen, slice(PLAIN, None))
        elif usual < levels.SMALL_INK and seen.clue < levels.SURELY:
            if cell in legible and seen.clue > 1 - levels.PLAINLY and abs(seen.ink[2] / usual - 1) < priors.SAME_SIZE:
                weighed[cell] = _discounted(seen, slice(PLAIN))
            elif seen.contrast > bold and filled.get(cell, 0) < 0:
                kinds = np.maximum(seen.kinds, priors.CLUE_BELOW * (np.arange(len(seen.kinds)) == PLAIN))
                weighed[cell] = replace(seen, kinds=kinds / kinds.sum())
    return cells | weighed


def _as_note(odds: CellOdds, chance: float) -> CellOdds:
    """Handwriting is no clue, and hides none."""
    kinds = odds.kinds * (1 - chance)
    kinds[EMPTY] += chance
    return replace(odds, kinds=kinds, illegible=odds.illegible * (1 - chance))


def _without_texture(cells: dict[Cell, CellOdds], area: int) -> dict[Cell, CellOdds]:
    """Leaves out what many cells share, in any colour: that is how the app draws an empty one.

    To overrule the network where it sees clues, more than half of the cells must show it such a clue.
    """
    chances = np.array([seen.clue * (1 - seen.illegible * (seen.clue < levels.SURELY)) for seen in cells.values()])
    if np.count_nonzero(chances < levels.SURELY) < priors.MANY * area and 2 * len(cells) <= area:
        return cells
    views = np.stack([seen.view[INNER:-INNER, INNER:-INNER] for seen in cells.values()]).sum(axis=3, dtype=np.float32)
    spots = (views[:, 2::2] + views[:, 1:-1:2] + views[:, :-2:2]) / 9
    spots = (spots[..., 2::2] + spots[..., 1:-1:2] + spots[..., :-2:2]).reshape(len(cells), -1) / 3
    spots -= spots.mean(axis=1, keepdims=True)
    shared = median(spots / (np.ptp(spots, axis=1, keepdims=True) + 1))
    shares = np.outer(spots @ shared / (shared @ shared + 1e-9), shared)
    alike = np.abs(spots - shares).max(axis=1) < priors.OWN_MARK * np.ptp(shares, axis=1) + priors.SAME_COLOUR
    usual = median(chances[alike]) if alike.any() else 1
    alike &= chances < usual + 0.5  # an empty token may look like an empty tile, but is a clue
    textured = alike.sum() > priors.MANY * area if usual < 0.5 else 2 * (alike & (chances > 0.5)).sum() > area
    return dict(compress(cells.items(), ~alike)) if textured else cells


def _hidden(odds: CellOdds | None, cover: float) -> float:
    """The board network sees a cover by its surroundings; the cell network, closer up, may plainly see a clue."""
    if odds is None:
        return _sharpened(cover)
    telling = odds.badge + odds.kinds[PLAIN] * odds.numbers[:NO_NUMBER].max()
    cover *= 1 - levels.PLAINLY * float(telling) * (1 - odds.illegible)
    smudged = odds.illegible * odds.badge * (1 - odds.numbered)  # in full, as no logic refutes a blank badge
    return max(_sharpened(max(cover, odds.illegible)), float(odds.kinds[OTHER]), smudged)


def _sharpened(chance: float) -> float:
    return float(chance**priors.SHARPER / (chance**priors.SHARPER + (1 - chance) ** priors.SHARPER))


def _discounted(odds: CellOdds, unlikely: int | slice) -> CellOdds:
    kinds = odds.kinds.copy()
    kinds[unlikely] *= levels.DISCOUNT
    return replace(odds, kinds=kinds / kinds.sum())


def _measured(odds: CellOdds) -> CellOdds:
    """Where the network is torn between shapes, as for a badge that is nearly square, its measures decide."""
    shapes = odds.kinds[SQUARE:CROSS]
    if shapes.sum() < 0.5 or shapes.max() > levels.SURELY * shapes.sum() or (shape := odds.measured_shape()) is None:
        return odds
    kinds = odds.kinds.copy()
    kinds[SQUARE:CROSS] *= np.where(np.arange(SQUARE, CROSS) == shape, 1, 3 * levels.DISCOUNT)
    kinds[SQUARE:CROSS] *= shapes.sum() / kinds[SQUARE:CROSS].sum()
    return replace(odds, kinds=kinds)


def _guesses(odds: CellOdds | None, hidden: float, has_badges: bool) -> list[Guess]:
    """What is seen counts as far as the cell is not hidden. The rest goes to "unread" and to "empty"."""
    if odds is None:
        below = hidden * priors.CLUE_BELOW
        return [Guess(None, 1 - below), *[Guess(Content(), below, unread=True)] * (below > priors.FAINTEST_GUESS)]
    kinds = odds.kinds.tolist()
    shapes = [kinds[PLAIN] + kinds[CROSS], kinds[SQUARE], kinds[WIDE], kinds[TALL]]
    clue, seen = sum(shapes), (1 - hidden) / max(1 - kinds[OTHER], 1e-6)
    below = hidden * max(clue, priors.CLUE_BELOW)
    guesses = [Guess(None, seen * kinds[EMPTY] + hidden - below)]
    numbers = np.flatnonzero(odds.numbers > priors.FAINTEST_GUESS).tolist()
    if odds.numbers.argmax() == NO_NUMBER:  # a blank fits wherever a number does, so no logic would refute it
        unlisted = float(np.sort(odds.numbers)[: 2 - priors.MOST_GUESSES].sum())
        below += seen * clue * unlisted * (unlisted > levels.SLIGHT)
    for shape, chance in zip(SHAPES, shapes, strict=True) if has_badges else [(SHAPES[0], clue)]:
        share = 0.8 * chance / max(clue, priors.CLUE_BELOW) if shape != "any" else 0  # a hidden shape is never certain
        guesses.append(Guess(Content(None, shape), below * (share or max(0.2, 1 - has_badges * sum(shapes[1:]))), True))
        for number in numbers if chance > priors.FAINTEST_GUESS else ():
            content = Content(None if number == NO_NUMBER else number, shape)
            guesses.append(Guess(content, seen * chance * float(odds.numbers[number])))
    guesses.sort(key=lambda guess: -guess.chance)
    return guesses[:1] + [guess for guess in guesses[1 : priors.MOST_GUESSES] if guess.chance > priors.FAINTEST_GUESS]


def _has_badges(cells: list[CellOdds], printed: bool) -> bool:
    """Decided for the whole board, as one square token says little."""
    clues = [odds for odds in cells if odds.clue > 0.5]
    shaped = [odds for odds in clues if odds.badge > 0.5]
    if not shaped or sum(map(_impossible, shaped)) > priors.MANY * len(shaped):
        return False
    if len({int(odds.kinds.argmax()) for odds in shaped if odds.kinds.max() > levels.PLAINLY}) > 1:
        return True
    bare = any(odds.kinds[PLAIN] > levels.SURELY for odds in clues)
    if bare and any(odds.kinds[SQUARE:CROSS].max() > levels.SURELY for odds in shaped):
        return True  # only the clues that ask for a shape have one
    if 2 * len(shaped) <= len(clues):
        return False
    if printed or len({int(odds.kinds.argmax()) for odds in shaped}) > 2:  # print has one ink, which tells nothing
        return True
    colours = _badge_colours(shaped)
    return bool(np.ptp(colours, axis=0).max() > 2 * priors.SAME_COLOUR) or any(
        g.kinds[CROSS] > levels.PLAINLY for g in shaped
    )


def _impossible(odds: CellOdds) -> bool:
    kind, number = int(_measured(odds).kinds.argmax()), int(odds.numbers.argmax())
    if number == NO_NUMBER:
        return False
    return math.isqrt(number) ** 2 != number if kind == SQUARE and number else kind != CROSS and number < 2


def _badge_colours(badges: list[CellOdds]) -> Floats:
    """The median of each badge's middle. An `any` badge is see-through there, so the ground is taken out of it."""
    low, high = round(CELL_VIEW * 0.3), round(CELL_VIEW * 0.7)
    views, crosses = np.stack([one.view for one in badges]), [[one.kinds.argmax() == CROSS] for one in badges]
    colours = median(
        views[:, [low, low + 1, high - 2, high - 1], low:high].reshape(len(badges), -1, 3).astype(np.float32), 1
    )
    grounds = median(views[:, [7, 7, -8, -8], [7, -8, 7, -8]], 1)
    seen_through = grounds + (colours - grounds) / (1 - 0.6**2)  # two layers, each 40% opaque
    return np.asarray(np.where(crosses, seen_through, colours).clip(0, 255).round().astype(int))
