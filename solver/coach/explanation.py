"""A solution as steps that a person can check, and how hard they are."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, get_args

from patchlens.solver.candidates import Candidates, TooManyCandidatesError, list_candidates
from patchlens.solver.coach.narration import TECHNIQUES, Step, technique_name
from patchlens.solver.coach.reasoner import Reasoner
from patchlens.solver.coach.stages import Stage
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.deductions import narrow
from patchlens.solver.masks import Board
from patchlens.solver.model import Json, Puzzle
from patchlens.solver.obstacles import counting_obstacle
from patchlens.solver.phrases import sentence
from patchlens.solver.result import Result
from patchlens.words.messages import say

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


@dataclass(frozen=True)
class Explanation:
    result: Result
    steps: tuple[Step, ...]
    difficulty: Difficulty | None  # known only when the steps reach a unique solution
    cut_short: bool = False  # by the time limit, or by a board with too many candidates to reason about
    effort: float | None = None  # known when the difficulty is

    def _repr_html_(self) -> str | None:
        from patchlens.render.pictures import explanation_html  # noqa: PLC0415 - it imports this module

        return explanation_html(self)

    def __repr__(self) -> str:
        return f"<Explanation steps={len(self.steps)}, difficulty={self.difficulty!r}, cut_short={self.cut_short}>"

    def to_dict(self) -> Json:
        steps = [step.to_dict() for step in self.steps]
        rating = {"difficulty": self.difficulty, "effort": self.effort}
        return self.result.to_dict() | rating | {"steps": steps, "cut_short": self.cut_short}


def explain(result: Result, deadline: Deadline) -> Explanation:
    if (puzzle := result.puzzle) is None:
        return Explanation(result, (), None)
    if obstacle := counting_obstacle(puzzle):
        return Explanation(result, (_about_all(puzzle, "Counting", sentence(obstacle.text)),), None)
    found: list[Step] = []
    try:
        reasoner = Reasoner(puzzle, deadline)
        difficulty = (
            _difficulty(list(reasoner.known.left.values()), reasoner.board, deadline)
            if result.status == "unique"
            else None
        )
        for steps in _advances(reasoner, result):
            found += steps
    except (OutOfTimeError, TooManyCandidatesError):
        return Explanation(result, tuple(found), None, cut_short=True)
    if result.status != "unique":
        return Explanation(result, tuple(found), None)
    return Explanation(result, tuple(found), difficulty, effort=round(reasoner.effort, 1))


def difficulty_of(puzzle: Puzzle, deadline: Deadline) -> Difficulty | None:
    """Of a unique puzzle, as `explain` gives it, but with no steps. None if it is not known in time."""
    with suppress(OutOfTimeError, TooManyCandidatesError):
        return _difficulty(list_candidates(puzzle, deadline), Board(puzzle.rows, puzzle.cols), deadline)
    return None


def _difficulty(candidates: Candidates, board: Board, deadline: Deadline) -> Difficulty:
    """By the simplest techniques that finish the board, whichever the steps go on to use."""
    for difficulty in DIFFICULTIES[:2]:
        candidates = narrow(candidates, board.full, deadline, shared_cells=difficulty == "medium")
        if all(len(own) == 1 for own in candidates):
            return difficulty
    return "hard"


def _advances(reasoner: Reasoner, result: Result) -> Iterator[list[Step]]:
    possible = set(map(reasoner.board.mask, result.patches + result.other_patches))
    while reasoner.known.left or reasoner.known.unclaimed:
        reasoner.deadline.check()
        steps = reasoner.advance(possible, unique=result.status == "unique")
        if not steps and result.status == "none":
            steps = [_about_all(reasoner.examiner.puzzle, TECHNIQUES["searched"], say("hint.no-case-fills"))]
        yield steps
        if not steps or not steps[-1].patch:
            return


def _about_all(puzzle: Puzzle, technique: str, text: str) -> Step:
    because = tuple(sorted(clue.cell for clue in puzzle.clues))
    return Step(technique, text, because=because, stages=(Stage("why", technique_name(technique), text),))
