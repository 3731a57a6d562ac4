"""A finite class, written out as a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import ConceptClass
from pacproof.classes.boolean import cube
from pacproof.learners import Array, Predictor
from pacproof.runtime.errors import InputError


class Table(ConceptClass):
    """A row of zeros and ones for each concept. A target is a row's number, and a point `[column]`."""

    name = "table"
    dtype = np.float64

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        widths = {len(row) for row in rows}
        if len(widths) != 1 or 0 in widths or any(cell not in (0, 1) for row in rows for cell in row):
            raise InputError("rows must be lists of zeros and ones, all of one length")
        self.rows = np.array(rows, dtype=np.uint8)

    @classmethod
    def of_all_labelings(cls, count: int) -> "Table":
        table = cls([[0] * count])
        table.rows = cube(count)
        return table

    def hypotheses(self) -> list[Predictor]:
        """Each concept as a function, for `pacproof.learners.finite_erm.erm`."""
        return [lambda X, row=row: row[_columns(X)] for row in self.rows]  # type: ignore[misc]

    def targets(self) -> st.SearchStrategy[int]:
        return st.integers(0, len(self.rows) - 1)

    def points(self, target: int) -> st.SearchStrategy[Any]:
        columns = [[column] for column in range(self.rows.shape[1])]
        return st.lists(st.sampled_from(columns), min_size=1) | st.just(columns)

    def label(self, target: int, X: Array) -> Array:
        return np.asarray(self.rows[target, _columns(X)])

    def describe(self, target: int) -> str:
        return f"row {target}"

    def cardinality(self, n: int) -> int:
        return len(self.rows)

    def vc_dimension(self, n: int) -> int:
        """A bound: shattering d points takes 2^d concepts."""
        return max(1, len(self.rows).bit_length() - 1)

    def nearby(self, target: int, points: Array, rng: np.random.Generator) -> Array:
        return rng.permutation(self.rows.shape[1])[:16, None].astype(float)

    def realizes(self, points: Array, labels: Array) -> bool:
        return bool((self.rows[:, _columns(points)] == labels).all(axis=1).any())

    def least_error(self, points: Array, zeros: Array, ones: Array) -> int:
        return int(np.where(self.rows[:, _columns(points)], zeros, ones).sum(axis=1).min())


def _columns(X: Array) -> Array:
    return X[:, 0].astype(np.intp)
