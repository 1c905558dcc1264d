"""Finds the few clues and cells that a fact rests on, so that a person can check it without the rest of the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product
from typing import Literal, NamedTuple

from patchlens.solver.candidates import Size, size_chains
from patchlens.solver.coach.knowledge import NOBODY, Fact, Knowledge
from patchlens.solver.deductions import union
from patchlens.solver.masks import Board, Mask, indices
from patchlens.solver.model import Cell, Patch, Puzzle

FEW_CLUES = 100  # with more open than this, nobody takes in the whole board at once


@dataclass
class Evidence:
    targets: Mask = 0  # cells that must be covered; in a dead end, the cell or clue that is left out
    blockers: Mask = 0  # clues, and cells known to be another's, that stand in the way
    others: Mask = 0  # further clues that take part, and the cells that hold them back
    joined: Mask = 0  # drawn rectangles with no clue, which no patch may split
    walled: bool = False  # it rests on a wall that the player drew
    refuted: bool = False  # it rests on an earlier contradiction
    ghosts: list[Mask] = field(default_factory=list)  # the clue's other places, the nearest misses first

    @property
    def cells(self) -> Mask:
        return self.targets | self.blockers | self.others | self.joined


Hindrance = Literal["size", "clue", "taken", "room", "ruled-out"]


class Rival(NamedTuple):
    """The open clue nearest to a cell that it cannot have."""

    clue: int
    cell: Cell
    hindrance: Hindrance
    stretch: Mask  # its best try, if it has one


class Examiner:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.board = Board(puzzle.rows, puzzle.cols)
        self.homes = [self.board.bit(*clue.cell) for clue in puzzle.clues]
        self.clue_cells = union(self.homes)
        self._horizons = horizons = [self._horizon(clue) for clue in range(len(puzzle.clues))]
        rows = [self.board.mask(Patch(row, 0, 1, puzzle.cols)) for row in range(puzzle.rows)]
        self._in_sight = cache(lambda row: [clue for clue, cells in enumerate(horizons) if cells & rows[row]])

    def along(self, known: Knowledge, facts: Sequence[Fact]) -> list[Evidence]:
        """The evidence for each fact, given those before it."""
        found = [self.of(known, facts[0])]
        known = known.copy() if len(facts) > 1 else known
        for before, fact in pairwise(facts):
            known.learn(before)
            found.append(self.of(known, fact))
        return found

    def of_chain(self, known: Knowledge, chain: Sequence[Fact]) -> Evidence:
        """All that some forced moves and their dead end rest on."""
        links, end = self.along(known, chain), chain[-1]
        targets = end.cells or self.homes[end.clue]
        movers = union([self.homes[link.clue] for link in chain if link.clue != NOBODY])
        movers |= union([known.owned.get(link.clue, 0) for link in chain if link.kind == "reach"])  # they stretch
        blockers = links[-1].blockers
        return Evidence(targets, blockers, (union([link.cells for link in links]) | movers) & ~(targets | blockers))

    def of(self, known: Knowledge, fact: Fact) -> Evidence:
        if fact.kind == "refuted":
            cases = [self.of_chain(known.supposing(fact.clue, place), fact.chain) for place in fact.ruled_out]
            blockers, others = union([case.blockers for case in cases]), union([case.others for case in cases])
            return Evidence(cases[0].targets, blockers, others & ~blockers)
        if fact.kind == "no-fill":
            return Evidence(targets=fact.cells)
        if fact.kind in ("searched", "chosen"):
            return Evidence(others=self.clue_cells)
        sole = fact.cells if fact.kind in ("reach", "no-cover") else fact.sole
        evidence = Evidence(targets=sole)
        blocked = [hit for index in indices(sole) for hit in self._keep_rivals_off(known, fact.clue, index, evidence)]
        if fact.kind not in ("reach", "no-cover"):
            blocked += self._rule_out_places(known, fact, evidence)
        evidence.blockers = self._fewest_cells(blocked, sole or self.homes[fact.clue])
        return evidence

    def rival(self, known: Knowledge, owner: int, cells: Mask) -> Rival | None:
        """The other clue that is likeliest to cover one of these cells, with the reason why it cannot."""
        clues, board = self.puzzle.clues, self.board
        distances = [
            (abs(clues[rival].row - row) + abs(clues[rival].col - col), not self._horizons[rival] & bit, rival, bit)
            for row, col in board.cells(cells)
            for bit in [board.bit(row, col)]
            for rival in self._around(known, row)
            if rival != owner
        ]
        if not distances:
            return None
        *_, clue, bit = min(distances)
        cell, taken = board.first_cell(bit), self._taken(known, clue)
        core = board.around(self.homes[clue] | known.owned.get(clue, 0) | bit)
        if not (places := list(self._places(clue, core, taken))):
            return Rival(clue, cell, "size", 0)
        if between := board.mask(core) & taken:
            return Rival(clue, cell, "clue" if between & self.clue_cells else "taken", board.mask(core))
        best = min(places, key=lambda place: (place & taken).bit_count())
        return Rival(clue, cell, "room" if best & taken else "ruled-out", best)

    def _around(self, known: Knowledge, row: int) -> list[int]:
        """The open clues; on a large board, only those that come near this row."""
        if len(known.left) <= FEW_CLUES:
            return list(known.left)
        return [clue for clue in self._in_sight(row) if clue in known.left]

    def _rule_out_places(self, known: Knowledge, fact: Fact, evidence: Evidence) -> list[Mask]:
        """For each place of the fact's clue that the fact denies, the cells that could be said to block it."""
        home, taken = self.homes[fact.clue], self._taken(known, fact.clue)
        evidence.targets |= known.owned.get(fact.clue, 0) & ~home
        places = self._places(fact.clue, self.board.around(home | evidence.targets), taken)
        if fact.kind == "shared":
            denied = [place for place in places if place & fact.cells != fact.cells]
        else:
            denied = [place for place in places if place != fact.cells]
        evidence.ghosts = sorted(denied, key=lambda place: (place & taken).bit_count())
        return self._blocked(known, fact.clue, denied, evidence)

    def _keep_rivals_off(self, known: Knowledge, owner: int, index: int, evidence: Evidence) -> list[Mask]:
        """For each place in which another clue would cover this cell, the cells that could be said to block it."""
        row, col = divmod(index, self.board.cols)
        blocked, cell = [], 1 << index
        for rival in [rival for rival in self._around(known, row) if self._horizons[rival] & cell and rival != owner]:
            clue = self.puzzle.clues[rival]
            span = Patch(min(row, clue.row), min(col, clue.col), abs(row - clue.row) + 1, abs(col - clue.col) + 1)
            taken = self._taken(known, rival)
            if between := self.board.mask(span) & taken:
                blocked.append(between)
                continue
            own = self.homes[rival] | known.owned.get(rival, 0)
            evidence.others |= own
            places = self._places(rival, self.board.around(own | cell), taken)
            blocked += self._blocked(known, rival, list(places), evidence)
        return blocked

    def _blocked(self, known: Knowledge, clue: int, places: list[Mask], evidence: Evidence) -> list[Mask]:
        """What each place runs into. One that runs into nothing was struck for a reason that the evidence notes."""
        taken = self._taken(known, clue)
        for cause in (known.struck[clue][place] for place in places if not place & taken):
            evidence.refuted |= cause.kind == "refuted"
            evidence.walled |= cause.kind == "walled"
            evidence.joined |= cause.cells if cause.kind == "joined" else 0
        return [place & taken for place in places if place & taken]

    def _taken(self, known: Knowledge, clue: int) -> Mask:
        return (self.clue_cells | self.board.full ^ known.unclaimed) & ~(self.homes[clue] | known.owned.get(clue, 0))

    def _sizes(self, clue: int) -> list[list[Size]]:
        return size_chains(self.puzzle.rule, *self.puzzle.clues[clue].content, self.board.rows, self.board.cols)

    def _horizon(self, clue: int) -> Mask:
        """The cells that a clue could reach on an empty board."""
        board, (row, col), cells = self.board, self.puzzle.clues[clue].cell, 0
        for height, width in (chain[-1] for chain in self._sizes(clue)):
            top, left = max(0, row - height + 1), max(0, col - width + 1)
            bottom, right = min(board.rows, row + height), min(board.cols, col + width)
            cells |= board.mask(Patch(top, left, bottom - top, right - left))
        return cells

    def _places(self, clue: int, core: Patch, taken: Mask) -> Iterator[Mask]:
        """The clue's rectangles around `core`, other clues or not.

        Once a size is blocked everywhere, larger ones are left out: whatever blocks the one blocks the others.
        """
        board, hopeless = self.board, list[Size]()
        for chain in self._sizes(clue):
            for height, width in (size for size in chain if _holds(size, core[2:])):
                if any(_holds((height, width), size) for size in hopeless):
                    break
                tops = range(max(0, core.top + core.height - height), min(core.top, board.rows - height) + 1)
                lefts = range(max(0, core.left + core.width - width), min(core.left, board.cols - width) + 1)
                block = board.block(height, width)
                places = [block << top * board.cols + left for top, left in product(tops, lefts)]
                yield from places
                if all(place & taken for place in places):
                    hopeless.append((height, width))

    def _fewest_cells(self, groups: list[Mask], near: Mask) -> Mask:
        """A set with a cell of every group and none to spare. Cells in many groups come first, then near ones."""
        row, col = self.board.first_cell(near)
        chosen, unmet = [], sorted(set(groups), key=lambda group: (group.bit_count(), group))
        while unmet:
            cells = sorted(self.board.cells(unmet[0]), key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))
            bits = [self.board.bit(*cell) for cell in cells]
            chosen.append(max(bits, key=lambda bit: sum(1 for group in unmet if group & bit)))
            unmet = [group for group in unmet if not group & chosen[-1]]
        kept = union(chosen)
        for bit in chosen:
            if all(group & (kept ^ bit) for group in groups):
                kept ^= bit
        return kept


def _holds(size: Size, other: Size) -> bool:
    return size[0] >= other[0] and size[1] >= other[1]
