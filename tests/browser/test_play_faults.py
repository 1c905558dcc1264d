"""Play loses nothing, and no tap lands on what the player has not yet seen."""

import re

import pytest
from playwright.sync_api import expect

import patchlens
from tests.browser.driving import (
    button,
    centre,
    click,
    double_tap,
    in_address,
    point,
    rest,
    shown,
    tap,
    until,
    upload,
    verdict,
)
from tests.browser.playing import SKEWED, draw, ends, follow, records, rectangles, solution, stored
from tests.helpers import EXAMPLE, parse

DEAF = "addEventListener('storage', (event) => window.deaf && event.stopImmediatePropagation(), true)"


def entries(page):
    return page.evaluate("navigation.currentEntry.index")


def test_two_tabs_on_one_chart_both_show_the_latest_board(visit):
    one = visit("play?chart=chart-021", script=DEAF)
    (two := one.context.new_page()).goto("./play?chart=chart-021")
    patches = solution("chart-021")
    draw(two, patches[:1])
    expect(rectangles(one)).to_have_count(1)
    draw(one, patches[1:2])
    expect(rectangles(two)).to_have_count(2)
    one.evaluate("deaf = true")  # as a tab that a phone has put to sleep
    draw(two, patches[2:3])
    until(one, lambda: len(stored(one, "chart-021")["patches"]) == 3)
    draw(one, patches[3:4])
    expect(rectangles(two)).to_have_count(4)
    assert shown(one, "patch") == shown(two, "patch") == sorted(map(list, patches[:4]))


def test_solved_outlasts_the_tap_that_won_and_a_second_one(visit):
    page = visit("play?p=1a2x2-2Aa2Aa", phone=True)
    draw(page, [(1, 0, 1, 2)])
    for last in (lambda: tap(page, 0, 1), lambda: double_tap(page, *point(page, 0, 1))):
        tap(page, 0, 0)
        last()
        rest(page)
        expect(page.locator("#won")).to_be_visible()
        page.touchscreen.tap(*point(page, 0, 1))  # a tap that is meant does close it
        expect(page.locator("#won")).to_be_hidden()
        tap(page, 1, 0)  # a won board is not spoilt by a tap
        assert (rectangles(page).count(), shown(page, "draft")) == (2, [])
        button(page, "Undo").tap()


def test_a_double_tap_on_a_card_only_opens_its_chart(visit):
    page = visit("play?chart=chart-057", phone=True)
    x, y = centre(button(page, "Hint"))
    button(page, "← Puzzles").tap()
    page.locator("#chart-058").evaluate("(card, y) => scrollBy(0, card.getBoundingClientRect().y + 20 - y)", y)
    double_tap(page, x, y, expect(page.locator("#game")).to_be_visible)
    assert centre(button(page, "Hint")) == (x, y)
    expect(page.locator("#status")).to_contain_text("Drag from corner")
    assert not stored(page, "chart-058")["assisted"]
    rest(page)
    page.touchscreen.tap(x, y)
    expect(page.locator("#about")).to_contain_text("assisted")


def test_only_a_hint_that_was_shown_counts(visit, server):
    page, held = visit("play?chart=chart-023"), []
    first, *others = solution("chart-023")
    page.route("**/api/hint", lambda route: route.abort())
    button(page, "Hint").click()
    expect(page.locator("#status")).to_contain_text("cannot be reached")
    page.route("**/api/hint", lambda route: held.append(route))
    rest(page)
    button(page, "Hint").click()
    until(page, lambda: held)
    with page.expect_event("requestfailed"):
        draw(page, [first])
    draw(page, others)
    expect(page.locator("#won-record")).to_contain_text("A new record")
    assert not stored(page, "chart-023")["assisted"]
    assert "chart-023" in records(server)


@pytest.mark.parametrize(("chart", "closed"), [("chart-024", False), ("chart-025", True)])
def test_a_win_with_no_network_is_sent_when_it_is_back(visit, server, chart, closed):
    page = visit(f"play?chart={chart}", script="performance.setResourceTimingBufferSize(9999)")
    page.wait_for_function("() => performance.getEntriesByName(new URL('api/start', location)).length")
    page.context.set_offline(True)
    draw(page, solution(chart))
    expect(page.locator("#won-record")).to_contain_text("is sent as soon as")
    page.fill("#nickname", "far away")
    assert chart not in records(server)
    if closed:
        page.goto("about:blank")
    page.context.set_offline(False)
    if closed:
        page.goto("./play")
    told = page.locator("#notice" if closed else "#won-record")
    expect(told).to_contain_text(re.compile("A new record.*until the win reached it.*Your own time stays"))
    assert records(server)[chart]["nickname"] == "far away"
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "unsent" in key]


