"""The search for a sample of real points on which a learner is inconsistent."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np
import z3

from pacproof.classes.exact.encoding import Encoding, labels_of, truths
from pacproof.classes.exact.solving import Expr, Model, find_model, rational
from pacproof.finite.consistency.arrays import RealArray
from pacproof.finite.consistency.paths import Path, explore
from pacproof.finite.consistency.reals import Real
from pacproof.finite.consistency.samples import Failure, Learner, failure_on, fault
from pacproof.finite.consistency.stand_ins import following
from pacproof.finite.quantities.missing import Array
from pacproof.runtime.budget import Budget, OutOfTime, Unsettled

LARGEST_COORDINATE = 10**12
_TIME_FOR_WHOLE_NUMBERS = 0.1


def runs(learn: Learner, concepts: Encoding, size: int, budget: Budget) -> Iterator[Failure | None]:
    """An entry for each path, over every labeling. Raises Unsettled at the end if any path was lost."""
    points = [concepts.point(f"x{i}") for i in range(size)]
    in_range = [z3.And(x >= -LARGEST_COORDINATE, x <= LARGEST_COORDINATE) for point in points for x in point]
    lost = None
    for mask in range(1 << size):
        sample = _Sample(learn, concepts, points, mask, budget)
        labeled = concepts.gives(concepts.concept("target"), points, truths(mask, size))
        for path, cause in explore(
            z3.And(labeled, *in_range, *map(concepts.in_domain, points)), sample.follow, budget
        ):
            if isinstance(path.lost, OutOfTime):
                raise lost or path.lost
            # Even a path that looks right is run normally once, in case symbols took another branch.
            failure = sample.on_whole_numbers(path) if cause else None
            yield failure or sample.run_at(path.model)
            if path.lost or cause:
                lost = lost or path.lost or Unsettled(f"on symbolic values, but not on floats, {cause}")
    if lost:
        raise lost


class _Sample:
    """Symbolic points with one labeling."""

    def __init__(
        self, learn: Learner, concepts: Encoding, points: list[list[Expr]], mask: int, budget: Budget
    ) -> None:
        self.learn, self.concepts, self.points, self.mask, self.budget = learn, concepts, points, mask, budget
        self.y = np.array(labels_of(mask, len(points)), dtype=np.int64)

    def follow(self, path: Path) -> str | None:
        X = np.array([[Real(x, path) for x in point] for point in self.points], dtype=object)
        with following(self.learn):
            return fault(self.learn, X.view(RealArray), self.y)

    def on_whole_numbers(self, path: Path) -> Failure | None:
        """Small whole numbers read best, and are floats exactly.

        They are listed, since with IsInt Z3 can branch without end on a path such as 0 < x - y < 1e-9.
        """
        small = range(-len(self.points), len(self.points) + 1)
        whole = z3.And([z3.Or([x == k for k in small]) for point in self.points for x in point])
        with suppress(Unsettled):
            if (
                model := find_model(path.solver, self.budget.share(_TIME_FOR_WHOLE_NUMBERS), whole)
            ) is not None:
                return self.run_at(model)
        return None

    def run_at(self, model: Model) -> Failure | None:
        X: Array = np.array([[float(rational(model, x)) for x in point] for point in self.points])
        failure = failure_on(self.learn, X, self.y)
        # Rounding may have moved the points off the labeling.
        rounded = [tuple(map(Fraction, row)) for row in X.tolist()]
        if failure is None or not all(map(self.concepts.has_point, rounded)):
            return None
        return failure if self.mask in self.concepts.labelings(rounded, self.budget) else None
