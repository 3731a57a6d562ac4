"""A maintainer's own inputs, and their objects as they are."""

import numpy as np
import pytest
from hypothesis import strategies as st

from pacproof.classes import ConceptClass
from pacproof.learners import halfspaces, rectangles, thresholds
from pacproof.runtime.errors import InputError
from pacproof.runtime.generation import generate
from pacproof.testing import Data, check_learner, instances, load_spec
from pacproof.testing.domain import read_data


def verdict_on(learner, spec="thresholds", **settings):
    return check_learner(learner, spec, **{"fits": 40, "delta": 0.3, "budget": 600, "jobs": 1, **settings})


@pytest.mark.parametrize("name", ["thresholds", "rectangles", "halfspaces", "unions(2)"])
def test_every_instance_is_within_the_settings_and_many_have_both_labels(name):
    spec, rng = load_spec(name, range=[5, 9], resolution=0.01, margin=0.05), np.random.default_rng(0)
    drawn = [one.value for one in generate(instances(spec), 30, 0)]
    for one in drawn + [spec.tested.mutate(one, None, rng) for one in drawn]:
        assert one.points.min() >= 5 and one.points.max() <= 9 and (one.points.round(2) == one.points).all()
        assert spec.concepts.distances(one.target, one.points).min() >= 0.05
    assert sum(0 < one.likeliest.mean() < 1 for one in drawn) >= 6


def test_labels_and_features_have_the_types_that_people_expect():
    def signed(X, y):
        assert X.dtype == np.float32 and set(y) <= {-1, 1}
        return lambda Z: np.where(rectangles.learn(X, y)(Z), 1, -1)

    def boolean(X, y):
        raise TypeError(f"{X.dtype} {y.dtype} {min(2 * y - 1) in (-1, 1)}")

    assert verdict_on(signed, "rectangles", labels=[-1, 1], float32=True)
    assert "int64 int64 True" in verdict_on(boolean, "conjunctions", shrink=False).data["reason"]


def test_the_command_takes_negative_settings(command):
    flags = "--spec thresholds --range -2 -1 --resolution 0.5 --labels -1 1 --no-save --fits 20"
    _, [result], _ = command("test", "pacproof.learners.thresholds:learn", *flags.split())
    assert result["cause"] == "labels" and result["counterexample"]["points"][0][0] in (-2, -1.5, -1)


def in_float32(X, y):
    return lambda Z: thresholds.learn(X.astype(np.float32), y)(Z.astype(np.float32))


def test_a_failure_on_extreme_floats_names_a_setting_that_excludes_it():
    result = verdict_on(in_float32, fits=300)
    assert result.data["counterexample"]["extreme"].startswith(("range = ", "resolution = "))
    assert any(note.startswith("this needs extreme floats") for note in result.notes)
    assert verdict_on(in_float32, range=[-1000, 1000], resolution=0.001)


def test_a_failure_on_ordinary_numbers_is_shown_where_there_is_one():
    example = verdict_on(lambda X, y: in_float32(X.round(2), y), fits=600).data["counterexample"]
    assert example["extreme"] is None and (np.round(example["points"], 3) == example["points"]).all()


