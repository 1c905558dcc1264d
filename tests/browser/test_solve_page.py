import base64
import json

import pytest
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect

import patchlens
from patchlens.render.text import lettered
from patchlens.solver.model import Clue
from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    click,
    clipboard,
    in_address,
    paste,
    press,
    says,
    tap,
    upload,
    verdict,
)
from tests.helpers import EXAMPLE, cell_box, opened, parse, sample, saved

PATH, PUZZLE, _ = sample("shikaku-dark")
CLUE = PUZZLE.clues[0]
SOLVED = lettered(PUZZLE, patchlens.solve(PUZZLE).patches)


def marked():
    """A sample with a letter in an empty cell."""
    image, (left, top, right, bottom) = opened("sashikaku-light"), cell_box("sashikaku-light", 0, 4)
    ImageDraw.Draw(image).text(((left + right) / 2, (top + bottom) / 2), "K", "black", ImageFont.load_default(50), "mm")
    return saved(image)


def test_upload_spoil_correct_and_copy_by_keyboard(visit, server):
    page = visit()
    page.set_input_files("#file", PATH)
    verdict(page, "unique")
    expect(page.locator("#board .patch")).to_have_count(len(PUZZLE.clues))
    expect(page.locator("#crop")).to_be_visible()
    click(page, *CLUE.cell)
    page.keyboard.type("17")
    verdict(page, "none")
    expect(page.locator("#copy")).to_be_disabled()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    page.keyboard.type(str(CLUE.number))
    verdict(page, "unique")
    button(page, "Copy solution").click()
    assert clipboard(page, server) == SOLVED


def test_the_same_by_touch_over_plain_http(visit, server):
    page = visit(phone=True)
    assert page.evaluate("navigator.clipboard === undefined")
    page.set_input_files("#file", PATH)
    verdict(page, "unique")
    for part in ("#board .board", "#verdict", "#copy"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    button(page, "On my picture").tap()
    expect(page.locator("#board image")).to_be_visible()
    expect(page.locator("#board .patch")).to_have_count(len(PUZZLE.clues))
    tap(page, *CLUE.cell)
    for key in "17":
        button(page, key).tap()
    verdict(page, "none")
    for key in ("Backspace", "Backspace", str(CLUE.number), "Done"):
        button(page, key).tap()
    verdict(page, "unique")
    button(page, "Copy solution").tap()
    assert clipboard(page, server) == SOLVED
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_editing_keys_at_full_speed(visit):
    page = visit()
    press(page, "More ways", "Type a puzzle")
    first_row = "1 2 w Backspace Backspace ArrowRight t ArrowRight 3 a ArrowRight 9 Delete"
    for key in f"{first_row} c r ArrowDown 5 ArrowLeft ArrowRight 7 0".split():
        page.keyboard.press(key)
    assert in_address(page).clues == (Clue(0, 0, None, "wide"), Clue(0, 1, None, "tall"), Clue(0, 2, 3), Clue(1, 3, 70))
    page.keyboard.press("Control+z")
    assert in_address(page).clues[-1] == Clue(1, 3, 7)
    page.keyboard.press("Control+y")
    assert in_address(page).clues[-1] == Clue(1, 3, 70)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_size_rule_and_plain_shapes_keep_the_clues_that_fit(visit):
    page = visit(EXAMPLE_LINK)
    click(page, 3, 0)
    expect(page.locator("#sizes")).to_contain_text("could be 2 × 3 (")
    button(page, "Size").click()
    for rows in ("0", "3"):
        page.fill("#rows", rows)
        page.keyboard.press("Enter")
    page.select_option("#rule", "difference")
    button(page, "More").click()
    button(page, "Ignore shapes").click()
    assert in_address(page) == parse("rule: difference\n4 . . 4\n. . 2 .\n. . . .")


def test_a_fix_is_one_tap_and_can_be_undone(visit):
    page = visit(EXAMPLE_LINK.replace("6W", "7W"))
    page.locator("#fixes button").first.click()
    verdict(page, "unique")
    button(page, "Undo").click()
    verdict(page, "none")


def test_fixes_that_leave_several_solutions_say_so(bare):
    page = bare()
    upload(page, parse("2 . 2 .\n. 2 . 3", rule="area").to_dict())
    says(page, "Each fix leaves several solutions.")
    page.locator("#fixes button").first.click()
    verdict(page, "multiple")


def test_several_solutions_show_where_they_differ(visit):
    page = visit("?p=1a2x2-2Ab2A")
    expect(page.locator("#verdict")).to_contain_text("Several solutions")
    expect(page.locator("#board .rival")).to_have_count(2)
    button(page, "Share").click()
    expect(page.locator("#puzzlink")).to_have_attribute("href", "https://puzz.link/p?shikaku/2/2/2h2")


def test_a_bad_upload_keeps_the_board_and_back_returns_to_it_from_a_good_one(visit):
    page = visit(EXAMPLE_LINK)
    for data, words in ((PATH.read_bytes()[:999], "cut off"), (saved(Image.new("RGB", (300, 300))), "No puzzle grid")):
        upload(page, data)
        expect(page.locator("#notice")).to_contain_text(words)
        assert in_address(page) == parse(EXAMPLE)
    button(page, "Start screen").click()
    button(page, "Sashikaku").click()
    expect(page.locator("#title")).to_have_text("Sashikaku")
    page.evaluate("history.go(-2)")
    expect(page.locator("#title")).to_have_text("Patches")
    assert in_address(page) == parse(EXAMPLE)


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_an_image_is_pasted_or_dropped_anywhere(visit, way):
    page = visit()
    page.evaluate(
        """([way, data]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "a.png"));
          document.body.dispatchEvent(way === "paste"
            ? new ClipboardEvent(way, {clipboardData: transfer}) : new DragEvent(way, {dataTransfer: transfer}));
        }""",
        [way, base64.b64encode(PATH.read_bytes()).decode()],
    )
    verdict(page, "unique")
    assert in_address(page) == PUZZLE


def test_pasted_text_loads_and_stays_text(visit):
    page = visit()
    for text in ("<img/src=x> .\n. .", EXAMPLE):
        paste(page, text)
        if text != EXAMPLE:
            expect(page.locator("#notice")).to_contain_text("<img/src=x>")
    verdict(page, "unique")


def test_doubts_and_the_crop_survive_a_reload_until_confirmed(visit):
    page = visit(phone=True)
    upload(page, marked())
    verdict(page, "doubtful")
    page.reload()
    verdict(page, "doubtful")
    expect(page.locator("#board .doubt")).to_have_count(1)
    expect(page.get_by_label("This cell in the picture")).to_be_visible()
    button(page, "Keep empty cell").tap()
    verdict(page, "unique")


def test_an_upload_survives_a_dropped_connection(visit):
    page = visit(phone=True)
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "api/read" in request.url):
        page.set_input_files("#file", PATH)
    page.context.set_offline(False)
    verdict(page, "unique")


