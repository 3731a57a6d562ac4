"""Exact probabilities that a sample misses a whole set of points.

A concept stays consistent just when the sample misses every point where it errs. Whether that happens
depends on the set of points seen alone, and the chance of seeing nothing outside a set T is
(mass of T)^m. Möbius inversion over sets turns the second into the first.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class PowerSum:
    """m -> the sum of count * (mass/total)^m."""

    terms: tuple[tuple[int, int], ...]  # (mass, count)
    total: int

    def at(self, m: int) -> Fraction:
        return Fraction(sum(count * mass**m for mass, count in self.terms), self.total**m)


def masses(weights: Sequence[int]) -> Array:
    """The weight of every set of points, indexed by its bitset."""
    result: Array = np.zeros(1, dtype=np.int64 if sum(weights) < 2**63 else object)
    for weight in weights:
        result = np.concatenate([result, result + weight])
    return result


def some_missed(sets: Iterable[int], mass: Array) -> PowerSum:
    """The probability that m draws miss one of these sets entirely."""
    everything = len(mass) - 1
    counts = np.zeros(len(mass), dtype=np.int32)
    counts[[everything ^ errors for errors in sets]] = 1
    for without, within in _pairs(counts):
        without |= within  # now 1 for each set of points seen that misses one
    for without, within in _pairs(counts):
        without -= within
    used = np.flatnonzero(counts)
    distinct, position = np.unique(mass[used], return_inverse=True)
    merged = np.zeros(len(distinct), dtype=np.int64)
    np.add.at(merged, position, counts[used])
    pairs = zip(distinct.tolist(), merged.tolist(), strict=True)
    return PowerSum(tuple(pair for pair in pairs if pair[1]), int(mass[-1]))


def some_missed_in_time(deadlines: Sequence[tuple[int, int]], mass: Array) -> Fraction:
    """The probability that, for one of the pairs (draws, set), that many first draws miss the set."""
    exact_mass, seen, drawn = mass.astype(object), np.arange(len(mass)), 0
    # Entry T: the weight of the sequences so far that stay inside T and have hit every set in time.
    inside: Array = np.ones(len(mass), dtype=object)
    for draws, errors in sorted(deadlines):
        inside *= exact_mass ** (draws - drawn)
        inside, drawn = inside - inside[seen & ~errors], draws
    return 1 - Fraction(inside[-1], int(mass[-1]) ** drawn)


def _pairs(values: Array) -> Iterable[tuple[Array, Array]]:
    """For each point, views of the entries for the sets without it and with it."""
    for point in range(len(values).bit_length() - 1):
        halves = values.reshape(-1, 2, 1 << point)
        yield halves[:, 0], halves[:, 1]
