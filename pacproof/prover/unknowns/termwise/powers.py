"""Hölder's and Minkowski's inequalities, for any exponent above 1 and for terms that may be 0.

Each is derived for unknown sequences, and then used at the terms of the sums at hand.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product

from pacproof.logic.build import lam
from pacproof.logic.term import (
    ONE,
    OO,
    ZERO,
    Term,
    absolute,
    all_of,
    eq,
    forall,
    implies,
    num,
    total,
    var,
    within,
)
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.sums.derived import derived
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined

_X, _Y, _Z = (var(name, function("int", "real")) for name in "XYZ")
_I, _LO, _HI = (var(name, "int") for name in ("i", "lo", "hi"))
_x, _y, _z, _p, _s, _t = map(var, "xyzpst")
_EFFORT = 6
_MOST_SUMS = 4


def exponents(context: Context, formula: Term) -> list[Term]:
    """Those of the formula and its givens, or their reciprocals, that seem to be at least 1."""
    written = [part.args[1] for part in subterms(formula, *context.facts) if part.op == "pow"]
    fixed = [p for p in dict.fromkeys(written) if p.free <= formula.free]
    options = [q for p in fixed for q in (p, p.args[1] if p.op == "div" and p.args[0] is ONE else 1 / p)]
    found = [q for q in dict.fromkeys(options) if q is not num(2) and _is_mostly_above_one(context, q)]
    return found[:3]


def _is_mostly_above_one(context: Context, p: Term) -> bool:
    signs = context.points_for(p).signs(p - 1)
    return bool((signs > 0).any()) and (p.sort == "int" or not (signs < 0).any()) and context.allows(p >= 0)


def proposals(context: Context, sums: Sequence[Term], p: Term) -> Iterator[list[Estimate]]:
    for span, group in by_range(context, sums).items():
        if span.hi is OO or not span.lo.sort == span.hi.sort == "int":
            continue
        terms = list(dict.fromkeys(map(span.term_of, group[:_MOST_SUMS])))
        typical = span.typical(*terms, p)
        sizes = [term for term in terms if typical.allows(term >= 0)]
        for z, (x, y) in product(terms, permutations([*sizes, ONE], 2)):
            size = z if z in sizes else absolute(z)
            bound = size**p <= x * y ** (p - 1)
            if z not in (x, y) and typical.bears_out(implies(p > 1, bound)):
                signed = [] if z in sizes else [span.estimate([(ONE, size), (c, z)]) for c in (ONE, num(-1))]
                big_x, big_y, big_z = map(span.total, (x, y, size))
                yield [
                    *signed,
                    _estimate(span, _holder, big_z**p <= big_x * big_y ** (p - 1), (x, y, size), p),
                ]
        bases = [term.args[0] for term in terms if term.op == "pow" and term.args[1] is p]
        for x, y, z in permutations(bases, 3):
            if bases.index(x) < bases.index(y) and typical.allows(all_of(x >= 0, y >= 0, z >= 0, z <= x + y)):
                big_x, big_y, big_z = (span.total(base**p) ** (1 / p) for base in (x, y, z))
                yield [_estimate(span, _minkowski, big_z <= big_x + big_y, (x, y, z), p)]


def _estimate(
    span: Range, derive: Callable[[Context], Fact | None], formula: Term, terms: Sequence[Term], p: Term
) -> Estimate:
    def justify(effort: int) -> Fact | None:
        sequences = {f: lam(span.index, term) for f, term in zip((_X, _Y, _Z), terms, strict=True)}
        rule = derived(span.context, derive, {**sequences, _LO: span.lo, _HI: span.hi, _p: p})
        return rule and span.context.use(rule, max(effort, _EFFORT))

    return Estimate(formula, justify)


def _scalar(empty: Context, givens: Sequence[Term], claim: Term) -> Fact:
    given = all_of(_p > 1, *givens)
    if (shown := empty.assuming(given).prove(claim, _EFFORT)) is None:
        raise Stuck(claim)
    return facts.discharge(shown, given)


def _at(term: Term, k: Term) -> Term:
    return substitute(term, {_x: _X(k), _y: _Y(k), _z: _Z(k)})


def _summed(
    empty: Context, each: Term, parameters: Term, pairs: Combination, *steps: Fact
) -> tuple[Term, Fact]:
    """The steps show that a combination of x, y and z is not negative. So, then, is that of their sums.

    Gives what is assumed of the sequences, and a fact for any parameters, with the sign of each sum.
    """
    every = forall(_I, implies(within(_I, _LO, _HI), _at(each, _I)))
    span = Range(empty.assuming(all_of(_p > 1, every, parameters)), _LO, _HI)
    k, _ = span.index, span.context.hypotheses  # digesting them later would forget the inner context
    known = [*span.inner.facts.values(), facts.specialize(facts.assume(every), k)]
    known += [facts.instance(step, {_x: _X(k), _y: _Y(k), _z: _Z(k)}) for step in steps]
    combination = [(c, _at(body, k)) for c, body in pairs]
    span.inner.learn(hence(combined(combination) >= ZERO * ONE, *known))
    parts = [combination, *([(ONE, body)] for _, body in combination)]
    shown = [span.estimate(part).justify(SIDE_EFFORT) for part in parts]
    if None in shown:
        raise Stuck(each)
    return all_of(_p > 1, every), facts.discharge(facts.together(*filter(None, shown)), parameters)


def _totals(pairs: Combination) -> list[Term]:
    return [total(_at(body, _I), _I, _LO, _HI) for _, body in pairs]


def _holder(empty: Context) -> Fact:
    """Young's inequality with a free parameter holds of each term, and so of the sums."""
    signs, bound = all_of(_x >= 0, _y >= 0, _z >= 0), _z**_p <= _x * _y ** (_p - 1)
    pairs = [(ONE, _x), ((_p - 1) * _t**_p, _y), (-_p * _t ** (_p - 1), _z)]
    young, least = combined(pairs) >= 0, _z**_p / _y ** (_p - 1)
    steps = (
        _scalar(empty, [_t > 0, _y > 0, _z >= 0], substitute(young, {_x: least})),
        _scalar(empty, [_y > 0, bound], least <= _x),
        _scalar(empty, [_t > 0, eq(_y, 0), signs, bound], young),
    )
    given, summed = _summed(empty, all_of(signs, bound), _t > 0, pairs, *steps)
    sums = dict(zip((_x, _y, _z), _totals(pairs), strict=True))
    known = [facts.assume(given), facts.instantiate(summed, {_t: ONE})]
    known.append(facts.instance(_scalar(empty, [signs, eq(_z, 0)], bound), sums))
    # The best parameter; or, if there is none, one that is too large.
    for case, t in ((_y > 0, _z / _y), (eq(_y, 0), ((_x + 1) / _z) ** (1 / (_p - 1)))):
        there = substitute(combined(pairs), {_t: t})
        enough = all_of(t > 0, implies(there >= 0, bound) if case.op == ">" else there < 0)
        known.append(facts.instance(_scalar(empty, [_x >= 0, _z > 0, case], enough), sums))
        known.append(facts.instantiate(summed, {_t: substitute(t, sums)}))
    return facts.discharge(hence(substitute(bound, sums), *known), given)


