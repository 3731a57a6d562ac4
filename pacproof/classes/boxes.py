"""Closed axis-parallel boxes, with intervals as the one-dimensional case."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import and_, ge, le
from typing import Any

import numpy as np
import z3
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, Layout, Target, agrees, checked_dimensions, generators
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    all_but_one,
    combinations_of,
)
from pacproof.classes.exact.line import between, ends, first_that_holds, interval_texts, slabs
from pacproof.classes.exact.solving import Expr, real
from pacproof.classes.layouts.axes import LARGEST, Rescaling, axes, rounded, scattered, within_range
from pacproof.classes.layouts.boxes import SHAPES
from pacproof.learners import Array, rectangles
from pacproof.runtime.budget import Budget

_WIDTHS = st.sampled_from([2.0, 2.0, 10.0, 1000.0, 1000.0, 1.0, 0.0])
COUNTS = st.sampled_from([4, 8, 16, 40, 100, 300, 1000])


class Boxes(ConceptClass):
    """A target is `{"low": [...], "high": [...]}`. Two dimensions give rectangles."""

    name = "boxes"
    dtype = np.float64
    has_extreme_floats = True

    def __init__(self, dimensions: Sequence[int] = (2,)) -> None:
        self.dimensions = checked_dimensions(dimensions, self.most_features)

    def _corners(self, target: Target) -> Array:
        return np.array([target["low"], target["high"]], dtype=float)

    def _target(self, corners: Array) -> Target:
        return {"low": corners[0].tolist(), "high": corners[1].tolist()}

    def label(self, target: Target, X: Array) -> Array:
        low, high = self._corners(target)
        return np.asarray(((low <= X) & (high >= X)).all(axis=1), dtype=np.uint8)

    def describe(self, target: Target) -> str:
        return " x ".join(f"[{low!r}, {high!r}]" for low, high in self._corners(target).T.tolist())

    def vc_dimension(self, n: int) -> int:
        return 2 * n

    def encoding(self, n: int) -> Encoding:
        return BoxesEncoding(n)

    def admits(self, target: Target, points: Array) -> bool:
        shaped = points.shape[1:] == self._corners(target).shape[1:] and points.shape[1] in self.dimensions
        return shaped and bool(np.abs(points).max() <= LARGEST)

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(rectangles.learn(points, labels), points, labels)

    def distances(self, target: Target, points: Array) -> Array:
        low, high = self._corners(target)
        outside = np.maximum(low - points, points - high)
        beyond = np.linalg.norm(outside.clip(0), axis=1)
        return np.asarray(np.where(beyond > 0, beyond, -outside.max(axis=1)))

    def cleared(self, target: Target, points: Array, distance: float) -> Array:
        low, high = self._corners(target)
        inside = self.label(target, points)[:, None] == 1
        outward = np.where(
            points < low,
            np.minimum(points, low - distance),
            np.where(points > high, np.maximum(points, high + distance), points),
        )
        return np.asarray(np.where(inside, self._inward(points, low + distance, high - distance), outward))

    def _inward(self, points: Array, low: Array, high: Array) -> Array:
        return np.asarray(points.clip(low, high))

    def rescaled(self, target: Target, move: Rescaling) -> Target:
        return self._target(move(self._corners(target)))

    def targets(self) -> st.SearchStrategy[Target]:
        return self.layouts().map(lambda layout: layout[0])

    def points(self, target: Target) -> st.SearchStrategy[Array]:
        return generators.map(lambda rng: self.nearby(target, within_range(self._corners(target)), rng))

    def layouts(self) -> st.SearchStrategy[Layout]:
        def placed(n: int) -> st.SearchStrategy[Layout]:
            frames = axes.map(lambda axis: (axis,) * n) | st.tuples(*[axes] * n)
            extras = st.sampled_from([False, False, True])
            return st.builds(
                self._layout, st.sampled_from(SHAPES), _WIDTHS, COUNTS, frames, extras, generators
            )

        return st.one_of([placed(n) for n in self.dimensions])

    def _layout(
        self, shape: Any, width: float, count: int, frame: Any, extras: bool, rng: np.random.Generator
    ) -> Layout:
        n = len(frame)
        plain = np.vstack([np.zeros(n), np.full(n, width), shape(n, width, count, rng)])
        placed = np.column_stack(
            [axis.place(column, width) for axis, column in zip(frame, plain.T, strict=True)]
        )
        target, points = self._target(placed[:2]), placed[2:]
        if n > 1 and rng.random() < 0.08:
            constant = rng.integers(n)
            points[:, constant] = points[0, constant]
        if extras:
            more = self.nearby(target, points, rng)
            points = np.vstack([points, more[: rng.integers(1, 5)]])
        return target, points

    def nearby(self, target: Target, points: Array, rng: np.random.Generator) -> Array:
        """Points moved along one axis: onto a face, just off it, far away, or part of the way to another."""
        corners = within_range(self._corners(target))
        moved = points[rng.integers(len(points), size=8)]
        spread = np.ptp(points, axis=0)
        for point in moved:
            axis, side = rng.integers(len(point)), rng.integers(2)
            face, outward = corners[side, axis], 2.0 * side - 1
            unit = outward * (spread[axis] or 1.0)
            point[axis] = (
                face,
                np.nextafter(face, outward * np.inf),
                face + unit * 10.0 ** -rng.integers(0, 10),
                face - unit * 10.0 ** -rng.integers(1, 10),
                point[axis] + unit * 10.0 ** rng.choice([1, 2, 3, 6, 12]),
                (point[axis] + points[rng.integers(len(points)), axis]) / 2,
            )[rng.integers(6)]
        return within_range(moved)

    def crowd(self, target: Target, points: Array, count: int, rng: np.random.Generator) -> Array:
        return scattered(points, count, rng)

    def simpler(self, target: Target, points: Array) -> Iterator[Layout]:
        """The same order with small whole numbers, on every axis or on one; then fewer digits."""
        values = np.vstack([self._corners(target), points])
        ranks = np.column_stack([np.unique(column, return_inverse=True)[1] for column in values.T]) * 1.0
        variants = [ranks, ranks - ranks[0], ranks - ranks.max(axis=0)]
        variants += [
            np.where(np.arange(len(values.T)) == axis, ranks, values) for axis in range(len(values.T))
        ]
        variants += [rounded(values, digits) for digits in (1, 2, 4)]
        for variant in variants:
            yield self._target(variant[:2]), variant[2:]


class Intervals(Boxes):
    name = "intervals"
    most_features = 1

    def __init__(self) -> None:
        super().__init__((1,))

    def least_error(self, points: Array, zeros: Array, ones: Array) -> int:
        gains = np.append(0, np.cumsum((ones - zeros)[points[:, 0].argsort()]))
        return int(ones.sum() - (gains - np.minimum.accumulate(gains)).max())


@dataclass(frozen=True)
class BoxesEncoding(Encoding):
    """Axis-parallel boxes, the empty one included: intervals on the line, rectangles in the plane."""

    dimension: int
    order_only = True

    @property
    def title(self) -> str:
        names = {1: "intervals on the line", 2: "axis-parallel rectangles in the plane"}
        return names.get(self.dimension, f"axis-parallel boxes in R^{self.dimension}")

    def concept(self, tag: str) -> Concept:
        return ends(tag, self.dimension)

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.And([between(concept, axis, x) for axis, x in enumerate(point, 1)])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        sides = interval_texts(values)
        return " × ".join(sides) if len(sides) == self.dimension else "empty"

    def arranged(self, points: Sequence[Sequence[Expr]]) -> list[Expr]:
        """Number first the two ends of the first axis, then those of the second, and so on."""
        return [
            z3.Or([beyond(early[axis], late[axis]) for early in points[: 2 * axis + 2]])
            for axis in range(self.dimension)
            for late in points[2 * axis + 2 :]
            for beyond in (le, ge)
        ]

    def guesses(self, size: int) -> Iterable[Sequence[Point]]:
        """The centres of the faces of a cube."""
        axes = range(self.dimension)
        faces = [
            tuple(Fraction(end if axis == moved else 1) for axis in axes) for moved in axes for end in (0, 2)
        ]
        return [faces[:size]] if size <= len(faces) else []

    def hard_labelings(self, size: int) -> list[int]:
        return all_but_one(size)

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        box = {}
        for axis in range(self.dimension):
            rising = sorted(zip(points, labels, strict=True), key=lambda pair: pair[0][axis].as_fraction())
            box[f"low{axis + 1}"] = first_that_holds([(label, x[axis]) for x, label in rising], real(1))
            box[f"high{axis + 1}"] = first_that_holds(
                [(label, x[axis]) for x, label in reversed(rising)], real(0)
            )
        return box

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return combinations_of(-1, (slabs(points, axis) for axis in range(self.dimension)), and_)
