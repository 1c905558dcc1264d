"""What is shown is what is true, about the player's work above all, and it is within reach."""

import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    click,
    clipboard,
    in_address,
    misread,
    played,
    point,
    press,
    rest,
    says,
    shown,
    until,
    upload,
    verdict,
    work,
)
from tests.browser.playing import draw, rectangles, solution
from tests.browser.test_daily import COUNTED, WEDNESDAY, answer
from tests.helpers import EXAMPLE, parse, sample

STUCK = sample("patches-stuck")[0]
WRONG = json.loads(STUCK.with_suffix(".json").read_text())["played"][-1]
SOLUTION = [[0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3]]
L_SHAPE = [[0, 1, "right"], [0, 1, "below"], [1, 0, "right"], [1, 0, "below"]]  # around the square 4, less one cell
DOUBT = {"row": 3, "col": 0, "message": "At row 4, column 1 the reader saw a wide 6, or perhaps a wide 8."}


def playing(*patches):
    return parse(EXAMPLE).to_dict() | {"played": list(patches)}


def test_the_page_leads_with_the_players_work_and_says_solved_only_when_it_is_done(bare):
    page = bare(EXAMPLE_LINK)
    work(page, "untouched")
    for count, word, words in (
        (0, "untouched", "only solution"),
        (3, "right-so-far", "3 of 4 drawn, all right"),
        (4, "done", "Solved"),
    ):
        upload(page, playing(*SOLUTION[:count]))
        work(page, word)
        says(page, words)
        assert played(page) == SOLUTION[:count]
        assert ("Solved" in page.locator("#verdict").text_content()) == (word == "done")


def test_a_shape_that_is_no_rectangle_has_its_stray_walls_marked_until_they_are_rubbed_out(bare):
    page = bare(phone=True)
    misread(page, walls=L_SHAPE)
    upload(page, EXAMPLE)
    says(page, "no rectangle")
    page.reload()
    work(page, "wrong")
    expect(page.locator("#board .hint-wall")).to_have_count(2)
    press(page, "Why?", "Take them off", "Next hint")
    says(page, "Your own work still has its mistake")
    work(page, "wrong")
    expect(page.locator("#board .wall:not(.gone)")).to_have_count(2)
    press(page, "Edit")
    (x, above), (_, below) = point(page, 0, 1), point(page, 1, 1)
    page.touchscreen.tap(x, (above + below) / 2)
    expect(page.locator("#board .wall")).to_have_count(3)


def test_unread_marks_get_no_all_clear_until_they_are_drawn_or_waved_off(bare):
    page = bare(phone=True)
    misread(page, unread_marks=[[2, 0], [2, 3]])
    upload(page, playing(SOLUTION[0]))
    says(page, "could not read your marks")
    assert shown(page, "hint-unread") == [[2, 0, 1, 1], [2, 3, 1, 1]]
    press(page, "Hints")
    for cell in ((0, 3), (1, 2), (3, 0)):
        click(page, *cell)
    press(page, "Next hint")
    says(page, "could not read your marks")
    work(page, "unsure")
    press(page, "Draw them")
    rest(page)
    draw(page, [SOLUTION[3], SOLUTION[1]])
    assert shown(page, "hint-unread") == [[2, 3, 1, 1]]
    work(page, "unsure")
    press(page, "The marks left are no patches", "Done")
    work(page, "right-so-far")


def test_a_patch_revealed_by_a_tap_counts_for_the_coach_and_for_play(bare):
    page = bare(f"{EXAMPLE_LINK}&show=hints", phone=True)
    verdict(page, "unique")
    click(page, 0, 3)
    press(page, "Next hint")
    says(page, "Look at")
    work(page, "untouched")
    expect(button(page, "Play this")).to_be_in_viewport(ratio=1)
    press(page, "Play this")
    expect(page.locator("#game")).to_be_visible()
    assert shown(page, "patch") == [[0, 3, 4, 1]]


def test_the_screenshot_marks_a_patch_that_was_taken_off_and_downloads_as_it_shows(bare):
    page = bare()
    page.set_input_files("#file", STUCK)
    expect(button(page, "Why?")).to_be_visible()
    expect(button(page, "Play this")).to_be_visible()
    press(page, "On my picture", "Share")
    with page.expect_download() as download:
        press(page, "Download PNG")
    board = page.locator("#board .board")
    board.screenshot(path=(seen := download.value.path().with_suffix(".seen.png")))
    on_screen, in_file = (
        np.asarray(Image.open(path).convert("RGB").resize((40, 40), Image.Resampling.BOX), int)[1:-1, 1:-1]
        for path in (seen, download.value.path())
    )
    assert np.abs(on_screen - in_file).mean() < 3
    press(page, "Why?", "Take it off", "Next hint")
    says(page, "Your own work still has its mistake")
    assert shown(page, "gone") == [WRONG]


@pytest.mark.parametrize(("name", "theme"), [("shikaku-dark", "light"), ("shikaku-light", "dark")])
def test_marks_on_a_screenshot_stand_out_from_it_in_either_theme(bare, name, theme):
    page = bare(theme=theme)
    page.set_input_files("#file", sample(name)[0])
    press(page, "On my picture")
    expect(page.locator("#board .board")).to_have_attribute("data-ground", name.partition("-")[2])
    ink = page.locator("#board .board").evaluate("(board) => getComputedStyle(board).getPropertyValue('--ink')")
    assert (int(ink[1:3], 16) > 128) == (theme == "light")


