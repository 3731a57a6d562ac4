"""Every operator, declared once: its types, what it binds, when it has a value, and how it is written.

An operator means the same whichever supertype its arguments are seen in. (So there is no complement,
which would depend on it: a set builder names its type.) Its laws are in `kernel/laws/`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from pacproof.logic.relations import ORDERS
from pacproof.logic.types import (
    NUMBERS,
    IllTyped,
    Sort,
    TypeBinding,
    dist,
    function,
    instance,
    is_subtype,
    kind_of,
    pair_of,
    parts,
    set_of,
    type_variable,
    widen,
)

if TYPE_CHECKING:
    from pacproof.logic.term import Term

    Make = Callable[..., Term]  # builds a term from an operator's name and its arguments

A, B, C = map(type_variable, "ABC")
Scope = Literal["type", "set", "distribution", "limits", "point", "interval"]


@dataclass(frozen=True)
class Operator:
    """With a `scope`, the arguments start with a body and the variable that is bound in it."""

    words: str
    arguments: tuple[Sort, ...]
    result: Sort
    needs: Callable[..., list[Term]] | None = None  # given `Make` and the arguments: when it has a value
    scope: Scope | None = None  # what the bound variable ranges over
    spelling: str = ""  # in formulas, if that is not the operator's name
    variadic: bool = False  # any number of arguments, like the one declared
    keeps_integers: bool = False  # an integer if its arguments, or its body, are
    may_be_endless: bool = False  # its last argument may be `oo`


_REAL: tuple[Sort, ...] = ("real",)


def _arithmetic(words: str, count: int, needs: Callable[..., list[Term]] | None = None) -> Operator:
    return Operator(words, _REAL * count, "real", needs)


def _whole(words: str, count: int, *, variadic: bool = False) -> Operator:
    return Operator(words, _REAL * count, "real", variadic=variadic, keeps_integers=True)


def _power_needs(make: Make, x: Term, y: Term) -> list[Term]:
    if y.op == "num" and y.value.denominator == 1:
        return [] if y.value >= 0 else [make("!=", x, 0)]
    if y.op == "num":
        return [x >= 0 if y.value > 0 else x > 0]
    return [make("or", x > 0, make("and", make("==", x, 0), y >= 0), make("and", x < 0, make("integer", y)))]


def _naturals(make: Make, *args: Term) -> list[Term]:
    return [condition for arg in args for condition in (make("integer", arg), arg >= 0)]


def _sum_needs(make: Make, body: Term, i: Term, lo: Term, hi: Term) -> list[Term]:
    end = make("converges", make("sum", body, i, lo, hi)) if hi.op == "oo" else make("integer", hi)
    return [make("integer", lo), end]


def _that(predicate: str) -> Callable[..., list[Term]]:
    return lambda make, *args: [make(predicate, *args)]


def _finite(make: Make, *args: Term) -> list[Term]:
    return [make("finite", args[-1])]


def _masses(make: Make, body: Term, x: Term, members: Term) -> list[Term]:
    least, whole = (make(op, body, x, members) for op in ("min_over", "sum_over"))
    return [make("finite", members), least >= 0, whole > 0]


def _extreme(words: str, predicate: str, *, upper: bool, spelling: str = "") -> Operator:
    def needs(make: Make, body: Term, x: Term, members: Term) -> list[Term]:
        return [make("nonempty", members), make(predicate, body if upper else -body, x, members)]

    return replace(_over_set(words, "real", needs), keeps_integers=True, spelling=spelling)


def _over_set(words: str, result: Sort, needs: Callable[..., list[Term]] | None = None) -> Operator:
    return Operator(words, ("real", A, set_of(A)), result, needs, "set")


def _under(words: str, body: Sort, result: Sort, needs: Callable[..., list[Term]] | None = None) -> Operator:
    return Operator(words, (body, A, dist(A)), result, needs, "distribution")


_NUMBERS = {
    "e": _arithmetic("Euler's number", 0),
    "pi": _arithmetic("pi", 0),
    "oo": Operator("no upper limit", (), "endless"),
    "add": _whole("a sum", 1, variadic=True),
    "mul": _whole("a product", 1, variadic=True),
    "neg": _whole("a negative", 1),
    "div": _arithmetic("a quotient", 2, lambda make, _, y: [make("!=", y, 0)]),
    "pow": _arithmetic("a power", 2, _power_needs),
    "exp": _arithmetic("the exponential", 1),
    "ln": _arithmetic("the natural logarithm", 1, lambda _, x: [x > 0]),
    "log2": _arithmetic("the logarithm to base 2", 1, lambda _, x: [x > 0]),
    "sqrt": _arithmetic("the square root", 1, lambda _, x: [x >= 0]),
    "abs": _whole("the absolute value", 1),
    "min": _whole("the smaller of two", 2),
    "max": _whole("the larger of two", 2),
    "ceil": Operator("rounding up", ("real",), "int"),
    "floor": Operator("rounding down", ("real",), "int"),
    "factorial": Operator("the factorial", ("real",), "int", _naturals),
    "binom": Operator("the binomial coefficient", ("real", "real"), "int", _naturals),
    "integer": Operator("is a whole number", ("real",), "bool"),
    "sum": Operator(
        "a sum between limits",
        ("real", "int", "real", "real"),
        "real",
        _sum_needs,
        "limits",
        may_be_endless=True,
    ),
    # It speaks of the series as it is written, and not of its value.
    "converges": Operator("the series starts at an integer and has a limit", ("real",), "bool"),
    **{op: Operator("a comparison", ("real", "real"), "bool") for op in ORDERS},
}

_LOGIC = {
    "==": Operator("equals", (A, A), "bool"),
    "!=": Operator("differs from", (A, A), "bool"),
    "and": Operator("all hold", ("bool",), "bool", variadic=True),
    "or": Operator("one holds", ("bool",), "bool", variadic=True),
    "not": Operator("does not hold", ("bool",), "bool"),
    "implies": Operator("implies", ("bool", "bool"), "bool"),
    "forall": Operator("for all", ("bool", A), "bool", scope="type"),
    "exists": Operator("for some", ("bool", A), "bool", scope="type"),
    "if": Operator("one of two values", ("bool", A, A), A),
    "indicator": Operator("1 if it holds, and else 0", ("bool",), "int"),
    "lambda": Operator("a function", (B, A), function(A, B), scope="type", spelling="fun"),
    "pair": Operator("a pair", (A, B), pair_of(A, B)),
    "first": Operator("the first of a pair", (pair_of(A, B),), A),
    "second": Operator("the second of a pair", (pair_of(A, B),), B),
}

_SETS = {
    "set": Operator("the set of all that satisfy it", ("bool", A), set_of(A), scope="type"),
    "in": Operator("is a member of", (A, set_of(A)), "bool"),
    "range": Operator(
        "the integers between two numbers", ("real", "real"), set_of("int"), may_be_endless=True
    ),
    "elements": Operator("the set of these", (A,), set_of(A), variadic=True),
    "union": Operator("the union", (set_of(A), set_of(A)), set_of(A)),
    "intersection": Operator("the intersection", (set_of(A), set_of(A)), set_of(A)),
    "difference": Operator("what is in the first and not the second", (set_of(A), set_of(A)), set_of(A)),
    "subset": Operator("is a subset of", (set_of(A), set_of(A)), "bool"),
    "image": Operator("the set of its values", (B, A, set_of(A)), set_of(B), scope="set"),
    "nonempty": Operator("has a member", (set_of(A),), "bool"),
    "finite": Operator("is finite", (set_of(A),), "bool"),
    "card": Operator("the number of members", (set_of(A),), "int", _finite),
    "summable": _over_set("the absolute values have a finite sum", "bool"),
    "sum_over": replace(_over_set("a sum", "real", _that("summable")), keeps_integers=True, spelling="sum"),
    "prod_over": replace(_over_set("a product", "real", _finite), keeps_integers=True, spelling="prod"),
    "bounded": _over_set("the values have an upper bound", "bool"),
    "attains": _over_set("no value is above some one of them", "bool"),
    "sup": _extreme("the least upper bound", "bounded", upper=True),
    "inf": _extreme("the greatest lower bound", "bounded", upper=False),
    "max_over": _extreme("the greatest value", "attains", upper=True, spelling="max"),
    "min_over": _extreme("the least value", "attains", upper=False, spelling="min"),
}

_PROBABILITY = {
    "integrable": _under("the absolute value has a finite expectation", "real", "bool"),
    "E": _under("the expectation", "real", "real", _that("integrable")),
    "Pr": _under("the probability", "bool", "real"),
    "Var": _under("the variance", "real", "real", lambda make, f, x, D: [make("integrable", f**2, x, D)]),
    "pushforward": _under("the distribution of its value", B, dist(B)),
    "given": Operator("the distribution, conditioned on a value", (B, A, dist(A), B), dist(A), scope="type"),
    "iid": Operator(
        "independent draws, numbered from 1",
        (dist(A), "real"),
        dist(function("int", A)),
        lambda make, _, m: _naturals(make, m),
    ),
    "uniform": Operator(
        "equal masses on a set",
        (set_of(A),),
        dist(A),
        lambda make, S: [make("finite", S), make("nonempty", S)],
    ),
    "bernoulli": Operator(
        "1 with this probability, else 0", ("real",), dist("int"), lambda _, p: [p >= 0, p <= 1]
    ),
    "measurable": Operator("the second determines the first", (function(A, B), function(A, C)), "bool"),
    "independent": Operator("the two are independent", (dist(A), function(A, B), function(A, C)), "bool"),
    "mutually_independent": Operator(
        "the family is independent", (dist(A), set_of(B), function(B, A, C)), "bool"
    ),
}

_VECTORS = {
    "zero_vector": Operator("the zero vector", (), "vector"),
    "vector_add": Operator("a sum of vectors", ("vector", "vector"), "vector"),
    "scale": Operator("a multiple of a vector", ("real", "vector"), "vector"),
    "inner": Operator("the inner product", ("vector", "vector"), "real"),
    "norm": Operator("the length", ("vector",), "real"),
    "vector_sum": Operator("a sum of vectors", ("vector", A, set_of(A)), "vector", _finite, "set", "sum"),
    "vector_mean": _under(
        "the mean vector",
        "vector",
        "vector",
        lambda make, v, x, D: [make("integrable", make("norm", v), x, D)],
    ),
    "identity": Operator("the identity matrix", (), "matrix"),
    "matrix_add": Operator("a sum of matrices", ("matrix", "matrix"), "matrix"),
    "matrix_scale": Operator("a multiple of a matrix", ("real", "matrix"), "matrix"),
    "matrix_product": Operator("a product of matrices", ("matrix", "matrix"), "matrix"),
    "matrix_sum": Operator("a sum of matrices", ("matrix", A, set_of(A)), "matrix", _finite, "set", "sum"),
    "act": Operator("a matrix times a vector", ("matrix", "vector"), "vector"),
    "transpose": Operator("the transpose", ("matrix",), "matrix"),
    "invertible": Operator("has an inverse", ("matrix",), "bool"),
    "inverse": Operator("the inverse", ("matrix",), "matrix", _that("invertible")),
    "outer": Operator("the first times the transpose of the second", ("vector", "vector"), "matrix"),
}

# These have no laws. They write down the values in a counterexample.
_MODELS = {
    "coordinates": Operator("the vector with these coordinates", ("real",), "vector", variadic=True),
    "rows": Operator("the matrix with these rows", ("vector",), "matrix", variadic=True),
    "weighted": Operator("masses in proportion to the body", ("real", A, set_of(A)), dist(A), _masses, "set"),
}

_INTEGRAL = Operator("the integral", ("real",) * 4, "real", scope="interval", may_be_endless=True)
_CALCULUS = {
    "differentiable": Operator("has a derivative at the point", ("real",) * 3, "bool", scope="point"),
    "derivative": Operator(
        "the derivative at a point", ("real",) * 3, "real", _that("differentiable"), "point"
    ),
    "has_integral": replace(_INTEGRAL, words="has an integral between the limits", result="bool"),
    "integral": replace(_INTEGRAL, needs=_that("has_integral")),
}

OPERATORS: dict[str, Operator] = _NUMBERS | _LOGIC | _SETS | _PROBABILITY | _VECTORS | _MODELS | _CALCULUS
BINDERS = frozenset(op for op, operator in OPERATORS.items() if operator.scope)
# The functions of numbers that formulas call by name, with how many arguments each takes.
FUNCTIONS = {
    op: len(operator.arguments)
    for op, operator in _NUMBERS.items()
    if operator.arguments
    and operator.result in NUMBERS
    and op not in ("add", "mul", "neg", "div", "pow", "sum")
}
CONNECTIVES, QUANTIFIERS = ("and", "or", "not", "implies"), ("forall", "exists")
PIECEWISE, ROUNDINGS = ("abs", "min", "max"), ("floor", "ceil")
SCALAR_OPERATORS = frozenset([*_NUMBERS, "==", "!=", *CONNECTIVES, "forall"])


def sort_of(op: str, args: Sequence[Term]) -> Sort:
    """The sort of the operator at these arguments: "int" only if it is whole whatever its variables hold."""
    if op == "app":
        return _result_of_application(args)
    if (operator := OPERATORS.get(op)) is None:
        raise IllTyped(f"{op!r:.30} is not an operator")
    wanted = operator.arguments * len(args) if operator.variadic else operator.arguments
    if len(args) != len(wanted) or not (args or not operator.variadic or operator.result == "bool"):
        raise IllTyped(f"{op} takes {len(operator.arguments)} arguments, not {len(args)}")
    binding: TypeBinding = {}
    found = tuple(arg.sort for arg in args)
    if operator.may_be_endless and found[-1] == "endless":
        found = (*found[:-1], "real")
    for pattern, sort in zip(wanted, found, strict=True):
        if not isinstance(pattern, str):
            widen(binding, pattern, sort)
    for arg, pattern, sort in zip(args, wanted, found, strict=True):
        if not is_subtype(sort, instance(pattern, binding)):
            raise _mismatch(arg, instance(pattern, binding))
    if operator.scope and (args[1].op != "var" or found[1] != instance(wanted[1], binding)):
        raise IllTyped(f"{op} needs a variable of type {instance(wanted[1], binding)}, and {args[1]} is none")
    if op == "converges" and (args[0].op != "sum" or args[0].args[3].op != "oo"):
        raise IllTyped(f"{args[0]} is not a series")
    if op == "pow" and found == ("int", "int") and args[1].op == "num" and args[1].value >= 0:
        return "int"
    if operator.keeps_integers and "real" not in (found[:1] if operator.scope else found):
        return "int"
    return instance(operator.result, binding)


def _result_of_application(args: Sequence[Term]) -> Sort:
    """A function of integers may be applied to any number: off the integers it has no value."""
    sort = args[0].sort
    for arg in args[1:]:
        if kind_of(sort) != "function":
            raise IllTyped(f"{args[0]} has type {args[0].sort}, and cannot take {len(args) - 1} arguments")
        domain, sort = parts(sort)
        if not is_subtype(arg.sort, "real" if domain == "int" else domain):
            raise _mismatch(arg, domain)
    return sort


def _mismatch(term: Term, needed: Sort) -> IllTyped:
    shown = term if term.size < 200 else "a term"
    return IllTyped(f"{shown} has type {term.sort}, and {needed} is needed here")


def in_scope(make: Make, binder: Term, x: Term) -> Term | None:
    """That x is among the values of the bound variable that matter to the binder. None if all do."""
    rest = binder.args[2:]
    match OPERATORS[binder.op].scope:
        case "set":
            return make("in", x, rest[0])
        case "limits":
            return rest[0] <= x if rest[1].op == "oo" else make("and", rest[0] <= x, x <= rest[1])
        case "interval" if rest[1].op == "oo":
            return rest[0] <= x
        case "interval":
            return make("and", make("min", *rest) <= x, x <= make("max", *rest))
    return None
