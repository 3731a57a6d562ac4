"""One task's trouble is that task's alone."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import z3

from pacproof.checking import runner
from pacproof.checking.sources import Work
from pacproof.checking.statement import check_statement
from pacproof.language.pac import Loader
from pacproof.results import Options, Verdict, exit_status
from pacproof.runtime.errors import InputError
from pacproof.runtime.workers import TIMED_OUT, LocalWorkers, Lost, run_limited

ANSWER = partial(pow, 2, 5)


def killed():
    os.kill(os.getpid(), signal.SIGKILL)


def solver_with_no_limit():
    """Thirty pigeons in twenty-nine holes."""
    holes = [[z3.Bool(f"p{pigeon}h{hole}") for hole in range(29)] for pigeon in range(30)]
    solver = z3.Solver()
    solver.add([z3.Or(choices) for choices in holes])
    solver.add([z3.Sum([z3.If(x, 1, 0) ** 2 for x in column]) <= 1 for column in zip(*holes, strict=True)])
    while True:
        solver.check()


def deaf_to_signals():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(600)


def throw(error):
    raise error


def unpicklable():
    return lambda: 0


class TooDeepToPickle:
    def __reduce__(self):
        raise RecursionError


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (killed, "its worker died with exit code -9"),
        (partial(sys.exit, 0), "its code raised SystemExit(0)"),
        (partial(throw, KeyboardInterrupt()), "its code raised KeyboardInterrupt()"),
        (partial(throw, MemoryError()), "its worker ran out of memory"),
        (partial(throw, TimeoutError("its own")), "internal error, worth reporting: TimeoutError"),
        (unpicklable, "internal error"),
        (TooDeepToPickle(), "internal error, worth reporting: RecursionError"),
    ],
)
def test_a_task_that_fails_is_lost_and_the_others_answer(task, cause):
    before, lost, after = run_limited([ANSWER, task, ANSWER], 60, 1)
    assert (before, after) == (32, 32)
    assert lost.cause.startswith(cause)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("task", [solver_with_no_limit, deaf_to_signals, partial(os._exit, 0)])
def test_a_task_that_never_answers_is_stopped(task):
    with closing(LocalWorkers(1)) as workers:
        assert [*workers.run([task], 0.5), *workers.run([ANSWER], 60)] == [TIMED_OUT, 32]
    assert multiprocessing.active_children() == []


def test_a_worker_killed_while_idle_costs_nothing():
    with closing(LocalWorkers(1)) as workers:
        [idle] = workers.run([os.getpid], 60)
        os.kill(idle, signal.SIGKILL)
        assert list(workers.run([ANSWER] * 3, 60)) == [32] * 3


def test_bad_input_found_in_a_worker_is_still_bad_input():
    with pytest.raises(InputError, match="no such learner"):
        list(run_limited([partial(throw, InputError("no such learner"))], 60, 1))


def test_what_a_task_prints_stays_out_of_the_results(capfd):
    assert list(run_limited([partial(print, "chatter", flush=True)], 60, 1)) == [None]
    assert capfd.readouterr() == ("", "chatter\n")


PROOFS = """
theorem first show 1 < 2
theorem troubled fix H : class show size(H) >= 0 cited "A book"
theorem user fix H : class show size(H) >= -1 by troubled
theorem last show 2 < 3
"""


def with_trouble(trouble, statement, options):
    return (
        trouble() if statement.id == "troubled" else check_statement(statement, replace(options, timeout=60))
    )


def test_a_statement_that_kills_its_worker_is_unknown_and_so_is_what_uses_it(monkeypatch):
    monkeypatch.setattr(runner, "check_statement", partial(with_trouble, killed))
    results = list(runner.run(Work([Loader().read(PROOFS, Path("a.pac"))]), Options(jobs=2)))
    assert [result.verdict for result in results] == ["proved", "unknown", "unknown", "proved"]
    assert results[1].notes == ("its worker died with exit code -9",)
    assert exit_status(result.status for result in results) == 3


def test_a_statement_stopped_at_the_limit_does_not_fail_as_expected(monkeypatch):
    monkeypatch.setattr(runner, "check_statement", partial(with_trouble, solver_with_no_limit))
    document = Loader().read("theorem troubled show 2 < 1 expect refuted", Path("a.pac"))
    [result] = runner.run(Work([document]), Options(timeout=0.1))
    assert (result.verdict, result.expected, result.status) == (Verdict.UNKNOWN, Verdict.REFUTED, 3)
    assert (result.seconds, Lost(*result.notes)) == (0.1, TIMED_OUT)


def test_a_spawning_script_with_no_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text(
        "import multiprocessing, os\n"
        "from pacproof.runtime.workers import run_limited\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "print(list(run_limited([os.getpid], 60, 1)))\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.rstrip().endswith('a script needs `if __name__ == "__main__":`')
