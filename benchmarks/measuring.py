"""What the benchmarks share."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from patchlens.solver.model import Json
from tools.local_server import COMMAND

# A child's peak memory starts at its parent's size, so a small process stands between.
LAUNCHER = """import os, sys, time
started = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
figures = time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
print("\\n", *figures, os.waitstatus_to_exitcode(status), file=sys.stderr)"""


class Run(NamedTuple):
    output: bytes
    seconds: float  # of the whole command, Python's start included
    processor: float  # seconds, in all its processes
    megabytes: float  # of the largest of them, at its peak
    status: float


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with puzzles/, screenshots/ and tools/")
    return Path(parser.parse_args().data)


def timed(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def run(
    command: Sequence[str | Path],
    given: bytes = b"",
    *,
    environment: Mapping[str, str] = {},
    folder: Path | None = None,
) -> Run:
    launch = [sys.executable, "-S", "-c", LAUNCHER, *command]
    done = subprocess.run(
        launch, input=given, capture_output=True, env={**os.environ, **environment}, cwd=folder, check=True
    )
    return Run(done.stdout, *map(float, done.stderr.split()[-4:]))


def cold_solve(data: bytes, *flags: str) -> Run:
    return run([*COMMAND, "solve", "--json", *flags, "-"], data)


def load(data: Path, name: str) -> list[Json]:
    return [json.loads(line) for line in (data / "puzzles" / f"{name}.jsonl").read_text().splitlines()]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.{seconds < 0.01:d}f} ms"


def images(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".png", ".jpg"))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
