"""A solution as coloured squares, for a chat. A test holds ui/web/core/emoji.js to the same squares."""

from collections.abc import Sequence

from patchlens.render.colours import Colour, distance
from patchlens.solver.model import Patch, Puzzle

SQUARES = {
    "🟥": (221, 46, 68), "🟧": (244, 144, 12), "🟨": (232, 192, 48), "🟩": (64, 176, 96), "🟦": (58, 142, 230),
    "🟪": (160, 96, 214), "🟫": (161, 105, 79), "⬜": (255, 255, 255), "⬛": (0, 0, 0),
}  # fmt: skip


def emoji_grid(puzzle: Puzzle, patches: Sequence[Patch], colours: Sequence[Colour]) -> str:
    """Each patch takes the square that is nearest to its colour, of those that no patch beside it has."""
    owners = {cell: index for index, patch in enumerate(patches) for cell in patch.cells()}
    neighbours = [set[int]() for _ in patches]
    for (row, col), index in owners.items():
        beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        neighbours[index] |= {owners.get(cell, index) for cell in beside} - {index}
    # A flat map always has a patch with at most five neighbours. Coloured last, it is sure to find a square.
    left, order = dict.fromkeys(range(len(patches))), []
    while left:
        order.append(next(index for index in left if sum(other in left for other in neighbours[index]) <= 5))
        del left[order[-1]]
    squares: dict[int, str] = {}
    for index in reversed(order):
        taken = {squares.get(other) for other in neighbours[index]}
        gaps = {square: distance(colour, colours[index]) for square, colour in SQUARES.items() if square not in taken}
        squares[index] = min(gaps, key=gaps.__getitem__)
    return "\n".join("".join(squares[owners[row, col]] for col in range(puzzle.cols)) for row in range(puzzle.rows))
