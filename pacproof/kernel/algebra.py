"""Identities between rational functions, whose unknowns are any terms that are not arithmetic."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pacproof.kernel.certificate import require
from pacproof.logic.term import ZERO, Term, is_whole
from pacproof.logic.traversal import subterms

Quotient: TypeAlias = "tuple[fmpq_mpoly, fmpq_mpoly]"
MAX_POWER = 200
MAX_EXPANDED_BITS = 10**9


def is_arithmetic(term: Term) -> bool:
    if term.op == "pow":
        return is_whole(term.args[1]) and abs(term.args[1].value) <= MAX_POWER
    return term.op in ("num", "add", "neg", "mul", "div")


def check_identity(left: Term, right: Term, premises: Sequence[Term]) -> None:
    """Reject unless left == right follows from the premises by the laws of a field.

    A premise `t != 0` or `t > 0` permits division by any factor of t. An equation about an integer
    power, such as (x^(1/2))^2 == x, is a relation to reduce by. Any other equation is a rewrite rule.
    """
    equations = [
        premise.args for premise in premises if premise.op == "==" and premise.args[0].sort != "bool"
    ]
    relations = [(a, b) for a, b in equations if a.op == "pow" and is_arithmetic(a)]
    field = _Field([left, right, *premises], {a: b for a, b in equations if (a, b) not in relations})
    for premise in premises:
        if premise.op in ("!=", ">", "<") and premise.args[1] is ZERO:
            field.nonzero.append(field.read(premise.args[0])[0])
    difference = _numerator_of_difference(field.read(left), field.read(right))
    for a, b in relations:
        vanishing = _numerator_of_difference(field.read(a), field.read(b))
        if not vanishing.is_zero():
            difference %= vanishing
    require(difference.is_zero(), "the two sides are not the same rational function")


def _numerator_of_difference(a: Quotient, b: Quotient) -> fmpq_mpoly:
    return a[0] * b[1] - b[0] * a[1]


def _power(base: fmpq_mpoly, n: int) -> fmpq_mpoly:
    """FLINT aborts the process when memory runs out, so the size of the result is bounded first."""
    monomials = min(math.comb(len(base) + n, n), math.prod(n * int(d) + 1 for d in base.degrees()))
    height = max((c.height_bits() for c in base.coeffs()), default=0) + len(base).bit_length()
    require(monomials * n * height <= MAX_EXPANDED_BITS, "a power is too large to expand")
    return base**n


class _Field:
    """Reads terms as quotients of polynomials. Every denominator is known not to be 0."""

    def __init__(self, terms: Sequence[Term], rewrites: dict[Term, Term]) -> None:
        unknowns = [
            t for t in subterms(*terms, under_binders=False) if not is_arithmetic(t) and t.sort != "bool"
        ]
        # Outer terms come first in the order, so that a root is reduced in favour of its radicand.
        self._ring = fmpq_mpoly_ctx.get(("u", max(1, len(unknowns))), "lex")
        self._position = {term: k for k, term in enumerate(reversed(unknowns))}
        self._rewrites = rewrites
        self._done: dict[Term, Quotient] = {}
        self.nonzero: list[fmpq_mpoly] = []

    def read(self, term: Term) -> Quotient:
        if term not in self._done:
            top, bottom = self._read(term)
            common = top.gcd(bottom)
            self._done[term] = top / common, bottom / common
        return self._done[term]

    def _read(self, term: Term) -> Quotient:
        one = self._ring.constant(1)
        if term in self._rewrites:
            return self.read(self._rewrites.pop(term))  # once, since the other side may hold the term again
        if not is_arithmetic(term):
            return self._ring.gen(self._position[term]), one
        if term.op == "num":
            return one * fmpq(term.value.numerator, term.value.denominator), one
        (top, bottom), *rest = (self.read(arg) for arg in term.args)
        if term.op == "neg":
            return -top, bottom
        if term.op == "pow":
            n = int(term.args[1].value)
            top, bottom = (top, bottom) if n >= 0 else (bottom, self._divisor(top))
            return _power(top, abs(n)), _power(bottom, abs(n))
        for a, b in rest:
            if term.op == "add":
                top, bottom = (top + a, b) if bottom == b else (top * b + a * bottom, bottom * b)
            elif term.op == "mul":
                top, bottom = top * a, bottom * b
            else:
                top, bottom = top * b, bottom * self._divisor(a)
        return top, bottom

    def _divisor(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        require(not polynomial.is_zero(), "division by zero")
        unexplained = polynomial
        for known in self.nonzero:
            while not known.is_zero() and not (common := unexplained.gcd(known)).is_constant():
                unexplained = unexplained / common
        require(unexplained.is_constant(), "a divisor is not known to differ from 0")
        return polynomial
