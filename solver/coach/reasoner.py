"""Works a board patch by patch, choosing each time the argument that is easiest to check."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from patchlens.solver.candidates import list_candidates
from patchlens.solver.coach.effort import effort
from patchlens.solver.coach.grounds import FEW_CLUES, Examiner
from patchlens.solver.coach.knowledge import NOBODY, Fact, Knowledge
from patchlens.solver.coach.narration import Narrator, Step
from patchlens.solver.coach.reasoning import (
    PLAIN,
    SHORTLIST,
    Outlook,
    Plan,
    every_technique,
    failing_at_once,
    failing_in_time,
    length,
    look_ahead,
    merged,
    trimmed,
)
from patchlens.solver.deadline import Deadline
from patchlens.solver.masks import Mask
from patchlens.solver.model import Puzzle, Wall
from patchlens.solver.solutions import Drawn, Stroke

SHORTCUTS = (2, failing_at_once), (4, failing_in_time)  # each is tried on a plan of more facts than that
MOST_TRIMMED = 3  # of the plans that are at hand at once


class Reasoner:
    """Starts from the rectangles that are `drawn`. May raise `TooManyCandidatesError`."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, drawn: Sequence[Drawn] = ()) -> None:
        self.deadline, self.examiner = deadline, Examiner(puzzle)
        self.board, self.narrator = self.examiner.board, Narrator(self.examiner)
        self.known = Knowledge(puzzle, list_candidates(puzzle, deadline))
        self.effort = 0.0
        self._last = drawn[-1].patch if drawn else None
        self._clue_at = {clue.cell: index for index, clue in enumerate(puzzle.clues)}
        self._leads = self.suppose(self.known, drawn)[-1:]  # clues near which there may be a way on, the likeliest last

    def suppose(self, known: Knowledge, drawn: Iterable[Stroke]) -> list[int]:
        """Returns their clues. Each rectangle holds one at most, and overlaps none that holds another."""
        clues = []
        for stroke in drawn:
            if isinstance(stroke, Wall):
                known.learn(Fact("walled", NOBODY, self.board.mask(stroke.across)))
                continue
            cells = self.board.mask(stroke.patch)
            clue = self._clue_at[self.board.first_cell(held)] if (held := cells & self.examiner.clue_cells) else NOBODY
            if clue == NOBODY:
                known.learn(Fact("joined", clue, cells))
            elif clue in known.left:
                known.learn(Fact("begun" if stroke.may_grow else "supposed", clue, cells))
                clues.append(clue)
        return clues

    def advance(self, possible: set[Mask], *, unique: bool, briefly: bool = False) -> list[Step]:
        """The steps to the easiest next patch or to a dead end. None where logic stops, unless the rest is `unique`.

        `possible` holds the patches of one solution at least, if there is any. The simplest techniques are used or,
        `briefly`, harder ones where they take fewer steps.
        """
        known = self.known
        seen, outlook = next((pair for pair in self._outlooks(possible) if pair[1].plans), (known, Outlook([], 0)))
        if outlook.plans:
            plan = self._easiest(seen, outlook.plans, trim=briefly)
        elif unique:
            clue = min(known.left, key=lambda clue: len(known.left[clue]))
            plan = [Fact("searched", clue, possible.intersection(known.left[clue]).pop())]
        else:
            return []
        for longest, failing in SHORTCUTS if briefly or any(fact.chain for fact in plan) else ():
            opening = partial(failing, possible, self.deadline)
            if len(plan) > longest and (shortcuts := look_ahead(seen, PLAIN, self.deadline, opening).plans):
                plan = min(plan, self._easiest(seen, shortcuts, trim=True), key=length)
        self.effort += effort(seen, outlook, plan)
        steps = self.narrator.steps(known, plan)
        self._last = steps[-1].patch
        self._leads += [plan[-1].clue] if plan[-1].places else []
        return steps

    def by_no_room(self, possible: set[Mask]) -> list[Step]:
        """The steps to a patch with No room in place of Shared cells, its like from the other clue's side."""

        def no_room(known: Knowledge) -> list[Fact]:
            return [fact for fact in failing_at_once(possible, self.deadline, known) if fact.chain[0].kind == "no-room"]

        plans = look_ahead(self.known, (Knowledge.sole_cells, no_room), self.deadline).plans
        return self.narrator.steps(self.known, self._easiest(self.known, plans, trim=True)) if plans else []

    def _outlooks(self, possible: set[Mask]) -> Iterator[tuple[Knowledge, Outlook]]:
        """On a large board, a player looks around their latest patches before they look everywhere."""
        known, deadline = self.known, self.deadline
        techniques = every_technique(possible, deadline)
        if len(known.left) > FEW_CLUES:
            while self._leads:
                part = known.near(self._leads[-1], rings=1)
                yield part, look_ahead(part, PLAIN, deadline)
                self._leads.pop()
            everywhere = look_ahead(known, PLAIN, deadline)
            self._leads = [plan[-1].clue for plan in reversed(everywhere.plans) if plan[-1].places]
            yield known, everywhere
            unseen = set(known.left)
            for clue in (clue for clue in known.left if clue in unseen):
                part = known.near(clue, rings=2)
                yield part, look_ahead(part, techniques, deadline)
                unseen.difference_update(known.near(clue, rings=1).left)
        yield known, look_ahead(known, techniques, deadline)

    def _easiest(self, seen: Knowledge, plans: list[Plan], *, trim: bool) -> Plan:
        """The shortest argument; among equals the one with least to look at, then the nearest, then the largest."""
        plans = sorted(plans, key=lambda plan: length(merged(plan)))
        if len(plans[0]) > 1 and (trim or any(fact.chain for fact in plans[0])):
            plans[:MOST_TRIMMED] = [trimmed(seen, plan, self.deadline) for plan in plans[:MOST_TRIMMED]]
        plans = list(map(merged, plans))
        shortest = min(map(length, plans))
        plans = sorted((plan for plan in plans if length(plan) == shortest), key=self._remoteness)
        if len(plans) == 1 or len(self.known.left) > FEW_CLUES:
            return plans[0]
        return min(plans[:SHORTLIST], key=self._cells_to_look_at)

    def _cells_to_look_at(self, plan: Plan) -> int:
        return sum(evidence.cells.bit_count() for evidence in self.examiner.along(self.known, plan))

    def _remoteness(self, plan: Plan) -> tuple[int, int]:
        cells = plan[-1].cells
        return self._last.gap(self.board.patch(cells)) if self._last and cells else 0, -cells.bit_count()
