"""That the board goes on, under something or beyond the picture, is a rival that the solver cannot try."""

import math
from collections.abc import Iterator

import numpy as np

from patchlens.reader import priors
from patchlens.reader.search import Decision
from patchlens.solver.model import Cell, Puzzle
from patchlens.solver.obstacles import spare_cells
from patchlens.vision import levels
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.borders import beyond, frames
from patchlens.vision.grids import SIDES
from patchlens.words.messages import say


def out_of_sight(decision: Decision) -> Iterator[str]:
    """The doubts about it."""
    evidence, best = decision.evidence, decision.best.hypothesis
    plain = [edge.within[0] > levels.CLEAR for edge in evidence.grid.edges] or [True] * 4
    moves = (0 if lines < 0 and clear else lines for lines, clear in zip(best.pose.moves, plain, strict=True))
    widest = best.pose._replace(moves=tuple(moves))  # a cut may have been trimmed away
    grid = evidence.grid_of(widest)
    room = grid.room(evidence.picture).tolist()
    goes_on = _odds_of_going_on(evidence.board(widest), room, best.puzzle)
    side = goes_on.index(max(goes_on))
    # Lines that were added only to make it solvable say less of where it is cut than those that are seen.
    seen = evidence.grid_of(widest._replace(moves=tuple(min(lines, 0) for lines in widest.moves)))
    if cuts := [own for own in (seen.room(evidence.picture).tolist(), room) if min(own) < -levels.ASTRAY]:
        yield say(f"doubt.cut-off.{SIDES[cuts[0].index(min(cuts[0]))]}")
    elif not evidence.grid.edges:  # the user gave its size
        return
    elif goes_on[side] > 0:
        where = "beyond" if room[side] < 1 else "under"
        yield say(f"doubt.goes-on.{where}.{SIDES[side]}")
    if best.reading.must_be_square and best.puzzle.rows != best.puzzle.cols and evidence.grid.edges:
        yield say("doubt.not-square", size=best.size)
    if evidence.grid.edges and evidence.bare_badges:
        yield say("doubt.no-lines", size=best.size)
    if evidence.clues_left_out(best.pose):
        yield say("doubt.clues-beyond")


def _odds_of_going_on(board: BoardOdds, room: list[float], puzzle: Puzzle) -> list[float]:
    """For each of SIDES, in log odds. `room` is how many cells the picture shows beyond each."""
    rows, cols = board.filled.shape
    goes_on = [odds - max(0, (cols, rows)[side % 2] / priors.SHORT_CUT - 1) for side, odds in enumerate(board.goes_on)]
    oblong, cornered = rows != cols, max(min(room[::2]), min(room[1::2])) < levels.SLIVER
    if not oblong and _vouched_for(puzzle):  # where the picture ends on a line, the network can only guess
        return [-math.inf if abs(beside) < levels.SLIVER else odds for odds, beside in zip(goes_on, room, strict=True)]
    if not (oblong or cornered):
        return goes_on
    bold, colours = frames(board.view), beyond(board.view)
    open_ends = [room[side] < levels.SLIVER and bold[side] < levels.MARK for side in range(4)]
    for side, odds in enumerate(goes_on):
        if (rows < cols, cols < rows)[side % 2]:  # more lines here would make the board square, as most are
            lacks_frame = np.delete(bold, side).min() > max(priors.BOLD_FRAME, 3 * bold[side])
            own, page, opposite = colours[side], colours[side - 1, 1], colours[side - 3, 1]
            noise = max(np.abs(page - opposite).max(), np.ptp(own, axis=0).max())
            touched = np.abs(own - page).max(axis=1).min() > priors.SAME_COLOUR + 2 * noise
            odd = levels.CERTAIN * max(2 * lacks_frame, touched)  # another colour may also be a title bar or buttons
            odds += levels.CLEAR + odd * (room[side] > 1 - levels.SLIVER)
        # A crop on a line leaves no trace but an end with no border. A square takes two such cuts.
        if open_ends[side] and (oblong or open_ends[side - 1]):
            lopsided = oblong and (max(room) if (rows < cols) != side % 2 else room[side - 2]) > 3 * levels.SLIVER
            odds = max(odds, levels.CLEAR) if lopsided or not _vouched_for(puzzle) else odds
        goes_on[side] = odds
    return goes_on


def _vouched_for(puzzle: Puzzle) -> bool:
    """Whether the clues look like a whole board's: their areas add up, or they lie in a symmetric pattern."""
    return spare_cells(puzzle) == 0 or not lacking_for_symmetry(puzzle)


def lacking_for_symmetry(puzzle: Puzzle) -> set[Cell]:
    """The fewest cells whose clues would make the pattern symmetric, by a mirror or by half a turn."""
    cells, bottom, right = {clue.cell for clue in puzzle.clues}, puzzle.rows - 1, puzzle.cols - 1
    mirrors = (
        {(abs(row - down), abs(col - across)) for row, col in cells}
        for down, across in ((bottom, right), (bottom, 0), (0, right))
    )
    return min((mirror - cells for mirror in mirrors), key=len)
