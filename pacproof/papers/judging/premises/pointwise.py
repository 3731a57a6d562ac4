"""The sign of an unknown function, at just the points where it is taken."""

from pacproof.logic.relations import DESCENDING, ORDERS
from pacproof.logic.roles import Role
from pacproof.logic.term import ONE, ZERO, Term
from pacproof.logic.traversal import substitute, subterms


def with_signs_at_hand(givens: tuple[Term, ...], claim: Term) -> tuple[Term, ...]:
    """Givens that have a model just if these have.

    A function that is bounded at all reals or vectors has to be sampled as a formula, and few formulas are
    counterexamples. If nothing else is said of it in general, a table will do, with any fit value elsewhere.
    """
    bounds = {given: call for given in givens if (call := _bounded_call(given)) is not None}
    if not bounds:
        return givens
    calls = [p for p in subterms(claim, *(given for given in givens if given not in bounds)) if p.op == "app"]
    whole = {x for p in subterms(claim, *givens) for x in p.args[p.op == "app" :] if x.op == "var"}
    found: list[Term] = []
    for given in givens:
        call = bounds.get(given)
        own = [other for other in calls if call is not None and other.args[0] is call.args[0]]
        if call is None or call.args[0] in whole or any(_is_open(other, call) for other in own):
            found.append(given)
        else:
            found += (substitute(_body(given), {call: other}) for other in own)
    return tuple(dict.fromkeys(found))


def _is_open(call: Term, like: Term) -> bool:
    return Role.BOUND in call.roles or call.sort != like.sort


def _body(formula: Term) -> Term:
    return _body(formula.args[0]) if formula.op == "forall" else formula


def _bounded_call(formula: Term) -> Term | None:
    """The f(u, v) of "f(u, v) > 0 for all u and v", or of "< 1", where u or v is a real or a vector."""
    body = _body(formula)
    if body is formula or body.op not in ORDERS or (call := body.args[0]).op != "app":
        return None
    is_custom = body.args[1] is (ZERO if body.op in DESCENDING else ONE)
    is_general = all(x.op == "var" and x.role is Role.BOUND for x in call.args[1:])
    is_wide = any(x.sort in ("real", "vector") for x in call.args[1:])
    return call if is_custom and is_general and is_wide else None
