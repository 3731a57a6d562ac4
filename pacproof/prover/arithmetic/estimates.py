"""What can be said about an atom: plain facts at once, and finer estimates on request."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pacproof.logic import term as t
from pacproof.logic.relations import DESCENDING, RELATIONS
from pacproof.logic.signature import ROUNDINGS
from pacproof.logic.term import OO, Term, all_of, eq, implies, ln
from pacproof.logic.traversal import subterms
from pacproof.logic.values import bounds, value
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import is_root, root_degree
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, TooLarge, monomial_term
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.search.hypotheses import Known, digest
from pacproof.prover.sums.comparing import sum_sign
from pacproof.prover.work import charge

_DEAREST_EVALUATION = 3_000_000


@dataclass(frozen=True)
class Estimate:
    """A comparison that is probably true here, with a way to prove it if it turns out useful."""

    formula: Term
    justify: Callable[[int], Fact | None]
    cost: int = 1


def from_fact(fact: Fact, cost: int = 1) -> Estimate:
    return Estimate(fact.formula, lambda _: fact, cost)


def from_rule(context: Context, rule: Fact, cost: int = 1) -> Iterator[Estimate]:
    """Each comparison that the rule concludes under conditions that seem to hold."""
    for conditions, conclusion in _conclusions(rule.formula, ()):
        needed = all_of(*conditions)
        if context.allows(needed):

            def justify(effort: int, needed: Term = needed, conclusion: Term = conclusion) -> Fact | None:
                met = context.prove(needed, effort)
                return met and hence(conclusion, rule, met)

            yield Estimate(conclusion, justify, cost)


def in_logarithms(context: Context, estimate: Estimate) -> Estimate:
    small, large = facts.sides(estimate.formula)

    def justify(effort: int) -> Fact | None:
        order = estimate.justify(effort)
        rule = order and context.use(lemma("ln_increasing", small, large))
        return order and rule and hence(ln(small) <= ln(large), rule, order)

    return Estimate(ln(small) <= ln(large), justify, estimate.cost)


def _conclusions(formula: Term, conditions: tuple[Term, ...]) -> Iterator[tuple[tuple[Term, ...], Term]]:
    if formula.op == "implies":
        yield from _conclusions(formula.args[1], (*conditions, formula.args[0]))
    elif formula.op == "and":
        for part in formula.args:
            yield from _conclusions(part, conditions)
    elif formula.op in RELATIONS:
        yield conditions, formula


def basics(context: Context, atom: Term) -> list[Fact]:
    """The atom's sign and defining properties, in terms of normal atoms."""
    if atom.op == "var":
        return []
    if atom.op == "sum":
        # Its sign is sought inside the sum, where a hypothesis about it would start the question again.
        context = context.origin(atom)
    return context.collect(("basics", atom), lambda: filter(None, _basics(context, atom)))


def _basics(context: Context, atom: Term) -> Iterator[Fact | None]:
    x = atom.args[0] if atom.args else atom
    if not atom.free and (limits := enclosure(atom)):
        yield from facts.parts(limits)
    if is_root(atom):
        instance = context.use(lemma("root", x, root_degree(atom)))
        yield from facts.parts(instance) if instance else ()
        if instance and (positive := context.prove(x > 0, 1)):
            yield hence(atom > 0, instance, positive, theory="real", opaque=[x] if x.args else [])
    elif atom.op == "exp" and atom.free:
        yield lemma("exp_positive", x)
        yield _through_reference_point(context, atom, t.ZERO, t.ONE)
    elif atom.op == "ln" and atom.free:
        yield _through_reference_point(context, atom, t.ONE, t.ZERO)
    elif atom.op in ROUNDINGS:
        limits = lemma(f"{atom.op}_bounds", x)
        yield from facts.parts(limits)
        if signed := context.sign(x, 1):
            step = signed.strict and (signed.sign > 0) == (atom.op == "ceil")
            yield hence(atom >= int(step) if signed.sign > 0 else atom <= -int(step), limits, signed.fact)
    elif atom.op == "factorial":
        instance = context.use(lemma("factorial_increasing", x, x))
        yield instance and hence(atom >= 1, instance)
    elif atom.op == "binom":
        yield from (estimate.justify(1) for estimate in from_rule(context, lemma("binom_sign", *atom.args)))
    elif atom.op == "pow":
        yield from _power_basics(context, atom)
    elif atom.op == "sum":
        yield sum_sign(context, atom)


def pays_to_evaluate(term: Term) -> bool:
    """Charges for the sums in a closed term, unless they would take more than a few seconds."""
    price = 0
    for s in subterms(term, under_binders=False):
        if s.op == "sum" and s.args[3] is not OO:
            with suppress(ArithmeticError):
                lo, hi = (int(bounds(value(limit))[1]) for limit in s.args[2:])
                kinds = {part.op for part in subterms(s.args[0])}
                digits = abs(hi) * bool(kinds & {"factorial", "binom"})
                # Adding up fractions takes a greatest common divisor each time.
                price += max(0, hi - lo) * (
                    s.args[0].size + digits // 10 + ("div" in kinds) * digits**2 // 2000
                )
    if price <= _DEAREST_EVALUATION:
        charge(price)
    return price <= _DEAREST_EVALUATION


