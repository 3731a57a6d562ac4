"""Guesses from SymPy. Each is proved term by term before it is used."""

from functools import lru_cache

from pacproof.logic.term import Term, fresh_var
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover.work import charge

_INDEX = fresh_var("i", "int")
_LARGEST = 40
_PRICE = 15_000


def antidifference(body: Term, k: Term) -> Term | None:
    """G with G(k + 1) - G(k) = body, by Gosper's algorithm."""
    charge(_PRICE if _is_plain(substitute(body, {k: _INDEX}), {"factorial", "binom"}) else 0)
    found = _gosper(substitute(body, {k: _INDEX}))
    return found and substitute(found, {_INDEX: k})


def antiderivative(body: Term, k: Term) -> Term | None:
    charge(_PRICE if _is_plain(substitute(body, {k: _INDEX}), {"exp", "ln"}) else 0)
    found = _integral(substitute(body, {k: _INDEX}))
    return found and substitute(found, {_INDEX: k})


def _is_plain(body: Term, allowed: set[str]) -> bool:
    varying = [part for part in subterms(body) if part.mentions(_INDEX)]
    return len(varying) < _LARGEST and all(
        p.op in allowed or p.op in ("var", "add", "mul", "neg", "div", "pow") for p in varying
    )


@lru_cache(maxsize=256)
def _gosper(body: Term) -> Term | None:
    roots = any(
        p.op == "pow" and p.args[0].mentions(_INDEX) and p.args[1].sort != "int" for p in subterms(body)
    )
    if roots or not _is_plain(body, {"factorial", "binom"}):
        return None
    from sympy.concrete.gosper import gosper_term
    from sympy.polys.polyerrors import BasePolynomialError

    from pacproof.prover.sums.sympy_bridge import Bridge, Untranslatable

    bridge = Bridge(_INDEX)
    try:
        summand = bridge.to_sympy(body)
        ratio = gosper_term(summand, bridge.symbol)
        return None if ratio is None else bridge.from_sympy((ratio * summand).factor())
    except (Untranslatable, BasePolynomialError, NotImplementedError):
        return None


@lru_cache(maxsize=256)
def _integral(body: Term) -> Term | None:
    if not _is_plain(body, {"exp", "ln"}) or any(p.op == "exp" and p.depth > 3 for p in subterms(body)):
        return None
    from sympy.integrals.manualintegrate import manualintegrate
    from sympy.polys.polyerrors import BasePolynomialError

    from pacproof.prover.sums.sympy_bridge import Bridge, Untranslatable

    bridge = Bridge(_INDEX)
    try:
        integral = manualintegrate(bridge.to_sympy(body).powsimp(), bridge.symbol)
        return bridge.from_sympy(
            integral.replace(lambda part: part.is_Piecewise, lambda part: part.args[0][0])
        )
    except (Untranslatable, BasePolynomialError, NotImplementedError):
        return None
