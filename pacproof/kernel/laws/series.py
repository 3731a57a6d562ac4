"""Sums between limits, and series. `converges(s)` means that s starts at an integer and has a limit."""

from collections.abc import Callable

from pacproof.kernel.certificate import require
from pacproof.kernel.laws.table import Table, when
from pacproof.logic import term as t
from pacproof.logic.term import OO, Term, all_of, converges, eq, forall, implies, integer, total
from pacproof.logic.traversal import at, fresh, substitute
from pacproof.logic.types import function

TABLE = Table()
schema = TABLE.schema

_x, _y, _a, _b = map(t.var, "xyab")
_i, _k = t.var("i", "int"), t.var("k", "int")
_f, _g = (t.var(name, function("int", "real")) for name in "fg")
_F, _S = total(_f(_i), _i, _a, _b), total(_f(_i), _i, _a, OO)


def _parts(s: Term, *, endless: bool | None = None) -> tuple[Term, ...]:
    require(s.op == "sum" and endless in (None, s.args[3] is OO), "expected another kind of sum")
    return s.args


def _each(s: Term, others: list[Term], condition: Callable[[Term], Term]) -> Term:
    """The condition holds at every index in the range of s."""
    _, i, lo, hi = _parts(s)
    k = fresh(i.name, "int", [s, *others])
    return forall(k, implies(t.within(k, lo, hi), condition(k)))


def _summable(s: Term) -> Term:
    return converges(s) if s.args[3] is OO else all_of(integer(s.args[2]), integer(s.args[3]))


@schema("an empty sum is 0", _F)
def sum_empty(s: Term) -> Term:
    _, _, lo, hi = _parts(s, endless=False)
    return when([_summable(s), hi < lo], eq(s, 0))


@schema("the last term of a sum, taken off", _F)
def sum_last(s: Term) -> Term:
    f, i, lo, hi = _parts(s, endless=False)
    return when([_summable(s), lo <= hi], eq(s, total(f, i, lo, hi - 1) + at(s, hi)))


@schema("a sum, split in two", _F, _k)
def sum_split(s: Term, k: Term) -> Term:
    f, i, lo, hi = _parts(s)
    head, tail = total(f, i, lo, k), total(f, i, k + 1, hi)
    conditions = [integer(lo), integer(k), t.within(k, lo - 1, hi), t.any_of(_summable(s), _summable(tail))]
    return when(conditions, eq(s, head + tail), _summable(s), _summable(tail))


@schema("sums with the same terms are equal", _F, total(_g(_i), _i, _a + _k, _b + _k), _k)
def sum_same(s: Term, other: Term, shift: Term) -> Term:
    (_, _, lo, hi), (_, _, other_lo, other_hi) = _parts(s), _parts(other, endless=s.args[3] is OO)
    require(shift.sort == "int", "expected an integer")
    limits = [eq(other_lo, lo + shift), *([] if hi is OO else [eq(other_hi, hi + shift)])]
    terms = _each(s, [other, shift], lambda k: eq(at(s, k), at(other, k + shift)))
    either = t.any_of(_summable(s), _summable(other))
    return when([*limits, terms, either], eq(s, other), _summable(s), _summable(other))


@schema("sums compare term by term", _F, total(_g(_i), _i, _a, _b))
def sum_compare(s: Term, other: Term) -> Term:
    (_, _, lo, hi), limits = _parts(s), _parts(other)[2:]
    require(limits == (lo, hi), "expected the same limits")
    terms = _each(s, [other], lambda k: at(s, k) <= at(other, k))
    strictly = when([t.within(lo, lo, hi), at(s, lo) < at(other, lo)], s < other)
    return when([_summable(s), _summable(other), terms], s <= other, strictly)


@schema("sums are linear", _i, _a, _b, _x, _f(_i), _y, _g(_i))
def sum_linear(i: Term, lo: Term, hi: Term, *pairs: Term) -> Term:
    parts = [(c, f, total(f, i, lo, hi)) for c, f in zip(pairs[::2], pairs[1::2], strict=True)]
    require(parts and not any(c.mentions(i) for c, _, _ in parts), "a coefficient depends on the index")
    whole = total(t.add(*(c * f for c, f, _ in parts)), i, lo, hi)
    equation = eq(whole, t.add(*(c * s for c, _, s in parts)))
    return when([_summable(s) for _, _, s in parts], equation, _summable(whole))