def test_what_is_copied_tells_of_an_open_doubt(bare, server):
    page = bare()
    misread(page, doubts=[DOUBT | {"alternatives": []}])
    upload(page, EXAMPLE)
    expect(button(page, "Copy solution")).to_contain_text("may be misread")
    press(page, "Copy solution")
    assert clipboard(page, server).endswith("The board may be misread: check row 4, column 1.")
    press(page, "Share", "Copy link")
    expect(page.locator("#notice")).to_contain_text("may be misread")


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (390, 844), (1280, 800)])
def test_every_choice_of_a_doubt_shows_whole(bare, size):
    page = bare(phone=size[0] < 500, size=size)
    others = [{"number": 8, "shape": "wide"}, {"number": 16, "shape": "square"}, {"number": 6, "shape": "tall"}, None]
    misread(page, doubts=[DOUBT | {"alternatives": others}])
    upload(page, EXAMPLE)
    expect(page.locator("#doubts .choice")).to_have_count(6)
    for choice in page.locator("#doubts .choice").all():
        expect(choice).to_be_in_viewport(ratio=0.99)
        assert choice.evaluate(
            "(part) => part.scrollWidth <= part.clientWidth && part.scrollHeight <= part.clientHeight"
        )


def test_type_a_puzzle_does_not_keep_the_last_rule(bare):
    page = bare("?p=1d2x3-1Ae")
    press(page, "Start screen", "More ways", "Type a puzzle", "6")
    assert in_address(page).rule == "area"


def test_play_this_asks_before_it_opens_an_older_game(bare):
    page = bare()
    upload(page, playing(SOLUTION[0]))
    press(
        page, "Play this", "Open in the solver (counts as help)", "Edit", "Remove all my patches", "Done", "Play this"
    )
    press(page, "Replace it with an empty board")
    expect(page.locator("#game")).to_be_visible()
    expect(rectangles(page)).to_have_count(0)


def test_next_hint_shows_that_it_waits(bare):
    page, held = bare(f"{EXAMPLE_LINK}&show=hints"), []
    press(page, "Give me a hint", "Why?", "Show the patch")
    page.route("**/api/hint", lambda route: held.append(route))
    press(page, "Next hint")
    expect(button(page, "Thinking…")).to_have_attribute("aria-busy", "true")
    until(page, lambda: held)
    held[0].continue_()
    expect(button(page, "Why?")).to_have_attribute("aria-busy", "false")


def test_a_streak_that_yesterdays_puzzle_can_save_still_shows(bare):
    earlier = {f"patchlens.progress.patches-2026-06-{day}": json.dumps(COUNTED) for day in (29, 30)}
    page = bare(
        "play?daily=patches", script=f"{WEDNESDAY} location.host && Object.assign(localStorage, {json.dumps(earlier)})"
    )
    expect(page.locator("#game")).to_be_visible()
    page.evaluate("skew += 3_600_000")
    press(page, "← Puzzles")
    expect(page.locator("#today-patches")).to_contain_text("2-day streak: finish yesterday's")
    page.locator("#unfinished .tile").press("Enter")
    draw(page, answer("patches", "2026-07-01"))
    expect(page.locator("#won-record")).to_have_text("3-day streak")


def test_a_win_in_a_second_tab_gives_that_as_the_reason_for_no_record(bare):
    two = bare("play?chart=chart-035").context.new_page()
    two.goto("./play?chart=chart-035")
    draw(two, solution("chart-035"))
    expect(two.locator("#won-record")).to_contain_text("begun in another tab")


def test_a_print_with_tiny_cells_warns_before_it_is_saved(bare):
    page = bare(f"?p=1a2x100-{'100Azzzu' * 2}")
    press(page, "Share", "Print…")
    expect(page.locator("#printing")).to_contain_text("mm wide, which may be too small")


@pytest.mark.parametrize("size", [(844, 390), (740, 340), (568, 320)])
def test_a_phone_held_sideways_shows_the_whole_board_and_the_tools(bare, size):
    page = bare(EXAMPLE_LINK, phone=True, size=size)
    for parts in (("#board .paper", "#more", "#play"), ("#game .paper", "#toolbar", "#status", "#to-solver")):
        for part in parts:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        if "#play" in parts:
            press(page, "Play this")


def test_continue_lists_only_begun_puzzles_and_each_can_be_removed(bare):
    page = bare(f"play{EXAMPLE_LINK}")
    press(page, "← Puzzles")
    expect(page.locator("#home:not(:has(#unfinished))")).to_be_visible()
    page.locator("#chart-001").press("Enter")
    draw(page, solution("chart-001")[:1])
    name = page.locator("#name").text_content()
    press(page, "← Puzzles", f"Remove {name}", "Undo", f"Remove {name}")
    page.reload()
    expect(page.locator("#home:not(:has(#unfinished))")).to_be_visible()


def test_the_list_of_boards_keeps_its_place(visit):
    page = visit(phone=True)
    upload(page, "\n\n\n".join(f"{width} {'. ' * (width - 1)}\n{width} {'. ' * (width - 1)}" for width in range(2, 26)))
    card = page.locator("#found .card").nth(15)
    card.scroll_into_view_if_needed()
    place = card.bounding_box()["y"]
    for back in (lambda: press(page, "All boards"), page.go_back):
        card.press("Enter")
        verdict(page, "unique")
        back()
        expect(card).to_be_focused()
        assert card.bounding_box()["y"] == pytest.approx(place, abs=2)
