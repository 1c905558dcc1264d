"""What the Play page asks. Moves are not among it."""

from datetime import date
from random import Random

from patchlens.options import parse_size
from patchlens.solver.coach.explanation import DIFFICULTIES
from patchlens.solver.games import GAMES
from patchlens.solver.generator.daily import DAILY_GAMES, FIRST_DAY, daily, last_daily
from patchlens.solver.generator.generation import generate
from patchlens.solver.model import Json, Puzzle
from patchlens.ui.handlers import library
from patchlens.ui.handlers.call import Call, bad_request


def atlas(_: Call) -> Json:
    return {"charts": library.charts(), "first_day": FIRST_DAY.isoformat()}


def daily_puzzle(call: Call) -> Json:
    """The page names the day, as it is the player's calendar that counts.

    Given a `puzzle` in place of a `game`, it says whose daily that was, up to that day.
    """
    data = call.json()
    try:
        day = date.fromisoformat(data["day"])
        if "puzzle" in data:
            found = last_daily(Puzzle.from_dict(data["puzzle"]), day)
            return {"game": found[0], "day": found[1].isoformat()} if found else {}
        game = DAILY_GAMES[DAILY_GAMES.index(data["game"])]
    except (KeyError, TypeError, ValueError):
        raise bad_request() from None
    return {"puzzle": daily(game, day, call.deadline).to_dict()}


def new_puzzle(call: Call) -> Json:
    data = call.json()
    game, difficulty = data.get("game"), data.get("difficulty") or None
    if game not in GAMES or difficulty not in (None, *DIFFICULTIES):
        raise bad_request()
    return {"puzzle": generate(game, *parse_size(data.get("size")), Random(), difficulty, call.deadline).to_dict()}
