"""Fresh runs on the instances that a search suspects, until each is convicted or cleared."""

import math
from collections.abc import Iterable

from pacproof.runtime.generation import Choices
from pacproof.testing.engine.candidates import Candidate
from pacproof.testing.engine.confirm import Finding, confirm, confirm_if_likely
from pacproof.testing.engine.evidence import confirmation, is_cleared
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.engine.runs import Tally
from pacproof.testing.promise import Suspect

STRONG, WEAK = 4.0, 1.0  # log evidence that earns a confirmation: at once, or at the end of a round
_FROM_PROBES = 3  # suspects a round
_SHARE = 0.25  # of the time that is left, for one whose evidence stays weak


class Suspects:
    def __init__(self, harness: Harness) -> None:
        self._harness, self._allowed = harness, harness.promise.allowed
        self._open: list[Candidate] = []
        self.choices: Choices = ()  # behind the instance that was last tried

    def try_strongest(self, pool: Iterable[Candidate], least: float) -> Finding | None:
        untested = [c for c in pool if c.fresh is None and c.tally.loss > 1]
        suspect = max(untested, key=lambda c: self._evidence(c, c.tally), default=None)
        if suspect is None or self._evidence(suspect, suspect.tally) < least:
            return None
        self._open.append(suspect)
        return self._confirm(suspect)

    def try_guesses(self, guesses: Iterable[Suspect]) -> Finding | None:
        def excess(guess: Suspect) -> float:
            return guess.loss - self._allowed(guess.instance)

        for guess in sorted(guesses, key=excess, reverse=True)[:_FROM_PROBES]:
            suspect = Candidate(Case(guess.instance))
            if finding := self._confirm(suspect, suspected=guess.loss):
                return finding
            self._open += [suspect] * (not suspect.settled)
        return None

    def settle(self, hardest: Iterable[Candidate]) -> Finding | None:
        """A pass needs fresh runs that clear the hardest instance, and every suspect that is left open."""
        for candidate in {id(c): c for c in (*self._open, *hardest)}.values():
            if (
                self._harness.timeouts
                or not 0 < self._allowed(candidate.case.instance) < 1
                or self._is_cleared(candidate)
            ):
                continue
            if finding := self._confirm(candidate, must_clear=True):
                return finding
            if not self._is_cleared(candidate) and (fresh := candidate.fresh):
                seen = f"a hard instance failed {fresh.loss:.4g} of {fresh.runs} fresh runs"
                seen = (
                    f"{seen}, too few to pass or to fail it"
                    if fresh.runs
                    else "no time was left for fresh runs"
                )
                self._harness.doubts.append(f"{seen}: raise --budget")
        return None

    def _evidence(self, candidate: Candidate, tally: Tally) -> float:
        if not 0 < (allowed := self._allowed(candidate.case.instance)) < tally.rate:
            return -math.inf
        return confirmation(allowed, 0).log_evidence(tally.loss, tally.runs)

    def _is_cleared(self, candidate: Candidate) -> bool:
        fresh = candidate.fresh
        if fresh is None or not is_cleared(self._allowed(candidate.case.instance), fresh.loss, fresh.runs):
            return False
        return candidate.settled or self._evidence(candidate, fresh) <= WEAK

    def _confirm(
        self, suspect: Candidate, must_clear: bool = False, suspected: float | None = None
    ) -> Finding | None:
        harness, instance = self._harness, suspect.case.instance
        finding, report = confirm(
            harness,
            Case(instance),
            suspected=suspected,
            share=harness.budget.share(_SHARE),
            must_clear=must_clear,
        )
        fresh, raced = report.tallies[-1], suspect.tally
        suspect.fresh, suspect.settled = (suspect.fresh or Tally()) + fresh, report.decision is False
        surprising = raced.loss > 1 and raced.rate > max(4 * fresh.rate, self._allowed(instance))
        if not finding and suspect.case.history and surprising:
            # It failed only after other instances, so the code may keep state.
            finding = confirm_if_likely(harness, suspect.case, raced.rate)
        suspect.tally += fresh
        self.choices = suspect.choices
        return finding
