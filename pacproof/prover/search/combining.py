"""The last step of most arguments: the goal is an evident combination of things already shown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from pacproof.logic.relations import NEGATION
from pacproof.logic.term import ZERO, Term, apply, mul, num
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal.atoms import has_unknowns

if TYPE_CHECKING:
    from pacproof.prover.search.context import Context


def product(constant: Fraction | int, factors: Iterable[tuple[Term, int]]) -> Term:
    return mul(*([] if constant == 1 else [num(constant)]), *(x if k == 1 else x**k for x, k in factors if k))


def conclude(
    context: Context, goal: Term, skeleton: Term, *known: Fact, leaves: Iterable[Term] = ()
) -> Fact | None:
    """A comparison whose gap equals the skeleton: a small expression in the sides of the known facts.

    The solver then sees those sides as plain unknowns, however large they are.
    """
    for fact in known:
        if fact.formula is goal:
            return fact
    small, large = sides(goal)
    equation = context.normal.equal(large, skeleton if small is ZERO else small + skeleton)
    if equation is None:
        return None
    ends = dict.fromkeys([*leaves, *(side for fact in known for side in fact.formula.args)])
    inner, opaque = _joints(equation.formula.args[1], ends.keys() | {small}), [*ends, small, large]
    hidden = [term for term in dict.fromkeys(opaque) if term not in inner and term.args]
    return hence(goal, equation, *known, theory="real", opaque=hidden)


def _joints(term: Term, ends: set[Term]) -> set[Term]:
    return set() if term in ends else {term}.union(*(_joints(arg, ends) for arg in term.args))


def opposite(comparison: Term) -> Term:
    return apply(NEGATION[comparison.op], *comparison.args)


def by_cases(context: Context, goal: Term, cases: Sequence[Term], effort: int, *cover: Fact) -> Fact | None:
    """The cases must cover everything, by linear arithmetic and the `cover` facts."""
    branches = []
    for case in cases:
        if excluded := _excluded(context, case):
            branches.append(excluded)
        elif branch := context.assuming(case).prove(goal, effort):
            branches.append(facts.discharge(branch, case))
        else:
            return None
    return hence(goal, *branches, *cover)


def _excluded(context: Context, case: Term) -> Fact | None:
    if case.op not in NEGATION or has_unknowns(case) or context.points_for(case).truth(case).plausible.any():
        return None
    return context.prove(opposite(case), 1)
