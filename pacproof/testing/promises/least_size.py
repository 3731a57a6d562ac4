"""The measured sample size: the least m at which a batch learner passes, beside the proved one."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pacproof.classes import Instance
from pacproof.results import Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.sample_size.least import least_such_that
from pacproof.testing.engine import summary
from pacproof.testing.engine.bench import Bench, Case, open_bench
from pacproof.testing.engine.confirm import Finding, confirm
from pacproof.testing.engine.evidence import SequentialTest, between, times_odds
from pacproof.testing.engine.generation import generate
from pacproof.testing.engine.search import Search
from pacproof.testing.promises.strategies import instances
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import load_spec

# The measurement is several tests, and gets this many of the spec's budgets.
BUDGETS = 3
_RIVALS, _RIVAL_RUNS = 6, 150  # the runs are for each expected failure


def measure_sample_size(
    learner: object,
    spec: Spec | str | Path,
    *,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    **settings: Any,
) -> Result:
    """`data["measured"]` is an estimate, as a harder instance may exist. Failing at `data["fails_at"]` is
    confirmed. Both are for the worst dimension, and failures are taken to grow rarer as m grows."""
    spec = load_spec(spec, **settings)
    if spec.adaptive:
        raise InputError("an adaptive learner chooses its own sample size, so there is none to measure")
    with open_bench(learner, replace(spec, budget=BUDGETS * spec.budget), seed, jobs, cluster) as bench:
        return _Measurement(bench).result()


class _Measurement:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._spec = bench, bench.spec
        self._proved = max(self._spec.sample_size(one) or 0 for one in generate(instances(self._spec), 60, 0))
        self._hard: list[Instance] = []
        self._tried = self._fails_at = 0

    def result(self) -> Result:
        """Search at m. If an instance is found, raise m until that one passes, and search again."""
        bench, size = self._bench, 1
        while True:
            bench.spec = replace(self._spec, samples=size, examples=(*self._spec.examples, *self._hard))
            search = Search(bench)
            finding = search.run()
            self._tried += search.tried
            if finding is None:
                return self._refined(size, search)
            if size >= self._proved:
                return self._no_size(finding)
            self._hard.append(finding.case.instance)
            self._fails_at = size
            size = self._enough(finding.case, size + 1, self._near_delta(1.0, 1.4, 0.03))

    def _near_delta(self, low: float, high: float, error: float) -> SequentialTest:
        delta = float(self._spec.delta)
        return between(times_odds(delta, low), times_odds(delta, high), error)

    def _enough(self, case: Case, start: int, test: SequentialTest) -> int:
        def passes(size: int) -> bool:
            report = self._bench.attempt(
                case, self._bench.new_seed(), test, replace(self._spec, samples=size)
            )
            return not report.decision and not report.fault

        return least_such_that(passes, min(start, self._proved), self._proved) or self._proved

    def _refined(self, size: int, search: Search) -> Result:
        """A test lets rates a little above delta pass. Settle the last few m on the hardest instance."""
        bench = self._bench
        rivals = [leader.case.instance for leader in search.leaders[:_RIVALS]] + self._hard[-1:]
        runs = round(_RIVAL_RUNS / float(self._spec.delta))
        rates = [
            report.tallies[0].rate for report in bench.survey([[one] for one in rivals], runs, bench.deadline)
        ]
        hardest = rivals[rates.index(max(rates))]
        size = self._enough(Case(hardest), size, self._near_delta(0.97, 1.03, 0.01))
        self._confirm_a_failure(Case(hardest))
        bench.spec, bench.sample_sizes = self._spec, {size}
        source = self._spec.sample_rule.title
        reason = f"measured sample size {size}, against {self._proved} from {source}"
        sure = search.finished and not bench.out_of_time and not bench.doubts
        if not sure:
            reason = f"the budget ended at a sample size of {size}, against {self._proved} from {source}"
        result = summary.not_failed(
            bench, Verdict.PASS if sure else Verdict.UNKNOWN, reason, self._tried, [], []
        )
        notes = [f"it is confirmed to fail at m = {self._fails_at}"] * bool(self._fails_at)
        notes.append(f"an estimate from {bench.fits:,} fits: a distribution that was not tried may need more")
        data = self._data(size if sure else None) | {"hardest": summary.instance_data(self._spec, hardest)}
        return replace(result, notes=(*result.notes, *notes), data={**result.data, **data})

    def _confirm_a_failure(self, case: Case) -> None:
        """At the largest m where the rate is far enough above delta to be confirmed quickly."""
        size = self._enough(case, self._fails_at + 1, self._near_delta(1.5, 2.0, 0.03)) - 1
        self._bench.spec = replace(self._spec, samples=size)
        if size > self._fails_at and confirm(self._bench, case)[0]:
            self._fails_at = size

    def _no_size(self, finding: Finding) -> Result:
        self._fails_at = self._proved
        remark = f"no sample size was measured: it fails even at the spec's m = {self._proved}"
        result = summary.failed(self._bench, finding, self._tried, None, [remark])
        return replace(result, data={**result.data, **self._data(None)})

    def _data(self, measured: int | None) -> dict[str, Any]:
        return {"measured": measured, "proved": self._proved, "fails_at": self._fails_at or None}
