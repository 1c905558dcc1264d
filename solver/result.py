"""What solving gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from patchlens.solver.errors import InputError
from patchlens.solver.model import Cell, Content, Json, Patch, Puzzle, Wall
from patchlens.words.messages import speaking, worded

Status = Literal["unique", "multiple", "none", "timeout", "error"]
Work = Literal["wrong", "unsure", "done", "right-so-far", "untouched"]


class Doubt(NamedTuple):
    """A place where the reading of a picture is unsure. Row and column are None for the whole board."""

    row: int | None
    col: int | None
    message: str
    alternatives: tuple[Content | None, ...] = ()

    def to_dict(self) -> Json:
        return self._asdict() | {
            "message": worded(self.message),
            "alternatives": list(map(content_dict, self.alternatives)),
        }


class Fix(NamedTuple):
    """A change to one cell that makes the board solvable. A `clue` of None empties the cell."""

    row: int
    col: int
    clue: Content | None

    def to_dict(self) -> Json:
        return {"row": self.row, "col": self.col, "clue": content_dict(self.clue)}


@dataclass(frozen=True)
class Result:
    status: Status
    message: str
    puzzle: Puzzle | None
    reason: str | None = None
    patches: tuple[Patch, ...] = ()  # in reading order of their top-left cells
    other_patches: tuple[Patch, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    fixes: tuple[Fix, ...] = ()
    suspects: tuple[Cell, ...] = ()  # clues that may be wrong
    region: Patch | None = None  # where a clue seems to be missing
    played: tuple[Patch, ...] = ()  # the rectangles that the player has drawn
    mistakes: tuple[Patch, ...] = ()  # those of them that are no solution's patch, and cannot grow into one
    unfinished: tuple[Patch, ...] = ()  # those that are no solution's patch, but can grow into one
    page: int | None = None  # of a PDF, from 1
    board: int | None = None  # its place on the page or picture, in reading order, from 1
    boards: int | None = None  # how many were seen there
    walls: tuple[Wall, ...] = ()  # the player's lines that border no played rectangle, or keep one from growing
    stray_walls: tuple[Wall, ...] = ()  # those that border no played rectangle, and that no solution has
    unread_marks: tuple[Cell, ...] = ()  # where the player drew something that was not understood
    work: Work | None = None  # the verdict on all that is drawn; None without a solution
    right: int = 0  # how many of one solution's patches are drawn
    badges: Mapping[Cell, tuple[int, int, int]] = field(default_factory=dict, compare=False)  # their colours as seen
    photo: Callable[[], str] | None = field(default=None, compare=False)  # gives the board as a JPEG's data: address
    language: str = field(default="", compare=False)  # that the library was asked for

    @classmethod
    def failure(cls, error: InputError) -> "Result":
        return cls("error", error.message, None, error.reason)

    @property
    def confident(self) -> bool:
        return self.status == "unique" and not self.doubts

    @property
    def total(self) -> int:
        """How many patches a solution has; 0 without one."""
        return len(self.puzzle.clues) if self.puzzle and self.work else 0

    @property
    def lettered(self) -> str:
        """The solution as the command prints it: a grid of letters, then a line for each patch. Empty if none."""
        from patchlens.render.text import lettered  # noqa: PLC0415 - it imports the solver

        with speaking(self.language):
            return lettered(self.puzzle, self.patches) if self.puzzle and self.patches else ""

    @property
    def emoji(self) -> str:
        """The solution as coloured squares, with one line for each row. Empty if there is none."""
        from patchlens.render.colours import patch_colours  # noqa: PLC0415
        from patchlens.render.emoji import emoji_grid  # noqa: PLC0415

        colours = patch_colours(self.patches, self.badges)
        return emoji_grid(self.puzzle, self.patches, colours) if self.puzzle and self.patches else ""

    def picture(self, format: str = "png", *, on_screenshot: bool = False) -> bytes:
        """The solution with the player's faults, as PNG or SVG. Raises `InputError` if there is no puzzle.

        With `on_screenshot` it is drawn on the board as photographed, if the puzzle was read from a picture.
        """
        from patchlens.render.pictures import result_picture  # noqa: PLC0415

        return result_picture(self, format, on_screenshot=on_screenshot)

    def _repr_svg_(self) -> str | None:
        return self.picture("svg").decode() if self.puzzle else None

    def __str__(self) -> str:
        """What `patchlens solve` prints, which leads with the player's mistakes."""
        from patchlens.render.text import result_text  # noqa: PLC0415

        with speaking(self.language):
            return result_text(self)

    def __repr__(self) -> str:
        lead = str(self).splitlines()[0] if self.work == "wrong" else self.message
        return f"<Result {self.status}: {lead}>"

    def to_dict(self) -> Json:
        return {
            "status": self.status,
            "reason": self.reason,
            "message": worded(self.message),
            "puzzle": self.puzzle.to_dict() if self.puzzle else None,
            "patches": [list(patch) for patch in self.patches],
            "other_patches": [list(patch) for patch in self.other_patches],
            "doubts": [doubt.to_dict() for doubt in self.doubts],
            "fixes": [fix.to_dict() for fix in self.fixes],
            "suspects": [list(cell) for cell in self.suspects],
            "region": list(self.region) if self.region else None,
            "played": [list(patch) for patch in self.played],
            "mistakes": [list(patch) for patch in self.mistakes],
            "unfinished": [list(patch) for patch in self.unfinished],
            "stray_walls": [list(wall) for wall in self.stray_walls],
            "unread_marks": [list(cell) for cell in self.unread_marks],
            "work": self.work,
            "page": self.page,
            "board": self.board,
            "boards": self.boards,
        }


def content_dict(content: Content | None) -> Json | None:
    return None if content is None else content._asdict()
