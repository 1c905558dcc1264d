"""A puzzle or a result as plain text, for the command and the library alike."""

from collections.abc import Sequence
from string import ascii_uppercase

from patchlens.formats.writing import FORMATS, write
from patchlens.options import chosen
from patchlens.solver.coach.work_verdict import lone_walls, misshapes, summary
from patchlens.solver.model import Clue, Patch, Puzzle
from patchlens.solver.phrases import block_name, cell_name, content_name
from patchlens.solver.result import Result
from patchlens.words.messages import say, worded


def letter(position: int) -> str:
    """The name of the patch at this position: A to Z, then AA, AB and so on."""
    before, last = divmod(position, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def lettered(puzzle: Puzzle, patches: Sequence[Patch]) -> str:
    """A grid of the patches' letters, and then a line for each patch. They are given in reading order."""
    width = len(letter(len(patches) - 1))
    names = [letter(position).ljust(width) for position in range(len(patches))]
    owners = {cell: name for name, patch in zip(names, patches, strict=True) for cell in patch.cells()}
    grid = [" ".join(owners[row, col] for col in range(puzzle.cols)).rstrip() for row in range(puzzle.rows)]
    items = [
        worded(say("report.patch", letter=name, height=patch.height, width=patch.width, cell=cell_name(*patch[:2])))
        for name, patch in zip(names, patches, strict=True)
    ]
    return "\n".join([*grid, "", *items])


def puzzle_text(puzzle: Puzzle, name: str) -> str:
    """The puzzle in the format of this name."""
    return write(puzzle, chosen("format", name, list(FORMATS)))


def clue_token(clue: Clue) -> str:
    """The clue as it is typed in a grid, such as "4s"."""
    return f"{'' if clue.number is None else clue.number}{'' if clue.shape == 'any' else clue.shape[0]}" or "?"


def result_text(result: Result, steps: str = "") -> str:
    """The verdict on the player's work with each fault, any `steps`, the solution, and the verdict on the clues."""
    work = "" if result.work == "untouched" else as_lines(*work_lines(result))
    verdict = as_lines(result.message, *doubt_lines(result), *fix_lines(result))
    return "\n\n".join(filter(None, [work, steps, result.lettered, verdict]))


def as_lines(*texts: str) -> str:
    """Each text that is not empty in words, on a line of its own."""
    return "\n".join(map(worded, filter(None, texts)))


def work_lines(result: Result) -> list[str]:
    """The verdict on the player's work, and then each fault."""
    shapes = misshapes(result)
    return [
        summary(result).text,
        *(say("report.wrong-patch", block=block_name(patch)) for patch in result.mistakes),
        *(say("report.no-rectangle", cell=cell_name(*shape.cells[0])) for shape in shapes),
        *(say(f"report.wrong-line.{side}", cell=cell_name(row, col)) for row, col, side in lone_walls(result, shapes)),
    ]


def doubt_lines(result: Result) -> list[str]:
    return [say("report.doubt", doubt=doubt.message) for doubt in result.doubts]


def fix_lines(result: Result) -> list[str]:
    return [
        say("report.put" if clue else "report.remove", cell=cell_name(row, col), clue=content_name(clue))
        for row, col, clue in result.fixes
    ]
