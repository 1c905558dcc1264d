import json
import os
import queue
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from PIL import Image

from patchlens.cli import terminal
from patchlens.cli.serve import lan_notice
from patchlens.render.colours import DISTINCT, distance, patch_colours
from patchlens.render.text import letter, lettered
from patchlens.solver.limits import MAX_IMAGE_BYTES
from patchlens.solver.model import Patch
from tests.helpers import EXAMPLE, EXAMPLE_SOLVED, SAMPLES, needs_linux, parse, sample
from tools.local_server import COMMAND

KEYS = {"input", "line", "id", "status", "reason", "message", "puzzle", "patches", "other_patches", "doubts", "fixes"}


@pytest.fixture
def example(tmp_path):
    (path := tmp_path / "mon énigme 1.png").write_text(EXAMPLE)  # the content decides, not the extension
    return path


def test_the_lettered_solution_comes_first(command, example):
    assert command("solve", example) == (0, f"{EXAMPLE_SOLVED}\n\nSolved: this is the only solution.\n", "")


def test_letters_go_on_past_z_with_columns_aligned():
    assert [letter(n) for n in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]
    grid = lettered(parse("1 " * 14 + "\n" + "1 " * 14), [Patch(n // 14, n % 14, 1, 1) for n in range(28)]).split("\n")
    assert (grid[0][-7:], grid[1][-8:]) == ("L  M  N", "Z  AA AB")


def test_json_has_a_line_for_each_input_in_order(command, example, tmp_path):
    (lines := tmp_path / "one.jsonl").write_text(json.dumps({"id": 7} | parse("2 .\n. 2").to_dict()))
    (empty := tmp_path / "empty").mkdir()
    status, out, err = command("solve", "--json", example, tmp_path / "missing", lines, "2x2:3b1", empty)
    results = [json.loads(line) for line in out.splitlines()]
    assert all(result.keys() >= KEYS for result in results)
    assert [(r["status"], r["reason"], r["line"], r["id"]) for r in results] == [
        ("unique", None, None, None),
        ("error", "not-found", None, None),
        ("multiple", None, 1, 7),
        ("none", "clue-fits-nowhere", None, None),
        ("error", "unreadable-file", None, None),
    ]
    assert (status, err, results[0]["input"]) == (2, "", str(example))


def test_a_board_that_is_not_unique_exits_with_1(command):
    assert command("solve", "2x2:2b2")[0] == 1


def test_a_batch_of_images_keeps_its_order():
    done = subprocess.run([*COMMAND, "solve", "--json", *SAMPLES], capture_output=True, text=True, check=True)
    assert [json.loads(line)["puzzle"] for line in done.stdout.splitlines()] == [
        sample(p.stem)[1].to_dict() for p in SAMPLES
    ]


def test_explain(command, example):
    result = json.loads(command("explain", "--json", example)[1])
    assert result["difficulty"] == "easy"
    assert sorted(step["patch"] for step in result["steps"]) == result["patches"]
    assert command("explain", example)[1].startswith("1. Only fit: ")
    assert result["effort"] > 0


def test_explain_draws_each_step_on_the_board_so_far(command, example):
    assert """4. Only fit: This tall 2 has room only upwards.
   This is the tall 2 at row 2, column 3. It takes the 2 × 1 patch on rows 1–2, column 3.
       1    2    3    4
  1 | =4s   =    #   =4t
  2 |  =    =   (2t)  =
  3 |  =    =    x    =
  4 | =6w   =    =    =
      ( ) this clue   x in the way   # the patch   = drawn""" in command("explain", example)[1]


def position(*played):
    return json.dumps(parse(EXAMPLE).to_dict() | {"played": played})


def test_hint_names_a_mistake_and_gives_no_patch(command):
    status, out, _ = command("hint", "--json", wrong := position([0, 0, 2, 2], [1, 2, 2, 1]))
    line = json.loads(out)
    assert (status, line["mistakes"], line["steps"], line["patches"]) == (0, [[1, 2, 2, 1]], [], [])
    assert json.loads(command("hint", "--json", out)[1])["mistakes"] == line["mistakes"]  # a result reads back
    out = command("hint", wrong)[1]
    assert out.startswith("One of your patches is wrong.\n")
    assert ("! is wrong" in out, "#" in out, "Solved" in out) == (True, False, False)


def test_hint_gives_one_patch(command, example):
    (step,) = json.loads(command("hint", "--json", position([2, 0, 2, 3], [0, 0, 2, 2], [0, 3, 4, 1]))[1])["steps"]
    assert step["patch"] == [0, 2, 2, 1]
    assert command("hint", example)[1].count("It takes the") == 1
    assert command("hint", "2 .\n. 2")[0] == 1


def test_only_hint_reads_the_position(command):
    status, out, err = command("hint", off := position([3, 3, 2, 2]))
    assert (status, out) == (2, "")
    assert "Rectangle 1 of 'played' lies off the 4 × 4 board" in err
    line = json.loads(command("hint", "--json", off)[1])
    assert (line["reason"], line["steps"]) == ("invalid-puzzle", [])
    for verb in ("solve", "explain"):
        status, out, _ = command(verb, "--json", off)
        assert (status, json.loads(out)["played"]) == (0, [])


def test_convert(command, example):
    assert command("convert", example, "--to", "text") == (0, f"{EXAMPLE}\n", "")
    status, out, err = command("convert", example, "--to", "puzzlink")
    assert (status, out) == (2, "")
    assert "cannot hold shapes" in err
    path, puzzle, _ = sample("shikaku-light")
    assert parse(command("convert", path, "--to", "tatham")[1]) == puzzle


def test_a_seed_gives_the_same_puzzles_in_another_process(command):
    arguments = ["generate", "--game", "patches", "--size", "6x7", "--seed", "5", "--count", "3"]
    out = command(*arguments)[1]
    assert len(set(out.splitlines())) == 3
    assert subprocess.check_output([*COMMAND, *arguments], text=True) == out


def test_generate_stops_at_its_time_limit(command):
    status, out, err = command("generate", "--game", "patches", "--size", "100x100", "--timeout", "1e-9")
    assert (status, out) == (1, "")
    assert "Time ran out after 1e-09 s on puzzle 1 of 1; allow more with --timeout" in err


def test_a_limit_and_a_terminal_do_not_change_what_is_generated(command, monkeypatch):
    arguments = ["generate", "--game", "shikaku", "--size", "6x6", "--seed", "1", "--count", "2"]
    status, out, err = command(*arguments)
    assert (status, err) == (0, "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, same, err = command(*arguments, "--timeout", "600")
    assert (status, same) == (0, out)
    assert "Making puzzle 2 of 2, 0 s" in err
    assert err.endswith(" \r")


def test_progress_goes_on_during_one_long_piece_of_work(monkeypatch):
    shown = queue.Queue()
    monkeypatch.setattr(sys, "stderr", SimpleNamespace(isatty=lambda: True, write=shown.put, flush=lambda: None))
    monkeypatch.setattr(terminal, "TICK_SECONDS", 0.001)
    with terminal.ticking("Working"):
        assert "".join(shown.get(timeout=60) for _ in range(6)).count("Working") >= 3


def test_pictures(command, example, tmp_path):
    command("solve", example, "--picture", svg := tmp_path / "out.svg")
    assert {"A 2×2", "C 4×1", "6"} <= {element.text for element in ElementTree.parse(svg).iter()}
    path, _, (left, top, _, bottom) = sample("patches-light")
    png, overlay = tmp_path / "out.png", tmp_path / "overlay.png"
    assert command("solve", path, "--picture", png, "--overlay", overlay)[0] == 0
    assert Image.open(png).format == "PNG"
    along_the_border = np.asarray(Image.open(overlay))[(top + bottom) // 2 - 20, left - 6 : left + 6].astype(int)
    assert (along_the_border[:, 0] - along_the_border[:, 1]).max() > 150


def test_the_answer_is_drawn_on_the_screenshot_with_the_mistake_crossed_out(command, example, tmp_path):
    png, svg, stuck = tmp_path / "out.png", tmp_path / "out.svg", sample("patches-stuck")[0]
    for target in (png, svg):
        assert command("solve", stuck, "--picture", target, "--on-screenshot")[0] == 0
    red, green, _ = Image.open(png).getpixel((150, 675))  # the middle of the wrong patch, at 150 pixels a cell
    assert red > 200 > 80 > green
    tags = [element.tag.partition("}")[2] for element in ElementTree.parse(svg).getroot()]
    assert tags == ["image", *["rect"] * 7, *["path"] * 3]
    assert "plain one" in command("solve", example, "--picture", svg, "--on-screenshot")[2]
    assert "add --picture" in command("solve", stuck, "--on-screenshot")[2]


def test_neighbours_never_look_alike_and_a_badge_keeps_its_colour():
    patches = [Patch(0, col, 1, 1) for col in range(40)]
    colours = patch_colours(patches, {(0, 0): (200, 30, 30), (0, 1): (205, 30, 30)})
    assert colours[0] == (200, 30, 30)
    assert len(set(colours)) == 40
    assert min(map(distance, colours, colours[1:])) >= DISTINCT


def test_an_unwritable_picture_and_an_input_are_left_alone(command, example, tmp_path):
    for target, words in ((tmp_path / "no" / "out.svg", "cannot be written"), (example, "not overwritten")):
        status, out, err = command("solve", example, "--picture", target)
        assert (status, out[:7]) == (2, "A A B C" if target == example else "")
        assert words in err
    assert example.read_text() == EXAMPLE


def test_a_name_never_brings_escape_codes_to_the_terminal(command, tmp_path, capsys):
    name = "\x1b]0;x\x07\x9b2J.pdf"
    said = [*command("print", EXAMPLE, "--out", tmp_path / name)[1:], command(name)[2]]
    said += [command("print", EXAMPLE, "--out", tmp_path / "no" / name)[2]]
    with pytest.raises(SystemExit):
        command("generate", name)
    text = "".join([*said, capsys.readouterr().err])
    assert (text.count("2J.pdf"), text.replace("\n", "").isprintable()) == (4, True)


def test_a_long_video_is_named_as_one(command, tmp_path):
    (film := tmp_path / "game.mov").write_bytes(b"\0\0\0\x14ftypqt  ")
    os.truncate(film, 2 * MAX_IMAGE_BYTES)
    assert "This is a video" in command(film)[2]


def test_ctrl_c_during_start_up_gives_no_traceback():
    code = """import sys
class Interrupting:
    def find_spec(name, *_):
        if name not in ("patchlens", "patchlens.cli", "patchlens.cli.main"):
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting)
from patchlens.cli.main import main
sys.exit(main(["2x2:4c"]))"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_standard_input_and_a_narrow_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    done = subprocess.run(
        [*COMMAND, "explain", "-"], input=EXAMPLE.encode(), capture_output=True, env=environment, check=True
    )
    assert b"2 x 3 patch on rows 3-4" in done.stdout


@needs_linux
def test_a_closed_pipe_and_a_full_disk_give_no_traceback(example):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "solve", example], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "solve", example], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@needs_linux
def test_oversized_inputs_are_refused_under_a_memory_cap(tmp_path):
    Image.new("1", (12_000, 12_000)).save(wide := tmp_path / "wide.png")
    for name, head in (("long.png", b"\x89PNG"), ("long.txt", b"4 .")):
        (tmp_path / name).write_bytes(head)
        os.truncate(tmp_path / name, 20 * MAX_IMAGE_BYTES)
    capped = ["sh", "-c", 'ulimit -v 1048576; exec "$@"', "sh", *COMMAND, "solve", "--json"]
    done = subprocess.run(
        [*capped, wide, tmp_path / "long.png", tmp_path / "long.txt", "/dev/zero"], capture_output=True
    )
    assert [json.loads(line)["reason"] for line in done.stdout.splitlines()] == ["too-large"] * 4


def test_the_lan_notice_has_a_code_that_scans():
    notice = lan_notice(8501, "192.0.2.7")
    assert "Anyone on this network" in notice
    lines = [line for line in notice.splitlines() if "█" in line or "▀" in line]
    light = np.array([[sign in lit for sign in line] for line in lines for lit in ("█▀", "█▄")], np.uint8)
    picture = np.pad(np.kron(light[:-1], np.full((8, 8), 255, np.uint8)), 16, constant_values=255)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == "http://192.0.2.7:8501"
