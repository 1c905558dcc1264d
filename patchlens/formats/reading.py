"""Detects the format of a text and reads its puzzles."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from patchlens.formats import link, puzzle_json, puzzlink, pzprv3, tatham
from patchlens.formats.cells import Entry, attempt, bad_text, unnumbered_if_alone
from patchlens.formats.decoding import decode
from patchlens.formats.tables import sections
from patchlens.inputs.image_formats import IMAGE_SUFFIXES
from patchlens.options import Options
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_TEXT_LINES
from patchlens.solver.model import Puzzle
from patchlens.solver.trial import may_be_solvable
from patchlens.words.messages import say

__all__ = ["Entry", "is_literal", "read_puzzles"]

LONGEST_LINK = 100_000  # characters; a full 100 × 100 board takes fewer
_MAY_LINK = re.compile(r"\d/\d|p=\d|[\d.][aA]?[:#]\S|%\d")
_QUOTING = re.compile(r"^ *(?:> ?)+", re.MULTILINE)  # of a chat or a mail


def read_puzzles(
    data: bytes, options: Options, deadline: Deadline | None = None, *, by_line: bool = False
) -> Iterator[Entry]:
    """At least one entry, each as soon as it is read. `by_line` numbers even a lone line of JSON, as in a .jsonl file.

    A table that takes more than `options.timeout` is an entry that says so. The `deadline` ends all reading, with
    `OutOfTimeError`.
    """
    deadline = deadline or Deadline()
    try:
        for entry in _entries(decode(data), options, deadline, by_line):
            deadline.check()
            if options.rule and isinstance(entry.puzzle, Puzzle):
                yield entry._replace(puzzle=replace(entry.puzzle, rule=options.rule))
            else:
                yield entry
    except InputError as error:
        yield Entry(error)


def is_literal(argument: str, options: Options) -> bool:
    """Whether a command-line argument is itself a puzzle, rather than the name of a file."""
    if "\n" in argument or argument.lstrip().startswith(("{", "[[", "pzprv3/", "http://", "https://", "data:")):
        return True
    if argument.lower().endswith((*IMAGE_SUFFIXES, ".txt", ".csv", ".json", ".jsonl")):
        return False
    return bool(_links(argument, 1) or (options.size and tatham.BODY.fullmatch(argument)))


def _entries(text: str, options: Options, deadline: Deadline, by_line: bool) -> Iterator[Entry]:
    if not text.strip():
        raise InputError("empty", say("input.empty"))
    if text.count("\n") > MAX_TEXT_LINES:
        raise InputError("too-large", say("text.too-many-lines", count=MAX_TEXT_LINES))
    text = _QUOTING.sub("", text)
    not_json = partial(_not_json, options=options, deadline=deadline)
    if (start := puzzle_json.find(text)) is not None and not pzprv3.START.search(text, 0, start):
        skipped = 0 if by_line else start
        yield from puzzle_json.read(text[skipped:], text.count("\n", 0, skipped) + 1, not_json, by_line=by_line)
        return
    yield from unnumbered_if_alone(not_json(text))


def _not_json(text: str, options: Options, deadline: Deadline) -> Iterator[Entry]:
    text = unicodedata.normalize("NFKC", text)
    if pzprv3.START.search(text):
        yield from pzprv3.read(text)
        return
    if starts := [start.start() for start in tatham.SAVED.finditer(text)]:
        line = text.count("\n", 0, starts[0]) + 1
        for start, end in pairwise([*starts, len(text)]):
            yield attempt(line, tatham.read_saved, text[start:end])
            line += text.count("\n", start, end)
        return
    lines, lone = text.split("\n"), text.strip().lower()
    linked = {}
    for number, words in enumerate(lines, 1):
        deadline.check()
        if found := _links(words, number):
            linked[number] = found
    if linked:
        known = {entry.puzzle for entry in chain(*linked.values())}  # a grid may only repeat its link
        for above, below in pairwise([0, *linked, len(lines) + 1]):
            grids = _grids(lines[above : below - 1], above, options, deadline)
            yield from (entry for entry in grids if entry.puzzle not in known)
            yield from linked.get(below, ())
    elif len(lone) < LONGEST_LINK and tatham.BODY.fullmatch(lone) and not re.fullmatch(r"\d+[swta]", lone):
        if not options.size:
            raise bad_text(say("game-id.no-size"))
        yield Entry(tatham.read_body(lone, options.size))
    elif "\n" not in lone and lone.startswith(("http://", "https://")):
        raise InputError("unknown-format", say("link.no-puzzle"))
    else:
        yield from sections.read(text, options, deadline)


def _links(line: str, number: int) -> list[Entry]:
    """The links and game IDs on a line. One that stands twice, as in Markdown, counts once."""
    line = line.strip("\"'<>,; \t")
    if len(line) > LONGEST_LINK or not _MAY_LINK.search(line):
        return []
    found = [attempt(number, module.read, match) for module in (link, puzzlink, tatham) for match in module.find(line)]
    return list(dict.fromkeys(found))


def _grids(lines: list[str], start: int, options: Options, deadline: Deadline) -> Iterator[Entry]:
    """What stands around links is mostly talk, so a grid of only two rows or columns counts only if it is solvable."""
    with suppress(InputError):
        for entry in sections.read("\n".join(lines), options, deadline) if any(lines) else ():
            board, trial = entry.puzzle, deadline.within(options.timeout)
            side = min(board.rows, board.cols) if isinstance(board, Puzzle) else 0
            if side > 2 or (side == 2 and isinstance(board, Puzzle) and may_be_solvable(board, trial)):
                yield entry._replace(line=start + (entry.line or 0))
