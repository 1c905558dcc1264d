"""Reads and solves candidate grids, and keeps the one that makes a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice
from statistics import median

import numpy as np

from patchlens.options import Options
from patchlens.rules import with_likely_rule
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import MAX_SIDE, InputError
from patchlens.solver.model import Cell, Content, Puzzle, with_cell
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.vision.grids import SIDES, Grid, find_grids, grid_at
from patchlens.vision.picture import Picture, corners
from patchlens.vision.reading import Reading, interpret, read_board, read_resized

MOST_GRIDS = 6
TRIAL_SECONDS = 0.4  # for solving a reading that may well be nonsense
PLAUSIBLE_GUESS = 0.004  # the least chance of a second guess that the solver may prefer to the first
MOST_REPAIRS = 60  # second guesses and pairs of them, for one reading
PLAUSIBLE_RIVAL = 4.5  # the most log odds against another extent that the solver may prefer
MOST_LINES = 3  # that the solver may add to one side of a board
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
        """The share of the clues and stray marks that are clearly clues."""
        chances = [self.reading.chance(clue.cell, clue.content) for clue in self.puzzle.clues]
        return sum(chances) / max(1, len(chances) + len(self.reading.strays()))

    @property
    def plausible(self) -> bool:
        """Worth more work: its marks are clues, and its usual number suits a board of this size."""
        numbers = [clue.number or 0 for clue in self.puzzle.clues]
        if len(numbers) < FEWEST_CLUES or self.clarity < MUDDLED:
            return False
        return median(numbers) * len(numbers) < 3 * self.puzzle.rows * self.puzzle.cols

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
        if deadline.passed:
            break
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
            yield replace(grid_at(picture, outline, options.size), support=FIRM_GRID + 0.1)


def _convex(outline: np.ndarray) -> np.ndarray:
    edges = np.roll(outline, -1, axis=0) - outline
    following = np.roll(edges, -1, axis=0)
    if not (edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]).min() > 1e-4:
        raise InputError("bad-option", "The corners cross or touch; drag each one to its own corner of the board.")
    return outline


def _best_on(picture: Picture, grid: Grid, options: Options, deadline: Deadline) -> Attempt:
    """The reader's first choice if it can be solved; else the nearest reading that can; else the first after all."""
    first = attempt_reading(read_board(picture, grid), options, deadline)
    if not first.plausible:
        return first
    if grown := _grown(picture, first, options, deadline):
        return grown
    if first.result.status != "none":
        return first
    if repaired := _repaired(first, deadline):
        return repaired
    if first.reading.has_badges:
        plain = attempt_reading(interpret(grid, first.reading.glimpses, shapes=False), options, deadline)
        if plain.solvable and all(clue.number is not None for clue in plain.puzzle.clues):
            return replace(plain, overruled="The clues seem to have shapes, but only without them is there a solution.")
    for against, side, lines in grid.rivals:
        for count in range(1, MOST_LINES + 1 if lines > 0 else 2) if against < PLAUSIBLE_RIVAL else ():
            if other := _resized(picture, first, side, lines * count, options, deadline):
                return other
    return first


def _grown(picture: Picture, first: Attempt, options: Options, deadline: Deadline) -> Attempt | None:
    """A board can part along a line into two that are both solvable, so clues just outside it outweigh a solution."""
    for against, side, lines in first.reading.grid.rivals if first.solvable else ():
        if lines > 0 and against < PLAUSIBLE_RIVAL:
            wider = read_resized(picture, first.reading, side, 1)
            clear = [clue for clue in wider.puzzle().clues if wider.chance(clue.cell, clue.content) > CLEAN]
            labels = wider.grid.rows if side % 2 else wider.grid.cols  # coordinates would fill the whole line
            if 0 < len(clear) - len(first.puzzle.clues) < labels - 1:
                larger = (_resized(picture, first, side, n, options, deadline) for n in range(1, MOST_LINES + 1))
                doubt = f"There seem to be more clues beyond the {SIDES[side]} of the board; check its edges."
                return next(filter(None, larger), replace(first, overruled=doubt))
    return None


def _resized(
    picture: Picture, first: Attempt, side: int, lines: int, options: Options, deadline: Deadline
) -> Attempt | None:
    """The attempt with another extent, if that is solvable."""
    rows, cols = first.puzzle.rows, first.puzzle.cols
    if (cols if side % 2 else rows) + lines > MAX_SIDE:
        return None
    other = attempt_reading(read_resized(picture, first.reading, side, lines), options, deadline)
    doubt = f"The board looked like {rows} × {cols}, but its clues fit {other.puzzle.rows} × {other.puzzle.cols}"
    return replace(other, overruled=f"{doubt}; check its edges.") if other.solvable else None


def second_guesses(reading: Reading, least: float) -> list[tuple[float, Cell, Content | None]]:
    """The likeliest first."""
    others = [(g.chance, cell, g.content) for cell, guesses in reading.guesses.items() for g in guesses[1:]]
    return sorted((other for other in others if other[0] > least), key=lambda other: -other[0])


def _repaired(attempt: Attempt, deadline: Deadline) -> Attempt | None:
    """Tries the reader's second guesses: alone, in pairs, and all false clues of one look at once."""
    singles = second_guesses(attempt.reading, PLAUSIBLE_GUESS)[:MOST_REPAIRS]
    changes = [(single[0], [single]) for single in singles]
    changes += [(one[0] * two[0], [one, two]) for one, two in combinations(singles, 2) if one[1] != two[1]]
    emptied = [other for other in second_guesses(attempt.reading, 0) if other[2] is None]
    for look in {attempt.reading.guesses[cell][0].content for _, cell, _ in emptied}:
        alike = [other for other in emptied if attempt.reading.guesses[other[1]][0].content == look]
        changes.append((median(chance for chance, _, _ in alike), alike))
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
