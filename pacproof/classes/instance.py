"""A target with a distribution of finite support, on which every error is an exact fraction."""

import hashlib
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pacproof.learners import Array

_LARGEST_TABLE = 2**17


@dataclass(frozen=True, eq=False)
class Instance:
    """Point i has probability `weights[i] / total`, and label 1 with probability `ones[i] / weights[i]`.

    `best` is the weight that the class's best concept gets wrong: 0 unless labels are noisy.
    Build one with `ConceptClass.instance`.
    """

    target: Any
    points: Array
    weights: Array
    ones: Array
    best: int = 0

    def __len__(self) -> int:
        return len(self.points)

    def __repr__(self) -> str:
        masses = ", ".join(f"{point}: {mass}" for point, mass in zip(self.points, self.masses, strict=True))
        return f"Instance(target={self.target!r}, mass={{{masses}}})"

    @cached_property
    def total(self) -> int:
        return int(self.weights.sum())

    @property
    def masses(self) -> list[Fraction]:
        return [Fraction(int(weight), self.total) for weight in self.weights]

    @property
    def dimension(self) -> int:
        return dimension_of(self.points)

    @property
    def likeliest(self) -> Array:
        """Each point's likelier label, which is the target's when there is no noise."""
        return np.asarray(2 * self.ones > self.weights, dtype=np.uint8)

    @cached_property
    def key(self) -> bytes:
        """Equal for instances that no learner can tell apart."""
        content = b"".join(array.tobytes() for array in (self.points, self.weights, self.ones))
        return hashlib.blake2b(content, digest_size=12).digest()

    def sample(self, size: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """An i.i.d. sample `X, y`."""
        outcomes = Sampler(self).draw(size, rng)
        return self.points[outcomes >> 1], (outcomes & 1).astype(np.int64)

    def error(self, predictions: ArrayLike) -> Fraction:
        """The error of these labels for `points`, above the best concept's. A non-label is wrong."""
        labels = np.asarray(predictions)
        right = self.ones @ (labels == 1) + (self.weights - self.ones) @ (labels == 0)
        return Fraction(self.total - int(right) - self.best, self.total)


class Sampler:
    """Exact draws of outcomes: outcome 2i + y is point i with label y."""

    def __init__(self, instance: Instance) -> None:
        self._weights = np.column_stack([instance.weights - instance.ones, instance.ones]).ravel()
        self._ends, self._total = np.cumsum(self._weights), instance.total
        self._table: Array | None = None
        self._drawn = 0

    def draw(self, size: int, rng: np.random.Generator) -> Array:
        tickets = rng.integers(self._total, size=size)
        self._drawn += size
        # A look-up is several times as fast as a search, once there are enough to pay for the table.
        if self._table is None and self._total <= min(8 * self._drawn, _LARGEST_TABLE):
            self._table = np.repeat(np.arange(len(self._weights)), self._weights)
        return self._ends.searchsorted(tickets, "right") if self._table is None else self._table.take(tickets)


def dimension_of(points: Array) -> int:
    """The number of features; 1 for strings."""
    return int(points.shape[1]) if points.ndim == 2 else 1


def first_occurrences(points: Array) -> Array:
    """The index of each distinct point, in order."""
    rows = points.reshape(len(points), -1)
    order = np.lexsort(rows.T)  # stable, so each run of equal rows starts with the earliest
    ordered = rows[order]
    return np.sort(order[np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1))])
