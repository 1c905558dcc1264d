"""What a grid is if it is no rectangle puzzle: the hypothesis that every reading has to beat."""

from itertools import combinations
from typing import NamedTuple

from patchlens.reader import priors
from patchlens.reader.hypothesis import Hypothesis
from patchlens.reader.seen_position import parts_of
from patchlens.solver.errors import InputError
from patchlens.solver.model import Puzzle
from patchlens.vision import levels
from patchlens.vision.evidence import GridEvidence
from patchlens.words.messages import say

NO_GRID = InputError("no-grid", say("reader.no-grid"))
WON = InputError("finished-board", say("reader.won"))
NO_CLUES = InputError("no-clues", say("reader.no-clues"))


class OtherGame(NamedTuple):
    cost: float
    name: str = "unknown"  # the end of a message's id


def other_game(hypothesis: Hypothesis) -> OtherGame:
    puzzle = hypothesis.puzzle
    numbers = sorted(clue.number for clue in puzzle.clues if clue.number is not None and clue.shape == "any")
    named = OtherGame(priors.OTHER_GAME)
    if len(numbers) == len(puzzle.clues) >= levels.FEWEST:
        if numbers == list(range(1, len(numbers) + 1)):
            named = OtherGame(hypothesis.cost + priors.COUNTING_UP, "zip")
        elif _is_sudoku(puzzle, numbers):
            named = OtherGame(hypothesis.cost + priors.UNUSUAL, "sudoku")
        elif _is_slitherlink(puzzle, numbers):
            named = OtherGame(hypothesis.cost + priors.UNUSUAL, "slitherlink")
    return named._replace(cost=min(named.cost, priors.OTHER_GAME))


def _is_sudoku(puzzle: Puzzle, numbers: list[int]) -> bool:
    """A few numbers go unrepeated by luck, and among many one may be misread."""
    if not (puzzle.rows == puzzle.cols in (4, 6, 9) and 1 <= numbers[0] <= numbers[-1] <= puzzle.rows):
        return False
    pairs = [
        (one, other) for one, other in combinations(puzzle.clues, 2) if one.row == other.row or one.col == other.col
    ]
    return len(pairs) / puzzle.rows > 1 + 2 * sum(one.number == other.number for one, other in pairs)


def _is_slitherlink(puzzle: Puzzle, numbers: list[int]) -> bool:
    crowded = sum(numbers) + len(numbers) > priors.CROWDED * puzzle.rows * puzzle.cols
    return crowded and numbers[0] <= 1 and numbers[-1] <= 3


def refusal(evidence: GridEvidence, hypothesis: Hypothesis, other: OtherGame) -> InputError:
    """Says what the grid seems to be instead."""
    seen = [clue for clue in hypothesis.puzzle.clues if not hypothesis.guesses[clue.cell].unread]
    if len(seen) <= 1:
        odds, grid = evidence.board(hypothesis.pose), hypothesis.reading.grid
        tiles = [part.rectangle for part in parts_of(odds, odds.walls > 0) if part.rectangle and part.filled]
        tiled = sum(patch.height * patch.width for patch in tiles)
        if 2 < len(tiles) < tiled / 2 and tiled > priors.MOST * grid.rows * grid.cols:
            return WON
    if evidence.grid.support < levels.CLEAR and len(seen) < levels.FEWEST:
        return NO_GRID
    if not seen:
        return NO_CLUES
    return InputError("other-game", say(f"reader.other-game.{other.name}"))
