"""Looks for a solvable reading near the reader's first choice. Whatever the solver picks here ends in a doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from statistics import median

from patchlens.options import Options
from patchlens.screenshot.attempt import CLEAN, FEWEST_CLUES, FIRM_GRID, TRIAL_SECONDS, Attempt, attempt_reading
from patchlens.solver.deadline import Deadline
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch, with_cell
from patchlens.solver.obstacles import spare_cells
from patchlens.solver.verdict import decide
from patchlens.vision.grids import SIDES
from patchlens.vision.picture import Picture
from patchlens.vision.reading import Reading, interpret, read_resized, within
from patchlens.vision.stripped import glimpse_stripped

PLAUSIBLE_GUESS = 0.004  # the least chance of a second guess that the solver may prefer to the first
MOST_REPAIRS = 60  # second guesses and groups of them, for one reading
PLAUSIBLE_RIVAL = 4.5  # the most log odds against another extent that the solver may prefer without an area sum
MOST_LINES = 3  # that the solver may add to one side of a board
MOST_STRIPPED = 650  # cells: stripping a larger board takes too long for a fallback


def revised(picture: Picture, first: Attempt, options: Options, deadline: Deadline) -> Attempt:
    """The first attempt itself where nothing better is found."""
    reviser = _Reviser(picture, first, options, deadline)
    if first.solvable:
        return (None if first.convincing else reviser.stripped()) or reviser.grown() or first
    if first.result.status == "timeout":
        return first
    return next((attempt for attempt in reviser.alternatives() if attempt.solvable), first)


@dataclass(frozen=True)
class _Reviser:
    picture: Picture
    first: Attempt
    options: Options
    deadline: Deadline

    def grown(self) -> Attempt | None:
        """A board can part along a line into two solvable ones, so clues just outside it outweigh a solution."""
        for against, side, lines in self.first.reading.grid.rivals:
            if lines > 0 and against < PLAUSIBLE_RIVAL:
                wider = read_resized(self.picture, self.first.reading, side, 1)
                clear = [clue for clue in wider.puzzle().clues if wider.chance(clue.cell, clue.content) > CLEAN]
                length = wider.grid.rows if side % 2 else wider.grid.cols  # coordinates would fill the whole line
                if 0 < len(clear) - len(self.first.puzzle.clues) < length - 1:
                    doubt = f"There seem to be more clues beyond the {SIDES[side]} of the board; check its edges."
                    larger = (attempt for attempt in self._extended(side, MOST_LINES) if attempt.solvable)
                    return next(larger, replace(self.first, overruled=doubt))
        return None

    def alternatives(self) -> Iterator[Attempt]:
        """The smallest changes first."""
        first, grid = self.first, self.first.reading.grid
        muddled = first.clarity <= CLEAN
        if muddled and (stripped := self.stripped()):
            yield stripped
        if first.plausible:
            yield from self._second_guessed()
            if first.reading.has_badges and all(clue.number is not None for clue in first.puzzle.clues):
                plain = self._attempt(interpret(grid, first.reading.glimpses, shapes=False))
                yield replace(plain, overruled="The clues seem to have shapes, but fit only without them.")
            yield from self._other_extents()
        if not muddled and (stripped := self.stripped()):
            yield stripped

    def stripped(self) -> Attempt | None:
        """The reader's other way of looking. Where that is clear and the first was not, it is the reader's choice."""
        first, grid = self.first, self.first.reading.grid
        clear = first.clarity > CLEAN and len(first.puzzle.clues) >= FEWEST_CLUES
        if grid.support <= FIRM_GRID or grid.rows * grid.cols > MOST_STRIPPED:
            return None
        second = self._attempt(interpret(grid, glimpse_stripped(self.picture, grid)))
        doubt = "The cells were hard to read, and gave other clues at first; check them."
        vouched = not clear and spare_cells(second.puzzle) == 0 and not first.reading.has_badges
        return replace(second, overruled=None if vouched else doubt) if second.convincing else None

    def _second_guessed(self) -> Iterator[Attempt]:
        """Second guesses alone and in pairs, and all false clues of one look at once."""
        reading = self.first.reading
        singles = reading.second_guesses(PLAUSIBLE_GUESS)[:MOST_REPAIRS]
        changes = [(single[0], [single]) for single in singles]
        changes += [(one[0] * two[0], [one, two]) for one, two in combinations(singles, 2) if one[1] != two[1]]
        emptied = [other for other in reading.second_guesses(0) if other[2] is None]
        for look in dict.fromkeys(reading.guesses[cell][0].content for _, cell, _ in emptied):
            alike = [other for other in emptied if reading.guesses[other[1]][0].content == look]
            changes.append((median(chance for chance, _, _ in alike), alike))
        deadline = self.deadline.within(TRIAL_SECONDS)
        for chance, change in sorted(changes, key=lambda item: -item[0])[:MOST_REPAIRS]:
            if chance < PLAUSIBLE_GUESS or deadline.passed:
                return
            puzzle = self.first.puzzle
            for _, cell, content in change:
                puzzle = with_cell(puzzle, cell, content)
            yield replace(self.first, result=decide(puzzle, deadline))

    def _other_extents(self) -> Iterator[Attempt]:
        """Those that the grid network finds likely; then those that the area sum vouches for."""
        reading, puzzle = self.first.reading, self.first.puzzle
        rivals = reading.grid.rivals
        for against, side, lines in rivals:
            if against < PLAUSIBLE_RIVAL and lines > 0:
                yield from self._extended(side, MOST_LINES)
            elif against < PLAUSIBLE_RIVAL:
                yield self._reframed(read_resized(self.picture, reading, side, lines))
        if not rivals or spare_cells(puzzle) is None:
            return
        for top, right, bottom, left in sorted(product(range(3), repeat=4), key=sum)[1:]:
            extent = Patch(top, left, puzzle.rows - top - bottom, puzzle.cols - left - right)
            total = sum(clue.number or 0 for clue in puzzle.clues if extent.holds(*clue.cell))
            if min(extent[2:]) > 2 and total == extent.height * extent.width:
                inner = self._reframed(within(reading.grid, reading.glimpses, extent))
                if len(inner.puzzle.clues) == len(puzzle.clues):  # else it is a part of a board with a wrong clue
                    yield inner
        for side in (rival.side for rival in rivals if rival.lines > 0 and rival.against >= PLAUSIBLE_RIVAL):
            yield from (attempt for attempt in self._extended(side, 1) if spare_cells(attempt.puzzle) == 0)

    def _extended(self, side: int, most: int) -> Iterator[Attempt]:
        reading = self.first.reading
        for _ in range(min(most, MAX_SIDE - (reading.grid.cols if side % 2 else reading.grid.rows))):
            reading = read_resized(self.picture, reading, side, 1)
            yield self._reframed(reading)

    def _reframed(self, reading: Reading) -> Attempt:
        before, after = (f"{grid.rows} × {grid.cols}" for grid in (self.first.reading.grid, reading.grid))
        doubt = f"The board looked like {before}, but its clues fit {after}; check its edges."
        return replace(self._attempt(reading), overruled=doubt)

    def _attempt(self, reading: Reading) -> Attempt:
        return attempt_reading(reading, self.options, self.deadline)
