"""The coach: the one next thing to do, from the rectangles that a player has drawn."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from patchlens.solver.allowance import Allowance
from patchlens.solver.candidates import TooManyCandidatesError
from patchlens.solver.coach.cards import cards
from patchlens.solver.coach.grounds import Examiner
from patchlens.solver.coach.knowledge import Fact
from patchlens.solver.coach.mistakes import Critic, fault_marks
from patchlens.solver.coach.narration import ARGUMENTS, Narrator, Step
from patchlens.solver.coach.reasoner import Reasoner
from patchlens.solver.coach.stages import Mark, Stage
from patchlens.solver.coach.work_verdict import Misshape, lone_walls, misshapes, summary
from patchlens.solver.deadline import Deadline, OutOfTimeError
from patchlens.solver.model import Json, Patch, Puzzle, Wall
from patchlens.solver.phrases import block_name, cell_name, where_drawn
from patchlens.solver.position import Witnesses, with_position, without_solution
from patchlens.solver.result import Result
from patchlens.solver.solutions import FASTEST, Drawn, Solution, Stroke, needless_singles, solutions
from patchlens.words.messages import id_of, say, sentences, sentences_of, worded

State = Literal["mistake", "conflict", "next", "finished", "unsolvable", "undecided"]

THINKING_WORK = 1_000_000  # units of an `Allowance` spent on an argument; after that the hint does without one
MOST_NAMED = 3  # mistakes that a stage's text spells out; its marks and `where` have them all


@dataclass(frozen=True)
class Hint:
    result: Result  # the verdict on the clues and on the position, with no solution in it
    state: State
    stages: tuple[Stage, ...]
    steps: tuple[Step, ...] = ()  # up to and including the next patch

    @property
    def argument(self) -> str | None:
        """The hardest technique of the steps, or of the reasons against a mistake. None where there is no argument."""
        used = {stage.argument for stage in self.stages} | {step.technique for step in self.steps}
        return next((technique for technique in reversed(ARGUMENTS) if technique in used), None)

    def picture(self, format: str = "png", *, stage: int = -1) -> bytes:
        """The player's position with the marks of one of the `stages`, as PNG or SVG."""
        from patchlens.render.pictures import hint_picture  # noqa: PLC0415 - it imports this module

        return hint_picture(self, format, stage)

    def _repr_html_(self) -> str | None:
        from patchlens.render.pictures import hint_html  # noqa: PLC0415

        return hint_html(self)

    def __str__(self) -> str:
        """The text of each stage, on a line of its own."""
        return "\n".join(worded(stage.text) for stage in self.stages)

    def __repr__(self) -> str:
        return f"<Hint {self.state}, stages={len(self.stages)}: {self.stages[0].text}>"

    def to_dict(self) -> Json:
        steps, stages = [step.to_dict() for step in self.steps], [stage.to_dict() for stage in self.stages]
        return self.result.to_dict() | {"state": self.state, "steps": steps, "stages": stages}


def coach(result: Result, played: Sequence[Patch], deadline: Deadline, *, own: bool = True) -> Hint:
    """The hint for a puzzle with this verdict, and with the result's loose walls and unread marks.

    The rectangles lie on the board, the player's latest last.


    Unless the position is the player's `own`, as after hints have changed it, its next patch comes with no praise.
    """
    result = with_position(result, played, deadline, walls=result.walls, unread=result.unread_marks)
    return replace(_hint(result, deadline, own=own), result=without_solution(result))


def _hint(result: Result, deadline: Deadline, *, own: bool) -> Hint:
    if result.status == "none":
        return Hint(result, "unsolvable", (Stage("verdict", say("title.unsolvable"), say("hint.unsolvable")),))
    if (puzzle := result.puzzle) is None or not result.patches:
        return _undecided(result, result.message if puzzle is None else say("hint.undecided"))
    if result.mistakes or result.stray_walls:
        return _mistakes(result, puzzle, deadline)
    witnesses = Witnesses(result, deadline)
    try:
        if not (settled := witnesses.settled(result.played, result.walls)):
            strokes: list[Stroke] = [*result.walls, *(Drawn(patch, may_grow=True) for patch in result.played)]
            return _conflict(result, puzzle, _fewest_at_odds(strokes, witnesses), deadline)
    except OutOfTimeError:
        return _undecided(result, say("work.not-judged"))
    drawn, solution = settled
    if set(solution) <= set(result.played):
        return _finished(result, solution)
    return _next(result, puzzle, drawn, _steps(result, puzzle, drawn, solution, deadline), own=own)


