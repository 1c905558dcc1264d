"""Examples for the grid network: windows on drawn pages, at right and wrong scales."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

from patchlens.vision.picture import Floats, Matrix, Picture, Pixels, placement, project
from patchlens.vision.views import grid_view
from training.paint.board import paint_board
from training.paint.canvas import Canvas
from training.paint.covers import Covers
from training.paint.layout import Board, Place, random_board
from training.paint.page import paint_surroundings
from training.paint.photo import Bend, bent, random_bend
from training.paint.sheet import paint_work
from training.paint.style import choose, invent, surface
from training.paint.wear import worn

WINDOW = 13  # cells on a side
RIGHT_SCALE = 1.2  # a board counts when its cells are within this factor of the window's
PAPER = 0.45  # of the pictures
WRONG_SCALE = 1.42  # and must not count beyond this one; between the two, anything goes


def examples(rng: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Views of one page. The label's planes: is it board, that label's weight, and board column and row."""
    picture, to_picture, board, twin, unbend = _page(rng)
    for look in ("aligned", "loose", choose(rng, loose=1, wrong=3)):
        to_board = _window(rng, board, look)
        view = grid_view(picture, to_picture @ to_board, WINDOW, WINDOW)
        centres = np.stack(np.meshgrid(*[np.arange(WINDOW) + 0.5] * 2), axis=-1)
        at, *beside = (unbend(project(to_board, centres + step)) for step in ((0, 0), (1, 0), (0, 1)))
        steps = [np.linalg.norm(other - at, axis=-1) for other in beside]
        depth, in_twin = (np.minimum(on, (board.cols, board.rows) - on).min(axis=-1) for on in (at, at - twin))
        at, depth = np.where(in_twin[..., None] > depth[..., None], at - twin, at), np.maximum(depth, in_twin)
        error = np.abs(np.log(steps[0] * steps[1])) / 2
        seen = view[3].reshape(WINDOW, -1, WINDOW, view.shape[2] // WINDOW).mean(axis=(1, 3)) / 255
        is_board = (depth > 0) & (error < math.log(WRONG_SCALE))
        unclear = (is_board & (error > math.log(RIGHT_SCALE))) | (np.abs(depth) < 0.12) | (seen < 0.1)
        weight = ~unclear * np.where(np.abs(depth) < 1, 2.5, 1)  # the border decides the board's size
        yield view, np.stack([is_board & (seen > 0.1), weight, at[..., 0], at[..., 1]])


def _page(rng: Random) -> tuple[Picture, Matrix, Board, Floats, Bend]:
    """After the board comes where a second one of the same size lies, as on a worksheet: zeros if there is none.

    The last takes a place on the board, were the page flat, to the place that really shows there.
    """
    style = invent(rng, PAPER)
    style = replace(style, block=rng.randint(2, 5)) if style.paper and rng.random() < 0.3 else style
    rows = rng.choice((rng.randint(3, 8), rng.randint(5, 10), rng.randint(5, 15)))
    cols = rows if rng.random() < 0.6 else max(3, rows + rng.randint(-4, 4))
    cell = rng.uniform(26, 36 if style.paper else 52)
    stretch = 1.35 ** rng.uniform(-1, 1) if rng.random() < 0.12 else 1
    margins = [cell * rng.uniform(1.5, 5) for _ in range(4)]
    place = Place(margins[0], margins[1], cell * stretch, cell)
    box = place.box(0, 0, rows, cols)
    canvas = Canvas(round(box[2] + margins[2]), round(box[3] + margins[3]), style.page)
    board = random_board(rng, style, rows, cols, rng.choice((2, 3, 4, 5, 7, 10)))
    paint_surroundings(canvas, style, board, place, rng)
    twin = np.zeros(2)
    if rng.random() < 0.12 and style.frame:
        axis, gap = rng.randrange(2), 2 * (style.frame_gap + style.frame) + rng.uniform(0.2, 1.3)
        twin[axis] = rng.choice((1, -1)) * ((cols, rows)[axis] + gap)
        beside = Place(*place.centre(twin[1] - 0.5, twin[0] - 0.5), place.width, place.height)
        paint_board(canvas, style, random_board(rng, style, rows, cols, 4), beside, rng)
    paint_board(canvas, style, board, place, rng)
    paint_work(canvas, style, board, place, rng, wordy=0.4)
    if rng.random() < 0.15:
        Covers(canvas, style, cell, rng).drop(*place.centre(rng.randrange(rows), rng.randrange(cols)))

    keep = [margin / cell for margin in margins]
    keep = keep if twin.any() else _margins_kept(rng, keep)
    left, top = round(box[0] - keep[0] * cell), round(box[1] - keep[1] * cell)
    image = canvas.image.crop((left, top, round(box[2] + keep[2] * cell), round(box[3] + keep[3] * cell)))
    if min(keep) > 0.1 and max(keep) < 1.5 and rng.random() < 0.5:  # the page lies on a table
        border = round(cell * rng.uniform(0.7, 2.5))
        table = Image.new("RGB", (image.width + 2 * border, image.height + 2 * border), surface(rng))
        table.paste(image, (border, border))
        image, left, top = table, left - border, top - border
    to_image = placement(place.left - left, place.top - top, place.width, place.height)
    bend: Bend = np.asarray
    if style.medium == "photo" and rng.random() < 0.9:
        bend = random_bend(rng, image.size, cell, rng.uniform(0.03, 0.4))
        image = Image.fromarray(bent(np.asarray(image), bend))
    picture = Picture(worn(image, style, cell, rng.choice((1, rng.uniform(15 / cell, 1))), rng))
    shrink = placement(0, 0, picture.width / image.width, picture.height / image.height)
    return (
        picture,
        shrink @ to_image,
        board,
        twin,
        lambda at: project(np.linalg.inv(to_image), bend(project(to_image, at))),
    )


def _margins_kept(rng: Random, margins: list[float]) -> list[float]:
    """How much of each margin the screenshot shows, in cells; less than 0 cuts into the board."""
    match choose(rng, page=45, phone=15, near=25, tight=15):
        case "phone":
            margins[0] = margins[2] = rng.uniform(0, 0.6)
        case "near":
            margins = [rng.uniform(0.1, 1.2) for _ in margins]
        case "tight":
            margins = [rng.uniform(-0.07, 0.12) for _ in margins]
    if rng.random() < 0.16:
        margins[rng.randrange(4)] = -rng.uniform(0.2, 0.88)
    return margins


def _window(rng: Random, board: Board, look: str) -> Matrix:
    """Maps a window's cells to the board's."""
    slack = [max(2, (side - WINDOW) / 2 + 3) for side in (board.cols, board.rows)]
    x, y = board.cols / 2 + rng.uniform(-1, 1) * slack[0], board.rows / 2 + rng.uniform(-1, 1) * slack[1]
    scale, turn, stretch, keystone = 1.27 ** rng.uniform(-1, 1), 0.0, 1.0, 0.0
    if look == "aligned":
        x, y = int(x) + 0.5 + rng.gauss(0, 0.04), int(y) + 0.5 + rng.gauss(0, 0.04)
        scale, turn = rng.gauss(1, 0.005), rng.gauss(0, 0.003)
    elif look == "wrong":
        scale = rng.choice((0.5, 2, 0.5, 1 / 3, rng.uniform(0.2, 0.7), rng.uniform(1.45, 3.5))) * rng.gauss(1, 0.04)
        if rng.random() < 0.4:  # as a second look would lie: on the board's own lines
            scale = rng.choice((0.5, 2, 2, 3))
            return placement(int(x) - scale * (WINDOW // 2), int(y) - scale * (WINDOW // 2), scale)
    if look != "aligned" and rng.random() < 0.45:
        turn, stretch, keystone = rng.gauss(0, 0.09), 1.2 ** rng.uniform(-1, 1), 0.012
    skew = turn + (rng.gauss(0, 0.08) if keystone else 0)
    bend = np.array(
        [
            [math.cos(turn) * stretch, -math.sin(skew), 0],
            [math.sin(turn), math.cos(skew) / stretch, 0],
            [rng.gauss(0, keystone), rng.gauss(0, keystone), 1],
        ]
    )
    return np.asarray(placement(x, y, scale) @ bend @ placement(-WINDOW / 2, -WINDOW / 2, 1))
