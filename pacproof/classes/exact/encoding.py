"""A concept class on a fixed number of features, as formulas."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import TypeAlias

import z3

from pacproof.classes.exact.solving import Expr, find_model, rational, real
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_CONCEPTS

Point: TypeAlias = tuple[Fraction, ...]
Concept: TypeAlias = Mapping[str, Expr]

_ATTEMPTS_A_POINT = 50


class Encoding(ABC):
    """A class is defined by `concept`, `contains`, `allows` and `in_domain`.

    Both bounds on its VC dimension are checked against that definition; the upper one also trusts
    `arranged` and `rank`. `guesses`, `hard_labelings` and `fit` only speed the search up: a mistake in
    them cannot give a wrong bound.
    """

    dimension: int
    linear = True  # on symbolic points, its formulas are linear
    symmetric_axes = False  # permuting the coordinates maps the class to itself
    order_only = False  # membership depends on the order of the coordinates along each axis alone

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def concept(self, tag: str) -> Concept:
        """Fresh parameters, by name."""

    @abstractmethod
    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr: ...

    def allows(self, concept: Concept) -> Expr:
        return z3.BoolVal(True)

    def in_domain(self, point: Sequence[Expr]) -> Expr:
        return z3.BoolVal(True)

    def point(self, tag: str) -> list[Expr]:
        return [z3.Real(f"{tag}.{axis}") for axis in range(self.dimension)]

    def constant(self, point: Point) -> list[Expr]:
        return [real(x) for x in point]

    def has_point(self, point: Point) -> bool:
        return bool(z3.is_true(z3.simplify(self.in_domain(self.constant(point)))))

    def random_points(self, chance: Random, count: int, reach: int) -> list[Point]:
        """Distinct points of the domain, on finer and coarser grids: `count` of them, if enough turn up."""
        found: set[Point] = set()
        for attempt in range(_ATTEMPTS_A_POINT * count):
            shrunk, unit = ((reach, 1), (1, 1), (reach, reach))[0 if attempt < 2 * count else attempt % 3]
            point = tuple(Fraction(chance.randint(-shrunk, shrunk), unit) for _ in range(self.dimension))
            if self.has_point(point):
                found.add(point)
            if len(found) == count:
                break
        return sorted(found)

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return ", ".join(f"{name} = {value}" for name, value in values.items())

    def rank(self) -> int | None:
        """r, if each concept is {g >= 0}, or each {g > 0}, for g in one r-dimensional affine space."""
        return None

    def arranged(self, points: Sequence[Sequence[Expr]]) -> list[Expr]:
        """What may be assumed of distinct points, by renumbering them and any symmetric axes.

        Any matrix can have both its rows and its columns sorted in this way.
        """
        rows = [_before(a, b, ties=False) for a, b in pairwise(points)]
        axes = list(zip(*points, strict=True)) if self.symmetric_axes else []
        return rows + [_before(a, b, ties=True) for a, b in pairwise(axes)]

    def guesses(self, size: int) -> Iterable[Sequence[Point]]:
        """Sets of points that may well be shattered."""
        return ()

    def hard_labelings(self, size: int) -> list[int]:
        """Labelings that are likely to show that no set of this size is shattered."""
        return []

    def fit(self, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Concept | None:
        """A concept as a formula in the labels, so that one question covers every labeling."""
        return None

    def gives(self, concept: Concept, points: Sequence[Sequence[Expr]], labels: Sequence[Expr]) -> Expr:
        """The concept is in the class, and gives the points these labels."""
        pairs = zip(points, labels, strict=True)
        return z3.And(self.allows(concept), *(self.contains(concept, x) == label for x, label in pairs))

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        """Every labeling of these points, as a bitset. Z3 lists them, unless a class knows better."""
        labels = [z3.Bool(f"label{i}") for i in range(len(points))]
        solver = z3.SimpleSolver()
        solver.add(self.gives(self.concept("c"), [self.constant(x) for x in points], labels))
        found: set[int] = set()
        while (model := find_model(solver, budget)) is not None:
            found.add(mask := mask_of(rational(model, label) for label in labels))
            require_few_enough(len(found))
            solver.add(z3.Or([x != y for x, y in zip(labels, truths(mask, len(points)), strict=True)]))
        return found


def _before(first: Sequence[Expr], second: Sequence[Expr], *, ties: bool) -> Expr:
    result = z3.BoolVal(ties)
    for a, b in zip(reversed(first), reversed(second), strict=True):
        less, at_most = (z3.And(z3.Not(a), b), z3.Implies(a, b)) if z3.is_bool(a) else (a < b, a <= b)
        result = z3.And(at_most, z3.Or(less, result))
    return result


def truths(mask: int, size: int) -> list[Expr]:
    return [z3.BoolVal(bool(label)) for label in labels_of(mask, size)]


def all_but_one(size: int) -> list[int]:
    return [(1 << size) - 1 - (1 << point) for point in range(size)]


def combinations_of(
    start: int, choices: Iterable[Iterable[int]], join: Callable[[int, int], int]
) -> set[int]:
    """What joining one labeling from each list of choices can give."""
    reached = {start}
    for options in choices:
        before, reached = reached, set()
        for option in options:
            reached.update(join(mask, option) for mask in before)
            require_few_enough(len(reached))
    return reached


def require_few_enough(concepts: int) -> None:
    if concepts > MAX_CONCEPTS:
        raise InputError(f"the class has more labelings on these points than the limit of {MAX_CONCEPTS:,}")


def point_text(point: Sequence[object]) -> str:
    return str(point[0]) if len(point) == 1 else f"({', '.join(map(str, point))})"


def mask_of(labels: Iterable[object]) -> int:
    return sum(1 << position for position, label in enumerate(labels) if label)


def labels_of(mask: int, size: int) -> list[int]:
    return [mask >> position & 1 for position in range(size)]
