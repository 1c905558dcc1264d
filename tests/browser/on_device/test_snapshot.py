"""A later start, from the memory that an earlier one saved."""

import pytest

from tests.browser import device
from tests.browser.device import STUCK, ask, saved_for_offline
from tests.browser.driving import until
from tests.browser.on_device.snapshots import SPOIL_BINARIES, changing
from tests.browser.on_device.test_engine import native
from tests.helpers import parse

NEW = {"game": "shikaku", "size": [8, 8]}
MANY = {"puzzle": parse("? . . .\n. . ? .\n. ? . .\n. . . ?").to_dict()}
REHEARSED = """caches.match("snapshot/rehearsed").then(Boolean)"""
COUNT_WORKERS = """window.workers = window.replies = 0;
    window.Worker = class extends Worker { constructor(...all) {
      super(...all);
      workers++;
      this.addEventListener("message", ({ data }) => replies += data.kind === "reply");
    } };"""


def reads_rightly(page):
    page.locator("#frame[data-ready]").wait_for()
    here, there = (reply["boards"][0]["answer"] for reply in (ask(page, "read", STUCK), native("read", STUCK)))
    return here == there


def run(page, body):
    page.evaluate(f"() => {{ {body} }}")


def test_a_later_start_needs_only_the_snapshot_and_makes_other_puzzles(enter, host):
    page = enter()
    saved_for_offline(page)
    run(page, SPOIL_BINARIES)
    made = []
    for _ in range(2):
        page.reload()
        assert reads_rightly(page)
        assert ask(page, "solve", MANY) == native("solve", MANY)
        assert ask(page, "print", {"puzzles": [MANY]}) == "%PDF-"
        made.append(ask(page, "generate", NEW)["puzzle"])
    assert made[0] != made[1]
    assert [request for request in host.asked if "/snapshot/" in request] == []


def test_a_later_start_with_nothing_to_do_reads_a_sample_and_shows_nothing_of_it(enter):
    page = enter(script=COUNT_WORKERS)
    saved_for_offline(page)
    assert page.evaluate("replies") == 0
    page.reload()
    until(page, lambda: page.evaluate(REHEARSED))
    assert page.evaluate("replies") > 1
    page.reload()
    until(page, lambda: page.evaluate("replies") == 1)
    assert page.locator("[data-played]").count() == 0
    assert reads_rightly(page)


def test_a_damaged_snapshot_costs_one_slow_start_and_is_made_anew(enter):
    page = enter(script=COUNT_WORKERS)
    assert reads_rightly(page)
    for piece, change, workers in (
        ("/memory", "(bytes[bytes.length >> 1] ^= 1, bytes)", 2),
        ("/memory", "(bytes[30] ^= 1, bytes)", 1),
        ("/pyodide.asm.wasm$", "bytes.subarray(0, 99999)", 2),
        ("/solver$", "(bytes[bytes.length - 1] ^= 1, bytes)", 2),
        ("/_umath_linalg", "null", 2),
    ):
        run(page, changing(piece, change))
        page.reload()
        assert reads_rightly(page), piece
        assert page.evaluate("workers") == workers, piece
    run(page, SPOIL_BINARIES)
    page.reload()
    assert reads_rightly(page)


@pytest.mark.parametrize(
    "script",
    [
        "navigator.storage.estimate = async () => ({ quota: 1e8, usage: 0 })",
        """{ const { put } = Cache.prototype;
            Cache.prototype.put = function (url, file) {
              return String(url).endsWith("/memory") ? Promise.reject(new Error("full")) : put.call(this, url, file);
            } }""",
    ],
    ids=["little room", "refused"],
)
def test_a_snapshot_that_does_not_fit_leaves_nothing_behind(enter, host, script):
    device.publish_next_version(host.site, {"device/worker.js": script.encode()})
    page = enter()
    assert reads_rightly(page)
    kept = page.evaluate(
        "async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)", *device.caches(page)
    )
    assert [url for url in kept if "/snapshot/" in url] == []
