"""A sign of life on a terminal, while the command waits for one long piece of work."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

TICK_SECONDS = 0.5


@contextmanager
def ticking(label: str) -> Iterator[None]:
    """Shows the label and the seconds so far on standard error, and wipes them afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    start, done = time.monotonic(), threading.Event()

    def show() -> str:
        line = f"{label}, {time.monotonic() - start:.0f} s"
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        return line

    def tick() -> None:
        line = show()
        while not done.wait(TICK_SECONDS):
            line = show()
        print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)

    (thread := threading.Thread(target=tick, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
