"""Each technique proves a claim of its kind, and its false twin is refuted and not proved."""

import re

import pytest

from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import task_for
from pacproof.prover.decide import Decider
from pacproof.prover.outcomes import Failure, Impasse

DECLARED = {"n": "n : int", "k": "k : int", "f(": "f : int -> real", "g(": "g : int -> real"}
POSITIVE = "a > 0, b > 0, c > 0"
F, G, FG = (f"sum({body}, i, 1, n)" for body in ("f(i)", "g(i)", "f(i)*g(i)"))
WEIGHTS = f"n >= 1; g(i) >= 0 for all i in 1..n; {G} == 1"
# technique: (givens, a true claim, the part that a slip changes, and the slip)
CLAIMS = {
    "sums of squares": ("", "(a^2 + b^2 + c^2)^2 >= 3*(a^3*b + b^3*c + c^3*a) - a^2*b^2", "3*(", "4*("),
    "subdivision": (
        POSITIVE,
        "a^3 + b^3 + c^3 + 3*a*b*c >= a*b*(a+b) + b*c*(b+c) + c*a*(c+a)",
        "3*a",
        "2.9*a",
    ),
    "homogenising": (f"{POSITIVE}, a*b*c == 1", "a^2 + b^2 + c^2 >= a + b + c", "+ b + c", "+ b + 1.01*c"),
    "radicals": (POSITIVE, "sqrt(a/(b+c)) + sqrt(b/(c+a)) + sqrt(c/(a+b)) >= 2", ">= 2", ">= 2.01"),
    "separate factors": (f"{POSITIVE}, d > 0", "(a + b)*(c + d) >= 4*sqrt(a*b)*sqrt(c*d)", "4*", "4.01*"),
    "weighted means": ("a > 0, b > 0, 0 <= t <= 1", "a^t*b^(1-t) <= t*a + (1-t)*b", "b^(1-t)", "b^t"),
    "contraposition": ("2^a < 2^b", "a < b", "a <", "a + 0.01 <"),
    "a given with a base that may be 0": ("p > 1, b >= 0, a <= b, b^p <= 0", "a <= 0", "<=", "<"),
    "an exponent in a given": (
        "0 < t <= 1/2, a >= 0, c >= 1, (1-t)^a <= c*exp(-t*b)",
        "b <= (1+t)*a + ln(c)/t",
        "(1+t)",
        "(1+t/2)",
    ),
    "coefficients": ("a > 0, b > 0, 0 < p <= q", "(a^q + b^q)^(1/q) <= (a^p + b^p)^(1/p)", "<=", ">="),
    "a rate that may be 1": ("a > -1, n >= 1", "sum(a^i, i, 0, n-1) > 0", "> 0", "> 0.01"),
    "a gap": ("a <= b, a != 0, b != 0", "(exp(a) - 1)/a <= (exp(b) - 1)/b", "<=", "<"),
    "one term of a series": ("a >= 0, n >= 0", "a^n/factorial(n) <= exp(a)", "exp(a)", "exp(a)/2"),
    "ratio test": ("n >= 1", "sum(1/factorial(i), i, n, oo) <= 2/factorial(n)", "2/", "1.7/"),
    "remainder": (
        "abs(a) < 1, n >= 0",
        "abs(sum(a^i/i, i, 1, n) + ln(1-a)) <= abs(a)^(n+1)/(1-abs(a))",
        "n+1",
        "n+2",
    ),
    "a term as a variable": (
        f"{POSITIVE}, sqrt(a) + sqrt(b) + sqrt(c) == 1",
        "sqrt(sqrt(a) + 1) + sqrt(sqrt(b) + 1) + sqrt(sqrt(c) + 1) <= sqrt(12)",
        "12",
        "11.9",
    ),
    "a bound on the scale": (
        f"{POSITIVE}, a^2 + b^2 + c^2 + a*b + b*c + c*a <= 2",
        "(a*b + 1)/(a + b)^2 + (b*c + 1)/(b + c)^2 + (c*a + 1)/(c + a)^2 >= 3",
        ">= 3",
        ">= 3.1",
    ),
    "a surd, and two ratios": (
        "",
        "abs((a-b)*(b-c)*(c-a)*(a+b+c)) <= 9*sqrt(2)/32*(a^2 + b^2 + c^2)^2",
        "/32",
        "/33",
    ),
    "a squared given": ("a > 0, c >= 0, n >= 1, a <= sqrt(c/n)", "exp(n*a^2) <= exp(c)", "n*a", "2*n*a"),
    "a given power": ("n >= 1, b > 0, a^4 >= b^4*n^4", "abs(a) >= b*n", "abs(a)", "a"),
    "a factor that may be 0": ("c == max(a + b, 0), 2^a >= 1", "c^2*2^a <= (a + b)^2*2^a", "<=", ">="),
    "a product as a variable": ("0 <= a <= 1, b <= 1", "exp(a*b) <= 1 + a*b + (e - 2)*a^2*b^2", "2)", "2.1)"),
    "a written mean": ("a + b + c <= 0", "2^(-a) + 2^(-b) + 2^(-c) >= 3", ">= 3", "> 3"),
    "a binomial factor": ("1 <= k < n, 0 < a < 1", "binom(n,k)*(1-a)^n <= n^k*exp(-a*n)", "-a*", "-2*a*"),
    "a term of the binomial theorem": (
        "0 <= k <= n, 0 < a < 1",
        "binom(n,k)*a^k*(1-a)^(n-k) <= 1",
        "<= 1",
        "<= a",
    ),
    "a part of a row": ("0 <= k < n", "sum(binom(n,i), i, 0, k) < 2^n", "2^n", "2^n - 1"),
    "roundings": ("a > 0, b > 0", "floor(log2(a*b)) <= floor(log2(a)) + floor(log2(b)) + 1", " + 1", ""),
    "a part of a tail": ("1 <= k <= n", "sum(1/factorial(i), i, k, n) <= 2/factorial(k)", "2/", "1.4/"),
    "a given distance": (
        "0 < c <= exp(-2), 0 < a <= 1, 0 < b <= 1, abs(a - b) <= c",
        "abs(a*ln(a) - b*ln(b)) <= -c*ln(c)",
        "-c*",
        "-c/2*",
    ),
    "ordered bounds": ("n >= 1; a <= f(i) <= b for all i in 1..n", "sqrt(b - a) >= 0", ">=", ">"),
    "one positive term": (
        "1 <= k <= n; f(i) >= 0 for all i in 1..n; f(k) > 0",
        f"ln({F}) >= ln(f(k))",
        ">=",
        ">",
    ),
    "terms within a total": (
        f"n >= 1; f(i) > 0 for all i in 1..n; {F} == 1",
        "sum(1/(2 - f(i)), i, 1, n) >= n^2/(2*n - 1)",
        ">=",
        ">",
    ),
    "a tangent outside the sums": (
        f"{WEIGHTS}; 0 <= f(i) <= 1 for all i in 1..n",
        f"ln(1 + sum(g(i)*f(i)^2, i, 1, n)) <= {FG}",
        "<= ",
        "<= 1/2*",
    ),
    "Chebyshev": (
        "n >= 1; f(i) <= f(i+1) for all i in 1..n; g(i) >= g(i+1) for all i in 1..n",
        f"n*{FG} <= {F}*{G}",
        "<=",
        ">=",
    ),
    "a potential": (
        "n >= 0; f(i+1) == f(i) - g(i) for all i in 0..oo",
        "sum(2*g(i)*f(i), i, 0, n-1) <= f(0)^2 + sum(g(i)^2, i, 0, n-1)",
        "2*g",
        "3*g",
    ),
    "a given about the last step": (
        "n >= 0; f(i) > 0 for all i in 0..oo; f(0) == 1; f(n) >= exp(-a)",
        "sum(1 - f(i+1)/f(i), i, 0, n-1) <= a",
        "<= a",
        "< a",
    ),
    "two steps at a time": (
        "n >= 0; f(0) <= 1; f(1) <= 2; f(i+2) <= f(i+1) + f(i) for all i in 0..oo",
        "f(n) <= 2^n",
        "<=",
        "<",
    ),
    "a fitted potential": (
        "n >= 1; f(i) >= 0 for all i in 1..n",
        "sum((sum(f(j), j, 1, i)/i)^2, i, 1, n) <= 4*sum(f(i)^2, i, 1, n)",
        "4*",
        "1*",
    ),
    "a solved recurrence": (
        "n >= 0; f(0) == a; f(i+1) <= f(i)/2 for all i in 0..n-1; f(n) >= 1",
        "2^n <= a",
        "<=",
        "<",
    ),
    "a bound that is kept": (
        "n >= 0; f(0) == 1; abs(f(i+1)) <= f(i)^2 for all i in 0..oo",
        "f(n+1) - f(n) <= 2",
        "<= 2",
        "<= 1",
    ),
    "induction from the end": (
        "0 <= k <= n; f(n) == 0; g(i) <= 1 for all i in 0..n; f(i) == g(i) + f(i+1) for all i in 0..n",
        "f(k) <= n - k",
        "<=",
        "<",
    ),
    "fitted multipliers": (
        f"n >= 1; a <= f(i) <= b for all i in 1..n; {G} == 0",
        f"{FG} <= (b - a)/2*sum(abs(g(i)), i, 1, n)",
        "/2",
        "/3",
    ),
    "a term taken out": (
        "1 <= k <= n; f(i) <= g(i) for all i in 1..n; f(k) < g(k)",
        f"{F} < {G}",
        "<",
        "+ 1 <",
    ),
    "aligned ranges": (
        f"1 <= k <= n; {F} == 0",
        "sum(f(i), i, 1, k) <= sum(abs(f(i)), i, 1, n)/2",
        "/2",
        "/3",
    ),
    "planes": (
        "n >= 1; 0 <= f(i) <= 1 for all i in 1..n; 0 <= g(i) <= 1 for all i in 1..n",
        f"{F}*{G} - n*{FG} <= n^2/4",
        "/4",
        "/5",
    ),
    "covariances": (
        "n >= 1",
        f"(n*{FG} - {F}*{G})^2 <= (n*sum(f(i)^2, i, 1, n) - {F}^2)*(n*sum(g(i)^2, i, 1, n) - {G}^2)",
        "<=",
        "<",
    ),
    "a mean between bounds": (
        "n >= 1; 0 <= f(i) <= 1/2 for all i in 1..n",
        f"sum(f(i)^3 - 2*f(i)^2, i, 1, n) <= n*(({F}/n)^3 - 2*({F}/n)^2)",
        "<=",
        ">=",
    ),
    "bounds from two givens": (
        "n >= 1; f(i) > 0 for all i in 1..n; f(i) <= a for all i in 1..n",
        "ln(a) < a",
        "< a",
        "< a - 1",
    ),
    "all terms but one": (f"1 <= k <= n; {F} == 0", "n*f(k)^2 <= (n - 1)*sum(f(i)^2, i, 1, n)", "- 1", "- 2"),
    "mirror images": ("n >= 1", "sum(f(i)*f(n+1-i), i, 1, n) <= sum(f(i)^2, i, 1, n)", "<=", "<"),
    "distances from the start": (
        "n >= 1; f(0) == 0",
        "sum(f(i)^2, i, 1, n) <= n^2*sum((f(i) - f(i-1))^2, i, 1, n)",
        "n^2",
        "n/2",
    ),
    "fitted steps": (
        "n >= 1; f(0) == 0; f(i+1) == max(f(i) + g(i), 0) for all i in 0..oo; sum(f(i)*g(i), i, 0, n-1) <= 0",
        "sum(g(i), i, 0, n-1) <= sqrt(sum(g(i)^2, i, 0, n-1))",
        "<=",
        "<",
    ),
    "across sums": (f"n >= 1; f(i) >= g(i) for all i in 1..n; {G} == 1", f"{F} >= 1", ">= 1", "> 1"),
    "tangent": (f"n >= 1; f(i) > 0 for all i in 1..n; {F} == 1", "sum(1/f(i), i, 1, n) >= n^2", "n^2", "n^3"),
    "chord": (
        f"{WEIGHTS}; 0 <= f(i) <= 1 for all i in 1..n",
        f"sum(g(i)*f(i)^2, i, 1, n) - {FG}^2 <= 1/4",
        "/4",
        "/5",
    ),
    "Cauchy-Schwarz": ("n >= 1", f"{F}^2 <= n*sum(f(i)^2, i, 1, n)", "n*", "(n-1)*"),
    "Hölder": (
        "n >= 1; p > 1; f(i) >= 0 for all i in 1..n",
        f"{F}^p <= n^(p-1)*sum(f(i)^p, i, 1, n)",
        "p-1",
        "p-2",
    ),
    "Minkowski": (
        "n >= 1; p > 1; f(i) >= 0 for all i in 1..n; g(i) >= 0 for all i in 1..n",
        "sum((f(i)+g(i))^p, i, 1, n)^(1/p) <= sum(f(i)^p, i, 1, n)^(1/p) + sum(g(i)^p, i, 1, n)^(1/p)",
        "<=",
        ">=",
    ),
    "terms that cannot all be 0": (WEIGHTS, "sum(g(i)*exp(f(i)), i, 1, n) > 0", "> 0", "> 0.01"),
    "recurrence": (
        "n >= 0; a >= 0; f(i+1) <= a*f(i) for all i in 0..oo",
        "f(n) <= a^n*f(0)",
        "a^n",
        "a^(n+1)",
    ),
    "increments": (
        "k <= n; abs(f(i+1) - f(i)) <= a for all i in k..n",
        "abs(f(n) - f(k)) <= a*(n-k)",
        "a*(",
        "a/2*(",
    ),
    "summation by parts": (
        "n >= 1; 0 <= f(i) <= a for all i in 1..n+1; 0 <= g(i) <= g(i+1) for all i in 1..n",
        "sum((f(i) - f(i+1))*g(i), i, 1, n) <= a*g(n)",
        "a*g(n)",
        "a*g(1)",
    ),
}


