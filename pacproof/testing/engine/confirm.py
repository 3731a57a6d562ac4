"""From a suspicion to a finding. Runs that chose an instance never count as evidence against it."""

from dataclasses import dataclass, replace

from pacproof.runtime.budget import Budget
from pacproof.testing.engine.evidence import still_failing
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.engine.jobs import Report
from pacproof.testing.engine.runs import Tally
from pacproof.testing.faults import Fault

_REPEATS = 300
# The machine can cause these, so they count only if they come back.
_NOT_ALWAYS_THE_CODES = ("hangs", "exits")


@dataclass(frozen=True)
class Finding:
    """A case on which the code fails: by a fault, or else by too great a loss over many runs."""

    case: Case
    seed: int
    tally: Tally
    fault: Fault | None = None

    @property
    def is_slow(self) -> bool:
        """Whether showing it means waiting for a limit."""
        return self.cause in ("hangs", "draws") or bool(self.tally.stalls)

    @property
    def cause(self) -> str:
        return self.fault.cause if self.fault else "error"


def confirm(
    harness: Harness,
    case: Case,
    seed: int | None = None,
    *,
    min_runs: int = 0,
    suspected: float | None = None,
    share: Budget | None = None,
    must_clear: bool = False,
) -> tuple[Finding | None, Report]:
    """Test the case's expected loss against the promise, on fresh runs."""
    seed, allowed = harness.new_seed() if seed is None else seed, harness.promise.allowed(case.instance)
    if 0 < allowed < 1:
        test = replace(harness.next_confirmation(allowed), min_runs=min_runs, suspected=suspected)
        report = harness.attempt(case, seed, test, share=share, must_clear=must_clear)
    else:
        report = harness.attempt(case, seed, max(1, min_runs))
    tally = report.tallies[-1]
    if report.fault:
        return reproduce(harness, Case.within((*case.history, case.instance), report.at), report), report
    if not report.decision or (tally.stalls and not _is_the_codes(harness, case, "hangs")):
        return None, report
    return Finding(case, seed, tally), report


def confirm_if_likely(harness: Harness, case: Case, rate: float) -> Finding | None:
    """For a case whose runs are costly: only if a quick look finds it failing at about this rate."""
    test = still_failing(harness.promise.allowed(case.instance), rate)
    look = harness.attempt(case, harness.new_seed(), test, share=harness.budget.share(0.2))
    return confirm(harness, case)[0] if look.decision or look.fault else None


def reproduce(harness: Harness, case: Case, report: Report) -> Finding | None:
    """Get the report's fault again: on the instance alone if possible, or else after its history."""
    assert report.fault is not None
    seed, tally = report.seeds[report.at], report.tallies[report.at]
    if report.fault.cause == "memory":
        harness.timeouts += 1
        harness.doubts.append(
            f"a run needed more memory than it had, so raise PACPROOF_MEMORY_MIB: {report.fault.detail}"
        )
        return None
    if not _is_the_codes(harness, case, report.fault.cause):
        return None
    attempts = [(Case(case.instance), repeats(harness, case, tally))]
    if case.history:
        attempts.append((case, tally.runs + 1 + attempts[0][1] // len(case.history)))
    for attempt, runs in attempts:
        again = harness.attempt(attempt, seed, runs)
        if again.fault and again.fault.cause == report.fault.cause:
            if not _is_the_codes(harness, case, again.fault.cause):
                return None
            return Finding(attempt, seed, again.tallies[-1], again.fault)
    if report.fault.cause in _NOT_ALWAYS_THE_CODES or report.fault.passing:
        harness.doubts.append(f"seen once, but not on trying again: {report.fault.detail}")
        return None
    return Finding(Case(case.instance), seed, tally, report.fault)


def repeats(harness: Harness, case: Case, tally: Tally) -> int:
    """A fault that does not come back within this many runs is reported as it was first seen."""
    return max(_REPEATS if harness.promise.allowed(case.instance) else 10, tally.runs + 1)


def _is_the_codes(harness: Harness, case: Case, cause: str) -> bool:
    """Code that is always costly may be right, so a limit convicts only a run that stands far out.

    A learner's draws are the exception: its spec sets the sizes, and says how many it may take.
    """
    promise = harness.promise
    is_limit = cause == "hangs" or (cause == "draws" and promise.chooses_sizes)
    if not is_limit or harness.is_far_beyond_others(case.instance, cause):
        return True
    harness.timeouts += 1
    if cause == "draws":
        seen, remedy = f"a run drew more than max_draws = {promise.max_draws:,}", "raise max_draws"
    else:
        seen = f"a call did not halt in the CPU time that fit_seconds = {promise.fit_seconds:g} allows"
        remedy = "raise --fit-seconds"
    harness.doubts.append(f"{seen}, and other runs were not far cheaper, so it may be right: {remedy}")
    return False
