"""How much a search may do."""

import math
import time


class OutOfWork(Exception):
    """The budget ran out before the answer was found."""


class Budget:
    """Units of work, each 1 to 4 microseconds, and perhaps also a limit on this thread's processor time.

    Work is counted, not timed, so a search that only work limits answers the same however busy the machine.
    """

    def __init__(self, work: float, seconds: float = math.inf) -> None:
        self._work = work
        self._deadline = time.thread_time() + seconds
        self.timed = seconds < math.inf
        self._whole: Budget | None = None

    @property
    def left(self) -> float:
        """The work still allowed, or the microseconds if they are fewer."""
        return max(min(self._work, 1e6 * (self._deadline - time.thread_time())), 0.0)

    def spend(self, work: float) -> None:
        self._work -= work
        if self._whole is not None:
            self._whole.spend(work)

    def share(self, fraction: float) -> "Budget":
        """A fraction of what is left. What it spends, this budget spends too."""
        part = Budget(self._work * fraction, (self._deadline - time.thread_time()) * fraction)
        part._whole = self
        return part
