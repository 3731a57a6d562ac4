"""The search for an instance on which the learner fails too often.

Each round takes new instances from Hypothesis and mutants of the most telling ones so far, races them
with more runs for fewer of them, and sends the leaders to be confirmed.
"""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, cast

from pacproof.classes import Instance
from pacproof.testing.engine.bench import Bench, Case
from pacproof.testing.engine.confirm import Finding, confirm, confirm_if_likely, reproduce
from pacproof.testing.engine.evidence import confirmation
from pacproof.testing.engine.generation import generate
from pacproof.testing.engine.runs import Tally
from pacproof.testing.promises.mutation import Draft, crowded, focused, mutant
from pacproof.testing.promises.strategies import instances

# Small rounds come first, so that a slow learner still gets whole ones.
_FIRST_ROUNDS, _ROUND = (16, 48, 150), 300
# A race's stages: the share of a round's instances that go on, and the runs that each of them gets.
_WHILE_FLAWLESS = ((1.0, 2), (0.1, 8))
_ONCE_A_RUN_FAILED = ((1.0, 4), (0.25, 12), (0.08, 48), (0.02, 200))
_LONGER = 6  # how much more effort a learner gets once a run has failed
_STALE_ROUNDS = 2  # with nothing new to try, which happens in a tiny class
_KEPT = 30  # candidates that outlive a round, by each measure
_STRONG, _WEAK = 4.0, 1.0  # log evidence that earns a confirmation: at once, or at the end of a round
_JOB_RUNS, _JOB_INSTANCES = 400, 100
_USUAL_POINTS, _LARGEST_CROWD = 2100, 40_000
_SHARE_OF_BUDGET = 0.75


@dataclass
class Candidate:
    case: Case
    tally: Tally
    origin: tuple[int, int] | None = None  # the count and seed with which Hypothesis made it
    fresh: Tally | None = None  # the runs of its confirmation

    @property
    def promise(self) -> float:
        """An optimistic failure rate, in which near misses count while the runs are few."""
        tally = self.tally
        return (tally.failures + math.sqrt(tally.failures) + 2 * self.closeness) / (tally.runs + 4)

    @property
    def hardness(self) -> float:
        """A cautious failure rate."""
        return (self.tally.failures + self.closeness) / (self.tally.runs + 30)

    @property
    def closeness(self) -> float:
        return self.tally.closeness / max(1, self.tally.runs)

    @property
    def misfit(self) -> float:
        """Contradicting one's own sample is allowed, but it is where bugs begin."""
        return self.tally.misfits / (self.tally.runs + 1) * (0.2 + self.closeness)


