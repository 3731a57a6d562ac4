"""Conjunctions of literals, with the constant 0 among them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import and_

import numpy as np
import z3
from hypothesis import strategies as st

from pacproof.classes.base import agrees, generators
from pacproof.classes.boolean import BooleanFormulas, Dnf, negation_rates, random_term
from pacproof.classes.exact.cube import BooleanEncoding, satisfies, switches, where_true
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    all_but_one,
    combinations_of,
)
from pacproof.classes.exact.solving import Expr
from pacproof.learners import Array, conjunctions
from pacproof.runtime.budget import Budget


class Conjunctions(BooleanFormulas):
    name = "conjunctions"

    def __init__(self, dimensions: Sequence[int] = range(1, 11)) -> None:
        super().__init__(dimensions)

    def vc_dimension(self, n: int) -> int:
        return max(n, 2)  # on one variable, the two constants and two literals shatter both points

    def cardinality(self, n: int) -> int:
        return int(3**n + 1)

    def encoding(self, n: int) -> Encoding:
        return ConjunctionsEncoding(n)

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(conjunctions.learn(points, labels), points, labels)

    def targets(self) -> st.SearchStrategy[Dnf]:
        return st.builds(_conjunction, self._widths(), st.integers(0, 9), negation_rates, generators)


def _conjunction(n: int, kind: int, negated: float, rng: np.random.Generator) -> Dnf:
    lengths = (0, 0, 1, 2, 3, n // 2, n - 1, n, n)
    return {"n": n, "terms": [random_term(n, length, negated, rng) for length in lengths[kind : kind + 1]]}


class ConjunctionsEncoding(BooleanEncoding):
    """Of any literals: none at all is true everywhere, and a variable with its negation nowhere."""

    @property
    def title(self) -> str:
        return f"conjunctions of literals over {{0, 1}}^{self.dimension}"

    def concept(self, tag: str) -> Concept:
        return switches(tag, self.literals)

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.And([z3.Implies(concept[name], satisfies(x, point)) for name, x in self.literals.items()])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return " ∧ ".join(name for name, present in values.items() if present) or "true"

    def hard_labelings(self, size: int) -> list[int]:
        return all_but_one(size)

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        return {
            name: z3.And([z3.Implies(y, satisfies(literal, x)) for x, y in zip(points, labels, strict=True)])
            for name, literal in self.literals.items()
        }

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        everywhere = (1 << len(points)) - 1
        choices = ((everywhere, where_true(literal, points)) for literal in self.literals.values())
        return combinations_of(everywhere, choices, and_)
