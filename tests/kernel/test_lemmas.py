"""Every lemma, at seeded arguments and points that include 0, negatives and fractions, against mpmath."""

import random
from fractions import Fraction
from functools import cache

import pytest
from reference import Reference

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws import LAWS
from pacproof.logic import term as t
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import OO, num, total, var
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.logic.types import IllTyped

x, y, z, u = map(var, "xyzu")
n, m, i, j = (var(name, "int") for name in "nmij")
VALUES = {
    "real": [Fraction(text) for text in "-3 -2 -1 -1/2 0 0 1/4 1/2 1 1 3/2 2 3 4".split()],  # noqa: SIM905
    "int": [Fraction(k) for k in (-2, -1, 0, 0, 1, 1, 2, 3, 5)],
}


def numbers(*values):
    return [num(Fraction(value)) for value in values]


DEGREES = numbers(1, 2, 3, 4, 7)
EXPONENTS = numbers(-2, -1, "-1/2", "1/3", "1/2", 1, 2, 3)
# Poles, kinks at an end, and free variables with the names that are about to be bound.
CURVES = [u**2, u**3, -(u**2), -1 / u, u**-2, t.ln(u), t.exp(z * u), u ** Fraction(1, 2), -(u**-1), z**u]
CURVES += [u * t.ln(u), u**u, u / (1 + u**2), t.ln(u**2), u**0 + u**1, u - u**2, t.exp(-u) + u * z]
BODIES = [i, i * j, x**i, 1 / i, num(1), -(i**2), total(i * j, j, 0, i), t.binom(n, i)]
TAILS = [1 / i**2, (num(1) / 2) ** i, 1 / i, num(1), (num(-1) / 2) ** i, 3 / i**2, -1 / i, -(i**0)]
SUMS = [total(body, i, lo, hi) for body in BODIES for lo, hi in ((m, n), (x, y), (num(1), i))]
SAME_LIMITS = [total(body, i, m, n) for body in BODIES]
SERIES = [total(body, i, 1, OO) for body in TAILS]
SHIFTED = [total(f, j, m + 1, n + 1) for f in (j - 1, j, x ** (j - 1), 1 / (j - 1), num(1))]

# For each lemma, one or more signatures: what to draw each argument from.
ARGUMENTS = dict.fromkeys(
    "log2_is_ln sqrt_is_power ln_of_exp parity exp_positive exp_tangent ln_tangent floor_bounds "  # noqa: SIM905
    "ceil_bounds factorial_step stirling".split(),
    ([[x, x * y, n]],),
)
ARGUMENTS |= dict.fromkeys(
    "power_is_exp power_of_zero power_of_negative integer_power power_step exp_increasing "  # noqa: SIM905
    "ln_increasing bernoulli factorial_increasing binom_factorials binom_sign binom_step pascal "
    "binom_bounds".split(),
    ([[x, n], [y, m]],),
)
ARGUMENTS |= {
    "e_is_exp": [[]],
    "exp_of_sum": [[[x], [y], [z], EXPONENTS]],
    "ln_of_product": [[[x], EXPONENTS, [y], [z]]],
    "power_of_product": [[EXPONENTS[3:], [x], EXPONENTS, DEGREES, [y], EXPONENTS, DEGREES]],
    "root": [[[x], DEGREES]],
    "power_increasing": [[[x], [y], [z]]],
    "exp_taylor": [[[x], DEGREES]],
    "ln_series": [[[x], DEGREES]],
    "increasing": [[CURVES, [u], [x], [y]]],
    "strictly_increasing": [[CURVES, [u], [x], [y]]],
    "concave": [[CURVES, [u], [x], [x + 1, x + 3], [x + Fraction(1, 2), y]]],
    "evaluation": [[[a < b for a in (t.E, t.PI, t.ln(8), num(0) ** 0) for b in (t.E, t.sqrt(9), t.log2(2))]]],
    "positive_on_box": [[[*CURVES[:6], t.sqrt(u) - 1], [u], numbers(-2, "1/2", "3/2"), numbers(-1, 2, 3)]],
    "induction": [[[2**n > n, n < 3, n**2 >= n, n >= m, t.ne(n, 4)], [n], [m, num(0)]]],
    "sum_empty": [[SUMS]],
    "sum_last": [[SUMS]],
    "sum_split": [[SUMS, [j, i, z]], [SUMS, [m]], [SERIES, [n]]],
    "sum_same": [[SAME_LIMITS, SHIFTED, numbers(1, 1, 0)]],
    "sum_compare": [[SAME_LIMITS, SAME_LIMITS]] * 5 + [[SERIES, SERIES]],
    "sum_linear": [[[i], [m, x], [n, y], [x, j], BODIES, [y], BODIES]] * 5
    + [[[i], numbers(1), [OO], [x], TAILS, [y], TAILS]],
    "telescope": [[BODIES, [i], [m, x, i], [n, y, i]]],
    "telescope_series": [[TAILS, [i], numbers(1, 2), numbers(1, 3)]],
    "series_bounded": [[SERIES, numbers("1/2", 2)]],
    "series_dominated": [[SERIES, SERIES]],
    "series_diverges": [[SERIES, numbers(1, -1, 2), numbers(1, 3)]],
    "series_persists": [[SERIES, numbers(0, 1, 1, 2)]],
    "geometric_series": [[[x], [i]]],
    "weighted_geometric_series": [[[x], [i]]],
    "exponential_series": [[[x], [i]]],
    "logarithmic_series": [[[x], [i]]],
    "euler_series": [[numbers(2, 3, 4), [i]]],
    "binom_term": [[[n], [m], [x]]],
    "binomial_mean": [[[x], [y], [n, z], [i]]],
    "binomial_theorem": [[[x], [y], [n, z], [i]]],
}
# Their conditions only keep terms defined. With 0 for what has no value, they would be true without.
TRUE_WITHOUT_CONDITIONS = {"log2_is_ln", "sqrt_is_power", "binom_factorials"}


