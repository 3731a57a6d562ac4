"""Agarwal's Definition 2.5, as evidence: how draws and time grow. No finite run proves a polynomial bound."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pacproof.classes import Instance
from pacproof.runtime.errors import InputError
from pacproof.testing.engine.harness import Case, Harness
from pacproof.testing.outcome import Growth
from pacproof.testing.spec import Spec

_GENERATED, _INSTANCES, _RUNS = 120, 4, 3


def measure_growth(harness: Harness, spec: Spec) -> list[Growth]:
    assert spec.concepts is not None
    drawn = sorted((one.value for one in harness.draw(_GENERATED)), key=len, reverse=True)
    by_dimension, by_size = defaultdict(list), defaultdict(list)
    for instance in drawn:
        by_dimension[instance.dimension].append(instance)
        by_size[None if instance.target is None else spec.concepts.size(instance.target)].append(instance)
    spec, sizes = replace(spec, require=()), set(harness.sizes)
    settings = {
        "1/eps": _harder(spec, "eps", 2, drawn),
        "1/delta": _harder(spec, "delta", 8, drawn),
        "n": ((n, spec, by_dimension[n]) for n in sorted(by_dimension)),
        "target size": ((s, spec, by_size[s]) for s in sorted(filter(None, by_size))),
    }
    measured = {
        parameter: [(value, *cost) for value, at, group in series if (cost := _cost(harness, at, group))]
        for parameter, series in settings.items()
    }
    harness.sizes = sizes  # the pass is about the spec's own eps and delta
    return [_fitted(parameter, rows) for parameter, rows in measured.items() if len(rows) > 1]


def _harder(
    spec: Spec, name: str, step: int, drawn: list[Instance]
) -> Iterator[tuple[float, Spec, list[Instance]]]:
    for power in range(4):
        value = getattr(spec, name) / step**power
        try:
            harder = replace(spec, **{name: value})
            for instance in drawn[:_INSTANCES]:
                harder.tested.size(instance)
        except InputError:
            return  # past the limits on eps, delta or draws
        yield float(1 / value), harder, drawn


def _cost(harness: Harness, spec: Spec, group: Sequence[Instance]) -> tuple[float, float] | None:
    first, *others = group[:_INSTANCES]
    report = harness.attempt(Case(first, tuple(others)), harness.new_seed(), _RUNS, spec.tested)
    runs = sum(tally.runs for tally in report.tallies)
    if report.fault or report.cut is not None:
        return None
    return sum(tally.draws for tally in report.tallies) / runs, report.code_seconds / runs


def _fitted(parameter: str, rows: list[tuple[float, float, float]]) -> Growth:
    values, draws, seconds = map(list, zip(*rows, strict=True))
    powers = np.polyfit(np.log(values), np.log(np.maximum([draws, seconds], 1e-9)).T, 1)[0]
    return Growth(parameter, values, draws, seconds, *(round(float(power), 2) + 0.0 for power in powers))
