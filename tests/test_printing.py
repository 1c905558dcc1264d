"""Sheets to print, as the command makes them and as the reader sees them."""

import json
from random import Random

import numpy as np
import pypdfium2
import pytest

import patchlens
from benchmarks.sheets import puzzle_of, sheets
from patchlens import Puzzle
from patchlens.render.paper.layout import MARGIN
from patchlens.solver.model import SHAPES, Clue, Content
from tests.helpers import EXAMPLE, parse, sample


@pytest.fixture
def printed(command, tmp_path):
    """The status, the errors and the sheet's path."""

    def run(puzzles, *flags, titles=()):
        lines = [
            puzzle.to_dict() | {"title": title} for puzzle, title in zip(puzzles, [*titles, *[""] * 999], strict=False)
        ]
        (source := tmp_path / "week.jsonl").write_text("\n".join(map(json.dumps, lines)))
        status, _, err = command("print", source, "--out", tmp_path / "out.pdf", "--timeout", 600, *flags)
        return status, err, tmp_path / "out.pdf"

    return run


def texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def read_back(path):
    return [result.puzzle for result in patchlens.solve_all(path, timeout=600)]


@pytest.mark.parametrize(
    ("games", "rows", "cols", "paper"),
    [
        (["patches", "shikaku", "sashikaku"] * 3, 5, 5, "letter"),
        (["shikaku"] * 12, 3, 3, "a4"),
        (["sashikaku"], 70, 70, "letter"),
    ],
)
def test_a_sheet_reads_back_exactly_and_without_its_answers(printed, games, rows, cols, paper):
    puzzles = [puzzle_of(game, rows, cols, Random(seed)) for seed, game in enumerate(games)]
    path = printed(puzzles, "--per-page", len(games), "--paper", paper, "--answers")[2]
    assert read_back(path) == puzzles


def test_every_kind_of_clue_reads_back(printed):
    contents = [(number, shape) for number in (None, 9, 16) for shape in SHAPES]
    badges = Puzzle("area", 10, 10, tuple(Clue(*divmod(8 * at + 3, 10), *one) for at, one in enumerate(contents)))
    puzzles = [badges, parse("4 . . ?\n. . 2 .\n. . . .\n6 . . ."), parse("4w . . .\n. 4w . .\n. . 4w .")]
    assert read_back(printed(puzzles)[2]) == puzzles


def test_a_sheet_of_small_boards_is_not_itself_a_board():
    _, puzzles, pdf = next(sheet for sheet in sheets(0, ["shikaku"]) if sheet[0].startswith("shikaku 3x3 12 "))
    assert read_back(pdf) == puzzles


def test_a_small_printed_cross_with_no_number_hides_none():
    _, puzzles, pdf = next(sheet for sheet in sheets(0, ["patches"]) if sheet[0].startswith("patches 7x7 12 "))
    assert any(clue.content == Content() for puzzle in puzzles for clue in puzzle.clues)
    assert [(result.puzzle, result.doubts) for result in patchlens.solve_all(pdf, timeout=600)] == [
        (puzzle, ()) for puzzle in puzzles
    ]


def test_a_sheet_is_vector_with_titles_rules_and_answers_at_the_back(printed):
    puzzles = [parse(EXAMPLE), sample("sashikaku-light")[1]]
    status, err, path = printed(puzzles, "--answers", "--paper", "letter", titles=["Café (1) \\ ) Tj"])
    front, back = texts(path)
    assert (status, err) == (0, "")
    assert all(words in front for words in ("1. Café (1) \\ ) Tj", "2. week", "its area", "difference of its sides"))
    assert (back.startswith("Answers"), "Answers" in front) == (True, False)
    pages = list(pypdfium2.PdfDocument(path))
    assert {page.get_size() for page in pages} == {(612, 792)}
    kinds = [[item.type for item in page.get_objects()] for page in pages]
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds[0] + kinds[1]
    walls = [found.count(pypdfium2.raw.FPDF_PAGEOBJ_PATH) for found in kinds]
    assert walls[1] - walls[0] == 2 * sum(len(puzzle.clues) for puzzle in puzzles)  # and the ground of its sides
    assert len(texts(printed(puzzles)[2])) == 1


def test_titles_in_any_script_are_drawn_stay_text_and_keep_to_the_page(printed):
    titles = ["Задача <b>&", "四角に切れ", "W" * 500, "Ж" * 500, "a\0b\n\ud800c", "\u200b"]
    path = printed([parse(EXAMPLE)] * 6, titles=titles)[2]
    assert all(words in texts(path)[0] for words in (*titles[:2], "W…W", "5. a b c"))
    page = pypdfium2.PdfDocument(path)[0]
    pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    assert sum(picture.get_bitmap().to_numpy().min() < 50 for picture in pictures) == 4  # the longest in two parts
    assert np.asarray(page.render(1).to_pil())[:, 2 - MARGIN :].min() == 255


def test_the_sheet_and_the_status_say_what_is_not_unique(printed):
    status, err, path = printed([parse("2 .\n. 2"), parse("3 . .\n. . .\n. . 2")])
    assert (status, "Has several solutions" in texts(path)[0], "Has no solution" in texts(path)[0]) == (1, True, True)
    assert "week.jsonl, line 2: " in err
    assert "puzzle 1: Patchlens will not find it on the sheet" in err


def test_what_can_be_used_is_printed_and_no_input_is_overwritten(command, tmp_path):
    out = tmp_path / "out.pdf"
    assert (command("print", "absent.png", "--out", out)[0], out.exists()) == (2, False)
    status, said, err = command("print", EXAMPLE, "absent.png", "--out", out, "--title", "Friday")
    assert (status, said, "no such file" in err) == (2, f"Wrote {out}: 1 puzzle on 1 page.\n", True)
    assert "not overwritten" in command("print", EXAMPLE, tmp_path, "--out", out, "--timeout", 0.01)[2]
    assert "1. Friday" in texts(out)[0]
    assert "cannot be written" in command("print", EXAMPLE, "--out", tmp_path / "no" / "out.pdf")[2]


def test_too_many_for_a_page_or_a_file_are_refused_with_the_way_out(printed):
    status, err, path = printed([puzzle_of("shikaku", 30, 30, Random(0))] * 2, "--per-page", 12)
    assert (status, "choose 2 to a page or fewer" in err, path.exists()) == (2, True, False)
    assert "at most 200" in printed([parse(EXAMPLE)] * 201, "--per-page", 1)[1]
