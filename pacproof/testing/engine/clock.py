"""Time limits on a learner's calls, inside the process that runs them."""

import signal
import time
from collections.abc import Callable
from multiprocessing.sharedctypes import RawValue
from typing import Any

from pacproof.testing.engine.faults import Expired


class OutOfTime(BaseException):
    """The whole test's budget ended during a call that had lasted `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class Clock:
    """Interrupts a call at its limit. The parent reads `due` and `trial`, to deal with one that goes on."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.due = RawValue("d", deadline)
        self.trial = RawValue("i", 0)
        self.spent = 0.0  # in the learner's code

    def start(self) -> None:
        def interrupt(*_: object) -> None:
            raise Expired

        signal.signal(signal.SIGALRM, interrupt)

    def call(self, seconds: float, function: Callable[..., Any], *arguments: object) -> Any:
        began = time.time()
        limit = min(seconds, self.deadline - began)
        if limit <= 0:
            raise OutOfTime(0.0)
        self.due.value = min(began + seconds, self.deadline)
        try:
            try:
                signal.setitimer(signal.ITIMER_REAL, limit)
                return function(*arguments)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except Expired:
            if limit < seconds:
                raise OutOfTime(limit) from None
            raise
        finally:
            self.due.value = self.deadline
            self.spent += time.time() - began
