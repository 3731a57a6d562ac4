"""Certificates for claims that are linear in a Gram matrix.

The gap of the claim, less multiples of hypotheses, has to be a sum of squared lengths. Each multiplier is
chosen to cancel a term, and may be a quotient in the parameters. That is searched for at a few sample values
of the parameters, and then done again exactly, where the squares are completed one vector at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, takewhile
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic import build as b
from pacproof.logic.relations import STRICT, ascending
from pacproof.logic.term import ONE, Term, add, apply, eq, ne
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.polynomials import UNIT, Monomial, Poly, Ratio, TooLarge, rank
from pacproof.prover.rewrite.atoms import foreign_in
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, result
from pacproof.prover.rewrite.scalars import abstracted, is_scalar_shaped
from pacproof.prover.rewrite.scope import FULL, Scope
from pacproof.prover.vectors import words
from pacproof.prover.vectors.metrics import PLAIN
from pacproof.prover.vectors.normal import flat

Samples: TypeAlias = NDArray[np.float64]  # a row for each unknown, and a column for each sample
Plan: TypeAlias = tuple[
    tuple[int, int, int], ...
]  # hypotheses, each with an unknown and how often it cancels it

_SAMPLES = 24
_MOST_VECTORS, _MOST_HYPOTHESES, _MOST_STEPS, _MOST_PLANS = 10, 24, 4, 1200
_NOISE = 1e-9
_NOTHING = Ratio(Poly())


@dataclass(frozen=True)
class Hypothesis:
    """Its gap is not negative, or is 0."""

    fact: Fact
    gap: Term
    ratio: Ratio

    @property
    def is_equation(self) -> bool:
        return self.fact.formula.op == "=="


def ratio_of(term: Term) -> Ratio:
    """As the kernel's algebra reads it. May raise ZeroDivisionError."""
    if not is_arithmetic(term):
        return Ratio(Poly.of(term))
    if term.op == "num":
        return Ratio(Poly.constant(term.value))
    first, *rest = map(ratio_of, term.args)
    if term.op in ("div", "pow") and not (rest[0] if term.op == "div" else first).top.terms:
        raise ZeroDivisionError
    if term.op in ("neg", "pow", "div"):
        return (
            -first
            if term.op == "neg"
            else first ** int(term.args[1].value)
            if term.op == "pow"
            else first * rest[0] ** -1
        )
    for other in rest:
        first = first + other if term.op == "add" else first * other
    return first


def gap_of(comparison: Term) -> Term:
    return comparison.args[1] - comparison.args[0] if comparison.op == "==" else facts.gap(comparison)


def _hypothesis(fact: Fact) -> Hypothesis:
    return Hypothesis(fact, gap_of(fact.formula), ratio_of(gap_of(fact.formula)))


def is_geometric(atom: Term) -> bool:
    return any(part.op in ("inner", "norm") for part in subterms(atom))


