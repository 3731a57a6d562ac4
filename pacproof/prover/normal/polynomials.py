"""Polynomials and their quotients, in atoms: terms that are not themselves arithmetic."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

from pacproof.logic.term import ONE, Term, add, mul, num
from pacproof.logic.text import to_text
from pacproof.prover.work import charge

Monomial: TypeAlias = frozenset[tuple[Term, int]]
UNIT: Monomial = frozenset()
_MOST_PRODUCTS = 40_000


class TooLarge(Exception):
    """Expanding would take too long."""


@lru_cache(maxsize=8192)
def rank(atom: Term) -> tuple[int, str, str]:
    """A fixed order on atoms, in which a term comes after its parts."""
    return atom.size, spelling(atom), str(atom.sort)


def spelling(term: Term) -> str:
    """Without the letters of bound variables, which are those of whoever first built the term."""
    return (
        f"{term.op}{term.name}({', '.join(rank(arg)[1] for arg in term.args)})"
        if term.nesting
        else to_text(term)
    )


def fraction(x: fmpq) -> Fraction:
    return Fraction(int(x.p), int(x.q))


def powers(monomial: Monomial) -> list[tuple[Term, int]]:
    return sorted(monomial, key=lambda power: rank(power[0]))


@lru_cache(maxsize=8192)
def monomial_term(monomial: Monomial) -> Term:
    return mul(*(atom if k == 1 else atom**k for atom, k in powers(monomial)))


def _times(a: Monomial, b: Monomial) -> Monomial:
    if not a or not b:
        return a or b
    exponents = dict(a)
    for atom, k in b:
        exponents[atom] = exponents.get(atom, 0) + k
    return frozenset(exponents.items())


class Poly:
    def __init__(self, terms: Iterable[tuple[Monomial, fmpq]] = ()) -> None:
        sums: dict[Monomial, fmpq] = {}
        for monomial, c in terms:
            sums[monomial] = sums[monomial] + c if monomial in sums else c
        self.terms = {monomial: c for monomial, c in sums.items() if c}

    @staticmethod
    def constant(value: Fraction | int) -> Poly:
        return Poly([(UNIT, fmpq(value.numerator, value.denominator))])

    @staticmethod
    def of(atom: Term, power: int = 1) -> Poly:
        return Poly([(frozenset([(atom, power)] if power else []), fmpq(1))])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        return to_text(self.term)

    def __add__(self, other: Poly) -> Poly:
        return Poly([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> Poly:
        return self.scaled(-1)

    def __sub__(self, other: Poly) -> Poly:
        return self + -other

    def __mul__(self, other: Poly) -> Poly:
        if len(self) * len(other) > _MOST_PRODUCTS:
            raise TooLarge
        charge(50 + 12 * len(self) * len(other))
        return Poly((_times(m, n), a * b) for m, a in self.terms.items() for n, b in other.terms.items())

    def __pow__(self, n: int) -> Poly:
        if n < 2:
            return self if n else Poly.constant(1)
        half = self ** (n // 2)
        return half * half * self if n % 2 else half * half

    def scaled(self, factor: Fraction | int) -> Poly:
        c = fmpq(factor.numerator, factor.denominator)
        return Poly((monomial, a * c) for monomial, a in self.terms.items())

    @cached_property
    def atoms(self) -> list[Term]:
        return sorted({atom for monomial in self.terms for atom, _ in monomial}, key=rank)

    @cached_property
    def items(self) -> list[tuple[Monomial, Fraction]]:
        """The terms in a fixed order, the leading one first."""

        def key(monomial: Monomial) -> list[tuple[tuple[int, str, str], int]]:
            return sorted(((rank(atom), k) for atom, k in monomial), reverse=True)

        return [(m, fraction(self.terms[m])) for m in sorted(self.terms, key=key, reverse=True)]

    @cached_property
    def term(self) -> Term:
        def scaled(body: Term, c: Fraction) -> Term:
            return num(c) if body is ONE else body if c == 1 else num(c) * body

        ordered = sorted(self.items, key=lambda item: item[1] < 0)
        return add(
            *(scaled(monomial_term(m), c) if c > 0 else -scaled(monomial_term(m), -c) for m, c in ordered)
        )

    @property
    def constant_term(self) -> Fraction:
        return fraction(self.terms.get(UNIT, fmpq(0)))

    def primitive(self) -> tuple[Fraction, Poly]:
        """A positive number, and the polynomial with coprime integer coefficients that it multiplies."""
        values = self.terms.values()
        content = Fraction(math.gcd(*(int(c.p) for c in values)) or 1, math.lcm(*(int(c.q) for c in values)))
        return content, self if content == 1 else self.scaled(1 / content)

    def in_powers_of(self, atom: Term) -> dict[int, Poly]:
        groups = self.grouped(lambda other: other is atom)
        return dict(sorted((dict(monomial).get(atom, 0), rest) for monomial, rest in groups.items()))

    def grouped(self, chosen: Callable[[Term], bool]) -> dict[Monomial, Poly]:
        """The coefficient of each monomial in the chosen atoms."""
        groups: dict[Monomial, list[tuple[Monomial, fmpq]]] = {}
        for monomial, _ in self.items:
            key = frozenset(power for power in monomial if chosen(power[0]))
            groups.setdefault(key, []).append((monomial - key, self.terms[monomial]))
        return {key: Poly(terms) for key, terms in groups.items()}

    def replaced(self, atom: Term, power: int, value: Poly) -> Poly:
        """With atom^power replaced by the value, as often as it divides each term."""
        result = Poly()
        for k, coefficient in self.in_powers_of(atom).items():
            result += coefficient * Poly.of(atom, k % power) * value ** (k // power)
        return result

    def mentions(self, variable: Term) -> bool:
        return any(atom.mentions(variable) for atom in self.atoms)


def _in_flint(*polys: Poly) -> tuple[list[Any], Callable[[Any], Poly]]:
    atoms = sorted({atom for poly in polys for atom in poly.atoms}, key=rank, reverse=True)
    ring = fmpq_mpoly_ctx.get(("u", max(1, len(atoms))), "lex")

    def exponents(monomial: Monomial) -> tuple[int, ...]:
        present = dict(monomial)
        return tuple(present.get(atom, 0) for atom in atoms) or (0,)

    def back(image: Any) -> Poly:
        return Poly(
            (frozenset((atom, int(k)) for atom, k in zip(atoms, ks, strict=False) if k), c)
            for ks, c in image.terms()
        )

    return [ring.from_dict({exponents(m): c for m, c in poly.terms.items()}) for poly in polys], back


def divided(top: Poly, bottom: Poly) -> tuple[Poly, Poly]:
    """The quotient and the remainder."""
    (a, b), back = _in_flint(top, bottom)
    quotient, remainder = divmod(a, b)
    return back(quotient), back(remainder)


@lru_cache(maxsize=4096)
def factor(poly: Poly) -> tuple[Fraction, tuple[tuple[Poly, int], ...]]:
    """A number and irreducible primitive factors with positive leading coefficients."""
    if len(poly) < 2:
        monomial, c = poly.items[0] if poly.terms else (UNIT, Fraction(0))
        return c, tuple((Poly.of(atom), k) for atom, k in powers(monomial))
    [image], back = _in_flint(poly)
    content, found = image.factor()
    constant, factors = fraction(fmpq(content)), []
    for part, k in found:
        scale, primitive = back(part).primitive()
        flip = -1 if primitive.items[0][1] < 0 else 1
        constant *= (flip * scale) ** int(k)
        factors.append((primitive.scaled(flip), int(k)))
    return constant, tuple(sorted(factors, key=lambda item: (len(item[0]), rank(item[0].term))))


class Ratio:
    """A quotient in lowest terms, whose denominator has leading coefficient 1."""

    def __init__(self, top: Poly, bottom: Poly | None = None) -> None:
        if bottom is None or not top.terms:
            self.top, self.bottom = top, _ONE
            return
        if bottom.atoms:
            top, bottom = _cancelled(top, bottom)
        lead = bottom.items[0][1]
        self.top, self.bottom = (
            (top, bottom) if lead == 1 else (top.scaled(1 / lead), bottom.scaled(1 / lead))
        )

    def __add__(self, other: Ratio) -> Ratio:
        if self.bottom == other.bottom:
            return Ratio(self.top + other.top, self.bottom)
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __mul__(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    def __pow__(self, n: int) -> Ratio:
        return Ratio(self.top**n, self.bottom**n) if n >= 0 else Ratio(self.bottom**-n, self.top**-n)

    @cached_property
    def atoms(self) -> list[Term]:
        return sorted({*self.top.atoms, *self.bottom.atoms}, key=rank)

    @cached_property
    def term(self) -> Term:
        return self.top.term / self.bottom.term if self.bottom.atoms else self.top.term

    @property
    def number(self) -> Fraction | None:
        return None if self.atoms else self.top.constant_term

    def factors(self) -> tuple[Fraction, list[tuple[Poly, int]]]:
        """Those of the denominator have negative exponents."""
        (a, above), (b, below) = factor(self.top), factor(self.bottom)
        return a / b, [*above, *((part, -k) for part, k in below)]


_ONE = Poly.constant(1)


def _cancelled(top: Poly, bottom: Poly) -> tuple[Poly, Poly]:
    if min(len(top), len(bottom)) > 1:
        (a, b), back = _in_flint(top, bottom)
        common = a.gcd(b)
        return (top, bottom) if common.is_constant() else (back(a / common), back(b / common))
    monomials = [dict(monomial) for monomial in (*bottom.terms, *top.terms)]
    shared = {atom: min(m.get(atom, 0) for m in monomials) for atom in monomials[0]}
    if not any(shared.values()):
        return top, bottom

    def reduced(poly: Poly) -> Poly:
        return Poly(
            (frozenset((atom, k - shared.get(atom, 0)) for atom, k in m if k > shared.get(atom, 0)), c)
            for m, c in poly.terms.items()
        )

    return reduced(top), reduced(bottom)
