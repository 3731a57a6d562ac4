"""A goal in which some variables occur only through their product is a goal in one variable."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from pacproof.logic.term import Term, add, all_of, num, pattern_var
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.normal.polynomials import monomial_term
from pacproof.prover.search.context import Context
from pacproof.prover.search.goals import Goal, Move, transcendental

_Y = pattern_var("product")
_BOUNDS = [num(Fraction(text)) for text in ("-2", "-1", "-1/2", "0", "1/2", "1", "2")]


def through_a_product(goal: Goal) -> Iterator[Move]:
    inside = subterms(*transcendental(goal.poly), under_binders=False)
    products = [p for p in inside if p.op == "mul" and all(x.op == "var" for x in p.args)]
    if len(products) != 1 or products[0].free != goal.term.free:
        return
    [product], terms = products, []
    for monomial, coefficient in goal.poly.grouped(product.args.__contains__).items():
        power = max((k for _, k in monomial), default=0)
        if monomial_term(monomial) is not monomial_term(frozenset((x, power) for x in product.args if power)):
            return
        terms.append(substitute(coefficient.term, {product: _Y}) * _Y**power)
    if add(*terms).free <= _Y.free:
        yield Move(0, partial(_in_one_variable, goal, product, add(*terms)))


def _in_one_variable(goal: Goal, product: Term, term: Term, effort: int) -> Fact | None:
    context, strictly = goal.context, (True, False)
    below = (product > c if strict else product >= c for c in reversed(_BOUNDS) for strict in strictly)
    above = (product < c if strict else product <= c for c in _BOUNDS for strict in strictly)
    known = [fact for side in (below, above) if (fact := next(filter(None, map(context.prove, side)), None))]
    given = tuple(substitute(fact.formula, {product: _Y}) for fact in known)
    shared = context.attempt.plain_contexts
    if given not in shared:
        shared[given] = Context(context.attempt, map(facts.assume, given))
    if (shown := shared[given].prove(goal.like(term), effort)) is None:
        return None
    general = facts.instance(facts.discharge(shown, all_of(*given)), {_Y: product})
    there = facts.hence(general.formula.args[1], general, *known)
    return goal.conclude(there.gap, there)
