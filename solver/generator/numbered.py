"""A draft whose clues have only some numbers, as for a times table: its patches are cut to the sizes that have them."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import product
from random import Random

from patchlens.solver.candidates import Size
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.games import Game, rule_of
from patchlens.solver.generator.scattered import ScatteredDraft
from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Cell, Patch, Rule
from patchlens.words.messages import say

BLOCK = 64  # cells: a larger board is first split into blocks, as a search of all of it could lose its way


class NumberedDraft(ScatteredDraft):
    def __init__(self, game: Game, board: Board, rng: Random, deadline: Deadline, numbers: Collection[int]) -> None:
        self._sizes = _sizes(rule_of(game), board, numbers)
        self._splits = cache(self._can_split)
        super().__init__(game, board, rng, deadline)

    def _cut(self, free: set[Cell]) -> None:
        """Cells that were lifted have a tiling, so only the whole board can have none."""
        board, whole = self.board, Patch(0, 0, self.board.rows, self.board.cols)
        regions = [sum(board.bit(*cell) for cell in free)] if self.clues else map(board.mask, self._blocks(whole))
        for region in regions:
            if (tiling := self._tiling(region)) is None:
                raise InputError("no-puzzle", say("generate.numbers-do-not-fill", rows=board.rows, cols=board.cols))
            self.clues |= {patch: self._clue(patch) for patch in map(board.patch, tiling)}

    def _recut(self, patches: list[Patch]) -> None:
        """One at a time, with up to three neighbours, so that each search stays small."""
        for patch in patches:
            if patch in self.clues:
                self._cut(self._lift([patch] * 3))

    def _tiling(self, free: Mask) -> list[Mask] | None:
        """By a search that fills the first free cell, and remembers what could not be filled."""
        laid, options, hopeless = list[Mask](), [self._fitting(free)], set[Mask]()
        while free:
            self.deadline.check()
            if mask := next((mask for mask in options[-1] if free ^ mask not in hopeless), 0):
                laid.append(mask)
                options.append(self._fitting(free := free ^ mask))
            elif laid:
                hopeless.add(free)
                free ^= laid.pop()
                options.pop()
            else:
                return None
        return laid

    def _fitting(self, free: Mask) -> Iterator[Mask]:
        """At the first free cell, in a random order that favours the appealing."""
        board, (top, left) = self.board, self.board.first_cell(free)
        patches = [
            Patch(top, left, *size)
            for size in self._sizes
            if top + size[0] <= board.rows and left + size[1] <= board.cols
        ]
        patches.sort(key=lambda patch: self.rng.expovariate(self._appeal(patch)))
        yield from (mask for mask in map(board.mask, patches) if mask & free == mask)

    def _appeal(self, patch: Patch) -> float:
        """A large area is wanted as much as a small one, though it fits less often."""
        if self.rule == "area" and patch.height * patch.width > 1:
            return min(patch.height, patch.width) ** 2
        return super()._appeal(patch)

    def _blocks(self, part: Patch) -> Iterator[Patch]:
        top, left, height, width = part
        cuts = [Patch(top, left, *size) for size in self._cuts(height, width)] if height * width > BLOCK else []
        if not cuts:
            yield part
            return
        (first,) = self.rng.choices(cuts, [min(area := cut.height * cut.width, height * width - area) for cut in cuts])
        down, across = first.height % height, first.width % width
        yield from self._blocks(first)
        yield from self._blocks(Patch(top + down, left + across, height - down, width - across))

    def _cuts(self, height: int, width: int) -> Iterator[Size]:
        """The first half of each straight cut whose halves can both be cut on into patches."""
        self.deadline.check()
        splits = self._splits
        yield from ((at, width) for at in range(1, height) if splits(at, width) and splits(height - at, width))
        yield from ((height, at) for at in range(1, width) if splits(height, at) and splits(height, width - at))

    def _can_split(self, height: int, width: int) -> bool:
        return (height, width) in self._sizes or any(self._cuts(height, width))


def _sizes(rule: Rule, board: Board, numbers: Collection[int]) -> list[Size]:
    """Those that may be used. Raises `InputError` if counting shows that they cannot fill the board."""
    rows, cols = board.rows, board.cols
    sizes = product(range(1, rows + 1), range(1, cols + 1))
    used = [size for size in sizes if Patch(0, 0, *size).number(rule) in numbers]
    if not used:
        raise InputError("no-puzzle", say("generate.numbers-do-not-fit", rows=rows, cols=cols))
    sums = 1  # a bit for each sum of areas
    for area in {height * width for height, width in used}:
        for times in range((rows * cols // area).bit_length()):
            sums |= (sums << (area << times)) & (2 * board.full + 1)
    if not sums >> rows * cols:
        raise InputError("no-puzzle", say("generate.numbers-do-not-add-up", count=rows * cols, rows=rows, cols=cols))
    return used
