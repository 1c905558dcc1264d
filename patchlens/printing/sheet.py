"""The whole sheet: blank puzzles under their rules, and the answers at the back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchlens.printing import layout
from patchlens.printing.board import draw_board, has_shapes
from patchlens.printing.document import BLACK, Page, bound
from patchlens.printing.layout import MARGIN, MM, MOST_PER_PAGE, PAPERS, SMALLEST_CELL, Place
from patchlens.printing.lettering import printable, shortened, width_of
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import MAX_PDF_PAGES
from patchlens.solver.model import Puzzle
from patchlens.solver.result import Result
from patchlens.sources import ANSWERS_LABEL

SOFT = 0.35  # grey
TITLE_SIZE, SMALL_SIZE = 11, 8.5  # points
LONGEST_TITLE = 200  # characters
FEWEST_READ, LARGEST_READ = 3, 999  # cells a side, and a clue's number, that the reader can do
CUT = "Cut the grid into rectangles with one clue in each."
RULES = {
    "area": "A number is its rectangle's area.",
    "difference": "A number is the difference between its rectangle's sides.",
}
SHAPES = "A badge is its shape: square, wide or tall. A dashed cross is any shape."
BLANKS = "A ? is any number."
CAVEATS = {"multiple": "Has several solutions", "none": "Has no solution", "timeout": "May not have just one solution"}


class Item(NamedTuple):
    puzzle: Puzzle
    result: Result
    title: str = ""

    @property
    def game(self) -> str:
        """As ui/web/shared/badges.js names it."""
        if self.puzzle.rule == "difference":
            return "Sashikaku"
        return "Patches" if has_shapes(self.puzzle) or _has_blanks(self.puzzle) else "Shikaku"

    @property
    def caveat(self) -> str:
        """What whoever holds the paper must know."""
        if not self.result.doubts:
            return CAVEATS.get(self.result.status, "")
        (row, col), *others = {doubt[:2] for doubt in self.result.doubts}
        where = "the clues" if others or row is None or col is None else f"row {row + 1}, column {col + 1}"
        return f"May be misread: check {where}"


class Sheet(NamedTuple):
    pdf: bytes
    pages: int
    remarks: list[tuple[int, str]]  # about the item at that position


def make_sheet(items: Sequence[Item], paper: str = "a4", per_page: int | None = None, answers: bool = False) -> Sheet:
    """Without `per_page`, each page takes as many boards as stay easy to write in."""
    if paper not in PAPERS:
        raise InputError("bad-option", f"The paper is {quoted(paper)}; use {' or '.join(PAPERS)}.")
    if per_page is not None and (type(per_page) is not int or not 1 <= per_page <= MOST_PER_PAGE):
        raise InputError("bad-option", f"A page cannot hold {quoted(per_page)} puzzles; choose 1 to {MOST_PER_PAGE}.")
    if not items:
        raise InputError("empty", "There is no puzzle to print.")
    puzzles = [item.puzzle for item in items]
    front = list(layout.pages(puzzles, paper, per_page or layout.FOR_PUZZLES))
    back = list(layout.pages(puzzles, paper, layout.FOR_ANSWERS)) if answers else []
    if per_page:
        _check_room(puzzles, paper, per_page)
    if (count := len(front) + len(back)) > MAX_PDF_PAGES:
        raise InputError("too-large", f"That makes {count} pages; print at most {MAX_PDF_PAGES} at a time.")
    sections = {
        label: [_page(items, places, paper, label, number, len(pages)) for number, places in enumerate(pages, 1)]
        for label, pages in (("", front), (ANSWERS_LABEL, back))
    }
    remarks = [(at.position, text) for places in front for at in places for text in _remarks(items[at.position], at)]
    return Sheet(bound(sections, PAPERS[paper]), count, remarks)


def _check_room(puzzles: Sequence[Puzzle], paper: str, per_page: int) -> None:
    """One to a page is never refused, as nothing is larger."""

    def cramped(count: int) -> Place | None:
        places = (place for page in layout.pages(puzzles, paper, count) for place in page)
        return next((place for place in places if count > 1 and place.cell < SMALLEST_CELL), None)

    if place := cramped(per_page):
        puzzle, most = puzzles[place.position], next(n for n in range(per_page, 0, -1) if not cramped(n))
        raise InputError(
            "bad-option",
            f"At {per_page} to a page, the {puzzle.rows} × {puzzle.cols} board would be too small to read, "
            f"with cells of {place.cell / MM:.1f} mm; choose {most} to a page{' or fewer' * (most > 1)}.",
        )


def _remarks(item: Item, place: Place) -> Iterator[str]:
    if printable(item.title) is None:
        yield "The sheet's font lacks letters of this title, so it stands only in the PDF's bookmarks."
    if place.cell < SMALLEST_CELL:
        yield f"Its cells are only {place.cell / MM:.1f} mm wide, which may be too small to read; enlarge the page."
    if min(item.puzzle.rows, item.puzzle.cols) < FEWEST_READ:
        yield f"Patchlens will not find it on the sheet, as it has under {FEWEST_READ} cells a side."
    if any((clue.number or 0) > LARGEST_READ for clue in item.puzzle.clues):
        yield f"Patchlens will not read it from the sheet, as it has a number above {LARGEST_READ}."


def _page(items: Sequence[Item], places: list[Place], paper: str, label: str, number: int, count: int) -> Page:
    """A page with a label holds answers."""
    height = PAPERS[paper][1]
    page, here = Page(height), [items[place.position] for place in places]
    if label:
        page.text(MARGIN, MARGIN + 12, label, 16, bold=True)
        page.bookmarks += [label.strip()] * (number == 1)
    else:
        for line, rule in enumerate(_rules(here)):
            size = min(SMALL_SIZE + 1, (PAPERS[paper][0] - 2 * MARGIN) / width_of(rule) * 1.12)
            page.text(MARGIN, MARGIN + 4 + 12 * line, rule, size)
        page.bookmarks += [_name(at.position, _tidy(items[at.position].title)) for at in places]
    for item, place in zip(here, places, strict=True):
        _caption(page, item, place)
        draw_board(page, item.puzzle, place, item.result.patches if label else ())
    page.text(MARGIN, height - MARGIN + 10, f"Patchlens · {label or 'Page '}{number} of {count}", SMALL_SIZE, SOFT)
    return page


def _rules(items: Sequence[Item]) -> Iterator[str]:
    """A line for each game."""
    for game in dict.fromkeys(item.game for item in items):
        puzzles = [item.puzzle for item in items if item.game == game]
        shapes = any(map(has_shapes, puzzles))
        blanks = any(_has_blanks(puzzle) and not has_shapes(puzzle) for puzzle in puzzles)
        yield " ".join([f"{game}:", CUT, RULES[puzzles[0].rule], *[SHAPES] * shapes, *[BLANKS] * blanks])


def _caption(page: Page, item: Item, place: Place) -> None:
    room = place.right - place.x
    name = _name(place.position, printable(item.title[:LONGEST_TITLE]) or "")
    page.text(place.x, place.y - 20, shortened(name, room / TITLE_SIZE), TITLE_SIZE, bold=True)
    about = f"{item.game} {item.puzzle.rows} × {item.puzzle.cols}"
    if caveat := item.caveat:
        about = f"{item.game} · {caveat}"
    page.text(
        place.x, place.y - 9, about, min(SMALL_SIZE, room / width_of(about)), BLACK if caveat else SOFT, bool(caveat)
    )


def _name(position: int, title: str) -> str:
    return f"{position + 1}. {title}" if title else f"Puzzle {position + 1}"


def _tidy(title: str) -> str:
    return " ".join(title[:LONGEST_TITLE].encode(errors="ignore").decode().split())


def _has_blanks(puzzle: Puzzle) -> bool:
    return any(clue.number is None for clue in puzzle.clues)
