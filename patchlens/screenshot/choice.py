"""Reads and solves candidate grids, and keeps the one that makes a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice

import numpy as np

from patchlens.options import Options
from patchlens.rules import with_likely_rule
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.model import Cell, Content, Puzzle, with_cell
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.vision.grids import Grid, find_grids, grid_at
from patchlens.vision.picture import Picture, corners
from patchlens.vision.reading import Reading, interpret, read_board

MOST_GRIDS = 6
TRIAL_SECONDS = 0.4  # for solving a reading that may well be nonsense
PLAUSIBLE_GUESS = 0.004  # the least chance of a second guess that the solver may prefer to the first
MOST_REPAIRS = 60  # second guesses and pairs of them, for one reading
PLAUSIBLE_RIVAL = 4.5  # the most log odds against another extent that the solver may prefer
CLEAN = 0.85  # share of a board's inked cells that are clearly clues or clearly empty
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
        """The share of the clues and stray marks that are clearly clues."""
        chances = [self.reading.chance(clue.cell, clue.content) for clue in self.puzzle.clues]
        return sum(chances) / max(1, len(chances) + len(self.reading.strays()))

    @property
    def convincing(self) -> bool:
        numbered = sum(clue.content != Content() for clue in self.puzzle.clues)
        return self.solvable and self.clarity > CLEAN and numbered >= FEWEST_CLUES and self.reading.grid.support > 2.5

    @property
    def merit(self) -> float:
        outcome = {"unique": 3.0, "multiple": 1.5}.get(self.result.status, 1.0)
        evidence = np.log1p(len(self.puzzle.clues)) * self.clarity**2 + 0.1
        return float(outcome * evidence * self.reading.grid.support)


def choose(picture: Picture, options: Options, deadline: Deadline) -> Attempt | None:
    """None if there is no grid at all."""
    attempts = []
    for grid in _grids(picture, options):
        attempt = _best_on(picture, grid, options, deadline)
        if attempt.convincing:
            return attempt
        attempts.append(attempt)
    return max(attempts, key=lambda attempt: attempt.merit, default=None)


def attempt_reading(reading: Reading, options: Options, deadline: Deadline) -> Attempt:
    deadline, puzzle = deadline.within(TRIAL_SECONDS), reading.puzzle()
    if options.rule:
        puzzle = replace(puzzle, rule=options.rule)
    elif not reading.has_badges:
        puzzle = with_likely_rule(puzzle, deadline)
    return Attempt(reading, decide(puzzle, deadline))


def _grids(picture: Picture, options: Options) -> Iterator[Grid]:
    sides = picture.width, picture.height
    if options.size and options.corners:
        yield grid_at(picture, _convex(np.array(options.corners)) * sides, options.size)
        return
    yield from islice(find_grids(picture, options.size), MOST_GRIDS)
    if options.size:  # the cells may have been miscounted, or have no lines at all
        for outline in [*(grid.outline for grid in islice(find_grids(picture), 1)), corners(*sides)]:
            yield replace(grid_at(picture, outline, options.size), support=2.6)


def _convex(outline: np.ndarray) -> np.ndarray:
    edges = np.roll(outline, -1, axis=0) - outline
    following = np.roll(edges, -1, axis=0)
    if not (edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]).min() > 1e-4:
        raise InputError("bad-option", "The corners cross or touch; drag each one to its own corner of the board.")
    return outline


def _best_on(picture: Picture, grid: Grid, options: Options, deadline: Deadline) -> Attempt:
    """The reader's first choice if it can be solved; else the nearest reading that can; else the first after all."""
    first = attempt_reading(read_board(picture, grid), options, deadline)
    if first.result.status != "none" or len(first.puzzle.clues) < FEWEST_CLUES or first.clarity < 0.4:
        return first
    if repaired := _repaired(first, deadline):
        return repaired
    if first.reading.has_badges:
        plain = attempt_reading(interpret(grid, first.reading.glimpses, False), options, deadline)
        if plain.solvable and all(clue.number is not None for clue in plain.puzzle.clues):
            return replace(
                plain, overruled="The clues seem to have shapes, but the board is solvable only without them."
            )
    for against, rival in grid.rivals[:3]:
        if (
            against < PLAUSIBLE_RIVAL
            and (other := attempt_reading(read_board(picture, rival), options, deadline)).solvable
        ):
            sizes = f"{grid.rows} × {grid.cols}, but only {rival.rows} × {rival.cols} is solvable"
            return replace(other, overruled=f"The board looks like {sizes}; check its edges.")
    return first


def second_guesses(reading: Reading, least: float) -> list[tuple[float, Cell, Content | None]]:
    """The likeliest first."""
    others = [(g.chance, cell, g.content) for cell, guesses in reading.guesses.items() for g in guesses[1:]]
    return sorted((other for other in others if other[0] > least), key=lambda other: -other[0])


def _repaired(attempt: Attempt, deadline: Deadline) -> Attempt | None:
    """Tries the reader's second guesses, alone and in pairs."""
    singles = second_guesses(attempt.reading, PLAUSIBLE_GUESS)[:MOST_REPAIRS]
    changes = [(single[0], [single]) for single in singles]
    changes += [(one[0] * two[0], [one, two]) for one, two in combinations(singles, 2) if one[1] != two[1]]
    deadline = deadline.within(TRIAL_SECONDS)
    for chance, change in sorted(changes, key=lambda item: -item[0])[:MOST_REPAIRS]:
        if chance < PLAUSIBLE_GUESS or deadline.passed:
            break
        puzzle = attempt.puzzle
        for _, cell, content in change:
            puzzle = with_cell(puzzle, cell, content)
        if (result := decide(puzzle, deadline)).patches:
            return replace(attempt, result=result)
    return None
