"""The few heavy operations of the reader. OpenCV does them, but in a browser, which has none, our own kernels do."""

import sys
from typing import Protocol

from patchlens.vision.arrays import Array

IN_BROWSER = sys.platform == "emscripten"


class BackEnd(Protocol):
    """Pixels are 8-bit RGB. A `matrix` maps a pixel's index in the result to indices in the source."""

    def shrink(self, pixels: Array, width: int, height: int) -> Array:
        """Each new pixel is the mean of the area that it covers."""

    def warp(self, pixels: Array, matrix: Array, width: int, height: int) -> Array:
        """Bilinear. Edge pixels repeat beyond the edge."""

    def inside(self, matrix: Array, width: int, height: int) -> Array:
        """255 where the nearest pixel is one of a 2 × 2 source, and 0 elsewhere."""

    def edge_planes(self, pixels: Array, table: Array) -> Array:
        """Three planes at half the size: the largest step of any colour to the right, the same downward, and grey.

        The steps go through `table` before they are shrunk.
        """

    def run_network(self, name: str, batch: Array) -> Array:
        """One of those that ship beside this file."""

    def data_url(self, pixels: Array) -> str:
        """As a JPEG for the page."""


def _back_end() -> BackEnd:
    if IN_BROWSER:
        from patchlens.vision.browser import back_end  # noqa: PLC0415 - each loads only where it runs

        return back_end
    from patchlens.vision import opencv  # noqa: PLC0415

    return opencv


imaging = _back_end()
