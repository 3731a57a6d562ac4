"""Relations, connectives and quantifiers."""

from fractions import Fraction
from functools import reduce

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term, apply
from pacproof.logic.traversal import conjuncts, opened, subterms
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import head, is_name, is_statement, letters
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Weight
from pacproof.papers.math.elaboration.scope import Frame, Typed
from pacproof.papers.math.elaboration.theories.algebra import operand
from pacproof.papers.math.elaboration.theories.bound_ranges import is_over_integers
from pacproof.papers.math.elaboration.theories.independence import independent_of
from pacproof.papers.math.elaboration.theories.letters import variable_of
from pacproof.papers.math.elaboration.theories.probability import distribution, has_law
from pacproof.papers.math.elaboration.theories.properties import function_between, not_understood
from pacproof.papers.math.elaboration.theories.ranged import optimisers
from pacproof.papers.math.elaboration.theories.sets import inclusion, integer_range, membership, tupled
from pacproof.papers.math.parsing.environments import OTHERWISE
from pacproof.papers.math.reading.notation import core
from pacproof.papers.math.reading.prose import defining_formulas, for_each, members
from pacproof.papers.math.reading.randomness import randomness, ranged_names
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    DOTS,
    EXPECTATION,
    FOR_ALL,
    IFF,
    IMPLIES,
    INFINITY,
    NOT,
    VARIANCE,
    Bracket,
    Call,
    Cases,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operation,
    Operator,
    Property,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    children,
    conjunction,
    factors_of,
    items,
    operands,
    unsigned,
    walk,
)

_ORDERS = {"<": "<", r"\le": "<=", ">": ">", r"\ge": ">="}
_AVERAGES = (
    "E",
    "Pr",
    "Var",
    "vector_mean",
    "pushforward",
    "independent",
    "mutually_independent",
    "measurable",
)


def all_of(*formulas: Term) -> Term:
    return t.all_of(*(formula for formula in formulas if formula is not t.TRUE))


def relation(cx: Context, node: Relation) -> Typed:
    if any(DOTS in items(side) for side in node.sides) and not (
        node.signs == ("=",) and integer_range(node.sides[1])
    ):
        return _with_dots(cx, node)
    links = []
    for left, sign, right in zip(node.sides, node.signs, node.sides[1:], strict=False):
        lefts, rights = items(left), items(right)
        if sign == "=" and len(rights) > 1:
            links.append(_listed_values(cx, lefts, right))
        else:
            links += [_link(cx, a, sign, b) for a in lefts for b in rights]
    return cx.made("bool", all_of, *links)


def _with_dots(cx: Context, node: Relation) -> Typed:
    if node.signs != (r"\sim",):
        return not_understood(cx, node)
    cx.is_partial = True  # they are most likely independent too
    listed = members(node.sides[0])
    if any(DOTS in items(term) for term, _, _ in listed) or not cx.is_granted:
        return not_understood(cx, node)
    drawn = [
        (Relation((term, node.sides[1]), node.signs), index, condition) for term, index, condition in listed
    ]
    return cx.statement(
        conjunction(*(for_each(index, condition, formula) for formula, index, condition in drawn))
    )


def _listed_values(cx: Context, names: tuple[Expr, ...], values: Expr) -> Typed:
    r"""`i = 1, \dots, n` gives a range, and `a, b = 1, 2` two values."""
    if len(names) == len(items(values)) and DOTS not in items(values):
        return cx.made(
            "bool", all_of, *(_link(cx, a, "=", b) for a, b in zip(names, items(values), strict=True))
        )
    return cx.made(
        "bool", all_of, *(_link(cx, name, r"\in", Bracket(r"\{", values, r"\}")) for name in names)
    )


def _has_infinity(node: Expr) -> bool:
    """As a value, and not as a limit or the end of an interval."""
    if isinstance(node, Operation | Cases) or (
        isinstance(node, Bracket) and not isinstance(node.inside, Listing)
    ):
        return any(map(_has_infinity, children(node)))
    return node == INFINITY


