"""From a suspicion to a finding. Runs that chose an instance never count as evidence against it."""

from dataclasses import dataclass, replace

from pacproof.testing.engine.bench import Bench, Case
from pacproof.testing.engine.evidence import still_failing
from pacproof.testing.engine.faults import Fault
from pacproof.testing.engine.jobs import Report
from pacproof.testing.engine.runs import Tally

# A fault that does not come back within this many runs is reported as it was first seen.
REPEATS = 300
# A busy machine can cause these, so they count only if they come back.
_NOT_ALWAYS_THE_LEARNERS = ("hangs", "exits")


@dataclass(frozen=True)
class Finding:
    """A case on which the learner fails: by a fault, or else by too many runs with a large error."""

    case: Case
    seed: int
    tally: Tally
    fault: Fault | None = None

    @property
    def is_slow(self) -> bool:
        """Whether showing it means waiting for a limit."""
        return self.cause in ("hangs", "draws") or bool(self.tally.failed and self.tally.failed.stalled)

    @property
    def cause(self) -> str:
        return self.fault.cause if self.fault else "error"


def confirm(
    bench: Bench, case: Case, seed: int | None = None, min_runs: int = 0
) -> tuple[Finding | None, Report]:
    """Test the case's failure rate against delta on fresh runs."""
    seed = bench.new_seed() if seed is None else seed
    test = replace(bench.next_confirmation(), min_runs=min_runs)
    report = bench.attempt(case, seed, test)
    tally = report.tallies[-1]
    if report.fault:
        return reproduce(bench, Case.within((*case.history, case.instance), report.at), report), report
    if report.decision is None and tally.failures and test.log_evidence(tally.failures, tally.runs) > 1:
        bench.doubts.append(
            f"an instance failed {tally.failures} of {tally.runs} runs, but the budget ended before that "
            "could be confirmed"
        )
    return Finding(case, seed, tally) if report.decision else None, report


def confirm_if_likely(bench: Bench, case: Case, rate: float) -> Finding | None:
    """For a case whose runs are costly: only if a quick look finds it failing at about this rate."""
    look = bench.attempt(case, bench.new_seed(), still_failing(float(bench.spec.delta), rate))
    return confirm(bench, case)[0] if look.decision or look.fault else None


def reproduce(bench: Bench, case: Case, report: Report) -> Finding | None:
    """Get the report's fault again: on the instance alone if possible, or else after its history."""
    assert report.fault is not None
    seed, tally = report.seeds[report.at], report.tallies[report.at]
    attempts = [(Case(case.instance), max(REPEATS, tally.runs + 1))]
    if case.history:
        attempts.append((case, tally.runs + 1 + REPEATS // len(case.history)))
    for attempt, runs in attempts:
        again = bench.attempt(attempt, seed, runs)
        if again.fault:
            return Finding(attempt, seed, again.tallies[-1], again.fault)
    if report.fault.cause in _NOT_ALWAYS_THE_LEARNERS and not bench.out_of_time:
        bench.doubts.append(f"seen once, but not on trying again: {report.fault.detail}")
        return None
    return Finding(Case(case.instance), seed, tally, report.fault)
