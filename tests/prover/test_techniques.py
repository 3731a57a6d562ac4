"""Each technique proves a claim of its kind, and the same claim with a slip is not proved."""

import pytest

from pacproof.checking.symbolic import check_symbolically
from pacproof.language.formulas import parse_claim, parse_term
from pacproof.logic.traversal import substitute
from pacproof.logic.values import Undecided, holds
from pacproof.results import Options, Verdict

UNIT = "0 < eps < 1, 0 < delta < 1"
KL = "p*ln(p/q) + (1-p)*ln((1-p)/(1-q))"
# technique: (givens, integers, a true claim, a false one)
CLAIMS = {
    "polynomial": ("0 < b < 1/2", "", "3*b^2 - 2*b^3 < b", "4*b^2 - 2*b^3 < b"),
    "logarithms": (
        f"{UNIT}, m >= ln(2/delta)/(2*eps^2)",
        "m",
        "2*exp(-2*m*eps^2) <= delta",
        "2*exp(-m*eps^2) <= delta",
    ),
    "a base that may be 0": (
        "0 < eps <= 1, m >= 0",
        "m",
        "(1-eps)^m <= exp(-m*eps)",
        "(1-eps)^m < exp(-m*eps)",
    ),
    "(10) to (9)": (
        f"{UNIT}, d >= 1, m >= 4/eps*(d*ln(12/eps) + ln(2/delta))",
        "m,d",
        "2*(2*e*m/d)^d*exp(-m*eps/2) <= delta",
        "2*(2*e*m/d)^d*exp(-m*eps/3) <= delta",
    ),
    "half a hypothesis": ("a > 0, x > 0, x >= 2*a*ln(a)", "", "x >= a*ln(x)", "x >= 1.2*a*ln(x)"),
    "an equation among the givens": (
        "a > 0, b > 0, x == sqrt(a/b)",
        "",
        "a/x + b*x == 2*sqrt(a*b)",
        "a/x + b*x == sqrt(a*b)",
    ),
    "second derivative": (
        "0 <= p <= 1",
        "",
        "ln(1-p+p*exp(h)) - p*h <= h^2/8",
        "ln(1-p+p*exp(h)) - p*h <= h^2/8.01",
    ),
    "symbolic anchor": ("0 < p < 1, 0 < q < 1", "", f"{KL} >= 2*(p-q)^2", f"{KL} >= 2.001*(p-q)^2"),
    "concavity": ("0 <= x <= 1", "", "1 - exp(-x) >= (1 - 1/e)*x", "1 - exp(-x) >= 0.6322*x"),
    "intervals": ("x <= 1.79", "", "exp(x) <= 1 + x + x^2", "exp(x) <= 1 + x + 0.99*x^2"),
    "a limit at infinity": ("x > 0", "", "(1 + 1/x)^x < e", "(1 + 1/x)^x < 2.7182"),
    "same shape": (
        "0 < x < y, 0 < u < v",
        "",
        "x*ln(1+u)/(1+v^2) < y*ln(1+v)/(1+u^2)",
        "x*ln(1+v)/(1+u) < y*ln(1+u)/(1+v)",
    ),
    "cases": (
        "x >= 0, y >= 0",
        "",
        "abs(exp(-x) - exp(-y)) <= abs(x - y)",
        "abs(exp(x) - exp(y)) <= abs(x - y)",
    ),
    "residues": ("n >= 0", "n", "floor(n/2)*ceil(n/2) <= n^2/4", "floor(n/2)*ceil(n/2) == n^2/4"),
    "Gosper": ("n >= 0", "n", "sum(i^2, i, 1, n) == n*(n+1)*(2*n+1)/6", "sum(i^2, i, 1, n) == n^2*(n+1)/2"),
    "integral test": ("n >= 1", "n", "sum(1/i, i, 1, n) <= 1 + ln(n)", "sum(1/i, i, 1, n) <= 0.99 + ln(n)"),
    "series": ("c > 0", "", "sum(exp(-c*t), t, 1, oo) <= 1/c", "sum(exp(-c*t), t, 0, oo) <= 1/c"),
    "binomial tail": (
        "1 <= d <= m",
        "m,d",
        "sum(binom(m,i), i, 0, d) <= (e*m/d)^d",
        "sum(binom(m,i), i, 0, d) <= (2*m/d)^d",
    ),
    "induction": ("k >= 1", "k", "factorial(k) >= 2^(k-1)", "factorial(k) >= 2^k"),
    "Stirling": ("n >= 1", "n", "binom(2*n, n) <= 4^n/sqrt(pi*n)", "binom(2*n, n) <= 4^n/sqrt(3.15*n)"),
}


