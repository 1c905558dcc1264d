"""What is known about a board, and why: every struck candidate points to the fact that struck it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Literal

from patchlens.solver.candidates import Candidates
from patchlens.solver.deductions import union
from patchlens.solver.masks import Board, Mask, indices
from patchlens.solver.model import Puzzle

Kind = Literal[
    "fit", "supposed", "searched", "chosen",  # the clue's patch is `cells`
    "reach", "shared", "begun",  # its patch includes `cells`
    "refuted",  # its patch is not `cells`, nor any of `alike`, as `chain` shows
    "joined", "walled",  # some one patch includes `cells`; no patch does
    "no-room", "no-cover", "no-fill",  # it has no candidate; nobody can have `cells`; their clues do not add up to them
]  # fmt: skip

NOBODY = -1
LARGEST_POCKET = 30  # cells: nobody counts more
serials = count()


@dataclass(eq=False)
class Fact:
    """One deduction about a clue, given by its position in the puzzle."""

    kind: Kind
    clue: int
    cells: Mask
    causes: list["Fact"] = field(default_factory=list)
    chain: list["Fact"] = field(default_factory=list)  # forced moves, and last their dead end
    sole: Mask = 0  # of a fit: cells that it must cover, as no other clue reaches them
    alike: tuple[Mask, ...] = ()  # further places that run straight into the same dead end
    serial: int = field(default_factory=lambda: next(serials))  # a fact comes after its causes

    @property
    def places(self) -> bool:
        return self.kind in ("fit", "supposed", "searched", "chosen")

    @property
    def ends(self) -> bool:
        return self.kind in ("no-room", "no-cover", "no-fill")

    @property
    def ruled_out(self) -> tuple[Mask, ...]:
        return (self.cells, *self.alike) if self.kind == "refuted" else ()


class Knowledge:
    """At one moment."""

    def __init__(self, puzzle: Puzzle, candidates: Candidates) -> None:
        self.puzzle, self.board = puzzle, Board(puzzle.rows, puzzle.cols)
        self._clue_cells = union([self.board.bit(*clue.cell) for clue in puzzle.clues])
        reach = [union(own) for own in candidates]
        reachers: list[list[int]] = [[] for _ in range(puzzle.rows * puzzle.cols)]
        for clue, cells in enumerate(reach):
            for index in indices(cells):
                reachers[index].append(clue)
        self._reachers = reachers  # of each cell, on the empty board
        self._neighbours = cache(lambda clue: sorted(set().union(*(reachers[i] for i in indices(reach[clue])))))
        self.left = dict(enumerate(candidates))  # of the unplaced clues
        self.reach = dict(enumerate(reach))
        self.struck: dict[int, dict[Mask, Fact]] = {clue: {} for clue in self.left}
        self.placements: dict[int, Fact] = {}
        self.unclaimed = self.unplaced = self.board.full
        self.owned: dict[int, Mask] = {}  # the cells that facts have given to each unplaced clue
        self._givers: dict[int, tuple[Fact, ...]] = {}  # those facts
        self._stretching = False  # in a supposition, a clue that reaches a cell takes all between in the same move

    def copy(self) -> "Knowledge":
        """The inner lists and dictionaries are shared, and so are never changed in place."""
        twin = object.__new__(Knowledge)
        vars(twin).update({name: value.copy() if type(value) is dict else value for name, value in vars(self).items()})
        return twin

    def trial(self) -> "Knowledge":
        """A copy in which to suppose something."""
        twin = self.copy()
        twin._stretching = True
        return twin

    def supposing(self, clue: int, place: Mask) -> "Knowledge":
        trial = self.trial()
        trial.learn(Fact("supposed", clue, place))
        return trial

    def near(self, clue: int, rings: int) -> "Knowledge":
        """The part of the board around a clue: only the cells of which it knows every clue that reaches them."""
        inner = {clue}
        for _ in range(rings):
            inner |= self._open_neighbours(inner)
        part = self.copy()
        part.left = {other: self.left[other] for other in sorted(self._open_neighbours(inner))}
        part.reach = {other: self.reach[other] for other in part.left}
        part.unclaimed &= union([self.reach.get(other, 0) for other in inner])
        return part

    def _open_neighbours(self, clues: Iterable[int]) -> set[int]:
        return {other for clue in clues for other in self._neighbours(clue) if other in self.left}

    def learn(self, fact: Fact) -> None:
        clue, cells = fact.clue, fact.cells
        if fact.kind == "refuted":
            ruled_out = fact.ruled_out
            self._strike(clue, [mask for mask in self.left[clue] if mask in ruled_out], fact)
        elif fact.kind == "joined":
            for other, own in self.left.items():
                self._strike(other, [mask for mask in own if mask & cells not in (0, cells)], fact)
        elif fact.kind == "walled":
            for other, own in self.left.items():
                self._strike(other, [mask for mask in own if mask & cells == cells], fact)
        elif not fact.ends:
            self._give(fact)

    def _give(self, fact: Fact) -> None:
        clue, cells = fact.clue, fact.cells
        # What a player drew may lie beyond the clue's reach, and so beyond its neighbours.
        rivals = list(self.reach) if cells & ~self.reach[clue] else self._neighbours(clue)
        self._strike(clue, [mask for mask in self.left[clue] if mask & cells != cells], fact)
        givers = self._givers.get(clue, ())
        if self._stretching and fact.kind == "reach" and self.left[clue]:
            home = self.board.bit(*self.puzzle.clues[clue].cell)
            cells = self.board.mask(self.board.around(cells | home | self.owned.get(clue, 0)))
            fact.causes += [earlier for earlier in givers if earlier not in fact.causes]
        self._givers[clue] = (*givers, fact)
        self.owned[clue] = self.owned.get(clue, 0) | cells
        if fact.places:
            self._strike(clue, [mask for mask in self.left[clue] if mask != cells], fact)
            del self.left[clue], self.reach[clue], self.owned[clue], self._givers[clue]
            self.placements[clue] = fact
            self.unplaced &= ~cells
        for other in rivals:
            if other != clue and self.reach.get(other, 0) & cells:
                self._strike(other, [mask for mask in self.left[other] if mask & cells], fact)
        self.unclaimed &= ~cells

    def learn_round(self, facts: list[Fact]) -> None:
        """Facts that were found side by side. It ends where one's clue has no room, before it or after."""
        for fact in facts:
            if not self.left[fact.clue]:
                break
            self.learn(fact)
            if not fact.places and not self.left[fact.clue]:
                break

    def _strike(self, clue: int, masks: list[Mask], fact: Fact) -> None:
        if masks:
            struck = self.struck[clue] = self.struck[clue] | dict.fromkeys(masks, fact)
            self.left[clue] = [mask for mask in self.left[clue] if mask not in struck]
            self.reach[clue] = union(self.left[clue])

    def dead_ends(self) -> list[Fact]:
        ends = [self._about("no-room", clue, 0) for clue, own in self.left.items() if not own]
        lost = self.unclaimed & ~union([self._clue_cells, *self.reach.values()])
        return ends + [self._about_cell("no-cover", NOBODY, cell) for cell in _bits(lost)]

    def conclusions(self) -> list[Fact]:
        """Dead ends if there are any, else the clues with one candidate."""
        return self.dead_ends() or [self._about("fit", c, own[0]) for c, own in self.left.items() if len(own) == 1]

    def pockets(self) -> list[Fact]:
        """Small regions, shut in by patches, whose clues all have numbers that do not add up to them."""
        if self.puzzle.rule != "area":
            return []
        small = [cells for cells in self.board.regions(self.unplaced) if cells.bit_count() <= LARGEST_POCKET]
        wrong = [cells for cells in small if self.area_of_clues(cells) not in (None, cells.bit_count())]
        return [Fact("no-fill", NOBODY, cells) for cells in sorted(wrong, key=int.bit_count)]

    def area_of_clues(self, cells: Mask) -> int | None:
        """None if one of those in these cells has no number."""
        within = set(self.board.cells(cells))
        numbers = [clue.number for clue in self.puzzle.clues if clue.cell in within]
        return None if None in numbers else sum(filter(None, numbers))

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
            for cell in self._telling(clue, reach & sole)
        ]

    def _telling(self, clue: int, cells: Mask) -> Iterator[Mask]:
        """Few of these cells, the most telling first, that narrow the clue's candidates as far as all of them do."""
        own, choices = self.left[clue], list(_bits(cells & ~self._common(clue)))
        while choices:
            covering = [[mask for mask in own if mask & cell] for cell in choices]
            best, own = min(zip(choices, covering, strict=True), key=lambda pair: len(pair[1]))
            yield best
            choices = [cell for cell in choices if not all(mask & cell for mask in own)]

    def shared_cells(self) -> list[Fact]:
        facts = []
        for clue in self.left:
            common = self._common(clue)
            if common.bit_count() > 1 and self._contested(clue, common):
                facts.append(self._about("shared", clue, common))
        return facts

    def _contested(self, clue: int, cells: Mask) -> bool:
        return any(self.reach.get(other, 0) & cells for other in self._neighbours(clue) if other != clue)

    def _common(self, clue: int) -> Mask:
        common = self.reach[clue]
        for mask in self.left[clue]:
            common &= mask
        return common

    def shows(self, fact: Fact) -> bool:
        """Whether a fact that was found elsewhere follows here too."""
        clue, cells = fact.clue, fact.cells
        if fact.kind == "no-fill":
            return True  # it rests on nothing but the patches around it
        if fact.kind == "no-cover":
            return not any(self.reach.get(other, 0) & cells for other in self._reachers[cells.bit_length() - 1])
        own = self.left[clue]
        match fact.kind:
            case "no-room":
                return not own
            case "reach":
                return not self._contested(clue, cells)
            case "shared":
                return self._common(clue) & cells == cells
            case "refuted":
                return all(self.supposing(clue, place).follows(fact.chain) for place in fact.ruled_out if place in own)
        covering = [mask for mask in own if mask & fact.sole == fact.sole]
        return covering == [cells] and not (fact.sole and self._contested(clue, fact.sole))

    def follows(self, facts: Iterable[Fact]) -> bool:
        """Learns them in turn, as long as each shows."""
        for fact in facts:
            if not self.shows(fact):
                return False
            self.learn(fact)
        return True

    def _about(self, kind: Kind, clue: int, cells: Mask) -> Fact:
        """A fact that holds because the clue's other candidates were struck."""
        struck = self.struck[clue].items()
        causes = (fact for mask, fact in struck if kind != "shared" or mask & cells != cells)
        return Fact(kind, clue, cells, list(dict.fromkeys(causes)))

    def _about_cell(self, kind: Kind, clue: int, cell: Mask) -> Fact:
        """A fact that holds because no other clue can still cover the cell."""
        causes: dict[Fact, None] = {}
        for other in self._reachers[cell.bit_length() - 1]:
            if other != clue:
                if other in self.placements:
                    causes[self.placements[other]] = None
                else:
                    causes.update({fact: None for mask, fact in self.struck[other].items() if mask & cell})
        return Fact(kind, clue, cell, list(causes))


def _bits(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield mask & -mask
        mask &= mask - 1
