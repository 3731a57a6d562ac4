"""Every operator, evaluated straight from its meaning. It shares no code with the product's evaluation.

A term with no value is 0, as it is in the kernel. Numbers are exact fractions, or floats where they are
approximate. An infinite type is seen through a window: a set is infinite if it reaches the window's end, and
a series converges if its last terms there are negligible. That is safe only for the plain, geometric
functions that `random_models.py` draws.
"""

import math
import operator
from fractions import Fraction
from functools import reduce
from itertools import product

from numpy.polynomial.laguerre import laggauss

from pacproof.logic.signature import BINDERS
from pacproof.logic.types import is_subtype, kind_of, parts, set_of

END = 36
MOST_FINITE = 9  # a set with more members is taken for infinite
INTEGERS = [Fraction(k) for k in range(-3, END + 1)]
REALS = [*(Fraction(k, 8) for k in range(-32, 33)), Fraction(10**4), Fraction(-(10**4))]
TOLERANCE = 1e-6
ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ZERO, ONE = Fraction(0), Fraction(1)


class CannotTell(Exception):
    pass


class Set:
    """`candidates` hold every member, or every member in the window."""

    def __init__(self, contains, candidates):
        self.contains, self.candidates = contains, candidates


class Distribution:
    """It is endless if its atoms are the start of a series."""

    def __init__(self, atoms, is_endless=False):
        self.atoms, self.is_endless = atoms, is_endless


def sign(x, *, at_a_tie=0):
    if isinstance(x, float) and abs(x) <= TOLERANCE:
        if at_a_tie is None:
            raise CannotTell
        return at_a_tie
    return (x > 0) - (x < 0)


def gap(a, b):
    return a - b if isinstance(a - b, Fraction) else (a - b) / (1 + abs(a) + abs(b))


def linear(*terms):
    """A sum of multiples of numbers, vectors or matrices."""
    if isinstance(terms[0][1], tuple):
        return tuple(linear(*((c, x[k]) for c, x in terms)) for k in range(len(terms[0][1])))
    return sum(c * x for c, x in terms)


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def transpose(rows):
    return tuple(zip(*rows, strict=True))


def inverse(rows):
    """By Gauss and Jordan. None if there is none."""
    n = len(rows)
    work = [[*row, *(Fraction(i == j) for j in range(n))] for i, row in enumerate(rows)]
    for k in range(n):
        if (pivot := next((i for i in range(k, n) if sign(work[i][k])), None)) is None:
            return None
        work[k], work[pivot] = work[pivot], work[k]
        work[k] = [x / work[k][k] for x in work[k]]
        work = [
            row if i == k else [x - row[k] * y for x, y in zip(row, work[k], strict=True)]
            for i, row in enumerate(work)
        ]
    return tuple(tuple(row[n:]) for row in work)


def is_whole(x):
    return sign(x - round(x)) == 0


def power(x, y):
    if is_whole(y):
        if abs(y) > 400:
            raise CannotTell
        return x ** round(y) if sign(x) or y >= 0 else ZERO
    return float(x) ** float(y) if sign(x) > 0 else ZERO


def root(x):
    if isinstance(x, Fraction) and x >= 0:
        exact = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
        return exact if exact**2 == x else math.sqrt(x)
    return math.sqrt(x) if x > 0 else ZERO


def naturals(compute):
    return lambda *xs: (
        Fraction(compute(*map(round, xs))) if all(is_whole(x) and 0 <= x < 99 for x in xs) else ZERO
    )


def rounded(direction):
    return lambda x: Fraction(round(x) if is_whole(x) else direction(x))


