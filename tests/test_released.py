"""What release 1.0.0 made public. These pins allow additions, and are never edited to let a change pass.

What it stored in a browser is pinned in browser/test_released.py, and its records file in test_records.py.
"""

import dataclasses
import inspect
import json
import pickle

import pytest
from PIL import Image

import patchlens
from patchlens import InputError, Puzzle, Result
from patchlens.cli.arguments import parser
from patchlens.inputs.opening import open_picture
from patchlens.solver.deadline import Deadline
from tests.helpers import EXAMPLE, EXAMPLE_SOLVED, ROOT, parse, sample, saved

PUZZLE = {
    "rule": "area",
    "rows": 4,
    "cols": 4,
    "clues": [
        {"row": 0, "col": 0, "number": 4, "shape": "square"},
        {"row": 0, "col": 3, "number": 4, "shape": "tall"},
        {"row": 1, "col": 2, "number": 2, "shape": "tall"},
        {"row": 3, "col": 0, "number": 6, "shape": "wide"},
    ],
}
LINK = "http://localhost:8501/?p=1a4x4-4Sb4Tb2Te6Wc"
SOLUTION = [[0, 0, 2, 2], [0, 2, 2, 1], [0, 3, 4, 1], [2, 0, 2, 3]]
UNIQUE = {"status": "unique", "reason": None, "puzzle": PUZZLE, "patches": SOLUTION, "other_patches": []}
UNIQUE |= {"doubts": [], "fixes": [], "suspects": [], "region": None}


def holds(found, pinned):
    return {key: found[key] for key in pinned} == pinned


def test_the_names():
    assert set(patchlens.__all__) >= {"InputError", "Puzzle", "Result", "solve", "solve_screenshot"}
    assert all(hasattr(patchlens, name) for name in patchlens.__all__)


@pytest.mark.parametrize(
    ("function", "first", "defaults"),
    [
        (patchlens.solve, "puzzle", {"timeout": 10}),
        (patchlens.solve_screenshot, "path_or_bytes", {"rule": "auto", "size": None, "ocr": "auto", "timeout": 10}),
    ],
)
def test_the_arguments(function, first, defaults):
    signature = inspect.signature(function)
    assert signature.bind("given").arguments == signature.bind(**{first: "given"}).arguments
    assert {name: signature.parameters[name].default for name in defaults} == defaults


@pytest.mark.parametrize(
    ("kind", "names", "required"),
    [
        (Puzzle, "rule rows cols clues", 4),
        (Result, "status message puzzle reason patches other_patches doubts fixes suspects region", 3),
    ],
)
def test_new_fields_come_last_and_have_defaults(kind, names, required):
    assert [field.name for field in dataclasses.fields(kind)][: len(names.split())] == names.split()
    inspect.signature(kind).bind(*range(required))


def test_a_puzzle():
    puzzle = Puzzle.from_dict(PUZZLE)
    assert (puzzle.rule, puzzle.rows, puzzle.cols, puzzle.to_dict()) == ("area", 4, 4, PUZZLE)
    assert (puzzle.clues[0], puzzle.clues[0]._fields) == ((0, 0, 4, "square"), ("row", "col", "number", "shape"))
    assert {puzzle} == {Puzzle.from_dict(PUZZLE | {"clues": PUZZLE["clues"][::-1]})}
    with pytest.raises(dataclasses.FrozenInstanceError):
        puzzle.rows = 5
    brief = {"rows": 1, "cols": 2, "clues": [{"row": 0, "col": 1}], "note": "ignored"}
    clue = {"row": 0, "col": 1, "number": None, "shape": "any"}
    assert Puzzle.from_dict(brief).to_dict() == {"rule": "area", "rows": 1, "cols": 2, "clues": [clue]}


