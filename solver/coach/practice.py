"""Finds new positions whose next patch needs a given argument."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from patchlens.solver.coach.cards import cards
from patchlens.solver.coach.explanation import Difficulty
from patchlens.solver.coach.hints import Hint, coach
from patchlens.solver.coach.narration import TECHNIQUES
from patchlens.solver.coach.reasoner import Reasoner
from patchlens.solver.deadline import Deadline
from patchlens.solver.games import Game
from patchlens.solver.generator.generation import generate_scattered
from patchlens.solver.model import Patch
from patchlens.solver.result import Result
from patchlens.solver.solutions import Drawn
from patchlens.solver.verdict import decide

# The level of the puzzles in which each argument is commonest.
LEVELS: dict[str, Difficulty] = {
    TECHNIQUES["fit"]: "easy",
    TECHNIQUES["reach"]: "easy",
    TECHNIQUES["shared"]: "medium",
    TECHNIQUES["no-cover"]: "hard",
    TECHNIQUES["no-room"]: "medium",
    TECHNIQUES["no-fill"]: "hard",
    TECHNIQUES["refuted"]: "hard",
}
SIDE = 7  # cells
FEWEST_OPEN = 3  # clues: with fewer, the patch is plain without any argument


class Exercise(NamedTuple):
    result: Result  # with the solution, to judge the player's patch by
    hint: Hint  # its result has the position


def exercise(game: Game, argument: str, rng: Random, deadline: Deadline) -> Exercise:
    """`argument` is a key of `LEVELS`. Raises `OutOfTimeError` where the game seldom or never needs it."""
    while True:
        result = decide(generate_scattered(game, SIDE, SIDE, rng, LEVELS[argument], deadline), deadline)
        hints = _walk(result, deadline)
        if argument == TECHNIQUES["no-room"]:
            hints = (_by_no_room(hint, result, deadline) for hint in hints)
        if fitting := [hint for hint in hints if hint.argument == argument]:
            return Exercise(result, rng.choice(fitting))


def _by_no_room(hint: Hint, result: Result, deadline: Deadline) -> Hint:
    """It is the commonest argument against a mistake, but hints nearly always put it as Shared cells."""
    if hint.argument != TECHNIQUES["shared"] or (puzzle := result.puzzle) is None:
        return hint
    reasoner = Reasoner(puzzle, deadline, [Drawn(patch) for patch in hint.result.played])
    steps = reasoner.by_no_room(set(map(reasoner.board.mask, result.patches)))
    return replace(hint, stages=tuple(cards(steps, puzzle)), steps=tuple(steps)) if steps else hint


def _walk(result: Result, deadline: Deadline) -> Iterator[Hint]:
    played: list[Patch] = []
    while len(result.patches) - len(played) >= FEWEST_OPEN:
        hint = coach(result, played, deadline)
        deadline.check()  # or the hint may have done without its argument
        yield hint
        played += filter(None, [hint.stages[-1].place])
