"""The laws of sets, probability, vectors and calculus, on random models and by an independent evaluator."""

from fractions import Fraction

import pytest
from typed.laws import is_caught, tried, typed_laws

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws import LAWS
from pacproof.logic import build as b
from pacproof.logic import term as t
from pacproof.logic.term import TRUE, var
from pacproof.logic.traversal import at
from pacproof.logic.types import IllTyped, function
from pacproof.logic.values import holds

x, y, a, c = map(var, "xyac")
n, i = var("n", "int"), var("i", "int")
f = var("f", function("real", "real"))
# With 0 for what has no value, these would be true without their conditions.
TRUE_WITHOUT_CONDITIONS = {"prod_of_products", "iid_draws"}
CURVES = [
    t.sqrt(x**2 + a**2),
    t.log2(x + 3) * x,
    x**n,
    t.absolute(x - a) * x,
    t.maximum(x**2, a) + t.minimum(x, 1),
    b.if_(t.all_of(x > 0, a > 0), t.ln(x), x**3),
    b.indicator(x >= a) * x,
    t.total((x - i) ** 2, i, 1, n),
    b.sum_over(t.exp(x * i / 4), i, b.elements(1, 2)),
    b.derivative(y**3 * x + t.ln(y), y, x + 1),
    f(x**2) * x,
]


@pytest.mark.parametrize("name", typed_laws())
def test_the_law_is_true_and_is_caught_without_its_conditions(name):
    formula = LAWS[name].formula
    outcome = tried(formula, 16)
    assert outcome.models and not outcome.is_false
    if formula.op == "implies" and formula.args[0] is not TRUE and name not in TRUE_WITHOUT_CONDITIONS:
        assert is_caught(formula.args[1], 600)
        assert outcome.applied or is_caught(t.negation(formula.args[0]), 600), "its conditions are never met"


@pytest.mark.parametrize("curve", CURVES, ids=str)
def test_the_rules_of_differentiation_agree_with_differences(curve):
    formula = LAWS["differentiation"].instance(curve, x, c)
    outcome = tried(formula, 30)
    assert outcome.applied and not outcome.is_false
    slope = formula.args[1].args[1]
    assert is_caught(t.implies(formula.args[0], t.eq(slope.args[0], slope.args[1] + Fraction(1, 100))), 60)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("differentiation", (t.floor(x), x, a)),
        ("differentiation", (n**2, n, a)),
        ("differentiation", (var("u", function("int", "real"))(x), x, a)),
        ("differentiation", (var("g", function("real", "real", "real"))(x, x), x, a)),
        ("differentiation", (t.total(x**i, i, 0, t.OO), x, a)),
        ("differentiation", (t.total(i, i, 0, x), x, a)),
        ("differentiation", (b.indicator(t.integer(x)), x, a)),
        ("continuous_integrand", (f(x), x, a, c)),
        ("continuous_integrand", (t.floor(x), x, a, c)),
        ("continuous_integrand", (x, x, a, x)),
        ("continuous_integrand", (x, x, a, t.OO)),
        ("integral_reversed", (f, a, t.OO)),
        ("tail_antiderivative", (-t.exp(-x), t.exp(-x), x, a, c, x)),
        ("antiderivative", (b.if_(x > 0, x + 1, x), t.ONE, x, a, c)),
    ],
    ids=str,
)
def test_unfit_arguments_are_refused(name, arguments):
    with pytest.raises((Rejected, IllTyped)):
        LAWS[name].instance(*arguments)


def test_an_antiderivative_that_stays_below_0_gives_no_integral_to_infinity():
    law = LAWS["tail_antiderivative"].instance(-1 - t.exp(-x), t.exp(-x), x, t.ZERO, t.ONE, t.num(1000))
    assert [holds(at(law.args[0].args[-1], t.num(far))) for far in (2, 20)] == [True, False]
