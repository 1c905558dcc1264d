"""Runs one of our networks with a single kernel, for convolutions, and NumPy for the rest.

An engine for any network would be the largest download of the app, and the slowest part to start.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from patchlens.vision.arrays import Array
from patchlens.vision.browser.onnx_file import Node, read_graph

LANES = 8  # output channels, and
GROUP = 4  # places, that the kernel works out at once
EPSILON = np.float32(1e-5)  # of a batch norm, as PyTorch exports it

Kernel = Callable[..., None]

_PLAIN: dict[str, Callable[..., Array]] = {
    "Add": np.add,
    "Mul": np.multiply,
    "Relu": lambda values: values * (values > 0),
    "Sigmoid": lambda values: 0.5 + 0.5 * np.tanh(values / 2),
    "GlobalAveragePool": lambda values: values.mean(axis=(2, 3), keepdims=True),
    "Flatten": lambda values: values.reshape(len(values), -1),
    "BatchNormalization": lambda values, gain, shift, mean, variance: (
        (values - mean) * (gain / np.sqrt(variance + EPSILON)) + shift
    ),
}
_SETTINGS: dict[str, dict[str, list[Any]]] = {
    "Flatten": {"axis": [1]},
    "BatchNormalization": {"epsilon": [EPSILON], "training_mode": [0]},
    "Gemm": {"alpha": [1], "beta": [1], "transA": [0], "transB": [1]},
}


def _require(node: Node, **honoured: list[Any]) -> None:
    """Refuses a node that asks for anything else, as it would run without complaint and give wrong numbers."""
    implied = {"transB": [0]} if node.operation == "Gemm" else {}  # the one default of ONNX that is not ours
    for name, value in (implied | node.attributes).items():
        if value != honoured.get(name) and name != "momentum":  # which only training uses
            raise ValueError(f"The browser cannot run a {node.operation} whose {name} is {value}.")


def address(array: Array) -> int:
    return int(array.__array_interface__["data"][0])


class Network:
    def __init__(self, onnx: bytes, kernel: Kernel) -> None:
        nodes, self._weights = read_graph(onnx)
        self._steps: list[tuple[Callable[..., Array], list[str], str]] = []
        for node, following in pairwise([*nodes, nodes[-1]]):
            if self._steps and self._steps[-1][2] == node.output:
                continue  # a Relu that the kernel applies
            if node.operation in _PLAIN:
                _require(node, **_SETTINGS.get(node.operation, {}))
                self._steps.append((_PLAIN[node.operation], node.inputs, node.output))
                continue
            if node.operation == "ReduceMean":
                _require(node, axes=node.attributes["axes"], keepdims=[1])
                mean: Callable[..., Any] = partial(np.mean, axis=tuple(node.attributes["axes"]), keepdims=True)
                self._steps.append((mean, node.inputs, node.output))
                continue
            if node.operation not in ("Conv", "Gemm", "MatMul"):
                raise ValueError(f"The browser cannot run a {node.operation}.")
            rectified = following.operation == "Relu" and following.inputs == [node.output]
            layer = _Layer(kernel, node, *map(self._weights.pop, node.inputs[1:]))
            step = partial(layer.convolve if node.operation == "Conv" else layer.multiply, rectified=rectified)
            self._steps.append((step, node.inputs[:1], following.output if rectified else node.output))
        self._last_use = {name: number for number, (_, inputs, _) in enumerate(self._steps) for name in inputs}

    def run(self, batch: Array) -> Array:
        values = self._weights | {self._steps[0][1][0]: batch.astype(np.float32, copy=False)}
        for number, (step, inputs, output) in enumerate(self._steps):
            values[output] = step(*(values[name] for name in inputs))
            for name in inputs:
                if self._last_use[name] == number:
                    del values[name]
        return np.array(values[output])


class _Layer:
    """A convolution. A product with a matrix is one too, of a single place."""

    def __init__(self, kernel: Kernel, node: Node, weights: Array, bias: Array | None = None) -> None:
        self._stride, self._dilation, self._pad = (
            node.attributes.get(name, [default])[0] for name, default in (("strides", 1), ("dilations", 1), ("pads", 0))
        )
        if node.operation == "Conv":
            _require(
                node._replace(attributes={"kernel_shape": list(weights.shape[2:])} | node.attributes),
                kernel_shape=[weights.shape[2]] * 2,
                strides=[self._stride] * 2,
                dilations=[self._dilation] * 2,
                pads=[self._pad] * 4,
                group=[1],
                auto_pad=["NOTSET"],
            )
        else:
            _require(node, **_SETTINGS.get(node.operation, {}))
            weights = (weights.T if node.operation == "MatMul" else weights)[:, :, None, None]
        self._kernel = kernel
        self._channels, _, self._size, _ = weights.shape
        self._bias = np.zeros(-(-self._channels // LANES) * LANES, np.float32)
        self._bias[: self._channels] = 0 if bias is None else bias
        padded = np.zeros((len(self._bias), *weights.shape[1:]), np.float32)
        padded[: self._channels] = weights
        self._weights = padded.reshape(-1, LANES, *weights.shape[1:]).transpose(0, 3, 4, 2, 1).copy()
        self._learnt = address(self._weights), address(self._bias), len(self._bias)
        self._list = np.zeros((weights[0].size, GROUP + 1), np.float32)  # in which the kernel works
        self._list_address = address(self._list)

    def multiply(self, rows: Array, *, rectified: bool) -> Array:
        return self.convolve(rows[:, :, None, None], rectified=rectified)[:, :, 0, 0]

    def convolve(self, planes: Array, *, rectified: bool) -> Array:
        """Indexed by view, channel, row and column, however they lie in memory. The result has channels together."""
        count, _, height, width = planes.shape
        spare = 2 * self._pad - self._dilation * (self._size - 1) - 1
        rows, cols = (height + spare) // self._stride + 1, (width + spare) // self._stride + 1
        places = count * rows * cols
        result = np.empty((places + GROUP, len(self._bias)), np.float32)
        self._kernel(
            *(address(planes), *planes.shape, *planes.strides, rows, cols),
            *(self._size, self._stride, self._dilation, self._pad),
            *(*self._learnt, rectified, self._list_address, address(result)),
        )
        return result[:places, : self._channels].reshape(count, rows, cols, -1).transpose(0, 3, 1, 2)
