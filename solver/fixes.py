"""Looks for single changes that make an unsolvable board solvable.

One suspect at a time gets the candidates of all its one-value changes. Each model of that formula names a fix,
which is then forbidden to get the next.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product
from typing import TypeVar

from patchlens.solver.allowance import Allowance
from patchlens.solver.candidates import (
    Candidates,
    Lister,
    TooManyCandidatesError,
    covered,
    list_candidates,
    size_chains,
)
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.deductions import DeadEndError, check_region_areas, narrow
from patchlens.solver.encoding import exact_cover
from patchlens.solver.masks import Board
from patchlens.solver.model import Cell, Clue, Content, Patch, Puzzle, with_cell
from patchlens.solver.obstacles import spare_cells
from patchlens.solver.phrases import block_name, clue_name
from patchlens.solver.result import Fix, Result
from patchlens.solver.verdict import decide
from patchlens.words.messages import arguments_of, say, sentences

Likelihood = Callable[[Cell, Content | None], float]  # how well a content matches the picture of a cell, 0 to 1
Change = TypeVar("Change")

FIX_WORK = 1_300_000  # units of an `Allowance`: the verdict is known by now, and should not wait long for advice
MOST_COVERED = 500_000  # cells, over all candidates: on a larger formula one slice of the SAT solver can take minutes
MOST_FIXES = 8
MOST_VALUES = 8  # for one clue
SUSPECTS_AT_ONCE = 60  # all clues of a small board; on a large one, those nearest to the trouble go first
HOLE_RANGE = 12  # cells from the trouble within which a missing clue is looked for
MOST_HOLES = 4
HOLE_WORK = 40_000  # for a missing clue, once a wrong value has been found to explain the board
MOST_HOMES = 4  # cells of a hole in which its clue is tried, until one leaves a single solution
NOISE = 1e-3  # likelihoods below this are no evidence


def with_fixes(result: Result, deadline: Deadline, likelihood: Likelihood | None = None) -> Result:
    """Adds fixes, suspects and the region of a missing clue to a result of `none`.

    Either every fix leaves just one solution, or the message says that none was found that does.
    """
    puzzle = result.puzzle
    if result.status != "none" or puzzle is None or not puzzle.clues:
        return result
    search = _Search(puzzle, deadline, likelihood or (lambda cell, content: 0))
    with suppress(OutOfTimeError, TooManyCandidatesError):
        search.run()
    fixes = tuple(search.ranked()[:MOST_FIXES])
    clues = {clue.cell: clue for clue in puzzle.clues}
    suspects = tuple(dict.fromkeys([*(fix[:2] for fix in fixes if fix[:2] in clues), *result.suspects]))
    region = next((search.holes[fix] for fix in fixes[:3] if fix in search.holes), None)
    unnamed = [clue_name(clues[cell]) for cell in suspects[:2] if cell not in result.suspects]
    advice = _check_these(unnamed, also=bool(result.suspects))
    if region and advice:
        first = "missing" if fixes[0] in search.holes else "check"
        advice = say(f"advice.either.{first}-first", check=advice, block=block_name(region))
    elif region:
        advice = say("advice.missing", block=block_name(region))
    message = result.message
    if advice and (cause := arguments_of(message).get("cause")):
        message = say("verdict.none-with-advice", cause=cause, advice=advice)
    if (outcomes := {search.found[fix].status for fix in fixes}) - {"unique"}:
        several = say("verdict.fixes-leave-several" if outcomes == {"multiple"} else "verdict.fixes-may-leave-several")
        message = sentences(message, several)
    return replace(result, message=message, fixes=fixes, suspects=suspects, region=region)


def _check_these(clues: list[str], *, also: bool) -> str:
    """The advice to check one or two clues and, if `also`, the one that the verdict has named. Empty for none."""
    if not clues:
        return ""
    which = ("it-and-" if also else "") + ("two" if clues[1:] else "one")
    return say(f"advice.check.{which}", clue=clues[0], other=clues[-1])


def _change_oddness(before: Content | None, after: Content | None) -> float:
    """Roughly minus the logarithm of how common such a mistake is."""
    if before is None or after is None:
        return 3 if after else 4
    if before.number is not None and after.number is not None and before.number != after.number:
        return 0.6 * math.log1p(abs(after.number - before.number))
    return 0.5 if (after.shape == "any") == (after.number is None) else 0  # most clues give a number or a shape


def _patch_oddness(patch: Patch) -> float:
    """The same for a patch in a solution: setters avoid single cells and long strips."""
    short, long = sorted((patch.height, patch.width))
    return 2.5 if long == 1 else 0.5 * math.log(long / short)


class _Search:
    def __init__(self, puzzle: Puzzle, deadline: Deadline, likelihood: Likelihood) -> None:
        self.puzzle, self.likelihood, self.allowance = puzzle, likelihood, Allowance(puzzle)
        self.deadline = self.allowance.of(FIX_WORK, deadline)
        self.board = Board(puzzle.rows, puzzle.cols)
        self.spare = spare_cells(puzzle)
        self.contents = {clue.cell: clue.content for clue in puzzle.clues}
        self.found: dict[Fix, Result] = {}
        self.holes: dict[Fix, Patch] = {}

    def run(self) -> None:
        candidates = list_candidates(self.puzzle, self.deadline)
        row, col = trouble = self._trouble(candidates)
        clues = self.puzzle.clues
        nearest = sorted(range(len(clues)), key=lambda i: abs(clues[i].row - row) + abs(clues[i].col - col))
        for start in range(0, len(nearest), SUSPECTS_AT_ONCE):
            suspects = nearest[start : start + SUSPECTS_AT_ONCE]
            self._change_one(candidates, suspects)
            if start == 0:
                self._add_one(candidates, trouble)
            for clue in (clues[i] for i in suspects):
                if len(self._unique()) < 3 or self.likelihood(clue.cell, None) > NOISE:
                    self._try(Fix(*clue.cell, None))
            if self.found:
                break
        for row, col, content in self.ranked()[:MOST_FIXES]:
            before = self.contents.get((row, col))
            if before and content and content.number != before.number:
                self._try(Fix(row, col, Content(None, before.shape)))

    def ranked(self) -> list[Fix]:
        """The fixes that leave just one solution or, if there are none, the others. The likeliest comes first."""
        return sorted(self._unique() or self.found, key=self._rank)

    def _unique(self) -> list[Fix]:
        return [fix for fix, result in self.found.items() if result.status == "unique"]

    def _rank(self, fix: Fix) -> tuple[bool, float, float]:
        """A blanked number comes last. Else the picture decides, then how much the outcome is like a published one."""
        before, seen = self.contents.get(fix[:2]), self.likelihood(fix[:2], fix.clue)
        blanked = bool(before and fix.clue and before.number is not None and fix.clue.number is None)
        oddness = _change_oddness(before, fix.clue) + sum(map(_patch_oddness, self.found[fix].patches))
        return blanked, -seen * (seen > NOISE), oddness

    def _trouble(self, candidates: Candidates) -> Cell:
        try:
            for clue, own in zip(self.puzzle.clues, candidates, strict=True):
                if not own:
                    return clue.cell
            check_region_areas(narrow(candidates, self.board.full, self.deadline))
        except DeadEndError as dead_end:
            return self.board.first_cell(dead_end.where)
        return self.board.rows // 2, self.board.cols // 2

    def _try(self, fix: Fix) -> None:
        self.deadline.check()
        if fix in self.found:
            return
        result = decide(with_cell(self.puzzle, fix[:2], fix.clue), self.deadline)
        if result.patches:
            self.found[fix] = result

    def _change_one(self, candidates: Candidates, suspects: list[int]) -> None:
        lister, widened = Lister(self.puzzle), list(candidates)
        for position in suspects:
            looser = (lister.candidates(loose) for loose in self._loosened(self.puzzle.clues[position]))
            widened[position] = list(dict.fromkeys(chain(candidates[position], *looser)))
        try:  # settles the far parts of a large board once, for all suspects
            widened = narrow(widened, self.board.full, self.deadline)
        except DeadEndError:
            return
        strict = [list(set(own).intersection(left)) for own, left in zip(candidates, widened, strict=True)]
        for position in suspects:
            clue, changes = self.puzzle.clues[position], {}
            for mask in set(widened[position]).difference(strict[position]):
                patch = self.board.patch(mask)
                number = None if clue.number is None else patch.number(self.puzzle.rule)
                changes[patch] = Content(number, "any" if clue.shape == "any" else patch.shape)
            others = strict[:position] + strict[position + 1 :]
            for content in islice(self._workable(others, changes, self.deadline), MOST_VALUES):
                self._try(Fix(*clue.cell, content))
                if content.shape != clue.shape:
                    self._try(Fix(*clue.cell, Content(clue.number)))

    def _loosened(self, clue: Clue) -> Iterator[Clue]:
        """The clue with its number freed, and with its shape freed, as far as the area sum allows."""
        if clue.number is not None and self.spare != 0:
            yield clue._replace(number=None if self.spare is None else clue.number + self.spare)
        if clue.shape != "any" and not self.spare:
            yield clue._replace(shape="any")

    def _add_one(self, candidates: Candidates, trouble: Cell) -> None:
        if self.spare is not None and self.spare <= 0:
            return
        board = self.board
        sides = (min(side, HOLE_RANGE) if self.spare is None else side for side in (board.rows, board.cols))
        sizes = chain(*size_chains("area", self.spare, "any", *sides))
        near = product(*(range(max(0, at - HOLE_RANGE), at + HOLE_RANGE) for at in trouble))
        within = sum(board.bit(row, col) for row, col in near if col < board.cols) & board.full
        holes = {hole: hole for hole in map(board.patch, Lister(self.puzzle).holes(sizes, within))}
        deadline = self.allowance.of(HOLE_WORK, self.deadline) if self._unique() else self.deadline
        with suppress(OutOfTimeError):
            for hole in islice(self._workable(candidates, holes, deadline), MOST_HOLES):
                content = Content(hole.number(self.puzzle.rule))
                self._fill(hole, content)

    def _fill(self, hole: Patch, content: Content) -> None:
        """Puts a clue in the hole's likeliest cell or, if that leaves several solutions, in one that does not."""
        homes = sorted(hole.cells(), key=lambda cell: -self.likelihood(cell, content))[:MOST_HOMES]
        for index, cell in enumerate(homes):
            self.holes[fix := Fix(*cell, content)] = hole
            self._try(fix)
            if fix in self._unique():
                return
            if index:  # one fix that leaves several is enough for a hole
                self.found.pop(fix, None)

    def _workable(self, others: Candidates, changes: dict[Patch, Change], deadline: Deadline) -> Iterator[Change]:
        """The changes whose patch, with one candidate of each other clue, can tile the board."""
        try:
            candidates = narrow([[self.board.mask(patch) for patch in changes], *others], self.board.full, deadline)
        except DeadEndError:
            return
        if covered(candidates) > MOST_COVERED:
            raise TooManyCandidatesError
        with exact_cover(self.board, deadline) as cover:
            changed, *_ = map(cover.listed, candidates)
            cover.fill(self.board.full)
            while (model := cover.formula.solve()) is not None:
                change = changes[changed.chosen(model)[0]]
                yield change
                for variable, patch in changed.patches.items():
                    if changes[patch] == change:
                        cover.formula.require([-variable])
