"""Rigorous evaluation: exact rationals where possible, Arb balls otherwise, and never a float.

Arb's comparisons are true only when they hold for every point of both balls, so a question is
always asked both ways, and is `Undecided` when neither answer is certain.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias, TypeVar

from flint import arb, ctx, fmpq, fmpz

from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import OO, Term, ceil, floor
from pacproof.logic.text import index_range

Value: TypeAlias = "Fraction | arb"
Point: TypeAlias = "Mapping[Term, Value]"
T = TypeVar("T")

PRECISIONS = (96, 512, 4096)
MAX_EXACT_BITS = 100_000
MAX_SUMMED_TERMS = 300_000
SIGNS_WHERE_TRUE = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "==": {0}, "!=": {-1, 1}}


class Undefined(ArithmeticError):
    """The term certainly has no value at the point."""

    def __init__(self, term: Term, cause: str) -> None:
        super().__init__(term, cause)
        self.term, self.cause = term, cause

    def __str__(self) -> str:
        return f"{self.term} has no value: {self.cause}"


class Undecided(ArithmeticError):
    """Evaluation cannot tell: the balls are too wide, or the term is out of its reach."""


class OutOfReach(Undecided):
    """More precision would not help."""


def value(term: Term, point: "Point | None" = None) -> Value:
    """The term's value at the point, exact or enclosed."""
    return _with_enough_precision(lambda: Evaluation(point or {}).value(term))


def holds(formula: Term, point: "Point | None" = None, most_terms: int = MAX_SUMMED_TERMS) -> bool:
    """Whether the formula is true at the point. Every part of it must have a value."""
    return _with_enough_precision(lambda: Evaluation(point or {}, [most_terms]).holds(formula))


def _with_enough_precision(compute: Callable[[], T]) -> T:
    for bits in PRECISIONS:
        try:
            with ctx.workprec(bits):
                return compute()
        except OutOfReach:
            raise
        except Undecided:
            continue
    raise Undecided("the balls stay too wide")


def ball(x: Value) -> arb:
    return arb(fmpq(x.numerator, x.denominator)) if isinstance(x, Fraction) else x


def between(lo: Fraction, hi: Fraction) -> arb:
    """A ball that holds both numbers, and little more."""
    with ctx.workprec(PRECISIONS[-1]):
        return ball(lo).union(ball(hi))


def bounds(x: Value) -> tuple[Fraction, Fraction]:
    """Rationals that enclose the value."""
    if isinstance(x, Fraction):
        return x, x
    middle, radius = _dyadic(x.mid()), _dyadic(x.rad())
    return middle - radius, middle + radius


def _dyadic(x: arb) -> Fraction:
    mantissa, exponent = x.man_exp()
    if abs(exponent) > MAX_EXACT_BITS:
        raise OutOfReach("the value is too large or too small to write out")
    return int(mantissa) * Fraction(2) ** int(exponent)


def sign(x: Value) -> int:
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise Undecided("the sign is not certain")


def _combine(operation: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) + _bits(b) < MAX_EXACT_BITS:
        return operation(a, b)
    return operation(ball(a), ball(b))


def _bits(x: Fraction) -> int:
    return x.numerator.bit_length() + x.denominator.bit_length()


def _whole(x: Value) -> int | None:
    """The value as an integer, or None if it certainly is not one."""
    lo, hi = bounds(x)
    if math.ceil(lo) > hi:
        return None
    if lo == hi:
        return int(lo)
    raise Undecided("the value may be an integer")


