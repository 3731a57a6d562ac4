"""Summation by parts, as an induction that carries the boundary term along."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import OO, Term
from pacproof.logic.traversal import substitute
from pacproof.prover.facts import Fact, gap
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Ratio, TooLarge
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.instances import at, family, scheme_of, universals


def margins(context: Context, formula: Term) -> Iterator[Fact]:
    """Terms that are not negative, by which the formula may hold with room to spare.

    Each is what a value in the last term of a sum leaves of its bound, times that value's weight there.
    """
    generals = [
        g
        for g in universals(context)
        if [x.sort for x in scheme_of(g.formula).indices] in (["int"], ["real"])
    ]
    tops = [s.args[3] for s in leaves(formula) if s.op == "sum" and s.args[3] is not OO]
    for top, general, step in product(tops[:1], generals, (1, 0)):
        for bound in at(context, general, [context.normal(top + step).term]):
            with suppress(Stuck, TooLarge):
                if bound.formula.op in ORDERS:
                    yield from _weighted(context, _last_terms(context, gap(formula)), bound, step)


def _weighted(context: Context, goal: Ratio, bound: Fact, step: int) -> Iterator[Fact]:
    slack = _last_terms(context, bound.gap)
    values = list(filter(is_unknown, slack.atoms))
    # A bound on the value itself, where the next term takes it up; or else a bound on a partial sum.
    if len(values) != 1 or any(u.op == "sum" for u in leaves(bound.formula)) == bool(step):
        return
    [u] = values
    own, other = goal.top.in_powers_of(u), slack.top.in_powers_of(u)
    is_linear = max(own, default=0) == max(other, default=0) == 1
    if is_linear and not any(family(v) == family(u) for v in goal.bottom.atoms):
        weight = Ratio(own[1], goal.bottom) * Ratio(other[1], slack.bottom) ** -1
        if any(map(is_unknown, weight.atoms)) and (sign := context.prove(weight.term * bound.gap >= 0)):
            yield sign


def _last_terms(context: Context, term: Term) -> Ratio:
    sums = [s for s in leaves(term) if s.op == "sum" and s.args[3] is not OO]
    return context.normal(substitute(term, {s: substitute(s.args[0], {s.args[1]: s.args[3]}) for s in sums}))
