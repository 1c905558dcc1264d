"""A picture of a board that has been read already."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

from patchlens.options import Options
from patchlens.reader import boards
from patchlens.reader.entry import read_picture
from patchlens.solver.deadline import Deadline
from patchlens.vision import cell_odds, evidence
from patchlens.vision.evidence import Pose
from patchlens.vision.picture import Picture, corners, project, rotation
from tests.helpers import cell_box, opened, parse
from tests.paper import Page, photo
from tests.test_paper import BOARD, RIGHT, WRONG


def read(image, last=None):
    return read_picture(Picture(np.asarray(image)), Options(ocr="builtin"), Deadline(), last=last).main_board()


@pytest.mark.parametrize("hardship", ["flat", "bent", "turned by 135", "mirrored"])
@pytest.mark.parametrize("shake", [0, 25])
def test_new_work_is_seen_with_no_scan(monkeypatch, hardship, shake):
    last = read(photo(Page(BOARD).outline(RIGHT), hardship))
    monkeypatch.setattr(boards, "find_grids", lambda *_: pytest.fail("scanned again"))
    result = read(ImageChops.offset(photo(Page(BOARD).outline(RIGHT, WRONG), hardship), shake, shake // 2), last).result
    assert (last.result.work, result.puzzle, result.mistakes) == ("right-so-far", parse(BOARD), (WRONG,))


@pytest.mark.parametrize("hardship", ["flat", "bent", "turned by 135"])
def test_a_trembling_camera_is_followed_by_the_lines_alone_and_without_drift(monkeypatch, hardship):
    first = last = read(image := photo(Page(BOARD).outline(RIGHT), hardship))
    monkeypatch.setattr(evidence, "follow", lambda *_: pytest.fail("asked the grid network"))
    middle = np.array(image.size) / 2
    for degrees, shift in [(0.5, (6, -4)), (-0.3, (-3, 5)), (0.2, (9, 8))] * 3:
        last = read(image.rotate(degrees, Image.Resampling.BICUBIC, translate=shift), last)
        expected = project(rotation(-np.radians(degrees)), first.decision.grid.outline - middle) + middle + shift
        assert np.abs(last.decision.grid.outline - expected).max() < 0.04 * first.decision.grid.pitch
        assert last.result == first.result


def test_a_thumb_that_comes_over_a_wrong_patch_gives_no_all_clear():
    last = read(photo(Page(BOARD).outline(RIGHT, WRONG), "flat"))
    image = photo(Page(BOARD).outline(RIGHT, WRONG), "flat")
    points = project(last.decision.grid.part(WRONG).to_picture, corners(WRONG.width, WRONG.height) * 1.2 - 0.2)
    ImageDraw.Draw(image).polygon([*map(tuple, points)], (200, 150, 120))
    result = read(image, last).result
    assert (last.result.work, result.confident and result.work == "right-so-far") == ("wrong", False)


def test_a_clue_that_comes_into_view_is_read_where_no_sum_rules_it_out():
    without, whole = "0 . 2 .\n. . . .\n. . . .\n1 . . .", "0 . 2 .\n. . . .\n. . . .\n1 . 1 ."
    last = read(Page(without).image)
    assert (last.result.confident, last.result.puzzle.rule) == (True, "difference")
    assert len(read(Page(whole).image, last).result.puzzle.clues) == 4


def test_an_unchanged_cell_is_not_read_again(monkeypatch):
    last = read(image := Page(BOARD).image)
    monkeypatch.setattr(cell_odds, "_ask", lambda *_: pytest.fail("read again"))
    assert read(image, last).result == last.result


@pytest.mark.parametrize(
    "other", [BOARD.replace("6", "8"), BOARD.replace("8", "3"), "4 . . 4\n. . 2 .\n. . . .\n6 . . ."]
)
def test_another_board_in_its_place_is_read_afresh(other):
    assert read(Page(other).image, read(Page(BOARD).image)).result == read(Page(other).image).result


def test_evidence_cannot_be_changed():
    seen = read(Page(BOARD).image).decision.evidence
    arrays = [value for odds in (seen.board(Pose()), seen.cells(Pose())[0, 0]) for value in vars(odds).values()]
    assert not any(array.flags.writeable for array in arrays if isinstance(array, np.ndarray))
    seen.cells(Pose()).clear()
    assert seen.cells(Pose())


def test_a_board_is_won_when_its_own_solution_takes_the_clues_place():
    last = read(opened("patches-light"))

    def tiled(patches):
        image = opened("patches-light")
        for number, (top, left, height, width) in enumerate(patches):
            box = (
                cell_box("patches-light", top, left)[:2]
                + cell_box("patches-light", top + height - 1, left + width - 1)[2:]
            )
            ImageDraw.Draw(image).rectangle(
                box, f"hsv({137 * number % 360},40%,95%)", f"hsv({137 * number % 360},90%,70%)", 5
            )
        return read(image, last).result

    won, another = tiled(last.result.patches), tiled([(row, col, 2, 3) for row in (0, 2, 4) for col in (0, 3)])
    assert (won.reason, won.played) == ("finished-board", last.result.patches)
    assert (another.status, another.played) == ("error", ())
