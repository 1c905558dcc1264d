"""Rounds an exported network's weights, which halves its download."""

from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

DROPPED_BITS = 16  # of a float32: what is left is a bfloat16, within 0.4% of the weight


def round_weights(path: Path) -> None:
    """They stay float32, which every version of OpenCV reads; gzip takes the zeros out."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        bits = numpy_helper.to_array(tensor).view(np.uint32)
        tensor.raw_data = ((bits + (1 << DROPPED_BITS - 1)) >> DROPPED_BITS << DROPPED_BITS).tobytes()
    onnx.save(model, path)
