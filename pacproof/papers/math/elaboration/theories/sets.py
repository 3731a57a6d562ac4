"""Sets and membership. Unions, intersections and complements serve events too."""

from collections.abc import Callable
from functools import reduce

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.binders import (
    NUMBER_SETS,
    builder_parts,
    builder_variables,
    is_name,
    is_statement,
    letters,
    ranges,
)
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Kind, Weight
from pacproof.papers.math.elaboration.scope import Typed, Variable, hole
from pacproof.papers.math.elaboration.theories.letters import make_whole, variable_of
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity, comments_for
from pacproof.papers.math.reading.dots import find_run
from pacproof.papers.math.reading.notation import Use
from pacproof.papers.math.reading.uses import space_use
from pacproof.papers.math.syntax import (
    DOTS,
    INFINITY,
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Relation,
    Sub,
    Sup,
    Symbol,
    children,
    conjunction,
    items,
    span_of,
    unbracketed,
    unsigned,
)
from pacproof.papers.tex.tokens import commands

_ORDERS = {"<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", r"\ne": "!="}
_ONE = Number("1")


def _ends(node: Expr) -> tuple[Expr, Expr] | None:
    if isinstance(node, Listing) or (isinstance(node, Operation) and node.sign in (";", ":")):
        parts = children(node)
        return (parts[0], parts[1]) if len(parts) == 2 and DOTS not in parts else None
    return None


def integer_range(node: Expr) -> tuple[Expr, Expr] | None:
    r"""The ends of `[n]`, `\{1, \dots, n\}` or `1, \dots, n`."""
    match node:
        case Bracket(r"\llbracket", inside) | Bracket("[", Bracket("[", inside)):
            return _ends(inside) or (_ONE, inside)
        case Bracket("[", Operation(":", (first, last)), "]"):
            return first, last
        case Bracket("[", inside, "]") if not isinstance(inside, Listing) and not _ends(inside):
            return None if is_statement(inside) else (_ONE, inside)
        case Bracket(r"\{" | "[", Listing(parts)) | Listing(parts) if DOTS in parts:
            parts = (parts[0], Operation("+", (parts[0], _ONE)), DOTS) if parts[1:] == (DOTS,) else parts
            run = find_run(parts)
            if run and (run.start, run.end, run.term) == (0, len(parts), run.index):
                return run.first, run.last
            is_plain = (
                len(parts) == 3 and parts[1] == DOTS and not any(isinstance(p, Sub | Sup) for p in parts[:1])
            )
            return (parts[0], parts[2]) if is_plain and not run else None
    return None


def number_set(node: Expr) -> tuple[str, Expr | None] | None:
    """The letter of a set such as the positive reals, and what its script says."""
    script = None
    match node:
        case Sup(Sub(base, first), second) if {first, second} == {Mark("+"), Mark("*")}:
            node = Sub(base, Juxtaposed((Mark("+"), Mark("+"))))
    if isinstance(node, Sub | Sup):
        node, script = children(node)
        is_sign = (
            isinstance(script, Mark) or script == Number("0") or script == Juxtaposed((Mark("+"), Mark("+")))
        )
        if not (is_sign or (isinstance(script, Operation) and script.sign in _ORDERS)):
            return None
    is_known = isinstance(node, Symbol) and node.letter in (r"\mathbb{R}", r"\mathbb{N}", r"\mathbb{Z}")
    return (node.letter[-2], script) if is_known and isinstance(node, Symbol) else None


def _is_inclusive(cx: Context, node: Expr, setting: str) -> bool:
    """Whether 0 belongs to a set such as N. A proof takes the reading that tells it least."""
    options, comments = ("without 0", "with 0"), comments_for(setting) if setting else ()
    rewrite = r"write a bound, as in \mathbb{N}_{>0}"
    ambiguity = Ambiguity(latex(node), options, rewrite, span_of(node), comments)
    if cx.is_granted is None or setting in cx.chooser.settings:
        return bool(cx.chooser.choose(ambiguity, setting))
    return cx.chooser.is_general(ambiguity) == cx.is_granted


def _declare_whole(cx: Context, element: Expr | None) -> None:
    if element is not None and is_name(element) and cx.declaring is cx.frame_of(latex(element)):
        variable, indices = variable_of(cx, element)
        variable.is_whole |= not indices and not variable.is_random


