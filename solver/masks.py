"""Sets of cells as integers: bit `row * cols + col` stands for a cell."""

from collections.abc import Iterator

from patchlens.solver.model import Cell, Patch

Mask = int


class Board:
    """Converts between masks and the cells and patches of a board of one size."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.full: Mask = (1 << rows * cols) - 1
        self._left_column = self.full // ((1 << cols) - 1)

    def bit(self, row: int, col: int) -> Mask:
        return 1 << row * self.cols + col

    def block(self, height: int, width: int) -> Mask:
        """A rectangle in the top-left corner."""
        column = self._left_column >> (self.rows - height) * self.cols
        return (column << width) - column

    def mask(self, patch: Patch) -> Mask:
        return self.block(patch.height, patch.width) << patch.top * self.cols + patch.left

    def patch(self, rectangle: Mask) -> Patch:
        top, left = divmod((rectangle & -rectangle).bit_length() - 1, self.cols)
        bottom, right = divmod(rectangle.bit_length() - 1, self.cols)
        return tuple.__new__(Patch, (top, left, bottom - top + 1, right - left + 1))  # twice as quick as a call

    def around(self, mask: Mask) -> Patch:
        """The smallest rectangle that holds these cells."""
        top, bottom = ((mask & -mask).bit_length() - 1) // self.cols, (mask.bit_length() - 1) // self.cols
        rest, columns = mask >> top * self.cols, 0
        while rest:
            columns |= rest & (1 << self.cols) - 1
            rest >>= self.cols
        left = (columns & -columns).bit_length() - 1
        return Patch(top, left, bottom - top + 1, columns.bit_length() - left)

    def regions(self, cells: Mask, shut_right: Mask = 0, shut_below: Mask = 0) -> Iterator[Mask]:
        """These cells in groups that hang together. Some may be shut off from their right or lower neighbour."""
        cols = self.cols
        right, below = cells & ~(shut_right | self._left_column << cols - 1), cells & ~shut_below
        while cells:
            region, grown = 0, cells & -cells
            while grown != region:
                region = grown
                grown |= (region & right) << 1 | region >> 1 & right | (region & below) << cols | region >> cols & below
                grown &= cells
            yield region
            cells ^= region

    def first_cell(self, mask: Mask) -> Cell:
        return divmod((mask & -mask).bit_length() - 1, self.cols)

    def cells(self, mask: Mask) -> list[Cell]:
        return [divmod(index, self.cols) for index in indices(mask)]


def indices(mask: Mask) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    lowest = max(0, (mask & -mask).bit_length() - 1)  # far down a large board, most of a mask is zeros
    digits = bin(mask >> lowest)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield lowest + index
        index = digits.find("1", index + 1)
