"""Turns the command's inputs into jobs, one for each puzzle, picture or page, and does one job."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from patchlens.cli.folders import PICTURE_SUFFIXES, Input, head_of
from patchlens.cli.terminal import printable
from patchlens.formats.reading import is_literal, read_puzzles
from patchlens.inputs.sources import Data, check_length, failure, is_pdf, is_picture, is_tiff, read_file, read_stream
from patchlens.options import Options
from patchlens.solver.coach.explanation import Explanation, explain
from patchlens.solver.coach.hints import Hint, coach
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.fixes import with_fixes
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.position import checked_played, with_position
from patchlens.solver.result import Result
from patchlens.solver.verdict import decide
from patchlens.words.messages import join_with, say, sentences, worded

if TYPE_CHECKING:
    from patchlens.inputs.pages import Pages

Board = TypeVar("Board")


@dataclass(frozen=True)
class Job:
    input: str
    subject: Puzzle | Data | InputError  # an image stays on disk until its turn comes, and a PDF for good
    line: int | None = None
    id: object = None
    played: object = None  # unchecked
    title: str = ""
    page: int | None = None  # of a PDF or a TIFF, from 1
    pages: "Pages | None" = None

    @property
    def is_image(self) -> bool:
        return isinstance(self.subject, Path | bytes)

    @property
    def name(self) -> str:
        name = self.input if len(self.input) < 80 else f"{self.input[:40]}…{self.input[-36:]}"
        line = "" if self.line is None else say("name.line", line=self.line)
        page = "" if self.page is None else say("name.page", page=self.page)
        name = worded(join_with("join.commas", [name, line, page]))
        return printable(name if self.id is None else f"{name} ({self.id})")

    def board_name(self, board: int | None) -> str:
        return worded(join_with("join.commas", [self.name, say("name.board", board=board)]))

    def to_dict(self) -> Json:
        return {"input": self.input, "line": self.line, "id": self.id}


@dataclass(frozen=True)
class Wishes:
    options: Options
    explain: bool = False
    overlay: bool = False
    hint: bool = False
    every: bool = False  # board of a picture
    board: int | None = None  # the one that is wanted, from 1
    crop: bool = False
    check: bool = False
    photo: bool = False


@dataclass(frozen=True)
class Outcome:
    result: Result
    explanation: Explanation | None = None
    overlay: bytes | None = None
    hint: Hint | None = None
    advice: str = ""  # on the command's own flags
    remark: str = ""  # on which frame of an animation was read, as the message says too
    photo: tuple[str, str, list[list[float]] | None] = "", "", None  # as `classroom.marked_sheets.Photo`

    @property
    def complaint(self) -> str:
        return sentences(self.result.message, self.advice)


def jobs_of(inputs: list[Input], wishes: Wishes) -> Iterator[Job]:
    """Each as soon as it is read."""
    for one in inputs:
        yield from _tried(one.argument, wishes) if one.files is None else _in_folder(one, wishes)


def _tried(argument: str, wishes: Wishes) -> Iterator[Job]:
    try:
        yield from _jobs(argument, wishes)
    except InputError as error:
        yield Job(argument, error)


def _in_folder(folder: Input, wishes: Wishes) -> Iterator[Job]:
    """A text with no sign of a puzzle, such as notes, is named but is no error. A damaged puzzle or picture is one."""
    found = False
    for job in (job for path in folder.files or () for job in _tried(path, wishes)):
        unknown = isinstance(job.subject, InputError) and job.subject.reason == "unknown-format"
        is_text = job.line is None and not job.input.lower().endswith(PICTURE_SUFFIXES)
        if unknown and is_text and not wishes.check:  # which has a row for everything
            print(f"patchlens: {job.name}: {worded(say('command.holds-no-puzzle'))}", file=sys.stderr)
        else:
            found = True
            yield job
    if not found:
        yield Job(folder.argument, folder.fault)


def _jobs(argument: str, wishes: Wishes) -> Iterator[Job]:
    path = None
    if argument == "-":
        data = read_stream(sys.stdin.buffer) if sys.stdin else b""
    elif not os.path.exists(argument) and is_literal(argument, wishes.options):
        data = os.fsencode(argument)
    elif is_picture(data := head_of(argument)):
        check_length(data, os.path.getsize(path := Path(argument).absolute()))
    else:
        data = read_file(argument)
    if is_pdf(data) or is_tiff(data):
        from patchlens.inputs.pages import Pages  # noqa: PLC0415 - OpenCV loads on first use

        pages = Pages(read_file(path) if path and is_tiff(data) else path or data)
        yield from (Job(argument, path or data, page=page, pages=pages) for page in pages.numbers)
    elif is_picture(data):
        yield Job(argument, path or data)
    else:
        entries = read_puzzles(data, wishes.options, by_line=argument.lower().endswith(".jsonl"))
        for entry in _picked(list(islice(entries, wishes.board)), wishes.board, "text") if wishes.board else entries:
            yield Job(argument, *entry)


def _picked(boards: list[Board], number: int | None, place: str) -> list[Board]:
    if number is not None and number > len(boards):
        raise InputError("bad-option", say(f"command.no-such-board.{place}", board=number, count=len(boards)))
    return boards if number is None else [boards[number - 1]]


def work(job: Job, wishes: Wishes) -> list[Outcome]:
    """At least one. The time limit is for the whole job."""
    subject, deadline = job.subject, Deadline(wishes.options.timeout)
    try:
        if isinstance(subject, InputError):
            raise subject
        if isinstance(subject, Puzzle):
            played = checked_played(job.played, subject) if wishes.hint or wishes.check else ()
            result = replace(with_fixes(decide(subject, deadline), deadline), played=played)
            found = [Outcome(with_position(result, played, deadline) if wishes.check else result)]
        else:
            data = read_file(subject) if isinstance(subject, Path) and not is_pdf(head_of(subject)) else subject
            found = _read(data, job.page, wishes, deadline)
    except InputError as error:
        found = [Outcome(replace(failure(error), page=job.page))]
    return [_reasoned(outcome, wishes, deadline) for outcome in found]


def _reasoned(outcome: Outcome, wishes: Wishes, deadline: Deadline) -> Outcome:
    if wishes.hint:
        hint = coach(outcome.result, outcome.result.played, deadline)
        return replace(outcome, result=hint.result, hint=hint)
    return replace(outcome, explanation=explain(outcome.result, deadline)) if wishes.explain else outcome


def _read(data: Data, page: int | None, wishes: Wishes, deadline: Deadline) -> list[Outcome]:
    from patchlens.reader.entry import read_page  # noqa: PLC0415
    from patchlens.reader.last_frame import remark_on  # noqa: PLC0415 - OpenCV loads on first use

    every = wishes.every or wishes.board is not None or page is not None
    pictured = read_page(data, page, wishes.options, deadline, every=every)
    boards = pictured.boards if every else [pictured.main_board()]
    if boards[0].result.boards:
        boards = _picked(boards, wishes.board, "picture" if page is None else "page")
    advice = ""
    if len(pictured.boards) > len(boards) and not every:
        advice = say("command.try-all")
    elif boards[0].refused and boards[0].result.reason == "other-game":
        advice = say("command.try-anyway")
    return [
        Outcome(
            board.drawable_result(partial(str, board.crop_url()) if wishes.crop else None),
            overlay=board.overlay() if wishes.overlay else None,
            advice=advice,
            remark=remark_on(board),
            photo=(board.preview_url(), board.crop_url(), board.corners()) if wishes.photo else ("", "", None),
        )
        for board in boards
    ]
