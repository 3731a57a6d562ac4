"""Hoeffding's interval and estimate for the mean of values in [0, 1]."""

import math
from typing import Protocol

from pacproof.learners import Array
from pacproof.learners.formulas import formula


class Source(Protocol):
    def draw(self, count: int, /) -> Array: ...


def interval(x: Array, delta: float) -> tuple[float, float]:
    centre, radius = float(x.mean(dtype=float)), formula("interval_radius", len(x), delta)
    return max(0.0, centre - radius), min(1.0, centre + radius)


def estimate(oracle: Source, eps: float, delta: float) -> float:
    return float(oracle.draw(math.ceil(formula("estimate_size", eps, delta))).mean(dtype=float))
