"""The back end of `imaging` on a computer."""

import base64
import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from patchlens.vision.arrays import Array

_LOCK = threading.Lock()  # a cv2.dnn network must not be used by two threads at once
_FULL = np.full((2, 2), 255, np.uint8)


def shrink(pixels: Array, width: int, height: int) -> Array:
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)


def warp(pixels: Array, matrix: Array, width: int, height: int) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(pixels, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def inside(matrix: Array, width: int, height: int) -> Array:
    return cv2.warpPerspective(_FULL, matrix, (width, height), flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)


def edge_planes(pixels: Array, table: Array) -> Array:
    padded = cv2.copyMakeBorder(pixels, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    steps = (cv2.split(cv2.absdiff(pixels, shifted)) for shifted in (padded[:-1, 1:], padded[1:, :-1]))
    planes = [cv2.LUT(cv2.max(cv2.max(red, green), blue), table) for red, green, blue in steps]
    planes.append(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    return np.stack([shrink(plane, pixels.shape[1] // 2, pixels.shape[0] // 2) for plane in planes])


@cache
def _load(name: str) -> cv2.dnn.Net:
    # From a buffer, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name(f"{name}.onnx"), np.uint8))


def run_network(name: str, batch: Array) -> Array:
    with _LOCK:
        network = _load(name)
        network.setInput(batch)
        return np.array(network.forward())


def encode(pixels: Array, suffix: str) -> bytes:
    """To ".png" or ".jpg"."""
    settings = (cv2.IMWRITE_JPEG_QUALITY, 85) if suffix == ".jpg" else ()
    return cv2.imencode(suffix, cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), settings)[1].tobytes()


def data_url(pixels: Array) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(encode(pixels, '.jpg')).decode()}"
