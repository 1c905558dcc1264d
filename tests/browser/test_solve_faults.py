"""Nothing moves under a finger, no work is lost, input goes where it was meant, and messages name the true cause."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from patchlens.solver.model import Clue
from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    centre,
    click,
    clipboard,
    in_address,
    paste,
    point,
    press,
    rest,
    shown,
    upload,
    verdict,
)
from tests.helpers import EXAMPLE, parse, sample, saved

PATH, PUZZLE, _ = sample("patches-light")
# What a finger can reach, each with whether a tap on its middle would get to it.
BUTTONS = """(page) => [...page.getRootNode().querySelectorAll("button, nav a")].flatMap((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  if (!width || button.closest("#recent-cards, #notice, #verdict")) return [];
  const reached = button.contains(page.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  return [[button.ariaLabel ?? button.textContent, x, y, reached && x + width <= innerWidth]];
})"""
WIDEST = """(page) => {
  const widths = [];
  for (let part = page; part; part = part.parentElement ?? part.getRootNode().host) widths.push(part.scrollWidth);
  return Math.max(...widths);
}"""


def dots(page):
    return [centre(dot) for dot in page.locator("#corners-area button").all()]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


@pytest.mark.parametrize("size", [(390, 664), (740, 340), (1440, 900)])
def test_neither_the_keypad_nor_fixes_move_anything(visit, size):
    page = visit(EXAMPLE_LINK, phone=True, size=size)
    verdict(page, "unique")
    cell, board = point(page, 3, 0), page.locator("#board .paper").bounding_box()
    page.touchscreen.tap(*cell)
    seven, erase, undo = (centre(button(page, name)) for name in ("7", "Backspace", "Undo"))
    rest(page)
    page.touchscreen.tap(*seven)
    expect(page.locator("#fixes button").first).to_be_in_viewport()
    for place, number in ((seven, 77), (erase, 7), (undo, 77)):
        page.touchscreen.tap(*place)
        verdict(page, "none")
        assert in_address(page).clues[-1] == Clue(3, 0, number, "wide")
    assert page.locator("#board .paper").bounding_box() == board


def test_hints_chosen_over_the_keypad_reveal_the_clue_that_is_tapped(visit):
    page = visit(EXAMPLE_LINK, phone=True)
    verdict(page, "unique")
    for place in [point(page, 3, 0), centre(button(page, "Hints")), point(page, 1, 2)]:
        page.touchscreen.tap(*place)
    assert (shown(page, "patch"), shown(page, "cursor")) == ([[0, 2, 2, 1]], [])


@pytest.mark.parametrize("link", ["", EXAMPLE_LINK])
def test_a_notice_covers_and_moves_no_button_and_leaves_with_its_cause(visit, link):
    page = visit(link, phone=True, size=(320, 568))
    if link:
        verdict(page, "unique")
    before = page.locator("#page").evaluate(BUTTONS)
    assert all(reached for *_, reached in before)
    upload(page, saved(Image.new("RGB", (300, 300))))
    expect(button(page, "Mark the board")).to_be_in_viewport(ratio=1)
    assert page.locator("#page").evaluate(BUTTONS) == before
    assert page.locator("#page").evaluate(WIDEST) == 320
    button(page, "Edit" if link else "Just a hint").tap()
    expect(page.locator("#notice")).to_be_hidden()
    assert page.locator("#page").evaluate(WIDEST) == 320


def test_the_play_page_fits_a_narrow_phone_with_a_notice(visit):
    page = visit("play?chart=none", phone=True, size=(320, 568))
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
    assert page.locator("#home").evaluate(WIDEST) == 320
    assert all(reached for _, _, y, reached in page.locator("#home").evaluate(BUTTONS) if y < 400)


def test_a_stray_paste_keeps_the_puzzle_and_back_outlasts_a_reload(visit):
    page, stray = visit(EXAMPLE_LINK), parse("482 . 913")
    paste(page, "482 . 913")
    expect(page.locator("#notice")).to_contain_text("your puzzle was kept")
    assert in_address(page) == parse(EXAMPLE)
    button(page, "Open it anyway").click()
    page.reload()
    expect(button(page, "Undo")).to_be_disabled()
    assert in_address(page) == stray
    page.go_back()
    verdict(page, "unique")
    assert in_address(page) == parse(EXAMPLE)


def test_back_closes_a_sheet_or_the_editor_and_stays_with_the_puzzle(visit):
    page = visit(phone=True)
    upload(page, EXAMPLE)
    for name, part in (("Share", "#sharing"), ("Edit", "#editor")):
        button(page, name).tap()
        expect(page.locator(part)).to_be_visible()
        page.evaluate("history.back()")
        expect(page.locator(part)).to_be_hidden()
        expect(button(page, "Copy solution")).to_be_visible()
        assert in_address(page) == parse(EXAMPLE)


@pytest.mark.parametrize("size", [(390, 664), (390, 740), (390, 844), (320, 568)])
def test_the_words_above_the_fixes_are_whole(visit, size):
    page = visit("?p=1a5x5-3Wc4Ag9Ag4Ac6T", phone=True, size=size)
    expect(page.locator("#fixes button").first).to_contain_text("→")
    assert page.locator("#finding .words").evaluate("(words) => words.scrollHeight - words.clientHeight") <= 1


@pytest.mark.parametrize("wrong", [[1, 2, 2, 1], [0, 1, 1, 3]])
def test_the_cross_on_a_mistake_covers_no_clue_and_no_label(visit, wrong):
    page = visit(phone=True)
    upload(page, parse(EXAMPLE).to_dict() | {"played": [wrong]})
    covered = """(cross) => [...cross.ownerSVGElement.querySelectorAll("text")].filter((text) => {
        const [a, b] = [cross, text].map((part) => part.getBoundingClientRect());
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }).map((text) => text.textContent)"""
    assert page.locator("#board .cross").evaluate(covered) == []


def test_back_from_the_first_puzzle_leads_to_the_start_and_forward_to_the_puzzle(visit):
    page = visit(phone=True)
    upload(page, EXAMPLE)
    verdict(page, "unique")
    page.go_back()
    expect(page.locator("#recent .again")).to_be_visible()
    page.go_forward()
    expect(button(page, "Copy solution")).to_be_visible()


def test_the_whole_screenshot_outlasts_a_reload_and_crossed_corners_keep_the_dots(visit):
    page = visit()
    page.set_input_files("#file", PATH)
    verdict(page, "unique")
    page.wait_for_function("async () => (await indexedDB.databases()).length")
    page.reload()
    page.click("#adjust")
    picture = page.locator("#corners-area img").bounding_box()
    assert picture["height"] / picture["width"] == pytest.approx(640 / 390, rel=0.01)
    first, second, *_ = found = dots(page)
    crossing = second[0] + 30, second[1] + 60
    drag(page, first, crossing)
    crossed = dots(page)
    button(page, "Read again").click()
    expect(page.locator("#corners-note")).to_contain_text("corners cross")
    assert dots(page) == crossed != found
    drag(page, crossing, first)
    button(page, "Read again").click()
    expect(page.locator("#corners")).to_be_hidden()
    assert in_address(page) == PUZZLE


def test_the_dots_open_apart_and_without_the_last_puzzles_size(visit):
    page = visit(EXAMPLE_LINK, phone=True)
    upload(page, saved(Image.new("RGB", (1600, 200))))
    button(page, "Mark the board").tap()
    expect(page.locator("#corners-rows")).to_be_visible()
    expect(page.locator("#corners-rows")).to_have_value("")
    top_left, top_right, _, bottom_left = dots(page)
    assert min(top_right[0] - top_left[0], bottom_left[1] - top_left[1]) > 44


def test_an_empty_board_keeps_the_rule_and_only_ctrl_z_undoes(visit):
    page = visit("?p=1d2x3-1Ae")
    button(page, "More").click()
    button(page, "Empty board").click()
    page.keyboard.type("1z")
    assert in_address(page) == parse("rule: difference\n1 . .\n. . .")
    page.keyboard.press("Control+z")
    assert page.evaluate("location.search") == "?p=1d2x3-f"


def test_a_click_after_a_typed_size_lands_and_paste_and_undo_work_from_a_field(visit):
    page = visit(EXAMPLE_LINK)
    for name in ("Edit", "Size"):
        button(page, name).click()
    page.locator("#rows").select_text()
    page.keyboard.type("12")
    click(page, 9, 1)
    page.keyboard.press("5")
    assert in_address(page).clues == (*parse(EXAMPLE).clues, Clue(9, 1, 5))
    button(page, "Size").click()
    for field in ("#cols", "#rule"):
        page.focus(field)
        page.keyboard.press("Control+z")
    assert in_address(page) == parse(EXAMPLE)
    page.focus("#cols")
    paste(page, "4 .\n. .")
    expect(page.locator("#about")).to_have_text("2 × 2")


def test_a_digit_after_a_fix_starts_a_new_number(visit):
    page = visit(EXAMPLE_LINK)
    click(page, 3, 0)
    page.keyboard.press("7")
    page.get_by_label("→ wide 6").click()
    page.keyboard.press("8")
    assert in_address(page).clues[-1] == Clue(3, 0, 8, "wide")


def test_a_half_typed_board_counts_what_is_left(visit):
    page = visit(phone=True)
    press(page, "More ways", "Type a puzzle")
    button(page, "1").tap()
    expect(page.locator("#verdict-text")).to_have_text("35 cells are still unaccounted for.")
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "plain")
    expect(page.locator("#fixes button")).to_have_text(["That is all: find the error"])
    page.locator("#fixes button").press("Enter")
    expect(page.get_by_label("1 → 36")).to_be_visible()


def test_a_failed_hint_says_so_and_can_be_tried_again(visit):
    page = visit(f"{EXAMPLE_LINK}&show=hints")
    page.route("**/api/hint", lambda route: route.fulfill(status=502), times=1)
    page.click("#hint-next")
    expect(page.locator("#verdict")).to_contain_text("error 502")
    button(page, "Try again").click()
    expect(page.locator("#verdict")).to_contain_text("Look at")


def test_a_dropped_folder_is_called_one(visit, tmp_path):
    page = visit()
    mouse, data = page.context.new_cdp_session(page), {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 300, "data": data})
    expect(page.locator("#notice")).to_contain_text("That is a folder")


def test_copying_one_of_several_solutions_says_so(visit, server):
    page = visit("?p=1a2x2-2Ab2A")
    expect(button(page, "Copy solution")).to_contain_text("one of several")
    button(page, "Copy solution").click()
    assert clipboard(page, server).endswith("This is one of several solutions.")
