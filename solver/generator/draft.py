"""A puzzle in the making, and how near it is to the difficulty that is wanted."""

from abc import ABC, abstractmethod
from random import Random

from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.coach.explanation import Difficulty, explain
from patchlens.solver.deadline import Deadline
from patchlens.solver.deductions import narrow
from patchlens.solver.games import Game, rule_of
from patchlens.solver.masks import Board
from patchlens.solver.model import Clue, Patch, Puzzle, Rule
from patchlens.solver.solutions import FASTEST
from patchlens.solver.verdict import decide


class Draft(ABC):
    plan = FASTEST  # it decides which two solutions are found, and so what a seed gives

    def __init__(self, game: Game, board: Board, rng: Random, deadline: Deadline) -> None:
        self.game, self.board, self.rng, self.deadline = game, board, rng, deadline
        self.rule: Rule = rule_of(game)
        self.clues: dict[Patch, Clue] = {}  # the patches always tile the board

    @abstractmethod
    def repair(self, difficulty: Difficulty | None) -> bool:
        """Changes the draft until no patch is unsettled, or gives up."""

    def puzzle(self) -> Puzzle:
        return Puzzle(self.rule, self.board.rows, self.board.cols, tuple(sorted(self.clues.values())))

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
        result = decide(puzzle, self.deadline, self.plan)
        self.deadline.check()
        agreed = set(result.patches).intersection(result.other_patches or result.patches)
        return [patch for patch in self.clues if patch not in agreed]

    def _stalled(self, puzzle: Puzzle, *, shared_cells: bool) -> list[Patch]:
        try:
            candidates = list_candidates(puzzle, self.deadline)
        except TooManyCandidatesError:
            return list(self.clues)
        candidates = narrow(candidates, self.board.full, self.deadline, shared_cells=shared_cells)
        stalled = {clue for clue, own in zip(puzzle.clues, candidates, strict=True) if len(own) > 1}
        return [patch for patch, clue in self.clues.items() if clue in stalled]
