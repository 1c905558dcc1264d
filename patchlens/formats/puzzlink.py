"""puzz.link and pzv.jp links. The address is never contacted."""

import re
from urllib.parse import unquote

from patchlens.formats.cells import bad_text, check_count, from_cells, runs, whole_number
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.model import Content, Puzzle, check_size
from patchlens.words.messages import say

GAPS = "ghijklmnopqrstuvwxyz"
LARGEST = 0xFFF
PATTERN = re.compile(
    r"(?:^|[?&\s]|[(\[<\"'`](?=shikaku))([a-z][a-z0-9_-]{0,30})/((?:[a-z][^/\s]{0,40}/){0,3})(\d+)/(\d+)"
    r"(?:/((?:[^\s&#/|\])>\"'`]| (?=[0-9a-f]{3}))*)|$)"  # a messenger may turn a plus into a space
)
_TOKEN = re.compile(r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}|[.g-z]")


def find(line: str) -> list[re.Match[str]]:
    return list(PATTERN.finditer(unquote(line).lower()))


def read(match: re.Match[str]) -> Puzzle:
    game, variant, cols, rows = match[1], match[2], whole_number(match[3]), whole_number(match[4])
    if game.removesuffix("_edit").removesuffix("_play") != "shikaku":
        raise InputError("other-game", say("link.other-game", value=quoted(game)))
    if variant:
        raise InputError("other-game", say("link.variant", value=quoted(variant[:-1])))
    check_size(rows, cols)
    body = (match[5] or "").rstrip(",;:!?*_”’").replace(" ", "+")
    cells: list[Content | None] = []
    position = 0
    while position < len(body):
        if len(cells) >= rows * cols and not body[position].isalnum() and body[position] != "-":
            break  # the sentence goes on
        if not (found := _TOKEN.match(body, position)):
            raise bad_text(say("link.bad-clue", value=quoted(body[position:])))
        token, position = found[0], found.end()
        if token in GAPS:
            cells += [None] * (GAPS.index(token) + 1)
        else:
            cells.append(Content(None if token == "." else int(token.lstrip("-+"), 16)))
        # puzz.link itself lets the last gap overshoot.
        check_count("link", len(cells) - (len(GAPS) - 1) * (token in GAPS), rows, cols)
    if len(cells) < rows * cols and re.match(r" +\w|/\w", match.string[match.end() :]):
        raise bad_text(say("link.breaks-off"))
    return from_cells("area", rows, cols, cells)


def write(puzzle: Puzzle) -> str:
    body = "".join(run if isinstance(run, str) else _clue(run.number) for run in runs(puzzle, GAPS))
    return f"https://puzz.link/p?shikaku/{puzzle.cols}/{puzzle.rows}/{body}"


def _clue(number: int | None) -> str:
    if number is None:
        return "."
    if number > LARGEST:
        raise InputError("cannot-convert", say("convert.large-number", most=LARGEST))
    return f"{number:x}" if number < 0x10 else f"-{number:x}" if number < 0x100 else f"+{number:x}"
