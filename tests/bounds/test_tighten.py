from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.bounds.api import tighten
from pacproof.bounds.tightening import MOST_UNDECIDED, Bracket, narrowed
from pacproof.logic.term import var
from pacproof.results import Result, Verdict

WIDTH = Fraction(1, 50)
LN = ("tighten", "ln(x) <= C*x", "--given", "x > 0")


def search(verdict_at, low, high, *, least=True, sort="real"):
    """The search alone, against a prover whose verdicts are known."""

    def decide(values):
        return [Result("claim", Verdict(verdict_at(value))) for value in values]

    return narrowed(Bracket(var("C", sort), least, WIDTH), (Fraction(low), Fraction(high)), decide)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.fractions(-999, 999, max_denominator=1000).filter(bool), st.booleans())
def test_the_bracket_is_narrow_and_has_the_edge_inside(edge, least):
    bracket = search(lambda c: "proved" if (c >= edge) == least else "refuted", -1000, 1000, least=least)
    low, high = sorted((bracket.proved.value, bracket.refuted.value))
    assert low < edge <= high and high - low <= WIDTH * min(abs(low), abs(high))
    assert len(bracket.probes) < 25 and bracket.status == 0


def test_an_edge_at_zero_ends_the_search():
    bracket = search(lambda c: "proved" if c > 0 else "undefined", -1, 1)
    assert bracket.refuted.value == 0 < bracket.proved.value <= 1e-8


def test_an_integer_constant_is_bracketed_by_neighbours():
    bracket = search(lambda c: "proved" if c >= 777 else "refuted", 0, 10**4, sort="int")
    assert (bracket.refuted.value, bracket.proved.value) == (776, 777)


@pytest.mark.parametrize("middle", ["unknown", "vacuous"])
def test_an_undecided_middle_is_reported_as_it_is(middle):
    bracket = search(lambda c: "refuted" if c <= 4 else middle if c < 6 else "proved", 1, 12)
    assert (bracket.outcome, bracket.status) == ("undecided", 3)
    assert 3.5 <= bracket.refuted.value <= 4 and 6 <= bracket.proved.value <= 6.5
    assert 1 <= len(bracket.undecided) <= MOST_UNDECIDED + 1


def test_a_thin_undecided_band_still_gives_a_narrow_bracket():
    bracket = search(lambda c: "refuted" if c < 5.98 else "unknown" if c < 6.03 else "proved", 1, 12)
    assert bracket.outcome == "bracketed" and bracket.undecided


def test_each_end_is_a_value_that_was_settled_even_with_no_monotonicity():
    def verdict_at(c):
        return "proved" if int(c) % 2 else "refuted"

    bracket = search(verdict_at, 2, 99)
    assert (verdict_at(bracket.proved.value), verdict_at(bracket.refuted.value)) == ("proved", "refuted")


def test_nothing_decided_claims_nothing():
    bracket = search(lambda c: "unknown", 1, 2)
    assert (bracket.proved, bracket.refuted, bracket.status) == (None, None, 3)


def test_the_least_constant(as_json):
    status, (found,) = as_json(*LN, "--least", "C", "--between", 0, 10)
    assert status == 0
    assert float(found["refuted"]) < 1 / mpmath.e < float(found["proved"]) <= 1.02 * float(found["refuted"])
    x = float(Fraction(found["witness"]["x"]))
    assert mpmath.ln(x) > float(found["refuted"]) * x


def test_the_greatest_constant_may_be_negative_and_in_a_given(as_json):
    _, (found,) = as_json(
        "tighten", "x^2 >= 2", "--given", "x <= C", "--greatest", "C", "--between", -5, "-1/3"
    )
    assert float(found["proved"]) < -(2**0.5) < float(found["refuted"]) <= float(found["proved"]) / 1.02


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--least C --between 1 2", 0, "Both ends hold"),
        ("--least C --between 0.1 0.2", 1, "Both ends fail"),
        ("--greatest C --between 0.1 2", 1, "did you mean --least?"),
        ("--least K --between 0 1", 2, "K appears nowhere"),
        ("--between 0 1", 2, "one of --least and --greatest"),
        ("--least C --between 2 1", 2, "smaller end first"),
        ("--least C --between 0 pi", 2, "a decimal or a fraction"),
        ("--least C --between 0 1 --width 0", 2, "--width"),
        ("--least C --int C --between 0.5 2", 2, "needs integers"),
    ],
)
def test_it_says_why_there_is_no_bracket(command, arguments, status, message):
    found, out, err = command(*LN, *arguments.split())
    assert found == status and message in out + err


def test_the_constant_of_equation_9():
    bracket = tighten(
        "2*(2*e*m/d)^d*exp(-m*eps/2) <= delta",
        given=["d >= 1, 0 < eps <= 1, 0 < delta <= 1", "m >= 4/eps*(d*ln(C/eps) + ln(2/delta))"],
        integers="m,d",
        least="C",
        between=("6.3", "6.5"),
        width="0.1",
        timeout=300,
    )
    # At eps = delta = 1 and a large d, the claim becomes 8e ln(C) <= C^2.
    edge = mpmath.findroot(lambda c: 8 * mpmath.e * mpmath.ln(c) - c**2, 6)
    assert bracket.outcome == "bracketed"
    assert float(bracket.refuted.value) < edge < float(bracket.proved.value)
