"""Has the app on the device read a file, by the call that its page makes, in any engine."""

import base64

from playwright.sync_api import Page

from patchlens.solver.model import Json
from tools.driven import Driven

# A promise of the page's own `ask`. In Firefox, an import by the driver's script would load a second copy of it.
PAGES_ASK = """new Promise((resolve) => {
    window.lend = resolve;
    const server = new URL("../web/core/requests.js", document.querySelector('script[src$="/host.js"]').src);
    const source = `import { ask } from "${server}"; lend(ask)`;
    const src = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
})"""
_READ = f"""async (encoded) => {{
    const ask = await {PAGES_ASK};
    const file = new Blob([Uint8Array.from(atob(encoded), (sign) => sign.charCodeAt(0))]);
    const started = performance.now();
    const reply = await ask("read?alone=1", file).catch((error) => ({{ error: error.message }}));
    return {{ ...reply, seconds: (performance.now() - started) / 1000 }};
}}"""


def read_on_device(page: Page | Driven, data: bytes) -> Json:
    """The `read` handler's reply or an `error`, with the `seconds` that the page waited for it."""
    encoded = base64.b64encode(data).decode()
    if isinstance(page, Driven):
        return dict(page.run(f"return ({_READ})(arguments[0])", encoded))
    return dict(page.evaluate(_READ, encoded))
