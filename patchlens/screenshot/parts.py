"""The parts into which walls cut a board."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from patchlens.solver.model import Cell, Patch, Wall
from patchlens.vision.arrays import Array, regions
from patchlens.vision.board_odds import BoardOdds

Part = tuple[Cell, ...]  # in reading order


def parts_at(odds: BoardOdds, levels: Iterable[float]) -> list[set[Part]]:
    """For each way to cut the board at every wall whose log odds reach one of the levels."""
    rows, cols = odds.filled.shape
    walls = np.full((2 * rows - 1, 2 * cols - 1), np.inf)  # cells, and between them their sides
    walls[::2, ::2], walls[::2, 1::2], walls[1::2, ::2] = -np.inf, odds.across, odds.down
    cuts = {np.count_nonzero(walls < level): walls < level for level in levels}
    return [_parts(regions(free)[::2, ::2]) for free in cuts.values()]


def _parts(labels: Array) -> set[Part]:
    """None if the board stays whole."""
    parts: dict[int, list[Cell]] = defaultdict(list)
    for row, line in enumerate(labels.tolist()):
        for col, label in enumerate(line):
            parts[label].append((row, col))
    return set(map(tuple, parts.values())) if len(parts) > 1 else set()


def rectangles_among(parts: Iterable[Part]) -> set[Patch]:
    boxes = {part: Patch(*part[0], part[-1][0] - part[0][0] + 1, part[-1][1] - part[0][1] + 1) for part in parts}
    return {box for part, box in boxes.items() if tuple(box.cells()) == part}


def walls_around(part: Part) -> set[Wall]:
    """With the board's border, where the part touches it."""
    walls = set[Wall]()
    for row, col in part:
        walls ^= {Wall(row, col, "right"), Wall(row, col - 1, "right")}
        walls ^= {Wall(row, col, "below"), Wall(row - 1, col, "below")}
    return walls
