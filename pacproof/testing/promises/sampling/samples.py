"""Promises about a sample from one law, and the exact failure rate of code on a two-point law.

If code is deterministic and ignores order, its answer depends only on the count of the higher value. So
n + 1 calls show, for every chance p, which counts make it fail. That is only a guess about the code. The
confirmation draws fresh samples conditioned on those counts, whose probability P is known: failing on more
than delta / P of them is failing on more than delta of all samples, whatever the code does.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import ClassVar, Self

import numpy as np

from pacproof.learners import Array
from pacproof.testing.promise import Suspect
from pacproof.testing.promises.laws import Law
from pacproof.testing.promises.procedure import ROUNDING, Procedure
from pacproof.testing.promises.sampling.families import Laws

_LEAST_EXCESS = 1.005  # a rate nearer delta would take too many runs to confirm
_LARGE_A_ROUND = 30
_EDGES, _MIDDLES = 40, 120  # counts whose intervals suggest a chance: at each end, and between


@dataclass(frozen=True)
class Sampling:
    """`size` independent values. With `counts`, given that so many of them are the law's higher value."""

    law: Law
    size: int
    counts: tuple[int, ...] = ()
    probe: bool = False

    def __post_init__(self) -> None:
        if self.size < 0 or (
            self.counts
            and (len(self.law.weights) != 2 or not 0 <= min(self.counts) <= max(self.counts) <= self.size)
        ):
            raise ValueError("the counts do not fit the law and the size")

    @cached_property
    def _chances(self) -> Array:
        return np.asarray(np.cumsum(binomial(self.size, self.law.shares[1:])[0, list(self.counts)]))

    @property
    def chance(self) -> float:
        """Of the condition, rounded down."""
        return float(self._chances[-1]) * (1 - ROUNDING) if self.counts else 1.0

    def draw(self, rng: np.random.Generator) -> Array:
        if not self.counts:
            return self.law.draw(self.size, rng)
        return self.with_count(
            self.counts[self._chances[:-1].searchsorted(rng.random() * self._chances[-1], "right")], rng
        )

    def with_count(self, count: int, rng: np.random.Generator) -> Array:
        return rng.permutation(np.repeat(self.law.points, [self.size - count, count]))


def binomial(n: int, chances: Array) -> Array:
    """A row for each chance, and a column for each count."""
    k, factorials = np.arange(n + 1), np.array([math.lgamma(i + 1) for i in range(n + 1)])
    ways = factorials[n] - factorials - factorials[::-1]
    return np.asarray(np.exp(ways + np.outer(np.log(chances), k) + np.outer(np.log1p(-chances), n - k)))


