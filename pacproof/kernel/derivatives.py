"""Derivatives, with the conditions under which they are derivatives."""

from functools import cache

from pacproof.kernel.certificate import Rejected, require
from pacproof.kernel.definedness import defined
from pacproof.logic.build import finite, if_, member
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import CONNECTIVES
from pacproof.logic.term import (
    BINDERS,
    ONE,
    OO,
    ZERO,
    Term,
    add,
    all_of,
    any_of,
    apply,
    forall,
    implies,
    integer,
    is_whole,
    ln,
    mul,
    ne,
    negation,
    within,
)
from pacproof.logic.traversal import fresh, opened, substitute, subterms
from pacproof.logic.types import NUMBERS, parts

# Each is continuous where it has a value, except for a power whose exponent varies.
_CONTINUOUS = ("add", "neg", "mul", "div", "pow", "exp", "ln", "log2", "sqrt", "abs", "min", "max")


def derivative(f: Term, x: Term) -> Term:
    """df/dx at any point where `smooth(f, x)` holds."""
    slopes = {x: ONE}
    for term in _varying(f, x):
        if term is not x:
            slopes[term] = _slope(term, [slopes.get(arg, ZERO) for arg in term.args])
    return slopes.get(f, ZERO)


def _slope(term: Term, slopes: list[Term]) -> Term:
    args = term.args
    varying = [k for k, slope in enumerate(slopes) if slope is not ZERO]
    match term.op:
        case "add":
            return add(*(slopes[k] for k in varying))
        case "neg":
            return -slopes[0]
        case "mul":
            return add(*(mul(*args[:k], slopes[k], *args[k + 1 :]) for k in varying))
        case "div":
            return (slopes[0] - term * slopes[1]) / args[1]
        case "exp":
            return term * slopes[0]
        case "ln":
            return slopes[0] / args[0]
        case "pow" if is_whole(args[1]):
            return ZERO if args[1] is ZERO else args[1] * args[0] ** (args[1].value - 1) * slopes[0]
        case "pow" if slopes[1] is ZERO:
            return term * args[1] * slopes[0] / args[0]
        case "pow":
            return term * (slopes[1] * ln(args[0]) + args[1] * slopes[0] / args[0])
    raise Rejected(f"no derivative for {term.op}")


def smooth(f: Term, x: Term, *, at_end: bool = False) -> list[Term]:
    """Conditions at a point for f to be differentiable there.

    With `at_end`: conditions at an end of an interval, inside which f is smooth, for f to be continuous
    up to that end. They differ in that a root may then be taken of 0.
    """
    return list(dict.fromkeys(c for term in _varying(f, x) for c in _own_conditions(term, at_end=at_end)))


def _own_conditions(term: Term, *, at_end: bool = False) -> list[Term]:
    match term.op, term.args:
        case "div", [_, divisor]:
            return [ne(divisor, 0)]
        case "ln", [argument]:
            return [argument > 0]
        case "pow", [base, exponent] if is_whole(exponent):
            return [ne(base, 0)] if exponent.value < 0 else []
        case "pow", [base, exponent]:
            is_root = exponent.op == "num" and exponent.value > 0
            return [base >= 0 if at_end and is_root else base > 0]
    return []


def continuous(f: Term, x: Term) -> list[Term]:
    """Conditions such that f is continuous on any interval throughout which they hold."""
    varying = [term for term in _varying(f, x) if term is not x]
    require(all(term.op in _CONTINUOUS for term in varying), "it is not built from continuous functions")
    return [*defined(f), *(t.args[0] > 0 for t in varying if t.op == "pow" and t.args[1].mentions(x))]


