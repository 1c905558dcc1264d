"""Scores the reader on real, invented and degraded screenshots: python -m benchmarks.reader_accuracy DATA"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import data_folder, row
from tools.local_server import COMMAND

SEED = "2026"  # of the invented apps and the degradations; none of the reader's thresholds was set on it


def main() -> None:
    data = data_folder(__doc__)

    def score(name: str, folder: Path, ocr: str = "auto") -> None:
        call = [sys.executable, str(data / "tools" / "score.py"), str(folder), "--command", shlex.join(COMMAND)]
        lines = subprocess.run([*call, f"--flags=--ocr {ocr}"], capture_output=True, text=True).stdout.splitlines()
        print(*(line for line in lines if line.startswith(("missed", "CONFIDENTLY"))), sep="\n", file=sys.stderr)
        row(name, ocr, lines[-1].removeprefix("all").strip())

    with tempfile.TemporaryDirectory() as scratch:
        invented = Path(scratch, "invented apps")
        subprocess.run([sys.executable, "-m", "benchmarks.invented_apps", invented, "--seed", SEED], check=True)
        score("not-puzzles", data / "screenshots" / "not-puzzles")
        for folder, each in ((data / "screenshots/linkedin", 12), (data / "screenshots/other-apps", 12), (invented, 4)):
            for ocr in ("auto", "builtin", "tesseract"):
                score(folder.name, folder, ocr)
            degraded = Path(scratch, f"{folder.name}, degraded")
            flags = ["--out", str(degraded), "--seed", SEED, "--each", str(each)]
            subprocess.run([sys.executable, data / "tools" / "degrade.py", folder, *flags], check=True)
            score(degraded.name, degraded)


if __name__ == "__main__":
    main()
