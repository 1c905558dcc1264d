"""What the Play page asks. Moves are not among it."""

from random import Random

from patchlens.options import parse_size
from patchlens.solver.explanation import DIFFICULTIES
from patchlens.solver.generation import GAMES, generate
from patchlens.solver.hints import coach
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.position import checked_played
from patchlens.solver.verdict import decide
from patchlens.ui import library
from patchlens.ui.handlers.call import Call, bad_request, patches_from


def atlas(_: Call) -> Json:
    return {"charts": library.charts()}


def give_hint(call: Call) -> Json:
    data = call.json()
    puzzle = Puzzle.from_dict(data.get("puzzle", {}))
    played = checked_played(patches_from(data.get("patches")), puzzle)
    return coach(decide(puzzle, call.deadline), played, call.deadline).to_dict()


def new_puzzle(call: Call) -> Json:
    data = call.json()
    game, difficulty = data.get("game"), data.get("difficulty") or None
    if game not in GAMES or difficulty not in (None, *DIFFICULTIES):
        raise bad_request()
    return {"puzzle": generate(game, *parse_size(data.get("size")), Random(), difficulty, call.deadline).to_dict()}
