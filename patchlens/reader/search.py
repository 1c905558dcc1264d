"""Which reading of a grid is right? One search, by one cost.

A *hypothesis* is a pose (the extent, the turn and the view), a rule, and the cells that differ from their first guess.
The cheapest one not yet tried goes to the solver, whose verdict adds to its cost, and its neighbours join the queue.
A clean screenshot ends at the first.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count

from patchlens.reader import costs, priors
from patchlens.reader.grid_reading import Reading, interpret
from patchlens.reader.hypothesis import Change, Hypothesis, Trial, changes_of, named
from patchlens.reader.other_games import OtherGame, other_game
from patchlens.reader.poses import other_extents, other_views
from patchlens.solver.deadline import Budget, Deadline
from patchlens.solver.model import Puzzle, Rule
from patchlens.solver.result import Result
from patchlens.solver.rule_guess import rule_costs
from patchlens.solver.verdict import decide
from patchlens.vision import levels
from patchlens.vision.board_odds import BoardOdds
from patchlens.vision.evidence import GridEvidence, Pose
from patchlens.vision.grids import Grid
from patchlens.vision.ink import Ink, ink_of
from patchlens.vision.lazy import lazy
from patchlens.vision.picture import Pixels
from patchlens.vision.views import close_view
from patchlens.vision.wall_odds import with_close_look


@dataclass(frozen=True, eq=False)
class Decision:
    """What the search made of one grid."""

    evidence: GridEvidence
    best: Trial
    first: Hypothesis  # the cheapest by the picture alone
    rivals: list[Trial]  # the others that may be solvable, within the margin, the best first
    settled: bool  # false if the work ran out before all of those were tried
    other: OtherGame  # what else the grid may be

    @property
    def grid(self) -> Grid:
        """Of the best reading."""
        return self.best.hypothesis.reading.grid

    @lazy
    def ink(self) -> Ink | None:
        """None on a screen. Some apps look like print, but their walls are flawless."""
        best = self.best.hypothesis
        if (odds := self.evidence.board(best.pose)).paper < 0:
            return None
        ink = ink_of(self.evidence.picture, self.grid, self._close_view, [clue.cell for clue in best.puzzle.clues])
        walls = odds.walls > levels.CLEAR
        return None if ink.flawless[walls].sum() > levels.PLAINLY * walls.sum() else ink

    @property
    def work_odds(self) -> BoardOdds:
        """What the networks see of the player's work."""
        odds = self.evidence.board(self.best.hypothesis.pose)
        return with_close_look(odds, self._close_view) if self.ink else odds

    @lazy
    def _close_view(self) -> Pixels:
        return close_view(self.evidence.picture, self.grid.to_picture, self.grid.cols, self.grid.rows)

    @property
    def refused(self) -> bool:
        return self.other.cost < self.best.cost


