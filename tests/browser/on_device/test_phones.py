"""Stand-ins for what iPhones and Android do, and desktops do not."""

import base64
import json

from playwright.sync_api import expect

from tests.browser.device import STUCK, keeping, saved_for_offline
from tests.browser.driving import button, centre, paste, press
from tests.helpers import EXAMPLE

# Keeps the size of what the stand-in for the engine is asked to read.
JOBS = """{ const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (job) {
      if (job.name === "read") window.sent = job.body.size;
      postMessage.call(this, job);
    } }"""

# Stays shut `window.refusals` times, as Safari's does when the tap is too long ago.
SHARE_SHEET = """navigator.share = async ({ files: [file] }) => {
    if (window.refusals-- > 0) throw new DOMException("", "NotAllowedError");
    window.shared = [file.name, await file.text()];
};"""


def iphone(*, home_screen):
    """Its display mode is not "standalone" even on the home screen, and nor is Chromium's here."""
    return f"""Object.defineProperties(navigator, {{
        standalone: {{ value: {json.dumps(home_screen)} }}, vendor: {{ value: "Apple Computer, Inc." }} }});"""


def sent_to_be_read(page):
    return page.wait_for_function("() => window.sent").json_value()


def test_the_share_sheet_posts_pictures_and_links_and_none_reaches_the_host(enter, host):
    page = enter(phone=True, engine=False, script=JOBS)
    saved_for_offline(page)
    target = json.loads((host.site / "manifest.json").read_text())["share_target"]
    script = """([{ action, method, enctype, params }, text, data, field]) => {
        const [form, words, files] = ["form", "input", "input"].map((tag) => document.createElement(tag));
        const transfer = new DataTransfer();
        if (data) transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "shot.png"));
        Object.assign(words, { name: params[field], value: text });
        Object.assign(files, { type: "file", name: params.files[0].name }).files = transfer.files;
        const manifest = document.querySelector("link[rel=manifest]").href;
        Object.assign(form, { action: new URL(action, manifest), method, enctype });
        document.body.appendChild(form).append(words, files);
        form.submit();
    }"""

    def share(text="", data=b"", field="text"):
        with page.expect_navigation():
            page.evaluate(script, [target, text, base64.b64encode(data).decode(), field])

    for title in ("", "Screenshot 2026 12 26"):  # all that Chrome 153 may leave of a picture
        share(title, field="title")
        expect(page.locator("#notice")).to_contain_text("Nothing that Patchlens can read was shared")
    share("On my picture", STUCK)
    assert sent_to_be_read(page) == len(STUCK)
    inbox = "caches.keys().then((n) => caches.open(n.find((name) => /inbox/.test(name)))).then((c) => c.keys())"
    assert page.evaluate(inbox) == []
    share(text := "Try this! https://puzz.link/p?shikaku/4/4/4h4h2k6i")
    assert sent_to_be_read(page) == len(text)
    share(f"Look: {host.app}play/?chart=chart-001")
    expect(button(page, "Hint")).to_be_visible()


def test_an_iphone_is_told_how_to_keep_the_app_until_it_has(enter, host):
    asked = "if (isSecureContext) StorageManager.prototype.persist = async () => { window.persisting = true }"
    page = enter(phone=True, engine=False, script=iphone(home_screen=False) + asked)
    saved_for_offline(page)
    press(page, "More ways", "Add to home screen")
    page.get_by_text("A Shortcut").tap()
    address = host.app.replace("http", "webapp")
    for words in ("Add to Home Screen", "open it once while online", "in this browser", "seven days", address):
        expect(page.locator("#keeping")).to_contain_text(words, use_inner_text=True)
    assert page.evaluate("window.persisting")
    page.goto("play/")
    expect(page.get_by_text("seven days")).to_be_visible()

    page = enter(phone=True, engine=False, script=iphone(home_screen=True))
    press(page, "More ways")
    expect(page.locator("#ways")).not_to_contain_text("Add to home screen")
    press(page, "Close")
    expect(keeping(page)).to_contain_text("on this device")
    assert "seven days" not in page.locator("#keeping").text_content()


def test_a_home_screen_app_saves_by_the_share_sheet_and_safari_by_a_download(enter):
    page = enter("play/", phone=True, engine=False, script=iphone(home_screen=False) + SHARE_SHEET)
    with page.expect_download() as download:
        button(page, "Export progress").tap()
    file = [download.value.suggested_filename, download.value.path().read_text()]

    page, downloads = enter("play/", phone=True, engine=False, script=iphone(home_screen=True) + SHARE_SHEET), []
    page.on("download", lambda download: downloads.append(download))
    for refusals in (0, 1):
        page.evaluate("(refusals) => { Object.assign(window, { refusals, shared: null }) }", refusals)
        button(page, "Export progress").press("Enter")
        if refusals:
            button(page, "Save or share").press("Enter")
        assert page.wait_for_function("() => window.shared").json_value() == file
    expect(page.locator("#saving")).to_have_count(0)
    assert downloads == []


def test_on_an_iphone_paste_lies_under_the_thumb_and_takes_a_picture(enter):
    page = enter(phone=True, engine=False, script=iphone(home_screen=True) + JOBS)
    main = page.locator("[data-ready] #start .primary:visible")
    expect(main).to_have_text("Paste")
    assert 0.5 < centre(main)[1] / page.viewport_size["height"] < 1
    copy = """async () => {
        const picture = await (await fetch("icon-192.png")).blob();
        await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
        return (await (await navigator.clipboard.read())[0].getType("image/png")).size;
    }"""
    size = page.evaluate(copy)
    main.tap()
    assert sent_to_be_read(page) == size


def test_screenshots_open_the_photo_picker_and_no_pdf_is_offered(enter):
    page, accepted = enter(phone=True, engine=False), []
    page.locator("[data-ready] #samples button").first.wait_for()
    for names in (["Open screenshot"], ["More ways", "Open a text file"]):
        with page.expect_file_chooser() as chooser:
            press(page, *names)
        accepted.append(chooser.value.element.get_attribute("accept"))
    assert accepted[0] == "image/*"
    assert (".txt" in accepted[1], "pdf" in accepted[1]) == (True, False)


def test_a_paste_works_in_firefox_for_android_before_141(enter):
    page = enter(engine=False, script=f"delete DataTransferItem.prototype.webkitGetAsEntry; {JOBS}")
    page.locator("[data-ready] #samples button").first.wait_for()
    paste(page, EXAMPLE)
    assert sent_to_be_read(page) == len(EXAMPLE.encode())
