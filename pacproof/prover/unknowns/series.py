"""Whether a series of unknown values converges: by comparison with one that is known to."""

from pacproof.logic.term import Term, absolute, converges
from pacproof.prover.facts import Fact
from pacproof.prover.normal.atoms import has_unknowns
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying
from pacproof.prover.unknowns.ranges import range_of
from pacproof.prover.unknowns.termwise.linear import expanded, with_bounds


def converges_by_comparison(context: Context, s: Term, effort: int) -> Fact | None:
    goal, span = converges(s), range_of(context, s)
    context.normal(s)  # shifting it, or taking out a factor, may show it along the way
    for estimate in expanded(span, s):
        estimate.justify(effort)
    term = span.term_of(s)
    stated = [span.term_of(formula.args[0]) for formula in context.facts if formula.op == "converges"]
    bounds = [bound for bound in with_bounds(span, span.typical(term), term) if not has_unknowns(bound)]
    for body in (*stated, *bounds):
        if context.recall(goal):
            break
        if span.typical(term, body).bears_out(absolute(term) <= body):
            applying(
                context,
                "series_dominated",
                s,
                s.with_args((body, span.index, *s.args[2:])),
                effort=effort + 2,
            )
    return context.recall(goal)
