import json

import patchlens
from patchlens.ui.handlers.library import chart_puzzles
from tests.browser.driving import click, point
from tests.helpers import post

# The page's clock is `skew` milliseconds ahead.
SKEWED = "{ const now = Date.now; window.skew = 0; Date.now = () => now() + window.skew; }"


def solution(chart):
    return patchlens.solve(chart_puzzles()[chart]).patches


def ends(patch):
    top, left, height, width = patch
    return (top, left), (top + height - 1, left + width - 1)


def draw(page, patches):
    for patch in patches:
        for corner in ends(patch):
            click(page, *corner)


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=3)
    page.mouse.up()


def stored(page, chart):
    return json.loads(page.evaluate("(id) => localStorage.getItem(`patchlens.progress.${id}`)", chart))


def records(server):
    return post(server, "records", {})["records"]


def rectangles(page):
    return page.locator("#board .patch, #board .broken")


def follow(page, query):
    """As a link does, without the cost of loading the page."""
    page.evaluate("(query) => { history.pushState({}, '', query); dispatchEvent(new Event('popstate')); }", query)
