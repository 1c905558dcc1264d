"""Decodes a text, detects its format and reads its puzzles."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from patchlens.formats import grid, link, puzzle_json, puzzlink, pzprv3, tatham
from patchlens.formats.cells import bad_text
from patchlens.formats.decoding import decode
from patchlens.formats.puzzle_json import Entry
from patchlens.options import Options
from patchlens.rule_guess import with_likely_rule
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.solver.limits import MAX_TEXT_LINES
from patchlens.solver.model import Puzzle
from patchlens.vision.image_formats import IMAGE_SUFFIXES

LONGEST_LINK = 100_000  # characters; a full 100 × 100 board takes fewer
_JSON_START = re.compile(r'^[ \t]*(?:\{|\[\s*[\[{"\]])', re.MULTILINE)


def read_puzzles(data: bytes, options: Options, *, by_line: bool = False) -> Iterator[Entry]:
    """At least one entry. `by_line` numbers even a lone line of JSON, as in a .jsonl file."""
    try:
        for entry in _entries(decode(data), options, by_line):
            if options.rule and isinstance(entry.puzzle, Puzzle):
                yield entry._replace(puzzle=replace(entry.puzzle, rule=options.rule))
            else:
                yield entry
    except InputError as error:
        yield Entry(error)


def is_literal(argument: str, options: Options) -> bool:
    """Whether a command-line argument is itself a puzzle, rather than the name of a file."""
    if "\n" in argument or argument.lstrip().startswith(("{", "pzprv3/", "http://", "https://")):
        return True
    if argument.lower().endswith((*IMAGE_SUFFIXES, ".txt", ".csv", ".json", ".jsonl")):
        return False
    return _one_liner(argument) is not None or bool(options.size and tatham.BODY.fullmatch(argument))


def _entries(text: str, options: Options, by_line: bool) -> Iterator[Entry]:
    if not text.strip():
        raise InputError("empty", "The input is empty; give a screenshot, a link or a grid.")
    if text.count("\n") > MAX_TEXT_LINES:
        raise InputError("too-large", f"The text has more than {MAX_TEXT_LINES:,} lines; split it into smaller files.")
    if (start := _JSON_START.search(text)) and not pzprv3.START.search(text, 0, start.start()):
        skipped = 0 if by_line else start.start()
        yield from puzzle_json.read(text[skipped:], text.count("\n", 0, skipped) + 1, by_line=by_line)
        return
    text = unicodedata.normalize("NFKC", text)
    if start := pzprv3.START.search(text):
        yield Entry(pzprv3.read(text, start.start()))
        return
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if readers := [(number, read) for number, line in lines if (read := _one_liner(line))]:
        for number, read in readers:
            line = number if len(readers) > 1 else None
            try:
                yield Entry(read(), line)
            except InputError as error:
                yield Entry(error, line)
    elif len(lines) == 1 and tatham.BODY.fullmatch(body := lines[0][1].lower()):
        if not options.size:
            raise bad_text("This looks like a game ID with no size; put COLUMNSxROWS: before it, or give --size.")
        yield Entry(tatham.read_body(body, options.size))
    elif len(lines) == 1 and lines[0][1].startswith(("http://", "https://")):
        raise InputError("unknown-format", "The link holds no puzzle, and links are never fetched; take a screenshot.")
    else:
        puzzle, stated = grid.read(text)
        yield Entry(puzzle if stated or options.rule else with_likely_rule(puzzle, Deadline()))


def _one_liner(line: str) -> Callable[[], Puzzle] | None:
    """The reader of the link or game ID on this line, if there is one."""
    line = line.strip("\"'<>,; \t")
    if len(line) > LONGEST_LINK or not re.search("[/=:#%]", line):
        return None
    if match := link.find(line):
        return partial(link.read, match)
    if match := puzzlink.find(line):
        return partial(puzzlink.read, match)
    match = tatham.find(line)
    if match and (match[2] or re.search("[a-z_]", match[4])):  # 12:30 in a title is a time
        return partial(tatham.read, match)
    return None
