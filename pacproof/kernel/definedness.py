"""When terms have values, and so what has to be shown of a problem."""

from pacproof.logic.problem import Problem
from pacproof.logic.term import (
    OO,
    Term,
    all_of,
    any_of,
    converges,
    eq,
    forall,
    implies,
    integer,
    is_whole,
    ne,
    within,
)
from pacproof.logic.traversal import fresh, substitute, subterms


def obligation(problem: Problem) -> Term:
    """Each given is defined where the earlier ones hold, and where all hold the claim is defined and true."""
    formula = all_of(*defined(problem.claim), problem.claim)
    for given in reversed(problem.givens):
        formula = all_of(*defined(given), implies(given, formula))
    return formula


def as_premise(problem: Problem) -> Term:
    """What a cited or proved problem lets a later proof assume."""
    givens = [part for given in problem.givens for part in (*defined(given), given)]
    return implies(all_of(*givens), all_of(*defined(problem.claim), problem.claim))


def defined(term: Term) -> list[Term]:
    """Conditions that all hold exactly when the term has a value, inner terms first."""
    if term.op in ("and", "not", "converges"):
        parts = () if term.op == "converges" else term.args
        return list(dict.fromkeys(condition for part in parts for condition in defined(part)))
    if term.op == "implies":
        guard, inner = term.args[0], defined(term.args[1])
        return [*defined(guard), *([implies(guard, all_of(*inner))] if inner else [])]
    conditions = (c for part in subterms(term, under_binders=False) for c in _own_conditions(part))
    return list(dict.fromkeys(conditions))


def _own_conditions(term: Term) -> list[Term]:
    args = term.args
    match term.op:
        case "div":
            return [ne(args[1], 0)]
        case "ln" | "log2":
            return [args[0] > 0]
        case "sqrt":
            return [args[0] >= 0]
        case "pow":
            return _power_conditions(*args)
        case "factorial" | "binom":
            return [condition for arg in args for condition in (integer(arg), arg >= 0)]
        case "forall":
            inner = defined(args[0])
            return [forall(args[1], all_of(*inner))] if inner else []
        case "sum":
            return _sum_conditions(term)
    return []


def _power_conditions(x: Term, y: Term) -> list[Term]:
    if is_whole(y):
        return [] if y.value >= 0 else [ne(x, 0)]
    if y.op == "num":
        return [x >= 0 if y.value > 0 else x > 0]
    return [any_of(x > 0, all_of(eq(x, 0), y >= 0), all_of(x < 0, integer(y)))]


def _sum_conditions(term: Term) -> list[Term]:
    body, i, lo, hi = term.args
    k = fresh(i.name, "int", [term])
    inner = defined(substitute(body, {i: k}))
    each_term = [forall(k, implies(within(k, lo, hi), all_of(*inner)))] if inner else []
    return [integer(lo), *each_term, converges(term)] if hi is OO else [integer(lo), integer(hi), *each_term]
