"""What each kind of pupil means to draw."""

from collections.abc import Iterator
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from benchmarks.pupils.walls import Region, bounds, inner_walls, runs, walls_around
from patchlens.solver.model import Patch, Puzzle, Wall

MISTAKES = ("wall-off", "too-short", "misplaced", "l-shape", "stray-wall", "extra-side", "wrong-side")
PUPILS = (*["done"] * 4, *["part-done"] * 3, "untouched", *MISTAKES)


class Plan(NamedTuple):
    regions: list[Region]
    loose: frozenset[Wall] = frozenset()  # walls that are drawn besides those of the regions
    gaps: frozenset[Wall] = frozenset()  # walls of the regions that are left out

    def walls(self, puzzle: Puzzle) -> set[Wall]:
        return (walls_around(self.regions, puzzle) | self.loose) - self.gaps


def plan_of(pupil: str, puzzle: Puzzle, solution: list[Region], rng: Random) -> Plan | None:
    """The pupil's plan, or None if this puzzle has no room for that mistake."""
    right, some = walls_around(solution, puzzle), rng.sample(solution, rng.randint(1, max(1, len(solution) * 2 // 3)))
    wrong = [wall for wall in inner_walls(puzzle) if wall not in right]
    if pupil in ("done", "untouched"):
        return Plan(solution if pupil == "done" else [])
    if pupil == "part-done":
        lines = [line for region in solution if region not in some for line in runs(walls_around([region], puzzle))]
        return Plan(some, frozenset().union(*rng.sample(lines, min(len(lines), rng.choice((0, 0, 1, 2, 3))))))
    if pupil == "stray-wall":
        return Plan(some, frozenset(stray_line(set(wrong), rng)))
    if pupil == "extra-side":
        return Plan(solution, frozenset([rng.choice(wrong)]))
    if pupil == "wrong-side":
        plans = [Plan(solution, frozenset([a]), frozenset([b])) for a in wrong for b in _beside(a) if b in right]
    elif pupil in ("wall-off", "l-shape"):
        plans = list(_handovers(puzzle, solution, whole_side=pupil == "wall-off"))
    else:
        rivals = _rivals(puzzle, solution, short=pupil == "too-short")
        plans = [Plan([rival, *(region for region in some if not region & rival)]) for rival in rivals]
    return rng.choice(plans) if plans else None


def stray_line(free: set[Wall], rng: Random) -> list[Wall]:
    """Up to four of these walls that lie end to end."""
    return rng.choice(runs(free))[: rng.randint(2, 4)] if free else []


def _beside(wall: Wall) -> list[Wall]:
    row, col, side = wall
    return [Wall(row + step * (side == "below"), col + step * (side == "right"), side) for step in (-1, 1)]


def _is_rectangle(region: Region) -> bool:
    return len(region) == bounds(region).number("area")


def _handovers(puzzle: Puzzle, solution: list[Region], whole_side: bool) -> Iterator[Plan]:
    """Yields finished sheets on which one patch has taken from its neighbour a whole side, or else a corner cell."""
    clues = {clue.cell for clue in puzzle.clues}
    for (giver, taker), (down, across) in product(permutations(solution, 2), ((0, 1), (1, 0), (0, -1), (-1, 0))):
        if not (touching := giver & {(row + down, col + across) for row, col in taker}):
            continue
        top, left, height, width = bounds(giver)
        corners = touching & set(product((top, top + height - 1), (left, left + width - 1)))
        for part in [touching] if whole_side else [frozenset([cell]) for cell in sorted(corners)]:
            if not part & clues and whole_side == (_is_rectangle(giver - part) and _is_rectangle(taker | part)):
                yield Plan([giver - part, taker | part, *(one for one in solution if one not in (giver, taker))])


def _rivals(puzzle: Puzzle, solution: list[Region], short: bool) -> Iterator[Region]:
    """Yields rectangles around one clue: its patch less a row or a column, or else one that suits it but lies wrong."""
    board = Patch(0, 0, puzzle.rows, puzzle.cols)
    for clue in puzzle.clues:
        own = bounds(next(region for region in solution if clue.cell in region))
        _, _, height, width = own
        sizes = [(height - 1, width), (height, width - 1)] if short else [(height, width), (width, height)]
        for size in sizes:
            for up, back in Patch(0, 0, *size).cells():
                patch = Patch(clue.row - up, clue.col - back, *size)
                fits = own.contains(patch) if short else board.contains(patch) and patch.suits(clue, puzzle.rule)
                if fits and patch != own and sum(patch.holds(*other.cell) for other in puzzle.clues) == 1:
                    yield frozenset(patch.cells())
