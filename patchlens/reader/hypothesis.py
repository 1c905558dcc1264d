"""What the search weighs: a reading's first guesses with some changes, under a rule."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import median
from typing import NamedTuple

from patchlens.reader import priors
from patchlens.reader.grid_reading import Guess, Reading
from patchlens.solver.candidates import Lister, TooManyCandidatesError
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Cell, Clue, Content, Patch, Puzzle, Rule
from patchlens.solver.result import Result
from patchlens.vision.evidence import Pose
from patchlens.vision.lazy import lazy


class Change(NamedTuple):
    cost: float
    guesses: Mapping[Cell, Guess]


@dataclass(frozen=True)
class Hypothesis:
    pose: Pose
    reading: Reading
    rule: Rule
    cost: float  # before the solver has its say
    changes: Mapping[Cell, Guess] = field(default_factory=dict)

    @lazy
    def guesses(self) -> dict[Cell, Guess]:
        return {cell: guesses[0] for cell, guesses in self.reading.guesses.items()} | dict(self.changes)

    @lazy
    def puzzle(self) -> Puzzle:
        clues = tuple(Clue(*cell, *guess.content) for cell, guess in self.guesses.items() if guess.content)
        return Puzzle(self.rule, self.reading.grid.rows, self.reading.grid.cols, clues)

    @lazy
    def unnamed(self) -> list[Clue]:
        """The hidden clues, which stand in the puzzle with no number until the logic gives one."""
        return [clue for clue in self.puzzle.clues if clue.number is None and self.guesses[clue.cell].unread]

    @property
    def size(self) -> str:
        return f"{self.reading.grid.rows} × {self.reading.grid.cols}"

    def changed(self, changes: Sequence[Change]) -> "Hypothesis | None":
        """None if two of the changes are of one cell."""
        guesses = {cell: guess for change in changes for cell, guess in change.guesses.items()}
        if len(guesses) < sum(len(change.guesses) for change in changes):
            return None
        return replace(self, cost=self.cost + sum(change.cost for change in changes), changes=guesses)


class Trial(NamedTuple):
    hypothesis: Hypothesis
    result: Result
    cost: float  # with the verdict's

    @property
    def possible(self) -> bool:
        """Solvable, or undecided."""
        return self.result.status != "none"


def changes_of(reading: Reading) -> list[Change]:
    """Every second guess, and all clues of one look dropped at once, as an app's dots are. The cheapest first."""
    changes, alike = [], defaultdict(list)
    for cell, (first, *others) in reading.guesses.items():
        for guess in others:
            cost = math.log(first.chance / guess.chance) + priors.UNREAD_CLUE * (guess.unread and not first.unread)
            changes.append(Change(cost, {cell: guess}))
            if guess.content is None and not first.unread:
                alike[first.content].append(changes[-1])
    for group in (group for group in alike.values() if len(group) > 1):
        guesses = {cell: guess for change in group for cell, guess in change.guesses.items()}
        changes.append(Change(median(change.cost for change in group), guesses))
    return sorted(changes, key=lambda change: change.cost)


def named(hypothesis: Hypothesis, result: Result, deadline: Deadline) -> Iterator[Hypothesis]:
    """With each number that the first hidden clue could have, given a solution of the board without it."""
    if not (hypothesis.unnamed and result.patches):
        return
    clue, rule = hypothesis.unnamed[0], hypothesis.rule
    patches: list[Patch] = [patch for patch in result.patches + result.other_patches if patch.holds(*clue.cell)]
    if result.status != "unique":
        with suppress(TooManyCandidatesError):
            lister = Lister(hypothesis.puzzle)
            patches += sorted(map(lister.board.patch, lister.candidates(clue)), key=lambda patch: patch.number(rule))
    deadline.check()
    for number in list(dict.fromkeys(patch.number(rule) for patch in patches))[: priors.MOST_NAMES]:
        guess = hypothesis.guesses[clue.cell]._replace(content=Content(number, clue.shape))
        yield replace(hypothesis, changes={**hypothesis.changes, clue.cell: guess})
