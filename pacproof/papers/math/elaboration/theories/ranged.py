"""Sums, products, extremes and unions: operators that bind a variable and give it a range."""

from collections.abc import Callable
from dataclasses import replace

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.binders import (
    bound_by,
    builder_parts,
    builder_variables,
)
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell
from pacproof.papers.math.elaboration.scope import Typed, hole, spelling
from pacproof.papers.math.elaboration.theories.algebra import operand
from pacproof.papers.math.elaboration.theories.bound_ranges import Range, has_second_index, within_range
from pacproof.papers.math.elaboration.theories.functions import extreme_of
from pacproof.papers.math.elaboration.theories.sets import (
    set_term,
)
from pacproof.papers.math.reading.dots import find_run
from pacproof.papers.math.syntax import (
    DOTS,
    Bracket,
    Expr,
    Listing,
    Operation,
    Operator,
    Relation,
    Symbol,
    items,
    unbracketed,
)

_EXTREMES = {r"\sup": "sup", r"\inf": "inf", r"\max": "max_over", r"\min": "min_over"}
_REVERSED = {r"\ne": r"\ne", "<": ">", ">": "<"}


def _nested(node: Operator) -> Operator | None:
    r"""A sum over `i, j \in S` or `i, j = 1`, as one sum inside another."""
    match node.below:
        case Relation((Listing((first, *rest)), whole), (r"\in" | "=" as sign,)) if DOTS not in rest:
            others = Listing(tuple(rest)) if len(rest) > 1 else rest[0]
            inner = replace(node, below=Relation((others, whole), (sign,)))
            return replace(node, below=Relation((first, whole), (sign,)), body=inner)
        case Listing((first, *rest)) if DOTS not in rest and node.above is None:
            return replace(
                node, below=first, body=replace(node, below=Listing(tuple(rest)) if rest[1:] else rest[0])
            )
        case Relation((low, Listing((first, second)), high), signs):
            inner = replace(node, below=Relation((low, second, high), signs))
            return replace(node, below=Relation((low, first, high), signs), body=inner)
        case Relation((low, first, second, high), (before, between, after)) if {before, between, after} <= {
            "<",
            r"\le",
        }:
            inner = replace(node, below=Relation((first, second, high), (between, after)))
            return replace(node, below=Relation((low, first, high), (before, after)), body=inner)
    return None


def _over_pairs(cx: Context, node: Operator) -> Operator | None:
    r"""A sum over `i \ne j` or `i < j` that binds both, as one sum inside another."""
    if not (isinstance(node.below, Relation) and node.above is None and has_second_index(cx, node)):
        return None
    (first, second), (sign,) = node.below.sides, node.below.signs
    if not isinstance(first, Symbol) or sign not in _REVERSED:
        return None
    return replace(node, below=first, body=replace(node, below=Relation((second, first), (_REVERSED[sign],))))


def _grouping(body: Expr) -> Expr:
    is_group = isinstance(body, Bracket) and body.opener == r"\{" and not builder_parts(body)
    return (
        body.inside
        if is_group and isinstance(body, Bracket) and not isinstance(body.inside, Listing)
        else body
    )


def repeated(cx: Context, node: Operator) -> Typed:
    """A sum or a product."""
    node = _nested(node) or _over_pairs(cx, node) or node
    found = within_range(cx, node, lambda: operand(cx, _grouping(node.body))) if node.below else None
    if found is None:
        return cx.unknown(node)
    (over, body), cell = found, Cell()
    cx.inference.same(cell, body.cell)

    def built() -> Term:
        value, x = cx.built(body, "real" if cell.kind == "bool" else cell.sort), over.variable
        if value.sort in ("real", "int"):
            if node.name == r"\sum" and over.ends:
                return cx.bind("sum", value, x, *over.ends())
            return cx.bind("sum_over" if node.name == r"\sum" else "prod_over", value, x, over.members())
        if (
            node.name == r"\sum"
            and value.sort in ("vector", "matrix")
            and not (over.ends and over.ends()[1] is t.OO)
        ):
            return cx.bind(f"{value.sort}_sum", value, x, over.members())
        return _unknown_over(cx, node.name, value, over, cell)

    return Typed(cell, built)


