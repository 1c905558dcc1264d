"""Lists the patches that each clue could have."""

from collections.abc import Iterable
from functools import lru_cache

from patchlens.solver.deadline import Deadline
from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Clue, Patch, Puzzle, Rule, Shape

Size = tuple[int, int]  # height, width
Placing = tuple[Mask, Mask, int]  # a size's block, its usable corners, and the distance from its first bit to its last
Candidates = list[list[Mask]]  # for each clue, in the puzzle's order

MOST_CANDIDATES = 90_000  # at 100 × 100 their masks take about 70 MB; past this, clues go unlisted


class TooManyCandidatesError(Exception):
    """A few open clues on a large board can have millions."""


@lru_cache(maxsize=4096)
def size_chains(rule: Rule, number: int | None, shape: Shape, rows: int, cols: int) -> list[list[Size]]:
    """The sizes that a clue allows, in chains where each size contains the one before.

    Once a size of a chain fits nowhere, neither does the rest of the chain.
    """
    heights = range(1, rows + 1)
    if number is None:
        chains = [[(height, width) for width in range(1, cols + 1)] for height in heights]
    elif rule == "area":
        chains = [[(height, number // height)] for height in heights if number % height == 0]
    else:
        chains = [[(height, height + extra) for height in heights] for extra in sorted({number, -number})]
    allowed = (
        [size for size in chain if 1 <= size[1] <= cols and shape in ("any", Patch(0, 0, *size).shape)]
        for chain in chains
    )
    return [chain for chain in allowed if chain]


class Lister:
    """Tries a size in every place at once: a mask holds the top-left corners from which it covers just one clue."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.board = Board(puzzle.rows, puzzle.cols)
        self._rule = puzzle.rule
        self._room = MOST_CANDIDATES
        clues = 0
        for row, col, _, _ in puzzle.clues:
            clues |= 1 << row * puzzle.cols + col
        self._clues = clues
        self._strips = [(0, 0)]
        self._chains: dict[tuple[int | None, Shape], list[list[Placing]]] = {}

    def candidates(self, clue: Clue) -> list[Mask]:
        row, col, number, shape = clue
        index, found = row * self.board.cols + col, []
        for chain in self._chains.get((number, shape)) or self._measure_chains(number, shape):
            for block, corners, span in chain:
                # Corners that wrap round to the row above are too far right to fit, so none is in `corners`.
                corners &= block << index >> span
                if not corners:
                    break
                while corners:
                    corner = corners.bit_length() - 1
                    found.append(block << corner)
                    corners ^= 1 << corner
                if len(found) > self._room:
                    raise TooManyCandidatesError
        self._room -= len(found)
        return found

    def holes(self, sizes: Iterable[Size], within: Mask) -> list[Mask]:
        """The rectangles of these sizes that hold no clue and have their top-left corner `within`."""
        found = []
        for height, width in sizes:
            fitting = self.board.block(self.board.rows - height + 1, self.board.cols - width + 1)
            corners = fitting & within & ~self._cover(height, width)[0]
            while corners:
                corner = corners.bit_length() - 1
                found.append(self.board.block(height, width) << corner)
                corners ^= 1 << corner
        return found

    def _measure_chains(self, number: int | None, shape: Shape) -> list[list[Placing]]:
        """Each chain up to its first size that fits nowhere."""
        board, chains = self.board, []
        for sizes in size_chains(self._rule, number, shape, board.rows, board.cols):
            chain = []
            for height, width in sizes:
                some, several = self._cover(height, width)
                corners = (some ^ several) & board.block(board.rows - height + 1, board.cols - width + 1)
                if not corners:
                    break
                chain.append((board.block(height, width), corners, (height - 1) * board.cols + width - 1))
            if chain:
                chains.append(chain)
        self._chains[number, shape] = chains
        return chains

    def _cover(self, height: int, width: int) -> tuple[Mask, Mask]:
        """The corners from which this size covers at least one clue, and at least two."""
        strips = self._strips  # the same for one row, by width
        while len(strips) <= width:
            some, several = strips[-1]
            more = self._clues >> len(strips) - 1
            strips.append((some | more, several | some & more))
        some, several = more_some, more_several = strips[width]
        for _ in range(height - 1):
            more_some >>= self.board.cols
            more_several >>= self.board.cols
            several |= more_several | some & more_some
            some |= more_some
        return some, several


def list_candidates(puzzle: Puzzle, deadline: Deadline) -> Candidates:
    lister, found = Lister(puzzle), []
    for position, clue in enumerate(puzzle.clues):
        if position % 16 == 0:
            deadline.check()
        found.append(lister.candidates(clue))
    return found


def covered(candidates: Candidates) -> int:
    """The cells of all candidates added up, which is the size of a formula that lists them."""
    return sum(sum(map(int.bit_count, own)) for own in candidates)
