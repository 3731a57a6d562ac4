"""The growth function of a class, beside Sauer's bound."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from math import factorial

from pacproof.classes.exact.encoding import Encoding, Point
from pacproof.runtime.budget import Budget

_MOST_ORDERS = 1000
_RANDOM_SETS = 8


@dataclass(frozen=True)
class Growth:
    """The most labelings found on m points. Unless `exact`, other points may take more."""

    m: int
    labelings: int
    exact: bool
    sauer: int

    def __str__(self) -> str:
        return f"m = {self.m}: {'' if self.exact else 'at least '}{self.labelings} of {self.sauer}"


def most_labelings(concepts: Encoding, m: int, ceiling: int, budget: Budget) -> tuple[int, bool]:
    """The best count over sets of m points, and whether it is the greatest. None can pass `ceiling`."""
    exhaustive = concepts.order_only and factorial(m) ** (concepts.dimension - 1) <= _MOST_ORDERS
    best = 0
    for points in _every_order(concepts, m) if exhaustive else _scattered(concepts, m):
        budget.check()
        best = max(best, len(concepts.labelings(points, budget)))
        if best >= ceiling:
            return best, True
    return best, exhaustive


def _every_order(concepts: Encoding, m: int) -> Iterator[Sequence[Point]]:
    """Ties are left out: the concepts are closed, so breaking a tie loses no labeling."""
    ranks = [Fraction(i) for i in range(m)]
    for others in product(*(permutations(ranks) for _ in range(concepts.dimension - 1))):
        yield list(zip(ranks, *others, strict=True))


def _scattered(concepts: Encoding, m: int) -> Iterator[Sequence[Point]]:
    chance = random.Random(m)
    for _ in range(_MOST_ORDERS // 5 if concepts.order_only else _RANDOM_SETS):
        yield concepts.random_points(chance, m, 100 * m)
