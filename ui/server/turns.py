"""Keeps quick requests from waiting for slow ones.

No request can be told to be slow before it runs, so each starts at once, in a thread of its own. But threads share one
interpreter lock, and twenty busy ones would starve the next. So a job that has had its first slice of processor time
goes on only while it is among the few that have had least. It waits where it looks at its deadline.
"""

import heapq
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from patchlens.solver.deadline import Deadline

SLICE = 0.05  # seconds of processor time
LAPSE = 1.0  # seconds with no look at its deadline, after which a job counts as stuck and loses its turn
AT_ONCE = 2  # slow jobs; the SAT solver and OpenCV release the lock, so a second one is of use


class Turns:
    def __init__(self) -> None:
        self._used: dict[Deadline, float] = {}
        self._lapses: dict[Deadline, float] = {}
        self._changed = threading.Condition()

    @contextmanager
    def taken(self, deadline: Deadline) -> Iterator[Deadline]:
        """Gives a deadline that ends with this one, and that waits for this thread's turn whenever it is looked at."""
        try:
            yield _TurnTakingDeadline(self, deadline)
        finally:
            with self._changed:
                self._used.pop(deadline, None)
                self._lapses.pop(deadline, None)
                self._changed.notify_all()

    def wait(self, deadline: Deadline, used: float) -> None:
        """Blocks until it is the turn of the job with this deadline, or the deadline has passed."""
        with self._changed:
            self._used[deadline], self._lapses[deadline] = used, math.inf
            self._changed.notify_all()
            while not deadline.passed and deadline not in self._jobs_in_turn():
                self._changed.wait(0.25)
            self._lapses[deadline] = time.monotonic() + LAPSE

    def _jobs_in_turn(self) -> list[Deadline]:
        """The jobs that may run now. A stuck one is left out, as it may need a lock that a waiting one holds."""
        now = time.monotonic()
        return heapq.nsmallest(AT_ONCE, (job for job in self._used if self._lapses[job] > now), self._used.__getitem__)


class _TurnTakingDeadline(Deadline):
    def __init__(self, turns: Turns, deadline: Deadline) -> None:
        super().__init__(math.inf, deadline)
        self._turns, self._deadline = turns, deadline
        self._started = self._resumed = time.thread_time()

    @property
    def passed(self) -> bool:
        if (now := time.thread_time()) - self._resumed > SLICE:
            self._turns.wait(self._deadline, now - self._started)
            self._resumed = time.thread_time()
        return super().passed
