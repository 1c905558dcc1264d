"""A hint's cases, the review of a game, and both pages without sight."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import EXAMPLE_LINK, button, press, says, shown, upload
from tests.browser.playing import SKEWED, draw, follow, stored
from tests.helpers import EXAMPLE, ROOT, needs, parse

CODE = EXAMPLE_LINK.removeprefix("?p=")
SQUARE, TWO, TALL, SIX, WRONG = [0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3], [1, 2, 2, 1]
CHAIN = parse(". . 6 . .\n4 . . . 3\n. . . 2 .\n. 2 . . 2\n2 . . 4 .").to_dict() | {"played": [[4, 1, 1, 4]]}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  dispatchEvent(new Event("visibilitychange"));
}"""

WATCH = """async ([code, boards]) => {
  const [{ keepWatched, logged }, { decode }] = await Promise.all(
    ["storage/game-log", "core/link"].map((name) => import(`./web/${name}.js`)));
  const moves = boards.reduce((moves, [at, patches]) => logged(moves, at, patches), []);
  return keepWatched({ puzzle: decode(code), badges: {} }, moves);
}"""


def wait(page, seconds):
    page.evaluate("(seconds) => { window.skew += seconds * 1000; }", seconds)


def reviewed(page, moves):
    """Each move comes after so many seconds."""
    for seconds, patch in moves:
        wait(page, seconds)
        draw(page, [patch])
    page.wait_for_timeout(500)  # so soon after a win, a press counts as a stray one
    press(page, "Review this game")


def drawn_by_keys(page, *keys):
    page.locator("#drill .board").focus()
    for key in keys:
        page.keyboard.press(key)


def violations(page):
    needs(AXE.exists(), "axe-core, from npm ci")
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate(
        "axe.run({ resultTypes: ['violations'], runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] })"
    )["violations"]
    return [(one["id"], node["target"], node["failureSummary"]) for one in found for node in one["nodes"]]


def test_forced_moves_are_numbered_and_shown_one_by_one(bare):
    page = bare(phone=True)
    press(page, "Just a hint")
    upload(page, CHAIN)
    press(page, "Show me where", "Why?")
    says(page, "moves are forced")
    expect(page.locator("#board .hint-forced .tag")).to_have_text(["1", "2"])
    press(page, "Show each move")
    for title, moves in ("Move 1", 1), ("Move 2", 2), ("Dead end", 2):
        expect(page.locator("#cases .reasons-words")).to_contain_text(title)
        expect(page.locator("#cases .hint-forced")).to_have_count(moves)
        page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    press(page, "Take it off")
    assert shown(page, "hint-erased") == CHAIN["played"][-1:]


def test_a_review_starts_from_the_patches_that_play_this_carried_over(bare):
    page = bare(script=SKEWED)
    upload(page, parse(EXAMPLE).to_dict() | {"played": [SQUARE, TWO]})
    press(page, "Play this")
    page.locator("#game:visible").wait_for()
    reviewed(page, [(40, TALL), (0, SIX)])
    page.locator("#review .place", has_text=re.compile(r"A pause of 4\d s")).click()
    press(page, "Try it again")
    expect(page.locator("#drill .patch")).to_have_count(2)


def test_a_review_names_the_costly_places_and_time_away_is_none(bare):
    page = bare(f"play{EXAMPLE_LINK}", script=SKEWED)
    draw(page, [SQUARE])
    page.evaluate(HIDE, True)
    wait(page, 9000)
    page.evaluate(HIDE, False)
    reviewed(page, [(100, TALL), (600, WRONG), (600, TWO), (300, SIX)])
    places = page.locator("#review .place")
    expect(places.nth(0)).to_contain_text("A pause of 1 min")
    expect(places.nth(1)).to_contain_text("A wrong patch cost 20 min")
    expect(places.nth(2)).to_contain_text("A pause of 5 min")
    expect(page.locator("#review .strip .wrong")).to_have_count(1)
    assert [move[1:] for move in stored(page, CODE)["log"]["moves"][2:4]] == [[[], [WRONG]], [[WRONG], [TWO]]]

    places.nth(1).press("Enter")
    expect(page.locator("#review .reasons-words")).to_contain_text("the marked wide 6 has no room")
    press(page, "Try it again")
    drawn_by_keys(page, "n", "n", "Enter", "ArrowDown", "Enter")
    expect(page.locator("#drill-words")).to_contain_text("Not that one")
    drawn_by_keys(page, "ArrowUp", "Enter", "ArrowUp", "Enter")
    expect(page.locator("#drill-words")).to_have_text("Right!")

    press(page, "Back")
    places.nth(2).press("Enter")
    press(page, "More like this")
    expect(page.locator("#drill .paper")).to_have_attribute("width", "700")
    assert stored(page, CODE)["patches"] == [SQUARE, TALL, TWO, SIX]


