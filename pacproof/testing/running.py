"""Opening a harness for a test, with a user's own class or promise under the limits of a learner."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from functools import partial

from pacproof.results import Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_IMPORT_SECONDS
from pacproof.runtime.supervisor import Stopped, supervise, watch_cpu
from pacproof.runtime.workers import open_workers
from pacproof.testing.adapters.subject import Subject, name_of
from pacproof.testing.engine.harness import Harness
from pacproof.testing.faults import described
from pacproof.testing.outcome import Outcome
from pacproof.testing.spec import Spec


def with_harness(
    test: Callable[[Harness], Result],
    code: object,
    spec: Spec,
    seed: int,
    jobs: int | None,
    cluster: str | None,
) -> Result:
    if not hasattr(os, "fork"):
        raise InputError("testing code needs a system with fork, such as Linux, macOS or WSL")
    run = partial(_run, test, code, spec, seed, jobs, cluster)
    if not spec.is_users_own:
        return run()

    def work(send: Callable[[Result], None]) -> None:
        try:
            send(run())
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"{spec.tested.name} led to {described(error)}") from None

    started = time.time()
    with closing(supervise(work, started + 2 * MAX_IMPORT_SECONDS, start_method="fork")) as messages:
        message = next(messages)
    return _cut_short(message, code, spec, time.time() - started) if isinstance(message, Stopped) else message


def _run(
    test: Callable[[Harness], Result],
    code: object,
    spec: Spec,
    seed: int,
    jobs: int | None,
    cluster: str | None,
) -> Result:
    with closing(open_workers(jobs, cluster)) as workers, redirect_stdout(sys.stderr):
        try:
            return test(
                Harness(Subject.of(code, forked=workers.forked), spec.tested, spec.budget, workers, seed)
            )
        finally:
            watch_cpu(0)


def _cut_short(stop: Stopped, code: object, spec: Spec, seconds: float) -> Result:
    promise, name = spec.tested, code.name if isinstance(code, Subject) else name_of(code)
    if stop.why == "died":
        raise InputError(f"the code of {promise.name} ended its process, with exit code {stop.code}")
    limit = (
        f"fit_seconds = {spec.fit_seconds:g}" if stop.why == "limit" else f"the budget of {spec.budget:g} s"
    )
    reason = f"the code of {promise.name} did not return within {limit}, so {name} was not judged"
    outcome = Outcome(reason, name, spec.title, promise.name, promise.eps, promise.delta, 0, 0, [], 0.0)
    return Result(
        name,
        Verdict.UNKNOWN,
        "empirical",
        f"on {spec.title}",
        seconds=seconds,
        notes=(reason,),
        details=(outcome,),
    )