def test_a_result():
    result = patchlens.solve(PUZZLE)
    assert (result.status, result.reason, result.confident, result.puzzle) == ("unique", None, True, parse(EXAMPLE))
    assert (result.patches[3], result.patches[3]._fields) == ((2, 0, 2, 3), ("top", "left", "height", "width"))
    assert holds(result.to_dict(), UNIQUE | {"message": result.message})
    broken = patchlens.solve(parse(EXAMPLE.replace("6w", "7w"))).to_dict()
    assert any(holds(fix, {"row": 3, "col": 0, "clue": {"number": 6, "shape": "wide"}}) for fix in broken["fixes"])
    assert [3, 0] in broken["suspects"]


def test_an_input_error():
    error = pickle.loads(pickle.dumps(InputError("empty", "Nothing.")))
    assert isinstance(error, ValueError)
    assert (error.reason, error.message, str(error)) == ("empty", "Nothing.", "Nothing.")


@pytest.mark.parametrize("size", [lambda p: (p.rows, p.cols), lambda p: f"{p.rows}x{p.cols}"])
def test_a_screenshot_with_every_option(size):
    path, puzzle, _ = sample("patches-light")
    assert patchlens.solve_screenshot(str(path), rule="area", size=size(puzzle), ocr="builtin").puzzle == puzzle


READING = [f"--rule {rule}" for rule in ("auto", "area", "difference")] + ["--size 7x9", "--timeout 0.5"]
READING += [f"--ocr {ocr}" for ocr in ("auto", "builtin", "tesseract")]
FLAGS = {
    "": ["", "--port 8600", "--no-browser", "--lan", "--version"],
    "solve a b": [*READING, "--json", "--picture a.svg", "--picture a.png", "--overlay a.png"],
    "explain a b": [*READING, "--json"],
    "convert a --to json": READING,
    "generate --game patches --size 5x6": [
        *("--game shikaku", "--game sashikaku", "--seed word", "--count 2"),
        *(f"--difficulty {level}" for level in ("easy", "medium", "hard")),
    ],
}


@pytest.mark.parametrize("call", FLAGS)
def test_the_flags(call):
    for flag in FLAGS[call]:
        assert parser().parse_known_args(f"{call} {flag}".split())[1] == []
    assert parser().parse_args([]).port == 8501


def test_the_commands_output(command):
    assert command("solve", LINK)[1].startswith(f"{EXAMPLE_SOLVED}\n")
    assert holds(json.loads(command("solve", "--json", LINK)[1]), UNIQUE | {"input": LINK, "line": None, "id": None})
    explained = json.loads(command("explain", "--json", LINK)[1])
    assert holds(explained, UNIQUE | {"difficulty": "easy", "cut_short": False})
    assert all(step.keys() >= {"technique", "text", "cells", "patch"} for step in explained["steps"])
    assert sorted(step["patch"] for step in explained["steps"] if step["patch"]) == SOLUTION
    generated = json.loads(command("generate", "--game", "sashikaku", "--size", "4x5", "--seed", "1")[1])
    assert holds(generated, {"rule": "difference", "rows": 4, "cols": 5})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "json",
            '{"rule": "area", "rows": 2, "cols": 2, "clues": [{"row": 0, "col": 0, "number": 4, "shape": "any"}]}',
        ),
        ("text", "4 .\n. ."),
        ("grid", "2 2\n4 -\n- -"),
        ("puzzlink", "https://puzz.link/p?shikaku/2/2/4i"),
        ("pzprv3", "pzprv3\nshikaku\n2\n2\n4 .\n. .\n0\n0\n0 0"),
        ("tatham", "2x2:4c"),
    ],
)
def test_each_format_is_written_and_read(command, name, text):
    status, written, _ = command("convert", "2x2:4c", "--to", name)
    assert (status, written.removeprefix("rule: area").split()) == (0, text.split())
    assert parse(text) == parse("2x2:4c")


