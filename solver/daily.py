"""The puzzle of each day, worked out from the date alone."""

from datetime import date
from random import Random
from typing import Literal, get_args

from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError, quoted
from patchlens.solver.generation import generate
from patchlens.solver.model import Puzzle

DailyGame = Literal["patches", "shikaku"]
DAILY_GAMES: tuple[DailyGame, ...] = get_args(DailyGame)

FIRST_DAY = date(2026, 6, 1)  # a Monday
SIDES = {"patches": (6, 6, 7, 7, 7, 8, 8), "shikaku": (6, 7, 7, 8, 9, 10, 10)}  # from Monday to Sunday


def daily(game: DailyGame, day: date, deadline: Deadline) -> Puzzle:
    if game not in DAILY_GAMES:
        raise InputError("bad-option", f"There is no daily {quoted(game)}; choose patches or shikaku.")
    if day < FIRST_DAY:
        raise InputError("bad-option", f"The daily puzzles begin on {FIRST_DAY}; choose that day or a later one.")
    side = SIDES[game][day.weekday()]
    return generate(game, side, side, Random(f"{game} {day}"), None, deadline)
