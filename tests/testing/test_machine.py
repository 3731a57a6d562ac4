"""No learner is blamed for the machine."""

import multiprocessing
import os
import signal
import subprocess
import time

import numpy as np
import pytest

from pacproof.learners import thresholds
from pacproof.testing import check_learner, load_spec
from pacproof.testing.running import with_harness


def verdict_on(learner, **settings):
    return check_learner(
        learner,
        "thresholds",
        **{"fits": 20, "delta": 0.4, "shrink": False, "jobs": 1, "budget": 600, **settings},
    )


@pytest.mark.parametrize("how", ["sleep", "stop"])
def test_a_pause_uses_up_no_limit(tmp_path, how):
    def learn(X, y):
        if not (tmp_path / "paused").exists():
            (tmp_path / "paused").touch()
            waker = subprocess.Popen(["sh", "-c", f"while sleep 0.8; do kill -CONT {os.getpid()}; done"])
            if how == "stop":
                os.kill(os.getpid(), signal.SIGSTOP)
            else:
                time.sleep(0.8)
            waker.kill()
        return thresholds.learn(X, y)

    assert verdict_on(learn, fit_seconds=0.2)


@pytest.mark.parametrize(("elsewhere", "verdict"), [(False, "fail"), (True, "unknown")])
def test_other_runs_are_compared_in_cpu_time_unless_another_process_may_do_their_work(elsewhere, verdict):
    calls = []

    def learn(X, y):
        calls.append(None)
        if len(calls) == 1:
            subprocess.run(["sleep", "0.15"]) if elsewhere else time.sleep(0.15)
        while len(calls) > 100:
            pass
        return thresholds.learn(X, y)

    assert verdict_on(learn, delta=0.05, fit_seconds=0.3).verdict == verdict


def test_a_learner_that_is_always_too_slow_is_unknown_and_the_setting_is_named():
    def learn(X, y):
        while True:
            pass

    result = verdict_on(learn, fit_seconds=0.05)
    assert result.verdict == "unknown" and "--fit-seconds" in result.data["reason"]


def test_one_that_waits_for_ever_is_unknown():
    result = verdict_on(lambda X, y: time.sleep(1000), budget=0.5)
    assert result.verdict == "unknown" and "--budget" in result.data["reason"]


def test_running_out_of_memory_is_unknown():
    assert verdict_on(lambda X, y: np.ones(2**50)).verdict == "unknown"


def test_a_refusal_by_the_system_that_does_not_come_back_is_unknown(tmp_path):
    def learn(X, y):
        if not (tmp_path / "refused").exists():
            (tmp_path / "refused").touch()
            raise BlockingIOError("cannot fork")
        return thresholds.learn(X, y)

    assert verdict_on(learn).verdict == "unknown"


def test_too_few_fresh_runs_never_pass():
    def learn(X, y):
        time.sleep(0.03)
        return thresholds.learn(X[:15], y[:15])

    assert verdict_on(learn, delta=0.01, budget=2, fits=40).verdict != "pass"


def test_a_learner_may_use_a_pool():
    pooled = []

    def learn(X, y):
        if not pooled:
            with multiprocessing.Pool(1) as pool:
                pooled.extend(pool.map(abs, [-1]))
        return thresholds.learn(X, y)

    assert verdict_on(learn)


def test_a_spawned_process_finds_the_learners_file(write):
    source = """
        from multiprocessing import get_context
        def square(x):
            return x * x
        def learn(X, y):
            with get_context("spawn").Pool(1) as pool:
                raise ValueError(pool.apply_async(square, [7]).get(60))
        """
    assert "ValueError: 49" in verdict_on(f"{write('spawner.py', source)}:learn").data["reason"]


def test_importing_is_outside_the_budget(write, tmp_path):
    def test(harness):
        spent = harness.seconds - harness.budget.left
        return spent <= time.time() - float((tmp_path / "done").read_text())

    file = write(
        "late.py", "import time\ntime.sleep(0.5)\nopen('done', 'w').write(str(time.time()))\nlearn = max"
    )
    assert with_harness(test, f"{file}:learn", load_spec("thresholds"), 0, 1, None)
