"""A concept class, as the tester, the finite leg and `vc` all know it."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from hypothesis import strategies as st
from numpy.typing import ArrayLike, DTypeLike

from pacproof.classes.exact.encoding import Encoding, mask_of, truths
from pacproof.classes.exact.solving import solve
from pacproof.classes.instance import Instance
from pacproof.classes.layouts.axes import Rescaling
from pacproof.learners import Array, Predictor
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError

Target: TypeAlias = Any  # a concept, as a value that JSON can hold; each class has its own form
Layout: TypeAlias = tuple[Target, Array]  # with points to put mass on

# Hypothesis chooses the shape of a layout; a generator with this seed fills in its many points.
generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)


class Inadmissible(InputError):
    """A well-formed instance that the class does not allow."""


class ConceptClass(ABC):
    """Give `targets`, `points` and `label`. Each of the other methods switches on one more ability."""

    name: ClassVar[str] = "concepts"
    dtype: ClassVar[DTypeLike | None] = None  # of the arrays that learners get; None leaves it to numpy
    has_extreme_floats: ClassVar[bool] = False  # whether its layouts try huge or nearly equal numbers
    most_features: ClassVar[int] = 32
    dimensions: tuple[int, ...] = ()  # the numbers of features that it offers, if it has a choice

    @abstractmethod
    def targets(self) -> st.SearchStrategy[Target]:
        """Concepts, as values that JSON can hold."""

    @abstractmethod
    def points(self, target: Target) -> st.SearchStrategy[Any]:
        """Non-empty lists of points: rows of numbers, or strings. The first is often made heavy."""

    @abstractmethod
    def label(self, target: Target, X: Array) -> Array:
        """The target's label for each point."""

    def layouts(self) -> st.SearchStrategy[Layout]:
        """Targets with points. Override this to choose them together."""
        return self.targets().flatmap(lambda target: st.tuples(st.just(target), self.points(target)))

    def describe(self, target: Target) -> str:
        return repr(target)

    def vc_dimension(self, n: int) -> int | None:
        """The VC dimension on n features, or a bound on it, for a sample size that mentions it."""
        return None

    def cardinality(self, n: int) -> int | None:
        """The number of concepts on n features, or a bound on it, if it is finite."""
        return None

    def encoding(self, n: int) -> Encoding | None:
        """The class on n features as formulas. Without it, the finite leg can only sample the class."""
        return None

    def size(self, target: Target) -> int | None:
        """The target's size in Agarwal's Definition 2.4."""
        return None

    def admits(self, target: Target, points: Array) -> bool:
        """Whether these points are in the domain, for this target."""
        return True

    def nearby(self, target: Target, points: Array, rng: np.random.Generator) -> Array:
        """More points worth trying, given these. They also probe whether a hypothesis is proper."""
        return points[:0]

    def crowd(self, target: Target, points: Array, count: int, rng: np.random.Generator) -> Array:
        """Up to `count` points among these: more than a large sample can cover, so that memorising fails."""
        return points

    def distances(self, target: Target, points: Array) -> Array:
        """From each point to the target's boundary, for the setting `margin`."""
        raise InputError(f"the setting margin needs the class {self.name} to define `distances`")

    def cleared(self, target: Target, points: Array, distance: float) -> Array:
        """With points nearer the boundary than this moved away from it. The others would be dropped."""
        return points

    def rescaled(self, target: Target, move: Rescaling) -> Target | None:
        """The target that labels `move(points)` as this one labels the points, to fit it into a range."""
        return None

    def in_dimension(self, n: int) -> Self:
        """The same class on n features, for a fixed data set."""
        if not self.dimensions or self.dimensions == (n,):
            return self
        if n > self.most_features:
            raise InputError(f"the data has {n} features, and {self.name} takes at most {self.most_features}")
        narrowed = copy.copy(self)
        narrowed.dimensions = (n,)
        return narrowed

    def simpler(self, target: Target, points: Array) -> Iterator[Layout]:
        """Plainer targets and coordinates to shrink to, with a point in the place of each of these."""
        return iter(())

    def realizes(self, points: Array, labels: Array) -> bool:
        """Whether some concept gives these labels. Needed to test that a learner is proper."""
        if points.ndim != 2 or (exact := self.encoding(points.shape[1])) is None:
            raise InputError(f"testing properness needs the class {self.name} to define `realizes`")
        fixed = [exact.constant(tuple(map(Fraction, point))) for point in points.tolist()]
        question = exact.gives(exact.concept("c"), fixed, truths(mask_of(labels), len(points)))
        return solve(Budget(), question, linear=exact.linear) is not None

    def least_error(self, points: Array, zeros: Array, ones: Array) -> int | None:
        """The least weight that a concept gets wrong. Without it, noise never outweighs the target."""
        return None

    def labels(self, target: Target, points: Array) -> Array:
        """`label`, checked."""
        labels = np.asarray(self.label(target, points))
        if labels.shape != (len(points),) or not ((labels == 0) | (labels == 1)).all():
            raise InputError(f"`label` of {self.name} must give a 0 or a 1 for each point")
        return labels.astype(np.uint8)

    def instance(
        self,
        target: Target,
        points: ArrayLike,
        weights: ArrayLike | None = None,
        ones: ArrayLike | None = None,
    ) -> Instance:
        """Distinct points with positive integer weights, equal by default. `ones` makes labels noisy."""
        X = np.asarray(points, dtype=self.dtype)
        mass = np.ones(len(X), dtype=np.int64) if weights is None else np.asarray(weights)
        if not len(X) or mass.shape != (len(X),) or mass.dtype.kind != "i" or mass.min() < 1:
            raise InputError("an instance needs points, and a positive integer weight for each")
        if not self.admits(target, X):
            raise Inadmissible(f"these points are outside the domain of {self.name}")
        clean = np.where(self.labels(target, X), mass, 0)
        noisy = clean if ones is None else np.asarray(ones)
        if noisy.shape != mass.shape or not ((noisy >= 0) & (noisy <= mass)).all():
            raise InputError("the weight of a point's label 1 must lie between 0 and the point's weight")
        unit = np.gcd(np.gcd.reduce(mass), np.gcd.reduce(noisy))
        mass, clean, noisy = mass // unit, clean // unit, noisy // unit
        return Instance(target, X, mass, noisy, self._best(X, mass, clean, noisy))

    def _best(self, points: Array, weights: Array, clean: Array, ones: Array) -> int:
        of_target = int(np.abs(clean - ones).sum())
        if of_target == np.minimum(ones, weights - ones).sum():
            return of_target  # no labelling at all does better
        least = self.least_error(points, weights - ones, ones)
        if least is None:
            raise Inadmissible(f"noise that outweighs the target needs {self.name} to define `least_error`")
        return least


def agrees(predict: Predictor, points: Array, labels: Array) -> bool:
    return bool((predict(points) == labels).all())


def checked_dimensions(dimensions: Sequence[int], largest: int) -> tuple[int, ...]:
    if not dimensions or not all(type(n) is int and 1 <= n <= largest for n in dimensions):
        raise InputError(f"dimensions must be a list of integers from 1 to {largest}, not {dimensions!r}")
    return tuple(sorted(set(dimensions)))
