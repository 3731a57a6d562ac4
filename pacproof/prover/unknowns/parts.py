"""Summation by parts, as an induction that carries the boundary term along."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import OO, Term, add
from pacproof.logic.traversal import substitute
from pacproof.prover.facts import Fact, gap
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Ratio, TooLarge
from pacproof.prover.normal.written import summands
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.instances import at, family, scheme_of, universals
from pacproof.prover.unknowns.recurrences import recurrent


def potentials(context: Context, formula: Term) -> Iterator[Fact]:
    """What the formula allows for the first values of its sequences, as it stands after the last step.

    If that is not negative, the formula may hold with it to spare, and then each step pays for its own terms.
    """
    sums = [s for s in leaves(formula) if s.op == "sum" and s.args[3] is not OO]
    inside = {family(u) for s in sums for u in leaves(s.args[0])} | recurrent(context)
    for s in sums[:1]:
        lo, hi = s.args[2:]
        pieces = [x if sign > 0 else -x for sign, x in summands(gap(formula))]
        outside = [x for x in pieces if not any(u.op == "sum" for u in leaves(x))]
        first = {
            u: u.with_args((*u.args[:-1], context.normal(u.args[-1] + hi - lo + 1).term))
            for u in leaves(*outside)
            if u.op == "app" and family(u) in inside and u.args[-1].sort == "int"
            if context.normal(u.args[-1] - lo).number is not None
        }
        moved = [substitute(x, first) for x in outside if not first.keys().isdisjoint(leaves(x))]
        if moved and (sign := context.prove(add(*moved) >= 0)):
            yield sign


def by_final_values(context: Context, formula: Term, n: Term) -> Iterator[Fact]:
    """A given about the last step bounds a parameter. The claim may be inductive with that bound put in.

    Each fact says that the formula's gap is at least the gap after that replacement.
    """
    in_sums = [s for s in leaves(formula) if s.op == "sum"]
    for given in context.facts:
        if given.op in ORDERS and any(is_unknown(u) and u.mentions(n) for u in leaves(given)):
            for x in leaves(formula):
                if x.op == "var" and x is not n and not any(s.mentions(x) for s in in_sums):
                    for bound in meeting_points(*given.args, x)[:1]:
                        room = gap(formula) >= substitute(gap(formula), {x: bound})
                        yield from filter(None, [abstraction(context, room).prove(room, SIDE_EFFORT + 2)])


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
