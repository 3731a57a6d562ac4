"""Properties that are stated in words, as the formulas that define them."""

import re
from collections.abc import Sequence

from pacproof.papers.math.binders import free_names, head, is_name, letters
from pacproof.papers.math.reading.dots import find_run
from pacproof.papers.math.reading.notation import Notation, Use, core, is_calligraphic
from pacproof.papers.math.reading.templates import LOCAL, PLACE, filled
from pacproof.papers.math.reading.uses import subjects
from pacproof.papers.math.syntax import (
    DOTS,
    EXPECTATION,
    FOR_ALL,
    INFINITY,
    Bracket,
    Call,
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
    conjunction,
    items,
    operands,
    product,
    rebuilt,
    replaced,
    walk,
)
from pacproof.papers.math.vocabulary import ORDERS

# F is the subject, and A and B are the details. The other letters are bound.
_BETWEEN = (
    r"\forall x, y : \forall t \in [0, 1] : "
    r"F(t \cdot x + (1 - t) \cdot y) SIGN t \cdot F(x) + (1 - t) \cdot F(y)"
)
_CONVEX_SET = r"\forall x, y \in F : \forall t \in [0, 1] : t \cdot x + (1 - t) \cdot y \in F"
_TANGENT = r"\forall x, y : F(y) SIGN F(x) + \langle \nabla F(x), y - x \rangle"
_CURVED = _TANGENT + r" + \frac{A}{2} \|y - x\|^2"
_SYMMETRIC = r"F^\top = F"
_DEFINITIONS = {
    Property.POSITIVE: ["F > 0"],
    Property.NONNEGATIVE: [r"F \ge 0"],
    Property.NATURAL: [r"F \in \mathbb{N}"],
    Property.INTEGER: [r"F \in \mathbb{Z}"],
    Property.UNIT: [r"\|F\| = 1"],
    Property.HAS_MEAN: [r"\mathbb{E}[F] = A"],
    Property.HAS_VARIANCE: [r"\mathrm{Var}(F) = A"],
    Property.SUBGAUSSIAN: [
        r"\forall t : \mathbb{E}[\exp(t \cdot (F - \mathbb{E}[F]))] \le \exp(t^2 A^2 / 2)"
    ],
    Property.CONVEX: [_BETWEEN.replace("SIGN", r"\le"), _TANGENT.replace("SIGN", r"\ge")],
    Property.CONCAVE: [_BETWEEN.replace("SIGN", r"\ge"), _TANGENT.replace("SIGN", r"\le")],
    Property.STRONGLY_CONVEX: [
        _BETWEEN.replace("SIGN", r"\le") + r" - \frac{A}{2} t \cdot (1 - t) \|x - y\|^2",
        _CURVED.replace("SIGN", r"\ge"),
    ],
    Property.SMOOTH: [
        _CURVED.replace("SIGN", r"\le"),
        r"\forall x, y : \|\nabla F(x) - \nabla F(y)\| \le A \|x - y\|",
    ],
    Property.LIPSCHITZ: [
        r"\forall x, y : \|F(x) - F(y)\| \le A \|x - y\|",
        r"\forall x : \|\nabla F(x)\| \le A",
    ],
    Property.LEAST_VALUE: [r"\forall x : F \le A(x)"],
    Property.SYMMETRIC: [_SYMMETRIC],
    Property.SEMIDEFINITE: [_SYMMETRIC, r"\forall x : x^\top F x \ge 0"],
    Property.DEFINITE: [_SYMMETRIC, r"\forall x : x^\top F x \ge 0", r"\forall x, x \ne 0 : x^\top F x > 0"],
    Property.PROJECTION: [_SYMMETRIC, "F F = F"],
}
_BENT, _AVERAGES = (Property.CONVEX, Property.CONCAVE), (r"\sum", EXPECTATION)
_MONOTONE = {Property.NONDECREASING: r"\le", Property.NONINCREASING: r"\ge"}
_OF_FUNCTIONS = {
    Property.CONVEX,
    Property.CONCAVE,
    Property.STRONGLY_CONVEX,
    Property.SMOOTH,
    Property.LIPSCHITZ,
}


