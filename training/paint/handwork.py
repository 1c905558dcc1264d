"""What a player does to a printed board: walls, loops, hatching and crayon, with rubbings-out, notes and scrawls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, product
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from patchlens.vision.picture import Pixels, corners
from training.paint.canvas import Canvas
from training.paint.corrections import rub_out, strike_out
from training.paint.handwriting import Writer, jotting
from training.paint.layout import Board, Cell, Patch, Place, cells_of, walls_of
from training.paint.pens import Layer, Pen, curve, fine_pen, pick_pen
from training.paint.style import BLACK, WHITE, Style, choose, mix, vivid

Point = tuple[float, float]


class Note(NamedTuple):
    text: str
    x: float  # on the board, in cells
    y: float
    size: float


@dataclass
class Handwork:
    filled: dict[Cell, bool | None] = field(default_factory=dict)  # None deep in a loop, where nothing shows it
    notes: dict[Cell, Note] = field(default_factory=dict)  # in cells with no clue
    scrawled: dict[Cell, bool | None] = field(default_factory=dict)  # None where a scrawl only grazes the cell
    struck: list[Patch] = field(default_factory=list)  # lines that were drawn and struck out


def paint_handwork(canvas: Canvas, style: Style, board: Board, place: Place, rng: Random, *, wordy: float) -> Handwork:
    """`wordy` is the chance that the player writes in the cells."""
    outline, inside = choose(rng, walls=60, loops=24, none=16), choose(rng, bare=46, hatching=26, crayon=25, wash=3)
    inside = choose(rng, hatching=1, crayon=11, wash=1) if outline == "none" else inside
    inside = "bare" if outline == "loops" and rng.random() < 0.88 else inside
    pen, work, firm = pick_pen(rng), Handwork(), style.harshness < 1
    if firm:  # a wall that no person could see would teach the networks only to doubt
        pen = pick_pen(rng, light=2, marker=5) if style.medium == "one_bit" or inside == "crayon" else pen
        width = max(pen.width, rng.uniform(0.022, 0.036))
        pen = replace(pen, opacity=0.2 + 0.8 * pen.opacity, width=width, drift=0.65 * pen.drift)
    layer = Layer(canvas, place, pen, rng)
    if rng.random() < 0.42:
        rub_out(layer, board)
    if outline == "loops":
        inset = rng.triangular(0.05, 0.25, 0.11)
        rounding = rng.choice((0.01, rng.uniform(0.05, 0.5), rng.uniform(0.3, 1.3)))
        for shape in board.shapes():
            _loop(layer, shape, inset, rounding)
        for patch in board.played:
            deep = cells_of((patch[0] + 1, patch[1] + 1, patch[2] - 2, patch[3] - 2))
            work.filled |= dict.fromkeys(cells_of(patch), True) | dict.fromkeys(deep)
    for start, end in _lines(board, rng) if outline == "walls" else map(_ends, board.loose):
        layer.line(start, end)
    if inside != "bare":
        work.filled |= _fill(layer, board, inside, outlined=outline != "none", firm=firm)
    if rng.random() < 0.42:
        work.struck = strike_out(layer, board)
    if rng.random() < wordy:
        own = layer.with_pen(pen if pen.width < 0.1 and rng.random() < 0.6 else pick_pen(rng, light=5))
        own.pen = replace(own.pen, width=own.pen.width * rng.uniform(0.6, 1))
        if own.pen.width < 0.1:
            work.notes = _write(own, board)
        own.lay()
    for _ in range(rng.choice((1, 2)) if rng.random() < 0.1 else 0):
        work.scrawled = _scrawl(layer, board) | {cell: True for cell, sure in work.scrawled.items() if sure}
    layer.lay()
    return work


def _ends(wall: Patch) -> tuple[Point, Point]:
    return (wall[1], wall[0]), (wall[1] + wall[3], wall[0] + wall[2])


def _lines(board: Board, rng: Random) -> Iterator[tuple[Point, Point]]:
    """Some players outline each patch whole; others draw each wall once, in one stroke or cell by cell."""
    if not board.joined and rng.random() < 0.55:
        on_frame = rng.random() < 0.7
        for top, left, height, width in board.played:
            box = (corners(width, height) + np.array([left, top])).tolist()
            for start, end in zip(box, box[1:] + box[:1], strict=True):
                if on_frame or not (start[0] == end[0] in (0, board.cols) or start[1] == end[1] in (0, board.rows)):
                    yield start, end
        yield from map(_ends, board.loose)
        return
    (across, down), piecemeal = walls_of(board), rng.random() < 0.25
    for way, lines in ((1, down), (-1, across.T)):
        for line, walls in enumerate(lines * (1 + piecemeal * np.arange(lines.shape[1])), 1):
            for drawn, run in groupby(range(len(walls)), walls.__getitem__):
                if drawn and (places := list(run)):
                    first, last = places[0], places[-1] + 1
                    yield ((first, line), (last, line)) if way > 0 else ((line, first), (line, last))


def _loop(layer: Layer, shape: list[Patch], inset: float, rounding: float) -> None:
    """One stroke inside the shape's edge, which ends near where it began."""
    rng, place = layer.rng, layer.place
    inside = _inside(layer, shape, min(0.3, inset * rng.uniform(0.8, 1.2)))
    if not inside.any():  # it lies off the canvas
        return
    outline = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0][:, 0]
    ring = (outline + 0.5 - (place.left, place.top)) / (place.width, place.height)
    span = 1 + int(min(1.3 * rounding * place.cell, len(ring) / 5))
    ring = np.roll(ring, rng.randrange(len(ring)), axis=0)
    sums = np.tile(ring, (3, 1)).cumsum(axis=0)
    path = ((sums[span:] - sums[:-span]) / span)[: len(ring) + round(rng.uniform(-0.1, 0.4) * place.cell)]
    layer.stroke(layer.drifting(path, step=0.06))