@cache
def cases(name):
    rng, found = random.Random(name), {}
    for _ in range(40 if "series" in name and name != "ln_series" else 150):
        try:
            formula = LAWS[name].instance(*map(rng.choice, rng.choice(ARGUMENTS[name])))
        except (Rejected, IllTyped):
            continue
        point = tuple((var(*free), rng.choice(VALUES[free[1]])) for free in sorted(formula.free))
        found[formula, point] = Reference(dict(point), lenient=True)
    return [(formula, reference) for (formula, _), reference in found.items()]


def conditional_parts(formula):
    return [part for part in conjuncts(formula) if part.op == "implies" and part.args[0] is not t.TRUE]


def test_every_law_about_numbers_is_tested():
    def about_numbers(law):
        return all(part.op in SCALAR_OPERATORS or not part.args for part in subterms(law.formula))

    assert {name for name, law in LAWS.items() if about_numbers(law)} <= set(ARGUMENTS) <= set(LAWS)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_lemma_is_true_and_its_conditions_are_met_somewhere(name):
    met = set()
    for formula, reference in cases(name):
        assert reference.holds(formula), f"{formula} at {reference.point}"
        met |= {k for k, part in enumerate(conditional_parts(formula)) if reference.holds(part.args[0])}
    assert len(met) == max(len(conditional_parts(formula)) for formula, _ in cases(name))


@pytest.mark.parametrize("name", ARGUMENTS)
def test_these_cases_would_catch_the_lemma_stripped_of_its_conditions(name):
    stripped = [(part.args[1], at) for formula, at in cases(name) for part in conditional_parts(formula)]
    caught = any(not reference.holds(conclusion) for conclusion, reference in stripped)
    assert caught == (bool(stripped) and name not in TRUE_WITHOUT_CONDITIONS)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("increasing", (n**2, n, x, y)),  # an integer has no derivative
        ("increasing", (u**2, u, u, y)),
        ("increasing", (t.absolute(u), u, x, y)),
        ("increasing", (t.floor(u), u, x, y)),
        ("increasing", (total(u, i, 0, n), u, x, y)),
        ("induction", (x >= 0, x, num(0))),
        ("induction", (n >= 0, n, x)),
        ("induction", (n >= 0, n, n)),
        ("evaluation", (t.E > 3,)),
        ("evaluation", (x >= x,)),
        ("positive_on_box", (u**2, u, num(-1), num(1))),
        ("positive_on_box", (1 / u**2, u, num(-1), num(1))),
        ("positive_on_box", (u + y, u, num(1), num(2))),
        ("positive_on_box", (u, u, num(2), num(-1))),
        ("power_of_product", (num(-1), x, num(1), num(1))),
        ("root", (x, num(0))),
        ("exp_taylor", (x, num(10**6))),
        ("sum_last", (SERIES[0],)),
        ("sum_same", (SUMS[0], SERIES[0], num(0))),
        ("sum_same", (SUMS[0], SUMS[0], x)),
        ("sum_compare", (SUMS[0], SUMS[1])),
        ("sum_linear", (i, m, n, i, i)),
        ("series_bounded", (SUMS[0], x)),
        ("geometric_series", (1 / i, i)),
        ("exponential_series", (i, i)),
        ("logarithmic_series", (1 / i, i)),
        ("binomial_theorem", (i, y, n, i)),
    ],
    ids=str,
)
def test_unfit_arguments_are_refused(name, arguments):
    with pytest.raises((Rejected, IllTyped)):
        LAWS[name].instance(*arguments)
