"""The scene of a printed board, in black and white."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from patchlens.render.colours import BLACK, WHITE, grey
from patchlens.render.paper.lettering import DIGIT_HEIGHT, digits_width
from patchlens.render.scene import Figure, Label, Point, Shape, box_around, box_inside, grid_lines, wall_line
from patchlens.render.screen_scenes import LONG, SIDES
from patchlens.solver.games import has_shapes
from patchlens.solver.model import Clue, Patch, Puzzle, Wall

LINE, WALL, OUTLINE = 0.016, 0.055, 0.025  # widths, in cells
ARM = 0.42  # the width of a cross's arms, which leaves notches too deep for a photocopy to fill
BARE_DIGITS, BADGE_DIGITS, SIDE_DIGITS = 0.56, 0.42, 0.36  # font sizes, in cells


def printed(puzzle: Puzzle, cell: float, patches: Sequence[Patch], walls: Sequence[Wall] = ()) -> Iterator[Figure]:
    """The figures of the board. `cell` is a cell's side in points, so that no line gets too thin to print."""
    board, bold, badges = Patch(0, 0, puzzle.rows, puzzle.cols), max(0.9 / cell, WALL), has_shapes(puzzle)
    yield from grid_lines(puzzle, grey(0.55), max(0.35 / cell, LINE))
    yield from (wall_line(wall, BLACK, bold) for wall in walls)
    yield from (Shape(box_inside(patch), BLACK, bold) for patch in (*patches, board))
    for clue in puzzle.clues:
        middle, text = (clue.col + 0.5, clue.row + 0.5), "?" if clue.number is None else str(clue.number)
        bare = Label(middle, text, min(BARE_DIGITS, 0.8 / digits_width(text)), BLACK, bold=False)
        yield from _badge(clue, middle) if badges else [bare]


def _badge(clue: Clue, middle: Point) -> Iterator[Figure]:
    """A Patches clue: a dark number in a white shape, which a photocopy keeps. Any shape is a cross."""
    outline = box_around(middle, *SIDES[clue.shape]) if clue.shape in SIDES else _cross(middle)
    yield Shape(outline, BLACK, OUTLINE, WHITE)
    if clue.number is not None:
        text, room = str(clue.number), SIDES.get(clue.shape, (LONG,))[0] - 4 * OUTLINE
        yield Label(middle, text, min(BADGE_DIGITS, room / digits_width(text)), BLACK, bold=False)


def _cross(middle: Point) -> list[Point]:
    far, near = LONG / 2, ARM / 2
    quarter = complex(near, -far), complex(near, -near), complex(far, -near)
    corners = [complex(*middle) + corner * 1j**turn for turn in range(4) for corner in quarter]
    return [(corner.real, corner.imag) for corner in corners]


def side_labels(puzzle: Puzzle, patches: Sequence[Patch]) -> Iterator[Figure]:
    """Each patch's sides, as "2 × 5", in its longest run of cells with no clue. A 1 × 1 has them under its clue."""
    clues = {clue.cell for clue in puzzle.clues}
    for patch in patches:
        runs = (list(run) for (_, taken), run in groupby(patch.cells(), lambda at: (at[0], at in clues)) if not taken)
        run = max(runs, key=len, default=[])
        text, (row, col), across = f"{patch.height} × {patch.width}", run[0] if run else patch[:2], len(run) or 1
        size = min(SIDE_DIGITS, 0.8 * across / digits_width(text)) if run else SIDE_DIGITS / 2
        middle = col + across / 2, row + (0.5 if run else 0.86)
        yield Shape(box_around(middle, digits_width(text) * size, DIGIT_HEIGHT * size), WHITE, 0, WHITE)
        yield Label(middle, text, size, grey(0.3), bold=False)
