"""The instances that a learner is tried on: a class's layouts, within a domain, under hard distributions."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, Inadmissible, Layout, Target, generators
from pacproof.classes.instance import Instance, first_occurrences
from pacproof.classes.layouts.axes import Rescaling
from pacproof.learners import Array
from pacproof.runtime.errors import InputError
from pacproof.testing.domain import Data, Domain
from pacproof.testing.promises.learning.masses import MASSES, NOISES, Family, weights_of_ones, whole_weights

_FEWEST_STEPS = 20  # of the resolution, across a layout that is left at its own scale


@dataclass(frozen=True)
class Space:
    concepts: ConceptClass
    eps: Fraction
    agnostic: bool
    domain: Domain

    def instances(self) -> st.SearchStrategy[Instance]:
        data = self.domain.data
        if data is not None and data.labels is not None:
            return st.just(self.labelled(data))
        noises = st.sampled_from(NOISES) if self.agnostic else st.none()
        choices = st.tuples(self.concepts.layouts(), st.sampled_from(MASSES), noises, generators)
        built = choices.map(lambda chosen: self.distributed(*chosen))
        return built.filter(lambda instance: instance is not None)  # type: ignore[return-value]

    def distributed(
        self, layout: Layout, masses: Family, noise: Family | None, rng: np.random.Generator
    ) -> Instance | None:
        target, points = layout[0], np.asarray(layout[1], dtype=self.concepts.dtype)
        if len(points) and self.domain.data is not None:
            return self._on_data(self.domain.data, target, points, noise, rng)
        if len(points):
            target, points = self._placed(target, points, rng)
            points = points[self._admitted(target, points)]
        if not len(points):
            return None
        points = points[first_occurrences(points)]
        labels, eps = self.concepts.labels(target, points), float(self.eps)
        p_one = None if noise is None else noise(labels, eps, rng)
        return self.weighed(target, points, masses(labels, eps, rng), p_one)

    def weighed(self, target: Target, points: Array, shares: Array, p_one: Array | None) -> Instance | None:
        """The instance with whole weights near these shares, or None if it is not allowed."""
        points = self.snapped(points)
        kept = np.flatnonzero((shares > 0) & self._admitted(target, points))
        if not len(kept):
            return None
        kept = kept[first_occurrences(points[kept])]
        weights = whole_weights(shares[kept], self.eps)
        return self.exactly(
            target, points[kept], weights, None if p_one is None else weights_of_ones(weights, p_one[kept])
        )

    def exactly(self, target: Target, points: Array, weights: Array, ones: Array | None) -> Instance | None:
        if not self.holds(target, points):
            return None
        try:
            return self.concepts.instance(target, points, weights, ones)
        except Inadmissible:
            return None

    def holds(self, target: Target, points: Array) -> bool:
        return bool(np.array_equal(self.snapped(points), points) and self._admitted(target, points).all())

    def snapped(self, points: Array) -> Array:
        """Only real features have a resolution."""
        domain = self.domain
        return (
            domain.snapped(points)
            if points.dtype.kind == "f" and (domain.resolution or domain.float32)
            else points
        )

    def _admitted(self, target: Target, points: Array) -> Array:
        admitted, domain = np.ones(len(points), dtype=bool), self.domain
        if domain.range and points.dtype.kind in "fiu":
            admitted &= domain.within(points).reshape(len(points), -1).all(axis=1)
        if domain.margin:
            admitted &= self.concepts.distances(target, points) >= domain.margin
        return admitted

    def _placed(self, target: Target, points: Array, rng: np.random.Generator) -> Layout:
        """A layout that the domain would cut off or flatten is moved and scaled into it."""
        domain = self.domain
        if points.dtype.kind != "f" or points.ndim != 2 or not (domain.restricts_numbers or domain.margin):
            return target, self.snapped(points)
        spread, finest = (
            np.ptp(points, axis=0),
            max(_FEWEST_STEPS * (domain.resolution or 0), 4 * (domain.margin or 0)),
        )
        low, high = domain.range or (-1e3 * finest, 1e3 * finest)
        start, width = points.min(axis=0), spread
        if not domain.within(points).all() or ((spread > 0) & (spread < finest)).any():
            shares = rng.choice([1, 1, 1, 0.5, 0.1, 0.01, 0.001], size=rng.choice([1, 1, len(spread)]))
            width = np.clip((high - low) * shares, min(finest, high - low), None) * np.ones(len(spread))
            start = low + (high - low - width) * rng.choice([0, 0.5, 0.5, 1, rng.random()])
        move = Rescaling(points.min(axis=0), spread, start, width, domain.snapped)
        if (moved := self.concepts.rescaled(target, move)) is None:
            return target, self.snapped(points)
        slack = (domain.resolution or 0) * np.sqrt(len(spread)) / 2
        points = move(points)
        if domain.margin:
            points = self.concepts.cleared(moved, points, 1.0001 * domain.margin + slack)
        return moved, self.snapped(points)

    def _on_data(
        self, data: Data, target: Target, points: Array, noise: Family | None, rng: np.random.Generator
    ) -> Instance | None:
        """The distribution is fixed, and the target is moved to where its points are."""
        rows, weights, _ = self._distinct(data)
        if points.shape[1:] != rows.shape[1:]:
            return None
        if points.dtype.kind == "f":
            corners = rows if rng.random() < 0.5 else rows[rng.integers(len(rows), size=3)]
            spans = [(part.min(axis=0), np.ptp(part, axis=0)) for part in (points, corners)]
            moved = self.concepts.rescaled(target, Rescaling(*spans[0], *spans[1], self.domain.snapped))
            target = target if moved is None else moved
        if noise is None:
            return self.exactly(target, rows, weights, None)
        p_one = noise(self.concepts.labels(target, rows), float(self.eps), rng)
        return self.exactly(target, rows, 1000 * weights, weights_of_ones(1000 * weights, p_one))

    def labelled(self, data: Data) -> Instance:
        """The data with its own labels, on which error counts above the best concept's."""
        if not np.isin(np.asarray(data.labels), self.domain.labels).all():
            raise InputError(f"the data's labels must be among {self.domain.labels}; or set `labels`")
        rows, weights, ones = self._distinct(data)
        least = self.concepts.least_error(rows, weights - ones, ones) if self.agnostic else None
        if least is None:
            clean = ((ones == 0) | (ones == weights)).all()
            if not clean or not self.concepts.realizes(rows, (ones > 0).astype(np.uint8)):
                remedy = "that needs the class to define `least_error`" if self.agnostic else "set `agnostic`"
                raise InputError(f"none of the {self.concepts.name} gives the data its labels; {remedy}")
        return Instance(None, rows, weights, ones, least or 0)

    def _distinct(self, data: Data) -> tuple[Array, Array, Array]:
        """The distinct rows that have weight, their weights, and the weights of their label 1."""
        weights = data.whole_weights
        positive = (
            np.zeros(len(weights))
            if data.labels is None
            else np.asarray(data.labels) == self.domain.labels[1]
        )
        rows = self.snapped(data.rows[weights > 0]).astype(self.concepts.dtype or float)
        rows, which = np.unique(rows, axis=0, return_inverse=True)
        total, ones = (
            np.bincount(which.ravel(), part[weights > 0]).astype(np.int64)
            for part in (weights, weights * positive)
        )
        return rows, total, ones
