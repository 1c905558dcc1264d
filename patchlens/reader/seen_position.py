"""The player's position: the walls on the board, and the rectangles that they enclose.

A line on paper cannot move, so it is judged as it lies. Only an app's patch may still grow.
"""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from patchlens.reader import priors
from patchlens.reader.walls import walls_of
from patchlens.solver.model import Cell, Patch, Puzzle, Wall
from patchlens.solver.result import Result
from patchlens.vision import levels
from patchlens.vision.arrays import Array
from patchlens.vision.board_odds import DIM, BoardOdds
from patchlens.vision.borders import beyond
from patchlens.vision.extents import slices
from patchlens.vision.ink import Ink


class Position(NamedTuple):
    played: list[Patch]  # in reading order
    walls: list[Wall]  # the lines that cannot move
    unread: list[Cell]  # where the player drew something that was not understood


class Part(NamedTuple):
    """Cells that the walls leave joined."""

    cells: list[Cell]  # in reading order
    rectangle: Patch | None  # that they make
    filled: bool
    bare: list[Cell]  # those that show no fill


def position_of(
    odds: BoardOdds,
    ink: Ink | None,
    puzzle: Puzzle,
    result: Result,
    hidden: Collection[Cell],
    notes: Collection[Cell] = (),
) -> Position:
    """`ink` is None on a screen. `result` gives the solution.

    `hidden` are the cells that something lies on, and `notes` those with a handwritten number.
    """
    sides, scrawled, clues = odds.sides, odds.scrawled > levels.CLEAR, {clue.cell for clue in puzzle.clues}
    scrawled.flat[sides.cells[:, odds.struck > levels.CLEAR]] = False  # those strokes strike a line out
    likeliest = max(odds.walls.max(initial=-math.inf), odds.filled.max())
    if not ink and not scrawled.any() and likeliest < levels.FAINT - 1:  # no pixels could make a wall of that
        return Position([], [], [])
    owners, clued, obscured = np.zeros(scrawled.shape, int), np.zeros_like(scrawled), scrawled.copy()
    for number, patch in enumerate(result.patches):
        owners[slices(patch)] = number
    for cell in clues:
        clued[cell] = True
    for cell in hidden:
        obscured[cell] |= odds.covered[cell] > levels.FAINT
    odds = odds if ink else _with_colours(odds, owners, clued)
    drawn, unsure = walls_of(odds, ink, owners.ravel(), clued.ravel(), obscured.ravel())
    unread = {(row, col) for row, col in np.argwhere(scrawled).tolist()}
    unread.update(cell for wall in compress(sides.walls, unsure) for cell in wall.across.cells())
    if not drawn.any() and odds.filled.max() < levels.CLEAR:
        if ink and ink.two_tone:  # the scan may have kept what a pen wrote or struck out, and lost the crayon
            struck = (cell for wall in compress(sides.walls, odds.struck > 0) for cell in wall.across.cells())
            unread.update(notes, struck)
        return Position([], [], sorted(unread))

    parts, lines = parts_of(_with_crayon(odds) if ink else odds, drawn), set(compress(sides.walls, drawn))
    if ink:
        played, mixed = _enclosed(parts, lines, clues, result)
        return Position(sorted(played), sorted(lines), sorted(unread | mixed))
    lines.difference_update(compress(sides.walls, odds.walls < levels.CLEAR))  # more likely flaws of the picture
    unclear = unread.union(cell for cell in hidden if obscured[cell])
    played, lines, mixed = _in_app(parts, lines, puzzle, result, unclear, odds.filled > levels.FAINT)
    last, fill = _left_over(odds, clued, parts, played, result)
    if fill > 0:
        played += last
    elif fill > levels.FAINT:
        mixed.update(cell for patch in last for cell in patch.cells())
    return Position(sorted(played), sorted(lines), sorted(unread | mixed))


def _left_over(
    odds: BoardOdds, clued: Array, parts: list[Part], played: list[Patch], result: Result
) -> tuple[list[Patch], float]:
    """The last patches, if right ones wall them all in, and the log odds that the palest is filled in too.

    No bare cell is left to compare them with, so the network is at its least sure just where the game may be won.
    A cell with the very colour of the page around the board is probably bare.
    """
    last = [patch for patch in result.patches if patch not in played]
    if not last or set(last) - {part.rectangle for part in parts} or set(played) - set(result.patches):
        return [], -math.inf
    page = _page_tones(odds)
    as_page = (np.abs(odds.tones[:, :, None] - page).max(axis=3) < priors.FAINTEST_FILL / 2).any(axis=2)
    fills = odds.filled + levels.FAINT * as_page
    return last, min(float(np.average(fills[slices(one)], weights=1.01 - clued[slices(one)])) for one in last)


def _page_tones(odds: BoardOdds) -> Array:
    """As `tones`, of the page beyond each border."""
    return np.asarray(np.log(beyond(odds.view)[:, 1] + DIM))


def _solution_walls(result: Result) -> set[Wall]:
    return {wall for patch in result.patches for wall in patch.outline()}


def _enclosed(parts: list[Part], lines: set[Wall], clues: set[Cell], result: Result) -> tuple[list[Patch], set[Cell]]:
    """The rectangles with one clue that lines enclose, and the cells that are coloured in but make no patch.

    Those may be two patches of one colour, unless a wall that the solution lacks shows that the shape is meant.
    """
    astray = {cell for wall in lines - _solution_walls(result) for cell in wall.across.cells()}
    played, mixed = [], set[Cell]()
    for cells, rectangle, filled, _ in parts:
        if rectangle and len(clues.intersection(cells)) == 1:
            played += [rectangle] * (not lines.isdisjoint(rectangle.outline()))  # else it is what patches leave over
        elif filled and astray.isdisjoint(cells):
            mixed.update(cells)
    return played, mixed


