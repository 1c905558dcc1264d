"""The files that the command's arguments stand for."""

import glob
import os
import re
from typing import NamedTuple

from patchlens.inputs.image_formats import IMAGE_SUFFIXES
from patchlens.inputs.lookalikes import UNREAD_IMAGE_SUFFIXES
from patchlens.inputs.sources import HEAD, is_picture
from patchlens.solver.errors import InputError
from patchlens.words.messages import say

PICTURE_SUFFIXES = (*IMAGE_SUFFIXES, *UNREAD_IMAGE_SUFFIXES, ".pdf")
SUFFIXES = (*PICTURE_SUFFIXES, ".txt", ".csv", ".tsv", ".json", ".jsonl", ".pzprv3", ".sav")
NO_PUZZLES = InputError("unreadable-file", say("input.empty-folder"))


class Input(NamedTuple):
    argument: str
    files: list[str] | None = None  # of a folder
    fault: InputError = NO_PUZZLES  # of a folder that gives no job


def inputs_of(arguments: list[str]) -> list[Input]:
    """Listed before any output is written, so that none is read back or replaces an input."""
    return [_input(argument) for pattern in arguments for argument in _expanded(pattern)]


def _expanded(pattern: str) -> list[str]:
    """Windows shells leave wildcards to the program."""
    return (sorted(glob.glob(pattern)) if os.name == "nt" and not os.path.exists(pattern) else []) or [pattern]


def _input(argument: str) -> Input:
    try:
        return Input(argument, _files_in(argument) if argument != "-" and os.path.isdir(argument) else None)
    except OSError as error:
        fault = InputError("unreadable-file", say("input.unreadable-folder", cause=error.strerror))
        return Input(argument, [], fault)


def _files_in(folder: str) -> list[str]:
    """Those that may hold puzzles, with 2.png before 10.png. Hidden files and inner folders do not count."""
    names = sorted((name for name in os.listdir(folder) if not name.startswith(".")), key=_natural)
    paths = filter(os.path.isfile, (os.path.join(folder, name) for name in names))
    return [path for path in paths if path.lower().endswith(SUFFIXES) or is_picture(head_of(path))]


def head_of(path: str | os.PathLike[str]) -> bytes:
    """Looks into regular files only: a pipe can be read just once."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as stream:
        return stream.read(HEAD)


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
