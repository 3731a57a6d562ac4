"""Affine halfspaces, on points that keep a margin from the plane."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any, TypedDict

import numpy as np
import z3
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, Layout, agrees, checked_dimensions, generators
from pacproof.classes.boxes import COUNTS
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    require_few_enough,
)
from pacproof.classes.exact.solving import Expr, real
from pacproof.classes.layouts.axes import Rescaling, rounded, scattered
from pacproof.classes.layouts.halfspaces import SHAPES
from pacproof.learners import Array, halfspaces
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError

LARGEST = 1000.0
# Against the features' magnitude. Far above rounding error, so that a float gives the exact label.
_RESOLUTION = 1e-11


class Plane(TypedDict):
    normal: list[float]
    offset: float


class Halfspaces(ConceptClass):
    """A target is `{"normal": [...], "offset": b}`, and gives 1 where normal . x >= b.

    Every point is at least `margin` times the diagonal of the points' bounding box from the plane.
    """

    name = "halfspaces"
    dtype = np.float64
    has_extreme_floats = True

    def __init__(self, dimensions: Sequence[int] = (2, 3), margin: float = 1e-6) -> None:
        if not 1e-9 <= margin <= 0.1:
            raise InputError(f"margin must be from 1e-9 to 0.1, not {margin!r}")
        self.dimensions, self.margin = checked_dimensions(dimensions, self.most_features), margin

    def label(self, target: Plane, X: Array) -> Array:
        return np.asarray(X @ target["normal"] >= target["offset"], dtype=np.uint8)

    def describe(self, target: Plane) -> str:
        terms = [f"{weight!r}*x{i}" for i, weight in enumerate(target["normal"], 1) if weight]
        return f"{' + '.join(terms).replace('+ -', '- ')} >= {target['offset']!r}"

    def vc_dimension(self, n: int) -> int:
        return n + 1

    def encoding(self, n: int) -> Encoding:
        return HalfspacesEncoding(n)

    def admits(self, target: Plane, points: Array) -> bool:
        shaped = points.shape[1:] == (len(target["normal"]),) and points.shape[1] in self.dimensions
        return shaped and bool(self._allowed(target, points).all())

    def _allowed(self, target: Plane, points: Array) -> Array:
        least = self._least_distance(points)
        return np.asarray(
            (np.abs(_heights(target, points)) > least) & (np.abs(points).max(axis=1) <= LARGEST)
        )

    def _least_distance(self, points: Array) -> float:
        spread = float(np.linalg.norm(np.ptp(points, axis=0)))
        return max(self.margin * spread, _RESOLUTION * float(np.abs(points).max()))

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(halfspaces.learn(points, labels), points, labels) or super().realizes(points, labels)

    def targets(self) -> st.SearchStrategy[Plane]:
        return self.layouts().map(lambda layout: layout[0])

    def points(self, target: Plane) -> st.SearchStrategy[Array]:
        clouds = generators.map(lambda rng: rng.uniform(-LARGEST, LARGEST, (20, len(target["normal"]))))
        return clouds.map(lambda points: points[self._allowed(target, points)]).filter(len)

    def layouts(self) -> st.SearchStrategy[Layout]:
        return st.builds(
            self._layout,
            st.sampled_from(self.dimensions),
            st.sampled_from(SHAPES),
            st.sampled_from([0.5, 0.1, 0.02, 1e-3, 1e-4, 0.0, 0.0]),
            COUNTS,
            st.sampled_from(["axis", "diagonal", "any", "any"]),
            st.sampled_from([1.0, 1.0, 1.0, 10.0, 300.0, 300.0, 0.01, 1e-4, 1e-6, 1e-9]),
            st.sampled_from([0.0, 0.0, 0.0, 1.0, 5.0, 100.0, 990.0]),
            generators,
        ).filter(lambda layout: len(layout[1]))

    def _layout(
        self,
        n: int,
        shape: Any,
        gap: float,
        count: int,
        turn: str,
        scale: float,
        shift: float,
        rng: np.random.Generator,
    ) -> Layout:
        plain = shape(n, max(gap, 4 * self.margin), count, rng).astype(float)
        frame = _frame(n, turn, rng)
        scales = scale * (10.0 ** -rng.integers(0, 5, n) if rng.random() < 0.25 else np.ones(n))
        points = plain @ frame * scales
        room = LARGEST - np.abs(points).max()
        centre = rng.choice([1.0, -1.0, 0.3, 0.0], size=n) * np.clip(room - scale / 100, 0, shift)
        normal = frame[0] / scales / np.abs(frame[0] / scales).max()
        target: Plane = {"normal": (normal + 0.0).tolist(), "offset": float(normal @ centre) + 0.0}
        points = self.cleared(target, points + centre, 0.0)
        return target, points[self._allowed(target, points)]

    def distances(self, target: Plane, points: Array) -> Array:
        return np.abs(_heights(target, points))

    def rescaled(self, target: Plane, move: Rescaling) -> Plane:
        normal = np.asarray(target["normal"]) * move.shrinkage
        offset = target["offset"] - move.origin @ target["normal"] + normal @ move.start
        unit = np.abs(normal).max()
        return {"normal": (normal / unit + 0.0).tolist(), "offset": float(offset / unit) + 0.0}

    def cleared(self, target: Plane, points: Array, distance: float) -> Array:
        heights, least = _heights(target, points), 1.5 * self._least_distance(points)
        wanted = np.copysign(np.maximum(np.abs(heights), (distance + least) or 1.0), heights)
        return np.asarray(points + np.outer(wanted - heights, _unit_normal(target)))

    def nearby(self, target: Plane, points: Array, rng: np.random.Generator) -> Array:
        """Points moved towards the plane or across it, along the line to another, or far away."""
        chosen, others = points[rng.integers(len(points), size=(2, 8))]
        towards = -np.outer(_heights(target, chosen), _unit_normal(target))
        moves = [
            towards * rng.choice([0.9, 0.999, 1.001, 1.1, 2], size=(8, 1)),
            (others - chosen) * rng.choice([0.5, -1, 10], size=(8, 1)),
            rng.normal(size=chosen.shape) * np.ptp(points) * 10.0 ** rng.integers(-2, 3),
        ]
        moved = (chosen + moves[rng.integers(3)]).clip(-LARGEST, LARGEST)
        return np.asarray(moved[self._allowed(target, np.vstack([moved, points]))[:8]])

    def crowd(self, target: Plane, points: Array, count: int, rng: np.random.Generator) -> Array:
        many = scattered(points, count, rng)
        return np.asarray(many[self._allowed(target, many)])

    def simpler(self, target: Plane, points: Array) -> Iterator[Layout]:
        """Fewer features; the plane turned to x1 = 0 and the points scaled up; fewer digits."""
        normal, n = np.array(target["normal"]), points.shape[1]
        turned = (points - points[0]) @ np.linalg.qr(normal[:, None], mode="complete")[0]
        turned[:, 0] = _heights(target, points)
        for width in (*(smaller for smaller in self.dimensions if smaller < n), n):
            upright = {"normal": np.eye(width)[0].tolist(), "offset": 0.0}
            for scale in (np.abs(turned).max(), 1.0):
                for digits in (1, 3):
                    yield upright, rounded((turned[:, :width] / scale).round(14), digits)
        for digits in (1, 2, 3, 5, 8, 12):
            *plain, offset = rounded(np.append(normal, target["offset"]), digits).tolist()
            yield {"normal": plain, "offset": offset}, rounded(points, digits)


def _unit_normal(target: Plane) -> Array:
    return np.divide(target["normal"], np.linalg.norm(target["normal"]))


def _heights(target: Plane, points: Array) -> Array:
    """Signed distances from the plane."""
    return np.asarray((points @ target["normal"] - target["offset"]) / np.linalg.norm(target["normal"]))


def _frame(n: int, turn: str, rng: np.random.Generator) -> Array:
    """Orthonormal rows, the first of which is the plane's normal."""
    if turn == "axis":
        return np.asarray(rng.permutation(np.eye(n)) * rng.choice([1, -1]))
    directions = rng.normal(size=(n, n))
    if turn == "diagonal":
        directions[:, 0] = np.sign(directions[:, 0])
    return np.asarray(np.linalg.qr(directions)[0].T * rng.choice([1, -1]))