def _link(cx: Context, left: Expr, sign: str, right: Expr) -> Typed:
    node = Relation((left, right), (sign,))
    if sign == r"\ni":
        return _link(cx, right, r"\in", left)
    if _has_infinity(left) or _has_infinity(right):
        return _with_infinity(cx, node)
    if (
        sign in ("=", DEFINES, r"\in")
        and isinstance(right, Operator)
        and right.name in words.OPTIMISERS
        and not isinstance(left, Operator)
        and (best := _among_best(cx, left, right))
    ):
        return best
    if sign in (r"\in", r"\notin"):
        with cx.position(*((cx.is_granted, cx.declaring) if sign == r"\in" else (None, None))):
            inside = _member(cx, left, right)
        return inside if sign == r"\in" else cx.made("bool", t.negation, inside)
    if sign in words.INCLUSIONS:
        return inclusion(cx, left, sign, right)
    if sign in ("=", DEFINES, r"\ne"):
        return _equation(cx, left, right, "!=" if sign == r"\ne" else "==")
    if sign in _ORDERS or sign in words.MATRIX_ORDERS:
        return _comparison(cx, left, sign, right)
    if sign == r"\sim" and cx.setting.has_moments:
        return _distributed(cx, left, right)
    if sign == r"\perp" and cx.is_random(head(left) or ""):
        return independent_of(cx, left, right) or not_understood(cx, node)
    return not_understood(cx, node)


def _with_infinity(cx: Context, node: Relation) -> Typed:
    """Every term is a real number, so that something is finite is taken for granted, and never shown."""
    low, high = node.sides if node.signs[0] in ("<", r"\le") else node.sides[::-1]
    is_finite = node.signs[0] in _ORDERS and (high == INFINITY or low == Operation("-", (INFINITY,)))
    if (
        is_finite
        and (cx.is_granted or is_name(low) or is_name(high))
        and not (_has_infinity(low) and _has_infinity(high))
    ):
        cx.is_partial |= any(
            part == INFINITY for side in node.sides if unsigned(side) != INFINITY for part in walk(side)
        )
        if cx.is_granted or cx.declaring is not None:
            return cx.true()
    return cx.unknown(node, Cell("bool"))


def _member(cx: Context, left: Expr, right: Expr) -> Typed:
    spaces = operands(right, r"\times")
    if isinstance(left, Bracket) and left.opener == "(" and len(items(left.inside)) == len(spaces) > 1:
        return cx.made("bool", all_of, *map(lambda a, b: _member(cx, a, b), items(left.inside), spaces))
    match right:
        case Call(Operator(r"\partial", function, None, None), Bracket(_, point)) if not isinstance(
            point, Listing
        ):
            return cx.statement(_subgradient(left, function, point))
    return membership(cx, cx.read(left), right, left)


def _subgradient(slope: Expr, function: Expr, point: Expr) -> Expr:
    other = Symbol(r"\mathit{y}")
    here, there = (Call(function, Bracket("(", x, ")")) for x in (point, other))
    step = Operation("+", (other, Operation("-", (Bracket("(", point, ")"),))))
    tangent = Operation("+", (here, Bracket(r"\langle", Listing((slope, step)), r"\rangle")))
    return Quantified(FOR_ALL, (other.name,), (), Relation((there, tangent), (r"\ge",)))


def _among_best(cx: Context, left: Expr, node: Operator) -> Typed | None:
    found = optimisers(cx, node)
    if found is None:
        return None
    cell, is_best = found
    point = cx.read(left)
    cx.inference.same(point.cell, cell)
    if is_over_integers(node) and is_name(left) and cx.is_granted:
        variable_of(cx, left)[0].is_whole = True
    return Typed(Cell("bool"), lambda: is_best(cx.built(point, cell.sort)))


def _side(cx: Context, node: Expr) -> Typed:
    is_event = is_statement(node) or (isinstance(node, Bracket) and is_statement(node.inside))
    return cx.read(node) if is_event else operand(cx, node)


def _equation(cx: Context, left: Expr, right: Expr, op: str) -> Typed:
    a, b = _side(cx, left), _side(cx, right)
    cx.inference.same(a.cell, b.cell)
    decimal = unsigned(right)
    places = len(decimal.text.partition(".")[2]) if isinstance(decimal, Number) else 0
    # A paper that writes 1/3 = 0.33 has rounded, so only a larger difference refutes it.
    is_rounded = places > 1 and op == "==" and cx.is_paper and cx.is_granted is False
    is_rounded = is_rounded and not cx.chooser.is_general()

    def built() -> Term:
        sorts = {a.cell.sort, b.cell.sort}
        if is_rounded and sorts == {"real"}:
            return t.absolute(cx.built(a) - cx.built(b)) < t.num(Fraction(1, 10**places))
        if sorts == {"real", "bool"}:
            return apply(op, cx.built(a, "real"), cx.built(b, "real"))
        return apply(op, cx.built(a), cx.built(b, a.cell.sort))

    return Typed(Cell("bool"), built)


