"""The families of laws on which estimates go wrong, within a domain."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array
from pacproof.runtime.errors import InputError
from pacproof.testing.domain import Domain
from pacproof.testing.promise import subsets
from pacproof.testing.promises.laws import Law
from pacproof.testing.promises.procedure import pick

_GRID = 1000  # points that stand for a continuous law where numbers have a resolution
_EXTREME_GAP = 1e-7  # of the range


def _rounded(value: float, digits: int = 2) -> float:
    return float(f"{value:.{digits}g}")


def _level(rng: Generator) -> float:
    return float(
        pick(rng, [0, 0, 1, 1, 0.5, round(rng.random(), 1), round(rng.random(), 3), round(rng.random(), 6)])
    )


# From the chance that counts as rare, a law on [0, 1].
Family: TypeAlias = Callable[[float, Generator], Law]


def fair(rare: float, rng: Generator) -> Law:
    """The most variance."""
    return Law.coin(
        pick(
            rng,
            [0.5, round(rng.normal(0.5, 0.03), 3), round(rng.normal(0.5, 0.1), 3), round(rng.random(), 2)],
        )
    )


def rare_value(rare: float, rng: Generator) -> Law:
    """A sample that lacks it looks as if there were no variance at all."""
    usual = _level(rng)
    far, chance = (
        pick(rng, [float(usual < 0.5)] * 3 + [_level(rng)]),
        min(0.5, _rounded(rare * rng.lognormal(0, 1))),
    )
    return Law.of([usual, far], [1 - chance, chance])


def rare_beside_noise(rare: float, rng: Generator) -> Law:
    usual, chance = round(rng.random() * 0.2, 2), min(0.4, _rounded(rare * rng.lognormal(0, 1)))
    law = Law.of(
        [usual, round(usual + pick(rng, [0.001, 0.01, 0.1]), 3), 1], [(1 - chance) / 2] * 2 + [chance]
    )
    return mirrored(law) if rng.random() < 0.5 else law


def ties(rare: float, rng: Generator) -> Law:
    count = pick(rng, [1, 2, 2, 2, 3, 3, 5, 10])
    return Law.of([_level(rng) for _ in range(count)], rng.integers(1, pick(rng, [2, 10, 100]), size=count))


def uniform(rare: float, rng: Generator) -> Law:
    width = pick(rng, [1, 1, 1, 0.5, 0.1, 0.01, 1e-4])
    low = round((1 - width) * _level(rng), 4)
    return Law((low, round(low + width, 4)))


def skewed(rare: float, rng: Generator) -> Law:
    count = pick(rng, [10, 100])
    law = Law.of((rng.random(count) ** pick(rng, [1, 2, 4, 10])).round(6), np.ones(count))
    return mirrored(law) if rng.random() < 0.5 else law


def nearly_equal(rare: float, rng: Generator) -> Law:
    """Extreme floats: values that differ only in their last digits, or that are tiny."""
    start = pick(rng, [0.0, 0.0, 0.1, 0.5, 0.7, 0.999])
    step = max(pick(rng, [1e-8, 1e-10, 1e-13, 1e-30, 1e-200, 0.0]), math.ulp(start))
    count = pick(rng, [2, 3, 50])
    return Law.of(start + step * np.arange(count), np.ones(count))


FAMILIES: tuple[Family, ...] = (
    fair,
    fair,
    rare_value,
    rare_value,
    rare_beside_noise,
    ties,
    ties,
    uniform,
    skewed,
)


def mirrored(law: Law) -> Law:
    return Law(tuple(round(1 - value, 15) for value in law.values[::-1]), law.weights[::-1])


class Laws:
    """The laws within a domain. Families make them on [0, 1], and `placed` takes them to the range."""

    def __init__(self, domain: Domain, plain: bool) -> None:
        self._domain, self._families = domain, FAMILIES if plain else (*FAMILIES, *FAMILIES, nearly_equal)
        self.low, self.high = domain.range or (0.0, 1.0)
        self.width = self.high - self.low

    @cached_property
    def fixed(self) -> Law | None:
        if (data := self._domain.data) is None:
            return None
        if data.rows.shape[1] != 1 or data.labels is not None:
            raise InputError("here the data must be one column of values, with weights if you like")
        return Law.of(self._domain.snapped(data.rows[:, 0]), data.whole_weights)

    def drawn(self, rare: float, rng: Generator) -> Law:
        return self.fixed or self.placed(pick(rng, self._families)(rare, rng))

    def placed(self, law: Law) -> Law:
        values = law.points if self._domain.range is None else (self.low + self.width * law.points).round(15)
        values = values.clip(self.low, self.high)
        if law.weights:
            return self.within(values, law.shares)
        if self._domain.resolution or self._domain.float32 or values[0] == values[1]:
            return self.within(np.linspace(values[0], values[1], _GRID), np.ones(_GRID))
        return Law(tuple(values.tolist()))

    def within(self, values: Array, shares: Array) -> Law:
        """At a resolution, each value's mass goes to its two neighbours in a way that keeps the mean."""
        values, step = np.clip(values, self.low, self.high), self._domain.resolution
        if step:
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            if first > last:
                raise InputError(f"no multiple of the resolution {step:g} is in the range")
            steps = (values / step).round(9).clip(first, last)
            part = steps % 1
            values, shares = (
                step * np.append(np.floor(steps), np.ceil(steps)),
                np.append(shares * (1 - part), shares * part),
            )
        return Law.of(self._domain.snapped(values), shares)

    def mutated(self, law: Law, rng: Generator) -> Law:
        if self.fixed or not law.weights or len(law.values) > 20:
            return self.drawn(0.05, rng)
        values, shares, i = law.points.copy(), law.shares.copy(), rng.integers(len(law.values))
        kind = rng.random()
        if kind < 0.55:
            shares[i] = _rounded(shares[i] * rng.lognormal(sigma=pick(rng, [0.03, 0.15, 0.6])), 3)
        elif kind < 0.7:
            values[i] = self.low if values[i] < law.mean else self.high
        elif kind < 0.85:
            values[i] = round(values[i] + self.width * rng.normal(0, 0.1), 3)
        elif kind < 0.93:
            values = (self.low + self.high - values).round(15)
        else:
            values, shares = (
                np.append(values, self.low + self.width * _level(rng)),
                np.append(shares, _rounded(shares.min() / 2)),
            )
        return self.within(values, shares)

    def simpler(self, law: Law) -> Iterator[Law]:
        if self.fixed:
            return
        yield from (self.placed(plain) for plain in (Law((0.0,), (1,)), Law.coin(0.5), Law((0.0, 1.0))))
        if not law.weights:
            return
        for kept in subsets(len(law.values)) if len(law.values) > 1 else ():
            yield Law.of(law.points[kept], np.array(law.weights)[kept])
        yield self.within(np.where(law.points < law.mean, self.low, self.high), law.shares)
        for digits in (0, 1, 2, 3):
            yield self.within(law.points.round(digits), law.shares)
        for digits in (1, 2, 3):
            shares = np.array([_rounded(share, digits) for share in law.shares])
            shares[shares.argmax()] += 1 - shares.sum()
            if shares.min() > 0:
                yield Law.of(law.points, shares)

    def extreme(self, law: Law) -> str | None:
        gaps = np.diff(np.union1d(law.points, [self.low, self.high]))
        if self.fixed or self._domain.resolution or gaps.min() >= _EXTREME_GAP * self.width:
            return None
        return f"resolution = {10 ** math.floor(math.log10(10 * _EXTREME_GAP * self.width)):g}"
