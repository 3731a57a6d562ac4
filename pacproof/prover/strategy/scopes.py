"""The open scopes of a structured proof, and carrying what was shown in one out of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from pacproof.kernel.definedness import defined
from pacproof.language.tasks import Local, Stage
from pacproof.logic.build import exists, lam
from pacproof.logic.term import Term, all_of, implies, negation
from pacproof.logic.traversal import conjuncts, opened, substitute
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.search.context import Context


@dataclass
class Scope:
    """`context` has the givens and every assumption made so far, and none of the steps."""

    local: Local | None
    context: Context
    conditions: Fact | None = None  # that the assumption is defined, in the scope around this one
    steps: list[tuple[Stage, Fact]] = field(default_factory=list)

    def inside(self, local: Local, conditions: Fact) -> Scope:
        parts = [] if local.assumption is None or local.is_folded else conjuncts(local.assumption)
        # Always a new context, since it will learn facts that hold only here.
        return Scope(local, self.context.knowing(*map(facts.assume, parts)), conditions)


def leave(scope: Scope, fact: Fact, conditions: Fact, known: Iterable[Fact]) -> tuple[Fact, Fact]:
    """A fact and its definedness, as they are known outside the scope. `known` holds out there."""
    local, said = scope.local, fact.formula
    assert local is not None and scope.conditions is not None
    if local.is_witness:
        both = _without_witness(local, facts.together(fact, conditions), known)
        return hence(said, both), hence(conditions.formula, both)
    if local.assumption is not None:
        needed = all_of(*defined(implies(local.assumption, said)))
        conditions = hence(needed, scope.conditions, facts.discharge(conditions, local.assumption))
        fact = facts.discharge(fact, local.assumption)
    if local.variable is not None:
        needed = all_of(*defined(fact.formula))
        general = (
            [facts.generalize(hence(needed, conditions), local.variable)] if defined(fact.formula) else []
        )
        fact = facts.generalize(fact, local.variable)
        conditions = facts.together(*general)
    return fact, conditions


def _without_witness(local: Local, fact: Fact, known: Iterable[Fact]) -> Fact:
    """If the fact were false, nothing could be a witness."""
    x, said = local.variable, local.assumption
    assert x is not None and said is not None
    denial, claim = negation(fact.formula), exists(x, said)
    none = facts.generalize(hence(negation(said), facts.discharge(fact, said), facts.assume(denial)), x)
    some = next(hence(claim, other) for other in known if claim in conjuncts(other.formula))
    return hence(fact.formula, facts.discharge(none, denial), facts.lemma("exists_means", lam(x, said)), some)


def enter(fact: Fact, scopes: Iterable[Local]) -> Fact:
    """What a fact that is closed over these scopes says inside them."""
    for local in scopes:
        if local.variable is not None:
            fact = facts.specialize(fact, local.variable)
        if local.assumption is not None:
            fact = hence(fact.formula.args[1], fact, *map(facts.assume, conjuncts(local.assumption)))
    return fact


def by_induction(formula: Term, base: Fact, step: Fact) -> Fact:
    """A "for all", from the base and the step that the language sets out for it."""
    body, n = opened(formula, [step.formula, *base.sequent.assumptions, *step.sequent.assumptions])
    guard, said = body.args
    if n.sort != "int":
        rule = facts.lemma("finite_induction", lam(n, said), n)
        wanted = conjuncts(rule.formula.args[0])[-2]
        _, x = opened(
            substitute(step.formula.args[0], {step.formula.args[1]: n}), [n, *step.sequent.assumptions]
        )
        at = facts.specialize(facts.specialize(step, n), x)
        shape = facts.specialize(facts.specialize(facts.assume(wanted), n), x).formula
        advance = facts.generalize(facts.generalize(hence(shape, at), x), n)
        return facts.generalize(hence(body, rule, base, advance), n)
    start = conjuncts(guard)[0].args[0]
    rule = facts.lemma("induction", body, n, start)
    wanted, conclusion = rule.formula.args[0].args[-1], rule.formula.args[1]
    shape = substitute(wanted.args[0], {wanted.args[1]: n})
    advance = facts.generalize(hence(shape, facts.specialize(step, n)), n)
    return facts.generalize(hence(body, facts.specialize(hence(conclusion, rule, base, advance), n)), n)
