"""What the benchmarks share."""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from patchlens.solver.model import Json
from tools.local_server import COMMAND


class Run(NamedTuple):
    result: Json
    seconds: float  # of the whole command, Python's start included
    megabytes: float  # at its peak


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with puzzles/, screenshots/ and tools/")
    return Path(parser.parse_args().data)


def timed(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def cold_solve(data: bytes, *flags: str) -> Run:
    """Runs `patchlens solve` in a new process. A child's peak starts at its parent's size, so call this early."""
    started = time.perf_counter()
    with subprocess.Popen(
        [*COMMAND, "solve", "--json", *flags, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdin and child.stdout
        child.stdin.write(data)
        child.stdin.close()
        result = json.loads(child.stdout.read())
        usage = os.wait4(child.pid, 0)[2]
    return Run(result, time.perf_counter() - started, usage.ru_maxrss / 1024)


def images(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".png", ".jpg"))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
