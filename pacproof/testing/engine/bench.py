"""Where a test's runs happen: the workers, the seeds, the budget, and the count of what was done."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial

import numpy as np

from pacproof.classes import Instance
from pacproof.runtime.errors import InputError
from pacproof.runtime.workers import GRACE_SECONDS, Lost, Workers, open_workers
from pacproof.testing.adapters.subject import Parcel, Subject
from pacproof.testing.engine.evidence import SequentialTest, confirmation
from pacproof.testing.engine.faults import described
from pacproof.testing.engine.isolation import prepare, run_isolated
from pacproof.testing.engine.jobs import Job, Report
from pacproof.testing.engine.runs import Rules, Tally, Trial
from pacproof.testing.spec import Spec


@dataclass(frozen=True)
class Case:
    """An instance, and the others that the learner is called on before each of its runs."""

    instance: Instance
    history: tuple[Instance, ...] = ()

    @staticmethod
    def within(group: Sequence[Instance], index: int) -> "Case":
        """One of a group whose members were run in turn."""
        return Case(group[index], (*group[index + 1 :], *group[:index]))


class Bench:
    def __init__(self, subject: Subject, spec: Spec, workers: Workers, seed: int) -> None:
        self.subject, self.spec, self._workers = subject, spec, workers
        self.rng = np.random.default_rng(seed)
        self.started = time.time()
        self.deadline = self.started + spec.budget
        self.fits, self.learner_seconds = 0, 0.0
        self.sample_sizes: set[int] = set()
        self.doubts: list[str] = []  # whatever stands in the way of a pass
        self.loud = False
        self._confirmations = 0
        self._proper = Parcel.of(spec.concepts, workers.forked) if "proper" in spec.require else None

    @property
    def out_of_time(self) -> bool:
        return time.time() >= self.deadline

    def new_seed(self) -> int:
        return int(self.rng.integers(2**53))

    def next_confirmation(self) -> SequentialTest:
        self._confirmations += 1
        return confirmation(float(self.spec.delta), self._confirmations - 1)

    def load(self) -> None:
        loading = [partial(prepare, self.subject, self.spec.adaptive)] * self._workers.count
        for outcome in self._workers.run(loading, self.spec.budget):
            if isinstance(outcome, Lost) and not self.out_of_time:
                raise InputError(f"cannot load {self.subject.name}: {outcome.cause}")

    def survey(self, groups: Iterable[Sequence[Instance]], runs: int, deadline: float) -> Iterator[Report]:
        """A report for each group, in which each instance gets `runs` runs."""
        return self._run([self._job(self.spec, group, self.new_seed(), runs, deadline) for group in groups])

    def attempt(
        self, case: Case, seed: int, length: SequentialTest | int, spec: Spec | None = None
    ) -> Report:
        """Runs of one case in one process, where even a learner with its own generator never repeats."""
        test, runs = (None, length) if isinstance(length, int) else (length, length.max_runs)
        job = self._job(spec or self.spec, (*case.history, case.instance), seed, runs, self.deadline, test)
        [report] = self._run([job])
        return report

    def _job(
        self,
        spec: Spec,
        group: Sequence[Instance],
        seed: int,
        runs: int,
        deadline: float,
        test: SequentialTest | None = None,
    ) -> Job:
        # Counted from the end, so that a case's own runs are the same with any history.
        trials = [Trial(one, spec.sample_size(one), seed + len(group) - 1 - i) for i, one in enumerate(group)]
        self.sample_sizes |= {trial.samples for trial in trials if trial.samples and spec is self.spec}
        rules = Rules(
            spec.exact_eps,
            float(spec.delta),
            spec.guarantee,
            frozenset(spec.require),
            spec.fit_seconds,
            spec.max_draws,
            self._proper,
        )
        return Job(self.subject, rules, tuple(trials), runs, deadline, test, self.loud)

    def _run(self, jobs: list[Job]) -> Iterator[Report]:
        limit = max(0.0, self.deadline - time.time()) + 3 * GRACE_SECONDS
        with closing(self._workers.run([partial(run_isolated, job) for job in jobs], limit)) as outcomes:
            for job, outcome in zip(jobs, outcomes, strict=True):
                if isinstance(outcome, Lost):
                    self.doubts.append(f"some runs gave no result: {outcome.cause}")
                report = Report(cut=0.0) if isinstance(outcome, Lost) else outcome
                report.tallies = report.tallies or [Tally.empty(trial.instance) for trial in job.trials]
                report.seeds = [trial.seed for trial in job.trials]
                self._count(report)
                yield report

    def _count(self, report: Report) -> None:
        self.fits += sum(tally.runs for tally in report.tallies) + (report.fault is not None)
        self.learner_seconds += report.learner_seconds - (report.cut or 0)
        if any(tally.unsettled for tally in report.tallies):
            self.doubts.append("a hypothesis did not halt on more points than there was time to wait for")
        usual = self.learner_seconds / max(1, self.fits)
        if report.cut and report.cut >= max(GRACE_SECONDS, 100 * usual):
            self.doubts.append("the budget ended during a run that was far longer than the others")


@contextmanager
def open_bench(
    learner: object, spec: Spec, seed: int, jobs: int | None, cluster: str | None
) -> Iterator[Bench]:
    """The class's code runs in this process: what it prints goes aside, and what it raises is bad input."""
    if not hasattr(os, "fork"):
        raise InputError("testing a learner needs a system with fork, such as Linux, macOS or WSL")
    with closing(open_workers(jobs, cluster)) as workers, redirect_stdout(sys.stderr):
        bench = Bench(Subject.of(learner, forked=workers.forked), spec, workers, seed)
        bench.load()
        try:
            yield bench
        except Exception as error:
            if isinstance(error, InputError) or type(spec.concepts).__module__.startswith("pacproof."):
                raise
            raise InputError(f"the class {spec.concepts.name} led to {described(error)}") from error
