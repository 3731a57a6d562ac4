"""The union bound as a first step, over a finite or a countable set."""

from pacproof.logic.build import finite, indicator, lam, probability, sum_over
from pacproof.logic.term import Term, all_of, apply, var
from pacproof.logic.traversal import conjuncts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.equations import follows, part
from pacproof.prover.rewrite.normal import with_equal_body
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, Theory, at, function_of
from pacproof.prover.sets.membership import base_of


def _index_set(guard: Term, k: Term) -> Term | None:
    if guard.op == "<=" and guard.args[1] is k and k.sort == "int":
        return apply("range", guard.args[0], apply("oo"))
    return base_of(apply("set", guard, k))


def _by_the_union_bound(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if goal.op == "==" or "union bound" in scope.spent:
        return None
    small, large = facts.sides(goal)
    if small.op != "Pr" or small.args[0].op != "exists" or small.args[0].args[0].op != "and":
        return None
    x, D = var("#outcome", small.args[1].sort), small.args[2]
    event = at(small, x)
    k = var("#index", event.args[1].sort)
    guard, *rest = at(event, k).args
    members = _index_set(guard, k)
    if members is None or members.mentions(x):
        return None
    each = all_of(*([] if guard.op == "in" or len(conjuncts(guard)) <= 2 else [guard]), *rest)
    total, inner = sum_over(probability(each, x, D), k, members), scope.knowing(spent=["union bound"])
    enough = inner.prove(apply(goal.op.replace(">", "<"), total, large), effort + 1)
    if enough is None:
        return None
    if inner.prove(finite(members)):
        bound = inner.prove(small <= total, FULL + 3)
    else:
        terms = lam(x, lam(k, indicator(each)))
        rule = inner.law("monotone_convergence", lam(x, indicator(event)), terms, members, D, effort=FULL + 3)
        means = rule and part(rule, 1).formula.args[1]
        same = means and with_equal_body(inner, total, at(means, inner.fresh(k.sort)), SIDE)
        bound = same and follows(small <= total, rule, same, lemma("Pr_means", function_of(small), D))
    return bound and hence(goal, bound, enough)


THEORY = Theory(as_written=[_by_the_union_bound])
