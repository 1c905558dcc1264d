"""The player's position: the rectangles and loose walls that explain the board's odds at the least cost.

A rectangle explains the walls around it and the fill inside it, and costs its prior. A sure wall that none explains is
loose. What is too faint or too odd to judge, and could hide a mistake, is unread: no all-clear rests on silence.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from patchlens.screenshot import priors
from patchlens.screenshot.colours import with_colours
from patchlens.screenshot.parts import Part, parts_at, rectangles_among, walls_around
from patchlens.solver.model import SIDES, Cell, Patch, Puzzle, Wall
from patchlens.solver.result import Result
from patchlens.vision.arrays import regions
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.extents import slices


class Position(NamedTuple):
    played: list[Patch]  # in reading order
    walls: list[Wall]
    unread: list[Cell]


class _Rectangle(NamedTuple):
    cost: float  # but for its outline, which it may share
    outline: list[Wall]
    weakest: float  # the log odds of its least sure side, or that its least sure inner line is no wall


def position_of(odds: BoardOdds, puzzle: Puzzle, result: Result, hidden: Collection[Cell]) -> Position:
    """`result` gives the solutions, as a prior. `hidden` are the cells whose clue, if any, cannot be seen."""
    right = {*result.patches, *result.other_patches}
    scrawled = {(row, col) for row, col in np.argwhere(odds.scrawled > priors.SCRAWL).tolist()}
    odds = with_colours(odds, (clue.cell for clue in puzzle.clues), result.patches)
    if max(odds.across.max(initial=-np.inf), odds.down.max(initial=-np.inf)) < priors.OPEN_SIDE:
        return Position([], [], sorted(scrawled))
    hidden = {cell for cell in hidden if odds.covered[cell] > priors.UNCOVERED}
    lines = _lines(odds, {*hidden, *scrawled})
    harmless = {wall for patch in result.patches for wall in _outline(patch)}
    lines = _emboldened(lines, harmless)
    scale = _Scale(odds, lines, puzzle, right)
    parts = parts_at(odds, priors.WALL_LEVELS)
    candidates = right | rectangles_among(set.union(*parts))
    rectangles = {patch: scale.weigh(patch) for patch in sorted(candidates)}
    greedy = _greedy_walls(set.intersection(*parts), puzzle, result.patches) - harmless
    possible = {
        patch: one
        for patch, one in rectangles.items()
        if one.weakest > priors.OPEN_SIDE and not (greedy.intersection(one.outline) and scale.left_over(patch))
    }
    chosen = _cheapest(possible, lines)

    played, unread = [], set(scrawled)
    for patch in chosen:
        if patch.height * patch.width == 1:  # else it is a cursor, or an app's way to show a clue
            played += [patch] * (patch in right and scale.numbered(patch))
        elif patch in right or scale.beyond_doubt(patch, rectangles[patch], hidden, harmless):
            played.append(patch)
        else:
            unread.update(patch.cells())
    explained = {wall for patch in chosen for wall in rectangles[patch].outline}
    loose = {wall: sure for wall, sure in lines.items() if wall not in explained and sure > priors.FAINTEST_WALL}
    walls = [wall for wall, sure in loose.items() if wall in harmless and sure > priors.LOOSE_WALL]
    astray, strokes = set[Cell](), _strokes([wall for wall in loose if wall not in harmless])
    noisy = sum(map(len, strokes)) > priors.NOISY * puzzle.rows * puzzle.cols
    for stroke in strokes:
        clear = [wall for wall in stroke if loose[wall] > priors.LOOSE_WALL * (1 + noisy)]
        if sum(loose[wall] for wall in clear) > priors.STRAY_STROKE or greedy.intersection(clear):
            walls += clear
            astray.update(cell for wall in clear for cell in wall.across.cells())
        elif sum(loose[wall] - priors.FAINTEST_WALL for wall in stroke) > priors.FAINT_STROKE:
            unread.update(cell for wall in stroke for cell in wall.across.cells())
    for patch in right.intersection(played):  # a gap that leads to a stray wall is no slip: the shape goes on there
        outline = rectangles[patch].outline
        if any(lines[wall] < priors.OPEN_SIDE and astray.intersection(wall.across.cells()) for wall in outline):
            played.remove(patch)
            walls += [wall for wall in outline if lines[wall] > priors.LOOSE_WALL]
    return Position(sorted(played), sorted(set(walls)), sorted(unread))


def _lines(odds: BoardOdds, obscured: Collection[Cell]) -> dict[Wall, float]:
    """The log odds of every wall. Beside a cover or a scrawl, none is sure."""
    lines = {
        Wall(row, col, side): sure
        for side, plane in zip(SIDES, (odds.across, odds.down), strict=True)
        for row, line in enumerate(plane.clip(-priors.CLEAREST_WALL, priors.CLEAREST_WALL).tolist())
        for col, sure in enumerate(line)
    }
    for wall in (wall for cell in obscured for wall in _outline(Patch(*cell, 1, 1)) if wall in lines):
        lines[wall] = min(lines[wall], priors.LOOSE_WALL)
    return lines


def _emboldened(lines: dict[Wall, float], harmless: Collection[Wall]) -> dict[Wall, float]:
    """Long, even pencil lines pass for bold printed ones, and the network is then unsure of most walls.

    There a wall is what departs from the board's plain line. That can finish a right patch, but accuses nobody.
    """
    ranked = sorted(lines.values())
    maybe = sum(sure > priors.OPEN_SIDE for sure in ranked)
    if maybe < priors.LONG_LINES or not ranked[-maybe // 2] < priors.TIMID < ranked[-1]:
        return lines
    even = ranked[len(ranked) // 3] + priors.ABOVE_PLAIN
    return {
        wall: max(sure, 2 * (sure - even) if wall in harmless else min(0, 2 * (sure - even) + priors.FAINTEST_WALL))
        for wall, sure in lines.items()
    }


def _greedy_walls(parts: Iterable[Part], puzzle: Puzzle, solution: Collection[Patch]) -> set[Wall]:
    """Around each part that has cells of several patches. The unplayed rest is ragged, and has several clues."""
    clues = {clue.cell for clue in puzzle.clues}
    owners = {cell: patch for patch in solution for cell in patch.cells()}
    shapes = (part for part in parts if len(clues.intersection(part)) < 2 or rectangles_among([part]))
    return {wall for part in shapes if len(set(map(owners.get, part))) > 1 for wall in walls_around(part)}


@lru_cache(maxsize=512)  # a live view asks about the same rectangles in every frame
def _cuts(patch: Patch) -> tuple[list[list[Wall]], ...]:
    """Its level lines from the top one to the bottom one, and then its upright ones."""
    top, left, height, width = patch
    return (
        [[Wall(row, col, "below") for col in range(left, left + width)] for row in range(top - 1, top + height)],
        [[Wall(row, col, "right") for row in range(top, top + height)] for col in range(left - 1, left + width)],
    )


def _outline(patch: Patch) -> list[Wall]:
    return [wall for cuts in _cuts(patch) for wall in cuts[0] + cuts[-1]]


class _Scale:
    """Weighs a rectangle by itself."""

    def __init__(self, odds: BoardOdds, lines: Mapping[Wall, float], puzzle: Puzzle, right: Collection[Patch]) -> None:
        self._lines, self._rule, self._right = lines, puzzle.rule, right
        self._clues = {clue.cell: clue for clue in puzzle.clues}
        self._fills = odds.filled
        self._unfilled = priors.UNFILLED * (np.count_nonzero(odds.filled > priors.CLEAREST_FILL - 0.1) > 1)

    def weigh(self, patch: Patch) -> _Rectangle:
        lines, cuts = self._lines, _cuts(patch)
        sides = [cut for way in cuts for cut in (way[0], way[-1]) if cut[0] in lines]  # the board's border is no wall
        inner = [cut for way in cuts for cut in way[1:-1]]
        crossed = sum(max(0, lines[wall]) for cut in inner for wall in cut)
        fill = max(float(self._fills[slices(patch)].sum()), -self._unfilled)
        sure = [
            sign * sum(lines[wall] for wall in cut) / len(cut) for sign, own in ((1, sides), (-1, inner)) for cut in own
        ]
        return _Rectangle(self._prior(patch) + crossed - fill, [*chain(*sides)], min(sure) if sides else -np.inf)

    def _prior(self, patch: Patch) -> float:
        if patch in self._right:
            return priors.RIGHT_PATCH
        clues = sum(cell in self._clues for cell in patch.cells())
        return priors.ONE_CLUE if clues == 1 else priors.NOT_ONE_CLUE

    def left_over(self, patch: Patch) -> bool:
        """Whether it may be just what a neighbour's bare walls leave of a right patch."""
        within = any(other.contains(patch) and other != patch for other in self._right)
        return within and bool(self._fills[slices(patch)].mean() < 0)

    def numbered(self, patch: Patch) -> bool:
        return self._clues[patch.top, patch.left].number is not None

    def beyond_doubt(
        self, patch: Patch, rectangle: _Rectangle, hidden: Collection[Cell], harmless: Collection[Wall]
    ) -> bool:
        """Of one that may be a mistake. Right patches of one colour, side by side, look like one wrong one."""
        parts = [other for other in self._right if patch.contains(other)]
        merged = sum(part.height * part.width for part in parts) == patch.height * patch.width
        least = priors.SURE_SIDE[self._prior(patch) == priors.NOT_ONE_CLUE]
        flanks = [
            [cut[end] for cut in (way[0], way[-1]) if cut[end] in self._lines]
            for way in _cuts(patch)
            for end in (0, -1)
        ]
        # If the walls beside an end are not sure, it may be shorter.
        ends = all(sum(self._lines[wall] - priors.SURE_SIDE[0] for wall in walls) >= 0 for walls in flanks)
        in_view = not any(patch.holds(*cell) for cell in hidden)
        return rectangle.weakest > least and ends and not merged and in_view and self._departs(patch, harmless)

    def _departs(self, patch: Patch, harmless: Collection[Wall]) -> bool:
        """Whether the lines in which it differs from the solution say as much, together, as a stray stroke must."""
        lines = self._lines
        added = [lines[wall] for wall in _outline(patch) if wall in lines and wall not in harmless]
        missing = [-lines[wall] for way in _cuts(patch) for cut in way[1:-1] for wall in cut if wall in harmless]
        return not missing or sum(added + missing) > priors.STRAY_STROKE


