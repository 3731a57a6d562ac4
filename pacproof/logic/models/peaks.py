"""A guess at where a function of one real number is greatest. Whoever uses it has to check it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from pacproof.logic.term import Term, num
from pacproof.logic.values import OutOfReach, bounds, holds, value

_POINTS = sorted(
    {Fraction(n, d) for d in (1, 2, 3, 4, 8) for n in range(-10, 11)},
    key=lambda point: (point.denominator, abs(point), point < 0),
)
_BESIDE = Fraction(1, 10**4)


def likely_peak(body: Term, x: Term, guard: Term) -> Term:
    """The best of some plain numbers that satisfy the guard, unless a number beside it is better still."""

    def highest(points: Iterable[Fraction]) -> Fraction:
        heights: dict[Fraction, Fraction] = {}
        for point in points:
            with suppress(ArithmeticError):
                if holds(guard, {x: point}):
                    heights[point] = bounds(value(body, {x: point}))[0]
        if not heights:
            raise OutOfReach("no member of the set is known")
        return max(heights, key=heights.__getitem__)

    peak = highest(_POINTS)
    if highest([peak, peak - _BESIDE, peak + _BESIDE]) != peak:
        raise OutOfReach("the extreme is not taken at a plain number")
    return num(peak)
