"""Named functions of numbers, and lengths."""

from collections.abc import Callable
from functools import reduce

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term, var
from pacproof.papers.math.binders import head, is_name, letters
from pacproof.papers.math.elaboration.algebra import of_numbers, operand
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Weight
from pacproof.papers.math.elaboration.letters import is_set_name, make_whole
from pacproof.papers.math.elaboration.logarithms import placeholder
from pacproof.papers.math.elaboration.scope import Typed, hole, plain_name, spelling
from pacproof.papers.math.elaboration.sets import set_term
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import NORM, Use, core, is_calligraphic, is_capital
from pacproof.papers.math.reading.prose import LOCAL_NAMES
from pacproof.papers.math.reading.resolver import span_of
from pacproof.papers.math.syntax import (
    INFINITY,
    Bracket,
    Expr,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Sub,
    Symbol,
    items,
    unbracketed,
    unsigned,
)
from pacproof.papers.math.vocabulary import LOGARITHMS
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
_ROUNDINGS = {r"\lfloor": t.floor, r"\lceil": t.ceil}
_OF_MATRICES = (r"\tr", r"\det", r"\rank")
_NORMS = (Number("1"), INFINITY, Mark("*"), Symbol("F"), Symbol(r"\mathrm{F}"), Symbol(r"\mathrm{op}"))


def named_function(cx: Context, node: Operator) -> Typed:
    name, argument = node.name, unbracketed(node.body, ("(", "[", r"\{"))
    if node.above is not None and unsigned(node.above) is not node.above:
        if not cx.is_paper:
            raise InputError(f"{name}^{{-1}} may be an inverse or a reciprocal", span_of(node))
        return cx.unknown(node)
    parts = [
        operand(cx, item) for item in items(unbracketed(argument.inside if _is_list(argument) else argument))
    ]
    holes = Bracket("(", Listing(tuple(map(hole, range(len(parts))))), ")")
    template = Operator(name, holes)
    if name in LOGARITHMS and len(parts) == 1:
        typed = _logarithm(cx, node, parts[0], template)
    elif node.below is not None:
        return cx.unknown(node)
    elif name in _FUNCTIONS and len(parts) == 1:
        typed = of_numbers(cx, template, parts, _FUNCTIONS[name])
    else:
        if name in _OF_MATRICES:
            cx.inference.expect(parts[0].cell, "matrix", Weight.NOT_SCALAR)
        typed = cx.unknown_of(template, parts, Cell("number") if name != r"\ker" else None)
    if node.above is None:
        return typed
    return cx.made(
        "number",
        lambda value, n: value**n,
        cx.expecting(typed, "number", Weight.NUMBER),
        cx.number(node.above),
    )


def _is_list(node: Expr) -> bool:
    return isinstance(node, Bracket) and isinstance(node.inside, Listing)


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
    return of_numbers(cx, template, [operand(cx, node.inside)], _ROUNDINGS[node.opener])


def positive_part(cx: Context, node: Expr, template: Expr) -> Typed:
    return of_numbers(cx, template, [operand(cx, node)], lambda x: t.maximum(x, 0))


def extreme_of(cx: Context, name: str, values: tuple[Expr, ...]) -> Typed:
    parts = [operand(cx, value) for value in values]
    template = Operator(name, Bracket("(", Listing(tuple(map(hole, range(len(parts))))), ")"))
    pick = t.minimum if name in (r"\min", r"\inf") else t.maximum
    return of_numbers(cx, template, parts, lambda *terms: reduce(pick, terms))


def size(cx: Context, node: Expr) -> Term:
    """A set of which only the size is used needs no more than a number."""
    text = latex(node, as_written=True)
    count = cx.names.special("card_" + plain_name(text).replace("_cal", ""), "int", (f"|{text}|",), node)
    cx.background.append(lambda: count >= 0)
    return count