def _whole(value: Term) -> list[Term]:
    return [] if value.sort == "int" else [t.integer(value)]


def _as_number(cx: Context, value: Typed) -> Typed:
    return cx.expecting(value, "number", Weight.DECLARED if cx.declaring else Weight.NUMBER)


def _in_numbers(cx: Context, value: Typed, node: Expr, element: Expr | None) -> Typed:
    letter, script = number_set(node) or ("R", None)
    bound: tuple[str, Expr] | None = None
    if isinstance(script, Operation):
        bound = _ORDERS[script.sign], script.operands[0]
    elif script == Mark("*"):
        bound = (">=", _ONE) if letter == "N" else ("!=", Number("0"))
    elif script == Mark("-"):
        bound = "<=" if _is_inclusive(cx, node, "") else "<", Number("0")
    elif script is not None or letter == "N":
        is_sure = isinstance(script, Juxtaposed) or (letter == "N" and script == Mark("+"))
        has_zero = script == Number("0") or not (
            is_sure or not _is_inclusive(cx, node, "" if script else "naturals")
        )
        bound = (">=", Number("0")) if has_zero else (">", Number("0")) if letter == "R" else (">=", _ONE)
    if letter != "R":
        _declare_whole(cx, element)
    limit = cx.number(bound[1]) if bound else None

    def make(x: Term) -> Term:
        bounds = [t.apply(bound[0], x, limit.build())] if bound and limit else []
        return t.all_of(*(_whole(x) if letter != "R" else []), *bounds)

    return cx.made("bool", make, _as_number(cx, value))


def _is_infinite(node: Expr) -> bool:
    return unsigned(node) == INFINITY


def _in_interval(cx: Context, value: Typed, node: Bracket, ends: tuple[Expr, Expr]) -> Typed:
    low, high = (None if _is_infinite(end) else cx.number(end) for end in ends)

    def make(x: Term) -> Term:
        above = [t.apply("<=" if node.opener == "[" else "<", low.build(), x)] if low else []
        return t.all_of(
            *above, *([t.apply("<=" if node.closer == "]" else "<", x, high.build())] if high else [])
        )

    return cx.made("bool", make, _as_number(cx, value))


def limits(cx: Context, ends: tuple[Expr, Expr]) -> Callable[[], tuple[Term, Term]]:
    for end in ends:
        for part in children(end) if isinstance(end, Operation) and end.sign == "+" else (end,):
            make_whole(cx, unsigned(part))
    first, last = cx.number(ends[0]), None if ends[1] == INFINITY else cx.number(ends[1])
    return lambda: (first.build(), last.build() if last else t.OO)


def _listed(node: Expr) -> tuple[Expr, ...] | None:
    if (
        not (isinstance(node, Bracket) and node.opener == r"\{")
        or builder_parts(node)
        or is_statement(node.inside)
    ):
        return None
    listed: list[Expr] = []
    for item in items(node.inside):
        is_both = isinstance(item, Operation) and item.sign == r"\pm"
        listed += [Operation("-", children(item)), *children(item)] if is_both else [item]
    return None if DOTS in listed else tuple(listed)


def membership(cx: Context, value: Typed, node: Expr, element: Expr | None = None) -> Typed:
    """That the value is in the set. `element` is how it was written, if the formula may declare its type."""
    if number_set(node):
        return _in_numbers(cx, value, node, element)
    if ends := integer_range(node):
        _declare_whole(cx, element)
        built = limits(cx, ends)
        return cx.made("bool", lambda x: t.all_of(*_whole(x), t.within(x, *built())), _as_number(cx, value))
    if isinstance(node, Bracket) and node.opener in "([" and (ends := _ends(node.inside)):
        return _in_interval(cx, value, node, ends)
    if (use := space_use(node)) & (Use.VECTOR | Use.MATRIX) and isinstance(node, Sup):
        return _in_space(cx, value, node, "vector" if use & Use.VECTOR else "matrix")
    if (listed := _listed(node)) is not None:
        if all(isinstance(n := unsigned(item), Number) and n.text.isdigit() for item in listed):
            _declare_whole(cx, element)
        others = [cx.read(item) for item in listed]
        cx.inference.same(value.cell, *(other.cell for other in others))
        return cx.made(
            "bool", lambda x: t.any_of(*(t.eq(x, cx.built(o, value.cell.sort)) for o in others)), value
        )
    if isinstance(node, Operation) and node.sign == r"\setminus":
        inside = membership(cx, value, node.operands[0], element)
        with cx.position(None):
            outside = membership(cx, value, node.operands[1])
        return cx.made("bool", _but_not, inside, outside)
    members = set_term(cx, node)
    cx.inference.same(members.cell, Cell("set", value.cell))

    def make(x: Term, whole: Term) -> Term:
        fits = members.cell.kind == "set" and members.cell.parts[0].sort == value.cell.sort != "bool"
        return (
            build.member(x, whole) if fits else cx.names.unknown(("", 0, r" \in ", 1, ""), [x, whole], "bool")
        )

    return cx.made("bool", make, value, members)


