"""A combination of given terms that seems to meet several demands, each under hypotheses of its own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pacproof.logic.term import ONE, Term, add, num
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Ratio, TooLarge
from pacproof.prover.numeric.fitting import beside, fitted, products
from pacproof.prover.numeric.floats import Approx
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import Abstraction

_REFINEMENTS = 4


@dataclass(frozen=True)
class Demand:
    """The combination of the `terms`, with coefficients made of the `scales`, is at most the `bound`."""

    view: Abstraction
    scales: Sequence[Term]
    terms: Sequence[Term]
    bound: Term

    def table(self) -> Approx:
        view = self.view
        view.points_for(*self.scales, *self.terms, self.bound)
        return beside(products(view.table(self.scales), view.table(self.terms)), view.table([self.bound]))

    def is_met(self, found: Sequence[tuple[Term, int]]) -> bool:
        return self.view.follows(add(*(c * self.terms[j] for c, j in found)) <= self.bound)


def combination(demands: Sequence[Demand], most: int) -> list[tuple[Term, int]] | None:
    """Coefficients, each with the position of its term. Points against one guess shape the next."""
    scales, terms = demands[0].scales, demands[0].terms
    prices = [1 + (c.size + term.size) / 20 for c in scales for term in terms]
    for _ in range(_REFINEMENTS):
        rows = [demand.view.points_for().rows for demand in demands]
        if (solution := fitted([demand.table() for demand in demands], prices, most)) is None:
            return None
        places = ((c, *divmod(column, len(terms))) for column, c in solution.items())
        found = [(num(c) if scales[i] is ONE else num(c) * scales[i], j) for c, i, j in places]
        if all(demand.is_met(found) for demand in demands):
            return found
        if rows == [demand.view.points_for().rows for demand in demands]:
            break
    return None


def bare(context: Context, coefficient: Term) -> Term:
    """Without its numerical factor."""
    with suppress(Stuck, TooLarge):
        ratio = context.normal(coefficient)
        if ratio.top.terms:
            return Ratio(ratio.top.scaled(1 / ratio.top.items[0][1]), ratio.bottom).term
    return ONE


def tidy(context: Context, term: Term) -> Term:
    with suppress(Stuck, TooLarge):
        return context.normal(term).term
    return term
