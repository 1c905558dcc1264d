"""Keeps other web sites from using this server through a visitor's browser."""

import asyncio
import os
import socket
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REFUSAL = "This address or origin is not allowed. Behind a proxy, pass the Host header on and set PATCHLENS_HOSTS."
HOME_DOMAINS = ("", ".local", ".lan", ".home.arpa")  # that a home network puts after a name; nobody can register them


class Guard:
    """Refuses a foreign Origin, and a Host that another site could have pointed at this machine.

    The hosts are those in PATCHLENS_HOSTS or, where that is not set, any IP address and this machine's own names.
    Streamlit would check a foreign origin against this machine's public address, which it asks a web service for.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._listed = os.environ.get("PATCHLENS_HOSTS", "").lower().replace(",", " ").split()
        self._full_name = cache(socket.getfqdn)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_revalidating(message: Message) -> None:
            """Tells the browser to revalidate each file, or it could mix the modules of two releases."""
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        if scope["type"] == "lifespan" or await self._allows(Headers(scope=scope)):
            await self.app(scope, receive, send_revalidating)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(REFUSAL, 403)(scope, receive, send)

    async def _allows(self, headers: Headers) -> bool:
        if not (host := _host_name(headers)) or not _same_origin(headers):
            return False
        if self._listed:
            return host in self._listed
        # The full name comes last, as asking the network for it can take seconds.
        return _is_address(host) or host in _own_names() or host == (await asyncio.to_thread(self._full_name)).lower()


def _host_name(headers: Headers) -> str | None:
    """The Host header in lower case, without its port or brackets. None if it is missing or malformed."""
    with suppress(ValueError):
        return urlsplit(f"//{headers.get('host', '')}").hostname
    return None


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host) is not None
    return False


def _own_names() -> set[str]:
    name = socket.gethostname().lower()
    return {"localhost", name, *(name.partition(".")[0] + domain for domain in HOME_DOMAINS)}


def _same_origin(headers: Headers) -> bool:
    return "origin" not in headers or headers["origin"].lower().partition("://")[2] == headers.get("host", "").lower()
