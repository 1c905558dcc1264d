"""Has the app on the device read a file, by the call that its page makes, in either engine."""

import base64

from playwright.sync_api import Page

from patchlens.solver.model import Json
from tools.webkit import WebKit

_READ = """async (encoded) => {
    const entry = document.querySelector('script[src$="/host.js"]').src;
    const { ask } = await import(new URL("../web/shared/server.js", entry));
    const file = new Blob([Uint8Array.from(atob(encoded), (sign) => sign.charCodeAt(0))]);
    const started = performance.now();
    const reply = await ask("read", file).catch((error) => ({ error: error.message }));
    return { ...reply, seconds: (performance.now() - started) / 1000 };
}"""


def read_on_device(page: Page | WebKit, data: bytes) -> Json:
    """The `read` handler's reply or an `error`, with the `seconds` that the page waited for it."""
    encoded = base64.b64encode(data).decode()
    if isinstance(page, WebKit):
        return dict(page.run(f"return ({_READ})(arguments[0])", encoded))
    return dict(page.evaluate(_READ, encoded))
