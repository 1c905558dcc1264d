"""The back end of `imaging` in a browser. The kernels work in place on NumPy's memory, so they are given addresses."""

from pathlib import Path

import numpy as np
from patchlens_imaging import kernels, toDataUrl

from patchlens.vision.arrays import Array
from patchlens.vision.browser.network import Network, address

SPARE = 16  # bytes that a kernel may read or write past the end of its work
_NETWORKS = {
    path.stem: Network(path.read_bytes(), kernels.convolve) for path in Path(__file__).parents[1].glob("*.onnx")
}


def blank(*shape: int) -> Array:
    """For a kernel to fill."""
    size = shape[0] * shape[1] * (shape[2] if len(shape) > 2 else 1)
    return np.empty(size + SPARE, np.uint8)[:size].reshape(shape)


def _rows(pixels: Array) -> Array:
    """A part of a picture needs no copy, so long as each of its rows is in one piece."""
    return pixels if pixels.strides[1:] == (3, 1) and pixels.strides[0] > 0 else np.ascontiguousarray(pixels)


def _described(pixels: Array) -> tuple[int, int, int, int]:
    return address(pixels), pixels.strides[0], pixels.shape[1], pixels.shape[0]


def _room_to_work(pixels: Array, width: int) -> Array:
    return np.zeros(8 * (pixels.shape[1] + SPARE) + 4 * width, np.float32)


def shrink(pixels: Array, width: int, height: int) -> Array:
    pixels, result, work = _rows(pixels), blank(height, width, 3), _room_to_work(pixels, width)
    kernels.shrink(*_described(pixels), address(result), int(width), int(height), address(work))
    return result


def warp(pixels: Array, matrix: Array, width: int, height: int) -> Array:
    pixels, matrix, result = _rows(pixels), np.ascontiguousarray(matrix, float), blank(height, width, 3)
    work = _room_to_work(pixels, width)
    kernels.warp(*_described(pixels), address(result), int(width), int(height), address(matrix), address(work))
    return result


def inside(matrix: Array, width: int, height: int) -> Array:
    matrix, result = np.ascontiguousarray(matrix, float), blank(height, width)
    kernels.inside(address(result), int(width), int(height), address(matrix))
    return result


def edge_planes(pixels: Array, table: Array) -> Array:
    pixels, result = _rows(pixels), blank(3, pixels.shape[0] // 2, pixels.shape[1] // 2)
    kernels.edgePlanes(*_described(pixels), address(result), address(table))
    return result


def run_network(name: str, batch: Array) -> Array:
    return _NETWORKS[name].run(batch)


def data_url(pixels: Array) -> str:
    """A browser encodes only in the background, so this is a stand-in, which the worker replaces in the reply."""
    pixels = _rows(pixels)
    return str(toDataUrl(*_described(pixels)))
