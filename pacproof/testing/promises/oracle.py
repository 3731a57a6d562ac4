"""Definition 1's oracle."""

import time

import numpy as np

from pacproof.classes.instance import Sampler
from pacproof.learners import Array
from pacproof.testing.engine.faults import Violation

# Learners that draw one example at a time are served from a block of this many.
_BLOCK = 128


class Oracle:
    """`draw(k)` gives k more labelled examples, independent of all the others."""

    def __init__(self, points: Array, sampler: Sampler, rng: np.random.Generator, limit: int) -> None:
        self._points, self._sampler, self._rng, self._limit = points, sampler, rng, limit
        self._spare = np.empty(0, dtype=np.intp)
        self._seen = np.zeros(2 * len(points), dtype=bool)
        self._requests, self._last_draw = 0, 0.0
        self.drawn = 0

    def kept_drawing(self, seconds: float) -> bool:
        """Whether it was asked again and again, up to this long ago."""
        return self._requests > 10 and time.time() - self._last_draw < seconds

    def draw(self, count: int = 1) -> tuple[Array, Array]:
        if self.drawn + count > self._limit:
            raise Violation("draws", f"it draws without end: more than the limit of {self._limit:,} examples")
        if count < 0 or count != int(count):
            raise ValueError(f"oracle.draw needs a whole number of examples, not {count!r}")
        count = int(count)
        if count > len(self._spare):
            self._spare = self._sampler.draw(max(count, _BLOCK), self._rng)
        outcomes, self._spare = self._spare[:count], self._spare[count:]
        self._seen[outcomes] = True
        self.drawn += count
        self._requests, self._last_draw = self._requests + 1, time.time()
        return self._points.take(outcomes >> 1, axis=0), (outcomes & 1).astype(np.uint8)

    def contradicted(self, labels: Array) -> Array:
        """The points that these labels get wrong although the sample showed only the other label."""
        zero, one = self._seen[::2], self._seen[1::2]
        return np.asarray((zero & ~one & (labels != 0)) | (one & ~zero & (labels != 1)))