@dataclass(frozen=True)
class HalfspacesEncoding(Encoding):
    """w.x + b >= 0."""

    dimension: int
    linear = False

    @property
    def title(self) -> str:
        return f"halfspaces in R^{self.dimension}"

    def concept(self, tag: str) -> Concept:
        names = [*(f"w{axis + 1}" for axis in range(self.dimension)), "b"]
        return {name: z3.Real(f"{tag}.{name}") for name in names}

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.Sum([concept[f"w{axis}"] * x for axis, x in enumerate(point, 1)]) + concept["b"] >= 0

    def describe(self, values: Mapping[str, Fraction]) -> str:
        terms = [f"{values[f'w{i}']}*x{i}" for i in range(1, self.dimension + 1) if values[f"w{i}"]]
        return " + ".join([*terms, str(values["b"])]).replace("+ -", "- ") + " >= 0"

    def rank(self) -> int:
        return self.dimension + 1

    def guesses(self, size: int) -> Iterable[Sequence[Point]]:
        """The origin and unit vectors."""
        return [[tuple(Fraction(axis + 1 == i) for axis in range(self.dimension)) for i in range(size)]]

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept:
        """The function that is 1 or -1 at each of the guessed points."""
        offset, *heights = (z3.If(label, real(1), real(-1)) for label in labels)
        heights += [offset] * (self.dimension - len(heights))
        return {"b": offset} | {f"w{axis}": height - offset for axis, height in enumerate(heights, 1)}

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        # The count for points in general position, to refuse at once what Z3 would list for hours.
        require_few_enough(2 * sum(comb(len(points) - 1, i) for i in range(self.dimension + 1)))
        return super().labelings(points, budget)
