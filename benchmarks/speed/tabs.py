"""Chromium with a profile on the disk, as a returning visitor has, and the memory of its tab."""

import base64
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from tools.browser import chromium_path

READY = "patchlens:read-ready"
REST = 7000  # milliseconds in which the app saves itself, and Chromium the code that it has optimised
HOOKS = Path(__file__).with_name("hooks.js").read_text(encoding="utf-8")


@contextmanager
def profile() -> Iterator[BrowserContext]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = playwright.chromium.launch_persistent_context(
            folder, executable_path=chromium_path(), args=["--disable-quic"], viewport={"width": 390, "height": 664}
        )
        browser.set_default_timeout(300_000)
        browser.add_init_script(HOOKS)
        yield browser
        browser.close()


def opened(browser: BrowserContext, url: str, script: str = "") -> Page:
    """A new tab, in which the script runs before the page's own."""
    page = browser.new_page()
    page.add_init_script(script)
    page.goto(url, wait_until="commit")
    return page


def first_answer(browser: BrowserContext, url: str, screenshot: bytes) -> tuple[float, float]:
    """Seconds from the start of a visit until the page takes the screenshot, and until it shows the puzzle."""
    script = f'localStorage.clear(); window.times = hooks.answered("{base64.b64encode(screenshot).decode()}")'
    with opened(browser, url, script) as page:
        ready, answered = page.evaluate("times")
        page.wait_for_timeout(REST)
    return ready / 1000, answered / 1000


def until_ready(page: Page) -> float:
    """Seconds from the start of the visit until the static app can read."""
    return float(page.evaluate("(name) => hooks.marked(name)", READY)) / 1000


def renderers(browser: psutil.Process) -> list[int]:
    found = []
    for child in browser.children(recursive=True):
        with suppress(psutil.Error):
            found += [child.pid] * ("--type=renderer" in " ".join(child.cmdline()))
    return found


def peak_megabytes(pids: list[int]) -> float:
    """Of the largest of these processes, since it began or this was last asked."""
    peaks = []
    for pid in pids:
        with suppress(OSError):
            peaks += re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
            Path(f"/proc/{pid}/clear_refs").write_text("5")
    return max(map(int, peaks), default=0) / 1024
