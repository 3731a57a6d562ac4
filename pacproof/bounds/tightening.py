"""The best constant in a claim, as a bracket: a proof at one end and a counterexample at the other."""

import math
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import count

from pacproof.checking.statement import check_statement
from pacproof.language.document import Statement, claim_statement
from pacproof.language.names import canonical
from pacproof.logic.term import Term, eq, num
from pacproof.logic.traversal import substitute
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.workers import GRACE_SECONDS, Lost, cores, open_workers

# Each undecided value costs a whole time limit.
MOST_UNDECIDED = 6
# No relative width closes a bracket that ends at 0: it stops at this share of the range.
_NEAR_ZERO = Fraction(1, 10**9)


@dataclass(frozen=True)
class Probe:
    value: Fraction
    result: Result

    @property
    def holds(self) -> bool:
        return self.result.verdict is Verdict.PROVED

    @property
    def fails(self) -> bool:
        """A vacuous claim has no counterexample, and says nothing: it neither holds nor fails."""
        return self.result.verdict in (Verdict.REFUTED, Verdict.UNDEFINED)


@dataclass(frozen=True)
class Bracket:
    """What is known of a constant. It claims nothing about any value that is not among `probes`."""

    constant: Term
    least: bool
    width: Fraction
    probes: tuple[Probe, ...] = ()  # from the end that would be best to the end that should be safe

    @property
    def proved(self) -> Probe | None:
        return next((probe for probe in self.probes if probe.holds), None)

    @property
    def refuted(self) -> Probe | None:
        """The failure nearest to the proof, on its better side if there is one."""
        failures = [probe for probe in self.probes if probe.fails]
        better = [probe for probe in self._up_to_proof if probe.fails]
        return better[-1] if better else next(iter(failures), None)

    @property
    def undecided(self) -> list[Probe]:
        """The values inside the bracket that were tried in vain."""
        return [probe for probe in self._inside if not probe.holds and not probe.fails]

    @property
    def outcome(self) -> str:
        best, safe = self.probes[0], self.probes[-1]
        if best.holds:
            return "both hold" if safe.holds else "reversed" if safe.fails else "best end holds"
        if best.fails and safe.fails:
            return "both fail"
        proved, refuted = self.proved, self.refuted
        closed = proved and refuted and self._is_narrow(proved.value, refuted.value, self.width)
        return "bracketed" if closed else "undecided"

    @property
    def status(self) -> int:
        return {"both fail": 1, "reversed": 1, "undecided": 3}.get(self.outcome, 0)

    def _repr_html_(self) -> str:
        from pacproof.typeset import block, math

        probes = filter(None, (self.proved, self.refuted, *self.undecided))
        return block(*(math(eq(self.constant, num(p.value))) + p.result._repr_html_() for p in probes))

    def including(self, probes: Iterable[Probe]) -> "Bracket":
        ordered = sorted([*self.probes, *probes], key=lambda probe: probe.value, reverse=not self.least)
        return replace(self, probes=tuple(ordered))

    def next_values(self) -> list[Fraction]:
        """Halve the bracket. Past an undecided value, close in on it from each decided side."""
        inside = self._inside
        if self.outcome != "undecided" or len(inside) < 2 or len(self.undecided) >= MOST_UNDECIDED:
            return []
        gaps = [(inside[0], inside[1])] if inside[0].fails or len(inside) == 2 else []
        gaps += [(inside[-2], inside[-1])] if inside[-1].holds and len(inside) > 2 else []
        return [
            value_between(*sorted((a.value, b.value)), whole=self.constant.sort == "int")
            for a, b in gaps
            if not self._is_narrow(a.value, b.value, self.width / 4)
        ]

    @property
    def _up_to_proof(self) -> tuple[Probe, ...]:
        return self.probes[: self.probes.index(self.proved) + 1] if self.proved else self.probes

    @property
    def _inside(self) -> tuple[Probe, ...]:
        probes = self._up_to_proof
        return probes[max((k for k, probe in enumerate(probes) if probe.fails), default=0) :]

    def _is_narrow(self, a: Fraction, b: Fraction, width: Fraction) -> bool:
        if self.constant.sort == "int":
            return abs(a - b) <= 1
        whole_range = abs(self.probes[0].value - self.probes[-1].value)
        return abs(a - b) <= (width * min(abs(a), abs(b)) if a * b > 0 else _NEAR_ZERO * whole_range)


def value_between(low: Fraction, high: Fraction, *, whole: bool = False) -> Fraction:
    """A short decimal near the middle, since best constants are often round. Wide ranges split by ratio."""
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -value_between(-high, -low, whole=whole)
    if whole:
        return Fraction((low + high) // 2)
    if low == 0:
        return high / 10
    if high > 100 * low:
        return Fraction(10) ** ((_decade(low) + _decade(high) + 1) // 2)
    middle, units = (low + high) / 2, (Fraction(10) ** k for k in count(_decade(high), -1))
    rounded = (round(middle / unit) * unit for unit in units)
    return next(value for value in rounded if abs(value - middle) <= (high - low) / 4)


def _decade(x: Fraction) -> int:
    return math.floor(math.log10(x.numerator) - math.log10(x.denominator))


def constant_named(name: str, statement: Statement) -> Term:
    names = {variable.name: variable for variable in statement.variables}
    if canonical(name) not in names:
        hint = suggestion(name, names) or f"; its names are {', '.join(names) or 'none'}"
        raise InputError(f"{name} appears nowhere in the claim or its givens{hint}")
    return names[canonical(name)]


def narrowed(
    bracket: Bracket, ends: Iterable[Fraction], decide: Callable[[list[Fraction]], Iterable[Result]]
) -> Bracket:
    values = list(ends)
    while values:
        bracket = bracket.including(map(Probe, values, list(decide(values))))
        values = bracket.next_values()
    return bracket


def tightened(statement: Statement, bracket: Bracket, ends: Iterable[Fraction], options: Options) -> Bracket:
    """Every value is a claim of its own, settled in workers that keep the prover loaded."""
    with closing(open_workers(min(2, options.jobs or cores()))) as workers:

        def decide(values: list[Fraction]) -> Iterable[Result]:
            claims = [_at(statement, {bracket.constant: num(value)}) for value in values]
            tasks = [partial(check_statement, claim, options) for claim in claims]
            for outcome in workers.run(tasks, options.timeout + GRACE_SECONDS):
                if isinstance(outcome, Lost):
                    outcome = Result(statement.id, Verdict.UNKNOWN, notes=(outcome.cause,))
                yield outcome

        return narrowed(bracket, ends, decide)


def _at(statement: Statement, values: dict[Term, Term]) -> Statement:
    givens = [replace(given, formula=substitute(given.formula, values)) for given in statement.givens]
    return claim_statement(statement.id, givens, substitute(statement.claim, values), statement.span)
