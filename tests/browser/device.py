"""What the tests of the app on the device share."""

import base64
import gzip
import json
import re

from playwright.sync_api import expect

from patchlens.site.build import app_files, laid_out
from patchlens.site.bundles import Engine
from patchlens.site.folder import write_folder
from tests.browser.driving import press
from tests.helpers import sample
from tools.device_reading import PAGES_ASK

PLACE = "some place/play/"
START = 120_000  # milliseconds that the engine may take on a busy machine
FEW_LOOKS = 100  # a job that is left to run out of time takes some hundreds
STUCK = sample("patches-stuck")[0].read_bytes()
# In place of the engine, whose start is most of a test's time. It says that it has its files, and answers nothing.
NO_ENGINE = """window.Worker = class {
    constructor() { setTimeout(() => this.onmessage({ data: { kind: "ready", what: "read" } })) }
    postMessage() {} };"""
# Defines `ask` in a page of any engine. It goes by the page's own transport.
ASKING = f"""window.ask = async (name, body, signal) => {{
      const ask = await {PAGES_ASK};
      const sent = typeof body === "string" ? new Blob([Uint8Array.from(atob(body), (c) => c.charCodeAt(0))]) : body;
      const answer = await ask(name, sent, signal).catch((error) => ({{ error: error.message }}));
      if (!(answer instanceof Blob)) return answer;
      return String.fromCharCode(...new Uint8Array(await answer.arrayBuffer(), 0, 5));
    }};"""
# Cancels a long job once the worker has been at it for a while. Gives how often the worker looked whether
# it was still wanted, and the answer to the next job.
CANCELLING = f"""{ASKING}
    const [job, post] = [new AbortController(), Worker.prototype.postMessage];
    let pulses = 0;
    Worker.prototype.postMessage = function (message) {{
      Worker.prototype.postMessage = post;
      this.addEventListener("message", ({{ data }}) => data.kind === "pulse" && ++pulses === 4 && job.abort());
      post.call(this, message);
    }};
    return ask("generate", {{ game: "patches", size: [100, 100], difficulty: "hard" }}, job.signal)
      .then(() => ask("read", btoa("2x2:4c")))
      .then(({{ boards }}) => [pulses, boards[0].answer.status]);"""


def ask(page, name, body):
    """JSON, or the start of any other reply."""
    sent = base64.b64encode(body).decode() if isinstance(body, bytes) else body
    return page.evaluate(f"([name, body]) => {{ {ASKING} return ask(name, body) }}", [name, sent])


def saved_for_offline(page):
    expect(page.locator("#page[data-saved]")).to_be_attached(timeout=START)


def keeping(page):
    """The dialog that says how the app is kept."""
    press(page, "Guide", "Keep it on your phone")
    return page.locator("#keeping")


def caches(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("patchlens /")]


def version(page):
    return json.loads(page.locator("#build").text_content())["version"]


def failing(fault, *pieces):
    """For `Host.fault`."""
    return lambda path: fault if any(piece in path for piece in pieces) else None


def unplug(page, host):
    """The browser's own switch does not reach a service worker."""
    host.fault = failing("cut", "")
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def mistake_shows(page):
    expect(page.locator("#board .hint-mistake")).to_have_count(1, timeout=START)


def publish_next_version(site, additions):
    """With the same engine, and these bytes added to the scripts that they are listed under."""
    build = json.loads(re.search('id="build"[^>]*>(.*)</script>', (site / "index.html").read_text("utf-8"))[1])
    engine = Engine(
        {name: gzip.decompress((site / part["path"]).read_bytes()) for name, part in build["parts"].items()},
        {path.stem: path.read_bytes() for path in sorted(site.glob("app-*/replies/*"))},
        {key: build[key] for key in ("pyodide", "reader")},
        b"",
    )
    app = app_files()
    for name, added in additions.items():
        app[name] += added
    write_folder(site, laid_out(engine, app))
