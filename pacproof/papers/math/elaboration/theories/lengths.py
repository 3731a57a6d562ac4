"""Absolute values, sizes of sets and norms, with what is known of those that the logic lacks."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations_with_replacement

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term, placeholder, var
from pacproof.logic.types import NUMBERS, Sort, function
from pacproof.papers.math.binders import head, is_name, letters
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Weight
from pacproof.papers.math.elaboration.scope import Typed, hole, plain_name, spelling
from pacproof.papers.math.elaboration.theories import plane
from pacproof.papers.math.elaboration.theories.algebra import operand
from pacproof.papers.math.elaboration.theories.letters import is_set_name, variable_of
from pacproof.papers.math.elaboration.theories.sets import set_term
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import (
    NORM,
    Use,
    core,
    is_calligraphic,
    is_capital,
    looks_like_matrix,
)
from pacproof.papers.math.reading.setting import script_parts
from pacproof.papers.math.reading.templates import LOCAL_NAMES
from pacproof.papers.math.reading.uses import carriers
from pacproof.papers.math.syntax import (
    INFINITY,
    Bracket,
    Expr,
    Mark,
    Number,
    Sub,
    Symbol,
    operands,
    unsigned,
)

_MOST_VECTORS = 4  # whose coordinates are tied to them, pair by pair
_TWO = Number("2")
_NORMS = (Number("1"), INFINITY, Mark("*"), Symbol("F"), Symbol(r"\mathrm{F}"), Symbol(r"\mathrm{op}"))


_IN_THE_PLANE: dict[tuple[Sort, Expr | None], Callable[[Term], Term]] = {
    ("vector", _NORMS[0]): plane.sum_of_sizes,
    ("vector", INFINITY): plane.largest_size,
    ("matrix", _NORMS[3]): plane.frobenius_norm,
    ("matrix", _NORMS[4]): plane.frobenius_norm,
    ("matrix", _NORMS[5]): plane.spectral_norm,
    ("matrix", _TWO): plane.spectral_norm,
}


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
    if any(isinstance(unsigned(x), Number) for x in operands(node, "+")) and any(
        map(cx.setting.is_complex, letters(node))
    ):
        return cx.unknown(Bracket("|", node, "|"))  # 1 - z would be taken for a real number
    is_literal = isinstance(node, Bracket) and node.opener == r"\{"
    inside = set_term(cx, node) if is_literal else cx.read(node)
    if is_set_name(cx, node):
        cx.inference.expect(inside.cell, "set", Weight.CUSTOM)
    is_entry = isinstance(node, Sub) and len(script_parts(node.index)) > 1
    is_bare_capital = is_name(node) and is_capital(head(node) or "") and not is_entry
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
        names = [head(name) or "" for name in carriers(node)]
        is_matrix = (
            kind not in _NORMS[:2]
            and bool(names)
            and all(looks_like_matrix(name) and not cx.is_random(name) for name in names)
        )
        cx.inference.expect(
            inside.cell, "matrix" if is_matrix or kind in _NORMS[3:] else "vector", Weight.CUSTOM
        )
    usual = "other" if cx.uses[NORM] & Use.DUAL else "euclidean"
    is_general = kind is None and cx.chooser.settings.get("norm", usual) != "euclidean"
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

    is_claimed = kind is not None and cx.is_claimed(Sub(Bracket(r"\|", node, r"\|"), kind))
    is_averaged = kind is not None and Sub(Bracket(r"\|", node, r"\|"), kind) in cx.setting.averaged

    def make(value: Term) -> Term:
        if kind is not None and value.sort == "real" and value.mentions(cx.outcome) and not is_averaged:
            value = t.apply("lambda", value, cx.outcome, letter="omega")  # the norm of a random variable
            return cx.names.unknown(written, [value, *([cx.built(weight)] if weight else [])], "real")
        if value.sort == "vector" and weight and weight.cell.kind == "matrix":
            matrix = cx.built(weight)
            if is_claimed:  # a matrix that weighs a norm is semidefinite
                cx.background.append(lambda: cx.names.closed(_is_semidefinite(matrix)))
            return t.sqrt(build.inner(value, build.act(matrix, value)))
        if kind in (None, Number("2")) and not is_general and inside.cell.sort in ("real", "vector"):
            cx.norms.update([_TWO] * (value.sort == "vector"))
            return build.norm(value) if value.sort == "vector" else t.absolute(value)
        parameters = [cx.built(weight)] if weight else []

        def length(of: Term) -> Term:
            return cx.names.unknown(written, [of, *parameters], "real")

        if not any(parameter.free for parameter in parameters) and value.sort in ("vector", "matrix"):
            cx.background.append(lambda: _laws_of_norm(length, value, is_norm=kind in (None, _TWO, *_NORMS)))
        if value.sort == "vector" and kind is not None and kind in _NORMS[:2]:
            cx.norms.add(kind)
            cx.background.append(lambda: _laws_of_coordinate_norms(cx))
        if value.sort == "matrix" and kind in (None, _TWO, *_NORMS[3:]) and not is_general:
            cx.background.append(lambda: _laws_of_matrix_norm(length))
            cx.frobenius = length if kind in _NORMS[3:5] else cx.frobenius
        if meaning := _IN_THE_PLANE.get((value.sort, kind)):
            cx.in_the_plane[length(value).args[0]] = meaning
        return length(value)

    return cx.made("number", make, inside)


def _is_semidefinite(matrix: Term) -> Term:
    u = placeholder("u", "vector")
    return t.all_of(
        t.eq(build.transpose(matrix), matrix), t.forall(u, build.inner(u, build.act(matrix, u)) >= 0)
    )


def _laws_of_coordinate_norms(cx: Context) -> Term:
    """Hölder's inequality for the norms of order 1 and infinity. In R^d the Euclidean norm lies between them,
    where for functions the order may be the opposite.
    """
    u, v = var("u", "vector"), var("v", "vector")
    one, most = (spelling(Sub(Bracket(r"\|", hole(0), r"\|"), kind)) for kind in _NORMS[:2])
    total, largest = partial(cx.names.unknown, one, [u], "real"), partial(cx.names.unknown, most, [v], "real")
    has_one, has_most = (kind in cx.norms for kind in _NORMS[:2])
    is_between = _TWO in cx.norms and bool(cx.setting.dimensions)
    return t.all_of(
        t.forall(u, t.forall(v, t.absolute(build.inner(u, v)) <= total() * largest()))
        if has_one and has_most
        else t.TRUE,
        t.forall(u, build.norm(u) <= total()) if has_one and is_between else t.TRUE,
        t.forall(v, largest() <= build.norm(v)) if has_most and is_between else t.TRUE,
    )


def _laws_of_matrix_norm(length: Callable[[Term], Term]) -> Term:
    """What the spectral norm and Frobenius's have in common."""
    a, b, u = var("a", "matrix"), var("b", "matrix"), var("u", "vector")
    return t.all_of(
        t.forall(a, t.forall(u, build.norm(build.act(a, u)) <= length(a) * build.norm(u))),
        t.forall(a, t.forall(b, length(build.matrix_product(a, b)) <= length(a) * length(b))),
    )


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


