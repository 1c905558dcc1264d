"""Turns a plain function into a route: it runs in a thread, within limits, and stops when its caller leaves."""

import asyncio
import json
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_IMAGE_BYTES, MAX_TEXT_BYTES
from patchlens.solver.model import Json, Patch
from patchlens.sources import HEAD, check_length, is_image

SECONDS = 10
QUICK = ThreadPoolExecutor(16)
READERS = ThreadPoolExecutor(min(4, os.cpu_count() or 1))  # each holds a decoded image; more would only take memory


@dataclass(frozen=True)
class Call:
    body: bytes
    query: Mapping[str, str]
    deadline: Deadline

    def json(self) -> Json:
        try:
            data = json.loads(self.body)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise bad_request()
        return data


def bad_request() -> InputError:
    return InputError("bad-request", "The server did not understand the page; reload it.")


def patches_from(value: object) -> list[Patch]:
    if not isinstance(value, list) or not all(
        isinstance(item, list) and len(item) == 4 and all(type(side) is int and 0 <= side <= 100 for side in item)
        for item in value
    ):
        raise bad_request()
    return [Patch(*item) for item in value]


def route(name: str, handler: Callable[[Call], Json | Response], pool: ThreadPoolExecutor = QUICK) -> Route:
    async def endpoint(request: Request) -> Response:
        caller = Deadline()
        try:
            body = await _body(request)
            watcher = asyncio.ensure_future(request.receive())  # after the body, only a disconnection can arrive
            watcher.add_done_callback(lambda _: caller.cancel())
            try:
                answer = await asyncio.get_running_loop().run_in_executor(
                    pool, lambda: handler(Call(body, request.query_params, caller.within(SECONDS)))
                )
            finally:
                watcher.cancel()
        except InputError as error:
            answer = {"error": error.message}
        except (OutOfTimeError, ClientDisconnect):
            answer = {"error": "That took too long; try a smaller board."}
        return answer if isinstance(answer, Response) else Response(json.dumps(answer), media_type="application/json")

    return Route(f"/api/{name}", endpoint, methods=["POST"])


async def _body(request: Request) -> bytes:
    """An oversized body is read on and thrown away, up to a point: a sender that is cut off sees no message."""
    body, length = bytearray(), 0
    async for chunk in request.stream():
        length += len(chunk)
        if length > MAX_IMAGE_BYTES:
            break
        if length <= MAX_TEXT_BYTES or is_image(bytes(body[:HEAD])):
            body += chunk
    check_length(bytes(body[:HEAD]), length)
    return bytes(body)
