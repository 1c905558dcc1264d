"""Strikes out candidates by plain logic, which alone finishes most published puzzles."""

from patchlens.solver.candidates import Candidates
from patchlens.solver.deadline import Deadline
from patchlens.solver.masks import Mask


class DeadEndError(Exception):
    """The board has no solution; `where` is the cells at which that showed."""

    def __init__(self, where: Mask) -> None:
        super().__init__()
        self.where = where


def union(masks: list[Mask]) -> Mask:
    cells = 0
    for mask in masks:
        cells |= mask
    return cells


def narrow(candidates: Candidates, full: Mask, deadline: Deadline, *, shared_cells: bool = True) -> Candidates:
    """Apply three rules until nothing changes.

    A clue with one candidate owns its cells. A clue owns the cells that all its candidates share (unless
    `shared_cells` is off). A clue owns the cells that no other clue reaches.
    """
    candidates = list(candidates)
    reach = [full] * len(candidates)  # too much, until the first pass has seen each clue
    owned = [0] * len(candidates)
    unplaced = list(range(len(candidates)))
    taken = placed = sole = 0
    progress, fresh = True, True
    while progress and unplaced:
        deadline.check()
        progress, still, once, twice = False, [], 0, 0
        for clue in unplaced:
            cells = reach[clue]
            if fresh or cells & taken != owned[clue] or cells & sole:
                needed = cells & sole
                watched = taken ^ owned[clue] | needed
                own, cells, common = [], 0, full
                for mask in candidates[clue]:
                    if mask & watched == needed:
                        own.append(mask)
                        cells |= mask
                        common &= mask
                if not own:
                    raise DeadEndError(union(candidates[clue]))
                candidates[clue], progress = own, True
                if cells == common:
                    taken |= cells
                    placed |= cells
                    continue
                reach[clue] = cells
                owned[clue] |= common if shared_cells else needed
                taken |= owned[clue]
            still.append(clue)
            twice |= once & cells
            once |= cells
        if lost := full & ~(once | placed):
            raise DeadEndError(lost)
        still.reverse()  # so that news travels up the board as fast as down
        unplaced, sole, fresh = still, once & ~(twice | taken), False
        progress = progress or bool(sole)
    return candidates


def regions(candidates: Candidates) -> list[tuple[Mask, list[int]]]:
    """The unplaced clues, in groups that compete for cells, each group with all the cells that it reaches."""
    groups: list[tuple[Mask, list[int]]] = []
    for clue, own in enumerate(candidates):
        if len(own) > 1:
            cells, members, apart = union(own), [clue], []
            for group in groups:
                if group[0] & cells:
                    cells |= group[0]
                    members += group[1]
                else:
                    apart.append(group)
            groups = [*apart, (cells, members)]
    return groups


def check_region_areas(candidates: Candidates) -> None:
    """A region's clues must be able to fill it exactly. SAT solvers are poor at such counting."""
    for cells, members in regions(candidates):
        areas = [[mask.bit_count() for mask in candidates[clue]] for clue in members]
        if not sum(map(min, areas)) <= cells.bit_count() <= sum(map(max, areas)):
            raise DeadEndError(cells)
