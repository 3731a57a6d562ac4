"""Terms evaluated at many points at once, each value with a rough bound on its rounding error."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacproof.logic.relations import ASCENDING, RELATIONS, STRICT
from pacproof.logic.signature import CONNECTIVES
from pacproof.logic.term import OO, ZERO, Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover.work import charge

Array: TypeAlias = NDArray[Any]
# Long doubles reach 1e4932 where the platform has them, so fewer points are lost to overflow.
Float = np.longdouble
UNIT = 4 * np.finfo(Float).eps
_TINY = np.finfo(Float).tiny * 1e30
_PI = 4 * np.arctan(Float(1))
_GAUSS_RULES = [np.polynomial.legendre.leggauss(nodes) for nodes in (21, 30)]
_LN_FACTORIALS = np.concatenate([[Float(0)], np.cumsum(np.log(np.arange(1, 200, dtype=Float)))])
_ROUGH = {"floor", "ceil", "binom", "factorial", "sum"}
_ROWS_A_MICROSECOND = {"pow": 3, "factorial": 4, "binom": 2, "exp": 10, "ln": 10}


class Approx(NamedTuple):
    """NaN stands for both "no value" and "cannot tell"."""

    value: Array
    error: Array


class Truth(NamedTuple):
    plausible: Array  # true, or an equality or weak inequality that is within rounding of true
    false: Array  # false by more than rounding


def _both(a: Truth, b: Truth) -> Truth:
    return Truth(a.plausible & b.plausible, a.false | b.false)


def _either(a: Truth, b: Truth) -> Truth:
    return Truth(a.plausible | b.plausible, a.false & b.false)


@lru_cache(maxsize=4096)
def to_float(x: Fraction) -> Any:
    top, bottom = x.as_integer_ratio()
    a, b = max(0, top.bit_length() - 80), max(0, bottom.bit_length() - 80)
    with np.errstate(all="ignore"):
        return np.ldexp(Float(str(top >> a)) / Float(str(bottom >> b)), np.clip(a - b, -30_000, 30_000))


class Points:
    """Rows of values for some variables."""

    def __init__(self, columns: Mapping[Term, Approx], rows: int, sum_terms: int = 48) -> None:
        self.columns, self.rows, self._sum_terms = dict(columns), rows, sum_terms
        self._known: dict[Term, Approx] = dict(columns)
        self._signs: dict[Term, Array] = {}
        self._finite: dict[Term, bool] = {}

    def select(self, chosen: Array) -> Points:
        """The rows picked by a mask or by their positions."""
        columns = {x: Approx(c.value[chosen], c.error[chosen]) for x, c in self.columns.items()}
        return Points(columns, int(chosen.sum()) if chosen.dtype == bool else len(chosen), self._sum_terms)

    def with_column(self, variable: Term, column: Approx) -> Points:
        return Points({**self.columns, variable: column}, self.rows, self._sum_terms)

    def joined(self, other: Points) -> Points:
        columns = {
            x: Approx(*(np.concatenate(pair) for pair in zip(column, other.columns[x], strict=True)))
            for x, column in self.columns.items()
            if x in other.columns
        }
        return Points(columns, self.rows + other.rows)

    def __getitem__(self, term: Term) -> Approx:
        with np.errstate(all="ignore"):
            value, error = self._approx(term)
        if np.ndim(value) == 0 or np.ndim(error) == 0:
            return Approx(np.full(self.rows, value, Float), np.full(self.rows, error, Float))
        return Approx(value, error)

    def signs(self, term: Term) -> Array:
        """1 or -1 where the sign is clear, 0 within rounding of zero, NaN where there is no value."""
        if term not in self._signs:
            value, error = self[term]
            if has_gaps := not self._is_finite(term):
                known = np.isfinite(value) & np.isfinite(error)
                value, error = np.where(known, value, 0), np.where(known, error, 0)
            with np.errstate(all="ignore"):
                margin = 4 * error + _TINY
            signs = self._signs[term] = (value > margin).astype(np.float32) - (value < -margin)
            if has_gaps:
                signs[~known] = np.nan
        return self._signs[term]

    def truth(self, formula: Term) -> Truth:
        op, args = formula.op, formula.args
        if op in RELATIONS and args[0].sort in NUMBERS:
            difference = args[0] if args[1] is ZERO else -args[1] if args[0] is ZERO else args[0] - args[1]
            s = self.signs(difference)
            above, below = (s < 0, s > 0) if op in ASCENDING else (s > 0, s < 0)
            if op == "!=":
                return Truth(above | below, np.zeros(self.rows, bool))
            if op in STRICT:
                return Truth(above, below)
            if (tie := s == 0).any():
                error = self[difference].error[tie]
                tie[tie] = (error == 0) | (error > 1e20 * _TINY)  # two underflows are no tie
            return Truth(tie, above | below) if op == "==" else Truth(above | tie, below)
        if op == "integer":
            value, error = self[args[0]]
            with np.errstate(all="ignore"):
                distance = np.abs(value - np.rint(value))
            return Truth(distance <= error, distance > error)
        if op in CONNECTIVES:
            truths = [self.truth(arg) for arg in args]
            if op in ("not", "implies"):
                truths[0] = Truth(~truths[0].plausible, truths[0].plausible)
            if op == "and":
                return reduce(_both, truths, Truth(np.ones(self.rows, bool), np.zeros(self.rows, bool)))
            return reduce(_either, truths, Truth(np.zeros(self.rows, bool), np.ones(self.rows, bool)))
        return Truth(np.ones(self.rows, bool), np.zeros(self.rows, bool))

    def allow(self, formula: Term) -> bool:
        """Whether no row shows the formula to be false."""
        return not self.truth(formula).false.any() and not (formula.op in STRICT and self._ties(formula))

    def _ties(self, formula: Term) -> bool:
        """Whether the sides are exactly equal at a row of moderate values, where nothing underflows."""
        small, large = formula.args
        value, error = self[small if large is ZERO else small - large]
        tied = (value == 0) & (error == 0)
        return bool(tied.any() and (tied & self.within(10, formula)).any())

    def without_false_ties(self, formulas: Iterable[Term]) -> Points:
        """At extreme values, the sides of a comparison may be equal by rounding alone."""
        if not (tied := [self.signs(f.args[0] - f.args[1]) == 0 for f in formulas if f.op in ("<=", ">=")]):
            return self
        doubtful = ~self.within(1e15) & np.any(tied, axis=0)
        return self.select(~doubtful) if 0 < 2 * doubtful.sum() < self.rows else self

    def within(self, scale: float, term: Term | None = None) -> Array:
        """The rows where each variable, or each of the term's, is 0 or within this factor of 1 in size."""
        rows = np.ones(self.rows, bool)
        for x, column in self.columns.items():
            if term is None or term.mentions(x):
                size = np.abs(column.value)
                rows &= (size == 0) | ((size >= 1 / scale) & (size <= scale))
        return rows

    def _approx(self, term: Term) -> Approx:
        known = self._known.get(term)
        if known is None:
            charge(30 + self.rows // _ROWS_A_MICROSECOND.get(term.op, 20))
            if term.op == "sum":
                value, error = self._sum(*term.args)
            else:
                args = [self._approx(arg) for arg in term.args]
                is_plain = all(map(self._is_finite, term.args))
                value, error = (_compute if is_plain else _compute_where_finite)(term, args)
            known = self._known[term] = Approx(value, error)
        return known

    def _is_finite(self, term: Term) -> bool:
        if term not in self._finite:
            value, error = self._known[term]
            self._finite[term] = bool(np.isfinite(value).all() and np.isfinite(error).all())
        return self._finite[term]

    def _sum(self, body: Term, index: Term, lo: Term, hi: Term) -> tuple[Array, Array]:
        """The first terms one by one, and the rest as an integral when the terms are smooth."""
        first, kinds = np.rint(self[lo].value), {part.op for part in subterms(body)}
        count = np.full(self.rows, np.inf, Float) if hi is OO else np.rint(self[hi].value) - first + 1
        width = int(np.clip(np.nan_to_num(count).max(initial=1), 2, 8 if "sum" in kinds else self._sum_terms))
        offsets = np.arange(width)
        terms, errors = self._terms(body, index, first[:, None] + offsets)
        counted = offsets < count[:, None]
        lost = np.asarray((counted & ~np.isfinite(terms)).any(axis=1))
        lost |= (hi is not OO) & ~np.isfinite(count)
        terms, errors = (np.where(counted & ~lost[:, None], part, 0) for part in (terms, errors))
        value = np.where(lost, np.nan, terms.sum(axis=1)) + 0 * first
        error = (errors + UNIT * np.abs(terms)).sum(axis=1)
        negligible = (hi is OO) & (np.abs(terms[:, -2:]).sum(axis=1) < 1e-22 * np.abs(value))
        long = ~(count <= width) & ~negligible & ~lost
        if long.any() and (kinds & _ROUGH or width < 20):
            value[long] = np.nan
        elif long.any():
            tail, doubt = self.select(long)._tail(body, index, first[long], width, count[long])
            value[long] += tail
            error[long] += doubt
        return value, error

    def _tail(self, body: Term, index: Term, first: Array, skipped: int, count: Array) -> tuple[Array, Array]:
        """Two Gauss rules on a logarithmic scale; how far they disagree goes into the error."""
        reach = np.minimum(np.log(count / skipped), 36)[:, None]
        estimates = []
        for nodes, weights in _GAUSS_RULES:
            u = (nodes + 1) / 2
            places = skipped * np.exp(reach * u**2)
            slices = self._terms(body, index, first[:, None] - 0.5 + places)[0] * places * reach * u
            estimates.append((slices * weights).sum(axis=1))
        # The midpoint rule's next term is a 24th of the change in slope between the ends.
        edges = np.stack([np.full(len(first), skipped), skipped * np.exp(reach[:, 0])], axis=1)
        around = (first[:, None] + edges)[:, :, None] + np.array([-2, -1, 0])
        f = self._terms(body, index, around.reshape(len(first), 6))[0].reshape(len(first), 2, 3)
        slopes, bends = f[:, :, 2] - f[:, :, 1], np.abs(f[:, :, 2] - 2 * f[:, :, 1] + f[:, :, 0]).sum(axis=1)
        tail = estimates[1] - (slopes[:, 1] - slopes[:, 0]) / 24
        beyond = np.where(reach[:, 0] < 36, 0, np.abs(slices[:, -1]) * np.where(np.isinf(count), 1, np.inf))
        # Terms that shoot up at the far end slip between the nodes.
        growth_length = np.abs(f[:, 1, 2] / slopes[:, 1])
        steep = (np.abs(f[:, 1, 2]) > np.abs(f[:, 1, 1])) & (growth_length < edges[:, 1] / 8)
        beyond = beyond + np.where(steep, 8 * np.abs(f[:, 1, 2]) * growth_length, 0)
        # Where the terms drop between two nodes, the rules can agree by chance.
        sudden = np.abs(np.diff(slices, axis=1)).max(axis=1) > 0.5 * np.abs(slices).max(axis=1)
        beyond = beyond + np.where(sudden, np.abs(tail) / 8, 0)
        return tail, 1e-12 * np.abs(tail) + 2 * np.abs(estimates[0] - estimates[1]) + bends / 10 + beyond

    def _terms(self, body: Term, index: Term, indices: Array) -> tuple[Array, Array]:
        width = indices.shape[1]
        columns = {
            x: Approx(np.repeat(c.value, width), np.repeat(c.error, width))
            for x, c in self.columns.items()
            if body.mentions(x)
        }
        inner = Points({**columns, index: exactly(indices.ravel())}, indices.size, min(8, self._sum_terms))
        value, error = inner[body]
        # Far terms overflow and underflow, and each operation on those is slow.
        charge(body.size * int(np.count_nonzero(~np.isfinite(value) | (value == 0))) // 12)
        return value.reshape(indices.shape), error.reshape(indices.shape)


def exactly(values: Array) -> Approx:
    return Approx(np.asarray(values, Float), np.zeros(len(values), Float))


def _compute_where_finite(term: Term, args: list[Approx]) -> tuple[Any, Any]:
    """On x86, a long double that is infinite or NaN takes fifty times as long as any other."""
    masks = [np.isfinite(part) for arg in args for part in arg if np.ndim(part)]
    if all(mask.all() for mask in masks):
        return _compute(term, args)
    valued = reduce(np.logical_and, (~np.isnan(a) for a, _ in args))  # 1/inf is still of use, as 0
    sound = reduce(np.logical_and, masks)
    plain = [
        Approx(np.where(valued, a, 1), np.where(sound, da, 0)) if np.ndim(a) or np.ndim(da) else Approx(a, da)
        for a, da in args
    ]
    value, error = _compute(term, plain)
    return np.where(valued, value, np.nan), np.where(sound, error, np.inf)


def _compute(term: Term, args: list[Approx]) -> tuple[Any, Any]:
    op = term.op
    if op in ("num", "e", "pi"):
        value = to_float(term.value) if op == "num" else _PI if op == "pi" else np.exp(Float(1))
        return value, (0 if term.sort == "int" and abs(value) < 2**53 else UNIT) * abs(value)
    if not args:
        return Float(math.nan), Float(math.nan)
    (a, da), *rest = args
    match op:
        case "neg":
            return -a, da
        case "abs":
            return np.abs(a), da
        case "add":
            for b, db in rest:
                a = a + b
                da = da + db + UNIT * np.abs(a)
            return a, da
        case "mul":
            for b, db in rest:
                a, da = a * b, np.abs(a) * db + np.abs(b) * da + da * db
            return a, da + UNIT * np.abs(a)
        case "div":
            b, db = rest[0]
            value = a / b
            return value, (da + np.abs(value) * db) / np.maximum(np.abs(b) - db, 0) + UNIT * np.abs(value)
        case "exp":
            value = np.exp(a)
            return value, value * (np.where(da < 0.5, 2 * da, np.inf) + UNIT) + _TINY
        case "ln" | "log2":
            value = np.log(a) if op == "ln" else np.log2(a)
            return value, 1.5 * da / np.maximum(a - da, 0) + UNIT * np.abs(value)
        case "sqrt":
            return _power(a, da, Float(0.5), Float(0))
        case "pow":
            return _power(a, da, *rest[0])
        case "min" | "max":
            return (np.minimum if op == "min" else np.maximum)(a, rest[0].value), np.maximum(
                da, rest[0].error
            )
        case "floor" | "ceil":
            distance = np.abs(a - np.rint(a))
            unsure = (distance > 0) & (distance <= da) & (da < 0.5)
            return np.where(unsure, np.nan, (np.floor if op == "floor" else np.ceil)(a)), 2 * da * (da >= 0.5)
        case "factorial":
            return _from_logarithm(_ln_factorial(a), _ln_factorial(a))
        case "binom":
            k, whole = rest[0].value, _ln_factorial(a)
            logarithm = whole - _ln_factorial(k) - _ln_factorial(np.maximum(a - k, 0))
            value, error = _from_logarithm(logarithm, whole)
            return np.where(k > a, 0 * whole, value), np.where(k > a, 0, error)
    return Float(math.nan), Float(math.nan)


def _power(a: Any, da: Any, b: Any, db: Any) -> tuple[Any, Any]:
    if np.ndim(b) == 0 and b == 2:
        return a * a, (2 * np.abs(a) + da) * da + UNIT * a * a
    size = np.abs(a)
    relative = np.abs(b) * da / size
    if np.ndim(b) == 0 and b in (0.5, 3):
        value = np.sqrt(a) if b == 0.5 else a * a * a
    else:
        logarithm = np.log(size)
        value = _signed_power(a, b, np.exp(np.where(b == 0, 0 * size, b * logarithm)))
        relative = relative + (db + UNIT * np.abs(b) / 2) * np.abs(logarithm)
    error = np.abs(value) * (np.where(relative < 0.5, 2 * relative, np.inf) + UNIT) + _TINY
    if np.any(db > 0.25):
        value = np.where((a < 0) & (db > 0.25), np.nan, value)  # the parity is lost
    near_zero = size <= da
    if np.any(near_zero):
        error = np.where(near_zero, np.where(b > 0, np.power(2 * da, b), np.where(b == 0, 0, np.inf)), error)
    return value, error


def _signed_power(a: Any, b: Any, size: Any) -> Any:
    """a^b from |a|^b, which exp and ln give five times as fast as the power of long doubles does."""
    whole = b == np.rint(b)
    if not np.any(whole):
        return np.where(a < 0, np.nan, size)
    size = np.where(whole & (b >= 0) & (size < 1e15) & (a == np.rint(a)), np.rint(size), size)
    if not np.any(a < 0):
        return size
    return np.where(a < 0, np.where(whole, np.where(b / 2 == np.rint(b / 2), size, -size), np.nan), size)


def _ln_factorial(n: Any) -> Any:
    shape, n = np.shape(n), np.atleast_1d(n)
    natural = (n >= 0) & (n == np.rint(n))
    result = np.where(natural, _LN_FACTORIALS[np.where(natural & (n < 200), n, 0).astype(int)], np.nan)
    x = n[large := natural & (n >= 200)]
    result[large] = (
        (x + 0.5) * np.log(x)
        - x
        + np.log(2 * _PI) / 2
        + (1 - (1 - 2 / (7 * x * x)) / (30 * x * x)) / (12 * x)
    )
    return result.reshape(shape)


def _from_logarithm(logarithm: Any, size: Any) -> tuple[Any, Any]:
    value = np.exp(logarithm)
    small = (value < 1e11) & (size < 1e4)
    relative = np.where(size * UNIT < 1e-3, 50 * UNIT * (1 + size), np.inf)
    return np.where(small, np.rint(value), value), np.where(small, 0, value * relative)
