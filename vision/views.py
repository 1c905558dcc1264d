"""What the three networks see and say. Training and reading share these definitions."""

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
TURNS = 4  # quarter turns, anticlockwise, by which a view is turned from upright
TURNED_SHARE = 0.2  # of the numbers in training; the reader takes this prior out again

BOARD_SPAN = 16  # pixels of a cell in the board network's input
BOARD_PLANES = ("top", "right", "bottom", "left", "filled", "covered", "goes on")  # the first four: a wall there

# Faint and bold lines must both register, and still be told apart.
_COMPRESS = (np.log1p(np.arange(256)) * (255 / np.log(256))).astype(np.uint8)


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
    return np.dstack([picture.sample(window, *size), picture.coverage(window, *size)])


def board_input(views: Pixels) -> Floats:
    """A batch of board views as the network takes it.

    Its planes: the colours; how they differ from the board's usual cell, so that walls stand out from lines and a
    faint fill from none; the coverage; and where the board is.
    """
    count, height, width, _ = views.shape
    batch = np.zeros((count, 8, height, width), np.float32)
    batch[:, :3] = views.transpose(0, 3, 1, 2)[:, :3]
    cells = batch[:, :3].reshape(count, 3, height // BOARD_SPAN, BOARD_SPAN, width // BOARD_SPAN, BOARD_SPAN)
    inner = cells[:, :, 1:-1, :, 1:-1].transpose(0, 1, 3, 5, 2, 4).reshape(count, 3, BOARD_SPAN, BOARD_SPAN, -1)
    usual = np.sort(inner)[..., inner.shape[-1] // 2]

    batch[:, 3:6] = batch[:, :3] - np.tile(usual, (height // BOARD_SPAN, width // BOARD_SPAN))
    batch[:, :3] -= median(usual.reshape(count, 3, -1), 2)[..., None, None]
    batch[:, :6] /= np.sqrt(np.abs(batch[:, :6]) * 16 + 100)  # faint and bold differences must both register
    batch[:, 6] = batch[:, 7, BOARD_SPAN:-BOARD_SPAN, BOARD_SPAN:-BOARD_SPAN] = 1
    batch *= np.sign(views[:, None, :, :, 3]).astype(np.float32)
    return batch
