"""Counted work, which schedules the search so that a busy machine reaches the same verdict as an idle one.

Each kind of step has a fixed price, fitted so that a unit of work is about a CPU second on one x86-64 core.
A function whose results are cached across searches has to be `uncounted` if it charges: the count would
otherwise depend on what the process did before.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from pacproof.kernel.solver import Solver
from pacproof.runtime.budget import Budget

DEFAULT_WORK = 8.0
_MICRO = 1_000_000
_spent = 0  # in millionths of a unit, since whole numbers add up the same from any start
# Z3's resource count can stall on huge numbers. A call is given up after about this much CPU time.
_SECONDS_A_CALL = 2.0


def charge(millionths: int) -> None:
    """Count work done. This never stops anything: `WorkBudget.check` does."""
    global _spent
    _spent += millionths


@contextmanager
def uncounted() -> Iterator[None]:
    global _spent
    before = _spent
    try:
        yield
    finally:
        _spent = before


class OutOfWork(Exception):
    """The work allowed is used up, or the time limit has struck."""


class WorkBudget:
    """The work that one search may do, with a time limit as a backstop."""

    def __init__(self, work: float = DEFAULT_WORK, seconds: float = math.inf) -> None:
        self._start, self._time = _spent, Budget(seconds)
        self._end = self._limit = _spent + round(work * _MICRO)
        self._most = math.inf
        self.timed_out = False
        self._gave_up: dict[tuple[str, str], int] = {}  # Z3's problems, with the resources that it had
        self.cuts = 0  # how many portions have run out
        self._clocks = time.monotonic(), time.process_time()

    @property
    def spent(self) -> float:
        return (_spent - self._start) / _MICRO

    @property
    def left(self) -> float:
        """In the present portion."""
        return (self._limit - _spent) / _MICRO

    @property
    def exhausted(self) -> bool:
        if _spent >= self._limit or _spent >= self._most:
            return True
        self.timed_out = self.timed_out or self._time.left < 0
        return self.timed_out

    def check(self) -> None:
        if self.exhausted:
            raise OutOfWork

    def check_time(self) -> None:
        """For a step of bounded price whose work would be lost if it were cut short."""
        if self._time.left < 0:
            self.timed_out = True
            raise OutOfWork

    def cap(self, work: float) -> None:
        """Allow this much more in all, however often the work is renewed."""
        self._most = _spent + work * _MICRO

    def renew(self, work: float, *, here: float = 0) -> None:
        """Let at least `work` be left in all, and at least `here` of it in the present portion."""
        self._end = max(self._end, _spent + round(work * _MICRO))
        self._limit = max(self._limit, min(self._end, _spent + round(here * _MICRO)))

    @contextmanager
    def portion(self, work: float) -> Iterator[None]:
        """A block that may do this much of the work that is left in all, and ends quietly if it runs out."""
        outer, end = self._limit, self._end
        self._limit = min(end, _spent + round(work * _MICRO))
        try:
            yield
        except (OutOfWork, RecursionError):
            self.cuts += 1
        finally:
            self._limit = self._end if outer == end else outer

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """As `portion`, but within the present portion, whose own end still stops the search."""
        with self.portion(min(work, self.left)):
            yield
        self.check()

    def ask(self, theory: str, problem: str, resources: int) -> str:
        """Z3's answer within that resource limit."""
        self.check()
        if self._gave_up.get((theory, problem), 0) >= resources:
            return "unknown"
        seconds = min(_SECONDS_A_CALL * self._slowness, self._time.left)
        answer = self._solver.ask(theory, problem, resources, seconds)
        used = resources if answer.text == "unknown" else answer.resources
        if answer.text == "unknown":
            self._gave_up[theory, problem] = resources
        # Z3's later resource units cost more, as its numbers grow.
        charge(1200 + len(problem) + used // 2 + min(used**2 // 100_000, used))
        return answer.text

    def release(self) -> None:
        """Free Z3's memory now. A search is full of cycles, which the collector may leave for long."""
        vars(self).pop("_solver", None)

    @property
    def _slowness(self) -> float:
        """Seconds on the clock to a second of CPU time, so far. Z3's timer knows only the clock."""
        wall, cpu = time.monotonic() - self._clocks[0], time.process_time() - self._clocks[1]
        return max(1.0, wall / (cpu + 0.01))

    @cached_property
    def _solver(self) -> Solver:
        return Solver()
