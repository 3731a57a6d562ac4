"""What a test found, as sentences for people and as data for scripts and reports."""

import os
import shlex
import time
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from pacproof.classes import Instance
from pacproof.results import Result, Verdict
from pacproof.testing.engine.bench import Bench
from pacproof.testing.engine.confirm import Finding
from pacproof.testing.engine.evidence import FALSE_ALARM, interval
from pacproof.testing.engine.runs import Tally
from pacproof.testing.promises.answers import NO_ANSWER
from pacproof.testing.promises.growth import Growth
from pacproof.testing.spec import Spec

_POINTS_SHOWN = 12


def failed(bench: Bench, finding: Finding, tried: int, path: Path | None, remarks: Sequence[str]) -> Result:
    spec, tally = bench.spec, finding.tally
    example = _counterexample(spec, finding)
    if finding.fault:
        reason, rates, notes = finding.fault.detail, [], []
    else:
        silence = f" (no answer: {tally.failed.silence})" if tally.failed and tally.failed.silence else ""
        reason = (
            f"its {'excess ' * spec.agnostic}error was at least eps = {spec.eps} in {tally.failures} of "
            f"{tally.runs} fresh runs, against delta = {spec.delta}{silence}"
        )
        rates = [_rate("counterexample", tally)]
        notes = [f"a learner that keeps its promise fails this test with probability at most {FALSE_ALARM:g}"]
    replay = _replay_command(bench, path) if path else None
    notes = [*_shown(example), *notes, *remarks]
    notes += [f"replay: {replay}"] if replay else [f"saved in {path}"] if path else []
    data = {"cause": finding.cause, "counterexample": example, "rates": rates, "replay": replay}
    return _result(bench, Verdict.FAIL, reason, notes, tried, {**data, "saved": path and str(path)})


def not_failed(
    bench: Bench,
    verdict: Verdict,
    reason: str,
    tried: int,
    hardest: Sequence[Tally],
    growth: Sequence[Growth],
) -> Result:
    rates = [_rate(f"hard instance {rank}", tally) for rank, tally in enumerate(hardest, 1) if tally.runs]
    notes = [
        f"the hardest instance failed {rate['failures']} of {rate['runs']} fresh runs: its failure rate is "
        f"below {rate['high']:.3g} (95% confidence), against delta = {bench.spec.delta}"
        for rate in rates[:1]
    ]
    notes += [
        f"evidence, not proof: as {one.parameter} goes from {one.values[0]:g} to {one.values[-1]:g}, "
        f"draws grow like its power {one.draws_power:g} and time like its power {one.seconds_power:g}"
        for one in growth
    ]
    return _result(
        bench, verdict, reason, notes, tried, {"rates": rates, "growth": list(map(asdict, growth))}
    )


def _result(
    bench: Bench, verdict: Verdict, reason: str, notes: list[str], tried: int, data: dict[str, Any]
) -> Result:
    spec = bench.spec
    theorem = None if spec.adaptive else spec.sample_rule.theorem
    common = {
        "reason": reason,
        "cause": None,
        "counterexample": None,
        "replay": None,
        "fits": bench.fits,
        "instances": tried,
        "learner": bench.subject.name,
        "learner_seconds": round(bench.learner_seconds, 4),
        "spec": spec.title,
        "class": spec.concepts.name,
        "eps": float(spec.eps),
        "delta": float(spec.delta),
        "samples": sorted(bench.sample_sizes),
    }
    return Result(
        bench.subject.name,
        verdict,
        "empirical",
        f"on {spec.title}",
        seconds=time.time() - bench.started,
        notes=(reason, *notes),
        uses=(theorem.id,) if theorem else (),
        data={**common, **data},
    )


def coverage(bench: Bench, tried: int) -> str:
    spec, sizes = bench.spec, sorted(bench.sample_sizes)
    covered = f"{bench.fits:,} fits on {tried:,} instance{'s' * (tried != 1)}, at eps = {spec.eps}"
    if sizes:
        covered += f" and m = {sizes[0]}" + (f" to {sizes[-1]}" if len(sizes) > 1 else "")
        covered += "" if isinstance(spec.samples, int) else f" ({spec.sample_rule.title})"
    switches = [switch for switch in spec.require if switch != "efficient"]
    return covered + (f"; also {', '.join(switches)}" if switches else "")