def test_the_way_back_from_the_solver_leads_to_the_same_chart_and_adds_one_entry(visit):
    page = visit("play?chart=chart-026")
    draw(page, solution("chart-026")[:2])
    name, start = page.locator("#name").text_content(), entries(page)
    page.click("#to-solver")
    verdict(page, "unique")
    button(page, "Play this").click()
    expect(page.locator("#name")).to_have_text(name)
    assert (rectangles(page).count(), entries(page)) == (2, start + 2)
    page.go_back()
    verdict(page, "unique")
    code = page.evaluate("location.search")
    page.go_back()
    expect(page.locator("#name")).to_have_text(name)
    button(page, "← Puzzles").press("Enter")
    expect(page.locator("#home")).to_be_visible()
    follow(page, code)
    expect(rectangles(page)).to_have_count(2)
    expect(page.locator("#game")).to_be_visible()
    expect(page.locator("#name")).to_have_text(name)


def test_a_wrong_patch_from_the_solver_stays_marked_until_it_goes(visit):
    page = visit()
    upload(page, parse(EXAMPLE).to_dict() | {"played": [[0, 0, 2, 2], [1, 2, 2, 1], [0, 3, 2, 1]]})
    verdict(page, "unique")
    button(page, "Play this").click()
    expect(page.locator("#status")).to_contain_text("striped patch wrong")
    draw(page, [(2, 0, 2, 2)])
    assert shown(page, "hint-mistake") == [[1, 2, 2, 1]]
    click(page, 1, 2)
    assert shown(page, "hint-mistake") == []


def test_an_unfinished_random_puzzle_is_listed_until_it_is_solved(visit):
    page = visit("play", phone=True, script=SKEWED)
    button(page, "Random puzzle").tap()
    for side in ("rows", "cols"):
        page.fill(f"[name={side}]", "4")
    page.keyboard.press("Enter")
    expect(page.locator("#name")).to_have_text("Patches")
    first, *others = patchlens.solve(in_address(page)).patches
    draw(page, [first])
    page.evaluate("skew += 60_000")
    page.go_back()
    card = page.locator("#unfinished .tile")
    expect(card).to_contain_text(f"1 of {len(others) + 1} drawn")
    page.evaluate("skew += 3_600_000")
    card.tap()
    expect(page.locator("#clock")).to_have_text(re.compile(r"^1:\d\d$"))  # it stood while the puzzle was out of sight
    rest(page)
    draw(page, others)
    page.go_back()
    expect(page.locator("#home:not(:has(#unfinished))")).to_be_visible()


def test_a_typed_nickname_is_saved_by_next_chart_and_a_record_has_one_time(visit, server):
    page = visit("play?chart=chart-027", phone=True, script=SKEWED)
    page.route("**/api/finish", lambda route: route.fulfill(json={"counted": True, "best": False, "milliseconds": 9e4}))
    page.evaluate("(opened) => { Date.now = () => opened + 89_000; }", stored(page, "chart-027")["opened"])
    draw(page, solution("chart-027"))
    expect(page.locator("#won-text")).to_have_text("Your time is 1:30.")
    expect(page.locator("#clock")).to_have_text("✓ 1:30")
    page.unroute("**/api/finish")
    rest(page)
    page.touchscreen.tap(*centre(button(page, "Next chart")))
    rest(page)
    draw(page, solution("chart-028"))
    expect(page.locator("#won-record")).to_contain_text("A new record")
    page.fill("#nickname", "quick one")
    rest(page)
    page.touchscreen.tap(*centre(button(page, "Next chart")))
    until(page, lambda: records(server)["chart-028"]["nickname"] == "quick one")


