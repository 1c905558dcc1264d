"""Deduces as a person would, and remembers why: every struck candidate points to the fact that struck it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from patchlens.solver.candidates import Candidates
from patchlens.solver.deadline import Deadline
from patchlens.solver.deductions import union
from patchlens.solver.masks import Mask

Kind = Literal["fit", "reach", "shared", "refuted", "supposed", "no-room", "no-cover", "searched"]

NOBODY = -1
_serials = count()


@dataclass(eq=False)
class Fact:
    """One deduction about a clue, given by its position in the puzzle.

    fit, supposed, searched: its patch is `cells`.   reach, shared: its patch includes `cells`.
    refuted: its patch is not `cells`, as `chain` shows.   no-room: it has no candidate.   no-cover: nobody has `cells`.
    """

    kind: Kind
    clue: int
    cells: Mask
    causes: list["Fact"] = field(default_factory=list)
    chain: list["Fact"] = field(default_factory=list)
    serial: int = field(default_factory=lambda: next(_serials))  # a fact comes after its causes

    @property
    def places(self) -> bool:
        return self.kind in ("fit", "supposed", "searched")

    @property
    def ends(self) -> bool:
        return self.kind in ("no-room", "no-cover")


class Knowledge:
    """What is known about a board at one moment."""

    def __init__(self, candidates: Candidates, full: Mask) -> None:
        self.first = candidates
        self.first_reach = [union(own) for own in candidates]
        self.left = dict(enumerate(candidates))  # of the unplaced clues
        self.reach = dict(enumerate(self.first_reach))
        self.struck: dict[int, dict[Mask, Fact]] = {clue: {} for clue in self.left}
        self.placements: dict[int, Fact] = {}
        self.unclaimed = full

    def copy(self) -> "Knowledge":
        """The inner lists and dictionaries are shared, and so are never changed in place."""
        twin = object.__new__(Knowledge)
        vars(twin).update({name: dict(value) if type(value) is dict else value for name, value in vars(self).items()})
        return twin

    def learn(self, fact: Fact) -> None:
        clue, cells = fact.clue, fact.cells
        if fact.kind == "refuted":
            self._strike(clue, [mask for mask in self.left[clue] if mask == cells], fact)
            return
        self._strike(clue, [mask for mask in self.left[clue] if mask & cells != cells], fact)
        if fact.places:
            self._strike(clue, [mask for mask in self.left[clue] if mask != cells], fact)
            del self.left[clue], self.reach[clue]
            self.placements[clue] = fact
        for other in [other for other, reach in self.reach.items() if reach & cells and other != clue]:
            self._strike(other, [mask for mask in self.left[other] if mask & cells], fact)
        self.unclaimed &= ~cells

    def _strike(self, clue: int, masks: list[Mask], fact: Fact) -> None:
        if masks:
            struck = self.struck[clue] = self.struck[clue] | dict.fromkeys(masks, fact)
            self.left[clue] = [mask for mask in self.left[clue] if mask not in struck]
            self.reach[clue] = union(self.left[clue])

    def conclusions(self) -> list[Fact]:
        """Dead ends if there are any, else the clues with one candidate."""
        ends = [self._about("no-room", clue, 0) for clue, own in self.left.items() if not own]
        lost = self.unclaimed & ~union(list(self.reach.values()))
        ends += [self._about_cell("no-cover", NOBODY, cell) for cell in _bits(lost)]
        return ends or [self._about("fit", clue, own[0]) for clue, own in self.left.items() if len(own) == 1]

    def sole_cells(self) -> list[Fact]:
        once = twice = 0
        for reach in self.reach.values():
            twice |= once & reach
            once |= reach
        sole = once & ~twice & self.unclaimed
        return [
            self._about_cell("reach", clue, cell)
            for clue, reach in self.reach.items()
            if reach & sole
            for cell in _bits(reach & sole & ~self._common(clue))
        ]

    def shared_cells(self) -> list[Fact]:
        facts = []
        for clue in self.left:
            common = self._common(clue)
            if common.bit_count() > 1 and any(reach & common for other, reach in self.reach.items() if other != clue):
                facts.append(self._about("shared", clue, common))
        return facts

    def _common(self, clue: int) -> Mask:
        common = self.reach[clue]
        for mask in self.left[clue]:
            common &= mask
        return common

    def _about(self, kind: Kind, clue: int, cells: Mask) -> Fact:
        """A fact that holds because the clue's other candidates were struck."""
        struck = self.struck[clue].items()
        causes = (fact for mask, fact in struck if kind != "shared" or mask & cells != cells)
        return Fact(kind, clue, cells, list(dict.fromkeys(causes)))

    def _about_cell(self, kind: Kind, clue: int, cell: Mask) -> Fact:
        """A fact that holds because no other clue can still cover the cell."""
        causes: dict[Fact, None] = {}
        for other, reach in enumerate(self.first_reach):
            if reach & cell and other != clue:
                if other in self.placements:
                    causes[self.placements[other]] = None
                else:
                    causes.update({fact: None for mask, fact in self.struck[other].items() if mask & cell})
        return Fact(kind, clue, cell, list(causes))


