"""Lagrange multipliers for the sums at hand, fitted so that the goal holds term by term."""

from collections.abc import Iterator
from itertools import product

from pacproof.logic.term import ONE, OO, Term, mul
from pacproof.logic.traversal import variables
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import gap
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.written import multiples
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import linear_form
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.linear import bounds_on
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined
from pacproof.prover.unknowns.templates import Demand, bare, combination

_MOST_SUMS, _MOST_SCALES, _MOST_TERMS = 6, 24, 4


def fitted_multipliers(context: Context, formula: Term) -> Iterator[list[Estimate]]:
    for span, group in by_range(context, abstraction(context, formula).written_sums).items():
        pairs, rest = linear_form(gap(formula), group)
        own = [(c, span.term_of(s)) for c, s in pairs]
        terms, totals = [span.term_of(s) for s in group[:_MOST_SUMS]], group[:_MOST_SUMS]
        if span.hi is not OO:
            terms, totals = [*terms, ONE], [*totals, span.count]
        scales = _scales(span, own, rest, terms, totals)
        inner, outer = span.typical(*terms, *scales), abstraction(context, formula, *totals, *scales)
        valued = inner.has_values(scales) & outer.has_values(scales)
        scales = [c for c, has_value in zip(scales, valued, strict=True) if has_value]
        demands = (
            Demand(inner, scales, [-x for x in terms], combined(own)),
            Demand(outer, scales, totals, rest),
        )
        if own and scales and (found := combination(demands, _MOST_TERMS)):
            yield [span.estimate([*own, *((c, terms[j]) for c, j in found)])]


def _scales(span: Range, own: Combination, rest: Term, terms: list[Term], totals: list[Term]) -> list[Term]:
    """The goal's coefficients and constants, the terms' parameters and bounds, and their products."""
    typical = span.typical(*terms)
    values = [u for u in leaves(*terms) if is_unknown(u) and u.mentions(span.index)]
    ranges = [bounds_on(typical, u) for u in values]
    bounds = [x for ends in ranges for x in (*([ends[0] + ends[1]] if len(ends) == 2 else []), *ends)]
    parameters = [x for x in variables(*terms) if x.sort == "real"]
    coefficients = list(dict.fromkeys([ONE, *(c for c, _ in own)]))
    constants = [rest, *(x for _, x in multiples(rest))]
    found = [*coefficients, *constants, *(mul(*pair) for pair in product(coefficients, bounds + parameters))]
    found += [rest / total for total in reversed(totals)]
    scales = dict.fromkeys(bare(span.context, c) for c in found if not c.mentions(span.index))
    return list(scales)[:_MOST_SCALES]
