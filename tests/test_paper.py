"""Photos of paper, and the verdict on what is pencilled there."""

from itertools import compress

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

import patchlens
from patchlens.solver.coach.work_verdict import summary
from patchlens.solver.model import Patch, Wall
from patchlens.vision.ink import along_sides
from patchlens.vision.sides import sides_of
from tests.helpers import drawn, parse, saved
from tests.paper import HARDSHIPS, PENS, Page, photo

BOARD = "4 . . 4 . .\n. . 2 . . 8\n. . . . . .\n6 . . . . .\n. . . . 5 .\n. 5 . . . 2"
RIGHT, ALSO_RIGHT, WRONG = Patch(0, 0, 2, 2), Patch(2, 0, 2, 3), Patch(1, 2, 1, 2)
SOLUTION = patchlens.solve(parse(BOARD)).patches


def read(image, **options):
    return patchlens.solve_screenshot(saved(image, "JPEG", quality=85), ocr="builtin", timeout=120, **options)


def work(page, hardship="flat"):
    result = read(photo(page, hardship))
    assert (result.puzzle, result.doubts) == (parse(BOARD), ())
    return result


@pytest.mark.parametrize("hardship", HARDSHIPS)
def test_every_hardship_leaves_the_clues_and_the_mistake(hardship):
    result = work(Page(BOARD).outline(RIGHT, WRONG), hardship)
    assert (result.played, result.mistakes, result.work) == ((RIGHT, WRONG), (WRONG,), "wrong")


@pytest.mark.parametrize("hardship", ["bent", "folded", "shadowed", "dim"])
def test_light_and_creases_are_not_the_players_work(hardship):
    assert work(Page(BOARD), hardship).work == "untouched"