class Evaluation:
    """One point, at the current precision. A variable may hold a wide ball: results then cover all of it."""

    def __init__(self, point: Point, budget: list[int] | None = None) -> None:
        self._point = point
        self._known: dict[Term, Value] = dict(point)
        self._budget = budget or [MAX_SUMMED_TERMS]

    def holds(self, formula: Term) -> bool:
        op, args = formula.op, formula.args
        if op in RELATIONS:
            difference = _combine(operator.sub, self.value(args[0]), self.value(args[1]))
            if args[0] is args[1]:
                return 0 in SIGNS_WHERE_TRUE[op]
            return sign(difference) in SIGNS_WHERE_TRUE[op]
        if op == "and":
            return False not in [self.holds(arg) for arg in args]
        if op == "or":
            return True in [self.holds(arg) for arg in args]
        if op == "not":
            return not self.holds(args[0])
        if op == "implies":
            return not self.holds(args[0]) or self.holds(args[1])
        if op == "has_integral":
            self._integral(formula)
            return True
        if op == "integer":
            return _whole(self.value(args[0])) is not None
        if (ranged := index_range(formula)) and ranged[1] is not None:
            # Unlike a sum, it speaks of the integers between any two numbers.
            indices = self._indices(formula, ceil(ranged[0]), floor(ranged[1]))
            return False not in [self._at(args[1], i).holds(ranged[2]) for i in indices]
        raise OutOfReach(f"{formula} cannot be evaluated")

    def value(self, term: Term) -> Value:
        if term not in self._known:
            result = self._compute(term)
            if isinstance(result, arb) and not result.is_finite():
                raise Undecided(f"no finite ball for {term}")
            self._known[term] = result
        return self._known[term]

    def _compute(self, term: Term) -> Value:
        if term.op == "num":
            return term.value
        if term.op == "named":
            return self.value(term.args[-1])
        if term.op == "sum":
            return self._sum(term)
        if term.op == "if":
            return self.value(term.args[1 if self.holds(term.args[0]) else 2])
        if term.op == "integral":
            return self._integral(term)
        if term.op not in _OPERATIONS:
            raise OutOfReach(f"{term} has no known value")
        return _OPERATIONS[term.op](term, *map(self.value, term.args))

    def _sum(self, term: Term) -> Value:
        body, index, lo, hi = term.args
        if hi is OO:
            for i in self._indices(term, lo, lo + 8):
                self._at(index, i).value(body)  # an early term with no value settles the matter
            raise OutOfReach("an infinite sum needs a proof")
        result: Value = Fraction(0)
        for i in self._indices(term, lo, hi):
            result = _combine(operator.add, result, self._at(index, i).value(body))
        return result

    def _integral(self, term: Term) -> Value:
        """By enclosing the integrand piece by piece, which also shows that it is bounded."""
        body, x, start, end = term.args
        if end is OO:
            raise OutOfReach("an integral to infinity needs a proof")
        lo, hi = ball(self.value(start)), ball(self.value(end))
        if ctx.prec > PRECISIONS[1]:
            raise OutOfReach("the integral is too near")
        count = ctx.prec * ctx.prec // 64
        self._spend(count)
        outer = {y: number for y, number in self._point.items() if not y.mentions(x)}
        cuts = [lo + (hi - lo) * k / count for k in range(count + 1)]
        pieces = (_Enclosure({**outer, x: a.union(b)}, self._budget) for a, b in pairwise(cuts))
        return sum((ball(piece.value(body)) for piece in pieces), arb(0)) * (hi - lo) / count

    def _spend(self, terms: int) -> None:
        self._budget[0] -= terms
        if self._budget[0] < 0:
            raise OutOfReach("too many terms to add up")

    def _indices(self, term: Term, lo: Term, hi: Term) -> range:
        first, last = _whole(self.value(lo)), _whole(self.value(hi))
        if first is None or last is None:
            raise Undefined(term, "its limits must be integers")
        self._spend(max(0, last - first + 1))
        return range(first, last + 1)

    def _at(self, index: Term, i: int) -> "Evaluation":
        outer = {term: x for term, x in self._point.items() if not term.mentions(index)}
        return Evaluation({**outer, index: Fraction(i)}, self._budget)


class _Enclosure(Evaluation):
    """The point is a wide ball, on which a test may go both ways."""

    def _compute(self, term: Term) -> Value:
        if term.op == "if":
            try:
                self.holds(term.args[0])
            except Undecided:
                try:
                    return ball(self.value(term.args[1])).union(ball(self.value(term.args[2])))
                except Undefined:
                    raise Undecided("a branch with no value may be taken") from None
        return super()._compute(term)


def _fold(operation: Callable[[Value, Value], Value]) -> Callable[..., Value]:
    def run(_: Term, result: Value, *rest: Value) -> Value:
        for x in rest:
            result = _combine(operation, result, x)
        return result

    return run


def _multiply(term: Term, *factors: Value) -> Value:
    return Fraction(0) if any(x == 0 for x in factors) else _fold(operator.mul)(term, *factors)


