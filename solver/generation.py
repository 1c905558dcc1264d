"""Makes new puzzles: cut the board at random, then move the clues that leave doubt until none does."""

from itertools import product
from random import Random
from typing import Literal, get_args

from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.deadline import Deadline
from patchlens.solver.deductions import narrow
from patchlens.solver.errors import InputError
from patchlens.solver.explanation import Difficulty, explain
from patchlens.solver.masks import Board
from patchlens.solver.model import Cell, Clue, Patch, Puzzle, Rule, check_size
from patchlens.solver.verdict import decide

Game = Literal["patches", "shikaku", "sashikaku"]
GAMES: tuple[Game, ...] = get_args(Game)

ATTEMPTS = 400  # fresh boards tried for a difficulty; counted, not timed, so that a seed always gives the same puzzle
REPAIRS = 200  # rounds of moving clues on one board
RECUT_EVERY = 5  # rounds: where moving clues has not helped, the patches themselves are ambiguous
LONGEST = 8  # side of a patch
# How often a Patches clue shows (its number, its shape), near to the daily puzzles.
PATCHES_CLUES = {(True, False): 50, (True, True): 22, (False, True): 21, (False, False): 7}


def generate(
    game: Game, rows: int, cols: int, rng: Random, difficulty: Difficulty | None, deadline: Deadline
) -> Puzzle:
    """A unique puzzle that the explained techniques solve."""
    check_size(rows, cols)
    for _ in range(ATTEMPTS):
        draft = _Draft(game, rows, cols, rng, deadline)
        if draft.repair(difficulty) and (difficulty is None or draft.rates(difficulty)):
            return draft.puzzle()
    wanted = f"{difficulty or 'unique'} {game.capitalize()} puzzle"
    raise InputError(
        "no-puzzle", f"No {wanted} was found on {rows} × {cols} cells; try a larger board or another level."
    )


class _Draft:
    def __init__(self, game: Game, rows: int, cols: int, rng: Random, deadline: Deadline) -> None:
        self.game, self.rng, self.deadline = game, rng, deadline
        self.rule: Rule = "difference" if game == "sashikaku" else "area"
        self.board = Board(rows, cols)
        self.typical_area = min(9.0, 1.5 + (rows * cols) ** 0.5 / 2)
        self.clues: dict[Patch, Clue] = {}
        self._cut(set(product(range(rows), range(cols))))

    def puzzle(self) -> Puzzle:
        return Puzzle(self.rule, self.board.rows, self.board.cols, tuple(sorted(self.clues.values())))

    def repair(self, difficulty: Difficulty | None) -> bool:
        for repair in range(1, REPAIRS):
            if not (unsettled := self._unsettled(difficulty)):
                return True
            if repair % RECUT_EVERY:
                for patch in self.rng.sample(unsettled, (len(unsettled) + 1) // 2):
                    self.clues[patch] = self._clue(patch)
            else:
                self._cut(self._lift(unsettled))
        return False

    def rates(self, difficulty: Difficulty) -> bool:
        puzzle = self.puzzle()
        if difficulty == "easy":
            return True  # `repair` has seen to it
        if not self._stalled(puzzle, shared_cells=difficulty == "hard"):
            return False
        if difficulty == "medium":
            return True
        steps = explain(decide(puzzle, self.deadline), self.deadline).steps
        self.deadline.check()  # an explanation that was cut short proves nothing
        return all(step.technique != "Search" for step in steps)

    def _unsettled(self, difficulty: Difficulty | None) -> list[Patch]:
        """The patches that the techniques of this difficulty do not pin down."""
        puzzle = self.puzzle()
        if difficulty != "hard":
            return self._stalled(puzzle, shared_cells=difficulty != "easy")
        result = decide(puzzle, self.deadline)
        self.deadline.check()
        return [patch for patch in self.clues if not _in_both(patch, result.patches, result.other_patches)]

    def _stalled(self, puzzle: Puzzle, *, shared_cells: bool) -> list[Patch]:
        try:
            candidates = list_candidates(puzzle, self.deadline)
        except TooManyCandidatesError:
            return list(self.clues)
        candidates = narrow(candidates, self.board.full, self.deadline, shared_cells=shared_cells)
        stalled = {clue for clue, own in zip(puzzle.clues, candidates, strict=True) if len(own) > 1}
        return [patch for patch, clue in self.clues.items() if clue in stalled]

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
        square = 2 if patch.shape == "square" else 1
        return square / (1 + (area / self.typical_area) ** 4)

    def _clue(self, patch: Patch) -> Clue:
        numbered, shaped = True, False
        if self.game == "patches":
            ((numbered, shaped),) = self.rng.choices(list(PATCHES_CLUES), list(PATCHES_CLUES.values()))
        number = patch.number(self.rule) if numbered else None
        return Clue(*self.rng.choice(patch.cells()), number, patch.shape if shaped else "any")


def _in_both(patch: Patch, first: tuple[Patch, ...], second: tuple[Patch, ...]) -> bool:
    return patch in first and (not second or patch in second)
