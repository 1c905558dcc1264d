"""Twenty visitors upload at once, ten times over, on loopback: python -m benchmarks.server DATA"""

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
from tools.local_server import running

VISITORS, ROUNDS = 20, 10


def visit(url: str, path: Path) -> bool:
    """Makes the page's two requests, and says whether this visitor got their own board, solved."""
    with urllib.request.urlopen(f"{url}api/read", path.read_bytes(), 60) as response:
        puzzle = json.load(response)["puzzle"]
    with urllib.request.urlopen(f"{url}api/solve", json.dumps({"puzzle": puzzle}).encode(), 60) as response:
        solved = bool(json.load(response)["patches"])
    return solved and Puzzle.from_dict(puzzle) == Puzzle.from_dict(json.loads(path.with_suffix(".json").read_text()))


def main() -> None:
    folder = data_folder(__doc__) / "screenshots"
    files = (images(folder / "linkedin") + images(folder / "other-apps"))[:VISITORS]
    row("Uploads", "Right", "Seconds for all twenty", "Server's memory")
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, ThreadPoolExecutor(VISITORS) as pool:
        for done in range(1, ROUNDS + 1):
            started = time.perf_counter()
            right = sum(pool.map(partial(visit, server.url), files))
            memory = psutil.Process(server.pid).memory_info().rss / 2**20
            row(done * VISITORS, f"{right}/{VISITORS}", f"{time.perf_counter() - started:.1f}", f"{memory:.0f} MB")


if __name__ == "__main__":
    main()
