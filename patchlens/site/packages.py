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
    sha256: str  # several, with spaces between, where each system has a file of its own
    bundle: str | None = None  # that a Python package travels in; any other part serves the build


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
    Part("pip", "numpy", "2.6.0",
         "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc", "reader"),
    Part("pip", "charset-normalizer", "3.5.3",
         "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132", "solver"),
    Part("pip", "pydyf", "0.13.0",
         "85b28a3af8c35e6fe1415f2b3f1d6851cb3b52f53592c2cda4db9a00a8979677", "solver"),
)
# For the SAT solver, which is compiled once and then kept.
PYSAT = Part("pip", "python-sat", "1.9.dev27", "d621026f9fed08ff1c1758172d3c4c01bfbd47db5b9b9f1f72739765a9e2fe4a")
PATCH = Part("pip", "patch-ng", "1.19.1", "d45fd47b3f74b48c3e336690341876bb26244a077a06f5f7e6e47c19c15c1ca4")
ZIG = Part("pip", "ziglang", "0.16.0",
           "9fcda73f62b851dd72a54b710ad40a209896db14cfb13649e62191243556342b "  # Linux, x86-64
           "e27d409812b11e0fb89ed0200cf2e55b6464d43f9461553104e4a4f9a94a1fd5 "  # Linux, Arm
           "18e14f6b25678d7b7c65708c82501ee6090fe39ed5c783477d56267af1fa5629 "  # macOS, x86-64
           "b61e5413c49508d9d62e5dcea543e3af491594154d74a00ff52f84ed508260cc "  # macOS, Arm
           "089a16a4eb5a2f45151993342f8fabad24ff1a0723dc146642895c29208a3939")  # Windows, x86-64
# fmt: on
WHEELS = {  # which of a package's wheels each bundle takes
    "solver": ("--python-version=3.14", "--platform=any"),  # pure Python, as an extension would slow the start
    "reader": ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"),
}


def cache() -> Path:
    return Path(os.environ.get("PATCHLENS_CACHE_DIR") or platformdirs.user_cache_dir("patchlens", appauthor=False))


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError("missing-program", f"Building the site needs {name}; install Node.js, which has node and npm.")


def run(doing: str, command: Sequence[str | Path], folder: Path, advice: str, **variables: str) -> None:
    environment = os.environ | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, errors="replace", check=False)
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-12:])
        raise InputError("build-failed", f"{doing} failed; {advice}. It said:\n{said}")


def unpack(part: Part, work: Path) -> Path:
    """Unpacks the package into the work folder. One from npm goes where Node.js will find it."""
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
    """The package's archive, checked against its hash. pip or npm fetches it, as the user has set them up."""
    kept = cache() / "parts" / f"{part.name}-{part.version}"
    if kept.exists() and _sha256(kept) in part.sha256.split():
        return kept
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        doing = f"Fetching {part.name} with {part.source}"
        run(doing, _fetching(part), Path(folder), "check the network and try again")
        (archive,) = Path(folder).iterdir()
        if _sha256(archive) not in part.sha256.split():
            message = f"The {part.name} {part.version} that {part.source} fetched is not the expected file"
            raise InputError("build-failed", f"{message}; check which registry {part.source} uses.")
        return archive.replace(kept)


def _fetching(part: Part) -> list[str]:
    if part.source == "npm":
        return [program("npm"), "pack", "--ignore-scripts", f"{part.name}@{part.version}"]
    pip, wanted = [sys.executable, "-m", "pip", "download", "--no-deps"], f"{part.name}=={part.version}"
    if part != PYSAT:
        return [*pip, "--only-binary=:all:", *(WHEELS[part.bundle] if part.bundle else ()), wanted]
    # pip runs a source archive's setup.py, so it must check the hash first. It takes one only from a file.
    (listing := cache() / f"{part.name}.txt").write_text(f"{wanted} --hash=sha256:{part.sha256}", encoding="utf-8")
    return [*pip, f"--no-binary={part.name}", "--requirement", str(listing)]


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
