from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

import patchlens
from patchlens.solver.limits import MAX_TEXT_BYTES
from patchlens.ui.library import chart_puzzles
from tests.helpers import EXAMPLE, SAMPLES, parse, post, sample


def test_visitors_at_once_each_get_their_own_board(server):
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda path: post(server, "read", path.read_bytes()), SAMPLES * 2))
    assert [answer["puzzle"] for answer in answers] == [sample(path.stem)[1].to_dict() for path in SAMPLES * 2]


@pytest.mark.parametrize("name", ["solve", "steps", "picture", "start", "finish", "hint", "generate"])
@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", {}, {"puzzle": parse(EXAMPLE).to_dict() | {"rows": "4"}, "patches": [[1]], "game": [], "chart": {}}],
)
def test_a_bad_request_gets_a_message(server, name, body):
    assert post(server, name, body)["error"].endswith(".")


def test_an_oversized_text_is_refused(server):
    assert "larger than 16 MB" in post(server, "read", b"." * (MAX_TEXT_BYTES + 1))["error"]


@pytest.mark.parametrize("headers", [{"Origin": "http://elsewhere.test"}, {"Host": "elsewhere.test"}])
def test_another_site_is_refused(server, headers):
    with pytest.raises(HTTPError, match="403"):
        post(server, "records", {}, **headers)


def test_neither_a_wrong_tiling_nor_a_hinted_attempt_sets_a_record(server):
    puzzle = chart_puzzles()["chart-100"]
    solution = patchlens.solve(puzzle).patches
    attempt = post(server, "start", {"chart": "chart-100"})
    assert post(server, "finish", attempt | {"patches": solution[1:]}) == {"counted": False, "best": False}
    post(server, "hint", attempt | {"puzzle": puzzle.to_dict(), "patches": []})
    assert post(server, "finish", attempt | {"patches": solution}) == {"counted": False, "best": False}
    assert "chart-100" not in post(server, "records", {})["records"]


def test_a_time_sent_by_the_browser_is_ignored(server):
    attempt = post(server, "start", {"chart": "chart-101"})
    solution = patchlens.solve(chart_puzzles()["chart-101"]).patches
    assert post(server, "finish", attempt | {"patches": solution, "milliseconds": -5})["best"]
    assert post(server, "records", {})["records"]["chart-101"]["milliseconds"] >= 0
