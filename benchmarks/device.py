"""Whether the app on the device gives the command's answers: python -m benchmarks.device DATA"""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

import patchlens
from benchmarks.measuring import data_folder, images, row
from patchlens.site.build import build_site
from patchlens.solver.model import Json
from tools.browser import chromium
from tools.device_reading import read_on_device
from tools.driven import Driven
from tools.firefox import started_firefox
from tools.static_host import hosting
from tools.webkit import started_webkit

COMPARED = ("puzzle", "played", "mistakes", "unfinished", "status", "patches")
STARTS = ("from scratch", "from the snapshot")


def agrees(reply: Json, native: Json) -> bool:
    answers = [board["answer"] for board in reply.get("boards", [])]
    if native["status"] == "error" or len(answers) != native["boards"]:
        return native["status"] == "error" and not answers
    answer = answers[native["board"] - 1]
    return all(answer[key] == native[key] for key in COMPARED) and bool(answer["doubts"]) == bool(native["doubts"])


def agreement(engine: str, page: Page | Driven, natives: dict[Path, Json]) -> None:
    differing = [
        path.name for path, native in natives.items() if not agrees(read_on_device(page, path.read_bytes()), native)
    ]
    row(f"The same as the command, {engine}", f"{len(natives) - len(differing)}/{len(natives)}", *differing)


def natively(path: Path) -> Json:
    try:
        return patchlens.solve_screenshot(path).to_dict()
    except patchlens.InputError:
        return {"status": "error"}


def on_paper(data: Path, scratch: Path) -> list[Path]:
    """Four simulated photos of each variant, and every fourth real one."""
    command = [sys.executable, str(data / "tools" / "paper.py"), "--out", str(scratch), "--count", "4"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [*images(scratch), *images(data / "photos")[::4]]


def main() -> None:
    folder = (data := data_folder(__doc__)) / "screenshots"
    pictures = sorted(path for path in folder.glob("*/*") if path.suffix not in (".json", ".md"))
    with tempfile.TemporaryDirectory() as name, hosting(root := Path(name)) as host:
        build_site(root / "app")
        app, natives = (
            f"{host.url}app/",
            {path: natively(path) for path in (*pictures, *on_paper(data, root / "paper"))},
        )
        with chromium() as browser:
            page = browser.new_page()
            for start in STARTS:
                page.goto(app)
                page.locator("#frame[data-ready]").wait_for()
                agreement(f"Chromium, {start}", page, natives)
        for engine, started in (("WebKit", started_webkit), ("Firefox", started_firefox)):
            with started() as driven:
                for start in STARTS:
                    driven.open(app)
                    agreement(f"{engine}, {start}", driven, natives)


if __name__ == "__main__":
    main()
