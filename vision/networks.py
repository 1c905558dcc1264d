"""Runs the three networks that ship beside this file."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from patchlens.vision.picture import Floats

_LOCK = threading.Lock()  # a cv2.dnn network must not be used by two threads at once


@cache
def _load(name: str) -> cv2.dnn.Net:
    # From a buffer, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name(f"{name}.onnx"), np.uint8))


def run(name: str, batch: Floats) -> Floats:
    with _LOCK:
        network = _load(name)
        network.setInput(batch)
        return np.array(network.forward())
