"""How far a bound was from the quantity that it bounds, over the instances tried."""

from dataclasses import dataclass
from fractions import Fraction

from flint import arb

from pacproof.logic.relations import ASCENDING, ORDERS
from pacproof.logic.term import Term
from pacproof.logic.values import Point, Value, ball, value

_SHORT = 10**6


def shown(number: Value) -> str:
    """Exact if that is short, and otherwise to four digits."""
    if isinstance(number, Fraction) and abs(number.numerator) < _SHORT and number.denominator < _SHORT:
        return str(number)
    return str(ball(number).str(4, radius=False))


@dataclass(frozen=True)
class _Ratio:
    ratio: arb
    smaller: Value
    larger: Value
    instance: str


class Looseness:
    """The larger side of the claim's last comparison over the smaller, where both are positive."""

    def __init__(self) -> None:
        self._tightest: _Ratio | None = None
        self._loosest: _Ratio | None = None

    def record(self, claim: Term, point: Point, instance: str) -> None:
        while claim.op == "and" and claim.args:
            claim = claim.args[-1]
        if claim.op not in ORDERS:
            return
        smaller, larger = (value(side, point) for side in claim.args[:: 1 if claim.op in ASCENDING else -1])
        if not smaller > 0:
            return
        found = _Ratio((ball(larger) / ball(smaller)).mid(), smaller, larger, instance)
        if self._tightest is None or found.ratio <= self._tightest.ratio:
            self._tightest = found
        if self._loosest is None or found.ratio > self._loosest.ratio:
            self._loosest = found

    def notes(self) -> list[str]:
        if self._tightest is None or self._loosest is None:
            return []
        best = self._tightest
        return [
            f"the larger side was {shown(best.ratio)} to {shown(self._loosest.ratio)} times the smaller; "
            f"tightest at {best.instance}: {shown(best.smaller)} against {shown(best.larger)}"
        ]

    @property
    def ends(self) -> dict[str, "Gap"] | None:
        if self._tightest is None or self._loosest is None:
            return None
        ends = {"tightest": self._tightest, "loosest": self._loosest}
        return {name: Gap(shown(end.ratio), end.instance) for name, end in ends.items()}


@dataclass(frozen=True)
class Gap:
    ratio: str
    at: str
