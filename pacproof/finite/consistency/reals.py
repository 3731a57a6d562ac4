"""A real number that is a Z3 term. Comparing it forks the path, and looking at its digits ends it."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from numbers import Real as Number
from typing import Any, NoReturn

import numpy as np
import z3

from pacproof.classes.exact.solving import Expr, greatest, least, real
from pacproof.finite.consistency.paths import Path

Operation = Callable[[Any, Any], Any]
_HIGHEST_POWER = 8


def _is_number(x: object) -> bool:
    return isinstance(x, Real | Number | np.bool_)


def _comparison(relation: Operation) -> Operation:
    def compare(self: "Real", other: Any) -> Any:
        return (
            np.bool_(self.path.decide(condition(relation, self, other)))
            if _is_number(other)
            else NotImplemented
        )

    return compare


def _arithmetic(operation: Operation) -> tuple[Operation, Operation]:
    def forward(self: "Real", other: Any) -> Any:
        return _calculate(operation, self.path, self, other) if _is_number(other) else NotImplemented

    def reflected(self: "Real", other: Any) -> Any:
        return _calculate(operation, self.path, other, self) if _is_number(other) else NotImplemented

    return forward, reflected


def _opaque(action: str) -> Callable[..., Any]:
    def refuse(self: "Real", *_: object) -> NoReturn:
        self.path.give_up(f"it {action} a coordinate")

    return refuse


class Real:
    def __init__(self, term: Expr, path: Path) -> None:
        self.term, self.path = term, path

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that isinstance takes the branch that it does on real data
        return np.float64

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __float__ = _opaque("makes a machine float of")
    __int__ = __round__ = __floor__ = __ceil__ = __trunc__ = rint = _opaque("rounds")
    __hash__ = _opaque("hashes")
    __repr__ = __format__ = _opaque("writes out")

    def __neg__(self) -> "Real":
        return Real(-self.term, self.path)

    def __abs__(self) -> "Real":
        return Real(z3.Abs(self.term), self.path)

    def __pow__(self, exponent: Any) -> Any:
        if type(exponent) is Real or exponent not in range(_HIGHEST_POWER + 1):
            self.path.give_up("it raises a coordinate to a power that is not a small whole number")
        return math.prod([self] * int(exponent))

    def __bool__(self) -> bool:
        return self.path.decide(self.term != 0)

    def __deepcopy__(self, _: object) -> "Real":
        return self

    def item(self) -> "Real":
        return self

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from pacproof.finite.consistency.arrays import apply_ufunc

        return apply_ufunc(self.path, ufunc, method, inputs, options)


def is_finite(x: Any) -> bool:
    return type(x) is Real or math.isfinite(x)


def stand_in(x: Any) -> Any:
    """For questions that every finite number answers alike."""
    return 0.0 if type(x) is Real else x


def _term(x: Any) -> Expr:
    return x.term if type(x) is Real else real(Fraction(x.item() if isinstance(x, np.generic) else x))


def condition(relation: Operation, a: Any, b: Any) -> Expr:
    if is_finite(a) and is_finite(b):
        return relation(_term(a), _term(b))
    return z3.BoolVal(bool(relation(stand_in(a), stand_in(b))))


def extreme(pick: np.ufunc, a: Any, b: Any) -> Any:
    """np.minimum or np.maximum as one term, where forking would multiply the paths."""
    symbolic = a if type(a) is Real else b
    if type(symbolic) is not Real:
        return pick(a, b)
    if is_finite(a) and is_finite(b):
        return Real((least if pick is np.minimum else greatest)(_term(a), _term(b)), symbolic.path)
    picked = pick(stand_in(a), stand_in(b))
    return symbolic if picked == 0 else picked


def _calculate(operation: Operation, path: Path, a: Any, b: Any) -> Any:
    if not (is_finite(a) and is_finite(b)):
        if operation not in (operator.add, operator.sub):
            path.give_up("it multiplies or divides by infinity")
        return np.float64(operation(stand_in(a), stand_in(b)))
    if operation is operator.truediv and not b:
        path.give_up("it can divide by zero")
    return Real(operation(_term(a), _term(b)), path)
