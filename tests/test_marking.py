"""A row's verdict and number, which the command and the page take from one place."""

import json
from dataclasses import replace

import pytest

import patchlens
from patchlens.classroom.rows import row_of
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Content
from patchlens.solver.position import with_position
from patchlens.solver.result import Doubt
from patchlens.ui.handlers.verdicts import answer_of
from patchlens.words.messages import as_data, say
from tests.helpers import EXAMPLE, drawn, parse, saved
from tests.test_classroom import SOLUTION, ask, pages

CELL, EDGE = Doubt(0, 0, "A clue is blurred."), Doubt(None, None, "An edge is unclear.")
SEVERAL, IMPOSSIBLE = "2x2:2b2", "2x2:2c"


def perhaps(row, col, *others):
    return Doubt(row, col, say("doubt.alternative", cell="it", clue="this", other="that"), others)


@pytest.mark.parametrize(
    ("text", "played", "doubts", "pictured", "verdict"),
    [
        (EXAMPLE, SOLUTION, [], True, "done"),
        (EXAMPLE, SOLUTION, [CELL], True, "unsure"),
        (EXAMPLE, SOLUTION[:1], [CELL], True, "unsure"),
        (EXAMPLE, [[1, 2, 2, 1]], [CELL], True, "unsure"),
        (EXAMPLE, SOLUTION, [perhaps(0, 0, Content(None, "square"), Content(4))], True, "done"),
        (EXAMPLE, [[1, 2, 2, 1]], [perhaps(0, 0, Content(4))], True, "wrong"),
        (EXAMPLE, SOLUTION, [perhaps(0, 0, Content(4), Content(4, "wide"))], True, "unsure"),
        (EXAMPLE, SOLUTION, [perhaps(0, 0, None)], True, "unsure"),
        (EXAMPLE, SOLUTION, [perhaps(0, 1, Content(4))], True, "unsure"),
        (EXAMPLE, [], [CELL], True, "untouched"),
        (EXAMPLE, [], [EDGE], True, "unsure"),
        (SEVERAL, [[0, 0, 1, 2], [1, 0, 1, 2]], [], True, "done"),
        (SEVERAL, [[0, 0, 2, 1], [0, 1, 2, 1]], [], True, "done"),
        (SEVERAL, [[0, 0, 1, 2]], [], True, "unsure"),
        (SEVERAL, [[0, 0, 2, 2]], [], True, "unsure"),
        (SEVERAL, [], [], True, "unsure"),
        (SEVERAL, [[0, 0, 1, 2]], [], False, "right-so-far"),
        (IMPOSSIBLE, [], [], True, "unsolved"),
        (IMPOSSIBLE, [], [CELL], True, "unsure"),
    ],
)
def test_a_verdict_is_only_as_sure_as_the_clues(text, played, doubts, pictured, verdict):
    puzzle = parse(text)
    result = with_position(patchlens.solve(puzzle), played, Deadline())
    row = row_of("", replace(result, doubts=tuple(doubts), boards=1 if pictured else None))
    assert (row.verdict, "several solutions" in row.note) == (verdict, text == SEVERAL)
    assert all(doubt.message in row.note for doubt in doubts)
    sent = {"puzzle": puzzle.to_dict(), "played": played}
    sent["doubts"] = [doubt.to_dict() | {"data": as_data(doubt.message)} for doubt in doubts]
    (on_page,) = ask("marks", {"sheets": [sent | {"pictured": pictured}]})["rows"]
    assert (on_page["verdict"], on_page["number"]) == (verdict, row.number)


def test_a_picture_with_several_solutions_is_unsure_in_every_output(command, tmp_path):
    (path := tmp_path / "scan.png").write_bytes(saved(drawn("4 . . .\n. . 4 .\n. 4 . .\n. . . 4")))
    status, out, _ = command("check", path, "--timeout", 600, "--json")
    line = json.loads(out)
    assert (status, line["status"], line["work"], line["verdict"]) == (1, "multiple", "untouched", "unsure")
    assert command("check", path, "--timeout", 600)[1].startswith("unsure")
    assert ',"unsure",' in command("check", path, "--timeout", 600, "--csv")[1]


def test_a_whole_solution_is_done_though_the_picture_has_several():
    result = patchlens.solve_screenshot(saved(drawn("4 . . .\n. . 4 .\n. 4 . .\n. . . 4")), timeout=600)
    sent = answer_of(result, result.puzzle) | {"played": result.patches, "pictured": True}
    assert result.doubts
    assert [row["verdict"] for row in ask("marks", {"sheets": [sent]})["rows"]] == ["done"]


def test_a_row_has_the_number_that_is_printed_on_its_sheet(command, tmp_path):
    command("print", EXAMPLE, "--out", sheet := tmp_path / "sheet.pdf")
    out = command("check", sheet, "missing.png", "--timeout", 600, "--json", "--out", marks := tmp_path / "marks.pdf")[
        1
    ]
    read, missing = map(json.loads, out.splitlines())
    assert [f"No. {read['number']}" in pages(pdf)[0] for pdf in (sheet, marks)] == [True, True]
    assert (missing["verdict"], missing["number"]) == ("unread", None)
