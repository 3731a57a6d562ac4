import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from pacproof.learners import thresholds
from pacproof.results import Verdict
from pacproof.runtime.workers import Lost, run_limited
from pacproof.testing import check_learner

PATIENCE = 120


def eventually(condition):
    deadline = time.time() + PATIENCE
    while not condition():
        assert time.time() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_command(stop, write, tmp_path):
    write(
        "stuck.py",
        """
        import pathlib, subprocess
        def learn(oracle, eps, delta):
            subprocess.Popen(["sleep", "200"])
            pathlib.Path("started").touch()
            subprocess.run(["sleep", "200"])
        """,
    )
    arguments = ["test", "stuck.py:learn", "--spec", "thresholds", "--adaptive", "--budget", "900"]
    command = psutil.Popen([sys.executable, "-m", "pacproof", *arguments], stderr=subprocess.PIPE)
    eventually((tmp_path / "started").exists)
    descendants = command.children(recursive=True)
    assert "sleep" in {process.name() for process in descendants}
    command.send_signal(stop)
    assert b"Traceback" not in command.communicate(timeout=PATIENCE)[1]
    eventually(lambda: all(map(is_gone, descendants)))


def test_a_closure_reaches_workers_that_are_spawned(monkeypatch):
    real = multiprocessing.get_context
    monkeypatch.setattr(multiprocessing, "get_context", lambda method=None: real(method or "spawn"))
    result = check_learner(
        lambda X, y: thresholds.learn(X, y), "thresholds", fits=20, require=["proper"], jobs=1
    )
    assert result.verdict is Verdict.PASS


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as local:
        yield local


def test_a_cluster_keeps_time_limits_and_survives_a_task_that_exits(cluster):
    tasks = [partial(os._exit, 3), partial(pow, 2, 5), partial(time.sleep, 600)]
    died, answer = run_limited(tasks[:2], PATIENCE, 1, cluster.scheduler_address)
    [late] = run_limited(tasks[2:], 0.2, 1, cluster.scheduler_address)
    assert (died, answer) == (Lost("its worker died with exit code 3"), 32)
    assert late == Lost("stopped at the time limit")


def test_a_dask_worker_killed_midway_changes_nothing(cluster, write, tmp_path):
    victims = [worker.pid for worker in cluster.workers.values()]
    file = write(
        "learner.py",
        f"""
        import os, pathlib, signal
        import numpy as np, psutil
        from pacproof.learners import thresholds
        trigger, calls = pathlib.Path({str(tmp_path / "trigger")!r}), []
        def learn(X, y):
            calls.append(None)
            if len(calls) == 30 and trigger.exists():
                [worker] = {{parent.pid for parent in psutil.Process().parents()}} & set({victims})
                trigger.unlink(missing_ok=True)
                os.kill(worker, signal.SIGKILL)
            predict = thresholds.learn(X, y)
            return predict if np.random.random() < 0.85 else lambda Z: 1 - predict(Z)
        """,
    )
    run = partial(check_learner, f"{file}:learn", "thresholds", shrink=False, budget=600)
    here = run()
    (tmp_path / "trigger").touch()
    there = run(cluster=cluster.scheduler_address)
    assert not all(map(psutil.pid_exists, victims))
    assert there.verdict is Verdict.FAIL and (there.notes, there.data["fits"]) == (
        here.notes,
        here.data["fits"],
    )
