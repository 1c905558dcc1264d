"""Tells the clues from other numbers: handwriting, print that shows through the page, and a patch's size."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from patchlens.reader import priors
from patchlens.reader.seen_position import Part, parts_of
from patchlens.solver.model import Cell
from patchlens.vision import levels
from patchlens.vision.arrays import median
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.cell_odds import NO_NUMBER, CellOdds
from patchlens.vision.picture import Floats
from patchlens.vision.views import chance_of


def walled_parts(board: BoardOdds) -> list[Part]:
    """What the player has walled in, by the network alone."""
    return parts_of(board, board.walls > 0) if board.walls.max(initial=0) > 0 else []


def notes_among(
    cells: Mapping[Cell, CellOdds], on_board: Mapping[Cell, float], paper: float, parts: list[Part]
) -> dict[Cell, float]:
    """The chance that a cell's ink is handwritten or shows through.

    `on_board` is the board network's say on each cell, and `paper` its log odds that this is no screen.
    """
    odds = {
        cell: seen.written + levels.BOARDS_SAY * (on_board.get(cell, seen.written) - seen.written + min(0, paper))
        for cell, seen in cells.items()
    }
    numbers = {
        cell: seen for cell, seen in cells.items() if paper > levels.FAINT and seen.numbers.argmax() != NO_NUMBER
    }
    counts = _counting(cells, odds, parts) if paper > 0 else {}
    odds |= {cell: odds[cell] + more for cell, more in counts.items()}
    clues = sorted((cell for cell, seen in numbers.items() if seen.clue > 0.5), key=odds.__getitem__)
    printed = [numbers[cell] for cell in clues if odds[cell] < -levels.CLEAR]
    faint = _faint(printed)
    # A faint number shows through from the page's other side. A badge may be pale, but not beside black print.
    ghosts = {cell for cell, seen in numbers.items() if seen.contrast < faint and seen.badge < 0.5}
    if paper > 0 and faint > levels.TRACE * priors.MOST:
        ghosts |= {cell for cell, seen in cells.items() if seen.badge > levels.SLIGHT and seen.darkest < faint}
    by_hand = (cell for cell, seen in numbers.items() if seen.written > levels.CLEAR or counts.get(cell, 0) > 0)
    written = [numbers[cell] for cell in by_hand if cell not in ghosts]
    if paper > 0 and min(len(printed), len(written)) > 1:
        # A neat hand can pass for print in one cell. But all print looks alike, and so does one person's hand.
        looks = _looks(numbers.values())
        unlike = _likeness(looks, _looks(written)) - _likeness(looks, _looks(printed[: 2 + len(printed) // 2]))
        unlike = unlike.clip(-priors.MARGIN, priors.MARGIN) @ (0.5, 0.5, 1, 1)  # x and y make one trait: its place
        neatness = np.clip(2 * levels.CERTAIN - median([seen.written for seen in written]), 0, priors.WRITES)
        for cell, more in zip(numbers, (unlike + neatness).tolist(), strict=True):
            odds[cell] += more
    elif not written:
        odds |= {cell: odds[cell] - priors.WRITES / 2 for cell in clues}
    odds |= {cell: max(odds[cell], priors.MARGIN) for cell in ghosts}
    chances = {cell: float(chance_of(np.array(own))) for cell, own in odds.items() if own > -priors.MARGIN}
    return {cell: chance * (1 - cells[cell].illegible) for cell, chance in chances.items()}  # a smudge is faint too


def _faint(printed: list[CellOdds]) -> float:
    """The contrast below which ink is none of this side's print. The surest print comes first."""
    return levels.TRACE * max((seen.contrast for seen in printed[:3]), default=0)


def with_empty_outlines(cells: dict[Cell, CellOdds]) -> dict[Cell, CellOdds]:
    """Of cells on paper. A faint number in a dark outline is not its own, but shows through."""
    numbers = {cell: seen for cell, seen in cells.items() if seen.clue > 0.5 and seen.numbered > levels.SLIGHT}
    faint, emptied = _faint(sorted(numbers.values(), key=lambda seen: (seen.numbered < 0.5, seen.written))), {}
    for cell, seen in numbers.items():
        if seen.badge > 0.5 and seen.contrast < faint and seen.is_outline:
            odds = levels.DISCOUNT * seen.numbers
            odds[NO_NUMBER] += 1 - levels.DISCOUNT
            emptied[cell] = replace(seen, numbers=odds, illegible=seen.illegible * (1 - seen.numbered))
    return cells | emptied


