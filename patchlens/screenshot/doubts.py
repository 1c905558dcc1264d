"""What a person should check: where the best reading departs from the first, and where a solvable rival differs."""

import math
from collections import defaultdict
from collections.abc import Iterator

from patchlens.screenshot import priors
from patchlens.screenshot.hypothesis import Hypothesis
from patchlens.screenshot.out_of_sight import out_of_sight
from patchlens.screenshot.search import Finding
from patchlens.solver.candidates import size_chains
from patchlens.solver.model import Cell, Content
from patchlens.solver.phrases import cell_name, content_name
from patchlens.solver.result import Doubt, Result
from patchlens.vision.arrays import median
from patchlens.vision.grids import FEWEST_LINES, SIDES

MOST_ALTERNATIVES = 4
MOST_BOARD_DOUBTS = 2


def doubts_of(finding: Finding, result: Result) -> tuple[Doubt, ...]:
    """`result` is the best reading's, with its fixes."""
    messages = dict.fromkeys(
        [*out_of_sight(finding), *_two_boards(finding, result), *_other_frames(finding), *_other_game(finding)]
    )
    whole = [Doubt(None, None, message) for message in list(messages)[:MOST_BOARD_DOUBTS]]
    return (*whole, *_cell_doubts(finding, result))


def _same_cells(one: Hypothesis, other: Hypothesis) -> bool:
    """Whether the two can be compared cell by cell."""
    frames = [hypothesis.frame._replace(stripped=False) for hypothesis in (one, other)]
    return frames[0] == frames[1] and one.rule == other.rule


def _content(hypothesis: Hypothesis, cell: Cell) -> Content | None:
    return hypothesis.guesses[cell].content if cell in hypothesis.guesses else None


def _cell_doubts(finding: Finding, result: Result) -> Iterator[Doubt]:
    best, first = finding.best.hypothesis, finding.first
    others = alternatives_of(finding, result)
    seen = first if _same_cells(first, best) else best
    for cell in sorted({*best.guesses, *seen.guesses, *others}):
        content, where = _content(best, cell), cell_name(*cell)
        before = _content(first, cell) if seen is first else best.reading.guesses[cell][0].content
        alternatives = others.get(cell, ())
        if content and best.guesses[cell].unread:
            logic = f"; the logic says that it is {_a(content)}" if content.number is not None else ""
            message = f"The clue at {where} is hidden or blurred{logic}{', or another' * bool(logic and alternatives)}."
        elif cell in best.reading.hidden:
            message = f"Something that is no clue lies on {where}; check what is under it."
        elif content != before:
            message = f"At {where} the reader saw {_a(before)}, but the board is solvable with {_a(content)}."
        elif alternatives:
            message = f"At {where} the reader saw {_a(content)}, or perhaps {_a(alternatives[0])}."
        else:
            continue
        yield Doubt(*cell, message, alternatives)


def alternatives_of(finding: Finding, result: Result) -> dict[Cell, tuple[Content | None, ...]]:
    """What else the doubtful cells may hold, the likeliest first."""
    best = finding.best.hypothesis
    return {
        cell: tuple(dict.fromkeys(other for other in others if other != _content(best, cell)))[:MOST_ALTERNATIVES]
        for cell, others in _rival_contents(finding, result).items()
    }


def _rival_contents(finding: Finding, result: Result) -> dict[Cell, list[Content | None]]:
    """What the solvable rivals have. Where these are not all known: the fixes, and the guesses that fit the board."""
    best, puzzle = finding.best.hypothesis, finding.best.hypothesis.puzzle
    found = defaultdict(list)
    for rival in (trial.hypothesis for trial in finding.rivals if _same_cells(trial.hypothesis, best)):
        for cell in {*rival.guesses, *best.guesses}:
            if _content(rival, cell) != _content(best, cell):
                found[cell].append(_content(rival, cell))
    if finding.best.possible and finding.settled:
        return found
    for cell, (first, *rest) in best.reading.guesses.items():
        near = [guess for guess in rest if math.log(first.chance / guess.chance) < priors.MARGIN]
        if near or cell in best.reading.hidden:
            found[cell] += [fix.clue for fix in result.fixes if fix[:2] == cell]
            found[cell] += [
                content
                for content, _, unread in near
                if not unread and (content is None or size_chains(puzzle.rule, *content, puzzle.rows, puzzle.cols))
            ]
    return found


def _a(content: Content | None) -> str:
    name = content_name(content)
    return f"an {name}" if name.startswith(("e", "8")) or name in ("11", "18") else f"a {name}"


def _other_frames(finding: Finding) -> Iterator[str]:
    best = finding.best.hypothesis
    for other in (finding.first, *(trial.hypothesis for trial in finding.rivals)):
        if other.puzzle == best.puzzle:
            continue
        if other.frame.turn != best.frame.turn:
            yield "It is unclear which way up the board is; check the numbers."
        elif other.frame.moves != best.frame.moves and other is finding.first:
            yield f"The board looked like {other.size}, but its clues fit {best.size}; check its edges."
        elif other.frame.moves != best.frame.moves:
            side = next(side for side in range(4) if other.frame.moves[side] != best.frame.moves[side])
            edge = SIDES[(side + best.frame.turn) % 4]
            yield f"The board was read as {best.size}, but its {edge} edge is unclear; check it."
        elif other.frame.shapes != best.frame.shapes:
            yield "The clues seem to have shapes, but fit without them; check whether they ask for any."
        elif other.rule != best.rule:
            yield "The board can be solved both by areas and by differences; check the rule."


def _two_boards(finding: Finding, result: Result) -> Iterator[str]:
    """Boards that all but touch make one grid, and one puzzle too. Only the line between them looks different."""
    survey = finding.sight.survey(finding.best.hypothesis.frame)
    for axis, (name, walls) in enumerate((("row", survey.down), ("column", survey.across.T))):
        lines = walls.mean(axis=1)
        for line in range(FEWEST_LINES, len(lines) + 2 - FEWEST_LINES) if result.patches else ():
            crossed = any(patch[axis] < line < patch[axis] + patch[axis + 2] for patch in result.patches)
            drawn = max(walls[: line - 1].max(), walls[line:].max(), survey.filled.max()) > 0
            if not (crossed or drawn) and lines[line - 1] > median(lines) + priors.BORDER_WITHIN:
                yield f"This may be two boards that meet after {name} {line}; if so, crop the picture to one."


def _other_game(finding: Finding) -> Iterator[str]:
    best, other = finding.best, finding.other
    if finding.refused or (best.possible and other.cost < best.hypothesis.cost + priors.MARGIN):
        rival = f"This may be {other.name}" if other.name else "The picture is hard to make out"
        yield f"{rival}; check that the board is {best.hypothesis.size} with these clues."
