"""A class given by a condition on a point's coordinates and on parameters."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass, generators
from pacproof.classes.exact.conditions import OPERATIONS, Operations, formula_encoding, translated
from pacproof.classes.exact.encoding import Encoding
from pacproof.learners import Array
from pacproof.logic.term import Term

_ON_ARRAYS: Operations = {
    **OPERATIONS,
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    "and": lambda *parts: reduce(np.logical_and, parts, np.True_),
    "or": lambda *parts: reduce(np.logical_or, parts, np.False_),
    "not": np.logical_not,
}
_ATTEMPTS = 50  # at parameters that meet the givens


Parameters: TypeAlias = dict[str, float]


class Formula(ConceptClass):
    """A target gives each parameter a value. Labels are computed in exact fractions.

    The names in `point` are coordinates, and the rest are parameters. A given restricts one or the other.
    """

    name = "formula"
    dtype = np.float64

    def __init__(
        self,
        condition: str,
        point: Iterable[str] | str,
        given: Iterable[str] | str = (),
        integers: Iterable[str] | str = (),
    ) -> None:
        self._exact = formula_encoding(
            condition, *([x] if isinstance(x, str) else x for x in (point, given, integers))
        )
        self.dimensions = (self._exact.dimension,)

    def encoding(self, n: int) -> Encoding:
        return self._exact

    def vc_dimension(self, n: int) -> int | None:
        """Radon's bound, for one polynomial inequality."""
        return self._exact.rank()

    def targets(self) -> st.SearchStrategy[Parameters]:
        parameters = self._exact.parameters

        def allowed(rng: np.random.Generator) -> Array:
            rows = _numbers(parameters, _ATTEMPTS, rng)
            return np.asarray(rows[self._holds(self._exact.constraint, parameters, rows, {})])

        def first(rows: Array) -> Parameters:
            return dict(zip((x.name for x in parameters), rows[0].tolist(), strict=True))

        return generators.map(allowed).filter(len).map(first)

    def points(self, target: Parameters) -> st.SearchStrategy[Array]:
        return st.builds(self._points, st.sampled_from([2, 6, 16, 60, 200]), generators).filter(len)

    def _points(self, count: int, rng: np.random.Generator) -> Array:
        rows = _numbers(self._exact.coordinates, count, rng)
        return np.asarray(rows[self._holds(self._exact.domain, self._exact.coordinates, rows, {})])

    def nearby(self, target: Parameters, points: Array, rng: np.random.Generator) -> Array:
        return self._points(8, rng)

    def admits(self, target: Parameters, points: Array) -> bool:
        coordinates = self._exact.coordinates
        if (
            points.shape[1:] != self.dimensions
            or (points[:, [x.sort == "int" for x in coordinates]] % 1).any()
        ):
            return False
        return bool(self._holds(self._exact.domain, coordinates, points, {}).all())

    def label(self, target: Parameters, X: Array) -> Array:
        return self._holds(self._exact.condition, self._exact.coordinates, X, target)

    def describe(self, target: Parameters) -> str:
        values = ", ".join(f"{name} = {value:.10g}" for name, value in target.items())
        return f"{self._exact.condition}, with {values}"

    def _holds(self, formula: Term, columns: tuple[Term, ...], rows: Array, known: Any) -> Array:
        values: dict[str, Any] = {name: Fraction(value) for name, value in known.items()}
        values |= {
            x.name: np.array([*map(Fraction, column)], object)
            for x, column in zip(columns, rows.T.tolist(), strict=True)
        }
        return np.broadcast_to(
            np.asarray(translated(formula, values, Fraction, _ON_ARRAYS), np.bool_), len(rows)
        )


def _numbers(names: tuple[Term, ...], count: int, rng: np.random.Generator) -> Array:
    """On a coarse grid, where points often land exactly on a boundary, or on a fine one."""
    reach, steps = rng.choice([1, 2, 4, 16]), rng.choice([1, 2, 8, 64])
    rows = rng.integers(-reach * steps, reach * steps + 1, (count, len(names))) / steps
    return np.asarray(np.where([x.sort == "int" for x in names], np.rint(rows), rows) + 0.0)
