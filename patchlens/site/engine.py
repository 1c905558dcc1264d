"""What the worker runs: Pyodide, and bundles of bytecode that this same Pyodide has compiled."""

import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from patchlens.site.parts import PARTS, program, run, unpack

UI = Path(str(files("patchlens.ui")))
DEVICE = UI / "device"
SAMPLES = Path(str(files("patchlens.samples")))
KERNELS = "-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert --use abort="


class Engine(NamedTuple):
    parts: dict[str, bytes]  # which the worker fetches by name
    scripts: dict[str, bytes]  # which it imports
    replies: dict[str, bytes]  # of the handlers that always say the same
    facts: dict[str, Any]  # Pyodide's description of itself, and the bundle that has each package


def build_engine(work: Path) -> Engine:
    """Leaves every part unpacked in the work folder."""
    folders = {part.name: unpack(part, work) for part in PARTS}
    pyodide = folders["pyodide"]
    with ThreadPoolExecutor() as beside:
        kernels = beside.submit(_kernels, work)
        packed = _pack(work, pyodide)
    parts = {"pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(), "kernels.wasm": kernels.result()}
    parts |= _contents(packed / "parts")
    facts = {
        "pyodide": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "bundles": json.loads((packed / "bundles.json").read_bytes()),
    }
    # Not every host knows that .mjs is JavaScript.
    scripts = {f"{name}.js": (pyodide / f"{name}.mjs").read_bytes() for name in ("pyodide", "pyodide.asm")}
    return Engine(parts, scripts, _contents(packed / "replies"), facts)


def _kernels(work: Path) -> bytes:
    shutil.copy(DEVICE / "kernels.ts", work)
    _node("Compiling the kernels", f"node_modules/assemblyscript/bin/asc.js kernels.ts -o kernels.wasm {KERNELS}", work)
    return (work / "kernels.wasm").read_bytes()


def _node(doing: str, arguments: str, work: Path) -> None:
    run(doing, [program("node"), *arguments.split()], work, "it needs Node.js 20 or newer")


def _pack(work: Path, pyodide: Path) -> Path:
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        library.extractall(work / "stdlib")
    # In a clone without symbolic links, these four lie beside the package.
    linked = {name: Path(str(files(f"patchlens.{name}"))) for name in ("samples", "solver", "ui", "vision")}
    own = work / "own" / "patchlens"
    shutil.copytree(Path(__file__).parents[1], own, ignore=shutil.ignore_patterns("__pycache__", "site", *linked))
    for name, folder in linked.items():
        shutil.copytree(folder, own / name, ignore=shutil.ignore_patterns("__pycache__", "web"))
    (work / "wheels.json").write_text(json.dumps({part.name: part.bundle for part in PARTS if part.bundle}))
    for name in ("pack.mjs", "pack.py"):
        shutil.copy(DEVICE / "packing" / name, work)
    _node("Compiling under Pyodide", "pack.mjs", work)
    return work / "packed"


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
