import json
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFont, ImageOps

import patchlens
from patchlens import InputError
from patchlens.options import Options
from patchlens.reader import boards, priors
from patchlens.reader.entry import read_page
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import GAMES
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Content, Patch
from patchlens.vision import evidence, scan
from patchlens.vision import tesseract as tesseract_module
from patchlens.vision.angles import likely_angles
from patchlens.vision.grids import Edge
from patchlens.vision.picture import Picture
from patchlens.vision.scan import find_grids
from tests.helpers import SAMPLES, SHARED, cell_box, drawn, needs_shared, opened, parse, sample, saved, text_of
from tests.mishaps import COVERS
from tools.local_server import COMMAND

NAMES = [path.stem for path in SAMPLES]


def read(image, **options):
    return patchlens.solve_screenshot(saved(image), **options)


def tilted(image, _):
    width, height = image.size
    before = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    after = np.float32([(110, 40), (width + 10, 95), (width + 90, height + 120), (30, height + 50)])
    warp = cv2.getPerspectiveTransform(before, after)
    photo = cv2.warpPerspective(np.asarray(image), warp, (width + 150, height + 150), borderValue=(80, 60, 40))
    return Image.fromarray(cv2.GaussianBlur(photo, (0, 0), 0.8))


def on_a_desktop(image, _):
    desktop = Image.new("RGB", (2560, 1440), "teal")
    desktop.paste(drawn("17 250 3 . 96\n. 41 700 8 12\n5 . . 33 1").resize((900, 170)), (40, 60))
    desktop.paste(image, (1300, 100))
    return desktop


