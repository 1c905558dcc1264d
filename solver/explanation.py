"""A solution as steps that a person can check, and how hard they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from patchlens.solver.candidates import TooManyCandidatesError, list_candidates
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.masks import Board
from patchlens.solver.model import Json, Patch, Puzzle
from patchlens.solver.narration import TECHNIQUES, Narrator, Step
from patchlens.solver.obstacles import counting_obstacle
from patchlens.solver.phrases import sentence
from patchlens.solver.reasoning import Fact, Knowledge, next_facts
from patchlens.solver.result import Result

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_LEVELS = {TECHNIQUES["shared"]: 1, TECHNIQUES["refuted"]: 2, TECHNIQUES["searched"]: 2}


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    difficulty: Difficulty | None  # known only when the steps reach a unique solution
    cut_short: bool = False  # by the time limit, or by a board with too many candidates to reason about

    def to_dict(self) -> Json:
        steps = [step.to_dict() for step in self.steps]
        return {"difficulty": self.difficulty, "steps": steps, "cut_short": self.cut_short}


def explain(result: Result, deadline: Deadline) -> Explanation:
    found: list[Step] = []
    try:
        for step in steps(result, deadline):
            found.append(step)  # noqa: PERF402 - the steps before a time-out are kept
    except (OutOfTimeError, TooManyCandidatesError):
        return Explanation(tuple(found), None, cut_short=True)
    level = max((_LEVELS.get(step.technique, 0) for step in found), default=0)
    return Explanation(tuple(found), DIFFICULTIES[level] if result.status == "unique" else None)


def steps(result: Result, deadline: Deadline, drawn: Sequence[Patch] = ()) -> Iterator[Step]:
    """The steps from an empty board, or from the patches already `drawn`, each of which must hold one clue."""
    puzzle = result.puzzle
    if puzzle is None:
        return
    if obstacle := counting_obstacle(puzzle):
        yield Step("Counting", sentence(obstacle.text))
        return
    board = Board(puzzle.rows, puzzle.cols)
    known = Knowledge(list_candidates(puzzle, deadline), board.full)
    narrator = Narrator(puzzle, known.placements)
    for patch in drawn:
        known.learn(Fact("supposed", _owner(puzzle, patch), board.mask(patch)))
    possible = {board.mask(patch) for patch in result.patches + result.other_patches}
    while known.left or known.unclaimed:
        deadline.check()
        facts = next_facts(known, possible, deadline)
        if not facts and result.status == "unique":
            clue = min(known.left, key=lambda clue: len(known.left[clue]))
            facts = [Fact("searched", clue, possible.intersection(known.left[clue]).pop())]
        if not facts:
            if result.status == "none":
                yield Step(TECHNIQUES["searched"], "Trying every remaining case shows that none fills the board.")
            return
        for fact in facts:
            yield narrator.step(fact)
            if fact.ends:
                return
            known.learn(fact)


def _owner(puzzle: Puzzle, patch: Patch) -> int:
    return next(position for position, clue in enumerate(puzzle.clues) if patch.holds(clue.row, clue.col))
