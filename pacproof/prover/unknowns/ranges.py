"""Sums over one range, and what holds of them because it holds of each term."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from pacproof.logic.term import ONE, OO, ZERO, Term, add, eq, total, within
from pacproof.logic.traversal import at, substitute
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact, hence
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, extended, inside
from pacproof.prover.unknowns.abstraction import Abstraction, abstraction

# Pairs of a coefficient, which is free of the index, and a term in it.
Combination = Sequence[tuple[Term, Term]]


def combined(combination: Combination) -> Term:
    return add(*(c * body for c, body in combination))


@dataclass(frozen=True)
class Range:
    context: Context
    lo: Term
    hi: Term

    @property
    def index(self) -> Term:
        return self.context.new_variable("int")

    @property
    def inner(self) -> Context:
        return inside(self.context, self.total(ONE))[0]

    @property
    def count(self) -> Term:
        return self.context.normal(self.hi - self.lo + 1).term

    @property
    def is_inhabited(self) -> bool:
        """Whether it is finite, and known not to be empty."""
        return self.hi is not OO and self.context.prove(self.lo <= self.hi) is not None

    def holds(self, place: Term) -> Term:
        return within(place, self.lo, self.hi)

    def term_of(self, s: Term) -> Term:
        return at(s, self.index)

    def total(self, body: Term) -> Term:
        return total(body, self.index, self.lo, self.hi)

    def typical(self, *terms: Term) -> Abstraction:
        """The values at a typical index, as variables."""
        return abstraction(self.inner, *terms)

    def estimate(self, combination: Combination, *, strict: bool = False) -> Estimate:
        """The combination of the sums is not negative, since it is not at any index."""
        parts = add(*(c * self.total(body) for c, body in combination))
        formula = parts > 0 if strict else parts >= 0
        return Estimate(formula, partial(self._summed, combination, formula))

    def beside(self, combination: Combination, place: Term) -> Estimate:
        """As `estimate`, with the terms at one place taken out of the sums."""
        term = substitute(combined(combination), {self.index: place})
        formula = add(*(c * self.total(body) for c, body in combination)) >= term

        def justify(effort: int) -> Fact | None:
            single = total(combined(combination), self.index, place, place)
            linear, same = self.linear(combination), self.context.normal.equal(single, term)
            below = linear and same and extended(self.context, single, self.lo, self.hi, effort)
            return linear and same and below and hence(formula, linear, same, below)

        return Estimate(formula, justify)

    def splitting(self, s: Term, combination: Combination) -> Estimate:
        """A sum whose term equals the combination is that combination of sums."""
        formula = eq(s, add(*(c * self.total(body) for c, body in combination)))

        def justify(effort: int) -> Fact | None:
            linear = self.linear(combination)
            same = linear and applying(self.context, "sum_same", s, linear.formula.args[0], 0)
            return linear and same and hence(formula, linear, same)

        return Estimate(formula, justify)

    def linear(self, combination: Combination) -> Fact | None:
        """The sum of the combination is the combination of the sums."""
        pairs = (x for pair in combination for x in pair)
        rule = applying(self.context, "sum_linear", self.index, self.lo, self.hi, *pairs)
        return rule and hence(rule.formula.args[0], rule)

    def _summed(self, combination: Combination, formula: Term, effort: int) -> Fact | None:
        linear = self.linear(combination)
        nothing = self.linear([(ZERO, combination[0][1] if self.hi is OO else ONE)])
        if linear is None or nothing is None:
            return None
        ends = nothing.formula.args[0], linear.formula.args[0]
        rule = applying(self.context, "sum_compare", *ends, effort=effort)
        if rule is not None and formula.op == ">":
            rule = self.context.use(hence(rule.formula.args[1], rule), effort)
        return rule and hence(formula, rule, linear, nothing)


def range_of(context: Context, s: Term) -> Range:
    lo, hi = (
        limit if limit is OO or limit.sort != "int" else context.normal(limit).term for limit in s.args[2:]
    )
    return Range(context, lo, hi)


def by_range(context: Context, sums: Iterable[Term]) -> dict[Range, list[Term]]:
    groups: dict[Range, list[Term]] = {}
    for s in dict.fromkeys(sums):
        groups.setdefault(range_of(context, s), []).append(s)
    return groups
