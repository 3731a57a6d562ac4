"""Making a finding small: Hypothesis shrinks its choices, and then the promise takes parts away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, takewhile
from typing import Any

from pacproof.runtime.budget import Budget
from pacproof.runtime.generation import Choices, explore
from pacproof.testing.engine.confirm import Finding, confirm, repeats
from pacproof.testing.engine.evidence import still_failing
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.promise import Promise, subsets

_MOST_ATTEMPTS, _MOST_FITS, _MOST_SECONDS = 250, 40_000, 12.0
# Hypothesis leaves most attempts to a promise that has simplifications of its own.
_HYPOTHESIS_ATTEMPTS = 25


def shrunk(harness: Harness, finding: Finding, choices: Choices) -> Finding:
    """A smaller case that is confirmed in its own right, or else the finding as it was."""
    shrinker = _Shrinker(harness, finding)
    if choices and not finding.case.history and not finding.is_slow:
        shrinker.with_hypothesis(choices)
    shrinker.by_reduction()
    # The quick looks can be fooled, so fall back along the way that they came.
    steps = shrinker.steps
    for case in dict.fromkeys([steps[-1], steps[len(steps) // 2]]):
        if case is not finding.case and (smaller := _confirmed(harness, case, finding)):
            return smaller
    return finding


def _confirmed(harness: Harness, case: Case, like: Finding) -> Finding | None:
    if like.fault is None:
        return confirm(harness, case, share=harness.budget.share(0.1))[0]
    report = harness.attempt(case, like.seed, repeats(harness, case, like.tally))
    if report.fault is None or report.fault.cause != like.cause:
        return None
    return Finding(case, like.seed, report.tallies[-1], report.fault)


class _Shrinker:
    def __init__(self, harness: Harness, finding: Finding) -> None:
        self._harness, self._finding, self.steps = harness, finding, [finding.case]
        self._tried: set[tuple[object, ...]] = set()
        self._last_fit = harness.fits + _MOST_FITS
        self._budget = Budget(min(_MOST_SECONDS, harness.budget.left / 2))
        self._promise = harness.promise
        if finding.is_slow:
            self._promise = harness.promise.configured(fit_seconds=harness.promise.fit_seconds / 25)

    def with_hypothesis(self, choices: Choices) -> None:
        promise = self._promise
        failing, reached = {promise.key(self._finding.case.instance)}, False
        most = _MOST_ATTEMPTS if type(promise).simpler is Promise.simpler else _HYPOTHESIS_ATTEMPTS

        def fails(instance: Any) -> bool:
            nonlocal reached
            if reached and len(self._tried) < most and self._accepts(Case(instance)):
                failing.add(promise.key(instance))
            reached |= promise.key(instance) in failing
            return promise.key(instance) in failing

        # The instance came from one of the two, and the same choices mean other numbers in the other.
        for source in filter(None, (promise.ordinary(), promise)):
            if not reached:
                explore(source.instances(), 2, 0, [choices], fails)

    def by_reduction(self) -> None:
        while any(self._accepts(case) for case in takewhile(lambda _: not self._spent, self._reductions())):
            pass

    def _reductions(self) -> Iterator[Case]:
        case = self.steps[-1]
        for kept in subsets(len(case.history)):
            yield Case(case.instance, tuple(compress(case.history, kept)))
        for instance in self._promise.simpler(case.instance):
            yield Case(instance, case.history)
        for earlier in self._promise.simpler(case.history[0]) if len(case.history) == 1 else ():
            yield Case(case.instance, (earlier,))

    @property
    def _spent(self) -> bool:
        late = self._budget.left <= 0
        return late or len(self._tried) >= _MOST_ATTEMPTS or self._harness.fits > self._last_fit

    def _accepts(self, case: Case) -> bool:
        self._harness.heartbeat()
        key, last = self._key(case), self.steps[-1]
        # The same runs under a plainer target are worth repeating; those that were no good are not.
        if self._spent or (key in self._tried and key != self._key(last)):
            return False
        if self._complexity(case) >= self._complexity(last):
            return False
        self._tried.add(key)
        if accepted := self._fails(case):
            self.steps.append(case)
        return accepted

    def _fails(self, case: Case) -> bool:
        finding, harness, allowed = self._finding, self._harness, self._promise.allowed(case.instance)
        if finding.fault is not None:
            runs = 3 * finding.tally.runs + (8 if allowed else 1)
            fault = harness.attempt(case, finding.seed, runs, self._promise).fault
            return fault is not None and fault.cause == finding.cause
        if not 0 < allowed < 1:
            return False
        look = still_failing(allowed, finding.tally.rate)
        look = replace(look, max_runs=min(look.max_runs, 4 * finding.tally.runs + 20))
        return bool(harness.attempt(case, harness.new_seed(), look, self._promise, self._budget).decision)

    def _key(self, case: Case) -> tuple[object, ...]:
        return tuple(map(self._promise.key, (*case.history, case.instance)))

    def _complexity(self, case: Case) -> tuple[float, ...]:
        """Calls, then extreme floats, then whatever the promise counts."""
        group, promise = (*case.history, case.instance), self._promise
        extreme = sum(promise.extreme(instance) is not None for instance in group)
        return len(group), extreme, *map(sum, zip(*map(promise.complexity, group), strict=True))
