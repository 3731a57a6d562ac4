"""A quadratic form in sums is a sum over pairs of indices, as in Chebyshev's sum inequality."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from pacproof.logic.term import ONE, OO, ZERO, Term, all_of, num, pattern_var
from pacproof.logic.traversal import substitute
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact, gap
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, TooLarge, powers
from pacproof.prover.search.combining import by_cases
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined, range_of


def symmetrised(context: Context, formula: Term, sums: Sequence[Term]) -> Iterator[Estimate]:
    """A given total, or else the number of terms, makes up the degree where it falls short of 2."""
    equations = [f.args for f in context.facts if f.op == "==" and f.args[0].op == "sum"]
    for span, group in by_range(context, sums).items():
        names = {s: pattern_var(f"s{j}") for j, s in enumerate(group)}
        totals = [(span.term_of(s), c) for s, c in equations if range_of(context, s) == span]
        with suppress(Stuck, TooLarge):
            form = _numerator(context, substitute(gap(formula), names), list(names.values()))
            terms = {x: span.term_of(s) for s, x in names.items()}
            monomials = form.grouped(lambda atom: any(map(atom.mentions, terms)))  # noqa: B023
            factors = {m: [x for x, k in powers(m) for _ in range(k)] for m in monomials}
            if span.hi is OO or max(map(len, factors.values()), default=0) != 2:
                continue
            if not all(x in terms for own in factors.values() for x in own):
                continue
            for weight, whole in [*totals[:2], (ONE, span.count)]:
                products = []
                for m, own in factors.items():
                    c = context.normal(monomials[m].term / whole ** (2 - len(own))).term
                    a, b, *_ = *map(terms.__getitem__, own), weight, weight
                    products += [(c, a, b), (c, b, a)]
                yield from _over_pairs(span, products)


def _numerator(context: Context, term: Term, variables: Sequence[Term]) -> Poly:
    return context.assuming(all_of(*(x > 0 for x in variables))).normal(term).top


def _over_pairs(span: Range, products: Sequence[tuple[Term, Term, Term]]) -> Iterator[Estimate]:
    other = Range(span.inner, span.lo, span.hi)
    for sign in (ONE, num(-1)):
        inner = [(sign * c * a, substitute(b, {span.index: other.index})) for c, a, b in products]
        each = combined(inner) >= ZERO * ONE
        if abstraction(other.inner.assuming(span.index <= other.index), each).bears_out(each):
            outer = span.estimate([(sign * c * span.total(b), a) for c, a, b in products])
            yield Estimate(outer.formula, partial(_justified, span, other, inner, outer))


def _justified(span: Range, other: Range, inner: Combination, outer: Estimate, effort: int) -> Fact | None:
    i, j = span.index, other.index
    each = by_cases(other.inner, combined(inner) >= ZERO * ONE, [i <= j, j <= i], effort)
    row = each and other.inner.learn(each) and other.estimate(inner).justify(effort)
    return row and span.inner.learn(row) and outer.justify(effort)