def _unknown_over(cx: Context, name: str, value: Term, over: Range, cell: Cell) -> Term:
    written = spelling(Operator(name, hole(0), hole(1)))
    return cx.names.unknown(written, [cx.bind("lambda", value, over.variable), over.members()], cell.sort)


def _with_limits(node: Operator) -> Operator | None:
    r"""`\sup\{f(x) : x \in S\}` and `\max(x_1, \dots, x_n)`, with their ranges underneath."""
    if parts := builder_parts(node.body):
        left, right = parts
        names = builder_variables(left, right)
        if isinstance(left, Relation):
            return replace(node, body=left.sides[0], below=Operation(":", parts)) if len(names) == 1 else None
        listed = names[0] if len(names) == 1 else Listing(names)
        is_ranged = bound_by(right) == names
        return (
            replace(node, body=left, below=right if is_ranged else Operation(":", (listed, right)))
            if names
            else None
        )
    listed_items = items(node.body.inside) if isinstance(node.body, Bracket) else ()
    run = find_run(listed_items)
    if run and (run.start, run.end) == (0, len(listed_items)):
        found = run.under(node.name)
        return found if isinstance(found, Operator) else None
    return None


def extreme(cx: Context, node: Operator) -> Typed:
    if node.below is None:
        values = items(node.body.inside) if isinstance(node.body, Bracket) else ()
        if ranged := _with_limits(node):
            return extreme(cx, ranged)
        if len(values) > 1 and DOTS not in values and node.above is None:
            return extreme_of(cx, node.name, values)
        return cx.unknown(node, Cell("number"))
    body = _grouping(node.body)
    found = None if builder_parts(body) else within_range(cx, node, lambda: cx.number(body))
    if found is None:
        return cx.unknown(node, Cell("number"))
    over, value = found
    return cx.made("number", lambda v: cx.bind(_EXTREMES[node.name], v, over.variable, over.members()), value)


def optimisers(cx: Context, node: Operator) -> tuple[Cell, Callable[[Term], Term]] | None:
    """The type of the points, and what it means for one to be among the best."""
    found = within_range(cx, node, lambda: cx.number(_grouping(node.body))) if node.below else None
    if found is None or found[0].variable.is_random:
        return None
    over, body = found

    def is_best(point: Term) -> Term:
        x, value, inside = cx.names.term(over.variable), body.build(), over.holds(cx)
        if x.sort == "int" and point.sort != "int":
            point, whole = t.floor(point), [t.integer(point)]
        else:
            whole = []
        best = build.lam(x, value)(point)
        beats = best <= value if node.name == r"\argmin" else best >= value
        if inside is t.TRUE:
            return t.all_of(*whole, cx.bind("forall", beats, over.variable))
        return t.all_of(
            *whole, build.lam(x, inside)(point), cx.bind("forall", t.implies(inside, beats), over.variable)
        )

    return over.variable.cell, is_best


def union(cx: Context, node: Operator) -> Typed:
    """Of events or of sets; or an intersection."""
    node = _nested(node) or node
    found = (
        within_range(cx, node, lambda: set_term(cx, unbracketed(node.body, ("(",)))) if node.below else None
    )
    if found is None:
        return cx.unknown(node)
    (over, body), cell = found, Cell()
    cx.is_guessed |= node.name == r"\bigsqcup"  # a counterexample might not keep the sets apart
    cx.inference.same(cell, body.cell)
    cx.inference.watch(lambda must_guess: bool(cell.kind) or (must_guess and cell.become("set")))

    def quantified(holds: Term) -> Term:
        inside, is_union = over.holds(cx), node.name != r"\bigcap"
        if inside is not t.TRUE:
            holds = t.all_of(inside, holds) if is_union else t.implies(inside, holds)
        return cx.bind("exists" if is_union else "forall", holds, over.variable)

    def built() -> Term:
        value = cx.built(body, cell.sort)
        if cell.kind == "bool":
            return quantified(value)
        if cell.kind != "set":
            return _unknown_over(cx, node.name, value, over, cell)
        element = cx.fresh("x", cell.parts[0])
        return cx.bind("set", quantified(build.member(cx.names.term(element), value)), element)

    return Typed(cell, built)
