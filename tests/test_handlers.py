"""The pages' handlers, called with no server."""

import json
import subprocess
import sys

import pytest

from patchlens.solver.deadline import Deadline
from patchlens.ui.handlers import HANDLERS, verdicts
from patchlens.ui.handlers.call import Call, reply
from patchlens.ui.server.record_handlers import RECORD_HANDLERS
from tests.helpers import EXAMPLE, parse, sample

PUZZLE = parse(EXAMPLE).to_dict()
SOLUTION = [[0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3]]
NOT_UNDERSTOOD = "did not understand the page"
EVERY = HANDLERS | RECORD_HANDLERS


def ask(name, body, seconds=60, **query):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    answer = reply(EVERY[name], Call(data, query, Deadline(seconds)))
    return json.loads(answer.body) if answer.media_type == "application/json" else answer


def test_the_handlers_load_no_server_and_no_reader():
    code = "import sys, patchlens.ui.handlers; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "patchlens.ui.handlers.solve" in loaded
    assert not loaded & {
        "starlette",
        "streamlit",
        "sqlite3",
        "asyncio",
        "concurrent",
        "cv2",
        "patchlens.ui.server",
    }


def test_a_screenshot_is_read_solved_and_drawn():
    path, puzzle, _ = sample("patches-light")
    (read,) = ask("read", path.read_bytes())["boards"]
    assert read["puzzle"] == puzzle.to_dict()
    work = {"puzzle": read["puzzle"], "seen": read["shot"]["seen"]}
    picture = ask("picture", work | {"patches": ask("solve", work)["patches"]})
    assert (picture.media_type, picture.body[:4]) == ("image/svg+xml", b"<svg")


def test_an_upload_carries_its_verdict_and_hints_and_steps_do_not_solve_it_again(monkeypatch):
    monkeypatch.setattr(verdicts, "decide", None)
    (board,) = ask("read", sample("patches-stuck")[0].read_bytes())["boards"]
    work = {"puzzle": board["puzzle"], "known": board["answer"], "played": board["played"]}
    assert ask("hint", work)["mistakes"] == [[3, 0, 3, 2]]
    assert ask("steps", work)["difficulty"]
    assert ask("hint", work | {"doubts": [{}]})["stages"][0]["text"].startswith("If the clues were read rightly")


def test_a_known_verdict_that_does_not_solve_the_puzzle_is_not_believed():
    work = {"puzzle": PUZZLE, "played": SOLUTION, "known": {"status": "unique", "patches": [[0, 0, 4, 4]]}}
    assert ask("hint", work)["state"] == "finished"


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1 . .\n. . .\n. . .", 8),
        ("2 s .\n. . .\n. . .", 3),
        ("rule: difference\n2 . .\n. . .\n. . .", 6),
        ("5 .\n. .", 0),
    ],
)
def test_a_board_that_only_lacks_clues_gets_no_fixes_until_it_is_whole(text, cells):
    puzzle = parse(text if "rule" in text else f"rule: area\n{text}").to_dict()
    typing, whole = ask("solve", {"puzzle": puzzle}), ask("solve", {"puzzle": puzzle, "whole": True})
    assert (typing["unaccounted"], bool(typing["fixes"])) == (cells, not cells)
    assert (whole["unaccounted"], bool(whole["fixes"])) == (0, True)


def test_a_long_text_lists_its_first_puzzles_and_says_what_it_passed_over():
    read = ask("read", "\n".join([json.dumps(PUZZLE | {"rows": 0}), *[json.dumps(PUZZLE)] * 300]).encode())
    assert [board["name"] for board in read["boards"]] == [f"line {line}" for line in range(2, 201)]
    assert "first 200" in read["notes"][0]
    assert read["notes"][1].startswith("Line 1")


def test_no_advice_is_given_that_only_the_command_can_follow():
    assert ask("read", b"16p2")["error"].endswith("put COLUMNSxROWS: before it.")
    late = ask("solve", {"puzzle": sample("shikaku-light")[1].to_dict()}, seconds=0)
    assert late["status"] == "timeout"
    assert "allow more" not in late["message"]


def test_the_parts_of_a_verdict_come_apart_for_the_page():
    assert ask("solve", {"puzzle": PUZZLE})["clues_text"] == "This is the only solution."
    broken = ask("solve", {"puzzle": parse(EXAMPLE.replace("6w", "7w")).to_dict(), "whole": True})
    assert broken["clues_text"] == "The numbers add up to 17 but the board has 16 cells. One change would fix it:"
    assert broken["clues_advice"].startswith("check the wide 7 at row 4, column 1")


@pytest.mark.parametrize("name", sorted(EVERY.keys() - {"setup", "read", "atlas", "records"}))
@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff"])
def test_a_body_that_is_no_json_object_is_not_understood(name, body):
    assert NOT_UNDERSTOOD in ask(name, body)["error"]


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        *((name, {}, "'rows'") for name in ("solve", "steps", "picture", "hint")),
        *((name, {"puzzle": PUZZLE | {"rows": "4"}}, "'4'") for name in ("solve", "steps", "picture", "hint")),
        *((name, {"puzzle": PUZZLE, "patches": [[1]]}, NOT_UNDERSTOOD) for name in ("picture", "finish")),
        ("hint", {"puzzle": PUZZLE, "played": [[1]]}, NOT_UNDERSTOOD),
        ("solve", {"puzzle": PUZZLE, "seen": {"badges": [[1]]}}, NOT_UNDERSTOOD),
        ("picture", {"puzzle": PUZZLE, "patches": [[3, 3, 9, 9]]}, NOT_UNDERSTOOD),
        ("hint", {"puzzle": PUZZLE, "played": [[3, 3, 2, 2]]}, "off the"),
        ("daily", {"game": "sashikaku", "day": "2026-06-01"}, NOT_UNDERSTOOD),
        *(("daily", {"game": "patches", "day": day}, NOT_UNDERSTOOD) for day in (None, 5, "2026-02-30", "")),
        ("daily", {"game": "patches", "day": "1999-01-01"}, "begin on"),
        ("start", {"chart": {}}, "no such chart"),
        ("generate", {"game": [], "size": [5, 5]}, NOT_UNDERSTOOD),
        ("generate", {"game": "shikaku", "size": [5, 5], "difficulty": "odd"}, NOT_UNDERSTOOD),
        ("generate", {"game": "shikaku", "size": "five"}, "The size is 'five'"),
        ("generate", {"game": "shikaku", "size": [101, 5]}, "100"),
        ("read", b"", "empty"),
        ("read", b"\x89PNG and no more", "not a whole PNG"),
    ],
)
def test_a_bad_request_gets_a_message(name, body, words):
    assert words in ask(name, body)["error"]


@pytest.mark.parametrize("corners", ["[", "[[0, 0]]", "[[0, 0], [9, 0], [1, 1], [0, 1]]"])
def test_bad_corners_are_not_understood(corners):
    assert NOT_UNDERSTOOD in ask("read", sample("patches-light")[0].read_bytes(), corners=corners)["error"]


def test_a_call_that_runs_out_of_time_says_so():
    assert "too long" in ask("generate", {"game": "shikaku", "size": [30, 30]}, seconds=0)["error"]
