"""Formulas with holes, which give the meaning of words. The holes are F, for the subject, and A, B and C."""

from collections.abc import Mapping
from functools import cache

from pacproof.papers.math.binders import is_name
from pacproof.papers.math.parsing.links import parse_formula
from pacproof.papers.math.syntax import (
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Quantified,
    Relation,
    Symbol,
    product,
    rebuilt,
    replaced,
    walk,
)
from pacproof.papers.tex.tokens import tokenize

# A template's own variables, in a font that keeps them apart from the paper's.
LOCAL = {letter: Symbol(rf"\mathit{{{letter}}}") for letter in "xyt"}
LOCAL_NAMES = frozenset(symbol.name for symbol in LOCAL.values())
PLACE = Mark(r"\cdot")  # of the argument, in f(., z)


def filled(template: str, *values: Expr, subject: Expr | None = None) -> Expr:
    holes = {**LOCAL, **dict(zip("ABC", values, strict=False)), **({"F": subject} if subject else {})}
    return _put(_parsed(template), holes, is_enclosed=True)


@cache
def _parsed(template: str) -> Expr:
    return parse_formula(list(tokenize(template, "definition")))


def _put(node: Expr, values: Mapping[str, Expr], *, is_enclosed: bool = False) -> Expr:
    match node:
        case Symbol(letter) if letter in values:
            value = values[letter]
            is_tight = is_enclosed or is_name(value) or isinstance(value, Bracket | Number | Call)
            return value if is_tight else Bracket("(", value, ")")
        case Quantified(sign, variables, conditions, body):
            node = Quantified(sign, tuple(LOCAL[name].name for name in variables), conditions, body)
        case Juxtaposed((*before, Symbol("F" | "A") | Operator(r"\nabla") as function, Bracket("(", inside))):
            value = _applied(_put(function, values, is_enclosed=True), _put(inside, values, is_enclosed=True))
            return product(*(_put(part, values) for part in before), value)
    encloses = isinstance(node, Bracket | Listing | Relation | Quantified) or (
        isinstance(node, Operation) and node.sign in (":", r"\mid", r"\frac", r"\land")
    )
    return rebuilt(node, lambda part: _put(part, values, is_enclosed=encloses))


def _applied(function: Expr, argument: Expr) -> Expr:
    if PLACE not in walk(function):
        return Call(function, Bracket("(", argument, ")"))
    if isinstance(function, Operator):  # the gradient of f(., z) at x is written as that of f, at (x, z)
        inner = function.body.inside if isinstance(function.body, Bracket) else function.body
        if isinstance(inner, Juxtaposed):
            name, *arguments = inner.factors
            function = product(Operator(function.name, name), *arguments)
    return replaced(function, PLACE, argument)
