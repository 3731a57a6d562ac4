"""Whether a lower bound on a quantity is enough to settle a formula.

The true value may be any amount higher. So a claim is refuted only if raising the quantity cannot mend
it, and a given is met only if raising the quantity cannot break it. Nor may raising it reach a point
where a term has no value.
"""

from collections.abc import Collection, Iterable
from typing import TypeAlias

from pacproof.logic.relations import DESCENDING
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.values import Point, sign, value

# How a term moves as the quantities rise: 1 never down, -1 never up, 0 not at all, None in no known way.
# A formula moves up from false to true.
Trend: TypeAlias = int | None

_RISING = {"add", "min", "max", "exp", "floor", "ceil", "and", "or"}
_RISING_ON_A_HALF_LINE = {"ln", "log2", "sqrt"}


def trend(term: Term, rising: Collection[Term], point: Point) -> Trend:
    if term in rising:
        return 1
    if not any(part in rising for part in subterms(term)):
        return 0
    trends = [trend(arg, rising, point) for arg in term.args]
    if term.op in _RISING:
        return _together(trends)
    if term.op in ("neg", "not"):
        return _times(trends[0], -1)
    if term.op in ("<", "<=", "implies"):
        return _together([_times(trends[0], -1), trends[1]])
    if term.op in DESCENDING:
        return _together([trends[0], _times(trends[1], -1)])
    if term.op in _RISING_ON_A_HALF_LINE:
        return 1 if trends[0] == 1 else None
    if term.op in ("mul", "div", "pow"):
        return _of_product(term.op, trends, [sign(value(arg, point)) for arg in term.args])
    return None


def _of_product(op: str, trends: list[Trend], signs: list[int]) -> Trend:
    if op == "pow":
        return signs[1] if trends == [1, 0] and signs[0] >= 0 else None
    if op == "div" and trends[1] != 0:
        return -signs[0] if trends == [0, 1] and signs[1] > 0 else None
    moving = [(way, side) for way, side in zip(trends, signs, strict=True) if way != 0]
    if len(moving) > 1 and any(way != 1 or side < 0 for way, side in moving):
        return None
    result = moving[0][0] if moving else 0
    for way, side in zip(trends, signs, strict=True):
        result = _times(result, side) if way == 0 else result
    return result


def _times(way: Trend, factor: int) -> Trend:
    return None if way is None else way * factor


def _together(trends: Iterable[Trend]) -> Trend:
    ways = set(trends) - {0}
    return 0 if not ways else ways.pop() if len(ways) == 1 else None
