"""Bounds on a sum that has no closed form."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from pacproof.kernel.derivatives import derivative
from pacproof.logic import term as t
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import ROUNDINGS
from pacproof.logic.term import ONE, OO, ZERO, Term, total
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover.arithmetic.estimates import Estimate, basics, from_fact, from_rule
from pacproof.prover.facts import Fact, gap, hence, lemma
from pacproof.prover.normal.atoms import is_root, is_smooth
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, extended, inside, split, termwise, with_body
from pacproof.prover.sums.derived import ratio_test
from pacproof.prover.sums.proposals import antiderivative
from pacproof.prover.sums.shapes import shape_of
from pacproof.prover.sums.simplifying import vanishing_telescope


def sum_estimates(context: Context, s: Term, goal: Poly) -> Iterator[Estimate]:
    """`goal` is the polynomial in which the sum stands, and suggests what to compare it with."""
    yield from context.collect(
        ("sum estimates", s), lambda: sorted(_own_estimates(context, s), key=lambda e: e.cost)
    )
    lo, hi = s.args[2:]
    for other in goal.atoms:
        if other.op == "sum" and other is not s and other.args[:2] == s.args[:2]:
            yield Estimate(s <= other, partial(extended, context, s, other.args[2], other.args[3]))
    parts = goal.in_powers_of(s)
    if hi is not OO and list(parts) == [0, 1]:
        # This leaves nothing of the goal, but only because it hands the whole difficulty to one term.
        shares = _comparisons(context, s, -parts[0].term / parts[1].term / (hi - lo + 1))
        yield from (replace(estimate, cost=3) for estimate in shares)


def _own_estimates(context: Context, s: Term) -> Iterator[Estimate]:
    inner, k, term = inside(context, s)
    lo, hi = s.args[2:]
    yield from _binomial_tail(context, s)
    yield from _integral_tests(context, s)
    yield from _tails(context, s)
    if hi is not OO and lo.free:
        yield from _within_a_tail(context, s)
    if hi is not OO and (top := shape_of(inner, term, k).top_of_binomial(k)) and hi is not top:
        row = total(*s.args[:2], ZERO, top)
        if context.allows(t.all_of(lo >= 0, hi <= top)):
            yield Estimate(
                s < row if context.prove(hi < top) else s <= row, partial(_in_a_row, context, s, top)
            )
    for body in sorted(dict.fromkeys(_bounded_terms(inner, term, k)), key=lambda body: body.size):
        yield from _comparisons(context, s, body)
    if hi is not OO and term.op == "binom" and term.args[1] is k:
        yield from _comparisons(context, s, t.binom(hi, k) * term.args[0] ** k)
    if hi is not OO:
        for end in (lo, hi):
            yield from _comparisons(context, s, substitute(term, {k: end}))
    if inner.allows(term >= 0):
        for end in (lo, lo + 3) if hi is OO else (lo, hi):
            part = total(*s.args[:2], *((lo, end) if hi is OO else (end, end)))
            yield Estimate(part <= s, partial(extended, context, part, lo, hi), 2)
        if hi is not OO and not any(a.op == "sum" for a in context.normal(total(*s.args[:3], OO)).atoms):
            yield from map(from_fact, filter(None, [extended(context, s, lo, OO, 2)]))


def _tails(context: Context, s: Term) -> Iterator[Estimate]:
    """A series by the ratio of its first two terms; a partial sum as a known series less such a tail."""
    _, k, term = inside(context, s)
    body, i, lo, hi = s.args
    tail = s if hi is OO else total(body, i, hi + 1, OO)
    if not any(
        part.op in ("factorial", "pow", "exp") and part.args[-1].mentions(k) for part in subterms(term)
    ):
        return
    first, second = (t.absolute(substitute(term, {k: place})) for place in (tail.args[2], tail.args[2] + 1))
    rate, size = second / first, first / (1 - second / first)
    shrinks = t.absolute(substitute(term, {k: k + 1})) <= rate * t.absolute(term)
    if not (context.allows(rate < 1) and inside(context, tail)[0].allows(shrinks)):
        return
    series = total(body, i, lo, OO)
    if hi is not OO and any(atom.op == "sum" for atom in context.normal(series).atoms):
        return

    def justify(formula: Term, effort: int) -> Fact | None:
        bounded = ratio_test(context, tail, rate, effort + 2)
        cut = bounded and (bounded if hi is OO else split(context, series, hi))
        return bounded and cut and hence(formula, bounded, cut)

    for formula in (s <= size, s >= -size) if hi is OO else (s >= series - size, s <= series + size):
        yield Estimate(formula, partial(justify, formula))


def _in_a_row(context: Context, s: Term, top: Term, effort: int) -> Fact | None:
    shown = extended(context, s, ZERO, top, effort)
    return shown if shown and (shown.strict or not context.prove(s.args[3] < top)) else None


def _within_a_tail(context: Context, s: Term) -> Iterator[Estimate]:
    """A sum of terms that are not negative is below whatever the ratio test gives for the whole series."""
    series = total(*s.args[:3], OO)

    def justify(whole: Estimate, effort: int) -> Fact | None:
        bounded = whole.justify(effort)
        part = bounded and extended(context, s, s.args[2], OO, effort)
        return bounded and part and hence(s <= whole.formula.args[1], bounded, part)

    for whole in islice(_tails(context, series), 1):
        yield Estimate(s <= whole.formula.args[1], partial(justify, whole))


def _comparisons(context: Context, s: Term, body: Term) -> Iterator[Estimate]:
    inner, k, term = inside(context, s)
    other = with_body(s, body, k)
    if s.args[3] is OO and body is not ZERO and not body.mentions(k):
        return
    for small, large, order in ((s, other, term <= body), (other, s, term >= body)):
        if inner.allows(order):
            # A series that has no closed form either is a detour.
            detour = s.args[3] is OO and any(atom.op == "sum" for atom in context.normal(other).atoms)
            yield Estimate(small <= large, partial(termwise, context, small, large), 1 + detour)


def _bounded_terms(inner: Context, term: Term, k: Term) -> Iterator[Term]:
    """The term with one of its atoms replaced by a bound on it, or with a constant dropped from a sum."""
    ratio = inner.normal(term)
    for atom in (atom for atom in ratio.atoms if atom.mentions(k) and atom is not k):
        formulas = [fact.formula for fact in basics(inner, atom)]
        if atom.op == "binom":
            formulas.append(atom <= atom.args[0] ** atom.args[1])
            formulas += [estimate.formula for estimate in from_rule(inner, lemma("binom_bounds", *atom.args))]
        if atom.op == "exp" and (
            power := next((p for p in subterms(atom) if p.op == "pow" and p.args[0] is k), None)
        ):
            yield substitute(ratio.term, {power: k})
        if is_root(atom) or atom.op == "ln":
            formulas.append(
                atom <= (atom.args[0] - 1 if atom.op == "ln" else 1 + atom.args[1] * (atom.args[0] - 1))
            )
        if atom.op == "factorial":
            formulas.append(atom >= 2 ** (atom.args[0] - 1))
        for formula in (formula for formula in formulas if formula.op in RELATIONS):
            try:
                line = inner.normal(gap(formula)).top.in_powers_of(atom)
            except Stuck:
                continue
            if list(line) == [0, 1]:
                yield substitute(ratio.term, {atom: Ratio(-line[0], line[1]).term})
    yield from _relaxed_exponents(ratio.term, k)
    if len(ratio.bottom) > 1:
        yield (
            ratio.top.term
            / Poly([next(iter((m, ratio.bottom.terms[m]) for m, _ in ratio.bottom.items))]).term
        )


def _relaxed_exponents(term: Term, k: Term) -> Iterator[Term]:
    """Without rounding, and then with each constant logarithm in an exponent replaced by its tangent."""
    roundings = {p: p.args[0] for p in subterms(term) if p.op in ROUNDINGS and p.mentions(k)}
    factors = [
        f for p in subterms(term) if p.op == "mul" and any(x in roundings for x in p.args) for f in p.args
    ]
    tangents = {f: f.args[0] - 1 for f in factors if f.op == "ln" and f.free and not f.mentions(k)}
    for replacements in (roundings | tangents, roundings) if roundings else ():
        yield substitute(term, replacements)


def _integral_of_power(inner: Context, term: Term, k: Term) -> Term | None:
    """The commonest case, c*k^p, is recognised by its logarithmic derivative."""
    if not is_smooth(term, k):
        return None
    try:
        p = inner.normal(k * derivative(term, k) / term)
    except Stuck:
        return None
    if p.term.mentions(k):
        return None
    scale = inner.normal(term / k**p.term).term
    return scale * (t.ln(k) if p.number == -1 else k ** inner.normal(p.term + 1).term / (p.term + 1))


def _integral_tests(context: Context, s: Term) -> Iterator[Estimate]:
    """Each term against the integral over a unit interval beside or around it, after a few exact terms."""
    inner, k, term = inside(context, s)
    body, i, lo, hi = s.args
    integral = _integral_of_power(inner, term, k) or antiderivative(term, k)
    if integral is None:
        return
    for head, cost in ((0, 1), (1, 1), (4, 2), (20, 3)):
        tail = total(body, i, lo + (head - 1) + 1, hi) if head else s
        inner = inside(context, tail)[0]
        if head and hi is not OO and not context.allows(lo + (head - 1) <= hi):
            return
        for offset in (Fraction(0), Fraction(-1), Fraction(-1, 2)):
            g = substitute(integral, {k: k + offset})
            area = substitute(g, {k: k + 1}) - g
            start = substitute(g, {k: tail.args[2]})
            if not (context.points_for(start).signs(start * 0) == 0).any():
                continue
            estimate = (0 if hi is OO else substitute(g, {k: hi + 1})) - start
            estimate = total(body, i, lo, lo + (head - 1)) + estimate if head else estimate
            for upper, formula in ((True, s <= estimate), (False, s >= estimate)):
                if inner.allows(term <= area if upper else term >= area) and context.allows(formula):
                    justify = partial(_by_telescope, context, s, tail, g, upper, formula)
                    yield Estimate(formula, justify, cost + (offset.denominator > 1))


def _by_telescope(
    context: Context, s: Term, tail: Term, g: Term, upper: bool, formula: Term, effort: int
) -> Fact | None:
    k, (lo, hi), effort = context.new_variable("int"), tail.args[2:], max(effort, 4)
    if hi is OO and upper:
        _bound_partial_sums(context, tail, g, effort)
        shown = [applying(context, "series_bounded", tail, -substitute(g, {k: lo}), effort=effort)]
    else:
        other = total(substitute(g, {k: k + 1}) - g, k, lo, hi)
        value = (
            vanishing_telescope(context, g, k, lo, effort)
            if hi is OO
            else applying(context, "telescope", g, k, lo, hi)
        )
        shown = [value, value and termwise(context, *((tail, other) if upper else (other, tail)), effort)]
    if tail is not s and None not in shown:
        shown.append(split(context, s, lo.args[0], effort))
    return None if None in shown else hence(formula, *filter(None, shown))


def _bound_partial_sums(context: Context, series: Term, g: Term, effort: int) -> None:
    """The sum up to k telescopes below g(k + 1) - g(lo), and g is not positive."""
    inner, k, _ = inside(context, series)
    part, start, end = (
        total(*series.args[:3], k),
        substitute(g, {k: series.args[2]}),
        substitute(g, {k: k + 1}),
    )
    within = substitute(g, {k: inner.new_variable("int")})
    below = _by_telescope(inner, part, part, within, True, part <= end - start, effort)
    if below and (sign := inner.prove(end <= 0, effort)):
        inner.learn(hence(part <= -start, below, sign))


def _binomial_tail(context: Context, s: Term) -> Iterator[Estimate]:
    """Weight term k by x^(k - hi) >= 1, and complete the binomial theorem."""
    inner, k, term = inside(context, s)
    shape, hi = shape_of(inner, term, k), s.args[3]
    n = shape.top_of_binomial(k)
    if n is None or hi is OO or shape.rest.term is not t.binom(n, k):
        return
    hi = hi.args[0] if hi.op == "floor" else hi
    simple = hi / n / shape.rate
    for x in (simple, ONE, hi / (n - hi) / shape.rate):
        if context.allows(t.all_of(x > 0, x <= 1)) and context.prove(x > 0):
            z = shape.rate * x
            exact = (z + 1) ** n / x**hi
            for bound in (t.exp(n * z) / x**hi, exact) if x is simple else (exact,):
                yield Estimate(
                    s <= bound,
                    partial(_by_weights, context, s, n, z, x**hi, bound),
                    1 + (bound is exact and x is not ONE),
                )


def _by_weights(
    context: Context, s: Term, n: Term, z: Term, weight: Term, bound: Term, effort: int
) -> Fact | None:
    k, effort = context.new_variable("int"), max(effort, 4)
    (body, i, lo, hi), weighted_body = s.args, t.binom(n, k) * z**k
    part, whole = with_body(s, weighted_body, k), total(weighted_body, k, ZERO, n)
    scaled = applying(context, "sum_linear", i, lo, hi, weight, body)
    below = scaled and termwise(context, scaled.formula.args[0].args[0], part, effort)
    wider = below and extended(context, part, ZERO, n, effort)
    rest = wider and context.prove_all([whole / weight <= bound, weight > 0], effort)
    if not (scaled and below and wider and rest):
        return None
    chain = hence(weight * s <= whole, scaled, below, wider)
    return hence(s <= bound, chain, rest, theory="real", opaque=[weight, whole, bound])
