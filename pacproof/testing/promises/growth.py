"""Agarwal's Definition 2.5, as evidence: how draws and time grow. No finite run proves a polynomial bound."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pacproof.classes import Instance
from pacproof.runtime.errors import InputError
from pacproof.testing.engine.bench import Bench, Case
from pacproof.testing.engine.generation import generate
from pacproof.testing.promises.strategies import instances
from pacproof.testing.spec import Spec

_GENERATED, _INSTANCES, _RUNS = 120, 4, 3


@dataclass(frozen=True)
class Growth:
    """Mean draws and seconds a run at some values of one parameter, and the powers that fit them best."""

    parameter: str
    values: list[float]
    draws: list[float]
    seconds: list[float]
    draws_power: float
    seconds_power: float


def measure_growth(bench: Bench) -> list[Growth]:
    spec = replace(bench.spec, require=())
    drawn = sorted(generate(instances(spec), _GENERATED, bench.new_seed()), key=len, reverse=True)
    by_dimension, by_size = defaultdict(list), defaultdict(list)
    for instance in drawn:
        by_dimension[instance.dimension].append(instance)
        by_size[spec.concepts.size(instance.target)].append(instance)
    settings = {
        "1/eps": _harder(spec, "eps", 2, drawn),
        "1/delta": _harder(spec, "delta", 8, drawn),
        "n": ((n, spec, by_dimension[n]) for n in sorted(by_dimension)),
        "target size": ((s, spec, by_size[s]) for s in sorted(filter(None, by_size))),
    }
    measured = {
        parameter: [(value, *cost) for value, at, group in series if (cost := _cost(bench, at, group))]
        for parameter, series in settings.items()
    }
    return [_fitted(parameter, rows) for parameter, rows in measured.items() if len(rows) > 1]


def _harder(
    spec: Spec, name: str, step: int, drawn: list[Instance]
) -> Iterator[tuple[float, Spec, list[Instance]]]:
    for power in range(4):
        value = getattr(spec, name) / step**power
        try:
            harder = replace(spec, **{name: value})
            for instance in drawn[:_INSTANCES]:
                harder.sample_size(instance)
        except InputError:
            return  # past the limits on eps, delta or draws
        yield float(1 / value), harder, drawn


def _cost(bench: Bench, spec: Spec, group: Sequence[Instance]) -> tuple[float, float] | None:
    first, *others = group[:_INSTANCES]
    report = bench.attempt(Case(first, tuple(others)), bench.new_seed(), _RUNS, spec)
    runs = sum(tally.runs for tally in report.tallies)
    if report.fault or report.cut is not None:
        return None
    return sum(tally.draws for tally in report.tallies) / runs, report.learner_seconds / runs


def _fitted(parameter: str, rows: list[tuple[float, float, float]]) -> Growth:
    values, draws, seconds = map(list, zip(*rows, strict=True))
    powers = np.polyfit(np.log(values), np.log(np.maximum([draws, seconds], 1e-9)).T, 1)[0]
    return Growth(parameter, values, draws, seconds, *(round(float(power), 2) + 0.0 for power in powers))
