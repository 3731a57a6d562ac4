"""Simple rational coefficients with which a combination of terms stays below a bound at sample points."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from pacproof.prover.numeric.floats import Approx, Array
from pacproof.prover.work import charge

_TOLERANCE = 1e-9
_ROUGHLY = 1e-3  # a closer fit would bring in many small terms, to suit these very points
_MOST_PIVOTS, _MOST_PROGRAMS, _MOST_ROUNDINGS = 60, 30, 5
_PLAIN = [sign * Fraction(2) ** k for k in (0, -1, 1, -2, 2) for sign in (1, -1)]
_DENOMINATORS = (1, 2, 3, 4, 6, 8, 12, 16, 32)


def fitted(blocks: Sequence[Approx], prices: Sequence[float], most: int) -> dict[int, Fraction] | None:
    """At most `most` coefficients, by column, such that the combination of the columns is at most the last.

    Each block has a row for each point. Of all solutions, a linear program finds the one of least price.
    """
    table, costs = np.concatenate([_scaled(block) for block in blocks]), np.array(prices, float)
    tries = iter(range(_MOST_PROGRAMS))

    def rounded(columns: Array, bound: Array, left: int, allowed: float) -> dict[int, Fraction] | None:
        """The weightiest coefficient is rounded, and the others are solved for again."""
        if (bound >= -_TOLERANCE).all():
            return {}
        if left and (single := _single(columns, bound, costs)):
            return single
        solution = _cheapest(columns, bound, costs) if left and next(tries, None) is not None else None
        if solution is None or (weights := np.abs(solution) * costs).sum() > allowed:
            return None
        j, allowed = int(np.argmax(weights)), min(allowed, 2 * weights.sum() + 0.5)
        free = np.where(np.arange(len(costs)) == j, 0, columns)
        for c in _roundings(Fraction(solution[j]))[:_MOST_ROUNDINGS]:
            rest = rounded(free, bound - float(c) * columns[:, j], left - 1, allowed - abs(c) * costs[j])
            if rest is not None:
                return {j: c, **rest}
        return None

    return rounded(table[:, :-1], table[:, -1], most, math.inf)


def _single(columns: Array, bound: Array, costs: Array) -> dict[int, Fraction]:
    """One column with a plain coefficient, if that is enough."""
    charge(100 + columns.size // 100)
    hardest = np.argsort(bound, kind="stable")[:16]
    for c in _PLAIN:
        hopeful = np.flatnonzero(
            (float(c) * columns[hardest] <= bound[hardest, None] + _TOLERANCE).all(axis=0)
        )
        able = hopeful[(float(c) * columns[:, hopeful] <= bound[:, None] + _TOLERANCE).all(axis=0)]
        if len(able):
            return {int(able[np.argmin(costs[able])]): c}
    return {}


def _roundings(x: Fraction) -> list[Fraction]:
    """Simplest first. The cheapest solution errs towards 0, since the points miss the hardest cases."""
    options = (Fraction(way(abs(x) * d), d) for d in _DENOMINATORS for way in (round, math.ceil))
    return [c if x > 0 else -c for c in dict.fromkeys(options) if 0 < c < 3 * abs(x)]


def _scaled(block: Approx) -> Array:
    """The rows that are known well, each of size 1."""
    with np.errstate(all="ignore"):
        values = np.where(np.abs(block.value) <= 4 * block.error, 0, block.value)
        sizes = np.abs(values).max(axis=1, keepdims=True)
        sound = (block.error < 1e-2 * _TOLERANCE * sizes).all(axis=1)
        return np.asarray(values[sound] / sizes[sound], float)


def _cheapest(columns: Array, bound: Array, costs: Array) -> Array | None:
    """The dual simplex method. It starts from 0, and so needs about one pivot for each coefficient."""
    rows, count = columns.shape
    table = np.block([[columns, -columns, bound[:, None]], [costs, costs, 0]])
    outside, inside = np.arange(2 * count), np.full(rows, 2 * count)
    for pivots in range(_MOST_PIVOTS):
        charge(60 + table.size // 500)
        if table[(r := np.argmin(table[:-1, -1])), -1] >= -_ROUGHLY and pivots:
            values = np.zeros(2 * count + 1)
            values[inside] = np.maximum(table[:-1, -1], 0)
            return values[:count] - values[count:-1]
        if not len(able := np.flatnonzero(table[r, :-1] < -1e-7)):
            return None
        j = able[np.argmin(table[-1, able] / -table[r, able])]
        pivot, column = table[r, j], table[:, j].copy()
        row = table[r] / pivot
        table -= column[:, None] * row
        table[r], table[:, j] = row, -column / pivot
        table[r, j], outside[j], inside[r] = 1 / pivot, inside[r], outside[j]
    return None


def stacked(columns: Sequence[Approx]) -> Approx:
    return Approx(*(np.stack(part, axis=1) for part in zip(*columns, strict=True)))


def products(a: Approx, b: Approx) -> Approx:
    """Each column of the one times each of the other, in the order of `itertools.product`."""

    def outer(x: Array, y: Array) -> Array:
        return (x[:, :, None] * y[:, None, :]).reshape(len(x), x.shape[1] * y.shape[1])

    with np.errstate(all="ignore"):
        x, dx, y, dy = (np.asarray(part, float) for part in (*a, *b))
        value = outer(x, y)
        return Approx(value, outer(np.abs(x) + dx, dy) + outer(dx, np.abs(y)))


def beside(*tables: Approx) -> Approx:
    return Approx(*(np.concatenate(part, axis=1) for part in zip(*tables, strict=True)))
