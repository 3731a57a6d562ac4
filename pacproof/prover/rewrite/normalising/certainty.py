"""Conditions of probability 1, which may be assumed of an expectation's variable."""

from pacproof.logic.build import indicator, lam, probability
from pacproof.logic.term import Term, all_of, eq
from pacproof.logic.traversal import at, conjuncts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, lemma
from pacproof.prover.rewrite.equations import follows
from pacproof.prover.rewrite.scope import Scope, for_all

_MOST = 4


def condition_of(sure: Fact, x: Term) -> Term:
    """From `Pr(x ~ D, condition) == 1`."""
    return at(sure.formula.args[0], x)


def certain(scope: Scope, x: Term, *binders: Term) -> Term:
    """What holds almost surely of x, the variable of these expectations over one distribution."""
    D, finders = binders[0].args[2], scope.search.theory.certainties
    bodies = [at(binder, x) for binder in binders]
    found = {condition_of(sure, x): sure for find in finders for sure in find(scope, D, x, bodies)}
    chosen = dict(list(found.items())[:_MOST])
    scope.memory.setdefault(("sure", D, x), {}).update(chosen)
    return all_of(*chosen)


def relied_on(scope: Scope, binder: Term, x: Term, shown: Fact) -> Fact | None:
    """That all which the fact assumes of x has probability 1. None if it relies on no such condition."""
    if binder.op not in ("E", "integrable"):
        return None
    known: dict[Term, Fact] = {}
    here: Scope | None = scope
    while here is not None:
        known, here = here.memory.get(("sure", binder.args[2], x), {}) | known, here.parent
    # A constant part of a condition is among the fact's assumptions too.
    used = [sure for c, sure in known.items() if not shown.sequent.assumptions.isdisjoint(conjuncts(c))]
    whole = None
    for sure in used:
        whole = sure if whole is None else _both(whole, sure, x)
    return whole


def _both(one: Fact, other: Fact, x: Term) -> Fact:
    D, p, q = one.formula.args[0].args[2], condition_of(one, x), condition_of(other, x)
    both = all_of(p, q)
    same = follows(eq(indicator(both), indicator(q)), facts.assume(p), hiding=[p, q])
    rule = lemma("E_almost_surely", lam(x, indicator(both)), lam(x, indicator(q)), lam(x, p), D)
    means = (lemma("Pr_means", lam(x, event), D) for event in (both, q))
    return follows(eq(probability(both, x, D), 1), rule, one, other, for_all(same, x, p), *means)
