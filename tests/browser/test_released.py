"""What each release stored in a browser, and its addresses. The stored literals are never edited."""

import base64
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from patchlens.ui.handlers.library import chart_puzzles
from tests.browser.driving import button, in_address, in_database, played, press, shown, until, work
from tests.helpers import EXAMPLE, parse, saved

CODE = "1a4x4-4Sb4Tb2Te6Wc"
CROP = f"data:image/jpeg;base64,{base64.b64encode(saved(Image.new('RGB', (64, 64), 'teal'), 'JPEG')).decode()}"
WORK = {
    "version": 1,
    "code": CODE,
    "doubts": [{"row": 3, "col": 0, "message": "An old doubt", "alternatives": [{"number": 8, "shape": "wide"}, None]}],
    "shot": {
        "crop": CROP,
        "rows": 4,
        "cols": 4,
        "seen": {"badges": [[0, 0, 200, 30, 90]], "guesses": [[3, 0, [6, "wide"], 0.6], [3, 0, None, 0.1]]},
    },
}
WORK_2 = {
    "version": 2,
    "now": {
        "code": CODE,
        "shot": 0,
        "badges": {"0,0": "#c81e5a"},
        "doubts": WORK["doubts"],
        "played": [],
        "peeked": [],
        "lesson": None,
    },
    "past": [],
    "future": [],
    "shots": [WORK["shot"]],
}
LESSON = {
    "state": "next",
    "stages": [
        {"kind": "look", "title": "Old", "text": "An old hint", "where": "", "marks": [], "remove": [], "place": None}
    ],
    "at": 0,
    "before": None,
}
STATE_3 = {
    "puzzle": 0,
    "badges": 1,
    "doubts": 2,
    "shot": 3,
    "played": 4,
    "walls": 5,
    "unread": 6,
    "lesson": 7,
    "read": 8,
    "own": 9,
}
WORK_3 = {
    "version": 3,
    "id": "1.a",
    "touched": 1000,
    "hints": True,
    "list": None,
    "now": STATE_3,
    "past": [STATE_3 | {"played": 2}],
    "future": [],
    "parts": [
        CODE,
        {"0,0": "#c81e5a"},
        [],
        WORK["shot"] | {"crop": "1.b", "original": "1.c"},
        [[0, 0, 2, 2]],
        [[2, 2, "right"]],
        [[3, 3]],
        LESSON,
        {"code": CODE, "source": "1234 1", "played": [], "walls": [[2, 2, "right"]], "unread": [[3, 3]]},
        {"settled": ["3,0"], "drawn": [[0, 0, 2, 2]], "dropped": []},
    ],
}
WORK_4 = {
    "version": 4,
    "id": "1.a",
    "touched": 1000,
    "hints": True,
    "kept": True,
    "list": None,
    "now": {"seen": 0, "said": 1, "tried": 2, "lesson": 3},
    "past": [{"seen": 0, "said": 4, "tried": 2, "lesson": 3}],
    "future": [],
    "parts": [
        {"puzzle": CODE.replace("6W", "8W"), "badges": {}, "doubts": [], "shot": None, "source": "", "language": "en"}
        | {"played": [[1, 2, 2, 1]], "walls": [], "unread": []},
        {"4x4": {"clues": {"3,0": ["6W", "8W"]}, "frame": {}, "settled": [], "drawn": [[0, 0, 2, 2]], "dropped": []}},
        {"placed": [[0, 3, 4, 1]], "removed": ["1,2,2,1"]},
        LESSON,
        {},
    ],
}
# Fills the database of pictures at some version, before any page has opened it.
PICTURES = """([version, stores]) => new Promise((resolve) => {
  const request = indexedDB.open("patchlens", version);
  request.onupgradeneeded = () => Object.entries(stores).forEach(([name, values]) => {
    const store = request.result.createObjectStore(name);
    for (const [key, value] of Object.entries(values)) {
      store.put(value.preview ? { ...value, file: new ArrayBuffer(9) } : value, key);
    }
  });
  request.onsuccess = () => resolve(request.result.close());
})"""
WHOLE = f"data:image/png;base64,{base64.b64encode(saved(Image.new('RGB', (300, 200), 'teal'))).decode()}"
BEGUN = {"version": 1, "opened": 1000, "patches": [[0, 0, 2, 2]], "assisted": True, "solved": False, "first": None}
SOLVED = {"version": 1, "opened": 1000, "patches": [], "assisted": False, "solved": True, "first": 65_000}


