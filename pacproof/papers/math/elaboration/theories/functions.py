"""Named functions, roots, roundings and the like."""

from collections.abc import Callable
from functools import partial, reduce
from typing import TypeGuard

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.binders import head
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Weight
from pacproof.papers.math.elaboration.scope import Typed, hole, spelling
from pacproof.papers.math.elaboration.theories import plane
from pacproof.papers.math.elaboration.theories.algebra import of_numbers, operand
from pacproof.papers.math.elaboration.theories.lengths import laws_of_trace
from pacproof.papers.math.elaboration.theories.letters import make_whole
from pacproof.papers.math.elaboration.theories.logarithms import placeholder
from pacproof.papers.math.reading.notation import core
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    items,
    span_of,
    unbracketed,
    unsigned,
)
from pacproof.papers.math.vocabulary import GREEK, LOGARITHMS, TRIGONOMETRIC
from pacproof.runtime.errors import InputError

_FUNCTIONS: dict[str, Callable[[Term], Term]] = {
    r"\exp": t.exp,
    r"\ln": t.ln,
    r"\cosh": lambda x: (t.exp(x) + t.exp(-x)) / 2,
    r"\sinh": lambda x: (t.exp(x) - t.exp(-x)) / 2,
    r"\tanh": lambda x: (t.exp(x) - t.exp(-x)) / (t.exp(x) + t.exp(-x)),
}
_OPERATIONS: dict[str, Callable[..., Term]] = {
    r"\sqrt": t.sqrt,
    r"\binom": t.binom,
    "!": t.factorial,
    r"\wedge": lambda *values: reduce(t.minimum, values),
    r"\vee": lambda *values: reduce(t.maximum, values),
}
_REALS = GREEK - {r"\ell"} | {*"xyz"}  # as in the binomial series
_ROUNDINGS = {r"\lfloor": t.floor, r"\lceil": t.ceil}
_OF_MATRICES = (r"\tr", r"\det", r"\rank")
_IN_THE_PLANE = {r"\tr": plane.trace, r"\det": plane.determinant}


def named_function(cx: Context, node: Operator) -> Typed:
    name, argument = node.name, unbracketed(node.body, ("(", "[", r"\{"))
    if node.above is not None and unsigned(node.above) is not node.above:
        if not cx.is_paper:
            raise InputError(f"{name}^{{-1}} may be an inverse or a reciprocal", span_of(node))
        return cx.unknown(node)
    if isinstance(node.above, Bracket | Mark) or isinstance(node.below, Mark):
        return cx.unknown(node)  # an iterate, a derivative or a truncation
    parts = [operand(cx, item) for item in items(argument.inside if _is_list(argument) else argument)]
    holes = Bracket("(", Listing(tuple(map(hole, range(len(parts))))), ")")
    template = Operator(name, holes)
    if name in LOGARITHMS and len(parts) == 1:
        typed = _logarithm(cx, node, parts[0], template)
    elif node.below is not None:
        return cx.unknown(node)
    elif name in _FUNCTIONS and len(parts) == 1:
        typed = of_numbers(cx, template, parts, _FUNCTIONS[name])
    elif name in TRIGONOMETRIC and len(parts) == 1:
        typed = of_numbers(cx, template, parts, lambda x: cx.names.unknown(spelling(template), [x], "real"))
    else:
        if name in _OF_MATRICES:
            cx.inference.expect(parts[0].cell, "matrix", Weight.NOT_SCALAR)
        if name == r"\tr" and len(parts) == 1:
            written = spelling(template)
            cx.background.append(lambda: laws_of_trace(cx, lambda m: cx.names.unknown(written, [m], "real")))
        typed = cx.unknown_of(template, parts, Cell("number") if name != r"\ker" else None)
        if name in _IN_THE_PLANE:
            typed = cx.made("number", partial(_with_a_meaning, cx, _IN_THE_PLANE[name]), typed)
    if node.above is None:
        return typed
    return cx.made(
        "number",
        lambda value, n: value**n,
        cx.expecting(typed, "number", Weight.NUMBER),
        cx.number(node.above),
    )


def matrix_exponential(cx: Context, node: Operator) -> Typed:
    template = Operator(node.name, Bracket("(", hole(0), ")"))
    return cx.unknown_of(template, [operand(cx, node.body)], Cell("matrix"))


def _is_list(node: Expr) -> TypeGuard[Bracket]:
    return isinstance(node, Bracket) and isinstance(node.inside, Listing)


def _with_a_meaning(cx: Context, meaning: Callable[[Term], Term], call: Term) -> Term:
    if [matrix.sort for matrix in call.args[1:]] == ["matrix"]:
        cx.in_the_plane[call.args[0]] = meaning
    return call


def _logarithm(cx: Context, node: Operator, argument: Typed, template: Expr) -> Typed:
    if node.below == Number("2"):
        return of_numbers(cx, template, [argument], t.log2)
    if node.below is not None:
        base = cx.number(node.below)
        return of_numbers(
            cx,
            template,
            [argument],
            lambda x: t.ln(x) / t.ln(b) if (b := base.build()) is not t.E else t.ln(x),
        )
    if node.name == r"\ln":
        return of_numbers(cx, template, [argument], t.ln)
    cx.logarithms.setdefault(node.name, span_of(node))
    return of_numbers(cx, template, [argument], placeholder(node.name))


def operation(cx: Context, node: Operation) -> Typed | None:
    """A root, a binomial coefficient, a factorial, or the wedge of a minimum."""
    if node.sign not in _OPERATIONS:
        return None
    parts = [operand(cx, part) for part in node.operands]
    template = Operation(node.sign, tuple(map(hole, range(len(parts)))))
    if node.sign == r"\sqrt" and len(parts) == 2:
        return of_numbers(cx, template, parts, _root)
    for part in node.operands if node.sign in (r"\binom", "!") else ():
        if core(head(part) or "") not in _REALS:
            make_whole(cx, part)
    return of_numbers(cx, template, parts, _OPERATIONS[node.sign])


def _root(value: Term, degree: Term) -> Term:
    """An odd root of a negative number is negative."""
    positive = value ** (1 / degree)
    if t.is_whole(degree) and degree.value % 2:
        return build.if_(value >= 0, positive, -((-value) ** (1 / degree)))
    return positive


def rounded(cx: Context, node: Bracket) -> Typed:
    template = Bracket(node.opener, hole(0), node.closer)
    if node.opener[2:] != node.closer[2:]:  # to the nearest, with ties that are not known
        return cx.unknown_of(template, [operand(cx, node.inside)])
    return of_numbers(cx, template, [operand(cx, node.inside)], _ROUNDINGS[node.opener])


def positive_part(cx: Context, node: Expr, template: Expr) -> Typed:
    return of_numbers(cx, template, [operand(cx, node)], lambda x: t.maximum(x, 0))


def extreme_of(cx: Context, name: str, values: tuple[Expr, ...]) -> Typed:
    parts = [operand(cx, value) for value in values]
    template = Operator(name, Bracket("(", Listing(tuple(map(hole, range(len(parts))))), ")"))
    pick = t.minimum if name in (r"\min", r"\inf") else t.maximum
    return of_numbers(cx, template, parts, lambda *terms: reduce(pick, terms))