NUMERICAL = {
    "e": lambda: math.e,
    "pi": lambda: math.pi,
    "oo": lambda: math.inf,
    "add": lambda *xs: sum(xs),
    "mul": lambda *xs: math.prod(xs),
    "neg": operator.neg,
    "div": lambda a, b: a / b if b else ZERO,
    "pow": power,
    "exp": lambda x: math.exp(x) if x else ONE,
    "ln": lambda x: math.log(x) if x > 0 and x != 1 else ZERO,
    "log2": lambda x: math.log2(x) if x > 0 else ZERO,
    "sqrt": root,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": rounded(math.floor),
    "ceil": rounded(math.ceil),
    "factorial": naturals(math.factorial),
    "binom": naturals(math.comb),
    "integer": is_whole,
    "not": operator.not_,
    "indicator": Fraction,
    "pair": lambda a, b: (a, b),
    "first": operator.itemgetter(0),
    "second": operator.itemgetter(1),
    "coordinates": lambda *xs: xs,
    "rows": lambda *rows: rows,
    "vector_add": lambda *xs: linear(*((1, x) for x in xs)),
    "matrix_add": lambda *xs: linear(*((1, x) for x in xs)),
    "scale": lambda c, x: linear((c, x)),
    "matrix_scale": lambda c, x: linear((c, x)),
    "inner": dot,
    "norm": lambda v: root(dot(v, v)),
    "act": lambda rows, v: tuple(dot(row, v) for row in rows),
    "transpose": transpose,
    "matrix_product": lambda a, b: tuple(tuple(dot(row, column) for column in transpose(b)) for row in a),
    "outer": lambda u, v: tuple(tuple(a * b for b in v) for a in u),
    "invertible": lambda rows: inverse(rows) is not None,
    "inverse": lambda rows: inverse(rows) or linear((0, rows)),
    "bernoulli": lambda p: Distribution([(ZERO, 1 - p), (ONE, p)] if 0 <= p <= 1 else [(ZERO, ONE)]),
}


