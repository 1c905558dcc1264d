"""The whole sheet: blank puzzles under their rules, and the answers at the back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchlens.printing import layout
from patchlens.printing.board import draw_board, has_shapes
from patchlens.printing.document import BLACK, Page, bound
from patchlens.printing.layout import MARGIN, MM, MOST_PER_PAGE, PAPERS, SMALLEST_CELL, Place
from patchlens.printing.lettering import DIGIT_HEIGHT, EM_PIXELS, Lettering, is_plain, shortened, width_of
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import ANSWERS_LABEL, MAX_PDF_PAGES
from patchlens.solver.model import Puzzle
from patchlens.solver.result import Result

SOFT = 0.35  # grey
TITLE_SIZE, SMALL_SIZE = 11, 8.5  # points
MOST_PUZZLES = MOST_PER_PAGE * MAX_PDF_PAGES
FEWEST_READ, LARGEST_READ = 3, 999  # cells a side, and a clue's number, that the reader can do
CUT = "cut the grid into rectangles, one clue in each."
RULES = {"area": "A number is its area", "difference": "A number is the difference of its sides"}
SHAPES, BLANKS = "a dark badge is its shape; a grey cross allows any shape", "a ? is any number"
CAVEATS = {"multiple": "Has several solutions", "none": "Has no solution", "timeout": "May not have just one solution"}


class Item(NamedTuple):
    puzzle: Puzzle
    result: Result
    title: str = ""  # tidy
    lettering: Lettering | None = None  # of a title that is not plain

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
    if not (is_plain(item.title) or item.lettering):
        yield "No font here can draw its title, so it stands only in the PDF's bookmarks."
    if place.cell < SMALLEST_CELL:
        yield f"Its cells are only {place.cell / MM:.1f} mm wide, which may be too small to read; enlarge the page."
    if min(item.puzzle.rows, item.puzzle.cols) < FEWEST_READ:
        yield f"Patchlens will not find it on the sheet, as it has under {FEWEST_READ} cells a side."
    if len(item.puzzle.clues) < 2:
        yield "Patchlens may not read it from the sheet, as it has under two clues."
    if has_shapes(item.puzzle) and item.puzzle.rule == "difference":
        yield "Patchlens will not read its shapes from the sheet, as Sashikaku has none elsewhere."
    if any((clue.number or 0) > LARGEST_READ for clue in item.puzzle.clues):
        yield f"Patchlens will not read it from the sheet, as it has a number above {LARGEST_READ}."


def _page(items: Sequence[Item], places: list[Place], paper: str, label: str, number: int, count: int) -> Page:
    """A page with a label holds answers."""
    height, kind = PAPERS[paper][1], "Answers" if label else "Page"
    page, here = Page(height), [items[place.position] for place in places]
    if label:
        page.text(MARGIN, MARGIN + 12, kind, 16, bold=True)
        page.bookmarks += [kind] * (number == 1)
    else:
        for line, rule in enumerate(_rules(here)):
            page.text(MARGIN, MARGIN + 4 + 11 * line, rule, SMALL_SIZE)
        page.bookmarks += [_name(at.position, items[at.position].title) for at in places]
    for item, place in zip(here, places, strict=True):
        _caption(page, item, place)
        draw_board(page, item.puzzle, place, item.result.patches if label else ())
    page.text(MARGIN, height - MARGIN + 10, f"Patchlens · {kind} {number} of {count}", SMALL_SIZE, SOFT)
    return page


def _rules(items: Sequence[Item]) -> Iterator[str]:
    """A line for each game."""
    for game in dict.fromkeys(item.game for item in items):
        puzzles = [item.puzzle for item in items if item.game == game]
        extras = [SHAPES] if any(map(has_shapes, puzzles)) else [BLANKS] * any(map(_has_blanks, puzzles))
        yield f"{game}: {CUT} {'; '.join([RULES[puzzles[0].rule], *extras])}."


def _caption(page: Page, item: Item, place: Place) -> None:
    room = place.right - place.x
    _title(page, item, place)
    about = f"{item.game} {item.puzzle.rows} × {item.puzzle.cols}"
    if caveat := item.caveat:
        about = f"{item.game} · {caveat}"
    page.text(
        place.x, place.y - 9, about, min(SMALL_SIZE, room / width_of(about)), BLACK if caveat else SOFT, bool(caveat)
    )


def _title(page: Page, item: Item, place: Place) -> None:
    """A long one gets smaller, and then loses its middle."""
    x, baseline, lettering = place.x, place.y - 20, item.lettering
    if is_plain(item.title) or not lettering:
        name = _name(place.position, item.title * is_plain(item.title))
        size = _fitting(place.right - x, width_of(name))
        page.text(x, baseline, shortened(name, (place.right - x) / size + 0.01), size, bold=True)
        return
    page.text(x, baseline, number := f"{place.position + 1}. ", TITLE_SIZE, bold=True)
    x += width_of(number) * TITLE_SIZE
    size = _fitting(place.right - x, lettering.width / EM_PIXELS)
    pixel, middle = size / EM_PIXELS, baseline - DIGIT_HEIGHT * TITLE_SIZE / 2
    page.unseen_text(x, baseline, item.title, size)
    if lettering.width > (room := round((place.right - x) / pixel)):
        start, lettering = lettering.ends((room - EM_PIXELS) // 2)
        page.lettering(x, middle, start, pixel)
        page.text(x + start.width * pixel, baseline, "…", size, bold=True)
        x += start.width * pixel + size
    page.lettering(x, middle, lettering, pixel)


def _fitting(room: float, ems: float) -> float:
    return max(SMALL_SIZE, min(TITLE_SIZE, room / ems))


def _name(position: int, title: str) -> str:
    return f"{position + 1}. {title}" if title else f"Puzzle {position + 1}"


def _has_blanks(puzzle: Puzzle) -> bool:
    return any(clue.number is None for clue in puzzle.clues)
