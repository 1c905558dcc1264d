"""The whole sheet: blank puzzles under their rules, and the answers at the back."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from patchlens.render.colours import BLACK, grey
from patchlens.render.paper import layout
from patchlens.render.paper.board import has_shapes, printed, side_labels
from patchlens.render.paper.layout import MARGIN, MM, MOST_PER_PAGE, NAME_LINE, PAPERS, SMALLEST_CELL, Place
from patchlens.render.paper.lettering import Lettering, is_plain, width_of
from patchlens.render.paper.number import sheet_number
from patchlens.render.paper.title import SMALL_SIZE, draw_title, numbered
from patchlens.render.pdf import Page, write_pdf
from patchlens.render.scene import Scene, Shape
from patchlens.solver.coach.explanation import explain
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.limits import ANSWERS_LABEL, MAX_PDF_PAGES
from patchlens.solver.model import Puzzle
from patchlens.solver.result import Result

SOFT = grey(0.35)
MOST_RATED, RATING_SECONDS = 900, 2  # cells of a board whose level is worked out, and the time for that
MOST_PUZZLES = MOST_PER_PAGE * MAX_PDF_PAGES
FEWEST_READ, LARGEST_READ = 3, 999  # cells a side, and a clue's number, that the reader can do
CUT = "cut the grid into rectangles, one clue in each."
RULES = {"area": "A number is its area", "difference": "A number is the difference of its sides"}
SHAPES, BLANKS = "an outline is its shape; a cross allows any shape", "a ? is any number"
BLANK_BADGES = "An outline with no number may be any size."
CAVEATS = {"multiple": "Has several solutions", "none": "Has no solution", "timeout": "May not have just one solution"}


class Item(NamedTuple):
    puzzle: Puzzle
    result: Result
    title: str = ""  # tidy
    lettering: Lettering | None = None  # of a title that is not plain
    level: str = ""

    @property
    def game(self) -> str:
        """As ui/web/shared/badges.js names it."""
        if self.puzzle.rule == "difference":
            return "Sashikaku"
        return "Patches" if has_shapes(self.puzzle) or _has_blanks(self.puzzle) else "Shikaku"

    @property
    def caveat(self) -> str:
        """The warning to print above a board that is in doubt or not unique, or else nothing."""
        if not self.result.doubts:
            return CAVEATS.get(self.result.status, "")
        (row, col), *others = {doubt[:2] for doubt in self.result.doubts}
        where = "the clues" if others or row is None or col is None else f"row {row + 1}, column {col + 1}"
        return f"May be misread: check {where}"


class Sheet(NamedTuple):
    pdf: bytes
    pages: int


def level_of(result: Result, deadline: Deadline) -> str:
    """The puzzle's difficulty, or nothing where that cannot be worked out quickly."""
    if result.status != "unique" or not result.puzzle or result.puzzle.rows * result.puzzle.cols > MOST_RATED:
        return ""
    return explain(result, deadline.within(RATING_SECONDS)).difficulty or ""


def make_sheet(
    items: Sequence[Item],
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = False,
    name_line: bool = False,
) -> Sheet:
    """Without `per_page`, each page takes as many boards as stay easy to write in."""
    front = _front(items, paper, per_page, name_line)
    back = list(layout.pages([item.puzzle for item in items], paper, layout.FOR_ANSWERS)) if answers else []
    if (count := len(front) + len(back)) > MAX_PDF_PAGES:
        raise InputError("too-large", f"That makes {count} pages; print at most {MAX_PDF_PAGES} at a time.")
    sections = {
        label: [_page(items, on, paper, label, number, len(pages), name_line) for number, on in enumerate(pages, 1)]
        for label, pages in (("", front), (ANSWERS_LABEL, back))
    }
    write_pdf(sections, PAPERS[paper], packed := io.BytesIO())
    return Sheet(packed.getvalue(), count)


def remarks(items: Sequence[Item], paper: str, per_page: int | None, name_line: bool) -> list[tuple[int, str]]:
    """Warnings for whoever prints the sheet, each with the position of its item."""
    places = chain.from_iterable(_front(items, paper, per_page, name_line))
    return [(at.position, text) for at in places for text in _remarks(items[at.position], at)]


