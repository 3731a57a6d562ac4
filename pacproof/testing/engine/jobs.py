"""A job is some runs in one process. What it holds never depends on the number of workers."""

import os
import time
from dataclasses import dataclass, field
from typing import Any

from pacproof.runtime.supervisor import PastDeadline, Stopwatch, mark
from pacproof.testing.adapters.subject import Pickled, Subject
from pacproof.testing.engine.evidence import Evidence, SequentialTest, is_cleared
from pacproof.testing.engine.runs import Tally
from pacproof.testing.faults import Fault, Violation, described
from pacproof.testing.promise import Promise, Run, Trial

_WORTH_FOLLOWING = 3.0  # log evidence that keeps a confirmation going past its share of the time


@dataclass(frozen=True)
class Job:
    """Up to `runs` passes over the trials, or until `test` decides about the last of them.

    Taking the trials in turn exposes code that keeps state from one call to the next.
    """

    subject: Subject
    promise: Pickled
    trials: tuple[Trial[Any], ...]
    runs: int
    deadline: float
    test: SequentialTest | None = None
    share_ends: float | None = None  # from then on, weak evidence is not followed
    must_clear: bool = False  # unless the runs so far are too few for a pass
    loud: bool = False  # pass what the code prints to standard error


@dataclass(frozen=True)
class Cost:
    """Of runs that ended by themselves. Times are seconds for one call: their sum, and the longest."""

    runs: int = 0
    wall: float = 0.0
    longest_wall: float = 0.0
    cpu: float = 0.0  # of this process alone
    longest_cpu: float = 0.0
    most_draws: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.runs + other.runs,
            self.wall + other.wall,
            max(self.longest_wall, other.longest_wall),
            self.cpu + other.cpu,
            max(self.longest_cpu, other.longest_cpu),
            max(self.most_draws, other.most_draws),
        )


@dataclass
class Report:
    """`at` is the trial that was running when the job ended."""

    tallies: list[Tally] = field(default_factory=list)
    costs: list[Cost] = field(default_factory=list)
    seeds: list[int] = field(default_factory=list)
    at: int = 0
    fault: Fault | None = None
    decision: bool | None = None
    stalled: bool = False  # an answer did not come, so going on would be slow
    cut: float | None = None  # the budget ended in a call that had lasted this long
    code_seconds: float = 0.0
    started_processes: bool = False


def perform(job: Job) -> Report:
    report = Report([Tally() for _ in job.trials], [Cost() for _ in job.trials])
    stopwatch = Stopwatch()
    try:
        _take_turns(job, stopwatch, report)
    except Violation as violation:
        report.fault = violation.fault
    except SystemExit as error:
        report.fault = Fault("exits", f"it exits the process: {described(error)}")
    except KeyboardInterrupt as error:
        report.fault = Fault("raises", f"it raised {described(error)}")
    except PastDeadline as late:
        report.cut = late.seconds
    report.code_seconds, report.started_processes = stopwatch.spent, _started_processes()
    return report


def _started_processes() -> bool:
    """Only for the end of a job, since it may take a child's exit status from the code."""
    import resource

    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0
    return True


def _take_turns(job: Job, stopwatch: Stopwatch, report: Report) -> None:
    promise: Promise[Any] = job.promise.opened()
    code = promise.adapted(job.subject.opened(), job.subject.name)
    runners = [promise.runner(code, trial, stopwatch) for trial in job.trials]
    certain = [promise.allowed(trial.instance) == 0 for trial in job.trials]
    evidence = Evidence(job.test) if job.test else None
    for _ in range(job.runs):
        for report.at, runner in enumerate(runners):
            mark(report.at)
            wall, cpu = stopwatch.spent, time.process_time()
            run: Run = runner()
            if run.loss > 0 and certain[report.at]:
                raise Violation("error", run.detail or "it lost where the promise allows no loss")
            report.tallies[report.at].count(run)
            if not run.stalled:
                wall, cpu = (stopwatch.spent - wall) / run.calls, (time.process_time() - cpu) / run.calls
                report.costs[report.at] += Cost(1, wall, wall, cpu, cpu, run.draws)
            elif evidence is None:
                report.stalled = True
                return
        if evidence is not None:
            report.decision = evidence.after(float(run.loss))
            if report.decision is not None or _has_had_its_share(job, evidence, report.tallies[-1]):
                return


def _has_had_its_share(job: Job, evidence: Evidence, tally: Tally) -> bool:
    if job.share_ends is None or time.time() < job.share_ends or evidence.log_stake > _WORTH_FOLLOWING:
        return False
    assert job.test is not None
    return not job.must_clear or is_cleared(job.test.null, tally.loss, tally.runs)
