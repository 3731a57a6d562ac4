import itertools
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

from pacproof.classes import Boxes, Conjunctions, Formula, Halfspaces, Intervals, KDnf, Table, Thresholds
from pacproof.classes.boolean import cube
from pacproof.classes.exact.encoding import mask_of, truths
from pacproof.classes.exact.solving import solve
from pacproof.finite.api import check_consistency, vc_dimension
from pacproof.learners import intervals, thresholds
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.generation import generate
from pacproof.testing import check_learner, instances, load_spec
from pacproof.testing.promises.learning.mutation import mutant

REALIZABLE = ["thresholds", "intervals", "rectangles", "halfspaces", "conjunctions", "k-dnf"]
REALIZABLE += ["unions(2)", "decision-lists(4)"]
DISCS = Formula("(x - a)^2 + (y - b)^2 <= r", "x, y", given="r >= 0")


def drawn_and_mutated(name, count=24):
    spec, rng = load_spec(name), np.random.default_rng(0)
    drawn = [one.value for one in generate(instances(spec), count, seed=1)]
    mutants = [mutant(spec.tested.space, one, rng.integers(2, size=len(one)), rng) for one in drawn]
    return spec, drawn + [one for one in mutants if one]


@pytest.mark.parametrize("name", REALIZABLE)
def test_instances_are_distributions_on_distinct_points_that_the_class_can_label(name):
    spec, found = drawn_and_mutated(name)
    assert len({one.key for one in found}) > 30
    for one in found:
        assert sum(one.masses) == 1 and min(one.masses) > 0
        assert len(np.unique(one.points, axis=0)) == len(one)
        assert one.error(spec.concepts.label(one.target, one.points)) == 0
        assert spec.concepts.realizes(one.points, one.likeliest)


def test_halfspace_labels_and_margins_hold_in_exact_arithmetic():
    for one in drawn_and_mutated("halfspaces", 50)[1]:
        normal, offset = list(map(Fraction, one.target["normal"])), Fraction(one.target["offset"])
        diagonal_squared = sum(Fraction(side) ** 2 for side in np.ptp(one.points, axis=0))
        assert np.abs(one.points).max() <= 1000
        for point, label in list(zip(one.points, one.likeliest, strict=True))[:20]:
            height = sum(w * Fraction(x) for w, x in zip(normal, point, strict=True)) - offset
            assert (height >= 0) == label
            assert height**2 >= Fraction(1, 10**12) * diagonal_squared * sum(w * w for w in normal)


@pytest.mark.parametrize("concepts", [Thresholds(), Intervals()])
def test_the_best_noisy_error_is_that_of_the_best_concept(concepts):
    rng, points = np.random.default_rng(0), np.array([[3.0], [0.0], [2.0], [1.0], [4.0]])
    target = {"threshold": 0, "low": [0], "high": [1]}
    labelings = [
        y for y in map(np.array, itertools.product([0, 1], repeat=5)) if concepts.realizes(points, y)
    ]
    assert len(labelings) == {"thresholds": 6, "intervals": 16}[concepts.name]
    for _ in range(30):
        one = concepts.instance(target, points, [7] * 5, rng.integers(8, size=5))
        assert min(map(one.error, labelings)) == 0


@pytest.mark.parametrize("concepts", [Boxes(), Halfspaces(), Conjunctions(), KDnf(k=1)])
def test_exclusive_or_is_not_realized(concepts):
    assert not concepts.realizes(cube(2).astype(concepts.dtype), np.array([0, 1, 1, 0]))


def test_noise_that_outweighs_the_target_needs_an_exact_best_error():
    target = {"low": [0, 0], "high": [1, 1]}
    assert Boxes().instance(target, [[0, 0]], [4], [3]).error([0]) == Fraction(1, 2)
    with pytest.raises(InputError, match="least_error"):
        Boxes().instance(target, [[0, 0]], [4], [1])


def test_samples_follow_the_weights_and_the_noise():
    one = Table([[0, 1], [1, 1]]).instance(0, [[0], [1]], [8, 2], [2, 2])
    for size in (1, 20_000):  # drawn by search, and through the table
        rng = np.random.default_rng(0)
        X, y = map(
            np.concatenate, zip(*(one.sample(size, rng) for _ in range(max(1, 2000 // size))), strict=True)
        )
        assert X.mean() == pytest.approx(0.2, abs=0.03)
        assert y[X[:, 0] == 0].mean() == pytest.approx(0.25, abs=0.03)
        assert y[X[:, 0] == 1].all()


@settings(max_examples=20, derandomize=True, database=None, deadline=None)
@given(instances("rectangles"))
def test_the_strategy_works_in_a_plain_hypothesis_test(instance):
    assert instance.error(1 - instance.likeliest) == 1


@pytest.mark.parametrize("name", [*REALIZABLE, DISCS])
def test_the_labels_of_each_class_are_among_those_of_its_formula(name):
    spec = load_spec(name)
    for one in (drawn.value for drawn in generate(instances(spec), 8, seed=2)):
        points, exact = one.points[:5], spec.concepts.encoding(one.dimension)
        fixed = [exact.constant(tuple(map(Fraction, row))) for row in points.tolist()]
        labels = truths(mask_of(one.likeliest[:5]), len(points))
        assert (
            solve(Budget(), exact.gives(exact.concept("c"), fixed, labels), linear=exact.linear) is not None
        )


def test_one_class_of_your_own_serves_the_tester_vc_and_the_finite_leg():
    spans = Formula("a <= x <= b", "x", given="x >= 0")
    assert vc_dimension(spans).vc == 2
    assert check_consistency(intervals.learn, spans, samples=2)
    assert check_consistency(thresholds.learn, spans, samples=2).verdict == "fail"
    assert check_learner(intervals.learn, spans, samples=100, fits=20, delta=0.4, require=["proper"], jobs=1)
    assert check_learner(thresholds.learn, spans, samples=100, shrink=False, jobs=1).verdict == "fail"


def test_a_class_without_a_formula_is_sampled_for_its_dimension(write):
    source = (
        (Path(__file__).parents[2] / "examples" / "parities.py")
        .read_text()
        .replace("n=5", "n=3")
        .replace("=30", "=2")
    )
    assert vc_dimension(f"{write('a.py', source)}:Parities").vc == 3
    unbounded = vc_dimension(f"{write('b.py', source.replace('2**n', 'None'))}:Parities")
    assert (unbounded.lower, unbounded.vc) == (3, None) and "only sampled" in unbounded.stopped
