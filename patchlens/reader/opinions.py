"""Tesseract's opinion of the numbers, as more evidence for the same search."""

from contextlib import suppress
from dataclasses import replace

from patchlens.options import Options
from patchlens.reader import priors
from patchlens.reader.doubts import alternatives_of
from patchlens.reader.grid_reading import Guess
from patchlens.reader.search import Decision, Search
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.model import Cell
from patchlens.vision import levels, tesseract


def with_opinions(decision: Decision, options: Options, deadline: Deadline) -> Decision:
    """With "auto" it is asked about doubtful numbers only, and never goes first. With "tesseract" it reads them all."""
    best, evidence, ocr = decision.best.hypothesis, decision.evidence, options.ocr
    if ocr == "builtin" or decision.refused:
        return decision
    firsts = {cell: guesses[0].content for cell, guesses in best.reading.guesses.items()}
    numbers = {cell: first.number for cell, first in firsts.items() if first and first.number is not None}
    opinions: dict[Cell, int] = {}
    if ocr == "tesseract":
        opinions = _ask(decision, deadline, list(numbers))
    else:
        alternatives = alternatives_of(decision, decision.best.result)
        cells = [
            cell
            for cell, number in numbers.items()
            if any(other and other.number not in (None, number) for other in alternatives.get(cell, ()))
        ]
        if 0 < len(cells) <= priors.MOST_OPINIONS and tesseract.program():
            with suppress(InputError):  # a broken Tesseract only means no second opinion
                opinions = _ask(decision, deadline, cells)
    if not opinions:
        return decision
    heard = {
        cell: _weighed(best.reading.guesses[cell], number, priors.DISSENT[ocr]) for cell, number in opinions.items()
    }
    informed = replace(best.reading, guesses={**best.reading.guesses, **heard})
    return Search(evidence, options.rule, deadline, {best.pose: informed}).run()


def _ask(decision: Decision, deadline: Deadline, cells: list[Cell]) -> dict[Cell, int]:
    try:
        reading = decision.best.hypothesis.reading
        asked = {cell: reading.cells[cell] for cell in cells}
        return tesseract.read_numbers(decision.evidence.picture, reading.grid, asked, deadline.seconds_left)
    finally:
        deadline.check()  # if time ran out, that is the cause of any failure


def _weighed(guesses: list[Guess], number: int, dissent: float) -> list[Guess]:
    first = guesses[0]
    assert first.content is not None
    if number == first.content.number:
        guesses = [
            guess._replace(
                chance=guess.chance * (levels.SLIGHT if guess.content and guess.content.number != number else 1)
            )
            for guess in guesses
        ]
    else:
        guesses = [Guess(first.content._replace(number=number), dissent * first.chance), *guesses]
    return sorted(guesses, key=lambda guess: -guess.chance)
