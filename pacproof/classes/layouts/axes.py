"""Increasing maps that put a feature where floating point is awkward."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from pacproof.learners import Array

LARGEST = 1e12

_ORIGINS = (0.0,) * 4 + (1.0, -1.0, 0.1, 0.5, -7.3, 255.0, -1e3, 1e5) + (2.0**24, 2.0**31, 1e9, -1e9, 9e11)
_STEPS = (
    (1.0,) * 3 + (7.0, 1e3, 1e6, 1e9) + (0.1, 0.01, 1e-3, 1e-5, 1e-7, 1e-9, 1e-13, 1e-20, 1e-60, 0.0, 0.0)
)
_ANCHORS = (0.0, 0.0, 1.0, 0.5, -2.0, 3.0)
_WARPS = (0.0,) * 5 + (4.0, 16.0)


@dataclass(frozen=True)
class Axis:
    """Sends `anchor` to `origin`, and whole numbers `step` apart, or to adjacent floats if that is more."""

    origin: float = 0.0
    step: float = 1.0
    anchor: float = 0.0  # as a share of the target's width
    warp: float = 0.0  # above 0, distances from the anchor grow exponentially

    def place(self, values: Array, width: float) -> Array:
        offsets = values - self.anchor * width
        if self.warp:
            offsets = np.sinh(np.clip(offsets * self.warp / max(width, 1.0), -40, 40))
        step = max(self.step, float(np.spacing(abs(self.origin))))
        return within_range(self.origin + step * offsets)


@dataclass(frozen=True)
class Rescaling:
    """Takes the box at `origin` with sides `spread` to the one at `start` with sides `width`, and rounds.

    A side of 0 is only shifted.
    """

    origin: Array
    spread: Array
    start: Array
    width: Array
    rounded: Callable[[Array], Array]

    @property
    def shrinkage(self) -> Array:
        """Old length over new, along each axis."""
        return np.divide(
            self.spread, self.width, out=np.ones(len(self.spread)), where=self.spread * self.width > 0
        )

    def __call__(self, points: Array) -> Array:
        with np.errstate(over="ignore"):
            return self.rounded(
                within_range(self.start + (points - self.origin) / self.shrinkage.clip(5e-324))
            )


def within_range(values: Array) -> Array:
    return np.asarray(values.clip(-LARGEST, LARGEST) + 0.0)  # adding zero turns -0.0 into 0.0


axes = st.builds(Axis, *map(st.sampled_from, (_ORIGINS, _STEPS, _ANCHORS, _WARPS)))


def scattered(points: Array, count: int, rng: np.random.Generator) -> Array:
    """Uniform in the points' bounding box."""
    return rng.uniform(points.min(axis=0), points.max(axis=0), (count, points.shape[1]))


def rounded(values: Array, digits: int) -> Array:
    """To this many significant digits."""
    return np.array([float(f"{value:.{digits}g}") + 0.0 for value in values.flat]).reshape(values.shape)
