"""Making a finding small: Hypothesis shrinks its choices, and then points and digits are taken away."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress, islice, takewhile

import numpy as np

from pacproof.classes.base import Inadmissible
from pacproof.classes.instance import Instance, first_occurrences
from pacproof.learners import Array
from pacproof.testing.engine.bench import Bench, Case
from pacproof.testing.engine.confirm import REPEATS, Finding, confirm
from pacproof.testing.engine.evidence import still_failing
from pacproof.testing.engine.generation import explore
from pacproof.testing.promises.masses import split, weighed
from pacproof.testing.promises.strategies import instances
from pacproof.testing.spec import Spec

_MOST_ATTEMPTS, _MOST_FITS, _MOST_SECONDS = 250, 40_000, 12.0
_HYPOTHESIS_ATTEMPTS = 25
_SMALL_ENOUGH = 6  # points, when confirming a smaller case means another long wait


def shrunk(bench: Bench, finding: Finding, origin: tuple[int, int] | None) -> Finding:
    """A smaller case that is confirmed in its own right, or else the finding as it was."""
    if finding.is_slow and not finding.case.history and len(finding.case.instance) <= _SMALL_ENOUGH:
        return finding
    shrinker = _Shrinker(bench, finding)
    if origin and not finding.case.history:
        shrinker.with_hypothesis(*origin)
    shrinker.by_reduction()
    # The quick looks can be fooled, so fall back along the way that they came.
    steps = shrinker.steps
    for case in dict.fromkeys([steps[-1], steps[len(steps) // 2]]):
        if case is not finding.case and (smaller := _confirmed(bench, case, finding)):
            return smaller
    return finding


def _confirmed(bench: Bench, case: Case, like: Finding) -> Finding | None:
    if like.fault is None:
        return confirm(bench, case)[0]
    report = bench.attempt(case, like.seed, max(REPEATS, like.tally.runs + 1))
    return Finding(case, like.seed, report.tallies[-1], report.fault) if report.fault else None


class _Shrinker:
    def __init__(self, bench: Bench, finding: Finding) -> None:
        self._bench, self._finding, self.steps = bench, finding, [finding.case]
        self._tried: set[tuple[bytes, ...]] = set()
        self._last_fit = bench.fits + _MOST_FITS
        self._deadline = time.time() + min(_MOST_SECONDS, (bench.deadline - time.time()) / 2)
        self._spec = bench.spec
        if finding.is_slow:
            self._spec = replace(bench.spec, fit_seconds=bench.spec.fit_seconds / 25)

    def with_hypothesis(self, count: int, seed: int) -> None:
        failing, reached = {self._finding.case.instance.key}, False

        def fails(instance: Instance) -> bool:
            nonlocal reached
            if reached and len(self._tried) < _HYPOTHESIS_ATTEMPTS and self._accepts(Case(instance)):
                failing.add(instance.key)
            reached |= instance.key in failing
            return instance.key in failing

        explore(instances(self._spec), count, seed, fails)

    def by_reduction(self) -> None:
        while any(self._accepts(case) for case in takewhile(lambda _: not self._spent, self._reductions())):
            pass

    def _reductions(self) -> Iterator[Case]:
        case = self.steps[-1]
        for kept in _subsets(len(case.history)):
            yield Case(case.instance, tuple(compress(case.history, kept)))
        for instance in _smaller(self._spec, case.instance):
            yield Case(instance, case.history)
        for earlier in _smaller(self._spec, case.history[0]) if len(case.history) == 1 else ():
            yield Case(case.instance, (earlier,))

    @property
    def _spent(self) -> bool:
        late = time.time() > self._deadline
        return late or len(self._tried) >= _MOST_ATTEMPTS or self._bench.fits > self._last_fit

    def _accepts(self, case: Case) -> bool:
        key = _key(case)
        # The same runs under a plainer target are worth repeating; those that were no good are not.
        if self._spent or (key in self._tried and key != _key(self.steps[-1])):
            return False
        if _bulk(case) >= _bulk(self.steps[-1]):
            return False
        self._tried.add(key)
        if accepted := self._fails(case):
            self.steps.append(case)
        return accepted

    def _fails(self, case: Case) -> bool:
        finding, bench = self._finding, self._bench
        if finding.fault is None:
            look = still_failing(float(self._spec.delta), finding.tally.rate)
            return bool(bench.attempt(case, bench.new_seed(), look, self._spec).decision)
        fault = bench.attempt(case, finding.seed, 3 * finding.tally.runs + 8, self._spec).fault
        return fault is not None and fault.cause == finding.cause


def _key(case: Case) -> tuple[bytes, ...]:
    return tuple(instance.key for instance in (*case.history, case.instance))


def _bulk(case: Case) -> tuple[float, ...]:
    """What shrinking lowers: calls, points, features, the length in print, and uneven weights."""
    group = (*case.history, case.instance)
    return (
        len(group),
        sum(map(len, group)),
        sum(instance.dimension for instance in group),
        sum(len(json.dumps([instance.target, instance.points.tolist()])) for instance in group),
        sum(instance.total for instance in group),
    )


def _subsets(count: int) -> Iterator[Array]:
    """Masks that leave out a half, then a quarter, and so on down to one."""
    size = count
    while count:
        size = (size + 1) // 2
        for start in range(0, count, size):
            yield (np.arange(count) < start) | (np.arange(count) >= start + size)
        if size == 1:
            return


def _smaller(spec: Spec, instance: Instance) -> Iterator[Instance]:
    concepts, target, points, weights = spec.concepts, instance.target, instance.points, instance.weights
    p_one = instance.ones / weights if spec.agnostic else None
    # Plain coordinates first, since they seldom cost any of the failure rate.
    plainer = _plainer(spec, instance)
    yield from islice(plainer, 2)
    for shares in _fewer_points(weights / instance.total):
        if fewer := weighed(concepts, spec.exact_eps, target, points, shares, p_one):
            yield fewer
    yield from plainer
    for total in (len(points), 4, 10, 20, 100, 1000):
        coarse = np.rint(weights * total / instance.total).astype(np.int64).clip(1)
        coarse[coarse.argmax()] = max(1, coarse.max() + total - coarse.sum())
        for parts in (1, 4, 10) if spec.agnostic else (1,):
            ones = None if p_one is None else np.rint(coarse * parts * p_one).astype(np.int64)
            with suppress(Inadmissible):
                yield concepts.instance(target, points, coarse * parts, ones)


def _plainer(spec: Spec, instance: Instance) -> Iterator[Instance]:
    ones = instance.ones if spec.agnostic else None
    for target, points in spec.concepts.simpler(instance.target, instance.points):
        if points.size and len(first_occurrences(points)) == len(instance):
            with suppress(Inadmissible):
                yield spec.concepts.instance(target, points, instance.weights, ones)


def _fewer_points(shares: Array) -> Iterator[Array]:
    """The mass of the points left out goes to all the others, or only to the light ones."""
    heavy = shares > shares.max() / 2
    for kept in _subsets(len(shares)) if len(shares) > 1 else ():
        yield shares * kept
        if (kept & heavy).any() and (kept & ~heavy).any():
            yield split(shares * kept * heavy, shares * kept * ~heavy, shares[~heavy].sum())