def _factors(node: Expr) -> list[Expr]:
    if isinstance(node, Juxtaposed) or (
        isinstance(node, Operation) and node.sign in ("+", "-", r"\cdot", r"\frac")
    ):
        return [name for part in children(node) for name in _factors(part)]
    return [node] if is_name(node) else []


def _comparison(cx: Context, left: Expr, sign: str, right: Expr) -> Typed:
    a, b, direction = operand(cx, left), operand(cx, right), cx.fresh("x", Cell("vector"))
    if cx.is_granted is False and len(cx.frames) == 1:
        for name in (*_factors(left), *_factors(right)):  # the claim outweighs other uses of its letters
            cx.inference.later(Weight.NOT_SCALAR, cx.read(name).cell.make_numeric)
    for side in (a, b):
        is_matrix = sign in words.MATRIX_ORDERS
        cx.inference.expect(
            side.cell, "matrix" if is_matrix else "number", Weight.CUSTOM if is_matrix else Weight.NUMBER
        )

    def built() -> Term:
        if sign in _ORDERS and {a.cell.sort, b.cell.sort} <= {"real", "bool"}:
            return apply(_ORDERS[sign], cx.built(a, "real"), cx.built(b, "real"))
        first, second = cx.built(a), cx.built(b)
        if sign in words.MATRIX_ORDERS and first.sort == second.sort == "matrix":
            x = cx.names.term(direction)
            low, high = (
                build.inner(x, build.act(m, x))
                for m in ((first, second) if sign.startswith(r"\prec") else (second, first))
            )
            weak = cx.bind("forall", low <= high, direction)
            strict = cx.bind("forall", t.implies(t.ne(x, build.ZERO_VECTOR), low < high), direction)
            return weak if sign.endswith("eq") else t.all_of(weak, strict)
        return cx.names.unknown(("", 0, f" {sign} ", 1, ""), [first, second], "bool")

    return Typed(Cell("bool"), built)


def _distributed(cx: Context, left: Expr, right: Expr) -> Typed:
    parts = [has_law(cx, left, distribution(cx, right))]
    match left, right:
        case Bracket("(", listed), Sup(law, count) | Operation("^", (law, count)) if DOTS in items(listed):
            last = items(listed)[-1]
            if cx.is_granted and isinstance(last, Sub) and last.index == factors_of(count)[-1]:
                parts.append(cx.statement(Says(Property.IID, listed, (law,))))
    if cx.is_granted and is_name(left):
        for name, value in zip((EXPECTATION, VARIANCE), _moments_of(right), strict=False):
            parts.append(_link(cx, Operator(name, Bracket("[", left, "]")), "=", value))
        if core(head(right) or "") in ("N", "Normal") and (moments := _moments_of(right)):
            deviation = moments[1].base if isinstance(moments[1], Sup) else moments[1]
            tails = Says(Property.SUBGAUSSIAN, left, (deviation,))
            parts += map(
                cx.statement, defining_formulas(tails, left, with_gradients=False, is_set=False) or ()
            )
    return cx.made("bool", all_of, *parts)


def _moments_of(law: Expr) -> tuple[Expr, ...]:
    """The mean and the variance, as far as all authors agree on what the parameters are."""
    if not (isinstance(law, Call) and isinstance(law.arguments, Bracket)):
        return ()
    given = items(law.arguments.inside)
    match core(head(law) or ""), given:
        case "N" | "Normal", (mean, Number("1") | Sup(_, Number("2")) as variance):
            return mean, variance
        case "Poisson" | "Poi" | "Pois", (mean,):
            return mean, mean
        case "Bin" | "Binom" | "Binomial", (_, _):
            n, p = (Bracket("(", part, ")") for part in given)
            q = Bracket("(", Operation("+", (Number("1"), Operation("-", (p,)))), ")")
            return Juxtaposed((n, p)), Juxtaposed((n, p, q))
    return ()


def declaration(cx: Context, node: Operation) -> Typed:
    r"""`f : A \to B`."""
    names, arrow = node.operands
    if not (isinstance(arrow, Relation) and arrow.signs == (r"\to",) and all(map(is_name, items(names)))):
        return not_understood(cx, node)
    return cx.made("bool", all_of, *(function_between(cx, name, *arrow.sides) for name in items(names)))


def _opposite(cx: Context) -> bool | None:
    return None if cx.is_granted is None else not cx.is_granted


