"""The app on a bad line, an odd host and a full phone."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import device
from tests.browser.device import START, STUCK, ask, failing, mistake_shows, saved_for_offline, unplug
from tests.browser.driving import button, click, until, upload
from tests.helpers import EXAMPLE

TITLED_BY_RELOADS = """addEventListener("DOMContentLoaded", () => { document.title = `${history.state?.reloads}` })"""


def opens(page):
    expect(page.locator("#open")).to_be_visible(timeout=START)


@pytest.mark.parametrize(
    ("fault", "piece"), [("cut", "index.html"), ("cut", "host.js"), (503, "shell/shell.js"), ("hang", "solve/page.js")]
)
def test_a_page_that_does_not_start_says_so_and_recovers_by_itself(enter, host, fault, piece):
    host.fault = failing("hang" if fault == "cut" else fault, piece)
    page = enter("index.html", engine=False)
    expect(page.locator("#waiting")).to_be_visible()  # Chromium drops a page whose cut arrives with its first bytes
    host.fault = failing(fault, piece)
    expect(page.locator("#waiting")).to_contain_text("did not load whole", timeout=START)
    expect(button(page, "Reload")).to_be_visible()
    host.fault = failing(None)
    opens(page)


def test_a_fault_that_is_not_the_lines_ends_the_reloading(enter, host):
    device.publish_next_version(host.site, {"web/solve/page.js": b"throw new Error()"})
    page = enter("manifest.json", engine=False, script=TITLED_BY_RELOADS)
    page.clock.install()
    page.goto("./")
    expect(page).to_have_title("3", timeout=START)
    expect(button(page, "Reload")).to_be_visible()
    page.evaluate("window.stayed = true")
    page.clock.run_for("01:00")
    assert page.evaluate("window.stayed")
    with page.expect_navigation():
        button(page, "Reload").click()


@pytest.mark.parametrize(("fault", "piece"), [(503, "worker.js"), (503, "pyodide.asm.js"), ("hang", "pyodide.asm.js")])
def test_an_engine_that_does_not_arrive_blames_the_line_and_goes_on(enter, host, fault, piece):
    host.fault = lambda path: failing(fault, piece)(path) or failing(503, "sw.js")(path)
    page = enter()
    opens(page)
    upload(page, STUCK)
    expect(page.locator("#stalled")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text("Getting ready")
    host.fault = failing(None)
    expect(page.locator("#stalled")).to_be_hidden(timeout=START)


def test_a_screenshot_waits_through_a_passing_refusal_and_an_update(enter, host):
    def refusals():
        return sum("/parts/solver" in request for request in host.asked)

    host.fault = lambda path: failing("hang", "/parts/solver")(path) or failing(503, "sw.js")(path)
    page = enter()
    opens(page)
    upload(page, STUCK)
    expect(page.locator("#notice")).to_contain_text("Getting ready")
    device.publish_next_version(host.site, {"web/solve/page.js": b"window.newer = true"})
    host.fault = lambda path: failing(403, "/parts/solver")(path) or failing(503, "sw.js")(path)
    expect(page.locator("#gone")).to_be_visible(timeout=START)
    expect(button(page, "Try again")).to_be_visible()

    passing = refusals() + 2
    host.fault = lambda path: failing(403, "/parts/solver")(path) if refusals() < passing else None
    with page.expect_navigation():
        button(page, "Reload").click()
    mistake_shows(page)
    assert page.evaluate("window.newer")
    assert refusals() > passing


def test_one_request_that_stands_still_does_not_hold_up_the_save(enter, host):
    def first_request_hangs(path):
        return "hang" if "licences.txt" in path and sum("licences.txt" in line for line in host.asked) < 2 else None

    worker = host.site / "sw.js"
    worker.write_bytes(worker.read_bytes().replace(b"ended: 20_000", b"ended: 2000"))
    host.fault = first_request_hangs
    saved_for_offline(enter(engine=False))
    assert sum("licences.txt" in line for line in host.asked) > 1


def test_it_is_saved_behind_a_host_with_no_folder_index_and_after_git_has_changed_line_ends(enter, host):
    device.publish_next_version(host.site, {"web/solve/page.js": b"// from Windows\r\n"})
    for path in (path for path in host.site.rglob("*") if path.is_file() and b"\0" not in path.read_bytes()):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n"))
    host.fault = lambda path: 403 if path.endswith("/") else None
    page = enter("index.html", engine=False)
    saved_for_offline(page)
    unplug(page, host)
    page.goto("play?chart=chart-001")
    expect(button(page, "Hint")).to_be_visible()


def test_offline_the_address_opens_without_its_last_slash(enter, host):
    page = enter(engine=False)
    saved_for_offline(page)
    until(page, lambda: f"GET {urlsplit(host.app).path[:-1]}" in host.asked)
    host.shutdown()
    host.server_close()
    page.goto(host.app[:-1])
    opens(page)


def test_it_is_called_saved_only_while_every_file_is_there(enter, host):
    page = enter(engine=False)
    saved_for_offline(page)
    lose = """(name) => caches.open(name).then(async (cache) =>
        cache.delete((await cache.keys()).find(({ url }) => url.includes("/parts/reader"))))"""
    assert page.evaluate(lose, *device.caches(page))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.fault, host.asked[:] = failing("cut", "/parts/reader"), []
    page.reload()
    until(page, lambda: any("/parts/reader" in request for request in host.asked))
    expect(device.keeping(page)).to_contain_text("still being saved")
    host.fault = failing(None)
    page.evaluate("dispatchEvent(new Event('online'))")
    saved_for_offline(page)


def test_a_full_phone_is_told_so_and_downloads_nothing_more_until_it_is_asked(enter, host):
    page = enter("manifest.json", engine=False)
    quota, origin = page.context.new_cdp_session(page), {"origin": host.url.rstrip("/")}
    quota.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 6e6})
    page.clock.install()
    page.goto("./")
    expect(device.keeping(page)).to_contain_text("no room", timeout=START)
    host.asked.clear()
    page.clock.fast_forward("10:00")
    page.evaluate("for (const type of ['online', 'visibilitychange']) dispatchEvent(new Event(type))")
    page.evaluate("fetch('manifest.json?last')")  # which the host hears after any request that those have caused
    assert "manifest.json" in host.asked[-1]
    assert [request for request in host.asked if "sw.js" in request or "/parts/" in request] == []
    page.evaluate("caches.open('work').then((cache) => cache.put('work', new Response(new Uint8Array(5e6))))")

    quota.send("Storage.overrideQuotaForOrigin", origin)
    button(page, "Try again").click()
    saved_for_offline(page)


def test_a_screenshot_waits_through_a_broken_first_download(enter, host):
    host.fault = failing("cut", "pyodide.asm.js", "atlas.json", "icon.svg")
    page = enter(phone=True)
    page.locator("[data-ready] #samples button").first.wait_for()
    upload(page, STUCK)
    expect(page.locator("#stalled")).to_be_visible(timeout=START)
    expect(page.locator("#notice")).to_contain_text("Only the first visit")
    page.tap("a[data-page=play]")
    page.locator("a[data-page=play][aria-current]").wait_for()
    expect(page.locator("#waiting")).to_have_text("Patchlens is loading…", use_inner_text=True)
    host.fault = failing("cut", "/parts/reader", "icon.svg")
    expect(page.get_by_text("Daily Patches").first).to_be_visible(timeout=START)
    expect(page.locator("#waiting")).to_be_hidden()
    page.tap("a[data-page=solve]")
    expect(page.locator("#stalled")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text("Getting ready")
    assert 0.2 < page.locator("#loading").evaluate("(bar) => bar.value") < 0.9
    assert ask(page, "read", EXAMPLE.encode())["boards"][0]["answer"]["status"] == "unique"
    host.fault = failing("cut", "licences.txt")
    mistake_shows(page)
    for part in ("#stalled", "#loading"):
        expect(page.locator(part)).to_be_hidden()
    until(page, lambda: page.locator("#logo").evaluate("(image) => image.naturalWidth"))
    until(page, lambda: sum("licences.txt" in request for request in host.asked))
    until(page, lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((r) => !r?.installing)"))
    assert page.locator("#page").get_attribute("data-saved") is None
    host.fault = failing(None)
    page.evaluate("dispatchEvent(new Event('online'))")
    saved_for_offline(page)
    for name in ("play", "solve"):  # what was read is not read again
        page.evaluate("(name) => frame.shadowRoot.querySelector(`a[data-page=${name}]`).click()", name)
        page.locator(f"[data-ready] a[data-page={name}][aria-current]").wait_for(state="attached")
    assert page.locator("#notice").is_hidden()


def test_a_page_that_did_not_arrive_waits_for_the_line(enter, host):
    host.fault = failing("cut", "/play/page.js")
    page = enter(engine=False)
    page.locator("[data-ready] #samples button").first.wait_for()
    page.context.set_offline(True)
    page.click("a[data-page=play]")
    expect(page.locator("#waiting")).to_contain_text("when the connection is back")
    expect(button(page, "Reload")).to_be_visible()
    page.go_back()
    expect(page.locator("#open")).to_be_visible()
    page.go_forward()
    expect(page.locator("#waiting")).to_be_visible()
    host.fault = failing(None)
    page.context.set_offline(False)
    expect(page.get_by_text("Daily Patches").first).to_be_visible(timeout=START)


def test_an_update_is_whole_or_not_at_all_and_leaves_a_game_alone(enter, host):
    other = shutil.copytree(host.site, host.site / "copy")
    page = enter("copy/", engine=False)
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

    device.publish_next_version(
        host.site, {f"web/{name}/page.js": b"window.newer = true" for name in ("play", "solve")}
    )
    update = """navigator.serviceWorker.getRegistration().then((r) => r.update()).then(({ installing: worker }) =>
        new Promise((end) => {
          worker.onstatechange = () => /activated|redundant/.test(worker.state) && end(worker.state) }))"""
    host.fault = failing("cut", "solve/page.js")
    assert page.evaluate(update) == "redundant"
    second = page.context.new_page()
    second.goto("./")
    assert device.version(second) == old
    second.close()
    until(page, lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((r) => !r.installing)"))
    host.fault, host.asked[:] = failing(None), []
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


def test_an_old_browser_is_told_so(enter):
    page = enter(script="delete window.DecompressionStream")
    page.wait_for_load_state()
    expect(page.locator("#waiting")).to_contain_text("too old")
    assert page.workers == []