def defining_formulas(says: Says, subject: Expr, *, with_gradients: bool, is_set: bool) -> list[Expr] | None:
    """What the property says of one subject, if formulas can say it."""
    if says.property in (Property.MINIMISES, Property.MAXIMISES):
        return _optimum(says, subject, with_gradients=with_gradients)
    if says.property is Property.AVERAGE and len(says.details) == 3:
        return _average(subject, *says.details)
    if says.property in _MONOTONE and isinstance(subject, Sub) and isinstance(subject.index, Symbol):
        following = Sub(subject.base, filled("A + 1", subject.index))
        return [Relation((subject, following), (_MONOTONE[says.property],)), Says(says.property, subject)]
    if is_set and says.property is Property.CONVEX:
        return [filled(_CONVEX_SET, subject=subject)]
    templates, details = _DEFINITIONS.get(says.property, []), list(says.details)
    function = _function(subject) if says.property in _OF_FUNCTIONS else subject
    needed = any("A" in text for text in templates)
    if not templates or function is None or len(details) < needed:
        return None
    if says.property in _OF_FUNCTIONS and len(details) > needed:  # on a part of its domain
        bound = re.compile(r"\\forall (x(?:, y)?) :")
        templates = [bound.sub(rf"\\forall \1 \\in {'AB'[needed]} :", text) for text in templates]
    return [
        filled(text, *details, subject=function)
        for text in templates
        if with_gradients or "nabla" not in text
    ]


def _function(subject: Expr) -> Expr | None:
    """`f`, `f(x)` or `f(., z)`."""
    match subject:
        case Juxtaposed((name, Bracket("(", inside))) if is_name(name):
            return (
                name
                if isinstance(inside, Symbol) or inside == PLACE
                else subject
                if PLACE in items(inside)
                else None
            )
    return subject if is_name(subject) else None


def _average(subject: Expr, count: Expr, values: Expr, mean: Expr) -> list[Expr]:
    """The terms of the average have no name in the paper, so they are named after it."""
    index, one = LOCAL["t"], Number("1")
    name, *arguments = free_names(operands(subject, r"\frac")[0])
    term = Sub(Symbol(rf"Z^{{{head(name)}}}"), Listing((index, *arguments)) if arguments else index)
    condition = Relation((one, index, count), (r"\le", r"\le"))
    total = Operator(r"\sum", term, Relation((index, one), ("=",)), count)
    means = Relation((Operator(EXPECTATION, Bracket("[", term, "]")), mean), ("=",))
    return [
        Relation((count, one), (r"\ge",)),
        Relation((subject, product(Operation(r"\frac", (one, count)), total)), ("=",)),
        Says(Property.INDEPENDENT, Sub(Bracket("(", term, ")"), condition)),
        for_each(index, condition, conjunction(Relation((term, values), (r"\in",)), means)),
    ]


def _optimum(says: Says, subject: Expr, *, with_gradients: bool) -> list[Expr] | None:
    objective, *over = says.details
    name = r"\argmin" if says.property is Property.MINIMISES else r"\argmax"
    is_free = with_gradients and is_name(objective) and not over
    stationary = [filled(r"\nabla A(F) = 0", objective, subject=subject)] * is_free
    akin = [each for each in free_names(objective) if core(head(each) or "") == core(head(subject) or "")]
    match objective:
        case _ if over and isinstance(over[0], Relation):
            return [Relation((subject, Operator(name, objective, over[0])), (r"\in",))]
        case Juxtaposed((_, Bracket("(", Symbol() as variable))):
            pass
        case _ if akin and isinstance(akin[0], Symbol) and akin[0] not in (subject, objective):
            variable = akin[0]  # the w of the objective, for its minimiser w*
        case _ if is_name(objective):
            variable, objective = LOCAL["x"], Call(objective, Bracket("(", LOCAL["x"], ")"))
        case _:
            return None
    below = Relation((variable, over[0]), (r"\in",)) if over else variable
    return [Relation((subject, Operator(name, objective, below)), (r"\in",)), *stationary]


