"""A class's sheets as rows: where each is, the verdict on it, and what is wrong. No row gives a solution away."""

import csv
import io
from codecs import BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from patchlens.printing.number import sheet_number
from patchlens.solver.coach.work import misshapes, summary
from patchlens.solver.phrases import block_name, cell_name, wall_name
from patchlens.solver.result import Result

# A result's `work`, and two more words for where it has none. Those that need a look come first.
VERDICTS = ("unread", "unsolved", "unsure", "wrong", "right-so-far", "untouched", "done")
COLUMNS = ("sheet", "verdict", "right", "total", "note", "number")
FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
SEVERAL = "The clues have several solutions."
SEVERAL_AS_READ = "The clues as read have several solutions, so one may be misread."


class Mark(NamedTuple):
    sheet: str
    verdict: str
    right: int | None  # patches that are drawn; None without a solution
    total: int | None
    note: str  # what is wrong, or why there is no verdict
    number: int | None  # that `print` puts on this puzzle's sheet

    @property
    def score(self) -> str:
        return "" if self.total is None else f"{self.right} of {self.total}"


def mark(sheet: str, result: Result, advice: str = "", remark: str = "") -> Mark:
    """The row of this sheet, for the command and the page alike.

    `advice` goes with the result's message, which only a row that was not judged gives. Any other gives the `remark`.
    """
    verdict, doubts = verdict_of(result), [f"Doubt: {doubt.message}" for doubt in result.doubts]
    number = sheet_number(result.puzzle) if result.puzzle else None
    if result.work is None:
        return Mark(sheet, verdict, None, None, " ".join(filter(None, [result.message, *doubts, advice])), number)
    said, *faults = work_lines(result)
    notes = [said] * (verdict in ("wrong", "unsure")) + [f"{fault}." for fault in faults]
    if result.status == "multiple":
        notes.append(SEVERAL_AS_READ if _is_pictured(result) else SEVERAL)
    return Mark(sheet, verdict, result.right, result.total, " ".join(filter(None, [*notes, remark, *doubts])), number)


def verdict_of(result: Result) -> str:
    """The row's word. It is the verdict on the work, unless the clues by which that was judged may be misread."""
    if result.puzzle is None:
        return "unread"
    if result.work is None:
        return "unsure" if result.doubts and result.status == "none" else "unsolved"
    # Nothing is drawn, whatever one cell's clue may be. But a board with other edges may have other marks.
    doubted = any(result.work != "untouched" or doubt.row is None for doubt in result.doubts)
    # Printed puzzles have one solution, so several suggest a misread clue, which may hide a mistake or make one up.
    ambiguous = _is_pictured(result) and result.status == "multiple" and result.work != "done"
    return "unsure" if doubted or ambiguous else result.work


def _is_pictured(result: Result) -> bool:
    return result.boards is not None


def work_lines(result: Result) -> list[str]:
    """The verdict on the player's work, and then each fault."""
    shapes = misshapes(result)
    lines = sorted(set(result.stray_walls).difference(*(shape.walls for shape in shapes)))
    return [
        summary(result).text,
        *(f"Mistake: the patch drawn on {block_name(patch)}" for patch in result.mistakes),
        *(f"Mistake: the shape that starts at {cell_name(*shape.cells[0])} is no rectangle" for shape in shapes),
        *(f"Mistake: {wall_name(wall)}" for wall in lines),
    ]


def counted(verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts)
    return f"{counts.total()} in all: {', '.join(f'{counts[one]} {one}' for one in VERDICTS[::-1] if counts[one])}."


def as_csv(marks: Iterable[Mark], *, header: bool = True) -> bytes:
    """The rows for a pipe: commas and UTF-8, with a byte order mark before the header."""
    return _table(marks, ",", header=header).encode("utf-8-sig" if header else "utf-8", "replace")


def for_spreadsheet(marks: Iterable[Mark]) -> bytes:
    """The rows as a file that Excel opens as columns in every locale: tabs and UTF-16.

    It splits UTF-8 at the locale's own separator, and a first line of "sep=," makes it ignore the encoding.
    """
    return BOM_UTF16_LE + _table(marks, "\t", header=True).encode("utf-16-le", "replace")


def _table(marks: Iterable[Mark], delimiter: str, *, header: bool) -> str:
    text = io.StringIO()
    rows = ([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in [*[COLUMNS] * header, *marks])
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _inert(text: str) -> str:
    """An apostrophe keeps a text from being a formula."""
    return "'" * text.lstrip().startswith(FORMULA_SIGNS) + text
