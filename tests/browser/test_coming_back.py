"""The recent puzzles and the list of boards, for someone who taps twice, reloads and goes back."""

from playwright.sync_api import expect

from tests.browser.driving import centre, double_tap, press, rest, upload, verdict, work
from tests.helpers import EXAMPLE, parse

BROKEN = b"\x89PNG and no more"


def sheet(*played):
    return parse(EXAMPLE).to_dict() | {"played": list(played)}


def test_a_double_tap_on_remove_leaves_the_way_back(bare):
    page = bare(phone=True)
    upload(page, sheet([0, 0, 2, 2]))
    verdict(page, "unique")
    press(page, "Start screen")
    double_tap(page, *centre(page.locator("#recent .remove")))
    rest(page)
    press(page, "Undo")
    expect(page.locator("#recent-cards")).to_contain_text("1 of 4 drawn")


def test_a_list_says_once_why_it_may_lack_boards_and_still_does_after_a_reload(bare):
    def hurried(route):
        route.fulfill(json=route.fetch(post_data=EXAMPLE).json() | {"pages": 2, "notes": ["Time ran out."]})

    page = bare(phone=True)
    page.route("**/api/read*", hurried)
    upload(page, EXAMPLE)
    expect(page.locator("#boards-note")).to_be_visible()
    expect(page.locator("#boards-note")).to_contain_text("(+1)")
    page.reload()
    expect(page.locator("#boards-note")).to_have_text("Choose one. page 1 (+1): Time ran out.")


def test_a_list_that_is_still_to_be_ranked_opens_at_its_top(bare):
    page = bare(phone=True)
    upload(page, *[sheet([0, 0, 2, 2])] * 7, sheet([1, 2, 2, 1]))
    first = page.locator("#found .card").first
    expect(first).to_contain_text("8. Wrong")
    first.press("Enter")
    page.reload()
    press(page, "All boards")
    expect(first).to_contain_text("8. Wrong")
    expect(first).to_be_in_viewport()


def test_each_tool_holds_its_label_on_a_phone(bare):
    page = bare(phone=True)
    upload(page, sheet([1, 2, 2, 1]))
    work(page, "wrong")
    spills = "tools => tools.filter((tool) => tool.scrollWidth > tool.clientWidth).map((tool) => tool.textContent)"
    assert page.locator(".toolbar, .toolbar button").evaluate_all(spills) == []