def curved_with_minimiser(formulas: Sequence[Expr]) -> frozenset[str]:
    """The functions that are compared with their least value by way of a gradient that is not shown."""
    said = [node for node in walk(*formulas) if isinstance(node, Says)]
    curved = {
        head(each.subject) for each in said if each.property in (Property.SMOOTH, Property.STRONGLY_CONVEX)
    }
    minimised = (
        head(each.details[0])
        for each in said
        if each.property is Property.MINIMISES and len(each.details) == 1
    )
    return frozenset(name for name in minimised if name and name in curved)


def convex_at_an_average(claim: Expr, assumptions: Sequence[Expr]) -> frozenset[str]:
    """The functions of Jensen's inequality. Each is convex or concave everywhere, and so has tangents."""
    averages = (node for node in walk(claim) if isinstance(node, Operator) and node.name in _AVERAGES)
    averaged = frozenset[str]().union(*(letters(node.body) for node in averages))
    said = (node for node in walk(*assumptions) if isinstance(node, Says) and not node.details)
    return averaged & {head(each.subject) for each in said if each.property in _BENT}


def members(subject: Expr) -> list[tuple[Expr, Symbol | None, Expr | None]]:
    r"""Each thing spoken of. One that stands for a family has its index, and the condition on that."""
    parts = list(items(subject))
    match subject:
        case Sup(Sub(Bracket(_, inside), Relation((Symbol() as index, first), ("=",))), last):
            return [(inside, index, Relation((first, index, last), (r"\le", r"\le")))]
        case Sub(Bracket(_, inside), Symbol() as index):
            return [(inside, index, None)]
        case Sub(Bracket(_, inside), Relation(sides) as condition):
            named = next((s for s in sides if isinstance(s, Symbol) and s.name in letters(inside)), None)
            return [(inside, named, condition if named else None)]
        case Bracket("(" | r"\{", inside) if DOTS in items(inside):
            parts = list(items(inside))
    found: list[tuple[Expr, Symbol | None, Expr | None]] = []
    while DOTS in parts:
        if (run := find_run(parts)) is None:
            return [(subject, None, None)]
        found += [(part, None, None) for part in parts[: run.start]]
        found.append((run.term, run.index, Relation((run.first, run.index, run.last), (r"\le", r"\le"))))
        parts = parts[run.end :]
    return [*found, *((part, None, None) for part in parts)]


def for_each(index: Symbol | None, condition: Expr | None, formula: Expr) -> Expr:
    if index is None:
        return formula
    whole = Relation((index, Symbol(r"\mathbb{Z}")), (r"\in",))
    is_counted = isinstance(condition, Relation) and condition.signs[0] != r"\in"
    conditions = (*([whole] if is_counted else []), *([condition] if condition else []))
    return Quantified(FOR_ALL, (index.name,), conditions, formula)


_COLLECTIVE = {Property.INDEPENDENT, Property.IID, Property.COPIES_OF, Property.DISJOINT, Property.FILTRATION}
_COLLECTIVE |= {Property.INDEPENDENT_OF, Property.ADAPTED}


def _chain_with_dots(node: Relation) -> Expr | None:
    r"""`0 \le x_1 \le \dots \le x_n`: each term is so related to the next."""
    run = find_run(node.sides)
    signs = set(node.signs[run.start : run.end - 1]) if run else set()
    if run is None or len(signs) > 1 or not signs <= {"=", *ORDERS}:
        return None
    (sign,), first = signs, replaced(run.term, run.index, run.first)
    pair = (run.term, run.next_term())[:: 1 if node.sides[run.start] == first else -1]
    if first not in (node.sides[run.start], node.sides[run.end - 1]):
        return None
    each = for_each(
        run.index, Relation((run.first, run.index, run.last), (r"\le", "<")), Relation(pair, (sign,))
    )
    before = Relation(node.sides[: run.start + 1], node.signs[: run.start])
    after = Relation(node.sides[run.end - 1 :], node.signs[run.end - 1 :])
    return conjunction(
        *(part for part in (before, each, after) if not isinstance(part, Relation) or part.signs)
    )


