"""A draft for any board: cut it at random, then move the clues that leave doubt until none does.

The atlas, the samples and the boards that the reader is measured on come from its seeds, so a test pins them.
"""

from itertools import product
from random import Random

from patchlens.solver.coach.explanation import Difficulty
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import Game
from patchlens.solver.generator.draft import Draft
from patchlens.solver.masks import Board
from patchlens.solver.model import Cell, Clue, Patch

REPAIRS = 200  # rounds of moving clues on one board
RECUT_EVERY = 5  # rounds: where moving clues has not helped, the patches themselves are ambiguous
LONGEST = 8  # side of a patch
# How often a Patches clue shows (its number, its shape), near to the daily puzzles.
PATCHES_CLUES = {(True, False): 50, (True, True): 22, (False, True): 21, (False, False): 7}


class ScatteredDraft(Draft):
    def __init__(self, game: Game, board: Board, rng: Random, deadline: Deadline) -> None:
        super().__init__(game, board, rng, deadline)
        self.typical_area = min(9.0, 1.5 + (board.rows * board.cols) ** 0.5 / 2)
        self._cut(set(product(range(board.rows), range(board.cols))))

    def repair(self, difficulty: Difficulty | None) -> bool:
        for repair in range(1, REPAIRS):
            if not (unsettled := self._unsettled(difficulty)):
                return True
            if repair % RECUT_EVERY:
                for patch in self.rng.sample(unsettled, (len(unsettled) + 1) // 2):
                    self.clues[patch] = self._clue(patch)
            else:
                self._recut(unsettled)
        return False

    def _recut(self, patches: list[Patch]) -> None:
        self._cut(self._lift(patches))

    def _lift(self, patches: list[Patch]) -> set[Cell]:
        """Takes these patches and a neighbour of each off the board, and returns their cells."""
        owners = {cell: patch for patch in self.clues for cell in patch.cells()}
        lifted = set(patches)
        for top, left, height, width in patches:
            beside = [(top - 1, left), (top, left - 1), (top + height, left), (top, left + width)]
            lifted.update(self.rng.choices([owners[cell] for cell in beside if cell in owners] or patches))
        for patch in lifted:
            del self.clues[patch]
        return {cell for patch in lifted for cell in patch.cells()}

    def _cut(self, free: set[Cell]) -> None:
        """Tiles the free cells, and again around 1 × 1 patches. Only Sashikaku keeps a few of those."""
        kept = (self.board.rows * self.board.cols + 25) // 50 if self.game == "sashikaku" else 0
        for _ in range(30):
            self._fill(free)
            singles = [patch for patch in self.clues if patch.height * patch.width == 1][kept:]
            if not singles:
                return
            free = self._lift(singles)
        self._fill(free)

    def _fill(self, free: set[Cell]) -> None:
        for top, left in sorted(free):
            if (top, left) in free:
                self.deadline.check()
                options, widest = [], LONGEST
                for height in range(1, LONGEST + 1):
                    widest = next((w for w in range(widest) if (top + height - 1, left + w) not in free), widest)
                    options += [Patch(top, left, height, width) for width in range(1, widest + 1)]
                (patch,) = self.rng.choices(options, [self._appeal(option) for option in options])
                free.difference_update(patch.cells())
                self.clues[patch] = self._clue(patch)

    def _appeal(self, patch: Patch) -> float:
        area = patch.height * patch.width
        if area == 1:
            return 1e-6
        if area == self.board.rows * self.board.cols < 4:  # on a larger board, another draft will have two clues
            return 1e-12
        square = 2 if patch.shape == "square" else 1
        return square / (1 + (area / self.typical_area) ** 4)

    def _clue(self, patch: Patch) -> Clue:
        numbered, shaped = True, False
        if self.game == "patches":
            ((numbered, shaped),) = self.rng.choices(list(PATCHES_CLUES), list(PATCHES_CLUES.values()))
        number = patch.number(self.rule) if numbered else None
        return Clue(*self.rng.choice(patch.cells()), number, patch.shape if shaped else "any")
