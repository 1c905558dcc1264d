"""Turns the command's inputs into jobs, one for each puzzle, and does one job."""

import glob
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from patchlens.formats.reading import is_literal, read_puzzles
from patchlens.options import Options
from patchlens.pictures.colours import Colour
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.explanation import Explanation, explain
from patchlens.solver.fixes import with_fixes
from patchlens.solver.hints import Hint, coach
from patchlens.solver.model import Cell, Json, Puzzle
from patchlens.solver.position import checked_played
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.sources import HEAD, is_image, read_file, read_stream


@dataclass(frozen=True)
class Job:
    input: str
    subject: Puzzle | Path | bytes | InputError  # an image stays on disk until its turn comes
    line: int | None = None
    id: object = None
    played: object = None  # unchecked

    @property
    def is_image(self) -> bool:
        return isinstance(self.subject, Path | bytes)

    @property
    def name(self) -> str:
        name = self.input if len(self.input) < 80 else f"{self.input[:40]}…{self.input[-36:]}"
        name += "" if self.line is None else f", line {self.line}"
        name += "" if self.id is None else f" ({self.id})"
        return "".join(char if char.isprintable() else " " for char in name)

    def to_dict(self) -> Json:
        return {"input": self.input, "line": self.line, "id": self.id}


@dataclass(frozen=True)
class Wishes:
    options: Options
    timeout: float
    explain: bool = False
    overlay: bool = False
    hint: bool = False


@dataclass(frozen=True)
class Outcome:
    result: Result
    explanation: Explanation | None = None
    badges: Mapping[Cell, Colour] = field(default_factory=dict)
    overlay: bytes | None = None
    hint: Hint | None = None


def jobs_of(arguments: list[str], options: Options) -> Iterator[Job]:
    for pattern in arguments:
        expand = os.name == "nt" and not os.path.exists(pattern)  # Windows shells leave wildcards to the program
        for argument in (sorted(glob.glob(pattern)) if expand else []) or [pattern]:
            try:
                yield from _jobs(argument, options)
            except InputError as error:
                yield Job(argument, error)


def _jobs(argument: str, options: Options) -> Iterator[Job]:
    if argument == "-":
        data = read_stream(sys.stdin.buffer) if sys.stdin else b""
    elif not os.path.exists(argument) and is_literal(argument, options):
        data = os.fsencode(argument)
    elif _is_image_file(argument):
        yield Job(argument, Path(argument))
        return
    else:
        data = read_file(argument)
    if is_image(data):
        yield Job(argument, data)
        return
    for entry in read_puzzles(data, options, by_line=argument.lower().endswith(".jsonl")):
        yield Job(argument, *entry)


def _is_image_file(path: str) -> bool:
    """Looks into regular files only: a pipe can be read just once."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as stream:
        return is_image(stream.read(HEAD))


def work(job: Job, wishes: Wishes) -> Outcome:
    subject, deadline = job.subject, Deadline(wishes.timeout)
    try:
        if isinstance(subject, InputError):
            raise subject
        if isinstance(subject, Puzzle):
            played = checked_played(job.played, subject) if wishes.hint else ()
            outcome = Outcome(replace(with_fixes(decide(subject, deadline), deadline), played=played))
        else:
            outcome = _read(subject if isinstance(subject, bytes) else read_file(subject), wishes, deadline)
    except InputError as error:
        outcome = Outcome(Result.failure(error))
    if wishes.hint:
        hint = coach(outcome.result, outcome.result.played, deadline)
        return replace(outcome, result=hint.result, hint=hint)
    return replace(outcome, explanation=explain(outcome.result, deadline)) if wishes.explain else outcome


def _read(image: bytes, wishes: Wishes, deadline: Deadline) -> Outcome:
    from patchlens.screenshot.shot import read_screenshot  # noqa: PLC0415 - OpenCV loads on first use

    shot = read_screenshot(image, wishes.options, deadline)
    return Outcome(shot.result, badges=shot.badges(), overlay=shot.overlay() if wishes.overlay else None)
