"""The waits that people meet most, each in turns with a yardstick, so that both meet the same machine."""

import base64
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import BrowserContext

import patchlens
from benchmarks.measuring import duration, images, row, run, timed
from benchmarks.speed.bench import Bench
from benchmarks.speed.reading import next_frame
from benchmarks.speed.tabs import HOOKS, REST, first_answer, opened, peak_megabytes, profile, renderers, until_ready
from patchlens.site.packages import PARTS, unpack
from patchlens.solver.deadline import Deadline
from tools.browser import chromium_path
from tools.device_reading import read_on_device
from tools.local_server import COMMAND, running
from tools.static_host import Host, hosting

TURNS = 7
PATIENCE = 120  # seconds
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => performance.mark("patchlens:read-ready")</script>"""
BARE_WORKER = 'import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs"; await loadPyodide(); postMessage(0);'
UNDRIVEN = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
READER = """import patchlens, sys, time
for path in sys.stdin:
    began = time.perf_counter()
    patchlens.solve_screenshot(path.strip())
    print(time.perf_counter() - began, flush=True)"""
VISIT = """<iframe src="app/" width="390" height="664"></iframe><script>
document.querySelector("iframe").onload = async () => {{
  {hooks}
  hooks.view = frames[0];
  await hooks.answered("{screenshot}");
  await frames[0].navigator.serviceWorker.ready;
  setTimeout(() => fetch("done"), {rest});
}}</script>"""


def compare(name: str, turns: Iterable[tuple[float, float]], yardstick: str) -> None:
    """The medians of both, and of their ratio in each turn."""
    pairs = list(turns)
    own, other = (duration(median(times)) for times in zip(*pairs, strict=True))
    row(name, own, f"{other} for {yardstick}", f"{median(ours / theirs for ours, theirs in pairs):.2f}")


def starts(bench: Bench, host: Host) -> None:
    unpack(next(part for part in PARTS if part.name == "pyodide"), bench.site)
    run([*COMMAND, "site", str(bench.site / "other")], environment=bench.reference, folder=bench.folder)
    (bench.site / "bare.html").write_text(BARE_PAGE)
    (bench.site / "bare.js").write_text(BARE_WORKER)
    app, screenshots = f"{host.url}app/", bench.screenshots[:: len(bench.screenshots) // TURNS]

    def turn(browser: BrowserContext, screenshot: bytes) -> tuple[float, float]:
        answered = first_answer(browser, app, screenshot)[1]
        with opened(browser, f"{host.url}bare.html") as page:
            return answered, until_ready(page)

    def readings(browser: BrowserContext, screenshot: bytes, pause: int) -> tuple[float, float]:
        with opened(browser, app, "localStorage.clear()") as page:
            until_ready(page)
            page.wait_for_timeout(pause)
            first, *later = (read_on_device(page, screenshot)["seconds"] for _ in range(10))
        return first, median(later[-3:])

    early = []
    for screenshot in screenshots[:3]:
        with profile() as browser:
            early.append([turn(browser, screenshot) for _ in range(2)])
    for name, turns in zip(("first", "second"), zip(*early, strict=True), strict=True):
        compare(f"The app's {name} start, to its first answer", turns, "bare Pyodide's")
    with profile() as browser:
        turns = tuple(turn(browser, screenshot) for screenshot in [*screenshots[:2], *screenshots])
        compare("A later start", turns[2:], "bare Pyodide's")
        both = [[first_answer(browser, url, data)[1] for url in (app, f"{host.url}other/")] for data in screenshots]
        compare("The same", ((ours, theirs) for ours, theirs in both[1:]), bench.against)
        for name, pause in (("Its first reading, asked for at once", 0), ("The same, three seconds later", 3000)):
            compare(name, (readings(browser, screenshot, pause) for screenshot in screenshots), "a warm one")
        until_ready(page := opened(browser, app))
        warm = [
            (read_on_device(page, data)["seconds"], timed(patchlens.solve_screenshot, data))
            for data in bench.screenshots * 12
        ]
        compare("A warm reading in the app", warm[2 * len(bench.screenshots) :], "the library")


def served(bench: Bench) -> None:
    theirs = running(bench.folder, COMMAND, errors=None, **bench.reference)
    with running(bench.folder) as own, theirs as other, profile() as browser:
        _, *turns = (
            [first_answer(browser, server.url, screenshot) for server in (own, other)]
            for screenshot in bench.screenshots[: 1 + TURNS]
        )
    for step, name in enumerate(
        ("The served page, on a later visit, until it takes a screenshot", "The same, to its answer")
    ):
        compare(name, ((ours[step], theirs[step]) for ours, theirs in turns), bench.against)


def warm_reading(bench: Bench) -> None:
    def reader(environment: dict[str, str]) -> subprocess.Popen[str]:
        call, pipe = [sys.executable, "-c", READER], subprocess.PIPE
        return subprocess.Popen(
            call, stdin=pipe, stdout=pipe, text=True, env=os.environ | environment, cwd=bench.folder
        )

    def seconds(process: subprocess.Popen[str], path: Path) -> float:
        assert process.stdout
        print(path, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    paths = images(bench.data / "screenshots" / "linkedin")
    with reader({}) as own, reader(bench.reference) as other:
        turns = [(seconds(own, path), seconds(other, path)) for path in paths * (1 + TURNS)]
    compare("A warm reading by the library", turns[len(paths) :], bench.against)


def checking(bench: Bench) -> None:
    def once(name: str, environment: dict[str, str]) -> tuple[float, float]:
        command = [*COMMAND, "check", str(bench.scans(20)), "--timeout", "120", "--out", name]
        return run(command, environment=environment, folder=bench.folder)[1:3]

    turns = [(once(f"own-{turn}.pdf", {}), once(f"other-{turn}.pdf", bench.reference)) for turn in range(TURNS)]
    for kind, name in enumerate(("`check --out`, 20 pages", "The same, in processor time")):
        compare(name, ((ours[kind], theirs[kind]) for ours, theirs in turns), bench.against)


def bent_page(bench: Bench) -> None:
    bent, flat = (
        [next_frame(path.read_bytes(), 5) for path in bench.photos if path.name.startswith(kinds)]
        for kinds in (("bent", "folded"), ("flat", "slanted"))
    )
    turns = ((timed(one), timed(other)) for one, other in zip(bent * TURNS, flat * TURNS, strict=True))
    compare("The next frame of a bent or folded page", turns, "a flat one")


def visit_megabytes(host: Host, page: str, folder: str) -> float:
    """The peak of the tab's process, once the page has asked for /done.

    Chromium runs undriven, as a driver's inspector keeps a copy of every response in that process. The peak is asked
    for all along, as the system's own record of it can fall short by the end.
    """
    host.asked.clear()
    flags = [*UNDRIVEN.split(), f"--user-data-dir={folder}", *["--no-sandbox"] * (os.geteuid() == 0)]
    browser = psutil.Popen([str(chromium_path()), *flags, host.url + page], stderr=subprocess.DEVNULL)
    try:
        deadline, peak = Deadline(PATIENCE), 0.0
        while not peak or "GET /done" not in host.asked:
            deadline.check()
            time.sleep(0.05)
            peak = max(peak, peak_megabytes(renderers(browser)))
        return peak
    finally:
        browser.terminate()
        browser.wait()


def footprint(bench: Bench, host: Host) -> None:
    files = [path.read_bytes() for path in (bench.site / "app").rglob("*") if path.is_file()]
    row(
        "The app's download, gzipped", f"{sum(min(len(data), len(gzip.compress(data))) for data in files) / 1e6:.1f} MB"
    )
    (bench.site / "empty.html").write_text('<script>fetch("done")</script>')
    peaks = []
    for path in sorted(bench.data.glob("screenshots/[lo]*/*phone*g"))[:3]:
        visit = VISIT.format(hooks=HOOKS, rest=REST, screenshot=base64.b64encode(path.read_bytes()).decode())
        (bench.site / "visit.html").write_text(f"<script>localStorage.clear()</script>{visit}")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            peaks.append([visit_megabytes(host, page, folder) for page in ("empty.html", "visit.html", "visit.html")])
    empty, first, later = map(max, zip(*peaks, strict=True))
    row(
        "Its peak memory: a first visit; a later one",
        f"{first:.0f} MB; {later:.0f} MB",
        f"{empty:.0f} MB for an empty tab",
    )


def measure(bench: Bench) -> None:
    row("Wait", "Time", "In turns with", "Ratio")
    with hosting(bench.site) as host:
        starts(bench, host)
        served(bench)
        warm_reading(bench)
        checking(bench)
        bent_page(bench)
        footprint(bench, host)
