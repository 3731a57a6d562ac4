"""One run of a learner on an instance."""

import copy
import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from pacproof.classes.instance import Instance, Sampler
from pacproof.learners import Array, Predictor
from pacproof.runtime.supervisor import OverLimit, Stopwatch
from pacproof.testing.adapters.estimators import predictor_of
from pacproof.testing.faults import Violation, described, hang, raised
from pacproof.testing.promise import Code, Run, Trial, seed_globals
from pacproof.testing.promises.draws import Allowance
from pacproof.testing.promises.learning.answers import NO_ANSWER, Answers, Evaluator
from pacproof.testing.promises.learning.oracle import Oracle
from pacproof.testing.promises.learning.space import Space

_GRID_SIDE, _GRID_BORDER = 48, 0.12


@dataclass(frozen=True)
class Rules:
    space: Space
    delta: float
    guarantee: bool
    require: Collection[str]
    pointwise: bool
    illustrate: bool  # also ask a failed run's hypothesis about a grid of points
    fit_seconds: float
    max_draws: int


@dataclass(frozen=True)
class Grid:
    """A hypothesis at the centres of a grid: `labels[j][i]` at `(x[i], y[j])`, or None for no answer."""

    x: list[float]
    y: list[float]
    labels: list[list[int | None]]


@dataclass(slots=True, kw_only=True)
class FailedRun(Run):
    answers: Answers
    sampled: Array
    grid: Grid | None


class Runner:
    """Runs one trial again and again. A fault ends a run with `Violation`."""

    def __init__(self, learn: Code, trial: Trial[Instance], rules: Rules, stopwatch: Stopwatch) -> None:
        self._learn, self._size, self._rules, self._stopwatch = learn, trial.size, rules, stopwatch
        self._instance = instance = trial.instance
        self._concepts, self._domain = rules.space.concepts, rules.space.domain
        self._rng = np.random.default_rng(trial.seed)
        self._sampler = Sampler(instance)
        self._likeliest, self._rows = instance.likeliest, np.arange(len(instance))
        # The weight that each answer gets wrong at each point: 0, 1, or none.
        self._costs = np.column_stack([instance.ones, instance.weights - instance.ones, instance.weights])
        self._failing = math.ceil(rules.space.eps * instance.total)  # an error of exactly eps is a failure
        self._evaluator = Evaluator(
            stopwatch, rules.fit_seconds, self._failing, self._domain, rules.pointwise
        )

    def __call__(self) -> Run:
        require = self._rules.require
        twin = copy.deepcopy(self._rng) if "deterministic" in require else None
        predict, oracle = self._fit(self._rng)
        answers = self._evaluator.ask(predict, self._instance, self._rng)
        misfit = oracle.contradicted(answers.labels)
        if "consistent" in require and misfit.any() and not answers.stalled:
            point = self._instance.points[misfit.argmax()].tolist()
            raise Violation("inconsistent", f"its hypothesis is wrong on {point!r}, which was in its sample")
        if twin is not None:
            self._require_the_same(answers, twin)
        if "proper" in require and not answers.stalled:
            self._require_proper(predict, answers)
        excess = int(self._costs[self._rows, answers.labels].sum()) - self._instance.best
        run = Run(0.0)
        if excess >= self._failing and self._rules.guarantee:
            silence = f"no answer: {answers.silence}" if answers.silence else ""
            run = FailedRun(
                1.0, detail=silence, answers=answers, sampled=oracle.sampled, grid=self._grid(predict)
            )
        if excess > 0:
            run.blame, run.closeness = (
                answers.labels != self._likeliest,
                min(1.0, excess / self._failing) ** 2,
            )
        run.draws, run.misfit = oracle.drawn, bool(misfit.any())
        # A switch that could not be judged for want of answers is not passed.
        run.stalled, run.unsettled = answers.stalled, answers.unsettled or (answers.stalled and bool(require))
        return run

    def _fit(self, rng: np.random.Generator) -> tuple[Predictor, Oracle]:
        rules, batch = self._rules, self._size
        seed_globals(rng)
        oracle = Oracle(
            self._instance, self._sampler, rng, Allowance(rules.max_draws), self._domain, self._target
        )
        arguments: tuple[Any, ...] = (
            (oracle, float(rules.space.eps), rules.delta) if batch is None else oracle.draw(batch)
        )
        originals = copy.deepcopy(arguments) if batch and "input-unchanged" in rules.require else ()
        try:
            hypothesis = self._stopwatch.call(rules.fit_seconds, self._learn, *arguments)
        except OverLimit as error:
            raise hang(rules.fit_seconds, error) from None
        except Exception as error:
            raise raised(error) from None
        if not all(map(np.array_equal, originals, arguments)):
            raise Violation("changes-input", "it changed the arrays that it was given")
        if (predict := predictor_of(hypothesis)) is None:
            raise Violation(
                "shape", f"it returned {type(hypothesis).__name__}, and not a function predict(X)"
            )
        return predict, oracle

    def _target(self, points: Array) -> Array:
        if self._instance.target is None:
            raise ValueError("data with its own labels has no target to query")
        return self._concepts.labels(self._instance.target, points)

    def _require_the_same(self, answers: Answers, twin: np.random.Generator) -> None:
        again = self._evaluator.ask(self._fit(twin)[0], self._instance, twin)
        if (differ := again.labels != answers.labels).any() and not (again.stalled or answers.stalled):
            point = self._instance.points[differ.argmax()].tolist()
            raise Violation(
                "nondeterministic", f"two runs with one sample and one seed disagree on {point!r}"
            )

    def _require_proper(self, predict: Predictor, answers: Answers) -> None:
        points, target, concepts = self._instance.points, self._instance.target, self._concepts
        probes = (
            points[:0]
            if target is None
            else self._rules.space.snapped(concepts.nearby(target, points, self._rng))
        )
        try:
            labels = np.append(
                answers.labels, self._evaluator.labels(predict, probes.copy()) if len(probes) else []
            )
        except OverLimit as error:
            raise hang(self._rules.fit_seconds / 4, error) from None
        except Exception as error:
            raise Violation("improper", f"its hypothesis is improper: it gave {described(error)}") from None
        if NO_ANSWER in labels or not concepts.realizes(
            np.concatenate([points, probes]), labels.astype(np.uint8)
        ):
            raise Violation(
                "improper", f"its hypothesis is improper: none of the {concepts.name} labels as it does"
            )

    def _grid(self, predict: Predictor) -> Grid | None:
        points = self._instance.points
        if not self._rules.illustrate:
            return None
        border = _GRID_BORDER * np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
        x, y = np.linspace(points.min(axis=0) - border, points.max(axis=0) + border, _GRID_SIDE).T
        try:
            labels = self._evaluator.labels(predict, np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2))
        except (Exception, OverLimit, Violation):
            return None  # it promised nothing about these points
        return Grid(x.tolist(), y.tolist(), [predictions(row) for row in labels.reshape(len(y), len(x))])


def predictions(labels: Array) -> list[int | None]:
    return [None if label == NO_ANSWER else label for label in labels.tolist()]