class World:
    """The sizes of the type variables, of which an infinite one is the natural numbers, and the dimension."""

    def __init__(self, sizes, dimension=2, steps=400_000):
        self.sizes, self.dimension, self.steps = sizes, dimension, steps

    def universe(self, sort):
        kind, inner = kind_of(sort), parts(sort)
        if kind == "variable":
            return [Fraction(k) for k in range(min(self.sizes[sort], END + 1))]
        if kind in ("bool", "int", "real"):
            return {"bool": [False, True], "int": INTEGERS, "real": REALS}[kind]
        if kind == "vector":
            return list(product(map(Fraction, (0, 1, -2)), repeat=self.dimension))
        if kind == "pair":
            return list(product(*map(self.universe, inner)))
        keys = self.universe(inner[0]) if kind in ("set", "function") else []
        values = [False, True] if kind == "set" else self.universe(inner[1]) if keys else []
        if kind == "function" and inner[0] == "int":
            steps = product(values, values, (0, 1)) if len(values) <= 4 else ((y, y, 0) for y in values)
            return [lambda i, y=y, z=z, k=k: y if i <= k else z for y, z, k in steps if y != z or not k]
        if not keys or len(values) ** len(keys) > 300:
            raise CannotTell
        tables = [dict(zip(keys, row, strict=True)).get for row in product(values, repeat=len(keys))]
        return [Set(table, keys) for table in tables] if kind == "set" else tables

    def default(self, sort):
        kind, inner = kind_of(sort), parts(sort)
        if kind in ("vector", "matrix"):
            return (ZERO if kind == "vector" else self.default("vector"),) * self.dimension
        if kind in ("pair", "function", "set", "dist"):
            last = self.default(inner[-1])
            others = {
                "function": lambda _: last,
                "set": Set(lambda _: False, []),
                "dist": Distribution([(last, ONE)]),
            }
            return others.get(kind, (self.default(inner[0]), last))
        return False if kind == "bool" else ZERO

    def key(self, x, sort):
        """Something hashable that is equal for equal values."""
        kind, inner = kind_of(sort), parts(sort)
        if kind == "function":
            return tuple(self.key(x(y), inner[1]) for y in self.universe(inner[0]))
        if kind == "set":
            return frozenset(self.key(y, inner[0]) for y in self.members(x, inner[0]))
        if kind == "dist":
            masses = {}
            for y, p in x.atoms:
                masses[self.key(y, inner[0])] = masses.get(self.key(y, inner[0]), 0) + p
            return frozenset((y, round(float(p), 7)) for y, p in masses.items() if p > 1e-7)
        if kind in ("pair", "vector", "matrix"):
            return tuple(map(self.key, x, inner or ["real" if kind == "vector" else "vector"] * len(x)))
        return Fraction(round(x * 10**7), 10**7) if isinstance(x, float) else x

    def equal(self, a, b, sort):
        if sort in ("real", "int"):
            return sign(gap(a, b)) == 0
        if sort in ("vector", "matrix"):
            return all(
                self.equal(x, y, "real" if sort == "vector" else "vector") for x, y in zip(a, b, strict=True)
            )
        return self.key(a, sort) == self.key(b, sort)

    def members(self, members, sort):
        return list({self.key(x, sort): x for x in members.candidates if members.contains(x)}.values())

    def listed(self, values, sort):
        return Set(lambda x: any(self.equal(x, y, "real" if sort == "int" else sort) for y in values), values)

    def value(self, term, scope):
        self.steps -= 1
        if self.steps < 0:
            raise CannotTell
        op, args = term.op, term.args
        if op in ("num", "var"):
            return term.value if op == "num" else scope[term]
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.value(arg, scope) for arg in args)
        if op == "implies":
            return not self.value(args[0], scope) or self.value(args[1], scope)
        if op in ("if", "named"):
            return self.value(args[-1 if op == "named" else 1 if self.value(args[0], scope) else 2], scope)
        if op == "converges":
            return is_whole(self.value(args[0].args[2], scope)) and dies_out(self.summands(args[0], scope))
        if op in BINDERS:
            return self.bound(term, scope)
        try:
            return self.applied(term, [self.value(arg, scope) for arg in args])
        except OverflowError:
            raise CannotTell from None

    def applied(self, term, values):
        op, sorts = term.op, [arg.sort for arg in term.args]
        inner = parts(sorts[-1])[0] if sorts and parts(sorts[-1]) else None
        match op, values:
            case _ if op in NUMERICAL:
                return NUMERICAL[op](*values)
            case "<" | "<=" | ">" | ">=", [a, b]:
                return ORDER[op](sign(gap(a, b), at_a_tie=0 if "=" in op else None), 0)
            case "==" | "!=", [a, b]:
                return self.equal(a, b, sorts[0]) == (op == "==")
            case "app", [function, *arguments]:
                return reduce(lambda f, x: f(x), arguments, function)
            case "zero_vector", _:
                return self.default("vector")
            case "identity", _:
                return tuple(
                    tuple(Fraction(i == j) for j in range(self.dimension)) for i in range(self.dimension)
                )
            case "range", [lo, hi]:
                if MOST_FINITE <= hi - lo < math.inf:
                    raise CannotTell
                candidates = range(math.ceil(lo), END + 1 if hi == math.inf else math.floor(hi) + 1)
                return Set(lambda x: is_whole(x) and lo <= x <= hi, list(map(Fraction, candidates)))
            case "elements", _:
                return self.listed(values, parts(term.sort)[0])
            case "union", [a, b]:
                return Set(lambda x: a.contains(x) or b.contains(x), [*a.candidates, *b.candidates])
            case "intersection" | "difference", [a, b]:
                return Set(
                    lambda x: a.contains(x) and bool(b.contains(x)) == (op == "intersection"), a.candidates
                )
            case "in", [x, members]:
                return bool(members.contains(x))
            case "subset", [a, b]:
                return all(map(b.contains, self.members(a, inner)))
            case "nonempty" | "finite" | "card" | "uniform", [members]:
                found = self.members(members, inner)
                size = 0 if is_infinite(found) else len(found)
                atoms = [(x, ONE / size) for x in found] if size else [(self.default(inner), ONE)]
                return {
                    "nonempty": bool(found),
                    "finite": not is_infinite(found),
                    "card": Fraction(size),
                }.get(op, Distribution(atoms))
            case "iid", [one, m]:
                count, blank = round(m) if is_whole(m) and m >= 0 else 0, self.default(parts(sorts[0])[0])
                if (one.is_endless and count > 1) or len(one.atoms) ** count > 64:
                    raise CannotTell
                rows = [
                    (dict(enumerate((x for x, _ in row), 1)), math.prod((p for _, p in row), start=ONE))
                    for row in product(one.atoms, repeat=count)
                ]
                return Distribution(
                    [(lambda i, row=row: row.get(i, blank), p) for row, p in rows],
                    one.is_endless and count == 1,
                )
            case "measurable", [known, knowing]:
                seen = {
                    (self.key(knowing(x), parts(sorts[1])[1]), self.key(known(x), parts(sorts[0])[1]))
                    for x in self.universe(inner)
                }
                return len(seen) == len(dict(seen))
            case "independent", [under, one, other]:
                return self.independent(under, [(one, parts(sorts[1])[1]), (other, parts(sorts[2])[1])])
            case "mutually_independent", [under, indices, family]:
                result = parts(parts(sorts[2])[1])[1]
                return self.independent(under, [(family(i), result) for i in self.members(indices, inner)])
        raise CannotTell

    def independent(self, under, functions):
        joint, marginals = {}, [{} for _ in functions]
        for x, p in under.atoms:
            row = tuple(self.key(f(x), sort) for f, sort in functions)
            joint[row] = joint.get(row, 0) + p
            for masses, y in zip(marginals, row, strict=True):
                masses[y] = masses.get(y, 0) + p
        # The joint masses add up to 1, so the rows that never occur need no test.
        return all(abs(p - math.prod(map(dict.get, marginals, row))) < 1e-9 for row, p in joint.items())

    def summands(self, term, scope):
        body, i, lo, hi = term.args
        lo, hi = self.value(lo, scope), self.value(hi, scope)
        if not is_whole(lo) or not (hi == math.inf or is_whole(hi)):
            return []
        indices = range(round(lo), END + 1 if hi == math.inf else round(hi) + 1)
        return [self.value(body, {**scope, i: Fraction(k)}) for k in indices]

    def bound(self, term, scope):
        op, (body, x, *rest) = term.op, term.args

        def at(y):
            return self.value(body, {**scope, x: y})

        if op == "lambda":
            return at
        if op in ("forall", "exists"):
            values = self.candidates(term, scope)
            # The end of a window is no witness: what follows it is not seen.
            is_cut = op == "exists" and len(values) > END and kind_of(x.sort) in ("int", "variable")
            return (all if op == "forall" else any)(map(at, values[:-5] if is_cut else values))
        if op == "set":
            return Set(lambda y: (x.sort != "int" or is_whole(y)) and at(y), self.candidates(term, scope))
        if op == "sum":
            return total(self.summands(term, scope), rest[1].op == "oo")
        over, *more = (self.value(arg, scope) for arg in rest)
        if isinstance(over, Set):
            return self.over_set(term, at, sorted(self.members(over, x.sort), key=order))
        return (
            self.under(term, at, over, more)
            if isinstance(over, Distribution)
            else calculus(op, at, over, *more)
        )

    def candidates(self, term, scope):
        """Where the body starts with `x in S` for a finite S, its members, since some may be off the grid."""
        body, x = term.args
        guard = body.args[0] if body.op == ("implies" if term.op == "forall" else "and") and body.args else x
        if guard.op == "in" and guard.args[0] is x and is_subtype(guard.args[1].sort, set_of(x.sort)):
            found = None if guard.args[1].mentions(x) else self.value(guard.args[1], scope).candidates
            if found is not None and len(found) < END - 8:
                return found
        if guard.op == "<=" and guard.args[1] is x and x.sort == "real" and not guard.args[0].mentions(x):
            start = self.value(guard.args[0], scope)  # the grid may end before it
            return [*REALS, *(start + k for k in range(32))]
        return self.universe(x.sort)

    def over_set(self, term, at, members):
        op, values, is_endless = term.op, list(map(at, members)), is_infinite(members)
        if op == "image":
            return self.listed(values, term.args[0].sort)
        if op in ("summable", "sum_over"):
            return total(values, is_endless) if op == "sum_over" else not is_endless or dies_out(values)
        if op == "prod_over":
            return ZERO if is_endless else math.prod(values, start=ONE)
        if op in ("vector_sum", "matrix_sum"):
            return linear((1, self.default(term.sort)), *((int(not is_endless), y) for y in values))
        if op == "weighted":
            if not sum(values) or min(values) < 0:
                return self.default(term.sort)
            return Distribution([(y, p / sum(values)) for y, p in zip(members, values, strict=True)])
        side = -1 if op in ("inf", "min_over") else 1
        early, best = (
            max((side * y for y in part), default=None)
            for part in (values[:-5] if is_endless else values, values)
        )
        is_bounded = not values or best - early < TOLERANCE
        if op in ("bounded", "attains"):
            return is_bounded if op == "bounded" else bool(values) and best == early
        return side * (best if best == early else float(best)) if values and is_bounded else ZERO

    def under(self, term, at, distribution, more):
        op, atoms, is_endless = term.op, distribution.atoms, distribution.is_endless

        def mean(f):
            return total([p * f(y) for y, p in atoms], is_endless)

        match op:
            case "integrable":
                return not is_endless or dies_out([p * at(y) for y, p in atoms])
            case "E" | "Pr":
                return mean(at)
            case "Var":
                centre = mean(at)
                return mean(lambda y: (at(y) - centre) ** 2)
            case "vector_mean":
                has_mean = not is_endless or dies_out([p * root(dot(at(y), at(y))) for y, p in atoms])
                return tuple(mean(lambda y, k=k: at(y)[k]) * has_mean for k in range(self.dimension))
            case "pushforward":
                return Distribution([(at(y), p) for y, p in atoms], is_endless)
        fits = [(y, p) for y, p in atoms if self.equal(at(y), more[0], term.args[0].sort)]
        if not (whole := sum(p for _, p in fits)):  # any distribution on the event will do
            inside = (
                y for y in self.universe(term.args[1].sort) if self.equal(at(y), more[0], term.args[0].sort)
            )
            return Distribution([(next(inside, self.default(term.args[1].sort)), ONE)])
        return Distribution([(y, p / whole) for y, p in fits], is_endless and len(fits) > 8)


