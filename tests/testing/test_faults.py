"""Learners that misbehave, and the switches."""

import itertools
import os
import random
import signal
import sys
import time

import numpy as np
import pytest

from pacproof.learners import conjunctions, thresholds
from pacproof.results import Verdict
from pacproof.testing import check_learner


def verdict_on(learner, **settings):
    usual = {"fits": 40, "shrink": False, "budget": 600, "jobs": 1}
    return check_learner(learner, "thresholds", **usual | settings)


def spin(*_):
    while True:
        pass


def spin_deafly(*_):
    signal.signal(signal.SIGPROF, signal.SIG_IGN)
    spin()


def after_many_runs(misbehave):
    """A hang convicts only beside runs that were far quicker, and the first in a process are not."""
    calls = itertools.count()
    return lambda X, y: misbehave() if next(calls) > 100 else thresholds.learn(X, y)


def draw_for_ever(oracle, eps, delta):
    while True:
        oracle.draw(1000)


@pytest.mark.parametrize(
    ("learner", "settings", "cause", "words"),
    [
        (lambda X, y: 1 / 0, {}, "raises", "ZeroDivisionError: division by zero (at "),
        (after_many_runs(spin), {"fit_seconds": 0.3}, "hangs", "0.3 s of CPU time (at test_faults.py:"),
        (after_many_runs(spin_deafly), {"fit_seconds": 0.3}, "hangs", "killed"),
        (draw_for_ever, {"adaptive": True, "max_draws": 10**5}, "draws", "100,000"),
        (lambda X, y: sys.exit(0), {}, "exits", "SystemExit"),
        (lambda X, y: os._exit(7), {}, "exits", "status 7"),
        (lambda X, y: os.kill(os.getpid(), signal.SIGKILL), {}, "exits", "signal 9"),
        (lambda X, y: None, {}, "shape", "NoneType"),
        (lambda X, y: lambda Z: Z >= 0, {}, "shape", ", 1) for"),
        (lambda X, y: lambda Z: 2 * thresholds.learn(X, y)(Z).astype(int) - 1, {}, "labels", "label -1"),
        (lambda X, y: lambda Z: np.full(len(Z), np.nan), {}, "labels", "label nan"),
        (lambda X, y: lambda Z: ["1"] * len(Z), {}, "labels", "label '1'"),
        (lambda X, y: lambda Z: [int(y[0]) if Z[:, 0] else 0], {}, "raises", "on none alone"),
        (lambda X, y: lambda Z: [None] * len(Z), {}, "error", "fresh runs"),
        (lambda X, y: lambda Z: {}[1], {}, "error", "no answer: the hypothesis raised KeyError"),
    ],
)
def test_misbehaviour_fails_with_its_reason_and_an_instance(learner, settings, cause, words):
    result = verdict_on(learner, **settings)
    assert (result.verdict, result.data["cause"]) == (Verdict.FAIL, cause)
    assert words in result.data["reason"]
    assert result.data["counterexample"]["points"]


def test_a_hypothesis_that_does_not_halt_is_wrong(monkeypatch):
    def learn(X, y):
        return spin if y.all() else thresholds.learn(X, y)

    # Beside so short a limit, the first run in a process is not cheap.
    monkeypatch.setattr("pacproof.testing.engine.harness._BEYOND_MEAN", 5)
    result = verdict_on(learn, fit_seconds=0.3)
    assert result.data["cause"] == "error" and "did not halt" in result.data["reason"]


@pytest.mark.parametrize("raises", [False, True])
def test_no_answer_on_a_little_mass_is_allowed(raises):
    def learn(X, y):
        below, above = X[y == 0, 0].max(initial=-np.inf), X[y == 1, 0].min(initial=np.inf)

        def predict(Z):
            unsure = (below < Z[:, 0]) & (Z[:, 0] < above)
            if raises and unsure.any():
                raise ValueError("unsure")
            return np.ma.array(Z[:, 0] >= above, mask=unsure)

        return predict

    assert verdict_on(learn, fits=20, delta=0.4, samples=60).verdict is Verdict.PASS


def skips_a_few(X, y):
    positives = np.sort(X[y == 1, 0])
    return lambda Z: Z[:, 0] >= (positives[len(positives) // 100] if len(positives) else np.inf)


def loses_far_points(X, y):
    top = X.max()
    return lambda Z: thresholds.learn(X, y)(Z) & (Z[:, 0] <= top)


def sorts_in_place(X, y):
    X.sort(axis=0)
    y.sort()
    return thresholds.learn(X, y)


def choosing_with(generator):
    def learn(X, y):
        below = X[y == 0, 0].max(initial=-np.inf)
        return thresholds.learn(X, y) if generator().random() < 0.5 else lambda Z: Z[:, 0] > below

    return learn


@pytest.mark.parametrize(
    ("learner", "switch", "cause"),
    [
        (skips_a_few, "consistent", "inconsistent"),
        (loses_far_points, "proper", "improper"),
        (sorts_in_place, "input-unchanged", "changes-input"),
        (choosing_with(random.SystemRandom), "deterministic", "nondeterministic"),
    ],
)
def test_a_switch_fails_a_learner_that_passes_without_it(learner, switch, cause):
    assert verdict_on(learner, fits=20).verdict is Verdict.PASS
    assert verdict_on(learner, require=[switch], fits=2000).data["cause"] == cause


def test_a_seeded_random_learner_passes_every_switch():
    require = ["consistent", "proper", "input-unchanged", "deterministic"]
    assert verdict_on(choosing_with(lambda: np.random), require=require).verdict is Verdict.PASS


def test_growth_is_reported_as_evidence():
    def learn(oracle, eps, delta):
        n = oracle.draw(1)[0].shape[1]
        return conjunctions.learn(*oracle.draw(round(4 * n / eps**2) - 1))

    settings = {
        "adaptive": True,
        "require": ["efficient"],
        "eps": 0.4,
        "delta": 0.4,
        "fits": 20,
        "budget": 600,
    }
    result = check_learner(learn, "conjunctions", jobs=1, **settings)
    powers = {growth["parameter"]: growth["draws_power"] for growth in result.data["growth"]}
    assert (powers["1/eps"], powers["1/delta"], powers["n"]) == (2, 0, 1)
    assert any(note.startswith("evidence, not proof") for note in result.notes)


def test_too_few_runs_in_the_budget_is_unknown_and_says_what_was_covered():
    def slow(X, y):
        time.sleep(0.2)
        return thresholds.learn(X, y)

    result = verdict_on(slow, budget=1, jobs=2)
    assert result.verdict is Verdict.UNKNOWN
    assert "budget of 1 s" in result.data["reason"] and f"{result.data['fits']} fit" in result.data["reason"]
