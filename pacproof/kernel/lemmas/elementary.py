"""exp, ln, powers and rounding."""

import math
from fractions import Fraction

from pacproof.kernel.certificate import require
from pacproof.kernel.lemmas.table import Table, count, when
from pacproof.logic import term as t
from pacproof.logic.term import Term, all_of, any_of, eq, exp, implies, integer, ln, ne

TABLE = Table()
lemma = TABLE.lemma


def _keeps_order(a: Term, b: Term, c: Term, d: Term) -> Term:
    return all_of(implies(a <= b, c <= d), implies(a < b, c < d))


@lemma("e is exp(1)")
def e_is_exp() -> Term:
    return eq(t.E, exp(1))


@lemma("log2 in terms of ln")
def log2_is_ln(x: Term) -> Term:
    return when([x > 0], eq(t.log2(x), ln(x) / ln(2)))


@lemma("a square root is a power")
def sqrt_is_power(x: Term) -> Term:
    return when([x >= 0], eq(t.sqrt(x), x ** Fraction(1, 2)))


@lemma("a power in terms of exp and ln")
def power_is_exp(x: Term, y: Term) -> Term:
    return when([x > 0], eq(x**y, exp(y * ln(x))))


@lemma("ln undoes exp")
def ln_of_exp(x: Term) -> Term:
    return eq(ln(exp(x)), x)


@lemma("exp turns sums into products")
def exp_of_sum(*pairs: Term) -> Term:
    parts = list(zip(pairs[::2], pairs[1::2], strict=True))
    return eq(exp(t.add(*(k * a for a, k in parts))), t.mul(*(exp(a) ** k for a, k in parts)))


@lemma("ln turns products into sums")
def ln_of_product(*pairs: Term) -> Term:
    parts = list(zip(pairs[::2], pairs[1::2], strict=True))
    equation = eq(ln(t.mul(*(a**k for a, k in parts))), t.add(*(k * ln(a) for a, k in parts)))
    return when([a > 0 for a, _ in parts], equation)


@lemma("a power of a product is the product of the powers")
def power_of_product(y: Term, *triples: Term) -> Term:
    """Each factor a^k of the product gives a power of the q-th root of a."""
    require(y.op == "num" and y.value > 0 and all(k.op == "num" for k in triples[1::3]), "expected numbers")
    parts = list(zip(triples[::3], triples[1::3], map(count, triples[2::3]), strict=True))
    roots = ((a ** Fraction(1, q)) ** (k.value * y.value * q) for a, k, q in parts)
    equation = eq(t.mul(*(a**k for a, k, _ in parts)) ** y, t.mul(*roots))
    return when([a >= 0 if k.value > 0 else a > 0 for a, k, _ in parts], equation)


@lemma("a root, raised back")
def root(x: Term, degree: Term) -> Term:
    r = x ** Fraction(1, count(degree))
    return when([x >= 0], eq(r**degree, x), r >= 0)


@lemma("powers of 0")
def power_of_zero(x: Term, y: Term) -> Term:
    return all_of(when([eq(x, 0), y > 0], eq(x**y, 0)), when([eq(y, 0)], eq(x**y, 1)))


@lemma("an integer power of a negative number")
def power_of_negative(x: Term, n: Term) -> Term:
    return when([x < 0, integer(n)], eq(x**n, t.num(-1) ** n * (-x) ** n))


@lemma("powers of -1 follow the parity")
def parity(n: Term) -> Term:
    sign = t.num(-1) ** n
    return when([integer(n)], eq(sign, 1 - 2 * (n - 2 * t.floor(n / 2))), any_of(eq(sign, 1), eq(sign, -1)))


@lemma("a natural power of an integer is an integer")
def integer_power(x: Term, n: Term) -> Term:
    return when([integer(x), integer(n), n >= 0], integer(x**n))


@lemma("one more factor of a power")
def power_step(x: Term, n: Term) -> Term:
    return when([integer(n), n >= 1], eq(x**n, x ** (n - 1) * x))


@lemma("exp is positive")
def exp_positive(x: Term) -> Term:
    return exp(x) > 0


@lemma("exp is increasing")
def exp_increasing(x: Term, y: Term) -> Term:
    return _keeps_order(x, y, exp(x), exp(y))


@lemma("ln is increasing")
def ln_increasing(x: Term, y: Term) -> Term:
    return when([x > 0, y > 0], _keeps_order(x, y, ln(x), ln(y)))


@lemma("a positive power is increasing")
def power_increasing(x: Term, y: Term, p: Term) -> Term:
    return when([x >= 0, y >= 0, p > 0], _keeps_order(x, y, x**p, y**p), x**p >= 0)


@lemma("1 + x <= exp(x), with equality only at 0")
def exp_tangent(x: Term) -> Term:
    return all_of(1 + x <= exp(x), implies(ne(x, 0), 1 + x < exp(x)))


@lemma("ln(x) <= x - 1, with equality only at 1")
def ln_tangent(x: Term) -> Term:
    return when([x > 0], ln(x) <= x - 1, implies(ne(x, 1), ln(x) < x - 1))


@lemma("exp against its Taylor polynomial")
def exp_taylor(x: Term, degree: Term) -> Term:
    """The remainder has the sign of x^(degree + 1)."""
    n = count(degree)
    polynomial = t.add(*(x**k / math.factorial(k) for k in range(n + 1)))
    if n % 2:
        return polynomial <= exp(x)
    return all_of(implies(x >= 0, polynomial <= exp(x)), implies(x <= 0, polynomial >= exp(x)))


@lemma("ln against its series in (x - 1)/(x + 1)")
def ln_series(x: Term, terms: Term) -> Term:
    """ln x = 2(z + z^3/3 + z^5/5 + ...), and a geometric series bounds the tail."""
    n, z = count(terms), (x - 1) / (x + 1)
    head = t.add(*(2 * z ** (2 * k + 1) / (2 * k + 1) for k in range(n)))
    whole = head + 2 * z ** (2 * n + 1) / ((2 * n + 1) * (1 - z**2))
    above_one = when([x >= 1], head <= ln(x), ln(x) <= whole)
    return all_of(above_one, when([x > 0, x <= 1], head >= ln(x), ln(x) >= whole))


@lemma("Bernoulli's inequality")
def bernoulli(x: Term, p: Term) -> Term:
    line = 1 + p * (x - 1)
    return when([x > 0], when([any_of(p <= 0, p >= 1)], x**p >= line), when([p >= 0, p <= 1], x**p <= line))


@lemma("floor(x) is the integer in (x - 1, x]")
def floor_bounds(x: Term) -> Term:
    return all_of(x - 1 < t.floor(x), t.floor(x) <= x)


@lemma("ceil(x) is the integer in [x, x + 1)")
def ceil_bounds(x: Term) -> Term:
    return all_of(x <= t.ceil(x), t.ceil(x) < x + 1)
