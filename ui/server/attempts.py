"""Times each attempt at a puzzle of the atlas (a chart) by the server's own clock."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from patchlens.solver.checker import broken_rule
from patchlens.solver.errors import InputError
from patchlens.solver.model import Patch
from patchlens.ui.handlers.library import chart_puzzles
from patchlens.words.messages import say

LONGEST_SECONDS = 24 * 60 * 60
MOST_OPEN = 50_000  # beyond this the oldest attempt is forgotten, and cannot set a record


class Finish(NamedTuple):
    chart: str
    milliseconds: int


class Attempt(NamedTuple):
    chart: str
    started: float
    ended: float | None = None


class Attempts:
    """The open attempts. They are kept in memory, so one that outlives a restart cannot set a record."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock  # wall time, as a monotonic clock stops while a laptop sleeps
        self._open: dict[str, Attempt] = {}
        self._lock = threading.Lock()

    def start(self, chart: str) -> str:
        if chart not in chart_puzzles():
            raise InputError("bad-request", say("server.no-such-chart"))
        attempt = secrets.token_urlsafe(18)
        with self._lock:
            self._open[attempt] = Attempt(chart, self._clock())
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]
        return attempt

    def withdraw(self, attempt: str) -> None:
        with self._lock:
            self._open.pop(attempt, None)

    def finish(self, attempt: str, patches: Sequence[Patch]) -> Finish | None:
        """The attempt's time, or None unless it is open, under a day old, and these patches solve its chart.

        A win that is sent again, because its answer was lost, keeps its first time.
        """
        with self._lock:
            if attempt not in self._open:
                return None
            chart, started, ended = self._open[attempt]
            if broken_rule(chart_puzzles()[chart], patches):
                return None
            ended = ended or self._clock()
            self._open[attempt] = Attempt(chart, started, ended)
        seconds = ended - started
        return Finish(chart, round(1000 * seconds)) if 0 < seconds < LONGEST_SECONDS else None
