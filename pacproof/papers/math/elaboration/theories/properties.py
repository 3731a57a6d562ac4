"""What prose says of types, of sets and of random variables."""

from collections.abc import Callable

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.types import kind_of, parts
from pacproof.papers.math.binders import head, is_name
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Kind, Weight
from pacproof.papers.math.elaboration.scope import Typed, Variable
from pacproof.papers.math.elaboration.theories.independence import (
    independent_of,
    said_adapted,
    said_disjoint,
    said_independent,
    said_measurable,
)
from pacproof.papers.math.elaboration.theories.lengths import is_counted, size
from pacproof.papers.math.elaboration.theories.probability import (
    event,
    everywhere,
    has_law,
    uniform,
)
from pacproof.papers.math.elaboration.theories.sets import membership, set_term
from pacproof.papers.math.reading.notation import Use
from pacproof.papers.math.reading.uses import space_use
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Property,
    Relation,
    Says,
    Symbol,
    operands,
)

_KINDS: dict[Property, Kind] = {
    Property.REAL: "number",
    Property.VECTOR: "vector",
    Property.MATRIX: "matrix",
    Property.SET: "set",
    Property.DISTRIBUTION: "dist",
    Property.IDENTITY: "matrix",
}
_ZERO, _ONE = Number("0"), Number("1")
_SIGNS = Bracket(r"\{", Listing((Operation("-", (_ONE,)), _ONE)), r"\}")
_BITS = Bracket(r"\{", Listing((_ZERO, _ONE)), r"\}")


def says(cx: Context, node: Says) -> Typed:
    """Lists of subjects have been spelled out, but for those of a property that they have together."""
    property, subject = node.property, node.subject
    if property in _KINDS and not (
        property is Property.REAL and head(subject) in cx.setting.calls and is_name(subject)
    ):
        return _typed_as(cx, node)
    if property in (Property.FUNCTION, Property.REAL_FUNCTION, Property.REAL):
        values = Symbol(r"\mathbb{R}") if property is not Property.FUNCTION else None
        return function_between(cx, subject, node.details[0] if node.details else None, values)
    if property in (Property.RANDOM, Property.FIXED, Property.REAL_VALUED):
        return cx.true()
    read = _READERS.get(property)
    return (read(cx, node) if read else None) or not_understood(cx, node)


def not_understood(cx: Context, node: Expr) -> Typed:
    """An assumption may be dropped. Anything else is an unknown proposition."""
    if cx.is_granted:
        cx.is_partial = True
        return cx.true()
    return cx.unknown(node, Cell("bool"))


def _all(cx: Context, *formulas: Typed) -> Typed:
    return cx.made(
        "bool", lambda *terms: t.all_of(*(term for term in terms if term is not t.TRUE)), *formulas
    )


def _typed_as(cx: Context, node: Says) -> Typed:
    if is_counted(cx, node.subject):
        return cx.true()
    value = cx.read(node.subject)
    cx.inference.expect(value.cell, _KINDS[node.property], Weight.DECLARED)
    if node.property is Property.IDENTITY:
        return cx.made(
            "bool",
            lambda m: t.TRUE if m is build.IDENTITY else t.eq(cx.names.coerced(m, "matrix"), build.IDENTITY),
            value,
        )
    if node.property is not Property.DISTRIBUTION or not node.details:
        return cx.true()
    x = cx.fresh("x")
    cx.inference.same(value.cell, Cell("dist", x.cell))
    with cx.position(None):
        inside = membership(cx, cx.value(x), node.details[0])

    def make(law: Term, holds: Term) -> Term:
        fits = (
            value.cell.kind == "dist" and value.cell.parts[0].root is x.cell.root and x.cell.kind != "outcome"
        )
        return t.eq(cx.bind("Pr", holds, x, law), 1) if fits and holds is not t.TRUE else t.TRUE

    return cx.made("bool", make, value, inside)


def _variables(cx: Context, subject: Expr) -> Callable[[], list[Variable]]:
    """All that the name stands for, once every formula has been read."""
    name = head(subject) or ""
    frame = cx.frame_of(name)
    return lambda: [v for v in frame.variables.values() if v.letter == name and not v.is_gradient]


