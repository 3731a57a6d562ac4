"""The consistency check on real code: it must pass sound learners, catch faults, and admit defeat."""

import math
import random

import numpy as np
import pytest

from pacproof.finite.consistency.checker import class_to_learn, consistency
from pacproof.learners import conjunctions, intervals, k_dnf, rectangles, thresholds
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError


def checked(learn, name, samples, budget=None):
    return consistency(learn, class_to_learn(name, samples), samples, budget or Budget())


def nothing(Z):
    return np.zeros(len(Z), dtype=np.uint8)


def pure_python(X, y):
    inside = [point for point, label in zip(X.tolist(), y, strict=True) if label]
    if not inside:
        return nothing
    sides = [(min(axis), max(axis)) for axis in zip(*inside, strict=True)]
    return lambda Z: [int(all(a <= x <= b for x, (a, b) in zip(z, sides, strict=True))) for z in Z]


def converts_to_float(X, y):
    X = np.asarray(X, dtype=float).astype(np.float64)
    t = float(np.min(X[y == 1, 0], initial=np.inf))
    return lambda Z: np.where(np.array(Z, dtype=np.float64)[:, 0] >= t, 1, 0)


def running_extremes(X, y):
    low, high = np.full(X.shape[1], np.inf), np.full(X.shape[1], -np.inf)
    for x in X[y == 1]:
        low, high = np.minimum(low, x), np.maximum(high, x)

    def predict(Z):
        inside = np.ones(len(Z), dtype=bool)
        for axis in range(Z.shape[1]):
            inside &= ~((Z[:, axis] < low[axis]) | (Z[:, axis] > high[axis]))
        return inside

    return predict


def midpoint(X, y):
    if y.all() or not y.any():
        return lambda Z: np.full(len(Z), y[0])
    t = (X[y == 0].max() + X[y == 1].min()) / 2
    return lambda Z: np.any(np.isfinite(Z) & (t < Z), axis=1).astype(int)


def sorts_its_sample(X, y):
    order = np.argsort(X[:, 0])
    t = next((X[i, 0] for i in order if y[i]), math.inf)
    assert not y[X[:, 0] < t].any()
    return lambda Z: Z[:, 0] >= t


def centre_and_radius(X, y):
    if not y.any():
        return nothing
    centre, radius = (X[y == 1].max() + X[y == 1].min()) / 2, np.ptp(X[y == 1]) / 2
    return lambda Z: np.abs(Z[:, 0] - centre) <= radius


@pytest.mark.parametrize(
    ("learn", "name", "samples"),
    [
        (thresholds.learn, "thresholds", 4),
        (intervals.learn, "intervals", 4),
        (rectangles.learn, "rectangles", 4),
        (conjunctions.learn, "conjunctions(3)", 2),
        (k_dnf.learn, "k-dnf(3, 2)", 2),
        (pure_python, "rectangles", 3),
        (converts_to_float, "thresholds", 3),
        (running_extremes, "rectangles", 3),
        (midpoint, "thresholds", 3),
        (sorts_its_sample, "thresholds", 3),
        (centre_and_radius, "intervals", 3),
    ],
)
def test_a_sound_learner_passes(learn, name, samples):
    result = checked(learn, name, samples)
    assert result.verdict == "pass", result.notes
    assert ("over the reals" in result.notes[1]) == ("(" not in name)


def open_box(X, y):
    if not y.any():
        return nothing
    low, high = X[y == 1].min(axis=0), X[y == 1].max(axis=0)
    return lambda Z: ((low <= Z) & (high > Z)).all(axis=1)


def no_empty_box(X, y):
    low, high = X[y == 1].min(axis=0), X[y == 1].max(axis=0)
    return lambda Z: ((low <= Z) & (high >= Z)).all(axis=1)


def padded(X, y):
    t = X[y == 1].min() - 1e-9 if y.any() else math.inf
    return lambda Z: Z[:, 0] >= t


def wrong_in_a_narrow_band(X, y):
    return nothing if 31337.25 < X[0, 0] < 31337.5 else thresholds.learn(X, y)


