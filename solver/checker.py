"""Judges a tiling by the rules alone. It shares no code with the search."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from patchlens.solver.model import Puzzle


def broken_rule(puzzle: Puzzle, patches: Iterable[Sequence[int]]) -> str | None:
    """None for a solution. Else the first fault: off-board, no-clue, two-clues, size, shape, overlap or gap."""
    rows, cols, by_area = puzzle.rows, puzzle.cols, puzzle.rule == "area"
    clue_at = {clue.row * cols + clue.col: clue for clue in puzzle.clues}
    clues, covered = sum(1 << index for index in clue_at), 0  # a bit for each cell
    columns = [0, *accumulate(1 << row * cols for row in range(rows))]  # by height
    for top, left, height, width in patches:
        if not (0 <= top < top + height <= rows and 0 <= left < left + width <= cols):
            return "off-board"
        cells = columns[height] * ((1 << width) - 1) << top * cols + left
        if covered & cells:
            return "overlap"
        covered |= cells
        if (held := clues & cells).bit_count() != 1:
            return "two-clues" if held else "no-clue"
        _, _, number, shape = clue_at[held.bit_length() - 1]
        if number is not None and number != (height * width if by_area else abs(height - width)):
            return "size"
        if shape != "any" and shape != ("square" if height == width else "wide" if width > height else "tall"):
            return "shape"
    return None if covered.bit_count() == rows * cols else "gap"
