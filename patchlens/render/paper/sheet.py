"""The whole sheet: blank puzzles under their rules, and the answers at the back."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from patchlens.render.colours import BLACK, grey
from patchlens.render.paper import layout
from patchlens.render.paper.layout import MARGIN, MM, MOST_PER_PAGE, NAME_LINE, PAPERS, SMALLEST_CELL, Place
from patchlens.render.paper.lettering import Lettering, is_plain, width_of, wrapped
from patchlens.render.paper.number import sheet_number
from patchlens.render.paper.printed_board import printed, side_labels
from patchlens.render.paper.title import SMALL_SIZE, draw_title, numbered
from patchlens.render.pdf import Page, write_pdf
from patchlens.render.scene import Scene, Shape
from patchlens.solver.coach.explanation import difficulty_of
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.games import game_of, has_blanks, has_shapes
from patchlens.solver.limits import ANSWERS_LABEL, MAX_PDF_PAGES
from patchlens.solver.model import Puzzle
from patchlens.solver.phrases import cell_name
from patchlens.solver.result import Result
from patchlens.words.messages import say, sentences, worded

SOFT = grey(0.35)
RULE_LINES = 4  # that the head of a page holds
MOST_RATED, RATING_SECONDS = 900, 2  # cells of a board whose level is worked out, and the time for that
MOST_PUZZLES = MOST_PER_PAGE * MAX_PDF_PAGES
FEWEST_READ, LARGEST_READ = 3, 999  # cells a side, and a clue's number, that the reader can do


class Item(NamedTuple):
    puzzle: Puzzle
    result: Result
    title: str = ""  # tidy
    lettering: Lettering | None = None  # of a title that is not plain
    level: str = ""

    @property
    def game(self) -> str:
        """The game's name as it is printed, such as "Shikaku"."""
        return game_of(self.puzzle).capitalize()

    @property
    def caveat(self) -> str:
        """The warning to print above a board that is in doubt or not unique, or else nothing."""
        if not self.result.doubts:
            return "" if (status := self.result.status) in ("unique", "error") else say(f"sheet.caveat.{status}")
        (row, col), *others = {doubt[:2] for doubt in self.result.doubts}
        if others or row is None or col is None:
            return say("sheet.misread-clues")
        return say("sheet.misread-cell", cell=cell_name(row, col))


class Sheet(NamedTuple):
    pdf: bytes
    pages: int


def level_of(result: Result, deadline: Deadline) -> str:
    """The puzzle's difficulty, or nothing where that cannot be worked out quickly."""
    if result.status != "unique" or not result.puzzle or result.puzzle.rows * result.puzzle.cols > MOST_RATED:
        return ""
    return difficulty_of(result.puzzle, deadline.within(RATING_SECONDS)) or ""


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
        raise InputError("too-large", say("sheet.too-many-pages", count=count, most=MAX_PDF_PAGES))
    sections = {
        label: [_page(items, on, paper, label, number, len(pages), name_line) for number, on in enumerate(pages, 1)]
        for label, pages in (("", front), (ANSWERS_LABEL, back))
    }
    write_pdf(sections, PAPERS[paper], packed := io.BytesIO(), worded(say("sheet.title")))
    return Sheet(packed.getvalue(), count)


def remarks(items: Sequence[Item], paper: str, per_page: int | None, name_line: bool) -> list[tuple[int, str]]:
    """Warnings for whoever prints the sheet, each with the position of its item."""
    places = chain.from_iterable(_front(items, paper, per_page, name_line))
    return [(at.position, text) for at in places for text in _remarks(items[at.position], at)]


def _front(items: Sequence[Item], paper: str, per_page: int | None, name_line: bool) -> list[list[Place]]:
    """The places of the puzzles, page by page. Refuses a `per_page` above 1 that makes cells too small."""
    if per_page is not None and (type(per_page) is not int or not 1 <= per_page <= MOST_PER_PAGE):
        raise InputError("bad-option", say("sheet.bad-per-page", value=quoted(per_page), most=MOST_PER_PAGE))
    puzzles = [item.puzzle for item in items]

    def cramped(count: int) -> Place | None:
        places = chain.from_iterable(layout.pages(puzzles, paper, count, name_line))
        return next((place for place in places if count > 1 and place.cell < SMALLEST_CELL), None)

    if per_page and (place := cramped(per_page)):
        puzzle, most = puzzles[place.position], next(n for n in range(per_page, 0, -1) if not cramped(n))
        size, cell = {"rows": puzzle.rows, "cols": puzzle.cols}, place.cell / MM
        raise InputError("bad-option", say("sheet.cramped", asked=per_page, **size, millimetres=cell, count=most))
    return list(layout.pages(puzzles, paper, per_page or layout.FOR_PUZZLES, name_line))


