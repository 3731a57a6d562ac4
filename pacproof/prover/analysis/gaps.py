"""One function at two points, with a point between where it has no value, as (exp(x) - 1)/x at 0."""

from fractions import Fraction

import numpy as np

from pacproof.kernel.definedness import defined
from pacproof.logic.relations import STRICT
from pacproof.logic.term import Term, all_of, num
from pacproof.logic.traversal import substitute, variables
from pacproof.prover import facts
from pacproof.prover.analysis.anchors import zeros
from pacproof.prover.analysis.slopes import DUMMY
from pacproof.prover.facts import Fact, hence, lemma, sides
from pacproof.prover.normal.atoms import is_smooth
from pacproof.prover.numeric.floats import Points, exactly
from pacproof.prover.search.context import Context


def across_a_gap(context: Context, formula: Term, effort: int) -> Fact | None:
    """It is monotone on each side of the gap, and its limit there separates the two sides."""
    small, large = sides(formula)
    if len(small.free) != 1 or len(large.free) != 1 or small.free == large.free or formula.op in STRICT:
        return None
    [x], [y] = variables(small), variables(large)
    excluded = [k.poly for k in context.hypotheses.known if k.relation == "!=" and k.poly.atoms == [x]]
    places = [z for poly in excluded for z in zeros(context, poly, x) if z.op == "num"]
    if not places or not defined(small) or substitute(small, {x: y}) is not large:
        return None
    rises, place = context.allows(x <= y), places[0]
    left, right = (x, y) if rises else (y, x)
    f = context.normal(small).term
    if not is_smooth(f, x) or (limit := _limit(f, x, place)) is None:
        return None
    along = substitute(f if rises else -f, {x: DUMMY})
    equations = [context.normal.equal(side, substitute(f, {x: z})) for side, z in ((small, x), (large, y))]
    known = [*equations, context.nonzero(x - place), context.nonzero(y - place)]
    for case in (right < place, left > place):
        shown = context.assuming(case).use(lemma("increasing", along, DUMMY, left, right), effort)
        if shown is None:
            return None
        known.append(facts.discharge(shown, case))
    apart = all_of(left < place, right > place)
    shown = context.assuming(apart).prove_all([small <= limit, limit <= large], effort)
    known.append(shown and facts.discharge(shown, apart))
    return None if None in known else hence(formula, *filter(None, known))


def _limit(f: Term, x: Term, place: Term) -> Term | None:
    around = float(place.value) + np.array([-1e-3, 1e-3])
    mean = float(Points({x: exactly(around)}, 2)[f].value.mean())
    return num(Fraction(mean).limit_denominator(200)) if np.isfinite(mean) else None
