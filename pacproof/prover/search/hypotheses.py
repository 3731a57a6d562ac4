"""A context's hypotheses in normal form: each says that a polynomial in atoms has a sign."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from pacproof.logic.relations import ASCENDING, DESCENDING, RELATIONS, ascending, descending
from pacproof.logic.term import Term, apply, eq
from pacproof.logic.traversal import subterms
from pacproof.prover.facts import Fact, gap, hence
from pacproof.prover.normal.atoms import has_unknowns, is_settled
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge
from pacproof.prover.search.combining import conclude, product

if TYPE_CHECKING:
    from pacproof.prover.search.context import Context


@dataclass(frozen=True)
class Known:
    """The fact compares `poly.term` with 0, by >, >=, == or !=."""

    poly: Poly
    fact: Fact

    @property
    def relation(self) -> str:
        return self.fact.formula.op


class Hypotheses:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.known: list[Known] = []
        self._known: dict[Term, Known] = {}
        self.undigested: list[Fact] = []
        self._from: dict[Term, list[Known]] = {}

    def digest_all(self) -> None:
        """Simple hypotheses first, since they give the signs that the others need."""
        context = self._context
        inherited = context.parent.hypotheses._from if context.parent else {}
        # A parent that is still digesting a hypothesis has made this context for that very purpose.
        held_back = context.parent.facts.keys() - inherited.keys() if context.parent else set()
        waiting = [fact for formula, fact in context.facts.items() if formula not in held_back]
        waiting.sort(key=lambda fact: _difficulty(fact.formula))
        for fact in waiting:
            earlier = inherited.get(fact.formula)
            atoms = [atom for known in earlier or () for atom in known.poly.atoms]
            if earlier and all(
                is_settled(atom) or not atom.free & context.newly_constrained for atom in atoms
            ):
                self._enter(fact, earlier)
        for fact in waiting:
            if fact.formula not in self._from:
                self._digest_and_enter(fact)
        while equation := next(filter(None, map(self._solution, [*self.known, *self._squeezed()])), None):
            context.normal.solve(equation)
            for fact in waiting:
                self._digest_and_enter(fact)

    def _digest_and_enter(self, fact: Fact) -> None:
        # What is said of unknown values is digested where they have become variables.
        found = None if has_unknowns(fact.formula) else digest(self._context, fact)
        if not has_unknowns(fact.formula):
            self._context.failed.clear()
        self.undigested = [other for other in self.undigested if other is not fact]
        if found is None:
            self.undigested.append(fact)
        self._enter(fact, found or [])

    def _enter(self, fact: Fact, found: list[Known]) -> None:
        if fact.formula in self._from:
            self._from[fact.formula] = found
            self._known = {k.fact.formula: k for group in self._from.values() for k in group}
        else:
            self._from[fact.formula] = found
            self._known.update((k.fact.formula, k) for k in found)
        self.known = list(self._known.values())
        self._context.proved.update((k.fact.formula, k.fact) for k in found)

    def _squeezed(self) -> list[Known]:
        """n >= m and n <= m are an equation. Solving it shows that f(n) is f(m)."""
        whole = [k for k in self.known if k.relation == ">=" and all(a.sort == "int" for a in k.poly.atoms)]
        pairs = [(a, b) for a, b in combinations(whole, 2) if a.poly.atoms and a.poly == -b.poly]
        if not pairs or self._context.is_summand:
            return []
        return [Known(a.poly, hence(eq(a.poly.term, 0), a.fact, b.fact)) for a, b in pairs]

    def _solution(self, known: Known) -> Fact | None:
        """`x == value`, if an equation is linear in a variable that it mentions nowhere else."""
        if known.relation != "==":
            return None
        context = self._context
        alone = {side for formula in context.facts if formula.op == "==" for side in formula.args[:1]}
        for x in sorted(known.poly.atoms, key=lambda x: (x not in alone, x.sort == "int")):
            parts = known.poly.in_powers_of(x)
            if x.op != "var" or max(parts) > 1 or any(part.mentions(x) for part in parts.values()):
                continue
            if x not in context.normal.solved and (nonzero := context.nonzero(parts[1].term)):
                value = Ratio(-parts.get(0, Poly()), parts[1]).term
                skeleton = known.poly.term / parts[1].term
                if equation := conclude(context, eq(x, value), skeleton, known.fact, nonzero):
                    return equation
        return None


def _difficulty(formula: Term) -> tuple[bool, int]:
    return any(
        part.op not in (*RELATIONS, "var", "num", "add", "neg", "mul") for part in subterms(formula)
    ), formula.size


def digest(context: Context, fact: Fact) -> list[Known] | None:
    """What a comparison says in normal form; None if it is not a comparison or has no normal form."""
    formula = fact.formula
    if formula.op not in RELATIONS or formula.args[0].sort not in ("real", "int"):
        return None
    if split := _without_extreme(fact):
        return [known for part in split for known in digest(context, part) or []]
    try:
        known = _cleared(context, fact)
    except (Stuck, TooLarge):
        return None
    if known is None:
        return None
    trivial = not known.poly.atoms and known.relation != "!=" and _is_trivially_true(known)
    return [] if trivial else [_rounded(known)]


def _is_trivially_true(known: Known) -> bool:
    c = known.poly.constant_term
    return c == 0 if known.relation == "==" else c > 0 or (c == 0 and known.relation == ">=")


def _without_extreme(fact: Fact) -> list[Fact]:
    """x >= max(a, b) is two hypotheses, and so is abs(x) <= c."""
    op, (left, right) = fact.formula.op, fact.formula.args
    if op in DESCENDING:
        op, left, right = ascending(op), right, left
    if op in ASCENDING:
        if left.op in ("max", "abs"):
            options = left.args if left.op == "max" else (left.args[0], -left.args[0])
            return [hence(apply(op, option, right), fact) for option in options]
        if right.op == "min":
            return [hence(apply(op, left, option), fact) for option in right.args]
    return []


def _cleared(context: Context, fact: Fact) -> Known | None:
    """The comparison without denominators, and without factors that are known to be positive."""
    relation, difference = descending(fact.formula.op), gap(fact.formula)
    ratio = context.normal(difference)
    constant, factors = ratio.factors()
    kept, scale, support = Poly.constant((constant > 0) - (constant < 0)), [], []
    for part, k in factors:
        removable = k < 0 or (len(factors) > 1 and len(part) == 1 and ratio.top != part)
        signed = context.sign(part.term) if removable else None
        if signed and signed.strict:
            scale.append((signed.fact.gap, -k))
            support.append(signed.fact)
            kept = kept.scaled(signed.sign ** abs(k))
        elif k < 0:
            if (nonzero := context.nonzero(part.term)) is None:
                return None
            scale.append((part.term, -2 * k))
            support.append(nonzero)
            kept *= part**-k
        else:
            kept *= part**k
    skeleton = product(abs(1 / constant) if constant else 1, [(difference, 1), *scale])
    cleared = conclude(context, apply(relation, kept.term, 0), skeleton, fact, *support)
    return Known(context.normal(kept.term).top, cleared) if cleared else None


def _rounded(known: Known) -> Known:
    """Between integers, 2n > 3 is n >= 2."""
    poly = known.poly
    if known.relation not in (">", ">=") or not poly.atoms or any(atom.sort != "int" for atom in poly.atoms):
        return known
    content, varying = (poly - Poly.constant(poly.constant_term)).primitive()
    least = -poly.constant_term / content
    rounded = varying - Poly.constant(math.floor(least) + 1 if known.fact.strict else math.ceil(least))
    return Known(rounded, hence(rounded.term >= 0, known.fact))
