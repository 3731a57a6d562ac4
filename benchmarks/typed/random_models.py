"""Random values of every type, for `reference.py`. Few and plain, so that hypotheses often hold."""

import math
from fractions import Fraction
from itertools import product

from pacproof.logic.traversal import subterms, variables
from pacproof.logic.types import kind_of, parts, type_variables
from typed.reference import END, ONE, ZERO, CannotTell, Distribution, Set, World

NUMBERS = [Fraction(text) for text in ("0", "0", "1", "1", "2", "-1", "1/2", "3", "-1/2", "-2")]
CURVES = [
    lambda x: x,
    lambda x: x * x,
    lambda x: x**3 - x,
    lambda x: ONE,
    abs,
    lambda x: Fraction(x >= 1),
    lambda x: 1 / (x - 1) ** 2 if x != 1 else Fraction(10**4),
]


class RandomModel:
    """With `is_infinite`, one type variable is the natural numbers."""

    def __init__(self, rng, formulas, is_infinite=False):
        sorts = list(dict.fromkeys(x for part in subterms(*formulas) for x in type_variables(part.sort)))
        sizes = {sort: rng.choice([1, 2, 2, 3, 4]) for sort in sorts}
        if is_infinite and sorts:
            sizes[rng.choice(sorts)] = math.inf
        self.rng, self.world, self.is_infinite = rng, World(sizes, rng.choice([1, 2, 2])), is_infinite
        self.numbers = NUMBERS[: rng.choice([4, 6, 10])]
        self.has_tails = any(p.op == "integral" and p.args[3].op == "oo" for p in subterms(*formulas))
        self.scope = {x: self.drawn(x.sort) for x in variables(*formulas)}

    def holds(self, formula):
        return self.world.value(formula, self.scope)

    def is_endless(self, sort):
        return self.world.sizes.get(sort) == math.inf or (sort == "int" and self.is_infinite)

    def drawn(self, sort):
        rng, kind, inner = self.rng, kind_of(sort), parts(sort)
        if kind in ("real", "int"):
            return rng.choice([x for x in self.numbers if kind == "real" or x.denominator == 1])
        if kind in ("bool", "variable"):
            return rng.choice(self.world.universe(sort)[:4])
        if kind in ("vector", "matrix"):
            return tuple(
                self.drawn("real" if kind == "vector" else "vector") for _ in range(self.world.dimension)
            )
        if kind == "pair":
            return tuple(map(self.drawn, inner))
        if kind == "function":
            return self.function(*inner)
        if kind not in ("set", "dist"):
            raise CannotTell
        values = [self.drawn(inner[0]) for _ in range(rng.randint(kind == "dist", 4))]
        if self.is_endless(inner[0]) and rng.random() < 0.7:
            naturals = list(map(Fraction, range(END + 1)))
            if kind == "dist":
                return Distribution([(k, Fraction(3, 4 ** (int(k) + 1))) for k in naturals], is_endless=True)
            start = rng.randint(0, 2)
            return Set(lambda x: x >= start and x == round(x), naturals)
        if kind == "set":
            return self.world.listed(values, inner[0])
        if self.world.sizes.get(inner[0]) == 4 and rng.random() < 0.5:  # two coins
            p, q = (rng.choice([Fraction(1, 2), Fraction(1, 3)]) for _ in range(2))
            return Distribution(
                [(Fraction(k), a * b) for k, (a, b) in enumerate(product((p, 1 - p), (q, 1 - q)))]
            )
        weights = [rng.choice([1, 1, 2]) for _ in values]
        return Distribution([(x, Fraction(k, sum(weights))) for x, k in zip(values, weights, strict=True)])

    def function(self, domain, result):
        rng, table = self.rng, {}
        if domain == result == "real" and self.has_tails:
            c, d = self.drawn("real"), rng.choice([ZERO, ZERO, ZERO, ONE])
            return lambda x: c * math.exp(-x) + d
        if domain == result == "real":
            curve, c, d = rng.choice(CURVES), self.drawn("real"), self.drawn("real")
            return lambda x: c * curve(x) + d
        tail, growth = self.drawn(result), rng.choice([ZERO, Fraction(1, 4), ONE, Fraction(4), Fraction(4)])
        is_long = domain == "int" or self.is_endless(domain)
        copies = is_long and self.is_endless(result) and rng.random() < 0.5
        coin = (
            rng.choice([None, None, lambda k: k // 2, lambda k: k % 2, lambda _: 0])
            if kind_of(domain) == "variable"
            else None
        )

        def at(x):
            if copies:
                return x
            if is_long and not 0 <= x < 4:
                return scaled(tail, growth ** abs(round(x)), result)
            key = coin(x) if coin else self.world.key(x, domain)
            if key not in table:
                table[key] = self.drawn(result)
            return table[key]

        return at


def scaled(x, factor, sort):
    if kind_of(sort) == "function":
        return lambda y: scaled(x(y), factor, parts(sort)[1])
    if sort in ("vector", "matrix"):
        return tuple(scaled(part, factor, "real" if sort == "vector" else "vector") for part in x)
    return x * factor if sort == "real" else x
