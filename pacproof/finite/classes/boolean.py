"""Classes over {0, 1}^n."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from operator import and_, or_
from random import Random
from typing import TypeAlias

import z3

from pacproof.finite.classes.base import (
    Concept,
    ConceptClass,
    Point,
    all_but_one,
    combinations_of,
    require_few_enough,
)
from pacproof.finite.solving import Expr
from pacproof.finite.table import labels_of, mask_of
from pacproof.runtime.budget import Budget

# A conjunction of literals, each an axis and the value that it asks for.
Monomial: TypeAlias = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class BooleanClass(ConceptClass):
    """Points and parameters are Z3 Booleans."""

    dimension: int
    symmetric_axes = True

    def point(self, tag: str) -> list[Expr]:
        return [z3.Bool(f"{tag}.{axis}") for axis in range(self.dimension)]

    def constant(self, point: Point) -> list[Expr]:
        return [z3.BoolVal(bool(x)) for x in point]

    def random_points(self, chance: Random, count: int, reach: int) -> list[Point]:
        corners = chance.sample(range(1 << self.dimension), min(count, 1 << self.dimension))
        return [tuple(map(Fraction, labels_of(corner, self.dimension))) for corner in corners]

    @cached_property
    def literals(self) -> dict[str, Monomial]:
        return self.monomials(1)

    def monomials(self, longest: int) -> dict[str, Monomial]:
        """By name, those of 1 to `longest` literals on different variables."""
        found = (
            tuple(zip(axes, values, strict=True))
            for length in range(1, longest + 1)
            for axes in combinations(range(self.dimension), length)
            for values in product((1, 0), repeat=length)
        )
        return {" ∧ ".join(f"{'' if on else '¬'}x{axis + 1}" for axis, on in term): term for term in found}


def _holds(monomial: Monomial, point: Sequence[Expr]) -> Expr:
    return z3.And([point[axis] if on else z3.Not(point[axis]) for axis, on in monomial])


def _where(monomial: Monomial, points: Sequence[Point]) -> int:
    return mask_of(all(x[axis] == on for axis, on in monomial) for x in points)


def _switches(tag: str, names: Iterable[str]) -> Concept:
    return {name: z3.Bool(f"{tag}.{name}") for name in names}


class Conjunctions(BooleanClass):
    """Of any literals: none at all is true everywhere, and a variable with its negation nowhere."""

    @property
    def title(self) -> str:
        return f"conjunctions of literals over {{0, 1}}^{self.dimension}"

    def concept(self, tag: str) -> Concept:
        return _switches(tag, self.literals)

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.And([z3.Implies(concept[name], _holds(x, point)) for name, x in self.literals.items()])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return " ∧ ".join(name for name, present in values.items() if present) or "true"

    def hard_labelings(self, size: int) -> list[int]:
        return all_but_one(size)

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        return {
            name: z3.And([z3.Implies(y, _holds(literal, x)) for x, y in zip(points, labels, strict=True)])
            for name, literal in self.literals.items()
        }

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        everywhere = (1 << len(points)) - 1
        choices = ((everywhere, _where(literal, points)) for literal in self.literals.values())
        return combinations_of(everywhere, choices, and_)


@dataclass(frozen=True)
class KDnf(BooleanClass):
    """Disjunctions, the empty one included, of terms with 1 to k literals."""

    k: int

    @property
    def title(self) -> str:
        return f"{self.k}-DNF over {{0, 1}}^{self.dimension}"

    @cached_property
    def terms(self) -> dict[str, Monomial]:
        return self.monomials(self.k)

    def concept(self, tag: str) -> Concept:
        return _switches(tag, self.terms)

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.Or([z3.And(concept[name], _holds(term, point)) for name, term in self.terms.items()])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        present = [f"({name})" if "∧" in name else name for name, used in values.items() if used]
        return " ∨ ".join(present) or "false"

    def hard_labelings(self, size: int) -> list[int]:
        return [1 << point for point in range(size)]

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        return {
            name: z3.And([z3.Implies(_holds(term, x), y) for x, y in zip(points, labels, strict=True)])
            for name, term in self.terms.items()
        }

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return combinations_of(0, ((0, _where(term, points)) for term in self.terms.values()), or_)


class DecisionLists(BooleanClass):
    """Lists of rules "if this literal holds, answer this", and a default.

    No variable need be tested twice, so n rules are enough. A rule here tests any of several literals,
    which is the same as several rules in a row.
    """

    @property
    def title(self) -> str:
        return f"decision lists over {{0, 1}}^{self.dimension}"

    def concept(self, tag: str) -> Concept:
        names = (f"{rule}:{part}" for rule in range(self.dimension) for part in (*self.literals, "answer"))
        return _switches(tag, (*names, "default"))

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        answer, holds = concept["default"], {name: _holds(x, point) for name, x in self.literals.items()}
        for rule in reversed(range(self.dimension)):
            fires = z3.Or([z3.And(concept[f"{rule}:{name}"], holds[name]) for name in holds])
            answer = z3.If(fires, concept[f"{rule}:answer"], answer)
        return answer

    def describe(self, values: Mapping[str, Fraction]) -> str:
        answers: dict[str, Fraction] = {}
        for rule, name in product(range(self.dimension), self.literals):
            if values[f"{rule}:{name}"]:
                answers.setdefault(name, values[f"{rule}:answer"])
        return "".join(f"if {x} then {y} else " for x, y in answers.items()) + str(values["default"])

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        tests = [_where(literal, points) for literal in self.literals.values()]
        found = {0, (1 << len(points)) - 1}
        for _ in range(self.dimension):  # put one more rule in front
            found |= {new for rest in found for test in tests for new in (rest | test, rest & ~test)}
            require_few_enough(len(found))
        return found
