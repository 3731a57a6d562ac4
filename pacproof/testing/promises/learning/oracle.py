"""Definition 1's oracle, which also answers membership queries."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from pacproof.classes.instance import Instance, Sampler
from pacproof.learners import Array
from pacproof.testing.domain import Domain
from pacproof.testing.promises.draws import BLOCK, Allowance


class Oracle:
    """`draw(k)` gives k more labelled examples, independent of all the others. `query(X)` gives labels."""

    def __init__(
        self,
        instance: Instance,
        sampler: Sampler,
        rng: np.random.Generator,
        allowance: Allowance,
        domain: Domain,
        target: Callable[[Array], Array],
    ) -> None:
        self._points, self._sampler, self._rng = domain.passed(instance.points), sampler, rng
        self._allowance, self._names, self._target = allowance, np.array(domain.labels, np.int64), target
        self._spare = np.empty(0, dtype=np.intp)
        self._seen = np.zeros(2 * len(instance), dtype=bool)

    def draw(self, count: int = 1) -> tuple[Array, Array]:
        count = self._allowance.take(count, "oracle.draw")
        if count > len(self._spare):
            self._spare = self._sampler.draw(max(count, BLOCK), self._rng)
        outcomes, self._spare = self._spare[:count], self._spare[count:]
        self._seen[outcomes] = True
        return self._points.take(outcomes >> 1, axis=0), self._names.take(outcomes & 1)

    def query(self, X: ArrayLike) -> Array | int:
        """The target's label for each of any points, without noise; or for one point, its label."""
        points = np.asarray(X)
        if points.ndim == self._points.ndim - 1:
            return int(np.asarray(self.query(points[None]))[0])
        if not len(points):
            return self._names[:0]
        if points.shape[1:] != self._points.shape[1:]:
            raise ValueError(f"oracle.query needs points like those of oracle.draw, not shape {points.shape}")
        self._allowance.take(len(points), "oracle.query")
        return self._names.take(self._target(points))

    @property
    def drawn(self) -> int:
        return self._allowance.used

    @property
    def sampled(self) -> Array:
        """Whether each point of the instance was drawn."""
        return np.asarray(self._seen[::2] | self._seen[1::2])

    def contradicted(self, labels: Array) -> Array:
        """The points that these labels get wrong although the sample showed only the other label."""
        zero, one = self._seen[::2], self._seen[1::2]
        return np.asarray((zero & ~one & (labels != 0)) | (one & ~zero & (labels != 1)))
