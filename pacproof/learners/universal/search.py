"""What Theorem 2's and Theorem 4's learners share: the sample, m(i), and the two ways to end."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from pacproof.learners.universal.formulas import Number, accuracy, sample_size
from pacproof.learners.universal.programs import (
    EVALUATION_STEPS,
    RUNNING,
    Entry,
    Example,
    Program,
    Run,
    Screenable,
    Unfinished,
    evaluate,
    resume,
)
from pacproof.learners.universal.sampling import Oracle
from pacproof.runtime.budget import UNLIMITED, Budget

_STEPS_BETWEEN_CLOCK_READINGS = 64
_LARGEST_DRAW = 16  # so that a slow target cannot keep the budget and the progress waiting
_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Progress:
    """How far a search has got. Of the first `reached` programs, all but `live` have been ruled out."""

    reached: int = 0
    live: int = 0
    samples: int = 0
    steps: int = 0


Watcher = Callable[[Progress], None]


class NotLearned(Exception):
    """The learner stopped without a hypothesis."""

    def __init__(self, reason: str, progress: Progress) -> None:
        super().__init__(reason, progress)
        self.reason, self.progress = reason, progress

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class Learned:
    """h_index agreed with the target on `required` = m(index) samples."""

    index: int
    program: Program
    required: int
    progress: Progress

    @property
    def samples(self) -> int:
        """Drawn in all: other programs may have needed more than this one."""
        return self.progress.samples

    def label(self, bits: str, steps: int = EVALUATION_STEPS) -> int | None:
        """The label, or None if the program has not halted after this many steps: it may be partial."""
        return evaluate(self.program, bits, steps)

    def __call__(self, points: Iterable[str]) -> list[int | None]:
        return [self.label(str(bits)) for bits in points]


class Search:
    """One run of a learner. It draws a sample only when programs are about to be checked on it."""

    def __init__(
        self,
        oracle: Oracle,
        eps: Number,
        delta: Number,
        budget: Budget = UNLIMITED,
        watch: Watcher | None = None,
    ) -> None:
        self.eps, self.delta = accuracy(eps, delta)
        self.reached = self.live = self.steps = 0
        self._oracle, self._budget, self._watch = oracle, budget, watch
        self._examples: list[Example] = []
        self._fewest = self.required(1)
        self._next_report = time.monotonic()

    def required(self, index: int) -> int:
        return sample_size(index, self.eps, self.delta)

    def is_enough(self, index: int, passed: int) -> bool:
        # m is monotone, so m(index) is evaluated only for the few programs that get as far as m(1).
        return passed >= self._fewest and passed >= self.required(index)

    def example(self, position: int) -> Example:
        while len(self._examples) <= position:
            points, labels = self._oracle.draw(min(position + 1 - len(self._examples), _LARGEST_DRAW))
            self._examples += zip(map(str, points), map(int, labels), strict=True)
            self.spend(0)
        return self._examples[position]

    def entries(self, programs: Iterable[Program], *, screen: bool = True) -> Iterator[Entry]:
        """The enumeration, screened on the first m(1) samples: every program has to get those right."""
        if screen and isinstance(programs, Screenable):
            self.example(self._fewest - 1)
            entries = programs.screened(self._examples[: self._fewest])
        else:
            entries = (Entry(index, program) for index, program in enumerate(programs, 1))
        for entry in entries:
            self.spend(entry.steps)
            self.reached = entry.number
            yield entry

    def resume(self, run: Run, steps: float) -> int | Unfinished | None:
        """Run a program for at most this many steps, within the budget."""
        answer: int | Unfinished | None = RUNNING
        while answer is RUNNING and steps > 0:
            answer, taken = resume(run, min(steps, _STEPS_BETWEEN_CLOCK_READINGS))
            steps -= taken
            self.spend(taken)
        return answer

    def spend(self, steps: int) -> None:
        self.steps += steps
        now = time.monotonic()
        if self.steps > self._budget.steps:
            raise self.stopped(f"the budget of {self._budget.steps:,} steps ran out")
        if self._budget.left < 0:
            raise self.stopped(f"the budget of {self._budget.seconds:g} s ran out")
        if self._watch and now >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._watch(self.progress)

    @property
    def progress(self) -> Progress:
        return Progress(self.reached, self.live, len(self._examples), self.steps)

    def stopped(self, reason: str) -> NotLearned:
        return NotLearned(reason, self.progress)

    def exhausted(self) -> NotLearned:
        return self.stopped("the enumeration ended, and none of its programs fits the target")

    def learned(self, index: int, program: Program) -> Learned:
        return Learned(index, program, self.required(index), self.progress)
