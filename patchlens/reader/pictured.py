"""What the reader gives back: each board's result, with the picture that it was read from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from patchlens.reader.grid_reading import Colour, Reading
from patchlens.reader.search import Decision
from patchlens.render.screen_scenes import reading_scene
from patchlens.solver.model import Cell, Puzzle
from patchlens.solver.result import Result
from patchlens.vision.imaging import IN_BROWSER, imaging
from patchlens.vision.picture import Picture, Pixels, placement, project
from patchlens.words.messages import say, sentences

CROP_PIXELS = 900  # the longer side of the board's picture, unless its cells would then be under
CROP_CELL_PIXELS = 28
PREVIEW_PIXELS = 1100
OVERLAY_CELL_PIXELS = 44  # a board with smaller cells is enlarged, so that its tags can be read
OVERLAY_PIXELS = 5000  # the most that it is enlarged to


@dataclass(frozen=True)
class PicturedBoard:
    """One board of a picture. Its result is an `error` if the picture shows none, and may be a `timeout`."""

    picture: Picture | None  # None if time ran out before it was decoded
    result: Result
    decision: Decision | None = None

    @property
    def reading(self) -> Reading | None:
        return self.decision.best.hypothesis.reading if self.decision else None

    @property
    def refused(self) -> Puzzle | None:
        """The best reading of what looks like another game."""
        puzzle = self.decision.best.hypothesis.puzzle if self.decision and not self.result.puzzle else None
        return puzzle if puzzle and puzzle.clues else None

    def badges(self) -> dict[Cell, Colour]:
        """Empty unless the clues are badges, as in Patches."""
        return self.reading.badge_colours() if self.reading else {}

    def drawable_result(self, photo: Callable[[], str] | None) -> Result:
        """The result with what its picture needs: the badges' colours, and a way to get the board as photographed."""
        return replace(self.result, badges=self.badges(), photo=photo if self.reading else None)

    def overlay(self) -> bytes | None:
        """The whole picture as PNG, with what was read drawn on it."""
        from PIL import Image  # noqa: PLC0415 - only the command draws it, and a browser could not

        from patchlens.render.png import drawn_over  # noqa: PLC0415
        from patchlens.vision.opencv import encode  # noqa: PLC0415

        puzzle = self.result.puzzle or self.refused
        if self.picture is None or self.reading is None or puzzle is None:
            return encode(self.picture.pixels, ".png") if self.picture else None
        grid, image = self.reading.grid, Image.fromarray(self.picture.pixels)
        zoom = max(1.0, min(OVERLAY_CELL_PIXELS / grid.pitch, OVERLAY_PIXELS / max(image.size)))
        image = image.resize((round(zoom * image.width), round(zoom * image.height)))
        scene, to_image = reading_scene(puzzle, self.result), placement(0, 0, zoom) @ grid.to_picture
        return drawn_over(image, scene, lambda point: tuple(project(to_image, point).tolist()), zoom * grid.pitch)

    def crop_url(self, *, enlarged: bool = True) -> str:
        """Just the board, straightened and upright, as the data: address of a JPEG. Empty where there is none.

        A browser enlarges a small board by itself.
        """
        return "" if (board := self._board(enlarged=enlarged)) is None else imaging.data_url(board)

    def preview_url(self, *, file_will_do: bool = False) -> str:
        """The whole image, small: browsers cannot show every format that is read.

        It takes a fifth of a phone's reading. So it is empty if the `file_will_do`, and a browser has decoded that.
        """
        if self.picture is None or (file_will_do and IN_BROWSER):
            return ""
        sides = self.picture.width, self.picture.height
        width, height = (max(1, round(side * min(1, PREVIEW_PIXELS / max(sides)))) for side in sides)
        return imaging.data_url(self.picture.shrunk(width, height))

    def _board(self, *, enlarged: bool) -> Pixels | None:
        if self.picture is None or self.reading is None:
            return None
        grid = self.reading.grid
        cell = CROP_PIXELS // max(grid.rows, grid.cols)
        return grid.straightened(
            self.picture, max(CROP_CELL_PIXELS, cell if enlarged else min(cell, round(grid.pitch)))
        )

    def corners(self) -> list[list[float]] | None:
        """Of the board, from its own top left to its top right and on, as shares of the image's sides."""
        if self.picture is None or self.reading is None:
            return None
        return (self.reading.grid.outline / (self.picture.width, self.picture.height)).tolist()  # type: ignore[no-any-return]


class PicturedPage(NamedTuple):
    """An image, or a page of a PDF."""

    boards: list[PicturedBoard]  # in reading order; at least one. If time ran out, the last is a `timeout` that says so
    main: int = 0  # the one to show if only one is

    def main_board(self) -> PicturedBoard:
        """Its message says that there are more."""
        board, last = self.boards[self.main], self.boards[-1].result
        count = board.result.boards or 0
        which = say("reader.one-of-several", board=self.main + 1, count=count) if count > 1 else ""
        late = last.message if 0 < count < len(self.boards) else ""
        return replace(board, result=replace(board.result, message=sentences(board.result.message, which, late)))
