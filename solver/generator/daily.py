"""The puzzle of each day. They are made in advance, so no device, Python or later generator can give another."""

import json
import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from patchlens import samples
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.model import SHAPES, Clue, Puzzle
from patchlens.words.messages import say

DailyGame = Literal["patches", "shikaku"]
DAILY_GAMES: tuple[DailyGame, ...] = get_args(DailyGame)

FIRST_DAY = date(2026, 6, 1)  # a Monday
CALENDAR = Path(samples.__file__).with_name("dailies.jsonl")  # a line for each day, in whole weeks

_LETTERS = {shape: "" if shape == "any" else shape[0] for shape in SHAPES}
_SHAPES = {letter: shape for shape, letter in _LETTERS.items()}


def daily(game: DailyGame, day: date, deadline: Deadline) -> Puzzle:
    """After the calendar's last week comes its first again."""
    if game not in DAILY_GAMES:
        raise InputError("bad-option", say("generate.no-such-daily", value=quoted(game)))
    if day < FIRST_DAY:
        message = say("generate.before-first-daily", year=FIRST_DAY.year, month=FIRST_DAY.month, day=FIRST_DAY.day)
        raise InputError("bad-option", message)
    deadline.check()
    lines = calendar()
    return from_entry(json.loads(lines[(day - FIRST_DAY).days % len(lines)])[game])


def last_daily(puzzle: Puzzle, until: date) -> tuple[DailyGame, date] | None:
    """The game and the latest day, up to this one, on which the puzzle was a daily one."""
    entry, lines, passed = to_entry(puzzle), calendar(), (until - FIRST_DAY).days
    for index, line in enumerate(lines if puzzle.rule == "area" and puzzle.rows == puzzle.cols else ()):
        if index <= passed and f'"{entry}"' in line:
            game = next(game for game in DAILY_GAMES if json.loads(line)[game] == entry)
            return game, until - timedelta((passed - index) % len(lines))
    return None


@cache
def calendar() -> list[str]:
    return CALENDAR.read_text(encoding="utf-8").splitlines()


def to_entry(puzzle: Puzzle) -> str:
    """The side of the square board, then each clue after its cell's index: `6 0:4 7:w 12:6t 35:`."""
    side = puzzle.cols
    clues = (f"{row * side + col}:{number or ''}{_LETTERS[shape]}" for row, col, number, shape in puzzle.clues)
    return " ".join([str(side), *clues])


def from_entry(entry: str) -> Puzzle:
    side = int(entry.split(maxsplit=1)[0])
    clues = (
        Clue(*divmod(int(index), side), int(number) if number else None, _SHAPES[letter])
        for index, number, letter in re.findall(r"(\d+):(\d*)(\w?)", entry)
    )
    return Puzzle("area", side, side, tuple(clues))
