"""The Streamlit script: two pages, each of which mounts its part of the front end in web/."""

from functools import partial
from pathlib import Path

import streamlit as st

WEB = Path(__file__).with_name("web")


def _text(*patterns: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in sorted(WEB.glob(pattern)))


def _show(name: str) -> None:
    st.html(WEB / "host.css")
    component = st.components.v2.component(
        f"patchlens_{name}",
        html=_text("shared/header.html", f"{name}/*.html"),
        css=_text("shared/*.css", f"{name}/*.css"),
        js=_text("boot.js"),
    )
    component(key=name, data=name)


PAGES = [
    st.Page(partial(_show, "solve"), title="Patchlens", url_path="solve", default=True),
    st.Page(partial(_show, "play"), title="Play · Patchlens", url_path="play"),
]
st.set_page_config(page_icon=_text("icon.svg"), layout="wide")
st.navigation(PAGES, position="hidden").run()
