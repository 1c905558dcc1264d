"""A stage of a hint as a small board in plain text."""

from collections.abc import Iterable, Sequence

from patchlens.render.text import clue_token
from patchlens.solver.coach.stages import Mark, MarkKind
from patchlens.solver.model import Cell, Patch, Puzzle
from patchlens.words.messages import say, worded

# Where marks meet, the later sign shows. Ghosts and further clues would only clutter a board that has one sign a cell.
SIGNS: dict[MarkKind, str] = {
    "unread": "?", "wall": "/", "pocket": ":", "proven": "%", "forced": "+", "supposed": "o", "unfinished": "~",
    "patch": "#", "blocker": "x", "mistake": "!", "target": "*",
}  # fmt: skip
DRAWN, EMPTY = "=", "."
WHOLE_UP_TO = 12  # cells a side; of a larger board only the part with the marks is shown


class Board:
    """A puzzle with what is drawn on it, by cell, so that a sketch of a small part is quick on any board."""

    def __init__(self, puzzle: Puzzle, drawn: Iterable[Patch] = ()) -> None:
        self.puzzle, self.clues = puzzle, {clue.cell: clue for clue in puzzle.clues}
        self.drawn = {cell for patch in drawn for cell in patch.cells()}


def sketch(board: Board, marks: Sequence[Mark]) -> str:
    """The board with its rows and columns numbered, then a line that explains the signs on it."""
    window, clues = _window(board.puzzle, marks), board.clues
    signs = dict.fromkeys(board.drawn.intersection(window.cells()), DRAWN)
    for kind, sign in SIGNS.items():
        signs |= {cell: sign for mark in marks if mark.kind == kind for cell in mark.patch.cells()}
    rivals = {mark.patch[:2] for mark in marks if mark.kind == "rival"}
    subjects = {mark.patch[:2] for mark in marks if mark.kind == "clue"}

    def token(cell: Cell) -> str:
        if cell not in clues:
            return signs.get(cell, EMPTY)
        label = clue_token(clues[cell])
        return f"({label})" if cell in subjects else signs.get(cell, "") + (f"<{label}>" if cell in rivals else label)

    rows, cols = range(window.top, window.top + window.height), range(window.left, window.left + window.width)
    table = [["", *(str(col + 1) for col in cols)], *([str(r + 1), *(token((r, c)) for c in cols)] for r in rows)]
    width = max(3, *(len(text) for line in table for text in line))
    lines = [f"{head:>3} {'|' if head else ' '} {' '.join(t.center(width) for t in rest)}" for head, *rest in table]
    shown = {sign for cell, sign in signs.items() if cell not in subjects}
    legend = [("clue", "( )")] * bool(subjects) + [("rival", "< >")] * bool(rivals)
    legend += [(kind, sign) for kind, sign in [*reversed(SIGNS.items()), ("drawn", DRAWN)] if sign in shown]
    lines.append("      " + "   ".join(worded(say(f"legend.{kind}", sign=sign)) for kind, sign in legend))
    return "\n".join(line.rstrip() for line in lines)


def _window(puzzle: Puzzle, marks: Sequence[Mark]) -> Patch:
    patches = [mark.patch for mark in marks if mark.kind not in ("ghost", "stretch", "proven")]
    if max(puzzle.rows, puzzle.cols) <= WHOLE_UP_TO or not patches:
        return Patch(0, 0, puzzle.rows, puzzle.cols)
    top, left = max(0, min(p.top for p in patches) - 1), max(0, min(p.left for p in patches) - 1)
    bottom = min(puzzle.rows, max(p.top + p.height for p in patches) + 1)
    right = min(puzzle.cols, max(p.left + p.width for p in patches) + 1)
    return Patch(top, left, bottom - top, right - left)
