"""All that the networks say of one grid. Each part is worked out when first asked for, and never changes after that."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from patchlens.solver.model import Cell, Patch
from patchlens.vision.board_odds import BoardOdds, board_odds
from patchlens.vision.cell_odds import NO_NUMBER, CellOdds, cell_odds
from patchlens.vision.grids import Grid, moved, side_in_picture
from patchlens.vision.lazy import lazy
from patchlens.vision.levels import CERTAIN, DISCOUNT, PLAINLY
from patchlens.vision.picture import Floats, Picture
from patchlens.vision.settling import follow
from patchlens.vision.stripped import stripped_odds
from patchlens.vision.tracking import Lines, lines_of, tracked
from patchlens.vision.views import TURNS

Value = TypeVar("Value")


class Pose(NamedTuple):
    """One way to take a grid."""

    moves: tuple[int, ...] = (0, 0, 0, 0)  # lines added to each of SIDES, as they lie in the picture
    turn: int = 0  # of the board in the picture; see TURNS
    stripped: bool = False  # what all cells share is taken away first
    shapes: bool = True  # badges may ask for shapes
    by_hand: bool = False  # the clues themselves are handwritten


class GridEvidence:
    def __init__(self, picture: Picture, grid: Grid, earlier: "GridEvidence | None" = None, lines: Lines = ()) -> None:
        """A cell that looks as it did in the `earlier` picture of this grid is not read again.

        A tracked grid keeps the `lines` of the picture in which the network placed it, so that errors do not add up.
        """
        self.picture, self.grid = grid.flattened(picture), grid
        self._lines = cache(lambda: lines or lines_of(picture, grid))
        self.cells_read = 0
        self._earlier = earlier._cells if earlier else [{}] * TURNS
        self._cells: list[dict[Cell, CellOdds | None]] = [{} for _ in range(TURNS)]
        self._boards: dict[tuple[tuple[int, ...], int], BoardOdds] = {}

    def followed(self, picture: Picture, size: tuple[int, int] | None) -> "GridEvidence | None":
        """In the next picture. None unless the grid is near its place."""
        if self.grid.slanted and (grid := tracked(picture, self.grid, self._lines())):
            return GridEvidence(picture, grid, self, self._lines())
        grid = follow(picture, self.grid, size)
        return GridEvidence(picture, grid, self) if grid else None

    def grid_of(self, pose: Pose) -> Grid:
        """It is upright, and counts from its own corner."""
        return self.grid.turned(pose.turn).part(self._extent(pose))

    def cells(self, pose: Pose) -> dict[Cell, CellOdds]:
        """Those that hold any ink."""
        grid = self.grid_of(pose)
        if not pose.stripped:
            return self.some_cells(pose, grid.whole.cells())
        self.cells_read += grid.rows * grid.cols
        return stripped_odds(self.picture, grid)

    def some_cells(self, pose: Pose, wanted: Iterable[Cell]) -> dict[Cell, CellOdds]:
        """As `cells`, which reads them all, and never stripped."""
        extent = self._extent(pose)
        return _inside(self._read(pose.turn, [(row + extent.top, col + extent.left) for row, col in wanted]), extent)

    def board(self, pose: Pose) -> BoardOdds:
        if pose[:2] not in self._boards:
            self._boards[pose[:2]] = board_odds(self.picture, self.grid_of(pose))
        return self._boards[pose[:2]]

    def covers(self, pose: Pose) -> dict[Cell, float]:
        """The chance that something lies on a cell, where there is any."""
        return {} if pose.stripped else _inside(self.board(Pose(turn=pose.turn)).covers(), self._extent(pose))

    def by_cell(self, pose: Pose, plane: Floats) -> dict[Cell, float]:
        """A plane of the odds of the whole grid at the pose's turn, by the pose's own cells."""
        cells = {(row, col): odds for row, line in enumerate(plane.tolist()) for col, odds in enumerate(line)}
        return _inside(cells, self._extent(pose))

    @lazy
    def turn_misfits(self) -> tuple[float, ...]:
        """How much less likely the numbers' looks are under each of TURNS than under the best, as logarithms.

        A number that is repeated looks the same each time, and so tells little more.
        """
        misfits, cells = np.zeros(TURNS), self._read(0, self.grid.whole.cells()).values()
        repeats = Counter(seen.numbers.argmax() for seen in cells if seen.clue > 0.5)
        for seen in cells:
            say = seen.clue * seen.numbered * (1 - seen.illegible) / max(1, repeats[seen.numbers.argmax()] / 2) ** 0.5
            misfits -= say * np.log(seen.turns + DISCOUNT)  # no one number decides
        return tuple((misfits - misfits.min()).tolist())

    @lazy
    def bare_badges(self) -> Patch | None:
        """The box around the clues, if they are badges with no lines between them, as over-exposure leaves a board."""
        cells, clues = self._read(0, self._clues_around), np.array(self._clues_around)
        empty = self.grid.rows * self.grid.cols - len(clues)
        badges = sum(seen.badge > 0.5 for seen in cells.values())
        if 2 * badges <= len(clues) or 2 * self.board(Pose()).bare_cells() <= empty:
            return None
        return Patch(*clues.min(axis=0).tolist(), *(np.ptp(clues, axis=0) + 1).tolist())

    def clues_left_out(self, pose: Pose) -> int:
        extent = moved(self.grid.whole, pose.moves)
        return sum(not extent.holds(*cell) for cell in self._clues_around)

    @lazy
    def _clues_around(self) -> list[Cell]:
        """The clear clues on the grid, and in each line just beyond it that may be a part of the board."""
        whole = self.grid.whole
        clues = self._clear_clues(whole.cells())
        for side, edge in enumerate(self.grid.edges):
            if edge.beyond and edge.beyond[0] > -CERTAIN:
                wider = moved(whole, [side == other for other in range(4)])
                line = [cell for cell in wider.cells() if not whole.holds(*cell)]
                found = self._clear_clues(line)
                clues += found if len(found) < len(line) - 1 else []  # coordinates fill the whole line
        return clues

    def _clear_clues(self, cells: list[Cell]) -> list[Cell]:
        """A token with neither a legible number nor a shape is none, as a window's buttons look like that."""
        return [
            cell
            for cell, seen in self._read(0, cells).items()
            if seen.clue * (1 - seen.illegible) > PLAINLY and max(seen.numbers[:NO_NUMBER].max(), seen.badge) > 0.5
        ]

    def _extent(self, pose: Pose) -> Patch:
        """On the upright lattice."""
        return moved(
            self.grid.turned(pose.turn).whole, [pose.moves[side_in_picture(side, pose.turn)] for side in range(4)]
        )

    def _read(self, turn: int, cells: list[Cell]) -> dict[Cell, CellOdds]:
        known = self._cells[turn]
        if new := [cell for cell in cells if cell not in known]:
            found = cell_odds(self.picture, self.grid.turned(turn), new, self._earlier[turn])
            self.cells_read += len(found)
            known.update({cell: found.get(cell) for cell in new})
        return {cell: seen for cell in cells if (seen := known[cell])}


def _inside(by_cell: Mapping[Cell, Value], extent: Patch) -> dict[Cell, Value]:
    return {(r - extent.top, c - extent.left): value for (r, c), value in by_cell.items() if extent.holds(r, c)}
