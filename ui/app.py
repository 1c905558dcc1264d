"""The Streamlit app, with the routes that its pages call.

The pages ask by plain HTTP rather than through reruns: a request can be cancelled, and needs no live session.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import SECONDS, Call, reply
from patchlens.ui.handlers.library import SAMPLES, screenshots
from patchlens.ui.server.guard import Guard
from patchlens.ui.server.pages import WebFiles, page_routes
from patchlens.ui.server.record_handlers import RECORD_HANDLERS
from patchlens.ui.server.routing import THREADS, route

HERE = Path(__file__).parent


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    # Loads the reader before the first visitor needs it.
    THREADS.submit(reply, HANDLERS["read"], Call(screenshots()[0].read_bytes(), {}, Deadline(SECONDS)))
    yield


app = st.App(
    HERE / "script.py",
    lifespan=_lifespan,
    # Streamlit leaves its own scripts uncompressed, and they are most of a first visit.
    middleware=[Middleware(Guard), Middleware(GZipMiddleware, compresslevel=6)],
    routes=[
        *page_routes(),
        *(route(name, handler) for name, handler in (HANDLERS | RECORD_HANDLERS).items()),
        Mount("/web", WebFiles(directory=HERE / "web")),
        Mount("/samples", StaticFiles(directory=SAMPLES)),
    ],
)
