"""The laws of derivatives and integrals. An integral is Lebesgue's, and changes sign with its direction."""

from pacproof.kernel.certificate import require
from pacproof.kernel.derivatives import continuous, differentiate
from pacproof.kernel.laws.table import Table, when
from pacproof.logic.build import derivative, differentiable, has_integral, integral
from pacproof.logic.term import OO, Term, any_of, eq, exp, forall, ln, maximum, minimum, var
from pacproof.logic.traversal import substitute
from pacproof.logic.types import function

TABLE = Table()
law, schema = TABLE.law, TABLE.schema

_x, _a, _b, _c, _p, _q = map(var, "xabcpq")
_f, _g = var("f", function("real", "real")), var("g", function("real", "real"))


def _check(x: Term, *ends: Term) -> None:
    require(x.op == "var" and x.sort == "real" and not any(end.mentions(x) for end in ends), "bad variable")


@schema("the rules of differentiation", _f(ln(_x)), _x, _a)
def differentiation(f: Term, x: Term, a: Term) -> Term:
    _check(x)
    slope, conditions = differentiate(f, x)
    there = [substitute(condition, {x: a}) for condition in conditions]
    return when(there, differentiable(f, x, a), eq(derivative(f, x, a), substitute(slope, {x: a})))


@schema("a continuous function has an integral", 1 / (_x - 1) ** 2, _x, _a, _b)
def continuous_integrand(f: Term, x: Term, a: Term, b: Term) -> Term:
    _check(x, a, b)
    return when(
        [forall(x, when([minimum(a, b) <= x, x <= maximum(a, b)], *continuous(f, x)))],
        has_integral(f, x, a, b),
    )


@schema("the fundamental theorem of calculus, for a formula", -exp(-_x), _f(_x), _x, _a, _b)
def antiderivative(whole: Term, f: Term, x: Term, a: Term, b: Term) -> Term:
    _check(x, a, b)
    slope, conditions = differentiate(whole, x)
    up_to_the_ends = forall(x, when([a <= x, x <= b], *continuous(whole, x)))
    inside = forall(x, when([a < x, x < b], *conditions, eq(slope, f)))
    rise = substitute(whole, {x: b}) - substitute(whole, {x: a})
    return when([a <= b, has_integral(f, x, a, b), up_to_the_ends, inside], eq(integral(f, x, a, b), rise))


@schema("the same up to infinity, where the antiderivative rises to 0", -exp(-_x), _f(_x), _x, _a, _c, _p)
def tail_antiderivative(whole: Term, f: Term, x: Term, a: Term, start: Term, factor: Term) -> Term:
    _check(x, a, start, factor)
    slope, conditions = differentiate(whole, x)
    up_to_the_end = forall(x, when([a <= x], *continuous(whole, x)))
    inside = forall(x, when([a < x], *conditions, eq(slope, f), f >= 0, whole <= 0))
    # Were its limit below 0, the slope would stay above a multiple of 1/x, and it would rise without end.
    vanishes = forall(x, when([a < x, start <= x], -whole <= factor * x * f))
    area = eq(integral(f, x, a, OO), -substitute(whole, {x: a}))
    return when([up_to_the_end, inside, vanishes], has_integral(f, x, a, OO), area)


def _area(f: Term, a: Term = _a, b: Term = _b) -> Term:
    return integral(f, _x, a, b)


def _exists(f: Term, a: Term = _a, b: Term = _b) -> Term:
    return has_integral(f, _x, a, b)


def _throughout(formula: Term) -> Term:
    return forall(_x, when([_a <= _x, _x <= _b], formula))


# fmt: off
_both, _slope = _p * _f(_x) + _q * _g(_x), derivative(_f(_c), _c, _x)

law("derivative_is_local", "a derivative depends only on values nearby", [_f, _g, _a, _c, _b],
    when([_a < _c, _c < _b, forall(_x, when([_a < _x, _x < _b], eq(_f(_x), _g(_x))))],
         eq(differentiable(_f(_x), _x, _c), differentiable(_g(_x), _x, _c)),
         eq(derivative(_f(_x), _x, _c), derivative(_g(_x), _x, _c))))
law("fundamental_theorem", "the fundamental theorem of calculus", [_f, _a, _b],
    when([_a <= _b, _throughout(differentiable(_f(_c), _c, _x)), _exists(_slope)],
         eq(_area(_slope), _f(_b) - _f(_a))))
law("integral_linear", "integrals are linear", [_p, _f, _q, _g, _a, _b],
    when([_exists(_f(_x)), _exists(_g(_x))],
         _exists(_both), eq(_area(_both), _p * _area(_f(_x)) + _q * _area(_g(_x)))))
law("integral_monotone", "integrals compare point by point", [_f, _g, _a, _b],
    when([_a <= _b, _exists(_f(_x)), _exists(_g(_x)), _throughout(_f(_x) <= _g(_x))],
         _area(_f(_x)) <= _area(_g(_x))))
law("integral_split", "an integral, in two parts", [_f, _a, _c, _b],
    when([_exists(_f(_x), _a, _c), _exists(_f(_x), _c, _b)],
         _exists(_f(_x)), eq(_area(_f(_x)), _area(_f(_x), _a, _c) + _area(_f(_x), _c, _b))))
law("integral_reversed", "an integral, the other way", [_f, _a, _b],
    when([_exists(_f(_x))], _exists(_f(_x), _b, _a), eq(_area(_f(_x), _b, _a), -_area(_f(_x)))))
law("tail_linear", "integrals to infinity are linear", [_p, _f, _q, _g, _a],
    when([_exists(_f(_x), b=OO), _exists(_g(_x), b=OO)], _exists(_both, b=OO),
         eq(_area(_both, b=OO), _p * _area(_f(_x), b=OO) + _q * _area(_g(_x), b=OO))))
law("tail_monotone", "integrals to infinity compare point by point", [_f, _g, _a],
    when([_exists(_f(_x), b=OO), _exists(_g(_x), b=OO), forall(_x, when([_a <= _x], _f(_x) <= _g(_x)))],
         _area(_f(_x), b=OO) <= _area(_g(_x), b=OO)))
law("tail_split", "an integral to infinity, in two parts", [_f, _a, _c],
    when([_exists(_f(_x), _a, _c), any_of(_exists(_f(_x), _a, OO), _exists(_f(_x), _c, OO))],
         _exists(_f(_x), _a, OO), eq(_area(_f(_x), _a, OO), _area(_f(_x), _a, _c) + _area(_f(_x), _c, OO)),
         _exists(_f(_x), _c, OO)))
# fmt: on