def storing(items, store="localStorage"):
    texts = {f"patchlens.{key}": item if isinstance(item, str) else json.dumps(item) for key, item in items.items()}
    return f"location.host && Object.assign({store}, {json.dumps(texts)})"


@pytest.mark.parametrize(("store", "path"), [("localStorage", f"?p={CODE}"), ("sessionStorage", "")])
def test_work_with_a_screenshot_opens_whole(visit, store, path):
    page = visit(path, script=storing({"work": WORK}, store))
    expect(page.locator("#doubts")).to_contain_text("An old doubt")
    expect(page.locator("#crop")).to_have_attribute("src", CROP)
    expect(page.locator("#board [style*='#c81e5a']").first).to_be_attached()
    assert in_address(page) == parse(EXAMPLE)


def test_work_of_version_1_and_version_2_open_with_their_hint_and_undo(visit):
    page = visit(f"?p={CODE}", script=storing({"work": WORK}))
    expect(page.locator("#doubts")).to_contain_text("An old doubt")
    hinted = {"played": [[0, 0, 2, 2]], "lesson": LESSON}
    old = WORK_2 | {"now": WORK_2["now"] | hinted, "past": [WORK_2["now"]]}
    page = visit(f"?p={CODE}&show=hints", script=storing({"work": old}, "sessionStorage"))
    expect(page.locator("#verdict")).to_contain_text("An old hint")
    expect(page.locator("#board .patch[style*='#c81e5a']")).to_have_count(1)
    button(page, "Undo").click()
    expect(page.locator("#board .patch")).to_have_count(0)


def test_a_hint_whose_cases_are_of_no_stated_kind_shows_them(bare):
    (stage,) = LESSON["stages"]
    lesson = LESSON | {"stages": [stage | {"cases": [stage | {"title": "Move 1", "text": "An old move"}]}]}
    stored = WORK_3 | {"parts": [lesson if part is LESSON else part for part in WORK_3["parts"]]}
    page = bare(f"?p={CODE}", script=storing({"puzzle.1.a": stored}))
    press(page, "Show the proof")
    expect(page.locator("#cases")).to_contain_text("An old move")


def test_version_2_becomes_a_document_for_each_puzzle_with_its_revealed_patches_and_whole_screenshot(bare):
    typed = WORK_2["now"] | {"code": "1a2x3-4Aa2Ac", "shot": None, "badges": {}, "doubts": []}
    now = WORK_2["now"] | {"doubts": [], "played": [[0, 0, 2, 2]], "peeked": [[0, 3, 4, 1]]}
    old = WORK_2 | {
        "now": now,
        "past": [typed],
        "future": [typed | {"code": "1d2x3-1Ae"}],
        "shots": [WORK["shot"] | {"original": "1.0"}],
    }
    page = bare("play")
    page.evaluate(PICTURES, [1, {"originals": {"1.0": {"page": None, "preview": WHOLE}}}])
    page.evaluate(f"void ({storing({'work': old}, 'sessionStorage')})")
    page.goto("./")
    expect(page.locator("#hint-next")).to_be_visible()
    assert (played(page), shown(page, "patch")) == ([[0, 0, 2, 2]], [[0, 0, 2, 2], [0, 3, 4, 1]])
    page.reload()
    press(page, "Wrong grid? Mark it yourself")
    expect(page.locator("#corners-area img")).to_have_attribute("src", WHOLE)
    page.keyboard.press("Escape")
    press(page, "Start screen")
    assert sorted(page.locator("#recent .label").all_text_contents()) == [
        "Patches 4 × 4",
        "Sashikaku 2 × 3",
        "Shikaku 2 × 3",
    ]


