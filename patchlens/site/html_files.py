"""The two HTML files, the manifest and the icons."""

import base64
import hashlib
import json
from collections.abc import Mapping
from string import Template
from typing import Any

import pyvips

from patchlens.site.bundles import DEVICE, UI
from patchlens.site.modules import imported
from patchlens.site.styles import styles_of

WEB = UI / "web"
PAGES = {"solve": "index.html", "play": "play/index.html"}
START = (DEVICE / "start.js").read_text(encoding="utf-8")
_START_HASH = base64.b64encode(hashlib.sha256(START.encode()).digest()).decode()
# Nothing but this site may be asked for anything. The boards are styled by attributes, and Pyodide comes as blobs.
POLICY = (
    f"default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval' 'sha256-{_START_HASH}'; "
    "style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
ICONS = {  # pixels a side, and the logo's share of them: Android may cut a maskable icon down to a circle
    "icon-192.png": (192, 0.72),
    "icon-512.png": (512, 0.72),
    "icon-maskable.png": (512, 0.54),
    "apple-touch-icon.png": (180, 0.66),
}


def page(name: str, app: str, files: Mapping[str, bytes], build: dict[str, Any]) -> bytes:
    """Each holds both pages, so that the engine outlives a switch. `app` is the folder that has these `files`."""
    root = "../" * PAGES[name].count("/") or "./"
    entries = ["device/early.js"], ["device/host.js", f"web/{name}/page.js"]
    first = dict.fromkeys(script for own in entries for script in imported(own, lambda path: files[path].decode()))
    template = Template((DEVICE / "page.html").read_text(encoding="utf-8"))
    return template.substitute(
        root=root,
        app=f"{root}{app}",
        policy=POLICY,
        start=START,
        preloads="\n".join(f'<link rel="modulepreload" href="{root}{app}/{script}">' for script in first),
        style=(DEVICE / "host.css").read_text(encoding="utf-8"),
        pages="\n".join(f'<template id="{one}"><style>{styles_of(one, WEB)}</style></template>' for one in PAGES),
        build=json.dumps(build).replace("<", "\\u003c"),
    ).encode()


def icons() -> dict[str, bytes]:
    return {name: _icon(*size) for name, size in ICONS.items()}


def _icon(side: int, share: float) -> bytes:
    logo = pyvips.Image.thumbnail_buffer((WEB / "icon.svg").read_bytes(), round(side * share)).flatten(background=255)
    return bytes(logo.gravity("centre", side, side, extend="white").pngsave_buffer(compression=9))
