"""The boards of a picture. Each grid has its own search, and of grids that overlap the cheapest finding stands."""

from collections.abc import Iterable, Iterator

import numpy as np

from patchlens.options import Options
from patchlens.screenshot import priors
from patchlens.screenshot.opinions import with_opinions
from patchlens.screenshot.search import Finding, Search
from patchlens.solver.deadline import Deadline
from patchlens.solver.errors import InputError
from patchlens.vision.grids import Grid
from patchlens.vision.picture import Floats, Picture, corners
from patchlens.vision.scan import find_grids, grid_at
from patchlens.vision.sight import Sight
from patchlens.vision.twins import has_twin


def find_boards(picture: Picture, options: Options, deadline: Deadline, *, every: bool) -> list[Finding]:
    """In reading order; a refused grid only if there is nothing else. Without `every`, a lone board ends the scan."""
    found: list[Finding] = []
    alone = 0  # scales at which just one board was known
    for scale in _grids(picture, options):
        for grid in scale:
            in_vain = sum(other.sight.grid.rows * other.sight.grid.cols for other in found if not _convincing(other))
            taken = any(_convincing(finding) and _grid(finding).overlaps(grid) for finding in found)
            tired = grid.support < priors.LEAST_GRID and in_vain > priors.PATIENCE
            if not (taken or tired or len(found) >= priors.MOST_BOARDS):
                found.append(Search(Sight(picture, grid), options.rule, deadline).run())
        sure = [finding for finding in found if _convincing(finding)]
        alone += len(sure) == 1
        if len(sure) == 1 and not every and (alone > priors.TWIN_SCALES or not has_twin(picture, _grid(sure[0]))):
            break
        if sum(finding.refused or not finding.best.possible for finding in found) >= priors.MOST_IN_VAIN + len(sure):
            break

    kept: list[Finding] = []
    for finding in sorted(found, key=_rank):
        if not kept or (_stands_beside(finding) and not any(_grid(finding).overlaps(_grid(other)) for other in kept)):
            kept.append(finding)
    return _reading_order([with_opinions(finding, options, deadline) for finding in kept])


def main_board(findings: list[Finding]) -> int:
    """The first of the largest that are convincing, as an app shows the player's own board largest."""
    choice = [finding for finding in findings if _convincing(finding)] or [min(findings, key=_rank)]
    largest = max(_grid(finding).area for finding in choice)
    return findings.index(next(finding for finding in choice if _grid(finding).area > priors.ALIKE_IN_SIZE * largest))


def _grid(finding: Finding) -> Grid:
    return finding.best.hypothesis.reading.grid


def _convincing(finding: Finding) -> bool:
    """No other grid in its place could do much better."""
    return finding.best.possible and not finding.refused and finding.best.hypothesis.cost < priors.MARGIN


def _rank(finding: Finding) -> tuple[bool, float]:
    """Of grids that are all refused, the plainest says what the picture shows."""
    grid = finding.sight.grid
    return finding.refused, -grid.support * grid.area if finding.refused else finding.best.cost


def _stands_beside(finding: Finding) -> bool:
    """Whether it counts beside a better board: a scrap of the next one on a cropped sheet does not."""
    whole = _grid(finding).room(finding.sight.picture).min() > 1 - priors.CUT
    clear = finding.best.hypothesis.cost < priors.MARGIN
    return not finding.refused and (_convincing(finding) or (whole and (clear or finding.best.possible)))


def _reading_order(findings: list[Finding]) -> list[Finding]:
    """Row by row, as the first board stands upright. A board joins a row that reaches down to its middle."""
    turn = np.linalg.matrix_power([[0, 1], [-1, 0]], findings[0].best.hypothesis.frame.turn) if findings else None
    outlines = {finding: _grid(finding).outline @ turn for finding in findings}
    rows: list[list[Finding]] = []
    for finding in sorted(findings, key=lambda finding: outlines[finding][:, 1].min()):
        if not rows or outlines[finding][:, 1].mean() > outlines[rows[-1][0]][:, 1].max():
            rows.append([])
        rows[-1].append(finding)
    return [finding for row in rows for finding in sorted(row, key=lambda finding: outlines[finding][:, 0].min())]


def _grids(picture: Picture, options: Options) -> Iterator[Iterable[Grid]]:
    """Scale by scale."""
    sides = picture.width, picture.height
    if options.size and options.corners:
        yield [grid_at(picture, _convex(np.array(options.corners)) * sides, options.size)]
        return
    yield from find_grids(picture, options.size)
    if options.size:  # the cells may have been miscounted, or have no lines at all
        unaided = next((grid.outline for scale in find_grids(picture) for grid in scale), None)
        yield [grid_at(picture, outline, options.size) for outline in (unaided, corners(*sides)) if outline is not None]


def _convex(outline: Floats) -> Floats:
    edges = np.roll(outline, -1, axis=0) - outline
    following = np.roll(edges, -1, axis=0)
    if not (edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]).min() > 1e-4:
        raise InputError("bad-option", "The corners cross or touch; drag each one to its own corner of the board.")
    return outline
