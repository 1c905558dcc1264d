"""Writes the command's files: whole or not at all, and never over an input or, unasked, over a user's own file."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from patchlens.cli.folders import Input
from patchlens.cli.own_files import is_own
from patchlens.cli.status import SURE, complain
from patchlens.solver.errors import InputError
from patchlens.words.messages import say

Contents = bytes | Callable[[IO[bytes]], None]  # the bytes, or a function that writes them


@dataclass(frozen=True)
class Outputs:
    inputs: list[Input]
    force: bool

    def require(self, target: Path) -> None:
        """Raises `InputError` unless the file can and may be written. Call it before the work."""
        with _failures_explained(target):
            if target.is_dir():
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
            if target.is_file():
                self._require_replaceable(target)
        require_folder(target)

    def save(self, target: Path, contents: Contents) -> int:
        """Gives an exit status, and complains if the file was not written."""
        try:
            self.require(target)
            with _failures_explained(target), target.open("wb") if _is_device(target) else _replacing(target) as file:
                file.write(contents) if isinstance(contents, bytes) else contents(file)
        except InputError as error:
            return complain(error.message)
        return SURE

    def _require_replaceable(self, target: Path) -> None:
        paths = (path for one in self.inputs for path in one.files or [one.argument])
        if any(os.path.exists(path) and target.samefile(path) for path in paths):
            raise InputError("bad-option", say("output.is-input", file=str(target)))
        if not os.access(target, os.W_OK):  # which a rename would not heed
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if target.stat().st_size and not (self.force or is_own(target)):
            raise InputError("bad-option", say("output.not-ours", file=str(target)))


def require_folder(target: Path) -> None:
    """Raises `InputError` unless a file can be made beside the target. Only trying tells that on every system."""
    with _failures_explained(target):
        if not _is_device(target):
            (trial := _beside(target)).touch(exist_ok=False)
            trial.unlink()


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """A new file that takes the target's place and permissions once it is whole. A symbolic link is followed."""
    draft = _beside(target)
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(os.path.realpath(target))
    finally:
        draft.unlink(missing_ok=True)


def _beside(target: Path) -> Path:
    """An unused name in the target's folder. It is hidden, so that no folder's listing takes it for an input."""
    return Path(os.path.realpath(target)).parent / f".patchlens-{secrets.token_hex(8)}.tmp"


def _is_device(target: Path) -> bool:
    """Whether it is a pipe or the like, which is written to and not replaced."""
    return target.exists() and not (target.is_file() or target.is_dir())


@contextmanager
def _failures_explained(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = say("output.unwritable", file=str(target), cause=error.strerror)
        raise InputError("bad-option", message) from None
