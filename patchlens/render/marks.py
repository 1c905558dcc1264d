"""How a player's faults and a hint's marks look, in every picture and on a marked sheet."""

from collections.abc import Iterator

from patchlens.render.colours import AMBER, BLUE, GREEN, GREY, INK, RED, VIOLET, Colour
from patchlens.render.scene import Figure, Shape, box_inside, wall_line
from patchlens.solver.coach.stages import Mark, MarkKind
from patchlens.solver.coach.work_verdict import misshapes
from patchlens.solver.model import Patch, Wall
from patchlens.solver.result import Result

STROKE = 0.05  # cells
# Each kind's colour, its distance in cells from the grid's lines, and its style. Round ones cannot be taken for badges.
LOOKS: dict[MarkKind, tuple[Colour, float, str]] = {
    "mistake": (RED, 0.13, "crossed"), "erased": (RED, 0.13, "crossed dashed"),
    "unread": (AMBER, 0.13, "dashed"), "unfinished": (BLUE, 0.13, "plus"),
    "patch": (GREEN, 0.04, "tinted"), "proven": (GREEN, 0.04, "tinted dashed"), "ghost": (GREY, 0.04, "dashed"),
    "supposed": (BLUE, 0.04, "tinted dashed"), "forced": (BLUE, 0.04, "tinted"), "stretch": (AMBER, 0.04, "tinted"),
    "clue": (INK, 0.03, "round"), "rival": (AMBER, 0.03, "round"), "other": (GREY, 0.05, "round"),
    "target": (VIOLET, 0.08, "round tinted"), "pocket": (VIOLET, 0.04, "tinted dashed"),
    "blocker": (GREY, 0.05, "round tinted"),
}  # fmt: skip


def mark_figures(mark: Mark) -> Iterator[Figure]:
    top, left, height, _ = mark.patch
    if mark.kind == "wall":
        yield wall_line(Wall(top, left, "right" if height == 1 else "below"), RED, 2 * STROKE)
        return
    ink, inset, style = LOOKS[mark.kind]
    corners, tinted = box_inside(mark.patch, inset), "tinted" in style
    dash, radius = 2 * STROKE * ("dashed" in style), (0.5 - inset) * ("round" in style)
    yield Shape(corners, ink, STROKE, ink if tinted else None, tinted, dash, radius)
    if "crossed" in style:
        yield from (Shape(corners[start::2], ink, STROKE) for start in (0, 1))
    if "plus" in style:
        x, y = corners[2][0] - 0.14, corners[2][1] - 0.14
        yield from (Shape([(x - dx, y - dy), (x + dx, y + dy)], ink, STROKE) for dx, dy in ((0.09, 0), (0, 0.09)))


def faults(result: Result) -> Iterator[Figure]:
    """All of the player's work that is wrong, unfinished or unread. A shape that is no rectangle is hatched."""
    quarters = [(col + at, row + at) for shape in misshapes(result) for row, col in shape.cells for at in (0, 0.5)]
    yield from (Shape([(x, y + 0.5), (x + 0.5, y)], RED, STROKE / 2) for x, y in quarters)
    marks = [Mark("unfinished", patch) for patch in result.unfinished]
    marks += [Mark("mistake", patch) for patch in result.mistakes]
    marks += [Mark("wall", wall.across) for wall in result.stray_walls]
    marks += [Mark("unread", Patch(*cell, 1, 1)) for cell in result.unread_marks]
    yield from (figure for mark in marks for figure in mark_figures(mark))


def faultless(result: Result) -> tuple[list[Patch], list[Wall]]:
    """The drawn patches and walls in which no fault was found. A wall on the outline of a mistake is part of it."""
    wrong = {cell for patch in result.mistakes for cell in patch.cells()}
    walls = [wall for wall in result.walls if wall not in result.stray_walls and wrong.isdisjoint(wall.across.cells())]
    return sorted(set(result.played) - {*result.mistakes, *result.unfinished}), walls


def ticks(result: Result) -> Iterator[Figure]:
    """A tick in each right patch. There are none unless all patches were judged, and fit one solution."""
    right, _ = faultless(result)
    for x, y in (box_inside(patch)[2] for patch in right if len(right) == result.right):
        for end in ((x - 0.38, y - 0.24), (x - 0.1, y - 0.38)):
            yield Shape([(x - 0.28, y - 0.13), end], GREEN, STROKE)
