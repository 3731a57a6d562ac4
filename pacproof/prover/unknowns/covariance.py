"""Chebyshev's sum inequality, by adding up a comparison over every pair of indices."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product

from pacproof.logic.term import ONE, OO, ZERO, Term, eq, num
from pacproof.logic.traversal import substitute
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact
from pacproof.prover.search.combining import by_cases
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined

_MOST_SUMS = 5


def chebyshev(context: Context, sums: Sequence[Term]) -> Iterator[Estimate]:
    """The sums of w, w*a, w*b and w*a*b, where a and b rise together, or one falls as the other rises."""
    for span, group in by_range(context, sums).items():
        terms = list(dict.fromkeys(map(span.term_of, group[:_MOST_SUMS])))
        if span.hi is OO or len(terms) < 3:
            continue
        for w, (x, y), z in product((ONE, *terms), combinations(terms, 2), terms):
            if len({w, x, y, z}) == 4 and span.typical(*terms).allows(eq(x * y, w * z)):
                yield from _over_pairs(span, [(w, z), (z, w), (-x, y), (-y, x)])


def _over_pairs(span: Range, products: Combination) -> Iterator[Estimate]:
    other = Range(span.inner, span.lo, span.hi)
    for sign in (ONE, num(-1)):
        inner = [(sign * here, substitute(there, {span.index: other.index})) for here, there in products]
        each = combined(inner) >= ZERO * ONE
        if abstraction(other.inner.assuming(span.index <= other.index), each).bears_out(each):
            outer = span.estimate([(sign * span.total(there), here) for here, there in products])
            yield Estimate(outer.formula, partial(_justified, span, other, inner, outer))


def _justified(span: Range, other: Range, inner: Combination, outer: Estimate, effort: int) -> Fact | None:
    i, j = span.index, other.index
    each = by_cases(other.inner, combined(inner) >= ZERO * ONE, [i <= j, j <= i], effort)
    row = each and other.inner.learn(each) and other.estimate(inner).justify(effort)
    return row and span.inner.learn(row) and outer.justify(effort)
