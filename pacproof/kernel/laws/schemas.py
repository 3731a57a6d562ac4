"""Laws that come in every length or degree, or for every binder."""

import math
from fractions import Fraction

from pacproof.kernel.certificate import require
from pacproof.kernel.laws.table import Table, count, when
from pacproof.logic import term as t
from pacproof.logic.build import elements, expectation, member
from pacproof.logic.signature import OPERATORS, in_scope
from pacproof.logic.term import BINDERS, Term, all_of, any_of, eq, exp, forall, implies, ln, num, var
from pacproof.logic.traversal import at, fresh, substitute
from pacproof.logic.types import dist, function, parts

TABLE = Table()
schema = TABLE.schema

_x, _y, _a, _b = map(var, "xyab")
_n, _COIN = var("n", "int"), var("D", dist("int"))
_f, _g, _D = var("f", function("real", "real")), var("g", function("real", "real")), var("D", dist("real"))


@schema("a binder sees only the values of its body", expectation(_f(_x), _x, _D), expectation(_g(_x), _x, _D))
def same_values(one: Term, other: Term) -> Term:
    require(one.op in BINDERS and one.op == other.op and one.args[2:] == other.args[2:], "expected one range")
    require(one.args[1].sort == other.args[1].sort, "expected variables of a sort")
    x = fresh("x", one.args[1].sort, [one, other])
    agree = eq(*(at(binder, x) for binder in (one, other)))
    guard = in_scope(t.apply, one, x)
    return implies(forall(x, agree if guard is None else implies(guard, agree)), eq(one, other))


@schema("a variable needs no wider type than what it ranges over", expectation(_f(_x), _x, _COIN))
def narrower_variable(binder: Term) -> Term:
    require(
        binder.op in BINDERS and OPERATORS[binder.op].scope in ("set", "distribution"), "expected a range"
    )
    body, x, over = binder.args
    y = fresh("x", parts(over.sort)[0], [binder])
    return eq(binder, t.apply(binder.op, substitute(body, {x: y}), y, over))


@schema("the members of a listed set", _x, _a, _b)
def in_elements(x: Term, *listed: Term) -> Term:
    return eq(member(x, elements(*listed)), any_of(*(eq(x, element) for element in listed)))


@schema("induction", var("p", function("int", "bool"))(_n), _n, var("m", "int"))
def induction(formula: Term, n: Term, start: Term) -> Term:
    require(n.op == "var" and n.sort == start.sort == "int" and not start.mentions(n), "bad induction")
    step = forall(n, when([n >= start, formula], substitute(formula, {n: n + 1})))
    return when([substitute(formula, {n: start}), step], forall(n, implies(n >= start, formula)))


@schema("exp turns sums into products", _x, _a, _y, _b)
def exp_of_sum(*pairs: Term) -> Term:
    factors = list(zip(pairs[::2], pairs[1::2], strict=True))
    return eq(exp(t.add(*(k * a for a, k in factors))), t.mul(*(exp(a) ** k for a, k in factors)))


@schema("ln turns products into sums", _x, _a, _y, _b)
def ln_of_product(*pairs: Term) -> Term:
    factors = list(zip(pairs[::2], pairs[1::2], strict=True))
    equation = eq(ln(t.mul(*(a**k for a, k in factors))), t.add(*(k * ln(a) for a, k in factors)))
    return when([a > 0 for a, _ in factors], equation)


@schema(
    "a power of a product is the product of the powers",
    num(Fraction(1, 2)),
    _x,
    num(1),
    num(2),
    _y,
    num(3),
    num(2),
)
def power_of_product(y: Term, *triples: Term) -> Term:
    """Each factor a^k of the product gives a power of the q-th root of a."""
    require(y.op == "num" and y.value > 0 and all(k.op == "num" for k in triples[1::3]), "expected numbers")
    factors = list(zip(triples[::3], triples[1::3], map(count, triples[2::3]), strict=True))
    roots = ((a ** Fraction(1, q)) ** (k.value * y.value * q) for a, k, q in factors)
    equation = eq(t.mul(*(a**k for a, k, _ in factors)) ** y, t.mul(*roots))
    return when([a >= 0 if k.value > 0 else a > 0 for a, k, _ in factors], equation)


@schema("a root, raised back", _x, num(3))
def root(x: Term, degree: Term) -> Term:
    r = x ** Fraction(1, count(degree))
    return when([x >= 0], eq(r**degree, x), r >= 0)


@schema("exp against its Taylor polynomial", _x, num(2))
def exp_taylor(x: Term, degree: Term) -> Term:
    """The remainder has the sign of x^(degree + 1)."""
    n = count(degree)
    polynomial = t.add(*(x**k / math.factorial(k) for k in range(n + 1)))
    if n % 2:
        return polynomial <= exp(x)
    return all_of(implies(x >= 0, polynomial <= exp(x)), implies(x <= 0, polynomial >= exp(x)))


@schema("ln against its series in (x - 1)/(x + 1)", _x, num(2))
def ln_series(x: Term, terms: Term) -> Term:
    """ln x = 2(z + z^3/3 + z^5/5 + ...), and a geometric series bounds the tail."""
    n, z = count(terms), (x - 1) / (x + 1)
    head = t.add(*(2 * z ** (2 * k + 1) / (2 * k + 1) for k in range(n)))
    whole = head + 2 * z ** (2 * n + 1) / ((2 * n + 1) * (1 - z**2))
    above_one = when([x >= 1], head <= ln(x), ln(x) <= whole)
    return all_of(above_one, when([x > 0, x <= 1], head >= ln(x), ln(x) >= whole))
