"""A puzzle opened for hints never shows its solution unasked, and a double tap does one thing."""

import pytest
from playwright.sync_api import expect

from patchlens.ui.handlers.library import chart_puzzles
from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    centre,
    double_tap,
    in_address,
    misread,
    paste,
    played,
    point,
    press,
    rest,
    says,
    shown,
    upload,
    verdict,
)
from tests.browser.playing import ends, follow, solution, stored
from tests.helpers import EXAMPLE, parse, sample

PLAIN = "?p=1a7x7-a3Ah4Tc18As7Ac3Th14Aa"
HINTS = f"{PLAIN}&show=hints"
STUCK = sample("patches-stuck")[0]


def unspoilt(page):
    verdict(page, "unique")
    expect(page.locator("#hint-next")).to_be_visible()
    assert shown(page, "patch") == played(page)


def test_hints_hold_through_play_the_first_screen_a_reload_and_a_plain_link(visit):
    page = visit(HINTS)
    for name in ("play", "solve"):
        page.locator(f"[data-ready] a[data-page={name}]:not([aria-current])").press("Enter")
    unspoilt(page)
    press(page, "Start screen")
    page.reload()
    page.locator("#recent .again").first.press("Enter")
    unspoilt(page)
    press(page, "Play this", "Open in the solver (counts as help)")
    unspoilt(page)
    follow(page, PLAIN)
    unspoilt(page)
    press(page, "Solution")
    expect(page.locator("#board .patch")).to_have_count(6)


def test_a_pasted_link_keeps_its_hints_and_its_colours(bare, server):
    page = bare()
    paste(page, f"Look (at {server}?p=1a2x3-4Aa2Ac&c=e4306a&show=hints).")
    unspoilt(page)
    expect(page.locator("#board .badge[style*='#ee4433']")).to_be_attached()


def test_punctuation_stuck_to_a_link_changes_nothing(bare):
    page = bare(f"{HINTS}.")
    unspoilt(page)
    for number, ending in enumerate(["&show=hints)", "&show=hints%22,", "&amp;show=hints", "&show=hin"], 2):
        follow(page, f"?p=1a1x{number}-{number}A{chr(95 + number)}{ending}")
        expect(page.locator("#about")).to_have_text(f"1 × {number}")
        unspoilt(page)
    follow(page, f"{EXAMPLE_LINK}).")
    expect(page.locator("#board .patch")).to_have_count(4)


def test_whoever_came_by_why_gets_hints_for_the_next_screenshot_and_after_back(bare):
    page = bare(phone=True)
    page.set_input_files("#file", STUCK)
    press(page, "Why?")
    says(page, "nothing can reach the marked cell")
    path, puzzle, _ = sample("sashikaku-light")
    page.set_input_files("#file", path)
    expect(page.locator("#title")).to_have_text("Sashikaku")
    unspoilt(page)
    assert in_address(page) == puzzle
    page.go_back()
    says(page, "nothing can reach the marked cell")
    unspoilt(page)


def test_printing_a_charts_answer_counts_as_help_from_either_page(bare):
    def printed(name, answers):
        press(page, name)
        page.get_by_label("at the back").set_checked(answers)
        with page.expect_download():
            press(page, "Save PDF")
        expect(page.locator("#printing")).to_have_count(0)

    page = bare("play?chart=chart-033")
    for answers in (False, True):
        printed("Print", answers)
        assert stored(page, "chart-033")["assisted"] is answers
        rest(page)
    page.press("a[data-page=solve]", "Enter")
    expect(page.locator("#start")).to_be_visible()
    upload(page, chart_puzzles()["chart-034"].to_dict(), EXAMPLE)
    printed("Print all…", True)
    page.goto("./play?chart=chart-034")
    expect(page.locator("#about")).to_contain_text("assisted")


def test_a_double_tap_settles_one_doubt_and_goes_one_stage(bare):
    page = bare(phone=True)
    misread(page, doubts=[{"row": 0, "col": col, "message": "Blurred.", "alternatives": []} for col in (0, 3)])
    upload(page, EXAMPLE)
    double_tap(page, *centre(button(page, "Keep square 4")))
    verdict(page, "doubtful")
    press(page, "Keep tall 4", "Hints", "Give me a hint")
    expect(button(page, "Why?")).to_be_visible()
    rest(page)
    double_tap(page, *centre(button(page, "Why?")))
    expect(button(page, "Show the patch")).to_be_visible()
    assert shown(page, "patch") == []
    rest(page)
    double_tap(page, *point(page, 0, 3))
    assert shown(page, "patch") == [[0, 3, 4, 1]]


def test_a_double_tap_on_edit_done_or_more_opens_nothing_else_and_digits_still_repeat(bare):
    page = bare(EXAMPLE_LINK, phone=True)
    for name, tool, dialogs in (("Edit", "clues", 0), ("Done", "coach", 0), ("More", "coach", 1)):
        double_tap(page, *centre(button(page, name)))
        rest(page)
        assert (page.get_attribute("#page", "data-tool"), page.locator("dialog[open]").count()) == (tool, dialogs)
    expect(page.locator("#extras")).to_be_visible()
    page.keyboard.press("Escape")
    page.touchscreen.tap(*point(page, 3, 0))
    double_tap(page, *centre(button(page, "7")))
    assert in_address(page) == parse(EXAMPLE.replace("6", "77"))


@pytest.mark.parametrize("pause", [0, 600])
def test_a_second_enter_after_a_win_leaves_the_record_to_be_named(bare, pause):
    chart = f"chart-0{36 + bool(pause)}"
    page, cursor = bare(f"play?chart={chart}"), (0, 0)
    for corner in (corner for patch in solution(chart) for corner in ends(patch)):
        for step, keys in zip(
            (corner[0] - cursor[0], corner[1] - cursor[1]), (("Up", "Down"), ("Left", "Right")), strict=True
        ):
            for _ in range(abs(step)):
                page.keyboard.press(f"Arrow{keys[step > 0]}")
        page.keyboard.press("Enter")
        cursor = corner
    page.wait_for_timeout(pause)
    page.keyboard.press("Enter")
    expect(page.locator("#nickname")).to_be_focused()
    assert chart in page.url
