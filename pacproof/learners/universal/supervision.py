"""Learning a target named by the user, in a process of its own: it may print, hang or crash."""

import reprlib
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pacproof.learners.universal.formulas import accuracy
from pacproof.learners.universal.learning import Method, learn
from pacproof.learners.universal.programs import Program
from pacproof.learners.universal.sampling import MixedLengths, is_bits
from pacproof.learners.universal.search import NotLearned, Progress
from pacproof.runtime import supervisor
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.user_code import load, load_function


@dataclass(frozen=True)
class Job:
    """`target`, `distribution` and `programs` are references of the form FILE.py:NAME."""

    target: str
    eps: str
    delta: str
    seed: int
    method: Method
    budget: Budget
    lengths: MixedLengths
    distribution: str | None = None
    programs: str | None = None
    predict: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        accuracy(self.eps, self.delta)
        for bits in self.predict:
            if not is_bits(bits):
                raise InputError(f"cannot predict on {reprlib.repr(bits)}: it is not a string of 0s and 1s")


@dataclass(frozen=True)
class Report:
    """The state of a job. The program and each prediction are None until they are known."""

    progress: Progress = field(default_factory=Progress)
    index: int | None = None
    program: str | None = None
    required: int | None = None
    predictions: dict[str, int | None] = field(default_factory=dict)
    reason: str | None = None  # why it stopped short
    waiting_for: str | None = None  # the user's code that is running

    @property
    def status(self) -> int:
        return 3 if self.program is None or None in self.predictions.values() else 0


def supervise(job: Job) -> Iterator[Report]:
    """Reports as the job goes on. The last one is final, and comes by the time limit."""
    report = Report()
    with closing(supervisor.supervise(partial(_work, job), time.time() + job.budget.left)) as messages:
        for message in messages:
            if isinstance(message, Report):
                yield (report := message)
            elif message.why == "died":
                during = f" while running {report.waiting_for}" if report.waiting_for else ""
                raise InputError(f"the process died with exit code {message.code}{during}")
            else:
                waiting = f" while waiting for {report.waiting_for}" if report.waiting_for else ""
                yield replace(report, reason=f"the budget of {job.budget.seconds:g} s ran out{waiting}")


def _work(job: Job, send: Callable[[Report], None]) -> None:
    try:
        _Worker(job, send).run()
    except Exception as error:
        if isinstance(error, InputError) or job.programs is None:
            raise
        raise InputError(
            f"{job.programs} or a program of it raised {type(error).__name__}: {error}"
        ) from None


def _load_programs(reference: str) -> Iterable[Program]:
    found = load(reference)
    programs = found() if callable(found) else found
    if not isinstance(programs, Iterable):
        raise InputError(f"{reference} is neither a list of programs nor a function that yields them")
    return programs


class _Worker:
    def __init__(self, job: Job, send: Callable[[Report], None]) -> None:
        self._job, self._send, self._report = job, send, Report()

    def run(self) -> None:
        job = self._job
        self._update(waiting_for="the import of your code")
        target = self._watched(job.target, lambda bits: f"the target on {reprlib.repr(bits)}")
        distribution = job.distribution and self._watched(job.distribution, lambda _: "the distribution")
        programs = _load_programs(job.programs) if job.programs else None
        try:
            learned = learn(
                target,
                job.eps,
                job.delta,
                seed=job.seed,
                distribution=distribution or job.lengths,
                programs=programs,
                method=job.method,
                budget=job.budget,
                watch=lambda progress: self._update(progress=progress),
            )
        except NotLearned as stop:
            self._update(progress=stop.progress, reason=stop.reason)
            return
        self._update(
            progress=learned.progress,
            index=learned.index,
            program=str(learned.program),
            required=learned.required,
            predictions=dict.fromkeys(job.predict),
        )
        self._update(predictions={bits: learned.label(bits) for bits in job.predict})

    def _update(self, *, waiting_for: str | None = None, **changes: Any) -> None:
        self._report = replace(self._report, waiting_for=waiting_for, **changes)
        self._send(self._report)

    def _watched(self, reference: str, describe: Callable[[Any], str]) -> Callable[[Any], Any]:
        """The user's function, announcing each call so that a hang or a crash can be blamed on it."""
        function = load_function(reference)

        def call(argument: Any) -> Any:
            self._update(waiting_for=describe(argument))
            answer = function(argument)
            self._update()
            return answer

        return call
