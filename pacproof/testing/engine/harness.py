"""Where a test's runs happen: the workers, the seeds, the budget, and the count of what was done."""

import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.generation import Choices, Drawn, generate
from pacproof.runtime.limits import MAX_IMPORT_SECONDS
from pacproof.runtime.supervisor import move_deadline, watch_cpu
from pacproof.runtime.workers import GRACE_SECONDS, Lost, Workers
from pacproof.testing.adapters.subject import Pickled, Subject
from pacproof.testing.engine.evidence import SequentialTest, confirmation
from pacproof.testing.engine.isolation import prepare, run_isolated
from pacproof.testing.engine.jobs import Cost, Job, Report
from pacproof.testing.engine.runs import Tally
from pacproof.testing.promise import Promise, Trial

# CPU seconds for the tester's own work between two calls of a user's class or promise.
_OWN_SECONDS = 3.0
_WINDING_UP_SECONDS = 10.0
# A time limit is far beyond other runs if it is this many times their mean, and their longest.
_BEYOND_MEAN, _BEYOND_LONGEST = 50, 3
_COMPARISONS = 8
# The budget must hold this many runs at a size: for a failure rate, or where one run is enough.
_AFFORDABLE_RUNS, _AFFORDABLE_GAMES = 200, 20


@dataclass(frozen=True, eq=False)
class Case:
    """An instance, and the others that the code is called on before each of its runs."""

    instance: Any
    history: tuple[Any, ...] = ()

    @staticmethod
    def within(group: Sequence[Any], index: int) -> "Case":
        """One of a group whose members were run in turn."""
        return Case(group[index], (*group[index + 1 :], *group[:index]))


