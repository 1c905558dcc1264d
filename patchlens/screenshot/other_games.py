"""What a grid is if it is no rectangle puzzle: the hypothesis that every reading has to beat."""

from typing import NamedTuple

from patchlens.screenshot import priors
from patchlens.screenshot.hypothesis import Hypothesis
from patchlens.solver.errors import InputError
from patchlens.solver.model import Puzzle
from patchlens.vision.position import closed_rectangles, is_filled
from patchlens.vision.sight import Sight

OURS = "Patchlens reads Patches, Shikaku and Sashikaku"
NO_GRID = InputError(
    "no-grid", "No puzzle grid was found in the image; take a screenshot that shows the whole board, or give its size."
)
WON = InputError(
    "finished-board",
    "This looks like a won Patches board, whose clues have vanished; use a screenshot from before the win.",
)
NO_CLUES = InputError("no-clues", f"The grid holds no clues, so it is a finished board or another game; {OURS}.")
TILED = 0.7  # of a won board's cells that are seen to lie in filled rectangles


class OtherGame(NamedTuple):
    cost: float
    name: str | None = None


def other_game(hypothesis: Hypothesis) -> OtherGame:
    puzzle = hypothesis.puzzle
    numbers = sorted(clue.number for clue in puzzle.clues if clue.number is not None and clue.shape == "any")
    named = OtherGame(priors.OTHER_GAME)
    if len(numbers) == len(puzzle.clues) >= priors.FEWEST_TO_MEND:
        if numbers == list(range(1, len(numbers) + 1)):
            named = OtherGame(hypothesis.cost + priors.COUNTING_UP, "Zip")
        elif _is_sudoku(puzzle, numbers):
            named = OtherGame(hypothesis.cost + priors.LOOKALIKE, "a Sudoku")
        elif numbers[-1] <= 3 and sum(numbers) + len(numbers) > 1.2 * puzzle.rows * puzzle.cols and numbers[0] < 2:
            named = OtherGame(hypothesis.cost + priors.LOOKALIKE, "another game, such as Slitherlink")
    return named._replace(cost=min(named.cost, priors.OTHER_GAME))


def _is_sudoku(puzzle: Puzzle, numbers: list[int]) -> bool:
    rows = {(clue.row, clue.number) for clue in puzzle.clues}
    cols = {(clue.col, clue.number) for clue in puzzle.clues}
    unrepeated = len(rows) == len(cols) == len(numbers)
    return puzzle.rows == puzzle.cols in (4, 6, 9) and unrepeated and 1 <= numbers[0] <= numbers[-1] <= puzzle.rows


def refusal(sight: Sight, hypothesis: Hypothesis, other: OtherGame) -> InputError:
    """Says what the grid seems to be instead."""
    seen = [clue for clue in hypothesis.puzzle.clues if not hypothesis.guesses[clue.cell].unread]
    if len(seen) <= 1:
        survey, grid = sight.survey(hypothesis.frame), hypothesis.reading.grid
        tiles = [patch for patch in closed_rectangles(survey) if is_filled(survey, patch)]
        if 2 < len(tiles) < sum(patch.height * patch.width for patch in tiles) / 2 > TILED * grid.rows * grid.cols / 2:
            return WON
    if sight.grid.support < priors.FIRM_GRID / 2 and len(seen) < priors.FEWEST_TO_MEND:
        return NO_GRID
    if not seen:
        return NO_CLUES
    return InputError("other-game", f"This looks like {other.name or 'another game, or a table'}; {OURS}.")
