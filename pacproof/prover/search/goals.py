"""The goal that tactics work on, and the moves that they offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pacproof.logic.term import Term
from pacproof.logic.traversal import variables
from pacproof.prover.facts import Fact
from pacproof.prover.normal.polynomials import Poly
from pacproof.prover.numeric.floats import Points
from pacproof.prover.search.combining import by_cases, conclude
from pacproof.prover.search.context import Context


@dataclass(frozen=True)
class Move:
    """`run` gets the effort that is left after paying `cost`."""

    cost: int
    run: Callable[[int], Fact | None]


@dataclass(frozen=True)
class Goal:
    """A polynomial in atoms is positive (if `strict`), or is not negative."""

    context: Context
    poly: Poly
    strict: bool

    @property
    def term(self) -> Term:
        return self.poly.term

    @property
    def formula(self) -> Term:
        return self.like(self.term)

    @cached_property
    def variables(self) -> list[Term]:
        return variables(*self.poly.atoms)

    @property
    def points(self) -> Points:
        return self.context.points_for(self.term)

    def like(self, term: Term) -> Term:
        return term > 0 if self.strict else term >= 0

    def conclude(self, skeleton: Term, *known: Fact, leaves: tuple[Term, ...] = ()) -> Fact | None:
        return conclude(self.context, self.formula, skeleton, *known, leaves=leaves)

    def split(self, cost: int, *cases: Term, cover: tuple[Fact, ...] = ()) -> Move:
        return Move(cost, lambda effort: by_cases(self.context, self.formula, cases, effort, *cover))


def transcendental(poly: Poly, x: Term | None = None) -> list[Term]:
    """The atoms that vary, with x if it is given, and are not plain variables."""
    return [a for a in poly.atoms if a.op != "var" and (a.free if x is None else a.mentions(x))]