def test_the_grid_can_be_marked_by_hand(visit):
    page, image = visit(), Image.new("RGB", (600, 400), "white")
    for x, y, text in ((150, 150, "3"), (450, 150, "2"), (250, 250, "3")):
        ImageDraw.Draw(image).text((x, y), text, "black", ImageFont.load_default(50), "mm")
    upload(page, saved(image))
    page.locator("#notice-actions button:has-text('Mark'), #adjust:visible").click()
    area = page.locator("#corners-area img").bounding_box()
    for handle, (x, y) in zip(
        page.locator("#corners-area button").all(), ((1, 1), (5, 1), (5, 3), (1, 3)), strict=True
    ):
        handle.hover()
        page.mouse.down()
        page.mouse.move(area["x"] + x / 6 * area["width"], area["y"] + y / 4 * area["height"])
        page.mouse.up()
    page.fill("#corners-rows", "2")
    page.fill("#corners-cols", "4")
    button(page, "Read again").click()
    expect(page.locator("#corners")).to_be_hidden()
    expect(page.locator("#board .patch")).to_have_count(3)
    assert in_address(page) == parse("3 . . 2\n. 3 . .")


@pytest.mark.parametrize(("kind", "start"), [("PNG", b"\x89PNG"), ("SVG", b"<svg")])
def test_the_picture_downloads(visit, kind, start):
    page = visit(EXAMPLE_LINK)
    verdict(page, "unique")
    button(page, "Share").click()
    with page.expect_download() as download:
        button(page, f"Download {kind}").click()
    assert download.value.path().read_bytes().startswith(start)


@pytest.mark.parametrize("code", ["1a4x4-4S", "9z", "%3Cb%3E", "1a999x999-a"])
def test_a_bad_link_gives_a_notice_and_a_working_page(visit, code):
    page = visit(f"?p={code}")
    expect(page.locator("#notice")).to_contain_text("link")
    button(page, "Sashikaku").click()
    verdict(page, "unique")


def test_saved_work_of_version_1_opens(visit):
    doubt = {"row": 0, "col": 0, "message": "Old", "alternatives": [None]}
    work = json.dumps({"version": 1, "code": "1a4x4-4Sb4Tb2Te6Wc", "shot": None, "doubts": [doubt]})
    page = visit(EXAMPLE_LINK, script=f"location.host && localStorage.setItem('patchlens.work', '{work}')")
    expect(page.locator("#doubts")).to_contain_text("Old")


def test_the_guide_says_whose_game_it_is(visit):
    page = visit()
    button(page, "Guide").click()
    expect(page.get_by_role("dialog")).to_contain_text("not affiliated with or endorsed by LinkedIn")
