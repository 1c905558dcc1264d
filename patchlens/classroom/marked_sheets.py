"""Checked sheets, one to a page: the top of the paper for the name, then the board as photographed, with its marks."""

from collections.abc import Sequence
from typing import IO, NamedTuple

from patchlens.classroom.rows import Row
from patchlens.render.colours import AMBER, BLACK, GREEN, RED
from patchlens.render.marks import faults, ticks
from patchlens.render.paper.jpeg import Jpeg
from patchlens.render.paper.layout import MARGIN, Place, paper_size
from patchlens.render.paper.lettering import Lettering, tidy, wrapped
from patchlens.render.paper.printed_board import printed
from patchlens.render.paper.title import draw_title
from patchlens.render.pdf import CREATOR, Page, write_pdf
from patchlens.render.scene import Point, Scene, box
from patchlens.solver.result import Result
from patchlens.words.messages import say, worded

INKS = {"wrong": RED, "unsure": AMBER, "done": GREEN}
TITLE = "Marked sheets"  # in the PDF's properties, where it marks the file as one of these in every language
EARLIER_KEY = "A tick is right. A red cross or line is wrong."  # which marks those of earlier releases
NOTE_SIZE, NOTE_LINES = 9.5, 5
NAME_HEIGHT = 150  # points, at most, for the top of the paper
SHARED_HEAD = 0.2  # of a picture with several boards: what is taken for its top


class Photo(NamedTuple):
    """A sheet as it was photographed. Each picture is the data: address of a JPEG, or empty."""

    whole: str = ""
    board: str = ""  # straightened
    corners: Sequence[Sequence[float]] | None = None  # of the board, clockwise, as shares of the whole picture's sides


class MarkedSheets:
    def __init__(self, store: IO[bytes], paper: str = "a4") -> None:
        """The pictures wait in `store`, so that memory need not grow with the pages."""
        self._store, self._size, self._pages = store, paper_size(paper), list[Page]()

    def add(self, row: Row, result: Result, photo: Photo, lettering: Lettering | None = None) -> None:
        """Adds one sheet's page. `lettering` is a picture of its name, where Helvetica cannot show that."""
        (width, height), page = self._size, Page(self._size[1])
        word = worded(say(f"marks.verdict.{row.verdict}"))
        page.bookmarks.append(tidy(f"{row.sheet}: {word}"))
        draw_title(page, Place(len(self._pages), MARGIN, MARGIN + 30, 0, width - MARGIN), tidy(row.sheet), lettering)
        number = say("sheet.number", number=row.number) if row.number else ""
        verdict = " · ".join(map(worded, filter(None, [word, row.score, number])))
        page.text(MARGIN, y := MARGIN + 32, verdict, 16, INKS.get(row.verdict, BLACK), bold=True)
        across, bottom = width - 2 * MARGIN, height - MARGIN - 10
        lines = wrapped(row.note, across / NOTE_SIZE)
        for index, line in enumerate(lines[:NOTE_LINES], 1):
            page.text(MARGIN, y := y + 13, line + " …" * (index == NOTE_LINES < len(lines)), NOTE_SIZE)
        top = y + 12.0
        if photo.whole:
            corners, down = (photo.corners, NAME_HEIGHT) if result.puzzle else (None, bottom - top)
            share = SHARED_HEAD if (result.boards or 0) > 1 else 1
            top += 12 + _draw_top(page, Jpeg(photo.whole, self._store), corners, share, (MARGIN, top), (across, down))
        if puzzle := result.puzzle:
            place = Place(0, MARGIN, top, cell := min(across / puzzle.cols, (bottom - top) / puzzle.rows), 0)
            board = () if photo.board else printed(puzzle, cell, result.played, result.walls)
            scene = Scene(puzzle.rows, puzzle.cols, [*board, *ticks(result), *faults(result)], photo.board)
            page.scene(scene, place, self._store)
            page.text(MARGIN, height - MARGIN + 5, worded(say("marks.key")), 8.5)
            page.text(MARGIN, height - MARGIN + 16, worded(say("marks.more-key")), 8.5)
        self._pages.append(page)

    def write(self, output: IO[bytes]) -> None:
        write_pdf({"": self._pages}, self._size, output, TITLE)


def is_marked(creator: str, title: str, first_page: str) -> bool:
    """Whether a PDF is one of these. Those that earlier releases wrote have no title of their own, but have the key."""
    return creator == CREATOR and (title == TITLE or EARLIER_KEY in first_page)


def _draw_top(
    page: Page, whole: Jpeg, corners: Sequence[Sequence[float]] | None, share: float, at: Point, room: Point
) -> float:
    """Draws what lies above the board, turned upright, or else the whole picture. Gives the height that it took."""
    left, right = (complex(x * whole.width, y * whole.height) for x, y in (corners or [(0, 1), (1, 1)])[:2])
    along = (right - left) / abs(right - left) if right != left else 1
    outline = [(complex(*corner) - left) / along for corner in box(0, 0, whole.width, whole.height)]
    xs, ys = [corner.real for corner in outline], [corner.imag for corner in outline]
    width, height = max(xs) - min(xs), max(1, min(-min(ys), share * (max(ys) - min(ys))))
    scale = min(room[0] / width, room[1] / height)
    placed = [(at[0] + scale * (x - min(xs)), at[1] + scale * (y - min(ys))) for x, y in zip(xs, ys, strict=True)]
    page.photo(whole, placed, box(*at, scale * width, scale * height))
    return scale * height
