"""The daily puzzles on the Play page."""

import io
import json
from datetime import date

import pypdfium2
from playwright.sync_api import expect

import patchlens
from patchlens.solver.deadline import Deadline
from patchlens.solver.generator.daily import daily
from tests.browser.driving import button, clipboard, rest, verdict
from tests.browser.playing import SKEWED, draw, follow, rectangles, stored

WEDNESDAY = f"{SKEWED} skew = new Date(2026, 6, 1, 23, 30) - Date.now();"
COUNTED = {"version": 1, "opened": 1, "patches": [], "assisted": False, "solved": True, "first": 9, "punctual": True}
COLOURS = "(parts) => parts.map((part) => part.style.getPropertyValue('--own')).sort()"


def answer(game, day):
    return patchlens.solve(daily(game, date.fromisoformat(day), Deadline())).patches


def test_todays_patches_adds_to_the_streak_and_its_result_is_shared(visit, server):
    earlier = {f"patchlens.progress.patches-2026-06-{day}": json.dumps(COUNTED) for day in (27, 29, 30)}
    page = visit("play", script=f"{WEDNESDAY} location.host && Object.assign(localStorage, {json.dumps(earlier)})")
    expect(page.locator("#date")).to_have_text("Wednesday 1 July")
    expect(page.locator("#today-patches")).to_contain_text("2-day streak")
    page.locator("#today-patches").press("Enter")
    draw(page, answer("patches", "2026-07-01"))
    expect(page.locator("#won-record")).to_have_text("3-day streak")
    badges, patches = (page.locator(f"#board .{kind}").evaluate_all(COLOURS) for kind in ("badge", "patch"))
    assert badges == patches
    assert len(set(badges)) > 3
    button(page, "Share result").press("Enter")
    expect(button(page, "Copied ✓")).to_be_visible()
    title, time, week, link = clipboard(page, server).splitlines()
    assert (title, week) == ("Patchlens Daily Patches, 1 July 2026", "⬜⬜🟩⬜🟩🟩🟩 🔥 3-day streak")
    assert time.endswith("with no help")
    assert link == f"{server}play?daily=patches&day=2026-07-01"

    page.go_back()
    for hours, text in ((1, "3-day streak"), (24, "Start a streak")):
        page.evaluate(f"skew += {hours * 3_600_000}; dispatchEvent(new Event('pageshow'))")
        expect(page.locator("#today-patches .words")).to_have_text(f"Daily Patches{text}Play")


def test_a_past_day_is_played_from_the_calendar_and_mends_no_streak(visit):
    page = visit("play", phone=True, script=WEDNESDAY)
    button(page, "Past days").press("Enter")
    expect(button(page, "2 July: Not opened")).to_be_disabled()
    for name in ("Shikaku", "Earlier month"):
        button(page, name).tap()
    expect(button(page, "Earlier month")).to_be_disabled()
    button(page, "30 June: Not opened").tap()
    expect(page.locator("#about")).to_contain_text("Tue 30 Jun")
    rest(page)
    draw(page, answer("shikaku", "2026-06-30"))
    expect(page.locator("#won-record")).to_contain_text("does not count")
    page.go_back()
    expect(page.locator("#today-shikaku")).to_contain_text("Start a streak")
    button(page, "Past days").press("Enter")
    expect(page.locator("#days [data-state=solved]")).to_have_text("30")


def test_a_begun_daily_and_tomorrows_need_no_server_and_the_solver_leads_back(visit):
    page = visit("play", script=WEDNESDAY)
    page.wait_for_function("() => localStorage.getItem('patchlens.setting.dailies')")
    follow(page, "?daily=patches")
    draw(page, answer("patches", "2026-07-01")[:2])
    page.route("**/api/daily", lambda route: route.abort())
    page.reload()
    expect(rectangles(page)).to_have_count(2)
    assert not stored(page, "patches-2026-07-01")["assisted"]
    page.click("#to-solver")
    verdict(page, "unique")
    button(page, "Play this").click()
    expect(page.locator("#name")).to_have_text("Daily Patches")
    expect(page.locator("#about")).to_contain_text("assisted")
    expect(rectangles(page)).to_have_count(2)
    page.evaluate("skew += 3_600_000")
    follow(page, "?daily=shikaku")
    expect(page.locator("#about")).to_contain_text("Thu 2 Jul")
    expect(page.locator("#board .clue")).to_have_count(len(answer("shikaku", "2026-07-02")))


def test_a_link_to_no_daily_puzzle_says_why(visit):
    page = visit("play", script=WEDNESDAY)
    for query, words in (
        ("daily=patches&day=2026-07-04", "comes out on 4 July 2026"),
        ("daily=patches&day=2026-05-31", "begin on 1 June 2026"),
        ("daily=patches&day=2026-06-31", "names no daily"),
        ("daily=constructor", "names no daily"),
    ):
        follow(page, f"?{query}")
        expect(page.locator("#home #notice")).to_contain_text(words)


def test_todays_puzzles_a_set_and_a_game_are_printed(visit):
    page = visit("play", script=WEDNESDAY)

    def printed(name):
        button(page, name).first.press("Enter")
        with page.expect_download() as download:
            button(page, "Save PDF").press("Enter")
        sheets = pypdfium2.PdfDocument(io.BytesIO(download.value.path().read_bytes()))
        return " ".join(sheet.get_textpage().get_text_range() for sheet in sheets)

    assert printed("Print today's puzzles").count("1 July 2026") == 2
    assert all(name in text for text in [printed("Print these 8")] for name in ("Copper Lagoon", "Copper Point"))
    page.locator("#chart-002").press("Enter")
    assert "Willow Reef" in printed("Print")
