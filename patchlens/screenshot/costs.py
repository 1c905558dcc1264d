"""The parts of a hypothesis's cost: its frame, its reading, its rule and the solver's verdict."""

import math

from patchlens.screenshot import priors
from patchlens.screenshot.hypothesis import Hypothesis
from patchlens.solver.model import Content, Rule
from patchlens.solver.result import Result
from patchlens.vision.grids import Edge, Grid, moved
from patchlens.vision.reading import Reading
from patchlens.vision.sight import Frame, Sight


def of_frame(sight: Sight, frame: Frame) -> float:
    """But for its turn. It needs no reading, so a frame that costs too much is never read."""
    return (
        _of_faintness(sight.grid)
        + _of_extent(sight, frame)
        + priors.CLUE_LEFT_OUT * sight.clues_left_out(frame)
        + priors.STRIPPED * frame.stripped
        + priors.DECORATIVE_SHAPES * (not frame.shapes)
    )


def least_of_other_extents(sight: Sight, frame: Frame) -> float:
    """No frame that has one more edge moved costs less."""
    if sight.bare_badges:
        return 0
    moves = (_of_move(edge, lines) for edge in sight.grid.edges for lines in (-1, 1))
    return _of_faintness(sight.grid) + _of_extent(sight, frame) + min(moves)


def of_turns(sight: Sight) -> list[float]:
    """Against the likeliest."""
    turns = [misfit + priors.TURNED * (turn > 0) for turn, misfit in enumerate(sight.turn_misfits)]
    return [cost - min(turns) for cost in turns]


def _of_faintness(grid: Grid) -> float:
    return priors.FAINT_GRID * max(0, priors.FIRM_GRID - grid.support)


def _of_extent(sight: Sight, frame: Frame) -> float:
    edges = sum(map(_of_move, sight.grid.edges, frame.moves))
    if not sight.grid.edges or (badges := sight.bare_badges) is None:
        return edges
    board = moved(sight.grid.whole, frame.moves)
    down = 2 * (badges.top - board.top) + badges.height - board.height
    across = 2 * (badges.left - board.left) + badges.width - board.width
    return priors.UNSEEN_EDGES * edges + priors.OFF_CENTRE * (abs(down) + abs(across))


def _of_move(edge: Edge, lines: int) -> float:
    against = [-odds for odds in edge.beyond[:lines]] if lines > 0 else edge.within[:-lines]
    return min(sum(max(0, odds) for odds in against), priors.CLEAREST_EDGE) + priors.LINE_MOVED * abs(lines)


def of_reading(reading: Reading) -> float:
    oblong = reading.has_badges and reading.grid.rows != reading.grid.cols
    unread = sum(guesses[0].unread for guesses in reading.guesses.values())
    blanks = not reading.has_badges and Content() in reading.first_clues()
    return (
        of_marks(reading) + priors.OBLONG_PATCHES * oblong + priors.UNREAD_CLUE * unread + priors.BLANK_CLUES * blanks
    )


def of_marks(reading: Reading) -> float:
    """How little they look like a puzzle's clues. A line more or less hardly changes that."""
    clues = reading.first_clues()
    telling = sum(clue != Content() for clue in clues)
    telling += telling > 1 and len(clues) > telling  # beside two that say something, a blank one counts
    return priors.MUDDLE * (1 - reading.clarity) + (priors.SCRAPS[telling] if telling < len(priors.SCRAPS) else 0)


def of_rule(reading: Reading, rule: Rule) -> float:
    if rule == "area":
        return 0
    clues = reading.first_clues()
    if _without_outlier(clues) > priors.SHORT_SUM * reading.grid.rows * reading.grid.cols:
        return priors.DIFFERENCE_WITH_AREAS
    return priors.DIFFERENCE_WITH_BLANKS if any(clue.number is None for clue in clues) else priors.DIFFERENCE


def of_verdict(hypothesis: Hypothesis, result: Result) -> float:
    if result.status != "none":
        return priors.SEVERAL_SOLUTIONS * (result.status == "multiple") + priors.UNNAMED * len(hypothesis.unnamed)
    puzzle = hypothesis.puzzle
    cost = priors.UNSOLVABLE + priors.UNSOLVABLE_SCRAPS * (len(puzzle.clues) < priors.FEWEST_TO_MEND)
    cost += _of_faintness(hypothesis.reading.grid)
    if puzzle.rule == "area":
        clues, cells = [clue.content for clue in puzzle.clues], puzzle.rows * puzzle.cols
        too_many = math.log(max(1, _without_outlier(clues) / cells))
        too_few = 0 if any(clue.number is None for clue in clues) else math.log(cells / min(cells, 1 + _sum(clues)))
        cost += priors.WRONG_SUM * (too_many + too_few) + priors.ZERO_AREA * sum(clue.number == 0 for clue in clues)
    return cost


def _sum(clues: list[Content]) -> int:
    return sum(clue.number or 0 for clue in clues)


def _without_outlier(clues: list[Content]) -> int:
    """The numbers' sum, with the largest, which may be misread, cut down to the next."""
    *rest, second, _ = [0, 0, *sorted(clue.number or 0 for clue in clues)]
    return sum(rest) + 2 * second
