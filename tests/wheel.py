import os
import shutil
import subprocess
import sys

from tests.helpers import ROOT

SHIPPED = ("patchlens", "solver", "vision", "ui", "samples")
UNSHIPPED = ("tests", "tools", "training", "benchmarks", "docs", ".ci")


def own_files(folder):
    """Not those behind the links in patchlens/."""
    for parent, folders, names in os.walk(ROOT / folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        yield from (ROOT / parent / name for name in names if name not in SHIPPED)


def build_and_install(work):
    """The wheel, built by way of the source distribution from a copy without symbolic links, as on Windows."""
    tops = [path for path in ROOT.iterdir() if path.is_file()]
    for path in [*tops, *(path for top in SHIPPED + UNSHIPPED for path in own_files(top))]:
        (copy := work / "source" / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", work, work / "source"], check=True)
    (wheel,) = work.glob("*.whl")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", work / "site", wheel], check=True
    )
    return wheel, work / "site"
