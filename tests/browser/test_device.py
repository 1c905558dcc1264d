"""The app on the device: built once, by the installed wheel, and served as plain files under a sub-path."""

import base64
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from urllib.parse import quote
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import Error, expect

import patchlens
from patchlens.site.parts import PARTS
from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply
from tests.browser import device
from tests.browser.device import START, ask, saved_for_offline
from tests.browser.driving import EXAMPLE_LINK, button, click, until, upload, verdict
from tests.helpers import EXAMPLE, ROOT, SAMPLES, needs, opened, parse, sample, saved
from tests.test_images import ink_on_glass
from tools.static_host import hosting

PATH, PUZZLE, _ = sample("shikaku-dark")
STUCK = sample("patches-stuck")[0].read_bytes()
CLUE = PUZZLE.clues[0]
SOLVED = patchlens.solve(PUZZLE).lettered
FEW_LOOKS = 20  # a job that is left to run out of time takes some hundreds


@pytest.fixture(scope="module")
def built(installed, tmp_path_factory):
    needs(shutil.which("npm"), "npm")
    work = tmp_path_factory.mktemp("built")
    place = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(installed[1])}}
    done = subprocess.run([sys.executable, "-m", "patchlens", "site", "site"], capture_output=True, text=True, **place)
    needs("check the network" not in done.stderr, "What the site is built from")
    assert (done.returncode, done.stderr) == (0, "")
    return work / "site"


@pytest.fixture
def host(built, tmp_path):
    with hosting(tmp_path / "www") as started:
        started.site = shutil.copytree(built, tmp_path / "www" / device.PLACE)
        started.app = started.url + quote(device.PLACE)
        yield started
    assert [request for request in started.asked if not request.startswith(f"GET /{quote(device.PLACE)}")] == []


