"""The term of a sum, taken apart: coefficient * rate^k * the rest."""

from dataclasses import dataclass

from pacproof.logic.term import ONE, Term, exp
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.search.combining import product
from pacproof.prover.search.context import Context


@dataclass(frozen=True)
class Shape:
    coefficient: Ratio  # free of the index
    varying: Ratio  # rate^k * rest
    rate: Term
    rest: Ratio

    def top_of_binomial(self, k: Term) -> Term | None:
        """n, if the term has the factor binom(n, k)."""
        atoms = self.rest.top.atoms if len(self.rest.top) == 1 else []
        return next(
            (a.args[0] for a in atoms if a.op == "binom" and a.args[1] is k and not a.args[0].mentions(k)),
            None,
        )


def shape_of(inner: Context, term: Term, k: Term) -> Shape:
    constant, factors = inner.normal(term).factors()
    coefficient, varying, rest = (
        Ratio(Poly.constant(constant)),
        Ratio(Poly.constant(1)),
        Ratio(Poly.constant(1)),
    )
    rates = []
    for part, power in factors:
        if not part.mentions(k):
            coefficient *= Ratio(part) ** power
            continue
        varying *= Ratio(part) ** power
        if rate := _rate(inner, part.term, k):
            rates.append((rate, power))
        else:
            rest *= Ratio(part) ** power
    return Shape(coefficient, varying, inner.normal(product(1, rates)).term if rates else ONE, rest)


def _rate(inner: Context, atom: Term, k: Term) -> Term | None:
    if atom.op == "pow" and atom.args[1] is k and not atom.args[0].mentions(k):
        return atom.args[0]
    if atom.op == "exp":
        exponent = inner.normal(atom.args[0]) * Ratio(Poly.of(k)) ** -1
        return None if exponent.term.mentions(k) else exp(exponent.term)
    return None
