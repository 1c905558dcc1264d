from patchlens.formats.reading import read_puzzles
from patchlens.options import Options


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
