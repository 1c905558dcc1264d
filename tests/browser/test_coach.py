"""The Solve page with a half-played board: the mistake, the hints, the player's patches, and passing it on."""

import json

import pytest
from playwright.sync_api import expect

import patchlens
from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    centre,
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
    tap,
    until,
    upload,
    verdict,
)
from tests.helpers import SHARED, needs_shared, parse, sample

PATH, PUZZLE, _ = sample("patches-stuck")
POSITION = json.loads(PATH.with_suffix(".json").read_text())
*RIGHT, WRONG = POSITION["played"]
SOLUTION = [list(patch) for patch in patchlens.solve(PUZZLE).patches]


def thumb_on(page, place):
    """Taps there, and waits for the next thing that the coach says."""
    before = page.locator("#finding").text_content(), shown(page, "patch")
    rest(page)
    page.touchscreen.tap(*place)
    until(page, lambda: (page.locator("#finding").text_content(), shown(page, "patch")) != before)
    expect(page.locator("#verdict")).not_to_have_attribute("data-tone", "plain")


def test_a_newcomer_sees_the_mistake_in_one_tap_and_the_upload_is_solved_once(visit):
    page, asked = visit(phone=True), []
    page.on("request", lambda request: asked.append(request.url.partition("api/")[2].partition("?")[0]))
    for part in ("#open", "#other-ways", "#samples button:first-child"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    button(page, "Find my mistake").tap()
    says(page, "The patch on ")
    assert (shown(page, "hint-mistake"), shown(page, "patch")) == ([WRONG], sorted(POSITION["played"]))
    expect(page.locator("#board .hint-mistake .cross")).to_be_visible()
    expect(button(page, "Copy solution")).to_be_hidden()
    button(page, "Why?").tap()
    says(page, "nothing can reach the marked cell")
    assert shown(page, "hint-target") == [[2, 0, 1, 1]]
    assert [name for name in asked if name not in ("", "setup")] == ["read", "hint"]


@needs_shared
def test_a_real_screenshot_shows_its_wrong_patch_in_one_tap_on_a_hint(visit):
    path = SHARED / "screenshots" / "stuck" / "tatham-13x13-stuck-2.png"
    label = json.loads(path.with_suffix(".json").read_text())
    page = visit(phone=True)
    button(page, "Just a hint").tap()
    page.set_input_files("#file", path)
    says(page, "wrong")
    thumb_on(page, centre(page.locator("#hint-next")))
    assert shown(page, "hint-mistake") == sorted(patchlens.hint(label).to_dict()["mistakes"])


def test_one_thumb_follows_the_hints_to_the_solution_across_a_reload(visit):
    page = visit(phone=True)
    button(page, "Just a hint").tap()
    upload(page, POSITION)
    says(page, "One of your patches is wrong.")
    assert (shown(page, "hint-mistake"), shown(page, "patch")) == ([], sorted(POSITION["played"]))
    thumb = centre(page.locator("#hint-next"))
    for _ in range(5):
        thumb_on(page, thumb)
    place = page.locator("#finding").text_content(), shown(page, "patch"), shown(page, "hint-clue")
    page.reload()
    expect(page.locator("#finding")).to_have_text(place[0])
    assert (shown(page, "patch"), shown(page, "hint-clue")) == place[1:]
    for _ in range(3):
        press(page, "Back")
    assert shown(page, "hint-mistake") == [WRONG]
    for _ in range(10 * len(SOLUTION)):
        if not page.locator("#hint-next").is_enabled():
            break
        thumb_on(page, thumb)
        assert "all right" not in page.locator("#verdict").text_content()
    says(page, "the board is full")
    assert played(page) == sorted(POSITION["played"])
    assert shown(page, "patch") == SOLUTION


def test_hints_reveal_nothing_until_asked_and_the_choice_is_remembered(visit):
    page = visit()
    button(page, "Just a hint").click()
    page.goto(f"./{EXAMPLE_LINK}")
    says(page, "tap a clue to see just its patch")
    for hidden in ("#copy", "#list", "#lettered"):
        expect(page.locator(hidden)).to_be_hidden()
    for words, count in (("Look at", 0), ("just one way", 0), ("has room only", 1)):
        page.press("#hint-next", "Enter")
        says(page, words)
        assert len(shown(page, "patch")) == count
    button(page, "Back").click()
    click(page, 0, 3)
    assert shown(page, "patch") == [[0, 3, 4, 1]]


def test_a_patch_that_only_has_to_grow_is_called_no_mistake_beside_the_solution(visit):
    page = visit(phone=True)
    upload(page, POSITION | {"played": [[*RIGHT[0][:2], 1, 2]]})
    says(page, "to grow")


def test_a_doubt_makes_the_coach_say_if(visit):
    page = visit()
    misread(page, doubts=[{"row": 3, "col": 3, "message": "A thumb.", "alternatives": []}])
    upload(page, POSITION)
    press(page, "Later")
    says(page, "If the clues were read rightly, one of your patches is wrong.")
    press(page, "Check the reading", "Keep square 9")
    expect(page.locator("#verdict-text")).to_contain_text("One of your patches is wrong.")


def test_patches_are_corrected_and_played_on_without_losing_a_saved_game(visit):
    page = visit(phone=True)
    upload(page, POSITION)
    button(page, "Edit").tap()
    for cell in ((4, 1), (2, 0), (4, 1)):  # off with the wrong one; two corners of the right one
        tap(page, *cell)
    page.mouse.move(*point(page, 0, 3))
    page.mouse.down()
    page.mouse.move(*point(page, 1, 4), steps=2)
    page.mouse.up()
    position = sorted([*RIGHT, [2, 0, 3, 2], [0, 3, 2, 2]])
    assert shown(page, "patch") == position
    button(page, "Done").tap()
    says(page, f"4 of {len(SOLUTION)} drawn, all right.")
    button(page, "Play this").tap()
    expect(page.locator("#name")).to_have_text("Patches")
    assert shown(page, "patch") == position

    for choice, patches in (("Go on with the saved game", position), ("Replace it with these patches", RIGHT)):
        page.get_by_role("link", name="Solve").tap()
        upload(page, POSITION | {"played": RIGHT})
        expect(page.locator("#board .patch text", has_text="✓")).to_have_count(2)
        button(page, "Play this").tap()
        button(page, choice).tap()
        expect(page.locator("#name")).to_have_text("Patches")
        assert shown(page, "patch") == patches


def test_a_board_of_numbered_badges_is_patches_in_its_own_colours_for_a_friend_too(visit, server):
    spy = "navigator.share = async (data) => { window.sent = data; }"
    page = visit("?p=1a2x3-4Aa2Ac&c=e4306a", script=spy)
    verdict(page, "unique")
    expect(page.locator("#title")).to_have_text("Patches")
    button(page, "Copy emoji").click()
    assert clipboard(page, server) == "Patches 2 × 3\n🟥🟥🟦\n🟥🟥🟦"
    button(page, "Share").click()
    button(page, "Send link…").click()

    friend = visit(page.evaluate("sent.url").removeprefix(server))
    says(friend, "tap a clue to see just its patch")
    assert (in_address(friend), shown(friend, "patch")) == (parse("4 . 2\n. . ."), [])
    assert friend.evaluate("localStorage.getItem('patchlens.setting.mode')") is None
    button(friend, "Play this").click()
    expect(friend.locator("#name")).to_have_text("Patches")
    expect(friend.locator("#board .badge[style*='#ee4433']")).to_be_attached()


def test_touching_patches_never_share_an_emoji(visit):
    patches = [*([0, col, 1, 1] for col in range(12)), [1, 0, 1, 12]]
    colours = ["#dd2e44", "#f4900c", "#e8c030", "#40b060", "#3a8ee6", "#a060d6", "#a1694f", "#ffffff", "#000000"] * 2
    script = "async (all) => (await import('/web/core/emoji.js')).emojiGrid({rows: 2, cols: 12}, ...all)"
    top, bottom = visit().evaluate(script, [patches, colours]).split()
    assert len(set(bottom)) == 1
    assert all(one not in (other, bottom[0]) for one, other in zip(top, f"{top[1:]} ", strict=True))


def test_a_large_board_zooms_and_pans_and_a_hint_comes_into_view(visit):
    page = visit(f"?p=1a30x30-{'30Azc' * 30}&show=hints", phone=True)
    verdict(page, "unique")
    frame, paper = page.locator("#board .board-frame"), page.locator("#board .paper")
    whole, (x, y), finger = paper.bounding_box(), centre(frame), page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert paper.bounding_box()["width"] == pytest.approx(3 * whole["width"], rel=0.05)
    page.mouse.move(x, y)
    page.mouse.wheel(2000, 2000)
    expect(page.locator("#board .clue").first).not_to_be_in_viewport()
    expect(page.locator(".ruler.down span").last).to_be_in_viewport()
    page.tap("#hint-next")
    expect(page.locator("#board .hint-clue")).to_be_in_viewport(ratio=0.99)
    button(page, "Show the whole board").tap()
    assert paper.bounding_box() == whole


def test_the_steps_are_asked_for_when_opened_and_light_the_board(visit):
    page = visit(EXAMPLE_LINK, phone=True)
    verdict(page, "unique")
    button(page, "More").tap()
    with page.expect_request("**/api/steps"):
        button(page, "Step by step").tap()
    expect(page.locator("#steps-note")).to_contain_text("Difficulty: easy")
    page.locator("#steps button").first.press("Enter")
    expect(page.locator("#board .hint-patch")).to_be_in_viewport(ratio=1)
