"""The rectangles that a player has drawn, from the walls and fills of a survey."""

from collections.abc import Collection, Iterator
from itertools import chain, product
from statistics import fmean

import cv2
import numpy as np

from patchlens.solver.model import Cell, Clue, Patch, Puzzle
from patchlens.vision.picture import Floats
from patchlens.vision.survey import Survey

# All in log odds. A wrong accusation costs more than a miss, so a rectangle that does not suit its clue needs more.
SURE_MISFIT = 2.5  # of its weakest line
WEAKEST_LINE = -1.5  # of one that suits its clue,
CLEAR_OUTLINE = 1.0  # whose sides must reach this on average
MAYBE_FILLED = -3.0


def closed_rectangles(survey: Survey) -> dict[Patch, float]:
    """Each with the log odds of its least sure side, or of its least sure inner line."""
    rows, cols = survey.filled.shape
    free = np.zeros((2 * rows - 1, 2 * cols - 1), np.uint8)  # cells, and between them their sides
    free[::2, ::2], free[::2, 1::2], free[1::2, ::2] = 1, survey.across < 0, survey.down < 0
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(free, connectivity=4)
    sizes, found = np.bincount(labels[::2, ::2].ravel()), {}
    for label, (left, top, width, height, _) in enumerate(boxes.tolist()[1:], 1):
        patch = Patch(top // 2, left // 2, (height + 1) // 2, (width + 1) // 2)
        if sizes[label] == patch.height * patch.width < rows * cols:
            found[patch] = min(chain(*_lines(survey, patch)))
    return found


def _lines(survey: Survey, patch: Patch) -> tuple[list[float], list[float]]:
    """The log odds that each side, other than the board's border, is a wall, and that each inner line is none."""
    sides, inner = [], []
    for walls, (start, first, length, breadth) in (
        (survey.down, patch),
        (survey.across.T, (patch.left, patch.top, patch.width, patch.height)),
    ):
        lines = walls[:, first : first + breadth].mean(axis=1).tolist()
        sides += [lines[line] for line in (start - 1, start + length - 1) if 0 <= line < len(lines)]
        inner += [-line for line in lines[start : start + length - 1]]
    return sides, inner


def _outlined(survey: Survey, puzzle: Puzzle) -> Iterator[tuple[float, Patch]]:
    """The rectangles that suit their clue and seem drawn, if not surely so on every line, each with its weakest."""
    stops = survey.down > -WEAKEST_LINE, survey.across > -WEAKEST_LINE
    ends = (
        np.pad(survey.down > WEAKEST_LINE, [(1, 1), (0, 0)], constant_values=True),
        np.pad(survey.across > WEAKEST_LINE, [(0, 0), (1, 1)], constant_values=True),
    )
    for clue in puzzle.clues:
        downs = _spans(ends[0][:, clue.col], stops[0][:, clue.col], clue.row)
        acrosses = _spans(ends[1][clue.row], stops[1][clue.row], clue.col)
        for (top, height), (left, width) in product(downs, acrosses):
            patch = Patch(top, left, height, width)
            if _suits(patch, [clue], puzzle) and len(_clues_in(patch, puzzle)) == 1:
                sides, inner = _lines(survey, patch)
                if sides and min(sides + inner) > WEAKEST_LINE and fmean(sides) > CLEAR_OUTLINE:
                    yield min(sides + inner), patch


def _spans(ends: Floats, stops: Floats, home: int) -> list[tuple[int, int]]:
    """The runs of cells around `home`, in one row or column, that may end in walls and surely cross none."""
    starts = [start for start in range(home + 1) if ends[start] and not stops[start:home].any()]
    lasts = [last for last in range(home, len(stops) + 1) if ends[last + 1] and not stops[home:last].any()]
    return [(start, last - start + 1) for start, last in product(starts, lasts)]


def _clues_in(patch: Patch, puzzle: Puzzle) -> list[Clue]:
    return [clue for clue in puzzle.clues if patch.holds(clue.row, clue.col)]


def _suits(patch: Patch, clues: list[Clue], puzzle: Puzzle) -> bool:
    return (
        len(clues) == 1
        and clues[0].number in (None, patch.number(puzzle.rule))
        and clues[0].shape in ("any", patch.shape)
    )


def is_filled(survey: Survey, patch: Patch) -> bool:
    return bool(_within(survey.filled, patch).mean() > 0)


def played_patches(survey: Survey, puzzle: Puzzle, hidden: Collection[Cell]) -> list[Patch]:
    """In reading order. What is unsure, partly covered, or may be only a gap between other patches is left out."""
    sure = [(weakest, patch) for patch, weakest in closed_rectangles(survey).items() if weakest > SURE_MISFIT]
    taken, held = np.zeros(survey.filled.shape, bool), {}
    for _, patch in sorted([*sure, *_outlined(survey, puzzle)], reverse=True):
        if not _within(taken, patch).any():
            _within(taken, patch)[:] = True
            held[patch] = _clues_in(patch, puzzle)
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
            return patch in filled
        like_the_rest = not filled or _within(survey.filled, patch).mean() > MAYBE_FILLED
        return not _enclosed(patch, drawn) or (patch in suited and like_the_rest)

    return sorted(filter(counts, held))


def _within(plane: Floats, patch: Patch) -> Floats:
    return plane[patch.top : patch.top + patch.height, patch.left : patch.left + patch.width]


def _enclosed(patch: Patch, drawn: Floats) -> bool:
    """Whether all of its walls also belong to other patches."""
    top, left, height, width = patch
    around = np.pad(drawn, 1, constant_values=True)[top : top + height + 2, left : left + width + 2]
    return all(np.rot90(around, side)[0, 1:-1].all() for side in range(4))
