"""The Streamlit app, with the routes that its pages call.

The pages ask by plain HTTP rather than through reruns: a request can be cancelled, and needs no live session.
"""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from patchlens.ui import play_routes, solve_routes
from patchlens.ui.guard import Guard
from patchlens.ui.library import SAMPLES

HERE = Path(__file__).parent


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=solve_routes.warm_up, daemon=True).start()
    yield


app = st.App(
    HERE / "script.py",
    lifespan=_lifespan,
    middleware=[Middleware(Guard)],
    routes=[
        *solve_routes.ROUTES,
        *play_routes.ROUTES,
        Mount("/web", StaticFiles(directory=HERE / "web")),
        Mount("/samples", StaticFiles(directory=SAMPLES)),
    ],
)