def laws_of_trace(cx: Context, trace: Callable[[Term], Term]) -> Term:
    a, b, u, v, c = var("a", "matrix"), var("b", "matrix"), var("u", "vector"), var("v", "vector"), var("c")
    laws = [
        ((a, b), trace(build.matrix_add(a, b)), trace(a) + trace(b)),
        ((c, a), trace(build.matrix_scale(c, a)), c * trace(a)),
        ((a, b), trace(build.matrix_product(a, b)), trace(build.matrix_product(b, a))),
        ((a,), trace(build.transpose(a)), trace(a)),
        ((u, v), trace(build.outer(u, v)), build.inner(u, v)),
    ]
    if cx.frobenius:
        laws.append(((a,), cx.frobenius(a) ** 2, trace(build.matrix_product(build.transpose(a), a))))
    return t.all_of(*(reduce(lambda law, x: t.forall(x, law), bound, t.eq(*sides)) for bound, *sides in laws))


def plane_of(cx: Context) -> plane.Plane:
    """Only in R^d: the norms of functions, say, may stand in another order."""
    written = cx.setting.dimensions | cx.setting.orders
    if not cx.in_the_plane or not written or any(isinstance(n, Number) and n != _TWO for n in written):
        return plane.Plane()
    counts = (v for v in cx.frames[0].variables.values() if Symbol(v.letter) in written)
    return plane.Plane(
        {symbol: plane.as_function(symbol, meaning) for symbol, meaning in cx.in_the_plane.items()},
        tuple(t.eq(n, 2) for n in map(cx.names.term, counts) if n.sort in NUMBERS),
    )


def coordinate_laws(cx: Context) -> Term:
    """Where all vectors lie in one R^d, numbers x_i beside a vector x are its coordinates."""
    variables = list(cx.frames[0].variables.values())
    vectors = {v.letter + "_": v for v in variables if v.sort == "vector" and not v.is_opaque}
    families = [v for v in variables if v.letter in vectors and v.sort == function("real", "real")]
    pairs = [(cx.names.term(vectors[v.letter]), cx.names.term(v)) for v in families]
    # The coordinates of a vector that is bound take that vector as their first argument.
    selectors = [
        cx.names.term(v)
        for v in variables
        if v.sort == function("vector", "real", "real")
        and [name.name + "_" for name in cx.setting.hidden.get(v.letter, ())] == [v.letter]
    ]
    if len(cx.setting.dimensions) != 1 or not (pairs or selectors):
        return t.TRUE
    (written,), index = cx.setting.dimensions, cx.fresh("i", Cell("number"), is_whole=True)
    if isinstance(written, Number):
        dimension = t.num(Fraction(written.text))
    elif (dimension := cx.names.term(variable_of(cx, written)[0])).sort != "int":
        return t.TRUE
    anyone = cx.fresh("v", Cell("vector"))
    i, w = cx.names.term(index), cx.names.term(anyone)

    def law(u: Term, v: Term, term: Term) -> Term:
        return t.eq(build.inner(u, v), cx.bind("sum", term, index, t.ONE, dimension))

    both = combinations_with_replacement(pairs[:_MOST_VECTORS], 2)
    return t.all_of(
        *(law(u, v, x(i) * y(i)) for (u, x), (v, y) in both),
        *(cx.bind("forall", law(w, w, x(w, i) ** 2), anyone) for x in selectors),
    )
