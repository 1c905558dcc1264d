"""How a player takes a line back: by rubbing it out, or by striking it out."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from patchlens.vision.picture import Floats, corners
from training.paint.layout import Board, Patch, walls_of
from training.paint.pens import Layer, curve, fine_pen
from training.paint.style import choose


def rub_out(layer: Layer, board: Board) -> None:
    """A pale trace of each line is left, and often a broad smudge of graphite. Only pencil can be rubbed out."""
    rng, pen = layer.rng, replace(layer.pen, colour=(40, 40, 44), width=min(layer.pen.width, 0.05))
    paler = replace(pen, opacity=pen.opacity * rng.uniform(0.06, 0.24), width=pen.width * rng.uniform(0.8, 1.5))
    graphite = replace(pen, opacity=rng.uniform(0.03, 0.16) * (rng.random() < 0.8), width=rng.uniform(0.08, 0.3))
    trace, smudge = layer.with_pen(paler), layer.with_pen(graphite)
    for _ in range(rng.randint(1, 3)):
        top, left = rng.randrange(board.rows), rng.randrange(board.cols)
        height, width = min(rng.randint(1, 4), board.rows - top), min(rng.randint(1, 4), board.cols - left)
        box = (corners(width, height) + np.array([left, top])).tolist()
        for side in rng.sample(range(4), rng.choice((1, 1, 1, 2, 4))):
            trace.line(box[side - 1], box[side])
            smudge.line(box[side - 1], box[side])
    trace.lay(smear=rng.triangular(0.006, 0.035, 0.01))
    smudge.lay(smear=rng.uniform(0.025, 0.07))


def strike_out(layer: Layer, board: Board) -> list[Patch]:
    """Draws a few lines where the board has no wall, and strikes them out. Each is a patch of no height or no width."""
    rng, (across, down) = layer.rng, walls_of(board)
    free = [
        *((r + 1, c, 0, n) for n in (1, 2, 3, 4) for r, c in _starts(down, n)),
        *((r, c + 1, n, 0) for n in (1, 2, 3, 4) for c, r in _starts(across.T, n)),
    ]
    look, reach = choose(rng, zigzag=3, crosses=4, slashes=4, loops=4, scribble=1), rng.uniform(0.065, 0.2)
    struck = rng.sample(free, min(len(free), rng.randint(1, 3)))
    finer = layer.with_pen(fine_pen(rng)) if layer.pen.width > 0.045 and rng.random() < 0.85 else layer
    for top, left, height, width in struck:
        layer.line((left, top), (left + width, top + height))
        for points in _strikes(layer, look, height + width, reach):
            finer.stroke(layer.drifting(points[:, :: -1 if height else 1] + (left, top), step=0.03))
    if finer is not layer:
        finer.lay()
    return struck


def _starts(walls: Floats, length: int) -> list[tuple[int, int]]:
    places = product(range(walls.shape[0]), range(walls.shape[1] - length + 1))
    return [(line, start) for line, start in places if not walls[line, start : start + length].any()]


def _strikes(layer: Layer, look: str, length: int, reach: float) -> Iterator[Floats]:
    """The strokes over a line that runs from (0, 0) to (length, 0)."""
    rng = layer.rng
    scatter, ends = np.random.default_rng(rng.getrandbits(32)), (rng.uniform(0, 0.18), length - rng.uniform(0, 0.18))
    if look in ("crosses", "slashes"):
        count = max(1, round(length * (rng.uniform(1, 3) if look == "crosses" else rng.uniform(2, 5.5))))
        lean = reach * rng.uniform(0.3 + 0.4 * (look == "crosses"), 1.1) * rng.choice((1, -1))
        for at in (np.arange(count) + 0.5) * length / count:
            for way in (1, -1) if look == "crosses" else (1,):
                yield np.array([(at - way * lean, reach), (at + way * lean, -reach)]) + scatter.normal(0, 0.015, (2, 2))
    elif look == "loops":
        along = np.linspace(*ends, 60 * length)
        turns = along * math.tau * rng.uniform(3, 11)
        yield np.c_[along + rng.uniform(0.5, 0.8) * reach * np.cos(turns), 0.8 * reach * np.sin(turns)]
    else:
        along = np.arange(*ends, rng.uniform(0.06, 0.2))
        points = np.c_[along, reach * (-1.0) ** np.arange(len(along))]
        points += scatter.normal(0, 0.012, points.shape) * ((8, 3) if look == "scribble" else 1)
        yield curve(points, rng.choice((0, 0, 1)))
