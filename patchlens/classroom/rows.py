"""A class's sheets as rows: where each is, the verdict on it, and what is wrong. No row gives a solution away."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from patchlens.render.paper.number import sheet_number
from patchlens.render.text import doubt_lines, work_lines
from patchlens.solver.model import Puzzle
from patchlens.solver.phrases import sentence
from patchlens.solver.result import Doubt, Result
from patchlens.words.messages import id_of, join_with, say, sentences, worded

# A result's `work`, and two more words for where it has none. Those that need a look come first.
VERDICTS = ("unread", "unsolved", "unsure", "wrong", "right-so-far", "untouched", "done")


class Row(NamedTuple):
    sheet: str
    verdict: str
    right: int | None  # patches that are drawn; None without a solution
    total: int | None
    note: str  # what is wrong, or why there is no verdict
    number: int | None  # that `print` puts on this puzzle's sheet

    @property
    def score(self) -> str:
        return "" if self.total is None else worded(say("marks.score", right=self.right, total=self.total))


def row_of(sheet: str, result: Result, advice: str = "", remark: str = "") -> Row:
    """The row of this sheet, for the command and the page alike.

    `advice` goes with the result's message, which only a row that was not judged gives. Any other gives the `remark`.
    """
    verdict, doubts = verdict_of(result), doubt_lines(result)
    number = sheet_number(result.puzzle) if result.puzzle else None
    if result.work is None:
        return Row(sheet, verdict, None, None, worded(sentences(result.message, *doubts, advice)), number)
    said, *faults = work_lines(result)
    notes = [said] * (verdict in ("wrong", "unsure")) + [sentence(fault) for fault in faults]
    if result.status == "multiple":
        notes.append(say("marks.several-as-read" if _is_pictured(result) else "marks.several"))
    return Row(sheet, verdict, result.right, result.total, worded(sentences(*notes, remark, *doubts)), number)


def verdict_of(result: Result) -> str:
    """The row's word: the verdict on the work, unless the clues may be misread. The result must have its solution."""
    if result.puzzle is None:
        return "unread"
    if result.work is None:
        return "unsure" if result.doubts and result.status == "none" else "unsolved"
    seen = (doubt for doubt in result.doubts if id_of(doubt.message) != "doubt.several")  # which is weighed below
    doubted = any(_could_alter(doubt, result, result.puzzle) for doubt in seen)
    # Printed puzzles have one solution, so several suggest a misread clue, which may hide a mistake or make one up.
    ambiguous = _is_pictured(result) and result.status == "multiple" and result.work != "done"
    return "unsure" if doubted or ambiguous else result.work


def _could_alter(doubt: Doubt, result: Result, puzzle: Puzzle) -> bool:
    """A printed puzzle has one solution, so a clue that suits the same patch gives the same verdict."""
    if doubt.row is None or doubt.col is None:  # a board with other edges may have other marks
        return True
    if result.work == "untouched":
        return False
    on_clue = (doubt.row, doubt.col) in (clue.cell for clue in puzzle.clues)
    if not (
        on_clue and doubt.alternatives and id_of(doubt.message) == "doubt.alternative" and result.status == "unique"
    ):
        return True
    patch = next(patch for patch in result.patches if patch.holds(doubt.row, doubt.col))
    return not all(other and patch.suits(other, puzzle.rule) for other in doubt.alternatives)


def _is_pictured(result: Result) -> bool:
    return result.boards is not None


def counted(verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts)
    kinds = (say(f"marks.count.{one}", count=counts[one]) for one in VERDICTS[::-1] if counts[one])
    return worded(say("report.in-all", count=counts.total(), kinds=join_with("join.commas", kinds)))
