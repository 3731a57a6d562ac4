"""When terms have values, and so what has to be shown of a problem."""

from functools import lru_cache

from pacproof.logic.build import probability
from pacproof.logic.problem import Problem
from pacproof.logic.signature import OPERATORS, in_scope
from pacproof.logic.term import BINDERS, Term, all_of, apply, eq, forall, implies, integer, negation
from pacproof.logic.traversal import fresh, substitute
from pacproof.logic.types import parts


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
    return list(_conditions(term))


@lru_cache(maxsize=16384)
def _conditions(term: Term) -> tuple[Term, ...]:
    if not term.args or term.op == "converges":
        return ()
    guarded = term.op in ("implies", "if")
    found: list[Term] = []
    for arg in term.args[:1] if guarded else term.args[2:] if term.op in BINDERS else term.args:
        found += _conditions(arg)
    return tuple(dict.fromkeys(found + (_guarded(*term.args) if guarded else _own_conditions(term))))


def _guarded(test: Term, *branches: Term) -> list[Term]:
    """A branch needs a value only where it is taken."""
    cases = zip((test, negation(test)), map(defined, branches), strict=False)
    return [implies(case, all_of(*inner)) for case, inner in cases if inner]


def _own_conditions(term: Term) -> list[Term]:
    if term.op == "app":
        sort, conditions = term.args[0].sort, []
        for arg in term.args[1:]:
            domain, sort = parts(sort)
            conditions += [integer(arg)] if domain == "int" != arg.sort else []
        return conditions
    needs = None if term.op in ("call", "named") else OPERATORS[term.op].needs
    own = needs(apply, *term.args) if needs else []
    if term.op not in BINDERS:
        return own
    # What speaks of the body's values, such as being summable, comes after they are known to exist.
    later = [condition for condition in own if condition.op in (*BINDERS, "converges")]
    return [*(condition for condition in own if condition not in later), *_of_body(term), *later]


def _of_body(binder: Term) -> list[Term]:
    body, bound, *rest = binder.args
    x = fresh(bound.name, bound.sort, [binder])
    body = substitute(body, {bound: x})
    if binder.op in ("exists", "set") and body.op == "and" and body.args:
        body = implies(body.args[0], all_of(*body.args[1:]))  # the first part is the variable's range
    if not (inner := defined(body)):
        return []
    if OPERATORS[binder.op].scope == "distribution":
        return [eq(probability(all_of(*inner), x, rest[0]), 1)]
    if OPERATORS[binder.op].scope == "point":
        return [substitute(condition, {x: rest[0]}) for condition in inner]
    guard = in_scope(apply, binder, x)
    return [forall(x, all_of(*inner) if guard is None else implies(guard, all_of(*inner)))]
