"""Each job runs in a new fork of a worker that has loaded the learner but never called it.

So a learner that exits or hangs takes nothing with it, and no job inherits another's state.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
import warnings
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection

from pacproof.runtime.errors import InputError
from pacproof.runtime.workers import GRACE_SECONDS, allow_children, die_with_parent
from pacproof.testing.adapters.subject import Subject
from pacproof.testing.engine.clock import Clock
from pacproof.testing.engine.faults import Fault, described
from pacproof.testing.engine.jobs import Job, Report, perform

_POLL_SECONDS = 0.2


def prepare(subject: Subject, adaptive: bool) -> None:
    """Load the learner in this worker, with standard output out of its reach."""
    os.dup2(2, 1)
    for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")  # the workers already fill the cores
    subject.opened(adaptive)


def run_isolated(job: Job) -> Report:
    prepare(job.subject, job.adaptive)
    allow_children()
    gc.freeze()  # or the fork's collector would touch, and so copy, every page
    context, clock = multiprocessing.get_context("fork"), Clock(job.deadline)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(job, clock, sender), daemon=True)
    with warnings.catch_warnings(action="ignore"):  # Python warns of forking beside idle BLAS threads
        child.start()
    sender.close()
    try:
        while not receiver.poll(_POLL_SECONDS):
            if not child.is_alive() and not receiver.poll():
                raise EOFError
            if time.time() > clock.due.value + GRACE_SECONDS:
                return _overdue(job, clock)
        outcome, imported = receiver.recv()
    except EOFError:
        child.join(GRACE_SECONDS)
        return Report(at=clock.trial.value, fault=Fault("exits", _death(child.exitcode)))
    finally:
        assert child.pid is not None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.join()
        receiver.close()
    if isinstance(outcome, Exception):
        raise outcome
    _import_too(imported)
    report: Report = outcome
    return report


def _serve(job: Job, clock: Clock, sender: Connection) -> None:
    os.setsid()  # a group of its own, so that whatever the learner starts can be killed with it
    die_with_parent(whole_group=True)
    signal.signal(signal.SIGTERM, lambda *_: os.killpg(0, signal.SIGKILL))
    allow_children()
    if not job.loud:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, errors="replace", closefd=False)  # noqa: SIM115
    known = set(sys.modules)
    outcome: Report | InputError
    try:
        outcome = perform(job, clock)
    except Exception as error:  # the learner's own are faults, so this one is the class's
        outcome = (
            error if isinstance(error, InputError) else InputError(f"the class raised {described(error)}")
        )
    sender.send((outcome, [name for name in sys.modules if name not in known]))


def _import_too(modules: list[str]) -> None:
    """What a learner imports on its first call would otherwise be imported again by every fork."""
    for name in modules:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            import_module(name)


def _overdue(job: Job, clock: Clock) -> Report:
    if clock.due.value >= job.deadline:
        return Report(cut=GRACE_SECONDS)
    return Report(
        at=clock.trial.value, fault=Fault("hangs", "it hangs: it did not halt, and had to be killed")
    )


def _death(code: int | None) -> str:
    if code is not None and code < 0:
        return f"it exits the process: killed by signal {-code} ({signal.strsignal(-code)})"
    return f"it exits the process, with status {code}"
