"""The least m and the best eps or delta, against mpmath and against trying every size."""

from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.bounds.api import bound
from pacproof.bounds.inversion import best_value
from pacproof.language.formulas import parse_claim
from pacproof.language.library import bundled_document
from pacproof.logic.term import var
from pacproof.logic.traversal import conjuncts
from pacproof.logic.values import holds
from pacproof.runtime.errors import InputError
from pacproof.sample_size.least import least_sample_size, least_solution

M = var("m", "int")
REFERENCES = {
    "vc-realizable": lambda d, eps, delta: 4 / eps * (d * mpmath.ln(12 / eps) + mpmath.ln(2 / delta)),
    "vc-agnostic": lambda d, eps, delta: 64 / eps**2 * (2 * d * mpmath.ln(12 / eps) + mpmath.ln(4 / delta)),
}
small = st.builds("{}e-{}".format, st.integers(1, 99), st.integers(2, 40))
quick = settings(max_examples=8, deadline=None, derandomize=True)


def formulas(text, integers="m"):
    return conjuncts(parse_claim(text, integers=[integers] if integers else []).claim)


@pytest.mark.parametrize(
    ("name", "values", "m"),
    [
        ("countable", {"i": 1}, 35),
        ("countable", {"i": 1000}, 174),
        ("vc-realizable", {"d": 4}, 914),
        ("vc-realizable", {"d": 1}, 340),
        ("vc-agnostic", {"d": 4}, 273165),
        ("finite-realizable", {"size": "3^10 + 1"}, 140),
        ("finite-realizable", {"size": "2^1000000"}, 6931502),
        ("hoeffding", {}, 185),
    ],
)
def test_reference_values(name, values, m):
    found = bound(name, **values, eps=0.1, delta=0.05)
    assert (found.m, found.extreme) == (m, "least")


@pytest.mark.parametrize("name", REFERENCES)
@quick
@given(d=st.integers(1, 10**6), eps=small, delta=small)
def test_every_digit_is_right_where_floats_have_none(name, d, eps, delta):
    with mpmath.workdps(200):
        expected = int(mpmath.ceil(REFERENCES[name](d, mpmath.mpf(eps), mpmath.mpf(delta))))
    assert bound(name, d=d, eps=eps, delta=delta).m == expected


@pytest.mark.parametrize("unknown", ["eps", "delta"])
@quick
@given(d=st.integers(1, 50), spare=st.integers(0, 20_000))
def test_a_solved_value_is_safe_and_the_next_decimal_is_not(unknown, d, spare):
    values = {"d": d, "eps": "0.1", "delta": "0.05"}
    m = int(REFERENCES["vc-realizable"](d, 0.1, 0.05)) + 1 + spare
    best = bound("vc-realizable", m=m, **{k: v for k, v in values.items() if k != unknown}).value
    with mpmath.workdps(60):
        exact = {key: mpmath.mpf(value) for key, value in values.items()}
        at = mpmath.mpf(best.numerator) / best.denominator
        assert REFERENCES["vc-realizable"](**exact | {unknown: at}) <= m
        assert REFERENCES["vc-realizable"](**exact | {unknown: at * (1 - 1.1e-5)}) > m


@pytest.mark.parametrize(
    "text",
    [
        "m >= 2, m >= 40*ln(m) + 3",
        "m > 50",
        "(m - 700)^2 < 3",
        "m >= 4, 2*(e*m/2)^4*exp(-m/20) <= 1/20",
        "m >= 100, m/37 == floor(m/37)",
        "m >= 10, binom(m, 3)*(9/10)^m <= 1/100",
        "1/(m - 5) > 0",
    ],
)
def test_the_least_size_needs_no_monotonicity(text):
    def works(m):
        try:
            return all(holds(formula, {M: Fraction(m)}) for formula in formulas(text))
        except ArithmeticError:
            return False

    least = least_solution(formulas(text), M, 1)
    assert least.value == least.fails_below == next(filter(works, range(1, 2000)))


def test_an_implicit_bound_is_exact_at_a_tiny_eps():
    least = least_solution(formulas("m >= 2, m >= 1e18*ln(m)"), M, 1)
    with mpmath.workdps(60):
        assert (
            least.value
            == least.fails_below
            == int(mpmath.ceil(-(10**18) * mpmath.lambertw(-mpmath.mpf("1e-18"), -1)))
        )


def test_a_size_that_is_not_shown_to_be_least_says_so():
    least = least_solution(formulas("floor(m/2) >= 1e6"), M, 1)
    assert least.fails_below < least.value == 2_000_000


def test_no_size_is_found_where_there_is_none():
    assert least_solution(formulas("m >= 10, m^2 <= 99"), M, 1) is None


def test_an_exact_tie_goes_to_the_prover():
    found = bound("finite-realizable", size=1, eps=0.1, delta="exp(-3)")
    assert (found.m, found.extreme) == (30, "least")


@pytest.mark.parametrize(
    ("ranges", "demand", "value", "extreme"),
    [
        ("0 < x < 1/2", "x >= 0.49999", "0.49999", "least"),
        ("0 < x, 3*x < 1", "x^2 >= 1/10", "0.316228", "least"),
        ("0.62 < x < 0.63", "x >= 5/8", "0.625", "least"),
        ("0 <= x", "x^2 <= 10", "3.16227", "greatest"),
        ("0 < x < 1", "ln(x) >= -1e9", "1e-300", "sufficient"),
    ],
)
def test_inversion_keeps_to_the_range_and_rounds_to_the_safe_side(ranges, demand, value, extreme):
    edge = best_value(formulas(ranges, ""), formulas(demand, ""), var("x"))
    assert (edge.value, edge.extreme) == (Fraction(value), extreme)


def test_the_testers_sample_size_checks_the_givens():
    theorem = bundled_document("agarwal").scope["vc_realizable"]
    values = {"vc": 4, "eps": Fraction(1, 10), "delta": Fraction(1, 20)}
    assert least_sample_size(theorem, values) == 914
    with pytest.raises(InputError, match="needs d >= 1"):
        least_sample_size(theorem, values | {"vc": 0})
    with pytest.raises(InputError, match="not known"):
        least_sample_size(theorem, {"vc": 4})
