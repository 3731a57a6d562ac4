"""What a test found, as sentences for people and as data for scripts and reports."""

import os
import shlex
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pacproof.results import Result, Verdict
from pacproof.testing.engine.confirm import Finding
from pacproof.testing.engine.evidence import FALSE_ALARM, interval
from pacproof.testing.engine.harness import Harness
from pacproof.testing.engine.runs import Tally
from pacproof.testing.outcome import Counterexample, Growth, Outcome, Rate
from pacproof.testing.spec import Spec


def failed(
    harness: Harness,
    spec: Spec,
    finding: Finding,
    tried: int,
    path: Path | None = None,
    remarks: Sequence[str] = (),
    extreme: str | None = None,
) -> Result:
    promise, case, tally, fault = harness.promise, finding.case, finding.tally, finding.fault
    run = None if fault else tally.failed
    exhibit, history = promise.exhibit(case.instance, run), tuple(map(promise.exhibit, case.history))
    notes = exhibit.lines()
    if history:
        calls = "a call" if len(history) == 1 else f"{len(history)} calls, the last"
        notes += [f"it keeps state: this happens after {calls} with", *history[-1].lines()]
    if fault:
        reason, example = (
            fault.detail,
            Counterexample(exhibit, 1, tally.runs + 1, fault.detail, history, extreme),
        )
    else:
        detail = run.detail if run else ""
        reason = promise.accusation(case.instance, tally.loss, tally.runs) + f" ({detail})" * bool(detail)
        example = Counterexample(exhibit, _count(tally.loss), tally.runs, detail, history, extreme)
        notes.append(f"code that keeps its promise fails this test with probability at most {FALSE_ALARM:g}")
    if extreme:
        notes.append(
            "this needs extreme floats: no failure was found on ordinary numbers, "
            f"and the setting {extreme} excludes it"
        )
    replay = _replay_command(harness, spec, path) if path else None
    notes += [*remarks, *([f"replay: {replay}"] if replay else [f"saved in {path}"] if path else [])]
    outcome = replace(
        _outcome(harness, spec, reason, tried),
        rates=() if fault else (_rate("counterexample", tally, promise.allowed(case.instance)),),
        cause=finding.cause,
        counterexample=example,
        replay=replay,
        saved=str(path) if path else None,
    )
    return _result(harness, Verdict.FAIL, outcome, notes)


def not_failed(
    harness: Harness,
    spec: Spec,
    verdict: Verdict,
    reason: str,
    tried: int,
    hardest: Sequence[tuple[Tally, float]] = (),
    growth: Sequence[Growth] = (),
) -> Result:
    rates = tuple(_rate(f"hard instance {rank}", *fresh) for rank, fresh in enumerate(hardest, 1))
    notes = [_cleared(rate) for rate in rates[:1]]
    notes += [
        f"evidence, not proof: as {one.parameter} goes from {one.values[0]:g} to {one.values[-1]:g}, "
        f"draws grow like its power {one.draws_power:g} and time like its power {one.seconds_power:g}"
        for one in growth
    ]
    outcome = replace(_outcome(harness, spec, reason, tried), rates=rates, growth=tuple(growth))
    return _result(harness, verdict, outcome, notes)


def _cleared(rate: Rate) -> str:
    seen = (
        f"failed {rate.failures} of"
        if isinstance(rate.failures, int)
        else f"had a mean loss of {rate.failures / rate.runs:.3g} in"
    )
    return (
        f"the hardest instance {seen} {rate.runs} fresh runs: its failure rate is below {rate.high:.3g} "
        f"(95% confidence), against {rate.allowed:g} allowed"
    )


def coverage(harness: Harness, tried: int) -> str:
    terms = harness.promise.terms(sorted(harness.sizes))
    fits = f"{harness.fits:,} fit{'s' * (harness.fits != 1)}"
    return f"{fits} on {tried:,} instance{'s' * (tried != 1)}, {terms}"


def _outcome(harness: Harness, spec: Spec, reason: str, tried: int) -> Outcome:
    promise, sizes = harness.promise, sorted(harness.sizes)
    names = harness.subject.name, spec.title, promise.name
    return Outcome(
        reason, *names, promise.eps, promise.delta, harness.fits, tried, sizes, round(harness.code_seconds, 4)
    )


def _result(harness: Harness, verdict: Verdict, outcome: Outcome, notes: list[str]) -> Result:
    return Result(
        outcome.learner,
        verdict,
        "empirical",
        f"on {outcome.spec}",
        seconds=time.time() - harness.started,
        notes=(outcome.reason, *notes),
        uses=harness.promise.uses,
        details=(outcome,),
    )


def _count(loss: float) -> float:
    return int(loss) if loss == int(loss) else loss


def _rate(label: str, tally: Tally, allowed: float) -> Rate:
    return Rate(label, _count(tally.loss), tally.runs, *interval(tally.loss, tally.runs), allowed)


def _replay_command(harness: Harness, spec: Spec, path: Path) -> str | None:
    subject = harness.subject
    if not subject.reference or not spec.name:
        return None
    words = ["pacproof", "test", subject.reference, "--spec", spec.name, "--replay", str(path)]
    if subject.reference.startswith("exec:") and subject.folder != Path.cwd():
        absolute = [*words[:4], os.path.abspath(spec.name), "--replay", str(path.resolve())]
        return f"(cd {shlex.quote(str(subject.folder))} && {shlex.join(absolute)})"
    return shlex.join(word.removeprefix(os.getcwd() + os.sep) for word in words)
