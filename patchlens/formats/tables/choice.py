"""Chooses among the readings of one table, by their costs and by whether they have a solution."""

from collections.abc import Iterable
from dataclasses import replace
from math import prod
from typing import NamedTuple

from patchlens.formats.cells import bad_text
from patchlens.options import Options, Size
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.model import Puzzle, Rule
from patchlens.solver.rule_guess import has_fix, with_likely_rule
from patchlens.solver.trial import may_be_solvable
from patchlens.words.messages import say

LIKELY, USUAL, UNUSUAL = -1, 0, 2  # the costs of one step in reading a table
REMOTE = 20  # a reading that is so much dearer than the cheapest is never taken, but may be asked about
CLEAR_LEAD = 3  # of two readings with a solution, one that is this much cheaper is taken without asking


class Reading(NamedTuple):
    puzzle: Puzzle | InputError
    cost: int = USUAL
    how: str = ""  # for a message: "with its first row as labels"
    doubt: str = ""  # why it is refused if it has no solution
    advice: str = ""  # how to tell it from another reading, where its size would not

    @property
    def size(self) -> Size:
        return (self.puzzle.rows, self.puzzle.cols) if isinstance(self.puzzle, Puzzle) else (0, 0)


def choose(readings: Iterable[Reading], options: Options, sizes: list[Size], line: int, deadline: Deadline) -> Puzzle:
    """The cheapest board with a solution, or else the cheapest reading of all. Of equal costs, the first counts.

    `sizes` are those that the text states, and `line` is where the table starts.
    """

    def is_solvable(reading: Reading) -> bool:
        return isinstance(reading.puzzle, Puzzle) and may_be_solvable(reading.puzzle, deadline)

    distinct: dict[Puzzle | InputError, Reading] = {}
    for reading in sorted(readings, key=lambda one: one.cost):
        distinct.setdefault(reading.puzzle, reading)
    every = [one for one in distinct.values() if one.size == options.size] or list(distinct.values())
    near = [one for one in every if one.cost < every[0].cost + REMOTE]
    near += [] if any(one.size in sizes for one in near) else [one for one in every if one.size in sizes]
    left = [_with_rule(one, options.rule, deadline) for one in near]
    solvable = list(filter(is_solvable, left)) if len(every) > 1 or left[0].doubt else left
    if len(solvable) == 1 and not options.rule:  # a rival need not look like a Sashikaku to be one
        rivals = (one for one in left if one.cost < left[0].cost + UNUSUAL and one not in solvable)
        solvable += filter(is_solvable, (_with_rule(one, "difference", deadline) for one in rivals))
    solvable = [one for one in solvable if one.size in sizes] or solvable
    close = [one for one in solvable[1:] if one.cost < solvable[0].cost + CLEAR_LEAD]
    chosen = solvable[0] if solvable else _mendable(left, deadline)
    if isinstance(chosen.puzzle, Puzzle) and not (solvable or chosen.doubt or chosen.size in sizes):
        others = [one for one in every if one.size not in (chosen.size, (0, 0))]
        remote = (_with_rule(one, options.rule, deadline) for one in others if one not in near)
        close = [*filter(is_solvable, remote)] or (others if others and not has_fix(chosen.puzzle, deadline) else [])
    deadline.check()  # a trial that was cut short says nothing
    if close and solvable:
        larger_first = sorted([chosen, close[0]], key=lambda one: -prod(one.size))
        raise bad_text(say("table.two-readings", **_question(*larger_first)))
    if close:
        raise bad_text(say("table.unsure-reading", line=line, **_question(chosen, close[0])))
    if isinstance(chosen.puzzle, InputError):
        raise chosen.puzzle
    if chosen.doubt and not solvable:
        raise bad_text(chosen.doubt)
    return chosen.puzzle


def _with_rule(reading: Reading, rule: Rule | None, deadline: Deadline) -> Reading:
    if not isinstance(board := reading.puzzle, Puzzle):
        return reading
    return reading._replace(puzzle=replace(board, rule=rule) if rule else with_likely_rule(board, deadline))


def _mendable(readings: list[Reading], deadline: Deadline) -> Reading:
    """A usual board that one change mends, or else the first. Unless that is square, keeping blank rows comes first."""
    tied = [one for one in readings if one.cost <= max(readings[0].cost, USUAL)]
    likeliest = tied if len(set(tied[0].size)) == 1 else sorted(tied, key=lambda one: -one.size[0])
    mendable = (one for one in likeliest if isinstance(one.puzzle, Puzzle) and has_fix(one.puzzle, deadline))
    return next(mendable, tied[0]) if len(tied) > 1 and isinstance(tied[0].puzzle, Puzzle) else tied[0]


def _question(first: Reading, second: Reading) -> dict[str, str]:
    """The names of two readings, and how the user can settle which is meant."""
    rows, cols = second.size
    advice: str
    if len({one.puzzle.rule for one in (first, second) if isinstance(one.puzzle, Puzzle)}) > 1:
        advice = say("settle.state-rule")
    elif second.advice or first.size == second.size:
        advice = second.advice or say("settle.only-cells")
    elif first.size == (cols, rows):
        advice = say("settle.name-sides", rows=cols, cols=rows)
    else:
        advice = say("settle.state-size", rows=rows, cols=cols)
    one, other = (say("table.reading", rows=one.size[0], cols=one.size[1], how=one.how) for one in (first, second))
    return {"one": one, "other": other, "advice": advice}