def connective(cx: Context, node: Operation) -> Typed:
    if node.sign == AND:
        return cx.made("bool", all_of, *map(cx.statement, node.operands))
    if node.sign == IFF:
        return cx.made("bool", t.eq, *map(cx.formula, node.operands))
    if node.sign == NOT:
        with cx.position(_opposite(cx)):
            return cx.made("bool", t.negation, cx.statement(node.operands[0]))
    if node.sign == IMPLIES:
        is_claim = cx.is_granted is False and len(cx.frames) == 1
        return _guarded(cx, node.operands[:1], node.operands[1], cx.frames[0] if is_claim else None)
    with cx.position(cx.is_granted):
        return cx.made("bool", t.any_of, *map(cx.statement, node.operands))


def _guarded(cx: Context, conditions: tuple[Expr, ...], body: Expr, declaring: Frame | None) -> Typed:
    is_whole_formula = cx.is_granted is not None
    with cx.position(_opposite(cx), declaring):
        guards = list(map(cx.statement, conditions))
    with cx.position(cx.is_granted):
        said = cx.statement(body)

    def make(holds: Term, *parts: Term) -> Term:
        guard = all_of(*parts)
        is_pointwise = holds.mentions(cx.outcome) and not any(
            part.op in _AVERAGES for part in subterms(holds)
        )
        if is_whole_formula and not is_pointwise:
            guard = all_of(*(for_every_outcome(cx, part) for part in parts))
        return holds if guard is t.TRUE or holds is t.TRUE else t.implies(guard, holds)

    return cx.made("bool", make, said, *guards)


def for_every_outcome(cx: Context, formula: Term) -> Term:
    if not formula.mentions(cx.outcome):
        return formula
    if formula.op == "and":
        return t.all_of(*(for_every_outcome(cx, part) for part in formula.args))
    if formula.op == "forall":  # what is said of each member may be partly about its distribution
        body, x = opened(formula)
        *guard, said = body.args if body.op == "implies" else (body,)
        is_mixed = len({part.mentions(cx.outcome) for part in conjuncts(said)}) > 1
        if is_mixed and not any(part.mentions(cx.outcome) for part in guard):
            each = (t.implies(*guard, part) if guard else part for part in conjuncts(said))
            return t.all_of(*(for_every_outcome(cx, t.forall(x, part)) for part in each))
    return apply("forall", formula, cx.outcome, letter="omega")


def quantifier(cx: Context, node: Quantified) -> Typed:
    is_inner = cx.is_granted is None or not cx.setting.has_moments
    inside = Operation(AND, (*node.conditions, node.body))
    random = (
        set() if is_inner else randomness([node], cx.uses).sure & set(node.variables) - ranged_names(node)
    )
    with cx.binding(node.variables, random) as frame:
        if node.sign == FOR_ALL:
            body = _guarded(cx, node.conditions, node.body, frame)
        else:
            with cx.position(cx.is_granted, frame):
                body = cx.statement(inside)

    def count_in_whole_numbers() -> None:
        """What is said of each x_t speaks of the t that the step counts with."""
        whole = {variable.text for variable in cx.frames[0].variables.values() if variable.is_whole}
        whole |= cx.setting.counters
        for variable in frame.variables.values():
            variable.is_whole |= variable.text in whole and variable.text in subscripts and not random

    if cx.is_paper:
        members = (part for part in walk(node.body) if is_name(part) and not isinstance(part, Symbol))
        subscripts = {name for member in members for name in letters(children(member)[1])}
        cx.inference.later(Weight.CUSTOM, count_in_whole_numbers)

    def make(formula: Term) -> Term:
        for variable in reversed(frame.variables.values()):
            if formula.mentions(cx.names.term(variable)):
                formula = cx.bind("forall" if node.sign == FOR_ALL else "exists", formula, variable)
        return formula

    return cx.made("bool", make, body)


def cases(cx: Context, node: Cases) -> Typed:
    """Where no condition holds, the value is unknown."""
    values, cell = [operand(cx, value) for value in node.values], Cell()
    conditions = [cx.formula(condition) for condition in node.conditions if condition != OTHERWISE]
    if OTHERWISE in node.conditions[:-1]:
        return cx.unknown(node)
    if len(conditions) == len(values):
        values.append(cx.unknown(node, cell))
    cx.inference.same(cell, *(value.cell for value in values))

    def built() -> Term:
        *branches, last = (cx.built(value, cell.sort) for value in values)
        pairs = reversed(list(zip(conditions, branches, strict=True)))
        return reduce(lambda rest, pair: build.if_(pair[0].build(), pair[1], rest), pairs, last)

    return Typed(cell, built)


def tuple_of(cx: Context, node: Listing) -> Typed:
    return cx.unknown(node) if DOTS in node.items else tupled(cx, list(map(cx.read, node.items)))
