"""Starts the page."""

import asyncio
import errno
import http.client
import io
import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress

import segno
import uvicorn

from patchlens.inputs.image_memory import share_heaps
from patchlens.solver.errors import InputError

LOOPBACK = "127.0.0.1"
APP = "patchlens.ui.app:app"  # by name, so that nothing here depends on the page
OWN_FILE = "/web/boot.js"  # which every release serves, and which has the name Patchlens in it
PATIENCE = 5  # seconds for the program that holds the port to say who it is
GRACE = 1  # seconds that open requests get when the server is stopped


class _Server(uvicorn.Server):
    """Hangs up on the requests that outlast it. They then end by themselves; cancelled, each prints a traceback."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve(port: int, *, lan: bool, browser: bool) -> None:
    """Runs the page until it is stopped. If Patchlens is on that port already, it only opens that one."""
    address = f"http://localhost:{port}"
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))  # noqa: S104 - what --lan asks for
    except OSError as error:
        if error.errno != errno.EADDRINUSE or not _is_patchlens(port):
            raise _unusable(port, error) from None
        if lan:
            message = f"Patchlens is already running at {address}; stop that one, then start it with --lan."
            raise InputError("port", message) from None
        print(f"Patchlens is already running at {address}")
        if browser:
            webbrowser.open(address)
        return
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each small answer waits 40 ms
    share_heaps()
    if not lan:
        os.environ.setdefault("PATCHLENS_HOSTS", f"localhost,{LOOPBACK}")
    print(f"Patchlens is at {address}  (Ctrl-C stops it)")
    print(lan_notice(port, lan_address()) if lan else "Only this computer can reach it; add --lan for a phone.")
    sys.stdout.flush()
    server = _Server(uvicorn.Config(APP, log_level="error", timeout_graceful_shutdown=10))
    if browser:
        threading.Thread(target=_open_when_started, args=(server, address), daemon=True).start()
    server.run([listener])


def _is_patchlens(port: int) -> bool:
    """Whether the program on this port of this computer is Patchlens, and answers to the name localhost."""
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=PATIENCE)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", OWN_FILE, headers={"Host": f"localhost:{port}"})
        response = connection.getresponse()
        return response.status == http.client.OK and b"Patchlens" in response.read(4096)
    return False


def _unusable(port: int, error: OSError) -> InputError:
    cause = "is in use; stop the program that has it, or" if error.errno == errno.EADDRINUSE else "cannot be opened;"
    other = port + 1 if 1024 <= port < 65535 else 8600
    return InputError(
        "port",
        f"Port {port} {cause} choose another, as in: patchlens --port {other}\n"
        "A browser keeps streaks and puzzles for each port apart, so yours will not show there.",
    )


def _open_when_started(server: uvicorn.Server, address: str) -> None:
    while not server.started:
        time.sleep(0.05)
    webbrowser.open(address)


def lan_address() -> str | None:
    """This computer's address on its network. Connecting a datagram socket picks a route and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # reserved for documentation
        except OSError:
            return None
        return str(probe.getsockname()[0])


def lan_notice(port: int, host: str | None) -> str:
    warning = "Anyone on this network can open the page: it has no password, and plain http is not encrypted."
    if host is None:
        return f"No network was found. Once connected, open this computer's address with port {port}.\n{warning}"
    address = f"http://{host}:{port}"
    code = io.StringIO()
    segno.make(address, micro=False).terminal(code, border=2, compact=True)
    return f"On a phone on the same network, open {address} or scan:\n{code.getvalue()}{warning}"