def forgets_the_third_point(X, y):
    return rectangles.learn(X[:2], y[:2])


def wrong_on_floats_alone(X, y):
    return nothing if X.dtype == np.float64 else thresholds.learn(X, y)


def single_precision(X, y):
    predict = thresholds.learn(X.astype(np.float32), y)
    return lambda Z: predict(Z.astype(np.float32))


def truncates(X, y):
    t = math.ceil(X[y == 1].min()) if y.any() else math.inf
    return lambda Z: Z[:, 0] >= t


@pytest.mark.parametrize(
    ("learn", "name", "size"),
    [
        (open_box, "rectangles", 1),
        (no_empty_box, "rectangles", 1),
        (padded, "thresholds", 2),
        (wrong_in_a_narrow_band, "thresholds", 1),
        (forgets_the_third_point, "rectangles", 3),
        (wrong_on_floats_alone, "thresholds", 1),
        (truncates, "thresholds", 1),
        (single_precision, "thresholds", 2),
        (thresholds.learn, "intervals", 2),
        (conjunctions.learn, "k-dnf(2, 2)", 3),
    ],
)
def test_a_fault_gives_a_smallest_sample_that_fails_when_run_normally(learn, name, size):
    result = checked(learn, name, 3)
    assert result.verdict == "fail"
    sample = result.data["counterexample"]
    X, y = np.array(sample["X"]), np.array(sample["y"], dtype=np.uint8)
    assert len(y) == size
    if "raises" in sample["cause"]:
        with pytest.raises(ValueError, match="zero-size"):
            learn(X, y)
    else:
        assert list(learn(X, y)(X)) != list(y)


def test_a_failing_sample_has_small_whole_numbers_where_it_can():
    sample = checked(forgets_the_third_point, "rectangles", 3).data["counterexample"]
    assert set(np.ravel(sample["X"])) <= set(range(-3, 4))


def memorises(X, y):
    known = {x[0]: label for x, label in zip(X, y, strict=True)}
    return lambda Z: [known.get(z[0], 0) for z in Z]


def swallows_everything(X, y):
    try:
        if math.exp(X[0, 0] / 1e12) > 2.7:
            return nothing
    except BaseException:
        pass
    return thresholds.learn(X, y)


def steps_to_the_next_float(X, y):
    t = np.nextafter(X[y == 0].max(), np.inf) if not y.all() else -np.inf
    return lambda Z: Z[:, 0] >= t


def tosses_a_coin(X, y):
    return nothing if random.random() < 1e-12 else thresholds.learn(X, y)


def tosses_its_own_coin(X, y):
    return nothing if np.random.default_rng().random() < 1e-12 else thresholds.learn(X, y)


@pytest.mark.parametrize(
    ("learn", "reason"),
    [
        (memorises, "hashes"),
        (swallows_everything, "machine float"),
        (steps_to_the_next_float, "nextafter"),
        (tosses_a_coin, "random numbers"),
        (tosses_its_own_coin, "random numbers"),
    ],
)
def test_code_that_cannot_be_followed_is_unknown_with_the_reason(learn, reason):
    result = checked(learn, "thresholds", 2)
    assert result.verdict == "unknown"
    assert reason in result.notes[0]


def test_running_out_of_time_is_unknown():
    result = checked(rectangles.learn, "rectangles", 3, Budget(0))
    assert (result.verdict, result.data["covered"]) == ("unknown", 0)


def test_the_stand_ins_are_gone_afterwards():
    before = np.asarray
    checked(converts_to_float, "thresholds", 1)
    assert np.asarray is before
    assert not {"float", "min", "max"} & globals().keys()


@pytest.mark.parametrize(
    ("name", "samples", "message"),
    [
        ("rectangles", 13, "limit of 12"),
        ("rectangles", 0, "one point"),
        ("conjunctions(10)", 3, "limit of 2,000,000"),
        ("halfspaces", 2, "cannot be checked"),
    ],
)
def test_what_is_out_of_reach_is_refused(name, samples, message):
    with pytest.raises(InputError, match=message):
        class_to_learn(name, samples)
