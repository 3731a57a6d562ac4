"""Constructors for functions, sets, probability, vectors and calculus.

Each takes its operator's arguments in the signature's order, so a binder's are (body, variable, ...).
The quantifiers and `lam` take the variable first.
"""

from collections.abc import Callable
from functools import partial

from pacproof.logic.term import FALSE, Sort, Term, all_of, apply, forall, implies, negation, var
from pacproof.logic.traversal import fresh
from pacproof.logic.types import parts


def _operators(names: str) -> list[Callable[..., Term]]:
    return [partial(apply, name) for name in names.split()]


app, if_, indicator, pair, first, second = _operators("app if indicator pair first second")

member, range_, elements, image = _operators("in range elements image")
union, intersection, difference, subset = _operators("union intersection difference subset")
nonempty, finite, card = _operators("nonempty finite card")
summable, sum_over, prod_over = _operators("summable sum_over prod_over")
bounded, attains, sup, inf, max_over, min_over = _operators("bounded attains sup inf max_over min_over")

integrable, expectation, probability, variance = _operators("integrable E Pr Var")
pushforward, given, iid, uniform, bernoulli = _operators("pushforward given iid uniform bernoulli")
measurable, independent, mutually_independent = _operators("measurable independent mutually_independent")

vector_add, scale, inner, norm = _operators("vector_add scale inner norm")
vector_sum, vector_mean, outer, act = _operators("vector_sum vector_mean outer act")
matrix_add, matrix_scale, matrix_product = _operators("matrix_add matrix_scale matrix_product")
matrix_sum, transpose, invertible, inverse = _operators("matrix_sum transpose invertible inverse")
ZERO_VECTOR, IDENTITY = apply("zero_vector"), apply("identity")

differentiable, derivative = _operators("differentiable derivative")
has_integral, integral = _operators("has_integral integral")


def lam(variable: Term, body: Term) -> Term:
    return apply("lambda", body, variable)


def exists(variable: Term, body: Term) -> Term:
    return apply("exists", body, variable)


def such_that(variable: Term, condition: Term) -> Term:
    return apply("set", condition, variable)


def forall_in(variable: Term, members: Term, body: Term) -> Term:
    return forall(variable, implies(member(variable, members), body))


def exists_in(variable: Term, members: Term, body: Term) -> Term:
    return exists(variable, all_of(member(variable, members), body))


def empty(element: Sort) -> Term:
    return such_that(var("x", element), FALSE)


def everything(element: Sort) -> Term:
    return such_that(var("x", element), all_of())


def complement(members: Term) -> Term:
    x = fresh("x", parts(members.sort)[0], [members])
    return such_that(x, negation(member(x, members)))
