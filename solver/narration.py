"""Puts deductions into plain sentences."""

from collections.abc import Mapping
from dataclasses import dataclass

from patchlens.solver.masks import Board
from patchlens.solver.model import Cell, Json, Patch, Puzzle
from patchlens.solver.phrases import block_name, cell_name, clue_name, listed, patch_name, sentence
from patchlens.solver.reasoning import Fact

TECHNIQUES = {
    "fit": "Only fit",
    "reach": "Only reach",
    "shared": "Shared cells",
    "refuted": "Contradiction",
    "searched": "Search",
    "no-room": "Dead end",
    "no-cover": "Dead end",
}
MOST_CAUSES = 3  # named in one sentence; the rest are counted
MOST_LINKS = 6  # of a contradiction's chain


@dataclass(frozen=True)
class Step:
    technique: str
    text: str
    cells: tuple[Cell, ...] = ()
    patch: Patch | None = None
    look: str = ""  # a hint's first stage: where to look, giving nothing away
    focus: Cell | None = None
    why: str = ""  # its second stage: the reason, short of the patch

    def to_dict(self) -> Json:
        return {
            "technique": self.technique,
            "text": self.text,
            "cells": [list(cell) for cell in self.cells],
            "patch": list(self.patch) if self.patch else None,
        }


class Narrator:
    def __init__(self, puzzle: Puzzle, placements: Mapping[int, Fact]) -> None:
        self.puzzle = puzzle
        self.placements = placements  # so far: a finished patch is easier to see than the cells once kept for it
        self.board = Board(puzzle.rows, puzzle.cols)

    def step(self, fact: Fact) -> Step:
        if fact.kind in ("reach", "no-cover"):
            focus = self.board.first_cell(fact.cells)
            look = f"Look at {cell_name(*focus)}: which clues can reach it?"
        else:
            focus = self.puzzle.clues[fact.clue].cell
            look = f"Look at {self._clue(fact)}: where can its patch lie?"
        text = sentence(self._statement(fact))
        why = sentence(self._why_placed(fact)) if fact.places else text
        cells = tuple(self.board.cells(fact.cells)) or (focus,)
        patch = self.board.patch(fact.cells) if fact.places else None
        return Step(TECHNIQUES[fact.kind], text, cells, patch, look, focus, why)

    def _statement(self, fact: Fact) -> str:
        match fact.kind:
            case "fit":
                others = f": any other place would {self._objections(fact)}" if fact.causes else ""
                return f"{self._clue(fact)} fits only as {self._patch(fact)}{others}"
            case "reach":
                return (
                    f"only {self._clue(fact)} can reach {self._cells(fact)}, so its patch covers it{self._given(fact)}"
                )
            case "shared":
                others = f": any place that does not would {self._objections(fact)}" if fact.causes else ""
                return f"{self._clue(fact)} covers {self._cells(fact)} wherever it lies, so no other clue can{others}"
            case "refuted":
                return f"{self._clue(fact)} cannot be {self._patch(fact)}, for then {self._chain(fact)}"
            case "searched":
                return f"trying every remaining case leaves {self._clue(fact)} only {self._patch(fact)}"
            case "no-room":
                others = f": every place would {self._objections(fact)}" if fact.causes else " on the board"
                return f"{self._clue(fact)} fits nowhere{others}"
        return f"no clue can reach {self._cells(fact)}{self._given(fact)}"

    def _why_placed(self, fact: Fact) -> str:
        if fact.kind == "searched":
            return f"no short argument settles {self._clue(fact)}; it takes trying every case"
        if fact.causes:
            return f"{self._clue(fact)} has one place left: any other would {self._objections(fact)}"
        return f"the edges and the other clues leave {self._clue(fact)} just one place"

    def _objections(self, fact: Fact) -> str:
        """What struck the clue's other candidates, as a list of verb phrases."""
        needed = [self._cells(cause) for cause in fact.causes if cause.kind != "refuted" and cause.clue == fact.clue]
        crossed = [self._claim(cause) for cause in fact.causes if cause.clue != fact.clue]
        parts = []
        if needed:
            parts.append(f"miss {_some(needed, 'or', 'another cell that it must cover')}")
        if crossed:
            parts.append(f"cross {_some(crossed, 'or', 'other cells already taken')}")
        if any(cause.kind == "refuted" for cause in fact.causes):
            parts.append("lead to a contradiction shown above")
        return ", or ".join(parts)

    def _given(self, fact: Fact) -> str:
        """What keeps the other clues from a cell."""
        if not fact.causes:
            return ""
        return f": the rest are held back by {_some(list(map(self._limit, fact.causes)), 'and', 'other earlier steps')}"

    def _claim(self, fact: Fact) -> str:
        if fact.clue in self.placements:
            return f"the patch of {self._clue(fact)}"
        return f"{self._cells(fact)} (kept for {self._clue(fact)})"

    def _limit(self, fact: Fact) -> str:
        if fact.kind == "refuted" and fact.clue not in self.placements:
            return f"what was ruled out for {self._clue(fact)}"
        return self._claim(fact)

    def _chain(self, fact: Fact) -> str:
        links = [self._link(link) for link in fact.chain]
        if len(links) > MOST_LINKS:
            links[MOST_LINKS - 2 : -1] = [f"{len(links) - MOST_LINKS + 1} more forced moves would follow"]
        return listed(links) if len(links) != 2 else ", and ".join(links)

    def _link(self, fact: Fact) -> str:
        match fact.kind:
            case "fit":
                return f"{self._clue(fact)} would have to be {self._patch(fact)}"
            case "no-room":
                return f"{self._clue(fact)} would have no room"
            case "no-cover":
                return f"no clue could reach {self._cells(fact)}"
        return f"{self._clue(fact)} would have to cover {self._cells(fact)}"

    def _clue(self, fact: Fact) -> str:
        return clue_name(self.puzzle.clues[fact.clue])

    def _cells(self, fact: Fact) -> str:
        return block_name(self.board.patch(fact.cells))

    def _patch(self, fact: Fact) -> str:
        return patch_name(self.board.patch(fact.cells), self.puzzle)


def _some(items: list[str], conjunction: str, rest: str) -> str:
    items = list(dict.fromkeys(items))
    return listed(items if len(items) <= MOST_CAUSES else [*items[: MOST_CAUSES - 1], rest], conjunction)