def _bits(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


def grounds(facts: Iterable[Fact], since: int) -> list[Fact]:
    """These facts and all that they rest on, back to a serial number, in order."""
    seen: set[Fact] = set()
    pending = list(facts)
    while pending:
        if (fact := pending.pop()).serial > since and fact not in seen:
            seen.add(fact)
            pending += fact.causes
    return sorted(seen, key=lambda fact: fact.serial)


def next_facts(known: Knowledge, possible: set[Mask], deadline: Deadline) -> list[Fact]:
    """The fewest, simplest facts that lead to one more patch or to a dead end; none where logic stops.

    Candidates in `possible` belong to a solution, so no time is spent on refuting them.
    """
    since, trial = next(_serials), known.copy()
    while not (goals := trial.conclusions()):
        deadline.check()
        facts = trial.sole_cells() or trial.shared_cells() or _refutations(trial, possible, deadline)
        if not facts:
            return []
        for fact in facts:
            trial.learn(fact)
    return min((grounds([goal], since) for goal in goals), key=_effort)


def _effort(facts: list[Fact]) -> tuple[int, int, int]:
    """Fewer steps first; among equals, fewer causes to check, and then the larger patch."""
    return sum(1 + len(fact.chain) for fact in facts), len(facts[-1].causes), -facts[-1].cells.bit_count()


def _refutations(known: Knowledge, possible: set[Mask], deadline: Deadline) -> list[Fact]:
    """The candidates whose supposition fails soonest."""
    for rounds in (0, 1, 2, 4, 8, 16, 10**6):
        found = []
        for clue, own in known.left.items():
            for mask in own:
                deadline.check()
                if mask not in possible and (fact := _refute(known, clue, mask, rounds)):
                    found.append(fact)
        if found:
            return sorted(found, key=lambda fact: len(fact.chain))
    return []


def _refute(known: Knowledge, clue: int, mask: Mask, rounds: int) -> Fact | None:
    supposed, trial = Fact("supposed", clue, mask), known.copy()
    trial.learn(supposed)
    for _ in range(rounds + 1):
        facts = trial.conclusions()
        if facts and facts[0].ends:
            chain = min((grounds([end], supposed.serial) for end in facts), key=len)
            earlier = [cause for link in chain for cause in link.causes if cause.serial < supposed.serial]
            return Fact("refuted", clue, mask, list(dict.fromkeys(earlier)), chain)
        if not (facts := facts or trial.sole_cells() or trial.shared_cells()):
            break
        for fact in facts:
            if not trial.left[fact.clue]:  # an earlier fact of this round has already led to a dead end
                break
            trial.learn(fact)
    return None