@schema("a telescoping sum", _f(_i), _i, _a, _b)
def telescope(g: Term, i: Term, lo: Term, hi: Term) -> Term:
    s = total(substitute(g, {i: i + 1}) - g, i, lo, hi)
    return when([_summable(s), lo <= hi + 1], eq(s, substitute(g, {i: hi + 1}) - substitute(g, {i: lo})))


@schema("a telescoping series whose tail tends to 0", _f(_i), _i, _a, _x)
def telescope_series(g: Term, i: Term, lo: Term, bound: Term) -> Term:
    s = total(substitute(g, {i: i + 1}) - g, i, lo, OO)
    vanishes = _each(s, [bound], lambda k: substitute(g, {i: k}) ** 2 * k <= bound)
    return when([integer(lo), vanishes], converges(s), eq(s, -substitute(g, {i: lo})))


@schema("a series of non-negative terms with bounded partial sums converges", _S, _x)
def series_bounded(s: Term, bound: Term) -> Term:
    f, i, lo, _ = _parts(s, endless=True)
    signs = _each(s, [], lambda k: at(s, k) >= 0)
    partial_sums = _each(s, [bound], lambda k: total(f, i, lo, k) <= bound)
    return when([integer(lo), signs, partial_sums], converges(s), s <= bound)


@schema("the comparison test", _S, total(_g(_i), _i, _a, OO))
def series_dominated(s: Term, other: Term) -> Term:
    require(_parts(s, endless=True)[2:] == _parts(other)[2:], "expected the same limits")
    terms = _each(s, [other], lambda k: t.absolute(at(s, k)) <= at(other, k))
    return when([converges(other), terms], converges(s))


@schema("a series above the harmonic series diverges", _S, _x, _b)
def series_diverges(s: Term, scale: Term, start: Term) -> Term:
    terms = _each(s, [scale, start], lambda k: implies(k >= start, at(s, k) * scale * k >= 1))
    return when([terms], t.negation(converges(s)))


@schema("a series whose terms stay away from 0 diverges", _S, _x)
def series_persists(s: Term, size: Term) -> Term:
    terms = _each(s, [size], lambda k: t.absolute(at(s, k)) >= size)
    return when([size > 0, terms], t.negation(converges(s)))


def _series(body: Term, i: Term, lo: int, value: Term, *conditions: Term) -> Term:
    require(not any(term.mentions(i) for term in (value, *conditions)), "the value depends on the index")
    s = total(body, i, lo, OO)
    return when(list(conditions), converges(s), eq(s, value))


@schema("the geometric series", _x, _i)
def geometric_series(r: Term, i: Term) -> Term:
    return _series(r**i, i, 0, 1 / (1 - r), r > -1, r < 1)


@schema("the derivative of the geometric series", _x, _i)
def weighted_geometric_series(r: Term, i: Term) -> Term:
    return _series(i * r**i, i, 0, r / (1 - r) ** 2, r > -1, r < 1)


@schema("the exponential series", _x, _i)
def exponential_series(x: Term, i: Term) -> Term:
    return _series(x**i / t.factorial(i), i, 0, t.exp(x))


@schema("the logarithmic series", _x, _i)
def logarithmic_series(x: Term, i: Term) -> Term:
    return _series(x**i / i, i, 1, -t.ln(1 - x), x > -1, x < 1)


@schema("Euler's sums of 1/i^2 and 1/i^4", t.num(2), _i)
def euler_series(power: Term, i: Term) -> Term:
    require(power in (t.num(2), t.num(4)), "expected 2 or 4")
    return _series(1 / i**power, i, 1, t.PI**power / (6 if power.value == 2 else 90))


@schema("the binomial theorem", _x, _y, _a, _i)
def binomial_theorem(x: Term, y: Term, n: Term, i: Term) -> Term:
    require(not any(term.mentions(i) for term in (x, y, n)), "a parameter depends on the index")
    return when([integer(n), n >= 0], eq(total(t.binom(n, i) * x**i * y ** (n - i), i, 0, n), (x + y) ** n))


@schema("the derivative of the binomial theorem", _x, _y, _a, _i)
def binomial_mean(x: Term, y: Term, n: Term, i: Term) -> Term:
    require(not any(term.mentions(i) for term in (x, y, n)), "a parameter depends on the index")
    s = total(i * t.binom(n, i) * x**i * y ** (n - i), i, 0, n)
    return when([integer(n), n >= 1], eq(s, n * x * (x + y) ** (n - 1)))