def test_a_first_corner_stays_through_a_pan_and_a_pinch(visit):
    page = visit(f"play?p=1a30x30-{'30Azc' * 30}", phone=True)
    button(page, "Enlarge the board").tap()
    frame, finger = page.locator("#board .board-frame"), page.context.new_cdp_session(page)
    x, y = centre(frame)
    page.touchscreen.tap(x, y)
    corner, scrolled = shown(page, "draft"), frame.evaluate("(frame) => frame.scrollLeft")
    assert [patch[2:] for patch in corner] == [[1, 1]]
    pan = [[(x + 120 - 45 * step, y + 80)] for step in range(5)]
    pinch = [[(x - reach, y + 80), (x + reach, y + 80)] for reach in (50, 70, 90)]
    for gesture in (pan, pinch):
        for step, places in enumerate([*gesture, []]):
            kind = "touchEnd" if not places else "touchMove" if step else "touchStart"
            points = [dict(zip("xy", place, strict=True)) for place in places]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        until(page, lambda: frame.evaluate("(frame) => frame.scrollLeft") > scrolled)
        assert (shown(page, "draft"), rectangles(page).count()) == (corner, 0)


def test_back_leads_to_the_list_after_any_number_of_games(visit):
    page = visit("play")
    start = entries(page)
    for chart in ("chart-113", "chart-114", "chart-115"):
        page.locator(f"#{chart}").press("Enter")
        page.keyboard.press("Escape")
        expect(page.locator(f"#{chart}")).to_be_focused()
    page.locator("#chart-116").press("Enter")
    page.reload()
    button(page, "← Puzzles").click()
    expect(page.locator("#home")).to_be_visible()
    assert entries(page) == start
    page.locator("#chart-057").press("Enter")
    draw(page, solution("chart-057"))
    rest(page)
    button(page, "Next chart").press("Enter")
    page.go_back()
    expect(page.locator("#chart-058")).to_be_focused()
    assert entries(page) == start


# Streamlit's front end hears of its session at once, and of the pages only when `release` is called.
SLOW_START = """WebSocket = class extends WebSocket {
  constructor(...all) {
    super(...all);
    const held = [];
    const hold = (event) => {
      if (!held.length && !new TextDecoder().decode(event.data).includes("Play · Patchlens")) return;
      event.stopImmediatePropagation();
      held.push(event.data);
      window.release = () => {
        this.removeEventListener("message", hold);
        for (const data of held) this.dispatchEvent(new MessageEvent("message", { data }));
      };
    };
    if (!sessionStorage.slowed) this.addEventListener("message", hold);
    sessionStorage.slowed = true;
  }
}"""


def test_back_while_streamlit_starts_stays_on_the_page(visit):
    page = visit("play", script=SLOW_START)
    page.wait_for_function("'release' in window")
    page.locator("#chart-113").press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#chart-113")).to_be_focused()
    page.evaluate("release()")
    page.locator("[data-testid=stBidiComponentIsolated]").wait_for(state="attached")
    expect(page.locator(".stApp")).to_have_attribute("data-test-script-state", "notRunning")
    assert (page.locator("#home").count(), page.url.endswith("/play")) == (1, True)


def test_the_other_page_opens_while_streamlit_starts(visit):
    page = visit(script=SLOW_START)
    page.wait_for_function("'release' in window")
    page.get_by_role("link", name="Play").evaluate("(link) => { link.click(); release(); }")
    expect(page.locator("#home")).to_be_visible()
    page.locator("[data-testid=stBidiComponentIsolated]").wait_for(state="attached")
    assert (page.locator("#home").count(), page.url.endswith("/play")) == (1, True)


def test_restart_ends_erasing_and_a_question_mark_is_explained(visit):
    page = visit("play?p=1d2x3-Aa1Ab0S", phone=True)
    expect(page.locator("#rule")).to_contain_text("No number: any size")
    expect(page.locator("#legend")).to_have_text("Square?Any size and shape")
    click(page, 0, 0)
    expect(page.locator("#status")).to_contain_text("may have any size")
    click(page, 1, 0)
    for name in ("Erase", "Restart"):
        page.touchscreen.tap(*centre(button(page, name)))
    expect(button(page, "Erase")).to_have_attribute("aria-pressed", "false")
    for corner in ends((0, 0, 2, 1)):
        tap(page, *corner)
    assert shown(page, "patch") == [[0, 0, 2, 1]]