def _minkowski(empty: Context) -> Fact:
    """By convexity, the norm of z is at most s + t for any s and t above the norms of x and y."""

    def weight(u: Term) -> Term:
        return 1 / u ** (_p - 1)

    signs, positive = all_of(_x >= 0, _y >= 0, _z >= 0), all_of(_s > 0, _t > 0)
    pairs = [(weight(_s), _x**_p), (weight(_t), _y**_p), (-weight(_s + _t), _z**_p)]
    convex = substitute(combined(pairs), {_z: _x + _y})
    steps = (
        _scalar(empty, [positive, _x >= 0, _y >= 0], convex >= 0),
        _scalar(empty, [positive, signs, _z <= _x + _y], convex <= combined(pairs)),
    )
    given, summed = _summed(empty, all_of(signs, _z <= _x + _y), positive, pairs, *steps)
    big_x, big_y, big_z = _totals(pairs)
    a, b, c = (big ** (1 / _p) for big in (big_x, big_y, big_z))
    s, t, root = a + (c - a - b) / 4, b + (c - a - b) / 4, _x ** (1 / _p)
    sign = _scalar(empty, [_x >= 0], root >= 0)
    below = _scalar(empty, [_x >= 0, _s > 0, root <= _s], weight(_s) * _x <= _s)
    above = _scalar(empty, [_x >= 0, _s > 0, _s + -weight(_s) * _x >= 0], root <= _s)
    known = [facts.assume(given), facts.instance(above, {_x: big_z, _s: s + t})]
    known += [facts.instantiate(summed, {_s: u, _t: v}) for u, v in ((ONE, ONE), (s, t))]
    for big, u in ((big_x, s), (big_y, t)):
        known += [facts.instance(sign, {_x: big}), facts.instance(below, {_x: big, _s: u})]
    return facts.discharge(hence(c <= a + b, *known), given)
