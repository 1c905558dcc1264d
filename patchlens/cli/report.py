"""An outcome as text for a terminal."""

from patchlens.cli.coaching import explanation_text, hint_text
from patchlens.cli.jobs import Outcome
from patchlens.render.text import as_lines, doubt_lines, fix_lines, result_text
from patchlens.words.messages import sentences, sentences_of


def report(outcome: Outcome) -> str:
    result = outcome.result
    if not outcome.hint:
        steps = explanation_text(outcome.explanation) if outcome.explanation else ""
        return as_lines(result_text(result, steps), outcome.advice)
    # That there is one solution is no news to a player.
    message = sentences(*sentences_of(result.message)[1:]) if result.status == "unique" else result.message
    verdict = as_lines(message, *doubt_lines(result), *fix_lines(result), outcome.advice)
    return "\n\n".join(filter(None, [hint_text(outcome.hint), verdict]))
