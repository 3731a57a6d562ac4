"""What prose says of how random variables and events stand to each other."""

from itertools import combinations

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term, apply
from pacproof.papers.math.binders import is_name
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Weight
from pacproof.papers.math.elaboration.scope import Typed, Variable
from pacproof.papers.math.elaboration.theories.bound_ranges import Range, within_range
from pacproof.papers.math.elaboration.theories.letters import variable_of
from pacproof.papers.math.elaboration.theories.probability import (
    distribution,
    law_of,
)
from pacproof.papers.math.reading.past import PAST
from pacproof.papers.math.reading.prose import members
from pacproof.papers.math.reading.uses import subjects
from pacproof.papers.math.syntax import (
    INFINITY,
    Expr,
    Number,
    Operator,
    Property,
    Relation,
    Says,
    Sub,
    Symbol,
    walk,
)

Member = tuple[Range | None, Typed]


def _members(cx: Context, subject: Expr) -> list[Member] | None:
    """Each variable or family that is spoken of. A family with no range has that of its index elsewhere."""
    found: list[Member] = []
    listed = members(subject)
    for term, index, condition in listed:
        if index is None and len(listed) == 1 and isinstance(term, Sub) and isinstance(term.index, Symbol):
            index = term.index
        if index is None:
            found.append((None, cx.read(term)))
            continue
        above = None
        if condition is None and len(cx.setting.ranges[index.name]) != 1:
            condition, above = Relation((index, Number("1")), ("=",)), INFINITY
        ranged = within_range(cx, Operator(r"\sum", term, condition or index, above), lambda: cx.read(term))  # noqa: B023
        if ranged is None:
            return None
        found.append(ranged)
    return found


def _of_outcome(cx: Context, value: Typed) -> Term:
    return apply("lambda", cx.built(value), cx.outcome, letter="omega")


def _each(cx: Context, over: Range | None, formula: Term) -> Term:
    return cx.bind("forall", t.implies(over.holds(cx), formula), over.variable) if over else formula


def _mutually_independent(cx: Context, found: list[Member]) -> Term:
    stated = [
        build.mutually_independent(
            cx.ambient, over.members(), cx.bind("lambda", _of_outcome(cx, value), over.variable)
        )
        for over, value in found
        if over
    ]
    wholes = [_as_one(cx, member) for member in found]
    while len(wholes) > 1:
        first, rest = wholes.pop(0), wholes[-1]
        for value in reversed(wholes[:-1]):
            rest = build.pair(value, rest)
        functions = (apply("lambda", value, cx.outcome, letter="omega") for value in (first, rest))
        stated.append(build.independent(cx.ambient, *functions))
    return t.all_of(*stated)


def _as_one(cx: Context, member: Member) -> Term:
    """A family as one random function."""
    over, value = member
    return cx.bind("lambda", cx.built(value), over.variable) if over else cx.built(value)


def said_independent(cx: Context, node: Says) -> Typed | None:
    if not cx.setting.has_moments:
        return cx.true() if cx.is_granted else None
    found = _members(cx, node.subject)
    if found is None or (len(found) == 1 and found[0][0] is None and not node.details):
        return None
    if node.property is Property.INDEPENDENT:
        return Typed(Cell("bool"), lambda: _mutually_independent(cx, found))
    cx.inference.same(*(value.cell for _, value in found))
    model = cx.read(node.details[0]) if node.property is Property.COPIES_OF else None
    law = distribution(cx, node.details[0]) if node.details and model is None else None
    if model or law:
        cx.inference.same(found[0][1].cell, model.cell if model else law.cell.parts[0] if law else Cell())

    def built() -> Term:
        over, first = found[0]
        sort = first.cell.sort
        if law:
            common = cx.built(law, Cell("dist", first.cell).sort)
        elif over and over.ends and not model:
            common = law_of(cx, cx.bind("lambda", cx.built(first), over.variable)(over.ends()[0]))
        elif over and not model:
            common = cx.names.special("law", Cell("dist", first.cell).sort, (r"\mathrm{law}",), node)
        else:
            common = law_of(cx, cx.built(model or first, sort))
        alike = (_each(cx, over, t.eq(law_of(cx, cx.built(value, sort)), common)) for over, value in found)
        return t.all_of(_mutually_independent(cx, found), *alike)

    return Typed(Cell("bool"), built)


