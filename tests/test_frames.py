"""The handler of the live view's frames."""

import json

import pytest

from patchlens.reader import boards
from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import live
from patchlens.ui.handlers.call import Call, reply
from tests.helpers import sample, saved
from tests.paper import Page, photo
from tests.test_paper import BOARD

PATH, PUZZLE, _ = sample("patches-stuck")


def frame(body, view="a"):
    return json.loads(reply(live.frame, Call(body, {"view": view}, Deadline())).body)


def test_a_view_is_remembered_until_it_ends_or_others_push_it_out(monkeypatch):
    scans, scan = [], boards.find_grids
    monkeypatch.setattr(boards, "find_grids", lambda *given: scans.append(1) or scan(*given))
    monkeypatch.setattr(live, "MOST_VIEWS", 1)

    def scanned(view):
        scans.clear()
        assert frame(PATH.read_bytes(), view)["board"]["puzzle"] == PUZZLE.to_dict()
        return bool(scans)

    assert [scanned(view) for view in "aabba"] == [True, False, True, False, True]
    assert frame(b"{}") == {}
    assert scanned("a")


def test_only_a_board_that_must_be_straightened_comes_with_its_picture():
    assert frame(PATH.read_bytes(), "tab")["board"]["shot"]["crop"] == ""
    assert frame(saved(photo(Page(BOARD), "slanted"), "JPEG"), "camera")["board"]["shot"]["crop"].startswith("data:")


@pytest.mark.parametrize("body", [PATH.read_bytes()[:200], b"%PDF-1.7"], ids=["cut off", "PDF"])
def test_a_frame_that_is_none_is_refused_in_words(body):
    assert list(frame(body)) == ["error"]
