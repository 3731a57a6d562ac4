"""Which pictures a check's data makes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pacproof.learners.universal.experiment import Step
from pacproof.report.site.charts import WIDTH, Scale, line_chart, x_axis
from pacproof.report.site.learners import failure, failure_rates
from pacproof.report.site.shattering import shattered_set
from pacproof.report.site.svg import LEARNERS, SHATTERING, UNIVERSAL, Figure, box, picture, text
from pacproof.results import Result
from pacproof.teaching.outline import Entry

_ROW, _THREADS = 19, 16


def figures(result: Result) -> Iterator[Figure]:
    data = result.data
    if "labelings" in data:
        yield from filter(None, [shattered_set(data)])
        if len(data["growth"]) > 1:
            yield _growth(data)
    if "rates" in data:
        if data["counterexample"]:
            yield failure(data)
        if rates := [(rate["label"], rate) for rate in data["rates"]]:
            yield failure_rates(f"{result.id}: failure rates against δ", rates, data["delta"])
    if data.get("measurements"):
        yield _slow_inputs(data["measurements"])


def hardest_rates(entries: Sequence[Entry]) -> Iterator[Figure]:
    """Every tested learner on its hardest instance: one picture for each delta."""
    by_delta: dict[float, list[tuple[str, Mapping[str, Any]]]] = {}
    for entry in entries:
        if entry.result is not None and entry.result.data.get("rates"):
            data = entry.result.data
            by_delta.setdefault(data["delta"], []).append((entry.name, data["rates"][0]))
    for delta, rates in by_delta.items():
        yield replace(
            failure_rates(f"Each learner on its hardest distribution, at δ = {delta:g}", rates, delta),
            topic=LEARNERS,
        )


def _growth(data: Mapping[str, Any]) -> Figure:
    rows = [row for row in data["growth"] if row["sauer"] is not None]
    sizes = [row["m"] for row in rows]
    lines = {
        "all labelings": [2.0**m for m in sizes],
        "Sauer's bound": [float(row["sauer"]) for row in rows],
        "the class": [float(row["labelings"]) for row in rows],
    }
    caption = "The class gives every labeling up to its VC dimension, and then falls behind."
    caption += "" if all(row["exact"] for row in rows) else " Some of its counts are only lower bounds."
    return Figure(
        f"{data['class']}: the growth function",
        line_chart(sizes, lines, "points", "labelings"),
        caption,
        SHATTERING,
    )


def _slow_inputs(rows: Sequence[Mapping[str, Any]]) -> Figure:
    lines = {
        "dovetailing": [row["dovetailing_samples"] for row in rows],
        "with an oracle": [row["oracle_samples"] for row in rows],
    }
    chart = line_chart([row["length"] for row in rows], lines, "input length", "samples drawn", x_bends=True)
    caption = (
        "The target is the same throughout, and is slow on long inputs. While it runs, dovetailing "
        "starts later programs, which ask for more samples. With a halting oracle, the learner simply waits, "
        f"and draws at most m(i*) = {rows[0]['bound']}."
    )
    return Figure("Theorem 5's experiment: the distribution sets the sample size", chart, caption, UNIVERSAL)


def schedule(steps: Sequence[Step]) -> Figure:
    steps = [step for step in steps if step.index <= _THREADS]
    last, threads = max(step.round for step in steps), max(step.index for step in steps)
    x = Scale(0.5, last + 0.5, 44, WIDTH - 4)
    width = x(2) - x(1) - 2
    parts = [text(34, _ROW * i - 4, f"h{i}", "tick end") for i in range(1, threads + 1)]
    marks = {"passed": "✓", "failed": "✗", "finished": "★"}
    for step in steps:
        state, top = step.state.name.lower(), _ROW * (step.index - 1) + 2
        parts.append(box(x(step.round) - width / 2, top, width, _ROW - 2, f"turn {state}"))
        if state in marks:
            parts.append(text(x(step.round), top + 12, marks[state], "small middle"))
    parts += x_axis(x, _ROW * threads + 6, "round")
    title = "The dovetailing schedule"
    caption = (
        f"The first {threads} programs, learning parity. Each round starts one more program, and gives every "
        "live one a step. A program gets a sample right (✓), or gets one wrong and is dropped (✗), or is "
        "still computing. One that never halts holds up none of the others."
    )
    return Figure(title, picture(WIDTH, _ROW * threads + 50, title, parts), caption, UNIVERSAL)
