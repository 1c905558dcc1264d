"""Runs the page on a free loopback port, for tests, benchmarks and pictures."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

COMMAND = (sys.executable, "-m", "patchlens")


class Server(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(
    data: Path, command: Sequence[str] = COMMAND, *, errors: IO[bytes] | None = None, **environment: str
) -> Iterator[Server]:
    port = free_port()
    process = subprocess.Popen(
        [*command, "--no-browser", "--port", str(port)],
        cwd=data,
        env={**os.environ, "PATCHLENS_DATA_DIR": str(data), **environment},
        stdout=subprocess.DEVNULL,
        stderr=errors,
    )
    try:
        url = f"http://127.0.0.1:{port}/"
        for _ in range(600):
            with suppress(OSError), urllib.request.urlopen(f"{url}_stcore/health", timeout=30):
                break
            if process.poll() is not None:
                raise RuntimeError("the server stopped before it answered")
            time.sleep(0.1)
        yield Server(url, process.pid)
    finally:
        process.terminate()
        process.wait()
