"""Users' code in a process of its own, where it may print, crash, hang or start more processes.

The time that a call may take is CPU time, so a busy machine, a pause or a sleep never uses it up. The
clock on the wall only ends the whole work, at its deadline.
"""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawValue
from typing import Generic, Literal, TypeVar

import psutil

from pacproof.runtime.errors import InputError
from pacproof.runtime.workers import GRACE_SECONDS, allow_children, die_with_parent, process_context

T = TypeVar("T")

_POLL_SECONDS = 0.2


class OverLimit(BaseException):
    """Raised inside a call that has used its CPU time. The code's `except Exception` does not swallow it."""


class PastDeadline(BaseException):
    """The deadline came during a call that had lasted `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


@dataclass(frozen=True)
class Stopped:
    """The process ended before its work did. `place` is the last one that the work marked."""

    why: Literal["died", "limit", "deadline"]
    place: int
    code: int | None = None


class _Watch:
    """What a supervised process shares with its supervisor."""

    def __init__(self, deadline: float) -> None:
        self.deadline = RawValue("d", deadline)
        self.limit = RawValue("d", 0.0)  # of the call in progress
        self.calls = RawValue("q", 0)
        self.place = RawValue("q", 0)


# Timers and signals belong to a whole process, and so does this.
_watch: _Watch | None = None


def supervise(
    work: Callable[[Callable[[T], None]], None],
    deadline: float,
    *,
    quiet: bool = False,
    start_method: str | None = None,
) -> Generator[T | Stopped, None, None]:
    """Whatever `work(send)` sends, and then `Stopped` unless it returns. Its `InputError` is raised here.

    It prints to standard error, or nowhere if `quiet`. Nothing that it starts outlives this iterator.
    """
    context, watch = process_context(start_method), _Watch(deadline)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(work, watch, sender, quiet))
    allow_children()
    with warnings.catch_warnings(action="ignore"):  # Python warns of forking beside idle BLAS threads
        child.start()
    sender.close()
    meter = _Meter(child.pid, watch)
    try:
        while True:
            if receiver.poll(_POLL_SECONDS):
                if (message := receiver.recv()) is None:
                    return
                if isinstance(message, InputError):
                    raise message
                yield message.content
            elif not child.is_alive() and not receiver.poll():
                raise EOFError
            elif meter.is_over():
                yield Stopped("limit", watch.place.value)
                return
            if time.time() > watch.deadline.value + GRACE_SECONDS and not receiver.poll():
                yield Stopped("deadline", watch.place.value)
                return
    except EOFError:
        child.join(GRACE_SECONDS)
        yield Stopped("died", watch.place.value, child.exitcode)
    finally:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.join()
        receiver.close()


class _Meter:
    """A timer's signal stops neither native code nor other processes, so the supervisor counts too."""

    def __init__(self, pid: int, watch: _Watch) -> None:
        self._pid, self._watch = pid, watch
        self._call, self._before = -1, -1.0

    def is_over(self) -> bool:
        call, limit = self._watch.calls.value, self._watch.limit.value
        if call != self._call or not limit:
            self._call, self._before = call, -1.0
            return False
        try:
            leader = psutil.Process(self._pid)
            used = sum(sum(one.cpu_times()[:4]) for one in (leader, *leader.children(recursive=True)))
        except psutil.Error:
            return False
        if self._before < 0:
            self._before = used
        return bool(used - self._before > limit + _POLL_SECONDS and call == self._watch.calls.value)


@dataclass(frozen=True)
class _Sent(Generic[T]):
    content: T


def _serve(
    work: Callable[[Callable[[T], None]], None], watch: _Watch, sender: Connection, quiet: bool
) -> None:
    global _watch
    _watch = watch
    if sys.platform != "win32":
        os.setsid()  # a group of its own, so that whatever it starts can be killed with it
    die_with_parent(whole_group=sys.platform != "win32")
    allow_children()
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, errors="replace", closefd=False)  # noqa: SIM115
    try:
        work(lambda content: sender.send(_Sent(content)))
    except InputError as error:
        sender.send(error)
    else:
        sender.send(None)


def mark(place: int) -> None:
    """Tell the supervisor where the work is, in case it has to be killed."""
    assert _watch is not None
    _watch.place.value = place


def move_deadline(deadline: float) -> None:
    if _watch is not None:
        _watch.deadline.value = deadline


def watch_cpu(seconds: float) -> None:
    """Have the supervisor kill this process if it uses this much before the next word. 0 is no limit."""
    if _watch is not None:
        _watch.calls.value += 1
        _watch.limit.value = seconds


class Stopwatch:
    """Limits calls in a supervised process, by interrupting them where it can."""

    def __init__(self) -> None:
        assert _watch is not None
        self._deadline: float = _watch.deadline.value
        self._began: float | None = None
        self._seconds = 0.0
        self.spent = 0.0  # on the wall, in calls
        signal.signal(signal.SIGPROF, self._at_limit)
        signal.signal(signal.SIGALRM, self._at_deadline)
        signal.setitimer(signal.ITIMER_REAL, max(self._deadline - time.time(), 1e-3))

    def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """Raises `OverLimit` after `seconds` of CPU time, and `PastDeadline`."""
        began = time.time()
        if began >= self._deadline:
            raise PastDeadline(0.0)
        try:
            self._seconds = seconds
            self.renew()
            return function(*arguments)
        finally:
            self._began = None
            signal.setitimer(signal.ITIMER_PROF, 0)
            watch_cpu(0)
            self.spent += time.time() - began

    def renew(self) -> None:
        """Give the call in progress its whole limit again."""
        self._began = time.time()
        watch_cpu(self._seconds)
        signal.setitimer(signal.ITIMER_PROF, self._seconds)

    def _at_limit(self, *_: object) -> None:
        if self._began is not None:
            raise OverLimit

    def _at_deadline(self, *_: object) -> None:
        if self._began is not None:
            raise PastDeadline(time.time() - self._began)


@contextmanager
def interrupted_after(seconds: float, what: str) -> Iterator[None]:
    """For users' code whose result must stay in this process. Only a main thread can be interrupted."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise OverLimit

    handler, timer = signal.signal(signal.SIGALRM, interrupt), signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except OverLimit:
        raise InputError(f"{what} took longer than the limit of {seconds:g} s") from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
