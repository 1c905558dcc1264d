import asyncio
import gzip
import json
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from traceback import extract_stack
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen
from zlib import crc32

import pytest
from starlette.responses import Response

import patchlens
from patchlens.solver.deadline import Deadline
from patchlens.solver.limits import MAX_IMAGE_BYTES, MAX_TEXT_BYTES
from patchlens.ui.handlers import HANDLERS
from patchlens.ui.handlers.call import Call, reply
from patchlens.ui.handlers.library import chart_puzzles
from patchlens.ui.server.guard import Guard
from patchlens.ui.server.routing import route
from patchlens.ui.server.turns import AT_ONCE, Turns
from tests.helpers import EXAMPLE, ROOT, SAMPLES, parse, post, sample
from tools.local_server import running

PUZZLE = parse(EXAMPLE).to_dict()


def test_visitors_at_once_each_get_their_own_board(monkeypatch):
    monkeypatch.setattr("patchlens.ui.server.routing.SECONDS", 120)  # however busy the machine is
    reader = route("read", HANDLERS["read"]).app

    async def visitors():
        return await asyncio.gather(*(ask(reader, body=path.read_bytes()) for path in SAMPLES))

    assert [json.loads(body)["boards"][0]["puzzle"] for _, body in run(visitors())] == [
        sample(path.stem)[1].to_dict() for path in SAMPLES
    ]


def test_streamlits_scripts_and_ours_are_compressed(server):
    with urlopen(server) as response:
        theirs = re.search(r'src="\./(static/[^"]+\.js)"', response.read().decode())[1]
    for path in (theirs, "web/solve/page.js"):
        with (
            urlopen(server + path) as plain,
            urlopen(Request(server + path, None, {"Accept-Encoding": "gzip"})) as packed,
        ):
            assert gzip.decompress(packed.read()) == plain.read()


@pytest.mark.parametrize(("path", "name"), [("", "solve"), ("solve", "solve"), ("play?chart=chart-001", "play")])
def test_a_page_comes_with_its_scripts_and_ahead_of_streamlits(server, path, name):
    with urlopen(server + path) as response:
        ours, theirs = response.read().decode().split('<template id="streamlit">')
    scripts = re.findall(r'modulepreload" href="\./(.+?)"', ours)
    content = crc32((ROOT / "ui" / "web" / name / "page.js").read_text("utf-8").encode())
    assert f"web/{name}/page.js?v={content}" in scripts
    assert len(scripts) > 10
    assert ("static/js/" in ours, "static/js/" in theirs) == (False, True)
    for script in scripts:
        with urlopen(server + script) as kept, urlopen(server + script.partition("?")[0]) as plain:
            assert ("immutable" in kept.headers["Cache-Control"], plain.headers["Cache-Control"]) == (True, "no-cache")


def test_an_oversized_text_is_refused(server):
    assert "larger than 16 MB" in post(server, "read", b"." * (MAX_TEXT_BYTES + 1))["error"]


@pytest.mark.parametrize(("head", "words"), [(b"\x89PNG", "image is larger than 100 MB"), (b"PK\3\4", "zip archive")])
def test_an_upload_far_past_the_limit_gets_a_message(server, head, words):
    assert words in post(server, "read", head + bytes(MAX_IMAGE_BYTES + 20 * 2**20))["error"]


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://elsewhere.test"}, {"Origin": "null"}, {"Host": "elsewhere.test"}]
)
def test_another_site_is_refused(server, headers):
    with pytest.raises(HTTPError, match="403") as caught:
        post(server, "records", {}, **headers)
    assert b"PATCHLENS_HOSTS" in caught.value.read()


async def ask(app, path="/", host="localhost", body=b""):
    """The status and body that an app answers with, in this process."""
    inbox, sent = asyncio.Queue(), asyncio.Queue()
    inbox.put_nowait({"type": "http.request", "body": body})
    headers = [(b"host", host.encode())]
    await app(
        {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}, inbox.get, sent.put
    )
    return sent.get_nowait()["status"], sent.get_nowait()["body"]


@pytest.mark.parametrize(
    ("setting", "allowed", "refused"),
    [
        ("", ["192.0.2.7:8501", "[2001:db8::7]:80", "localhost"], ["any.test", "192.0.2.7.any.test", "", "["]),
        ("", ["my_pc:8501", "MY_PC.local", "my_pc.home.arpa", "my_pc.school.test"], ["my_pc.any.test", "other.local"]),
        ("localhost", ["localhost:8501"], ["192.0.2.7", "my_pc"]),
        ("One.test, my_pc ::1", ["ONE.test:8501", "my_pc", "[::1]:80"], ["a.one.test", "one.test.two.test", "", "["]),
        ("www.one.test", ["www.one.test"], ["one.test"]),
        ("*,*.one.test,a*b", [], ["a.one.test"]),
    ],
)
def test_the_hosts_are_those_listed_or_else_addresses_and_own_names(monkeypatch, setting, allowed, refused):
    monkeypatch.setattr("socket.gethostname", lambda: "My_PC")
    monkeypatch.setattr("socket.getfqdn", lambda: "My_PC.school.test")
    monkeypatch.setenv("PATCHLENS_HOSTS", setting)
    statuses = [run(ask(Guard(Response()), host=host))[0] for host in allowed + refused]
    assert statuses == [200] * len(allowed) + [403] * len(refused)


