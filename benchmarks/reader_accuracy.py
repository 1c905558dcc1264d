"""Scores the reader with the data folder's own scripts: python -m benchmarks.reader_accuracy DATA [PART...]"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageEnhance

from benchmarks.measuring import images, row
from tools.local_server import COMMAND

SEED = "2026"  # of the invented apps and the degradations
LATER_SEED = "2031"  # of the accidents and the stuck players
SECOND_PAPER_SEED = "2047"
FRESH_SHEETS_SEED = "2179"  # change it once its sheets have been looked at
FRESH_APPS_SEED = "2131"  # likewise, of the unfamiliar apps


@dataclass
class Bench:
    data: Path
    scratch: Path

    def real(self, name: str = "") -> Path:
        return self.data / "screenshots" / name

    @cached_property
    def invented(self) -> Path:
        return self.invent("invented apps", "--seed", SEED)

    def invent(self, name: str, *flags: str, painter: str = "invented_apps") -> Path:
        call = [sys.executable, "-m", f"benchmarks.{painter}", str(self.scratch / name), *flags]
        subprocess.run(call, check=True, stdout=subprocess.DEVNULL)
        return self.scratch / name

    def tool(self, name: str, *arguments: object) -> list[str]:
        call = [sys.executable, str(self.data / "tools" / f"{name}.py"), *map(str, arguments)]
        return subprocess.run(call, stdout=subprocess.PIPE, text=True).stdout.splitlines()

    def score(self, folder: Path, *flags: str, scorer: str = "score", lines: int = 1) -> None:
        """Prints the scorer's last lines, and names each miss on standard error."""
        said = self.tool(scorer, folder, "--command", shlex.join(COMMAND), *flags)
        print(*(line for line in said[:-lines] if " exact, " not in line), sep="\n", file=sys.stderr)
        for line in said[-lines:]:
            row(folder.name, *flags, line)

    def clean(self) -> None:
        for folder in (*map(self.real, ("linkedin", "other-apps", "fresh", "not-puzzles")), self.invented):
            self.score(folder)

    def engines(self) -> None:
        for folder in (self.real("linkedin"), self.real("other-apps"), self.invented):
            for ocr in ("builtin", "tesseract"):
                self.score(folder, f"--flags=--ocr {ocr}")

    def degraded(self) -> None:
        for folder, each in ((self.real("linkedin"), 12), (self.real("other-apps"), 12), (self.invented, 4)):
            out = self.scratch / f"{folder.name}, degraded"
            self.tool("degrade", folder, "--out", out, "--seed", SEED, "--each", each)
            self.score(out)

    def accidents(self) -> None:
        out = self.scratch / "accidents"
        self.tool("accidents", self.real("linkedin"), self.real("other-apps"), "--out", out, "--seed", LATER_SEED)
        self.score(out, "--by=variant", lines=11)

    def bright(self) -> None:
        for gain in (1.2, 1.5):
            (out := self.scratch / f"linkedin at {gain} times the brightness").mkdir()
            for path in images(self.real("linkedin")):
                ImageEnhance.Brightness(Image.open(path).convert("RGB")).enhance(gain).save(out / f"{path.stem}.png")
                shutil.copy(path.with_suffix(".json"), out)
            self.score(out)

    def played(self) -> None:
        stuck = self.invent("invented apps, stuck", "--seed", LATER_SEED, "--stuck", "--count", "60")
        for folder in (self.real(), stuck):
            self.score(folder, scorer="score_played")

    def pages(self) -> None:
        self.score(self.data / "pages", scorer="score_pages")

    def photos(self) -> None:
        self.score(self.data / "photos", scorer="score_photos")

    def paper(self) -> None:
        folders = [self.scratch / "paper", self.scratch / "paper, second seed"]
        self.tool("paper", "--out", folders[0])
        self.tool("paper", "--out", folders[1], "--seed", SECOND_PAPER_SEED)
        for folder in (*folders, self.data / "faults"):
            self.score(folder)
            self.score(folder, scorer="score_played")

    def sheets(self) -> None:
        simulated = self.invent("simulated pupils", "--seed", FRESH_SHEETS_SEED, "--count", "600", painter="pupils")
        for folder in (self.data / "sheets", simulated):
            self.score(folder, scorer="score_work")

    def unfamiliar(self) -> None:
        flags = "--unfamiliar", "--seed", FRESH_APPS_SEED
        sound = self.invent("unfamiliar apps", *flags, "--count", "300")
        self.score(sound)
        for folder in (sound, self.invent("unfamiliar apps, stuck", *flags, "--stuck", "--count", "60")):
            self.score(folder, scorer="score_played")


PARTS = (
    "clean",
    "played",
    "pages",
    "photos",
    "paper",
    "sheets",
    "unfamiliar",
    "bright",
    "accidents",
    "degraded",
    "engines",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder with screenshots/, photos/, faults/, pages/, sheets/ and tools/"
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.data, Path(scratch))
        for part in args.parts or PARTS:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
