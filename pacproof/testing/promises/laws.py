"""Distributions of one number."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from pacproof.learners import Array

_TOTAL = 10**9
_SHOWN = 6


@dataclass(frozen=True)
class Law:
    """Rising `values` with whole `weights`. Without weights, uniform between its two values."""

    values: tuple[float, ...]
    weights: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        count = len(self.weights) or 2
        if (
            len(self.values) != count
            or min(self.weights, default=1) < 1
            or sorted(self.values) != list(self.values)
        ):
            raise ValueError("a law needs rising values, each with a positive weight")

    @staticmethod
    def of(values: ArrayLike, shares: ArrayLike) -> "Law":
        distinct, which = np.unique(np.asarray(values, dtype=float) + 0.0, return_inverse=True)
        mass = np.bincount(which, np.asarray(shares, dtype=float))
        whole = (mass == np.rint(mass)).all() and mass.sum() <= _TOTAL
        weights = np.rint(mass if whole else mass * (_TOTAL / mass.sum())).astype(np.int64)
        kept = weights > 0
        return Law(tuple(distinct[kept].tolist()), tuple((weights[kept] // np.gcd.reduce(weights)).tolist()))

    @staticmethod
    def coin(p: float, low: float = 0.0, high: float = 1.0) -> "Law":
        p = min(max(p, 0.0), 1.0)
        return Law.of([low, high], [1 - p, p])

    @cached_property
    def points(self) -> Array:
        return np.array(self.values)

    @cached_property
    def shares(self) -> Array:
        return np.asarray(np.array(self.weights or (1, 1)) / (sum(self.weights) or 2))

    @cached_property
    def mean(self) -> float:
        return math.fsum(self.points * self.shares)

    @cached_property
    def _below(self) -> Array:
        """The mass of the first 0, 1, 2, ... values."""
        return np.asarray(np.append(0, np.cumsum(self.weights)) / sum(self.weights))

    def quantiles(self, levels: Array) -> Array:
        if not self.weights:
            return np.asarray(self.values[0] + levels * (self.values[1] - self.values[0]))
        if len(self.values) == 2:
            return np.asarray(self.points.take((levels >= self.shares[0]).view(np.uint8)))
        return self.points.take(self._below[1:-1].searchsorted(levels, "right"))

    def draw(self, count: int, rng: Generator) -> Array:
        return np.full(count, self.values[0]) if len(self.values) == 1 else self.quantiles(rng.random(count))

    def above(self, threshold: float) -> float:
        """The probability of a greater value."""
        if not self.weights:
            return min(1.0, max(0.0, (self.values[1] - threshold) / (self.values[1] - self.values[0])))
        return float(1 - self._below[self.points.searchsorted(threshold, "right")])

    def __str__(self) -> str:
        if not self.weights:
            return f"uniform on [{self.values[0]!r}, {self.values[1]!r}]"
        if len(self.values) == 1:
            return f"always {self.values[0]!r}"
        if len(self.values) > _SHOWN:
            return f"{len(self.values)} values from {self.values[0]!r} to {self.values[-1]!r}"
        total = sum(self.weights)
        masses = [
            Fraction(weight, total) if _TOTAL % total and total < 1000 else f"{weight / total:.9g}"
            for weight in self.weights
        ]
        return ", ".join(f"P({value!r}) = {mass}" for value, mass in zip(self.values, masses, strict=True))

    @property
    def complexity(self) -> int:
        return 8 * len(self.values) + len(repr((self.values, self.weights)))