CHANGES = {
    "as it is": lambda image, _: image,
    "cropped": lambda image, box: image.crop(box),
    "shrunk": lambda image, box: image.resize([side * 300 // (box[2] - box[0]) for side in image.size]),
    "inverted": lambda image, _: ImageOps.invert(image),
    "washed out": lambda image, _: ImageEnhance.Contrast(image).enhance(0.55),
    "tilted": tilted,
    "on a desktop": on_a_desktop,
    "sideways": lambda image, _: image.rotate(90, expand=True),
    "upside down": lambda image, _: image.rotate(180),
    "the other way sideways": lambda image, _: image.rotate(270, expand=True),
    "over-exposed": lambda image, _: ImageEnhance.Brightness(image).enhance(1.2),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("name", NAMES)
def test_samples_as_they_reach_us(name, change):
    _, puzzle, box = sample(name)
    result = read(CHANGES[change](opened(name), box))
    assert (result.puzzle, result.status) == (puzzle, "unique")
    assert change != "as it is" or result.confident


def test_a_small_window_on_a_5k_screen():
    screen = Image.new("RGB", (5120, 2880), "slateblue")
    screen.paste(drawn(BOARD, side=24), (3900, 2200))
    assert read(screen).puzzle == parse(BOARD)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(5, 5), (7, 9), (12, 12)])
def test_our_own_pictures_read_back_with_their_patches(game, size):
    puzzle = generate(game, *size, Random(0), None, Deadline())
    solved = patchlens.solve(puzzle)
    for patches, picture in (((), puzzle.picture()), (solved.patches, solved.picture())):
        result = patchlens.solve_screenshot(picture)
        assert (result.puzzle, result.mistakes) == (puzzle, ())
        assert {patch for patch in patches if patch[2:] != (1, 1)} <= set(result.played) <= set(patches)


def test_a_large_oblong_board():
    puzzle = generate("shikaku", 35, 50, Random(0), None, Deadline())
    assert read(drawn(text_of(puzzle), side=24, digit=0.6)).puzzle == puzzle


@pytest.mark.parametrize("digit", [0.16, 0.45])
def test_three_digits_and_a_question_mark_small_or_large(digit):
    rows = [["."] * 12 for _ in range(12)]
    rows[3][4], rows[10][2], rows[11][9] = "120", "12", "?"
    text = "\n".join(map(" ".join, rows))
    assert read(drawn(text, side=110, digit=digit)).puzzle == parse(text)


@pytest.mark.parametrize("hidden", [0.3, 0.75, 1, 2.5])
@pytest.mark.parametrize("name", NAMES)
def test_a_cut_off_board_is_doubted(name, hidden):
    _, puzzle, (_, top, _, bottom) = sample(name)
    image = opened(name)
    result = read(image.crop((0, 0, image.width, round(bottom - hidden * (bottom - top) / puzzle.rows))))
    assert any(doubt.row is None and "bottom" in doubt.message for doubt in result.doubts)


def test_a_patches_board_with_a_covered_row_is_doubted():
    image, (_, top, _, _) = opened("patches-light"), cell_box("patches-light", 5, 0)
    ImageDraw.Draw(image).rectangle((0, top + 2, *image.size), "white")
    assert any("Patches boards are square" in doubt.message for doubt in read(image).doubts)


BOARD = "4 . . 4 .\n. . 2 . .\n. . . . 5\n6 . . . .\n. 4 . . ."


def test_a_shikaku_whose_last_row_is_covered_is_doubted():
    image = drawn("4 . . 4 4\n. . 2 . .\n. . . . .\n6 . . . .\n. 5 . . .")
    ImageDraw.Draw(image).rectangle((0, 301, *image.size), "navy")
    assert any("bottom" in doubt.message for doubt in read(image).doubts)


def test_a_board_whose_lines_are_lost_is_read_and_doubted():
    puzzle = sample("patches-light")[1]
    result = read(ImageEnhance.Brightness(opened("patches-light")).enhance(1.5))
    assert result.puzzle == puzzle
    assert "No grid lines" in result.doubts[0].message


def test_bare_badges_far_apart_are_put_on_square_cells():
    image, side = Image.new("RGB", (800, 450), "white"), 37
    puzzle = parse(". 3 . 4 . . .\n. . 9 . . . 6t\n" + ". . . . . . .\n" * 3 + "12t . . . w . .\n. . . 3 . 2 .")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(0.4 * side)
    for number, clue in enumerate(puzzle.clues):
        x, y = 270 + (clue.col + 0.5) * side, 60 + (clue.row + 0.5) * side
        for shape, (dx, dy) in {"wide": (13, 8.5), "tall": (8.5, 13)}.items():
            if clue.shape in (shape, "any"):
                pen.rounded_rectangle((x - dx, y - dy, x + dx, y + dy), 3, f"hsv({137 * number % 360},80%,85%)")
        pen.text((x, y), str(clue.number or ""), "white", font, "mm")
    assert read(image).puzzle == puzzle


def test_a_banner_nearly_in_the_pages_colour_is_noticed():
    image = drawn("4 . . 4 4\n. . 2 . .\n. . . . .\n6 . . . .\n. 5 . . .")
    ImageDraw.Draw(image).rectangle((0, 301, *image.size), "#e9ecf2")
    assert any("bottom" in doubt.message for doubt in read(image).doubts)


def shaded(image):
    shade = Image.linear_gradient("L").resize((60, 60)).point(lambda level: level // 5)
    for row, col in Patch(1, 1, 5, 5).cells():
        image.paste("black", (60 * col, 60 * row), shade)
    return image


def test_a_tile_that_looks_like_all_the_others_hides_no_clue(monkeypatch):
    def unsure(*arguments, cell_odds=evidence.cell_odds):
        found, kinds = cell_odds(*arguments), np.array([0.1, 0.1, 0.8, 0, 0, 0, 0])
        return {
            cell: replace(seen, kinds=kinds, illegible=0.9) if cell == (2, 1) else seen for cell, seen in found.items()
        }

    monkeypatch.setattr(evidence, "cell_odds", unsure)
    result = read(shaded(drawn(BOARD)))
    assert (result.puzzle, result.doubts) == (parse(BOARD), ())


def test_shaded_tiles_are_empty_but_a_blank_token_among_them_is_a_clue():
    image = shaded(drawn(BOARD.replace("6", ".")))
    ImageDraw.Draw(image).ellipse((66, 246, 114, 294), outline="black", width=3)
    assert (3, 0) in [clue.cell for clue in read(image).puzzle.clues]
    assert len(read(image).puzzle.clues) == len(parse(BOARD).clues)


def test_numbers_in_a_corner():
    assert read(drawn(BOARD, side=80, digit=0.25, at=0.17)).puzzle == parse(BOARD)


def test_an_extent_that_the_area_sum_corrects_is_doubted():
    result = read(drawn(BOARD + "\n. . . . ."))
    assert result.puzzle == parse(BOARD)
    assert "looked like 6 × 5" in result.doubts[0].message


def test_a_faint_grid_across_a_board_does_not_hide_it(monkeypatch):
    def too_wide_at_first(*arguments, grids_of=scan._grids_of):
        monkeypatch.undo()
        return [replace(grid.part(Patch(0, 0, 5, 9)), support=4) for grid in grids_of(*arguments)]

    monkeypatch.setattr(scan, "_grids_of", too_wide_at_first)
    grids = [grid for scale in find_grids(Picture(np.asarray(drawn(BOARD)))) for grid in scale]
    assert [(grid.rows, grid.cols) for grid in grids[:2]] == [(5, 9), (5, 5)]


def test_clues_beyond_a_solvable_part_are_not_lost(monkeypatch):
    def too_short(picture, *_):
        grid = next(grid for scale in find_grids(picture) for grid in scale)
        clear = Edge((6, 6), (-6, -6))
        yield [replace(grid.part(Patch(0, 0, 4, 5)), edges=(clear, clear, Edge((6, 6), (-3, -6)), clear))]

    text = "4 . . 4 4\n. . 2 . .\n. . . . .\n6 . . . .\n. 5 . . ."
    monkeypatch.setattr(boards, "find_grids", too_short)
    result = read(drawn(text))
    assert (result.puzzle, result.status) == (parse(text), "unique")


@pytest.mark.parametrize("bar", [". . . ?", "? ? . ."])
def test_a_bar_of_buttons_on_an_unsure_line_is_no_row_of_the_board(monkeypatch, bar):
    def with_the_bar(picture, *_):
        grid, clear = next(grid for scale in find_grids(picture) for grid in scale), Edge((6, 6), (-6, -6))
        yield [replace(grid, support=6, edges=(Edge((1, 6), (-6, -6)), clear, clear, clear))]

    text = "4 . . 4\n. . 2 .\n. . . .\n6 . . ."
    monkeypatch.setattr(boards, "find_grids", with_the_bar)
    monkeypatch.setattr(evidence.GridEvidence, "clues_left_out", lambda *_: 0)
    monkeypatch.setattr(priors, "UNUSUAL_BOARD", 0)  # as for marks that may or may not be clues
    assert read(drawn(f"{bar}\n{text}")).puzzle == parse(text)


@pytest.mark.parametrize("cover", COVERS)
@pytest.mark.parametrize("name", ["patches-light", "shikaku-light", "sashikaku-dark"])
def test_a_hidden_clue_is_pointed_at_with_what_the_logic_says(name, cover):
    image, puzzle = opened(name), sample(name)[1]
    clue = max(puzzle.clues, key=lambda clue: clue.number or 0)
    cover(image, cell_box(name, *clue.cell))
    result = read(image)
    (doubt,) = (doubt for doubt in result.doubts if doubt[:2] == clue.cell)
    offered = [*(other.content for other in result.puzzle.clues if other.cell == clue.cell), *doubt.alternatives]
    assert clue.number in [content.number for content in offered if content]


def test_a_square_part_that_is_a_puzzle_itself_does_not_pass_for_the_board():
    image = drawn("4 . . 4 4\n. . 2 . .\n. . . . .\n6 . . . .\n. 5 . . .")
    result = read(image.crop((0, 0, 308, 308)))
    assert any(doubt.row is None and "all of the board" in doubt.message for doubt in result.doubts)


def test_unexplained_ink_is_doubted():
    result = read(drawn("4 . . 4\n. K 2 .\n. . . .\n6 . . ."))
    assert [doubt[:2] for doubt in result.doubts] == [(1, 1)]


def test_a_wrong_number_that_is_clearly_read_is_not_changed():
    result = read(drawn(text := "4 . . 4\n. . 2 .\n. . . .\n7 . . ."))
    assert (result.puzzle, result.status) == (parse(text), "none")
    assert result.fixes[0] == (3, 0, Content(6))


@pytest.mark.parametrize("name", ["patches-light", "shikaku-dark"])
def test_tesseract_reads_the_numbers(name, tesseract):
    path, puzzle, _ = sample(name)
    result = patchlens.solve_screenshot(path, ocr="tesseract")
    assert (result.puzzle, result.confident) == (puzzle, True)


def test_a_number_of_which_tesseract_drops_a_digit_is_left_to_the_network(monkeypatch):
    monkeypatch.setattr(tesseract_module, "program", lambda: "tesseract")
    monkeypatch.setattr(tesseract_module, "_run", lambda pages, _: ["6"] * len(pages))
    result = read(drawn(text := "6 . . . 16 . .\n. . . . . . .\n. . . . . . .\n. . 6 . . . ."), ocr="tesseract")
    assert (result.puzzle, result.doubts) == (parse(text), ())


def test_tesseract_is_asked_only_when_needed_and_named_when_missing(monkeypatch):
    monkeypatch.setattr(tesseract_module, "read_numbers", lambda *_: pytest.fail("nothing is in doubt"))
    assert patchlens.solve_screenshot(SAMPLES[0]).confident
    monkeypatch.setattr(tesseract_module, "program", lambda: None)
    with pytest.raises(InputError, match=r"apt install.*brew install.*winget install"):
        patchlens.solve_screenshot(SAMPLES[0], ocr="tesseract")


def test_a_size_reads_a_board_that_is_too_small_to_be_found():
    image = drawn(text := "3 . . 2\n. 3 . .")
    assert read(image, size=(2, 4)).puzzle == parse(text)


def test_roughly_marked_corners_snap_to_the_grid():
    path, puzzle, (left, top, right, bottom) = sample("patches-dark")
    width, height = opened("patches-dark").size
    rough = (left + 14, top - 12), (right + 9, top + 15), (right - 16, bottom + 8), (left - 7, bottom - 18)
    options = Options(size=(puzzle.rows, puzzle.cols), corners=tuple((x / width, y / height) for x, y in rough))
    board = read_page(path.read_bytes(), None, options, Deadline()).main_board()
    assert board.result.puzzle == puzzle
    assert np.abs(board.reading.grid.outline[0] - (left, top)).max() < 6


def test_a_badge_gives_its_colour():
    path, puzzle, _ = sample("patches-light")
    badges = read_page(path.read_bytes(), None, Options(), Deadline()).main_board().badges()
    clue = next(clue for clue in puzzle.clues if clue.number is None and clue.shape != "any")
    left, top, right, bottom = cell_box("patches-light", *clue.cell)
    assert badges[clue.cell] == opened("patches-light").getpixel(((left + right) // 2, (top + bottom) // 2))


def test_lines_of_dots_are_no_page_at_half_a_right_angle():
    puzzle, side = patchlens.generate("shikaku", (12, 12), seed=1), 60
    image = drawn(text_of(puzzle), side)
    pen = ImageDraw.Draw(image)
    for line in range(side, 14 * side, side):
        pen.line((line, 0, line, image.height), "white", 3)
        pen.line((0, line, image.width, line), "white", 3)
    for line in range(side, 14 * side, side):
        for along in range(side, 13 * side + 1, 10):
            pen.regular_polygon((line, along, 2), 4, 45, "black")
            pen.regular_polygon((along, line, 2), 4, 45, "black")
    assert likely_angles(Picture(np.asarray(image))) == [0]
    assert read(image).puzzle == puzzle


def test_a_pale_badge_does_not_show_through_from_the_other_side():
    image, puzzle = opened("patches-light"), sample("patches-light")[1]
    clue = next(clue for clue in puzzle.clues if clue.number)
    box = cell_box("patches-light", *clue.cell)
    image.paste(Image.blend(cell := image.crop(box), Image.new("RGB", cell.size, "white"), 0.85), box)
    result = read(image)
    assert (result.puzzle, result.doubts) == (puzzle, ())


SUDOKU = "1 . 3 . 5 6\n. 5 . 1 . 3\n2 . 4 . 6 .\n. 6 . 2 . 4\n3 . 5 . 1 .\n6 . 2 . 4 5"


def won_board():
    image = Image.new("RGB", (640, 640), "white")
    puzzle, rng = sample("patches-dark")[1], Random(0)
    for top, left, height, width in patchlens.solve(puzzle).patches:
        box = 43 + 80 * left, 43 + 80 * top, 37 + 80 * (left + width), 37 + 80 * (top + height)
        ImageDraw.Draw(image).rounded_rectangle(box, 8, f"hsv({rng.randrange(360)},70%,85%)")
    return image


@pytest.mark.parametrize(
    ("make", "reason", "words"),
    [
        (lambda: opened("patches-light").crop((0, 850, 780, 1280)), "no-grid", "No puzzle grid"),
        (lambda: drawn(". . . . .\n" * 5), "no-clues", "no clues"),
        (won_board, "finished-board", "won Patches"),
        (lambda: drawn(SUDOKU), "other-game", "Sudoku"),
    ],
    ids=["no grid", "no clues", "won", "sudoku"],
)
def test_a_picture_with_no_puzzle_says_what_it_shows(make, reason, words):
    with pytest.raises(InputError, match=words) as caught:
        read(make())
    assert caught.value.reason == reason


def test_a_refusal_can_be_overruled(command, tmp_path):
    (path := tmp_path / "sudoku.png").write_bytes(saved(drawn(SUDOKU)))
    assert "--anyway" in command("solve", path)[2]
    result = json.loads(command("solve", "--json", "--anyway", path)[1])
    assert result["puzzle"]["clues"] == parse(SUDOKU).to_dict()["clues"]
    assert "Sudoku" in result["doubts"][0]["message"]


@needs_shared
def test_real_screenshots():
    scorer = [sys.executable, SHARED / "tools" / "score.py", "--command", " ".join(map(json.dumps, COMMAND))]

    def score(folder):
        """The scorer fails on any result that is confidently wrong."""
        return subprocess.check_output([*scorer, SHARED / "screenshots" / folder], text=True)

    assert "missed" not in score("linkedin") + score("other-apps")
    for path in (SHARED / "screenshots" / "not-puzzles").glob("*g"):
        with pytest.raises(InputError):
            patchlens.solve_screenshot(path)


def badged(text, long=0.68, short=0.57, pale=()):
    """A board of Patches whose badges are nearly square. Those in the `pale` cells are hardly seen."""
    image = drawn(re.sub(r"[^\s]+", ".", text))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(20)
    for at, (row, col, number, shape) in enumerate(parse(text).clues):
        width, height = (30 * side for side in {"wide": (long, short), "tall": (short, long)}.get(shape, (0.62, 0.62)))
        x, y = 60 * col + 90, 60 * row + 90
        colour = (250, 250, 250) if (row, col) in pale else f"hsv({137 * at % 360},80%,75%)"
        pen.rounded_rectangle((x - width, y - height, x + width - 1, y + height - 1), 4, colour)
        pen.text((x, y), "" if number is None else str(number), "white", font, "mm")
    return image


def test_badges_that_are_nearly_square_are_measured():
    text = "4s . . 4t .\n. . 2t . t\n. . . . .\n6w . . . .\n. . 4w . ."
    result = read(badged(text))
    assert (result.puzzle, result.doubts) == (parse(text), ())


def test_a_pale_badge_that_a_symmetric_pattern_lacks_is_doubted():
    text = "t . . . t\n. w . 2t .\n. . . . .\n. w . 3t .\n3t . . . t"
    assert (1, 3) in [doubt[:2] for doubt in read(badged(text.replace("2t", "t"), 0.8, 0.5, [(1, 3)])).doubts]


def test_a_larger_grid_that_shows_through_is_no_part_of_the_board():
    text = "4 . . 4 .\n. . 2 . 5\n. . . . .\n6 . . . .\n. . 4 . ."
    back = ImageOps.mirror(drawn("\n".join(["3 . . . 6 . . .", ". . 2 . . . . 4"] * 4), frame=4))
    page = Image.new("RGB", back.size, "white")
    page.paste(drawn(text, frame=4), (60, 0))
    page = ImageChops.multiply(page, Image.blend(Image.new("RGB", back.size, "white"), back, 0.12))
    grain = np.random.default_rng(0).normal(-8, 2, (*page.size[::-1], 1))
    scan = Image.fromarray((np.asarray(page) + grain).clip(0, 255).astype(np.uint8)).rotate(
        1, Image.Resampling.BICUBIC, fillcolor=(247,) * 3
    )
    assert read(scan).puzzle == parse(text)
