"""Prints the tables of time and memory in docs/benchmarks.md."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path
from random import randrange

from benchmarks.speed.bench import Bench

PARTS = ("waits", "features", "screens", "reading", "solving", "server", "large_images")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with puzzles/, screenshots/ and tools/")
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--seed", type=int, default=randrange(10**6), help="of the inputs (a fresh one)")
    parser.add_argument("--against", default="dedce49", help="the commit that some waits are compared with")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    print(f"Seed {args.seed}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        bench = Bench(args.data.absolute(), Path(folder), args.seed, args.against)
        for part in args.parts:
            print(f"\n## {part} (load {os.getloadavg()[0]:.1f})\n", flush=True)
            import_module(f"benchmarks.speed.{part}").measure(bench)


if __name__ == "__main__":
    main()