def test_a_stored_game_of_version_1_is_imported_reviewed_and_exported(bare):
    log = {"version": 1, "seen": 9000, "moves": [[1000, [], [SQUARE, TWO]], [9000, [], [TALL, SIX]]]}
    won = {"version": 1, "opened": 1, "assisted": False, "solved": True, "patches": [SQUARE, TWO, TALL, SIX]}
    days = {"2026-06-01": 30_000, "2026-06-08": 20_000, "2026-06-09": 9000}
    puzzles = {f"patches-{d}": won | {"first": time, "link": f"p={CODE}", "log": log} for d, time in days.items()}
    file = json.dumps({"format": "patchlens-progress", "version": 1, "puzzles": puzzles}).encode()
    page = bare("play")
    page.set_input_files("#import-file", {"name": "progress.json", "mimeType": "", "buffer": file})
    expect(page.locator("#notice")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Export progress")
    assert json.loads(download.value.path().read_text())["puzzles"]["patches-2026-06-09"]["log"] == log
    page.goto("./play?daily=patches&day=2026-06-09")
    press(page, "Result")
    reviewed(page, [])
    expect(page.locator("#review .place").last).to_contain_text("A pause of 8 s")
    expect(page.locator("#review .weekdays")).to_have_attribute(
        "aria-label", "Mon 1 Jun: 0:30; Mon 8 Jun: 0:20; Tue 9 Jun: 0:09"
    )


def test_a_watched_game_is_stored_listed_reviewed_and_carried(bare):
    page = bare()
    boards = [
        [0, []],
        [2000.4, [SQUARE]],
        [3000, [SQUARE]],
        [5000, [SQUARE, WRONG]],
        [65_000, [SQUARE, TWO, TALL, SIX]],
    ]
    page.goto(f"./play?{page.evaluate(WATCH, [CODE, boards])}")
    expect(page.locator("#review .place").last).to_contain_text("A wrong patch cost 1 min 3 s")
    entry = stored(page, CODE)
    assert (entry["opened"], entry["solved"], entry["patches"], entry["watched"]["version"]) == (None, False, [], 1)
    assert entry["watched"]["moves"] == [[2000, [], [SQUARE]], [5000, [], [WRONG]], [65_000, [WRONG], [TWO, TALL, SIX]]]
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        press(page, "Export progress")

    other = bare(f"play?review={CODE}")
    expect(other.locator("#notice")).to_contain_text("no watched game")
    follow(other, EXAMPLE_LINK)
    draw(other, [SQUARE])
    press(other, "← Puzzles")
    other.set_input_files("#import-file", download.value.path())
    other.locator("#watched-games .tile").press("Enter")
    expect(other.locator("#review .place")).to_have_count(2)
    entry = stored(other, CODE)
    assert (entry["patches"], entry["assisted"], len(entry["log"]["moves"])) == ([SQUARE], True, 1)


@pytest.mark.parametrize("path", ["", "play"])
def test_the_board_is_listed_and_keys_jump_from_clue_to_clue(bare, path):
    page = bare(f"{path}{EXAMPLE_LINK}")
    expect(page.get_by_role("list", name="Clues").get_by_role("listitem").last).to_have_text(
        "wide 6 at row 4, column 1"
    )
    if path:
        draw(page, [SIX])
        press(page, "Hint", "Go on")
        expect(page.locator("#status-where")).to_contain_text(" at row ")
    else:
        expect(page.locator("#list li").first).to_contain_text("rows 1–2, columns 1–2")
    expect(page.get_by_role("list", name="Patches").get_by_role("listitem").last).to_have_text(
        "2 × 3 on rows 3–4, columns 1–3"
    )
    page.locator("#board .board").focus()
    for key, said in ("p", "row 4, column 1: wide 6"), ("n", "row 1, column 1: square 4"), ("n", "row 1, column 4"):
        page.keyboard.press(key)
        expect(page.locator("#board [aria-live]")).to_contain_text(said)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_either_page(visit, theme):
    page = visit(phone=theme == "dark", theme=theme, bare=theme == "dark")
    page.add_init_script(SKEWED)
    found = violations(page)
    upload(page, CHAIN)
    says(page, "wrong")
    found += violations(page)
    press(page, "Why?", "Show each move")
    found += violations(page)
    page.goto("./play")
    expect(button(page, "Export progress")).to_be_visible()
    found += violations(page)
    page.goto(f"./play{EXAMPLE_LINK}")
    expect(button(page, "Hint")).to_be_visible()
    found += violations(page)
    reviewed(page, [(5, patch) for patch in (SQUARE, TWO, TALL, SIX)])
    page.locator("#review .place").first.press("Enter")
    found += violations(page)
    assert not found, "\n".join(dict.fromkeys(map(str, found)))
