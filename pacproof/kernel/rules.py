"""The rules of inference. Each gives a sequent that is true at every point if its premises are."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacproof.kernel.certificate import require
from pacproof.kernel.laws.table import instantiated
from pacproof.logic.term import BINDERS, Term, eq, forall, implies, integer
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.logic.types import is_subtype


@dataclass(frozen=True)
class Sequent:
    """Wherever the assumptions hold, so does the formula."""

    assumptions: frozenset[Term]
    formula: Term


def following(premises: Sequence[Sequent], formula: Term) -> Sequent:
    return Sequent(frozenset().union(*(premise.assumptions for premise in premises)), formula)


def assume(formula: Term) -> Sequent:
    return Sequent(frozenset([formula]), formula)


def discharge(premise: Sequent, assumption: Term) -> Sequent:
    rest = premise.assumptions - {assumption, *conjuncts(assumption)}
    return Sequent(rest, implies(assumption, premise.formula))


def generalize(premise: Sequent, variable: Term, bound: Term) -> Sequent:
    """What holds of a variable that nothing is assumed about holds of everything; `bound` renames it."""
    require(variable.op == bound.op == "var" and variable.sort == bound.sort, "expected variables of a sort")
    require(not any(a.mentions(variable) for a in premise.assumptions), "an assumption mentions the variable")
    require(bound is variable or not premise.formula.mentions(bound), "the new name is in use")
    return Sequent(premise.assumptions, forall(bound, substitute(premise.formula, {variable: bound})))


def specialize(premise: Sequent, value: Term) -> Sequent:
    require(premise.formula.op == "forall", "expected a universal formula")
    body, variable = premise.formula.args
    needs_integer = variable.sort == "int" and value.sort == "real"
    require(needs_integer or is_subtype(value.sort, variable.sort), "wrong sort")
    instance = substitute(body, {variable: value})
    return Sequent(premise.assumptions, implies(integer(value), instance) if needs_integer else instance)


def instantiate(premise: Sequent, values: dict[Term, Term]) -> Sequent:
    """What rests on no assumption holds with any terms for its variables, and any types for theirs."""
    require(not premise.assumptions, "expected no assumptions")
    return Sequent(frozenset(), instantiated(premise.formula, values))


def congruence(premises: Sequence[Sequent], term: Term) -> Sequent:
    """Equal arguments give equal values. For a binder's body there is the law `same_values`."""
    require(term.op != "converges" and all(p.formula.op == "==" for p in premises), "expected equations")
    equal = {premise.formula.args[0]: premise.formula.args[1] for premise in premises}
    kept = 2 if term.op in BINDERS else 0
    args = (*term.args[:kept], *(equal.get(arg, arg) for arg in term.args[kept:]))
    return following(premises, eq(term, term.with_args(args)))


def follows_by_logic(premises: Sequence[Term], goal: Term) -> bool:
    """Conjunctions and modus ponens alone, which is most steps and needs no solver."""
    known = {part for premise in premises for part in conjuncts(premise)}
    pending = list(known)
    for formula in pending:
        if formula.op == "implies" and known.issuperset(conjuncts(formula.args[0])):
            pending += conjuncts(formula.args[1])
            known.update(conjuncts(formula.args[1]))
    return known.issuperset(conjuncts(goal))
