"""Promises and classes that users write."""

import math
import shlex
from pathlib import Path

import pytest
from hypothesis import strategies as st

from pacproof.classes import Thresholds
from pacproof.learners import thresholds
from pacproof.runtime.errors import InputError
from pacproof.runtime.generation import generate
from pacproof.testing import Promise, Run, check_learner

EXAMPLE = Path(__file__).parents[2] / "examples" / "count_min.py"


def test_the_example_passes_a_sound_sketch_and_shrinks_a_failure(command, write):
    assert check_learner(f"{EXAMPLE}:Sketch", f"{EXAMPLE}:CountMin", fits=50)
    write("mine.py", EXAMPLE.read_text().replace("(a * key + b) % self.PRIME", "(key + b)"))
    spec = write("mine.toml", "promise = 'mine.py:CountMin'\nlearner = 'mine.py:Sketch'")
    status, [result], _ = command("check", spec)
    [key] = result["counterexample"]["instance"]
    assert status == 1 and key % 28 == 0
    assert command(*shlex.split(result["replay"])[1:])[0] == 1


class Narrow(Promise):
    """No loss is allowed, and only a few lists in a million have one."""

    def instances(self):
        return st.lists(st.integers(0, 9), min_size=7, max_size=7)

    def allowed(self, instance):
        return 0

    def loss(self, code, digits, rng):
        return Run(code(digits) >= 62, closeness=sum(digits) / 63)


def test_the_search_climbs_on_closeness_within_the_strategy():
    result = check_learner(sum, Narrow(), shrink=False, jobs=1)
    assert sum(result.data["counterexample"]["instance"]) in (62, 63)


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        (lambda *_: 2, "must give a number from 0 to 1, not 2"),
        (lambda *_: math.nan, "not nan"),
        (None, "raised NameError"),
    ],
)
def test_a_fault_of_the_promise_is_not_the_codes(loss, words):
    class Faulty(Narrow):
        def loss(self, code, digits, rng):
            return loss() if loss else undefined  # noqa: F821

    with pytest.raises(InputError, match=words):
        check_learner(sum, Faulty(), jobs=1)


def test_a_fault_of_the_code_is():
    assert check_learner(lambda digits: 1 / 0, Narrow(), shrink=False, jobs=1).data["cause"] == "raises"


def test_a_class_that_does_not_return_is_stopped(monkeypatch):
    class Stuck(Thresholds):
        def label(self, target, X):
            return sum(range(10**15))  # native code, which no signal interrupts

    monkeypatch.setattr("pacproof.testing.engine.harness._OWN_SECONDS", 0.3)
    result = check_learner(thresholds.learn, Stuck(), fit_seconds=0.1, jobs=1)
    assert result.verdict == "unknown" and "fit_seconds" in result.data["reason"]


def test_generation_favours_end_points_and_follows_a_plan():
    strategy = st.tuples(st.integers(-500, 10**6), st.floats(0, 1), st.text("ab", min_size=1), st.binary())
    drawn = generate(strategy, 100, 0)
    assert {-500, 10**6} & {one.value[0] for one in drawn} and 1.0 in {one.value[1] for one in drawn}
    assert generate(strategy, 2, 1, [drawn[7].choices])[1] == drawn[7]
