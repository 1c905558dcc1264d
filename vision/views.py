"""What the four networks see and say. Training and reading share these definitions."""

from functools import reduce

import numpy as np

from patchlens.vision.arrays import median
from patchlens.vision.imaging import imaging
from patchlens.vision.picture import Floats, Matrix, Picture, Pixels, placement

GRID_STRIDE = 12  # input pixels for each output of the grid network: one cell, at the right scale
CELL_VIEW = 48  # side of the cell network's input, in pixels
CELL_SPAN = 44  # pixels of that view which the cell fills; the rest shows its lines
ZOOM_SPAN = 2.6  # side of a zoomed view, in sizes of the number's ink

KINDS = ("empty", "other", "plain", "square", "wide", "tall", "cross")  # "other" is ink that is no clue
PLACES = 3  # units, tens, hundreds
NO_DIGIT = 10
TURNS = 8  # quarter turns, anticlockwise, by which a view is turned from upright
MIRRORED = TURNS // 2  # from this turn on, it was mirrored first
TURNED_SHARE = 0.25  # of the numbers in training; the reader takes this prior out again

BOARD_SPAN = 16  # pixels of a cell in the board network's input
# The first four: a wall on that side of a cell. The last four: a line there that is struck out.
# "written" is handwriting in a cell, and "scrawled" a mark that keeps to no lines.
BOARD_PLANES = (
    *("top", "right", "bottom", "left", "filled", "covered", "goes on", "written", "scrawled", "paper"),
    *("struck top", "struck right", "struck bottom", "struck left"),
)
WALL_SPAN = 32  # pixels of a cell in the wall network's input
DARK = 110  # grey levels
STROKE = 5  # pixels of that input: what is narrower is ink, and what is wider is light, paper or a fill

# Faint and bold lines must both register, and still be told apart.
_COMPRESS = (np.log1p(np.arange(256)) * (255 / np.log(256))).astype(np.uint8)
_STEPS = _COMPRESS / np.float32(128)
_LOGARITHM = 2 * np.log(np.arange(256, dtype=np.float32) + 30)
_SOFTENED = (np.arange(-255, 256) / np.sqrt(np.abs(np.arange(-255, 256)) * 16 + 100)).astype(np.float32)


def chance_of(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def grid_view(picture: Picture, to_picture: Matrix, cols: int, rows: int) -> Pixels:
    """Four planes (edges across, edges down, brightness, coverage) of a window measured in cells."""
    fine = 2 * GRID_STRIDE
    width, height = cols * GRID_STRIDE, rows * GRID_STRIDE
    colour = picture.sample(to_picture @ placement(0, 0, 1 / fine), cols * fine, rows * fine)
    coverage = picture.coverage(to_picture @ placement(0, 0, 1 / GRID_STRIDE), width, height)
    return np.concatenate([imaging.edge_planes(colour, _COMPRESS) & coverage, coverage[None]])


def grid_input(views: Pixels) -> Floats:
    """A batch of grid views as the network takes it."""
    return np.multiply(views, np.float32(1 / 128), dtype=np.float32)


def cell_input(views: Pixels) -> Floats:
    """A batch of RGB cell views as the network takes it: blind to brightness, tint and most of the contrast."""
    planes = np.ascontiguousarray(views.transpose(0, 3, 1, 2), dtype=np.float32)
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    deviation = np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True))
    return np.asarray(planes / (deviation + 4))


def zoom_view(picture: Picture, to_picture: Matrix, x: float, y: float, size: float) -> Pixels:
    """A cell view that closes in on ink of the given centre and size, all in cells."""
    side = min(size * ZOOM_SPAN, 1.3)
    window = placement(x - side / 2, y - side / 2, side / CELL_VIEW)
    return picture.sample(to_picture @ window, CELL_VIEW, CELL_VIEW)


def board_view(picture: Picture, to_picture: Matrix, cols: int, rows: int) -> Pixels:
    """A board with a margin of one cell, as RGB and coverage."""
    window = to_picture @ placement(-1, -1, 1 / BOARD_SPAN)
    size = (cols + 2) * BOARD_SPAN, (rows + 2) * BOARD_SPAN
    planes = [*picture.sample(window, *size).transpose(2, 0, 1), picture.coverage(window, *size)]
    return np.stack(planes).transpose(1, 2, 0)  # plane by plane in memory, as the network wants it


def close_view(picture: Picture, to_picture: Matrix, cols: int, rows: int) -> Pixels:
    """A board on paper with a margin of one cell, fine enough to tell a pen's stroke from a smear."""
    window = to_picture @ placement(-1, -1, 1 / WALL_SPAN)
    return picture.sample(window, (cols + 2) * WALL_SPAN, (rows + 2) * WALL_SPAN)


