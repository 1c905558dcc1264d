"""The poses next to one that has been read."""

from collections.abc import Iterator
from itertools import product

from patchlens.reader import priors
from patchlens.reader.grid_reading import Reading
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch
from patchlens.vision import levels
from patchlens.vision.evidence import GridEvidence, Pose
from patchlens.vision.grids import FEWEST_LINES, moved


def other_extents(evidence: GridEvidence, pose: Pose) -> Iterator[Pose]:
    """With one more edge moved. Where the edges cannot be seen: every square around the badges."""
    if badges := evidence.bare_badges:
        yield from () if any(pose.moves) else _squares_around(evidence, badges, pose)
        return
    for side, edge in enumerate(() if pose.stripped or not pose.shapes else evidence.grid.edges):
        for lines in () if pose.moves[side] else priors.MOVES:
            moves = (*pose.moves[:side], lines, *pose.moves[side + 1 :])
            size = moved(evidence.grid.whole, moves)[2:]
            if lines <= len(edge.beyond) and FEWEST_LINES <= min(size) <= max(size) <= MAX_SIDE:
                yield pose._replace(moves=moves)


def _squares_around(evidence: GridEvidence, badges: Patch, pose: Pose) -> Iterator[Pose]:
    grid, least = evidence.grid, max(*badges[2:], FEWEST_LINES)
    for side in range(least, least + max(priors.MOVES) + 1):
        for above, before in product(range(side - badges.height + 1), range(side - badges.width + 1)):
            top, left = badges.top - above, badges.left - before
            if grid.part(Patch(top, left, side, side)).room(evidence.picture).min() > -levels.ASTRAY:
                yield pose._replace(moves=(-top, left + side - grid.cols, top + side - grid.rows, -left))


def other_views(pose: Pose, reading: Reading, *, likeliest_turn: bool) -> Iterator[Pose]:
    grid, likeliest = reading.grid, likeliest_turn and not any(pose.moves)
    if likeliest and grid.rows * grid.cols <= priors.MOST_READ and grid.support > levels.CLEAR:
        yield pose._replace(stripped=True)
    if reading.has_badges and all(clue.number is not None for clue in reading.first_clues()):
        yield pose._replace(shapes=False)
    if len(reading.notes) > len(reading.first_clues()):
        yield pose._replace(by_hand=True)