@pytest.fixture
def enter(browser, host):
    """Opens the app in a new profile. A script error, or a request to another host, fails the test."""
    contexts, faults = [], []

    def open_page(path="", phone=False, script=None):
        window = {"width": 390, "height": 664} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(viewport=window, has_touch=phone, is_mobile=phone, base_url=host.app)
        contexts.append(context)
        context.grant_permissions(["clipboard-read", "clipboard-write"], origin=host.url.rstrip("/"))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda r: None if r.url.startswith((host.app, "data:", "blob:")) else faults.append(r.url)
        )
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(f"./{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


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


def unplug(page, host):
    """The browser's own switch does not reach a service worker."""
    host.cuts = lambda _: True
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def mistake_shows(page):
    expect(page.locator("#board .hint-mistake")).to_have_count(1, timeout=START)


def test_the_folder_is_small_and_names_the_licence_of_all_that_it_bundles(built):
    assert sum(path.stat().st_size for path in built.rglob("*") if path.is_file()) < 20e6
    text = (built / "licences.txt").read_text("utf-8")
    names = [f"{part.name} {part.version}:" for part in PARTS if part.bundle]
    assert [name for name in [*names, "Mozilla Public License", "PYTHON SOFTWARE", "Glucose"] if name not in text] == []
    for icon in json.loads((built / "manifest.json").read_text())["icons"]:
        assert "x".join(map(str, Image.open(built / icon["src"]).size)) == icon["sizes"]


def test_the_main_job_online_and_then_all_of_it_offline(enter, host):
    page = enter()
    main_job(page)
    saved_for_offline(page)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    parts = [request for request in host.asked if "/parts/" in request]
    assert len(parts) == len(set(parts)) == len(list(host.site.glob("parts/*")))
    (name,) = device.caches(page)
    count = "(name) => caches.open(name).then((cache) => cache.keys()).then((keys) => keys.length)"
    whole = page.evaluate(count, name)
    page.evaluate("(name) => caches.delete(name)", name)  # as another app on the same host may
    page.reload()
    until(page, lambda: page.evaluate(count, name) == whole)

    unplug(page, host)
    page.goto("about:blank")
    page = page.context.new_page()
    page.goto("./")
    assert page.locator("#offline[data-ready]").get_attribute("data-ready") == "true"  # before the engine is up
    assert "PDF" not in page.locator("#guide").text_content()
    main_job(page)
    page.click("#share")
    with page.expect_download() as download:
        page.click("#png")
    assert len(Image.open(download.value.path()).getcolors(2**24)) > len(PUZZLE.clues)
    page.click("#share")
    page.click("#print")
    with page.expect_download() as download:
        button(page, "Save PDF").click()
    assert patchlens.solve_screenshot(download.value.path()).puzzle == PUZZLE
    page.goto("play?chart=chart-001")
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


def test_every_handler_answers_as_it_does_on_a_server(enter, host):
    """So no module was trimmed that one of them needs. This is plain http, where a browser offers the least."""
    host.app = host.app.replace("127.0.0.1", "phone.test")
    page, work = enter(), {"puzzle": parse(EXAMPLE).to_dict()}
    texts = [EXAMPLE.encode(code) for code in ("utf-8-sig", "utf-16", "utf-32-be")]
    texts += ["Énigme\n4 ·\n· ·".encode("cp1252"), b"[[4, 0], [0, 0]]", b"4,\n,\n", b"hello", b"2x2:4c\n2x2:3c"]
    calls = [
        *(("read", text) for text in [*texts, b"https://puzz.link/p?shikaku/4/4/4h4h2k6i"]),
        *((name, {}) for name in ("setup", "atlas")),
        ("solve", {"puzzle": parse("3 .\n. 2").to_dict(), "whole": True}),
        ("steps", {"puzzle": PUZZLE.to_dict()}),
        ("hint", work | {"patches": [[1, 2, 2, 1]]}),
        ("picture", work | {"patches": patchlens.solve(parse(EXAMPLE)).to_dict()["patches"], "kind": "svg"}),
        ("print", {"puzzles": [work | {"title": "Énigme"}], "answers": True}),
        *(("daily", {"game": game, "day": "2026-12-25"}) for game in ("patches", "shikaku")),
    ]

    def native(name, body):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        answer = reply(HANDLERS[name], Call(data, {}, Deadline(60)))
        return json.loads(answer.body) if answer.media_type == "application/json" else answer.body[:5].decode()

    for name, body in calls:
        assert ask(page, name, body) == native(name, body), (name, body)
    assert {name for name, _ in calls} | {"generate"} == HANDLERS.keys()
    assert patchlens.solve(ask(page, "generate", {"game": "sashikaku", "size": [6, 6]})["puzzle"]).status == "unique"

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


def test_the_share_sheet_posts_pictures_and_links_and_none_reaches_the_host(enter, host):
    page = enter(phone=True)
    saved_for_offline(page)
    target = json.loads((host.site / "manifest.json").read_text())["share_target"]
    script = """([{ action, method, enctype, params }, text, data]) => {
        const [form, words, files] = ["form", "input", "input"].map((tag) => document.createElement(tag));
        const transfer = new DataTransfer();
        if (data) transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "shot.png"));
        Object.assign(words, { name: params.text, value: text });
        Object.assign(files, { type: "file", name: params.files[0].name }).files = transfer.files;
        const manifest = document.querySelector("link[rel=manifest]").href;
        Object.assign(form, { action: new URL(action, manifest), method, enctype });
        document.body.appendChild(form).append(words, files);
        form.submit();
    }"""

    def share(text="", data=b""):
        with page.expect_navigation():
            page.evaluate(script, [target, text, base64.b64encode(data).decode()])

    share("Screenshot", STUCK)
    mistake_shows(page)
    assert (
        page.evaluate(
            "caches.keys().then((n) => caches.open(n.find((name) => /inbox/.test(name)))).then((c) => c.keys())"
        )
        == []
    )
    share("Try this! https://puzz.link/p?shikaku/4/4/4h4h2k6i")
    expect(page.locator("#about")).to_contain_text("4 × 4")
    share()
    expect(page.locator("#notice")).to_contain_text("Nothing that Patchlens can read was shared")
    share(f"Look: {host.app}play/?chart=chart-001")
    expect(button(page, "Hint")).to_be_visible()


def test_a_screenshot_waits_through_a_broken_first_download(enter, host):
    host.cuts = lambda path: path.endswith(("pyodide.asm.js", "atlas.json", "icon.svg"))
    page = enter(phone=True)
    page.locator("[data-ready] #samples button").first.wait_for()
    upload(page, STUCK)
    expect(page.locator("#stalled")).to_be_visible(timeout=START)
    expect(page.locator("#notice")).to_contain_text("Only the first visit")
    page.tap("a[data-page=play]")
    page.locator("a[data-page=play][aria-current]").wait_for()
    expect(page.locator("#waiting")).to_have_text("Patchlens is loading…")
    host.cuts = lambda path: "/parts/reader" in path or path.endswith("icon.svg")
    expect(page.get_by_text("Daily Patches").first).to_be_visible(timeout=START)
    expect(page.locator("#waiting")).to_be_hidden()
    page.tap("a[data-page=solve]")
    expect(page.locator("#stalled")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text("Getting ready")
    assert 0.2 < page.locator("#loading").evaluate("(bar) => bar.value") < 0.9
    assert ask(page, "read", EXAMPLE.encode())["boards"][0]["answer"]["status"] == "unique"
    host.cuts = lambda path: "/parts/printing" in path
    mistake_shows(page)
    for part in ("#stalled", "#loading"):
        expect(page.locator(part)).to_be_hidden()
    until(page, lambda: page.locator("#logo").evaluate("(image) => image.naturalWidth"))
    until(page, lambda: sum("/parts/printing" in request for request in host.asked))
    until(page, lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((r) => !r?.installing)"))
    assert page.locator("#offline").get_attribute("data-ready") == "false"
    host.cuts = lambda _: False
    page.evaluate("dispatchEvent(new Event('online'))")
    saved_for_offline(page)
    for name in ("play", "solve"):  # what was read is not read again
        page.evaluate("(name) => frame.shadowRoot.querySelector(`a[data-page=${name}]`).click()", name)
        page.locator(f"[data-ready] a[data-page={name}][aria-current]").wait_for(state="attached")
    assert page.locator("#notice").is_hidden()


def test_a_page_that_did_not_arrive_waits_for_the_line(enter, host):
    host.cuts = lambda path: "/play/page.js" in path or "/parts/" in path
    page = enter()
    page.locator("[data-ready] #samples button").first.wait_for()
    page.context.set_offline(True)
    page.click("a[data-page=play]")
    expect(page.locator("#waiting")).to_contain_text("when the connection is back")
    page.go_back()
    expect(page.locator("#open")).to_be_visible()
    page.go_forward()
    expect(page.locator("#waiting")).to_be_visible()
    host.cuts = lambda path: "/parts/" in path
    page.context.set_offline(False)
    expect(page.get_by_text("Daily Patches").first).to_be_visible(timeout=START)


def test_an_update_is_whole_or_not_at_all_and_leaves_a_game_alone(enter, host):
    other = shutil.copytree(host.site, host.site / "copy")
    page = enter("copy/")
    saved_for_offline(page)
    page.goto("./")
    saved_for_offline(page)
    page.goto("play/?chart=chart-001")
    page.locator("[data-ready] #board .paper").wait_for()
    for cell in ((0, 0), (0, 1)):
        click(page, *cell)
    drawn, old, both = page.locator("#board .patch, #board .broken"), device.version(page), device.caches(page)
    expect(drawn).to_have_count(1)
    assert len(both) == 2

    device.publish_next_version(host.site)
    update = """navigator.serviceWorker.getRegistration().then((r) => r.update()).then(({ installing: worker }) =>
        new Promise((end) => {
          worker.onstatechange = () => /activated|redundant/.test(worker.state) && end(worker.state) }))"""
    host.cuts = lambda path: path.endswith("solve/page.js")
    assert page.evaluate(update) == "redundant"
    second = page.context.new_page()
    second.goto("./")
    assert device.version(second) == old
    second.close()
    until(page, lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((r) => !r.installing)"))
    host.cuts, host.asked[:] = lambda _: False, []
    assert page.evaluate(update) == "activated"
    assert [request for request in host.asked if "/parts/" in request] == []

    unplug(page, host)
    expect(drawn).to_have_count(1)
    page.click("a[data-page=solve]")
    page.locator("[data-ready] #samples button").first.wait_for()
    assert (device.version(page), page.evaluate("window.newer")) == (old, None)
    page.goto("play/?chart=chart-001")
    expect(drawn).to_have_count(1)
    assert (device.version(page) != old, page.evaluate("window.newer")) == (True, True)
    page.reload()
    until(page, lambda: len(device.caches(page)) == 2)
    assert [name for name in both if name in device.caches(page)] == [name for name in both if other.name in name]


def test_a_long_job_is_cancelled_and_a_dead_worker_is_replaced(enter):
    page = enter(EXAMPLE_LINK)
    expect(page.locator("#board .patch")).to_have_count(4, timeout=START)
    looks, status = page.evaluate(f"() => {{ {device.CANCELLING} }}")
    assert (3 <= looks < FEW_LOOKS, status) == (True, "unique")

    (worker,) = page.workers
    worker.evaluate("() => { self.createImageBitmap = () => new Promise(() => close()) }")
    upload(page, STUCK)
    mistake_shows(page)
    assert page.workers != [worker]
    with page.workers[-1].expect_event("close"), suppress(Error):
        page.workers[-1].evaluate("close()")
    page.click("#undo")
    page.click("#more")
    page.click("#more-steps")
    expect(page.locator("#steps li")).to_have_count(4, timeout=START)


def test_an_old_browser_is_told_so(enter):
    page = enter(script="delete window.DecompressionStream")
    expect(page.locator("#waiting")).to_contain_text("too old")
    assert page.workers == []


def test_an_iphone_pastes_in_one_tap_and_is_told_how_to_keep_the_app(enter):
    asked = "if (isSecureContext) StorageManager.prototype.persist = async () => { window.persisting = true }"
    page = enter(phone=True, script=f"{device.IPHONE}; {asked}")
    button(page, "Add to home screen").tap()
    for words in ("Add to Home Screen", "seven days"):
        expect(page.locator("#keeping")).to_contain_text(words, use_inner_text=True)
    assert page.evaluate("window.persisting")
    page.keyboard.press("Escape")
    copy = """(data) => navigator.clipboard.write([new ClipboardItem({
        "image/png": new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type: "image/png" }) })])"""
    page.evaluate(copy, base64.b64encode(STUCK).decode())
    button(page, "Paste").tap()
    mistake_shows(page)
    page.tap("#more")
    page.tap("#more-keep")
    expect(page.locator("#keeping")).to_be_visible()
    page.keyboard.press("Escape")
    page.tap("#leave")
    for name in ("Back to your puzzle", "Add to home screen"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    page.goto("play/")
    expect(page.get_by_text("seven days")).to_be_visible()


def test_the_main_job_in_webkit_online_and_then_offline(webkit, host):
    webkit.resize(1280, 900)
    webkit.open(host.app)
    webkit.upload("#file", PATH.read_bytes())
    webkit.until(lambda: webkit.all("#verdict[data-status=unique]"), START / 1000)
    for number, status in ((17, "none"), (CLUE.number, "unique")):
        webkit.click("#board .paper", 0.99, 0.99)
        webkit.click("#board .paper", (CLUE.col + 0.5) / PUZZLE.cols, (CLUE.row + 0.5) / PUZZLE.rows)
        webkit.type(str(number))
        webkit.find(f"#verdict[data-status={status}]")
    webkit.click("#copy")
    assert webkit.clipboard() == SOLVED
    looks, status = webkit.run(device.CANCELLING)
    assert (3 <= looks < FEW_LOOKS, status) == (True, "unique")
    webkit.find("#offline[data-ready=true]")
    host.shutdown()
    host.server_close()
    webkit.open(f"{host.app}?show=start")
    webkit.upload("#file", STUCK)
    webkit.until(lambda: webkit.all("#board .hint-mistake"), START / 1000)
