"""Makes an HTTP route of a handler. It runs in a thread, within limits, and stops when its caller leaves."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from patchlens.inputs.images import turn_for
from patchlens.inputs.sources import HEAD, is_picture
from patchlens.solver.deadline import Deadline
from patchlens.solver.limits import MAX_IMAGE_BYTES, MAX_TEXT_BYTES
from patchlens.ui.handlers.call import SECONDS, Call, Handler, Reply, reply
from patchlens.ui.server.turns import Turns

THREADS = ThreadPoolExecutor(512)  # made as they are needed; TURNS decides which of them run
TURNS = Turns()
MOST_RECEIVED = 10 * MAX_IMAGE_BYTES  # of a body that is too long, before it is refused without waiting for its end


def route(name: str, handler: Handler) -> Route:
    def work(body: bytes, query: Mapping[str, str], caller: Deadline) -> Reply:
        with turn_for(body), TURNS.taken(caller.within(SECONDS)) as deadline:
            return reply(handler, Call(body, query, deadline))

    async def endpoint(request: Request) -> Response:
        try:
            body = await _body(request)
        except ClientDisconnect:
            return Response(status_code=400)
        caller = Deadline()
        watcher = asyncio.ensure_future(_disconnection(request))
        watcher.add_done_callback(lambda _: caller.cancel())
        job = asyncio.wrap_future(THREADS.submit(work, body, request.query_params, caller))
        await asyncio.wait((job, watcher), return_when=asyncio.FIRST_COMPLETED)
        watcher.cancel()
        if not job.done():
            return Response(status_code=400)  # which nobody is left to read
        answer = job.result()
        return Response(answer.body, media_type=answer.media_type)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


async def _body(request: Request) -> bytes:
    """The request's body or, if that is too long, just enough of it to refuse it.

    The rest is read on and thrown away, up to a point: a sender that is cut off sees no message.
    """
    body, length = bytearray(), 0
    async for chunk in request.stream():
        length += len(chunk)
        if len(body) <= (MAX_IMAGE_BYTES if is_picture(bytes(body[:HEAD])) else MAX_TEXT_BYTES):
            body += chunk
        if length > MOST_RECEIVED:
            break
    return bytes(body)


async def _disconnection(request: Request) -> None:
    """Returns when the caller has left. What may still arrive of an oversized body is no sign of that."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
