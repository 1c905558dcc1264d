"""Says why what a player drew is wrong, as an argument that they can check on their board."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from patchlens.solver.candidates import TooManyCandidatesError
from patchlens.solver.coach.narration import TECHNIQUES
from patchlens.solver.coach.reasoner import Reasoner
from patchlens.solver.coach.reasoning import Plan, refutations
from patchlens.solver.coach.stages import Mark, MarkKind, Stage, as_case, focused
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.model import Clue, Patch, Puzzle, Wall
from patchlens.solver.phrases import cell_name, content_name, where_drawn
from patchlens.solver.solutions import Drawn
from patchlens.words.messages import say, sentences

LONG_CHAIN = 6  # forced moves, with their dead end: past this, counting a pocket is the easier argument


class Critic:
    """Its arguments may lean on the rectangles that are `right`."""

    def __init__(self, puzzle: Puzzle, right: Sequence[Drawn], deadline: Deadline) -> None:
        self._puzzle, self._right, self._deadline = puzzle, right, deadline
        self._reasoner = None
        with suppress(OutOfTimeError, TooManyCandidatesError):
            self._reasoner = Reasoner(puzzle, deadline, right)

    def why(self, wrong: Sequence[Patch], walls: Sequence[Wall] = ()) -> Stage:
        """For one mistake, or for things that are each fine but not together."""
        count = len(wrong) + len(walls)
        blank = Stage("why", say("title.why"), "", fault_marks(wrong, walls), where_drawn(wrong, walls))
        stage = self._broken_rule(blank, wrong[0]) if count == len(wrong) == 1 else None
        with suppress(OutOfTimeError):
            self._deadline.check()
            stage = stage or self._overlap(blank, wrong) or self._dead_end(blank, wrong, walls)
        return stage or replace(blank, text=say("hint.with-it-unargued", count=count))

    def _clues(self, patch: Patch) -> list[Clue]:
        return [clue for clue in self._puzzle.clues if patch.holds(*clue.cell)]

    def _broken_rule(self, blank: Stage, patch: Patch) -> Stage | None:
        rule, held = self._puzzle.rule, self._clues(patch)
        if len(held) > 1:
            return _saying(blank, say("hint.several-clues", count=len(held)), *(_on("blocker", c) for c in held))
        if not held or patch.suits(clue := held[0], rule):
            return None
        name, number = content_name(clue.content), patch.number(rule)
        if clue.number is None or clue.number == number:
            text = say(f"hint.wrong-shape.{clue.shape}", clue=name)
        elif rule == "difference":
            text = say("hint.wrong-difference", difference=number, clue=name, number=clue.number)
        elif number > clue.number:
            return _saying(blank, say("hint.too-many-cells", count=number, clue=name), _on("clue", clue))
        else:
            text = say("hint.too-few-cells", count=number, clue=name)
        growing = None  # why that does not help
        with suppress(OutOfTimeError):
            growing = self._overlap(blank, [patch]) or self._dead_end(blank, [patch], ())
        cases = (as_case(growing, growing.title),) if growing else ()
        return replace(_saying(blank, text, _on("clue", clue)), cases=cases)

    def _overlap(self, blank: Stage, wrong: Sequence[Patch]) -> Stage | None:
        """Rectangles that share a cell must end up in one patch, which two clues, or a finished patch, forbid."""
        for (one, _), (other, may_grow) in combinations([*(Drawn(p, True) for p in wrong), *self._right], 2):
            if one not in wrong:
                break
            if one.gap(other) == 0 and (not may_grow or len({*self._clues(one), *self._clues(other)}) > 1):
                cell = max(one.top, other.top), max(one.left, other.left)
                text = say("hint.shares-a-cell") if may_grow else say("hint.takes-a-cell")
                stage = _saying(blank, text, Mark("target", Patch(*cell, 1, 1)))
                marked = say("where.marked", count=1, cells=cell_name(*cell))
                return replace(stage, where=sentences(blank.where, marked))
        return None

    def _as_meant(self, patch: Patch, others: Sequence[Patch]) -> Drawn:
        """A rectangle that suits its clue is a finished patch to the player, and is argued against as one."""
        held, alone = self._clues(patch), all(patch.gap(other) for other in others if other != patch)
        return Drawn(patch, may_grow=not (held and alone and patch.suits(held[0], self._puzzle.rule)))

    def _dead_end(self, blank: Stage, wrong: Sequence[Patch], walls: Sequence[Wall]) -> Stage | None:
        if (reasoner := self._reasoner) is None:
            return None
        known, count = reasoner.known.trial(), len(blank.marks)
        drawn = [*wrong, *(patch for patch, _ in self._right)]
        reasoner.suppose(known, [*walls, *(self._as_meant(patch, drawn) for patch in wrong)])
        if not (chains := refutations(known, self._deadline)):
            return None

        def to_look_at(chain: Plan) -> int:
            """A stranded cell has its nearest rival too."""
            return reasoner.examiner.of_chain(known, chain).cells.bit_count() + (chain[-1].kind == "no-cover")

        if len(chain := min(chains, key=to_look_at)) > LONG_CHAIN:
            chain = known.pockets()[:1] or chain
        sequel = reasoner.narrator.sequel(known, chain, blank.marks)
        drawn_as = "it" if count == 1 else "them"
        if not sequel.cases:
            text = sentences(say(f"hint.ends-with.{drawn_as}.{sequel.end.kind}", **sequel.fields), sequel.detail)
        elif any(fact.chain for fact in chain):
            text = sentences(say("hint.with-it-fails", count=count), say("hint.long-proof", count=len(sequel.cases)))
            sequel = sequel._replace(marks=blank.marks, where=[])
        else:
            text = sequel.text(say(f"hint.forced-with.{drawn_as}", count=len(sequel.reasons)))
        where, cases = sentences(blank.where, *sequel.where), sequel.cases
        return focused(Stage("why", blank.title, text, sequel.marks, where, cases=cases, argument=sequel.technique))


def fault_marks(patches: Sequence[Patch], walls: Sequence[Wall]) -> tuple[Mark, ...]:
    return *(Mark("mistake", patch) for patch in patches), *(Mark("wall", wall.across) for wall in walls)


def _saying(blank: Stage, text: str, *marks: Mark) -> Stage:
    """It breaks a rule, so it was no place for its clue."""
    return replace(blank, text=text, marks=(*blank.marks, *marks), argument=TECHNIQUES["fit"])


def _on(kind: MarkKind, clue: Clue) -> Mark:
    return Mark(kind, Patch(*clue.cell, 1, 1))