def _result(cell: Cell) -> Cell:
    return _result(cell.parts[1]) if cell.kind == "function" else cell


def _arity(term: Term) -> int:
    sort, count = term.sort, 0
    while kind_of(sort) == "function":
        sort, count = parts(sort)[1], count + 1
    return count


def _values(cx: Context, subject: Expr, whole: Expr) -> Typed:
    """That every value of a function is in a set."""
    variables, value = _variables(cx, subject), cx.fresh("y")
    with cx.position(cx.is_granted, cx.declaring):
        inside = membership(cx, cx.value(value), whole)
    cx.inference.later(Weight.DECLARED, lambda: [_result(v.cell).unify(value.cell) for v in variables()])

    def built() -> Term:
        test = inside.build()
        found = [cx.names.term(v) for v in variables() if _result(v.cell).sort == value.cell.sort]
        holds = build.lam(cx.names.term(value), test)
        return t.TRUE if test is t.TRUE else t.all_of(*(everywhere(f, _arity(f), holds) for f in found))

    return Typed(Cell("bool"), built)


def function_between(cx: Context, subject: Expr, domain: Expr | None, values: Expr | None) -> Typed:
    variables = _variables(cx, subject)
    spaces = operands(domain, r"\times") if domain else ()

    def declare() -> None:
        for variable in variables():
            cell = variable.cell
            for space in spaces:
                if cell.kind != "function":
                    break
                use = space_use(space)
                if use:
                    cell.parts[0].become(
                        "vector" if use & Use.VECTOR else "matrix" if use & Use.MATRIX else "number"
                    )
                cell = cell.parts[1]

    cx.inference.later(Weight.DECLARED, declare)
    return _values(cx, subject, values) if values and head(subject) in cx.setting.calls else cx.true()


def _values_in(cx: Context, node: Says) -> Typed:
    if is_name(node.subject) and head(node.subject) in cx.setting.calls:
        return _values(cx, node.subject, node.details[0])
    return cx.statement(Relation((node.subject, node.details[0]), (r"\in",)))


def _event(cx: Context, node: Says) -> Typed:
    value = cx.expecting(cx.read(node.subject), "bool", Weight.DECLARED)
    return cx.made("bool", t.eq, value, event(cx, node.details[0])) if node.details else cx.true()


def _of_set(cx: Context, node: Says) -> Typed:
    count = cx.number(node.details[0]) if node.details else None
    if is_counted(cx, node.subject):
        if node.property is Property.FINITE:
            return cx.true()
        return Typed(
            Cell("bool"),
            lambda: t.eq(size(cx, node.subject), count.build()) if count else size(cx, node.subject) >= 1,
        )
    value = set_term(cx, node.subject)
    cx.inference.expect(value.cell, "set", Weight.CUSTOM)

    def make(members: Term) -> Term:
        if value.cell.kind != "set":
            return (
                t.TRUE
                if node.property is Property.FINITE
                else cx.names.unknown(("", 0, r" \ne \emptyset"), [members], "bool")
            )
        if count:
            return t.all_of(build.finite(members), t.eq(build.card(members), count.build()))
        return (build.finite if node.property is Property.FINITE else build.nonempty)(members)

    return cx.made("bool", make, value)


def _bounded(cx: Context, node: Says) -> Typed | None:
    """Of a random variable it says only that expectations exist, which a paper takes for granted."""
    name = head(node.subject) or ""
    if name not in cx.setting.calls or not is_name(node.subject):
        return cx.true() if cx.is_random(name) or (not cx.setting.has_moments and cx.is_granted) else None
    variables = _variables(cx, node.subject)
    said = cx.setting.said[name].get(Property.REAL_FUNCTION) or cx.setting.said[name].get(Property.FUNCTION)
    domain = set_term(cx, said.details[0]) if said and said.details else None

    def bounded(f: Term) -> Term:
        if _arity(f) != 1 or parts(f.sort)[1] not in ("real", "int"):
            return cx.names.unknown(("", 0, r"\text{ is bounded}"), [f], "bool")
        x = cx.names.special("point", parts(f.sort)[0], ("x",))
        is_domain = domain and domain.cell.kind == "set" and domain.cell.parts[0].sort == x.sort
        whole = cx.built(domain) if domain and is_domain else build.everything(x.sort)
        return t.all_of(build.bounded(f(x), x, whole), build.bounded(-f(x), x, whole))

    return Typed(Cell("bool"), lambda: t.all_of(*(bounded(cx.names.term(v)) for v in variables())))


