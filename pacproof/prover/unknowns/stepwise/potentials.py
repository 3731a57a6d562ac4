"""A potential: room to spare in a claim, chosen so that each step of an induction pays for itself.

It is a combination of terms in the sequences' last values and partial sums, fitted at sample points.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pacproof.logic.term import ONE, ZERO, Term, add
from pacproof.logic.traversal import substitute
from pacproof.prover.arithmetic.integers import inductive_step
from pacproof.prover.facts import gap
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.stepwise.shapes import Shapes
from pacproof.prover.unknowns.templates import Demand, combination, tidy

_MOST_COLUMNS, _MOST_TERMS = 280, 4


def potentials(context: Context, formula: Term, n: Term, start: Term) -> Iterator[Term]:
    """Terms in n that seem to be at most the formula's gap, and never to fall as n grows."""
    with suppress(Stuck, TooLarge):
        whole = context.normal(gap(formula))
        gaps = [gap(formula)]
        if whole.bottom.mentions(n) and (signed := context.sign(whole.bottom.term)):
            gaps.insert(0, whole.top.scaled(signed.sign).term)
        for room in gaps:
            yield from _with_a_potential(context, room, n, start)


def _with_a_potential(context: Context, room: Term, n: Term, start: Term) -> Iterator[Term]:
    """The room less a potential: one that is covered at the start, never outgrows it, and ends above 0."""
    ranged, k = inductive_step(context, room >= 0, n, start)[0], context.new_variable("int")
    shapes = Shapes(context, room, n, start)
    terms, scales = shapes.terms, list(shapes.coefficients)[: _MOST_COLUMNS // len(shapes.terms)]
    first, before, after = (
        [_with_normal_values(where, substitute(x, {n: place})) for x in (*terms, room)]
        for where, place in ((context, start), (ranged, k), (ranged, k + 1))
    )
    base, last = abstraction(context, *first, *scales), abstraction(context, *terms, room, *scales)
    step = abstraction(ranged, *before, *after, *scales, *shapes.rates)
    valued = base.has_values(first), step.has_values(before), last.has_values([*terms, room])
    usable = np.flatnonzero(np.all(valued, axis=0)[:-1])
    for rate in shapes.rates if len(usable) else ():
        growth = [y - x if rate is ONE else y - rate * x for x, y in zip(before, after, strict=True)]
        rows = (base, first), (step, growth), (last, [*(-x for x in terms), ZERO])
        demands = [Demand(view, scales, [row[j] for j in usable], row[-1]) for view, row in rows]
        if (found := combination(demands, _MOST_TERMS)) is not None:
            # The points miss the hardest steps, so the least potential that fits them may be too small.
            for guess in (found, [(2 * c, j) for c, j in found])[: 1 + len(found)]:
                if all(demand.is_met(guess) for demand in demands):
                    yield room - add(*(c * terms[usable[j]] for c, j in guess))
            return
    # Where the room shrinks at a rate that varies, only a step with its hypothesis can tell.
    yield from (room - x for x in shapes.states[:2] if last.allows(x >= 0))


def _with_normal_values(context: Context, term: Term) -> Term:
    """So that few variables stand for them."""
    return substitute(term, {u: tidy(context, u) for u in leaves(term) if is_unknown(u)})
