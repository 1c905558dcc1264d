"""The layout of the code, and the wheel that is built from it."""

import ast
import json
import os
import subprocess
import sys
import tarfile
import urllib.request
import zipfile

import pytest

from tests.helpers import EXAMPLE, ROOT, SAMPLES, parse, post, sample
from tests.wheel import SHIPPED, UNSHIPPED, own_files
from tools.local_server import running

WORDS = "patchlens.words."
VISION_MAY_USE = ("model", "errors", "limits", "deadline")
MAY_NOT_IMPORT = {
    "solver": lambda name: not name.startswith(("patchlens.solver.", "patchlens.render.", "patchlens.samples", WORDS)),
    "vision": lambda name: (
        not name.startswith(("patchlens.vision", WORDS, *(f"patchlens.solver.{part}" for part in VISION_MAY_USE)))
    ),
    "patchlens": lambda name: name.startswith("patchlens.ui"),
    "ui": lambda name: name.startswith(("patchlens.vision", "patchlens.cli")),
}


@pytest.mark.parametrize("folder", MAY_NOT_IMPORT)
def test_imports_run_one_way(folder):
    imported = set()
    for path in (path for path in own_files(folder) if path.suffix == ".py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {".".join(filter(None, (getattr(node, "module", ""), name.name))) for name in node.names}
    assert not {name.split(".")[0] for name in imported} & {"training", "tools", "benchmarks", "tests", "torch"}
    ours = {name for name in imported if name.startswith("patchlens.")}
    assert ours
    assert not list(filter(MAY_NOT_IMPORT[folder], ours))


def test_solving_text_loads_neither_opencv_nor_streamlit():
    code = "import sys; from patchlens.cli.main import main; main(['solve', '2x2:4c']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pysat" in loaded
    assert not {"cv2", "streamlit", "numpy", "PIL"} & set(loaded)


def test_the_wheel_holds_every_file_under_one_name(installed):
    names = {name for name in zipfile.ZipFile(installed[0]).namelist() if ".dist-info" not in name}
    paths = {path.relative_to(ROOT).as_posix() for top in SHIPPED for path in own_files(top)}
    assert names == {f"patchlens/{path.removeprefix('patchlens/')}" for path in paths}


def test_the_source_distribution_holds_its_tests_and_all_that_they_import(installed, tmp_path):
    wheel, site = installed
    with tarfile.open(next(wheel.parent.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path, filter="data")
    (source,) = tmp_path.iterdir()
    wanted = [ROOT / "run.py", *(path for top in SHIPPED + UNSHIPPED for path in own_files(top))]
    assert [path for path in wanted if not (source / path.relative_to(ROOT)).exists()] == []
    command = [sys.executable, "-P", "-m", "pytest", "-q", "--import-mode=append", "-k", "test_a_path_with_spaces"]
    subprocess.run(command, cwd=source, env=os.environ | {"PYTHONPATH": str(site)}, check=True)


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")


def test_the_installed_wheel_reads_each_sample_and_serves_the_page(installed, tmp_path):
    site = installed[1]
    (tmp_path / "solver.py").write_text("raise SystemExit('a user file was imported')")
    place = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = subprocess.check_output([sys.executable, "-c", "import patchlens.vision as v; print(v.__file__)"], **place)
    assert where.startswith(str(site))
    command = [str(next((site / "bin").glob("patchlens*")))]
    lines = subprocess.check_output([*command, "solve", "--json", *SAMPLES], **place).splitlines()
    assert [json.loads(line)["puzzle"] for line in lines] == [sample(path.stem)[1].to_dict() for path in SAMPLES]
    assert len(lines) == 7
    with running(tmp_path, command, PYTHONPATH=str(site)) as server:
        assert post(server.url, "solve", {"puzzle": parse(EXAMPLE).to_dict()})["status"] == "unique"
        with urllib.request.urlopen(f"{server.url}web/solve/page.js") as response:
            assert response.headers.get_content_subtype() == "javascript"
