"""Chooses among the readings of one table: by its stated size, the area sum and the solver."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from patchlens.formats.cells import bad_text
from patchlens.options import Size
from patchlens.rule_guess import with_likely_rule
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.model import Puzzle, Rule
from patchlens.trial import may_be_solvable

SETTLE_BY_SIZE = "put its size on a line above it, such as {}x{}, or give --size"
SETTLE_BY_SIDES = "in place of its size write two lines, such as 'rows {}' and 'cols {}', or give --size"
SETTLE_BY_GRID = "keep only the board's cells, with '.' in each empty one"


class Reading(NamedTuple):
    puzzle: Puzzle | InputError
    how: str  # for a message: "with its first row as labels"
    plain: bool = False  # is taken even with no solution, where no other reading has one
    remote: bool = False  # counts only where no other reading has a solution
    settle: str = SETTLE_BY_GRID


def choose(readings: Iterable[Reading], rule: Rule | None, size: Size | None, hints: set[Size]) -> Puzzle:
    """`size` is the user's word. `hints` come from titles, and only part readings that both have a solution."""
    distinct: dict[Puzzle | InputError, Reading] = {}
    for reading in readings:
        distinct.setdefault(reading.puzzle, reading)
    possible = [reading._replace(plain=True) for reading in distinct.values() if size and _size(reading) == size]
    possible = possible or list(distinct.values())
    valid = [
        reading._replace(puzzle=_ruled(reading.puzzle, rule))
        for reading in possible
        if isinstance(reading.puzzle, Puzzle)
    ]
    if len(possible) == len(valid) == 1 and valid[0].plain:
        standing = valid
    else:
        standing = _solvable(valid)
        standing = [reading for reading in standing if _size(reading) in hints] or standing
    if len(standing) > 1:
        raise _two_readings(*standing[:2])
    chosen = (standing or [reading for reading in possible if reading.plain])[0].puzzle
    if isinstance(chosen, InputError):
        raise chosen
    return chosen if standing else _ruled(chosen, rule)


def _size(reading: Reading) -> Size | None:
    return (reading.puzzle.rows, reading.puzzle.cols) if isinstance(reading.puzzle, Puzzle) else None


def _ruled(puzzle: Puzzle, rule: Rule | None) -> Puzzle:
    return replace(puzzle, rule=rule) if rule else with_likely_rule(puzzle, Deadline())


def _solvable(readings: list[Reading]) -> list[Reading]:
    """Those of the first rank that has any. An area sum that fits is worth more than a guess at the other rule."""

    def rank(reading: Reading) -> tuple[bool, bool]:
        return isinstance(reading.puzzle, Puzzle) and reading.puzzle.rule != "area", reading.remote

    for _, peers in groupby(sorted(readings, key=rank), rank):
        found = [peer for peer in peers if isinstance(peer.puzzle, Puzzle) and may_be_solvable(peer.puzzle, Deadline())]
        if found:
            return found
    return []


def _two_readings(first: Reading, second: Reading) -> InputError:
    one, other = _size(first) or (0, 0), _size(second) or (0, 0)
    by_size = one != other and second.settle == SETTLE_BY_GRID
    advice = SETTLE_BY_SIDES if one == other[::-1] else SETTLE_BY_SIZE
    return bad_text(
        f"The text has two readings with a solution: {one[0]} × {one[1]} {first.how}, and {other[0]} × {other[1]} "
        f"{second.how}; {advice.format(*other) if by_size else second.settle}."
    )