WAYS = {
    **{pen: lambda patches, pen=pen: Page(BOARD, pen).outline(*patches) for pen in PENS},
    "loops": lambda patches: Page(BOARD).outline(*patches, inset=0.15),
    "hatching": lambda patches: Page(BOARD, "light").outline(*patches).hatch(*patches),
    "crayon": lambda patches: (
        Page(BOARD)
        .hatch(patches[0], step=0.07, colour=(230, 60, 40, 110), width=12)
        .hatch(patches[1], step=0.07, colour=(40, 150, 230, 110), width=12)
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_draw(way):
    right, wrong = work(WAYS[way]([RIGHT, ALSO_RIGHT])), work(WAYS[way]([RIGHT, WRONG]))
    assert (right.played, right.work) == ((RIGHT, ALSO_RIGHT), "right-so-far")
    assert (wrong.mistakes, wrong.work) == ((WRONG,), "wrong")


def test_ink_added_in_a_viewer_may_run_along_the_frame():
    result = read(Page(BOARD, "ballpoint").outline(RIGHT, Patch(0, 3, 1, 3)).image)
    assert (result.confident, result.mistakes) == (True, (Patch(0, 3, 1, 3),))


def test_only_a_finished_sheet_is_solved():
    done, begun = work(Page(BOARD).outline(*SOLUTION)), work(Page(BOARD).outline(RIGHT))
    assert (done.work, done.played, "Solved" in done.message) == ("done", SOLUTION, True)
    assert (begun.work, "Solved" in begun.message) == ("right-so-far", False)


def test_a_rubbed_out_line_is_no_wall():
    page = Page(BOARD).outline(WRONG, colour=(70, 70, 75, 16), width=9).outline(RIGHT)
    result = work(page)
    assert (result.played, result.walls, result.mistakes) == ((RIGHT,), (), ())


def test_handwriting_is_no_clue_and_hides_no_mistake():
    page = Page(BOARD).outline(ALSO_RIGHT).write("2x3", 2, 1).write("2x4", 2, 4).write("4", 3, 3).write("3", 4, 1)
    result = read(photo(page))
    assert (result.puzzle, result.played, result.work) == (parse(BOARD), (ALSO_RIGHT,), "right-so-far")
    assert {doubt[:2] for doubt in result.doubts} <= {(3, 3), (4, 1)}  # a lone digit may be asked about


def test_a_shape_that_is_no_rectangle_is_wrong():
    result = work(Page(BOARD).stroke([(0, 3), (1, 3), (1, 1), (2, 1), (2, 0)]))
    assert (result.work, result.played) == ("wrong", ())
    assert set(result.stray_walls) == {
        Wall(2, 0, "below"),
        Wall(2, 0, "right"),
        Wall(1, 0, "right"),
        Wall(0, 1, "below"),
    }


def test_a_right_patch_with_a_cell_too_many_is_no_rectangle():
    around = [(0, 4), (0, 2), (3, 2), (3, 4), (1, 4), (1, 5), (0, 5), (0, 4)]
    result = work(Page(BOARD).stroke(around))
    assert (result.work, result.played) == ("wrong", ())
    assert summary(result).text == "One of your shapes is no rectangle."


def test_loose_walls_of_the_solution_are_right():
    result = work(Page(BOARD).stroke([(0, 4), (4, 4)]))
    assert (result.work, result.played, result.stray_walls) == ("right-so-far", (), ())


def test_a_mark_that_keeps_to_no_lines_gives_no_all_clear():
    page = Page(BOARD).outline(RIGHT).stroke([(1.3, 3.5), (2.6, 2.2), (4.4, 3.4), (2.7, 4.8), (1.3, 3.5)])
    result = read(photo(page))
    assert (result.puzzle, result.work, result.played) == (parse(BOARD), "unsure", (RIGHT,))
    assert {doubt[:2] for doubt in result.doubts} <= set(result.unread_marks)  # it may cross a clue out
    assert result.unread_marks
    assert all(Patch(2, 1, 3, 4).holds(*cell) for cell in result.unread_marks)


@pytest.mark.parametrize("strength", [25, 40, 55, 70, 90])
def test_ever_fainter_pencil_never_accuses_a_sound_sheet(strength):
    assert work(Page(BOARD).outline(RIGHT, ALSO_RIGHT, colour=(70, 70, 75, strength), width=3)).work != "wrong"


UNSOLVABLE = "\n".join(f"{line} . . ." for line in BOARD.splitlines()).replace("8 . .", "8 . 7")


@pytest.mark.parametrize("size", [None, "6x9"])
def test_a_whole_board_beats_a_part_that_is_solvable(size):
    page = Page(UNSOLVABLE).stroke([(6, 0), (6, 6)], colour=(0, 0, 0, 255), width=5, shake=0)
    result = read(photo(page), size=size)
    assert (result.puzzle, result.status) == (parse(UNSOLVABLE), "none")


def test_a_scrap_on_the_facing_page_does_not_stand_for_another_game():
    sudoku = drawn("1 . 3 . 5 6\n. 5 . 1 . 3\n2 . 4 . 6 .\n. 6 . 2 . 4\n3 . 5 . 1 .\n6 . 2 . 4 5", frame=4)
    spread = Image.new("RGB", (680, 480), "white")
    spread.paste(sudoku, (200, 0))
    spread.paste(drawn("3 . 2 . 7\n. 4 . 9 .\n5 . . 2 .\n. 6 . . 3", side=40, frame=3), (-85, 100))
    with pytest.raises(patchlens.InputError, match="Sudoku"):
        read(spread)


def test_a_cut_off_corner_is_not_called_a_sudoku():
    result = read(drawn(". . . 2\n. 3 2 .\n. . . .\n. 2 . 3").crop((62, 55, 305, 298)))
    assert not any("Sudoku" in doubt.message for doubt in result.doubts)
    assert (result.puzzle.rows, result.confident) == (4, False)


@pytest.mark.parametrize("part", [(0, 28, 60, 60), (0, 0, 60, 32), (30, 0, 60, 60)], ids=["foot", "head", "side"])
def test_a_half_covered_number_is_read_or_pointed_at(part):
    image = drawn(BOARD)
    left, top, right, bottom = (min(54, max(6, at)) for at in part)
    ImageDraw.Draw(image).rectangle((180 + left, 120 + top, 180 + right, 120 + bottom), "white")
    result = read(image)
    assert result.puzzle == parse(BOARD) or (1, 2) in [doubt[:2] for doubt in result.doubts]


def test_a_printed_question_mark_is_no_covered_number():
    result = read(drawn(text := BOARD.replace("8", "?")))
    assert (result.puzzle, result.doubts) == (parse(text), ())


def test_shape_icons_of_an_unknown_design_are_doubted():
    image, clues = drawn(". . . .\n" * 4, side=90), parse("4s . . 4t\n. . 2t .\n. . . .\n6w . . .").clues
    pen = ImageDraw.Draw(image)
    for row, col, number, shape in clues:
        x, y, (width, height) = (
            90 * col + 135,
            90 * row + 135,
            {"square": (8, 8), "wide": (13, 6), "tall": (5, 11)}[shape],
        )
        pen.rounded_rectangle((x - 40, y - 40, x + 40, y + 40), 10, f"hsv({70 * (row + col)},60%,70%)")
        pen.text((x, y - 15), str(number), "white", anchor="mm", font_size=34)
        pen.rectangle((x - width, y + 21 - height, x + width, y + 21 + height), None, "white", 2)
    assert any("icons" in doubt.message for doubt in read(image).doubts)


def test_print_that_shows_through_from_the_other_side_is_no_clue():
    page = Page(BOARD)
    behind = drawn("9 . 6 . . .\n6 . . 9 . .\n. 6 . . 9 .\n. . 9 . . 6\n6 . . 9 . .\n. . 6 . . .", side=80)
    page.image = ImageChops.multiply(page.image, behind.point(lambda grey: 235 + grey * 20 // 255))
    assert work(page).work == "untouched"


def test_long_even_lines_at_every_third_cell_are_the_players():
    board = ". . . . . . . .\n. . 9 . 9 . . .\n. . . . . . . 6\n. . . . . . 4 .\n" + ". . . . . . . .\n"
    board += ". 12 . . . . 4 .\n. . . . 12 . . .\n. . . . . . 8 ."
    page = Page(board, "light")
    for line in ([(3, 0), (3, 7)], [(6, 0), (6, 7)], [(0, 3), (8, 3)], [(0, 7), (8, 7)], [(6, 5), (8, 5)]):
        page.stroke(line, shake=0.01)
    assert read(photo(page)).work == "done"


def test_shading_that_is_too_faint_for_the_networks_is_measured():
    view = np.full((5 * 32, 6 * 32, 3), 200, np.uint8)
    y, x = np.mgrid[32:64, 32:96]
    view[32:64, 32:96] -= (4 * ((x + y) % 5 < 2)).astype(np.uint8)[..., None]
    view[104:120, 76:80] = view[104:120, 108:112] = 0  # a digit in each of two other cells
    shaded = along_sides(view, [])[-1]
    assert list(compress(sides_of(3, 4).walls, shaded)) == [Wall(0, 0, "right")]
