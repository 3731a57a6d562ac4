"""Running tasks in processes that are killed at a time limit, here or on a cluster."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_WORKER_BYTES

T = TypeVar("T")

# Tasks scheduled ahead of the one awaited: enough to keep workers busy, few enough to keep memory flat.
_LOOKAHEAD = 64
_POLL_SECONDS = 0.5
# Tasks stop by themselves at their time limit. The kill comes this much later, for one that does not.
GRACE_SECONDS = 1.0


@dataclass(frozen=True)
class Lost:
    """A task that gave no answer, and why."""

    cause: str


TIMED_OUT = Lost("stopped at the time limit")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_limited(
    tasks: Iterable[Callable[[], T]], seconds: float, jobs: int, cluster: str | None = None
) -> Iterator[T | Lost]:
    """Each task's outcome, in order. One that overruns or dies is `Lost`, and the others go on."""
    with closing(open_workers(jobs, cluster)) as workers:
        yield from workers.run(tasks, seconds)


def open_workers(jobs: int | None, cluster: str | None = None) -> "Workers":
    """Local processes, or the workers of the Dask scheduler at the address `cluster`."""
    if cluster is None:
        return LocalWorkers(jobs or cores())
    from pacproof.runtime.cluster import ClusterWorkers

    return ClusterWorkers(cluster)


class Workers:
    """Somewhere to run several lists of tasks, one list after another."""

    count: int
    forked = False  # whether a worker starts with this process's modules

    def run(self, tasks: Iterable[Callable[[], T]], seconds: float) -> Generator[T | Lost, None, None]:
        """As `run_limited`. Closing the iterator early cancels the tasks that are left."""
        pending: deque[Any] = deque()
        try:
            for task in tasks:
                pending.append(self._submit(task, seconds))
                if len(pending) > _LOOKAHEAD * self.count:
                    yield self._outcome(pending.popleft())
            while pending:
                yield self._outcome(pending.popleft())
        finally:
            for future in pending:
                future.cancel()

    def close(self) -> None:
        raise NotImplementedError

    def _submit(self, task: Callable[[], T], seconds: float) -> Any:
        raise NotImplementedError

    def _outcome(self, future: Any) -> Any:
        raise NotImplementedError


def process_context(start_method: str | None = None) -> Any:
    """Linux forks unless the program chose otherwise, also from Python 3.14, so a script needs no guard."""
    chosen = start_method or multiprocessing.get_start_method(allow_none=True)
    return multiprocessing.get_context(chosen or ("fork" if sys.platform == "linux" else "spawn"))


@dataclass(frozen=True)
class _Scheduled:
    task: bytes
    seconds: float
    pool: ProcessPool
    future: Future[bytes]

    def cancel(self) -> None:
        self.future.cancel()

    def ends(self) -> bool:
        """Waits. False if the pool breaks, which an idle worker's death does, and may leave it pending."""
        while self.pool.active and not self.future.done():
            wait([self.future], _POLL_SECONDS)
        return self.future.done() and not isinstance(self.future.exception(), BrokenProcessPool)


class LocalWorkers(Workers):
    """Only bytes pass through pebble: most failures to pickle would hang its pool, or break it."""

    def __init__(self, count: int, start_method: str | None = None) -> None:
        allow_children()
        self._context, self._memory = process_context(start_method), memory_limit()
        self.count, self.forked = count, self._context.get_start_method() == "fork"
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPool:
        return ProcessPool(
            max_workers=self.count, context=self._context, initializer=_begin_worker, initargs=[self._memory]
        )

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()

    def _submit(self, task: Callable[[], T], seconds: float) -> _Scheduled:
        try:
            pickled = pickle.dumps(task)
        except Exception as error:
            pickled = pickle.dumps(partial(Lost, _internal(error).cause))
        return self._schedule(pickled, seconds)

    def _schedule(self, task: bytes, seconds: float) -> _Scheduled:
        if not self._pool.active:
            self.close()
            self._pool = self._new_pool()
        return _Scheduled(task, seconds, self._pool, self._pool.schedule(_perform, [task], timeout=seconds))

    def _outcome(self, scheduled: _Scheduled) -> Any:
        if not scheduled.ends():
            scheduled = self._schedule(scheduled.task, scheduled.seconds)
            if not scheduled.ends():
                raise InputError(
                    'worker processes die as they start; a script needs `if __name__ == "__main__":`'
                )
        try:
            return pickle.loads(scheduled.future.result())
        except TimeoutError:
            return TIMED_OUT
        except ProcessExpired as error:
            return Lost(f"its worker died with exit code {error.exitcode}")
        except InputError:
            raise
        except Exception as error:
            return _internal(error)


def memory_limit() -> int:
    """The MiB that a worker may take."""
    setting = os.environ.get("PACPROOF_MEMORY_MIB") or str(MAX_WORKER_BYTES // 2**20)
    if not (setting.isdecimal() and len(setting) < 10 and int(setting) > 0):
        raise InputError(f"PACPROOF_MEMORY_MIB must be a positive whole number, not {setting}")
    return int(setting)


def _limit_memory(mebibytes: int) -> None:
    """Data and not address space, of which threads and runtimes reserve far more than they use."""
    if sys.platform == "linux":
        import resource

        pages = int(Path("/proc/self/statm").read_text().split()[5])
        limits = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = pages * resource.getpagesize() + mebibytes * 2**20
        least = min([wanted, *(limit for limit in limits if limit != resource.RLIM_INFINITY)])
        resource.setrlimit(resource.RLIMIT_DATA, (least, limits[1]))


def _begin_worker(mebibytes: int) -> None:
    with suppress(OSError):
        _limit_memory(mebibytes)
    # Pebble's own handler is in Python, and never runs while a solver holds on.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr  # what users' code prints must not mix with results
    die_with_parent()


def _perform(task: bytes) -> bytes:
    """Pebble would raise a task's SystemExit again in the parent, which would then end in success."""
    try:
        return pickle.dumps(pickle.loads(task)())
    except InputError:
        raise
    except MemoryError:
        lost = Lost(
            f"its worker ran out of memory; PACPROOF_MEMORY_MIB raises the limit of {memory_limit()} MiB"
        )
    except (SystemExit, KeyboardInterrupt) as error:
        lost = Lost(f"its code raised {error!r}")
    except BaseException as error:
        lost = _internal(error)
    return pickle.dumps(lost)


def _internal(error: BaseException) -> Lost:
    return Lost(f"internal error, worth reporting: {type(error).__name__}: {error}")


def die_with_parent(*, whole_group: bool = False) -> None:
    """Have this process, or the process group that it leads, killed when its parent ends in any way."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    victim = -os.getpid() if whole_group else os.getpid()

    def die_when_orphaned() -> None:
        parent.join()
        os.kill(victim, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)

    if sys.platform != "linux":
        threading.Thread(target=die_when_orphaned, daemon=True).start()
        return
    import fcntl

    # The kernel signals when the parent's end of the pipe closes, even if native code holds the GIL.
    fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, victim)
    fcntl.fcntl(parent.sentinel, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    if not parent.is_alive():
        die_when_orphaned()


def allow_children() -> None:
    """Pools mark their processes as daemons, which may start none. Ours cannot be orphaned."""
    multiprocessing.current_process().daemon = False