def _but_not(inside: Term, outside: Term) -> Term:
    apart = t.ne(*outside.args) if outside.op == "==" else t.negation(outside)
    return apart if inside is t.TRUE else t.all_of(inside, apart)


def _in_space(cx: Context, value: Typed, node: Sup, kind: Kind) -> Typed:
    """All vectors share one space, so being in R^d is only a type."""
    cx.inference.expect(value.cell, kind, Weight.DECLARED)
    if node.base == Symbol(r"\mathbb{R}"):
        return cx.true()
    return cx.unknown_of(Relation((hole(0), node), (r"\in",)), [value], Cell("bool"))


def is_literal_set(node: Expr) -> bool:
    base = node.base if isinstance(node, Sub | Sup) else node
    if isinstance(base, Symbol):
        return base.letter in NUMBER_SETS and bool(
            number_set(node) or space_use(node) & (Use.VECTOR | Use.MATRIX)
        )
    is_interval = isinstance(node, Bracket) and node.opener in "([" and bool(_ends(node.inside))
    return is_interval or bool(integer_range(node))


def set_term(cx: Context, node: Expr) -> Typed:
    """In a place where only a set or an event can stand, so that (a, b) is an interval and [n] a range."""
    if ends := integer_range(node):
        built = limits(cx, ends)
        return Typed(Cell("set", Cell("number")), lambda: build.range_(*built()))
    if is_literal_set(node):
        x = cx.fresh("x", is_whole=(number_set(node) or "R")[0] != "R")
        with cx.position(cx.is_granted):
            condition = membership(cx, cx.value(x), node)
        return Typed(Cell("set", x.cell), lambda: cx.bind("set", condition.build(), x))
    if (listed := _listed(node)) is not None:
        parts, cell = [cx.read(item) for item in listed], Cell()
        cx.inference.same(cell, *(part.cell for part in parts))
        return Typed(
            Cell("set", cell), lambda: build.elements(*(cx.built(part, cell.sort) for part in parts))
        )
    return cx.read(node)


def empty(cx: Context) -> Typed:
    cell = Cell()
    cx.inference.expect(cell, "set", Weight.CUSTOM)
    return Typed(cell, lambda: build.empty(cell.parts[0].sort) if cell.kind == "set" else t.FALSE)


def _sets_or_events(
    cx: Context,
    sign: str,
    nodes: tuple[Expr, ...],
    of_sets: Callable[..., Term],
    of_events: Callable[..., Term],
) -> Typed:
    parts, cell = [set_term(cx, unbracketed(node, ("(",))) for node in nodes], Cell()
    cx.inference.same(cell, *(part.cell for part in parts))
    cx.inference.watch(lambda must_guess: bool(cell.kind) or (must_guess and cell.become("set")))

    def built() -> Term:
        if cell.kind not in ("set", "bool"):
            return cx.unknown_of(Operation(sign, tuple(map(hole, range(len(parts))))), parts, cell).build()
        return (of_sets if cell.kind == "set" else of_events)(*(cx.built(part, cell.sort) for part in parts))

    return Typed(cell, built)


def set_operation(cx: Context, node: Operation) -> Typed:
    table: dict[str, tuple[Callable[..., Term], Callable[..., Term]]] = {
        r"\cup": (lambda *sets: reduce(build.union, sets), t.any_of),
        r"\cap": (lambda *sets: reduce(build.intersection, sets), t.all_of),
        r"\setminus": (build.difference, lambda a, b: t.all_of(a, t.negation(b))),
    }
    cx.is_guessed |= node.sign == r"\sqcup"  # a counterexample might not keep the sets apart
    return _sets_or_events(cx, node.sign, node.operands, *table.get(node.sign, table[r"\cup"]))


