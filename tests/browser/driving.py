import json
import time

from playwright.sync_api import expect

from patchlens.formats.reading import read_puzzles
from patchlens.options import Options

EXAMPLE_LINK = "?p=1a4x4-4Sb4Tb2Te6Wc"


def point(page, row, col):
    """The centre of a cell, in the window."""
    board = page.locator("#board .paper")
    board.scroll_into_view_if_needed()
    box, side = board.bounding_box(), 100 / float(board.get_attribute("width"))
    return box["x"] + (col + 0.5) * side * box["width"], box["y"] + (row + 0.5) * side * box["width"]


def click(page, row, col):
    page.mouse.click(*point(page, row, col))


def tap(page, row, col):
    page.touchscreen.tap(*point(page, row, col))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def centre(locator):
    """Where a finger would go now. It will go there again, whatever has come to lie there."""
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def rest(page):
    """After this, a tap in the same place is no double tap."""
    page.wait_for_timeout(420)


def double_tap(page, x, y, between=lambda: None):
    """The taps are stamped 0.18 s apart, however slow the machine."""
    finger, start = page.context.new_cdp_session(page), time.time()
    for kind, delay in (("touchStart", 0), ("touchEnd", 0.05), ("touchStart", 0.23), ("touchEnd", 0.28)):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + delay})
        if delay == 0.05:
            between()
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


def press(page, *names):
    """Each button by the keyboard, so that no press is the second half of a double tap."""
    for name in names:
        expect(button(page, name)).to_be_enabled()
        button(page, name).press("Enter")


def says(page, words):
    expect(page.locator("#verdict")).to_contain_text(words)


def played(page):
    return sorted(json.loads(page.locator("[data-played]").get_attribute("data-played")))


def work(page, word):
    expect(page.locator("[data-work]")).to_have_attribute("data-work", word)


def verdict(page, status):
    expect(page.locator("#verdict")).to_have_attribute("data-status", status)


def upload(page, *contents):
    """Bytes, text or JSON, each as a file."""
    texts = [json.dumps(data) if isinstance(data, dict) else data for data in contents]
    buffers = [data.encode() if isinstance(data, str) else data for data in texts]
    page.set_input_files(
        "#file", [{"name": f"file-{n}", "mimeType": "", "buffer": b} for n, b in enumerate(buffers, 1)]
    )


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def shown(page, kind):
    """The rectangles of that class on the board."""
    script = """(rects) => rects.map((rect) => ["y", "x", "height", "width"].map(
        (name) => Math.round(rect.getAttribute(name) / 100)))"""
    return sorted(page.locator(f"#board .{kind} > rect").evaluate_all(script))


def until(page, condition):
    """Lets the page run until something is true in Python."""
    for _ in range(1000):
        if condition():
            return
        page.wait_for_timeout(20)
    raise AssertionError("it never happened")


def in_address(page):
    """The puzzle that the address bar holds, as Python reads it."""
    return next(read_puzzles(page.evaluate("location.href").encode(), Options())).puzzle


def clipboard(page, server):
    reader = page.context.new_page()
    reader.goto(f"{server}_stcore/health")
    text = reader.evaluate("navigator.clipboard.readText()")
    reader.close()
    return text


def misread(page, **parts):
    """From now on each board that is read comes with these parts, as if a picture had shown them."""

    def alter(route):
        answer = route.fetch().json()
        route.fulfill(json=answer | {"boards": [board | parts | {"answer": None} for board in answer["boards"]]})

    page.route("**/api/read*", alter)


def restarted(page, path=""):
    """The app, closed and started again."""
    fresh = page.context.new_page()
    page.close()
    fresh.goto(f"./{path}")
    fresh.locator("[data-ready] main:visible").wait_for()
    return fresh


def in_database(page, store):
    """How many pictures or files it holds."""
    script = """(store) => new Promise((resolve) => {
      indexedDB.open("patchlens").onsuccess = ({ target: { result: database } }) => {
        database.transaction(store).objectStore(store).count().onsuccess = ({ target }) => resolve(target.result);
      };
    })"""
    return page.evaluate(script, store)
