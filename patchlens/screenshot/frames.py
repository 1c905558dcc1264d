"""The frames next to one that has been read."""

from collections.abc import Iterator
from itertools import product

from patchlens.screenshot import priors
from patchlens.solver.limits import MAX_SIDE
from patchlens.solver.model import Patch
from patchlens.vision.grids import FEWEST_LINES, moved
from patchlens.vision.reading import Reading
from patchlens.vision.sight import Frame, Sight


def other_extents(sight: Sight, frame: Frame) -> Iterator[Frame]:
    """With one more edge moved. Where the edges cannot be seen: every square around the badges."""
    if badges := sight.bare_badges:
        yield from () if any(frame.moves) else _squares_around(sight, badges, frame)
        return
    for side, edge in enumerate(() if frame.stripped or not frame.shapes else sight.grid.edges):
        for lines in () if frame.moves[side] else priors.MOVES:
            moves = (*frame.moves[:side], lines, *frame.moves[side + 1 :])
            size = moved(sight.grid.whole, moves)[2:]
            if lines <= len(edge.beyond) and FEWEST_LINES <= min(size) <= max(size) <= MAX_SIDE:
                yield frame._replace(moves=moves)


def _squares_around(sight: Sight, badges: Patch, frame: Frame) -> Iterator[Frame]:
    grid, least = sight.grid, max(*badges[2:], FEWEST_LINES)
    for side in range(least, least + priors.MOST_BARE_LINES + 1):
        for above, before in product(range(side - badges.height + 1), range(side - badges.width + 1)):
            top, left = badges.top - above, badges.left - before
            if grid.part(Patch(top, left, side, side)).room(sight.picture).min() > -priors.CUT:
                yield frame._replace(moves=(-top, left + side - grid.cols, top + side - grid.rows, -left))


def other_views(frame: Frame, reading: Reading, *, likeliest_turn: bool) -> Iterator[Frame]:
    grid, likeliest = reading.grid, likeliest_turn and not any(frame.moves)
    if likeliest and grid.rows * grid.cols <= priors.MOST_STRIPPED and grid.support > priors.PLAIN_GRID:
        yield frame._replace(stripped=True)
    if reading.has_badges and all(clue.number is not None for clue in reading.first_clues()):
        yield frame._replace(shapes=False)
