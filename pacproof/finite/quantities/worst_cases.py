"""The probabilities of learning's bad events: exact, for the worst case in a stated family."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import cast

from pacproof.finite.quantities.family import cases
from pacproof.finite.quantities.missing import PowerSum, some_missed, some_missed_in_time
from pacproof.finite.table import Table
from pacproof.language.document import Definition
from pacproof.language.library import bundled_document, find, rounded_up
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.limits import MAX_SAMPLES

NOISE_WORDS = "and noisy labels on one point"


@dataclass(frozen=True)
class Worst:
    """A probability, and the target and distribution that have it."""

    probability: Fraction
    case: str


def bad_consistent(table: Table, m: int, eps: Fraction, budget: Budget) -> Worst:
    return _worst(Worst(curve.at(m), case) for curve, case in _curves(table, eps, budget).items())


@lru_cache(maxsize=64)
def _curves(table: Table, eps: Fraction, budget: Budget) -> dict[PowerSum, str]:
    """Each case as a function of m, which a trial asks at many values."""
    return {some_missed(case.bad, case.mass): case.words for case in cases(table, eps, budget)}


def least_samples(table: Table, eps: Fraction, delta: Fraction, budget: Budget) -> int:
    """The least m at which no case of the family leaves a bad concept with probability above delta."""

    def enough(m: int) -> bool:
        budget.check()
        return bad_consistent(table, m, eps, budget).probability <= delta

    reach = 1
    while not enough(reach):
        if reach == MAX_SAMPLES:
            raise Unsettled(f"it takes more samples than the limit of {MAX_SAMPLES:,}")
        reach = min(2 * reach, MAX_SAMPLES)
    return bisect_left(range(reach), True, key=enough)


def erm_failure(table: Table, m: int, eps: Fraction, budget: Budget) -> Worst:
    """With no noise the minimisers are the consistent concepts. With noise, they follow the majority."""
    found = [bad_consistent(table, m, eps, budget)]
    if len(table.concepts) > 1:
        noise = (1 - eps) / 2  # so that the wrong label costs exactly eps
        found.append(_with_noise(m, noise, lambda flips: 2 * flips >= m))
    return _worst(found)


def deviation(table: Table, m: int, eps: Fraction, budget: Budget) -> Worst:
    """A bad consistent concept is off by eps. So is every concept, if one point's noise is."""

    def off_by_eps(noise: Fraction) -> Worst:
        return _with_noise(m, noise, lambda flips: abs(flips - m * noise) >= m * eps)

    return _worst([bad_consistent(table, m, eps, budget), *map(off_by_eps, (Fraction(1, 2), (1 - eps) / 2))])


def _with_noise(m: int, noise: Fraction, event: Callable[[int], bool]) -> Worst:
    """The probability of an event about the number of labels, out of m, that noise flips."""
    flip, whole = noise.as_integer_ratio()
    weight, total = (whole - flip) ** m, 0
    for flips in range(m + 1):
        total += weight * event(flips)
        weight = weight * (m - flips) * flip // ((flips + 1) * (whole - flip))
    return Worst(Fraction(total, whole**m), f"one point whose label is flipped with probability {noise}")


def bad_survivor(table: Table, eps: Fraction, delta: Fraction, budget: Budget) -> Worst:
    """Lemma 3's bad event. The numbering is hostile: bad concepts come first, the least bad foremost."""
    lemma_3 = cast(Definition, find("m", bundled_document("soloveichik")))
    samples = cache(lambda i: rounded_up(lemma_3, i, eps, delta))
    if samples(len(table.concepts)) > MAX_SAMPLES:
        raise Unsettled(f"m(i) is past the limit of {MAX_SAMPLES:,} samples")
    found = []
    for case in cases(table, eps, budget):
        deadlines = [(samples(i), errors) for i, errors in enumerate(_minimal(case.bad), 1)]
        found.append(Worst(some_missed_in_time(deadlines, case.mass), case.words))
    return _worst(found)


def _minimal(lightest_first: Iterable[int]) -> list[int]:
    """A concept that errs wherever an earlier one does cannot outlast it, so it is numbered last."""
    kept: list[int] = []
    for errors in lightest_first:
        if all(earlier & ~errors for earlier in kept):
            kept.append(errors)
    return kept


def _worst(found: Iterable[Worst]) -> Worst:
    return max(found, key=lambda worst: worst.probability)
