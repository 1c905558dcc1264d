"""Makes new puzzles: drafts are repaired, one after another, until one has the difficulty that is wanted."""

from collections.abc import Callable, Collection, Container, Iterable
from contextlib import suppress
from random import Random

from patchlens.solver.coach.explanation import Difficulty
from patchlens.solver.deadline import Deadline, Looks, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.solver.games import Game
from patchlens.solver.generator.draft import Draft
from patchlens.solver.generator.numbered import NumberedDraft
from patchlens.solver.generator.scattered import ScatteredDraft
from patchlens.solver.generator.symmetric import SymmetricDraft
from patchlens.solver.masks import Board
from patchlens.solver.model import Puzzle, check_size
from patchlens.words.messages import say

# Work is counted, not timed, so that a seed always gives the same puzzle.
ATTEMPTS = 400  # drafts of each kind
SYMMETRIC_WORK = 3_000_000  # over all symmetric drafts: about two seconds
SYMMETRIC_CELLS = 1600  # a larger board would seldom be done by then
NUMBERED_LOOKS = 60_000  # at the deadline, over all drafts of chosen numbers: about two seconds
REPEATS = 30  # in a row, after which there seems to be no other puzzle


def generate(
    game: Game,
    rows: int,
    cols: int,
    rng: Random,
    difficulty: Difficulty | None,
    deadline: Deadline,
    numbers: Collection[int] | None = None,
) -> Puzzle:
    """A unique puzzle that the explained techniques solve. Its clues are symmetric, if its size and `numbers` allow."""
    check_size(rows, cols)
    if numbers is not None:
        return _numbered(game, Board(rows, cols), rng, difficulty, deadline, numbers)
    if 4 < rows * cols <= SYMMETRIC_CELLS:
        state = rng.getstate()
        looks = SYMMETRIC_WORK // (400 + rows * cols)  # the work between two looks at the deadline grows with the board
        budget = Looks(looks * (15 if difficulty == "hard" else 1), deadline)  # refuting looks far more often
        drafts = (SymmetricDraft(game, Board(rows, cols), rng, budget) for _ in range(ATTEMPTS))
        with suppress(OutOfTimeError):  # if it was the deadline that passed, the next draft says so
            if puzzle := _first(drafts, difficulty):
                return puzzle
        rng.setstate(state)  # so that no seed fails where `generate_scattered` succeeds
    return generate_scattered(game, rows, cols, rng, difficulty, deadline)


def generate_scattered(
    game: Game, rows: int, cols: int, rng: Random, difficulty: Difficulty | None, deadline: Deadline
) -> Puzzle:
    """The same with more clues, in no pattern."""
    drafts = (ScatteredDraft(game, Board(rows, cols), rng, deadline) for _ in range(ATTEMPTS))
    if puzzle := _first(drafts, difficulty):
        return puzzle
    message = say(f"generate.not-found.{difficulty or 'unique'}", game=game.capitalize(), rows=rows, cols=cols)
    raise InputError("no-puzzle", message)


def _numbered(
    game: Game, board: Board, rng: Random, difficulty: Difficulty | None, deadline: Deadline, numbers: Collection[int]
) -> Puzzle:
    budget = Looks(NUMBERED_LOOKS + 50 * board.rows * board.cols, deadline)
    with suppress(OutOfTimeError):
        if puzzle := _first((NumberedDraft(game, board, rng, budget, numbers) for _ in range(ATTEMPTS)), difficulty):
            return puzzle
    deadline.check()
    message = say(f"generate.not-with-numbers.{difficulty or 'unique'}", rows=board.rows, cols=board.cols)
    raise InputError("no-puzzle", message)


def another(make: Callable[[], Puzzle], made: Container[Puzzle]) -> Puzzle:
    """One of those already made only where there seems to be no other."""
    return next((puzzle for _ in range(REPEATS) if (puzzle := make()) not in made), None) or make()


def _first(drafts: Iterable[Draft], difficulty: Difficulty | None) -> Puzzle | None:
    for draft in drafts:
        fewest = min(2, draft.board.rows * draft.board.cols)  # a lone clue is no puzzle
        if draft.repair(difficulty) and len(draft.clues) >= fewest and (difficulty is None or draft.rates(difficulty)):
            return draft.puzzle()
    return None
