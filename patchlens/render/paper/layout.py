"""Where boards go on the pages. Lengths are in points, from the top left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchlens.solver.errors import InputError, quoted
from patchlens.solver.model import Puzzle
from patchlens.words.messages import one_of, say

MM = 72 / 25.4
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MOST_PER_PAGE = 12
MARGIN, HEAD, FOOT = 40, 76, 50  # the head holds the rules, and the foot the page's number
NAME_LINE = 34  # that it adds to the head
GAP, CAPTION = 30, 30  # between boards; above each
LARGEST_CELL = 20 * MM
SMALLEST_CELL = 3.5 * MM  # in which a pencil can still draw


class Filling(NamedTuple):
    """How pages are filled by default: with the largest of these counts of boards whose cells keep this size."""

    counts: tuple[int, ...]
    cell: float


FOR_PUZZLES, FOR_ANSWERS = Filling((6, 4, 2, 1), 8 * MM), Filling((12, 6, 4, 2, 1), 6 * MM)


class Place(NamedTuple):
    """Where a board stands on its page. Its caption is above it, and may reach to `right`."""

    position: int  # among the puzzles
    x: float
    y: float
    cell: float
    right: float


def paper_size(paper: str) -> tuple[float, float]:
    if paper not in PAPERS:
        raise InputError("bad-option", say("sheet.no-such-paper", value=quoted(paper), choices=one_of(list(PAPERS))))
    return PAPERS[paper]


def pages(
    puzzles: Sequence[Puzzle], paper: str, per_page: int | Filling, name_line: bool = False
) -> Iterator[list[Place]]:
    start, head = 0, HEAD + NAME_LINE * name_line
    while start < len(puzzles):
        if isinstance(per_page, Filling):
            choices = [_page(puzzles, start, min(count, len(puzzles)), paper, head) for count in per_page.counts]
            page = next((page for page in choices if _smallest(page) >= per_page.cell), choices[-1])
        else:
            page = _page(puzzles, start, per_page, paper, head)
        yield page
        start += len(page)


def _smallest(page: list[Place]) -> float:
    return min(place.cell for place in page)


def _page(puzzles: Sequence[Puzzle], start: int, slots: int, paper: str, head: float) -> list[Place]:
    """The places of one page's boards, in as many columns as make the smallest cell largest."""
    width, height = paper_size(paper)

    def placed(columns: int) -> Iterator[Place]:
        across, down = (width - 2 * MARGIN + GAP) / columns, (height - head - FOOT + GAP) / -(-slots // columns)
        for slot, puzzle in enumerate(puzzles[start : start + slots]):
            left, top = MARGIN + slot % columns * across, head + slot // columns * down + CAPTION
            cell = min(LARGEST_CELL, (across - GAP) / puzzle.cols, (down - GAP - CAPTION) / puzzle.rows)
            spare = across - GAP - cell * puzzle.cols
            yield Place(start + slot, left + min(spare, max(0, across - GAP - 200)) / 2, top, cell, left + across - GAP)

    return max((list(placed(columns)) for columns in range(1, min(3, slots) + 1)), key=_smallest)
