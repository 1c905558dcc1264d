"""What the review of a game asks."""

from random import Random

from patchlens.solver.coach.practice import LEVELS, exercise
from patchlens.solver.coach.review import Move, review
from patchlens.solver.deadline import OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.games import game_of
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.position import checked_played
from patchlens.ui.handlers.call import Call, bad_request, patches_from
from patchlens.ui.handlers.verdicts import verdict_in
from patchlens.words.messages import say

MOST_MOVES = 5000


def look_back(call: Call) -> Json:
    """`moves` is [[milliseconds of play, rectangles taken off, rectangles drawn], ...]."""
    data = call.json()
    puzzle = Puzzle.from_dict(data.get("puzzle", {}))
    moves, result = _moves(data.get("moves"), puzzle), verdict_in(data, call.deadline)
    if not result.patches:
        raise InputError("bad-request", say("review.no-review"))
    verdicts, places = review(result, moves, call.deadline)
    return {"verdicts": verdicts, "places": [place.to_dict() for place in places], "solution": result.patches}


def _moves(items: object, puzzle: Puzzle) -> list[Move]:
    if not isinstance(items, list):
        raise bad_request()
    if len(items) > MOST_MOVES:
        raise InputError("too-large", say("review.too-many-moves", most=MOST_MOVES))
    moves: list[Move] = []
    for item in items:
        match item:
            case [int(at), removed, drawn] if (moves[-1].at if moves else 0) <= at < 2**53:
                moves.append(Move(at, *(checked_played(patches_from(some), puzzle) for some in (removed, drawn))))
            case _:
                raise bad_request()
    return moves


def more_like_this(call: Call) -> Json:
    """A new position of the `puzzle`'s game whose next patch needs the `argument`."""
    data = call.json()
    game, argument = game_of(Puzzle.from_dict(data.get("puzzle", {}))), str(data.get("argument"))
    if argument not in LEVELS:
        raise bad_request()
    try:
        result, hint = exercise(game, argument, Random(), call.deadline)
    except OutOfTimeError:
        raise InputError("no-puzzle", say("review.no-exercise")) from None
    line = hint.to_dict()
    stages = [stage for stage in line["stages"] if stage["kind"] in ("why", "place")]
    return {"puzzle": line["puzzle"], "played": line["played"], "solution": result.patches, "stages": stages}
