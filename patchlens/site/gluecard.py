"""Compiles the one SAT solver that Patchlens uses, from PySAT's source, to WebAssembly.

PySAT's own wheel for Pyodide cannot be shipped: it holds Lingeling and Druplig, which may not be passed on.
"""

import hashlib
import json
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import IO

from patchlens.site.packages import PATCH, PYSAT, ZIG, cache, fetched, run, unpack

TARGET = "-target wasm32-wasi -O2"
# The first line is as PySAT compiles it. It throws only for want of memory.
COMPILING = """-std=c++11 -fno-strict-aliasing -DINCREMENTAL -DNDEBUG
    -c -g0 -w -I. -fno-rtti -fno-exceptions -Dthrow=__builtin_trap(),
    -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS"""
LINKING = "-mexec-model=reactor -s Solver.o Options.o gluecard.o -o gluecard.wasm"
ZIG_NOTICES = """LICENSE lib/libcxx/LICENSE.TXT lib/libc/wasi/LICENSE lib/libc/wasi/LICENSE-MIT
    lib/libc/wasi/libc-bottom-half/cloudlibc/LICENSE lib/libc/wasi/libc-top-half/musl/COPYRIGHT"""


def compiled_gluecard(exports: Path, work: Path) -> tuple[bytes, dict[str, str]]:
    """The module, and the notices of all that is in it. Both are kept, as the compiler is a download of 100 MB."""
    recipe = repr((PYSAT, ZIG, exports.read_bytes(), Path(__file__).read_bytes()))
    kept = cache() / "parts" / f"gluecard-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    if not kept.exists():
        notices = _prepare(work) | _compile(exports, work)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            whole = Path(folder) / kept.name
            whole.write_bytes(b"%b\n%b" % (json.dumps(notices).encode(), (work / "gluecard.wasm").read_bytes()))
            whole.replace(kept)
    listing, _, module = kept.read_bytes().partition(b"\n")
    return module, json.loads(listing)


def _prepare(work: Path) -> dict[str, str]:
    """Gluecard is Glucose, patched with MiniCARD's constraints. Gives the notices of those two and of PySAT."""
    with tarfile.open(fetched(PYSAT)) as pysat:
        (work / "gluecard.patch").write_bytes(_member(pysat, "gluecard41.patch").read())
        with tarfile.open(fileobj=_member(pysat, "glucose41.tar.gz")) as glucose:
            for member in (member for member in glucose if member.isfile() and "/._" not in f"/{member.name}"):
                path = work / "gluecard41" / member.name.partition("/")[2]
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_member(glucose, member.name).read())
        with tarfile.open(fileobj=_member(pysat, "minicard.tar.gz")) as minicard:
            notices = {"MiniCARD": _member(minicard, "LICENSE").read().decode()}
        notices[f"{PYSAT.name} {PYSAT.version}"] = _member(pysat, "LICENSE.txt").read().decode()
    patching = [sys.executable, str(unpack(PATCH, work) / "patch_ng.py"), "-p2", "../gluecard.patch"]
    run("Patching the SAT solver", patching, work / "gluecard41", "check that there is room on the disk")
    return notices | {"Glucose 4.1": (work / "gluecard41" / "LICENCE").read_text("utf-8")}


def _member(archive: tarfile.TarFile, ending: str) -> IO[bytes]:
    stream = archive.extractfile(next(name for name in archive.getnames() if f"/{name}".endswith(f"/{ending}")))
    assert stream
    return stream


def _compile(exports: Path, work: Path) -> dict[str, str]:
    """Gives the notices of the libraries that the compiler adds."""
    home = unpack(ZIG, work) / "ziglang"
    zig = home / ("zig.exe" if sys.platform == "win32" else "zig")
    zig.chmod(0o755)
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(work / "zig"))
    sources = (Path("gluecard41/core/Solver.cc"), Path("gluecard41/utils/Options.cc"), exports)
    steps = [["c++", *COMPILING.split(), str(source), "-o", f"{source.stem}.o"] for source in sources]
    for step in (*steps, ["cc", *LINKING.split()]):
        run("Compiling the SAT solver", [zig, *step, *TARGET.split()], work, "it needs 500 MB of disk", **caches)
    return {f"Zig {ZIG.version}: {name}": (home / name).read_text("utf-8") for name in ZIG_NOTICES.split()}