def _remarks(item: Item, place: Place) -> Iterator[str]:
    if not (is_plain(item.title) or item.lettering):
        yield say("sheet.no-font")
    if place.cell < SMALLEST_CELL:
        yield say("sheet.small-cells", millimetres=place.cell / MM)
    if min(item.puzzle.rows, item.puzzle.cols) < FEWEST_READ:
        yield say("sheet.too-few-cells", count=FEWEST_READ)
    if len(item.puzzle.clues) < 2:
        yield say("sheet.too-few-clues")
    if has_shapes(item.puzzle) and item.puzzle.rule == "difference":
        yield say("sheet.unread-shapes")
    if any((clue.number or 0) > LARGEST_READ for clue in item.puzzle.clues):
        yield say("sheet.large-number", most=LARGEST_READ)


def _page(
    items: Sequence[Item], places: list[Place], paper: str, label: str, number: int, count: int, name_line: bool
) -> Page:
    """One page of the sheet. It holds answers if it has a label, and otherwise blank puzzles."""
    (width, height), heading = PAPERS[paper], worded(say("sheet.answers"))
    page, here = Page(height), [items[place.position] for place in places]
    if label:
        page.text(MARGIN, MARGIN + 12, heading, 16, bold=True)
        page.bookmarks += [heading] * (number == 1)
    else:
        for word, start, end in (("name", MARGIN, 0.68 * width), ("date", 0.71 * width, width - MARGIN)) * name_line:
            page.text(start, y := MARGIN + 18, field := worded(say(f"sheet.field.{word}")), 11)
            page.shape(Shape([(start + 11 * width_of(field, bold=False) + 3, y + 2), (end, y + 2)], SOFT, 0.5))
        _draw_rules(page, list(map(worded, _rules(here))), MARGIN + NAME_LINE * name_line + 4, width - 2 * MARGIN)
        page.bookmarks += [numbered(at.position, items[at.position].title) for at in places]
    for item, place in zip(here, places, strict=True):
        _caption(page, item, place)
        puzzle, patches = item.puzzle, item.result.patches if label else ()
        figures = [*printed(puzzle, place.cell, patches), *side_labels(puzzle, patches)]
        page.scene(Scene(puzzle.rows, puzzle.cols, figures), place)
    foot = say("sheet.answers-foot" if label else "sheet.foot", page=number, pages=count)
    page.text(MARGIN, height - MARGIN + 10, worded(foot), SMALL_SIZE, SOFT)
    return page


def _rules(items: Sequence[Item]) -> Iterator[str]:
    """A line for each game, and one more for badges."""
    for game in dict.fromkeys(item.game for item in items):
        puzzles = [item.puzzle for item in items if item.game == game]
        clues = "shapes" if any(map(has_shapes, puzzles)) else "blanks" if any(map(has_blanks, puzzles)) else "numbers"
        yield sentences(say("sheet.cut", game=game), say(f"sheet.rule.{puzzles[0].rule}.{clues}"))
    if any(has_shapes(item.puzzle) for item in items):
        yield say("sheet.blank-badges")


def _draw_rules(page: Page, rules: list[str], top: float, room: float) -> None:
    """In the largest size at which their lines fit in the page's head."""
    size = SMALL_SIZE
    while (
        len(lines := [line for rule in rules for line in wrapped(rule, room / size)]) * size > RULE_LINES * SMALL_SIZE
    ):
        size -= 0.25
    for number, line in enumerate(lines):
        page.text(MARGIN, top + number * 10 * size / SMALL_SIZE, line, size)


def _caption(page: Page, item: Item, place: Place) -> None:
    room = place.right - place.x
    draw_title(page, place, item.title, item.lettering)
    size = f"{item.game} {item.puzzle.rows} × {item.puzzle.cols}"
    level, number = item.level and say(f"level.{item.level}"), say("sheet.number", number=sheet_number(item.puzzle))
    parts = [item.game, caveat] if (caveat := item.caveat) else [size, level, number]
    about = " · ".join(map(worded, filter(None, parts)))
    page.text(
        place.x, place.y - 9, about, min(SMALL_SIZE, room / width_of(about)), BLACK if caveat else SOFT, bool(caveat)
    )
