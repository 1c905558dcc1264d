"""Checked sheets, one to a page: the top of the paper for the name, then the board as photographed, with its marks."""

import textwrap
from collections.abc import Sequence
from typing import IO, NamedTuple

from patchlens.marking import Mark
from patchlens.printing.board import draw_board
from patchlens.printing.document import BLACK, CREATOR, Ink, Page, Point, bound, box
from patchlens.printing.jpeg import Jpeg
from patchlens.printing.layout import MARGIN, Place, paper_size
from patchlens.printing.lettering import Lettering, tidy
from patchlens.printing.title import draw_title
from patchlens.solver.model import Patch
from patchlens.solver.result import Result

RED, AMBER, GREEN = (0.86, 0.1, 0.14), (0.93, 0.55, 0.0), (0.0, 0.55, 0.25)
INKS: dict[str, Ink] = {"wrong": RED, "unsure": AMBER, "done": GREEN}
TITLE = "Marked sheets"
KEY = "A tick is right. A red cross or line is wrong. A dashed box holds marks that could not be read."
NOTE_LETTERS, NOTE_LINES = 100, 5
NAME_HEIGHT = 150  # points, at most, for the top of the paper
SHARED_HEAD = 0.2  # of a picture with several boards: what is taken for its top
STROKE, INSET = 0.05, 0.13  # cells


class Photo(NamedTuple):
    """As the reader gives it. The pictures are data: addresses of JPEGs, or empty."""

    whole: str = ""
    board: str = ""  # straightened
    corners: Sequence[Sequence[float]] | None = None  # of the board, clockwise, as shares of the whole picture's sides


class MarkedSheets:
    def __init__(self, store: IO[bytes], paper: str = "a4") -> None:
        """The pictures wait in `store`, so that memory need not grow with the pages."""
        self._store, self._size, self._pages = store, paper_size(paper), list[Page]()

    def add(self, mark: Mark, result: Result, photo: Photo, lettering: Lettering | None = None) -> None:
        """`lettering` is that of the sheet's name, if it is not plain."""
        (width, height), page = self._size, Page(self._size[1])
        page.bookmarks.append(tidy(f"{mark.sheet}: {mark.verdict}"))
        draw_title(page, Place(len(self._pages), MARGIN, MARGIN + 30, 0, width - MARGIN), tidy(mark.sheet), lettering)
        number = f"No. {mark.number}" if mark.number else ""
        verdict = " · ".join(filter(None, [mark.verdict.replace("-", " ").capitalize(), mark.score, number]))
        page.text(MARGIN, y := MARGIN + 32, verdict, 16, INKS.get(mark.verdict, BLACK), bold=True)
        for line in textwrap.wrap(mark.note, NOTE_LETTERS, max_lines=NOTE_LINES, placeholder=" …"):
            page.text(MARGIN, y := y + 13, line, 9.5)
        top, across, bottom = y + 12.0, width - 2 * MARGIN, height - MARGIN - 10
        if photo.whole:
            corners, down = (photo.corners, NAME_HEIGHT) if result.puzzle else (None, bottom - top)
            share = SHARED_HEAD if (result.boards or 0) > 1 else 1
            top += 12 + _draw_top(page, Jpeg(photo.whole, self._store), corners, share, (MARGIN, top), (across, down))
        if puzzle := result.puzzle:
            place = Place(0, MARGIN, top, cell := min(across / puzzle.cols, (bottom - top) / puzzle.rows), 0)
            if photo.board:
                outline = box(MARGIN, top, puzzle.cols * cell, puzzle.rows * cell)
                page.photo(Jpeg(photo.board, self._store), outline, outline)
            else:
                draw_board(page, puzzle, place, result.played)
            _draw_marks(page, result, place)
            page.text(MARGIN, height - MARGIN + 10, KEY, 8.5)
        self._pages.append(page)

    def write(self, output: IO[bytes]) -> None:
        bound({"": self._pages}, self._size, output, TITLE)


def is_marked(creator: str, title: str, first_page: str) -> bool:
    """Whether a PDF is one of these. Those that earlier releases wrote have no title of their own, but have the key."""
    return creator == CREATOR and (title == TITLE or KEY in first_page)


def _draw_top(
    page: Page, whole: Jpeg, corners: Sequence[Sequence[float]] | None, share: float, at: Point, room: Point
) -> float:
    """What lies above the board, turned as the board is, or else the whole picture. Gives the height that it took."""
    left, right = (complex(x * whole.width, y * whole.height) for x, y in (corners or [(0, 1), (1, 1)])[:2])
    along = (right - left) / abs(right - left) if right != left else 1
    outline = [(complex(*corner) - left) / along for corner in box(0, 0, whole.width, whole.height)]
    xs, ys = [corner.real for corner in outline], [corner.imag for corner in outline]
    width, height = max(xs) - min(xs), max(1, min(-min(ys), share * (max(ys) - min(ys))))
    scale = min(room[0] / width, room[1] / height)
    placed = [(at[0] + scale * (x - min(xs)), at[1] + scale * (y - min(ys))) for x, y in zip(xs, ys, strict=True)]
    page.photo(whole, placed, box(*at, scale * width, scale * height))
    return scale * height


def _draw_marks(page: Page, result: Result, place: Place) -> None:
    width = STROKE * place.cell

    def at(row: float, col: float) -> Point:
        return place.x + col * place.cell, place.y + row * place.cell

    def inside(patch: Patch) -> list[Point]:
        across, down = (place.cell * (side - 2 * INSET) for side in (patch.width, patch.height))
        return box(*at(patch.top + INSET, patch.left + INSET), across, down)

    right = set(result.played) - {*result.mistakes, *result.unfinished}
    for top, left, rows, cols in sorted(right) if len(right) == result.right else ():  # or not all were judged
        tick = [at(top + rows - up, left + cols - back) for up, back in ((0.24, 0.38), (0.13, 0.28), (0.38, 0.1))]
        page.lines([(tick[0], tick[1]), (tick[1], tick[2])], width, GREEN)
    for corners in map(inside, result.mistakes):
        page.shape(corners, width, ink=RED)
        page.lines([(corners[0], corners[2]), (corners[1], corners[3])], width, RED)
    for row, col, side in result.stray_walls:
        start = at(row, col + 1) if side == "right" else at(row + 1, col)
        page.lines([(start, at(row + 1, col + 1))], 2 * width, RED)
    for cell in result.unread_marks:
        page.shape(inside(Patch(*cell, 1, 1)), width, dash=2 * width, ink=AMBER)