def decider(givens, claim, work):
    text = f" {givens} {claim}"
    words = set(re.findall(r"\b\w+\(?", text))
    fixed = [declaration for name, declaration in DECLARED.items() if name in words]
    return Decider(task_for(parse_claim(claim, filter(None, givens.split(";")), [], fixed)), 600, 0, work)


@pytest.mark.parametrize("technique", CLAIMS)
def test_the_true_claim_is_proved(technique):
    givens, claim, _, _ = CLAIMS[technique]
    assert decider(givens, claim, 8).prove(8) is not None


@pytest.mark.parametrize("technique", CLAIMS)
def test_the_false_twin_is_refuted(technique):
    givens, claim, part, slip = CLAIMS[technique]
    assert claim.count(part) == 1
    twin = decider(givens, claim.replace(part, slip), 4)
    assert twin.prove(0.1) is None
    assert isinstance(twin.refute(), Failure)


def test_a_weight_is_solved_for_where_a_given_mixes_two_points():
    given = "f(t*x + (1-t)*y) <= t*f(x) + (1-t)*f(y) for all t : real for all x : real for all y : real"
    for claim, holds in (("(f(a) + 2*f(b))/3", True), ("(f(a) + f(b))/2", False)):
        statement = parse_claim(f"f((a + 2*b)/3) <= {claim}", [given], [], ["f : real -> real"])
        assert (Decider(task_for(statement), 600).prove(2 if holds else 0.3) is not None) == holds


def test_an_unknown_does_not_call_a_true_claim_false():
    givens, claim, _, _ = CLAIMS["coefficients"]
    outcome = decider(givens, claim, 0.05).decide().outcome
    assert isinstance(outcome, Impasse)
    assert not re.search("false|relative -", " ".join(outcome.notes))
