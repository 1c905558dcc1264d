"""An *attempt* is one reading of a picture, with the solver's verdict on it."""

import math
from dataclasses import dataclass, replace

from patchlens.options import Options
from patchlens.rule_guess import with_likely_rule
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Content, Puzzle
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.vision.reading import Reading

TRIAL_SECONDS = 0.4  # for solving a reading that may well be nonsense
MUDDLED = 0.4  # the clarity below which a grid's marks are not clues
CLEAN = 0.85  # and above which they plainly are
FIRM_GRID = 2.5  # mean log odds of a board's cells
FEWEST_CLUES = 2


@dataclass(frozen=True)
class Attempt:
    reading: Reading
    result: Result
    overruled: str | None = None  # what the solver chose about the whole board against the reader's first choice

    @property
    def puzzle(self) -> Puzzle:
        assert self.result.puzzle is not None
        return self.result.puzzle

    @property
    def solvable(self) -> bool:
        return bool(self.result.patches)

    @property
    def clarity(self) -> float:
        """The share of the marks that are clearly clues. Stray ones, and those that the solver dropped, are not."""
        chances = [self.reading.chance(clue.cell, clue.content) for clue in self.puzzle.clues]
        seen = sum(guesses[0].content is not None for guesses in self.reading.guesses.values())
        return sum(chances) / max(1, max(seen, len(chances)) + len(self.reading.strays()))

    @property
    def plausible(self) -> bool:
        """Worth more work: its marks are clues, and all but the largest two could share a board of this size."""
        numbers = sorted(clue.number or 0 for clue in self.puzzle.clues)
        fitting = sum(numbers[:-2]) < 2 * self.puzzle.rows * self.puzzle.cols
        return fitting and len(numbers) >= FEWEST_CLUES and self.clarity > MUDDLED

    @property
    def convincing(self) -> bool:
        numbered = sum(clue.content != Content() for clue in self.puzzle.clues)
        return (
            self.solvable
            and self.clarity > CLEAN
            and numbered >= FEWEST_CLUES
            and self.reading.grid.support > FIRM_GRID
        )

    @property
    def merit(self) -> float:
        outcome = {"unique": 3.0, "multiple": 1.5}.get(self.result.status, 1.0 if self.plausible else 0.3)
        evidence = math.log1p(len(self.puzzle.clues)) * self.clarity**2 + 0.1
        return outcome * evidence * self.reading.grid.support


def attempt_reading(reading: Reading, options: Options, deadline: Deadline) -> Attempt:
    deadline, puzzle = deadline.within(TRIAL_SECONDS), reading.puzzle()
    if options.rule:
        puzzle = replace(puzzle, rule=options.rule)
    elif not reading.has_badges:
        puzzle = with_likely_rule(puzzle, deadline)
    return Attempt(reading, decide(puzzle, deadline))
