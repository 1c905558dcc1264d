"""What a person should check: where the best reading departs from the first, and where a solvable rival differs."""

import math
from collections import defaultdict
from collections.abc import Iterator

from patchlens.reader import priors
from patchlens.reader.grid_reading import Guess
from patchlens.reader.hypothesis import Hypothesis, Trial
from patchlens.reader.out_of_sight import lacking_for_symmetry, out_of_sight
from patchlens.reader.search import Decision
from patchlens.solver.candidates import size_chains
from patchlens.solver.model import Cell, Content, Patch
from patchlens.solver.obstacles import spare_cells
from patchlens.solver.phrases import block_name, cell_name, content_name
from patchlens.solver.result import Doubt, Result
from patchlens.vision import levels
from patchlens.vision.arrays import median
from patchlens.vision.borders import boldness
from patchlens.vision.grids import FEWEST_LINES, SIDES, side_in_picture
from patchlens.words.messages import say

MOST_ALTERNATIVES = 4
MOST_DOUBTS = 5


def doubts_of(decision: Decision, result: Result) -> tuple[Doubt, ...]:
    """`result` is the best reading's, with its fixes."""
    messages = dict.fromkeys(
        [
            *_two_boards(decision, result),
            *out_of_sight(decision),
            *_other_poses(decision),
            *_other_looks(decision),
            *_other_game(decision),
        ]
    )
    whole = [Doubt(None, None, message) for message in list(messages)[: MOST_DOUBTS // 2]]
    return (*whole, *_fewest(list(_cell_doubts(decision, result)), MOST_DOUBTS - len(whole), result))


def _fewest(doubts: list[Doubt], room: int, result: Result) -> list[Doubt]:
    """Where the cells' doubts are too many, those that say least become one.

    On a board with no solution, each doubt that offers another clue stays, as it may be the way to mend it.
    """
    if len(doubts) <= room:
        return doubts
    offering = [doubt for doubt in doubts if doubt.alternatives]
    clues = {clue.cell for clue in result.puzzle.clues} if result.puzzle else set()
    on_clues = [doubt for doubt in doubts if not doubt.alternatives and doubt[:2] in clues]
    kept = (offering + on_clues)[: max(room - 1, 0 if result.patches else len(offering))]
    rest = [
        (row, col)
        for row, col, *_ in doubts
        if row is not None and col is not None and (row, col) not in (one[:2] for one in kept)
    ]
    if len(rest) < 2:
        return doubts
    place = block_name(Patch.around(rest))
    together = Doubt(None, None, say("doubt.many-cells", count=len(rest), block=place))
    return [together, *(doubt for doubt in doubts if doubt in kept)]


def _same_cells(one: Hypothesis, other: Hypothesis) -> bool:
    """Whether the two can be compared cell by cell."""
    poses = [hypothesis.pose._replace(stripped=False) for hypothesis in (one, other)]
    return poses[0] == poses[1] and one.rule == other.rule


def _content(hypothesis: Hypothesis, cell: Cell) -> Content | None:
    return hypothesis.guesses[cell].content if cell in hypothesis.guesses else None


def _cell_doubts(decision: Decision, result: Result) -> Iterator[Doubt]:
    best, first = decision.best.hypothesis, decision.first
    others = alternatives_of(decision, result)
    seen = first if _same_cells(first, best) else best
    lone_blank = _lone_blank(best)
    lacks_a_clue = not decision.best.possible and (spare_cells(best.puzzle) or 0) > 0
    complete, many = _complete(decision), len(best.reading.hidden) > MOST_DOUBTS // 2
    filled = decision.evidence.board(best.pose).filled
    unpaired = _unpaired(decision)
    for cell in sorted({*best.guesses, *seen.guesses, *others, *unpaired}):
        content, where = _content(best, cell), cell_name(*cell)
        before = _content(first, cell) if seen is first else best.reading.guesses.get(cell, [Guess(None, 1)])[0].content
        alternatives = others.get(cell, ())
        if content and best.guesses[cell].unread:
            message = _hidden_clue(where, content, alternatives)
        elif cell in best.reading.hidden and (content or not (complete and (many or filled[cell] > 0))):
            message = say("doubt.covered", cell=where)
        elif cell == lone_blank:
            message = say("doubt.lone-blank", cell=where)
            fitting = [Content(patch.number(best.rule)) for patch in result.patches if patch.holds(*cell)]
            alternatives = tuple(dict.fromkeys([*fitting, *alternatives]))
        elif content != before and not _close_call(decision, cell):
            message = say("doubt.corrected", cell=where, seen=content_name(before), clue=content_name(content))
        elif lacks_a_clue and not content and any(guess.unread for guess in best.reading.guesses.get(cell, ())):
            message = say("doubt.missing-clue", cell=where)
        elif alternatives:
            message = say(
                "doubt.alternative", cell=where, clue=content_name(content), other=content_name(alternatives[0])
            )
        elif cell in unpaired:
            alternatives = (Content(),)
            message = say("doubt.alternative", cell=where, clue=content_name(None), other=content_name(Content()))
        else:
            continue
        yield Doubt(*cell, message, alternatives)


def _unpaired(decision: Decision) -> set[Cell]:
    """The one cell that a symmetric pattern of badges lacks, if it has its own colour. A pale one is easily missed."""
    best = decision.best.hypothesis
    if not best.reading.has_badges or len(best.puzzle.clues) <= levels.FEWEST or _complete(decision):
        return set()
    lacking = lacking_for_symmetry(best.puzzle)
    board = decision.evidence.board(best.pose)
    around = (board.sides.cells == min((row * best.puzzle.cols + col for row, col in lacking), default=-1)).any(axis=0)
    return lacking if len(lacking) == 1 and 2 * board.steps[around].min() > priors.FAINTEST_FILL else set()


def _complete(decision: Decision) -> bool:
    """Whether the best reading is solvable and its areas add up, so that no further clue can lie anywhere."""
    return decision.best.possible and spare_cells(decision.best.hypothesis.puzzle) == 0


def _close_call(decision: Decision, cell: Cell) -> bool:
    """Whether the cell's content is so nearly its first guess that a misprint is no rival to it.

    A wrong shape, or one clue too many or too few, is a rarer misprint than a wrong number.
    """
    best = decision.best.hypothesis
    if cell not in best.changes or not decision.best.possible:
        return False
    first, taken = best.reading.guesses[cell][0], best.changes[cell]
    cost = math.log(first.chance / taken.chance)
    if not (first.content and taken.content):
        return _complete(decision) and cost < priors.MARGIN
    if first.content.number == taken.content.number:
        return cost < priors.MARGIN
    return _beats_a_misprint(decision, cost)


def _beats_a_misprint(decision: Decision, cost: float) -> bool:
    """Whether the areas add up, at a `cost` so small that an unsolvable first reading is no rival."""
    return _complete(decision) and cost < priors.UNSOLVABLE - priors.MARGIN


def _lone_blank(best: Hypothesis) -> Cell | None:
    """The only clue with no number, among bare ones, unless it is plainly a question mark."""
    reading, blanks = best.reading, [clue.cell for clue in best.puzzle.clues if clue.number is None]
    if len(blanks) != 1 or reading.has_badges:
        return None
    if best.guesses[cell := blanks[0]].chance < levels.SURELY or cell not in reading.cells:
        return cell
    usual = median([seen.contrast for seen in reading.cells.values() if seen.clue > 0.5])
    return None if reading.cells[cell].contrast > priors.MOST * usual else cell


def _hidden_clue(cell: str, content: Content, alternatives: tuple[Content | None, ...]) -> str:
    how = "unknown" if content.number is None else "guessed" if alternatives else "deduced"
    return say(f"doubt.hidden.{how}", cell=cell, clue=content_name(content))


def alternatives_of(decision: Decision, result: Result) -> dict[Cell, tuple[Content | None, ...]]:
    """What else the doubtful cells may hold, the likeliest first."""
    best = decision.best.hypothesis
    return {
        cell: tuple(dict.fromkeys(other for other in others if other != _content(best, cell)))[:MOST_ALTERNATIVES]
        for cell, others in _rival_contents(decision, result).items()
    }


def _rival_contents(decision: Decision, result: Result) -> dict[Cell, list[Content | None]]:
    """What the solvable rivals have. Where these are not all known: the fixes, and the guesses that fit the board."""
    best, puzzle = decision.best.hypothesis, decision.best.hypothesis.puzzle
    found = defaultdict(list)
    rivals = (trial for trial in decision.rivals if not _hardly_matters(trial, decision.best))
    for rival in (trial.hypothesis for trial in rivals if _same_cells(trial.hypothesis, best)):
        for cell in {*rival.guesses, *best.guesses}:
            if _content(rival, cell) != _content(best, cell):
                found[cell].append(_content(rival, cell))
    if decision.best.possible and decision.settled:
        return found
    margin = priors.CELL_MARGIN if decision.best.possible else priors.MARGIN
    for cell, (first, *rest) in best.reading.guesses.items():
        near = [guess for guess in rest if math.log(first.chance / guess.chance) < margin]
        if (near or cell in best.reading.hidden) and (_content(best, cell) or not _complete(decision)):
            found[cell] += [fix.clue for fix in result.fixes if fix[:2] == cell]
            found[cell] += [
                content
                for content, _, unread in near
                if not unread and (content is None or size_chains(puzzle.rule, *content, puzzle.rows, puzzle.cols))
            ]
    return found


def _hardly_matters(rival: Trial, best: Trial) -> bool:
    """Whether it is far less likely. Less is enough where it leaves the one solution as it is.

    Any sign that a number is hidden matters.
    """
    if not best.result.patches or any(guess.unread for guess in rival.hypothesis.changes.values()):
        return False
    cells = [{clue.cell for clue in trial.hypothesis.puzzle.clues} for trial in (rival, best)]
    same = best.result.status == "unique" and cells[0] == cells[1] and rival.result.patches == best.result.patches
    behind = (rival.hypothesis.cost + rival.cost - best.hypothesis.cost - best.cost) / 2  # uniqueness counts half
    return behind > (priors.MARGIN / 2 if same else priors.CELL_MARGIN)


def _other_poses(decision: Decision) -> Iterator[str]:
    best = decision.best.hypothesis
    close_call = _beats_a_misprint(decision, best.cost - decision.first.cost)
    for other in [decision.first] * (not close_call) + [trial.hypothesis for trial in decision.rivals]:
        if other.puzzle == best.puzzle:
            continue
        if other.pose.turn != best.pose.turn:
            yield say("doubt.which-way-up")
        elif other.pose.moves != best.pose.moves and other is decision.first and other.size != best.size:
            yield say("doubt.other-size", seen=other.size, size=best.size)
        elif other.pose.moves != best.pose.moves:
            side = next(side for side in range(4) if other.pose.moves[side] != best.pose.moves[side])
            edge = next(name for own, name in enumerate(SIDES) if side_in_picture(own, best.pose.turn) == side)
            yield say(f"doubt.unclear-edge.{edge}", size=best.size)
        elif other.pose.shapes != best.pose.shapes:
            yield say("doubt.needless-shapes")
        elif other.rule != best.rule:
            yield say("doubt.either-rule")


def _other_looks(decision: Decision) -> Iterator[str]:
    best = decision.best.hypothesis
    if best.pose.by_hand:
        yield say("doubt.handwritten")
    icons = [best.reading.cells[clue.cell].icon for clue in best.puzzle.clues if clue.cell in best.reading.cells]
    if sum(icon > 0.5 for icon in icons) > priors.MANY * len(best.puzzle.clues):
        yield say("doubt.icons")


def _two_boards(decision: Decision, result: Result) -> Iterator[str]:
    """Boards that all but touch make one grid, and one puzzle too. Only the line between them is as bold as a frame."""
    odds = decision.evidence.board(decision.best.hypothesis.pose)
    seams = [
        (axis, line)
        for axis, side in enumerate(odds.filled.shape)
        for line in range(FEWEST_LINES, side - FEWEST_LINES + 1)
        if not any(patch[axis] < line < patch[axis] + patch[axis + 2] for patch in result.patches)
    ]
    if (
        not (result.patches and seams)
        or odds.filled.max() > 0
        or (odds.walls > levels.CLEAR).sum() > max(odds.filled.shape)
    ):
        return
    level, upright = boldness(odds.view)
    plain, frame = median([*level[1:-1], *upright[1:-1]]), min(*level[[0, -1]], *upright[[0, -1]])
    least = max(levels.PLAINLY * frame, 1.5 * plain + levels.MARK)
    bold = [
        (axis, line)
        for axis, own in enumerate((level, upright))
        for line in range(1, len(own) - 1)
        if own[line] > least
    ]
    if len(bold) == 1 and bold[0] in seams:
        ((axis, line),) = bold
        name = ("row", "column")[axis]
        yield say(f"doubt.two-boards.{name}", number=line)


def _other_game(decision: Decision) -> Iterator[str]:
    best, other = decision.best, decision.other
    if decision.refused or (best.possible and other.cost < best.hypothesis.cost + priors.MARGIN):
        yield say(f"doubt.other-game.{other.name}", size=best.hypothesis.size)
