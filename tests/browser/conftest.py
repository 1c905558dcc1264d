import re
from functools import partial
from string import Template

import pytest
from playwright.sync_api import expect

from patchlens.site.styles import styles_of
from tests.helpers import ROOT, needs
from tools.browser import QUICKEST_FIRST, chromium, chromium_path
from tools.webkit import started_webkit, webkit_path

expect.set_options(timeout=20_000)


def bare_page():
    styles = {name: styles_of(name, ROOT / "ui" / "web") for name in ("solve", "play")}
    templates = "".join(f"<template id={name}-page><style>{css}</style></template>" for name, css in styles.items())
    page = Template((ROOT / "tests" / "browser" / "bare.html").read_text("utf-8"))
    return page.substitute(style=(ROOT / "ui" / "device" / "host.css").read_text("utf-8"), templates=templates)


@pytest.fixture(scope="session")
def browser():
    needs(chromium_path(QUICKEST_FIRST), "Chromium")
    with chromium("--host-resolver-rules=MAP phone.test 127.0.0.1", names=QUICKEST_FIRST) as started:
        yield started


@pytest.fixture(scope="module")
def webkit():
    """WebKit, with one profile for each test file."""
    needs(webkit_path(), "WebKit")
    with started_webkit() as started:
        yield started


@pytest.fixture
def visit(browser, server):
    """Opens a page in a new profile. The phone comes by a name that is no secure context, as on a home network.

    A script error, or a request to anywhere but the server, fails the test.
    """
    contexts, faults = [], []

    def open_page(path="", phone=False, script=None, size=None, touch=False, theme="light", bare=False, locale=None):
        base = server.replace("127.0.0.1", "phone.test") if phone and not bare else server
        window = dict(zip(("width", "height"), size or ((390, 664) if phone else (1440, 900)), strict=True))
        context = browser.new_context(
            viewport=window, has_touch=phone or touch, is_mobile=phone, base_url=base, color_scheme=theme, locale=locale
        )
        contexts.append(context)
        context.grant_permissions(["clipboard-read", "clipboard-write"], origin=server.rstrip("/"))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda r: None if r.url.startswith((base, server, "data:", "blob:")) else faults.append(r.url)
        )
        if bare:
            context.route(
                re.compile(f"^{base}(play)?(\\?|$)"),
                lambda route: route.fulfill(content_type="text/html", body=bare_page()),
            )
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(f"./{path}")
        page.locator("[data-ready] main:visible").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def bare(visit):
    """As `visit`, with the real server but without Streamlit's own scripts: for what does not depend on the host."""
    return partial(visit, bare=True)
