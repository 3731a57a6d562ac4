"""Values of a variable from which to argue: the ends of its range, and where a derivative vanishes."""

from pacproof.logic.term import ZERO, Term, exp, ln
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge, monomial_term
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.context import Context


def zeros(context: Context, poly: Poly, x: Term) -> list[Term]:
    """Values of x, in normal form, at which the polynomial may vanish."""
    holders = [atom for atom in poly.atoms if atom.mentions(x)]
    parts = poly.in_powers_of(holders[0]) if len(holders) == 1 else {}
    if len(parts) == 2 and 0 in parts:
        degree = max(parts)
        power = holders[0] if degree == 1 else holders[0] ** degree
        guesses = meeting_points(power, Ratio(-parts[0], parts[degree]).term, x)
    else:
        guesses = meeting_points(holders[0], ZERO, x) if len(parts) == 1 else ()
    if len(holders) > 1 and any(atom.op == "exp" for atom in holders):
        return _through_logarithms(context, poly, x)
    found = []
    for guess in guesses:
        signs = context.points_for(guess).signs(guess)
        if (signs == signs).mean() > 0.5 if len(signs) else True:
            try:
                found.append(context.normal(guess).term)
            except Stuck:
                continue
    return found


def _through_logarithms(context: Context, poly: Poly, x: Term) -> list[Term]:
    """Two products of powers with one exponent are equal where their bases are."""
    powers = poly.grouped(lambda atom: atom.op == "exp" and atom.mentions(x))
    if len(powers) != 2:
        return []
    a, b = (c.term * monomial_term(monomial) for monomial, c in powers.items())
    try:
        moving = [part for part, _ in context.normal(ln(-a / b)).factors()[1] if part.mentions(x)]
        if len(moving) != 1 or any(atom.op != "ln" for atom in moving[0].atoms):
            return []
        bases = context.normal(exp(moving[0].term) - 1).top
    except (Stuck, TooLarge):
        return []
    return (
        [] if any(atom.op == "exp" and atom.mentions(x) for atom in bases.atoms) else zeros(context, bases, x)
    )


def ends(context: Context, x: Term, side: int) -> list[Term]:
    """Lower bounds on x if side is -1, upper bounds if it is 1; those that come closest to x first."""

    def find() -> list[Term]:
        known = [k for k in context.hypotheses.known if k.relation in (">", ">=") and k.poly.mentions(x)]
        candidates = dict.fromkeys(z for k in known for z in zeros(context, k.poly, x))
        bounds = [z for z in candidates if context.allows(x <= z if side > 0 else x >= z)]
        return [z for z in bounds if not any(_is_looser(context, z, other, side) for other in bounds)] + [
            z for z in bounds if any(_is_looser(context, z, other, side) for other in bounds)
        ]

    return context.collect(("ends", x, side), find)


def _is_looser(context: Context, bound: Term, other: Term, side: int) -> bool:
    return bound is not other and context.allows(bound >= other if side > 0 else bound <= other)
