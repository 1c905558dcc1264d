"""Steps and hints as text for a terminal, each beside a small board with its marks."""

from collections.abc import Iterator
from dataclasses import replace

from patchlens.render.sketch import Board, sketch
from patchlens.render.text import as_lines
from patchlens.solver.coach.explanation import Explanation
from patchlens.solver.coach.hints import Hint
from patchlens.solver.coach.narration import technique_name
from patchlens.solver.coach.stages import Stage, detail_of
from patchlens.words.messages import say, worded

UNDRAWN = ("look", "which", "remove")  # stages whose marks another board shows too


def explanation_text(explanation: Explanation) -> str:
    parts, board = [], Board(puzzle) if (puzzle := explanation.result.puzzle) else None
    for number, step in enumerate(explanation.steps, 1):
        shown = _shown(_in_one(*step.stages[-2:]) if step.patch else step.stages[-1], board)
        parts.append(f"{number}. {worded(technique_name(step.technique))}: {shown}")
        if board and step.patch:
            board.drawn.update(step.patch.cells())
    if explanation.cut_short:
        parts.append(worded(say("report.cut-short")))
    if explanation.difficulty:
        level = say(f"level.{explanation.difficulty}")
        parts.append(as_lines(say("report.difficulty", level=level), say("report.effort", effort=explanation.effort)))
    return "\n\n".join(parts)


def hint_text(hint: Hint) -> str:
    """All stages at once, with their cases. The last reason and its patch share a board."""
    stages, board = list(hint.stages), Board(puzzle, hint.result.played) if (puzzle := hint.result.puzzle) else None
    if hint.state == "next":
        *stages, why, place = stages
        stages.append(replace(_in_one(why, place), text=why.text))
    return "\n\n".join(worded(stage.text) if stage.kind in UNDRAWN else _shown(stage, board) for stage in stages)


def _in_one(why: Stage, place: Stage) -> Stage:
    return replace(place, marks=(*(detail_of(why) or why).marks, *place.marks))


def _shown(stage: Stage, board: Board | None) -> str:
    if board is None or not stage.marks:
        return worded(stage.text)
    where = [f"   {worded(stage.where)}"] if stage.where else []
    drawing = sketch(board, (detail_of(stage) or stage).marks)  # its legend names every sign
    return "\n".join([worded(stage.text), *where, drawing, *_cases(stage, "   ")])


def _cases(stage: Stage, indent: str) -> Iterator[str]:
    for case in () if detail_of(stage) else stage.cases:
        yield indent + worded(say("report.case", title=case.title, text=case.text, where=case.where))
        yield from _cases(case, f"{indent}   ")
