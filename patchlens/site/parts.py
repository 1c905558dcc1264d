"""Other people's packages that the app is built from, and how they are fetched."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import platformdirs

from patchlens.solver.errors import InputError


class Part(NamedTuple):
    source: Literal["npm", "pip"]
    name: str
    version: str
    sha256: str
    bundle: str | None = None  # that a Python package travels in


# fmt: off
PARTS = (
    Part("npm", "pyodide", "314.0.8",
         "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"),
    Part("npm", "assemblyscript", "0.28.20",
         "26696c1bbb716bd85a0fbd38c7efbda186c83bc648ba4f78369d432081b4b1cb"),
    Part("npm", "binaryen", "131.0.0-nightly.20260721",
         "ed375d90d259924799147788d66ed70ce6e65454b69df577e09f2c4d17c00f6c"),
    Part("npm", "long", "5.3.2",
         "68033e466773df7d52c9e59341bb729d83716cd920c56460395724456d646b26"),
    Part("pip", "python-sat", "1.9.dev27",
         "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb", "solver"),
    Part("pip", "numpy", "2.6.0rc1",
         "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8", "reader"),
    Part("pip", "beautifulsoup4", "4.15.0",
         "d6f88de62e1d4e38ecb1077eb9724cd0eff29d2a08ca16a401e9b9e93f117cf9", "texts"),
    Part("pip", "typing-extensions", "4.16.0",
         "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8", "texts"),
    Part("pip", "pydyf", "0.13.0",
         "85b28a3af8c35e6fe1415f2b3f1d6851cb3b52f53592c2cda4db9a00a8979677", "printing"),
)
# fmt: on
WHEELS_FOR = ("--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def cache() -> Path:
    return Path(os.environ.get("PATCHLENS_CACHE_DIR") or platformdirs.user_cache_dir("patchlens", appauthor=False))


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError("missing-program", f"Building the site needs {name}; install Node.js, which has node and npm.")


def run(doing: str, command: Sequence[str | Path], folder: Path, advice: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-12:])
        raise InputError("build-failed", f"{doing} failed; {advice}. It said:\n{said}")


def unpack(part: Part, work: Path) -> Path:
    """An npm package goes where node finds it from the work folder."""
    archive = fetched(part)
    if part.source == "pip":
        with zipfile.ZipFile(archive) as wheel:
            wheel.extractall(folder := work / "wheels" / part.name)
        return folder
    folder = work / "node_modules" / part.name
    with tarfile.open(archive) as package:
        for member in package:
            if stream := package.extractfile(member):
                (path := folder / member.name.removeprefix("package/")).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(stream.read())
    return folder


def fetched(part: Part) -> Path:
    """Its archive, checked. pip and npm are used as the user has set them up."""
    kept = cache() / "parts" / f"{part.name}-{part.version}"
    if kept.exists() and _sha256(kept) == part.sha256:
        return kept
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        doing = f"Fetching {part.name} with {part.source}"
        run(doing, _fetching(part), Path(folder), "check the network and try again")
        (archive,) = Path(folder).iterdir()
        if _sha256(archive) != part.sha256:
            message = f"The {part.name} {part.version} that {part.source} fetched is not the expected file"
            raise InputError("build-failed", f"{message}; check which registry {part.source} uses.")
        return archive.replace(kept)


def _fetching(part: Part) -> list[str]:
    if part.source == "npm":
        return [program("npm"), "pack", "--ignore-scripts", f"{part.name}@{part.version}"]
    return [sys.executable, "-m", "pip", "download", "--no-deps", *WHEELS_FOR, f"{part.name}=={part.version}"]


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
