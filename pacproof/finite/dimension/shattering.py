"""Finding a shattered set with Z3, or refuting that there is one.

Z3 picks points that take the labelings met so far. If some other labeling fails on them, it joins the
list and Z3 picks again. No points at all for part of the labelings means none for all of them.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

import z3

from pacproof.classes.exact.encoding import Encoding, Point, mask_of, truths
from pacproof.classes.exact.solving import Expr, find_model, rational, solve
from pacproof.runtime.budget import Budget, OutOfTime, Unsettled

_TIME_FOR_A_GUESS = 0.2


def shattered_set(concepts: Encoding, size: int, budget: Budget) -> Sequence[Point] | None:
    """`size` points that take every labeling, or None if Z3 refutes that any do."""
    required = concepts.hard_labelings(size)
    for guess in concepts.guesses(size):
        with suppress(OutOfTime):
            failing = missing_labeling(concepts, guess, budget.share(_TIME_FOR_A_GUESS), required)
            if failing is None and all(map(concepts.has_point, guess)):
                return guess
            if failing is not None and failing not in required:
                required.append(failing)
    points = [concepts.point(f"x{i}") for i in range(size)]
    question = [*map(concepts.in_domain, points), *concepts.arranged(points)]

    def taken(mask: int) -> Expr:
        return concepts.gives(concepts.concept(f"c{mask}"), points, truths(mask, size))

    question += map(taken, required)
    while (model := solve(budget, *question, linear=concepts.linear)) is not None:
        found = _tidied(concepts, [tuple(rational(model, x) for x in point) for point in points])
        failing = missing_labeling(concepts, found, budget)
        if failing in required or not all(map(concepts.has_point, found)):
            raise Unsettled("the points that Z3 found are irrational")
        if failing is None:
            return found
        required.append(failing)
        question.append(taken(failing))
    return None


def missing_labeling(
    concepts: Encoding, points: Sequence[Point], budget: Budget, suspects: Sequence[int] = ()
) -> int | None:
    """A labeling of these points that no concept gives, or None if they are shattered."""
    fixed, size = [concepts.constant(x) for x in points], len(points)
    labels = [z3.Bool(f"label{i}") for i in range(size)]
    if (fitted := concepts.fit(fixed, labels)) is not None:
        model = solve(budget, z3.Not(concepts.gives(fitted, fixed, labels)))
        if model is None:
            return None
        suspects = [mask_of(rational(model, label) for label in labels)]
    chooser = ConceptChooser(concepts, points)
    for masks in (suspects, range(1 << size)):
        for mask in masks:
            if chooser.concept_for(mask, budget) is None:
                return mask
    return None


class ConceptChooser:
    """Concepts for the labelings of one set of points."""

    def __init__(self, concepts: Encoding, points: Sequence[Point]) -> None:
        self._concept, self._linear = concepts.concept("c"), concepts.linear
        self._labels = [z3.Bool(f"label{i}") for i in range(len(points))]
        self._meaning = concepts.gives(self._concept, [concepts.constant(x) for x in points], self._labels)
        self._solver = z3.SimpleSolver()
        self._solver.add(self._meaning)

    def concept_for(self, mask: int, budget: Budget) -> dict[str, Fraction] | None:
        wanted = [label if mask >> i & 1 else z3.Not(label) for i, label in enumerate(self._labels)]
        if self._linear:
            model = find_model(self._solver, budget, *wanted)
        else:
            model = solve(budget, self._meaning, *wanted, linear=False)
        return None if model is None else {name: rational(model, x) for name, x in self._concept.items()}


def _tidied(concepts: Encoding, points: list[Point]) -> list[Point]:
    """Where order alone matters, ranks are easier to read than Z3's fractions."""
    if not concepts.order_only:
        return points
    axes = [sorted(set(axis)) for axis in zip(*points, strict=True)]
    return [tuple(Fraction(axis.index(x)) for axis, x in zip(axes, point, strict=True)) for point in points]
