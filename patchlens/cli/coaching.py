"""Steps and hints as text for a terminal, each beside a small board with its marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from patchlens.render.sketch import sketch
from patchlens.solver.coach.explanation import Explanation
from patchlens.solver.coach.hints import Hint
from patchlens.solver.coach.stages import Stage
from patchlens.solver.model import Patch, Puzzle

UNDRAWN = ("look", "which", "remove")  # stages whose marks another board shows too


def explanation_text(explanation: Explanation) -> str:
    parts, placed = [], list[Patch]()
    for number, step in enumerate(explanation.steps, 1):
        shown = _shown(step.stages[-1], explanation.result.puzzle, placed)
        parts.append(f"{number}. {step.technique}: {shown}")
        placed += [step.patch] if step.patch else []
    if explanation.cut_short:
        parts.append("The explanation stops here: the board is too open to reason through in the time allowed.")
    if explanation.difficulty:
        parts.append(f"Difficulty: {explanation.difficulty}\nEffort: {explanation.effort:.0f}")
    return "\n\n".join(parts)


def hint_text(hint: Hint) -> str:
    """All stages at once, with their cases. The last reason and its patch share a board."""
    stages, puzzle, played = list(hint.stages), hint.result.puzzle, hint.result.played
    if hint.state == "next":
        *stages, why, place = stages
        stages.append(replace(place, text=why.text))
    return "\n\n".join(stage.text if stage.kind in UNDRAWN else _shown(stage, puzzle, played) for stage in stages)


def _shown(stage: Stage, puzzle: Puzzle | None, drawn: Sequence[Patch]) -> str:
    if puzzle is None or not stage.marks:
        return stage.text
    where = [f"   {stage.where}"] if stage.where else []
    return "\n".join([stage.text, *where, sketch(puzzle, drawn, stage.marks), *_cases(stage, "   ")])


def _cases(stage: Stage, indent: str) -> Iterator[str]:
    for case in stage.cases:
        yield f"{indent}{case.title}: {case.text} ({case.where.removesuffix('.')})"
        yield from _cases(case, f"{indent}   ")
