"""The app's engine, in Chromium. Its start is slow, so tests share one where they can."""

import gzip
import json
from contextlib import suppress
from random import Random
from urllib.parse import parse_qsl
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import Error, expect

import patchlens
from patchlens.site.packages import PARTS
from patchlens.solver.coach.practice import LEVELS
from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply
from tests.browser import device
from tests.browser.device import START, STUCK, ask, mistake_shows, saved_for_offline, unplug
from tests.browser.driving import button, click, upload, verdict
from tests.helpers import EXAMPLE, ROOT, SAMPLES, opened, parse, sample, saved
from tests.test_images import ink_on_glass

PATH, PUZZLE, _ = sample("shikaku-dark")
CLUE = PUZZLE.clues[0]
SOLVED = patchlens.solve(PUZZLE).lettered


def native(name, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    name, _, query = name.partition("?")
    answer = reply(HANDLERS[name], Call(data, dict(parse_qsl(query)), Deadline(60)))
    return json.loads(answer.body) if answer.media_type == "application/json" else answer.body[:5].decode("latin-1")


def main_job(page):
    page.locator("[data-ready] main:visible").wait_for()
    page.set_input_files("#file", PATH)
    expect(page.locator("#board .patch")).to_have_count(len(PUZZLE.clues), timeout=START)
    assert page.locator("#crop").evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 100
    for number, status in ((17, "none"), (CLUE.number, "unique")):
        click(page, PUZZLE.rows - 1, PUZZLE.cols - 1)
        click(page, *CLUE.cell)
        page.keyboard.type(str(number))
        verdict(page, status)
    button(page, "Copy solution").click()
    assert page.evaluate("navigator.clipboard.readText()") == SOLVED


def test_the_folder_is_small_and_names_the_licence_of_all_that_it_bundles(built):
    files = [path.read_bytes() for path in built.rglob("*") if path.is_file()]
    assert sum(min(len(data), len(gzip.compress(data, 6))) for data in files) < 11e6
    text = (built / "licences.txt").read_text("utf-8")
    names = [f"{part.name} {part.version}:" for part in PARTS if part.bundle]
    names += ["Mozilla Public License", "PYTHON SOFTWARE", "Glucose", "MiniCARD", "Alexey Ignatiev", "Rich Felker"]
    assert [name for name in names if name not in text] == []
    for icon in json.loads((built / "manifest.json").read_text())["icons"]:
        assert "x".join(map(str, Image.open(built / icon["src"]).size)) == icon["sizes"]


def test_no_solver_is_shipped_but_the_one_that_is_used(built):
    parts = b"".join(gzip.decompress(path.read_bytes()) for path in built.glob("parts/*")).lower()
    assert [name for name in (b"lingeling", b"druplig", b"cadical", b"pysolvers") if name in parts] == []


def test_the_main_job_online_and_then_all_of_it_offline(enter, host):
    page = enter()
    main_job(page)
    saved_for_offline(page)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    parts = [request for request in host.asked if "/parts/" in request]
    assert len(parts) == len(set(parts)) == len(list(host.site.glob("parts/*")))

    unplug(page, host)
    page.goto("about:blank")
    page = page.context.new_page()
    page.goto("./")
    saved_for_offline(page)
    main_job(page)
    page.click("#share")
    with page.expect_download() as download:
        button(page, "Download PNG").click()
    assert len(Image.open(download.value.path()).getcolors(2**24)) > len(PUZZLE.clues)
    page.click("#share")
    button(page, "Print…").click()
    with page.expect_download() as download:
        button(page, "Save PDF").click()
    assert patchlens.solve_screenshot(download.value.path()).puzzle == PUZZLE
    page.click("a[data-page=play]")
    page.get_by_text("Daily Patches").first.click()
    button(page, "Hint").click()
    expect(page.locator("#board [class^=hint-]").first).to_be_visible(timeout=START)


def assert_seen_alike(*shots):
    """The kernels must agree with OpenCV more closely than the verdict alone would show."""
    corners = [np.array(shot["corners"]) for shot in shots]
    assert corners[0] == pytest.approx(corners[1], abs=5e-4)
    chances = [[guess[-1] for guess in shot["seen"]["guesses"] if guess[-1] > 0.5] for shot in shots]
    assert chances[0] == pytest.approx(chances[1], abs=0.01)
    crops = [np.asarray(Image.open(urlopen(shot["crop"])), int) for shot in shots]
    assert np.abs(crops[0] - crops[1]).mean() < 2


def test_every_handler_answers_as_it_does_on_a_server(running):
    """So no module was trimmed that one of them needs."""
    page, work = running, {"puzzle": parse(EXAMPLE).to_dict()}
    texts = [EXAMPLE.encode(code) for code in ("utf-8-sig", "utf-16", "utf-32-be")]
    texts += ["Énigme\n4 ·\n· ·".encode("cp1252"), b"[[4, 0], [0, 0]]", b"4,\n,\n", b"hello", b"2x2:4c\n2x2:3c"]
    calls = [
        *(("read", text) for text in [*texts, b"https://puzz.link/p?shikaku/4/4/4h4h2k6i"]),
        *((name, {}) for name in ("setup", "atlas", "frame")),
        ("solve", {"puzzle": parse("3 .\n. 2").to_dict(), "whole": True}),
        ("reword?lang=ja", {"messages": [{"id": "doubt.handwritten", "arguments": {}}]}),
        ("steps", {"puzzle": PUZZLE.to_dict()}),
        ("hint", work | {"played": [[1, 2, 2, 1]]}),
        ("picture", work | {"patches": patchlens.solve(parse(EXAMPLE)).to_dict()["patches"]}),
        ("print", {"puzzles": [work | {"title": "Énigme"}], "answers": True}),
        ("set", {"game": "shikaku", "size": "5x5", "count": 2, "name_line": True}),
        *(("marks", {"sheets": [work | {"name": "Zoë"}], "format": kind}) for kind in (None, "csv", "pdf")),
        ("review", work | {"moves": [[2000, [], [[1, 2, 2, 1]]]]}),
        *(("daily", {"game": game, "day": "2026-12-25"}) for game in ("patches", "shikaku")),
    ]

    for name, body in calls:
        assert ask(page, name, body) == native(name, body), (name, body)
    assert {name.partition("?")[0] for name, _ in calls} | {"generate", "practice", "misreading"} == HANDLERS.keys()
    label = "puzzle=1a1x1-1A&read=1a1x1-2A&played=[]&read_played=[]"
    assert ask(page, f"misreading?{label}", b"\x89PNG") == native(f"misreading?{label}", b"\x89PNG")
    assert ask(page, "practice", work | {"argument": next(iter(LEVELS))})["stages"]
    assert patchlens.solve(ask(page, "generate", {"game": "sashikaku", "size": [6, 6]})["puzzle"]).status == "unique"


def test_pictures_are_read_as_on_a_server(running):
    page = running
    turned = saved(opened("patches-stuck").rotate(90, expand=True), "JPEG", quality=90)
    (upright := Image.Exif())[ExifTags.Base.Orientation] = 6
    huge = saved(opened("shikaku-light").rotate(90, expand=True).resize((4627, 6300)), "JPEG", exif=upright)
    glass = [ink_on_glass(opened("sashikaku-light"), ink) for ink in ("black", "white")]
    tilted = saved(opened("patches-light").rotate(7, Image.Resampling.BICUBIC, expand=True))
    for picture in [*(path.read_bytes() for path in SAMPLES), turned, *glass, tilted, huge]:
        (here,), (there,) = (answer["boards"] for answer in (ask(page, "read", picture), native("read", picture)))
        assert here["answer"] == there["answer"]
        if picture is not huge:  # which each decoder shrinks in its own way
            assert_seen_alike(here["shot"], there["shot"])
    assert ask(page, "read", saved(Image.new("RGB", (600, 600), "white")))["refusal"]["message"]
    for data, words in (
        (b"%PDF-1.7", "cannot open a PDF"),
        ((ROOT / "tests" / "sashikaku-light.heic").read_bytes(), "cannot open HEIC"),
        (saved(Image.new("1", (12_000, 12_000))), "too large"),
        (b"\x89PNG and no more", "damaged"),
    ):
        assert words in ask(page, "read", data)["error"]


def test_the_sat_solver_finds_the_same_of_many_solutions(running):
    """Any difference in its search would show in which two it finds."""
    random = Random(19)
    for side in (4, 7, 12, 20):
        cells = random.sample([(row, col) for row in range(side) for col in range(side)], side * side // 5)
        rows = [" ".join("?" if (row, col) in cells else "." for col in range(side)) for row in range(side)]
        body = {"puzzle": parse("\n".join(rows)).to_dict()}
        answer = native("solve", body)
        assert (answer["status"], ask(running, "solve", body)) == ("multiple", answer)


def test_a_long_job_is_cancelled_and_a_dead_worker_is_replaced(enter):
    page = enter()
    page.locator("#frame[data-ready]").wait_for()
    looks, status = page.evaluate(f"() => {{ {device.CANCELLING} }}")
    assert 3 <= looks < device.FEW_LOOKS
    assert status == "unique"

    (worker,) = page.workers
    worker.evaluate("() => { self.createImageBitmap = () => new Promise(() => close()) }")
    upload(page, STUCK)
    mistake_shows(page)
    assert page.workers != [worker]
    with page.workers[-1].expect_event("close"), suppress(Error):
        page.workers[-1].evaluate("close()")
    assert ask(page, "read", EXAMPLE.encode())["boards"]


def test_kernels_that_get_sums_wrong_read_no_picture_but_text_is_still_solved(enter, host):
    """As on iOS 16.4. Here just one SIMD addition subtracts."""
    spoil = """{ const { instantiate } = WebAssembly;
        WebAssembly.instantiate = (bytes, imports) => {
          if (imports?.env?.memory && bytes.length < 9000) {
            bytes[bytes.findLastIndex((byte, at) => byte === 0xe4 && bytes[at - 1] === 0xfd)] = 0xe5;
          }
          return instantiate(bytes, imports);
        } }"""
    device.publish_next_version(host.site, {"device/worker.js": spoil.encode()})
    page = enter()
    page.locator("#frame[data-ready]").wait_for()
    assert "gets sums wrong" in ask(page, "read", STUCK)["error"]
    assert ask(page, "read", EXAMPLE.encode())["boards"][0]["answer"]["status"] == "unique"
