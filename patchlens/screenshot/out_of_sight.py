"""That the board goes on, under something or beyond the picture, is a rival that the solver cannot try."""

import math
from collections.abc import Iterator

from patchlens.screenshot import priors
from patchlens.screenshot.hypothesis import Hypothesis
from patchlens.screenshot.search import Decision
from patchlens.solver.obstacles import spare_cells
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.borders import framed, lacks_the_frame, under_a_bar, under_a_card
from patchlens.vision.grids import SIDES
from patchlens.vision.picture import Pixels

RETAKE = "if so, take the picture again with all of the board in view"


def out_of_sight(decision: Decision) -> Iterator[str]:
    """The doubts about it."""
    evidence, best = decision.evidence, decision.best.hypothesis
    plain = [edge.within[0] > priors.LEAST_GRID for edge in evidence.grid.edges] or [True] * 4
    moves = (0 if lines < 0 and seen else lines for lines, seen in zip(best.pose.moves, plain, strict=True))
    widest = best.pose._replace(moves=tuple(moves))  # a cut may have been trimmed away
    grid = evidence.grid_of(widest)
    short_way = (0, 2) if grid.rows < grid.cols else (1, 3) if grid.cols < grid.rows else ()
    room = grid.room(evidence.picture).tolist()
    goes_on = _odds_of_going_on(board := evidence.board(widest), room, short_way)
    if decision.best.possible:  # what a cut leaves is seldom solvable, and the more seldom the longer the cut
        lengths = (grid.cols, grid.rows) * 2
        goes_on = [odds - math.log(max(1, n / priors.SHORT_CUT)) for odds, n in zip(goes_on, lengths, strict=True)]
    if best.reading.has_badges and not short_way:
        goes_on = _staying_square(goes_on, room)
    for side in _open_ends(best, board, room, short_way):
        goes_on[side] = max(goes_on[side], priors.OPEN_END)
    side = goes_on.index(max(goes_on))
    if min(room) < -priors.CUT:
        yield f"The board is cut off at the {SIDES[room.index(min(room))]}, and clues may be missing; {RETAKE}."
    elif not evidence.grid.edges:  # the user gave its size
        return
    elif goes_on[side] > priors.GOES_ON:
        where = "beyond the picture" if room[side] < 1 else "under something"
        yield f"The board may go on at the {SIDES[side]}, {where}; {RETAKE}."
    if best.reading.has_badges and best.puzzle.rows != best.puzzle.cols and evidence.grid.edges:
        yield f"The board was read as {best.size}, but Patches boards are square; check that no part of it is hidden."
    if evidence.grid.edges and evidence.bare_badges:
        yield f"No grid lines show, as in a picture that is too bright; check that the board is {best.size}."
    if evidence.clues_left_out(best.pose):
        yield "There seem to be more clues beyond the board; check its edges."


def _odds_of_going_on(board: BoardOdds, room: list[float], short_way: tuple[int, ...]) -> list[float]:
    least, most = priors.PART_OF_A_LINE
    goes_on = []
    for side, seen in enumerate(board.goes_on):
        short = side in short_way
        odds = seen + priors.OBLONG * short + priors.NO_ROOM * (least < room[side] < most)
        if room[side] >= most and odds + priors.NO_FRAME[short] > priors.GOES_ON:
            odds += _signs_of_a_cover(board.view, side, short=short)
        goes_on.append(odds)
    return goes_on


def _signs_of_a_cover(view: Pixels, side: int, *, short: bool) -> float:
    if lacks_the_frame(view, side):
        return priors.NO_FRAME[short]
    if under_a_bar(view, side):
        return (priors.TITLE_BAR if SIDES[side] == "top" else priors.TOUCHED)[short]
    return priors.TOUCHED[short] * under_a_card(view, side)


def _staying_square(goes_on: list[float], room: list[float]) -> list[float]:
    """A square board of badges goes on at one side only if it does at a next one too, which may be out of view."""
    at_most = [min(0, odds) if room[side] >= priors.PART_OF_A_LINE[0] else 0 for side, odds in enumerate(goes_on)]
    return [odds + max(at_most[side - 1], at_most[side - 3], -priors.OBLONG) for side, odds in enumerate(goes_on)]


def _open_ends(best: Hypothesis, board: BoardOdds, room: list[float], short_way: tuple[int, ...]) -> list[int]:
    """An oblong board may be cut on a line where its short way, or just one end, meets the edge with no frame."""
    near, far = priors.AT_EDGE
    if not short_way or (max(room) < far and spare_cells(best.puzzle) == 0):  # or cropped all round
        return []
    ends = [side for side in range(4) if room[side] < near and (side in short_way or room[side - 2] > far)]
    return [side for side in ends[::-1] if room[side - 2] > far or not framed(board.view, side)][:1]
