"""The measured sample size: the least m at which a batch learner passes, beside the proved one."""

from dataclasses import replace
from typing import Any

from pacproof.classes import Instance
from pacproof.results import Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.sample_size.least import least_such_that
from pacproof.testing import summary
from pacproof.testing.engine.confirm import Finding, confirm
from pacproof.testing.engine.evidence import SequentialTest, between, times_odds
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.engine.search import Search
from pacproof.testing.outcome import MeasuredSize
from pacproof.testing.promise import Promise
from pacproof.testing.promises.learning.promise import Learning
from pacproof.testing.running import with_harness
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import SpecLike, load_spec

# The measurement is several tests, and gets this many of the spec's budgets.
BUDGETS = 3
_RIVALS, _RIVAL_RUNS = 6, 150  # the runs are for each expected failure


def measure_sample_size(
    learner: object,
    spec: SpecLike,
    *,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    rough: bool = False,
    **settings: Any,
) -> Result:
    """`data["measured"]` is an estimate, as a harder instance may exist. Failing at `data["fails_at"]` is
    confirmed. Both are for the worst dimension, and failures are taken to grow rarer as m grows.

    A `rough` measurement tells a rate from delta only to a fifth of it, and takes far fewer fits."""
    spec = load_spec(spec, **settings)
    promise = spec.tested
    if not isinstance(promise, Learning) or promise.rule is None:
        raise InputError("only a batch learner is given a sample size, so there is none to measure")
    source, longer = promise.rule.title, replace(spec, budget=BUDGETS * spec.budget)
    return with_harness(
        lambda harness: _Measurement(harness, longer, source, rough).result(),
        learner,
        longer,
        seed,
        jobs,
        cluster,
    )


class _Measurement:
    def __init__(self, harness: Harness, spec: Spec, source: str, rough: bool) -> None:
        self._tolerance, self._rival_runs = (0.2, _RIVAL_RUNS // 6) if rough else (0.03, _RIVAL_RUNS)
        self._harness, self._spec, self._source = harness, spec, source
        self._proved = max((spec.tested.size(one.value) or 0 for one in harness.draw(60)), default=1)
        self._hard: list[Instance] = []
        self._tried = self._fails_at = 0

    def result(self) -> Result:
        """Search at m. If an instance is found, raise m until that one passes, and search again."""
        harness, size = self._harness, 1
        while True:
            harness.promise = self._at(size)
            search = Search(harness, self._spec.fits, (*self._spec.examples, *self._hard))
            finding = search.run()
            self._tried += search.tried
            if finding is None:
                return self._refined(size, search)
            if size >= self._proved:
                return self._no_size(finding)
            self._hard.append(finding.case.instance)
            self._fails_at = size
            size = self._enough(finding.case, size + 1, self._near_delta(1.0, 1.4, 0.03))

    def _at(self, size: int) -> Promise[Any]:
        return replace(self._spec, samples=size).tested

    def _near_delta(self, low: float, high: float, error: float) -> SequentialTest:
        delta = float(self._spec.delta)
        return between(times_odds(delta, low), times_odds(delta, high), error)

    def _enough(self, case: Case, start: int, test: SequentialTest) -> int:
        def passes(size: int) -> bool:
            report = self._harness.attempt(case, self._harness.new_seed(), test, self._at(size))
            return not report.decision and not report.fault

        return least_such_that(passes, min(start, self._proved), self._proved) or self._proved

    def _refined(self, size: int, search: Search) -> Result:
        """A test lets rates a little above delta pass. Settle the last few m on the hardest instance."""
        harness, hardest = self._harness, None
        if rivals := [leader.case.instance for leader in search.leaders[:_RIVALS]] + self._hard[-1:]:
            reports = harness.survey(
                [[one] for one in rivals], round(self._rival_runs / float(self._spec.delta)), harness.budget
            )
            rates = [report.tallies[0].rate for report in reports]
            hardest = rivals[rates.index(max(rates))]
            size = self._enough(
                Case(hardest), size, self._near_delta(1 - self._tolerance, 1 + self._tolerance, 0.01)
            )
            self._confirm_a_failure(Case(hardest))
        harness.promise, harness.sizes = self._spec.tested, {size}
        sure = search.finished and not harness.out_of_time and not harness.doubts
        found = f"measured sample size {size}" if sure else f"the budget ended at a sample size of {size}"
        reason = f"{found}, against {self._proved} from {self._source}"
        result = summary.not_failed(
            harness, self._spec, Verdict.PASS if sure else Verdict.UNKNOWN, reason, self._tried
        )
        notes = [f"it is confirmed to fail at m = {self._fails_at}"] * bool(self._fails_at)
        notes.append(
            f"an estimate from {harness.fits:,} fits: a distribution that was not tried may need more"
        )
        shown = None if hardest is None else harness.promise.exhibit(hardest)
        return result.adding(
            MeasuredSize(size if sure else None, self._proved, self._fails_at or None, shown), notes=notes
        )

    def _confirm_a_failure(self, case: Case) -> None:
        """At the largest m where the rate is far enough above delta to be confirmed quickly."""
        size = self._enough(case, self._fails_at + 1, self._near_delta(1.5, 2.0, 0.03)) - 1
        if size > self._fails_at:
            self._harness.promise = self._at(size)
            if confirm(self._harness, case)[0]:
                self._fails_at = size

    def _no_size(self, finding: Finding) -> Result:
        remark = f"no sample size was measured: it fails even at the spec's m = {self._proved}"
        result = summary.failed(self._harness, self._spec, finding, self._tried, None, [remark])
        return result.adding(MeasuredSize(None, self._proved, self._proved))
