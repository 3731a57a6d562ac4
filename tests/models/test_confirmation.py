"""The kernel's word on a model. Most of these are models that it must refuse."""

from fractions import Fraction

import pytest
from typed.notation import ITEM, OUTCOME, E, P, Pr, each, ints, of_type, problem, reals, w

from pacproof.finite.quantities.values import plan
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.confirmation import ModelChecker, by_arithmetic, examine, satisfies
from pacproof.kernel.grounding import CLASSES, all_labelings, quantity
from pacproof.logic import build as b
from pacproof.logic.models.folding import folded
from pacproof.logic.models.model import Model, Root
from pacproof.logic.term import (
    FALSE,
    ONE,
    OO,
    ZERO,
    all_of,
    apply,
    call,
    eq,
    exp,
    forall,
    implies,
    ln,
    num,
    sqrt,
    total,
    var,
)
from pacproof.logic.values import Undefined, value
from pacproof.runtime.budget import Budget

i, j, n = ints("i j n")
x, y = reals("x y")
s, r = of_type("s r", "int", "real")
[X] = of_type("X", OUTCOME, "real")
w1, w2, h, h1 = var("w1", OUTCOME), var("w2", OUTCOME), var("h", ITEM), var("h1", ITEM)
STEPS = Model(((s, b.lam(i, b.if_(i <= 1, 5, b.if_(i <= 1000, 2, 0)))),))
COIN = Model(((P, b.uniform(b.elements(w1, w2))), (X, b.lam(w, b.if_(eq(w, w1), 0, 2)))), (w1, w2))


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        (each([i], [], s(i + 1) <= s(i)), True),
        (each([i], [], s(i) > 0), False),  # only after the thousandth
        (each([i], [i <= 1000], s(i) > 0), True),
        (each([i], [2 * i < 2003], s(i) > 0), False),
        (each([i], [i < sqrt(1001**2 - 1)], s(i) > 0), True),
        (each([i], [], s(-i) >= s(i)), False),
        (each([i, j], [], s(i) - s(j) <= 5), True),
        (each([i, j], [], s(i) - s(j) <= 4), False),
        (b.exists(i, eq(s(i) - s(i + 1), 2)), True),
        (b.exists(i, eq(s(i), 1)), False),
        (eq(total(s(i), i, 1, OO), 2003), True),
        (eq(b.sup(s(i), i, b.range_(2, OO)), 2), True),
        (b.finite(b.such_that(i, eq(s(i), 2))), True),
        (b.finite(b.such_that(i, s(i) > 0)), False),
        (b.member(Fraction(3, 2), b.such_that(i, s(i) > 0)), False),
        (each([i], [], s(i * i) <= 5 + i * i), None),
        (each([x], [], x * x >= 0), None),  # true, but that needs a proof
    ],
    ids=str,
)
def test_a_table_is_read_at_every_integer(formula, truth):
    assert ModelChecker(STEPS).truth(formula) is truth


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        (eq(b.variance(X(w), w, P), 1), True),
        (E(exp(X(w))) <= exp(E(X(w))), False),
        (b.independent(P, X, X), False),
        (b.independent(P, X, b.lam(w, ONE)), True),
        (b.measurable(X, b.lam(w, ONE)), False),
        (eq(b.pushforward(X(w), w, P), b.uniform(b.elements(2, 0))), True),
        (eq(b.pushforward(X(w), w, P), b.bernoulli(Fraction(1, 2))), False),
        (eq(E(X(w), b.given(X(w) > 1, w, P, all_of())), 2), True),
        (eq(E(X(w), b.given(X(w), w, P, 7)), 1), None),  # nothing is known of conditioning on a null event
        (eq(b.expectation(s(3), s, b.iid(b.pushforward(X(w), w, P), 2)), 1), None),  # nor of a third draw
        (Pr(X(w) > y) > 0, None),  # y has no value
        (forall(h, eq(h, h1)), None),  # nor has its type any size
        (call("mystery", "real", X) > 0, None),
    ],
    ids=str,
)
def test_probability(formula, truth):
    assert ModelChecker(COIN).truth(formula) is truth


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        (eq(b.max_over(x * (1 - x), x, b.such_that(x, x > 0)), Fraction(1, 4)), True),
        (b.inf(x * (x - 4), x, b.such_that(x, x > 0)) > -4, False),
        (eq(b.min_over(x * x, x, b.such_that(x, x >= 3)), 9), True),
        # In these, the best plain number is not the best of all.
        (b.sup(x, x, b.such_that(x, x < 1)) < 1, None),
        (b.sup(x, x, b.such_that(x, x > 0)) <= 100, None),
        (b.sup(x * (1 - 7 * x), x, b.such_that(x, x > 0)) < Fraction(1, 28), None),
        (b.inf(x * (1 - x), x, b.such_that(x, x > 0)) >= -100, None),
    ],
    ids=str,
)
def test_an_extreme_over_the_reals_is_guessed_and_then_proved(formula, truth):
    assert ModelChecker(Model(()), by_arithmetic).truth(formula) is truth
    assert ModelChecker(Model(())).truth(formula) is None