class SamplePromise(Procedure[Sampling]):
    instance_type = Sampling
    settings: ClassVar[tuple[str, ...]] = ("range", "resolution", "float32", "sizes", "data")
    usual_sizes = (1, 70_000)
    usual_size = 2000  # above this, only a few instances a round

    @property
    def laws(self) -> Laws:
        return Laws(self.domain, self.plain)

    def rare(self, size: int, rng: np.random.Generator) -> float:
        """Mostly what a sample may well miss, and else anything up to a few in a hundred."""
        return float(
            1.5
            / size
            * (
                1
                if rng.random() < 0.6 and size <= self.usual_size
                else max(1, size / 30) ** rng.random() ** 0.5
            )
        )

    def drawn(self, rng: np.random.Generator) -> Sampling:
        size = self.any_size(rng, self.usual_size)
        return Sampling(self.laws.drawn(self.rare(size, rng), rng), size)

    def extras(self, turn: int, drawn: Sequence[Sampling], rng: np.random.Generator) -> Iterator[Sampling]:
        """A small bias shows only once the sample is so large that it outweighs chance."""
        if turn and not self.domain.sizes and self.sizes[1] > self.usual_size:
            for _ in range(_LARGE_A_ROUND):
                size = round(self.sizes[1] * (self.usual_size / self.sizes[1]) ** rng.random() ** 2)
                yield Sampling(self.laws.drawn(self.rare(size, rng), rng), size)

    def allowed(self, instance: Sampling) -> float:
        return min(1.0, self.delta / instance.chance) if instance.chance else 1.0

    def size(self, instance: Sampling) -> int | None:
        return instance.size

    def terms(self, sizes: Sequence[int]) -> str:
        return f"with n from {sizes[0]} to {sizes[-1]}" if sizes else "with no n"

    def niche(self, instance: Sampling) -> object:
        return instance.size.bit_length()

    def is_costly(self, instance: Sampling) -> bool:
        return instance.size > 10 * self.usual_size and not self.domain.sizes

    def mutate(self, instance: Sampling, blame: Array | None, rng: np.random.Generator) -> Sampling:
        if rng.random() < 0.4 or self.laws.fixed:
            return replace(instance, size=self.other_size(instance.size, rng, self.usual_size))
        return replace(instance, law=self.laws.mutated(instance.law, rng))

    def simpler(self, instance: Sampling) -> Iterator[Sampling]:
        law, size = instance.law, instance.size
        if instance.probe:
            yield Sampling(law, size)
            yield from (Sampling(Law((value,), (1,)), size) for value in law.values if not self.laws.fixed)
        if not instance.counts:
            yield from (replace(instance, size=smaller) for smaller in self.smaller_sizes(size or 1))
        if not instance.counts and not instance.probe:
            yield from (Sampling(plainer, size) for plainer in self.laws.simpler(law))

    def complexity(self, instance: Sampling) -> tuple[float, ...]:
        return instance.probe, instance.size, instance.law.complexity

    def ordinary(self) -> Self | None:
        return None if self.plain else self.configured(plain=True)

    def extreme(self, instance: Sampling) -> str | None:
        return self.laws.extreme(instance.law)

    def describe(self, instance: Sampling) -> str:
        law, size = instance.law, instance.size
        if instance.probe:
            values = f"values from {law.values[0]!r} to {law.values[-1]!r}"
            return f"chosen samples of n = {size} {values}" if size else f"chosen {values}"
        text = f"n = {size} draw{'s' * (size != 1)}; {law}" if size else str(law)
        if instance.counts:
            text += f"; given that {law.values[1]!r} comes up {_ranges(instance.counts)} times in {size}"
        return text

    def accused(self, failure: str, instance: Sampling, loss: float, runs: int) -> str:
        seen = f"{failure} in {loss:.0f} of {runs} fresh runs"
        if not instance.counts:
            return f"{seen}, against delta = {self.delta:g}"
        rate = f"so its failure rate is about {instance.chance * loss / runs:.3g} or more"
        seen += f" on samples that have probability {instance.chance:.3g}"
        return f"{seen}, {rate}, against delta = {self.delta:g}"

    def two_points(self, size: int, low: float = 0.0, high: float = 1.0) -> Iterator[Sampling]:
        """A probe of this size, if the domain has two such values."""
        law = self.laws.fixed or self.laws.placed(Law.coin(0.5, low, high))
        if len(law.weights) == 2:
            yield Sampling(law, size, probe=True)

    def worst_chance(
        self, probe: Sampling, lows: Array, highs: Array, rng: np.random.Generator
    ) -> list[Suspect]:
        """`lows` and `highs` bound the means that the answer for each count is right about."""
        (low, high), n = probe.law.values, probe.size
        lows, highs = (lows - low) / (high - low), (highs - low) / (high - low)
        counts = np.unique(
            np.r_[:_EDGES, n - _EDGES + 1 : n + 1, rng.integers(n + 1, size=_MIDDLES)].clip(0, n)
        )
        near = [
            _past(edge, side, digits)
            for digits in (3, 5)
            for side, edges in ((-1, lows), (1, highs))
            for edge in edges[counts].tolist()
            if 0 < edge < 1
        ]
        chances = (
            probe.law.shares[1:]
            if self.laws.fixed
            else np.array([p for p in (0.5, *near) if 1e-8 < p < 1 - 1e-8])
        )
        missed = (chances[:, None] < lows) | (chances[:, None] > highs)
        rates = (binomial(n, chances) * missed).sum(axis=1)
        if rates.max() <= _LEAST_EXCESS * self.delta:
            return []
        best = int(
            np.argmax(rates - self.delta >= 0.9 * (rates.max() - self.delta))
        )  # the first has the fewest digits
        law = self.laws.fixed or Law.coin(chances[best], low, high)
        return [Suspect(Sampling(law, n, tuple(np.flatnonzero(missed[best]).tolist())), 1.0)]


def _past(edge: float, side: int, digits: int) -> float:
    """The nearest chance with so many digits that is clearly beyond the edge, on this side."""
    places = min(9, digits - 1 - math.floor(math.log10(min(edge, 1 - edge))))
    return float(side * math.floor(side * edge * 10**places + 1.01) / 10**places)


def _ranges(counts: Sequence[int]) -> str:
    runs = [
        [count for _, count in run] for _, run in groupby(enumerate(counts), lambda pair: pair[1] - pair[0])
    ]
    parts = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return " or ".join(parts[:6]) + " or ..." * (len(parts) > 6)
