"""An expectation over a finite set, written as the sum of each value times its mass."""

from pacproof.logic.build import expectation, finite, member, probability, sum_over
from pacproof.logic.term import Term, all_of, bound_var, eq, implies, pattern_var
from pacproof.logic.traversal import subterms
from pacproof.logic.types import function, set_of
from pacproof.prover.facts import Fact
from pacproof.prover.probability.almost_surely import is_certainty
from pacproof.prover.rewrite.atoms import outside_binders
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.scope import Scope, Theory, function_of
from pacproof.prover.sets.comparing import through

_SPENT = "masses"


def _support(scope: Scope, mean: Term) -> Term | None:
    for fact in hypotheses(scope).ground:
        if is_certainty(fact.formula) and (chance := fact.formula.args[0]).args[2] is mean.args[2]:
            event, x = chance.args[:2]
            if event.op == "in" and event.args[0] is x and x.sort == mean.args[1].sort:
                return None if event.args[1].mentions(x) else event.args[1]
    return None


def _as_a_sum(scope: Scope, mean: Term, members: Term) -> Fact | None:
    sort, law = mean.args[1].sort, mean.args[2]
    f, own, D = (
        pattern_var("f", function(sort, "real")),
        pattern_var("U", set_of(sort)),
        pattern_var("D", law.sort),
    )
    x, a = bound_var("outcome", sort), bound_var("index", sort)
    general = implies(
        all_of(finite(own), eq(probability(member(x, own), x, D), 1)),
        eq(expectation(f(x), x, D), sum_over(probability(eq(x, a), x, D) * f(a), a, own)),
    )
    return scope.instance_of(general, {f: function_of(mean), own: members, D: law}, _SPENT)


def _by_masses(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """For a goal that speaks of the mass of a point."""
    is_wanted = any(
        p.op == "Pr" and p.args[0].op == "==" and p.args[1] in p.args[0].args for p in subterms(goal)
    )
    steps = {}
    for mean in outside_binders(goal) if is_wanted and _SPENT not in scope.spent else ():
        if (
            mean.op == "E"
            and (members := _support(scope, mean))
            and (step := _as_a_sum(scope, mean, members))
        ):
            steps[mean] = step
    return through(scope, goal, steps, effort + 1, _SPENT)


THEORY = Theory(as_written=[_by_masses])
