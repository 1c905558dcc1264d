"""A first visit, then twenty visitors who upload at once, ten times over: python -m benchmarks.server DATA"""

import json
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil

from benchmarks.measuring import data_folder, images, row
from patchlens import Puzzle
from tools.browser import chromium
from tools.local_server import running

VISITORS, ROUNDS = 20, 10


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
        page.locator("#samples img").first.wait_for()
        page.wait_for_load_state("networkidle")
        sizes = page.evaluate(script)
    row("First load: requests", "Uncompressed", "Sent")
    row(len(sizes), *(f"{sum(column) / 1e6:.2f} MB" for column in zip(*sizes, strict=True)))


def main() -> None:
    folder = data_folder(__doc__) / "screenshots"
    files = (images(folder / "linkedin") + images(folder / "other-apps"))[:VISITORS]
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, ThreadPoolExecutor(VISITORS) as pool:
        first_load(server.url)
        row("Uploads", "Right", "Seconds for all twenty", "Server's memory")
        for done in range(1, ROUNDS + 1):
            started = time.perf_counter()
            right = sum(pool.map(partial(visit, server.url), files))
            memory = psutil.Process(server.pid).memory_info().rss / 2**20
            row(done * VISITORS, f"{right}/{VISITORS}", f"{time.perf_counter() - started:.1f}", f"{memory:.0f} MB")


if __name__ == "__main__":
    main()
