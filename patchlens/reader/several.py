"""A published puzzle has one solution, so a picture with several was probably misread. This finds where."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from patchlens.reader import priors
from patchlens.reader.doubts import MOST_ALTERNATIVES
from patchlens.reader.hypothesis import Hypothesis
from patchlens.solver.deadline import Budget, Deadline, OutOfTimeError
from patchlens.solver.model import Cell, Clue, Content, Patch, with_cell
from patchlens.solver.phrases import cell_name, content_name
from patchlens.solver.result import Doubt, Result
from patchlens.solver.verdict import decide
from patchlens.words.messages import say

WORK = 4000  # in cells solved


def with_likeliest_misreading(result: Result, best: Hypothesis, deadline: Deadline) -> Result:
    """The message and the first doubt name the cell where another clue would leave just one solution.

    Failing that, it is the least clear of the clues that have another patch in each solution.
    """
    puzzle, chance = best.puzzle, best.reading.chance
    read = {clue.cell: clue.content for clue in puzzle.clues}
    differing = sorted(set(result.patches) ^ set(result.other_patches))
    loose = [(clue, patch) for clue in puzzle.clues for patch in differing if patch.holds(*clue.cell)]

    def odds(cell: Cell, content: Content | None) -> float:
        return max(chance(cell, content), priors.FAINTEST_GUESS) / max(chance(cell, read.get(cell)), 1e-9)

    changes = [(cell, one.content) for cell, own in best.reading.guesses.items() for one in own if not one.unread]
    changes += [(clue.cell, content) for clue, patch in loose for content in _stricter(clue, patch, best)]
    changes = [(cell, content) for cell, content in dict.fromkeys(changes) if content != read.get(cell)]
    settling = defaultdict(list)
    with suppress(OutOfTimeError):
        for cell, content in sorted(changes, key=lambda one: -odds(*one))[: WORK // (puzzle.rows * puzzle.cols)]:
            deadline.check()
            if decide(with_cell(puzzle, cell, content), Budget(priors.SLICES, deadline)).status == "unique":
                settling[cell].append(content)
    cell = next(iter(settling), None) or min((clue.cell for clue, _ in loose), key=lambda one: chance(one, read[one]))
    where, others = cell_name(*cell), [doubt for doubt in result.doubts if doubt[:2] != cell]
    own = next((doubt for doubt in result.doubts if doubt[:2] == cell), None)
    choices = tuple(dict.fromkeys([*settling[cell], *(own.alternatives if own else ())]))[:MOST_ALTERNATIVES]
    message = own.message if own else say("doubt.several", cell=where, clue=content_name(read.get(cell)))
    doubts = (Doubt(*cell, message, choices), *others)
    return replace(result, message=say("verdict.multiple-as-read", cell=where), doubts=doubts)


def _stricter(clue: Clue, patch: Patch, best: Hypothesis) -> Iterator[Content]:
    """The clue with the patch's number, or its shape, if the reader may have missed that."""
    yield Content(patch.number(best.rule), clue.shape)
    if best.reading.has_badges:
        yield Content(clue.number, patch.shape)
