"""Take the README's picture of the page: python -m tools.make_picture"""

import tempfile
from pathlib import Path

from tools.browser import chromium
from tools.local_server import running

ROOT = Path(__file__).parent.parent


def main() -> None:
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(server.url)
        page.get_by_role("button", name="Patches, light").click()
        page.get_by_text("Difficulty:").wait_for()
        page.screenshot(path=ROOT / "docs" / "page.png", clip={"x": 0, "y": 0, "width": 1280, "height": 626})


if __name__ == "__main__":
    main()
