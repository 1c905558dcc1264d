"""The command's verbs and flags."""

import argparse
import math
import os
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from patchlens.cli.examples import EXAMPLES, epilog
from patchlens.cli.terminal import printable
from patchlens.formats.writing import FORMATS
from patchlens.options import DEFAULT_GAME, DEFAULT_SIZE, OCR_CHOICES, RULE_CHOICES, parse_numbers, parse_size
from patchlens.render.paper.layout import MOST_PER_PAGE, PAPERS
from patchlens.render.pictures import PICTURE_FORMATS
from patchlens.solver.coach.explanation import DIFFICULTIES
from patchlens.solver.errors import InputError
from patchlens.solver.games import GAMES
from patchlens.words.catalogue import LANGUAGES

DEFAULT_PORT = 8501
INPUT_HELP = "an image, a PDF, a text file, a folder of those, a link or game ID, or - for standard input"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parsed(arguments: list[str]) -> argparse.Namespace:
    """Inputs with no verb are to be solved."""
    top, verbs = parser(), list(filter(None, EXAMPLES))
    words = [word for before, word in pairwise(["", *arguments]) if _is_operand(word, before)]
    if words and not any(word in verbs for word in words[:1] + [word for word in words if not os.path.exists(word)]):
        if not os.path.exists(words[0]) and words[0].isalpha() and (near := get_close_matches(words[0], verbs, 1)):
            top.error(f"there is no verb or file {words[0]!r}; did you mean {near[0]!r}?")
        arguments = ["solve", *arguments]
    return top.parse_args(arguments)


def _is_operand(word: str, before: str) -> bool:
    is_port = len(before) > 2 and "--port".startswith(before)  # the one flag before a verb that takes a value
    return not is_port and (word == "-" or before == "--" or "\n" in word or not word.startswith("-"))


