"""The parts of a hypothesis's cost: its pose, its reading, its rule and the solver's verdict."""

import math
from collections import Counter

from patchlens.reader import priors
from patchlens.reader.grid_reading import Reading
from patchlens.reader.hypothesis import Hypothesis
from patchlens.solver.model import Content
from patchlens.solver.result import Result
from patchlens.solver.rule_guess import sum_without_outlier
from patchlens.vision import levels
from patchlens.vision.evidence import GridEvidence, Pose
from patchlens.vision.grids import Edge, Grid, moved
from patchlens.vision.views import MIRRORED, TURNS


def of_pose(evidence: GridEvidence, pose: Pose) -> float:
    """But for its turn. It needs no reading, so a pose that costs too much is never read."""
    return (
        of_faintness(evidence.grid)
        + _of_extent(evidence, pose)
        + priors.MARGIN * evidence.clues_left_out(pose)  # so that such a pose never convinces
        + priors.UNUSUAL * (pose.stripped + (not pose.shapes) + pose.by_hand)
    )


def least_of_other_extents(evidence: GridEvidence, pose: Pose) -> float:
    """No pose that has one more edge moved costs less."""
    if evidence.bare_badges:
        return 0
    moves = (_of_move(edge, lines) for edge in evidence.grid.edges for lines in (-1, 1))
    return of_faintness(evidence.grid) + _of_extent(evidence, pose) + min(moves)


def of_turns(evidence: GridEvidence) -> list[float]:
    """Against the likeliest. A picture that is both turned and mirrored is unusual twice."""
    oddities = ((turn % MIRRORED > 0) + (turn >= MIRRORED) for turn in range(TURNS))
    turns = [misfit + priors.UNUSUAL * odd for misfit, odd in zip(evidence.turn_misfits, oddities, strict=True)]
    return [cost - min(turns) for cost in turns]


def of_faintness(grid: Grid) -> float:
    return priors.FAINT_GRID * max(0, priors.FIRM_GRID - grid.support)


def _of_extent(evidence: GridEvidence, pose: Pose) -> float:
    edges = sum(map(_of_move, evidence.grid.edges, pose.moves))
    if not evidence.grid.edges or (badges := evidence.bare_badges) is None:
        return edges
    board = moved(evidence.grid.whole, pose.moves)
    down = 2 * (badges.top - board.top) + badges.height - board.height
    across = 2 * (badges.left - board.left) + badges.width - board.width
    return priors.UNSEEN_EDGES * edges + abs(down) + abs(across)  # Patches are symmetric, so margins are too


def _of_move(edge: Edge, lines: int) -> float:
    against = [-odds for odds in edge.beyond[:lines]] if lines > 0 else edge.within[:-lines]
    return min(sum(max(0, odds) for odds in against), priors.UNUSUAL)


def of_reading(reading: Reading) -> float:
    oblong = reading.must_be_square and reading.grid.rows != reading.grid.cols
    unread = sum(guesses[0].unread for guesses in reading.guesses.values())
    blanks = not reading.has_badges and Content() in reading.first_clues()
    return of_marks(reading) + priors.UNUSUAL_BOARD * (oblong + blanks) + priors.UNREAD_CLUE * unread


def of_marks(reading: Reading) -> float:
    """How little they look like a puzzle's clues. A line more or less hardly changes that."""
    clues = reading.first_clues()
    telling = sum(clue != Content() for clue in clues)
    telling += telling > 1 and len(clues) > telling  # beside two that say something, a blank one counts
    return priors.MUDDLE * (1 - reading.clarity) + (priors.SCRAPS[telling] if telling < len(priors.SCRAPS) else 0)


def of_verdict(grid: Grid, hypothesis: Hypothesis, result: Result) -> float:
    if result.status != "none":
        several = priors.SEVERAL_SOLUTIONS * (result.status == "multiple")
        return several + priors.UNREAD_CLUE * len(hypothesis.unnamed) + _of_strips(grid, hypothesis, result)
    puzzle = hypothesis.puzzle
    cost = priors.UNSOLVABLE + of_faintness(grid)
    if puzzle.rule == "area":
        clues, cells = [clue.content for clue in puzzle.clues], puzzle.rows * puzzle.cols
        too_many = math.log(max(1, sum_without_outlier(clues) / cells))
        too_few = 0 if any(clue.number is None for clue in clues) else math.log(cells / min(cells, 1 + _sum(clues)))
        cost += priors.WRONG_SUM * (too_many + too_few)
    return cost


def _of_strips(grid: Grid, hypothesis: Hypothesis, result: Result) -> float:
    """A bar with a title or buttons, beside a board, solves as more patches along that side, with no legible number.

    It also makes the grid, or one of its outer lines, less than sure.
    """
    puzzle, badges = hypothesis.puzzle, hypothesis.reading.has_badges
    mute = [
        clue.cell
        for clue in puzzle.clues
        if (guess := hypothesis.guesses[clue.cell]).unread or guess.chance < 0.5 or (clue.number is None and not badges)
    ]
    taken = {cell for at in mute for patch in result.patches if patch.holds(*at) for cell in patch.cells()}
    rows, cols = Counter(row for row, _ in taken), Counter(col for _, col in taken)
    strip = puzzle.cols in (rows[0], rows[puzzle.rows - 1]) or puzzle.rows in (cols[0], cols[puzzle.cols - 1])
    least_sure = min([grid.support, *(edge.within[0] for edge in grid.edges)])
    return priors.UNSOLVABLE * min(1, levels.SURE - least_sure) * strip


def _sum(clues: list[Content]) -> int:
    return sum(clue.number or 0 for clue in clues)