def _thinking(puzzle: Puzzle, deadline: Deadline) -> Deadline:
    return Allowance(puzzle).of(THINKING_WORK, deadline)


def _verdict(result: Result, growing: Sequence[Patch] = ()) -> Stage:
    marks = [Mark("unread", Patch(*cell, 1, 1)) for cell in result.unread_marks]
    marks += [Mark("unfinished", patch) for patch in growing]
    title, text = summary(result)
    if growing and "work.growing" not in map(id_of, sentences_of(text)):
        text = sentences(text, say("work.growing", count=len(growing)))
    return Stage("verdict", title, text, tuple(marks), where_drawn(growing))


def _undecided(result: Result, text: str) -> Hint:
    return Hint(result, "undecided", (Stage("verdict", say("title.undecided"), text),))


def _removal(text: str, patches: tuple[Patch, ...], walls: tuple[Wall, ...] = ()) -> Stage:
    """What is taken off stays marked, as the player has yet to erase it in their own game."""
    marks = (*(Mark("erased", patch) for patch in patches), *fault_marks((), walls))
    return Stage("remove", say("title.remove"), text, marks, where_drawn(patches, walls), patches, erase=walls)


def _mistakes(result: Result, puzzle: Puzzle, deadline: Deadline) -> Hint:
    wrong, stray, shapes = result.mistakes, result.stray_walls, misshapes(result)
    # Where there are several solutions, the other rectangles may be at odds with each other, and prove nothing.
    others = [patch for patch in result.played if patch not in wrong and result.status == "unique"]
    right = [Drawn(patch, patch in result.unfinished) for patch in others]
    critic = Critic(puzzle, right, _thinking(puzzle, deadline))
    # A rectangle that would only need to grow is wrong by the lines that hold it back, so the argument is against one.
    held = {patch: _lines_that_hold(patch, result) for patch in wrong}
    holding = sorted({wall for patch in wrong for wall in patch.outline()}.intersection(result.walls))
    marks, named = fault_marks(wrong, stray), where_drawn(wrong, stray)
    which = _each_is_wrong(wrong, stray) if len(marks) <= MOST_NAMED else say("hint.wrong-many", count=len(marks))
    stages = (
        _verdict(result),
        Stage("which", say("title.which-patch" if wrong else "title.which-line"), which, marks, named),
        *(critic.why([], held[patch][:1]) if held[patch] else critic.why([patch]) for patch in wrong),
        *map(_no_rectangle, shapes),
        *(critic.why([], [wall]) for wall in lone_walls(result, shapes)[:MOST_NAMED]),
        _removal(
            say("hint.rub-out" if stray or holding else "hint.go-without", count=len(marks)), wrong, (*stray, *holding)
        ),
    )
    return Hint(result, "mistake", stages)


def _each_is_wrong(patches: Sequence[Patch], walls: Sequence[Wall]) -> str:
    lines = (say(f"hint.wrong-line.{side}", cell=cell_name(row, col)) for row, col, side in walls)
    return sentences(*(say("hint.wrong-patch", block=block_name(patch)) for patch in patches), *lines)


def _lines_that_hold(patch: Patch, result: Result) -> list[Wall]:
    """The lines on its outline, if it lies inside a patch of a solution. Else none."""
    inside = any(own.contains(patch) for own in result.patches + result.other_patches)
    return sorted(set(result.walls).intersection(patch.outline())) if inside else []


