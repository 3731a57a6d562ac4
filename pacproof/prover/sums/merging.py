"""Several sums over one range, as a single sum."""

from collections.abc import Iterator
from functools import partial

from pacproof.logic.term import Term
from pacproof.logic.traversal import at
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.polynomials import Poly
from pacproof.prover.search.goals import Goal, Move
from pacproof.prover.sums.comparing import applying


def merge_sums(goal: Goal) -> Iterator[Move]:
    sums = [atom for atom in goal.poly.atoms if atom.op == "sum"]
    for limits in dict.fromkeys(s.args[2:] for s in sums):
        group = [s for s in sums if s.args[2:] == limits]
        coefficients = goal.poly.grouped(group.__contains__)
        if len(group) > 1 and all(sum(power for _, power in monomial) <= 1 for monomial in coefficients):
            rest = coefficients.pop(frozenset(), Poly())
            terms = [(c.term, s) for monomial, c in coefficients.items() for s, _ in monomial]
            yield Move(1, partial(_merged, goal, terms, rest.term))


def _merged(goal: Goal, terms: list[tuple[Term, Term]], rest: Term, effort: int) -> Fact | None:
    context = goal.context
    k = context.new_variable("int")
    pairs = (x for c, s in terms for x in (c, at(s, k)))
    linear = applying(context, "sum_linear", k, *terms[0][1].args[2:], *pairs)
    if linear is None:
        return None
    whole, parts = linear.formula.args[0].args
    shown = context.prove(goal.like(whole + rest), effort)
    return shown and goal.conclude(parts + rest, hence(goal.like(parts + rest), shown, linear))