def differentiate(f: Term, x: Term) -> tuple[Term, list[Term]]:
    """A slope, and conditions on x under which it is df/dx. This also knows pieces, sums and the chain rule.

    Where the conditions hold they hold nearby too, unless one asks for an unknown function's derivative.
    """

    @cache
    def visit(term: Term) -> tuple[Term, list[Term]]:
        if term is x or not term.mentions(x):
            return ONE if term is x else ZERO, []
        match term.op, term.args:
            case "sqrt", [u]:
                return visit(u)[0] / (2 * term), [*visit(u)[1], u > 0]
            case "log2", [u]:
                return visit(ln(u) / ln(2))
            case "pow", [u, n] if n.sort == "int" and n.op != "num" and not n.mentions(x):
                return n * u ** (n - 1) * visit(u)[0], [*visit(u)[1], any_of(ne(u, 0), n >= 1)]
            case "abs", [u]:
                return visit(if_(u < 0, -u, u))
            case "min" | "max", [u, v]:
                return visit(if_(u < v, u, v) if term.op == "min" else if_(u < v, v, u))
            case "indicator", [test]:
                return ZERO, steady(test)
            case "if", [test, u, v]:
                cases = [
                    implies(c, all_of(*visit(w)[1]))
                    for c, w in ((test, u), (negation(test), v))
                    if visit(w)[1]
                ]
                return if_(test, visit(u)[0], visit(v)[0]), [*steady(test), *cases]
            case "sum" | "sum_over", [_, _, *rest] if OO not in rest and not any(r.mentions(x) for r in rest):
                body, i = opened(term, [x])
                slope, each = visit(body)
                inside = member(i, rest[0]) if len(rest) == 1 else within(i, *rest)
                ends = [finite(rest[0])] if len(rest) == 1 else [integer(end) for end in rest]
                return apply(term.op, slope, i, *rest), [
                    *ends,
                    *([forall(i, implies(inside, all_of(*each)))] if each else []),
                ]
            case "derivative", [_, _, point]:
                body, y = opened(term, [x])
                slope, conditions = differentiate(body, y)
                if not any(part.op == "differentiable" for part in subterms(*conditions)):
                    # The conditions go on holding near x, since the terms in them are continuous there.
                    there = [substitute(part, {y: point}) for part in (body, slope, *conditions)]
                    return visit(there[1])[0], [
                        *visit(point)[1],
                        *visit(there[0])[1],
                        *there[2:],
                        *visit(there[1])[1],
                    ]
                return composed(term, 2)
            case "app", [function, *arguments]:
                k = next(k for k, arg in enumerate(term.args) if arg.mentions(x))
                require(
                    k and parts(function(*arguments[: k - 1]).sort)[0] == "real", "no derivative for an index"
                )
                return composed(term, k)
        require(term.op not in BINDERS, f"no derivative for {term.op}")
        require(all(arg.sort in NUMBERS for arg in term.args), f"no derivative for {term.op}")
        inner = [condition for arg in term.args for condition in visit(arg)[1]]
        return _slope(term, [visit(arg)[0] for arg in term.args]), [*inner, *_own_conditions(term)]

    def steady(test: Term) -> list[Term]:
        """Conditions for a test to have one answer near x."""
        if not test.mentions(x) or test.op in CONNECTIVES:
            return [c for arg in test.args for c in steady(arg)] if test.mentions(x) else []
        require(test.op in RELATIONS and test.args[0].sort in NUMBERS, "no derivative across this test")
        return [*visit(test.args[0])[1], *visit(test.args[1])[1], ne(*test.args)]

    def composed(term: Term, position: int) -> tuple[Term, list[Term]]:
        """The chain rule, for a term that depends on x through one argument."""
        inner, y = term.args[position], fresh("y", "real", [term])
        outer = term.with_args((*term.args[:position], y, *term.args[position + 1 :]))
        require(not outer.mentions(x), "no derivative for a function of several varying arguments")
        slope, conditions = visit(inner)
        return apply("derivative", outer, y, inner) * slope, [
            *conditions,
            apply("differentiable", outer, y, inner),
        ]

    slope, conditions = visit(f)
    return slope, list(dict.fromkeys(conditions))


def _varying(f: Term, x: Term) -> list[Term]:
    return [term for term in subterms(f, under_binders=False) if term.mentions(x)]
