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
AT_ONCE = 2  # slow jobs; the SAT solver and OpenCV release the lock, so a second one is of use


class Turns:
    def __init__(self) -> None:
        self._used: dict[Deadline, float] = {}
        self._changed = threading.Condition()

    @contextmanager
    def taken(self, deadline: Deadline) -> Iterator[Deadline]:
        """That deadline, made to wait for this thread's turn."""
        try:
            yield _Yielding(self, deadline)
        finally:
            with self._changed:
                self._used.pop(deadline, None)
                self._changed.notify_all()

    def wait(self, deadline: Deadline, used: float) -> None:
        """Until it is the turn of the job with this deadline, or the deadline has passed."""
        with self._changed:
            self._used[deadline] = used
            self._changed.notify_all()
            while not deadline.passed and deadline not in heapq.nsmallest(AT_ONCE, self._used, self._used.__getitem__):
                self._changed.wait(0.25)


class _Yielding(Deadline):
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