def parser() -> argparse.ArgumentParser:
    top: argparse.ArgumentParser = _Parser(
        prog="patchlens",
        description="Read, solve and explain LinkedIn Patches, Shikaku and Sashikaku.\n"
        "With nothing, open the page. With inputs and no verb, solve them.",
    )
    top.add_argument("--version", action="store_true", help="print the version")
    top.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N", help="of the page (%(default)s)")
    top.add_argument("--no-browser", action="store_true", help="do not open a browser")
    top.add_argument("--lan", action="store_true", help="let a phone, or anyone else on this network, open the page")
    verbs = top.add_subparsers(dest="verb", title="verbs")

    top.set_defaults(lang="")
    speaking = argparse.ArgumentParser(add_help=False)
    speaking.add_argument("--lang", choices=LANGUAGES, default="", help="of every sentence, and of a sheet (en)")
    reading = argparse.ArgumentParser(add_help=False, parents=[speaking])
    reading.add_argument("--rule", choices=RULE_CHOICES, default="auto", help="worked out from the clues by default")
    reading.add_argument("--size", type=_size, metavar="ROWSxCOLS", help="of a board that is not found unaided")
    reading.add_argument("--ocr", choices=OCR_CHOICES, default="auto", help="what reads the numbers (%(default)s)")
    reading.add_argument("--timeout", type=_seconds, default=10.0, metavar="SECONDS", help="for each puzzle (10)")
    reading.add_argument("--anyway", action="store_true", help="go on with a board that looks like another game")
    boards = reading.add_mutually_exclusive_group()
    boards.add_argument("--all", action="store_true", help="every board of a picture, as a PDF always gives")
    boards.add_argument("--board", type=_count, metavar="N", help="just this one of a picture, a page or a text")
    solving = argparse.ArgumentParser(add_help=False, parents=[reading])
    solving.add_argument("inputs", nargs="+", metavar="INPUT", help=INPUT_HELP)
    solving.add_argument("--json", action="store_true", help="print one line of JSON for each puzzle")
    solving.set_defaults(picture=None, overlay=None, on_screenshot=False)

    solve = verbs.add_parser("solve", parents=[solving], help="print the lettered solution and the verdict")
    picture = _named(*(f".{kind}" for kind in PICTURE_FORMATS))
    solve.add_argument("--picture", type=picture, metavar="OUT.svg|png", help="draw the solution")
    solve.add_argument("--on-screenshot", action="store_true", help="draw that picture on the screenshot's own board")
    solve.add_argument("--overlay", type=Path, metavar="OUT.png", help="draw what was found on the screenshot")
    verbs.add_parser("explain", parents=[solving], help="print the solution as steps that a person can follow")
    hint = verbs.add_parser("hint", parents=[solving], help="point out a mistake in a player's work, or one next patch")
    hint.add_argument("--picture", type=picture, metavar="OUT.svg|png", help="draw the hint's last reason")
    check = verbs.add_parser("check", parents=[reading], help="mark a class's sheets, with one row for each")
    check.add_argument("inputs", nargs="+", metavar="INPUT", help=INPUT_HELP)
    rows = check.add_mutually_exclusive_group()
    rows.add_argument("--json", action="store_true", help="print one line of JSON for each row")
    rows.add_argument("--csv", action="store_true", help="print the rows for a spreadsheet")
    check.add_argument(
        "--out",
        type=_named(".pdf", ".csv"),
        action="append",
        default=[],
        metavar="MARKS.pdf|csv",
        help="write each sheet as photographed, with its marks, or the rows for a spreadsheet; twice for both",
    )
    convert = verbs.add_parser("convert", parents=[reading], help="print the puzzle in another format")
    convert.add_argument("inputs", nargs=1, metavar="INPUT", help=INPUT_HELP)
    convert.add_argument("--to", choices=FORMATS, required=True)
    generate = verbs.add_parser("generate", parents=[speaking], help="print new unique puzzles as JSON lines")
    generate.add_argument("--game", choices=GAMES, default=DEFAULT_GAME, help="(%(default)s)")
    generate.add_argument(
        "--size", type=_size, default="{}x{}".format(*DEFAULT_SIZE), metavar="ROWSxCOLS", help="(%(default)s)"
    )
    generate.add_argument("--seed", help="the same seed gives the same puzzles")
    generate.add_argument("--count", type=_count, default=1, metavar="N", help="(%(default)s)")
    generate.add_argument("--difficulty", choices=DIFFICULTIES, help="any by default")
    generate.add_argument("--numbers", type=_numbers, metavar="3,4,6", help="the only ones that clues may have")
    generate.add_argument(
        "--timeout", type=_seconds, default=math.inf, metavar="SECONDS", help="for each puzzle (no limit)"
    )
    printing = verbs.add_parser("print", parents=[reading], help="make a PDF of blank puzzles to print")
    printing.add_argument("inputs", nargs="+", metavar="INPUT", help=INPUT_HELP)
    printing.add_argument("--out", type=_named(".pdf"), required=True, metavar="SHEET.pdf", help="the file to write")
    printing.add_argument("--per-page", type=_per_page, metavar="N", help="as many as stay easy to write in by default")
    printing.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="(%(default)s)")
    printing.add_argument("--answers", action="store_true", help="add the solutions at the back")
    printing.add_argument("--name-line", action="store_true", help="add a line for a name and a date to each page")
    printing.add_argument("--title", metavar="TEXT", help="of every puzzle, in place of its own name or its file's")
    for writing in (solve, hint, check, printing):
        writing.add_argument("--force", action="store_true", help="replace a file even if Patchlens did not write it")
    site = verbs.add_parser("site", help="write the app that runs on a phone with no server, as static files")
    site.add_argument("folder", type=Path, metavar="FOLDER", help="new, empty, or written by this verb before")
    for name, one in {"": top, **verbs.choices}.items():
        one.epilog, one.formatter_class = epilog(name), argparse.RawDescriptionHelpFormatter
    return top


def _parsed_by(parse: Callable[[str], object], text: str) -> object:
    try:
        return parse(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


_size, _numbers = partial(_parsed_by, parse_size), partial(_parsed_by, parse_numbers)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError("give a number of seconds above 0, such as 10")
    return seconds


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def _per_page(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_PER_PAGE:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_PER_PAGE}")
    return int(text)


def _named(*suffixes: str) -> Callable[[str], Path]:
    """The type of a file name that must end in one of these."""

    def path(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"give a file name that ends in {' or '.join(suffixes)}")
        return Path(text)

    return path


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("give a port from 1 to 65535")
    return int(text)
