"""The boards of a picture. Each grid has its own search, and of grids that overlap the cheapest stands."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from patchlens.options import Options
from patchlens.reader import costs, priors
from patchlens.reader.opinions import with_opinions
from patchlens.reader.search import Decision, Search
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.errors import InputError
from patchlens.vision import levels
from patchlens.vision.evidence import GridEvidence
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats, Picture, corners
from patchlens.vision.scan import find_grids, grid_at, grids_in_dark_ink
from patchlens.vision.twins import has_twin
from patchlens.words.messages import say


class Boards(NamedTuple):
    decisions: list[Decision]  # in reading order; a refused grid only if there is nothing else
    cut_short: bool = False  # by the deadline, so there may be more


def find_boards(picture: Picture, options: Options, deadline: Deadline, *, every: bool) -> Boards:
    """Without `every`, a lone board ends the scan. Raises `OutOfTimeError` only while no board is known."""
    found: list[Decision] = []
    cut_short = False
    try:
        _search_grids(picture, options, deadline, found, every=every)
    except OutOfTimeError:
        found, cut_short = [decision for decision in found if _convincing(decision)], True
        if not found:
            raise
    standing: list[Decision] = []
    for decision in sorted((one for one in found if not _is_sheet(one.grid, found)), key=_cost):
        if not any(decision.grid.overlaps(other.grid) for other in standing):
            standing.append(decision)
    kept = [decision for decision in standing if _counts(decision, standing[0])] or standing[:1]
    with suppress(OutOfTimeError):
        kept = [with_opinions(decision, options, deadline) for decision in kept]
    return Boards(_reading_order(kept), cut_short)


def _search_grids(
    picture: Picture, options: Options, deadline: Deadline, found: list[Decision], *, every: bool
) -> None:
    """Adds to `found`."""
    alone = 0  # scales at which just one board was known
    for scale in _grids(picture, options, found):
        for grid in scale:
            taken = any(_plain(decision) and decision.grid.overlaps(grid) for decision in found)
            tired = grid.support < levels.CLEAR and _spent(found)
            if not (taken or tired or len(found) >= priors.MOST_BOARDS):
                found.append(Search(GridEvidence(picture, grid), options.rule, deadline).run())
        sure = [decision for decision in found if _convincing(decision)]
        alone += len(sure) == 1
        if len(sure) == 1 and not every and (alone > priors.TWIN_SCALES or not has_twin(picture, sure[0].grid)):
            break
        firm = found if _spent(found) else [one for one in found if one.grid.support >= priors.FIRM_GRID]
        if sum(decision.refused or not decision.best.possible for decision in firm) >= priors.MOST_IN_VAIN + len(sure):
            break


def _spent(found: list[Decision]) -> bool:
    """Whether so much has been read in vain that faint grids get no more patience."""
    return sum(one.grid.rows * one.grid.cols for one in found if not _convincing(one)) > priors.MOST_READ


def main_board(decisions: list[Decision]) -> int:
    """The first of the largest that are convincing, as an app shows the player's own board largest."""
    choice = [decision for decision in decisions if _convincing(decision)] or [min(decisions, key=_cost)]
    least = priors.MOST * max(decision.grid.area for decision in choice)
    return decisions.index(next(decision for decision in choice if decision.grid.area > least))


def _convincing(decision: Decision) -> bool:
    return decision.best.possible and not decision.refused and decision.best.cost < priors.MARGIN


def _plain(decision: Decision) -> bool:
    """No other grid in its place could do much better, whatever its game."""
    return _convincing(decision) or (decision.refused and decision.best.hypothesis.cost < priors.MARGIN / 2)


def _is_sheet(grid: Grid, found: list[Decision]) -> bool:
    """Whether its cells are boards themselves."""
    boards = (other.grid for other in found if other.best.possible and not other.refused)
    return sum(board.area < grid.pitch**2 and board.overlaps(grid) for board in boards) > 1


def _cost(decision: Decision) -> float:
    """Of taking this grid for what the picture shows. A part explains less of it than the whole does."""
    grid = decision.grid
    own = min(decision.best.cost, decision.other.cost + costs.of_faintness(grid))
    return own - math.log(grid.area * grid.rows * grid.cols)


def _is_cut(decision: Decision) -> bool:
    return bool(decision.grid.room(decision.evidence.picture).min() < 1 - levels.ASTRAY)


def _counts(decision: Decision, best: Decision) -> bool:
    """Beside a better grid, a scrap of the next board on a cropped sheet does not."""
    if decision.refused or decision is best or _convincing(decision):
        return not decision.refused
    clear = decision.best.hypothesis.cost < priors.MARGIN or decision.best.possible
    return clear and not _is_cut(decision) and not best.refused


def _reading_order(decisions: list[Decision]) -> list[Decision]:
    """Row by row, as the first board stands upright. A board joins a row that reaches down to its middle."""
    if len(decisions) < 2:
        return decisions
    corner, right, _, below = decisions[0].grid.outline
    upright = np.linalg.inv([right - corner, below - corner])
    outlines = {decision: decision.grid.outline @ upright for decision in decisions}
    rows: list[list[Decision]] = []
    for decision in sorted(decisions, key=lambda decision: outlines[decision][:, 1].min()):
        if not rows or outlines[decision][:, 1].mean() > outlines[rows[-1][0]][:, 1].max():
            rows.append([])
        rows[-1].append(decision)
    return [decision for row in rows for decision in sorted(row, key=lambda decision: outlines[decision][:, 0].min())]


def _grids(picture: Picture, options: Options, found: list[Decision]) -> Iterator[Iterable[Grid]]:
    """Scale by scale."""
    sides = picture.width, picture.height
    if options.size and options.corners:
        yield [grid_at(picture, _convex(np.array(options.corners)) * sides, options.size)]
        return
    bleached = False
    for scale in find_grids(
        picture, options.size, lambda grid: any(_plain(one) and one.evidence.grid is grid for one in found)
    ):
        yield scale
        papers = (one.grid for one in found if one.grid.support > levels.CLEAR and one.ink)
        if not (bleached or any(map(_plain, found))) and (paper := next(papers, None)):
            bleached = True
            yield grids_in_dark_ink(picture, paper, options.size)
    if options.size and not any(map(_plain, found)):  # the cells may have been miscounted, or have no lines at all
        unaided = next((grid.outline for scale in find_grids(picture) for grid in scale), None)
        yield [grid_at(picture, outline, options.size) for outline in (unaided, corners(*sides)) if outline is not None]


def _convex(outline: Floats) -> Floats:
    edges = np.roll(outline, -1, axis=0) - outline
    following = np.roll(edges, -1, axis=0)
    turns = edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]
    if not (turns * np.sign(turns[0])).min() > 1e-4:  # those of a mirrored board run anticlockwise
        raise InputError("bad-option", say("reader.corners-cross"))
    return outline
