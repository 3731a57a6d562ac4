import random
from collections import Counter
from fractions import Fraction

import pytest
from flint import arb
from generators import PLAIN_VALUES, VARIABLES, random_term
from reference import CannotTell, NoValue, Reference, enclosed

from pacproof.language.formulas import parse_claim, parse_term
from pacproof.logic.term import var
from pacproof.logic.values import Evaluation, Undecided, Undefined, bounds, holds, value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0^0", 1),
        ("0^(1/2)", 0),
        ("(-2)^3", -8),
        ("(-2)^(-2)", Fraction(1, 4)),
        ("(-2)^sqrt(4)", 4),
        ("(8/27)^(2/3)", Fraction(4, 9)),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("binom(2, 5)", 0),
        ("sum(i, i, 3, 1)", 0),
        ("sum(1/0, i, 1, 0)", 0),
        ("floor(-1/2)", -1),
        ("log2(1/8)", -3),
    ],
)
def test_exact_values(text, expected):
    assert value(parse_term(text)) == expected


@pytest.mark.parametrize(
    "text",
    "1/0 0/0 0*ln(0) 0^(-1) (-8)^(1/3) (-1)^pi ln(-1)^0 sqrt(-1) log2(0) factorial(1/2) factorial(-1) "  # noqa: SIM905
    "binom(-1,0) binom(2,-1) sum(i,i,1,5/2) sum(1/i,i,0,oo) min(1,1/0)".split(),
)
def test_no_value(text):
    with pytest.raises(Undefined):
        value(parse_term(text))


@pytest.mark.parametrize(
    "text",
    ["ln(exp(2)) <= 2", "ln(exp(2)) > 2", "ln(exp(2)) != 2", "floor(ln(exp(2))) == 1", "1/(e - e) > 0"],
)
def test_overlapping_balls_decide_nothing(text):
    with pytest.raises(Undecided):
        holds(parse_claim(text).claim)


def test_precision_rises_as_needed():
    assert holds(parse_claim("exp(10^(-100)) > 1 + 10^(-100)").claim)


def test_for_all_takes_the_integers_between_any_limits_as_the_kernel_does():
    assert holds(parse_claim("1 <= i <= 2 for all i in 1/2..5/2").claim)
    assert not holds(parse_claim("i < 2 for all i in 1/2..5/2").claim)


def test_values_agree_with_mpmath():
    rng, seen = random.Random(0), Counter()
    for _ in range(1500):
        term, point = random_term(rng, 3), {x: rng.choice(PLAIN_VALUES[x.sort]) for x in VARIABLES}
        try:
            expected = enclosed(Reference(point).value(term))
            lo, hi = bounds(value(term, point))
        except (CannotTell, Undecided):
            continue
        except NoValue:
            seen["undefined"] += 1
            with pytest.raises((Undefined, Undecided)):
                value(term, point)
        else:
            seen["defined"] += 1
            assert enclosed(lo).a <= expected.b and expected.a <= enclosed(hi).b, (term, point)
    assert min(seen["defined"], seen["undefined"]) > 200


@pytest.mark.parametrize("text", ["x^2", "x^3", "abs(x)", "min(x, 1/2)", "max(x, -x)", "exp(x)*x"])
def test_a_wide_ball_covers_every_point_in_it(text):
    term, x = parse_term(text), var("x")
    lo, hi = bounds(Evaluation({x: arb(-2).union(arb(1))}).value(term))
    assert all(lo <= bounds(value(term, {x: Fraction(k, 4)}))[0] <= hi for k in range(-8, 5))


@pytest.mark.parametrize("text", ["1/x", "x/x", "x^(-2)", "sqrt(x)", "ln(x)", "floor(x)", "factorial(x + 3)"])
def test_a_wide_ball_over_a_hole_or_a_jump_has_no_answer(text):
    with pytest.raises(Undecided):
        Evaluation({var("x"): arb(-2).union(arb(1))}).value(parse_term(text))
