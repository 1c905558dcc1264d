"""Makes a class's sheets, pencils and scans them, and checks them. Then the time and memory of 20 and 200 pages."""

import argparse
import base64
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.measuring import row
from benchmarks.pupils.sheets import Kind, simulate
from patchlens.render.paper import layout
from patchlens.render.paper.jpeg import Jpeg
from patchlens.render.pdf import Page, write_pdf
from patchlens.render.scene import box
from patchlens.solver.model import Json, Puzzle
from tools.local_server import COMMAND

GENERATE = ("generate", "--game", "shikaku", "--size", "8x8", "--numbers", "3,4,6,8,9,12", "--count", "28")
PUPILS = ("done", "done", "part-done", "misplaced", "done", "l-shape", "part-done", "done", "untouched")


def write_scans(path: Path, scans: Iterable[bytes]) -> None:
    size, store, pages = layout.PAPERS["a4"], io.BytesIO(), []
    for scan in scans:
        pages.append(page := Page(size[1]))
        page.photo(Jpeg(base64.b64encode(scan).decode(), store), box(0, 0, *size), box(0, 0, *size))
        page.bookmarks.append("Scan")
    with path.open("wb") as file:
        write_pdf({"": pages}, size, file, "Scans")


def prepare(puzzles: list[Puzzle], seed: int, folder: Path, lengths: list[int]) -> list[str]:
    """Writes a PDF of each length, and gives the sheets' true verdicts."""
    rng = Random(seed)
    sheets = [simulate(puzzle, Kind(pupil), rng) for puzzle, pupil in zip(puzzles, cycle(PUPILS))]
    for length in lengths:
        write_scans(folder / f"{length}.pdf", islice(cycle(sheet.picture for sheet in sheets), length))
    return [sheet.label["work"] for sheet in sheets]


def run(*arguments: str | Path) -> tuple[list[Json], float, float, float]:
    """The command's lines, its seconds by the clock and of processor time, and the peak MB of its largest process."""
    started = time.perf_counter()
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        lines = [json.loads(line) for line in child.stdout or ()]
        usage = os.wait4(child.pid, 0)[2]
    return lines, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pages", type=int, nargs="*", default=[20, 200], help="the lengths that are timed")
    args = parser.parse_args()
    made, seconds, processor, _ = run(*GENERATE, "--seed", str(args.seed))
    puzzles = list(map(Puzzle.from_dict, made))
    print(f"{len(set(puzzles))} different boards in {seconds:.2f} s ({processor:.2f} s of processor time)")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with ProcessPoolExecutor(1) as painter:  # so that this process, where a child's peak starts, stays small
            truths = painter.submit(prepare, puzzles, args.seed, folder, [len(puzzles), *args.pages]).result()
        counts, check = Counter[str](), ("check", "--json", "--timeout", "120")
        for line in run(*check, folder / f"{len(puzzles)}.pdf")[0]:
            truth, work = truths[line["page"] - 1], line["work"] or "unread"
            counts["true" if work == truth else work if work in ("unsure", "unread") else "untrue"] += 1
            if work != truth:
                print(f"page {line['page']}: {work}, but it is {truth}")
        print(", ".join(f"{counts[kind]} {kind}" for kind in ("true", "unsure", "unread", "untrue")), flush=True)
        row("Pages", "Seconds", "Of processor time", "Peak MB")
        for length in args.pages:
            figures = run(*check, folder / f"{length}.pdf", "--out", folder / "marked.pdf")[1:]
            row(length, *(f"{figure:.0f}" for figure in figures))
    return int(counts["true"] < len(puzzles) - 1 or counts["unread"] + counts["untrue"] > 0)


if __name__ == "__main__":
    sys.exit(main())
