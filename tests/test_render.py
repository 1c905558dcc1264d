"""One scene, in each output."""

import io
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import pyvips
from PIL import Image

import patchlens
from patchlens import InputError
from patchlens.classroom.marked_sheets import MarkedSheets, Photo
from patchlens.classroom.rows import row_of
from patchlens.options import Options
from patchlens.reader.entry import read_page
from patchlens.render.colours import AMBER, BLUE, GREEN, RED
from patchlens.render.marks import faultless
from patchlens.render.scene import Label, Scene
from patchlens.render.svg import as_svg
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Patch, Wall
from patchlens.solver.position import with_position
from tests.helpers import EXAMPLE, drawn, parse, sample, saved

BOARD = "4 . . 4 . .\n. . 2 . . 8\n. . . . . .\n6 . . . . .\n. . . . 5 .\n. 5 . . . 2"
CORNER = [Wall(0, 1, "right"), Wall(0, 1, "below"), Wall(1, 0, "right"), Wall(1, 0, "below")]  # shuts in three cells
# Each fault's colour, the work that has it, and a place inside the board that its mark must touch: x and y in cells.
FAULTS = {
    "wrong patch": (RED, {"played": [Patch(1, 2, 2, 1)]}, (2.5, 2)),
    "stray line": (RED, {"walls": [Wall(5, 2, "right")]}, (3, 5.5)),
    "no rectangle": (RED, {"walls": CORNER}, (0.25, 1.25)),
    "unfinished patch": (BLUE, {"played": [Patch(5, 0, 1, 3)]}, (2.87, 5.5)),
    "unread mark": (AMBER, {"unread": [(2, 4)]}, (4.5, 2.13)),
}


@cache
def photographed():
    return read_page(saved(drawn(BOARD)), None, Options(), Deadline()).main_board()


def judged(played=(), **marks):
    return with_position(photographed().drawable_result(photographed().crop_url), played, Deadline(), **marks)


def from_png(data, margin):
    """The pixels of just the board. The margin is in cells."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    edge = margin * image.width / (6 + 2 * margin)
    return image.crop((edge, edge, image.width - edge, image.height - edge))


def from_svg(data, margin):
    return from_png(pyvips.Image.svgload_buffer(data, scale=2).pngsave_buffer(), margin)


def marked_sheet(result, photo):
    (sheets := MarkedSheets(io.BytesIO())).add(row_of("Ann", result)._replace(note=""), result, Photo("", photo))
    sheets.write(pdf := io.BytesIO())
    return pypdfium2.PdfDocument(pdf)[0].render(1).to_pil().convert("RGB").crop((40, 84, 555, 599))


def overlay(result):
    image = Image.open(io.BytesIO(replace(photographed(), result=result).overlay()))
    return image.crop((60, 60, 420, 420))


OUTPUTS = {
    "png": lambda result: from_png(result.picture(), 0.15),
    "svg": lambda result: from_svg(result.picture("svg"), 0.15),
    "png on the photo": lambda result: from_png(result.picture(on_screenshot=True), 0),
    "svg on the photo": lambda result: from_svg(result.picture("svg", on_screenshot=True), 0),
    "pdf": lambda result: marked_sheet(result, ""),
    "pdf on the photo": lambda result: marked_sheet(result, result.photo()),
    "overlay": overlay,
}


def shows(board, colour, x, y):
    cell = board.width / 6
    near = np.asarray(board.crop([cell * side for side in (x - 0.1, y - 0.1, x + 0.1, y + 0.1)])).astype(int)
    return np.abs(near - colour).max(axis=2).min() < 20


@pytest.mark.parametrize("output", OUTPUTS)
def test_each_kind_of_fault_shows_in_each_output(output):
    draw = OUTPUTS[output]
    clean = draw(judged())
    for name, (colour, work, place) in FAULTS.items():
        assert (shows(clean, colour, *place), shows(draw(judged(**work)), colour, *place)) == (False, True), name


def test_a_line_around_a_mistake_is_never_drawn_as_right():
    small, closing, apart = Patch(5, 0, 1, 3), Wall(5, 2, "right"), Wall(1, 1, "right")
    result = replace(judged(), played=(small,), mistakes=(small,), walls=(closing, apart))
    assert faultless(result) == ([], [apart])
    assert (shows(overlay(result), GREEN, 3, 5.5), shows(overlay(result), GREEN, 2, 1.5)) == (False, True)


def test_text_stays_text_in_an_svg():
    text = '<script>&"'
    svg = ElementTree.fromstring(as_svg(Scene(1, 1, [Label((0, 0), text, 1)], photo=text)))
    assert [svg[0].get("href"), svg[1].text] == [text, text]


def test_each_stage_of_a_hint_has_its_own_picture_and_none_has_the_solution():
    hint = patchlens.hint(puzzle := parse(EXAMPLE), [[1, 2, 2, 1]])
    pictures = [hint.picture("svg", stage=stage) for stage in range(len(hint.stages))]
    assert (len({puzzle.picture("svg"), *pictures}), pictures[-1]) == (len(pictures) + 1, hint.picture("svg"))
    assert not any("×" in picture.decode() for picture in pictures)
    assert Image.open(io.BytesIO(hint.picture())).format == "PNG"


def test_the_command_draws_a_hints_last_reason(command, tmp_path):
    stuck, out = sample("patches-stuck")[0], tmp_path / "why.svg"
    assert command("hint", stuck, "--timeout", 600, "--picture", out)[0] == 0
    hint = patchlens.hint(patchlens.solve_screenshot(stuck, timeout=600), timeout=600)
    assert hint.stages[-2].kind == "why"
    assert out.read_bytes().startswith(hint.picture("svg", stage=-2))
    assert command("hint", "3 .\n. 2", "--picture", out)[0] == 1  # a hint with no reason
    assert out.read_bytes().startswith(parse("3 .\n. 2").picture("svg"))


def test_a_picture_that_cannot_be_drawn_is_refused_with_the_way_out():
    result = patchlens.solve(puzzle := parse(EXAMPLE))
    assert result.picture(on_screenshot=True) == result.picture()
    for draw, words in (
        (lambda: puzzle.picture("gif"), "use one of png, svg"),
        (lambda: patchlens.hint(puzzle).picture(stage=99), "use one from 0 to"),
        (patchlens.solve_all("2x2:4c\n2x2:4zz")[1].picture, "no board to draw"),
    ):
        with pytest.raises(InputError, match=words):
            draw()
