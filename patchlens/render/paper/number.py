"""The short number on a printed sheet, which `check` works out again from the clues that it reads."""

import zlib

from patchlens.solver.model import Puzzle


def sheet_number(puzzle: Puzzle) -> int:
    """Four digits that come from the clues alone, so they pair a sheet with its answer among several sets."""
    clues = [tuple(clue) for clue in sorted(puzzle.clues)]
    return 1000 + zlib.crc32(repr((puzzle.rule, puzzle.rows, puzzle.cols, clues)).encode()) % 9000
