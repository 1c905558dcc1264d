"""The Streamlit script: two pages, each of which mounts its part of the front end in web/."""

from functools import partial

import streamlit as st

from patchlens.site.styles import styles_of
from patchlens.ui.server.pages import TITLES, WEB, text_of


def _show(name: str) -> None:
    st.html(WEB / "host.css")
    component = st.components.v2.component(f"patchlens_{name}", css=styles_of(name, WEB), js=text_of("boot.js"))
    component(key=name, data=name)


PAGES = [
    st.Page(partial(_show, name), title=title, url_path=name, default=name == "solve") for name, title in TITLES.items()
]
st.set_page_config(page_icon=text_of("icon.svg"), layout="wide")
st.navigation(PAGES, position="hidden").run()
