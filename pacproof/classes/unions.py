"""Unions of closed intervals on the line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import or_
from typing import TypeAlias

import numpy as np
import z3
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, generators
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    combinations_of,
    mask_of,
)
from pacproof.classes.exact.line import between, ends, first_that_holds, interval_texts, slabs
from pacproof.classes.exact.solving import Expr
from pacproof.classes.layouts.axes import Rescaling
from pacproof.learners import Array
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError

Pieces: TypeAlias = list[list[float]]


class Unions(ConceptClass):
    """A target is a list of at most k intervals, each `[low, high]`."""

    name = "unions"
    dtype = np.float64
    dimensions = (1,)
    most_features = 1

    def __init__(self, k: int = 2) -> None:
        if type(k) is not int or not 1 <= k <= 16:
            raise InputError(f"k must be an integer from 1 to 16, not {k!r}")
        self.k = k

    def targets(self) -> st.SearchStrategy[Pieces]:
        def intervals(count: int, rng: np.random.Generator) -> Pieces:
            return np.sort(rng.integers(-100, 101, 2 * count) / 10).reshape(-1, 2).tolist()

        return st.builds(intervals, st.sampled_from([1, self.k, self.k, *range(self.k)]), generators)

    def points(self, target: Pieces) -> st.SearchStrategy[Array]:
        def spread(count: int, rng: np.random.Generator) -> Array:
            anywhere = rng.uniform(-11, 11, (count, 1)).round(3)
            return np.vstack([self.nearby(target, anywhere, rng)[: rng.integers(9)], anywhere])

        return st.builds(spread, st.sampled_from([1, 4, 16, 100, 1000]), generators)

    def nearby(self, target: Pieces, points: Array, rng: np.random.Generator) -> Array:
        """On the ends, or just beside them."""
        near = np.ravel(target) if target else points[:, 0]
        return np.asarray(
            (rng.choice(near, (8, 1)) + rng.choice([0, 0, 0.001, -0.001, 0.1, -0.1], (8, 1))).round(3)
        )

    def label(self, target: Pieces, X: Array) -> Array:
        low, high = np.reshape(target, (-1, 2)).T
        return np.asarray(((low <= X) & (high >= X)).any(axis=1))

    def distances(self, target: Pieces, points: Array) -> Array:
        return np.asarray(np.abs(points - np.ravel(target)).min(axis=1, initial=np.inf))

    def rescaled(self, target: Pieces, move: Rescaling) -> Pieces:
        return move(np.reshape(target, (-1, 1))).reshape(-1, 2).tolist()

    def describe(self, target: Pieces) -> str:
        return " ∪ ".join(map(str, target)) or "empty"

    def vc_dimension(self, n: int) -> int:
        return 2 * self.k

    def realizes(self, points: Array, labels: Array) -> bool:
        ordered = labels[np.lexsort((labels, points[:, 0]))].astype(int)
        clash = np.isin(points[labels == 0], points[labels == 1]).any()
        return not clash and int((np.diff(ordered, prepend=0) == 1).sum()) <= self.k

    def encoding(self, n: int) -> Encoding:
        return UnionsEncoding(self.k)


@dataclass(frozen=True)
class UnionsEncoding(Encoding):
    """Unions of at most `count` intervals."""

    count: int
    dimension = 1
    order_only = True

    @property
    def title(self) -> str:
        return f"unions of {self.count} interval{'s' * (self.count > 1)} on the line"

    def concept(self, tag: str) -> Concept:
        return ends(tag, self.count)

    def allows(self, concept: Concept) -> Expr:
        # Any union can be written from left to right, which spares Z3 every other order.
        return z3.And(
            [concept[f"high{i}"] <= concept[f"low{i + 1}"] for i in range(1, self.count)]
            + [concept[f"low{i}"] <= concept[f"low{i + 1}"] for i in range(1, self.count)]
        )

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.Or([between(concept, i, point[0]) for i in range(1, self.count + 1)])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return " ∪ ".join(interval_texts(values)) or "empty"

    def guesses(self, size: int) -> Iterable[Sequence[Point]]:
        return [[(Fraction(x),) for x in range(size)]]

    def hard_labelings(self, size: int) -> list[int]:
        return [mask_of(i % 2 == 0 for i in range(size))]

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        """An interval for each pair of neighbours, which is enough for 2 * count points."""
        union = {}
        for i in range(self.count):
            pair = [(label, x[0]) for x, label in zip(points, labels, strict=True)][2 * i : 2 * i + 2]
            near = pair[0][1] if pair else points[-1][0] + 1
            union[f"low{i + 1}"] = first_that_holds(pair, near)
            union[f"high{i + 1}"] = first_that_holds(pair[::-1], near - 1)
        return union

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return combinations_of(0, [slabs(points, 0)] * self.count, or_)
