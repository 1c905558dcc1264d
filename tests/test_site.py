"""The build's care for the user's folder and for what it fetches. tests/browser/on_device/ runs the whole build."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from patchlens import InputError
from patchlens.site import packages
from patchlens.site.folder import LISTING, check_folder, write_folder
from tests.helpers import ROOT

PART = packages.Part("npm", "thing", "1.0", hashlib.sha256(b"right").hexdigest())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_folder_of_other_files_and_a_file_are_left_alone(command, tmp_path):
    (mine := tmp_path / "index.html").write_text("mine")
    for target, words in ((tmp_path, "holds other files"), (mine, "is a file"), (mine / "under", "cannot be written")):
        status, _, err = command("site", target)
        assert (status, words in err) == (2, True)
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_second_build_removes_only_what_the_first_wrote(tmp_path):
    (tmp_path / ".git").mkdir()
    check_folder(tmp_path)
    write_folder(tmp_path, {"index.html": b"1", "old/deep/a.js": b"", "kept/b.js": b""})
    for name in ("CNAME", "kept/notes.txt"):
        (tmp_path / name).write_bytes(b"mine")
    check_folder(tmp_path)
    write_folder(tmp_path, {"index.html": b"2"})
    assert contents(tmp_path) == {"index.html": b"2", "CNAME": b"mine", "kept/notes.txt": b"mine"}
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {".git", "kept"}


def test_a_listing_reaches_nothing_outside_its_folder(tmp_path):
    (site := tmp_path / "site").mkdir()
    (tmp_path / "mine").write_bytes(b"mine")
    (site / LISTING).write_text(json.dumps({"version": 1, "files": ["../mine", str(tmp_path / "mine")]}))
    write_folder(site, {})
    assert contents(tmp_path) == {"mine": b"mine"}


def test_without_npm_it_says_what_to_install(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, err = command("site", tmp_path / "site")
    assert (status, err) == (2, "patchlens: Building the site needs npm; install Node.js, which has node and npm.\n")
    assert not (tmp_path / "site").exists()


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Sets what a stand-in for npm does."""
    monkeypatch.setenv("PATCHLENS_CACHE_DIR", str(tmp_path))
    return lambda code: monkeypatch.setattr(packages, "_fetching", lambda _: [sys.executable, "-c", code])


def test_a_part_is_checked_when_it_is_fetched_and_when_it_is_reused(npm):
    npm("open('thing.tgz', 'w').write('wrong')")
    with pytest.raises(InputError, match="not the expected file"):
        packages.fetched(PART)
    npm("open('thing.tgz', 'w').write('right')")
    kept = packages.fetched(PART)
    npm("raise SystemExit('no route')")
    assert packages.fetched(PART).read_bytes() == b"right"
    kept.write_bytes(b"spoilt")
    with pytest.raises(InputError, match=r"(?s)Fetching thing with npm failed; check the network.*no route"):
        packages.fetched(PART)


def test_the_site_carries_the_projects_own_licence():
    assert (Path(packages.__file__).parent / "notices" / "Patchlens.txt").read_text() == (ROOT / "LICENSE").read_text()


@pytest.fixture
def packing(tmp_path):
    """Follows the imports of a small stand-in for Patchlens, as the build does under Pyodide."""

    def follow(**modules):
        (tmp_path / "patchlens" / "ui").mkdir(parents=True)
        for name, source in ({"__init__": "", "ui___init__": ""} | modules).items():
            (tmp_path / "patchlens" / f"{name.replace('ui_', 'ui/')}.py").write_text(source)
        code = "from imports import import_all; print(*sorted(import_all('patchlens.ui.entry')))"
        place = {"cwd": tmp_path, "env": {"PYTHONPATH": str(ROOT / "ui" / "device" / "packing")}}
        return subprocess.run([sys.executable, "-S", "-c", code], capture_output=True, text=True, **place)

    return follow


def test_the_packer_finds_modules_that_only_a_function_imports(packing):
    done = packing(
        ui_entry="def read():\n from patchlens import renamed",
        renamed="def draw():\n import patchlens.desktop\n import patchlens.deeper",
        desktop="import cv2",
        deeper="",
        unused="",
    )
    assert done.stdout.split() == [f"patchlens{name}" for name in ("", ".deeper", ".renamed", ".ui", ".ui.entry")]


@pytest.mark.parametrize(
    ("late", "missing"),
    [
        ("import patchlens.gone", "patchlens.gone"),
        ("from patchlens import gone", "gone"),
        ("import patchlens.newer", "unpinned"),
        ("import patchlens.desktop", "cv2"),
    ],
)
def test_a_missing_module_stops_the_packer_by_name(packing, late, missing):
    done = packing(ui_entry=f"def read():\n {late}", newer="def f():\n import unpinned", desktop="import cv2")
    assert (done.returncode, f"'{missing}'" in done.stderr.splitlines()[-1]) == (1, True)
