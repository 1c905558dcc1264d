"""Several boards in a picture, and PDFs."""

import json
from io import BytesIO
from itertools import islice
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import patchlens
from patchlens import InputError, Puzzle
from patchlens.reader import boards
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.generator.generation import generate
from patchlens.solver.limits import MAX_PDF_PAGES
from patchlens.vision.margins import marked_margins
from patchlens.vision.picture import Picture
from patchlens.vision.scan import find_grids
from tests.helpers import drawn, opened, saved, text_of

PUZZLES = [generate("shikaku", side, side, Random(seed), None, Deadline()) for seed, side in enumerate((5, 5, 7, 7))]
TITLE_PAGE = opened("patches-light").crop((0, 850, 780, 1280))


def worksheet(gap=0.5):
    """Two rows of two boards, the lower ones with smaller cells."""
    sheet = Image.new("RGB", (900, 1000), "white")
    for number, puzzle in enumerate(PUZZLES):
        side = 66 if number < 2 else 46
        board = drawn(text_of(puzzle), side=side, frame=3)
        board = board.crop((side - 2, side - 2, board.width - side + 3, board.height - side + 3))
        sheet.paste(board, (60 + number % 2 * round((puzzle.cols + gap) * side), 80 + number // 2 * 450))
    return sheet


def pdf(*pages):
    return saved(pages[0], "PDF", save_all=True, append_images=pages[1:], quality=95)


@pytest.fixture
def solve(command, tmp_path):
    def run(data, *flags):
        (path := tmp_path / "input").write_bytes(data)
        return [json.loads(line) for line in command("solve", "--json", "--timeout", 120, path, *flags)[1].splitlines()]

    return run


def places(results):
    return [(result["page"], result["board"], result["boards"]) for result in results]


@pytest.mark.parametrize("place", [(20, 0), (700, 1010), (930, 500)], ids=["above", "below", "beside"])
def test_a_small_board_is_found_in_the_margin_of_one_that_fills_the_page(solve, place):
    sheet = Image.new("RGB", (1200, 1300), "white")
    sheet.paste(drawn(text_of(PUZZLES[2]), side=110, frame=3), (10, 150))
    sheet.paste(drawn(text_of(PUZZLES[0]), side=35, frame=3), place)
    assert {Puzzle.from_dict(result["puzzle"]) for result in solve(saved(sheet), "--all")} == {PUZZLES[0], PUZZLES[2]}


def test_lines_of_text_beside_a_board_are_not_scanned_for_another():
    sheet = Image.new("RGB", (1200, 1500), "white")
    sheet.paste(drawn(text_of(PUZZLES[2]), side=110, frame=3), (10, 350))
    for y in (40, 120, 200):
        ImageDraw.Draw(sheet).text((40, y), "Name and class, and 24 more words to read", "black", font_size=22)

    def blocks():
        picture = Picture(np.asarray(sheet))
        grid = next(grid for scale in find_grids(picture) for grid in scale)
        return [block for side in marked_margins(picture, grid, 40) for block in side if block[1, 1] < 340]

    assert not blocks()
    sheet.paste(drawn(text_of(PUZZLES[0]), side=35, frame=3), (800, 30))
    assert {bool(block[0, 0] > 790) for block in blocks()} == {True}


@pytest.mark.parametrize("gap", [0.4, 1, 1.6])
def test_every_board_comes_in_reading_order_however_close_they_stand(solve, gap):
    results = solve(saved(worksheet(gap)), "--all")
    assert [Puzzle.from_dict(result["puzzle"]) for result in results] == PUZZLES
    assert places(results) == [(None, number, 4) for number in (1, 2, 3, 4)]
    assert not any(result["doubts"] for result in results)


def test_the_boards_that_were_read_before_time_ran_out_are_given(monkeypatch):
    def two_and_no_more(picture, size, _, find_grids=boards.find_grids):
        yield islice((grid for scale in find_grids(picture, size) for grid in scale if grid.rows == 5), 2)
        raise OutOfTimeError

    monkeypatch.setattr(boards, "find_grids", two_and_no_more)
    *read, last = patchlens.solve_all(saved(worksheet()))
    assert [(result.puzzle, result.confident) for result in read] == [(puzzle, True) for puzzle in PUZZLES[:2]]
    assert (last.status, "may be more" in last.message) == ("timeout", True)
    assert "may be more" in patchlens.solve_screenshot(saved(worksheet())).message


@pytest.mark.parametrize("gap", [0, 0.25])
def test_boards_that_all_but_touch_are_doubted(solve, gap):
    results = solve(saved(worksheet(gap)), "--all")
    assert [result["doubts"][0]["message"][:48] for result in results] == [
        f"This may be two boards that meet after column {side};" for side in (5, 7)
    ]


def test_the_order_is_that_of_the_sheet_held_upright(solve):
    results = solve(saved(worksheet().rotate(90, expand=True)), "--all")
    assert [Puzzle.from_dict(result["puzzle"]) for result in results] == PUZZLES


def test_a_picture_gives_one_line_that_says_there_are_more(solve, command, tmp_path):
    (result,) = solve(saved(worksheet()))
    assert (Puzzle.from_dict(result["puzzle"]), result["boards"]) == (PUZZLES[result["board"] - 1], 4)
    assert "of the 4" in result["message"]
    assert "--all" in command("solve", tmp_path / "input")[1]


@pytest.mark.parametrize("game", ["patches", "shikaku"])
def test_a_board_with_finer_cells_is_counted_too(game):
    sheet = Image.new("RGB", (500, 900), "white")
    for top, side, pixels in ((50, 5, 330), (460, 9, 360)):
        board = Image.open(BytesIO(generate(game, side, side, Random(0), None, Deadline()).picture()))
        sheet.paste(board.resize((pixels, pixels), Image.Resampling.LANCZOS), (70, top))
    assert patchlens.solve_screenshot(saved(sheet)).boards == 2


def test_one_board_can_be_picked(solve):
    assert Puzzle.from_dict(solve(saved(worksheet()), "--board", 3)[0]["puzzle"]) == PUZZLES[2]
    assert "holds 4 boards" in solve(saved(worksheet()), "--board", 5)[0]["message"]
    (result,) = solve(b"2x2:4c\n3x1:3b", "--board", 2)
    assert (result["puzzle"]["cols"], places([result])) == (3, [(None, None, None)])


def test_each_board_gets_its_own_picture_and_conversion(command, tmp_path):
    (path := tmp_path / "sheet.png").write_bytes(saved(worksheet()))
    assert "board 4" in command("solve", path, "--all", "--picture", tmp_path / "out.svg")[1]
    assert sorted(path.name for path in tmp_path.glob("out*")) == [f"out-{number}.svg" for number in (1, 2, 3, 4)]
    lines = command("convert", path, "--all", "--to", "json")[1].splitlines()
    assert [Puzzle.from_dict(json.loads(line)) for line in lines] == PUZZLES


def test_a_pdf_gives_all_of_its_boards_and_passes_over_other_pages(solve):
    data = pdf(TITLE_PAGE, worksheet(), drawn(text_of(PUZZLES[1])))
    results = solve(data)
    assert [Puzzle.from_dict(result["puzzle"]) for result in results] == [*PUZZLES, PUZZLES[1]]
    assert places(results) == [(2, 1, 4), (2, 2, 4), (2, 3, 4), (2, 4, 4), (3, 1, 1)]
    assert patchlens.solve_screenshot(data, timeout=120).page == 2


def test_a_page_that_is_passed_over_is_named(command, tmp_path):
    (path := tmp_path / "two.pdf").write_bytes(pdf(TITLE_PAGE, drawn(text_of(PUZZLES[1]))))
    status, out, err = command("solve", "--json", "--timeout", 120, path)
    assert (status, out.count("\n"), err.count("\n"), "two.pdf, page 1: Passed over. No " in err) == (0, 1, 1, True)


def locked():
    """Its trailer names a password that is not the empty one."""
    lock = b"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O(" + b"o" * 32 + b")/U(" + b"u" * 32 + b")>>/ID[(a)(a)]"
    return pdf(TITLE_PAGE).replace(b"trailer\n<<", b"trailer\n<<" + lock)


@pytest.mark.parametrize(
    ("make", "reason", "words"),
    [
        (lambda: pdf(TITLE_PAGE, TITLE_PAGE), "no-grid", "any page"),
        (lambda: pdf(worksheet())[:4000], "bad-pdf", "damaged"),
        (locked, "locked-pdf", "password"),
        (lambda: pdf(*[Image.new("L", (1, 1))] * (MAX_PDF_PAGES + 1)), "too-large", "200 pages"),
        (
            lambda: (
                pdf(Image.new("L", (8, 8)))
                .replace(b"/Width 8", b"/Width 20000")
                .replace(b"/Height 8", b"/Height 20000")
            ),
            "too-large",
            "megapixels",
        ),
    ],
    ids=["no board", "cut off", "locked", "many pages", "huge image"],
)
def test_an_unusable_pdf_gets_one_clear_message(solve, make, reason, words):
    (result,) = solve(make())
    assert (result["reason"], words in result["message"]) == (reason, True)
    with pytest.raises(InputError, match=words):
        patchlens.solve_screenshot(make(), timeout=120)