def _counting(cells: Mapping[Cell, CellOdds], written: Mapping[Cell, float], parts: list[Part]) -> dict[Cell, float]:
    """More log odds of handwriting, where a walled part is full of numbers that count up.

    Just one of them is its clue. That one has a badge or the part's size, and is no step of the count.
    """
    numbers = {cell: int(seen.numbers.argmax()) for cell, seen in cells.items() if seen.clue > 0.5}
    more: dict[Cell, float] = {}
    for own, patch, _, _ in parts:
        held = {cell: numbers[cell] for cell in own if cell in numbers}
        pairs = (
            ((row, col), after) for row, col in held for after in ((row, col + 1), (row + 1, col)) if after in held
        )
        steps = {cell for pair in pairs if abs(held[pair[0]] - held[pair[1]]) == 1 for cell in pair}
        counted = {cell: ((cell in steps) + (own.index(cell) + 1 == held[cell])) / 2 for cell in held}
        full = 2 * len(set(held.values())) >= len(held) > max(1, priors.MOST * len(own))  # a count repeats no number
        if full and sum(map(bool, counted.values())) > priors.MOST * (len(held) - 1):
            sizes = len(own), patch and patch.number("difference")
            signs = [(held[cell] in sizes) + 2 * cells[cell].badge - counted[cell] for cell in held]
            fits = np.array(signs) - np.array([written[cell] for cell in held]) / priors.MARGIN
            second, best = np.sort(fits)[-2:]
            behind = np.where(fits == best, second, best) - fits
            more |= dict(zip(held, (priors.MARGIN * np.tanh(behind)).tolist(), strict=True))
    return more


def _looks(numbers: Iterable[CellOdds]) -> Floats:
    """For each number: its x, y and size in cells, and its contrast."""
    looks = np.array([(*seen.ink, seen.contrast, seen.numbers[1]) for seen in numbers])
    looks[:, 2] *= 1 + looks[:, 4] / 12  # a 1 has no curve that overshoots the line, and measures that much less
    return looks[:, :4]


def _likeness(looks: Floats, group: Floats) -> Floats:
    """The log likelihood of each trait of each look, were it one of the group."""
    usual = median(group)
    spread = np.abs(group - usual).mean(axis=0) + priors.LEAST_SPREAD
    return np.asarray(-np.abs(looks - usual) / spread - np.log(spread))


def size_tags(cells: Mapping[Cell, CellOdds], parts: list[Part], filled: Mapping[Cell, float]) -> dict[Cell, float]:
    """The chance that a number is the size which an app prints on a drawn patch. `filled` is in log odds.

    Where a patch's outline is unclear, it is enough that a second number on it is plainly smaller than the clues. One
    of two digits must be smaller still, as apps shrink those to fit.
    """
    clues = {cell: seen for cell, seen in cells.items() if seen.clue > 0.5}
    sizes = sorted(seen.ink[2] for seen in clues.values() if seen.numbered > 0.5)
    alone = {held[0] for part in parts if len(held := [cell for cell in part.cells if cell in clues]) == 1}
    small = {
        cell: levels.PLAINLY
        for cell, seen in clues.items()
        if cell not in alone
        and filled.get(cell, -math.inf) > levels.FAINT
        and seen.numbered > 0.5 > seen.badge
        and seen.ink[2] < sizes[2 * len(sizes) // 3] * (1 - priors.SAME_SIZE) ** (1 + (seen.numbers.argmax() > 9))
    }
    return small | _tags_of_pairs(clues, parts)


def _tags_of_pairs(clues: Mapping[Cell, CellOdds], parts: list[Part]) -> dict[Cell, float]:
    """Where a patch holds two numbers, one that gives its size may be its tag.

    A tag has no badge, looks unlike the board's other numbers, or stands in the patch's middle. And an app prints all
    its tags alike, so if it is the smaller number in most patches, it is in the others too.
    """
    held = ((patch, [cell for cell in own if cell in clues]) for own, patch, filled, _ in parts if patch and filled)
    pairs = {patch: pair for patch, pair in held if len(pair) == 2}
    if not pairs:
        return {}
    alone = clues.keys() - {cell for pair in pairs.values() for cell in pair}
    usual = median([clues[cell].ink for cell in (alone if len(alone) > 1 else clues)])
    inks = np.array([[clues[cell].ink for cell in pair] for pair in pairs.values()])
    middles = np.array([np.mean(patch.cells(), axis=0) for patch in pairs])
    in_middle = np.abs(list(pairs.values()) - middles[:, None]).max(axis=2) < 1
    signs = in_middle + np.abs(inks - usual).sum(axis=2) / usual[2] / priors.SAME_SIZE
    signs -= 2 * np.array([[clues[cell].badge + clues[cell].clue for cell in pair] for pair in pairs.values()])
    odds = levels.CLEAR * (signs[:, 0] - signs[:, 1])  # that the first of a pair is the tag
    smaller = np.tanh(np.log(inks[:, 1, 2] / inks[:, 0, 2]) / priors.SAME_SIZE)
    odds += smaller * (odds @ smaller - odds * smaller).clip(-priors.MARGIN, priors.MARGIN)
    surest = levels.SURELY if len(pairs) > 1 else levels.PLAINLY
    return {
        cell: min(float(chance_of(own)), surest)
        for (patch, pair), first in zip(pairs.items(), odds, strict=True)
        for cell, own in zip(pair, (first, -first), strict=True)
        if clues[cell].numbers.argmax() in (patch.number("area"), patch.number("difference"))
    }