@pytest.mark.parametrize(
    "formula",
    [
        0 * E(ln(X(w))) < 1,
        b.sup(X(w), w, b.such_that(w, X(w) > 5)) > 0,
        b.card(b.range_(1, OO)) > 0,
        b.norm(b.act(b.inverse(b.matrix_scale(0, b.IDENTITY)), b.ZERO_VECTOR)) > 1,
        b.expectation(i, i, b.bernoulli(2)) > 0,
    ],
    ids=str,
)
def test_a_term_with_no_value_is_undefined_and_not_false(formula):
    with pytest.raises(Undefined):
        ModelChecker(COIN).truth(formula)


def test_a_derivative_is_worked_out_only_where_the_rules_apply():
    judge, kink = ModelChecker(Model()), apply("abs", x)
    assert judge.truth(eq(b.derivative(kink, x, -2), -1)) is True
    assert judge.truth(eq(b.derivative(kink, x, 0), 1)) is None
    assert judge.truth(eq(b.derivative(b.derivative(y**3, y, x), x, 2), 12)) is True


def test_an_integral_is_enclosed():
    judge, area = ModelChecker(Model()), b.integral(b.if_(x <= 1, x, 1 / x), x, 0, 2)
    assert judge.truth(b.integral(exp(-(x**2)), x, 1, 0) < Fraction(-74, 100)) is True
    assert judge.truth(b.integral(exp(-(x**2)), x, 0, 1) > Fraction(75, 100)) is False
    assert judge.truth(eq(area, Fraction(1, 2) + ln(2))) is None
    assert not judge.confirms(b.has_integral(1 / x, x, -1, 1))


def root(polynomial, lo, hi):
    return Model(roots=(Root(x, polynomial, num(lo), num(hi)),))


@pytest.mark.parametrize(
    "model",
    [
        Model(((n, num(Fraction(1, 2))),)),
        Model(((x, ln(0)),)),
        Model(((x, y),)),
        Model(((x, ONE), (x, ZERO))),
        Model(((s, b.lam(i, 1 / i)),)),
        Model(((P, apply("weighted", b.if_(eq(w, w1), 2, -1), w, b.elements(w1, w2))),), (w1, w2)),
        Model(((var("H", "class"), all_labelings(ZERO)),)),
        Model(((var("H", "class"), call("intervals", "class", ONE)),)),
        Model(elements=(w1, w1)),
        Model(elements=(n,)),
        Model(elements=(w1,), dimension=0),
        Model(dimension=0),
        Model(witnesses=((forall(i, s(i) > 0), num(Fraction(1, 2))),)),
        Model(definitions=((x, eq(x, x + 1)),)),
        Model(definitions=((x, eq(x, y + 1)), (y, eq(y, x)))),
        Model(definitions=((x, eq(x, 1)), (x, eq(x, 2)))),
        Model(definitions=((n, eq(n, x)),)),
        Model(definitions=((x, forall(i, eq(x, i))),)),
        Model(definitions=((s, each([i], [], eq(s(i + 1), s(i) ** 2 + 1))),)),  # it has no start
        Model(definitions=((s, each([i], [i >= 0], eq(s(i), s(i + 1) ** 2 + 1))),)),
        Model(definitions=((s, each([i], [i >= 0], eq(s(i + 1), total(s(j), j, 0, i + 1) + 1))),)),
        Model(
            definitions=(
                (s, each([i], [i >= 0], eq(s(i), r(i) + 1))),
                (r, each([i], [i >= 0], eq(r(i), s(i)))),
            )
        ),
        Model(definitions=((s, each([i, j], [], eq(s(i), j))),)),
        Model(definitions=((s, each([i], [], eq(s(0 * i), i))),)),
        root(x**2 + 1, -1, 1),
        root(1 / x, -1, 1),
        root(x**2 - 2, 2, 1),
    ],
)
def test_a_malformed_model_is_rejected(model):
    with pytest.raises(Rejected):
        ModelChecker(model)
    assert examine(problem([], FALSE), model) is None