def _in_app(
    parts: list[Part], lines: set[Wall], puzzle: Puzzle, result: Result, unclear: set[Cell], maybe_filled: Array
) -> tuple[list[Patch], set[Wall], set[Cell]]:
    """The patches, the lines that are left, and the cells that are filled in but not understood.

    A filled rectangle is a patch whatever clues it holds, and its edges are no lines.
    """
    right, lines = {*result.patches, *result.other_patches}, set(lines)
    clues = {clue.cell for clue in puzzle.clues}
    expected = _solution_walls(result)
    patches, others, lones, mixed = [], [], [], set[Cell]()
    for part in parts:
        if (box := part.rectangle) is None:
            others.append(part)
            continue
        lone = len(part.cells) == 1 and box not in right  # it may be a cursor, or the app's way to show a clue
        if not part.filled and not (lone and len(lines.intersection(box.outline()) - expected) > 1):
            others.append(part)
            continue
        lines.difference_update(box.outline())
        merged = sum(len(own.cells()) for own in right if box.contains(own)) == len(part.cells)
        if box in right or not (lone or merged or unclear.intersection(part.cells)):
            patches.append(box)
        elif not lone:
            mixed.update(part.cells)
        else:
            lones.append(box)
    # A clue's token may hide where a patch ends, and so seem to cut it short.
    short = [box for box in patches if box not in right] + [box for box in lones if box[:2] not in clues]
    loose = (cell for cell in clues if maybe_filled[cell] and not any(box.holds(*cell) for box in patches))
    mixed.update(cell for cell in loose if any(Patch(*cell, 1, 1).gap(box) == 1 for box in short))
    walled, more = _enclosed(others, lines, clues, result)
    # One that does not suit its clue, and has no wrong wall of its own, is only what a neighbour leaves over.
    meant = [
        box for box in walled if any(box.holds(*clue.cell) and box.suits(clue, puzzle.rule) for clue in puzzle.clues)
    ]
    own = lines.difference(expected, *(box.outline() for box in meant))
    walled = [box for box in walled if box in meant or not own.isdisjoint(box.outline())]
    # A rectangle that is too small may grow into the rest of the board, which has many clues.
    rest = {cell for part in others if len(clues.intersection(part.cells)) > 1 for cell in part.bare}
    lines.difference_update(wall for box in walled for wall in box.outline() if rest.intersection(wall.across.cells()))
    return patches + walled, lines, mixed | more


def _with_crayon(odds: BoardOdds) -> BoardOdds:
    """On paper, a cell that is darker than the page all around is filled in, however pale beside other crayon."""
    page = _page_tones(odds).min(axis=0)
    darker = ((page - odds.tones).max(axis=2) > 2 * priors.FAINTEST_FILL) & (odds.filled > -levels.SURE)
    return replace(odds, filled=np.where(darker, odds.filled.clip(min=levels.CLEAR), odds.filled))


def _with_colours(odds: BoardOdds, owners: Array, clued: Array) -> BoardOdds:
    """On a screen, a cell is bare if it has the very colour of one that surely is.

    It is more likely filled in if no unfilled cell of another patch comes near its colour. Where no cell is surely
    bare, that colour must be no grey, and the network must lean that way too. But a part with several clues is likely
    bare, unless it is a filled rectangle.
    """
    if odds.filled.max() < 0:
        return odds
    places = np.flatnonzero(
        (odds.filled < levels.FAINT) & ~clued & (np.bincount(owners.ravel(), odds.filled.ravel()) < 0)[owners]
    )
    places = places[:: 1 + len(places) // 50]
    apart = np.abs(odds.tones[:, :, None] - odds.tones.reshape(-1, 3)[places]).max(axis=3) / priors.FAINTEST_FILL
    surely = odds.filled.ravel()[places] < 2 * levels.FAINT
    bare = ((2 * apart < 1) & surely).any(axis=2)
    common = ((apart < 2) & (owners.ravel()[places] != owners[..., None])).any(axis=2)
    own = ~common & (surely.any() | (odds.filled > 0) & (np.ptp(odds.tones, axis=2) > 2 * priors.FAINTEST_FILL))
    rest = np.zeros_like(clued)
    for part in parts_of(odds, odds.walls > 0):
        cells = tuple(np.transpose(part.cells))
        rest[cells] = clued[cells].sum() > 1 and (not part.rectangle or odds.filled[cells].sum() < 0)
    more = np.where(bare, 2 * levels.FAINT, priors.FILLED_PATCH * (own & ~rest)) + levels.FAINT * rest
    return replace(odds, filled=odds.filled + more * ~clued)


def parts_of(odds: BoardOdds, walls: Array) -> list[Part]:
    """The parts into which walls on these sides cut the board."""
    labels, cells = odds.sides.parts(walls), defaultdict(list)
    for place, label in enumerate(labels.tolist()):
        cells[label].append(divmod(place, odds.sides.cols))
    fills = np.bincount(labels, odds.filled.clip(levels.FAINT, levels.CLEAR).ravel())
    bare = (odds.filled < 0).tolist()
    return [
        Part(own, _rectangle(own), bool(fills[label] > 0), [(row, col) for row, col in own if bare[row][col]])
        for label, own in cells.items()
    ]


def _rectangle(cells: list[Cell]) -> Patch | None:
    box = Patch.around(cells)
    return box if box.height * box.width == len(cells) else None
