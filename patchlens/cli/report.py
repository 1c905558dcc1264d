"""An outcome as text for a terminal."""

from patchlens.cli.jobs import Outcome
from patchlens.pictures.lettering import lettered
from patchlens.solver.explanation import Explanation
from patchlens.solver.phrases import cell_name, content_name
from patchlens.solver.result import Result


def report(outcome: Outcome) -> str:
    result = outcome.result
    parts = [_steps(outcome.explanation)] if outcome.explanation else []
    if result.puzzle and result.patches:
        parts.append(lettered(result.puzzle, result.patches))
    parts.append("\n".join([result.message, *doubt_lines(result), *_fix_lines(result)]))
    return "\n\n".join(filter(None, parts))


def doubt_lines(result: Result) -> list[str]:
    return [f"Doubt: {doubt.message}" for doubt in result.doubts]


def _fix_lines(result: Result) -> list[str]:
    return [
        f"Fix: at {cell_name(row, col)}, {f'put: {content_name(clue)}' if clue else 'remove the clue'}"
        for row, col, clue in result.fixes
    ]


def _steps(explanation: Explanation) -> str:
    lines = [f"{number}. {step.technique}: {step.text}" for number, step in enumerate(explanation.steps, 1)]
    if explanation.cut_short:
        lines.append("The explanation stops here: the board is too open to reason through in the time allowed.")
    if explanation.difficulty:
        lines += ["", f"Difficulty: {explanation.difficulty}"]
    return "\n".join(lines)
