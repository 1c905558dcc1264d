"""The pages' words, and the document in which a page starts ahead of Streamlit's own front end.

That front end is slow to start. So it waits until the page takes input, and `boot.js` then hands the page to it.
"""

import json
import re
from importlib.resources import files
from pathlib import Path
from string import Template
from zlib import crc32

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from patchlens.site.modules import imported
from patchlens.site.styles import styles_of
from patchlens.words.catalogue import LANGUAGES, page_file

WEB = Path(__file__).parents[1] / "web"
TITLES = {"solve": "Patchlens", "play": "Play · Patchlens"}
PATHS = {"/": "solve", "/solve": "solve", "/play": "play"}
COLOURS = ("background", "secondaryBackground", "text", "primary")  # of Streamlit's theme


class WebFiles(StaticFiles):
    """A script whose address changes with its content is kept by the browser, which then need not ask for each."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if scope["query_string"].startswith(b"v="):
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def text_of(*patterns: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in sorted(WEB.glob(pattern)))


def page_routes() -> list[Route]:
    return [*(Route(path, _document) for path in PATHS), Route("/words/{name}.json", _words)]


def _words(request: Request) -> Response:
    if (name := request.path_params["name"]) not in ("languages", *LANGUAGES):
        return Response(status_code=404)
    return Response(page_file(name), media_type="application/json")


def _document(request: Request) -> HTMLResponse:
    name = PATHS[request.scope["route"].path]
    theirs = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    scripts = imported(["boot.js", "shell/shell.js", f"{name}/page.js"], text_of)
    addresses = {f"./web/{script}": f"./web/{script}?v={crc32(text_of(script).encode())}" for script in scripts}
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    document = template.substitute(
        name=name,
        title=TITLES[name],
        imports=json.dumps({"imports": addresses}),
        preloads="\n".join(f'<link rel="modulepreload" href="{address}">' for address in addresses.values()),
        light=_colours("light"),
        dark=_colours("dark"),
        styles=styles_of(name, WEB),
        streamlit="\n".join(re.findall(r'<script type="module".*?</script>|<link rel="stylesheet".*?>', theirs)),
    )
    return HTMLResponse(document)


def _colours(theme: str) -> str:
    """The variables that Streamlit gives a component."""
    values = {re.sub("([A-Z])", r"-\1", name).lower(): st.get_option(f"theme.{theme}.{name}Color") for name in COLOURS}
    return " ".join(f"--st-{name}-color: {value};" for name, value in values.items())
