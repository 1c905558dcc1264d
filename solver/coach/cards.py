"""Lays the steps to one patch out as cards: like cases on one card, and of a long proof only the point."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from patchlens.solver.coach.narration import TECHNIQUES, Step, labels, outlined, places_denied
from patchlens.solver.coach.stages import Mark, Stage
from patchlens.solver.model import Clue, Puzzle
from patchlens.solver.phrases import clue_name, content_name
from patchlens.words.messages import say, sentences

MOST_CARDS = 7  # of reasons for one patch


def cards(steps: Sequence[Step], puzzle: Puzzle) -> list[Stage]:
    """Where to look, the reasons, and the patch."""
    clues = {clue.cell: clue for clue in puzzle.clues}
    told, last = [step for step in steps if not _already_shown(step)], steps[-1]
    reasons = []
    for clue, run in groupby(told, key=lambda step: step.technique == TECHNIQUES["refuted"] and step.because[0]):
        alike = list(run)
        reasons += [_together(alike, clues[clue])] if clue and len(alike) > 1 else [step.stages[1] for step in alike]
    if len(reasons) <= MOST_CARDS:
        return [told[0].stages[0], *reasons, last.stages[-1]]
    point = _point(last, content_name(clues[last.because[0]].content), reasons[:-1])
    return [last.stages[0], point, reasons[-1], last.stages[-1]]


def _already_shown(step: Step) -> bool:
    """Shared cells that lie between a clue and a cell that it is known to cover are on the board by then."""
    proven = (mark.patch for mark in _marks(step.stages[1], "proven") if mark.clue == step.because[0])
    return step.technique == TECHNIQUES["shared"] and any(set(step.cells) <= set(part.cells()) for part in proven)


def _together(steps: list[Step], clue: Clue) -> Stage:
    whys = [step.stages[1] for step in steps]
    places = outlined("supposed", [step.ruled_out[0] for step in steps], clue.cell)
    marks = (*_marks(whys[0], "proven"), *places, *_marks(whys[0], "clue"))
    titles = (say("title.case", label=label) for label in labels(len(whys)))
    cases = tuple(replace(why, title=title) for why, title in zip(whys, titles, strict=True))
    text = sentences(places_denied(content_name(clue.content), len(steps)), say("hint.each-fails"))
    return Stage("why", whys[0].title, text, marks, say("where.clue", clue=clue_name(clue)), cases=cases)


def _point(last: Step, name: str, proof: list[Stage]) -> Stage:
    why, by_cell = last.stages[1], last.technique == TECHNIQUES["reach"]
    point = say("hint.long-for-cell", clue=name) if by_cell else say("hint.long-for-clue", clue=name)
    marks = (*(last.stages[0].marks if by_cell else ()), *_marks(why, "clue"))
    text = sentences(point, say("hint.long-proof", count=len(proof)))
    return Stage("why", say("title.long"), text, marks, why.where, cases=tuple(proof))


def _marks(stage: Stage, kind: str) -> Iterator[Mark]:
    return (mark for mark in stage.marks if mark.kind == kind)
