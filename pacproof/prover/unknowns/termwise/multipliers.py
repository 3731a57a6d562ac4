"""Lagrange multipliers for the sums at hand, fitted so that the goal holds term by term."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pacproof.logic.term import ONE, OO, ZERO, Term, add, mul
from pacproof.logic.traversal import substitute, variables
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import gap
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.written import multiples
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import linear_form
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.instances import family
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined
from pacproof.prover.unknowns.stepwise.recurrences import recurrent
from pacproof.prover.unknowns.templates import Demand, bare, combination
from pacproof.prover.unknowns.termwise.linear import bounds_on, places_in

_MOST_SUMS, _MOST_SCALES, _MOST_TERMS = 6, 24, 4


def fitted_multipliers(context: Context, formula: Term) -> Iterator[list[Estimate]]:
    """With every sum whole; and with one term taken out of each, where the formula speaks of that term."""
    view = abstraction(context, formula)
    groups = by_range(context, view.written_sums)
    if len(groups) > 1:  # then the normal forms have cut the longer sums into parts
        groups = by_range(context, [*(u for u in leaves(formula) if u.op == "sum"), *view.normal_sums])
    yield from _fitted(context, formula, groups, None)
    for span, group in groups.items():
        for place in dict.fromkeys(z for s in group for z in places_in(context, s, view)):
            if context.prove(span.holds(place)):
                yield from _fitted(context, formula, {span: group}, place)


def _fitted(
    context: Context, formula: Term, groups: dict[Range, list[Term]], apart: Term | None
) -> Iterator[list[Estimate]]:
    def left_out(span: Range, term: Term) -> Term:
        return ZERO if apart is None else substitute(term, {span.index: apart})

    pairs, rest = linear_form(gap(formula), [s for group in groups.values() for s in group])
    own = {span: [(c, span.term_of(s)) for c, s in pairs if s in group] for span, group in groups.items()}
    columns = [(span, span.term_of(s), s) for span, group in groups.items() for s in group[:_MOST_SUMS]]
    columns += [(span, ONE, span.count) for span in groups if span.hi is not OO]
    scales = [
        c for span in groups for c in _scales(span, own[span], rest, [x[1:] for x in columns if x[0] == span])
    ]
    scales = list(dict.fromkeys(scales))[:_MOST_SCALES]
    totals = [total - left_out(span, term) for span, term, total in columns]
    bound = add(rest, *(left_out(span, combined(terms)) for span, terms in own.items()))
    views = [(abstraction(context, formula, *totals, *scales, bound), totals, bound)]
    for span in groups:
        terms = [-term if home == span else ZERO for home, term, _ in columns]
        views.append((span.typical(*terms, *scales), terms, combined(own[span])))
    valued = np.all([view.has_values(scales) for view, _, _ in views], axis=0)
    scales = [c for c, has_value in zip(scales, valued, strict=True) if has_value]
    demands = [Demand(view, scales, terms, most) for view, terms, most in views]
    if pairs and scales and (found := combination(demands, _MOST_TERMS + len(groups) - 1)) is not None:
        added = {
            span: own[span] + [(c, columns[j][1]) for c, j in found if columns[j][0] == span]
            for span in groups
        }
        yield [span.estimate(x) if apart is None else span.beside(x, apart) for span, x in added.items() if x]


def _scales(span: Range, own: Combination, rest: Term, sums: Combination) -> list[Term]:
    """The goal's coefficients and constants, the terms' parameters and bounds, and their products."""
    terms = [term for term, _ in sums]
    typical = span.typical(*terms)
    values = [u for u in leaves(*terms) if is_unknown(u) and u.mentions(span.index)]
    ranges = [bounds_on(typical, u) for u in values]
    bounds = [x for ends in ranges for x in (*([ends[0] + ends[1]] if len(ends) == 2 else []), *ends)]
    parameters = [x for x in variables(*terms) if x.sort == "real"]
    stepped = recurrent(span.context) if span.hi is not OO else set()
    coefficients = list(dict.fromkeys([ONE, *(c for c, _ in own)]))
    constants = [rest, *(x for _, x in multiples(rest))]
    found = [*coefficients, *constants, *(mul(*pair) for pair in product(coefficients, bounds + parameters))]
    found += [substitute(u, {span.index: span.hi}) for u in values if family(u) in stepped]
    found += [rest / total for _, total in reversed(sums)]
    return [bare(span.context, c) for c in found if not c.mentions(span.index)]
