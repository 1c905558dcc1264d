"""The lettered solution."""

from collections.abc import Sequence
from string import ascii_uppercase

from patchlens.solver.model import Patch, Puzzle
from patchlens.solver.phrases import cell_name


def letter(position: int) -> str:
    """A to Z, then AA, AB and on."""
    before, last = divmod(position, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def lettered(puzzle: Puzzle, patches: Sequence[Patch]) -> str:
    """The grid, then the list. The patches are in reading order."""
    width = len(letter(len(patches) - 1))
    names = [letter(position).ljust(width) for position in range(len(patches))]
    owners = {cell: name for name, patch in zip(names, patches, strict=True) for cell in patch.cells()}
    grid = [" ".join(owners[row, col] for col in range(puzzle.cols)).rstrip() for row in range(puzzle.rows)]
    items = [
        f"{name}  {patch.height} × {patch.width}  at {cell_name(patch.top, patch.left)}"
        for name, patch in zip(names, patches, strict=True)
    ]
    return "\n".join([*grid, "", *items])
