"""Integrals, derivatives and limits."""

from pacproof.logic.term import OO, Term
from pacproof.logic.types import dist
from pacproof.papers.math.binders import (
    free_names,
    head,
    is_name,
    letters,
    mentions,
    operator_variables,
)
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Weight
from pacproof.papers.math.elaboration.scope import Typed, Variable, hole, spelling
from pacproof.papers.math.elaboration.theories.algebra import operand
from pacproof.papers.math.elaboration.theories.bound_ranges import uses_variable
from pacproof.papers.math.elaboration.theories.letters import variable_of
from pacproof.papers.math.elaboration.theories.probability import distribution, total_mass
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import Use, is_capital, is_measure_name
from pacproof.papers.math.syntax import (
    DIFFERENTIAL,
    INFINITY,
    NOTHING,
    Bracket,
    Call,
    Expr,
    Mark,
    Number,
    Operation,
    Operator,
    Property,
    Relation,
    Sub,
    Sup,
    Symbol,
    operands,
    unbracketed,
    unsigned,
    walk,
)


def _may_hide(cx: Context, body: Expr, variable: Expr) -> bool:
    """Whether a letter with no arguments may be a function of the variable, as in the integral of f dx."""
    called = {id(part.function) for part in walk(body) if isinstance(part, Call)}
    for name in free_names(body):
        if isinstance(name, Symbol) and id(name) not in called and name != variable:
            if name.name in cx.setting.hidden:
                continue
            is_function = (
                name.name in "fg" or cx.uses[name.name] & Use.APPLIED or name.name in cx.setting.varying
            )
            if is_function or any(map(cx.setting.occurs, (name.name + "'", rf"\dot{{{name.name}}}"))):
                return True
    return False


def _is_plain(node: Operator, differential: Expr) -> bool:
    """As against a stochastic or a signed integral, or one that runs backwards from infinity."""
    if node.below == INFINITY or node.above == Operation("-", (INFINITY,)):
        return False
    if isinstance(differential, Call):
        return is_measure_name(head(differential) or "")
    return not is_capital(head(differential) or "") and not (
        isinstance(differential, Sub) and letters(differential.index) & {"s", "t"}
    )


def integral(cx: Context, node: Operator) -> Typed:
    parts = operands(node.body, DIFFERENTIAL)
    if len(parts) != 2 or not _is_plain(node, parts[1]) or _may_hide(cx, parts[0], *operator_variables(node)):
        return cx.unknown(node)
    if not (node.below and node.above and is_name(parts[1])) or unsigned(node.below) == INFINITY:
        return _under_measure(cx, node, *parts)
    low = cx.number(node.below)
    high = [] if unsigned(node.above) == INFINITY else [cx.number(node.above)]
    with cx.binding([latex(parts[1])]):
        variable = variable_of(cx, parts[1])[0]
        cx.inference.expect(variable.cell, "number", Weight.DECLARED)
        body = operand(cx, parts[0])
    return _of_real_function(cx, node, variable, body, "integral", low, *high)


def between_limits(cx: Context, node: Expr) -> Typed | None:
    """[F(x)]_a^b is F(b) - F(a), where x is the variable of the step's integrals."""
    match node:
        case Sup(Sub(Bracket("[", inside), Relation((name, low), ("=",))), high):
            names = [name]
        case Sup(Sub(Bracket("[", inside), low), high) if low != Mark("+"):
            names = [name for name in cx.setting.integrated if mentions(inside, (name,))]
        case _:
            return None
    if len(names) != 1 or not is_name(names[0]) or INFINITY in (unsigned(low), unsigned(high)):
        return cx.unknown(node)
    ends = cx.number(high), cx.number(low)
    with cx.binding([latex(names[0])]):
        variable = variable_of(cx, names[0])[0]
        cx.inference.expect(variable.cell, "number", Weight.DECLARED)
        body = cx.number(inside)

    def make(value: Term, last: Term, first: Term) -> Term:
        function = cx.bind("lambda", value, variable)
        return function(last) - function(first)

    return cx.made("number", make, body, *ends)


