"""Whether a series converges."""

from pacproof.logic.term import Term, absolute, converges
from pacproof.logic.traversal import substitute
from pacproof.prover.facts import Fact, lemma
from pacproof.prover.normal.polynomials import Poly
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, inside, with_body
from pacproof.prover.sums.estimating import sum_estimates
from pacproof.prover.sums.shapes import shape_of


def prove_convergence(context: Context, s: Term, effort: int) -> Fact | None:
    """Finding a closed form or an upper bound shows convergence along the way."""
    goal = converges(s)
    atoms = context.normal(s).atoms
    if known := context.recall(goal):
        return known
    if s not in atoms:
        return None
    inner, k, term = inside(context, s)
    for estimate in sum_estimates(context, s, Poly()):
        if estimate.formula.op == "<=" and estimate.formula.args[0] is s:
            estimate.justify(effort + 2)
            if known := context.recall(goal):
                return known
    size = absolute(substitute(term, {k: s.args[2]}))
    rate = absolute(shape_of(inner, term, k).rate)
    start = 1 - s.args[2]
    for body in ((size + 1) * rate**k, *(scale * (size + 1) / (k + start) ** 2 for scale in (4, 1000))):
        larger = with_body(s, body, k)
        if inner.allows(absolute(term) <= body) and applying(
            context, "series_dominated", s, larger, effort=effort + 2
        ):
            return context.recall(goal)
    return None


def prove_divergence(context: Context, s: Term, effort: int) -> Fact | None:
    _, k, term = inside(context, s)
    for start in (s.args[2] ** 2 + 1, s.args[2] ** 2 + 50):
        scale = 8 / substitute(term, {k: start})
        if fact := context.use(lemma("series_diverges", s, scale, start), effort):
            return fact
    first = absolute(substitute(term, {k: s.args[2]}))
    return context.use(lemma("series_persists", s, first), effort)
