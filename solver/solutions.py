"""Finds a puzzle's solutions, one after another: deductions first, then the SAT solver on what is left."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from patchlens.solver.candidates import Candidates, TooManyCandidatesError, covered, list_candidates
from patchlens.solver.deadline import Budget, Deadline, OutOfTimeError
from patchlens.solver.deductions import DeadEndError, check_region_areas, narrow, union
from patchlens.solver.encoding import Choice, Cover, Spanned, exact_cover, open_reach
from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Patch, Puzzle, Wall

Solution = tuple[Patch, ...]

PREFERENCE_SLICES = 12  # of the SAT solver: the most that is spent on finding a solution with no 1 × 1 patch


@dataclass(frozen=True)
class Plan:
    """How to search. Every plan gives the same verdict; the defaults are the fastest that were measured."""

    deduce_above: int = 64  # cells: a daily Patches board goes straight to the encoding
    span_above: float = 12  # a clue is spanned once its candidates cover its reach this many times over
    list_first: bool = True
    most_covered: float = math.inf  # cells over all candidates; past a finite limit, `TooManyCandidatesError`


FASTEST = Plan()


class Drawn(NamedTuple):
    """A rectangle that a solution must have as a patch or, if it `may_grow`, inside one."""

    patch: Patch
    may_grow: bool = False


Stroke = Drawn | Wall  # one thing that a player has drawn


def solutions(puzzle: Puzzle, deadline: Deadline, plan: Plan, drawn: Sequence[Stroke] = ()) -> Iterator[Solution]:
    """Yields up to two solutions, and may then yield a third that has no needless 1 × 1 patch.

    Only solutions that keep the `drawn` rectangles and walls count.
    """
    board = Board(puzzle.rows, puzzle.cols)
    try:
        candidates = _candidates(puzzle, board, deadline, plan, drawn)
    except DeadEndError:
        return
    if candidates is not None and all(len(own) == 1 for own in candidates) and _deduces(board, plan):
        yield tuple(sorted(board.patch(own[0]) for own in candidates))
        return
    with exact_cover(board, deadline) as cover:
        formula = cover.formula
        placed, choices = _encode(cover, puzzle, board, candidates, plan)
        for choice in choices.values():
            if isinstance(choice, Spanned):  # which knows a clue's reach, but not which candidates were struck
                for stroke in drawn:
                    if isinstance(stroke, Wall):
                        choice.stop_at(stroke)
                    else:
                        choice.keep(*stroke)
        found: list[Solution] = []
        while len(found) < 2 and (model := formula.solve()) is not None:
            chosen = [choice.chosen(model) for choice in choices.values()]
            found.append(tuple(sorted(placed + [patch for patch, _ in chosen])))
            yield found[-1]
            formula.require([-literal for _, literals in chosen for literal in literals])
        if len(found) == 2 and all(needless_singles(puzzle, solution) for solution in found):
            for clue, choice in choices.items():
                if puzzle.clues[clue].number is None:
                    formula.require(choice.not_single())
            formula.deadline = Budget(PREFERENCE_SLICES, deadline)
            with suppress(OutOfTimeError):
                if (model := formula.solve()) is not None:
                    yield tuple(sorted(placed + [choice.chosen(model)[0] for choice in choices.values()]))


def needless_singles(puzzle: Puzzle, solution: Solution) -> int:
    """How many numberless clues have a 1 × 1 patch, which LinkedIn never uses."""
    numberless = {Patch(clue.row, clue.col, 1, 1) for clue in puzzle.clues if clue.number is None}
    return len(numberless.intersection(solution)) if puzzle.rule == "area" else 0


def _deduces(board: Board, plan: Plan) -> bool:
    return board.rows * board.cols > plan.deduce_above


def _candidates(
    puzzle: Puzzle, board: Board, deadline: Deadline, plan: Plan, drawn: Sequence[Stroke]
) -> Candidates | None:
    """Each clue's candidates, or None where they are too many to list."""
    if not plan.list_first:
        return None
    try:
        candidates = list_candidates(puzzle, deadline)
    except TooManyCandidatesError:
        if plan.most_covered < math.inf:
            raise
        return None
    reaches = [union(own) for own in candidates] if drawn else []
    for stroke in drawn:
        deadline.check()
        cells = board.mask(stroke.across if isinstance(stroke, Wall) else stroke.patch)
        for clue in [clue for clue, reach in enumerate(reaches) if reach & cells]:
            candidates[clue] = _keeping(stroke, cells, candidates[clue])
    if _deduces(board, plan):
        candidates = narrow(candidates, board.full, deadline)
        check_region_areas(candidates)
    if plan.most_covered < math.inf and covered(candidates) > plan.most_covered:
        raise TooManyCandidatesError
    return candidates


def _keeping(stroke: Stroke, cells: Mask, masks: list[Mask]) -> list[Mask]:
    if isinstance(stroke, Wall):
        return [mask for mask in masks if mask & cells != cells]
    return [mask for mask in masks if not mask & cells or (mask & cells if stroke.may_grow else mask) == cells]


def _encode(
    cover: Cover, puzzle: Puzzle, board: Board, candidates: Candidates | None, plan: Plan
) -> tuple[list[Patch], dict[int, Choice]]:
    """Returns the patches that are already certain, and the choice of every other clue."""
    placed, free = [], board.full
    choices: dict[int, Choice] = {}
    clues_in_row: list[list[int]] = [[] for _ in range(board.rows)]
    for clue in puzzle.clues:
        clues_in_row[clue.row].append(clue.col)
    for position, clue in enumerate(puzzle.clues):
        cover.formula.deadline.check()
        if candidates is None:
            reach = open_reach(board, clue, clues_in_row)
            choices[position] = cover.spanned(puzzle.rule, clue, reach)
        elif len(own := candidates[position]) == 1 and _deduces(board, plan):
            placed.append(board.patch(own[0]))
            free ^= own[0]
        elif len(own) > plan.span_above and sum(map(int.bit_count, own)) > plan.span_above * union(own).bit_count():
            choices[position] = cover.spanned(puzzle.rule, clue, union(own))
        else:
            choices[position] = cover.listed(own)
    cover.fill(free)
    return placed, choices
