"""Closed axis-parallel boxes, with intervals and thresholds as their one-dimensional kin."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.axes import LARGEST, Rescaling, axes, within_range
from pacproof.classes.base import ConceptClass, Layout, agrees, checked_dimensions, generators
from pacproof.classes.box_shapes import SHAPES
from pacproof.learners import Array, rectangles, thresholds

_WIDTHS = st.sampled_from([2.0, 2.0, 10.0, 1000.0, 1000.0, 1.0, 0.0])
COUNTS = st.sampled_from([4, 8, 16, 40, 100, 300, 1000])


class Boxes(ConceptClass):
    """A target is `{"low": [...], "high": [...]}`. Two dimensions give rectangles."""

    name = "boxes"
    dtype = np.float64
    has_extreme_floats = True

    def __init__(self, dimensions: Sequence[int] = (2,)) -> None:
        self.dimensions = checked_dimensions(dimensions, self.most_features)

    def _corners(self, target: Any) -> Array:
        return np.array([target["low"], target["high"]], dtype=float)

    def _target(self, corners: Array) -> Any:
        return {"low": corners[0].tolist(), "high": corners[1].tolist()}

    def label(self, target: Any, X: Array) -> Array:
        low, high = self._corners(target)
        return np.asarray(((low <= X) & (high >= X)).all(axis=1), dtype=np.uint8)

    def describe(self, target: Any) -> str:
        return " x ".join(f"[{low!r}, {high!r}]" for low, high in self._corners(target).T.tolist())

    def vc_dimension(self, n: int) -> int:
        return 2 * n

    def admits(self, target: Any, points: Array) -> bool:
        shaped = points.shape[1:] == self._corners(target).shape[1:] and points.shape[1] in self.dimensions
        return shaped and bool(np.abs(points).max() <= LARGEST)

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(rectangles.learn(points, labels), points, labels)

    def distances(self, target: Any, points: Array) -> Array:
        low, high = self._corners(target)
        outside = np.maximum(low - points, points - high)
        beyond = np.linalg.norm(outside.clip(0), axis=1)
        return np.asarray(np.where(beyond > 0, beyond, -outside.max(axis=1)))

    def rescaled(self, target: Any, move: Rescaling) -> Any:
        return self._target(move(self._corners(target)))

    def targets(self) -> st.SearchStrategy[Any]:
        return self.layouts().map(lambda layout: layout[0])

    def points(self, target: Any) -> st.SearchStrategy[Array]:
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

    def nearby(self, target: Any, points: Array, rng: np.random.Generator) -> Array:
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

    def crowd(self, target: Any, points: Array, count: int, rng: np.random.Generator) -> Array:
        return scattered(points, count, rng)

    def simpler(self, target: Any, points: Array) -> Iterator[Layout]:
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


class Thresholds(Intervals):
    """A target is `{"threshold": t}`, and gives 1 where x >= t."""

    name = "thresholds"

    def _corners(self, target: Any) -> Array:
        return np.full((2, 1), float(target["threshold"]))

    def _target(self, corners: Array) -> Any:
        return {"threshold": float(corners[0, 0])}

    def label(self, target: Any, X: Array) -> Array:
        return np.asarray(X[:, 0] >= target["threshold"], dtype=np.uint8)

    def describe(self, target: Any) -> str:
        return f"x >= {target['threshold']!r}"

    def vc_dimension(self, n: int) -> int:
        return 1

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(thresholds.learn(points, labels), points, labels)

    def least_error(self, points: Array, zeros: Array, ones: Array) -> int:
        gains = np.append(0, np.cumsum((ones - zeros)[points[:, 0].argsort()[::-1]]))
        return int(ones.sum() - gains.max())


def scattered(points: Array, count: int, rng: np.random.Generator) -> Array:
    """Uniform in the points' bounding box."""
    return rng.uniform(points.min(axis=0), points.max(axis=0), (count, points.shape[1]))


def rounded(values: Array, digits: int) -> Array:
    """To this many significant digits."""
    return np.array([float(f"{value:.{digits}g}") + 0.0 for value in values.flat]).reshape(values.shape)
