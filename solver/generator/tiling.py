"""Cuts a board at random into one patch for each seat, and cuts any part of it again."""

from collections.abc import Collection, Container
from functools import cache
from random import Random

from patchlens.solver.deadline import Deadline
from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Cell, Patch

NEIGHBOURS = 4  # the most that are cut again with a patch
LARGE = 14  # cells: the appeal of a patch falls steeply from here


class Tiling:
    def __init__(self, board: Board, seats: list[Cell], rng: Random, deadline: Deadline) -> None:
        self._board, self._rng, self._deadline = board, rng, deadline
        self._seats = sum(board.bit(*seat) for seat in seats)
        self._blocks: dict[int, list[tuple[Mask, float]]] = {}
        self._owners: dict[Cell, Cell] = {}
        self.patches: dict[Cell, Patch] = {}  # by seat
        self._split(Patch(0, 0, board.rows, board.cols), seats)
        self.recut(seats)  # which breaks up the long straight cuts

    def recut(self, seats: Collection[Cell], among: Container[Cell] | None = None) -> None:
        """Each of their patches with its neighbours, or with those `among` these. A seat just cut is left."""
        done: set[Cell] = set()
        for seat in self._rng.sample(sorted(seats), len(seats)):
            if seat not in done:
                self._deadline.check()
                beside = [other for other in self.neighbours(seat) if among is None or other in among]
                lifted = [seat, *self._rng.sample(beside, min(len(beside), NEIGHBOURS))]
                for patch in self._sample(sum(self._board.mask(self.patches[one]) for one in lifted)):
                    self._lay(next(one for one in lifted if patch.holds(*one)), patch)
                done.update(lifted)

    def neighbours(self, seat: Cell) -> list[Cell]:
        top, left, height, width = self.patches[seat]
        cross = Patch(top - 1, left, height + 2, width).cells() + Patch(top, left - 1, height, width + 2).cells()
        return sorted({self._owners.get(cell, seat) for cell in cross} - {seat})

    def _lay(self, seat: Cell, patch: Patch) -> None:
        self.patches[seat] = patch
        self._owners.update(dict.fromkeys(patch.cells(), seat))

    def _split(self, part: Patch, seats: list[Cell]) -> None:
        """Straight across between two seats, and so on until each is alone."""
        if len(seats) == 1:
            self._lay(seats[0], part)
            return
        top, left, height, width = part
        rows, cols = (sorted(set(lines)) for lines in zip(*seats, strict=True))
        across = len(cols) == 1 or (len(rows) > 1 and height > width)
        lines = rows if across else cols
        before, after = lines[len(lines) // 2 - 1], lines[len(lines) // 2]
        cut = self._rng.randint(before + 1, after)
        if across:
            halves = Patch(top, left, cut - top, width), Patch(cut, left, top + height - cut, width)
        else:
            halves = Patch(top, left, height, cut - left), Patch(top, cut, height, left + width - cut)
        for half in halves:
            self._split(half, [seat for seat in seats if half.holds(*seat)])

    def _sample(self, region: Mask) -> list[Patch]:
        """One of all the region's tilings, each as likely as the product of its patches' appeals."""

        @cache
        def starting_at(cell: Mask) -> list[tuple[Mask, float]]:
            corner = cell.bit_length() - 1
            room = region >> corner
            return [(block << corner, appeal) for block, appeal in self._blocks_at(corner) if block & room == block]

        def ways(free: Mask) -> dict[Mask, float]:
            """The patches that can take the first free cell, each weighed by all the tilings that follow."""
            weights = {}
            for mask, appeal in starting_at(free & -free):
                if mask & free == mask:
                    if (total := totals.get(rest := free ^ mask)) is None:
                        total = totals[rest] = sum(ways(rest).values())
                    weights[mask] = appeal * total
            return weights

        totals: dict[Mask, float] = {0: 1}  # of the ways to tile what is free

        patches, left = [], region
        while left:
            (mask,) = self._rng.choices(list(weights := ways(left)), list(weights.values()))
            patches.append(self._board.patch(mask))
            left ^= mask
        totals.clear()  # `ways` refers to itself, and so would keep them for the garbage collector
        return patches

    def _blocks_at(self, corner: int) -> list[tuple[Mask, float]]:
        """The blocks that hold just one seat when moved to this top-left corner, with their appeals."""
        if corner not in self._blocks:
            board, seats, found = self._board, self._seats >> corner, []
            top, left = divmod(corner, board.cols)
            for height in range(1, board.rows - top + 1):
                if (board.block(height, 1) & seats).bit_count() > 1:
                    break
                for width in range(1, board.cols - left + 1):
                    block = board.block(height, width)
                    if (held := (block & seats).bit_count()) > 1:
                        break
                    if held:
                        found.append((block, _appeal(height, width)))
            self._blocks[corner] = found
        return self._blocks[corner]


def _appeal(height: int, width: int) -> float:
    """A 1 × 1 comes only where the region leaves no other way. Squares are held back, as repairs favour them."""
    area = height * width
    return 1e-9 if area == 1 else (0.7 if height == width else 1) / (1 + (area / LARGE) ** 4)
