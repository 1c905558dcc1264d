"""The verdict on a player's work in words, as the command, the hints and the pages all give it."""

from typing import NamedTuple

from patchlens.solver.coach import wording
from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Cell, Patch, Wall
from patchlens.solver.phrases import block_name
from patchlens.solver.result import Result


class Summary(NamedTuple):
    title: str
    text: str  # it gives nothing of the solution away


class Misshape(NamedTuple):
    """Cells that the player walled in with one clue, and that make no rectangle."""

    cells: list[Cell]
    walls: list[Wall]  # the stray ones around it


def summary(result: Result) -> Summary:
    """Of a result from `with_position`. Empty where there is no solution to judge the work by."""
    if result.work is None:
        return Summary("", "")
    title, sentences = wording.WORK_TITLES[result.work], list[str]()
    if result.work == "wrong":
        title, sentences = _faults(result)
    elif result.work == "untouched":
        return Summary(title, wording.UNTOUCHED)
    elif result.work == "done":
        sentences = [wording.DONE]
    elif result.work == "right-so-far":
        counted = wording.RIGHT_SO_FAR.format(right=result.right, total=result.total)
        growing = len(result.played) - result.right
        sentences = [counted if result.right else wording.ONLY_BEGUN, *[wording.GROWING.of(growing)] * bool(growing)]
    elif not result.unread_marks:
        sentences = [wording.NOT_JUDGED]
    if sentences and result.doubts and result.work != "unsure":  # a verdict is only as sure as the clues
        sentences[0] = wording.AS_READ.format(verdict=sentences[0][0].lower() + sentences[0][1:])
    if result.unread_marks:
        place = block_name(Patch.around(result.unread_marks))
        sentences.append(wording.UNREAD.of(len(result.unread_marks), place=place))
    return Summary(title, " ".join(sentences))


def _faults(result: Result) -> tuple[str, list[str]]:
    shapes = misshapes(result)
    counts = {
        wording.WRONG_PATCHES: len(result.mistakes),
        wording.NO_RECTANGLES: len(shapes),
        wording.STRAY_WALLS: len(lone_walls(result, shapes)),
    }
    if not any(counts.values()):
        return wording.AT_ODDS_TITLE, [wording.AT_ODDS if result.walls else wording.PATCHES_AT_ODDS]
    title = wording.MISTAKES_TITLE if sum(counts.values()) > 1 else wording.WORK_TITLES["wrong"]
    return title, [sentence.of(count) for sentence, count in counts.items() if count]


def lone_walls(result: Result, shapes: list[Misshape]) -> list[Wall]:
    """The stray walls that are part of none of these shapes."""
    return sorted(set(result.stray_walls).difference(*(shape.walls for shape in shapes)))


def misshapes(result: Result) -> list[Misshape]:
    """Those that a stray wall helps to close. The rest of an unplayed board has several clues, and is none."""
    if not result.stray_walls or (puzzle := result.puzzle) is None:
        return []
    board = Board(puzzle.rows, puzzle.cols)
    free = board.full
    for patch in result.played:
        free &= ~board.mask(patch)
    shut = {side: sum(board.bit(*w[:2]) for w in result.walls if w.side == side) for side in ("right", "below")}
    clues, found = sum(board.bit(*clue.cell) for clue in puzzle.clues), []
    stray: dict[Wall, Mask] = {wall: board.mask(wall.across) for wall in result.stray_walls}
    for region in board.regions(free, shut["right"], shut["below"]):
        if (region & clues).bit_count() == 1 and board.mask(board.around(region)) != region:
            walls = [wall for wall, across in stray.items() if (across & region).bit_count() == 1]
            found += [Misshape(board.cells(region), walls)] if walls else []
    return found
