"""All the ways to look at one grid. Each is worked out when first asked for, and no cell is looked at twice."""

from typing import NamedTuple, TypeVar

import numpy as np

from patchlens.solver.model import Cell, Patch
from patchlens.vision.cells import NO_NUMBER, Glimpse, glimpse_cells
from patchlens.vision.grids import Grid, moved
from patchlens.vision.lazy import lazy
from patchlens.vision.picture import Picture
from patchlens.vision.reading import PLAIN, SQUARE, Reading, interpret
from patchlens.vision.stripped import glimpse_stripped
from patchlens.vision.survey import Survey, survey
from patchlens.vision.views import TURNS

Value = TypeVar("Value")

MAYBE_BOARD = -4.5  # log odds above which the line beyond an edge is searched for clues
CLEAR_CLUE = 0.9  # probability
FAINTEST_TURN = 0.01  # probability: no one number decides which way is up


class Frame(NamedTuple):
    """One way to look at a grid."""

    moves: tuple[int, ...] = (0, 0, 0, 0)  # lines added to each of SIDES, as they lie in the picture
    turn: int = 0  # of the board in the picture; see TURNS
    stripped: bool = False  # what all cells share is taken away first
    shapes: bool = True  # badges may ask for shapes


class Sight:
    def __init__(self, picture: Picture, grid: Grid) -> None:
        self.picture, self.grid = picture, grid
        self.cells_read = 0
        self.readings: dict[Frame, Reading] = {}
        self._glimpses: list[dict[Cell, Glimpse | None]] = [{} for _ in range(TURNS)]
        self._surveys: dict[tuple[tuple[int, ...], int], Survey] = {}

    def reading(self, frame: Frame) -> Reading:
        """Its grid is upright, and counts from its own corner."""
        if frame not in self.readings:
            grid, extent = self._placed(frame)
            covers = _inside(self.survey(Frame(turn=frame.turn)).covers(), extent)
            if frame.stripped:
                glimpses, covers = glimpse_stripped(self.picture, grid), {}
                self.cells_read += grid.rows * grid.cols
            else:
                glimpses = _inside(self._glimpse(frame.turn, extent.cells()), extent)
            self.readings[frame] = interpret(grid, glimpses, covers, shapes=frame.shapes)
        return self.readings[frame]

    def grid_of(self, frame: Frame) -> Grid:
        return self._placed(frame)[0]

    def survey(self, frame: Frame) -> Survey:
        if frame[:2] not in self._surveys:
            self._surveys[frame[:2]] = survey(self.picture, self.grid_of(frame))
        return self._surveys[frame[:2]]

    @lazy
    def turn_misfits(self) -> list[float]:
        """How much less likely the numbers' looks are under each of TURNS than under the best, as logarithms."""
        misfits = np.zeros(TURNS)
        for seen in self._glimpse(0, self.grid.whole.cells()).values():
            numbered = seen.kinds[PLAIN:].sum() * (1 - seen.numbers[NO_NUMBER]) * (1 - seen.illegible)
            misfits -= numbered * np.log(seen.turns + FAINTEST_TURN)
        return [float(misfit) for misfit in misfits - misfits.min()]

    @lazy
    def bare_badges(self) -> Patch | None:
        """The box around the clues, if they are badges with no lines between them, as over-exposure leaves a board."""
        glimpses, clues = self._glimpse(0, self._clues_around), np.array(self._clues_around)
        empty = self.grid.rows * self.grid.cols - len(clues)
        badges = sum(seen.kinds[SQUARE:].sum() > 0.5 for seen in glimpses.values())
        if 2 * badges <= len(clues) or 2 * self.survey(Frame()).bare_cells() <= empty:
            return None
        return Patch(*clues.min(axis=0).tolist(), *(np.ptp(clues, axis=0) + 1).tolist())

    def clues_left_out(self, frame: Frame) -> int:
        extent = moved(self.grid.whole, frame.moves)
        return sum(not extent.holds(*cell) for cell in self._clues_around)

    @lazy
    def _clues_around(self) -> list[Cell]:
        """The clear clues on the grid, and in each line just beyond it that may be a part of the board."""
        whole = self.grid.whole
        clues = self._clear_clues(whole.cells())
        for side, edge in enumerate(self.grid.edges):
            if edge.beyond and edge.beyond[0] > MAYBE_BOARD:
                wider = moved(whole, [side == other for other in range(4)])
                line = [cell for cell in wider.cells() if not whole.holds(*cell)]
                found = self._clear_clues(line)
                clues += found if len(found) < len(line) - 1 else []  # coordinates fill the whole line
        return clues

    def _clear_clues(self, cells: list[Cell]) -> list[Cell]:
        return [
            cell
            for cell, seen in self._glimpse(0, cells).items()
            if seen.kinds[PLAIN:].sum() * (1 - seen.illegible) > CLEAR_CLUE
        ]

    def _placed(self, frame: Frame) -> tuple[Grid, Patch]:
        """The frame's upright grid, and its extent on the upright lattice."""
        lattice = self.grid.turned(frame.turn)
        extent = moved(lattice.whole, [frame.moves[side - frame.turn] for side in range(4)])
        return lattice.part(extent), extent

    def _glimpse(self, turn: int, cells: list[Cell]) -> dict[Cell, Glimpse]:
        known = self._glimpses[turn]
        if new := [cell for cell in cells if cell not in known]:
            found = glimpse_cells(self.picture, self.grid.turned(turn), new)
            self.cells_read += len(found)
            known.update({cell: found.get(cell) for cell in new})
        return {cell: seen for cell in cells if (seen := known[cell])}


def _inside(by_cell: dict[Cell, Value], extent: Patch) -> dict[Cell, Value]:
    return {(r - extent.top, c - extent.left): value for (r, c), value in by_cell.items() if extent.holds(r, c)}
