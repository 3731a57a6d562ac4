"""A whole test: replay what failed before, search, confirm, shrink and save."""

from pathlib import Path
from typing import Any

from pacproof.results import Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.testing.engine import saved, summary
from pacproof.testing.engine.bench import Bench, open_bench
from pacproof.testing.engine.confirm import Finding, confirm
from pacproof.testing.engine.runs import Tally
from pacproof.testing.engine.search import Search
from pacproof.testing.engine.shrinking import shrunk
from pacproof.testing.promises.growth import measure_growth
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import load_spec

# With fewer than these in the whole budget, finding nothing means nothing.
_FEWEST_FITS, _FEWEST_INSTANCES = 30, 12


def check_learner(
    learner: object,
    spec: Spec | str | Path,
    *,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    failures: Path | None = None,
    shrink: bool = True,
    **settings: Any,
) -> Result:
    """Test a learner against a spec, with `settings` such as `eps=0.2` in place of the spec's own.

    `learner` is a function, an estimator, or a name as on the command line. If `failures` is a folder,
    a failure is saved there and tried first the next time.
    """
    spec = load_spec(spec, **settings)
    with open_bench(learner, spec, seed, jobs, cluster) as bench:
        path = failures and saved.path_for(failures, bench.subject, spec)
        if path and path.exists() and (finding := _fails_still(bench, saved.load(path, spec))):
            return summary.failed(bench, finding, 1, path, ["this failure was saved by an earlier run"])
        search = Search(bench)
        if finding := search.run():
            return _saved(
                bench, shrunk(bench, finding, search.origin) if shrink else finding, search.tried, path
            )
        hardest = [leader.fresh for leader in search.leaders if leader.fresh]
        return _nothing_found(bench, search.tried, search.finished, hardest)


def replay(learner: object, spec: Spec, path: Path) -> Result:
    """Only the saved failure, on the same samples, with what the learner prints on standard error."""
    with open_bench(learner, spec, 0, 1, None) as bench:
        bench.loud = True
        earlier = saved.load(path, spec)
        finding, report = confirm(bench, earlier.case, earlier.seed, earlier.min_runs)
        if finding:
            return summary.failed(bench, finding, 1, path, [])
        return _nothing_found(bench, 1, report.decision is not None, report.tallies[-1:])


def _fails_still(bench: Bench, earlier: saved.Saved) -> Finding | None:
    # A fault needs its own samples. A failure rate needs fresh ones: those were kept for being unlucky.
    seed = None if earlier.cause == "error" else earlier.seed
    return confirm(bench, earlier.case, seed, earlier.min_runs)[0]


def _saved(bench: Bench, finding: Finding, tried: int, path: Path | None) -> Result:
    try:
        if path:
            saved.save(path, finding, bench.subject, bench.spec)
    except InputError as error:
        return summary.failed(bench, finding, tried, None, [f"the failure was not saved: {error}"])
    return summary.failed(bench, finding, tried, path, [])


def _nothing_found(bench: Bench, tried: int, finished: bool, hardest: list[Tally]) -> Result:
    spec, covered = bench.spec, summary.coverage(bench, tried)
    doubts = list(dict.fromkeys(bench.doubts))
    if not finished:
        covered += f"; the budget of {spec.budget:g} s ended the search early"
        doubts += ["too few runs to judge"] * (bench.fits < _FEWEST_FITS or tried < _FEWEST_INSTANCES)
    growth = measure_growth(bench) if "efficient" in spec.require else []
    if doubts:
        return summary.not_failed(
            bench, Verdict.UNKNOWN, f"{'; '.join(doubts)} ({covered})", tried, hardest, growth
        )
    return summary.not_failed(bench, Verdict.PASS, f"nothing found in {covered}", tried, hardest, growth)
