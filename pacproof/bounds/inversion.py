"""The best value of one real parameter, such as eps, that a sample size allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pacproof.logic.term import Term, all_of, num
from pacproof.logic.traversal import substitute, subterms
from pacproof.sample_size.conditions import truth
from pacproof.sample_size.least import least_such_that

DIGITS = 6
# Answers are the decimals of DIGITS digits from 10^-_DECADES to 10^_DECADES, numbered with 0 for 1.
_DECADES = 300
_A_DECADE: int = 9 * 10 ** (DIGITS - 1)
_LAST = _DECADES * _A_DECADE


@dataclass(frozen=True)
class Edge:
    """The givens certainly hold at `value`. Unless it is only "sufficient", the next decimal fails."""

    value: Fraction
    extreme: Literal["least", "greatest", "sufficient"]


def best_value(ranges: Sequence[Term], demands: Sequence[Term], unknown: Term) -> Edge | None:
    """`ranges` say where the parameter may lie at all, and `demands` tie it to the sample size."""

    def test(*formulas: Term) -> Callable[[int], bool]:
        return lambda place: bool(truth(substitute(all_of(*formulas), {unknown: num(_decimal(place))})))

    in_range, suffices = test(*ranges), test(*ranges, *demands)
    landmarks = _landmarks(ranges)
    if (inside := next(filter(in_range, landmarks), None)) is None:
        return None
    bottom, top = _last_holding(in_range, inside, -_LAST), _last_holding(in_range, inside, _LAST)
    places = (place for place in (top, *landmarks, bottom) if bottom <= place <= top)
    if (safe := next(filter(suffices, places), None)) is None:
        return None
    if safe != top and suffices(bottom):
        return Edge(_decimal(_last_holding(suffices, safe, top)), "greatest")
    least = _last_holding(suffices, safe, bottom)
    return Edge(_decimal(least), "least" if least > -_LAST else "sufficient")


def _decimal(place: int) -> Fraction:
    decade, offset = divmod(place, _A_DECADE)
    return Fraction(10) ** decade * Fraction(_A_DECADE + 9 * offset, _A_DECADE)


def _landmarks(ranges: Sequence[Term]) -> list[int]:
    """Places beside the numbers in the ranges, and then the powers of ten from 1 outward."""
    numbers = [part.value for part in subterms(*ranges) if part.op == "num" and part.value > 0]
    beside = [_last_holding(lambda place: _decimal(place) <= x, -_LAST, _LAST) for x in numbers]  # noqa: B023
    powers = sorted(range(-_LAST, _LAST + 1, _A_DECADE), key=abs)
    return [place + step for place in beside for step in (-1, 0, 1)] + powers


def _last_holding(holds: Callable[[int], bool], start: int, end: int) -> int:
    """Going from `start`, which holds, toward `end`: a place that holds just before one that does not."""
    direction = 1 if end > start else -1
    if holds(end):
        return end
    steps = least_such_that(lambda k: not holds(start + direction * k), 1, abs(end - start)) or 1
    return start + direction * (steps - 1)