def run(coroutine):
    """In a thread of its own, as Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_a_quick_request_passes_any_number_of_blocked_ones():
    release = threading.Event()
    blocked = route("solve", lambda _: {"released": release.wait(60)})

    async def visitors():
        slow = [asyncio.ensure_future(ask(blocked.app)) for _ in range(100)]
        await asyncio.sleep(0)
        quick = await ask(route("solve", HANDLERS["solve"]).app, body=json.dumps({"puzzle": PUZZLE}).encode())
        waiting = sum(not one.done() for one in slow)
        release.set()
        await asyncio.gather(*slow)
        return json.loads(quick[1])["status"], waiting

    assert run(visitors()) == ("unique", 100)


def test_a_slow_job_waits_for_those_that_have_had_less_time(monkeypatch):
    monkeypatch.setattr(time, "thread_time", lambda: used)
    monkeypatch.setattr("patchlens.ui.server.turns.LAPSE", 600)
    used, turns = 0, Turns()
    with ThreadPoolExecutor(2) as pool, ExitStack() as stack:
        left = Deadline(60)
        fresh, slow, abandoned = (stack.enter_context(turns.taken(end)) for end in (Deadline(60), Deadline(60), left))
        with ExitStack() as others:
            for _ in range(AT_ONCE):
                others.enter_context(turns.taken(other := Deadline()))
                turns.wait(other, 1)
            assert not fresh.passed
            used = 2
            looks = [pool.submit(lambda job=job: job.within(60).passed) for job in (slow, abandoned)]
            assert not wait(looks, 0.1).done
            left.cancel()
            assert looks[1].result(30) is True
            assert not looks[0].done()
        assert looks[0].result(30) is False


def test_jobs_that_are_stuck_lose_their_turn():
    """They may be stuck on a lock that the waiting job holds."""
    turns = Turns()
    with ExitStack() as stuck:
        for _ in range(AT_ONCE):
            stuck.enter_context(turns.taken(other := Deadline()))
            turns.wait(other, 1)
        turns.wait(last := Deadline(30), 2)
        assert not last.passed


def test_a_reader_that_waits_for_its_turn_holds_up_no_other():
    picture, places = sample("patches-light")[0].read_bytes(), []

    def read(deadline):
        return reply(HANDLERS["read"], Call(picture, {}, deadline))

    class Waiting(Deadline):
        @property
        def passed(self):
            if (stack := [(frame.filename, frame.lineno) for frame in extract_stack()]) not in places:
                places.append(stack)
                assert pool.submit(read, Deadline()).result(60) == alone
            return False

    with ThreadPoolExecutor(1) as pool:
        alone = read(Deadline())
        assert read(Waiting()) == alone
    assert places


def test_neither_a_wrong_tiling_nor_a_hinted_attempt_sets_a_record(server):
    puzzle = chart_puzzles()["chart-100"]
    solution = patchlens.solve(puzzle).patches
    attempt = post(server, "start", {"chart": "chart-100"})
    assert post(server, "finish", attempt | {"patches": solution[1:]}) == {"counted": False, "best": False}
    post(server, "withdraw", attempt)
    assert post(server, "finish", attempt | {"patches": solution}) == {"counted": False, "best": False}
    assert "chart-100" not in post(server, "records", {})["records"]


def test_a_time_sent_by_the_browser_is_ignored(server):
    attempt = post(server, "start", {"chart": "chart-101"})
    solution = patchlens.solve(chart_puzzles()["chart-101"]).patches
    assert post(server, "finish", attempt | {"patches": solution, "milliseconds": -5})["best"]
    assert post(server, "records", {})["records"]["chart-101"]["milliseconds"] >= 0


def test_the_server_stops_quietly_in_the_middle_of_requests(tmp_path):
    slow = json.dumps({"game": "patches", "size": [100, 100], "difficulty": "hard"})
    with (
        ExitStack() as connections,
        (tmp_path / "errors").open("wb") as errors,
        running(tmp_path, errors=errors) as started,
    ):
        for unsent in (0, 1):
            visitor = connections.enter_context(socket.create_connection(("127.0.0.1", urlsplit(started.url).port)))
            head = f"POST /api/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(slow) + unsent}"
            visitor.sendall(f"{head}\r\n\r\n{slow}".encode())
        post(started.url, "setup", {})
    assert (tmp_path / "errors").read_text() == ""
