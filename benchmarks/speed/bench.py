"""What the parts of the benchmark share. Each thing is made when it is first needed."""

import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.classroom import class_of, write_scans
from benchmarks.measuring import images
from patchlens.site.build import build_site

REPOSITORY = Path(__file__).parents[2]


@dataclass
class Bench:
    data: Path
    folder: Path  # for all that is made
    seed: int
    against: str  # a commit

    @cached_property
    def reference(self) -> dict[str, str]:
        """The environment in which the command is that commit's."""
        (tree := self.folder / "reference").mkdir()
        archive = subprocess.check_output(["git", "archive", self.against], cwd=REPOSITORY)
        subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
        return {"PYTHONPATH": str(tree)}

    @cached_property
    def site(self) -> Path:
        """A folder with the static app in app/."""
        build_site(self.folder / "www" / "app")
        return self.folder / "www"

    @cached_property
    def screenshots(self) -> list[bytes]:
        return [path.read_bytes() for path in images(self.data / "screenshots" / "linkedin")]

    @cached_property
    def photos(self) -> list[Path]:
        """Simulated ones: four of every hardship, which their names begin with."""
        command = [sys.executable, str(self.data / "tools" / "paper.py"), "--count", "4", "--seed", str(self.seed)]
        subprocess.run([*command, "--out", self.folder / "paper"], check=True, capture_output=True)
        return images(self.folder / "paper")

    @cached_property
    def sheets(self) -> list[bytes]:
        """A class's scans."""
        return [sheet.picture for sheet in class_of(self.seed)]

    def scans(self, pages: int) -> Path:
        """A PDF of those, over and over."""
        if not (path := self.folder / f"scans-{pages}.pdf").exists():
            write_scans(path, (self.sheets * pages)[:pages])
        return path
