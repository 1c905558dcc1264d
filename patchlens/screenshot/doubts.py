"""Everything about a reading that a person should check."""

from collections.abc import Iterator, Mapping

from patchlens.options import Options
from patchlens.screenshot.attempt import FIRM_GRID, TRIAL_SECONDS, Attempt, attempt_reading
from patchlens.solver.deadline import Deadline
from patchlens.solver.model import Cell, Content, with_cell
from patchlens.solver.obstacles import spare_cells
from patchlens.solver.phrases import cell_name, content_name
from patchlens.solver.result import Doubt
from patchlens.solver.verdict import decide
from patchlens.vision.borders import odd_side
from patchlens.vision.grids import SIDES
from patchlens.vision.picture import Picture
from patchlens.vision.reading import read_resized

UNSURE = 0.8  # a first guess with less chance is always in doubt
RIVAL_GUESS = 0.015  # a second guess with more chance raises a doubt unless the solver rules it out
WORTH_OFFERING = 0.004  # the least chance of an alternative
MOST_ALTERNATIVES = 3
CUT = 0.17  # cells of a board beyond the picture's edge; a tight crop trims less
AT_EDGE = 0.15  # cells between board and edge within which more rows could be hidden
CLOSE_RIVAL = 2.5  # log odds against another extent, below which the solver must rule it out
FEW_CLUES = 3  # so few fit by luck


def cell_doubts(attempt: Attempt, opinions: Mapping[Cell, int], deadline: Deadline) -> list[Doubt]:
    """`opinions` are another engine's numbers: they settle a mild doubt, or add to its alternatives."""
    reading, strays = attempt.reading, attempt.reading.strays()
    chosen = {clue.cell: clue.content for clue in attempt.puzzle.clues}
    contested = _contested(attempt, deadline.within(TRIAL_SECONDS))
    doubts = []
    for cell, guesses in reading.guesses.items():
        content, first, where = chosen.get(cell), guesses[0], cell_name(*cell)
        others = [guess.content for guess in guesses if guess.content != content and guess.chance > WORTH_OFFERING]
        opinion = content._replace(number=opinions[cell]) if content and cell in opinions else None
        if opinion and opinion != content:
            others.insert(0, opinion)
        if content != first.content:
            message = f"At {where} the reader saw {_a(first.content)}, but the board is solvable with {_a(content)}."
        elif cell in strays:
            message = f"There is a mark at {where} that does not look like a clue."
        elif cell in contested or (
            first.chance < UNSURE and not (content and opinion == content and first.chance > 0.5)
        ):
            rival = f"or perhaps {_a(others[0])}" if others else "but is unsure"
            message = f"At {where} the reader saw {_a(content)}, {rival}."
        else:
            continue
        doubts.append(Doubt(*cell, message, tuple(dict.fromkeys(others))[:MOST_ALTERNATIVES]))
    return doubts


def _a(content: Content | None) -> str:
    name = content_name(content)
    return f"an {name}" if name.startswith(("e", "8")) or name in ("11", "18") else f"a {name}"


def _contested(attempt: Attempt, deadline: Deadline) -> set[Cell]:
    """The cells with a likely second guess that the rules do not exclude."""
    guesses = attempt.reading.second_guesses(RIVAL_GUESS)
    if not attempt.solvable:
        return {cell for _, cell, _ in guesses}
    return {
        cell
        for _, cell, content in guesses
        if decide(with_cell(attempt.puzzle, cell, content), deadline).status != "none"
    }


def board_doubts(picture: Picture, attempt: Attempt, options: Options, deadline: Deadline) -> list[Doubt]:
    return [Doubt(None, None, message) for message in _board_messages(picture, attempt, options, deadline)][:2]


def _board_messages(picture: Picture, attempt: Attempt, options: Options, deadline: Deadline) -> Iterator[str]:
    grid, puzzle = attempt.reading.grid, attempt.puzzle
    room = grid.room(picture)
    advice = "if so, take the screenshot again with all of the board in view"
    if room.min() < -CUT:
        yield f"The board is cut off at the {SIDES[room.argmin()]} of the image, and clues may be missing; {advice}."
    elif not options.size and (edge := _hidden_side(attempt, room.tolist())):
        yield f"The board ends at the {edge} of the image, and may go on beyond it; {advice}."
    if attempt.overruled:
        yield attempt.overruled
    size = f"{grid.rows} × {grid.cols}"
    if attempt.reading.has_badges and grid.rows != grid.cols and not options.size:
        yield f"The board was read as {size}, but Patches boards are square; check that no part of it is hidden."
    if options.size or not attempt.solvable:
        return
    for against, side, lines in grid.rivals:
        if against < CLOSE_RIVAL and (
            (lines > 0 and room[side] < 1 - CUT)
            or attempt_reading(read_resized(picture, attempt.reading, side, lines), options, deadline).solvable
        ):
            yield f"The board was read as {size}, but its {SIDES[side]} edge is unclear; check it."
            break
    if grid.rows != grid.cols and (odd := odd_side(picture, grid)) is not None and room[odd] > AT_EDGE:
        yield f"The board's {SIDES[odd]} border is unlike the others; check that nothing covers a part of the board."
    if grid.support < FIRM_GRID or len(puzzle.clues) < FEW_CLUES:
        yield f"The grid is hard to make out; check that the board is {size} with these clues."


def _hidden_side(attempt: Attempt, room: list[float]) -> str | None:
    """An oblong board may be cut on a line where its short way, or just one end, meets the edge."""
    puzzle = attempt.puzzle
    if puzzle.rows == puzzle.cols or (max(room) < 2 * AT_EDGE and spare_cells(puzzle) == 0):  # or cropped all round
        return None
    short_way = (0, 2) if puzzle.rows < puzzle.cols else (1, 3)
    ends = [side for side in range(4) if room[side] < AT_EDGE and (side in short_way or room[side - 2] > 2 * AT_EDGE)]
    return SIDES[ends[-1]] if ends else None
