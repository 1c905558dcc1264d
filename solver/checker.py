"""Judges a tiling by the rules alone. It shares no code with the search."""

from collections.abc import Iterable, Sequence

from patchlens.solver.model import Puzzle


def broken_rule(puzzle: Puzzle, patches: Iterable[Sequence[int]]) -> str | None:
    """None for a solution. Else the first fault: off-board, no-clue, two-clues, size, shape, overlap or gap."""
    clues_in_row = [0] * puzzle.rows  # a bit for each column
    clue_at = {}
    for row, col, number, shape in puzzle.clues:
        clues_in_row[row] |= 1 << col
        clue_at[row, 1 << col] = number, shape
    covered = [0] * puzzle.rows
    for top, left, height, width in patches:
        if not (0 <= top < top + height <= puzzle.rows and 0 <= left < left + width <= puzzle.cols):
            return "off-board"
        columns = (1 << width) - 1 << left
        held = []
        for row in range(top, top + height):
            if covered[row] & columns:
                return "overlap"
            covered[row] |= columns
            if clues := clues_in_row[row] & columns:
                held.append((row, clues))
        if not held:
            return "no-clue"
        if len(held) > 1 or held[0] not in clue_at:
            return "two-clues"
        number, shape = clue_at[held[0]]
        if number is not None and number != (height * width if puzzle.rule == "area" else abs(height - width)):
            return "size"
        if shape != "any" and shape != ("square" if height == width else "wide" if width > height else "tall"):
            return "shape"
    return None if covered == [(1 << puzzle.cols) - 1] * puzzle.rows else "gap"