@pytest.mark.parametrize(
    ("data", "exit_status", "status", "reason"),
    [
        (b"2x2:4c", 0, "unique", None),
        (b"2x2:2b2", 1, "multiple", None),
        (b"2x2:2c", 1, "none", "area-sum"),
        (b"2x2:3b1", 1, "none", "clue-fits-nowhere"),
        (b"rule: area\ns . .", 1, "none", "cell-unreachable"),
        (b'{"rows": 2, "cols": 2, "clues": []}', 1, "none", "no-clues"),
        (b"rule: area\n3  t  2t\n.  .  .\n.  2t 1s", 1, "none", "no-tiling"),
        (b"", 2, "error", "empty"),
        (b'{"rows": 101, "cols": 2, "clues": []}', 2, "error", "too-large"),
        (b"\x01\x02\x03\xff", 2, "error", "unknown-format"),
        (b"https://puzz.link/p?nurikabe/2/2/4i", 2, "error", "other-game"),
        (b"rule: area\n4 .\n. 4q", 2, "error", "invalid-text"),
        (b'{"rows": 2, "cols": 2, "clues": [{"row": 5, "col": 0}]}', 2, "error", "invalid-puzzle"),
        (b"\x89PNG and no more", 2, "error", "bad-image"),
        (saved(Image.new("RGB", (300, 300))), 2, "error", "no-grid"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_exit_statuses_and_reasons(command, tmp_path, data, exit_status, status, reason):
    (path := tmp_path / "input").write_bytes(data)
    ended, out, _ = command("solve", "--json", path)
    assert ended == exit_status
    assert holds(json.loads(out), {"status": status, "reason": reason})
    assert json.loads(out).keys() >= UNIQUE.keys()


def test_the_reasons_that_need_no_file(command, tmp_path):
    lines = command("solve", "--json", tmp_path / "missing.png", tmp_path)[1].splitlines()
    assert [json.loads(line)["reason"] for line in lines] == ["not-found", "unreadable-file"]
    assert holds(patchlens.solve(PUZZLE, timeout=0).to_dict(), {"status": "timeout", "reason": "timeout"})
    with pytest.raises(InputError) as caught:
        patchlens.solve_screenshot(b"", rule="sum")
    assert caught.value.reason == "bad-option"


@pytest.mark.parametrize("reason", ["uniqueness-unsettled", "finished-board", "no-tesseract"])
def test_the_rarer_reasons_keep_their_spelling(reason):
    sources = [path for top in ("solver", "vision", "patchlens/reader") for path in (ROOT / top).rglob("*.py")]
    assert any(f'"{reason}"' in path.read_text(encoding="utf-8") for path in sources)


SHEET = ROOT / "tests" / "released-sheet.pdf"  # as 1.0.0 printed these puzzles, with filled badges
PRINTED = (
    ("area", "w . . . 6w ./. ? . . . 2/. . . . . ./. . . . . ./2 . . . ? ./. 5w . . . t"),
    ("area", "3 . . . 2 ./. 4 . . . 2/. . . . . ./. . . . . ./4 . . . 15 ./. 3 . . . 3"),
    ("difference", "1 . . . 0 ./. 2 . . . 4/. . . . . ./. . . . . ./3 . . . 1 ./. 0 . . . 2"),
    ("area", ". . . 2t . . ./. w . . . 3 ./t . . . . . 3/. . 15 . t . ./. . . . . . ./. . . . . . ./2 . . . . . ?"),
)


@pytest.mark.parametrize("scanned", [False, True], ids=["the file", "a tilted scan"])
def test_a_sheet_that_it_printed_reads_back(scanned):
    data = SHEET.read_bytes()
    if scanned:
        page = Image.fromarray(open_picture(data, 1, Deadline()).pixels).convert("L")
        data = saved(page.rotate(2, Image.Resampling.BICUBIC, fillcolor=255).reduce(2))
    found = [(result.puzzle, result.doubts, result.work) for result in patchlens.solve_all(data, timeout=120)]
    assert found == [(parse(text.replace("/", "\n"), rule=rule), (), "untouched") for rule, text in PRINTED]