def order(x):
    return x if isinstance(x, Fraction) else 0


def is_infinite(members):
    return len(members) > MOST_FINITE


def dies_out(terms):
    return all(abs(x) < TOLERANCE / 20 for x in terms[-3:])


def total(terms, is_endless):
    if not is_endless or not any(terms[-3:]):
        return sum(terms, ZERO)
    return float(sum(terms)) if dies_out(terms) else ZERO


def calculus(op, f, a, b=None):
    """By differences and Simpson's rule."""
    if b is None:
        step = Fraction(1, 2**17)
        left, right = (f(a) - f(a - step)) / step, (f(a + step) - f(a)) / step
        is_smooth = abs(left - right) < 1e-2 * (1 + abs(left))
        if op == "derivative" and is_smooth:
            step *= 2**8  # wider, so that a derivative of this one is not lost in rounding
            return float((8 * (f(a + step) - f(a - step)) - f(a + 2 * step) + f(a - 2 * step)) / (12 * step))
        return is_smooth if op == "differentiable" else ZERO
    if b == math.inf:
        return to_infinity(op, f, a)
    # The steps shorten towards the ends, where a root has no bounded derivative.
    count = 4 * math.ceil(abs(b - a) * 16) + 128
    times = [Fraction(k, count) for k in range(count + 1)]
    heights = [f(a + (b - a) * s * s * (3 - 2 * s)) for s in times]
    if max(map(abs, heights)) > 3000:  # a pole
        return False if op == "has_integral" else ZERO
    stretched = [float(y) * float(6 * s * (1 - s)) for y, s in zip(heights, times, strict=True)]
    fine, coarse = (simpson(stretched[::stride]) * float(b - a) for stride in (1, 2))
    if op == "integral" and abs(gap(fine, coarse)) > 5 * TOLERANCE:  # a jump or a kink
        raise CannotTell
    return op == "has_integral" or fine