def enclosure(atom: Term) -> Fact | None:
    if not pays_to_evaluate(atom):
        return None
    try:
        lo, hi = bounds(value(atom))
    except ArithmeticError:
        return None
    grain = Fraction(2) ** (lo.numerator.bit_length() - lo.denominator.bit_length() - 32)
    return lemma("evaluation", all_of(atom > (lo // grain - 1) * grain, atom < (hi // grain + 2) * grain))


def _through_reference_point(context: Context, atom: Term, point: Term, image: Term) -> Fact | None:
    """An increasing function is on the same side of its value at the point as its argument is."""
    x = atom.args[0]
    for order in (x > point, x >= point, x < point, x <= point):
        if known := context.prove(order, 1):
            ordered = (point, x) if order.op in DESCENDING else (x, point)
            rule: Fact | None = lemma(f"{atom.op}_increasing", *ordered)
            if rule and atom.op == "ln":
                rule = context.use(rule)
            at_point = lemma("evaluation", eq(atom.with_args((point,)), image))
            return rule and hence(t.apply(order.op, atom, image), rule, known, at_point)
    return None


def _power_basics(context: Context, atom: Term) -> Iterator[Fact | None]:
    base, exponent = atom.args
    if base is t.num(-1) and (parity := context.use(lemma("parity", exponent))):
        yield from facts.parts(parity)
        yield lemma("floor_bounds", exponent / 2)
    elif instance := context.use(lemma("power_increasing", base, base, exponent)):
        yield hence(atom >= 0, instance)


def orderings(a: Term, b: Term) -> list[Fact]:
    """Rules that carry an order of the arguments of two atoms of one kind over to the atoms."""
    if a.op != b.op or not (a.free or b.free):
        return []
    x, y = a.args[:1] + b.args[:1] if a.args else (a, b)
    if a.op in ("exp", "ln", "factorial"):
        return [lemma(f"{a.op}_increasing", x, y)]
    if a.op == "pow" and a.args[1] is b.args[1]:
        return [lemma("power_increasing", x, y, a.args[1])]
    if a.op in ROUNDINGS:
        return [hence(implies(x <= y, a <= b), *(lemma(f"{a.op}_bounds", z) for z in (x, y)))]
    return []


def sides_by_sign(context: Context, poly: Poly) -> tuple[Poly, Poly]:
    """poly = plus - minus, with each term on the side where it seems to be positive."""
    points = context.points_for(poly.term)
    pieces = [Poly([item]) for item in poly.terms.items()]

    def is_negative(piece: Poly) -> bool:
        signs = points.signs(piece.term)
        overflows = not np.isfinite(signs).any()
        return piece.items[0][1] < 0 if overflows else not (signs > 0).any()

    negative = list(filter(is_negative, pieces)) if points.rows else []
    minus = -sum(negative, Poly())
    return poly + minus, minus


def logarithms_of_hypotheses(context: Context) -> list[Known]:
    """From A >= B > 0, ln A >= ln B."""
    return _transformed(context, _logarithm_of)


def powers_of_hypotheses(context: Context) -> list[Known]:
    """From A >= B >= 0, the same of their squares or cubes, if that leaves no roots."""
    return [] if context.is_digesting else _transformed(context, _power_of)


def _transformed(context: Context, transform: Callable[[Context, Known], Fact | None]) -> list[Known]:
    def find() -> list[Known]:
        found = []
        for known in list(context.hypotheses.known):
            try:
                fact = transform(context, known)
                found += (fact and digest(context, fact)) or []
            except (Stuck, TooLarge):
                continue
        return found

    return context.collect(transform, find)


def _power_of(context: Context, known: Known) -> Fact | None:
    roots = [atom for atom in known.poly.atoms if is_root(atom) and atom.free]
    groups = known.poly.grouped(roots.__contains__)
    if not roots or len(groups) != 2 or known.relation not in (">", ">="):
        return None
    degree, pieces = (
        math.lcm(*map(root_degree, roots)),
        [c.term * monomial_term(m) for m, c in groups.items()],
    )
    for a, b in ((pieces[0], -pieces[1]), (pieces[1], -pieces[0])) if degree <= 4 else ():
        if sign := context.prove(b >= 0, 1):
            order = conclude(context, t.apply(known.relation, a, b), known.poly.term, known.fact)
            raised = t.apply(known.relation, a**degree, b**degree)
            return order and hence(raised, order, sign, theory="real", opaque=[a, b])
    return None


def _logarithm_of(context: Context, known: Known) -> Fact | None:
    plus, minus = sides_by_sign(context, known.poly)
    if known.relation == "!=" or not plus.terms or not minus.terms or min(len(plus), len(minus)) > 1:
        return None
    a, b = plus.term, minus.term
    positive = context.prove_all([b > 0], 1)
    order = conclude(context, t.apply(known.relation, a, b), known.poly.term, known.fact)
    if not positive or not order:
        return None
    rules = lemma("ln_increasing", a, b), lemma("ln_increasing", b, a)
    return hence(t.apply(known.relation, ln(a), ln(b)), order, positive, *rules)