def test_work_of_version_3_opens_whole_and_damaged_or_newer_work_is_left_alone(bare):
    others = {"puzzle.2.a": "{oops", "puzzle.3.a": json.dumps(WORK_3 | {"id": "3.a", "version": 5})}
    page = bare("play")
    page.evaluate(PICTURES, [2, {"originals": {}, "crops": {"1.b": CROP, "1.gone": CROP}, "files": {}}])
    page.evaluate(f"void ({storing({'puzzle.1.a': WORK_3} | others)})")
    page.goto(f"./?p={CODE}")
    expect(page.locator("#verdict")).to_contain_text("An old hint")
    expect(page.locator("#crop")).to_have_attribute("src", CROP)
    work(page, "unsure")
    assert (played(page), shown(page, "hint-unread"), page.locator("#board .wall").count()) == (
        [[0, 0, 2, 2]],
        [[3, 3, 1, 1]],
        1,
    )
    press(page, "Undo")
    assert played(page) == []
    assert {key: page.evaluate("(key) => localStorage[`patchlens.${key}`]", key) for key in others} == others
    until(page, lambda: in_database(page, "crops") == 1)


def test_work_of_version_4_opens_with_its_three_layers(bare):
    page = bare(f"?p={CODE}", script=storing({"puzzle.1.a": WORK_4}))
    expect(page.locator("#verdict")).to_contain_text("An old hint")
    assert (played(page), shown(page, "patch")) == ([[0, 0, 2, 2], [1, 2, 2, 1]], [[0, 0, 2, 2], [0, 3, 4, 1]])
    press(page, "Undo")
    assert in_address(page).clues[-1].number == 8


def test_progress_opens_by_link_code_and_by_chart(visit):
    page = visit(f"play?p={CODE}", script=storing({f"progress.{CODE}": BEGUN, "progress.chart-020": SOLVED}))
    expect(page.locator("#board .patch")).to_have_count(1)
    page.goto("./play")
    expect(page.locator("#chart-020")).to_contain_text("Solved in 1:05")
    with page.expect_download() as download:
        button(page, "Export progress").click()
    exported = json.loads(download.value.path().read_text())["puzzles"]
    assert exported[CODE].items() >= BEGUN.items()
    assert exported["chart-020"].items() >= SOLVED.items()


def test_a_daily_puzzles_progress_is_imported_with_its_board_and_exported_whole(visit):
    more = {"touched": 2000, "spent": 65_000, "link": f"p={CODE}", "punctual": True, "wrong": [[1, 2, 2, 1]]}
    puzzles = {"patches-2026-06-01": SOLVED | more, "patches-2026-06-02": BEGUN | more, CODE: BEGUN}
    file = {"format": "patchlens-progress", "version": 1, "puzzles": puzzles}
    page = visit("play")
    page.set_input_files("#import-file", {"name": "p.json", "mimeType": "", "buffer": json.dumps(file).encode()})
    expect(page.locator("#unfinished .about")).to_have_text(["Tue 2 Jun · 4 × 4", "4 × 4"])
    with page.expect_download() as download:
        button(page, "Export progress").click()
    assert json.loads(download.value.path().read_text()) == file


def test_the_settings_hold(visit):
    page = visit(f"?p={CODE}", script=storing({"setting.mode": "hints", "setting.nickname": "old name"}))
    expect(page.locator("#verdict")).to_have_attribute("data-status", "unique")
    expect(page.locator("#board .patch")).to_have_count(0)
    assert page.evaluate("import('/web/storage/store.js').then(({recall}) => recall('nickname'))") == "old name"


def test_a_chart_opens_by_its_address(visit):
    page = visit("play?chart=chart-001")
    expect(page.locator("#board .clue")).to_have_count(len(chart_puzzles()["chart-001"].clues))
