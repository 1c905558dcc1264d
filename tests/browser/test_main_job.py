"""Open a screenshot, correct a misread clue, copy the grid."""

import io
import json
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import patchlens
from patchlens.render.text import lettered
from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    clipboard,
    in_address,
    misread,
    press,
    says,
    tap,
    upload,
    verdict,
    work,
)
from tests.helpers import EXAMPLE, parse, sample, saved

PATH, PUZZLE, _ = sample("patches-light")
TRUE = [clue for clue in PUZZLE.to_dict()["clues"] if clue["number"]]
SOLVED = lettered(PUZZLE, patchlens.solve(PUZZLE).patches)
FIELDS = '<textarea id="plain"></textarea><div id="rich" contenteditable style="min-height:20px"></div>'


def doubtful(page):
    """The sample, with two clues misread as 9 and three doubted for nothing."""
    clues = [clue | {"number": 9} if clue in TRUE[:2] else clue for clue in PUZZLE.to_dict()["clues"]]
    others = [{"number": one["number"] if one in TRUE[:2] else 8, "shape": one["shape"]} for one in TRUE[:5]]
    doubts = [
        clue | {"message": "Blurred.", "alternatives": [other]} for clue, other in zip(TRUE, others, strict=False)
    ]
    misread(page, puzzle=PUZZLE.to_dict() | {"clues": clues}, doubts=doubts)
    with page.expect_file_chooser() as chooser:
        button(page, "Open screenshot").click()
    chooser.value.set_files(PATH)


def test_two_misread_clues_and_three_needless_doubts_take_six_actions_and_no_scrolling(bare, server):
    page = bare(phone=True)
    doubtful(page)  # a tap, and the choice of the file
    rows = page.locator("#doubts li")
    expect(rows.locator(".closeup")).to_have_count(5)
    for target in (
        rows.nth(0).get_by_label("Make it"),
        rows.nth(1).get_by_label("Make it"),
        page.locator("#rest-right"),
    ):
        for part in (target, rows.last):
            expect(part).to_be_in_viewport(ratio=1)
        target.tap()
    expect(button(page, "Copy solution")).to_be_enabled()
    button(page, "Copy solution").press("Enter")
    assert clipboard(page, server) == SOLVED


def test_a_typed_clue_has_its_close_up_and_the_picture_and_leaves_the_other_doubts_waiting(bare):
    page = bare(phone=True)
    doubtful(page)
    page.get_by_label("Type it").first.tap()
    expect(page.locator("#verdict .closeup").first).to_be_in_viewport(ratio=1)
    press(page, "On my picture", str(TRUE[0]["number"]))
    expect(page.locator("#board image")).to_be_visible()
    press(page, "Done")
    says(page, "4 things to check")


def test_a_notice_about_another_file_hides_no_doubt(bare):
    page = bare(phone=True)
    doubtful(page)
    says(page, "5 things to check")
    page.unroute("**/api/read*")
    upload(page, saved(Image.new("RGB", (300, 300))))
    for part in (button(page, "Mark the board"), page.locator("#doubts li").first):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [(390, 664), (1280, 800)])
def test_every_fix_is_in_sight(bare, size):
    page = bare("?p=1a4x4-2Aa2Aa2Aa2Aa2Aa2Aa2Aa3Aa", phone=size[0] < 500, size=size)
    verdict(page, "none")
    assert page.locator(".fix").count() >= 4
    for fix in page.locator(".fix").all():
        expect(fix).to_be_in_viewport(ratio=0.99)


def test_unread_marks_can_be_ignored(bare):
    page = bare(phone=True)
    misread(page, unread_marks=[[2, 0]], played=[[0, 0, 2, 2]])
    upload(page, EXAMPLE)
    press(page, "Ignore my marks")
    work(page, "untouched")


def test_each_form_of_the_solution_is_pasted_into_a_plain_field_and_a_rich_one(bare, server):
    page, grid = bare(EXAMPLE_LINK), patchlens.solve(parse(EXAMPLE)).lettered
    expect(page.locator("#lettered")).to_have_text(grid.partition("\n\n")[0])
    chat = page.context.new_page()
    chat.goto(f"{server}words/languages.json")

    def pasted(name):
        page.bring_to_front()
        press(page, name)
        expect(page.get_by_text("Copied ✓").first).to_be_visible()
        chat.bring_to_front()
        chat.set_content(FIELDS)
        for field in ("#plain", "#rich"):
            chat.press(field, "Control+v")
        return chat.input_value("#plain"), chat.locator("#rich")

    plain, rich = pasted("Copy solution")
    assert (plain, rich.locator("pre").inner_text()) == (grid, grid)
    assert "monospace" in rich.locator("pre").evaluate("(block) => getComputedStyle(block).fontFamily")
    assert pasted("Copy as code")[0] == f"```\n{grid}\n```"
    assert pasted("Copy emoji")[0] == f"Patches 4 × 4\n{page.locator('.emoji').text_content()}"
    page.bring_to_front()
    press(page, "Copy picture")
    expect(page.locator("#copy-picture")).to_contain_text("Copied ✓")
    chat.bring_to_front()
    chat.press("#rich", "Control+v")
    expect(chat.locator("#rich img")).to_be_visible()


def test_a_misreading_is_saved_with_its_picture_and_a_label_for_the_scorers(bare):
    page = bare(phone=True)
    page.set_input_files("#file", PATH)
    verdict(page, "unique")
    tap(page, TRUE[0]["row"], TRUE[0]["col"])
    press(page, "9", "Done", "More")
    with page.expect_download() as download:
        press(page, "Save this misreading")
    archive = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
    label = json.loads(archive.read("misreading.json"))
    assert archive.read("misreading.png") == PATH.read_bytes()
    assert [patchlens.Puzzle.from_dict(one) for one in (label, label["reading"])] == [in_address(page), PUZZLE]
    assert label["corrections"] == [{"read": TRUE[0], "corrected": TRUE[0] | {"number": 9}}]


def test_the_first_screen_is_quiet_and_the_editor_has_the_example(bare):
    page = bare()
    assert page.locator("button:visible, a:visible").count() == 11
    press(page, "More ways", "Type a puzzle", "Example")
    assert in_address(page) == parse(EXAMPLE)


def test_recent_tells_a_corrected_puzzle_from_one_that_was_looked_at_and_names_a_list(bare):
    page = bare("?p=1a2x3-4Aa2Ac")
    upload(page, EXAMPLE)
    expect(page.locator("#title")).to_have_text("Patches")
    press(page, "More", "Ignore shapes")
    upload(page, "2 .\n2 .", "3 . .")
    press(page, "Open something else")
    expect(page.locator("#recent .again")).to_contain_text(["2 boards · file-1", "Corrected", "Looked at"])


def test_sideways_the_picture_to_mark_is_large_and_at_320_px_a_set_opens_at_its_top(bare):
    page = bare(phone=True, size=(740, 340))
    upload(page, saved(Image.new("RGB", (300, 300))))
    press(page, "Mark the board")
    expect(button(page, "Read again")).to_be_in_viewport(ratio=1)
    page.wait_for_function("(picture) => picture.offsetWidth > 240", arg=page.locator("#corners img").element_handle())
    page = bare("play", phone=True, size=(320, 568))
    press(page, "Print today's puzzles", "Make a set for a class…")
    for part in (page.get_by_label("Game"), button(page, "Save PDF")):
        expect(part).to_be_in_viewport(ratio=1)