def independent_of(cx: Context, subject: Expr, other: Expr) -> Typed | None:
    if not cx.setting.has_moments:
        return cx.true() if cx.is_granted else None
    sides: list[list[Member] | None] = [
        [(None, cx.read(side))] if is_name(side) else _members(cx, side) for side in (subject, other)
    ]
    if not (sides[0] and sides[1]):
        return None

    def whole(side: list[Member]) -> Term:
        values = [_as_one(cx, member) for member in side]
        while len(values) > 1:
            values[-2:] = [build.pair(*values[-2:])]
        return apply("lambda", values[0], cx.outcome, letter="omega")

    return Typed(
        Cell("bool"), lambda: build.independent(cx.ambient, *(whole(side) for side in sides if side))
    )


def said_measurable(cx: Context, node: Says) -> Typed | None:
    if not cx.setting.has_moments and cx.is_granted:
        return cx.true()
    if PAST in walk(node):
        return None
    value, known = cx.read(node.subject), cx.read(node.details[0])
    return Typed(Cell("bool"), lambda: build.measurable(_of_outcome(cx, value), _of_outcome(cx, known)))


def _sequence(cx: Context, node: Expr) -> Variable | None:
    term = subjects(node)[0]
    if not (isinstance(term, Sub) and is_name(term)):
        return None
    variable, indices = variable_of(cx, term)
    if len(indices) != 1 or not variable.is_random:
        return None
    cx.inference.expect(variable.parameters[0], "number", Weight.DECLARED)
    return variable


def grows(filtration: Term) -> Term:
    s, u = t.var("s", "int"), t.var("t", "int")
    return t.forall(s, t.forall(u, t.implies(s <= u, build.measurable(filtration(s), filtration(u)))))


def said_adapted(cx: Context, node: Says) -> Typed | None:
    if not cx.setting.has_moments and cx.is_granted:
        return cx.true()
    filtration = _sequence(cx, node.details[0] if node.details else node.subject)
    process = _sequence(cx, node.subject) if node.details else filtration
    if filtration is None or process is None:
        return None

    def built() -> Term:
        known, time = cx.names.term(filtration), t.var("t", "int")
        follows = t.forall(time, build.measurable(cx.names.term(process)(time), known(time)))
        return t.all_of(grows(known), *([follows] if node.details else []))

    return Typed(Cell("bool"), built)


def said_disjoint(cx: Context, node: Says) -> Typed | None:
    found = _members(cx, node.subject)
    if found is None:
        return None
    cx.inference.same(*(value.cell for _, value in found))
    cx.inference.expect(found[0][1].cell, "set", Weight.CUSTOM)

    def apart(a: Term, b: Term) -> Term:
        return t.negation(t.all_of(a, b) if a.sort == "bool" else build.nonempty(build.intersection(a, b)))

    def built() -> Term:
        stated = [
            _each(cx, a[0], _each(cx, b[0], apart(cx.built(a[1]), cx.built(b[1]))))
            for a, b in combinations(found, 2)
        ]
        for over, value in found:
            if over:
                x, other = cx.names.term(over.variable), t.var("other", cx.names.term(over.variable).sort)
                guard = t.all_of(build.lam(x, over.holds(cx))(other), t.ne(x, other))
                pairwise = t.implies(guard, apart(cx.built(value), build.lam(x, cx.built(value))(other)))
                stated.append(_each(cx, over, apply("forall", pairwise, other, letter="j")))
        return t.all_of(*stated)

    return Typed(Cell("bool"), built)