class Certifier:
    def __init__(self, scope: Scope, goal: Term, known: Sequence[Fact]) -> None:
        self._scope, self._goal, self._ratio = scope, goal, ratio_of(gap_of(goal))
        found = [_hypothesis(fact) for fact in known if is_comparison(fact.formula)]
        self._parameters = _parameters([self._ratio, *(h.ratio for h in found)])
        self._solved: dict[Monomial, Hypothesis] = {}
        others = [h for h in found if not self._solves(h)]
        reduced = [replace(h, ratio=self._reduced(h.ratio, [])) for h in others]
        self._hypotheses = self._connected([h for h in reduced if self._unknowns(h.ratio)])
        ratios = [self._ratio, *(h.ratio for h in self._hypotheses)]
        self._keys = list(dict.fromkeys([UNIT, *(key for ratio in ratios for key in self._unknowns(ratio))]))
        self._vectors, self._entries = self._gram()
        plain = (f for f in known if f.formula.op != "implies" and is_scalar_shaped(f.formula))
        self._samples = self._sampled(
            ratios, [f for f in plain if self._parameters.issuperset(foreign_in(f.formula))]
        )
        self._visits = 0

    def _solves(self, hypothesis: Hypothesis) -> bool:
        """An equation that gives a value to an unknown outside the goal needs no multiplier to be found."""
        if not hypothesis.is_equation or not self._solved.keys().isdisjoint(self._unknowns(hypothesis.ratio)):
            return False
        wanted = self._unknowns(self._ratio)
        for key in self._unknowns(hypothesis.ratio):
            is_square = any(atom.op == "inner" and atom.args[0] is atom.args[1] for atom, _ in key)
            is_zero = len(hypothesis.ratio.top) == 1
            if key not in wanted and (is_zero or not is_square) and self._of(hypothesis.ratio, key).number:
                self._solved[key] = hypothesis
                return True
        return False

    def _of(self, ratio: Ratio, key: Monomial) -> Ratio:
        return Ratio(ratio.top.grouped(self._is_unknown).get(key, Poly()), ratio.bottom)

    def _reduced(self, ratio: Ratio, terms: list[tuple[Ratio, Hypothesis]]) -> Ratio:
        """Without the unknowns that equations give. The multiples taken off are added to `terms`."""
        for key, equation in self._solved.items():
            if key in self._unknowns(ratio):
                terms.append((self._of(ratio, key) * self._of(equation.ratio, key) ** -1, equation))
                ratio += -terms[-1][0] * equation.ratio
        return ratio

    def _is_unknown(self, atom: Term) -> bool:
        return atom not in self._parameters and bool(foreign_in(atom))

    def _unknowns(self, ratio: Ratio) -> list[Monomial]:
        return [key for key in ratio.top.grouped(self._is_unknown) if key]

    def _connected(self, found: list[Hypothesis]) -> list[Hypothesis]:
        """Those that share most with the goal come first. Signs of squares need no saying."""

        def mentioned(ratio: Ratio) -> set[Term]:
            atoms = [atom for key in self._unknowns(ratio) for atom, _ in key]
            return {
                *atoms,
                *(words.spine(v)[1] for atom in atoms if atom.op in ("inner", "norm") for v in atom.args),
            }

        found = list({(h.ratio.top, h.is_equation): h for h in found if not _is_a_sign(h)}.values())
        chosen, reached = list[Hypothesis](), mentioned(self._ratio)
        for _ in range(3):
            new = [h for h in found if h not in chosen and mentioned(h.ratio) & reached]
            chosen += sorted(new, key=lambda h: len(mentioned(h.ratio) - reached))
            reached = reached.union(*(mentioned(h.ratio) for h in new))
        return chosen[:_MOST_HYPOTHESES]

    def _gram(self) -> tuple[list[Term], dict[int, tuple[int, int]]]:
        """The vectors, and for each unknown that is an inner product of two of them, which."""
        products = {
            atom: k
            for k, key in enumerate(self._keys)
            for atom, power in key
            if len(key) == power == 1 and atom.op == "inner"
        }
        halves = [
            words.splits(atom)[len(word) // 2]
            for atom in products
            if len(word := words.reading(atom)[1]) % 2 == 0
        ]
        vectors = list(dict.fromkeys(v for pair in halves for v in pair))[:_MOST_VECTORS]
        entries: dict[int, tuple[int, int]] = {}
        for i, j in combinations_with_replacement(range(len(vectors)), 2):
            product = b.inner(*sorted((vectors[i], vectors[j]), key=rank))
            if (atom := result(product, self._scope.normal(product))) in products:
                entries.setdefault(products[atom], (i, j))
        return vectors, entries

    def _sampled(self, ratios: Sequence[Ratio], known: Sequence[Fact]) -> list[Samples]:
        rows = [[c.term for c in self._coefficients(ratio)] for ratio in ratios]
        terms = list(dict.fromkeys(term for row in rows for term in row))
        abstraction = abstracted(self._scope, terms, known)
        points = abstraction.points_for(*terms)
        with np.errstate(all="ignore"):
            table = np.array(
                [[points[abstraction.forward(term)].value for term in row] for row in rows], float
            )
            sizes = np.abs(np.log(np.where(table == 0, 1, np.abs(table)))).max(axis=(0, 1))
        # Moderate points are those where rounding does least, but a few at the edge tell most.
        order = [k for k in np.argsort(sizes, kind="stable") if sizes[k] < 14]
        return list(table[:, :, order[:: max(1, len(order) // _SAMPLES)]])

    def _coefficients(self, ratio: Ratio) -> list[Ratio]:
        groups = ratio.top.grouped(self._is_unknown)
        return [Ratio(groups[key], ratio.bottom) if key in groups else _NOTHING for key in self._keys]

    def proof(self) -> Fact | None:
        if not self._samples[0].shape[1]:
            return None
        tries = 0
        for depth in range(_MOST_STEPS + 1):
            for plan in self._plans(self._samples[0], np.abs(self._samples[0]), (), depth):
                if fact := self._certified(plan):
                    return fact
                if (tries := tries + 1) == 3:
                    return None
        return None

    def _plans(self, gap: Samples, scale: Samples, plan: Plan, depth: int) -> Iterator[Plan]:
        self._visits += 1
        self._scope.search.attempt.tick(120)
        gap = np.where(np.abs(gap) <= _NOISE * scale, 0, gap)
        present = [k for k in range(len(self._keys)) if gap[k].any()]
        # An unknown that is no inner product has to go, unless it is a length that only helps.
        alien = [
            k
            for k in present
            if k and k not in self._entries and not (self._is_length(k) and (gap[k] >= 0).all())
        ]
        if not depth:
            yield from [plan] if not alien and self._is_a_sum_of_squares(gap) else []
            return
        used = {h for h, _, _ in plan}
        options = {
            k: [h for h in range(len(self._hypotheses)) if h not in used and self._cancels(gap, h, k)]
            for k in alien or present
        }
        seen: list[tuple[int, Samples]] = []
        for k in [min(alien, key=lambda k: len(options[k]))] if alien else present:
            for h in options[k]:
                row = self._samples[h + 1]
                # Twice what cancels a square leaves it with the other sign, to be completed.
                for times in (1, 2) if k in self._entries and len(set(self._entries[k])) == 1 else (1,):
                    multiplier = times * gap[k] / row[k]
                    is_new = not any(h == g and np.allclose(multiplier, m) for g, m in seen)
                    if self._visits < _MOST_PLANS and is_new:
                        seen.append((h, multiplier))
                        rest, size = gap - multiplier * row, scale + np.abs(multiplier * row)
                        yield from self._plans(rest, size, (*plan, (h, k, times)), depth - 1)

    def _is_length(self, k: int) -> bool:
        return all(atom.op == "norm" for atom, _ in self._keys[k])

    def _cancels(self, gap: Samples, h: int, k: int) -> bool:
        own = self._samples[h + 1][k]
        return bool(own.all() and (self._hypotheses[h].is_equation or (gap[k] * own >= 0).all()))

    def _is_a_sum_of_squares(self, gap: Samples) -> bool:
        matrix = np.zeros((gap.shape[1], len(self._vectors) + 1, len(self._vectors) + 1))
        for k, (i, j) in self._entries.items():
            matrix[:, i, j] = matrix[:, j, i] = gap[k] if i == j else gap[k] / 2
        least = np.linalg.eigvalsh(matrix)[:, 0]
        return bool((gap[0] >= 0).all() and (least >= -_NOISE * np.abs(matrix).max(axis=(1, 2))).all())

    def _certified(self, plan: Plan) -> Fact | None:
        gap, terms = self._ratio, list[tuple[Ratio, Hypothesis]]()
        for h, k, times in plan:
            hypothesis = self._hypotheses[h]
            multiplier = self._coefficients(gap)[k] * self._coefficients(hypothesis.ratio)[k] ** -1
            multiplier *= Ratio(Poly.constant(times))
            terms.append((multiplier, hypothesis))
            gap = self._reduced(gap + -multiplier * ratio_of(hypothesis.gap), terms)
        for _ in self._vectors:
            if square := self._square(gap):
                terms.append(square)
                gap = self._reduced(gap + -square[0] * square[1].ratio, terms)
        return combined(self._scope, self._goal, terms, gap.term)

    def _square(self, gap: Ratio) -> tuple[Ratio, Hypothesis] | None:
        """A multiple of a square that takes one vector out of the gap."""
        coefficients, half = self._coefficients(gap), Ratio(Poly.constant(Fraction(1, 2)))
        rows: dict[int, dict[int, Ratio]] = {}
        for k, (i, j) in self._entries.items():
            if coefficients[k].top.terms:
                rows.setdefault(i, {})[j] = rows.setdefault(j, {})[i] = coefficients[k] * half ** int(i != j)
        options = []
        for i, row in rows.items():
            if i in row:
                scaled = {j: c * row[i] ** -1 for j, c in row.items()}
                divisors = [c.bottom.term for c in scaled.values() if c.bottom.atoms]
                options.append((len(divisors), row[i].term.size, i, scaled, divisors))
        for _, _, i, scaled, divisors in sorted(options, key=lambda option: option[:3]):
            if all(self._scope.prove(ne(divisor, 0), FULL) for divisor in divisors):
                vector = words.vector_of({self._vectors[j]: c.term for j, c in sorted(scaled.items())})
                fact = flat(self._scope, PLAIN.not_negative(vector))
                return rows[i][i], _hypothesis(fact)
        return None


def _is_a_sign(hypothesis: Hypothesis) -> bool:
    atom = hypothesis.gap
    return atom.op == "norm" or (atom.op == "inner" and atom.args[0] is atom.args[1])


def _parameters(ratios: Sequence[Ratio]) -> set[Term]:
    """The atoms that divide, or that multiply something about vectors, and the foreign terms in them."""
    found = {atom for ratio in ratios for atom in ratio.bottom.atoms}
    for monomial in (monomial for ratio in ratios for monomial in ratio.top.terms):
        if any(is_geometric(atom) for atom, _ in monomial):
            found |= {atom for atom, _ in monomial if not is_geometric(atom)}
    return found | {inner for atom in found for inner in foreign_in(atom)}


def combined(scope: Scope, goal: Term, terms: Sequence[tuple[Ratio, Hypothesis]], rest: Term) -> Fact | None:
    """The goal, whose gap is these multiples of hypotheses and a rest that is not negative."""
    signs = []
    for ratio, hypothesis in terms:
        multiplier, gap = ratio.term, hypothesis.gap
        own = follows(eq(gap, 0) if hypothesis.is_equation else gap >= 0, hypothesis.fact)
        sign = hence(ONE >= 0) if hypothesis.is_equation else scope.prove(multiplier >= 0, FULL)
        if sign is None:
            return None
        signs.append(
            hence(
                multiplier * gap >= 0,
                own,
                sign,
                theory="real",
                opaque=[t for t in (multiplier, gap) if t.args],
            )
        )
    whole = add(*(fact.formula.args[0] for fact in signs), rest)
    divisors = [
        p.args[p.op == "div"]
        for p in _arithmetic_parts(gap_of(goal) - whole)
        if p.op == "div" or (p.op == "pow" and p.args[1].value < 0)
    ]
    nonzero = [
        scope.prove(ne(divisor, 0), FULL) for divisor in dict.fromkeys(divisors) if divisor.op != "num"
    ]
    last = None if None in nonzero else scope.prove(rest > 0 if goal.op in STRICT else rest >= 0, FULL)
    if last is None:
        return None
    return follows(goal, facts.algebra(gap_of(goal), whole, filter(None, nonzero)), *signs, last)


def _arithmetic_parts(term: Term) -> list[Term]:
    """Inner ones first, as the kernel needs to know their divisors first."""
    return (
        [*(part for arg in term.args for part in _arithmetic_parts(arg)), term] if is_arithmetic(term) else []
    )


def by_squares(scope: Scope, goal: Term, known: Sequence[Fact]) -> Fact | None:
    small, large = facts.compared(goal)
    if small.op == "abs" and goal.op != "==":
        ways = [apply(ascending(goal.op), side, large) for side in (small.args[0], -small.args[0])]
        shown = list(takewhile(bool, (by_squares(scope, way, known) for way in ways)))
        return follows(goal, *shown, hiding=[large]) if len(shown) == 2 else None
    if goal.op == "==":
        both = [by_squares(scope, goal.args[k] <= goal.args[1 - k], known) for k in (0,)]
        both += [by_squares(scope, goal.args[1] <= goal.args[0], known)] if both[0] else []
        return None if None in both else follows(goal, *both, hiding=goal.args)
    try:
        return Certifier(scope, goal, known).proof()
    except (ZeroDivisionError, TooLarge):
        return None
