"""The bundled promises."""

import math
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from pacproof import api
from pacproof.learners import best_arm, means, online
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import bundled
from pacproof.testing import check_learner, load_spec
from pacproof.testing.promises.catalog import BUNDLED
from pacproof.testing.promises.laws import Law
from pacproof.testing.promises.sampling.samples import Sampling
from pacproof.testing.tester import check_instance

ZOO = Path(__file__).parents[2] / "benchmarks" / "zoo"


def verdict_on(code, spec, **settings):
    return check_learner(code, spec, **{"shrink": False, "budget": 600, "jobs": 1, **settings})


@pytest.mark.parametrize("name", BUNDLED)
def test_each_reference_implementation_passes(name):
    [result] = api.check(bundled("specs") / f"{name}.toml", jobs=1)
    assert result.verdict == "pass"


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("promises.py:mi_wald", "mean-interval"),
        ("more_promises.py:normal_sample_size", "mean-estimate"),
        ("more_promises.py:rank_rounded_to_nearest", "conformal"),
        ("promises.py:ba_knockout_without_byes", "best-arm"),
        ("more_promises.py:half_the_rate", "experts"),
        ("promises.py:oh_nonzero_start", "online-halfspaces"),
    ],
)
def test_a_broken_one_fails_and_its_saved_failure_replays(command, name, spec):
    first = verdict_on(f"{ZOO}/{name}", spec, failures="saved")
    status, [again], _ = command(*shlex.split(first.data["replay"])[1:])
    assert (first.data["cause"], status, again["cause"]) == ("error", 1, "error")
    assert again["counterexample"]["instance"] == first.data["counterexample"]["instance"]


def markov(factor):
    """On one value, its failure rate is at most `factor` times delta, and reaches that."""
    return lambda x, delta: (x[0] * delta * factor, 1.0)


@pytest.mark.parametrize(("factor", "verdict"), [(1.03, "fail"), (1, "pass")])
def test_a_rate_of_1_03_delta_fails_and_one_of_delta_passes(factor, verdict):
    assert verdict_on(markov(factor), "mean-interval", sizes=[1, 1], fits=30).verdict == verdict


def test_a_wrong_guess_about_the_failing_counts_convicts_nobody():
    """Half of the samples with one 1 fail, and those have probability 0.095: a rate of 0.0475."""
    suspect = Sampling(Law.coin(0.05), 2, counts=(1,))

    def first_only(x, delta):
        return (0.06, 1.0) if list(x) == [1, 0] else (0.0, 1.0)

    def either(x, delta):
        return (0.06, 1.0) if x.sum() == 1 else (0.0, 1.0)

    assert suspect.chance == pytest.approx(0.095)
    assert check_instance(first_only, load_spec("mean-interval"), suspect).verdict == "pass"
    assert check_instance(either, load_spec("mean-interval"), suspect).verdict == "fail"


def test_a_spec_can_give_its_own_bound(write):
    write("mine.pac", "def strict(n, T) = sqrt(T*ln(n))/2")
    assert verdict_on(online.Hedge, "experts", bound="mine.pac:strict").data["cause"] == "error"
    assert verdict_on(online.Perceptron, "online-halfspaces", bound="R/gamma").data["cause"] == "error"
    assert verdict_on(best_arm.choose, "best-arm", bound="n/eps^2").data["cause"] == "bound"
    assert (
        verdict_on(lambda x, delta: (0, 1), "mean-interval", bound="2*interval_radius(n, delta)").data[
            "cause"
        ]
        == "bound"
    )


class Fixed:
    def __init__(self, answer):
        self.weights, self.predict, self.update = lambda: answer, lambda x: answer, lambda *_: None


