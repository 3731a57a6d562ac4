"""Thresholds on the line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import z3

from pacproof.classes.base import Target, agrees
from pacproof.classes.boxes import Intervals
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
)
from pacproof.classes.exact.line import rays
from pacproof.classes.exact.solving import Expr
from pacproof.learners import Array, thresholds
from pacproof.runtime.budget import Budget


class Thresholds(Intervals):
    """A target is `{"threshold": t}`, and gives 1 where x >= t."""

    name = "thresholds"

    def _corners(self, target: Target) -> Array:
        return np.full((2, 1), float(target["threshold"]))

    def _target(self, corners: Array) -> Target:
        return {"threshold": float(corners[0, 0])}

    def label(self, target: Target, X: Array) -> Array:
        return np.asarray(X[:, 0] >= target["threshold"], dtype=np.uint8)

    def _inward(self, points: Array, low: Array, high: Array) -> Array:
        return np.asarray(points.clip(low))

    def describe(self, target: Target) -> str:
        return f"x >= {target['threshold']!r}"

    def vc_dimension(self, n: int) -> int:
        return 1

    def encoding(self, n: int) -> Encoding:
        return ThresholdsEncoding()

    def realizes(self, points: Array, labels: Array) -> bool:
        return agrees(thresholds.learn(points, labels), points, labels)

    def least_error(self, points: Array, zeros: Array, ones: Array) -> int:
        gains = np.append(0, np.cumsum((ones - zeros)[points[:, 0].argsort()[::-1]]))
        return int(ones.sum() - gains.max())


@dataclass(frozen=True)
class ThresholdsEncoding(Encoding):
    dimension = 1
    order_only = True

    @property
    def title(self) -> str:
        return "thresholds on the line"

    def concept(self, tag: str) -> Concept:
        return {"t": z3.Real(f"{tag}.t")}

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return point[0] >= concept["t"]

    def describe(self, values: Mapping[str, Fraction]) -> str:
        return f"x >= {values['t']}"

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        return rays(points, 0)
