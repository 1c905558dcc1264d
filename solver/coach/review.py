"""Looks back on a game: which moves were wrong, and the places that cost the most time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from patchlens.solver.coach.hints import Hint, coach
from patchlens.solver.coach.narration import technique_name
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Json, Patch
from patchlens.solver.position import with_position
from patchlens.solver.result import Result
from patchlens.words.messages import say, worded

MOST_PLACES = 3
LEAST_COST = 1000  # milliseconds: anything shorter is no place to look back on

Drawing = dict[Patch, None]  # the rectangles on a board, the latest last


class Move(NamedTuple):
    at: int  # milliseconds of play
    removed: tuple[Patch, ...]
    drawn: tuple[Patch, ...]


class Cost(NamedTuple):
    milliseconds: int
    move: int  # the first of the pause, or the one that drew the wrong patch; the time counts from the move before
    made: int  # moves, after which the board is the one to try again
    wrong: Patch | None = None


@dataclass(frozen=True)
class Place:
    cost: Cost
    played: tuple[Patch, ...]  # the right rectangles of that board
    hint: Hint  # what there was to see

    def to_dict(self) -> Json:
        kind = "mistake" if self.cost.wrong else "pause"
        minutes, seconds = divmod(round(self.cost.milliseconds / 1000), 60)
        time = say("review.minutes" if minutes else "review.seconds", minutes=minutes, seconds=seconds)
        argument = self.hint.argument
        return {
            "kind": kind,
            "move": self.cost.move,
            "cost": self.cost.milliseconds,
            "title": worded(say(f"review.cost.{kind}", time=time)),
            "played": self.played,
            "argument": argument,
            "argument_name": worded(technique_name(argument)) if argument else "",
            "stages": [stage.to_dict() for stage in self.hint.stages if stage.kind in ("why", "place")],
        }


class Review(NamedTuple):
    verdicts: list[Literal["right", "wrong", "erased"]]  # one for each move
    places: list[Place]  # in the order of the game


class _Wait(NamedTuple):
    """The time before one move."""

    milliseconds: int
    move: int
    spoilt: bool  # by a wrong patch on the board


def review(result: Result, moves: Sequence[Move], deadline: Deadline) -> Review:
    """Of a puzzle with a solution. The moves start from an empty board, in order of time."""
    wrong = set(with_position(result, [patch for move in moves for patch in move.drawn], deadline).mistakes)
    waits = _waits(moves, wrong)
    costs = [*_pauses(moves, waits, wrong), *_mistakes(moves, waits, wrong)]
    # A wrong patch that came back, as by Undo, is one place: where it cost the most.
    dearest: dict[Patch | int, Cost] = {}
    for cost in sorted(costs, key=lambda cost: -cost.milliseconds):
        if cost.milliseconds >= LEAST_COST:
            dearest.setdefault(cost.wrong or cost.move, cost)
    places = []
    for cost in sorted(list(dearest.values())[:MOST_PLACES], key=lambda cost: cost.move):
        board: Drawing = {}
        for move in moves[: cost.made]:
            _make(move, board)
        played = tuple(patch for patch in board if patch not in wrong and (not cost.wrong or patch.gap(cost.wrong)))
        places.append(Place(cost, played, coach(result, [*played, cost.wrong] if cost.wrong else played, deadline)))
    return Review(
        ["wrong" if wrong.intersection(move.drawn) else "right" if move.drawn else "erased" for move in moves], places
    )


def _make(move: Move, board: Drawing) -> None:
    for patch in move.removed:
        board.pop(patch, None)
    board.update(dict.fromkeys(move.drawn))


def _waits(moves: Sequence[Move], wrong: set[Patch]) -> list[_Wait]:
    waits, since, lying = [], 0, set[Patch]()
    for index, move in enumerate(moves):
        waits.append(_Wait(move.at - since, index, bool(lying)))
        since = move.at
        lying.difference_update(move.removed)
        lying.update(wrong.intersection(move.drawn))
    return waits


def _pauses(moves: Sequence[Move], waits: list[_Wait], wrong: set[Patch]) -> Iterator[Cost]:
    """Each stretch of time without progress, which is a right rectangle that the player had not drawn before.

    Erasing, and drawing again what was erased, do not end a pause. A wrong patch does: from there on it is to blame.
    A pause is shown by the board at which the player looked for longest.
    """
    found: set[Patch] = set()
    pauses: list[list[_Wait]] = [[]]
    for move, wait in zip(moves, waits, strict=True):
        blameless = not wait.spoilt and wrong.isdisjoint(move.drawn)
        if blameless:
            pauses[-1].append(wait)
        if not blameless or not found.issuperset(move.drawn):
            pauses.append([])
        found.update(move.drawn)
    for pause in filter(None, pauses):
        yield Cost(sum(wait.milliseconds for wait in pause), pause[0].move, max(pause).move)


def _mistakes(moves: Sequence[Move], waits: list[_Wait], wrong: set[Patch]) -> Iterator[Cost]:
    """Each wrong patch, from the move before it, as the time to think of it was lost too, until it was taken off."""

    def cost(patch: Patch, drew: int, until: int) -> Cost:
        return Cost(until - moves[drew].at + waits[drew].milliseconds, drew, drew + 1, patch)

    lying: dict[Patch, int] = {}  # with the move that drew each
    for index, move in enumerate(moves):
        yield from (cost(patch, lying.pop(patch), move.at) for patch in move.removed if patch in lying)
        lying |= {patch: index for patch in move.drawn if patch in wrong and patch not in lying}
    yield from (cost(patch, drew, moves[-1].at) for patch, drew in lying.items())
