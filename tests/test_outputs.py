"""The command replaces only its own files, writes each whole or not at all, and does not mark its own marks."""

import csv
import io
import json
import os
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from patchlens.classroom import marked_sheets
from patchlens.cli import checking, printing, verbs
from tests.helpers import EXAMPLE, drawn, saved
from tests.test_classroom import SOLUTION, pages, sheet

SCAN = drawn("4 . . 4\n. . 2 .\n. . . .\n6 . . .")
WRITERS = {
    "marks.pdf": ("check", "sheet.json", "--out"),
    "marks.csv": ("check", "sheet.json", "--out"),
    "set.pdf": ("print", "sheet.json", "--out"),
    "answer.png": ("solve", "sheet.json", "--picture"),
    "answer.svg": ("solve", "sheet.json", "--picture"),
    "overlay.png": ("solve", "scan.png", "--timeout", 600, "--overlay"),
}
THEIRS = {".pdf": saved(SCAN, "PDF"), ".png": saved(SCAN), ".svg": b"<svg/>", ".csv": b"sheet,verdict\r\nAnn,A+\r\n"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.json").write_text(json.dumps(sheet(SOLUTION, id="Zoë; 李")))
    SCAN.save("scan.png")


@pytest.mark.parametrize("name", WRITERS)
def test_a_users_file_is_replaced_only_by_force_and_our_own_without(command, name):
    (target := Path(name)).write_bytes(theirs := THEIRS[target.suffix])
    status, _, err = command(*WRITERS[name], name)
    assert (status, "--force" in err, target.read_bytes()) == (2, True, theirs)
    assert command(*WRITERS[name], name, "--force")[0] < 2
    assert target.read_bytes() != theirs
    assert command(*WRITERS[name], name)[::2] == command(*WRITERS[name], f"new-{name}")[::2]
    assert sorted(os.listdir()) == sorted([name, f"new-{name}", "scan.png", "sheet.json"])
    if target.suffix == ".png":
        Image.open(target).verify()


def saved_by_a_viewer(data):
    pypdfium2.PdfDocument(data).save(packed := io.BytesIO())
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("set.pdf", saved_by_a_viewer),
        ("set.pdf", lambda data: data + b"99 0 obj\n<</Subtype /Ink>>\nendobj\n" + data[data.rindex(b"xref\n0") :]),
        ("marks.csv", lambda data: data.decode("utf-16").replace('"', "").encode("utf-16")),
        ("answer.svg", lambda data: data.replace(b"</svg>", b"<text>Mine</text></svg>")),
        ("answer.png", lambda data: data[: data.index(b"IDAT") - 4] + THEIRS[".png"][33:]),
    ],
)
def test_a_file_of_ours_that_was_edited_is_the_users(command, name, edit):
    command(*WRITERS[name], name)
    Path(name).write_bytes(edited := edit(Path(name).read_bytes()))
    assert (command(*WRITERS[name], name)[0], Path(name).read_bytes()) == (2, edited)


def test_not_even_force_replaces_an_input(command):
    status, _, err = command("solve", "scan.png", "--picture", "scan.png", "--force", "--timeout", 600)
    assert (status, "is an input" in err, Path("scan.png").read_bytes()) == (2, True, THEIRS[".png"])
    assert "same file" in command("solve", "scan.png", "--picture", "a.png", "--overlay", "./a.png")[2]


def test_each_numbered_picture_is_protected(command):
    Path("a-2.png").write_bytes(THEIRS[".png"])
    assert command("solve", EXAMPLE, EXAMPLE, "--picture", "a.png")[0] == 2
    assert (Path("a-1.png").exists(), Path("a-2.png").read_bytes()) == (True, THEIRS[".png"])


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("place", ["missing", "scan.png"])
def test_a_folder_that_cannot_be_written_is_found_before_the_work(command, monkeypatch, name, place):
    for module in (checking, printing, verbs):
        monkeypatch.setattr(module, "jobs_of", lambda *_: pytest.fail("the work began"))
    status, out, err = command(*WRITERS[name], Path(place, name))
    assert (status, out, "cannot be written" in err) == (2, "", True)


@pytest.mark.parametrize(("fault", "status"), [(OSError(28, "No space left"), 2), (KeyboardInterrupt(), 130)])
def test_a_write_that_fails_half_way_leaves_the_old_file(command, monkeypatch, fault, status):
    def write(_, file):
        file.write(b"half")
        raise fault

    command("check", "sheet.json", "--out", "old.pdf")
    old, names = Path("old.pdf").read_bytes(), os.listdir()
    monkeypatch.setattr(marked_sheets.MarkedSheets, "write", write)
    assert command("check", "sheet.json", "--out", "old.pdf")[0] == status
    assert (Path("old.pdf").read_bytes(), os.listdir()) == (old, names)


@pytest.mark.parametrize("name", ["marks.pdf", "marks.csv", "set.pdf"])
def test_the_old_file_stays_if_nothing_was_read(command, name):
    command(*WRITERS[name], name)
    old = Path(name).read_bytes()
    assert (command(WRITERS[name][0], "nosuch.pdf", "--out", name)[0], Path(name).read_bytes()) == (2, old)


@posix_only
def test_a_link_its_files_mode_and_a_pipe_all_stay(command):
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    os.mkfifo("pipe.csv")
    with open(os.open("pipe.csv", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert command("check", "sheet.json", "--out", "link.csv", "--out", "pipe.csv")[0] == 0
        assert pipe.read() == Path("real.csv").read_bytes() != b""
    assert (Path("link.csv").is_symlink(), Path("real.csv").stat().st_mode & 0o777) == (True, 0o600)


def test_out_writes_both_files_and_the_csv_has_tabs_in_utf_16(command):
    out = command("check", "sheet.json", "--csv", "--out", "marks.CSV", "--out", "marks.pdf")[1]
    assert Path("marks.CSV").read_bytes().startswith(b"\xff\xfe")
    with open("marks.CSV", encoding="utf-16", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    assert rows == list(csv.reader(io.StringIO(out.removeprefix("\ufeff"))))
    assert (rows[1][:2], "Done" in pages("marks.pdf")[0]) == (["sheet.json (Zoë; 李)", "done"], True)


@pytest.mark.parametrize("title", [marked_sheets.TITLE, "Puzzles"], ids=["this release", "an earlier one"])
def test_check_does_not_mark_its_own_marks(command, monkeypatch, title):
    flags = "--timeout", 600, "--out", "marks.pdf", "--out", "marks.csv"
    with monkeypatch.context() as patch:
        patch.setattr(marked_sheets, "TITLE", title)
        first = command("check", ".", *flags)
    Path("noted.pdf").write_bytes(saved_by_a_viewer(Path("marks.pdf").read_bytes()))
    status, out, err = command("check", ".", *flags)
    assert (status, out, err.count("Passed over")) == (*first[:2], 3)
    assert "\n2 in all" in command("check", *os.listdir(), *flags)[1]
    status, _, err = command("check", "marks.pdf")
    assert (status, "give the scans" in err) == (2, True)


def test_check_does_not_mark_the_file_that_it_prints_to(command, monkeypatch):
    with open("rows.csv", "w") as rows, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", rows)
        assert "2 in all" in command("check", ".", "--csv", "--timeout", 600)[2]
