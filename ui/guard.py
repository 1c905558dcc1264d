"""Keeps other web sites from using this server through a visitor's browser."""

import os
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REFUSAL = "This address or origin is not allowed. Behind a proxy, pass the Host header on and set PATCHLENS_HOSTS."


class Guard:
    """Refuses a foreign Origin, and a Host that is not in PATCHLENS_HOSTS where that is set.

    Streamlit would check a foreign origin against this machine's public address, which it asks a web service for.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.hosts = os.environ.get("PATCHLENS_HOSTS", "").lower().replace(",", " ").split()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_revalidating(message: Message) -> None:
            """Else a browser could mix one release's modules with another's."""
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        if scope["type"] == "lifespan" or self._allowed(Headers(scope=scope)):
            await self.app(scope, receive, send_revalidating)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(REFUSAL, 403)(scope, receive, send)

    def _allowed(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        try:
            same_origin = "origin" not in headers or urlsplit(headers["origin"].lower()).netloc == host
            return same_origin and (not self.hosts or urlsplit(f"//{host}").hostname in self.hosts)
        except ValueError:
            return False
