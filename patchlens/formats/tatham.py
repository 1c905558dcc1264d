"""Game IDs and saved games of Rectangles, from Simon Tatham's puzzle collection."""

import re
from string import ascii_lowercase

from patchlens.formats.cells import bad_text, check_count, from_cells, runs, whole_number
from patchlens.options import Size
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.model import Content, Puzzle, check_size
from patchlens.words.messages import say

PATTERN = re.compile(r"(?:^|#)(\d+)(?:x(\d+))?(?:e[\d.]+)?a?(:|%3a|#|%23)(\S*)$")
SAVED = re.compile(r"^[ \t]*SAVEFILE:\d+:", re.IGNORECASE | re.MULTILINE)
BODY = re.compile(r"(?=.*[a-z_])(?=.*\d)[a-z\d_]{4,}")  # as puzzle-shikaku.com gives it, with no size


def find(line: str) -> list[re.Match[str]]:
    """An ID has a letter in it, or two sides: 12:30 in a title is a time. In a sentence it needs both."""
    words = line.lower().split()
    found = []
    for count, word in enumerate(words, 1):
        if (match := PATTERN.search(word.strip("()[]<>\"'`“”.,;!?*"))) and match[4]:
            signs = bool(match[2]), bool(re.search("[a-z_]", match[4]))
            found += [match] * (any(signs) if count == len(words) else all(signs))
    return found


def read_saved(text: str) -> Puzzle:
    """A game that was saved to a file. Its moves are left out."""
    fields = dict(re.findall(r"(?m)^[ \t]*([a-z]+) *:\d+:(.*?)[ \t]*$", text.lower()))
    if (game := fields.get("game", "rectangles")) != "rectangles":
        raise InputError("other-game", say("game-id.other-game", value=quoted(game)))
    if not (match := PATTERN.match(f"{fields.get('cparams') or fields.get('params')}:{fields.get('desc', '')}")):
        raise bad_text(say("game-id.saved-without-size"))
    return read(match)


def read(match: re.Match[str]) -> Puzzle:
    if match[3] in ("#", "%23"):
        raise bad_text(say("game-id.seed"))
    return read_body(match[4], (whole_number(match[2] or match[1]), whole_number(match[1])))


def read_body(body: str, size: Size) -> Puzzle:
    rows, cols = size
    check_size(rows, cols)
    cells: list[Content | None] = []
    for token in (found[0] for found in re.finditer(r"[0-9]+|[^_]", body)):
        if token in ascii_lowercase:
            cells += [None] * (ascii_lowercase.index(token) + 1)
        elif token.isascii() and token.isdigit():
            cells.append(Content(whole_number(token)))
        else:
            raise bad_text(say("game-id.bad-clue", value=quoted(token)))
        check_count("game-id", len(cells), rows, cols)
    if len(cells) < rows * cols:
        raise bad_text(say("game-id.cut-off", found=len(cells), count=rows * cols))
    return from_cells("area", rows, cols, cells)


def write(puzzle: Puzzle) -> str:
    body = "".join(run if isinstance(run, str) else f"_{run.number}" for run in runs(puzzle, ascii_lowercase))
    return f"{puzzle.cols}x{puzzle.rows}:" + re.sub(r"(?<!\d)_", "", body)