def is_counted(cx: Context, node: Expr) -> bool:
    is_plain = isinstance(node, Symbol) and not cx.is_random(node.name) and node.name not in cx.setting.hidden
    return is_plain and is_set_name(cx, node) and cx.setting.is_only_counted(head(node) or "")


def bars(cx: Context, node: Expr) -> Typed:
    """An absolute value, the size of a set, or the length of a vector."""
    if is_counted(cx, node):
        return Typed(Cell("number"), lambda: size(cx, node))
    is_literal = isinstance(node, Bracket) and node.opener == r"\{"
    inside = set_term(cx, node) if is_literal else cx.read(node)
    if is_set_name(cx, node):
        cx.inference.expect(inside.cell, "set", Weight.CUSTOM)
    is_bare_capital = is_name(node) and is_capital(head(node) or "")
    is_bare_capital &= not cx.uses[head(node)] & (Use.ALONE | Use.COMPARED) and not cx.is_random(
        head(node) or ""
    )

    def rule(must_guess: bool) -> bool:
        if must_guess and not inside.cell.root.is_operand and is_bare_capital and cx.is_paper:
            inside.cell.become("set")
        elif must_guess:
            inside.cell.become("number")
        return inside.cell.kind is not None

    def make(value: Term) -> Term:
        known = {"number": t.absolute, "set": build.card, "vector": build.norm, "row": build.norm}
        if inside.cell.kind in known:
            return known[inside.cell.kind](value)
        return cx.names.unknown(("|", 0, "|"), [value], "real")

    cx.inference.watch(rule)
    return cx.made("number", make, inside)


def norm(cx: Context, node: Expr, kind: Expr | None) -> Typed:
    inside, template = operand(cx, node), Bracket(r"\|", hole(0), r"\|")
    if not letters(node) & LOCAL_NAMES:
        cx.inference.expect(inside.cell, "matrix" if kind in _NORMS[3:] else "vector", Weight.CUSTOM)
    is_general = kind is None and cx.uses[NORM] & Use.DUAL and cx.chooser.settings.get("norm") != "euclidean"
    is_fixed = kind is None or not letters(kind) or kind in _NORMS
    weight = None if is_fixed or kind is None else cx.read(kind)
    if (
        weight
        and kind
        and any(
            is_capital(name) and not is_calligraphic(name) and core(name) not in "HL"
            for name in letters(kind)
        )
    ):
        cx.inference.expect(weight.cell, "matrix", Weight.CUSTOM)
    written = spelling(template if kind is None else Sub(template, kind if is_fixed else hole(1)))

    def make(value: Term) -> Term:
        if value.sort == "vector" and weight and weight.cell.kind == "matrix":
            return t.sqrt(build.inner(value, build.act(cx.built(weight), value)))
        if kind in (None, Number("2")) and not is_general and inside.cell.sort in ("real", "vector"):
            return build.norm(value) if value.sort == "vector" else t.absolute(value)
        parameters = [cx.built(weight)] if weight else []

        def length(of: Term) -> Term:
            return cx.names.unknown(written, [of, *parameters], "real")

        if not any(parameter.free for parameter in parameters) and value.sort in ("vector", "matrix"):
            cx.background.append(lambda: _laws_of_norm(length, value, is_norm=kind is None or kind in _NORMS))
        return length(value)

    return cx.made("number", make, inside)


def _laws_of_norm(length: Callable[[Term], Term], like: Term, *, is_norm: bool) -> Term:
    """Of what is only written like a norm, such as a count of coordinates, just the sign is known."""
    u, v, c = var("u", like.sort), var("v", like.sort), var("c")
    add, scale = (
        (build.vector_add, build.scale) if like.sort == "vector" else (build.matrix_add, build.matrix_scale)
    )
    laws = [
        t.forall(u, length(u) >= 0),
        t.forall(u, t.forall(v, length(add(u, v)) <= length(u) + length(v))),
        t.forall(c, t.forall(u, t.eq(length(scale(c, u)), t.absolute(c) * length(u)))),
    ]
    return t.all_of(*laws[: 3 if is_norm else 1])