def decide(claim, givens="", integers=""):
    statement = parse_claim(claim, [givens] if givens else [], [integers] if integers else [])
    return statement.problem, check_symbolically(statement, Options(timeout=120))


@pytest.mark.parametrize("technique", CLAIMS)
def test_the_true_claim_is_proved(technique):
    givens, integers, claim, _ = CLAIMS[technique]
    result = decide(claim, givens, integers)[1]
    assert (result.verdict, result.notes) == (Verdict.PROVED, ())


@pytest.mark.parametrize("technique", CLAIMS)
def test_the_false_claim_is_refuted_at_a_point_that_rechecks(technique):
    givens, integers, _, claim = CLAIMS[technique]
    problem, result = decide(claim, givens, integers)
    assert result.verdict is Verdict.REFUTED
    point = {
        x: parse_term(result.witness[x.name])
        for x in parse_claim(claim, [givens], [integers] if integers else []).variables
    }
    assert all(holds(substitute(given, point)) for given in problem.givens)
    if technique == "series":
        with pytest.raises(Undecided):  # this one needed the kernel
            holds(substitute(problem.claim, point))
    else:
        assert not holds(substitute(problem.claim, point))


@pytest.mark.parametrize(
    ("claim", "givens", "witness"),
    [
        ("x/x >= 1", "", {"x": "0"}),
        ("sqrt(x)^2 == x", "", {"x": "-1"}),
        ("x >= 0", "ln(x) >= 0", {"x": "0"}),
        ("1/(exp(x) - 2) != 0", "x > 0", {"x": "ln(2)"}),
        ("sum(1/i, i, 1, oo) >= 1", "", {}),
        ("sum(r^i, i, 0, oo) >= 1", "r > 0", {"r": "1"}),
    ],
)
def test_an_undefined_claim_names_its_point(claim, givens, witness):
    result = decide(claim, givens)[1]
    assert (result.verdict, result.witness) == (Verdict.UNDEFINED, witness)


@pytest.mark.parametrize(
    ("givens", "integers"), [("0 < n < 1", "n"), ("n^2 == 2", "n"), ("n > 0, exp(n) <= 1 + n", "")]
)
def test_contradictory_givens_are_vacuous_and_not_proved(givens, integers):
    assert decide("n > 5", givens, integers)[1].verdict is Verdict.VACUOUS


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("x >= 1e-12", "x > 0"),
        ("ln(x) <= 28", "x > 0"),
        ("x + y <= 1.414", "x > 0, y > 0, x^2 + y^2 == 1"),
        ("exp(-m) < delta", "0 < delta < 1, m >= ln(1/delta)"),
    ],
)
def test_the_search_reaches_extremes_and_exact_boundaries(claim, givens):
    assert decide(claim, givens)[1].verdict is Verdict.REFUTED


def test_a_counterexample_is_simple_and_shows_both_sides():
    result = decide("0 <= x <= x^2", "x > 0")[1]
    assert result.witness == {"x": "1/2"}
    assert result.notes == ("false: x <= x^2", "the left side is 0.5 and the right side is 0.25")
