"""A job is some runs in one process. What it holds never depends on the number of workers."""

from dataclasses import dataclass, field

from pacproof.testing.adapters.subject import Subject
from pacproof.testing.engine.clock import Clock, OutOfTime
from pacproof.testing.engine.evidence import SequentialTest
from pacproof.testing.engine.faults import Fault, Violation
from pacproof.testing.engine.runs import Rules, Runner, Tally, Trial


@dataclass(frozen=True)
class Job:
    """Up to `runs` passes over the trials, or until `test` decides about the last of them.

    Taking the trials in turn exposes a learner that keeps state from one call to the next.
    """

    subject: Subject
    rules: Rules
    trials: tuple[Trial, ...]
    runs: int
    deadline: float
    test: SequentialTest | None = None
    loud: bool = False  # pass what the learner prints to standard error

    @property
    def adaptive(self) -> bool:
        return self.trials[0].samples is None


@dataclass
class Report:
    """`at` is the trial that was running when the job ended."""

    tallies: list[Tally] = field(default_factory=list)
    seeds: list[int] = field(default_factory=list)
    at: int = 0
    fault: Fault | None = None
    decision: bool | None = None
    stalled: bool = False  # a hypothesis did not halt, so going on would be slow
    cut: float | None = None  # the budget ended in a call that had lasted this long
    learner_seconds: float = 0.0


def perform(job: Job, clock: Clock) -> Report:
    learn = job.subject.opened(job.adaptive)
    runners = [Runner(learn, trial, job.rules, clock) for trial in job.trials]
    report = Report([runner.tally for runner in runners])
    clock.start()
    try:
        _take_turns(job, runners, clock, report)
    except Violation as violation:
        report.fault = violation.fault
    except OutOfTime as late:
        report.cut = late.seconds
    report.at, report.learner_seconds = clock.trial.value, clock.spent
    return report


def _take_turns(job: Job, runners: list[Runner], clock: Clock, report: Report) -> None:
    watched = report.tallies[-1]
    for _ in range(job.runs):
        for clock.trial.value, runner in enumerate(runners):
            if runner.run().stalled and job.test is None:
                report.stalled = True
                return
        if job.test is not None:
            report.decision = job.test.decision(watched.failures, watched.runs)
            if report.decision is not None:
                return
