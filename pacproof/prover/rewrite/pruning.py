"""Giving up at once on a subgoal that is false in a small model of the hypotheses."""

from pacproof.logic.term import Term, all_of, forall, implies
from pacproof.logic.traversal import variables
from pacproof.prover.refute.samples import Samples
from pacproof.prover.rewrite.scope import Scope

# Most goals are proved in less work than it takes to find the models.
_PATIENCE = 0.8
_MODELS = 3


def is_hopeless(scope: Scope, goal: Term) -> bool:
    search = scope.search
    if search.goal is None or search.attempt.budget.spent - search.started < _PATIENCE:
        return False
    while scope.parent is not None:
        if assumed := [fact.formula for fact in scope.own if fact.rule == "assume"]:
            goal = implies(all_of(*assumed), goal)
        scope = scope.parent
        for x in variables(goal):
            goal = forall(x, goal) if x is scope.fresh(x.sort) else goal
    givens, about = [fact.formula for fact in scope.own], [search.goal]
    return scope.remember("samples", lambda: Samples(givens, about, _MODELS)).refutes(goal)
