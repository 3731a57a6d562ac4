"""What code draws in one run."""

import numpy as np

from pacproof.learners import Array
from pacproof.testing.domain import Domain
from pacproof.testing.faults import Violation
from pacproof.testing.promises.laws import Law

# Code that draws one value at a time is served from a block of this many.
BLOCK = 128


class Allowance:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.used = self.requests = 0

    def take(self, count: float, method: str) -> int:
        if self.used + count > self._limit:
            raise Violation("draws", f"it draws without end: more than max_draws = {self._limit:,} examples")
        if not count >= 0 or count != int(count):
            raise ValueError(f"{method} needs a whole number of examples, not {count!r}")
        self.used, self.requests = self.used + int(count), self.requests + 1
        return int(count)

    def require_within(self, bound: float) -> None:
        if self.used > bound + 1:  # a sample size is rounded up
            raise Violation("bound", f"it drew {self.used:,} values, above the bound {bound:.6g}")

    @property
    def work(self) -> float:
        """What a run that drew this costs, where a quick fit counts 1."""
        return 1 + self.requests / 60 + self.used / 80_000


class Source:
    """`draw(k)` gives k more values: any that are `ready`, and then independent ones from the law."""

    def __init__(
        self,
        law: Law,
        rng: np.random.Generator,
        allowance: Allowance,
        domain: Domain,
        ready: Array | None = None,
    ) -> None:
        self._law, self._rng, self._allowance, self._domain = law, rng, allowance, domain
        self._spare = np.empty(0) if ready is None else ready

    def __repr__(self) -> str:
        return "oracle"

    def draw(self, count: int = 1) -> Array:
        count = self._allowance.take(count, "a draw")
        if count > len(self._spare):
            more = self._law.draw(max(count - len(self._spare), BLOCK), self._rng)
            self._spare = np.concatenate([self._spare, more]) if len(self._spare) else more
        values, self._spare = self._spare[:count], self._spare[count:]
        return self._domain.passed(values)
