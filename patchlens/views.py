"""A puzzle or a result as text or as a picture. `Puzzle` and `Result` load this when one of them is asked for it."""

from collections.abc import Sequence

from patchlens.formats.writing import FORMATS, write
from patchlens.options import chosen
from patchlens.pictures.drawing import draw
from patchlens.pictures.lettering import lettered
from patchlens.solver.model import Patch, Puzzle

__all__ = ["lettered", "svg", "text"]


def text(puzzle: Puzzle, name: str) -> str:
    return write(puzzle, chosen("format", name, list(FORMATS)))


def svg(puzzle: Puzzle, patches: Sequence[Patch] = ()) -> str:
    return draw(puzzle, patches, {}, "svg").decode()
