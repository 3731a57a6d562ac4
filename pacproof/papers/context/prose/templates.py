"""Formulas with holes, which give the meaning of words. The holes are F, for the subject, and A, B and C."""

from collections.abc import Mapping
from functools import cache

from pacproof.papers.math.api import for_each, is_name, members, parse_formula
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Quantified,
    Relation,
    Symbol,
    conjunction,
    rebuilt,
)
from pacproof.papers.tex.tokens import tokenize

# A template's own variables, in a font that keeps them apart from the paper's.
_BOUND = {letter: Symbol(rf"\mathit{{{letter}}}") for letter in "xyt"}


@cache
def _parsed(template: str) -> Expr:
    return parse_formula(list(tokenize(template, "definition")))


def _put(node: Expr, values: Mapping[str, Expr], *, is_enclosed: bool) -> Expr:
    match node:
        case Symbol(letter) if letter in values:
            value = values[letter]
            is_tight = is_enclosed or is_name(value) or isinstance(value, Bracket | Number)
            return value if is_tight else Bracket("(", value, ")")
        case Quantified(sign, variables, conditions, body):
            node = Quantified(sign, tuple(_BOUND[name].name for name in variables), conditions, body)
    encloses = isinstance(node, Bracket | Listing | Relation | Quantified) or (
        isinstance(node, Operation) and node.sign in (":", r"\mid", r"\frac", r"\land")
    )
    return rebuilt(node, lambda part: _put(part, values, is_enclosed=encloses))


def filled(template: str, *values: Expr, subject: Expr | None = None) -> Expr:
    holes = {**_BOUND, **dict(zip("ABC", values, strict=False)), **({"F": subject} if subject else {})}
    return _put(_parsed(template), holes, is_enclosed=True)


def of_each(template: str, subject: Expr, *values: Expr) -> Expr:
    r"""Said of each thing in `X, Y`, `X_1, \dots, X_n` or `(X_t)_{t \ge 1}`."""
    return conjunction(
        *(
            for_each(index, condition, filled(template, *values, subject=term))
            for term, index, condition in members(subject)
        )
    )