class Harness:
    """Making one loads the code, and only then starts the budget."""

    def __init__(
        self, subject: Subject, promise: Promise[Any], seconds: float, workers: Workers, seed: int
    ) -> None:
        self.subject, self.promise, self.seconds, self._workers = subject, promise, seconds, workers
        self.rng = np.random.default_rng(seed)
        self.fits, self.code_seconds = 0, 0.0
        self.sizes: set[int] = set()
        self.doubts: list[str] = []  # whatever stands in the way of a pass
        self.timeouts = 0  # that could not be blamed on the code
        self.loud = False
        self._confirmations, self._starts_processes = 0, False
        self._costs: dict[int, Cost] = defaultdict(Cost)
        self._pickled = promise, Pickled.of(promise, workers.forked)
        loading = [partial(prepare, subject, self._pickled[1])] * workers.count
        for outcome in workers.run(loading, MAX_IMPORT_SECONDS):
            if isinstance(outcome, Lost):
                raise InputError(f"cannot load {subject.name}: {outcome.cause}")
        self.started, self.budget = time.time(), Budget(seconds)
        move_deadline(self.started + seconds + _WINDING_UP_SECONDS)
        self.heartbeat()

    @property
    def out_of_time(self) -> bool:
        return self.budget.left <= 0

    @property
    def seconds_a_run(self) -> float:
        return self.code_seconds / max(1, self.fits)

    def heartbeat(self) -> None:
        """Between calls of the class or the promise: each gets the time that the code under test gets."""
        watch_cpu(self.promise.fit_seconds + _OWN_SECONDS)

    def new_seed(self) -> int:
        return int(self.rng.integers(2**53))

    def draw(
        self, count: int, plans: Sequence[Choices] = (), promise: Promise[Any] | None = None
    ) -> list[Drawn[Any]]:
        return generate((promise or self.promise).instances(), count, self.new_seed(), plans, self.heartbeat)

    def next_confirmation(self, allowed: float) -> SequentialTest:
        self._confirmations += 1
        return confirmation(allowed, self._confirmations - 1)

    def survey(
        self, groups: Iterable[Sequence[Any]], runs: int, budget: Budget, promise: Promise[Any] | None = None
    ) -> Generator[Report, None, None]:
        """A report for each group, in which each instance gets `runs` runs."""
        return self._run([self._job(promise, group, self.new_seed(), runs, budget) for group in groups])

    def attempt(
        self,
        case: Case,
        seed: int,
        length: SequentialTest | int,
        promise: Promise[Any] | None = None,
        share: Budget | None = None,
        must_clear: bool = False,
    ) -> Report:
        """Runs of one case in one process, where even code with its own generator never repeats itself."""
        test, runs = (None, length) if isinstance(length, int) else (length, length.max_runs)
        options = {"test": test, "share_ends": share and time.time() + share.left, "must_clear": must_clear}
        [report] = self._run(
            [self._job(promise, (*case.history, case.instance), seed, runs, self.budget, **options)]
        )
        return report

    def is_far_beyond_others(self, instance: Any, cause: str) -> bool:
        """Whether the limit on time, or on draws, dwarfs the code's runs on inputs that are no smaller."""
        limit, size = self.promise.fit_seconds, self.promise.size(instance) or 0
        if self._cost_from(size).runs < _COMPARISONS and not self.out_of_time:
            drawn = [one.value for one in self.draw(8 * _COMPARISONS)]
            others = [[one] for one in drawn if (self.promise.size(one) or 0) >= size][-_COMPARISONS:]
            brief = self.promise.configured(fit_seconds=max(limit / 20, min(limit, 0.5)))
            list(self.survey(others, 1, self.budget, brief))
        cost = self._cost_from(size)
        if cause == "draws":
            return bool(cost.runs) and self.promise.max_draws >= _BEYOND_MEAN * cost.most_draws
        total, longest = cost.cpu, cost.longest_cpu
        if self._starts_processes:  # whose work shows only on the clock
            total, longest = max(total, cost.wall), max(longest, cost.longest_wall)
        return bool(cost.runs) and limit >= max(_BEYOND_MEAN * total / cost.runs, _BEYOND_LONGEST * longest)

    def affords(self, instance: Any) -> bool:
        """Whether runs at this size would leave time for the rest, to judge by the nearest smaller ones."""
        size = self.promise.size(instance) or 0
        measured = sorted(other for other, cost in self._costs.items() if cost.runs and other <= size)
        if not self.promise.chooses_sizes or not measured or size == min(self.sizes, default=size):
            return True
        # The cheapest of a few, so that one unusual run rules nothing out.
        cpu = min(self._costs[other].cpu / self._costs[other].runs / max(other, 1) for other in measured[-3:])
        return cpu * size <= self.seconds / (
            _AFFORDABLE_RUNS if self.promise.allowed(instance) else _AFFORDABLE_GAMES
        )

    def _cost_from(self, size: int) -> Cost:
        return sum((cost for other, cost in self._costs.items() if other >= size), Cost())

    def _job(
        self,
        promise: Promise[Any] | None,
        group: Sequence[Any],
        seed: int,
        runs: int,
        budget: Budget,
        **rest: Any,
    ) -> Job:
        promise = promise or self.promise
        if promise is not self._pickled[0]:
            self._pickled = promise, Pickled.of(promise, self._workers.forked)
        # Counted from the end, so that a case's own runs are the same with any history.
        trials = [Trial(one, promise.size(one), seed + len(group) - 1 - i) for i, one in enumerate(group)]
        deadline = time.time() + budget.left
        return Job(self.subject, self._pickled[1], tuple(trials), runs, deadline, loud=self.loud, **rest)

    def _run(self, jobs: list[Job]) -> Generator[Report, None, None]:
        limit = max(0.0, self.budget.left) + 3 * GRACE_SECONDS
        watch_cpu(0)
        try:
            with closing(self._workers.run([partial(run_isolated, job) for job in jobs], limit)) as outcomes:
                for job, outcome in zip(jobs, outcomes, strict=True):
                    if isinstance(outcome, Lost):
                        self.doubts.append(f"some runs gave no result: {outcome.cause}")
                    report = Report(cut=0.0) if isinstance(outcome, Lost) else outcome
                    report.tallies = report.tallies or [Tally() for _ in job.trials]
                    report.seeds = [trial.seed for trial in job.trials]
                    self._count(job, report)
                    yield report
        finally:
            self.heartbeat()

    def _count(self, job: Job, report: Report) -> None:
        self.fits += sum(tally.calls for tally in report.tallies) + (report.fault is not None)
        self.code_seconds += report.code_seconds - (report.cut or 0)
        self._starts_processes |= report.started_processes
        for trial, cost in zip(job.trials, report.costs, strict=False):
            self._costs[trial.size or 0] += cost
        were_run = [trial for trial, tally in zip(job.trials, report.tallies, strict=True) if tally.runs]
        self.sizes |= {
            trial.size for trial in (*were_run, *job.trials[report.at :][: bool(report.fault)]) if trial.size
        }
        if any(tally.unsettled for tally in report.tallies):
            self.doubts.append("a hypothesis did not halt on more points than there was time to wait for")
        longest = self._cost_from(0).longest_wall
        if report.cut and report.cut >= max(
            GRACE_SECONDS, 100 * self.seconds_a_run, _BEYOND_LONGEST * longest
        ):
            self.doubts.append(
                "the budget ended during a run that was far longer than the others: raise --budget"
            )