def _divide(term: Term, a: Value, b: Value) -> Value:
    if sign(b) == 0:
        raise Undefined(term, "the divisor is 0")
    if a == 0 or term.args[0] is term.args[1]:
        return Fraction(0 if a == 0 else 1)
    return _combine(operator.truediv, a, b)


def _power(term: Term, x: Value, y: Value) -> Value:
    if isinstance(y, Fraction) and y.denominator == 1:
        return _integer_power(term, x, int(y))
    if sign(x) == 0:
        if sign(y) < 0:
            raise Undefined(term, "0 has no negative power")
        return Fraction(int(sign(y) == 0))
    if sign(x) < 0:
        if (n := _whole(y)) is None:
            raise Undefined(term, "a negative base needs an integer exponent")
        return _integer_power(term, x, n)
    if x == 1:
        return Fraction(1)
    if isinstance(x, Fraction) and isinstance(y, Fraction) and y.denominator <= _bits(x):
        root = Fraction(*(int(fmpz(part).root(y.denominator)) for part in x.as_integer_ratio()))
        if root**y.denominator == x:
            return _integer_power(term, root, y.numerator)
    return (ball(x).log() * ball(y)).exp()


def _integer_power(term: Term, x: Value, n: int) -> Value:
    if n < 0 and sign(x) == 0:
        raise Undefined(term, "0 has no negative power")
    if n == 0:
        return Fraction(1)
    if isinstance(x, Fraction) and (x in (0, 1, -1) or _bits(x) * abs(n) < MAX_EXACT_BITS):
        return x**n
    if n > 0 and ball(x).contains(0):
        # Arb's own power has no finite answer on a ball around 0.
        reach = abs(ball(x)).upper() ** n
        return reach.union(-reach if n % 2 else arb(0))
    return ball(x) ** n


def _logarithm(term: Term, x: Value) -> Value:
    if sign(x) <= 0:
        raise Undefined(term, "a logarithm needs a positive argument")
    if x == 1:
        return Fraction(0)
    if term.op == "ln":
        return ball(x).log()
    if isinstance(x, Fraction) and x.numerator.bit_count() == x.denominator.bit_count() == 1:
        return Fraction(x.numerator.bit_length() - x.denominator.bit_length())
    return ball(x).log() / arb.const_log2()


def _square_root(term: Term, x: Value) -> Value:
    if sign(x) < 0:
        raise Undefined(term, "a square root needs a non-negative argument")
    return _power(term, x, Fraction(1, 2))


def _rounded(term: Term, x: Value) -> Value:
    lo, hi = (math.floor(end) if term.op == "floor" else math.ceil(end) for end in bounds(x))
    if lo != hi:
        raise Undecided("the value is too near an integer")
    return Fraction(lo)


def _extreme(term: Term, a: Value, b: Value) -> Value:
    gap = _combine(operator.sub, a, b)
    if gap <= 0 or gap >= 0:
        return a if (gap <= 0) == (term.op == "min") else b
    return ball(a).union(ball(b))


def _natural(term: Term, x: Value) -> int:
    if x < 0 or (n := _whole(x)) is None:
        raise Undefined(term, f"{term.op} needs non-negative integers")
    return n


def _factorial(term: Term, x: Value) -> Value:
    n = _natural(term, x)
    return Fraction(math.factorial(n)) if n * n.bit_length() < MAX_EXACT_BITS else arb(n + 1).gamma()


def _binomial(term: Term, top: Value, bottom: Value) -> Value:
    n, k = _natural(term, top), _natural(term, bottom)
    if min(k, n - k) * n.bit_length() < MAX_EXACT_BITS:
        return Fraction(math.comb(n, k))
    return arb(n + 1).gamma() / arb(k + 1).gamma() / arb(n - k + 1).gamma()


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "e": lambda _: arb.const_e(),
    "pi": lambda _: arb.pi(),
    "add": _fold(operator.add),
    "mul": _multiply,
    "neg": lambda _, x: -x,
    "div": _divide,
    "pow": _power,
    "exp": lambda _, x: Fraction(1) if x == 0 else ball(x).exp(),
    "ln": _logarithm,
    "log2": _logarithm,
    "sqrt": _square_root,
    "abs": lambda _, x: abs(x),
    "floor": _rounded,
    "ceil": _rounded,
    "min": _extreme,
    "max": _extreme,
    "factorial": _factorial,
    "binom": _binomial,
}