def test_a_fixed_data_set_is_the_only_distribution(write):
    def learn(X, y):
        assert set(X[:, 0]) <= {1, 2, 30}
        return lambda Z: Z[:, 0] > 10

    table = write("data.csv", ",x,weight,label\r\n0,1,2,0\r\n1,2,1,0\r\n2,30,1,1\r\n")
    assert verdict_on(learn, write("spec.toml", "class = 'thresholds'\ndata = 'data.csv'"))
    assert (
        verdict_on(lambda X, y: lambda Z: Z[:, 0] > 1.5, data=table).data["counterexample"]["error"] == "1/4"
    )
    assert verdict_on(learn, data=[1, 2, 30]).data["cause"] == "error"  # without labels, any target
    assert verdict_on(halfspaces.learn, "halfspaces", data=np.random.default_rng(0).random((20, 4)))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"range": [1, 0]}, "range must be"),
        ({"range": [0, 1], "resolution": 5}, "does not suit"),
        ({"labels": [1, 1]}, "labels must be"),
        ({"range": [0, 1], "margin": 5}, "no room for a margin"),
        ({"data": Data([1, 2], labels=[1, 0])}, "none of the thresholds gives the data its labels"),
        ({"data": [[1, 2]]}, "takes at most 1"),
        ({"data": [1, np.nan]}, "finite numbers"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(InputError, match=words):
        verdict_on(thresholds.learn, **settings)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,0\n2,1", "needs a header"),
        ("x\n1\nn/a", r"data.csv:3: 'n/a', under x"),
        ("x\n1,5\n2,5", "this row fills 2"),
        ("x;y\n0,5;1\n1.200;2,5\n3,5;4", "data.csv:3: '1.200' is ambiguous"),
    ],
)
def test_a_bad_data_file_is_named_with_its_line(write, text, words):
    with pytest.raises(InputError, match=words):
        load_spec("thresholds", data=write("data.csv", text))


@pytest.mark.parametrize(
    "saved",
    [
        "é;label\r\n0,5;FALSE\r\n-1,25;TRUE\r\n".encode("cp1252"),
        "My points\n\né\tlabel\n0.5\tN\n−1.25\tY\n".encode("utf-16"),
        b'"x" "label"\n"1" 0.5 0\n"2" -1.25 1\n',
        "x,label\n0.5,0\n−1.25,1\n".encode(),
        b"sep=;\nx;label\n0.5;0\n-1.25;1\n",
        b"id,x,label\n7,0.5,0\n8,-1.25,1\n",
    ],
)
def test_data_is_read_as_people_save_it(tmp_path, saved):
    (tmp_path / "data.csv").write_bytes(saved)
    data = read_data(tmp_path / "data.csv")
    assert (data.rows.tolist(), list(data.labels)) == ([[0.5], [-1.25]], [0, 1])


class Streaming:
    least = np.inf

    def learn_one(self, x, y):
        self.least = min(self.least, x[0]) if y else self.least

    def predict_one(self, x):
        return x[0] >= self.least


class InBatches:
    def partial_fit(self, X, y, classes):
        self.predictor = thresholds.learn(X, y)

    def predict(self, Z):
        return self.predictor(Z)


def one_point_at_a_time(X, y):
    least = X[y == 1, 0].min(initial=np.inf)
    return lambda x: 1 if x[0] >= least else 0


@pytest.mark.parametrize("learner", [Streaming, InBatches(), one_point_at_a_time])
def test_objects_and_functions_are_taken_as_they_are(learner):
    assert verdict_on(learner)


def test_a_pointwise_hypothesis_can_still_fail_and_a_mixed_one_does():
    assert verdict_on(lambda X, y: lambda x: int(x[0] > 0), shrink=False).data["cause"] == "error"
    mixed = verdict_on(
        lambda X, y: (lambda Z: 1) if y.all() else thresholds.learn(X, y), shrink=False, fits=400
    )
    assert mixed.data["cause"] == "shape"


class Multiples(ConceptClass):
    def targets(self):
        return st.integers(2, 5)

    def points(self, target):
        return st.lists(st.text("a", max_size=12), min_size=1)

    def label(self, target, X):
        return [len(word) % target == 0 for word in X]


@pytest.mark.parametrize(("start", "verdict"), [(1, "pass"), (3, "fail")])
def test_an_oracle_answers_membership_queries(start, verdict):
    def learn(oracle, eps, delta):
        period = next(k for k in range(start, 9) if oracle.query("a" * k))
        assert list(oracle.query(["", "a"])) == [1, 0]
        return lambda Z: [len(word) % period == 0 for word in Z]

    assert verdict_on(learn, Multiples(), adaptive=True, shrink=False).verdict == verdict
