"""Grounded terms in floating point, for many assignments at once, and how far a formula is from true."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacproof.logic.relations import ASCENDING, DESCENDING, NEGATION, REFLEXIVE
from pacproof.logic.signature import CONNECTIVES, QUANTIFIERS
from pacproof.logic.term import OO, Term
from pacproof.logic.traversal import variables

Floats: TypeAlias = NDArray[np.float64]

_TIE, _MARGIN = 1e-11, 1e-7  # relative gaps that count as none, and as certain
_SAMPLES = 40
_MOST_TERMS = 300
_PLAIN = [0, 1, -1, 2, 0.5, 3, -2, 0.25, 10, 0.1, -10, 5, 1e3, -0.5, 0.9, 1e-3, 4, 7, -1e3, 30]
_FACTORIALS = np.array([*(float(math.factorial(n)) for n in range(171)), np.nan])


def _factorial(n: Floats) -> Floats:
    return np.asarray(_FACTORIALS[np.where((n >= 0) & (n < 171) & (n == np.rint(n)), n, 171).astype(int)])


_FUNCTIONS: dict[str, Callable[..., Floats]] = {
    "e": lambda: np.asarray(math.e),
    "pi": lambda: np.asarray(math.pi),
    "add": lambda *terms: reduce(np.add, terms),
    "mul": lambda *factors: reduce(np.multiply, factors),
    "neg": np.negative,
    "div": lambda a, b: a / np.where(np.abs(b) < 1e-13, np.nan, b),
    "pow": lambda a, b: np.where((a == 0) & (b < 0), np.nan, np.power(a, b)),
    "exp": np.exp,
    "ln": lambda a: np.log(np.where(a > 0, a, np.nan)),
    "log2": lambda a: np.log2(np.where(a > 0, a, np.nan)),
    "sqrt": np.sqrt,
    "abs": np.abs,
    "floor": np.floor,
    "ceil": np.ceil,
    "min": np.minimum,
    "max": np.maximum,
    "factorial": _factorial,
    "binom": lambda n, k: np.where(
        k > n, 0 * _factorial(n), np.rint(_factorial(n) / _factorial(k) / _factorial(n - k))
    ),
}


class Scores:
    """A cell holds a row of values. Each binder adds an axis in front, for the values of its variable."""

    def __init__(
        self, values: Mapping[Term, Floats], samples: int = _SAMPLES, outer: "Scores | None" = None
    ) -> None:
        self._known: dict[Term, Floats] = dict(values)
        self._misses: dict[tuple[Term, bool], Floats] = {}
        self._samples, self._outer = samples, outer
        self._own = frozenset().union(*(x.free for x in values)) if outer else frozenset()
        self._axes: int = outer._axes + 1 if outer else 1
        self.work: list[int] = outer.work if outer else [0]  # in microseconds, roughly

    def value(self, term: Term) -> Floats:
        if (found := self._known.get(term)) is None:
            if self._outer is not None and self._own.isdisjoint(term.free):
                return self._outer.value(term)
            found = self._known[term] = self._compute(term)
            self.work[0] += (3 + found.size // 400) * max(1, len(term.args))
        return found

    def _compute(self, term: Term) -> Floats:
        op, args = term.op, term.args
        if op == "num":
            return np.asarray(float(term.value) if abs(term.value) < 1e300 else np.nan)
        if op in _FUNCTIONS:
            return _FUNCTIONS[op](*map(self.value, args))
        if op == "if":
            return np.where(self.miss(args[0]) == 0, self.value(args[1]), self.value(args[2]))
        if op == "sum":
            return np.asarray(self._summands(term).sum(axis=0))
        if op == "integral":
            nodes, weights = (self._along(part) for part in _quadrature(is_endless=args[3] is OO))
            lo = self.value(args[2])
            length = 1 if args[3] is OO else self.value(args[3]) - lo
            heights = Scores({args[1]: lo + nodes * length}, self._samples, self).value(args[0])
            return np.asarray((heights * weights * length).sum(axis=0))
        return np.asarray(np.nan)

    def _along(self, values: Floats) -> Floats:
        return values.reshape(-1, *[1] * self._axes)

    def _summands(self, term: Term) -> Floats:
        body, i, lo, hi = term.args
        spans = np.asarray(np.inf) if hi is OO else np.nan_to_num(self.value(hi) - self.value(lo))
        indices = self.value(lo) + self._along(np.arange(np.clip(spans.max() + 1, 1, _MOST_TERMS)))
        values = Scores({i: indices}, self._samples, self).value(body)
        if hi is OO:
            return values + 0 * indices
        return np.where(indices <= self.value(hi), values, 0) + np.where(
            indices[-1:] < self.value(hi), np.nan, 0
        )

    def miss(self, formula: Term, wanted: bool = True) -> Floats:
        """0 where the formula has the truth wanted. Elsewhere above 1, and the less the nearer it is."""
        if (found := self._misses.get((formula, wanted))) is None:
            found = self._misses[formula, wanted] = np.asarray(self._miss(formula, wanted), float)
            self.work[0] += 25 + found.size // 40
        return found

    def _miss(self, formula: Term, wanted: bool) -> Floats:
        op, args = formula.op, formula.args
        if op in NEGATION:
            return self._compared(op if wanted else NEGATION[op], self.value(args[0]), self.value(args[1]))
        if op in CONNECTIVES:
            misses = [
                self.miss(arg, wanted != (op in ("implies", "not") and k == 0)) for k, arg in enumerate(args)
            ]
            if op == "not" or (op == "and") == wanted:
                return reduce(np.add, misses, np.asarray(0.0))
            return reduce(np.minimum, misses, np.asarray(9.0))
        if op in QUANTIFIERS:
            return self._quantified(formula, wanted)
        if op == "converges":
            sizes = np.abs(self._summands(args[0]))
            holds = sizes[_MOST_TERMS // 2 :].sum(axis=0) <= 0.8 * sizes[
                _MOST_TERMS // 4 : _MOST_TERMS // 2
            ].sum(axis=0)
        elif op == "integer":
            holds = np.abs(self.value(args[0]) - np.rint(self.value(args[0]))) < _TIE
        else:
            holds = self.value(formula) > 0.5 if op == "var" else np.asarray(op == "has_integral")
        return np.where(holds == wanted, 0.0, 2.0)

    def _compared(self, op: str, a: Floats, b: Floats) -> Floats:
        size = np.abs(a) + np.abs(b)
        excess = (
            a - b
            if op in ASCENDING
            else b - a
            if op in DESCENDING
            else np.abs(a - b) * (1 if op == "==" else -1)
        )
        holds = excess <= _TIE * (size + 1e-3) if op in REFLEXIVE else excess < -_MARGIN * (size + 1e-3)
        # Two zeros are no nearer to a strict inequality than any other pair.
        distance = np.fmin(1 + (np.abs(excess) + 1e-9) / (size + 1e-9) + 0.01 * np.log1p(np.abs(excess)), 3)
        if self._outer is not None:  # overflow at a large sample; whether terms have values is asked apart
            holds = holds | ~np.isfinite(size) & (op != "!=")
        return np.where(holds & (np.isfinite(size) | (self._outer is not None)), 0.0, distance)

    def _quantified(self, formula: Term, wanted: bool) -> Floats:
        op, body, block = formula.op, formula, list[Term]()
        while body.op == op:
            body, block = body.args[0], [*block, body.args[1]]
        is_universal = (op == "forall") == wanted
        count = self._samples if self._axes == 1 else 16
        values = {
            x: self._along(_sample(k, x.sort == "int", count, is_universal)) for k, x in enumerate(block)
        }
        misses = Scores(values, self._samples, self).miss(body, wanted) + 0 * values[block[0]]
        return np.asarray(misses.max(axis=0) + misses.mean(axis=0) if is_universal else misses.min(axis=0))


@lru_cache(maxsize=256)
def _sample(position: int, is_whole: bool, count: int, is_universal: bool) -> Floats:
    rng = np.random.default_rng(position)
    plain = (
        _PLAIN if is_universal else [0, 1, -1, 2, -2, 3, 10, -10, 1e6, -1e6]
    )  # those that the kernel tries
    spread = rng.choice([-1, 1, 1], count) * 10 ** rng.uniform(0 if is_whole else -1.5, 1.5, count)
    values = np.concatenate(
        [rng.permutation(plain) if position else plain, spread if is_universal else rng.choice(plain, count)]
    )[:count]
    return np.rint(values) if is_whole else values


@lru_cache(maxsize=2)
def _quadrature(*, is_endless: bool) -> tuple[Floats, Floats]:
    """Nodes and weights from 0 to 1, or to infinity by the exp-sinh rule, which suits any scale."""
    if is_endless:
        times, step = np.linspace(-3.5, 3.5, 141, retstep=True)
        nodes = np.exp(np.pi / 2 * np.sinh(times))
        return nodes, step * np.pi / 2 * np.cosh(times) * nodes
    nodes, weights = np.polynomial.legendre.leggauss(32)
    return (nodes + 1) / 2, weights / 2


def vanishes(term: Term) -> bool:
    """Whether the term seems to be 0 whatever its cells hold."""
    rng = np.random.default_rng(0)
    values = {
        x: rng.uniform(0.1, 0.9, 8) if x.sort != "int" else rng.integers(1, 4, 8).astype(float)
        for x in variables(term)
    }
    with np.errstate(all="ignore"):
        return not (np.abs(Scores(values).value(term)) > 1e-10).any()
