"""What the Play page asks. Moves are not among it."""

from random import Random

from patchlens.options import parse_size
from patchlens.solver.errors import InputError
from patchlens.solver.explanation import DIFFICULTIES
from patchlens.solver.generation import GAMES, generate
from patchlens.solver.hints import hint
from patchlens.solver.model import Json, Puzzle
from patchlens.ui import library
from patchlens.ui.handlers.call import Call, bad_request, patches_from
from patchlens.ui.handlers.solve import staged


def atlas(_: Call) -> Json:
    return {"charts": library.charts()}


def give_hint(call: Call) -> Json:
    data = call.json()
    puzzle, drawn = Puzzle.from_dict(data.get("puzzle", {})), patches_from(data.get("patches"))
    if not all(0 < p.height <= puzzle.rows - p.top and 0 < p.width <= puzzle.cols - p.left for p in drawn):
        raise InputError("bad-request", "A rectangle lies off the board; restart the puzzle.")
    found = hint(puzzle, drawn, call.deadline)
    return {"message": found.message, "wrong": found.wrong, "steps": [staged(step) for step in found.steps]}


def new_puzzle(call: Call) -> Json:
    data = call.json()
    game, difficulty = data.get("game"), data.get("difficulty") or None
    if game not in GAMES or difficulty not in (None, *DIFFICULTIES):
        raise bad_request()
    return {"puzzle": generate(game, *parse_size(data.get("size")), Random(), difficulty, call.deadline).to_dict()}
