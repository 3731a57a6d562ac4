"""The same workers on a Dask cluster. Dask reruns the tasks of a machine that is lost."""

import logging
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import get_ident
from typing import Any, TypeVar

from pacproof.runtime.errors import InputError
from pacproof.runtime.files import Write, deferring_writes
from pacproof.runtime.workers import LocalWorkers, Lost, Workers

T = TypeVar("T")

PATIENCE_SECONDS = 20
_POLL_SECONDS = 1

# In a Dask worker: the process that each of its threads keeps for each client.
_processes: dict[tuple[str, int], LocalWorkers] = {}


class ClusterWorkers(Workers):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("a cluster needs Dask: pip install 'pacproof[dask]'") from None
        self._address, self._token = address, uuid.uuid4().hex
        try:
            self._client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        if not self._client.nthreads():
            notice = "the Dask cluster at %s has no workers; waiting %d s for one"
            logging.getLogger("pacproof").warning(notice, address, PATIENCE_SECONDS)
        self.count = max(1, sum(self._client.nthreads().values()))

    def close(self) -> None:
        with suppress(OSError):  # a scheduler that has gone has nothing to tidy
            self._client.run(_release, self._token, on_error="ignore")
        self._client.close()

    def _submit(self, task: Callable[[], T], seconds: float) -> Any:
        return self._client.submit(
            _run_in_process, self._token, partial(_with_files, task), seconds, pure=False
        )

    def _outcome(self, future: Any) -> Any:
        while True:
            try:
                outcome = future.result(timeout=_POLL_SECONDS)
                break
            except TimeoutError:
                self._require_a_worker()
            except InputError:
                raise
            except Exception as error:
                return Lost(f"the cluster lost it: {type(error).__name__}: {error}")
        if isinstance(outcome, Lost):
            return outcome
        answer, writes = outcome
        for write in writes:
            write.perform()
        return answer

    def _require_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except (TimeoutError, OSError):
            raise InputError(f"the Dask cluster at {self._address} has no workers") from None


def _with_files(task: Callable[[], T]) -> tuple[T, list[Write]]:
    """What a task writes goes back with its answer, to be written on the user's machine."""
    with deferring_writes() as writes:
        return task(), writes


def _run_in_process(token: str, task: Callable[[], T], seconds: float) -> T | Lost:
    """Dask cannot stop a thread, so each task runs in a process that can be killed at its limit."""
    key = (token, get_ident())
    if key not in _processes:
        _processes[key] = LocalWorkers(1, "spawn")  # a Dask worker has too many threads to fork
    [outcome] = _processes[key].run([task], seconds)
    return outcome


def _release(token: str) -> None:
    for key in [key for key in list(_processes) if key[0] == token]:
        _processes.pop(key).close()
