"""Shared variables and shorthands for writing typed problems."""

from pacproof.language.tasks import Stage, Task
from pacproof.logic import build as b
from pacproof.logic.problem import Problem
from pacproof.logic.term import all_of, forall, implies, var
from pacproof.logic.types import dist, function, type_variable
from pacproof.prover.decide import Decider

OUTCOME, KNOWN, ITEM = map(type_variable, ("Omega", "Known", "Item"))
w, w0, P = var("w", OUTCOME), var("w0", OUTCOME), var("P", dist(OUTCOME))


def ints(names):
    return [var(name, "int") for name in names.split()]


def reals(names):
    return [var(name) for name in names.split()]


def of_type(names, *sorts):
    return [var(name, function(*sorts)) for name in names.split()]


def E(body, under=P):
    return (b.vector_mean if body.sort == "vector" else b.expectation)(body, w, under)


def Pr(body, under=P):
    return b.probability(body, w, under)


def Var(body):
    return b.variance(body, w, P)


def knowing(element):
    """P, conditioned on the value that the random element has at w0."""
    return b.given(element(w), w, P, element(w0))


def each(variables, guards, body):
    formula = implies(all_of(*guards), body) if guards else body
    for x in reversed(variables):
        formula = forall(x, formula)
    return formula


def plus(u, v):
    return b.vector_add(u, v)


def minus(u, v):
    return b.vector_add(u, b.scale(-1, v))


def square(v):
    return b.norm(v) ** 2


def problem(givens, claim):
    return Problem(tuple(givens), claim)


def decider(problem, work=8.0):
    task = Task(problem.givens, (Stage(problem.claim),), problem.claim)
    return Decider(task, 120, work=work)
