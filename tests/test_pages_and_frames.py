"""A TIFF gives all of its pages, and an animation its last frame that shows clues."""

import io
import json
from itertools import product

import pytest
from PIL import Image, TiffImagePlugin

import patchlens
from patchlens import InputError
from patchlens.inputs import images
from patchlens.inputs.animation import Animation
from patchlens.inputs.headers import is_animated, tiff_pages
from patchlens.reader.last_frame import read_animation
from patchlens.reader.pictured import PicturedBoard, PicturedPage
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.limits import MAX_PDF_PAGES
from patchlens.solver.result import Result
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply
from tests.helpers import EXAMPLE, SHARED, drawn, needs_shared, parse, saved, text_of

PUZZLES = [patchlens.generate("shikaku", "5x5", seed=seed) for seed in range(3)]
BOARDS = [drawn(text_of(puzzle)) for puzzle in PUZZLES]
BLANK, DARK = (Image.new("RGB", BOARDS[0].size, colour) for colour in ("white", "navy"))


def several(kind, first, *others, **settings):
    return saved(first, kind, save_all=True, append_images=others, **settings)


def read(data, **query):
    return json.loads(reply(HANDLERS["read"], Call(data, query, Deadline())).body)


def outline(data):
    return [(result.page, result.puzzle or result.reason) for result in patchlens.solve_all(data, timeout=600)]


@pytest.mark.parametrize(
    ("mode", "settings"),
    [("1", {"compression": "group4"}), ("RGB", {"compression": "jpeg"}), ("L", {"big_tiff": True}), ("I;16B", {})],
    ids=["fax", "JPEG", "BigTIFF", "big-endian"],
)
def test_every_page_of_a_tiff_is_read(mode, settings):
    pages = (page.convert("L").point(lambda level: 255 * (level > 160)).convert(mode) for page in (BLANK, *BOARDS[:2]))
    data = several("TIFF", *pages, **settings)
    assert outline(data) == [(2, PUZZLES[0]), (3, PUZZLES[1])]
    assert patchlens.solve_screenshot(data, timeout=600).page == 2


def test_the_command_and_the_page_have_a_row_for_each_page(command, tmp_path):
    (path := tmp_path / "scans.tif").write_bytes(data := several("TIFF", BOARDS[0], BLANK, BOARDS[1]))
    status, out, _ = command("check", tmp_path, "--json", "--timeout", 600)
    rows = [(line["page"], line["verdict"]) for line in map(json.loads, out.splitlines())]
    assert (status, rows) == (1, [(1, "untouched"), (2, "unread"), (3, "untouched")])
    assert "scans.tif, page 3" in command("solve", path, "--timeout", 600)[1]
    last = read(data, page="3")
    assert (last["pages"], last["boards"][0]["puzzle"]) == (3, PUZZLES[1].to_dict())
    assert "no page 4" in read(data, page="4")["notes"][0]


def test_a_large_page_is_the_one_that_is_shrunk(monkeypatch):
    monkeypatch.setattr(images, "WORKING_PIXELS", BLANK.width * BLANK.height // 3)
    assert images.decode(several("TIFF", BLANK, DARK), 2).pixels[0, 0].tolist() == [0, 0, 128]


@pytest.mark.parametrize("thumbnail_first", [False, True])
def test_a_thumbnail_is_no_page(thumbnail_first):
    parts = [(BOARDS[0], 0), (BOARDS[0].reduce(8), 1)]
    with TiffImagePlugin.AppendingTiffWriter(packed := io.BytesIO()) as tiff:
        for image, subfile_type in reversed(parts) if thumbnail_first else parts:
            image.save(tiff, "TIFF", tiffinfo={254: subfile_type})
            tiff.newFrame()
    assert outline(packed.getvalue()) == [(None, PUZZLES[0])]


@pytest.mark.filterwarnings("ignore")
def test_a_page_that_was_cut_off_is_reported():
    data = several("TIFF", *BOARDS[:2])
    assert outline(data[: tiff_pages(data)[1]]) == [(1, PUZZLES[0]), (2, "bad-image")]


def test_a_tiff_whose_pages_run_in_a_circle_or_pass_the_limit():
    assert tiff_pages(b"II*\0\x08\0\0\0" + b"\0\0\x08\0\0\0") == [8]
    with pytest.raises(InputError, match=f"TIFF has more than {MAX_PDF_PAGES} pages"):
        patchlens.solve_all(several("TIFF", *[Image.new("1", (1, 1))] * (MAX_PDF_PAGES + 1)))
    with pytest.raises(InputError, match="any page of the TIFF"):
        patchlens.solve_all(several("TIFF", BLANK, DARK), timeout=600)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "AVIF"])
