"""Disjunctions of terms of at most k literals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb
from operator import or_

import numpy as np
import z3
from hypothesis import strategies as st

from pacproof.classes.base import agrees, generators
from pacproof.classes.boolean import BooleanFormulas, Dnf, negation_rates, random_term
from pacproof.classes.exact.cube import BooleanEncoding, Monomial, satisfies, switches, where_true
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    combinations_of,
)
from pacproof.classes.exact.solving import Expr
from pacproof.learners import Array, k_dnf
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError


class KDnf(BooleanFormulas):
    name = "k-dnf"

    def __init__(self, dimensions: Sequence[int] = range(1, 7), k: int = 2) -> None:
        if type(k) is not int or not 1 <= k <= 4:
            raise InputError(f"k must be an integer from 1 to 4, not {k!r}")
        super().__init__(dimensions)
        self.k = k

    def vc_dimension(self, n: int) -> int:
        """A bound. A short term is a union of full-length ones, so each concept is a set of those."""
        k = min(self.k, n)
        return int(min(2**n, comb(n, k) * 2**k))

    def cardinality(self, n: int) -> int:
        return int(2 ** self.vc_dimension(n))

    def encoding(self, n: int) -> Encoding:
        return KDnfEncoding(n, self.k)

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(k_dnf.learn(points, labels, self.k), points, labels)

    def targets(self) -> st.SearchStrategy[Dnf]:
        counts = st.sampled_from([1, 0, 2, 3, 4, 6, 10, 20, 60])
        short_rates = st.sampled_from([0.0, 0.0, 0.3, 1.0])
        return st.builds(self._formula, self._widths(), counts, short_rates, negation_rates, generators)

    def _formula(self, n: int, count: int, short: float, negated: float, rng: np.random.Generator) -> Dnf:
        # With one sign for each variable, many terms can stand together without covering the whole cube.
        signs = np.sign(random_term(n, n, negated, rng)) if count > 4 or rng.random() < 0.3 else None
        terms = set()
        for _ in range(count):
            length = int(rng.integers(1, max(2, self.k))) if rng.random() < short else self.k
            term = random_term(n, length, negated, rng)
            terms.add(tuple(term if signs is None else (abs(i) * int(signs[abs(i) - 1]) for i in term)))
        return {"n": n, "terms": [list(term) for term in sorted(terms)]}


@dataclass(frozen=True)
class KDnfEncoding(BooleanEncoding):
    """Disjunctions, the empty one included, of terms with 1 to k literals."""

    k: int

    @property
    def title(self) -> str:
        return f"{self.k}-DNF over {{0, 1}}^{self.dimension}"

    @cached_property
    def terms(self) -> dict[str, Monomial]:
        return self.monomials(self.k)

    def concept(self, tag: str) -> Concept:
        return switches(tag, self.terms)

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.Or([z3.And(concept[name], satisfies(term, point)) for name, term in self.terms.items()])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        present = [f"({name})" if "∧" in name else name for name, used in values.items() if used]
        return " ∨ ".join(present) or "false"

    def hard_labelings(self, size: int) -> list[int]:
        return [1 << point for point in range(size)]

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        return {
            name: z3.And([z3.Implies(satisfies(term, x), y) for x, y in zip(points, labels, strict=True)])
            for name, term in self.terms.items()
        }

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return combinations_of(0, ((0, where_true(term, points)) for term in self.terms.values()), or_)
