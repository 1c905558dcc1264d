"""What the Play page asks of the server. Moves are not among it."""

from random import Random

from patchlens.options import parse_size
from patchlens.solver.errors import InputError
from patchlens.solver.explanation import DIFFICULTIES
from patchlens.solver.generation import GAMES, generate
from patchlens.solver.hints import hint
from patchlens.solver.model import Json, Puzzle
from patchlens.ui import library
from patchlens.ui.attempts import Attempts
from patchlens.ui.records import Records, default_path
from patchlens.ui.routing import Call, bad_request, patches_from, route
from patchlens.ui.solve_routes import staged

ATTEMPTS = Attempts()
RECORDS = Records(default_path())


def atlas(_: Call) -> Json:
    return {"charts": library.charts()}


def records(_: Call) -> Json:
    return {"records": {chart: record._asdict() for chart, record in RECORDS.all().items()}}


def start(call: Call) -> Json:
    return {"attempt": ATTEMPTS.start(str(call.json().get("chart")))}


def finish(call: Call) -> Json:
    data = call.json()
    attempt = str(data.get("attempt"))
    done = ATTEMPTS.finish(attempt, patches_from(data.get("patches")))
    best = done is not None and RECORDS.offer(*done, str(data.get("nickname", "")), attempt)
    return {"counted": done is not None, "best": best}


def rename(call: Call) -> Json:
    data = call.json()
    RECORDS.rename(str(data.get("attempt")), str(data.get("nickname", "")))
    return {}


def give_hint(call: Call) -> Json:
    data = call.json()
    ATTEMPTS.withdraw(str(data.get("attempt")))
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


ROUTES = [
    route("atlas", atlas),
    route("records", records),
    route("start", start),
    route("finish", finish),
    route("rename", rename),
    route("hint", give_hint),
    route("generate", new_puzzle),
]
