import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from pacproof.classes import Boxes, Table, Thresholds
from pacproof.learners import finite_erm, rectangles, thresholds
from pacproof.results import Verdict
from pacproof.runtime.files import bundled, read_toml
from pacproof.testing import Spec, check_learner, measure_sample_size
from pacproof.testing.tester import replay

ZOO = Path(__file__).parents[2] / "benchmarks" / "zoo"
SPECS = [
    "thresholds",
    "intervals",
    "rectangles",
    "halfspaces",
    "conjunctions",
    "k-dnf",
    "agnostic-thresholds",
]


def inverted_with_probability(rate):
    def learn(X, y):
        predict = thresholds.learn(X, y)
        return (lambda Z: 1 - predict(Z)) if np.random.random() < rate else predict

    return learn


@pytest.mark.parametrize("name", SPECS)
def test_each_reference_learner_passes_its_spec(name):
    path = bundled("specs") / f"{name}.toml"
    table = read_toml(path)
    result = check_learner(table["learner"], path, **table["check"] | {"fits": 60, "budget": 600})
    assert result.verdict is Verdict.PASS
    assert result.uses == ("vc_agnostic" if "agnostic" in name else "vc_realizable",)


def test_boxes_and_finite_classes_have_reference_learners_too():
    table = Table([[0, 0, 1, 1], [0, 1, 0, 1], [1, 1, 1, 0]])
    assert check_learner(rectangles.learn, Spec(Boxes([3, 5]), fits=40, delta=0.4, require=["proper"])).ok
    assert check_learner(
        finite_erm.erm(table.hypotheses()), Spec(table, agnostic=True, eps=0.25, delta=0.4, fits=40)
    ).ok
    assert (
        check_learner(finite_erm.erm(table.hypotheses()[:2]), Spec(table), shrink=False).verdict
        is Verdict.FAIL
    )


@pytest.mark.parametrize("number", ["06", "09", "12", "15", "22", "23"])
def test_broken_learners_of_the_zoo_are_caught(number):
    [entry] = [e for e in json.loads((ZOO / "zoo.json").read_text()) if e["name"] == f"learner_{number}"]
    learner = f"{ZOO / 'zoo.py'}:{entry['name']}"
    result = check_learner(
        learner, entry["spec"], adaptive=entry["kind"] == "adaptive", shrink=False, budget=600
    )
    assert (result.verdict, result.data["cause"]) == (Verdict.FAIL, "error")


@pytest.mark.parametrize(("rate", "verdict"), [(0.05, Verdict.PASS), (0.075, Verdict.FAIL)])
def test_a_rate_of_delta_passes_and_one_and_a_half_delta_fails(rate, verdict):
    result = check_learner(inverted_with_probability(rate), "thresholds", fits=100, shrink=False, budget=600)
    assert result.verdict is verdict
    assert result.data["rates"][0]["low"] < rate < result.data["rates"][0]["high"]


def test_a_private_generator_that_starts_unluckily_is_not_replayed_as_evidence():
    calls = []

    def learn(X, y):
        calls.append(None)
        return inverted_with_probability(len(calls) % 100 in (1, 2, 3))(X, y)

    assert check_learner(learn, "thresholds", fits=100, budget=600).verdict is Verdict.PASS


@pytest.mark.parametrize(("light", "verdict"), [(100, Verdict.FAIL), (99, Verdict.PASS)])
def test_an_error_of_exactly_eps_is_a_failure(light, verdict, write):
    example = Thresholds().instance({"threshold": 0.0}, [[-1.0], [0.0]], [1000 - light, light])
    write("learner.py", "def learn(X, y): return lambda Z: Z[:, 0] > 0")
    saved = json.loads((Path(__file__).parent / "failure-v1.json").read_text())
    saved["instance"] = {
        "target": example.target,
        "points": [[-1.0], [0.0]],
        "weights": example.weights.tolist(),
    }
    result = replay("learner.py:learn", Spec(Thresholds()), write("case.json", json.dumps(saved)))
    assert result.verdict is verdict


def test_a_failure_is_shrunk_to_the_points_that_matter():
    example = check_learner(f"{ZOO / 'zoo.py'}:learner_26", "thresholds", budget=600).data["counterexample"]
    assert (example["target"], example["points"], example["wrong"]) == ({"threshold": 0.0}, [[0.0]], [0])
    assert Fraction(example["error"]) == 1 and example["failures"] == example["runs"]


def test_a_learner_that_keeps_state_is_shown_with_the_call_before():
    example = check_learner(f"{ZOO / 'zoo.py'}:learner_29", "thresholds", budget=600).data["counterexample"]
    [before] = example["history"]
    assert before["points"][0] <= example["points"][0] and example["p_one"] == ["0"]


@pytest.mark.parametrize("learner", ["learner_29", "learner_30"])
def test_the_number_of_workers_changes_nothing(learner):
    reference = f"{ZOO / 'zoo.py'}:{learner}"
    one, three = (
        check_learner(reference, "thresholds", jobs=jobs, seed=5, fits=60, shrink=False, budget=600)
        for jobs in (1, 3)
    )
    assert (one.notes, one.data["fits"]) == (three.notes, three.data["fits"])


def test_the_measured_sample_size_is_the_least_that_is_enough():
    # (1 - eps)^m <= delta first holds at m = 3: 0.7^2 = 0.49 and 0.7^3 = 0.343.
    result = measure_sample_size(thresholds.learn, "thresholds", eps=0.3, delta=0.42, fits=60, budget=600)
    assert (result.data["measured"], result.data["proved"]) == (3, 70)
    assert 1 <= result.data["fails_at"] <= 2


def test_no_sample_size_is_measured_for_a_broken_learner():
    result = measure_sample_size(inverted_with_probability(1), "thresholds")
    assert (result.verdict, result.data["measured"]) == (Verdict.FAIL, None)
