"""Sets Patchlens up in .venv, then runs it.

python run.py            opens the page
python run.py test       runs the tests
python run.py solve ...  and anything else goes to the patchlens command
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import threading
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
STARTED = time.monotonic()
LINE = 50  # letters of the progress, at most
# Each process has a server and a browser of its own. It takes whole files in order, so the slow browser tests go first.
IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")


def install(extra: str) -> None:
    """Does nothing unless pyproject.toml has changed since the last time."""
    stamp = ENVIRONMENT / f"installed{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv; the first time takes a minute or two.", file=sys.stderr)
    settings = ENVIRONMENT / "pyvenv.cfg"
    another_python = settings.exists() and f"= {VERSION}." not in settings.read_text(errors="replace")
    try:
        with progress(lambda: "Making the environment"):
            venv.create(ENVIRONMENT, clear=another_python, with_pip=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"No environment could be made in .venv ({error.strerror}); check the folder and the disk.")
    except subprocess.CalledProcessError:
        sys.exit("No environment could be made in .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    # Else pip takes the newest release even where only an older one has a wheel, and compiles it for a long time.
    command = [str(PYTHON), "-m", "pip", "install", "--prefer-binary", "--editable", f".{extra}"]
    log = ENVIRONMENT / "pip.log"
    with log.open("wb") as output, progress(lambda: step_of(log.read_text(errors="replace"))):
        pip = subprocess.run(command, cwd=ROOT, stdout=output, stderr=subprocess.PIPE, errors="replace")
    sys.stderr.write(pip.stderr)
    if pip.returncode:
        sys.exit(f"The installation failed, as pip explains above. {advice(pip.stderr)}")
    stamp.write_text(wanted)


def step_of(log: str) -> str:
    """What pip is doing, by what it has written so far."""
    if installing := re.search("^Installing collected packages: (.*)", log, re.MULTILINE):
        return f"Installing {len(installing[1].split())} packages"
    names = re.findall(r"^Collecting ([\w.-]+)", log, re.MULTILINE)
    return f"Fetching packages, {len(names)} so far" if names else "Looking for what is needed"


@contextmanager
def progress(step: Callable[[], str]) -> Iterator[None]:
    """Shows the step and the seconds so far: on one line of a terminal, and elsewhere now and then."""
    done, terminal = threading.Event(), sys.stderr.isatty()

    def show() -> None:
        while True:
            line = f"  {step()} ({time.monotonic() - STARTED:.0f} s)"
            print(line.ljust(LINE) if terminal else line, end="\r" if terminal else "\n", file=sys.stderr, flush=True)
            if done.wait(0.5 if terminal else 4):
                break
        print(" " * LINE * terminal, end="\r" * terminal, file=sys.stderr)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def advice(complaint: str) -> str:
    """Only a cause that pip's own words show. It retries a connection until "total=0" tries are left."""
    if re.search(r"Retry\(total=0|Max retries exceeded|ReadTimeoutError:|incomplete-download", complaint):
        return "It could not reach the package index: check the network, then run this again."
    if re.search("No matching distribution|ResolutionImpossible|subprocess-exited-with-error", complaint):
        return f"A dependency may have no release for Python {VERSION} on this system: run this with another Python."
    return "Fix that, then run this again."


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may start this file
        sys.exit("Patchlens needs Python 3.11 or newer: https://www.python.org/downloads/")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit("Some dependencies have no release for Windows on Arm. Install the x64 Python, which runs there too.")
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-P", "-m", "patchlens", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the command itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
