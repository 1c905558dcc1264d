"""Whatever takes long shows progress, can be stopped, and goes on when asked."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import EXAMPLE_LINK, button, press, until, upload, verdict
from tests.browser.playing import draw
from tests.browser.test_class import SOLUTION, sheet
from tests.helpers import sample


def solving(page):
    page.goto(f"./{EXAMPLE_LINK}")


def hinting(page):
    solving(page)
    verdict(page, "unique")
    press(page, "Hints", "Give me a hint")


def stepping(page):
    solving(page)
    verdict(page, "unique")
    press(page, "More", "Step by step")


def hinting_in_a_game(page):
    page.goto(f"./play{EXAMPLE_LINK}")
    press(page, "Hint")


def reviewing(page):
    page.goto(f"./play{EXAMPLE_LINK}")
    draw(page, SOLUTION)
    page.wait_for_timeout(500)  # so soon after a win, a press counts as a stray one
    press(page, "Review this game")


def reading_again(page):
    upload(page, sample("shikaku-light")[0].read_bytes())
    verdict(page, "unique")
    press(page, "More", "Wrong grid? Mark it yourself", "Read again")


@pytest.mark.parametrize(
    ("begin", "handler", "again"),
    [
        (solving, "solve", "Try again"),
        (hinting, "hint", "Try again"),
        (stepping, "steps", "Try again"),
        (hinting_in_a_game, "hint", "Hint"),
        (reviewing, "review", "Try again"),
        (reading_again, "read?*corners*", "Read again"),
    ],
)
def test_a_slow_job_shows_progress_and_stays_stopped_until_it_is_asked_for(bare, begin, handler, again):
    page, held = bare(phone=True), []
    page.route(f"**/api/{handler}", lambda route: held.append(route))
    begin(page)
    expect(page.get_by_role("progressbar")).to_be_in_viewport(ratio=1)
    expect(button(page, "Stop")).to_be_in_viewport(ratio=1)
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    expect(page.get_by_text("You stopped it.")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert len(held) == 1
    page.unroute_all()
    with page.expect_response(f"**/api/{handler}"):
        press(page, again)
    expect(page.get_by_text("You stopped it.")).to_have_count(0)


def test_the_marked_pdf_can_be_stopped(bare):
    page = bare(phone=True)
    upload(page, sheet(*SOLUTION), sheet(SOLUTION[0]))
    expect(page.locator("#found [data-verdict]")).to_have_count(2)
    page.route("**/api/marks", lambda route: None)
    press(page, "Download marked PDF")
    expect(page.get_by_role("progressbar")).to_be_in_viewport(ratio=1)
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def half_read(page):
    """Five sheets, of which the third never comes."""
    asked = []
    page.route("**/api/read*", lambda route: asked.append(route) or len(asked) == 3 or route.continue_())
    upload(page, *[sheet(SOLUTION[0])] * 5)
    until(page, lambda: len(asked) == 3)
    return asked


def test_a_stopped_list_goes_on_when_asked_and_keeps_what_the_teacher_did(bare):
    asked = half_read(page := bare(phone=True))
    press(page, "Stop", "Options for sheet 4")
    page.get_by_label("Name").fill("Row two")
    press(page, "Done", "Options for sheet 5", "Remove from the list")
    page.reload()
    expect(page.locator("#boards-note")).to_contain_text("2 pages are not read yet.")
    assert len(asked) == 3
    press(page, "Try again")
    expect(page.locator("#found [data-verdict=right-so-far]")).to_contain_text(
        ["file-1", "file-2", "file-3", "Row two"]
    )
    expect(page.locator("#found .card")).to_have_count(4)


def test_a_list_that_was_left_for_another_file_can_go_on(bare):
    half_read(page := bare(phone=True))
    press(page, "Open something else")
    upload(page, "2 .\n2 .")
    verdict(page, "unique")
    page.reload()
    press(page, "Start screen")
    page.locator(".again").filter(has_text="3 pages are not read yet").press("Enter")
    press(page, "Try again")
    expect(page.locator("#found [data-verdict=right-so-far]")).to_have_count(5)


def test_a_list_that_was_cut_off_shows_again_once_it_is_read(bare):
    half_read(page := bare(phone=True))
    press(page, "Open something else")
    page.reload()
    expect(page.locator("#found [data-verdict=right-so-far]")).to_have_count(5)
