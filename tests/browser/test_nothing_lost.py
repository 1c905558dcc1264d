"""What the user did stays until they discard it."""

import json

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import (
    EXAMPLE_LINK,
    button,
    centre,
    click,
    in_address,
    in_database,
    played,
    press,
    rest,
    restarted,
    says,
    until,
    upload,
    verdict,
)
from tests.browser.playing import draw, records, rectangles, solution, stored
from tests.helpers import EXAMPLE, opened, parse, sample, saved

PATH, PUZZLE, _ = sample("patches-stuck")
GAME = {"version": 1, "opened": 1000, "patches": [], "assisted": False, "solved": False, "first": None}
ONE, TWO = [[0, 0, 1, 1]], [[0, 0, 1, 1], [1, 1, 1, 1]]
CLEAN, HELPED = GAME | {"solved": True, "first": 65_000}, GAME | {"solved": True, "assisted": True, "opened": 2000}


def test_a_restarted_app_offers_each_puzzle_where_it_was_left_until_it_is_removed(bare):
    page = bare(phone=True)
    press(page, "More ways", "Type a puzzle", "7", "Start screen", "Just a hint")
    typed = parse("/?p=1a6x6-7Azi")
    page.set_input_files("#file", PATH)
    press(page, "Show me where", "Why?")
    place = page.locator("#finding").text_content()
    page = restarted(page)
    expect(page.locator("#recent .again")).to_contain_text(["Patches", "Shikaku 6 × 6"])
    expect(page.locator("#recent .again").first).to_be_in_viewport(ratio=1)
    page.locator("#recent .again").first.press("Enter")
    expect(page.locator("#finding")).to_have_text(place)
    press(page, "On my picture")
    expect(page.locator("#board image")).to_be_visible()
    press(page, "Start screen", "Remove Shikaku 6 × 6", "Undo")
    page.locator("#recent .again").last.press("Enter")
    assert in_address(page) == typed
    press(page, "Start screen", "Remove Shikaku 6 × 6")
    page.reload()
    expect(page.locator("#recent .again")).to_have_count(1)


def test_only_puzzles_that_hold_no_work_make_room_and_a_full_browser_says_so(bare):
    page = bare(EXAMPLE_LINK)
    click(page, 3, 0)
    page.keyboard.press("7")
    page.evaluate("""() => { for (let number = 1; number < 40; number++) {
      history.pushState({}, "", `?p=1a1x1-${number}A`);
      dispatchEvent(new Event("popstate"));
    } }""")
    press(page, "Start screen", "Older", "Older")
    expect(page.locator("#recent .again")).to_have_count(31)
    page.locator("#recent .again").last.press("Enter")
    assert in_address(page).clues[-1].number == 7
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.wait_for_timeout(450)  # or the next click on that cell is the second half of a double tap
    click(page, 3, 0)
    page.keyboard.press("6")
    expect(page.locator("#notice")).to_contain_text("not saving your work")
    verdict(page, "unique")


def test_an_import_keeps_the_better_of_each_and_says_what_changed(bare):
    cases = {  # here, in the file, and which is kept
        "played on there": (GAME | {"patches": ONE, "touched": 9000}, GAME | {"patches": TWO, "touched": 5000}, 1),
        "played on here": (GAME | {"patches": TWO}, GAME | {"patches": ONE}, 0),
        "undone there": (GAME | {"patches": TWO, "moved": 2}, GAME | {"patches": ONE, "moved": 3}, 0),
        "clean there": (HELPED, CLEAN, 1),
        "clean here": (CLEAN, HELPED, 0),
        "solved there": (GAME | {"patches": TWO}, HELPED, 1),
    }
    here = {f"patchlens.progress.{name}": json.dumps(case[0]) for name, case in cases.items()}
    page = bare("play", script=f"location.host && Object.assign(localStorage, {json.dumps(here)})")
    puzzles = {name: case[1] for name, case in cases.items()} | {"new": CLEAN}
    file = json.dumps({"format": "patchlens-progress", "version": 1, "puzzles": puzzles})
    page.set_input_files("#import-file", {"name": "p.json", "mimeType": "", "buffer": file.encode()})
    expect(page.locator("#notice-text")).to_have_text(
        "Imported 7 puzzles. 1 is new here. 2 have a better result. 1 was played further. "
        "3 were further here, and stay."
    )
    assert {name: stored(page, name) for name in cases} == {name: case[case[2]] for name, case in cases.items()}


def test_corrections_outlast_reading_the_same_grid_again_and_the_same_screenshot(bare):
    page, clue = bare(), PUZZLE.clues[0]
    page.set_input_files("#file", PATH)
    click(page, *clue.cell)
    page.keyboard.type("17")
    press(page, "My patches")
    rest(page)
    draw(page, [(0, 3, 2, 2)])
    click(page, 4, 1)
    left = in_address(page), played(page)
    assert left[0].clues[0].number == 17
    assert [0, 3, 2, 2] in left[1]
    page.click("#adjust")
    press(page, "Read again")
    expect(page.locator("#corners")).to_be_hidden()
    assert (in_address(page), played(page)) == left
    page.set_input_files("#file", PATH)
    expect(page.locator("#notice")).to_contain_text("your corrections were kept")
    assert (in_address(page), played(page)) == left
    press(page, "Drop them")
    assert in_address(page) == PUZZLE