class Search:
    """Good for one run. It raises `OutOfTimeError` rather than let the time change its outcome."""

    def __init__(
        self, evidence: GridEvidence, rule: Rule | None, deadline: Deadline, given: Mapping[Pose, Reading] | None = None
    ) -> None:
        """The `given` readings stand in for those of the evidence alone."""
        self.evidence, self.rule, self.deadline, self._given = evidence, rule, deadline, given or {}
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._serials, self._poses = count(), set[Pose]()
        self._trials: list[Trial] = []
        self._plainest: dict[Rule, Hypothesis] = {}  # the first under each rule
        self._best: Trial | None = None
        self._other = OtherGame(priors.OTHER_GAME)
        self._verdicts: dict[Puzzle, Result] = {}
        self._work = 0
        self._read_before = evidence.cells_read
        self._turns = costs.of_turns(evidence)

    def run(self) -> Decision:
        for turn, cost in enumerate(self._turns):
            self._push(cost, partial(self._push_poses, [Pose(turn=turn)]))
        while self._queue and self._queue[0][0] < self._worth_trying() and not self._spent():
            self.deadline.check()
            heapq.heappop(self._queue)[2]()
        for one in self._plainest.values():  # on a large board, reading it once may use up all the work
            if one.puzzle not in self._verdicts and one.cost < self._worth_trying():
                self._try(one)

        best = self._best
        assert best is not None
        near = best.hypothesis.cost + priors.MARGIN
        plain = [trial.hypothesis for trial in self._trials if not trial.hypothesis.changes]
        first = min((guess for guess in plain if guess.rule == best.hypothesis.rule), key=lambda guess: guess.cost)
        rivals = [t for t in self._trials if t.possible and t.hypothesis.cost < near and not t.hypothesis.unnamed]
        settled = not self._queue or self._queue[0][0] >= best.hypothesis.cost + priors.CELL_MARGIN
        self._queue.clear()  # its steps refer to this search, and would keep the picture in memory
        return Decision(self.evidence, best, first, sorted(rivals, key=lambda trial: trial.cost), settled, self._other)

    def _worth_trying(self) -> float:
        """What costs more than this can neither win nor raise a doubt."""
        if (best := self._best) is None:
            return math.inf
        if self._other.cost < best.cost:
            return self._other.cost
        return max(best.cost, best.hypothesis.cost + priors.MARGIN) if best.possible else best.cost

    def _spent(self) -> bool:
        reading = priors.WORK_OF_READING * (self.evidence.cells_read - self._read_before)
        return self._best is not None and self._work + reading > priors.WORK

    def _push(self, cost: float, step: Callable[[], None]) -> None:
        heapq.heappush(self._queue, (cost, next(self._serials), step))

    def _push_poses(self, poses: Iterable[Pose], expected: float = 0) -> None:
        """`expected` is what their readings will probably add to their cost."""
        for pose in poses:
            if pose not in self._poses:
                self._poses.add(pose)
                cost = self._turns[pose.turn] + costs.of_pose(self.evidence, pose)
                self._push(cost + expected, partial(self._read, pose, cost))

    def _read(self, pose: Pose, cost: float) -> None:
        """The pose's first guesses under each rule, and the poses next to it."""
        reading = self._given.get(pose) or interpret(self.evidence, pose)
        self._work += priors.WORK_OF_WEIGHING * (1 + len(reading.guesses))
        seen, changes = cost + costs.of_reading(reading), changes_of(reading)
        clues, cells = reading.first_clues(levels.PLAINLY), reading.grid.rows * reading.grid.cols
        rules = {self.rule: 0.0} if self.rule else rule_costs(clues, cells, badges=reading.has_badges)
        for rule, of_rule in rules.items():
            plain = Hypothesis(pose, reading, rule, seen + of_rule)
            self._plainest.setdefault(rule, plain)
            self._push(plain.cost, partial(self._vary, plain, changes, ()))
            if self._best is None and plain.cost > priors.OTHER_GAME:  # its turn will not come, but it may be asked for
                self._try(plain)
        turn, marks = self._turns[pose.turn], costs.of_marks(reading)
        if self.evidence.grid.edges:  # where these are plain to see, the other extents are never even listed
            least = turn + costs.least_of_other_extents(self.evidence, pose) + marks
            self._push(least, partial(self._push_poses, other_extents(self.evidence, pose), marks))
        self._push_poses(other_views(pose, reading, likeliest_turn=not turn))

    def _vary(self, plain: Hypothesis, changes: list[Change], picks: tuple[int, ...]) -> None:
        """Tries some of the changes. Adding the next one, or taking it for the last, reaches each set just once."""
        if hypothesis := plain.changed([changes[pick] for pick in picks]):
            self._try(hypothesis)
        if (following := picks[-1] + 1 if picks else 0) < len(changes):
            for kept in (picks[:-1], picks) if picks and hypothesis else (picks[:-1],):
                more = (*kept, following)
                cost = plain.cost + sum(changes[pick].cost for pick in more)
                self._push(cost, partial(self._vary, plain, changes, more))

    def _try(self, hypothesis: Hypothesis) -> None:
        puzzle = hypothesis.puzzle
        if puzzle not in self._verdicts:
            self._verdicts[puzzle] = decide(puzzle, Budget(priors.SLICES, self.deadline))
            self.deadline.check()
        result = self._verdicts[puzzle]
        counted = result.reason == "area-sum"  # which costs little more than listing the clues
        least, clues = priors.WORK_OF_COUNTING
        self._work += least + len(puzzle.clues) // clues if counted else puzzle.rows * puzzle.cols
        trial = Trial(hypothesis, result, hypothesis.cost + costs.of_verdict(self.evidence.grid, hypothesis, result))
        self._trials.append(trial)
        if (trial.possible or not hypothesis.changes) and (self._best is None or trial.cost < self._best.cost):
            self._best, self._other = trial, other_game(hypothesis)
        for numbered in named(hypothesis, result, self.deadline):
            self._push(numbered.cost, partial(self._try, numbered))
