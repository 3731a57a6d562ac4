"""The formula language evaluated by mpmath, as a check on the product. It shares no arithmetic with it."""

import math
import operator
from fractions import Fraction
from functools import reduce

import mpmath
from mpmath.ctx_iv import MPIntervalContext

from pacproof.language.formulas import parse_term
from pacproof.logic.term import integer
from pacproof.logic.traversal import variables

iv = MPIntervalContext()
iv.prec = 400
# mpmath's intervals for exp and ln can miss the value in the last place, so they are widened.
LAST_PLACES = 1 + iv.mpf([-1, 1]) / 2**390

ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ORDER |= {"==": operator.eq, "!=": operator.ne}
MOST_TERMS = 400
# What a quantifier ranges over. A formula that fails only elsewhere looks true.
WINDOWS = {"int": [Fraction(k) for k in range(-6, 25)], "real": [Fraction(k, 8) for k in range(-32, 33)]}


class NoValue(Exception):
    pass


class CannotTell(Exception):
    pass


def enclosed(x):
    return iv.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def combined(operation, a, b):
    exact = isinstance(a, Fraction) and isinstance(b, Fraction)
    return operation(a, b) if exact else operation(enclosed(a), enclosed(b))


class Reference:
    """Exact rationals where they are easy, and intervals otherwise.

    With `lenient`, as lemmas need: a term with no value is 0, as it is in the kernel; intervals that
    overlap are equal; and series are summed numerically. That is safe only at small, plain points.
    """

    def __init__(self, point, lenient=False):
        self.point, self.lenient, self.known = point, lenient, dict(point)

    def at(self, variable, x):
        return Reference({**self.point, variable: Fraction(x)}, self.lenient)

    def sign(self, x):
        if isinstance(x, Fraction):
            return (x > 0) - (x < 0)
        if x.a > 0 or x.b < 0:
            return 1 if x.a > 0 else -1
        if self.lenient or x.a == x.b:
            return 0
        raise CannotTell

    def floor(self, x):
        if isinstance(x, Fraction):
            return math.floor(x)
        if abs(x).b > 1e60:
            raise CannotTell
        nearest = round(float(x.mid)) if abs(x).b < 1e15 else int(x.mid)
        return nearest - (self.sign(x - nearest) < 0)

    def whole(self, x):
        n = self.floor(x)
        if self.sign(x - n):
            raise NoValue
        return n

    def holds(self, formula):
        args = formula.args
        match formula.op:
            case "and" | "or":
                truths = map(self.holds, args) if self.lenient else [self.holds(arg) for arg in args]
                return (all if formula.op == "and" else any)(truths)
            case "not":
                return not self.holds(args[0])
            case "implies":
                return not self.holds(args[0]) or self.holds(args[1])
            case "integer":
                return not self.sign(self.value(args[0]) - self.floor(self.value(args[0])))
            case "forall" if self.lenient:
                return all(self.at(args[1], x).holds(args[0]) for x in WINDOWS[args[1].sort])
            case "converges" if self.lenient:
                return self.converges(args[0])
            case "forall" | "converges":
                raise CannotTell
        return ORDER[formula.op](self.sign(combined(operator.sub, *map(self.value, args))), 0)

    def value(self, term):
        if term not in self.known:
            try:
                self.known[term] = self.compute(term)
            except NoValue:
                if not self.lenient:
                    raise
                self.known[term] = Fraction(0)
        return self.known[term]

    def compute(self, term):
        if term.op == "sum":
            return self.series(term) if term.args[3].op == "oo" else self.total(term)
        args = [self.value(arg) for arg in term.args]
        match term.op, args:
            case "num", _:
                return term.value
            case "e" | "pi", _:
                return +getattr(iv, term.op)
            case "add" | "mul", _:
                return reduce(lambda a, b: combined(getattr(operator, term.op), a, b), args)
            case "neg", [x]:
                return -x
            case "abs", [x]:
                return abs(x)
            case "div", [a, b]:
                return combined(operator.truediv, a, self.only_if(self.sign(b) != 0, b))
            case "pow", [x, y]:
                return self.power(x, y)
            case "sqrt", [x]:
                return self.power(x, Fraction(1, 2))
            case "exp", [x]:
                return self.exp(enclosed(x))
            case "ln" | "log2", [x]:
                natural = self.ln(self.only_if(self.sign(x) > 0, x))
                return natural if term.op == "ln" else natural / self.ln(Fraction(2))
            case "floor" | "ceil", [x]:
                return Fraction(self.floor(x) if term.op == "floor" else -self.floor(-x))
            case "min" | "max", [a, b]:
                return a if (self.sign(combined(operator.sub, a, b)) < 0) == (term.op == "min") else b
            case "factorial" | "binom", _:
                naturals = [self.only_if(self.whole(x) >= 0, self.whole(x)) for x in args]
                if max(naturals) > 5000:
                    raise CannotTell
                return Fraction((math.comb if term.op == "binom" else math.factorial)(*naturals))
        raise CannotTell

    @staticmethod
    def only_if(condition, x):
        if not condition:
            raise NoValue
        return x

    @staticmethod
    def exp(x):
        if abs(x).b > 1e18:
            raise CannotTell
        return iv.exp(x) * (1 if x.a == x.b == 0 else LAST_PLACES)

    @staticmethod
    def ln(x):
        return iv.log(enclosed(x)) * LAST_PLACES

    def power(self, x, y):
        if self.sign(x) == 0:
            return self.only_if(self.sign(y) >= 0, Fraction(self.sign(y) == 0))
        if self.sign(x) < 0:
            return self.power(-x, y) * (-1 if self.whole(y) % 2 else 1)
        exact = isinstance(x, Fraction) and isinstance(y, Fraction) and y.denominator == 1
        if exact and abs(y) * (x.numerator + x.denominator).bit_length() < 20_000:
            return x ** int(y)
        return self.exp(self.ln(x) * enclosed(y))

    def total(self, term):
        lo, hi = (self.whole(self.value(limit)) for limit in term.args[2:])
        if hi - lo > MOST_TERMS:
            raise CannotTell
        return self.block(term, lo, hi + 1)

    def block(self, term, start, stop):
        values = (self.at(term.args[1], i).value(term.args[0]) for i in range(start, stop))
        return reduce(lambda a, b: combined(operator.add, a, b), values, Fraction(0))

    def converges(self, term):
        """Cauchy's condensation, on two blocks: enough for series that are plainly one or the other."""
        if self.sign(self.value(term.args[2]) - self.floor(self.value(term.args[2]))):
            return False
        sizes = [float(enclosed(self.block(term, k, k + 1)).mid) for k in range(16, 64)]
        return sum(map(abs, sizes[16:])) <= 0.75 * sum(map(abs, sizes[:16]))

    def series(self, term):
        if not self.lenient:
            self.block(term, lo := self.whole(self.value(term.args[2])), lo + 12)
            raise CannotTell
        self.only_if(self.converges(term), None)
        start = self.whole(self.value(term.args[2]))
        head = enclosed(self.block(term, start, 8))
        tail = mpmath.nsum(
            lambda i: mpmath.mpf(enclosed(self.block(term, int(i), int(i) + 1)).mid),
            [8, mpmath.inf],
            tol=1e-11,
        )
        return head + iv.mpf([tail - 1e-8, tail + 1e-8])


def verdict_at(problem, point):
    """What the problem does there: true, refuted, undefined, outside (the givens) or unknown."""
    reference = Reference(point)
    try:
        if not all(map(reference.holds, problem.givens)):
            return "outside"
        return "true" if reference.holds(problem.claim) else "refuted"
    except NoValue:
        return "undefined"
    except CannotTell:
        return "unknown"


def verdict_at_witness(problem, witness):
    """As `verdict_at`, for a point in the words of a result."""
    try:
        point = {
            x: Reference({}).value(parse_term(witness[x.name]))
            for x in variables(*problem.givens, problem.claim)
        }
        whole = all(x.sort != "int" or Reference(point).holds(integer(x)) for x in point)
    except CannotTell:
        return "unknown"
    return verdict_at(problem, point) if whole else "outside"
