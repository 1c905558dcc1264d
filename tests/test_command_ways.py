"""The command's short ways: no verb, a folder, defaults, examples and the counts on a terminal."""

import json
import re
import shlex
import sys

import pytest

from patchlens.cli.arguments import parsed, parser
from tests.helpers import EXAMPLE, sample


def test_inputs_need_no_verb(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "hints", "-b.txt"):
        (tmp_path / name).write_text(EXAMPLE)
    for arguments in (
        ["a.txt"],
        ["--json", "a.txt", "hints"],
        ["hints", "--rule", "area"],
        ["--", "-b.txt"],
        [EXAMPLE],
    ):
        assert command(*arguments) == command("solve", *arguments)
        assert command(*arguments)[0] == 0
    assert "no such file" in command("absent.png")[2]
    assert [parsed(words).verb for words in ([], ["--port", "9000"], ["--lan", "--po", "1"], ["-"])] == [None] * 3 + [
        "solve"
    ]


def test_a_mistyped_verb_is_named(command, capsys):
    with pytest.raises(SystemExit):
        command("slove", "a.png")
    assert "did you mean 'solve'?" in capsys.readouterr().err


def test_a_folder_stands_for_its_puzzles(command, tmp_path):
    (tmp_path / "inner").mkdir()
    texts = {"10.txt": EXAMPLE, "2.CSV": "2,\n2,", "cut.png": "", "notes.txt": "Buy milk", "README.md": EXAMPLE}
    for name, text in (texts | {".hidden.txt": EXAMPLE, "inner/deep.txt": EXAMPLE}).items():
        (tmp_path / name).write_text(text)
    (tmp_path / "unnamed").write_bytes(sample("patches-light")[0].read_bytes())
    _, out, err = command(tmp_path, "--json", "--timeout", 600)
    assert (err.count("\n"), "notes.txt: Passed over" in err) == (1, True)
    lines = map(json.loads, out.splitlines())
    wanted = {"2.CSV": "unique", "10.txt": "unique", "cut.png": "error", "unnamed": "unique"}
    assert [(line["input"], line["status"]) for line in lines] == [(str(tmp_path / k), v) for k, v in wanted.items()]


def test_a_terminal_gets_progress_and_counts_and_the_same_output(command, monkeypatch):
    inputs = ["2x2:4c", "2x2:2b2", "2x2:4c", "2x2:3b1", "absent.png", "--json"]
    status, out, err = command(*inputs)
    assert err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *same, err = command(*inputs)
    assert same == [status, out]
    assert all(f"\r{done} of 5 done\r" in err for done in range(5))
    assert err.endswith(" \r5 in all: 2 unique, 1 with several solutions, 1 with no solution, 1 unusable.\n")
    monkeypatch.setattr("patchlens.cli.batch.PATIENCE", 600)
    assert command("2x2:4c")[2] == ""
    monkeypatch.setattr("patchlens.cli.batch.PATIENCE", 0)
    assert "0 of 1 done, 0 s" in command("2x2:4c")[2]


@pytest.mark.parametrize("verb", ["", *re.findall(r"(?<=[{,])\w+", parser().format_usage())])
def test_each_help_has_examples_that_the_command_takes(capsys, verb):
    with pytest.raises(SystemExit):
        parsed([verb, "--help"] if verb else ["--help"])
    lines = capsys.readouterr().out.partition("examples:\n")[2].partition("\n\n")[0].splitlines()
    calls = [call.partition(">")[0] for line in lines for call in line.split("|") if "--help" not in call]
    verbs = [parsed(shlex.split(call, comments=True)[1:]).verb for call in calls]
    assert (verb or None) in verbs