def _of_real_function(holds: Callable[[Term, Term, Term], Term]) -> Callable[[Context, Says], Typed]:
    """A property of a function of one number, or of a sequence, at any two points."""

    def read(cx: Context, node: Says) -> Typed:
        variables, is_granted = _variables(cx, node.subject), cx.is_granted
        x, y = t.var("x"), t.var("y")

        def stated(f: Term) -> Term:
            if _arity(f) == 1 and parts(f.sort) in (("real", "real"), ("real", "int")):
                formula = holds(f, x, y)
                return t.forall(x, t.forall(y, formula) if formula.mentions(y) else formula)
            if node.property is Property.DIFFERENTIABLE and is_granted:
                return t.TRUE
            return cx.names.unknown(("", 0, rf"\text{{ is {node.property.value}}}"), [f], "bool")

        return Typed(Cell("bool"), lambda: t.all_of(*(stated(cx.names.term(v)) for v in variables())))

    return read


def _of_matrix(cx: Context, node: Says) -> Typed:
    def make(m: Term) -> Term:
        if node.property is Property.INVERTIBLE:
            return build.invertible(m)
        sides = build.matrix_product(build.transpose(m), m), build.matrix_product(m, build.transpose(m))
        return t.all_of(*(t.eq(side, build.IDENTITY) for side in sides))

    return cx.made("bool", make, cx.expecting(cx.read(node.subject), "matrix", Weight.DECLARED))


def _drawn(cx: Context, node: Says) -> Typed:
    """With no expectation in sight, only the values that it may take matter."""
    subject, property = node.subject, node.property
    values = {Property.RADEMACHER: _SIGNS, Property.UNIFORM: (*node.details, _BITS)[0]}.get(property, _BITS)
    inside = cx.statement(Relation((subject, values), (r"\in",)))
    if not cx.setting.has_moments or property is Property.INDICATOR:
        return inside
    if property is not Property.BERNOULLI:
        return _all(cx, inside, has_law(cx, subject, uniform(cx, values)))
    if not node.details:
        return inside
    mean = cx.number(node.details[0])
    return _all(
        cx,
        inside,
        has_law(cx, subject, Typed(Cell("dist", Cell("number")), lambda: build.bernoulli(mean.build()))),
    )


_READERS: dict[Property, Callable[[Context, Says], Typed | None]] = {
    Property.EVENT: _event,
    Property.VALUES_IN: _values_in,
    Property.BOUNDED: _bounded,
    Property.DISJOINT: said_disjoint,
    Property.MEASURABLE: said_measurable,
    Property.INDEPENDENT_OF: lambda cx, node: independent_of(cx, node.subject, node.details[0]),
    Property.DIFFERENTIABLE: _of_real_function(lambda f, x, _: build.differentiable(f(x), x, x)),
    Property.NONDECREASING: _of_real_function(lambda f, x, y: t.implies(x <= y, f(x) <= f(y))),
    Property.NONINCREASING: _of_real_function(lambda f, x, y: t.implies(x <= y, f(x) >= f(y))),
    **dict.fromkeys((Property.FINITE, Property.NONEMPTY, Property.HAS_SIZE), _of_set),
    **dict.fromkeys((Property.ORTHOGONAL, Property.INVERTIBLE), _of_matrix),
    **dict.fromkeys((Property.RADEMACHER, Property.BERNOULLI, Property.UNIFORM, Property.INDICATOR), _drawn),
    **dict.fromkeys((Property.INDEPENDENT, Property.IID, Property.COPIES_OF), said_independent),
    **dict.fromkeys((Property.ADAPTED, Property.FILTRATION), said_adapted),
}
