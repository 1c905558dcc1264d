"""The board of an earlier picture in the next one, with no scan."""

from dataclasses import replace

from patchlens.reader import priors
from patchlens.reader.search import Decision
from patchlens.reader.seen_position import position_of
from patchlens.solver.obstacles import spare_cells
from patchlens.vision import levels
from patchlens.vision.cell_odds import EMPTY, CellOdds
from patchlens.vision.evidence import GridEvidence


def is_won(evidence: GridEvidence, last: Decision) -> bool:
    """Its clues have vanished, as in Patches, and it is tiled with the solution."""
    best, result = last.best.hypothesis, last.best.result
    if evidence.grid_of(best.pose).whole != last.grid.whole:
        return False
    clues = evidence.some_cells(best.pose, (clue.cell for clue in best.puzzle.clues))
    if sum(seen.clue > 0.5 for seen in clues.values()) > 1:
        return False
    played = position_of(evidence.board(best.pose), None, best.puzzle, result, ()).played
    return len(set(played) & set(result.patches)) > priors.MOST * len(result.patches)


def as_before(evidence: GridEvidence, last: Decision) -> Decision | None:
    """For a board that was read beyond doubt. None unless all of it is in view, uncovered, with each clue as it was.

    Where the areas add up, no clue can have been missed, so the other cells are not read.
    """
    best = last.best.hypothesis
    if evidence.grid.whole != last.evidence.grid.whole or best.pose.stripped:
        return None
    grid, covers = evidence.grid_of(best.pose), evidence.covers(best.pose)
    if grid.room(evidence.picture).min() < -levels.ASTRAY or max(covers.values(), default=0) > 1 - levels.PLAINLY:
        return None
    complete = spare_cells(best.puzzle) == 0
    cells = list({*(clue.cell for clue in best.puzzle.clues), *covers}) if complete else grid.whole.cells()
    now, before = evidence.some_cells(best.pose, cells), last.evidence.some_cells(best.pose, cells)
    if not all(_says_the_same(now.get(cell), before.get(cell)) for cell in cells):
        return None
    moved = replace(best, reading=replace(best.reading, grid=grid))
    return replace(last, evidence=evidence, best=last.best._replace(hypothesis=moved))


def _says_the_same(now: CellOdds | None, before: CellOdds | None) -> bool:
    if now is before or all(seen.kinds[EMPTY] > levels.PLAINLY for seen in (now, before) if seen):
        return True
    if not (now and before):
        return False
    return bool((now.kinds @ before.kinds) * (now.numbers @ before.numbers) * (1 - now.illegible) > levels.PLAINLY)