def derivative(cx: Context, node: Operator) -> Typed:
    x = node.below
    if not isinstance(x, Symbol) or node.above is not None:
        return cx.unknown(node)
    if not (isinstance(unbracketed(node.body), Number) or uses_variable(cx, node.body, (x,))):
        return cx.unknown(node)
    if _may_hide(cx, node.body, x):
        return cx.unknown(node)
    point = operand(cx, x)
    with cx.binding([x.name]):
        variable = variable_of(cx, x)[0]
        cx.inference.same(variable.cell, point.cell)
        body = operand(cx, node.body)
    return _of_real_function(cx, node, variable, body, "derivative", point)


def _of_real_function(
    cx: Context, node: Operator, variable: Variable, body: Typed, op: str, *rest: Typed
) -> Typed:
    fallback, cell = cx.unknown(node), Cell()
    cx.inference.same(cell, fallback.cell)

    def rule(must_guess: bool) -> bool:
        if must_guess or cell.kind == "number":
            variable.cell.become("number")
            body.cell.become("number")
        if variable.cell.kind == "number" and body.cell.kind:
            cell.unify(body.cell)
        return bool(variable.cell.kind and body.cell.kind)

    def built() -> Term:
        if cx.names.term(variable).sort == "real" and all(part.cell.sort == "real" for part in (body, *rest)):
            endless = [OO] * (op == "integral" and len(rest) == 1)
            return cx.bind(op, cx.built(body), variable, *map(cx.built, rest), *endless)
        return fallback.build()

    cx.inference.watch(rule)
    return Typed(cell, built)


def _under_measure(cx: Context, node: Operator, integrand: Expr, differential: Expr) -> Typed:
    """An integral with no finite lower limit, as a multiple of a mean under a distribution that is not known.

    By Richter's theorem, a few integrable functions have the same integrals under some finite measure.
    """
    (name,), fallback = operator_variables(node), cx.unknown(node)
    measure = differential.function if isinstance(differential, Call) else None
    ranges = [part for part in (node.below, node.above) if part is not None]
    if (
        not is_name(name)
        or not (measure or is_name(differential))
        or any(mentions(p, (name,)) for p in ranges)
    ):
        return fallback
    said = cx.setting.said[head(measure) or ""] if measure and not ranges else {}
    stated = distribution(cx, measure) if measure and Property.DISTRIBUTION in said else None
    holes = (hole(n) if part else None for n, part in ((0, node.below), (bool(node.below) + 0, node.above)))
    written = spelling(Operator(node.name, hole(len(ranges)) if measure else NOTHING, *holes))
    parameters = (
        [] if stated else [_parameter(cx, part) for part in (*ranges, *([measure] if measure else []))]
    )
    with cx.binding([latex(name)]):
        variable = variable_of(cx, name)[0]
        body = operand(cx, integrand)
    if stated:
        cx.inference.same(variable.cell, stated.cell.parts[0])
    elif node.above is not None:
        cx.inference.expect(variable.cell, "number", Weight.NUMBER)
    cx.inference.same(fallback.cell, body.cell)

    def built() -> Term:
        sort = dist(variable.cell.sort)
        if body.cell.sort != "real" or variable.sort != variable.cell.sort:
            return fallback.build()
        if stated:
            return cx.bind("E", cx.built(body), variable, cx.built(stated, sort))
        law = cx.names.unknown(written, list(map(cx.built, parameters)), sort)
        return total_mass(cx, law) * cx.bind("E", cx.built(body), variable, law)

    return Typed(body.cell, built)


def _parameter(cx: Context, node: Expr) -> Typed:
    return cx.unknown(node) if unsigned(node) == INFINITY else cx.read(node)


def limit(cx: Context, node: Operator) -> Typed:
    """Nothing is known of a limit but that it depends on the function alone, and on the point."""
    match node.below:
        case Relation((Symbol() as name, point), (sign,)) if node.above is None:
            if uses_variable(cx, node.body, (name,)) and not _may_hide(cx, node.body, name):
                at = _parameter(cx, point)
                with cx.binding([name.name]):
                    variable, body = variable_of(cx, name)[0], operand(cx, node.body)
                written = (rf"{node.name}_{{{sign} ", 1, "} ", 0, "")
                return Typed(
                    body.cell,
                    lambda: cx.names.unknown(
                        written,
                        [cx.bind("lambda", cx.built(body), variable), cx.built(at)],
                        body.cell.sort,
                        name.letter in "ijkmnN",  # along the integers
                    ),
                )
    return cx.unknown(node)