def _front(items: Sequence[Item], paper: str, per_page: int | None, name_line: bool) -> list[list[Place]]:
    """The places of the puzzles, page by page. Refuses a `per_page` above 1 that makes cells too small."""
    if per_page is not None and (type(per_page) is not int or not 1 <= per_page <= MOST_PER_PAGE):
        raise InputError("bad-option", f"A page cannot hold {quoted(per_page)} puzzles; choose 1 to {MOST_PER_PAGE}.")
    puzzles = [item.puzzle for item in items]

    def cramped(count: int) -> Place | None:
        places = chain.from_iterable(layout.pages(puzzles, paper, count, name_line))
        return next((place for place in places if count > 1 and place.cell < SMALLEST_CELL), None)

    if per_page and (place := cramped(per_page)):
        puzzle, most = puzzles[place.position], next(n for n in range(per_page, 0, -1) if not cramped(n))
        raise InputError(
            "bad-option",
            f"At {per_page} to a page, the {puzzle.rows} × {puzzle.cols} board would be too small to read, "
            f"with cells of {place.cell / MM:.1f} mm; choose {most} to a page{' or fewer' * (most > 1)}.",
        )
    return list(layout.pages(puzzles, paper, per_page or layout.FOR_PUZZLES, name_line))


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


def _page(
    items: Sequence[Item], places: list[Place], paper: str, label: str, number: int, count: int, name_line: bool
) -> Page:
    """One page of the sheet. It holds answers if it has a label, and otherwise blank puzzles."""
    (width, height), kind = PAPERS[paper], "Answers" if label else "Page"
    page, here = Page(height), [items[place.position] for place in places]
    if label:
        page.text(MARGIN, MARGIN + 12, kind, 16, bold=True)
        page.bookmarks += [kind] * (number == 1)
    else:
        for word, start, end in (("Name", MARGIN, 0.68 * width), ("Date", 0.71 * width, width - MARGIN)) * name_line:
            page.text(start, y := MARGIN + 18, word, 11)
            page.shape(Shape([(start + 34, y + 2), (end, y + 2)], SOFT, 0.5))
        for line, rule in enumerate(_rules(here)):
            page.text(MARGIN, MARGIN + NAME_LINE * name_line + 4 + 10 * line, rule, SMALL_SIZE)
        page.bookmarks += [numbered(at.position, items[at.position].title) for at in places]
    for item, place in zip(here, places, strict=True):
        _caption(page, item, place)
        puzzle, patches = item.puzzle, item.result.patches if label else ()
        figures = [*printed(puzzle, place.cell, patches), *side_labels(puzzle, patches)]
        page.scene(Scene(puzzle.rows, puzzle.cols, figures), place)
    page.text(MARGIN, height - MARGIN + 10, f"Patchlens · {kind} {number} of {count}", SMALL_SIZE, SOFT)
    return page


def _rules(items: Sequence[Item]) -> Iterator[str]:
    """A line for each game, and one more for badges."""
    for game in dict.fromkeys(item.game for item in items):
        puzzles = [item.puzzle for item in items if item.game == game]
        extras = [SHAPES] if any(map(has_shapes, puzzles)) else [BLANKS] * any(map(_has_blanks, puzzles))
        yield f"{game}: {CUT} {'; '.join([RULES[puzzles[0].rule], *extras])}."
    if any(has_shapes(item.puzzle) for item in items):
        yield BLANK_BADGES


def _caption(page: Page, item: Item, place: Place) -> None:
    room = place.right - place.x
    draw_title(page, place, item.title, item.lettering)
    size = f"{item.game} {item.puzzle.rows} × {item.puzzle.cols}"
    about = " · ".join(filter(None, [size, item.level, f"No. {sheet_number(item.puzzle)}"]))
    if caveat := item.caveat:
        about = f"{item.game} · {caveat}"
    page.text(
        place.x, place.y - 9, about, min(SMALL_SIZE, room / width_of(about)), BLACK if caveat else SOFT, bool(caveat)
    )


def _has_blanks(puzzle: Puzzle) -> bool:
    return any(clue.number is None for clue in puzzle.clues)