def _cheapest(rectangles: Mapping[Patch, _Rectangle], lines: Mapping[Wall, float]) -> set[Patch]:
    """Takes a rectangle in, in place of any that it overlaps, or leaves one out, for as long as the cost falls."""
    owners: dict[Cell, Patch] = {}
    claims = Counter[Wall]()

    def toggle(patch: Patch, step: int) -> float:
        """The change in cost. A wall that no rectangle explains may still be a loose one."""
        change = step * rectangles[patch].cost
        for wall in rectangles[patch].outline:
            claims[wall] += step
            change -= step * min(lines[wall], priors.LOOSE_WALL) * (claims[wall] == (step > 0))
        return change

    improving = True
    while improving:
        improving = False
        for patch in sorted(rectangles, key=lambda patch: rectangles[patch].cost):
            leaving = {owners[cell] for cell in patch.cells() if cell in owners}
            steps = [(other, -1) for other in leaving] + [(patch, 1)] * (patch not in leaving)
            if sum(toggle(*step) for step in steps) < -1e-6:
                improving = True
                for cell in (cell for other in leaving for cell in other.cells()):
                    del owners[cell]
                owners |= dict.fromkeys(patch.cells() * (patch not in leaving), patch)
            else:
                for other, step in steps:
                    toggle(other, -step)
    return set(owners.values())


def _strokes(walls: list[Wall]) -> list[list[Wall]]:
    """The walls, in groups that hang together."""
    if not walls:
        return []
    places = np.array([(2 * row + 1 + (side == "below"), 2 * col + 1 + (side == "right")) for row, col, side in walls])
    drawn = np.zeros(places.max(axis=0) + 2, bool)
    drawn[::2, ::2] = drawn[tuple(places.T)] = True  # the corners of cells, and the walls between them
    groups = defaultdict(list)
    for wall, label in zip(walls, regions(drawn)[tuple(places.T)].tolist(), strict=True):
        groups[label].append(wall)
    return list(groups.values())
