"""Each job runs in a new fork of a worker that has loaded the code but never called it.

So code that exits or hangs takes nothing with it, and no job inherits another's state.
"""

import gc
import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from importlib import import_module

from pacproof.runtime.errors import InputError
from pacproof.runtime.garbage import collect_as_usual
from pacproof.runtime.supervisor import Stopped, supervise
from pacproof.runtime.workers import GRACE_SECONDS
from pacproof.testing.adapters.subject import Pickled, Subject
from pacproof.testing.engine.jobs import Job, Report, perform
from pacproof.testing.faults import Fault, described


def prepare(subject: Subject, promise: Pickled) -> None:
    """Load the code in this worker, with standard output out of its reach."""
    os.dup2(2, 1)
    for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")  # the workers already fill the cores
    promise.opened().adapted(subject.opened(), subject.name)


def run_isolated(job: Job) -> Report:
    prepare(job.subject, job.promise)
    gc.freeze()  # or the fork's collector would touch, and so copy, every page
    work = partial(_work, job)
    with closing(supervise(work, job.deadline, quiet=not job.loud, start_method="fork")) as messages:
        message = next(messages)
    if isinstance(message, Stopped):
        return _stopped(message)
    report: Report = message[0]
    # What the code imports on its first call would otherwise be imported again by every fork.
    for name in message[1]:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            import_module(name)
    return report


def _work(job: Job, send: Callable[[tuple[Report, list[str]]], None]) -> None:
    collect_as_usual()
    # Only a fork has the code's functions, which may have come in a pickle or from a file's path.
    multiprocessing.set_start_method("fork", force=True)
    known = set(sys.modules)
    try:
        report = perform(job)
    except InputError:
        raise
    except Exception as error:  # the code's own are faults
        raise InputError(f"the class or the promise raised {described(error)}") from None
    send((report, [name for name in sys.modules if name not in known]))


def _stopped(stop: Stopped) -> Report:
    if stop.why == "deadline":
        return Report(cut=GRACE_SECONDS)
    if stop.why == "limit":
        fault = Fault("hangs", "it hangs: it used up its CPU time, and had to be killed")
    elif stop.code is not None and stop.code < 0:
        killer = f"signal {-stop.code} ({signal.strsignal(-stop.code)})"
        fault = Fault("exits", f"it exits the process: killed by {killer}")
    else:
        fault = Fault("exits", f"it exits the process, with status {stop.code}")
    return Report(at=stop.place, fault=fault)
