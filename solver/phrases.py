"""How cells, clues and patches are named to people: counting from 1, sizes as rows × columns."""

from collections.abc import Sequence
from functools import lru_cache

from patchlens.solver.model import Cell, Clue, Content, Patch, Puzzle, Wall
from patchlens.words.messages import say, sentences

remembered = lru_cache(maxsize=1024)  # an explanation names the same cells and clues over and over


@remembered
def cell_name(row: int, col: int) -> str:
    return say("name.cell", row=row + 1, col=col + 1)


@remembered
def content_name(content: Content | None) -> str:
    """Such as "tall 4", "4", "square clue" or "clue with no number"."""
    if content is None:
        return say("name.empty-cell")
    number, shape = content
    return say(f"name.numberless.{shape}") if number is None else say(f"name.numbered.{shape}", number=number)


@remembered
def clue_name(clue: Clue) -> str:
    """Such as "tall 4 at row 1, column 3"."""
    return say("name.clue", clue=content_name(clue.content), cell=cell_name(clue.row, clue.col))


@remembered
def block_name(block: Patch) -> str:
    """Such as "rows 2–3, column 4"."""
    top, left, height, width = block
    rows = say("name.rows", count=height, first=top + 1, last=top + height)
    return say("name.block", rows=rows, cols=say("name.columns", count=width, first=left + 1, last=left + width))


def where_drawn(patches: Sequence[Patch], walls: Sequence[Wall] = ()) -> str:
    """A sentence for each, such as "You drew a patch on rows 1–2, column 3."."""
    lines = (say(f"where.line.{side}", cell=cell_name(row, col)) for row, col, side in walls)
    return sentences(*(say("where.patch", block=block_name(patch)) for patch in patches), *lines)


def where_placed(patch: Patch, puzzle: Puzzle) -> str:
    if patch.width == 1 and patch.height == puzzle.rows > 1:
        return say("where.takes.column", col=patch.left + 1)
    if patch.height == 1 and patch.width == puzzle.cols > 1:
        return say("where.takes.row", row=patch.top + 1)
    return say("where.takes.block", height=patch.height, width=patch.width, block=block_name(patch))


def side_of(cell: Cell, seen_from: Cell) -> str:
    """The end of a message's id: "above", "below", "left" or "right"."""
    down, right = cell[0] - seen_from[0], cell[1] - seen_from[1]
    if abs(down) >= abs(right):
        return "below" if down > 0 else "above"
    return "right" if right > 0 else "left"


def bearing(patch: Patch, clue: Cell, puzzle: Puzzle) -> str:
    """The end of a message's id, for where a patch lies: by the board's edges, else from its clue, else "here"."""
    top, left, height, width = patch
    level = {puzzle.rows - height: "bottom", 0: "top"}.get(top) if height < puzzle.rows else None
    side = {puzzle.cols - width: "right", 0: "left"}.get(left) if width < puzzle.cols else None
    if height == width == 1:
        return "own-cell"
    if level and (height == 1 or width == puzzle.cols):
        return f"along-{level}"
    if side and (width == 1 or height == puzzle.rows):
        return f"along-{side}"
    if level and side:
        return f"{level}-{side}"
    if height == 1:
        return {left: "rightwards", left + width - 1: "leftwards"}.get(clue[1], "own-row")
    if width == 1:
        return {top: "downwards", top + height - 1: "upwards"}.get(clue[0], "own-column")
    return "here"


def sentence(clause: str) -> str:
    """A clause that could stand alone, as a sentence."""
    return say("join.clause-as-sentence", clause=clause)
