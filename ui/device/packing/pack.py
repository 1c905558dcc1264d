"""Packs the modules that the handlers can reach, as bytecode. It runs under Pyodide, so that the bytecode matches."""

import importlib
import json
import marshal
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType, ModuleType

from imports import import_all

WORK = Path("/work")
OWN, STDLIB, PACKED = WORK / "own", WORK / "stdlib", WORK / "packed"
HOME = next(path for path in sys.path if path.endswith("site-packages"))  # of the bundles' files, on the device
ENTRY = "patchlens.ui.device.worker_calls"
FROM_JAVASCRIPT = ("patchlens_imaging", "patchlens_gluecard")
CONSTANT = ("setup", "atlas")  # handlers
DATA = {"patchlens/**/*.jsonl": "solver", "patchlens/words/en.po": "solver", "patchlens/**/*.onnx": "binaries"}
# Other people's modules that are imported by name, or from C, where no search of the source finds them.
UNSEEN = ("_strptime.py", "encodings/*.py", "numpy/_core/*.py")
# Named in some function of theirs that never runs on the device. What our code imports is packed even so.
UNUSED = """
    _ast_unparse _markupbase _py_abc _pydatetime _pydecimal _pyrepl _threading_local argparse ctypes difflib doctest
    email ftplib getopt hmac http multiprocessing pdb plistlib py_compile pydoc tarfile tomllib tracemalloc
    unittest webbrowser xml xmlrpc asyncio.windows_events asyncio.windows_utils concurrent.futures.interpreter
    concurrent.futures.process concurrent.interpreters html.parser importlib.metadata urllib.request
    pyodide.console pyodide.http
    numpy.char numpy.core numpy.ctypeslib numpy.f2py numpy.fft numpy.matlib numpy.polynomial numpy.random
    numpy.testing numpy._core._multiarray_tests
"""
# Imported, but only to attach documentation.
EMPTIED = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")


class _StandIn(ModuleType):
    """For what JavaScript provides: it has every name, and does nothing."""

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object) -> None:
        pass


def main() -> None:
    wheels = {WORK / "wheels" / name: bundle for name, bundle in json.loads((WORK / "wheels.json").read_text()).items()}
    homes = {STDLIB: "stdlib", OWN: "solver", **wheels}
    for path in (path for name in EMPTIED for path in _matching(name, homes)):
        path.write_text("")
    imported, reader = _rehearse(homes)
    unseen = [".".join(_name(path, homes).with_suffix("").parts) for glob in UNSEEN for path in _matching(glob, homes)]
    seeds = {name.removesuffix(".__init__") for name in (*imported, *unseen)}
    own = {name for name in seeds if name.partition(".")[0] == "patchlens"}

    bundles: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, code in (*_compiled(own), *_reached(seeds - own, homes)):
        name, bundle = _name(path, homes), next(homes[home] for home in homes if path.is_relative_to(home))
        if code:
            bundles[bundle][f"{name}c"] = _bytecode(code)
        else:
            bundles["binaries"][str(name)] = path.read_bytes()
    for glob, bundle in DATA.items():
        bundles[bundle] |= {str(_name(path, homes)): path.read_bytes() for path in _matching(glob, homes)}
    for path in (path for path in _matching("patchlens/words/*.po", homes) if path.stem != "en"):
        bundles[f"language-{path.stem}"] = {str(_name(path, homes)): path.read_bytes()}

    (PACKED / "parts").mkdir(parents=True)
    with zipfile.ZipFile(PACKED / "parts" / "python_stdlib.zip", "w") as library:
        for entry, data in bundles.pop("stdlib").items():
            library.writestr(zipfile.ZipInfo(entry), data)
    for bundle, files in bundles.items():
        index = json.dumps([[f"{HOME}/{name}", len(data)] for name, data in files.items()])
        (PACKED / "parts" / bundle).write_bytes(b"".join([index.encode(), b"\n", *files.values()]))
    (PACKED / "reader.json").write_text(json.dumps(sorted(reader)))
    _write_replies()


def _matching(glob: str, homes: Iterable[Path]) -> list[Path]:
    if paths := sorted(path for home in homes for path in home.glob(glob)):
        return paths
    raise FileNotFoundError(f"Nothing matches {glob}, which pack.py lists.")


def _name(path: Path, homes: Iterable[Path]) -> Path:
    return next(path.relative_to(home) for home in homes if path.is_relative_to(home))


def _rehearse(homes: dict[Path, str]) -> tuple[set[str], set[str]]:
    """Every module that the app imports, and those of ours that need the reader's bundle."""
    for name in FROM_JAVASCRIPT:
        sys.modules[name] = _StandIn(name)
    # NumPy does without ctypes, whose import changes the table of functions in a way that no snapshot can hold.
    sys.modules["ctypes"] = None  # type: ignore[assignment]
    sys.path += [str(home) for home, bundle in homes.items() if bundle == "solver"]
    early = import_all(ENTRY, later=("numpy",))
    sys.path += [str(home) for home, bundle in homes.items() if bundle == "reader"]
    ours = import_all(ENTRY)
    return set(sys.modules) - {"pack", "imports", "modulefinder", "ctypes"}, ours - early


def _compiled(own: Iterable[str]) -> Iterator[tuple[Path, CodeType]]:
    """Our own code keeps its assertions."""
    for file in (str(sys.modules[name].__file__) for name in sorted(own)):
        yield Path(file), compile(Path(file).read_bytes(), file, "exec", optimize=0)


def _reached(seeds: set[str], homes: Iterable[Path]) -> Iterator[tuple[Path, CodeType | None]]:
    """Each module's file, with its code unless it is an extension."""
    finder = ModuleFinder([str(home) for home in homes], excludes=sorted(set(UNUSED.split()) - seeds))
    for name in sorted(seeds):
        finder._safe_import_hook(name, None, None)  # type: ignore[attr-defined]
    for name, module in sorted(finder.modules.items()):
        if (file := vars(module)["__file__"]) and not FrozenImporter.find_spec(name):  # the interpreter holds those
            yield Path(file), vars(module)["__code__"]


def _bytecode(code: CodeType) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _write_replies() -> None:
    entry, empty = importlib.import_module(ENTRY), importlib.import_module("js").Uint8Array.new()
    (PACKED / "replies").mkdir()
    for name in CONSTANT:
        (PACKED / "replies" / name).write_bytes(entry.answer(name, empty, "", lambda: True).body)
