"""Values of a variable at which the two sides of a comparison meet. They are guesses, not solutions."""

from functools import lru_cache

from pacproof.logic import term as t
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import ONE, ZERO, Term
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS

# Each abs and each even power doubles the preimages.
_MOST_BRANCHES = 16


def comparisons(formula: Term) -> list[Term]:
    return [part for part in subterms(formula, under_binders=False) if part.op in RELATIONS]


@lru_cache(maxsize=2048)
def meeting_points(left: Term, right: Term, x: Term) -> tuple[Term, ...]:
    if left.sort not in NUMBERS:
        return ()
    if left.mentions(x) and right.mentions(x):
        left, right = left - right, ZERO
    elif right.mentions(x):
        left, right = right, left
    return tuple(_invert(left, [right], x)) if left.mentions(x) else ()


def _invert(term: Term, targets: list[Term], x: Term) -> list[Term]:
    """Values of x that make the term equal one of the targets."""
    if term is x or not targets:
        return targets
    holders = [k for k, arg in enumerate(term.args) if arg.mentions(x)]
    if term.op in ("min", "max") or (term.op == "mul" and targets == [ZERO]):
        return [point for k in holders for point in _invert(term.args[k], targets, x)]
    if len(holders) > 1:
        return [point for target in targets for point in _as_if_linear(term, target, x)]
    k = holders[0]
    others = term.args[:k] + term.args[k + 1 :]
    inner = [preimage for target in targets for preimage in _preimages(term, k, others, target)]
    return _invert(term.args[k], inner[:_MOST_BRANCHES], x)


def _preimages(term: Term, position: int, others: tuple[Term, ...], y: Term) -> list[Term]:
    match term.op:
        case "add":
            return [-t.add(*others) if y is ZERO else y - t.add(*others)]
        case "mul":
            return [y / t.mul(*others)]
        case "neg":
            return [-y]
        case "div":
            return [others[0] / y] if position else [y if y is ZERO else y * others[0]]
        case "exp":
            return [t.ln(y)]
        case "ln":
            return [t.exp(y)]
        case "log2":
            return [2**y]
        case "sqrt":
            return [y**2]
        case "abs":
            return [y, -y]
        case "floor" | "ceil":
            return [y]
        case "pow" if position:
            return [t.ln(y) / t.ln(others[0])]
        case "pow":
            root = t.sqrt(y) if others[0] is t.num(2) else y ** (1 / others[0])
            return [root, -root] if t.is_whole(others[0]) and others[0].value % 2 == 0 else [root]
    return []


def _as_if_linear(term: Term, target: Term, x: Term) -> list[Term]:
    if term.op == "div":
        term, target = term.args[0] - target * term.args[1], ZERO
    if any(
        part.mentions(x) and part.op not in ("add", "mul", "neg", "div", "var") for part in subterms(term)
    ):
        return []
    at_one, at_two = substitute(term, {x: ONE}), substitute(term, {x: t.num(2)})
    return [1 + (target - at_one) / (at_two - at_one)]
