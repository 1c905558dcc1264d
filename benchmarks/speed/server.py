"""The server: a first visit, twenty visitors at once, and quick requests beside slow ones."""

import json
import statistics
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil

from benchmarks.measuring import images, row, timed
from benchmarks.speed.bench import Bench
from benchmarks.speed.large_images import largest
from benchmarks.speed.tabs import peak_megabytes
from patchlens import Puzzle
from patchlens.solver.model import Json
from patchlens.ui.handlers.library import charts, screenshots
from tools.browser import chromium
from tools.local_server import Server, running

VISITORS, ROUNDS = 20, 10
SLOW_REQUESTS, LARGE_UPLOADS = 20, 3
SLOW = json.dumps({"game": "patches", "size": [100, 100], "difficulty": "hard"}).encode()
QUICK = {"solve": json.dumps({"puzzle": charts()[0]}).encode(), "read": screenshots()[0].read_bytes()}


def post(server: Server, name: str, body: bytes) -> Json:
    with urllib.request.urlopen(f"{server.url}api/{name}", body, 120) as response:
        answer: Json = json.load(response)
    return answer


def keep_busy(server: Server, enough: threading.Event) -> None:
    """A slow request ends at its time limit, so the next one follows it."""
    while not enough.is_set():
        post(server, "generate", SLOW)


def waits(server: Server, beside: str) -> None:
    for name, body in QUICK.items():
        times = [1000 * timed(post, server, name, body) for _ in range(7)]
        row(f"A small {name} beside {beside}", f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def resident(server: Server) -> int:
    return int(psutil.Process(server.pid).memory_info().rss) // 2**20


def visit(url: str, path: Path) -> bool:
    """Makes the page's request, and says whether this visitor got their own board, solved."""
    with urllib.request.urlopen(f"{url}api/read", path.read_bytes(), 60) as response:
        answers = [board["answer"] for board in json.load(response)["boards"]]
    label = Puzzle.from_dict(json.loads(path.with_suffix(".json").read_text()))
    return any(answer["patches"] and Puzzle.from_dict(answer["puzzle"]) == label for answer in answers)


def first_load(url: str) -> None:
    """What a phone fetches for the first screen, by the browser's own count."""
    script = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
        .map((entry) => [entry.decodedBodySize, entry.encodedBodySize])"""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 664})
        page.goto(url)
        page.locator("[data-ready]").wait_for()
        page.wait_for_load_state("networkidle")
        sizes = page.evaluate(script)
    row("First load: requests", "Uncompressed", "Sent")
    row(len(sizes), *(f"{sum(column) / 1e6:.2f} MB" for column in zip(*sizes, strict=True)))


def crowded(bench: Bench) -> None:
    folder = bench.data / "screenshots"
    files = (images(folder / "linkedin") + images(folder / "other-apps"))[:VISITORS]
    with running(bench.folder) as server, ThreadPoolExecutor(VISITORS) as pool:
        first_load(server.url)
        row("Uploads", "Right", "Seconds for all twenty", "Server's memory")
        for done in range(1, ROUNDS + 1):
            started = time.perf_counter()
            right = sum(pool.map(partial(visit, server.url), files))
            row(
                done * VISITORS, f"{right}/{VISITORS}", f"{time.perf_counter() - started:.1f}", f"{resident(server)} MB"
            )


def busy(bench: Bench) -> None:
    image = largest("WebP")
    with running(bench.folder) as server, ThreadPoolExecutor(32) as pool:
        post(server, "read", QUICK["read"])
        waits(server, "nothing")
        before = resident(server)
        answers = pool.map(lambda _: post(server, "read", image), range(LARGE_UPLOADS))
        read = sum(bool(answer.get("boards")) for answer in answers)
        memory = f"{before} MB before, {peak_megabytes([server.pid]):.0f} at the peak, {resident(server)} after"
        row(f"{LARGE_UPLOADS} of the largest WebP at once", f"{read} read; {memory}")
        enough = threading.Event()
        slow = [pool.submit(keep_busy, server, enough) for _ in range(SLOW_REQUESTS)]
        try:
            time.sleep(2)
            waits(server, f"{SLOW_REQUESTS} slow requests")
            row("Slow clients still asking at the end", sum(not client.done() for client in slow))
        finally:
            enough.set()


def measure(bench: Bench) -> None:
    crowded(bench)
    busy(bench)