def wall_input(views: Pixels) -> Floats:
    """A batch of close views as the wall network takes it. Their margin is half a cell, so each tile shows a corner.

    Its planes: each colour against the paper's, and the green against that of a corner where nothing is drawn.
    """
    count, height, width, _ = views.shape
    batch = np.empty((count, 4, height, width), np.float32)
    batch[:, :3] = _LOGARITHM.take(views.transpose(0, 3, 1, 2))
    batch[:, :3] -= median(batch[:, :3, 5::8, 5::8].reshape(count, 3, -1), 2)[..., None, None]
    tiles = batch[:, 1].reshape(count, height // WALL_SPAN, WALL_SPAN, width // WALL_SPAN, WALL_SPAN)
    inner = tiles[:, 1:-1, :, 1:-1] if min(height, width) > 2 * WALL_SPAN else tiles
    inner = np.sort(inner.transpose(0, 2, 4, 1, 3).reshape(count, WALL_SPAN, WALL_SPAN, -1))
    bare = inner[:, None, :, None, :, 2 * inner.shape[-1] // 3]
    batch[:, 3] = (tiles - bare).reshape(count, height, width)
    return batch


def in_dark_ink(view: Pixels) -> Pixels:
    """A dark screen's board view as its negative, since the network looks for ink that is darker than its ground."""
    green = view[BOARD_SPAN:-BOARD_SPAN:2, BOARD_SPAN:-BOARD_SPAN:2, 1]
    ground = int(median(green.ravel()))
    return view ^ np.array([255, 255, 255, 0], np.uint8) if ground < min(DARK, int(green.max()) / 2) else view


def board_input(views: Pixels) -> Floats:
    """A batch of board views as the network takes it.

    Its planes: the colours; how they differ from the board's usual cell, so that walls stand out from lines and a
    faint fill from none; the coverage; where the board is; the ink, by itself and against the usual cell's; and how
    the colour differs from the cell before and the cell above, as two like fills do only by a shade.
    """
    count, height, width, _ = views.shape
    colours = np.ascontiguousarray(views.transpose(0, 3, 1, 2)[:, :3], np.int16)
    usual, tiles = _usual_cell(colours), (height // BOARD_SPAN, width // BOARD_SPAN)
    ground = median(usual.reshape(count, 3, -1), 2).astype(np.int16)[..., None, None]
    ink = _ink(colours.sum(axis=1, keepdims=True, dtype=np.int16))
    usual_ink = _usual_cell(ink)
    plain_line = usual_ink.max(axis=(2, 3), keepdims=True) + np.float32(0.12)

    batch = np.zeros((count, 12, height, width), np.float32)
    batch[:, :3] = _looked_up(_SOFTENED, colours - (ground - 255))
    batch[:, 3:6] = _looked_up(_SOFTENED, colours - np.tile(usual - 255, tiles))
    batch[:, 6] = batch[:, 7, BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN] = 1
    batch[:, 8:9] = 2 * ink
    batch[:, 9:10] = ((ink - np.tile(usual_ink, tiles)) / plain_line).clip(max=3)
    for plane, earlier, later in (
        (10, np.s_[..., :-BOARD_SPAN], np.s_[..., BOARD_SPAN:]),
        (11, np.s_[..., :-BOARD_SPAN, :], np.s_[..., BOARD_SPAN:, :]),
    ):
        batch[:, plane][later] = _looked_up(_STEPS, np.abs(colours[later] - colours[earlier]).max(axis=1))
    batch *= np.sign(views[:, None, :, :, 3]).astype(np.float32)
    return batch


def _looked_up(table: Floats, indices: Floats) -> Floats:
    """In a browser, checking each index would take half as long again."""
    return table.take(indices, mode="wrap")


def _usual_cell(planes: Floats) -> Floats:
    """The median of the board's cells, pixel by pixel."""
    count, depth, height, width = planes.shape
    cells = planes.reshape(count, depth, height // BOARD_SPAN, BOARD_SPAN, width // BOARD_SPAN, BOARD_SPAN)
    inner = cells[:, :, 1:-1, :, 1:-1].transpose(0, 1, 3, 5, 2, 4).reshape(count, depth, BOARD_SPAN, BOARD_SPAN, -1)
    middle = inner.shape[-1] // 2
    ordered = np.partition(inner.astype(np.float32), middle)  # NumPy takes many times as long over shorter types
    return np.asarray(ordered[..., middle], planes.dtype)


def _ink(brightness: Floats) -> Floats:
    """The share of the light that thin strokes take away, which is the same in sun and in shadow."""
    paper = np.pad(brightness, [(0, 0), (0, 0), (STROKE - 1,) * 2, (STROKE - 1,) * 2], "edge")
    for extreme in (np.maximum, np.minimum):
        paper = reduce(extreme, (paper[..., start : paper.shape[3] - STROKE + 1 + start] for start in range(STROKE)))
        paper = reduce(extreme, (paper[:, :, start : paper.shape[2] - STROKE + 1 + start] for start in range(STROKE)))
    return np.asarray(np.divide(paper - brightness, paper + 30, dtype=np.float32))