def test_a_recurrence_holds_by_construction_and_other_givens_are_still_checked():
    doubling = each([i], [i >= 0], eq(s(i + 1), total(s(j), j, 0, i)))
    model = Model(((s, b.lam(i, ONE)),), definitions=((s, doubling),))
    assert examine(problem([doubling, eq(s(0), 1)], s(5) < 16), model)
    assert not examine(problem([doubling], s(5) <= 16), model)
    assert not satisfies((doubling, eq(s(0), 2)), model)
    assert not satisfies((doubling, each([i], [], s(i) <= 100)), model)


def test_a_definition_has_to_have_a_value_where_it_is_used():
    definition = each([i], [], eq(s(i), 1 / i))
    model = Model(definitions=((s, definition),))
    assert examine(problem([definition], s(1) * 0 > 0), model)
    assert not examine(problem([definition], s(0) * 0 > 0), model)


def test_a_witness_can_only_settle_its_formula_the_right_way():
    claim, given = forall(x, x * x > x), b.exists(x, x * x < 0)
    assert examine(problem([], claim), Model(witnesses=((claim, ONE),)))
    assert not satisfies((claim,), Model(witnesses=((claim, num(2)),)))
    assert not examine(problem([], given), Model(witnesses=((given, ONE),)))


def test_what_needs_a_proof_is_put_to_the_oracle_and_not_assumed():
    [f], asked = of_type("f", "vector", "real"), []
    v = var("v", "vector")
    givens, model = (each([v], [], f(v) >= 0),), Model(((f, b.lam(v, b.inner(v, v))),))
    assert not satisfies(givens, model, lambda formula: asked.append(formula))
    assert satisfies(givens, model, asked[:1].__contains__)
    assert [str(formula).count("for all") for formula in asked[:1]] == [2]


@pytest.mark.parametrize(
    ("whole", "other"),
    [
        (b.pair(1, 0), b.pair(Fraction(1, 2), 0)),
        (b.elements(1), b.elements(1, Fraction(1, 2))),
        (b.lam(i, i), b.lam(i, b.if_(i < 1000, i, Fraction(1, 2)))),
        (b.bernoulli(Fraction(1, 2)), b.uniform(b.elements(0, Fraction(1, 2)))),
    ],
    ids=str,
)
def test_a_set_of_a_narrow_type_holds_nothing_of_a_wider_one(whole, other):
    members, judge = b.everything(whole.sort), ModelChecker(Model())
    assert judge.truth(b.member(whole, members)) is True
    assert judge.truth(b.member(other, members)) is False


@pytest.mark.parametrize(
    "formula",
    [
        b.integral(b.if_(x > 0, b.if_(ln(x) > 0, 1, 0), 0), x, -1, Fraction(1, 2)) < 1,
        b.integral(b.if_(x > 1, sqrt(x - 5), 0), x, 0, 1) < 1,
        each([i], [y > 0], implies(b.member(i, b.range_(1, 1 / y)), i > 9)),
        each([x], [x * x < y], b.card(b.range_(1, 1 / y)) > 0),
    ],
    ids=str,
)
def test_a_branch_that_is_never_taken_needs_no_value(formula):
    judge = ModelChecker(Model(((y, ZERO),)), lambda closed: closed.op == "forall")
    assert judge.truth(formula) in (True, None)
    assert judge.truth(formula, hoped=True) in (True, None)


@pytest.mark.parametrize("name", ["#s0", "#s1", "#1", "#2"])
def test_a_root_is_no_bound_variable_whatever_its_name(name):
    zero = var(name)
    model = Model(((y, zero),), roots=(Root(zero, zero**2 - 2, ONE, num(2)),))
    assert not ModelChecker(model).truth(forall(x, eq(x, y)))
    assert folded(forall(x, eq(x, y)), {y: zero}) is forall(x, eq(x, zero))


@pytest.mark.parametrize("kind", CLASSES)
def test_a_models_class_has_the_quantities_that_the_finite_leg_counts(kind):
    for points in range(1, 5):
        concepts = kind(num(points))
        calls = [call(name, "int", concepts) for name in ("vc", "size")]
        for term in (*calls, *(call("growth", "int", concepts, num(m)) for m in range(6))):
            assert value(quantity(term, concepts)) == plan(term)(Budget(60)).value
