"""Derivatives, with the conditions under which they are derivatives."""

from pacproof.kernel.certificate import Rejected
from pacproof.logic.term import ONE, ZERO, Term, add, is_whole, ln, mul, ne
from pacproof.logic.traversal import subterms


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
    conditions = []
    for term in _varying(f, x):
        if term.op == "div":
            conditions.append(ne(term.args[1], 0))
        elif term.op == "ln":
            conditions.append(term.args[0] > 0)
        elif term.op == "pow":
            base, exponent = term.args
            if not is_whole(exponent):
                is_root = exponent.op == "num" and exponent.value > 0
                conditions.append(base >= 0 if at_end and is_root else base > 0)
            elif exponent.value < 0:
                conditions.append(ne(base, 0))
    return list(dict.fromkeys(conditions))


def _varying(f: Term, x: Term) -> list[Term]:
    return [term for term in subterms(f, under_binders=False) if term.mentions(x)]
