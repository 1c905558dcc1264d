"""Puts deductions into few words, and into marks on the board that carry the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple

from patchlens.solver.candidates import size_chains
from patchlens.solver.coach.grounds import Evidence, Examiner, Rival
from patchlens.solver.coach.knowledge import NOBODY, Fact, Knowledge
from patchlens.solver.coach.reasoning import Plan, merged
from patchlens.solver.coach.stages import GROUNDS, Mark, MarkKind, Stage, as_case, cell_marks, focused
from patchlens.solver.masks import Mask
from patchlens.solver.model import Cell, Json, Patch
from patchlens.solver.phrases import bearing, block_name, cell_name, clue_name, content_name, side_of, where_placed
from patchlens.words.messages import join_with, one_of, say, sentences, worded

# The codes that JSON has as a step's `technique`, in every language. `technique_name` gives the words for one.
TECHNIQUES = {
    "fit": "Only fit",
    "reach": "Only reach",
    "shared": "Shared cells",
    "no-cover": "Stranded cell",  # these three are the dead ends into which a place may run at once
    "no-room": "No room",
    "no-fill": "Pocket",
    "refuted": "Contradiction",
    "searched": "Search",
    "chosen": "Choice",
}
UNARGUED = ("searched", "chosen")
ARGUMENTS = [technique for kind, technique in TECHNIQUES.items() if kind not in UNARGUED]  # the hardest last
DEAD_END = "Dead end"
DIRECTIONS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
MOST_PLACES = 3  # outlined at once: more would hide the board
MOST_NAMED = 3  # marked cells that are spelled out in rows and columns
MOST_SIZES = 4  # that a sentence lists
MOST_SENTENCES = 4  # on a card; forced moves that take more are told in its cases alone
MOST_PROVEN = 20  # clues whose proven cells are all kept on show; past that, only those that the card rests on

Marks = tuple[Mark, ...]


@dataclass(frozen=True)
class Step:
    technique: str
    text: str
    cells: tuple[Cell, ...] = ()
    patch: Patch | None = None
    because: tuple[Cell, ...] = ()  # what the step is about, then every clue and cell that it rests on
    stages: tuple[Stage, ...] = ()  # where to look, why, and the patch if it places one
    ruled_out: tuple[Patch, ...] = ()

    def to_dict(self) -> Json:
        return {
            "technique": self.technique,
            "text": worded(self.text),
            "cells": [list(cell) for cell in self.cells],
            "patch": list(self.patch) if self.patch else None,
            "because": [list(cell) for cell in self.because],
            "ruled_out": [list(patch) for patch in self.ruled_out],
        }


class Sequel(NamedTuple):
    """What follows from a supposition, up to its dead end."""

    end: Fact
    fields: dict[str, object]  # for a sentence about that end
    reasons: list[str]  # one for each forced move
    detail: str  # why the dead end is one
    marks: Marks
    where: list[str]
    cases: tuple[Stage, ...]  # each move, and the end

    @property
    def technique(self) -> str:
        return TECHNIQUES["refuted" if self.cases else self.end.kind]

    def text(self, *opening: str) -> str:
        """For a sequel with forced moves."""
        end = say(f"hint.then-ends.{self.end.kind}", **self.fields)
        whole = [*opening, *self.reasons, end]
        return sentences(*whole) if len(whole) <= MOST_SENTENCES else sentences(*opening, end)


class Narrator:
    def __init__(self, examiner: Examiner) -> None:
        self.examiner, self.puzzle, self.board = examiner, examiner.puzzle, examiner.board
        self.homes = examiner.homes

    def steps(self, known: Knowledge, plan: Plan) -> list[Step]:
        """`known` learns each fact as it is told. What the earlier ones proved stays on the board."""
        steps = []
        for fact in plan:
            evidence = self.examiner.of(known, fact)
            steps.append(self._step(known, fact, evidence, self._proven(known, evidence)))
            known.learn(fact)
        return steps

    def unargued(self, fact: Fact) -> Step:
        """A patch that was searched for, or chosen."""
        name, patch, home = self._name(fact.clue), self.board.patch(fact.cells), self.homes[fact.clue]
        marks = tuple(cell_marks("clue", home, self.board))
        why = _reason(TECHNIQUES[fact.kind], say(f"hint.unargued.{fact.kind}", clue=name), marks)
        text = say(f"hint.unargued-so.{fact.kind}", clue=name)
        return self._told(fact, Evidence(others=self.examiner.clue_cells), why, text, [], patch)

    def _proven(self, known: Knowledge, evidence: Evidence) -> Marks:
        """A patch is a rectangle, so it has all the cells between its clue and those that it is shown to cover."""
        shown = self.board.full if len(known.owned) <= MOST_PROVEN else evidence.cells
        return tuple(
            Mark("proven", self.board.around(cells | self.homes[clue]), self.puzzle.clues[clue].cell)
            for clue, cells in known.owned.items()
            if cells & shown
        )

    def _step(self, known: Knowledge, fact: Fact, evidence: Evidence, backdrop: Marks) -> Step:
        if fact.kind in UNARGUED:
            return self.unargued(fact)
        if fact.kind == "refuted":
            return self._refuting(known, fact, evidence, backdrop)
        subject = 0 if fact.clue == NOBODY else self.homes[fact.clue]
        sole = fact.cells if fact.kind in ("reach", "no-cover") else fact.sole
        rival = self.examiner.rival(known, fact.clue, sole) if sole else None
        shown = (
            Evidence(fact.cells & ~subject, evidence.blockers, evidence.cells) if fact.kind == "shared" else evidence
        )
        marks = (
            *backdrop,
            *self._places("ghost", fact.clue, evidence.ghosts),
            *self._grounds(shown, fact if fact.ends else None, subject, rival),
        )
        where = self._marked(shown.targets)
        where += [say("where.rival", clue=clue_name(self.puzzle.clues[rival.clue]))] if rival else []
        patch = self.board.patch(fact.cells) if fact.places else None
        claim = self._short_of_placing(fact, evidence) if patch else self._narrowing(known, fact, evidence)
        own_sizes = "" if fact.kind in ("reach", "no-cover", "no-fill") else self._sizes(fact.clue)
        full = sentences(own_sizes, claim, self._about_rival(rival, sized=not own_sizes))
        why = _reason(DEAD_END if fact.ends else TECHNIQUES["reach" if sole else fact.kind], full, marks)
        if not patch:
            return self._told(fact, evidence, why, full, where)
        placing = self._placing(fact, evidence, patch)
        text = sentences(own_sizes, placing, self._about_rival(rival, sized=False))
        return self._told(fact, evidence, why, text, where, patch)

    def _told(
        self, fact: Fact, evidence: Evidence, why: Stage, text: str, where: list[str], patch: Patch | None = None
    ) -> Step:
        board = self.board
        about = fact.cells if fact.clue == NOBODY else self.homes[fact.clue]
        if fact.clue != NOBODY:
            where = [say("where.clue", clue=clue_name(self.puzzle.clues[fact.clue])), *where]
        spoken: list[MarkKind] = ["blocker"] if patch and not evidence.targets else []  # "would hit another clue"
        stages = [self._look(fact), focused(replace(why, where=sentences(*where)), *spoken)]
        if patch:
            kept = [mark for mark in why.marks if mark.kind not in (*GROUNDS, "stretch")]
            marks = (Mark("patch", patch, self.puzzle.clues[fact.clue].cell), *kept)
            named = sentences(*where, where_placed(patch, self.puzzle))
            stages.append(Stage("place", say("title.patch"), text, marks, named, place=patch))
        cells = about if fact.ruled_out and why.argument != TECHNIQUES["refuted"] else fact.cells or about
        because = (*board.cells(about), *board.cells(evidence.cells & ~about))
        ruled_out = tuple(map(board.patch, fact.ruled_out))
        return Step(why.argument, text, tuple(board.cells(cells)), patch, because, tuple(stages), ruled_out)

    def _refuting(self, known: Knowledge, fact: Fact, evidence: Evidence, backdrop: Marks) -> Step:
        clue, places, name = fact.clue, fact.ruled_out, self._name(fact.clue)
        subject = cell_marks("clue", self.homes[clue], self.board)
        cases = []
        for label, place in zip(labels(len(places)), places, strict=True):
            supposed = (*backdrop, Mark("supposed", self.board.patch(place), self.puzzle.clues[clue].cell))
            sequel = self.sequel(known.supposing(clue, place), fact.chain, supposed)
            denial = places_denied(name, 1) if fact.alike else self._denial(known, fact)
            if sequel.reasons:
                text = sequel.text(denial, say("hint.would-force", count=len(sequel.reasons)))
            else:
                text = sentences(denial, say(f"hint.would-end.{sequel.end.kind}", **sequel.fields), sequel.detail)
            where = [*self._tried([place]), *sequel.where]
            title, named = say("title.case", label=label), sentences(*where)
            cases.append(Stage("why", title, text, (*sequel.marks, *subject), named, cases=sequel.cases))
        why = replace(cases[0], title=technique_name(sequel.technique), argument=sequel.technique)
        if fact.alike:
            text = sentences(self._denial(known, fact), say(f"hint.would-end.{sequel.end.kind}", **sequel.fields))
            grounds = self._grounds(Evidence(evidence.targets, others=evidence.others), sequel.end, self.homes[clue])
            marks = (*backdrop, *self._places("supposed", clue, places), *grounds)
            why = replace(why, text=text, marks=marks, cases=tuple(as_case(focused(one), one.title) for one in cases))
            where = [*self._tried(places[:MOST_PLACES]), *self._marked(evidence.targets)]
        return self._told(fact, evidence, why, why.text, where)

    def _denial(self, known: Knowledge, fact: Fact) -> str:
        """By what the places have in common, if no other place of the clue has it."""
        clue, name, denied = self.puzzle.clues[fact.clue], self._name(fact.clue), set(fact.ruled_out)
        left = {mask: self.board.patch(mask) for mask in known.left[fact.clue]}
        _, _, height, width = self.board.patch(fact.cells)
        if denied == {mask for mask, patch in left.items() if patch[2:] == (height, width)}:
            return say("hint.not-that-size", clue=name, height=height, width=width)
        for direction, (down, right) in DIRECTIONS.items():
            if denied == {mask for mask, patch in left.items() if patch.holds(clue.row + down, clue.col + right)}:
                return say(f"hint.not-that-way.{direction}", clue=name)
        return places_denied(name, len(denied))

    def sequel(self, trial: Knowledge, chain: Plan, backdrop: Marks) -> Sequel:
        """It uses `trial` up. The `backdrop` shows what is supposed."""
        *moves, end = chain = merged(chain, trial)
        overall = self.examiner.of_chain(trial, chain)
        cases, reasons, where = [], list[str](), list[str]()
        for number, move in enumerate(moves, 1):
            step = self._step(trial, move, self.examiner.of(trial, move), backdrop)
            case = as_case(step.stages[1], say("title.move", number=number))
            if move.kind != "refuted":
                clue, alone = self.puzzle.clues[move.clue], move.cells if move.kind == "reach" else move.sole
                block = self.board.around(move.cells | self.homes[move.clue] | trial.owned.get(move.clue, 0))
                forced = Mark("forced", block, clue.cell, str(number), grows=not move.places)
                backdrop, case = (*backdrop, forced), replace(case, marks=(forced, *case.marks))
                reasons.append(self._move(number, move, alone))
                where.append(say("where.move", number=number, clue=clue_name(clue), block=block_name(block)))
            cases.append(case)
            trial.learn(move)
        last = self._step(trial, end, self.examiner.of(trial, end), backdrop).stages[1]
        cases.append(as_case(last, last.title))
        rival = self.examiner.rival(trial, NOBODY, end.cells) if end.kind == "no-cover" and not moves else None
        detail = self._sizes(end.clue) if end.kind == "no-room" else self._about_rival(rival)
        marks = (*backdrop, *self._grounds(overall, end, rival=rival))
        where += self._marked(overall.targets)
        return Sequel(end, self._fields(trial, end), reasons, detail, marks, where, tuple(cases) if moves else ())

    def _move(self, number: int, move: Fact, alone: Mask) -> str:
        """Why it is forced. `alone` are the cells that only its clue reaches."""
        if not alone:
            return say(f"hint.moves.{move.kind}", number=number, clue=self._name(move.clue))
        cell = cell_name(*self.board.first_cell(alone))
        return say("hint.moves.reach", number=number, clue=self._name(move.clue), count=alone.bit_count(), cell=cell)

    def _fields(self, known: Knowledge, end: Fact) -> dict[str, object]:
        if end.kind == "no-fill":
            return {"count": end.cells.bit_count(), "area": known.area_of_clues(end.cells)}
        return {} if end.clue == NOBODY else {"clue": self._name(end.clue)}

    def _places(self, kind: MarkKind, clue: int, places: Sequence[Mask]) -> list[Mark]:
        patches = [self.board.patch(place) for place in places[:MOST_PLACES]]
        return outlined(kind, patches, self.puzzle.clues[clue].cell) if patches else []

    def _grounds(
        self, evidence: Evidence, end: Fact | None, subject: Mask = 0, rival: Rival | None = None
    ) -> list[Mark]:
        """One mark for each cell of the evidence."""
        marks, ringed = [], subject
        if rival:
            cell, ringed = self.puzzle.clues[rival.clue].cell, subject | self.homes[rival.clue]
            marks += [Mark("stretch", self.board.patch(rival.stretch), cell)] if rival.stretch else []
            marks.append(Mark("rival", Patch(*cell, 1, 1), cell))
        others = (evidence.others | evidence.joined) & ~(evidence.blockers | evidence.targets | ringed)
        return [
            *cell_marks("other", others, self.board),
            *cell_marks("blocker", evidence.blockers & ~(evidence.targets | subject), self.board),
            *cell_marks("pocket" if end and end.kind == "no-fill" else "target", evidence.targets, self.board),
            *marks,
            *cell_marks("clue", subject, self.board),
        ]

    def _look(self, fact: Fact) -> Stage:
        if sole := (fact.cells if fact.kind == "reach" or fact.clue == NOBODY else fact.sole):
            text = say("hint.look-at-cell", cell=cell_name(*self.board.first_cell(sole)))
            marks = cell_marks("target", sole & -sole, self.board)
        else:
            text = say("hint.look-at-clue", clue=clue_name(self.puzzle.clues[fact.clue]))
            marks = cell_marks("clue", self.homes[fact.clue], self.board)
        return Stage("look", say("title.look"), text, tuple(marks))

    def _tried(self, places: Sequence[Mask]) -> list[str]:
        patches = map(self.board.patch, places)
        return [say("where.tried", height=one.height, width=one.width, block=block_name(one)) for one in patches]

    def _marked(self, targets: Mask) -> list[str]:
        names = [cell_name(*cell) for cell in self.board.cells(targets)]
        if len(names) > MOST_NAMED:
            return [say("where.many", count=len(names), first=names[0], last=names[-1])]
        return [say("where.marked", count=len(names), cells=join_with("join.and", names))] if names else []

    def _narrowing(self, known: Knowledge, fact: Fact, evidence: Evidence) -> str:
        match fact.kind:
            case "no-cover":
                return say("hint.no-cover")
            case "no-fill":
                return say("hint.no-fill", **self._fields(known, fact))
            case "reach":
                return say("hint.reach", count=fact.cells.bit_count(), clue=self._name(fact.clue))
            case "shared":
                cells = fact.cells & ~self.homes[fact.clue]
                return say("hint.shared", count=cells.bit_count(), clue=self._name(fact.clue))
        if evidence.targets:
            return say("hint.no-room-covering", count=evidence.targets.bit_count(), clue=self._name(fact.clue))
        return say("hint.no-room", clue=self._name(fact.clue))

    def _placing(self, fact: Fact, evidence: Evidence, patch: Patch) -> str:
        name = self._name(fact.clue)
        if count := evidence.targets.bit_count():
            return say("hint.alone-reaches-so" if fact.sole else "hint.must-cover-so", count=count, clue=name)
        lie = bearing(patch, self.puzzle.clues[fact.clue].cell, self.puzzle)
        return say(f"hint.room-left.{lie}" if evidence.refuted or evidence.joined else f"hint.room.{lie}", clue=name)

    def _short_of_placing(self, fact: Fact, evidence: Evidence) -> str:
        name, clue_cells = self._name(fact.clue), self.examiner.clue_cells
        if count := evidence.targets.bit_count():
            return say("hint.alone-reaches" if fact.sole else "hint.must-cover", count=count, clue=name)
        objections = {
            "clue": evidence.blockers & clue_cells,
            "taken": evidence.blockers & ~clue_cells,
            "joined": evidence.joined,
            "walled": evidence.walled,
            "refuted": evidence.refuted,
        }
        if not (kinds := [kind for kind, holds in objections.items() if holds]):
            return say("hint.fits-one-way", clue=name)
        if len(kinds) > 1 and kinds != ["clue", "taken"]:
            kinds = ["blocked", "refuted"] if evidence.refuted else ["blocked"]
        return say(f"hint.one-place.{'-or-'.join(kinds)}", clue=name)

    def _about_rival(self, rival: Rival | None, *, sized: bool = True) -> str:
        """If `sized`, with its sizes where they are what stops it."""
        if not rival:
            return ""
        side = side_of(self.puzzle.clues[rival.clue].cell, rival.cell)
        sizes = self._sizes(rival.clue) if rival.hindrance in ("size", "room") and sized else ""
        return sentences(say(f"hint.rival.{rival.hindrance}.{side}", clue=self._name(rival.clue)), sizes)

    def _sizes(self, index: int) -> str:
        """What a clue's number allows on this board. Empty where that needs no telling, or is too much to list."""
        puzzle, name = self.puzzle, self._name(index)
        if (number := (clue := puzzle.clues[index]).number) is None:
            return ""
        if puzzle.rule == "difference":
            return say("hint.means-difference" if number else "hint.means-square", clue=name, number=number)
        sizes = [size for chain in size_chains("area", *clue.content, puzzle.rows, puzzle.cols) for size in chain]
        if number < 4 or not sizes:
            return ""
        if len(sizes) > 1 and all(number % divisor for divisor in range(2, number)):
            return say("hint.means-line", clue=name)
        named = [f"{height} × {width}" for height, width in sizes if height <= width or (width, height) not in sizes]
        return say("hint.sizes", clue=name, sizes=one_of(named)) if len(named) <= MOST_SIZES else ""

    def _name(self, clue: int) -> str:
        return content_name(self.puzzle.clues[clue].content)


def outlined(kind: MarkKind, places: Sequence[Patch], clue: Cell) -> list[Mark]:
    """The first few."""
    return [Mark(kind, place, clue) for place in places[:MOST_PLACES]]


def places_denied(clue: str, count: int) -> str:
    how_many = {1: "one", 2: "two", 3: "three"}.get(count, "many")
    return say(f"hint.not-as-shown.{how_many}", clue=clue, count=count)


def technique_name(technique: str) -> str:
    return say(f"technique.{technique.lower().replace(' ', '-')}")


def _reason(technique: str, text: str, marks: Marks) -> Stage:
    return Stage("why", technique_name(technique), text, marks, argument=technique)


def labels(count: int) -> list[str]:
    return [ascii_uppercase[index % 26] * (index // 26 + 1) for index in range(count)]
