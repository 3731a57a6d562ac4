"""A whole test: replay what failed before, search, confirm, shrink and save."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pacproof.results import Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.testing import saved, summary
from pacproof.testing.engine.confirm import Finding, confirm
from pacproof.testing.engine.evidence import is_cleared
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.engine.runs import Tally
from pacproof.testing.engine.search import Search
from pacproof.testing.engine.shrinking import shrunk
from pacproof.testing.growth import measure_growth
from pacproof.testing.promises.learning.promise import Learning
from pacproof.testing.running import with_harness
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import SpecLike, load_spec

# With fewer than these in the whole budget, finding nothing means nothing.
_FEWEST_FITS, _FEWEST_INSTANCES = 30, 12
_SECOND_LOOK = 3  # how much shorter the search of ordinary numbers is, after a failure on extreme ones


def check_learner(
    learner: object,
    spec: SpecLike,
    *,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    failures: Path | str | None = None,
    shrink: bool = True,
    **settings: Any,
) -> Result:
    """Test code against a spec or a promise, with `settings` such as `eps=0.2` in place of the spec's own.

    `learner` is a function, an object, or a name as on the command line. If `failures` is a folder,
    a failure is saved there and tried first the next time.
    """
    spec = load_spec(spec, **settings)
    test = partial(_test, spec, Path(failures) if failures else None, shrink)
    return with_harness(test, learner, spec, seed, jobs, cluster)


def check_instance(learner: object, spec: Spec, instance: object, seed: int = 0) -> Result:
    """Only this instance, with no search."""
    return with_harness(
        partial(_one_case, spec, saved.Saved(Case(instance), seed, 0, ""), None), learner, spec, seed, 1, None
    )


def replay(learner: object, spec: Spec, path: Path) -> Result:
    """Only the saved failure, on the same samples, with what the code prints on standard error."""

    def test(harness: Harness) -> Result:
        harness.loud = True
        return _one_case(spec, saved.load(path, spec), path, harness)

    return with_harness(test, learner, spec, 0, 1, None)


def _one_case(spec: Spec, earlier: saved.Saved, path: Path | None, harness: Harness) -> Result:
    finding, report = confirm(harness, earlier.case, earlier.seed, min_runs=earlier.min_runs)
    if finding:
        return summary.failed(harness, spec, _illustrated(harness, finding), 1, path, extreme=earlier.extreme)
    tally, allowed = report.tallies[-1], harness.promise.allowed(earlier.case.instance)
    is_rate = 0 < allowed < 1
    if not (
        is_cleared(allowed, tally.loss, tally.runs) and report.decision is False if is_rate else tally.runs
    ):
        harness.doubts.append(f"{tally.runs} runs did not settle it: raise --budget")
    return _nothing_found(harness, spec, 1, True, [(tally, allowed)] * is_rate)


def _test(spec: Spec, folder: Path | None, shrink: bool, harness: Harness) -> Result:
    path = saved.path_for(folder, harness.subject, spec) if folder else None
    if path and path.exists():
        earlier = saved.load(path, spec)
        if finding := _fails_still(harness, spec, earlier):
            remarks = ["this failure was saved by an earlier run"]
            return summary.failed(
                harness, spec, _illustrated(harness, finding), 1, path, remarks, earlier.extreme
            )
    search = Search(harness, spec.fits, spec.examples)
    finding = search.run()
    if finding and finding.fault and finding.fault.pointwise:
        # The hypothesis answers for one point. Unless others do not, that is how the learner is meant.
        batch, harness.promise = harness.promise, replace(spec, pointwise=True).tested
        second = Search(harness, spec.fits, spec.examples)
        if (other := second.run()) and other.cause == "shape":
            harness.promise = batch
        else:
            search, finding, spec = second, other, replace(spec, pointwise=True)
    if finding is None:
        return _nothing_found(harness, spec, search.tried, search.finished, search.hardest)
    extreme = None
    if shrink:
        finding, extreme = _plainest(harness, spec, shrunk(harness, finding, search.choices))
    finding = _illustrated(harness, finding)
    try:
        if path:
            saved.save(path, finding, harness.subject, spec, extreme)
    except InputError as error:
        return summary.failed(
            harness, spec, finding, search.tried, None, [f"the failure was not saved: {error}"], extreme
        )
    return summary.failed(harness, spec, finding, search.tried, path, extreme=extreme)


def _fails_still(harness: Harness, spec: Spec, earlier: saved.Saved) -> Finding | None:
    # A fault needs its own samples. A failure rate needs fresh ones: those were kept for being unlucky.
    is_rate = earlier.cause == "error" and harness.promise.allowed(earlier.case.instance) > 0
    seed, share = None if is_rate else earlier.seed, harness.budget.share(0.5)
    harness.promise = replace(spec, pointwise=True).tested if earlier.pointwise else spec.tested
    finding = confirm(harness, earlier.case, seed, min_runs=earlier.min_runs, share=share)[0]
    harness.promise = spec.tested
    # The code may since have changed how its hypotheses are called, which the search sorts out.
    return (
        None
        if finding and finding.cause == "shape" and (earlier.pointwise or earlier.cause != "shape")
        else finding
    )


def _plainest(harness: Harness, spec: Spec, finding: Finding) -> tuple[Finding, str | None]:
    """A failure on ordinary numbers if there is one, or else the setting that excludes this one."""
    promise = harness.promise
    setting, ordinary = promise.extreme(finding.case.instance), promise.ordinary()
    if setting is None or ordinary is None or finding.is_slow or finding.case.history:
        return finding, None
    search = Search(harness, max(1, spec.fits // _SECOND_LOOK), within=ordinary)
    if plain := search.explore():
        smaller = shrunk(harness, plain, search.choices)
        return plain if promise.extreme(smaller.case.instance) else smaller, None
    return finding, setting if search.tried else None


def _illustrated(harness: Harness, finding: Finding) -> Finding:
    """With a failed hypothesis on a whole grid, where points in the plane can be drawn."""
    promise, case = harness.promise, finding.case
    if not isinstance(promise, Learning) or finding.fault or finding.is_slow:
        return finding
    if case.instance.points.shape[1:] != (2,) or case.instance.points.dtype.kind != "f":
        return finding
    runs = min(finding.tally.runs, round(3 / finding.tally.rate))
    run = harness.attempt(case, finding.seed, runs, promise.configured(illustrate=True)).tallies[-1].failed
    return replace(finding, tally=replace(finding.tally, failed=run)) if run else finding


def _nothing_found(
    harness: Harness, spec: Spec, tried: int, finished: bool, hardest: Sequence[tuple[Tally, float]]
) -> Result:
    covered, doubts = summary.coverage(harness, tried), list(dict.fromkeys(harness.doubts))
    if not finished and not harness.timeouts:
        covered += f"; the budget of {spec.budget:g} s ended the search early"
        if not doubts and (harness.fits < _FEWEST_FITS or tried < _FEWEST_INSTANCES):
            doubts.append("too few runs to judge: raise --budget")
    growth = measure_growth(harness, spec) if "efficient" in spec.require else []
    verdict, reason = (
        (Verdict.UNKNOWN, f"{'; '.join(doubts)} ({covered})")
        if doubts
        else (Verdict.PASS, f"nothing found in {covered}")
    )
    return summary.not_failed(harness, spec, verdict, reason, tried, hardest, growth)