def test_a_board_corrected_from_a_list_is_corrected_in_the_list_and_in_print(bare):
    page = bare()
    upload(page, f"{EXAMPLE.replace('6', '77')}\n\n\n2 .\n2 .")
    first = page.locator("#found .card").first
    first.click()
    rest(page)
    click(page, 3, 0)
    page.keyboard.press("6")
    press(page, "All boards")
    page.reload()
    expect(first.locator(".clue").last).to_have_text("6")
    press(page, "Print all…")
    with page.expect_download() as download:
        press(page, "Save PDF")
    text = pypdfium2.PdfDocument(download.value.path().read_bytes())[0].get_textpage().get_text_range()
    assert "77" not in text
    assert "6" in text
    first.press("Enter")
    assert in_address(page) == parse(EXAMPLE)


@pytest.mark.parametrize("way", ["reload", "play"])
def test_a_screenshot_that_waits_is_read_after_a_reload_or_a_visit_to_play(bare, way):
    page = bare()
    page.route("**/api/read*", lambda _: None, times=1)
    page.set_input_files("#file", PATH)
    until(page, lambda: in_database(page, "files"))
    if way == "play":
        page.press("a[data-page=play]", "Enter")
        expect(page.locator("#home")).to_be_visible()
    page.reload()
    if way == "play":
        page.press("[data-ready] a[data-page=solve]", "Enter")
    verdict(page, "unique")
    assert in_address(page) == PUZZLE
    until(page, lambda: not in_database(page, "files"))


def test_a_first_marking_by_hand_outlasts_a_reload_and_its_closed_dialog(bare):
    page = bare()
    upload(page, saved(Image.new("RGB", (300, 300))))
    press(page, "Mark the board")
    dot = button(page, "Top left corner")
    for _ in range(9):
        dot.press("ArrowRight")
    for side, length in (("rows", "3"), ("cols", "5")):
        page.fill(f"#corners-{side}", length)
    place, asked = centre(dot), []
    page.route("**/api/read*", lambda route: asked.append(route.request.url))
    press(page, "Read again")
    until(page, lambda: asked and in_database(page, "originals"))
    page.reload()
    until(page, lambda: len(asked) == 2)
    assert asked[0] == asked[1]
    page.keyboard.press("Escape")
    expect(button(page, "Go on marking")).to_be_visible()
    page = restarted(page)
    press(page, "Go on marking")
    expect(page.locator("#corners-cols")).to_have_value("5")
    assert centre(button(page, "Top left corner")) == place


def test_try_again_reads_every_file_that_a_cut_left_unread(bare):
    page = bare()
    page.route("**/api/read*", lambda route: route.abort())
    upload(page, EXAMPLE, "2 .\n2 .")
    expect(page.locator("#notice")).to_contain_text("file-1: The server cannot be reached")
    page.unroute("**/api/read*")
    press(page, "Try again")
    expect(page.locator("#found .card")).to_contain_text(["file-1", "file-2"])


def test_a_pdfs_failed_page_is_named_and_read_into_its_place(bare):
    page, sheet = bare(), opened("sashikaku-light")
    page.route("**/api/read*page=2", lambda route: route.fulfill(status=502), times=1)
    upload(page, saved(sheet, "PDF", save_all=True, append_images=[sheet, sheet]))
    expect(page.locator("#boards-note")).to_contain_text("page 2: The server answered with error 502", timeout=60_000)
    press(page, "Try again")
    expect(page.locator("#found .card")).to_contain_text(["page 1", "page 2", "page 3"])
    expect(page.locator("#boards-note")).to_have_text("Choose one.")


def test_a_game_keeps_its_undo_through_a_reload_and_its_patches_in_the_solver(bare):
    page, patches = bare("play?chart=chart-031"), solution("chart-031")[:2]
    draw(page, patches)
    press(page, "Restart")
    page.reload()
    press(page, "Undo")
    expect(rectangles(page)).to_have_count(2)
    page.click("#to-solver")
    says(page, "2 of")
    assert played(page) == sorted(map(list, patches))


def test_a_record_is_named_after_a_reload_and_the_name_shows_whole(bare, server):
    page, name = bare("play?chart=chart-032", phone=True), "Wilhelmina Featherstone"
    draw(page, solution("chart-032"))
    expect(page.locator("#won-record")).to_contain_text("A new record")
    page.reload()
    press(page, "Result")
    page.fill("#nickname", name)
    press(page, "Save name")
    until(page, lambda: records(server)["chart-032"]["nickname"] == name)
    whole = "(text) => text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight + 1"
    for part in ("#about", "#chart-032 .about"):
        expect(page.locator(part)).to_contain_text(name)
        assert page.locator(part).evaluate(whole)
        if part == "#about":
            press(page, "All puzzles")


def test_an_import_asks_where_the_boards_truly_differ(bare):
    code, here, there = EXAMPLE_LINK[3:], [[0, 0, 2, 2]], [[0, 3, 4, 1], [2, 0, 2, 3]]
    entry = json.dumps({f"patchlens.progress.{code}": json.dumps(GAME | {"patches": here})})
    page = bare("play", script=f"location.host && Object.assign(localStorage, {entry})")
    file = json.dumps({"format": "patchlens-progress", "version": 1, "puzzles": {code: GAME | {"patches": there}}})
    page.set_input_files("#import-file", {"name": "p.json", "mimeType": "", "buffer": file.encode()})
    expect(page.locator("#differing [aria-pressed=true]")).to_contain_text("From the file")
    page.get_by_text("From this browser").click()
    press(page, "Done")
    expect(page.locator("#notice")).to_contain_text("1 differs")
    assert stored(page, code)["patches"] == here


def test_a_daily_is_known_by_its_link_and_so_is_the_help_that_solve_gave(bare):
    page = bare()
    upload(page, page.request.post("api/daily", data={"game": "shikaku", "day": "2026-06-03"}).json()["puzzle"])
    press(page, "Play this")
    expect(page.locator("#name")).to_have_text("Daily Shikaku")
    expect(page.locator("#about")).to_have_text("Wed 3 Jun · 7 × 7 · assisted")