class Search:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._spec = bench, bench.spec
        self._strategy = instances(bench.spec)
        self._evidence = confirmation(float(bench.spec.delta), 0).log_evidence
        self._deadline = time.time() + _SHARE_OF_BUDGET * (bench.deadline - time.time())
        self._raced = 0  # fits, apart from confirmations
        self._stretch = max(1.0, 0.05 / float(bench.spec.delta))  # rarer failures take more runs to see
        self._pool: list[Candidate] = []
        self._a_run_failed = False
        self.tried = 0
        self.finished = False  # whether it did all that it planned
        self.origin: tuple[int, int] | None = None  # of the instance found

    @property
    def leaders(self) -> list[Candidate]:
        return sorted(self._pool, key=lambda candidate: -candidate.hardness)

    def run(self) -> Finding | None:
        entrants, stale = [_candidate(example) for example in self._spec.examples], 0
        for size in chain(_FIRST_ROUNDS, repeat(_ROUND)):
            effort = self._spec.fits * (_LONGER * self._stretch if self._a_run_failed else 1)
            left = effort - self._raced
            self.finished = left <= 0 or stale > _STALE_ROUNDS
            if self.finished or time.time() > self._deadline:
                break
            raced = self._raced
            size = min(size, max(_FIRST_ROUNDS[0], int(left) // 3))
            if finding := self._round(entrants + self._entrants(size), size):
                return finding
            entrants, stale = [], stale + 1 if self._raced == raced else 0
        return self._judge_the_leader()

    def _entrants(self, size: int) -> list[Candidate]:
        rng, parents = self._bench.rng, self._pool
        count = size * 2 // 5 if parents else size
        origin = count, self._bench.new_seed()
        entrants = [_candidate(instance, origin) for instance in generate(self._strategy, *origin)]
        rankings = [ranking for ranking in self._rankings() if ranking]
        for _ in range(size - count):
            # Mostly the leaders' children; the rest vary new instances, which is cheaper than making more.
            ranking = rankings[rng.integers(len(rankings))] if rankings and rng.random() < 0.7 else None
            parent = (
                ranking[int(len(ranking) * rng.random() ** 2)]
                if ranking
                else entrants[rng.integers(len(entrants))]
            )
            if child := mutant(self._spec, parent.case.instance, parent.tally.blame, rng):
                entrants.append(_candidate(child))
        return entrants + self._crowds(entrants[1 : 1 + size // 100])

    def _crowds(self, models: list[Candidate]) -> list[Candidate]:
        """Where a sample is large enough to cover any usual instance, a few that it cannot cover."""
        sizes = [(model.case.instance, self._spec.sample_size(model.case.instance) or 0) for model in models]
        counts = [(model, min(3 * size, _LARGEST_CROWD)) for model, size in sizes if size > _USUAL_POINTS / 2]
        crowds = [crowded(self._spec, model, count, self._bench.rng) for model, count in counts]
        return [_candidate(crowd) for crowd in crowds if crowd]

    def _rankings(self) -> Iterator[list[Candidate]]:
        for measure in ("hardness", "closeness", "misfit"):
            scored = [
                c for c in self._pool if getattr(c, measure) > 0 and len(c.case.instance) <= _USUAL_POINTS
            ]
            yield sorted(scored, key=lambda candidate: -getattr(candidate, measure))[:_KEPT]

    def _round(self, entrants: list[Candidate], size: int) -> Finding | None:
        known = {candidate.case.instance.key for candidate in self._pool}
        field = [c for key, c in {c.case.instance.key: c for c in entrants}.items() if key not in known]
        self._pool += field
        stages = _ONCE_A_RUN_FAILED if self._a_run_failed else _WHILE_FLAWLESS
        stretch = self._stretch if self._a_run_failed else 1
        for share, runs in stages:
            if share < 1:
                hopeful = [c for c in self._pool if c.promise > 0 and c.fresh is None]
                field = sorted(hopeful, key=lambda candidate: -candidate.promise)[: int(share * size)]
            if finding := self._race(field, round(runs * stretch)) or self._confirm_suspects(_STRONG, 1):
                return finding
        finding = self._confirm_suspects(_WEAK, 1)
        survivors = chain(*self._rankings(), self._pool[-1:])
        self._pool = list({id(candidate): candidate for candidate in survivors}.values())
        return finding

    def _race(self, field: list[Candidate], runs: int) -> Finding | None:
        count = max(math.ceil(len(field) * runs / _JOB_RUNS), math.ceil(len(field) / _JOB_INSTANCES), 2)
        groups = [group for start in range(count) if (group := field[start::count])]
        plain = [[candidate.case.instance for candidate in group] for group in groups]
        with closing(cast(Any, self._bench.survey(plain, runs, self._deadline))) as reports:
            for group, members, report in zip(groups, plain, reports, strict=True):
                for index, (candidate, tally) in enumerate(zip(group, report.tallies, strict=True)):
                    self.tried += bool(tally.runs and not candidate.tally.runs)
                    self._raced += tally.runs
                    candidate.tally += tally
                    if tally.failures:
                        candidate.case, self._a_run_failed = Case.within(members, index), True
                if report.fault or report.stalled:
                    break
            else:
                return None
        if report.stalled:
            return self._press(group[report.at])
        self.origin = group[report.at].origin
        return reproduce(self._bench, Case.within(members, report.at), report)

    def _press(self, candidate: Candidate) -> Finding | None:
        """Every point on which a hypothesis hangs costs a wait, so go straight for those points."""
        instance, blame = candidate.case.instance, candidate.tally.blame
        if not candidate.tally.failures:
            instance = focused(Draft.of(self._spec, instance, blame), blame > 0, 0.5).finished() or instance
        return confirm_if_likely(self._bench, Case(instance), 1.0)

    def _confirm_suspects(self, least: float, count: int) -> Finding | None:
        delta = float(self._spec.delta)
        untested = [
            c for c in self._pool if c.fresh is None and c.tally.failures > 1 and c.tally.rate > delta
        ]
        weighed = [(self._evidence(c.tally.failures, c.tally.runs), c) for c in untested]
        ranked = sorted(weighed, key=lambda pair: -pair[0])[:count]
        return self._confirm_each(candidate for evidence, candidate in ranked if evidence >= least)

    def _judge_the_leader(self) -> Finding | None:
        """Fresh runs on the hardest instance, which also give a pass its failure rate."""
        if not self._spec.guarantee:
            return None
        return self._confirm_each(candidate for candidate in self.leaders[:1] if candidate.fresh is None)

    def _confirm_each(self, suspects: Iterable[Candidate]) -> Finding | None:
        for suspect in suspects:
            finding, report = confirm(self._bench, Case(suspect.case.instance))
            suspect.fresh = report.tallies[-1]
            if not finding and suspect.tally.failures > 1 and suspect.fresh.rate < suspect.tally.rate / 4:
                # It failed only after other instances, so the learner may keep state.
                finding = confirm_if_likely(self._bench, suspect.case, suspect.tally.rate)
            if finding:
                self.origin = suspect.origin
                return finding
            suspect.tally += suspect.fresh
        return None


def _candidate(instance: Instance, origin: tuple[int, int] | None = None) -> Candidate:
    return Candidate(Case(instance), Tally.empty(instance), origin)
