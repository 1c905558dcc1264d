"""The app on the device: its download, start, speed, memory and answers. python -m benchmarks.device DATA"""

import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

import patchlens
from benchmarks.measuring import data_folder, images, row, timed
from patchlens.site.build import build_site
from patchlens.site.packages import PARTS, unpack
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Json
from tools.browser import chromium, chromium_path
from tools.device_reading import read_on_device
from tools.driven import Driven
from tools.firefox import started_firefox
from tools.static_host import Host, hosting
from tools.webkit import started_webkit

STARTS = 7
PATIENCE = 120  # seconds
COMPARED = ("puzzle", "played", "mistakes", "unfinished", "status", "patches")
READY = "patchlens:read-ready"
BARE_PAGE = f'<script>new Worker("bare.js", {{type: "module"}}).onmessage = () => performance.mark("{READY}")</script>'
BARE_WORKER = 'import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs"; await loadPyodide(); postMessage(0);'
UNDRIVEN = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
VISIT = """<iframe src="app/" width="390" height="664"></iframe><script type="module">
async function find(selector, test) {
  for (;;) {
    const element = frames[0].document.querySelector("[data-ready]")?.shadowRoot.querySelector(selector);
    if (element && test(element)) return element;
    await new Promise((resume) => setTimeout(resume, 100));
  }
}
const [picker, transfer] = [await find("#file", () => true), new frames[0].DataTransfer()];
transfer.items.add(new frames[0].File([await (await fetch("screenshot")).blob()], "screenshot"));
Object.assign(picker, { files: transfer.files }).dispatchEvent(new Event("change"));
await find("#board svg", (board) => board.checkVisibility());
await frames[0].navigator.serviceWorker.ready;
fetch("done");
</script>"""


def download(site: Path) -> None:
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    sizes = sum(map(len, files)), sum(min(len(data), len(gzip.compress(data))) for data in files)
    row("Download, everything", f"{sizes[1] / 1e6:.1f} MB gzipped", f"{sizes[0] / 1e6:.1f} MB as it lies")


def wait_until_ready(page: Page) -> float:
    """Seconds since the visit began."""
    script = """(name) => new Promise((resolve) => new PerformanceObserver((marks) => {
        for (const mark of marks.getEntriesByName(name)) resolve(mark.startTime / 1000);
    }).observe({ type: "mark", buffered: true }))"""
    return float(page.evaluate(script, READY))


def start(browser: Browser, app: str, bare: str) -> None:
    """First visits, in turns."""
    times: dict[str, list[float]] = {app: [], bare: []}
    for url in [app, bare] * STARTS:
        with browser.new_context() as profile:
            (page := profile.new_page()).goto(url, wait_until="commit")
            times[url].append(wait_until_ready(page))
    ours, theirs = map(median, times.values())
    row("Until it can read", f"{ours:.2f} s", f"bare Pyodide {theirs:.2f} s", f"ratio {ours / theirs:.2f}")


def speed(page: Page, folder: Path) -> None:
    """In turns. The app's time includes the preview and the board's picture, which the native call does not make."""
    files = [path.read_bytes() for path in images(folder)]
    first = read_on_device(page, files[0])["seconds"]
    patchlens.solve_screenshot(files[0])
    turns = [
        [(read_on_device(page, data)["seconds"], timed(patchlens.solve_screenshot, data)) for _ in range(3)]
        for data in files
    ]
    ours, native = (1000 * median(median(turn[side] for turn in own) for own in turns) for side in (0, 1))
    row("LinkedIn median", f"{ours:.0f} ms", f"native {native:.0f} ms", f"ratio {ours / native:.1f}")
    row("The first reading after the start", f"{1000 * first:.0f} ms")


def peak_megabytes(host: Host, page: str) -> float:
    """Of the largest renderer, which holds the page and its workers, once the page has asked for /done.

    Chromium runs undriven, as a driver's inspector keeps a copy of every response in that process.
    """
    host.asked.clear()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*UNDRIVEN.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        browser = psutil.Popen([str(chromium_path()), *flags, host.url + page], stderr=subprocess.DEVNULL)
        try:
            deadline = Deadline(PATIENCE)
            while "GET /done" not in host.asked:
                deadline.check()
                time.sleep(0.1)
            renderers = [child for child in browser.children(True) if "--type=renderer" in " ".join(child.cmdline())]
            statuses = "".join(Path(f"/proc/{child.pid}/status").read_text() for child in renderers)
        finally:
            browser.terminate()
            browser.wait()
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) / 1024


def memory(host: Host, root: Path, phones: list[Path]) -> None:
    """A first visit in a new browser for each. The figure includes the browser's own code, as an empty tab's does."""
    (root / "empty.html").write_text('<script>fetch("done")</script>')
    (root / "visit.html").write_text(VISIT)
    peaks = []
    for path in phones:
        shutil.copyfile(path, root / "screenshot")
        peaks.append(peak_megabytes(host, "visit.html"))
    empty = peak_megabytes(host, "empty.html")
    row(f"Peak memory, most of {len(phones)} phone screenshots", f"{max(peaks):.0f} MB", f"an empty tab {empty:.0f} MB")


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
        download(root / "app")
        unpack(next(part for part in PARTS if part.name == "pyodide"), root)
        (root / "bare.html").write_text(BARE_PAGE)
        (root / "bare.js").write_text(BARE_WORKER)
        app = f"{host.url}app/"
        memory(host, root, [path for path in pictures if "phone" in path.name][:3])
        with chromium() as browser:
            start(browser, app, f"{host.url}bare.html")
            (page := browser.new_page()).goto(app)
            wait_until_ready(page)
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            speed(page, folder / "linkedin")
            natives = {path: natively(path) for path in (*pictures, *on_paper(data, root / "paper"))}
            agreement("Chromium", page, natives)
        for engine, started in (("WebKit", started_webkit), ("Firefox", started_firefox)):
            with started() as driven:
                driven.open(app)
                agreement(engine, driven, natives)


if __name__ == "__main__":
    main()