def complement(cx: Context, node: Expr) -> Typed:
    return _sets_or_events(cx, r"\complement", (node,), build.complement, t.negation)


def inclusion(cx: Context, left: Expr, sign: str, right: Expr) -> Typed:
    if sign.startswith(r"\sup"):
        left, right = right, left
    inner, outer = set_term(cx, left), set_term(cx, right)
    cx.inference.same(inner.cell, outer.cell)
    cx.inference.expect(inner.cell, "set", Weight.CUSTOM)
    if (use := space_use(right)) & (Use.VECTOR | Use.MATRIX):
        element = Cell("vector" if use & Use.VECTOR else "matrix")
        cx.inference.later(Weight.DECLARED, lambda: inner.cell.unify(Cell("set", element)))

    def make(a: Term, b: Term) -> Term:
        if inner.cell.kind not in ("set", "bool") or inner.cell.sort != outer.cell.sort:
            return cx.names.unknown(("", 0, r" \subseteq ", 1, ""), [a, b], "bool")
        if b.op == "set" and b.args[0] is t.TRUE:
            holds = t.TRUE
        else:
            holds = t.implies(a, b) if a.sort == "bool" else build.subset(a, b)
        if sign.endswith("neq"):
            return t.all_of(holds, t.ne(a, b))
        return t.negation(holds) if sign == r"\nsubseteq" else holds

    return cx.made("bool", make, inner, outer)


def tupled(cx: Context, parts: list[Typed]) -> Typed:
    def paired(first: Typed, second: Typed) -> Typed:
        return Typed(
            Cell("pair", first.cell, second.cell), lambda: build.pair(cx.built(first), cx.built(second))
        )

    return reduce(lambda rest, part: paired(part, rest), reversed(parts))


def bound_together(cx: Context, names: tuple[Expr, ...]) -> Variable:
    """One variable of the innermost frame that stands for all these names: a tuple, if they are several."""
    if len(names) == 1:
        return variable_of(cx, names[0])[0]
    whole = cx.fresh("u")
    rest = cx.value(whole)
    for name in names[:-1]:
        rest.cell.unify(Cell("pair", Cell(), Cell()))
        cx.frames[-1].aliases[latex(name)], rest = _half(rest, 0), _half(rest, 1)
    cx.frames[-1].aliases[latex(names[-1])] = rest
    return whole


def _half(pair: Typed, side: int) -> Typed:
    return Typed(pair.cell.parts[side], lambda: (build.first, build.second)[side](pair.build()))


def builder(cx: Context, node: Expr, left: Expr, right: Expr) -> Typed:
    names = builder_variables(left, right)
    is_pattern = isinstance(left, Relation) or set(map(latex, names)) >= letters(left)
    if not names or DOTS in names or not all(is_statement(part) for part in ranges(right)):
        cell = Cell("set", Cell())
        return cx.unknown(node, cell)
    is_pattern &= isinstance(left, (Relation | Symbol | Sub, Bracket))
    with cx.binding(map(latex, names)) as frame, cx.position(None, frame):
        x = bound_together(cx, names)
        condition = cx.statement(conjunction(*([left] if isinstance(left, Relation) else []), right))
        value = None if is_pattern else cx.read(left)

    def built() -> Term:
        members = cx.bind("set", condition.build(), x)
        return members if value is None else cx.bind("image", cx.built(value), x, members)

    return Typed(Cell("set", value.cell if value else x.cell), built)


def listed_family(cx: Context, node: Bracket) -> Typed:
    r"""`\{x_1, \dots, x_n\}`."""
    parts = items(node.inside)
    run = find_run(parts)
    if integer_range(node):
        return set_term(cx, node)
    if run is None or (run.start, run.end) != (0, len(parts)):
        return cx.unknown(node, Cell("set", Cell()))
    built = limits(cx, (run.first, run.last))
    with cx.binding([run.index.name]):
        index = variable_of(cx, run.index)[0]
        index.is_whole = index.cell.become("number")
        value = cx.read(run.term)
    return Typed(
        Cell("set", value.cell), lambda: cx.bind("image", cx.built(value), index, build.range_(*built()))
    )


def is_set_sign(sign: str) -> bool:
    return sign in commands("cup sqcup cap setminus")
