"""A draft as setters make them: seat the clues in a pattern, then cut patches around them until no doubt is left."""

from collections import Counter
from itertools import product
from random import Random
from typing import TypeVar

from patchlens.solver.coach.explanation import Difficulty
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import Game
from patchlens.solver.generator.draft import Draft
from patchlens.solver.generator.tiling import Tiling
from patchlens.solver.masks import Board
from patchlens.solver.model import Cell, Clue
from patchlens.solver.solutions import Plan

Item = TypeVar("Item")

# How common each symmetry is. The last two need a square board.
ON_OBLONGS = {"half turn": 12, "mirror": 1, "mirrors": 2}
ON_SQUARES = ON_OBLONGS | {"quarter turn": 2, "diagonals": 3}
# How often a group of Patches clues is given (its numbers, its shapes). Repairs weed out the vaguer kinds.
PATCHES_CLUES = {(True, False): 46, (True, True): 13, (False, True): 24, (False, False): 17}
STRIPES = 0.7  # of the cells: differences that add up to so much mean nothing but long strips, and look like areas
WIDEN_EVERY = 3  # tries at one seat: then its settled neighbours are cut again too, and its clue changes kind


class SymmetricDraft(Draft):
    plan = Plan(deduce_above=0)  # most of a draft yields to deductions

    def __init__(self, game: Game, board: Board, rng: Random, deadline: Deadline) -> None:
        super().__init__(game, board, rng, deadline)
        groups = _seats(board.rows, board.cols, rng)
        while sum(map(len, groups)) < 2 < min(board.rows, board.cols):  # a lone clue is no puzzle
            groups = _seats(board.rows, board.cols, rng)
        self._shown: dict[Cell, tuple[bool, bool]] = {}  # whether a clue gives its number, and its shape
        for group in groups:
            self._show(group)
        self._tiling = Tiling(board, sorted(self._shown), rng, deadline)

    def repair(self, difficulty: Difficulty | None) -> bool:
        """It works inwards from what is settled. Cutting a whole unsettled region again would only bring a new one."""
        tiling, tries = self._tiling, Counter[Cell]()
        patience = 8 + len(self._shown) // 2  # the larger the board, the more is lost by starting afresh
        while max(tries.values(), default=0) < patience:
            if crumbs := [seat for seat, patch in tiling.patches.items() if patch.height == patch.width == 1]:
                tries.update(crumbs)
                tiling.recut(crumbs)
                continue
            self._write_clues()
            if not (unsettled := {self.clues[patch].cell for patch in self._unsettled(difficulty)}):
                return not self._striped()
            front = [seat for seat in sorted(unsettled) if not unsettled.issuperset(tiling.neighbours(seat))]
            tries.update(front := front or [min(unsettled)])
            stubborn = [seat for seat in front if tries[seat] % WIDEN_EVERY == 0]
            tiling.recut(front, among=unsettled)
            tiling.recut(stubborn)
            for seat in stubborn:
                self._show([seat])
        return False

    def _striped(self) -> bool:
        """A narrow board cannot help it."""
        rows, cols = self.board.rows, self.board.cols
        total = sum(clue.number or 0 for clue in self.clues.values())
        return self.game == "sashikaku" and min(rows, cols) > 3 and total >= STRIPES * rows * cols

    def _show(self, group: list[Cell]) -> None:
        kinds = PATCHES_CLUES if self.game == "patches" else {(True, False): 1}
        self._shown |= dict.fromkeys(group, _pick(self.rng, kinds))

    def _write_clues(self) -> None:
        self.clues = {}
        for seat, patch in self._tiling.patches.items():
            numbered, shaped = self._shown[seat]
            self.clues[patch] = Clue(
                *seat, patch.number(self.rule) if numbered else None, patch.shape if shaped else "any"
            )


def _seats(rows: int, cols: int, rng: Random) -> list[list[Cell]]:
    """The clues' cells, in groups that the symmetry maps onto themselves: about as many as setters use, and apart."""
    most = int((1.5 + rows * cols / 6) * rng.uniform(0.9, 1.1) + 1)
    symmetry = _pick(rng, ON_SQUARES if rows == cols else ON_OBLONGS)
    groups: list[list[Cell]] = []
    taken: set[Cell] = set()
    for cell in rng.sample(list(product(range(rows), range(cols))), rows * cols):
        group = sorted({cell, *_images(symmetry, cell, rows, cols)})
        beside = {near for r, c in group for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
        if len(taken) + len(group) <= most and taken.isdisjoint([cell, *beside]) and beside.isdisjoint(group):
            groups.append(group)
            taken.update(group)
            if len(taken) >= most - 1:
                break
    return groups or [[(0, 0)]]  # a narrow board may have room for no pattern


def _images(symmetry: str, cell: Cell, rows: int, cols: int) -> list[Cell]:
    row, col = cell
    far_row, far_col = rows - 1 - row, cols - 1 - col
    return {
        "half turn": [(far_row, far_col)],
        "quarter turn": [(far_row, far_col), (col, far_row), (far_col, row)],
        "mirror": [(row, far_col)],
        "mirrors": [(far_row, far_col), (row, far_col), (far_row, col)],
        "diagonals": [(far_row, far_col), (col, row), (far_col, far_row)],
    }[symmetry]


def _pick(rng: Random, weights: dict[Item, int]) -> Item:
    return rng.choices(list(weights), list(weights.values()))[0]
