"""Lays out the site. Only the pages, the manifest, the icons and the service worker keep their names between versions:
every other file's path changes with its content, so no cache can mix two versions.
"""

import gzip
import hashlib
import json
import re
import tempfile
from pathlib import Path

from patchlens.site import html_files
from patchlens.site.bundles import DEVICE, SAMPLES, UI, Engine, build_engine
from patchlens.site.folder import check_folder, write_folder
from patchlens.site.packages import program
from patchlens.solver.errors import InputError
from patchlens.words.catalogue import LANGUAGES, page_file

Files = dict[str, bytes]
MANIFEST = DEVICE / "manifest.json"


def build_site(folder: Path) -> int:
    """Returns the bytes written."""
    check_folder(folder)
    program("npm")
    try:
        with tempfile.TemporaryDirectory() as work:
            files = laid_out(build_engine(Path(work)), app_files())
        write_folder(folder, files)
    except OSError as error:
        message = (
            f"{error.filename or folder} cannot be written ({error.strerror}); make room, or choose another place."
        )
        raise InputError("build-failed", message) from None
    return sum(map(len, files.values()))


def app_files() -> Files:
    own = [*(UI / "web").rglob("*.js"), UI / "web" / "icon.svg", *DEVICE.glob("*.js")]
    files = {path.relative_to(UI).as_posix(): path.read_bytes() for path in sorted(own)}
    files |= {f"words/{name}.json": page_file(name) for name in ("languages", *LANGUAGES)}
    return files | {f"samples/{path.name}": path.read_bytes() for path in sorted(SAMPLES.glob("*.png"))}


def laid_out(engine: Engine, app: Files) -> Files:
    app = _with_line_feeds(app) | {f"replies/{name}.json": reply for name, reply in engine.replies.items()}
    worker = _with_imports_inlined(app.pop("device/service-worker.js"), app)
    del app["device/start.js"]  # which is in the pages
    app_folder = f"app-{_digest(app)}"
    files = {f"{app_folder}/{name}": data for name, data in app.items()}
    parts = {}
    for name, data in engine.parts.items():
        # Many hosts compress nothing but text, and some treat a name that ends in .gz in a way of their own.
        path = f"parts/{name}-{_digest({name: data})}.bin"
        files[path] = gzip.compress(data, mtime=0)
        parts[name] = {"path": path, "size": len(files[path])}
    files |= html_files.icons()
    files |= _with_line_feeds({"licences.txt": engine.licences, MANIFEST.name: MANIFEST.read_bytes()})
    build = engine.facts | {
        "parts": parts,
        "replies": list(engine.replies),
        "files": len(files) + len(html_files.PAGES),
    }

    def html(version: str) -> Files:
        facts = build | {"version": version}
        return {path: html_files.page(name, app_folder, app, facts) for name, path in html_files.PAGES.items()}

    version = _digest(files | html("") | {"sw.js": worker})
    hashes = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
    site = {"version": version, "policy": html_files.POLICY, "app": app_folder, "files": hashes}
    return files | html(version) | {"sw.js": b"self.SITE = %b;\n%b" % (json.dumps(site).encode(), worker)}


def _with_imports_inlined(script: bytes, app: Files) -> bytes:
    return re.sub(
        rb'(?m)^import .* "\./(.+)";.*', lambda line: app[f"device/{line[1].decode()}"].replace(b"export ", b""), script
    )


def _with_line_feeds(files: Files) -> Files:
    """Git may turn CRLF into LF on the way to a host, and the file would no longer match its hash."""
    return {name: data if name.endswith(".png") else data.replace(b"\r\n", b"\n") for name, data in files.items()}


def _digest(files: Files) -> str:
    listing = [(name, hashlib.sha256(data).hexdigest()) for name, data in sorted(files.items())]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:12]
