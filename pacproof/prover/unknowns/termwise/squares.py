"""Cauchy-Schwarz, derived by summing a square with a free parameter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations, product

from pacproof.logic.term import ONE, OO, ZERO, Term, add, all_of, eq, num
from pacproof.logic.traversal import substitute
from pacproof.prover import facts
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import has_unknowns, is_unknown, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import Abstraction
from pacproof.prover.unknowns.ranges import Combination, Range, by_range, combined
from pacproof.prover.unknowns.termwise.linear import places_in

_MOST_SUMS = 5


def cauchy_schwarz(context: Context, sums: Sequence[Term]) -> list[Estimate]:
    """If b^2 <= a*c at each index, with a and c not negative, then the same holds of their sums."""
    found = []
    for span, group in by_range(context, sums).items():
        terms = list(dict.fromkeys(map(span.term_of, group[: _MOST_SUMS + 1])))
        typical = span.typical(*terms)
        sizes = [term for term in terms if typical.allows(term >= 0)] + [ONE] * (span.hi is not OO)
        found += [
            discriminant(span, *triple) for triple in _triples(span, terms + [ONE] * (span.hi is not OO))
        ]
        for a, b in permutations(terms[:3], 2):
            with suppress(Stuck, TooLarge):
                # A factor with no unknown value need not be spoken of, since its sum can be estimated.
                c = (
                    span.inner.assuming(a > 0).normal(b**2 / a).term
                    if a in sizes and _same_values(a, b)
                    else a
                )
                if c.mentions(span.index) and not has_unknowns(c) and c not in terms:
                    found.append(discriminant(span, a, b, c))
        for a, b, c in combinations(sizes, 3):
            if ONE not in (a, b, c) and typical.allows((c - a - b) ** 2 <= 4 * a * b):  # a triangle's sides
                half = [(num(Fraction(sign, 2)), x) for sign, x in ((1, c), (-1, a), (-1, b))]
                found += _between_combinations(span, [(ONE, a)], half, [(ONE, b)])
    return found


def _same_values(a: Term, b: Term) -> bool:
    return {*filter(is_unknown, leaves(a))} == {*filter(is_unknown, leaves(b))}


def completed_squares(context: Context, formula: Term, sums: Sequence[Term]) -> Iterator[list[Estimate]]:
    """Cauchy-Schwarz for a sum that the goal squares, with a factor made up of sums whose values are given.

    The other factor is a sum in the goal, plus whatever of those makes its terms non-negative.
    """
    present = leaves(context.normal(facts.gap(formula)).top.term)
    given = [u for f in context.facts if f.op == "==" for u in leaves(f) if u.op == "sum"]
    for span, group in by_range(context, [s for s in sums if s in present]).items():
        known = [span.term_of(s) for s in by_range(context, given).get(span, [])][:2]
        for b, main in permutations(map(span.term_of, group)) if known and len(group) == 2 else ():
            yield from _completed(span, b, main, known)


def _completed(span: Range, b: Term, main: Term, known: Sequence[Term]) -> Iterator[list[Estimate]]:
    typical = span.typical(b, main, *known)
    plus, minus = ([(num(c), main), *((ONE, x) for x in known)] for c in (2, -2))
    if typical.allows(all_of(combined(minus) >= 0, b**2 <= combined(plus) * combined(minus))):
        yield _between_combinations(span, plus, [(ONE, b)], minus)  # a difference of two squares
    shifts = sorted(product((0, 1, -1), repeat=len(known)), key=sum)
    options = (
        [(num(sign), main), *zip(map(num, shift), known, strict=True)] for shift in shifts for sign in (1, -1)
    )
    if (c := next((c for c in options if typical.allows(combined(c) >= 0)), None)) is None:
        return
    for size in (6, 12, 24, 48):
        splits = [(j, size - j) for j in range(size + 1)] if len(known) == 2 else [(size,)]
        factors = [[(num(Fraction(j, 12)), x) for j, x in zip(js, known, strict=True)] for js in splits]
        if fitting := [a for a in factors if typical.allows(b**2 <= combined(a) * combined(c))]:
            a = fitting[len(fitting) // 2]
            yield _between_combinations(span, a, [(ONE, b)], c)
            break


def covariances(context: Context, sums: Sequence[Term]) -> Iterator[list[Estimate]]:
    """Cauchy-Schwarz for two values less their means, where the sums hold all their weighted products."""
    for span, group in by_range(context, sums).items():
        terms = [*dict.fromkeys(map(span.term_of, group[: _MOST_SUMS + 3])), *[ONE] * (span.hi is not OO)]
        typical = span.typical(*terms)
        sizes = [term for term in terms if typical.allows(term >= 0)] if len(terms) > 5 else []
        for w in sizes:
            squares = [(x, a) for a in sizes for x in terms if len({w, x, a}) == 3]
            squares = [(x, a) for x, a in squares if typical.allows(eq(x**2, w * a))]
            for ((x, a), (y, c)), z in product(combinations(squares, 2), terms):
                if typical.allows(eq(x * y, w * z)) and context.prove(span.total(w) > 0):
                    s, t = (span.total(u) / span.total(w) for u in (x, y))
                    first, second = ([(ONE, v), (-2 * m, u), (m**2, w)] for v, u, m in ((a, x, s), (c, y, t)))
                    mixed = [(ONE, z), (-t, x), (-s, y), (s * t, w)]
                    signs = map(span.estimate, (first, second))
                    yield [*_between_combinations(span, first, mixed, second), *signs]


def _between_combinations(span: Range, a: Combination, b: Combination, c: Combination) -> list[Estimate]:
    whole = discriminant(span, *map(combined, (a, b, c)))
    big_a, big_b, big_c = (combined([(x, span.total(y)) for x, y in pairs]) for pairs in (a, b, c))
    formula = big_b**2 <= big_a * big_c

    def justify(effort: int) -> Fact | None:
        parts = [span.linear(pairs) for pairs in (a, b, c)]
        shown = None if None in parts else whole.justify(effort)
        sides = [side for part in parts if part for side in part.formula.args]
        return shown and hence(formula, shown, *filter(None, parts), theory="real", opaque=sides)

    return [Estimate(formula, justify)]


def without_a_term(context: Context, view: Abstraction) -> Iterator[Estimate]:
    """Cauchy-Schwarz for all the terms but one that is spoken of."""
    for span, group in by_range(context, view.normal_sums).items():
        places = dict.fromkeys(z for s in group for z in places_in(context, s, view))
        for place in (z for z in places if span.hi is not OO and context.prove(span.holds(z))):
            terms = [*dict.fromkeys(map(span.term_of, group[:_MOST_SUMS])), ONE]
            yield from (discriminant(span, *triple, place) for triple in _triples(span, terms))


def _triples(span: Range, terms: Sequence[Term]) -> Iterator[tuple[Term, Term, Term]]:
    typical = span.typical(*terms)
    for a, c in combinations([term for term in terms if typical.allows(term >= 0)], 2):
        yield from ((a, b, c) for b in terms if b not in (a, c) and typical.allows(b**2 <= a * c))


def discriminant(span: Range, a: Term, b: Term, c: Term, apart: Term | None = None) -> Estimate:
    big_a, big_b, big_c = (
        span.total(x) if apart is None else span.total(x) - substitute(x, {span.index: apart})
        for x in (a, b, c)
    )
    formula = big_b**2 <= big_a * big_c

    def justify(effort: int) -> Fact | None:
        t = span.context.remember(("mean", 0), span.context.attempt.new_variable)
        each = span.inner.prove_all([a >= 0, c >= 0, b**2 <= a * c], effort)
        if each is None:
            return None
        combination = [(t**2, a), (-2 * t, b), (ONE, c)]
        form = add(*(x * y for x, y in combination))
        span.inner.learn(
            hence(form >= ZERO * ONE, each, theory="real", opaque=[x for x in (a, b, c) if x.args])
        )
        quadratic, *signs = (
            (span.estimate(pairs) if apart is None else span.beside(pairs, apart)).justify(effort)
            for pairs in (combination, [(ONE, a)], [(ONE, c)])
        )
        if quadratic is None or None in signs:
            return None
        places = (facts.instantiate(quadratic, {t: value}) for value in (big_b / big_a, (big_c + 1) / big_b))
        return hence(formula, *places, *filter(None, signs), theory="real")

    return Estimate(formula, justify)
