"""What the encodings of classes over {0, 1}^n share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from random import Random
from typing import TypeAlias

import z3

from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    labels_of,
    mask_of,
)
from pacproof.classes.exact.solving import Expr

# A conjunction of literals, each an axis and the value that it asks for.
Monomial: TypeAlias = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class BooleanEncoding(Encoding):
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


def satisfies(monomial: Monomial, point: Sequence[Expr]) -> Expr:
    return z3.And([point[axis] if on else z3.Not(point[axis]) for axis, on in monomial])


def where_true(monomial: Monomial, points: Sequence[Point]) -> int:
    return mask_of(all(x[axis] == on for axis, on in monomial) for x in points)


def switches(tag: str, names: Iterable[str]) -> Concept:
    return {name: z3.Bool(f"{tag}.{name}") for name in names}
