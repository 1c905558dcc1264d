"""run.py, with pip and venv stood in for."""

import subprocess
import sys

import pytest

import run

OFFLINE = "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError(...)': /simple/numpy/\n"
NO_RELEASE = "ERROR: No matching distribution found for numpy\n"
NO_WHEEL = "error: subprocess-exited-with-error\nERROR: Failed building wheel for python-sat\n"


@pytest.fixture
def made(monkeypatch, tmp_path):
    """The settings of each environment that is made."""
    calls = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda _, **settings: calls.append(settings))
    return calls


def pip_ends(monkeypatch, status, output=""):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], status, None, output))


@pytest.mark.parametrize(
    ("output", "words"),
    [
        (OFFLINE + NO_RELEASE, "network"),
        (NO_RELEASE, f"Python 3.{sys.version_info.minor}"),
        (NO_WHEEL, f"Python 3.{sys.version_info.minor}"),
        (OFFLINE.replace("total=0", "total=4") + NO_WHEEL, f"Python 3.{sys.version_info.minor}"),
        ("ERROR: [Errno 28] No space left on device\n", "as pip explains"),
    ],
)
def test_a_failed_installation_names_its_own_cause(made, monkeypatch, capsys, output, words):
    pip_ends(monkeypatch, 1, output)
    with pytest.raises(SystemExit, match=words) as caught:
        run.install("")
    assert ("network" in str(caught.value)) == (words == "network")
    assert output in capsys.readouterr().err


@pytest.mark.parametrize(("minor", "cleared"), [(sys.version_info.minor, False), (1, True)])
def test_another_python_starts_the_environment_afresh(made, monkeypatch, tmp_path, minor, cleared):
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = 3.{minor}.0\n")
    pip_ends(monkeypatch, 0)
    run.install("")
    assert made[0]["clear"] == cleared


def test_pip_is_told_to_prefer_wheels(made, monkeypatch):
    commands = []
    done = subprocess.CompletedProcess([], 0, None, "")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command) or done)
    run.install("")
    assert "--prefer-binary" in commands[0]


def test_the_installation_shows_what_it_is_doing(made, monkeypatch, capsys):
    pip_ends(monkeypatch, 0)
    run.install("")
    steps = [line.partition(" (")[0].strip() for line in capsys.readouterr().err.splitlines()[1:]]
    assert list(dict.fromkeys(steps)) == ["Making the environment", "Looking for what is needed"]
    log = "Obtaining file:///patchlens\nCollecting numpy>=2\n  Using cached numpy.whl\nCollecting pillow-heif\n"
    assert run.step_of(log) == "Fetching packages, 2 so far"
    assert (
        run.step_of(f"{log}Installing collected packages: numpy, pillow-heif, patchlens\n") == "Installing 3 packages"
    )


def test_windows_on_arm_is_sent_to_the_x64_python_before_anything_is_made(made, monkeypatch):
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match="x64 Python"):
        run.main([])
    assert made == []
