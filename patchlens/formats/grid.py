"""Writes a board as a grid: the puzzle text and the number grid."""

from patchlens.formats.cells import to_rows
from patchlens.solver.model import Content, Puzzle


def write_text(puzzle: Puzzle, *, spelt_out: bool = False) -> str:
    """The puzzle text, without its rule line. Spelt out, no clue is a bare number that could mean something else."""
    rows = [[_token(cell, spelt_out) for cell in row] for row in to_rows(puzzle)]
    width = max(len(token) for row in rows for token in row)
    return "\n".join(" ".join(token.ljust(width) for token in row).rstrip() for row in rows)


def write_numbers(puzzle: Puzzle) -> str:
    rows = [" ".join(str(cell.number) if cell else "-" for cell in row) for row in to_rows(puzzle)]
    return "\n".join([f"{puzzle.rows} {puzzle.cols}", *rows])


def _token(cell: Content | None, spelt_out: bool) -> str:
    if cell is None:
        return "."
    shape = "" if cell.shape == "any" and not spelt_out else cell.shape[0]
    return f"{'' if cell.number is None else cell.number}{shape}" or "?"
