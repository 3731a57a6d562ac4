"""Factorials, binomials and induction."""

from pacproof.kernel.certificate import require
from pacproof.kernel.lemmas.table import Table, when
from pacproof.logic.term import PI, Term, all_of, binom, eq, factorial, forall, implies, integer, ln
from pacproof.logic.traversal import substitute

TABLE = Table()
lemma = TABLE.lemma


def _natural(*terms: Term) -> list[Term]:
    return [condition for n in terms for condition in (integer(n), n >= 0)]


@lemma("induction")
def induction(formula: Term, n: Term, start: Term) -> Term:
    require(n.op == "var" and n.sort == start.sort == "int" and not start.mentions(n), "bad induction")
    step = forall(n, when([n >= start, formula], substitute(formula, {n: n + 1})))
    return when([substitute(formula, {n: start}), step], forall(n, implies(n >= start, formula)))


@lemma("(n + 1)! = (n + 1) n!")
def factorial_step(n: Term) -> Term:
    return when(_natural(n), eq(factorial(n + 1), (n + 1) * factorial(n)))


@lemma("factorials are at least 1, and do not decrease")
def factorial_increasing(m: Term, n: Term) -> Term:
    return when([*_natural(m, n), m <= n], factorial(m) >= 1, factorial(m) <= factorial(n))


@lemma("Stirling's formula, with Robbins's bounds")
def stirling(n: Term) -> Term:
    main = n * ln(n) - n + ln(2 * PI * n) / 2
    below, above = main + 1 / (12 * n + 1), main + 1 / (12 * n)
    return when([integer(n), n >= 1], below < ln(factorial(n)), ln(factorial(n)) < above)


@lemma("a binomial in terms of factorials")
def binom_factorials(n: Term, k: Term) -> Term:
    return when([*_natural(n, k), k <= n], eq(binom(n, k), factorial(n) / (factorial(k) * factorial(n - k))))


@lemma("a binomial is 0 past its top, and at least 1 before")
def binom_sign(n: Term, k: Term) -> Term:
    signs = implies(k > n, eq(binom(n, k), 0)), implies(k <= n, binom(n, k) >= 1)
    return when(_natural(n, k), binom(n, k) >= 0, *signs, implies(eq(k, 0), eq(binom(n, k), 1)))


@lemma("from one binomial to the next")
def binom_step(n: Term, k: Term) -> Term:
    return when(_natural(n, k), eq(binom(n, k + 1), binom(n, k) * (n - k) / (k + 1)))


@lemma("Pascal's rule")
def pascal(n: Term, k: Term) -> Term:
    return when(_natural(n - 1, k - 1), eq(binom(n, k), binom(n - 1, k) + binom(n - 1, k - 1)))


@lemma("(n/k)^k <= binom(n, k) <= n^k/k!")
def binom_bounds(n: Term, k: Term) -> Term:
    lower = implies(all_of(k >= 1, k <= n), (n / k) ** k <= binom(n, k))
    return when(_natural(n, k), lower, binom(n, k) <= n**k / factorial(k))


@lemma("one term of the binomial theorem is at most the whole")
def binom_term(n: Term, k: Term, x: Term) -> Term:
    return when([*_natural(n, k), x > 0], binom(n, k) <= (1 + x) ** n / x**k)
