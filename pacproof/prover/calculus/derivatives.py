"""A derivative is worked out by the kernel's rules, once the function is a formula near the point."""

from pacproof.kernel.certificate import Rejected
from pacproof.logic.build import lam
from pacproof.logic.term import TRUE, ZERO, Term, all_of, eq
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.equations import follows, part
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, for_all, function_of


def worked_out(scope: Scope, term: Term) -> Fact | None:
    """For `derivative` and for `differentiable`."""
    x, _, body = scope.opened(term)
    point = term.args[2]
    if body.op == "app" and x in body.args:
        return None  # the rules would only say it again
    try:
        fact = scope.use(lemma("differentiation", body, x, point), FULL)
    except Rejected:
        return None
    if fact is None or term in subterms(fact.formula.args[1].args[1]):
        return None
    return part(fact, 1) if term.op == "derivative" else follows(eq(term, TRUE), fact)


def nearby(scope: Scope, term: Term) -> Fact | None:
    """A definition that holds only on an interval unfolds at a point inside it."""
    x, _, body = scope.opened(term)
    point = term.args[2]
    if not scope.search.unfolds:
        return None
    lo, hi = _neighbours(scope, point)
    inside = all_of(lo < x, x < hi)
    step = scope.assuming(inside, x).normal(body)
    if step is None or (between := scope.prove(all_of(lo < point, point < hi), SIDE)) is None:
        return None
    rule = lemma("derivative_is_local", function_of(term), lam(x, step.formula.args[1]), lo, point, hi)
    both = hence(rule.formula.args[1], rule, between, for_all(step, x, inside))
    return part(both, int(term.op == "derivative"))


def _neighbours(scope: Scope, point: Term) -> tuple[Term, Term]:
    """The ends of an open interval around the point: its strict bounds, or else 0 if its sign is known."""
    strict = [facts.sides(fact.formula) for fact in hypotheses(scope).ground if fact.strict]
    lo = next((a for a, b in strict if b is point), None)
    hi = next((b for a, b in strict if a is point), None)
    if lo is None:
        lo = ZERO if scope.prove(point > 0, SIDE) else point - 1
    return lo, point + 1 if hi is None else hi
