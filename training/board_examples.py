"""Examples for the board network: played boards, with things on them and over their borders."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np
from PIL import Image

from patchlens.vision.picture import Floats, Picture, Pixels, placement
from patchlens.vision.views import BOARD_PLANES, board_view, in_dark_ink
from training.cell_examples import IGNORED
from training.paint.board import paint_board
from training.paint.canvas import Canvas, around
from training.paint.covers import Covers
from training.paint.decoys import paint_decoys
from training.paint.handwork import Handwork
from training.paint.layout import Board, Place, cells_of, random_board, sides_under, walls_of
from training.paint.page import paint_surroundings
from training.paint.photo import bent, random_bend
from training.paint.play import is_filled
from training.paint.sheet import paint_work
from training.paint.style import Style, choose, invent
from training.paint.wear import worn

SIZES = (
    (4, 5),
    (5, 5),
    (6, 6),
    (5, 7),
    (7, 7),
    (8, 8),
    (7, 10),
    (9, 9),
)  # of the part that the reader takes for the board
MARGIN = 1.3  # cells of the page around it
ON_PAPER = 0.35  # of the pictures
PHOTOGRAPHED = 0.15  # of the screens
FILLED, COVERED, GOES_ON, WRITTEN, SCRAWLED, PAPER, STRUCK = range(4, 11)


def examples(rng: Random) -> Iterator[tuple[Pixels, Floats]]:
    """One view. Its label has a plane for each of BOARD_PLANES."""
    style, (rows, cols), cell = invent(rng, ON_PAPER), rng.choice(SIZES), rng.uniform(24, 52)
    if style.paper:  # a scan in black and white needs the finer drawing, or its lines would vanish
        usual = (48, 60) if style.worksheet else (30, 46)
        cell = rng.uniform(*(60, 76) if style.medium in ("one_bit", "copy") else usual)
    mishap, side = choose(rng, none=50, near_banner=17, banner=17, crop=13, miscount=3), rng.randrange(4)
    mishap = "none" if style.paper and rng.random() < 0.75 + 0.2 * style.worksheet else mishap
    more = [0] * 4  # lines of the true board on each side
    if mishap in ("banner", "crop", "miscount"):
        more[side] = rng.randint(1, 2)
        more[side - 1] = int(mishap == "crop" and rng.random() < 0.4)
    width = cell * (1.3 ** rng.uniform(-1, 1) if rng.random() < 0.08 else 1)
    seen = Place(MARGIN * width, MARGIN * cell, width, cell)
    place = Place(seen.left - more[3] * width, seen.top - more[0] * cell, width, cell)
    canvas = Canvas(round((cols + 2 * MARGIN) * width), round((rows + 2 * MARGIN) * cell), style.page)
    board = random_board(rng, style, rows + more[0] + more[2], cols + more[1] + more[3], rng.choice((3, 4, 5, 7, 10)))
    paint_surroundings(canvas, style, board, place, rng)
    paint_board(canvas, style, board, place, rng)
    marks, _ = paint_decoys(canvas, style, board, place, rng, rate=0.01 if style.paper else 0.12)
    work = paint_work(canvas, style, board, place, rng, wordy=0.4)

    covers = Covers(canvas, style, cell, rng)
    for _ in range(rng.choice((0, 0, 0, 0, 0, 1) if style.paper else (0, 0, 0, 1, 1, 2))):
        spot = rng.choice([*board.marks, *product(range(0, board.rows, 2), range(0, board.cols, 3))])
        covers.drop(*place.centre(*spot))
    shown = _margins(rng)
    if mishap == "crop":
        least, most = rng.choice(((-0.04, 0.08), (0.08, 0.3), (0.08, 0.7)))
        shown = [rng.uniform(least, most) if more[i] else shown[i] for i in range(4)]
    elif mishap != "none":
        shown[side] = rng.choice((MARGIN, rng.uniform(1 if mishap == "banner" else 0.5, MARGIN)))
    if mishap == "banner":
        _lay_banner(covers, seen, rows, cols, side, rng.choice((rng.uniform(0, 0.2), rng.uniform(-0.3, 0.5))))
    elif mishap == "near_banner":
        gap = rng.uniform(0, 0.15) if style.frame and rng.random() < 0.5 else rng.uniform(0.1, 0.7)
        _lay_banner(covers, seen, rows, cols, side, style.frame_gap + style.frame + gap)

    label = _position(style, board, work)
    for row, col in product(range(board.rows), range(board.cols)):
        hidden = covers.share(around(*place.centre(row, col), 0.45 * width, 0.45 * cell))
        stray = (row, col) in marks and marks[row, col].kind == "other"
        label[COVERED, row + 1, col + 1] = 1 if hidden > 0.5 else 0 if hidden < 0.12 and not stray else IGNORED
    label = label[:, more[0] :, more[3] :][:, : rows + 2, : cols + 2]
    for turn, lines in enumerate(more):
        margin = np.rot90(label, turn, axes=(1, 2))[:, 0]
        margin[:] = IGNORED
        margin[GOES_ON, 1:-1] = lines > 0

    box = seen.box(-shown[0], -shown[3], rows + shown[0] + shown[2], cols + shown[1] + shown[3])
    left, top, right, bottom = map(round, box)
    image = canvas.image.crop((left, top, right, bottom))
    if style.medium == "photo":  # what is left of a bend once the reader has flattened the page
        image = Image.fromarray(bent(np.asarray(image), random_bend(rng, image.size, cell, rng.uniform(0.005, 0.045))))
    picture = Picture(
        worn(image, style, cell, rng.choice((1, rng.uniform((24 if style.paper else 16) / cell, 1))), rng)
    )
    shrink = placement(0, 0, picture.width / image.width, picture.height / image.height)
    slip = placement(rng.gauss(0, 0.02), rng.gauss(0, 0.02), rng.gauss(1, 0.002), rng.gauss(1, 0.002))
    view = board_view(picture, shrink @ placement(seen.left - left, seen.top - top, width, cell) @ slip, cols, rows)
    yield view if style.paper or rng.random() < PHOTOGRAPHED else in_dark_ink(view), label


def _margins(rng: Random) -> list[float]:
    """Cells of the page that the screenshot shows on each side, from the top clockwise."""
    match choose(rng, page=45, phone=24, near=19, tight=12):
        case "phone":
            return [MARGIN, rng.uniform(0, rng.choice((0.12, 0.6)))] * 2
        case "near":
            return [rng.uniform(0.05, 1.2) for _ in range(4)]
        case "tight":
            return [rng.uniform(-0.07, 0.12) for _ in range(4)]
    return [MARGIN] * 4


def _lay_banner(covers: Covers, seen: Place, rows: int, cols: int, side: int, gap: float) -> None:
    """It begins `gap` cells beyond one side."""
    overhang = covers.rng.choice((2, 2, covers.rng.uniform(0.1, 1)))
    along = -overhang, (rows if side % 2 else cols) + 2 * overhang
    across = (cols if side % 2 else rows) + gap if side in (1, 2) else -gap - 2, 2
    (top, height), (left, width) = (along, across) if side % 2 else (across, along)
    covers.banner(seen.box(top, left, height, width))


def _position(style: Style, board: Board, work: Handwork) -> Floats:
    """With a margin of one cell. The board's own border is no wall."""
    label = np.zeros((len(BOARD_PLANES), board.rows + 2, board.cols + 2), np.float32)
    cells = label[:, 1:-1, 1:-1]
    for top, (across, down) in ((0, walls_of(board)), (STRUCK, sides_under(board, work.struck))):
        cells[top, 1:] = cells[top + 2, :-1] = down
        cells[top + 3, :, 1:] = cells[top + 1, :, :-1] = across
    cells[PAPER] = style.paper
    filled = {cell: is_filled(style) for patch in board.played for cell in cells_of(patch)} | work.filled
    for plane, known in ((FILLED, filled), (WRITTEN, dict.fromkeys(work.notes, True)), (SCRAWLED, work.scrawled)):
        for cell, value in known.items():
            cells[plane][cell] = IGNORED if value is None else value
    label[0, 1] = label[2, -2] = label[3, :, 1] = label[1, :, -2] = label[GOES_ON] = IGNORED
    return label
