"""The scenes for a screen: a solution, a stage of a hint, and what was read from a picture."""

from collections.abc import Iterator, Sequence

from patchlens.render.colours import AMBER, BLUE, GREEN, GREY, INK, LINE, MAGENTA, WHITE, mix, patch_colours
from patchlens.render.marks import STROKE, faultless, faults, mark_figures
from patchlens.render.scene import (
    Figure,
    Label,
    Point,
    Scene,
    Shape,
    box_around,
    box_inside,
    grid_lines,
    wall_line,
)
from patchlens.render.text import clue_token, letter
from patchlens.solver.coach.stages import Mark
from patchlens.solver.model import Patch, Puzzle, Wall
from patchlens.solver.result import Result

LONG, SHORT, SQUARE = 0.76, 0.5, 0.6  # a badge's sides, in cells. A test holds ui/web/board/figures.js to them
SIDES = {"square": (SQUARE, SQUARE), "wide": (LONG, SHORT), "tall": (SHORT, LONG)}  # across and down
UNDER_LABEL = 0.84  # of a badge's size, which leaves room for a patch's label above it


def position_scene(
    puzzle: Puzzle, played: Sequence[Patch] = (), walls: Sequence[Wall] = (), marks: Sequence[Mark] = ()
) -> Scene:
    """The puzzle with what the player has drawn, in grey, and with a hint's marks."""
    marked = (figure for mark in marks for figure in mark_figures(mark))
    figures = [*_position(puzzle, played, walls), *marked, *_clues(puzzle)]
    tags = [(box_inside(mark.patch, 0.15)[2], mark.label) for mark in marks if mark.label]
    for index, ((x, y), text) in enumerate(tags):  # those of one corner stand side by side
        figures += _tag(text, (x - 0.3 * sum(corner == (x, y) for corner, _ in tags[:index]), y))
    return Scene(puzzle.rows, puzzle.cols, figures)


def result_scene(puzzle: Puzzle, result: Result, photo: str = "") -> Scene:
    """The solution with the player's faults. Where the result has no solution, the player's own patches show."""
    coloured = list(zip(result.patches, patch_colours(result.patches, result.badges), strict=True))
    if photo:
        tints = (Shape(box_inside(patch, 0.05), ink, 0.07, ink, tinted=True, radius=0.12) for patch, ink in coloured)
        return Scene(puzzle.rows, puzzle.cols, [*tints, *faults(result)], photo)
    under, labels = [] if coloured else list(_position(puzzle, result.played, result.walls)), []
    for position, (patch, colour) in enumerate(coloured):
        (top, left, height, width), edge = patch, mix(colour, INK, 0.25)
        under.append(Shape(box_inside(patch, 0.045), edge, 0.035, mix(WHITE, colour, 0.38), radius=0.085))
        crossings = Patch(top + 1, left + 1, height - 1, width - 1).cells()
        under += [Shape(box_around((col, row), 0.04, 0.04), edge, 0, edge, radius=0.02) for row, col in crossings]
        labels.append(Label((left + 0.11, top + 0.145), f"{letter(position)} {height}×{width}", 0.15, centred=False))
    return Scene(puzzle.rows, puzzle.cols, [*under, *faults(result), *labels, *_clues(puzzle, lowered=bool(labels))])


def reading_scene(puzzle: Puzzle, result: Result) -> Scene:
    """What was read, to lay over the picture: the grid, the player's work, the doubts, and a tag for each clue."""
    patches, walls = faultless(result)
    doubted = [Patch(row, col, 1, 1) for row, col, *_ in result.doubts if row is not None and col is not None]
    figures: list[Figure] = [
        *grid_lines(puzzle, MAGENTA, 0.02),
        *(Shape(box_inside(patch, 0.13), GREEN, STROKE) for patch in patches),
        *(wall_line(wall, GREEN, STROKE) for wall in walls),
        *faults(result),
        *(Shape(box_inside(cell), AMBER, 1.5 * STROKE) for cell in doubted),
    ]
    for clue in puzzle.clues:
        figures += _tag(text := clue_token(clue), (clue.col + 0.06 + 0.08 * len(text), clue.row + 0.15))
    return Scene(puzzle.rows, puzzle.cols, figures)


def _tag(text: str, middle: Point) -> list[Figure]:
    return [Shape(box_around(middle, 0.12 + 0.16 * len(text), 0.3), BLUE, 0.02, WHITE), Label(middle, text, 0.26, BLUE)]


def _position(puzzle: Puzzle, played: Sequence[Patch], walls: Sequence[Wall]) -> Iterator[Figure]:
    yield from grid_lines(puzzle, LINE, 0.03)
    yield from (Shape(box_inside(patch, 0.045), GREY, 0.035, GREY, tinted=True, radius=0.085) for patch in played)
    yield from (wall_line(wall, GREY, STROKE) for wall in walls)


def _clues(puzzle: Puzzle, *, lowered: bool = False) -> Iterator[Figure]:
    for row, col, number, shape in puzzle.clues:
        middle = col + 0.5, row + (0.57 if lowered else 0.5)
        if shape != "any":
            across, down = (side * (UNDER_LABEL if lowered else 1) for side in SIDES[shape])
            yield Shape(box_around(middle, across, down), INK, 0.025, WHITE, radius=0.05)
        if text := str(number) if number is not None else "?" * (shape == "any"):
            yield Label(middle, text, min(0.36, (1.3 if shape == "any" else 0.66) / len(text)))