@pytest.mark.parametrize(
    ("code", "spec", "words"),
    [
        (
            lambda x, delta: (x.std(ddof=1), 1),
            "mean-interval",
            "f([0.0], 0.05) gave (nan, 1), which is not two",
        ),
        (lambda x, delta: (1, 0), "mean-interval", "f([0.0], 0.05) gave (1, 0), where lo is above hi"),
        (lambda x, delta: (0, 1 + x[1]), "mean-interval", "f([0.0], 0.05) raised IndexError"),
        (lambda oracle, eps, delta: None, "mean-estimate", "f(oracle, 0.1, 0.05) gave None"),
        (lambda scores, alpha: math.nan, "conformal", "gave nan, which is not a number"),
        (lambda arms, eps, delta: arms.count, "best-arm", "gave 2, which is not an index from 0 to 1"),
        (lambda arms, eps, delta: arms.pull(-1, 1), "best-arm", "there is no arm -1"),
        (lambda n, T: Fixed(np.ones(n)), "experts", "gave [1.0, 1.0], where their sum is 2.0, and not 1"),
        (lambda n: Fixed(-1), "online-halfspaces", "gave -1, which is not 0 or 1"),
    ],
)
def test_a_wrong_kind_of_answer_is_named_with_the_smallest_call(code, spec, words):
    result = verdict_on(code, spec, shrink=True)
    assert result.verdict == "fail" and words in result.data["reason"]


@pytest.mark.parametrize(
    ("code", "spec", "settings", "words"),
    [
        (means.estimate, "mean-interval", {}, r"cannot be called with \(x, delta\)"),
        (lambda n, T: online.Perceptron(n), "experts", {}, r"Perceptron, which has no method weights\(\)"),
        (online.Hedge, "experts", {"bound": "sqrt(t)"}, "can mention n, T, but not t"),
        (online.Hedge, "experts", {"bound": "ln(n - 5000)"}, "has no value at n = "),
        (online.Hedge, "experts", {"margin": 0.1}, "margin does not apply to experts"),
        (means.interval, "mean-interval", {"samples": 5}, "set with `sizes`"),
        (means.interval, "mean-interval", {"sizes": [5, 1]}, "sizes must be"),
        (means.interval, "mean-interval", {"size": 5}, "did you mean sizes"),
    ],
)
def test_bad_usage_is_named(code, spec, settings, words):
    with pytest.raises(InputError, match=words):
        verdict_on(code, spec, **settings)


def test_the_settings_hold_for_every_sample():
    def interval(x, delta):
        assert x.dtype == np.float32 and 3 <= len(x) <= 5 and set(x.tolist()) <= {-2, -1.5, -1, -0.5, 0}
        return -2, 0

    settings = {"range": [-2, 0], "resolution": 0.5, "float32": True, "sizes": [3, 5], "fits": 40}
    assert verdict_on(interval, "mean-interval", **settings).data["samples"] == [3, 4, 5]
    assert verdict_on(lambda x, delta: (0.4, 0.6), "mean-interval", data=[0.25, 0.75], fits=20)


PROGRAM = """
import json, sys
def ask(**message):
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline())
message = json.loads(sys.stdin.readline())
while True:
    first = message["arguments"] and message["arguments"][0]
    if isinstance(first, dict):  # the best of the first two arms
        sums = [sum(ask(type="pull", arm=arm, count=3)["values"]) for arm in (0, 1)]
        message = ask(type="result", value=sums.index(max(sums)))
    elif message["type"] == "call":  # equal weights for ever
        n, message = first, ask(type="ready")
    else:
        message = ask(type="result", value=[1 / n] * n)
"""


@pytest.mark.parametrize("spec", ["best-arm", "experts"])
def test_a_program_can_pull_arms_and_hold_an_object(write, spec):
    result = verdict_on(f"exec:{shlex.quote(sys.executable)} -S {write('program.py', PROGRAM)}", spec)
    assert result.data["cause"] == "error"


class Incremental:
    def __init__(self, shift):
        self.shift, self.learner = shift, None

    def partial_fit(self, X, y, classes):
        self.learner = self.learner or online.Perceptron(X.shape[1])
        self.learner.update(X[0] + self.shift, y[0])

    def predict(self, X):
        return [self.learner.predict(X[0])]


@pytest.mark.parametrize(("shift", "verdict"), [(0, "pass"), (0.5, "fail")])
def test_an_estimator_with_partial_fit_is_an_online_learner(shift, verdict):
    assert verdict_on(Incremental(shift), "online-halfspaces", fits=20).verdict == verdict
