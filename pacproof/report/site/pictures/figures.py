"""Which pictures a check's details make."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.finite.dimension.search import Dimension
from pacproof.learners.universal.experiment import Measurement
from pacproof.learners.universal.spec_checks import SlowInputs
from pacproof.report.site.pictures.charts import Scale, line_chart, with_key, x_axis
from pacproof.report.site.pictures.learners import failure, failure_rates
from pacproof.report.site.pictures.shattering import shattered_set
from pacproof.report.site.pictures.svg import LEARNERS, SHATTERING, UNIVERSAL, Figure, box, fluid, share, text
from pacproof.results import Result
from pacproof.teaching.demonstration import small_schedule
from pacproof.teaching.outline import Entry
from pacproof.testing.outcome import Outcome, Rate
from pacproof.testing.promises.learning.exhibit import LabelledPoints


def figures(result: Result) -> Iterator[Figure]:
    if known := result.detail(Dimension):
        yield from filter(None, [shattered_set(known)])
        if len(known.growth) > 1:
            yield _growth(known)
    if test := result.detail(Outcome):
        if test.counterexample and isinstance(test.counterexample.exhibit, LabelledPoints):
            yield failure(test.learner, test.counterexample.exhibit)
        if rates := [(rate.label, rate) for rate in test.rates if rate.allowed == test.delta]:
            yield failure_rates(f"{result.id}: failure rates against δ", rates, test.delta)
    if experiment := result.detail(SlowInputs):
        yield schedule()
        yield _slow_inputs(experiment.measurements)


def hardest_rates(entries: Sequence[Entry]) -> Iterator[Figure]:
    """Every tested learner on its hardest instance: one picture for each delta."""
    by_delta: dict[float, list[tuple[str, Rate]]] = {}
    for entry in entries:
        test = None if entry.result is None else entry.result.detail(Outcome)
        if test and test.rates and test.rates[0].allowed == test.delta:
            by_delta.setdefault(test.delta, []).append((entry.name, test.rates[0]))
    for delta, rates in by_delta.items():
        title = f"Each learner on its hardest distribution, at δ = {delta:g}"
        yield replace(failure_rates(title, rates, delta), topic=LEARNERS)


def _growth(known: Dimension) -> Figure:
    sizes = [row.m for row in known.growth]
    lines = {
        "all labelings": [2.0**m for m in sizes],
        "Sauer's bound": [float(row.sauer) for row in known.growth],
        "the class": [float(row.labelings) for row in known.growth],
    }
    caption = "The class gives every labeling up to its VC dimension"
    caption += ", and then falls behind." if sizes[-1] > known.lower else "."
    caption += "" if all(row.exact for row in known.growth) else " Some of its counts are only lower bounds."
    chart = with_key(line_chart(sizes, lines, "points", "labelings"), lines)
    return Figure(f"{known.title}: the growth function", chart, caption, SHATTERING)


def _slow_inputs(rows: Sequence[Measurement]) -> Figure:
    lines = {
        "dovetailing": [row.dovetailing_samples for row in rows],
        "with an oracle": [row.oracle_samples for row in rows],
    }
    chart = line_chart([row.length for row in rows], lines, "input length", "samples drawn", x_bends=True)
    caption = (
        "The target is the same throughout, and is slow on long inputs. While it runs, dovetailing "
        "starts later programs, which ask for more samples. With a halting oracle, the learner simply waits, "
        f"and draws at most m(i*) = {rows[0].bound}."
    )
    title = "Theorem 5's experiment: the distribution sets the sample size"
    return Figure(title, with_key(chart, lines), caption, UNIVERSAL)


def schedule() -> Figure:
    steps, marks = small_schedule(), {"passed": "✓", "failed": "✗", "finished": "★"}
    names, last = {step.index: step.program for step in steps}, steps[-1].round
    x, row = Scale(0.5, last + 0.5, 0, 100), 100 / len(names)
    parts = [
        text(0, share(row * (i - 0.5)), name, "tick end", dx="-0.4em", dy="0.35em")
        for i, name in names.items()
    ]
    for step in steps:
        left, top = x(step.round - 0.46), row * (step.index - 0.94)
        parts.append(box(share(left), share(top), share(92 / last), share(0.88 * row), f"turn {step.state}"))
        middle = share(x(step.round)), share(row * (step.index - 0.5))
        parts.append(text(*middle, marks.get(step.state, ""), "middle", dy="0.35em"))
    title = "The dovetailing schedule"
    caption = (
        "Six programs try to fit parity. Each round starts one more, and gives every live one a step. "
        "A program gets a sample right (✓), gets one wrong and is dropped (✗), or is still computing (grey). "
        "The one that never halts holds up none of the others, and the first to get its own "
        "m(i) samples right wins (★)."
    )
    room = 0.6 + 0.55 * max(map(len, names.values()))
    return Figure(
        title, fluid(title, [*parts, *x_axis(x, "round")], room, 0.2, len(names)), caption, UNIVERSAL
    )
