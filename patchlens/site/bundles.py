"""What the worker runs: Pyodide, and bundles of bytecode that this same Pyodide has compiled."""

import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from patchlens.site.gluecard import compiled_gluecard
from patchlens.site.licences import licences
from patchlens.site.packages import PARTS, program, run, unpack

UI = Path(str(files("patchlens.ui")))
DEVICE = UI / "device"
SAMPLES = Path(str(files("patchlens.samples")))
KERNELS = "-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert --use abort="
ALLOCATION = b"var getMemory=size=>{"


class Engine(NamedTuple):
    parts: dict[str, bytes]  # which the worker fetches by name
    replies: dict[str, bytes]  # of the handlers that always say the same
    facts: dict[str, Any]  # Pyodide's description of itself, and the reader's modules
    licences: bytes


def build_engine(work: Path) -> Engine:
    folders = {part.name: unpack(part, work) for part in PARTS}
    pyodide = folders["pyodide"]
    with ThreadPoolExecutor() as beside:
        kernels = beside.submit(_kernels, work)
        solver = beside.submit(compiled_gluecard, DEVICE / "gluecard.cc", work)
        packed = _pack(work, pyodide)
    gluecard, notices = solver.result()
    parts = {"pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(), "kernels.wasm": kernels.result()}
    parts |= {"pyodide.js": (pyodide / "pyodide.mjs").read_bytes(), "pyodide.asm.js": _runtime(pyodide)}
    parts |= {"gluecard.wasm": gluecard} | _contents(packed / "parts")
    facts = {
        "pyodide": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "reader": json.loads((packed / "reader.json").read_bytes()),
    }
    return Engine(parts, _contents(packed / "replies"), facts, licences(work, notices))


def _runtime(pyodide: Path) -> bytes:
    """With one change: snapshot.js may say where in memory an extension is linked."""
    before, after = (pyodide / "pyodide.asm.mjs").read_bytes().split(ALLOCATION)
    return before + ALLOCATION + b"if(Module.placeExtension)return Module.placeExtension();" + after


def _kernels(work: Path) -> bytes:
    shutil.copy(DEVICE / "kernels.ts", work)
    command = [program("node"), "node_modules/assemblyscript/bin/asc.js", "kernels.ts", "-o", "kernels.wasm"]
    run("Compiling the kernels", [*command, *KERNELS.split()], work, "it needs Node.js 20 or newer")
    return (work / "kernels.wasm").read_bytes()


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
    shutil.copytree(DEVICE / "packing", work, dirs_exist_ok=True)
    run("Packing under Pyodide", [program("node"), "pack.mjs"], work, "it needs Node.js 20, and every module")
    return work / "packed"


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
