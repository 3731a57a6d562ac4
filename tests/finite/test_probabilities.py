"""The exact probabilities, against sums over every sample."""

from fractions import Fraction as F
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.finite.api import exact_sample_size
from pacproof.finite.grids import finite_class
from pacproof.finite.quantities import worst_cases
from pacproof.finite.quantities.family import cases
from pacproof.finite.quantities.missing import masses, some_missed, some_missed_in_time
from pacproof.finite.quantities.overrun import least_overrun, least_overrun_by_z3
from pacproof.runtime.budget import Budget

weights = st.lists(st.integers(1, 5), min_size=4, max_size=4)
sets = st.integers(1, 15)
quickly = settings(max_examples=100, derandomize=True, deadline=None)


def chance(weights, m, event):
    samples = filter(event, product(range(len(weights)), repeat=m))
    return F(sum(prod(weights[x] for x in sample) for sample in samples), sum(weights) ** m)


def misses(sample, errors):
    return not any(errors >> x & 1 for x in sample)


def table(family, *arguments):
    return finite_class(family, arguments).table(Budget())


@quickly
@given(weights, st.lists(sets, max_size=5), st.integers(0, 4))
def test_missing_a_set(weights, bad, m):
    expected = chance(weights, m, lambda sample: any(misses(sample, errors) for errors in bad))
    assert some_missed(bad, masses(weights)).at(m) == expected


@quickly
@given(weights, st.lists(st.tuples(st.integers(0, 4), sets), max_size=4))
def test_missing_a_set_in_time(weights, deadlines):
    expected = chance(weights, 4, lambda sample: any(misses(sample[:m], errors) for m, errors in deadlines))
    assert some_missed_in_time(deadlines, masses(weights)) == expected


def test_weights_past_64_bits_stay_exact():
    assert some_missed([1], masses([1, 10**30])).at(2) == F(10**30, 10**30 + 1) ** 2


def test_an_error_of_exactly_eps_is_bad():
    uniform = next(cases(table("thresholds", 4), F(1, 4), Budget()))
    assert uniform.words == "the target 0000 and the uniform distribution"
    assert uniform.bad == (0b1000, 0b1100, 0b1110, 0b1111)


def test_thresholds_match_their_closed_form():
    eps = F(1, 10)
    for m in (1, 10, 35):
        found = worst_cases.bad_consistent(table("thresholds", 8), m, eps, Budget())
        assert found.probability == 2 * (1 - eps) ** m - (1 - 2 * eps) ** m
    assert exact_sample_size("thresholds(8)", 0.1, "1/20").m == 35


def test_noise_can_mislead_the_minimiser():
    wrong_majority = chance([1, 3], 7, lambda sample: sample.count(0) >= 4)
    assert worst_cases.erm_failure(table("thresholds", 1), 7, F(1, 2), Budget()).probability == wrong_majority


def test_a_fair_coin_deviates():
    far = chance([1, 1], 8, lambda sample: abs(sum(sample) - 4) >= 2)
    assert worst_cases.deviation(table("thresholds", 1), 8, F(1, 4), Budget()).probability == far


def test_lemma_3_on_two_points():
    # m(1) = 35 and m(2) = 49. The worst case has two bad concepts, one with error exactly eps.
    found = worst_cases.bad_survivor(table("all_labelings", 2), F(1, 10), F(1, 20), Budget())
    assert F(9, 10) ** 35 < found.probability < F(9, 10) ** 35 + F(9, 10) ** 49


@pytest.mark.parametrize(("d", "n"), [(1, 0), (3, 2), (3, 5), (4, 3), (5, 2), (6, 3)])
@pytest.mark.parametrize(("eps", "delta"), [(F(1, 10), F(1, 10)), (F(1, 3), F(1, 4)), (F(2, 5), F(3, 5))])
def test_symmetry_gives_the_optimum_of_the_linear_program(d, n, eps, delta):
    assert least_overrun(d, n, eps, delta) == least_overrun_by_z3(d, n, eps, delta, Budget())


def test_the_optimum_by_hand():
    # One of two points is unseen, so stopping fails half the time, and delta = 1/10 buys 1/5 of stopping.
    assert least_overrun(2, 1, F(1, 10), F(1, 10)) == F(4, 5)
    assert float(least_overrun(1000, 500, F(1, 10), F(1, 10))) == pytest.approx(0.9)
