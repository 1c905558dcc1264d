"""One time limit for every stage of a job."""

import math
import time

from patchlens.solver.errors import InputError, quoted
from patchlens.words.messages import say


class OutOfTimeError(Exception):
    """The deadline has passed, or the job was cancelled."""


class Deadline:
    def __init__(self, seconds: float = math.inf, parent: "Deadline | None" = None) -> None:
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
            raise InputError("bad-option", say("option.time-limit", value=quoted(seconds)))
        self._end = time.monotonic() + seconds
        self._parent = parent

    def within(self, seconds: float) -> "Deadline":
        """A deadline for one stage, which ends no later than this one."""
        return Deadline(seconds, self)

    def cancel(self) -> None:
        """May be called from another thread."""
        self._end = -math.inf

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end or (self._parent is not None and self._parent.passed)

    @property
    def seconds_left(self) -> float:
        return min(self._end - time.monotonic(), self._parent.seconds_left if self._parent else math.inf)

    def check(self) -> None:
        if self.passed:
            raise OutOfTimeError

    def spend(self) -> None:
        """The SAT solver has used up one more slice of work."""
        if self._parent is not None:
            self._parent.spend()


class Budget(Deadline):
    """Also ends after so many slices of the SAT solver, and so at the same point on every machine."""

    def __init__(self, slices: int, parent: Deadline) -> None:
        super().__init__(parent=parent)
        self._slices = slices

    def spend(self) -> None:
        self._slices -= 1
        if self._slices <= 0:
            self.cancel()
        super().spend()


class Looks(Deadline):
    """Passes once it has been looked at so many times, or with its parent."""

    def __init__(self, looks: int, parent: Deadline) -> None:
        super().__init__(parent=parent)
        self._looks = looks

    @property
    def passed(self) -> bool:
        self._looks -= 1
        return self._looks < 0 or super().passed
