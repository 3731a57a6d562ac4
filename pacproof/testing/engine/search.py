"""The search for an instance on which the code loses too much.

Each round takes new instances from Hypothesis and mutants of the most telling ones so far, races them
with more runs for fewer of them, and sends the leaders to be confirmed.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, count
from operator import attrgetter
from random import Random
from typing import Any

from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError
from pacproof.runtime.generation import Choices, varied
from pacproof.testing.engine.candidates import Candidate, best
from pacproof.testing.engine.confirm import Finding, confirm_if_likely, reproduce
from pacproof.testing.engine.evidence import runs_to_clear
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.engine.runs import Tally
from pacproof.testing.engine.suspects import STRONG, WEAK, Suspects
from pacproof.testing.promise import Promise

# Small rounds come first, so that slow code still gets whole ones.
_FIRST_ROUNDS, _ROUND = (16, 48, 150), 300
_ORDINARY_ROUNDS = 2
# A race's stages: the share of a round's instances that go on, and the runs that each of them gets.
_NO_LOSS_ALLOWED = ((1.0, 1),)
_WHILE_FLAWLESS = ((1.0, 2), (0.1, 8))
_ONCE_A_RUN_FAILED = ((1.0, 4), (0.25, 12), (0.08, 48), (0.02, 200))
_LONGER = 6  # how much more effort the code gets once a run has failed
_FEWEST_RUNS = 0.08  # as a share of the effort, however costly they are
_STALE_ROUNDS = 2  # with nothing new to try, which happens in a tiny class
_KEPT = 30  # candidates that outlive a round, by each measure
_JOB_RUNS, _JOB_INSTANCES = 400, 100
_SEARCH_SHARE, _PROBE_SHARE = 0.75, 0.25  # of the time that is left
_MOST_TIMEOUTS = 2


class Search:
    """`fits` is its length if no run fails. `within` narrows the instances to another promise's."""

    def __init__(
        self, harness: Harness, fits: int, examples: Iterable[Any] = (), within: Promise[Any] | None = None
    ) -> None:
        self._harness, self._fits, self._examples = harness, fits, list(examples)
        self._promise = within or harness.promise
        self._budget = harness.budget.share(_SEARCH_SHARE)
        self._random = Random(harness.new_seed())
        self._runs, self._work = 0, 0.0  # apart from confirmations
        self._stretch = max(1.0, 0.05 / self._promise.delta)  # rarer failures take more runs to see
        self._pool: list[Candidate] = []
        self._a_run_failed = False
        self._suspects = Suspects(harness)
        self.tried = 0
        self.finished = False  # whether it did all that it planned
        self.choices: Choices = ()  # behind the instance found
        self.hardest: list[tuple[Tally, float]] = []  # fresh runs, and the loss allowed, if it found nothing

    @property
    def leaders(self) -> list[Candidate]:
        return sorted(self._pool, key=lambda candidate: (-candidate.hardness, not candidate.tally.runs))

    def run(self) -> Finding | None:
        return self.explore() or self._judge()

    def explore(self) -> Finding | None:
        entrants = [Candidate(Case(one)) for one in self._examples]
        ordinary, stale = self._promise.ordinary(), 0
        for turn in count():
            left, runs = self._runs_left(), self._runs
            self.finished = left <= 0 or stale > _STALE_ROUNDS
            if self.finished or self._must_stop():
                break
            size = _FIRST_ROUNDS[turn] if turn < len(_FIRST_ROUNDS) else _ROUND
            size = min(size, max(_FIRST_ROUNDS[0], int(left) // 3))
            # A short search has too few rounds to give any of them to ordinary numbers alone.
            early = turn < _ORDINARY_ROUNDS and left > 6 * size
            entrants += self._entrants(ordinary if ordinary and early else self._promise, turn, size)
            if finding := self._round(entrants, size) or self._probe(turn):
                return finding
            entrants, stale = [], stale + 1 if self._runs == runs else 0
        if not self._pool and not self._must_stop():
            raise InputError(f"{self._promise.name} has no instance within these settings")
        return None

    def _runs_left(self) -> float:
        effort = self._fits * (_LONGER * self._stretch if self._a_run_failed else 1)
        work_a_run = (self._work + 1) / (self._runs + 1)
        return max((effort - self._work) / work_a_run, _FEWEST_RUNS * effort - self._runs)

    def _must_stop(self) -> bool:
        harness = self._harness
        given_up = harness.timeouts >= _MOST_TIMEOUTS or (harness.timeouts and not self._runs)
        return bool(given_up) or self._time_for_races() <= 0

    def _time_for_races(self) -> float:
        """Slow code needs more than the usual share kept back for the fresh runs that a pass rests on."""
        harness = self._harness
        needed = 1.3 * runs_to_clear(self._promise.delta) * harness.seconds_a_run
        if self._pool and not self._promise.allowed(self._pool[0].case.instance):
            needed = 0
        return min(self._budget.left, harness.budget.left - min(needed, harness.seconds / 2))

    def _entrants(self, source: Promise[Any], turn: int, size: int) -> list[Candidate]:
        harness, rng = self._harness, self._harness.rng
        new = size * 2 // 5 if self._pool else size
        drawn = harness.draw(new, promise=source)
        entrants, plans = [Candidate(Case(one.value), one.choices) for one in drawn], []
        rankings = [ranking for ranking in self._rankings() if ranking]
        for _ in range(size - new if entrants else 0):
            # Mostly the leaders' children; the rest vary new instances, which is cheaper than making more.
            ranking = rankings[rng.integers(len(rankings))] if rankings and rng.random() < 0.7 else None
            parent = (
                ranking[int(len(ranking) * rng.random() ** 2)] if ranking else self._random.choice(entrants)
            )
            harness.heartbeat()
            if (child := source.mutate(parent.case.instance, parent.tally.blame, rng)) is not None:
                entrants.append(Candidate(Case(child)))
            elif parent.choices:
                plans.append(varied(parent.choices, self._random))
        if plans:
            entrants += [
                Candidate(Case(one.value), one.choices)
                for one in harness.draw(len(plans) + 1, plans, source)[1:]
            ]
        extras = source.extras(turn, [one.value for one in drawn], rng)
        return entrants + [Candidate(Case(one)) for one in extras]

    def _rankings(self) -> Iterator[list[Candidate]]:
        pool = [candidate for candidate in self._pool if not self._promise.is_costly(candidate.case.instance)]
        for measure in map(attrgetter, ("hardness", "closeness", "misfit")):
            yield best(pool, measure, _KEPT)
        niches = {
            self._promise.niche(c.case.instance): c
            for c in best(pool, attrgetter("hardness"), len(pool))[::-1]
        }
        if len(niches) > 1:
            yield from [best(niches.values(), attrgetter("hardness"), len(niches))] * 2

    def _round(self, entrants: list[Candidate], size: int) -> Finding | None:
        key = self._promise.key
        known = {key(candidate.case.instance) for candidate in self._pool}
        field = [c for one, c in {key(c.case.instance): c for c in entrants}.items() if one not in known]
        self._pool += field
        stages: Sequence[tuple[float, int]] = _ONCE_A_RUN_FAILED if self._a_run_failed else _WHILE_FLAWLESS
        if not any(self._allowed(candidate) for candidate in self._pool):
            stages = _NO_LOSS_ALLOWED
        stretch = self._stretch if self._a_run_failed else 1
        if finding := self._gauge(field if not self._runs else []):
            return finding
        for share, runs in stages:
            if share < 1:
                field = best(
                    (c for c in self._pool if c.fresh is None), attrgetter("optimism"), int(share * size)
                )
            if finding := self._race(field, round(runs * stretch)) or self._confirm_suspect(STRONG):
                return finding
        finding = self._confirm_suspect(WEAK)
        were_run = [candidate for candidate in self._pool if candidate.tally.runs]
        survivors = chain(*self._rankings(), self.leaders[:1], were_run[-1:])
        self._pool = list({id(candidate): candidate for candidate in survivors}.values())
        return finding

    def _gauge(self, field: list[Candidate]) -> Finding | None:
        """A few runs of rising size show how large an instance the code can be given."""
        if self._promise.chooses_sizes:
            rising = sorted(field, key=lambda candidate: self._promise.size(candidate.case.instance) or 0)
            for candidate in rising[:: max(1, len(rising) // 4)]:
                if finding := self._race([candidate], 1):
                    return finding
        return None

    def _race(self, field: list[Candidate], runs: int, share: float = 1.0) -> Finding | None:
        field = [candidate for candidate in field if self._harness.affords(candidate.case.instance)]
        jobs = max(math.ceil(len(field) * runs / _JOB_RUNS), math.ceil(len(field) / _JOB_INSTANCES), 2)
        groups = [group for start in range(jobs) if (group := field[start::jobs])]
        if not groups or self._must_stop():
            return None
        plain = [[candidate.case.instance for candidate in group] for group in groups]
        budget = Budget(share * self._time_for_races())
        with closing(self._harness.survey(plain, runs, budget)) as reports:
            for group, members, report in zip(groups, plain, reports, strict=True):
                for index, (candidate, tally) in enumerate(zip(group, report.tallies, strict=True)):
                    self.tried += bool(tally.runs and not candidate.tally.runs)
                    self._runs, self._work = self._runs + tally.runs, self._work + tally.work
                    candidate.tally += tally
                    if tally.loss:
                        candidate.case, self._a_run_failed = Case.within(members, index), True
                if report.fault or report.stalled:
                    break
            else:
                return None
        if report.stalled:
            return self._press(group[report.at])
        self.choices = group[report.at].choices
        return reproduce(self._harness, Case.within(members, report.at), report)

    def _probe(self, turn: int) -> Finding | None:
        probes = [Candidate(Case(one)) for one in self._promise.probes(turn, self._harness.rng)]
        runs = self._runs, self._work
        if finding := self._race(probes, 1, _PROBE_SHARE):
            return finding
        self._runs, self._work = runs  # or a few costly probes would end the search
        return self._from_suspects(
            self._suspects.try_guesses(one for probe in probes for one in probe.tally.suspects)
        )

    def _press(self, candidate: Candidate) -> Finding | None:
        """Every answer that does not come costs a wait, so go straight for where that happens."""
        instance = candidate.case.instance
        if not candidate.tally.loss:
            instance = self._promise.focused(instance, candidate.tally.blame)
        return confirm_if_likely(self._harness, Case(instance), 1.0)

    def _allowed(self, candidate: Candidate) -> float:
        return self._promise.allowed(candidate.case.instance)

    def _confirm_suspect(self, least: float) -> Finding | None:
        if self._must_stop():
            return None
        return self._from_suspects(self._suspects.try_strongest(self._pool, least))

    def _judge(self) -> Finding | None:
        finding = self._from_suspects(self._suspects.settle(self._to_clear()))
        self.hardest = [(c.fresh, self._allowed(c)) for c in self.leaders if c.fresh and c.fresh.runs]
        return finding

    def _from_suspects(self, finding: Finding | None) -> Finding | None:
        self.choices = self._suspects.choices
        return finding

    def _to_clear(self) -> list[Candidate]:
        """The hardest instance. Among those that never failed, the hardest that there is time for."""
        harness, leaders = self._harness, [leader for leader in self.leaders if leader.tally.runs]
        seconds_to_clear = 2 * runs_to_clear(self._promise.delta) * harness.code_seconds / (self._work + 1)
        cheapest = min(leaders, key=attrgetter("work_a_run"), default=None)
        in_time = (c for c in leaders if c.work_a_run * seconds_to_clear <= harness.budget.left)
        eligible = {id(c) for c in (*in_time, cheapest)}
        return [c for c in leaders if c.tally.loss or id(c) in eligible][:1]
