"""The two pages' markup, and the document in which a page starts ahead of Streamlit's own front end.

That front end is slow to start. So it waits until the page takes input, and `boot.js` then hands the page to it.
"""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from patchlens.site.modules import imported

WEB = Path(__file__).parents[1] / "web"
TITLES = {"solve": "Patchlens", "play": "Play · Patchlens"}
PATHS = {"/": "solve", "/solve": "solve", "/play": "play"}
COLOURS = ("background", "secondaryBackground", "text", "primary")  # of Streamlit's theme


def text_of(*patterns: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in sorted(WEB.glob(pattern)))


def markup(name: str) -> str:
    """As a template, which shows nothing until `boot.js` has mounted it."""
    styles, body = text_of("shared/*.css", f"{name}/*.css"), text_of("shared/header.html", f"{name}/*.html")
    return f'<template id="markup"><style>{styles}</style>{body}</template>'


def page_routes() -> list[Route]:
    return [Route(path, _document) for path in PATHS]


def _document(request: Request) -> HTMLResponse:
    name = PATHS[request.scope["route"].path]
    theirs = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    scripts = imported(["boot.js", "shared/shell.js", f"{name}/page.js"], text_of)
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    document = template.substitute(
        name=name,
        title=TITLES[name],
        preloads="\n".join(f'<link rel="modulepreload" href="./web/{script}">' for script in scripts),
        light=_colours("light"),
        dark=_colours("dark"),
        markup=markup(name),
        streamlit="\n".join(re.findall(r'<script type="module".*?</script>|<link rel="stylesheet".*?>', theirs)),
    )
    return HTMLResponse(document)


def _colours(theme: str) -> str:
    """The variables that Streamlit gives a component."""
    values = {re.sub("([A-Z])", r"-\1", name).lower(): st.get_option(f"theme.{theme}.{name}Color") for name in COLOURS}
    return " ".join(f"--st-{name}-color: {value};" for name, value in values.items())
