"""Which givens have to do with a claim, and how models of unrelated givens are put together."""

from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import type_variables


def split(problem: Problem) -> tuple[Problem, tuple[Term, ...]]:
    """The problem with the givens that are linked to its claim, and the other givens."""
    links = {given: _links(given) for given in problem.givens}
    near, reached = set[Term](), _links(problem.claim)
    while more := [given for given in links if given not in near and not reached.isdisjoint(links[given])]:
        near.update(more)
        reached = reached.union(*(links[given] for given in more))
    if problem.claim is FALSE:
        return problem, ()
    givens = problem.givens
    return Problem(tuple(g for g in givens if g in near), problem.claim), tuple(
        g for g in givens if g not in near
    )


def _links(formula: Term) -> frozenset[object]:
    """What a model has to choose: its variables, the sizes of its types, and the dimension."""
    sorts = {part.sort for part in subterms(formula)}
    space = ["dimension"] if sorts & {"vector", "matrix"} else []
    return formula.free.union(space, *map(type_variables, sorts))


def joined(a: Model, b: Model) -> Model:
    has_vectors = any(
        part.op == "coordinates" for part in subterms(*(term for _, term in a.values + a.witnesses))
    )
    return Model(
        a.values + b.values,
        a.elements + b.elements,
        a.dimension if has_vectors else b.dimension,
        a.definitions + b.definitions,
        a.witnesses + b.witnesses,
        a.roots + b.roots,
    )