def _bounded_function(node: Relation, uses: Notation) -> Expr | None:
    r"""`0 \le f \le 1` is about the values of f."""
    found = [
        number
        for number, side in enumerate(node.sides)
        if isinstance(side, Symbol) and uses[side.name] & Use.APPLIED
    ]
    is_rising = set(node.signs) <= {"<", r"\le"}
    if len(found) != 1 or not (is_rising or set(node.signs) <= {">", r"\ge"}):
        return None
    order = 1 if is_rising else -1
    sides = [Operation("-", (INFINITY,)), *node.sides[::order], INFINITY]
    closed = [False, *(sign in (r"\le", r"\ge") for sign in node.signs[::order]), False]
    at = sides.index(node.sides[found[0]])
    if at > 2 or len(sides) - at > 3 or head(sides[at]) in letters(Listing((sides[at - 1], sides[at + 1]))):
        return None
    values = Bracket(
        "[" if closed[at - 1] else "(", Listing((sides[at - 1], sides[at + 1])), "]" if closed[at] else ")"
    )
    return Says(Property.VALUES_IN, sides[at], (values,))


def of_each(template: str, subject: Expr, *values: Expr) -> Expr:
    r"""Said of each thing in `X, Y`, `X_1, \dots, X_n` or `(X_t)_{t \ge 1}`."""
    return conjunction(
        *(
            for_each(index, condition, filled(template, *values, subject=term))
            for term, index, condition in members(subject)
        )
    )


def counts_of(formula: Expr, claim: Expr) -> list[Expr]:
    r"""To introduce `X_1, \dots, X_k` is to say that there is at least one, and so is to speak of `X_1`."""
    match formula:
        case Quantified(_, _, (Relation((_, Bracket(r"\{" | "[", inside)), (r"\in",)), *_), body):
            firsts = {
                head(node) for node in walk(claim) if isinstance(node, Sub) and node.index == Number("1")
            }
            *before, last = items(inside)
            is_counted = isinstance(last, Symbol) and (
                not before or (before[0] == Number("1") and DOTS in before)
            )
            return [Relation((last, Number("1")), (r"\ge",))] * (is_counted and bool(firsts & letters(body)))
        case (
            Says(_, listed)
            | Relation((Listing() as listed, *_))
            | Relation((Symbol(), Bracket("(") as listed))
        ):
            ranges = (condition for _, _, condition in members(listed) if isinstance(condition, Relation))
            ends = ((each.sides[0], each.sides[-1]) for each in ranges if each.signs == (r"\le", r"\le"))
            return [
                Relation((last, first), (r"\ge",))
                for first, last in ends
                if first == Number("1") and isinstance(last, Symbol)
            ]
    return []


def spelled_out(node: Expr, gradients: frozenset[str], uses: Notation) -> Expr:
    """Lists of subjects become "for all"s, and properties their definitions.

    `gradients` are the functions whose gradient some formula has: only for those is it worth a mention.
    """
    if isinstance(node, Relation) and DOTS in node.sides:
        return _chain_with_dots(node) or node
    if isinstance(node, Relation) and DOTS in items(node.sides[0]) and node.signs[0] != r"\sim":
        each = [
            (i, c, Relation((term, *node.sides[1:]), node.signs)) for term, i, c in members(node.sides[0])
        ]
        return conjunction(*(for_each(*parts) for parts in each))
    if isinstance(node, Relation) and (bounded := _bounded_function(node, uses)):
        return bounded
    if not isinstance(node, Says) or node.property in _COLLECTIVE or not subjects(node.subject):
        return rebuilt(node, lambda part: spelled_out(part, gradients, uses))
    stated = []
    for subject, index, condition in members(node.subject):
        name = head(subject) or ""
        is_set = (is_calligraphic(name) or bool(uses[name] & Use.SET)) and not uses[name] & Use.APPLIED
        is_optimum = node.property in (Property.MINIMISES, Property.MAXIMISES)
        has_gradient = bool(letters(node.details[0] if is_optimum else subject) & gradients)
        formulas = defining_formulas(node, subject, with_gradients=has_gradient, is_set=is_set)
        formulas = formulas and [
            (_bounded_function(each, uses) if isinstance(each, Relation) else None) or each
            for each in formulas
        ]
        kept = [Says(node.property, subject, node.details)]
        stated.append(for_each(index, condition, conjunction(*(formulas or kept))))
    return conjunction(*stated)
