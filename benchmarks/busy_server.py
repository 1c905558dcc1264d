"""Quick requests beside slow ones, and the largest uploads at once: python -m benchmarks.busy_server"""

import json
import statistics
import tempfile
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.large_images import largest
from benchmarks.measuring import row, timed
from patchlens.solver.model import Json
from patchlens.ui.handlers.library import charts, screenshots
from tools.local_server import Server, running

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


def megabytes(server: Server, field: str) -> int:
    return int(Path(f"/proc/{server.pid}/status").read_text().split(f"{field}:")[1].split()[0]) // 1024


def main() -> None:
    image = largest("WebP")
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as server, ThreadPoolExecutor(32) as pool:
        post(server, "read", QUICK["read"])
        waits(server, "nothing")
        before = megabytes(server, "VmRSS")
        answers = pool.map(lambda _: post(server, "read", image), range(LARGE_UPLOADS))
        read = sum(bool(answer.get("boards")) for answer in answers)
        memory = f"{before} MB before, {megabytes(server, 'VmHWM')} at the peak, {megabytes(server, 'VmRSS')} after"
        row(f"{LARGE_UPLOADS} of the largest WebP at once", f"{read} read; {memory}")
        enough = threading.Event()
        slow = [pool.submit(keep_busy, server, enough) for _ in range(SLOW_REQUESTS)]
        try:
            time.sleep(2)
            waits(server, f"{SLOW_REQUESTS} slow requests")
            row("Slow clients still asking at the end", sum(not client.done() for client in slow))
        finally:
            enough.set()


if __name__ == "__main__":
    main()