def _inside(layer: Layer, shape: list[Patch], inset: float) -> Pixels:
    """The mask of a shape, less `inset` cells along its edge."""
    mask = np.zeros_like(layer.mask)
    for patch in shape:
        left, top, right, bottom = (max(0, round(at)) for at in layer.place.box(*patch))
        mask[top:bottom, left:right] = 255
    return np.asarray(cv2.erode(mask, np.ones((1 + 2 * round(inset * layer.place.cell),) * 2, np.uint8)))


def _fill(layer: Layer, board: Board, look: str, *, outlined: bool, firm: bool) -> dict[Cell, bool]:
    """Where lines part them, neighbours may share a colour."""
    rng, filled, every = layer.rng, dict[Cell, bool](), not outlined or layer.rng.random() < 0.7
    gap, opacity, breadth = rng.uniform(0.1, 0.4), rng.uniform(0.2, 0.85), rng.uniform(0.04, 0.2)
    crayons = [
        mix(vivid(rng), WHITE, rng.uniform(0, 0.3)) for _ in range(rng.choice((1, 2, 4, 30)) if outlined else 60)
    ]
    lead = look == "crayon" and rng.random() < 0.1  # shaded with the pencil's side
    fine = layer.pen if layer.pen.width < 0.06 else fine_pen(rng)
    grain, overlap = rng.uniform(0.05, 0.55) * (look == "crayon"), rng.uniform(0.4, 1.25)
    if firm and rng.random() < 0.75:  # broad strokes that leave no gaps
        opacity, breadth, overlap = rng.uniform(0.22, 0.55), rng.uniform(0.08, 0.18), rng.uniform(0.45, 0.9)
    for shape in board.shapes():
        if not every and rng.random() < 0.5:
            continue
        angle = rng.choice((0, math.pi / 2, 0.8, -0.8, *(rng.uniform(0, math.pi) for _ in "abc"))) + rng.gauss(0, 0.08)
        if firm and look == "hatching" and rng.random() < 0.8:  # it stays clear of the lines' own directions
            angle = rng.choice((1, -1)) * rng.uniform(0.35, 1.25)
        colour = mix(WHITE, BLACK, rng.uniform(0.3, 0.6)) if lead else rng.choice(crayons)
        own = layer.with_pen(fine if look == "hatching" else Pen(colour, breadth, opacity, grain, grain / 3, 0.02))
        if look == "wash":
            own.mask = _inside(own, shape, gap * rng.uniform(0, 0.2))
        else:
            step = (gap if look == "hatching" else breadth * overlap) * rng.uniform(0.8, 1.2)
            _hatch(own, shape, angle, step, zigzag=rng.random() < 0.3)
        own.lay()
        filled |= {cell: True for patch in shape for cell in cells_of(patch)}
    return filled


