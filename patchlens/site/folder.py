"""Writes the site into a folder, and removes nothing but what an earlier build put there."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from patchlens.solver.errors import InputError

LISTING = "patchlens-site.json"


def check_folder(folder: Path) -> None:
    """Hidden files, such as .git, do not count."""
    if os.path.isfile(folder):
        raise InputError("bad-option", f"{folder} is a file; name a new or empty folder.")
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError("bad-option", f"{folder} cannot be written; choose another place.")
    if not _listed(folder) and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise InputError("bad-option", f"{folder} holds other files, and was left alone; name a new or empty folder.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """In the order given, so that a folder which is being served never names a file that it lacks."""
    earlier = _listed(folder)
    folder.mkdir(parents=True, exist_ok=True)
    _list(folder, earlier | set(files))
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in earlier - set(files):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (folder / parent).rmdir()
    _list(folder, set(files))


def _list(folder: Path, names: set[str]) -> None:
    (folder / LISTING).write_text(json.dumps({"version": 1, "files": sorted(names)}, indent=0), encoding="utf-8")


def _listed(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / LISTING).read_bytes())["files"]
        return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
    except (OSError, ValueError, KeyError, TypeError):
        return set()
