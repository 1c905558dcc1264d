"""Keeps other web sites from using this server through a visitor's browser."""

import os

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REFUSAL = "This address or origin is not allowed. Behind a proxy, pass the Host header on and set PATCHLENS_HOSTS."


def allowed_hosts() -> list[str] | None:
    """PATCHLENS_HOSTS as Starlette writes it: IPv6 in brackets, and no star, which to us is no wildcard."""
    names = os.environ.get("PATCHLENS_HOSTS", "").replace(",", " ").split()
    return [f"[{name}]" if ":" in name else name for name in names if "*" not in name] if names else None


class Guard:
    """Refuses a foreign Origin, and a Host that is not in PATCHLENS_HOSTS where that is set.

    Streamlit would check a foreign origin against this machine's public address, which it asks a web service for.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.hosts = allowed_hosts()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_revalidating(message: Message) -> None:
            """Else a browser could mix one release's modules with another's."""
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        async def refuse() -> None:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(REFUSAL, 403)(scope, receive, send)

        async def on_trusted_host(*_: object) -> None:
            if scope["type"] == "lifespan" or _same_origin(Headers(scope=scope)):
                await self.app(scope, receive, send_revalidating)
            else:
                await refuse()

        async def reword(refusal: Message) -> None:
            """Starlette's own names no way out."""
            if refusal["type"].endswith("response.start"):
                await refuse()

        await TrustedHostMiddleware(on_trusted_host, self.hosts, www_redirect=False)(scope, receive, reword)


def _same_origin(headers: Headers) -> bool:
    return "origin" not in headers or headers["origin"].lower().partition("://")[2] == headers.get("host", "").lower()