def _hatch(layer: Layer, shape: list[Patch], angle: float, step: float, *, zigzag: bool) -> None:
    """Strokes across the box around a shape. Those that leave the shape are cut off."""
    cells = np.array([cell for patch in shape for cell in cells_of(patch)])
    (top, left), (height, width) = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    scatter, margin = np.random.default_rng(layer.rng.getrandbits(32)), layer.rng.uniform(0.01, 0.1)
    half = np.array([width, height]) / 2 - margin - layer.pen.width * layer.rng.uniform(0, 0.4)
    way, across = np.array([math.cos(angle), math.sin(angle)]) + 1e-6, np.array([-math.sin(angle), math.cos(angle)])
    reach = float(half @ np.abs(across))
    offsets = np.arange(-reach + 0.02, reach, step / (1 + zigzag))
    starts = np.outer(offsets + scatter.normal(0, step / 8, len(offsets)), across)
    limits = np.sort([(-half - starts) / way, (half - starts) / way], axis=0)
    spans = np.stack([limits[0].max(axis=1), limits[1].min(axis=1)], axis=1)
    ends = (starts[:, None] + spans[..., None] * way)[spans[:, 0] < spans[:, 1]]
    ends += scatter.normal(0, 0.025, ends.shape) + np.array([left + width / 2, top + height / 2])
    if zigzag and len(ends):
        layer.stroke(ends[np.arange(len(ends)), np.arange(len(ends)) % 2])
    for line in () if zigzag else ends:
        layer.stroke(line)
    if len(cells) < height * width:
        layer.mask &= _inside(layer, shape, margin / 2)


def _write(layer: Layer, board: Board) -> dict[Cell, Note]:
    """Beside a clue there is room only for a small note, or a ring around it."""
    rng, writer, notes = layer.rng, Writer(layer, layer.rng), {}
    crowded = rng.random() < 0.4  # a number in nearly every cell, as where a pupil counts them
    share, usual = (0.93, rng.uniform(0.25, 0.8)) if crowded else (rng.uniform(0.05, 0.45), rng.uniform(0.2, 0.7))
    for row, col in product(range(board.rows), range(board.cols)):
        if (row, col) not in board.marks and rng.random() < share:
            text = str(rng.randint(1, rng.choice((4, 9, 9, 16)))) if crowded else jotting(rng)
            height = usual * (1 + rng.uniform(-0.15, 0.15) / (1 + 2 * writer.neat))
            height = min(height, 0.42) if len(text) > 2 else height
            x, y = (
                at + 0.5 + rng.gauss(0, 0.02 + 0.16 * max(0, 0.75 - height) * (not writer.neat)) for at in (col, row)
            )
            notes[row, col] = Note(text, x, y, writer.write(text, x, y, height))
        elif (row, col) in board.marks and not crowded and rng.random() < 0.15:
            if rng.random() < 0.3:
                _loop(layer, [(row, col, 1, 1)], 0.14, 0.5)
            else:
                x, y = (at + rng.choice((0.2, 0.8)) for at in (col, row))
                writer.write(jotting(rng), x, y, rng.uniform(0.15, 0.25), fit=0.4)
    return notes


def _scrawl(layer: Layer, board: Board) -> dict[Cell, bool | None]:
    """A mark that keeps to no lines: a stroke through cells, a slanting shape, or a zigzag that strikes out."""
    rng = layer.rng
    start = np.array([rng.randrange(board.cols), rng.randrange(board.rows)]) + 0.5
    match choose(rng, through=2, shape=4, zigzag=2):
        case "through":
            way = np.array(rng.choice(((1, 1), (1, -1), (1, 0.5), (0.5, 1), (1, 0), (0, 1))))
            points = np.array([start - way * rng.uniform(0.4, 1.5), start + way * rng.uniform(1, 2)])
        case "shape":
            count, turn = rng.randint(3, 5), rng.uniform(0.4, 1.1)
            spokes = np.exp(1j * (turn + np.arange(count) * math.tau / count * (1 + 0.1 * rng.random())))
            points = start + np.c_[spokes.real, spokes.imag] * [[rng.uniform(1, 2.3)] for _ in spokes]
            points = curve(np.vstack([points, points[:1]]), rng.choice((0, 2)))
        case _:
            count, reach = rng.randint(8, 18), rng.uniform(0.15, 0.3)
            points = np.array([(0.14 * i, 0.5 + reach * (-1) ** i) for i in range(count)])
            points = start + points[:, :: rng.choice((1, -1))]
    layer.stroke(path := layer.drifting(points))
    cells, counts = np.unique(np.floor(path[:, ::-1]).astype(int), axis=0, return_counts=True)
    return {
        (row, col): count > 4 or None
        for (row, col), count in zip(cells.tolist(), counts.tolist(), strict=True)
        if 0 <= row < board.rows and 0 <= col < board.cols
    }
