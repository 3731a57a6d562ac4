"""Classes over the reals. Every boundary is closed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from operator import and_, ge, le, or_

import z3

from pacproof.finite.classes.base import (
    Concept,
    ConceptClass,
    Point,
    all_but_one,
    combinations_of,
    require_few_enough,
)
from pacproof.finite.solving import Expr, real
from pacproof.finite.table import mask_of
from pacproof.runtime.budget import Budget


def _rays(points: Sequence[Point], axis: int) -> set[int]:
    """The labelings by x >= t along one axis."""
    return {0} | {mask_of(x[axis] >= edge[axis] for x in points) for edge in points}


def _slabs(points: Sequence[Point], axis: int) -> set[int]:
    rays = _rays(points, axis)
    return {inside & ~beyond for inside in rays for beyond in rays}


@dataclass(frozen=True)
class Thresholds(ConceptClass):
    dimension = 1
    order_only = True

    @property
    def title(self) -> str:
        return "thresholds on the line"

    def concept(self, tag: str) -> Concept:
        return {"t": z3.Real(f"{tag}.t")}

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return point[0] >= concept["t"]

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return f"x >= {values['t']}"

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return _rays(points, 0)


@dataclass(frozen=True)
class Boxes(ConceptClass):
    """Axis-parallel boxes, the empty one included: intervals on the line, rectangles in the plane."""

    dimension: int
    order_only = True

    @property
    def title(self) -> str:
        names = {1: "intervals on the line", 2: "axis-parallel rectangles in the plane"}
        return names.get(self.dimension, f"axis-parallel boxes in R^{self.dimension}")

    def concept(self, tag: str) -> Concept:
        return _ends(tag, self.dimension)

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.And([_between(concept, axis, x) for axis, x in enumerate(point, 1)])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        sides = _interval_texts(values)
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
            box[f"low{axis + 1}"] = _first([(label, x[axis]) for x, label in rising], real(1))
            box[f"high{axis + 1}"] = _first([(label, x[axis]) for x, label in reversed(rising)], real(0))
        return box

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return combinations_of(-1, (_slabs(points, axis) for axis in range(self.dimension)), and_)


@dataclass(frozen=True)
class Unions(ConceptClass):
    """Unions of at most `count` intervals."""

    count: int
    dimension = 1
    order_only = True

    @property
    def title(self) -> str:
        return f"unions of {self.count} interval{'s' * (self.count > 1)} on the line"

    def concept(self, tag: str) -> Concept:
        return _ends(tag, self.count)

    def allows(self, concept: Concept) -> Expr:
        # Any union can be written from left to right, which spares Z3 every other order.
        return z3.And(
            [concept[f"high{i}"] <= concept[f"low{i + 1}"] for i in range(1, self.count)]
            + [concept[f"low{i}"] <= concept[f"low{i + 1}"] for i in range(1, self.count)]
        )

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return z3.Or([_between(concept, i, point[0]) for i in range(1, self.count + 1)])

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return " ∪ ".join(_interval_texts(values)) or "empty"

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
            union[f"low{i + 1}"] = _first(pair, near)
            union[f"high{i + 1}"] = _first(pair[::-1], near - 1)
        return union

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return combinations_of(0, [_slabs(points, 0)] * self.count, or_)


@dataclass(frozen=True)
class Halfspaces(ConceptClass):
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


def _ends(tag: str, count: int) -> Concept:
    return {f"{end}{i}": z3.Real(f"{tag}.{end}{i}") for i in range(1, count + 1) for end in ("low", "high")}


def _between(concept: Concept, i: int, x: Expr) -> Expr:
    return z3.And(concept[f"low{i}"] <= x, x <= concept[f"high{i}"])


def _interval_texts(values: Mapping[str, Fraction]) -> list[str]:
    """The intervals that are not empty."""
    ends = [(values[f"low{i}"], values[f"high{i}"]) for i in range(1, len(values) // 2 + 1)]
    return [f"[{low}, {high}]" for low, high in ends if low <= high]


def _first(options: Sequence[tuple[Expr, Expr]], otherwise: Expr) -> Expr:
    """The value beside the first condition that holds."""
    for condition, value in reversed(options):
        otherwise = z3.If(condition, value, otherwise)
    return otherwise