def test_an_animation_gives_its_last_frame_that_shows_clues(kind):
    data = several(kind, BLANK, *BOARDS[:2], BLANK, DARK, speed=10)
    result = patchlens.solve_screenshot(data, timeout=600)
    assert (result.puzzle, result.confident, result.page) == (PUZZLES[1], True, None)
    assert "frame 3 of 5 in the animation" in result.message
    assert not is_animated(saved(BLANK, kind, speed=10))


def test_the_row_and_the_page_say_which_frame_was_read(command, tmp_path):
    (path := tmp_path / "game.gif").write_bytes(data := several("GIF", *BOARDS[:2]))
    assert "game.gif: This is frame 2 of 2" in command("check", path, "--timeout", 600)[1]
    assert read(data)["remark"].startswith("This is frame 2 of 2")


def test_an_animation_that_cannot_be_read_to_its_end_is_in_doubt(monkeypatch):
    data = several("GIF", *BOARDS)
    result = patchlens.solve_screenshot(data[:-200], timeout=600)
    assert (result.puzzle, "cut off" in result.doubts[0].message) == (PUZZLES[1], True)
    monkeypatch.setattr(images, "WORKING_PIXELS", BLANK.width * BLANK.height - 1)
    result = patchlens.solve_screenshot(data, timeout=600)
    assert (result.puzzle, "megapixels" in result.doubts[0].message) == (PUZZLES[0], True)


def searched(shows_clues, most_frames=None):
    """The result for frames that show clues or not, if there is time for so many."""
    asked = []

    def frame(number):
        if len(asked) == most_frames:
            raise OutOfTimeError
        assert number not in asked
        asked.append(number)
        return number

    def read_frame(number):
        board = Result("unique", "", parse(EXAMPLE)) if shows_clues[number] else Result("error", "No grid.", None)
        return PicturedPage([PicturedBoard(None, board)])

    animation = Animation(len(shows_clues), frame, range(len(shows_clues)))
    return read_animation(animation, read_frame, Deadline()).boards[0].result


def test_the_search_finds_the_last_frame_wherever_clues_come_and_go():
    for shows_clues in product((False, True), repeat=10):
        last = max((number for number, shows in enumerate(shows_clues, 1) if shows), default=None)
        assert (f"frame {last} of 10" if last else "No frame") in searched(shows_clues).message


def test_a_search_that_runs_out_of_time_comes_near_and_says_so():
    film = [True] * 500 + [False] * 500
    assert searched([True] * 1000, most_frames=1).confident
    near = searched(film, most_frames=100)
    assert ("frame 500 of" in near.message, "time ran out" in near.doubts[0].message) == (True, True)
    assert searched([False] * 1000, most_frames=100).status == "timeout"


@needs_shared
def test_a_scanners_tiff_and_a_recorded_game(command):
    out = command("check", *(SHARED / "files" / name for name in ("three-scans.tif", "game.gif")), "--timeout", 600)[1]
    assert [line.split()[0] for line in out.splitlines()[:4]] == ["done", "wrong", "wrong", "right-so-far"]