def _rate(label: str, tally: Tally) -> dict[str, Any]:
    low, high = interval(tally.failures, tally.runs)
    return {"label": label, "failures": tally.failures, "runs": tally.runs, "low": low, "high": high}


def instance_data(spec: Spec, instance: Instance) -> dict[str, Any]:
    return {
        "target": instance.target,
        "description": spec.concepts.describe(instance.target),
        "points": instance.points.tolist(),
        "mass": list(map(str, instance.masses)),
        "p_one": [
            str(Fraction(int(k), int(n))) for k, n in zip(instance.ones, instance.weights, strict=True)
        ],
        "samples": spec.sample_size(instance),
    }


def _counterexample(spec: Spec, finding: Finding) -> dict[str, Any]:
    instance, tally = finding.case.instance, finding.tally
    labels = tally.failed.labels if tally.failed and not finding.fault else None
    return {
        **instance_data(spec, instance),
        "failures": 1 if finding.fault else tally.failures,
        "runs": tally.runs + bool(finding.fault),
        "error": None if labels is None else str(instance.error(labels)),
        "predictions": None if labels is None else [None if y == NO_ANSWER else y for y in labels.tolist()],
        "wrong": [] if labels is None else np.flatnonzero(labels != instance.likeliest).tolist(),
        "detail": finding.fault.detail if finding.fault else "",
        "history": [instance_data(spec, earlier) for earlier in finding.case.history],
    }


def _shown(example: dict[str, Any]) -> list[str]:
    size = f"; m = {example['samples']}" if example["samples"] else ""
    lines = [f"target: {example['description']}{size}", *_table(example)]
    if example["error"]:
        at_least = "at least " * (None in example["predictions"])  # the asking may have stopped early
        lines.append(f"the run shown has error {at_least}{example['error']}")
    if history := example["history"]:
        calls = "a call" if len(history) == 1 else f"{len(history)} calls, the last"
        lines.append(f"it keeps state: this happens after {calls} with target {history[-1]['description']}")
        lines += _table(history[-1])
    return lines


def _table(example: dict[str, Any]) -> list[str]:
    """The heaviest point, then the wrong ones, if there is no room for all."""
    wrong, masses = set(example.get("wrong", ())), list(map(Fraction, example["mass"]))
    heaviest = masses.index(max(masses))
    chosen = sorted(range(len(masses)), key=lambda i: (i != heaviest, i not in wrong, -masses[i]))[
        :_POINTS_SHOWN
    ]
    noisy = not set(example["p_one"]) <= {"0", "1"}
    rows = [("point", "mass", "P(1)" if noisy else "label", "")]
    for i in sorted(chosen, key=lambda i: example["points"][i]):
        said = example["predictions"][i] if i in wrong else ""
        remark = "no answer" if said is None else f"wrong: said {said}" if i in wrong else ""
        rows.append((_point_text(example["points"][i]), example["mass"][i], example["p_one"][i], remark))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if hidden := len(masses) - len(chosen):
        also_wrong = len(wrong - set(chosen))
        lines.append(f"  and {hidden} more points" + f", {also_wrong} of them wrong" * bool(also_wrong))
    return lines


def _point_text(point: Any) -> str:
    if not isinstance(point, list):
        return repr(point)
    return repr(point[0]) if len(point) == 1 else f"({', '.join(map(repr, point))})"


def _replay_command(bench: Bench, path: Path) -> str | None:
    subject, spec = bench.subject, bench.spec
    if not subject.reference or not spec.name:
        return None
    words = ["pacproof", "test", subject.reference, "--spec", spec.name, "--replay", str(path)]
    command = shlex.join(word.removeprefix(os.getcwd() + os.sep) for word in words)
    if subject.reference.startswith("exec:") and subject.folder != Path.cwd():
        absolute = [*words[:4], os.path.abspath(spec.name), "--replay", str(path.resolve())]
        return f"(cd {shlex.quote(str(subject.folder))} && {shlex.join(absolute)})"
    return command
