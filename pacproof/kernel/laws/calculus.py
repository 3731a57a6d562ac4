"""What the sign of a derivative says, and what Arb can enclose."""

from pacproof.kernel.certificate import require
from pacproof.kernel.derivatives import derivative, smooth
from pacproof.kernel.intervals import is_positive
from pacproof.kernel.laws.table import Table, when
from pacproof.logic.term import E, Term, any_of, exp, forall, ln, num, var
from pacproof.logic.traversal import substitute
from pacproof.logic.values import holds

TABLE = Table()
schema = TABLE.schema

_x, _a, _b, _c = map(var, "xabc")


def _between(f: Term, x: Term, a: Term, b: Term, *inside: Term) -> list[Term]:
    """f is continuous on [a, b], and on (a, b) it is differentiable and `inside` holds."""
    require(x.op == "var" and x.sort == "real" and not a.mentions(x) and not b.mentions(x), "bad variable")
    ends = [substitute(condition, {x: end}) for end in (a, b) for condition in smooth(f, x, at_end=True)]
    return [*ends, forall(x, when([a < x, x < b], *smooth(f, x), *inside))]


@schema("a function whose derivative is not negative does not decrease", ln(_x), _x, _a, _b)
def increasing(f: Term, x: Term, a: Term, b: Term) -> Term:
    conditions = _between(f, x, a, b, derivative(f, x) >= 0)
    return when([a <= b, *conditions], substitute(f, {x: a}) <= substitute(f, {x: b}))


@schema("a function whose derivative is positive increases", ln(_x), _x, _a, _b)
def strictly_increasing(f: Term, x: Term, a: Term, b: Term) -> Term:
    conditions = _between(f, x, a, b, derivative(f, x) > 0)
    return when([a < b, *conditions], substitute(f, {x: a}) < substitute(f, {x: b}))


@schema("a concave function is least at an end", ln(_x), _x, _a, _b, _c)
def concave(f: Term, x: Term, a: Term, b: Term, point: Term) -> Term:
    slope = derivative(f, x)
    conditions = _between(f, x, a, b, *smooth(slope, x), derivative(slope, x) <= 0)
    at_a, at_b, at_point = (substitute(f, {x: value}) for value in (a, b, point))
    return when([a <= point, point <= b, *conditions], any_of(at_a <= at_point, at_b <= at_point))


@schema("exact or ball arithmetic", E < 3)
def evaluation(formula: Term) -> Term:
    require(formula.sort == "bool" and not formula.free and holds(formula), "evaluation does not confirm it")
    return formula


@schema("ball arithmetic over a range", exp(_x) - 2 * _x, _x, num(0), num(1))
def positive_on_box(f: Term, *triples: Term) -> Term:
    sides = list(zip(triples[::3], triples[1::3], triples[2::3], strict=True))
    require(all(x.op == "var" and lo.op == hi.op == "num" for x, lo, hi in sides), "expected a box")
    box = {x: (lo.value, hi.value) for x, lo, hi in sides}
    require(box and len(box) == len(sides) and all(lo < hi for lo, hi in box.values()), "expected a box")
    require(is_positive(f, box), "ball arithmetic does not confirm it")
    return when([condition for x, lo, hi in sides for condition in (x >= lo, x <= hi)], f > 0)