def _no_rectangle(shape: Misshape) -> Stage:
    marks = (*(Mark("target", Patch(*cell, 1, 1)) for cell in shape.cells), *fault_marks((), shape.walls))
    return Stage("why", say("title.why"), say("hint.no-rectangle"), marks, where_drawn((), shape.walls))


def _fewest_at_odds(strokes: Sequence[Stroke], witnesses: Witnesses) -> list[Stroke]:
    """Strokes that no solution keeps together, though it would without any one of them."""
    needed: list[Stroke] = []

    def at_odds(earliest: int) -> bool:
        return not witnesses.keeping([*strokes[:earliest], *needed])

    count = len(strokes)
    while count := bisect_left(range(count), True, key=at_odds):  # the fewest that fail: their last is needed
        count -= 1
        needed.insert(0, strokes[count])
    return needed


def _conflict(result: Result, puzzle: Puzzle, at_odds: list[Stroke], deadline: Deadline) -> Hint:
    patches = tuple(stroke.patch for stroke in at_odds if isinstance(stroke, Drawn))
    walls = tuple(stroke for stroke in at_odds if isinstance(stroke, Wall))
    remove, erase = ((), walls[-1:]) if walls else (patches[-1:], ())
    which, where = say("hint.not-at-once", count=len(at_odds)), where_drawn(patches, walls)
    if walls:
        advice = say(f"hint.line-must-go.{walls[-1].side}", cell=cell_name(*walls[-1][:2]))
    else:
        advice = say("hint.patch-must-go", block=block_name(patches[-1]))
    stages = (
        _verdict(result),
        Stage("which", say("title.which-of-them"), which, fault_marks(patches, walls), where),
        Critic(puzzle, (), _thinking(puzzle, deadline)).why(patches, walls),
        _removal(advice, remove, erase),
    )
    return Hint(result, "conflict", stages)


def _finished(result: Result, solution: Solution) -> Hint:
    spare = tuple(patch for patch in result.played if patch not in solution)
    return Hint(
        result, "finished", (_verdict(result), *([_removal(say("hint.take-off-spare"), spare)] if spare else []))
    )


def _steps(result: Result, puzzle: Puzzle, drawn: list[Drawn], solution: Solution, deadline: Deadline) -> list[Step]:
    thinking, endings, unique = _thinking(puzzle, deadline), [solution], result.status == "unique"
    with suppress(OutOfTimeError, TooManyCandidatesError):
        if not unique:
            endings = sorted(
                solutions(puzzle, thinking, FASTEST, [*drawn, *result.walls]), key=lambda s: needless_singles(puzzle, s)
            )
            unique = len(endings) == 1
        reasoner = Reasoner(puzzle, thinking, drawn)
        possible = {reasoner.board.mask(patch) for ending in endings for patch in ending}
        if steps := reasoner.advance(possible, unique=unique, briefly=True):
            return steps
    last = drawn[-1].patch if drawn else endings[0][0]
    patch = min((patch for patch in endings[0] if patch not in result.played), key=last.gap)
    clue = next(index for index, clue in enumerate(puzzle.clues) if patch.holds(*clue.cell))
    examiner = Examiner(puzzle)
    fact = Fact("searched" if unique else "chosen", clue, examiner.board.mask(patch))
    return [Narrator(examiner).unargued(fact)]


def _next(result: Result, puzzle: Puzzle, drawn: list[Drawn], steps: list[Step], *, own: bool) -> Hint:
    """One look, the reasons, and the patch, which replaces the rectangles that grow into it."""
    finished = [patch for patch, may_grow in drawn if not may_grow]
    growing = [patch for patch, may_grow in drawn if may_grow and not any(p.contains(patch) for p in finished)]
    look, *reasons, place = cards(steps, puzzle)
    opening = []
    if own and (growing or result.work == "unsure"):
        opening.append(_verdict(result, growing))
    elif own and result.work != "untouched":
        look = replace(look, text=sentences(summary(result).text, look.text))
    outgrown = tuple(patch for patch in growing if place.place and place.place.contains(patch))
    return Hint(result, "next", (*opening, look, *reasons, replace(place, remove=outgrown)), tuple(steps))
