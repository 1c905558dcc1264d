"""Makes a class's sheets, pencils and scans them, and checks them."""

import argparse
import base64
import io
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.measuring import run
from benchmarks.pupils.sheets import Kind, Sheet, simulate
from patchlens.render.paper import layout
from patchlens.render.paper.jpeg import Jpeg
from patchlens.render.pdf import Page, write_pdf
from patchlens.render.scene import box
from patchlens.solver.model import Puzzle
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


def class_of(seed: int) -> list[Sheet]:
    made, rng = run([*COMMAND, *GENERATE, "--seed", str(seed)]).output.splitlines(), Random(seed)
    return [simulate(Puzzle.from_dict(json.loads(line)), Kind(pupil), rng) for line, pupil in zip(made, cycle(PUPILS))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    sheets, counts = class_of(parser.parse_args().seed), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        write_scans(scans := Path(folder) / "scans.pdf", (sheet.picture for sheet in sheets))
        lines = run([*COMMAND, "check", "--json", "--timeout", "120", scans]).output.splitlines()
    for line in map(json.loads, lines):
        truth, work = sheets[line["page"] - 1].label["work"], line["work"] or "unread"
        counts["true" if work == truth else work if work in ("unsure", "unread") else "untrue"] += 1
        if work != truth:
            print(f"page {line['page']}: {work}, but it is {truth}")
    print(", ".join(f"{counts[kind]} {kind}" for kind in ("true", "unsure", "unread", "untrue")))
    return int(counts["true"] < len(sheets) - 1 or counts["unread"] + counts["untrue"] > 0)


if __name__ == "__main__":
    sys.exit(main())
