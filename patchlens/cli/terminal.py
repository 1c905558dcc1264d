"""Text for a terminal: a user's words made harmless, and a sign of life while the command waits."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

TICK_SECONDS = 0.5


def printable(text: str) -> str:
    """The text on one line, without the escape codes that a file's name may hold."""
    return "".join(sign if sign.isprintable() else " " for sign in text)


@contextmanager
def showing(line: str) -> Iterator[None]:
    """Shows the line on standard error, and wipes it afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    print(f"\r{line}", end="\r", file=sys.stderr, flush=True)  # what a pipe's other end prints goes over it
    try:
        yield
    finally:
        _wipe(line)


def _wipe(line: str) -> None:
    print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)


@contextmanager
def ticking(label: str, after: float = 0) -> Iterator[None]:
    """`after` so many seconds, shows the label and the seconds so far on standard error. It wipes them afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    start, done = time.monotonic(), threading.Event()

    def show() -> str:
        line = f"{label}, {time.monotonic() - start:.0f} s"
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        return line

    def tick() -> None:
        if after and done.wait(after):
            return
        line = show()
        while not done.wait(TICK_SECONDS):
            line = show()
        _wipe(line)

    (thread := threading.Thread(target=tick, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
