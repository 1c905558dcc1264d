"""The verdict on a player's work in words, as the command, the hints and the pages all give it."""

from typing import NamedTuple

from patchlens.solver.masks import Board, Mask
from patchlens.solver.model import Cell, Patch, Wall
from patchlens.solver.phrases import block_name
from patchlens.solver.result import Result
from patchlens.words.messages import Message, say, sentences


class Summary(NamedTuple):
    title: str
    text: str  # it gives nothing of the solution away


class Misshape(NamedTuple):
    """Cells that the player walled in with one clue, and that make no rectangle."""

    cells: list[Cell]
    walls: list[Wall]  # the stray ones around it


def summary(result: Result) -> Summary:
    """The verdict in words, for a result from `with_position`. It is empty if there is no solution to judge by."""
    if result.work is None:
        return Summary("", "")
    title, said = say(f"title.work.{result.work}"), list[str]()
    lead = "as-read" if result.doubts else "sure"  # a verdict is only as sure as the clues
    if result.work == "wrong":
        title, said = _faults(result, lead)
    elif result.work == "untouched":
        return Summary(title, say("work.untouched"))
    elif result.work == "done":
        said = [say(f"work.done.{lead}")]
    elif result.work == "right-so-far":
        counted = say(f"work.right-so-far.{lead}", count=result.right, total=result.total)
        said = [counted if result.right else say(f"work.only-begun.{lead}")]
        if growing := len(result.played) - result.right:
            said.append(say("work.growing", count=growing))
    elif not result.unread_marks:
        said = [say("work.not-judged")]
    if result.unread_marks:
        place = block_name(Patch.around(result.unread_marks))
        said.append(say("work.unread", count=len(result.unread_marks), place=place))
    return Summary(title, sentences(*said))


def _faults(result: Result, lead: str) -> tuple[Message, list[str]]:
    """The title, and a sentence for each kind of fault. `lead` ends the id of the first."""
    shapes = misshapes(result)
    counts = {"patches": len(result.mistakes), "shapes": len(shapes), "lines": len(lone_walls(result, shapes))}
    if not any(counts.values()):
        return say("title.at-odds"), [say(f"work.at-odds.{'things' if result.walls else 'patches'}.{lead}")]
    said = list[str]()
    for kind in filter(counts.get, counts):
        said.append(say(f"work.wrong.{kind}.{'sure' if said else lead}", count=counts[kind]))
    return say("title.mistakes" if sum(counts.values()) > 1 else "title.work.wrong"), said


def lone_walls(result: Result, shapes: list[Misshape]) -> list[Wall]:
    """The stray walls that are part of none of these shapes."""
    return sorted(set(result.stray_walls).difference(*(shape.walls for shape in shapes)))


def misshapes(result: Result) -> list[Misshape]:
    """The misshapes that a stray wall helps to close. An area with several clues is merely not played yet."""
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
