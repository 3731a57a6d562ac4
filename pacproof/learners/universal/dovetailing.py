"""Theorem 2's learner: thread i checks h_i on x_1, ..., x_m(i), and the first thread to finish wins.

Lemma 3 covers every program at once, so the guarantee holds under any schedule. To halt, the learner needs
only that every live thread gets infinitely many steps.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple, TypeAlias

from pacproof.learners.universal.enumeration import ALL_PROGRAMS
from pacproof.learners.universal.formulas import Number
from pacproof.learners.universal.programs import RUNNING, Program, Run
from pacproof.learners.universal.sampling import Oracle
from pacproof.learners.universal.search import Learned, Search, Watcher
from pacproof.runtime.budget import UNLIMITED, Budget

FIRST_ALLOWANCE = 32


class State(StrEnum):
    RUNNING = "running"  # in the middle of a check
    PASSED = "passed"  # has just passed a check, and has more to do
    FAILED = "failed"
    FINISHED = "finished"


class Thread:
    __slots__ = ("_run", "_search", "index", "passed", "program")

    def __init__(self, search: Search, index: int, program: Program) -> None:
        self._search, self.index, self.program, self.passed = search, index, program, 0
        self._run: Run | None = None
        search.live += 1

    def advance(self, steps: float) -> State:
        """Work on the current check for at most this many steps."""
        bits, label = self._search.example(self.passed)
        self._run = self._run or self.program.run(bits)
        answer = self._search.resume(self._run, steps)
        if answer is RUNNING:
            return State.RUNNING
        if answer != label:
            self._search.live -= 1
            return State.FAILED
        self._run, self.passed = None, self.passed + 1
        return State.FINISHED if self._search.is_enough(self.index, self.passed) else State.PASSED

    def pass_checks(self, steps_each: float) -> State:
        """Go on from check to check until one fails or takes more than this many steps."""
        while (state := self.advance(steps_each)) is State.PASSED:
            pass
        return state


class Turn(NamedTuple):
    round: int
    thread: Thread
    state: State


Schedule: TypeAlias = Callable[[Search, Iterable[Program]], Iterator[Turn]]


def triangular(search: Search, programs: Iterable[Program]) -> Iterator[Turn]:
    """The paper's example: round k starts thread k and gives every live thread one step."""
    entries = search.entries(programs, screen=False)
    live: list[Thread] = []
    for k in count(1):
        if (entry := next(entries, None)) and entry.program is not None:
            live.append(Thread(search, entry.number, entry.program))
        if not live:
            return
        waiting, live = live, []
        for thread in waiting:
            state = thread.advance(1)
            yield Turn(k, thread, state)
            if state is not State.FAILED:
                live.append(thread)


def doubling(search: Search, programs: Iterable[Program]) -> Iterator[Turn]:
    """Each round takes one entry of the screened enumeration.

    A thread that starts in round k has its turns in rounds k, 2k, 4k, ..., and its allowance of steps for
    one check doubles each time. A quick right program finishes in its first turn, and one that never halts
    costs steps in inverse proportion to k.
    """
    entries = search.entries(programs)
    waiting: list[tuple[int, int, int, Thread]] = []
    k = 0
    while (entry := next(entries, None)) or waiting:
        k = k + 1 if entry else waiting[0][0]
        if entry and entry.program is not None:
            newcomer = Thread(search, entry.number, entry.program)
            heapq.heappush(waiting, (k, entry.number, FIRST_ALLOWANCE, newcomer))
        while waiting and waiting[0][0] == k:
            _, index, allowance, thread = heapq.heappop(waiting)
            state = thread.pass_checks(allowance)
            yield Turn(k, thread, state)
            if state is State.RUNNING:
                heapq.heappush(waiting, (2 * k, index, 2 * allowance, thread))


def dovetail(
    oracle: Oracle,
    eps: Number,
    delta: Number,
    *,
    programs: Iterable[Program] = ALL_PROGRAMS,
    schedule: Schedule = doubling,
    budget: Budget = UNLIMITED,
    watch: Watcher | None = None,
) -> Learned:
    """Theorem 2's learner, in Definition 1's form. Raises `NotLearned` when the budget runs out."""
    search = Search(oracle, eps, delta, budget, watch)
    return first_to_finish(search, schedule(search, programs))


def first_to_finish(search: Search, turns: Iterable[Turn]) -> Learned:
    for _, thread, state in turns:
        if state is State.FINISHED:
            return search.learned(thread.index, thread.program)
    raise search.exhausted()
