"""The rectangles that a player has drawn, from the walls and fills of a survey."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from patchlens.solver.model import Cell, Clue, Patch, Puzzle
from patchlens.vision.arrays import median, regions
from patchlens.vision.picture import Floats
from patchlens.vision.survey import Survey

# All in log odds. A wrong accusation costs more than a miss, so a rectangle that may be a mistake needs the most.
SURE_MISFIT = 2.8  # of its weakest line,
SURE_FIT = 1.0  # or where it suits its clue
WEAKEST_FILLED = -2.5  # or where it is filled, and a patch of the solution
CLEAREST = 3.0  # at which a wall is capped, so that a line with a plain gap is none
MAYBE_FILLED = -3.0
TONE_STEP = 4  # grey levels between two colours that differ
MOSTLY = 0.7  # of the unfilled cells: if fewer have one colour, none is known to be the board's


def closed_rectangles(survey: Survey) -> dict[Patch, float]:
    """Each with the log odds of its least sure side, or of its least sure inner line."""
    rows, cols = survey.filled.shape
    free = np.zeros((2 * rows - 1, 2 * cols - 1), bool)  # cells, and between them their sides
    free[::2, ::2], free[::2, 1::2], free[1::2, ::2] = True, survey.across < 0, survey.down < 0
    parts: dict[int, list[Cell]] = defaultdict(list)
    for place, label in enumerate(regions(free)[::2, ::2].ravel().tolist()):
        parts[label].append(divmod(place, cols))
    found = {}
    for cells in parts.values():
        (top, left), (bottom, right) = cells[0], cells[-1]
        patch = Patch(top, left, bottom - top + 1, right - left + 1)
        if len(cells) < rows * cols and patch.cells() == cells:
            found[patch] = min(chain(*_lines(survey, patch)))
    return found


def _lines(survey: Survey, patch: Patch) -> tuple[list[float], list[float]]:
    """The log odds that each side, other than the board's border, is a wall, and that each inner line is none."""
    sides, inner = [], []
    for walls, (start, first, length, breadth) in (
        (survey.down, patch),
        (survey.across.T, (patch.left, patch.top, patch.width, patch.height)),
    ):
        lines = walls[:, first : first + breadth].clip(max=CLEAREST).mean(axis=1).tolist()
        sides += [lines[line] for line in (start - 1, start + length - 1) if 0 <= line < len(lines)]
        inner += [-line for line in lines[start : start + length - 1]]
    return sides, inner


def _with_pale_fills(survey: Survey, solution: Sequence[Patch]) -> Survey:
    """The network takes a pale fill for bare board, and two like fills for one. Exact colours tell them apart.

    A patch of the solution counts as filled where its one colour is neither a neighbour's nor the board's.
    """
    bare = survey.tones[survey.filled < 0]
    paper = median(bare) if len(bare) else None
    if paper is not None and _alike(bare, paper).mean() < MOSTLY:
        paper = None
    down, across, filled = survey.down.copy(), survey.across.copy(), survey.filled.copy()
    for patch in solution:
        top, left, height, width = patch
        tone = survey.tones[top, left]
        same = _alike(survey.tones[max(0, top - 1) : top + height + 1, max(0, left - 1) : left + width + 1], tone)
        own = _alike(_within(survey.tones, patch), tone)
        if own.all() and same.sum() == own.size > 1 and (paper is None or not _alike(tone, paper)):
            _within(filled, patch)[:] = CLEAREST
            for row in {top - 1, top + height - 1} & set(range(len(down))):
                down[row, left : left + width] = CLEAREST
            for col in {left - 1, left + width - 1} & set(range(across.shape[1])):
                across[top : top + height, col] = CLEAREST
    return replace(survey, down=down, across=across, filled=filled)


def _alike(tones: Floats, other: Floats) -> Floats:
    return np.asarray(np.abs(tones - other).max(axis=-1) < TONE_STEP)


def _filled_rightly(survey: Survey, solution: Sequence[Patch]) -> Iterator[tuple[float, Patch]]:
    """The solution's patches that are filled, and whose outline is not plainly missing, each with its weakest line."""
    for patch in solution:
        if _within(survey.filled, patch).min() > MAYBE_FILLED and is_filled(survey, patch):
            weakest = min(chain(*_lines(survey, patch)), default=-np.inf)
            if weakest > WEAKEST_FILLED:
                yield weakest, patch


def _suits(patch: Patch, clues: list[Clue], puzzle: Puzzle) -> bool:
    return (
        len(clues) == 1
        and clues[0].number in (None, patch.number(puzzle.rule))
        and clues[0].shape in ("any", patch.shape)
    )


def is_filled(survey: Survey, patch: Patch) -> bool:
    return bool(_within(survey.filled, patch).mean() > 0)


def played_patches(survey: Survey, puzzle: Puzzle, solution: Sequence[Patch], hidden: Collection[Cell]) -> list[Patch]:
    """In reading order. What is unsure, partly covered, or may be only a gap between other patches is left out."""
    survey = _with_pale_fills(survey, solution)
    clues_in = cache(lambda patch: [clue for clue in puzzle.clues if patch.holds(clue.row, clue.col)])
    sure = [
        (weakest, patch)
        for patch, weakest in closed_rectangles(survey).items()
        if weakest > (SURE_FIT if _suits(patch, clues_in(patch), puzzle) else SURE_MISFIT)
    ]
    taken, held = np.zeros(survey.filled.shape, bool), {}
    found = [*sure, *_filled_rightly(survey, solution)]
    for _, patch in sorted(found, key=lambda pair: (len(clues_in(pair[1])) != 1, -pair[0])):
        if not _within(taken, patch).any():
            _within(taken, patch)[:] = True
            held[patch] = clues_in(patch)
    filled = {patch for patch in held if is_filled(survey, patch)}
    suited = {patch for patch, clues in held.items() if _suits(patch, clues, puzzle)}
    drawn = np.zeros_like(taken)
    for patch in filled | suited:
        _within(drawn, patch)[:] = True

    def counts(patch: Patch) -> bool:
        if any(patch.holds(*cell) for cell in hidden):
            return False
        if patch.height * patch.width == 1:  # else it is a cursor, or an app's way to show a clue
            return patch in suited and held[patch][0].number is not None
        if patch in filled or len(held[patch]) != 1:
            return patch in filled and not _may_be_several(patch, held[patch], puzzle)
        like_the_rest = not filled or _within(survey.filled, patch).mean() > MAYBE_FILLED
        return not _enclosed(patch, drawn) or (patch in suited and like_the_rest)

    return sorted(filter(counts, held))


def _may_be_several(patch: Patch, clues: list[Clue], puzzle: Puzzle) -> bool:
    """Right patches of one colour, side by side, look like one wrong one."""
    return (
        len(clues) > 1
        and puzzle.rule == "area"
        and sum(clue.number or 0 for clue in clues) == patch.height * patch.width
    )


def _within(plane: Floats, patch: Patch) -> Floats:
    return plane[patch.top : patch.top + patch.height, patch.left : patch.left + patch.width]


def _enclosed(patch: Patch, drawn: Floats) -> bool:
    """Whether all of its walls also belong to other patches."""
    top, left, height, width = patch
    around = np.pad(drawn, 1, constant_values=True)[top : top + height + 2, left : left + width + 2]
    return all(np.rot90(around, side)[0, 1:-1].all() for side in range(4))