def to_infinity(op, f, a):
    """By Gauss and Laguerre, which suits what dies out exponentially."""
    if any(abs(f(a + far)) > TOLERANCE / 100 for far in (30, 60)):
        return False if op == "has_integral" else ZERO
    heights = [f(a + Fraction(k, 2)) for k in range(61)]
    if 1 < len(set(heights)) < 9 and heights == sorted(heights, reverse=True) and not heights[-1]:
        return op == "has_integral" or float(staircase(f, a, a + 30))
    fine, coarse = (
        float(sum(w * math.exp(x) * f(a + Fraction(x)) for x, w in zip(*laggauss(count), strict=True)))
        for count in (6, 4)
    )
    if abs(gap(fine, coarse)) > TOLERANCE:
        raise CannotTell
    return op == "has_integral" or fine


def staircase(f, lo, hi):
    """The area under a function that goes down in a few steps."""
    if f(lo) == f(hi) or hi - lo < TOLERANCE / 100:
        return f(hi) * (hi - lo)
    return staircase(f, lo, (lo + hi) / 2) + staircase(f, (lo + hi) / 2, hi)


def simpson(heights):
    """The mean of evenly spaced values."""
    count = len(heights) - 1
    return dot([1, *([4, 2] * (count // 2))[:-1], 1], heights) / (3 * count)
