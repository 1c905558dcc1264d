"""Starting the page on a port that is taken."""

import socket
from urllib.parse import urlsplit

import pytest

from tools.local_server import running
from tools.static_host import hosting


@pytest.fixture
def opened(monkeypatch):
    """The addresses that a browser was asked to open."""
    addresses = []
    monkeypatch.setattr("webbrowser.open", addresses.append)
    return addresses


def test_a_second_start_opens_the_patchlens_that_is_running(command, opened, monkeypatch, tmp_path):
    monkeypatch.setattr("patchlens.cli.serve.PATIENCE", 60)
    with running(tmp_path) as server:
        address = f"http://localhost:{(port := urlsplit(server.url).port)}"
        for flags in ([], ["--no-browser"]):
            assert command("--port", port, *flags) == (0, f"Patchlens is already running at {address}\n", "")
        status, _, err = command("--port", port, "--lan")
    assert opened == [address]
    assert status == 2
    assert "stop that one" in err


def test_another_program_on_the_port_gets_a_clear_message(command, opened, monkeypatch, tmp_path):
    monkeypatch.setattr("patchlens.cli.serve.PATIENCE", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent, hosting(tmp_path) as other:
        for port in (silent.getsockname()[1], other.server_port):
            status, _, err = command("--port", port)
            assert status == 2
            assert "is in use" in err
            assert "streaks" in err
    assert opened == []
