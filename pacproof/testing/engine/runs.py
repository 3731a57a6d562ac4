"""One run of a learner on an instance, and the tally of many."""

import copy
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from pacproof.classes.instance import Instance, Sampler
from pacproof.learners import Array, Predictor
from pacproof.testing.adapters.subject import Parcel
from pacproof.testing.engine.clock import Clock
from pacproof.testing.engine.faults import Expired, Violation, described, place_of
from pacproof.testing.promises.answers import NO_ANSWER, Answers, Questioner
from pacproof.testing.promises.oracle import Oracle


@dataclass(frozen=True)
class Rules:
    """The part of a spec that a worker needs. `proper` holds the class, if hypotheses must be in it."""

    eps: Fraction
    delta: float
    guarantee: bool
    require: frozenset[str]
    fit_seconds: float
    max_draws: int
    proper: Parcel | None


@dataclass(frozen=True)
class Trial:
    """An instance, a seed for its runs, and a sample size, which is None for an adaptive learner."""

    instance: Instance
    samples: int | None
    seed: int


@dataclass
class Tally:
    """Sums over runs, of a size that does not grow with their number."""

    blame: Array  # for each point, the runs that got it wrong
    runs: int = 0
    failures: int = 0
    closeness: float = 0.0  # sum of (error / eps)^2, each at most 1
    misfits: int = 0  # runs whose hypothesis contradicted its own sample
    unsettled: int = 0  # runs whose hypothesis hung on too many points to wait for
    draws: int = 0
    failed: Answers | None = None  # the hypothesis of the first failed run

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: getattr(self, name) + value for name, value in vars(other).items() if name != "failed"}
        return Tally(**sums, failed=self.failed or other.failed)

    @staticmethod
    def empty(instance: Instance) -> "Tally":
        return Tally(np.zeros(len(instance), dtype=np.int64))

    @property
    def rate(self) -> float:
        return self.failures / self.runs if self.runs else 0.0


class Runner:
    """Runs one trial again and again. A fault ends a run with `Violation`."""

    def __init__(self, learn: Callable[..., Any], trial: Trial, rules: Rules, clock: Clock) -> None:
        self._learn, self._trial, self._rules, self._clock = learn, trial, rules, clock
        self._instance = instance = trial.instance
        self._rng = np.random.default_rng(trial.seed)
        self._sampler = Sampler(instance)
        self._likeliest, self._rows = instance.likeliest, np.arange(len(instance))
        # The weight that each answer gets wrong at each point: 0, 1, or none.
        self._costs = np.column_stack([instance.ones, instance.weights - instance.ones, instance.weights])
        self._failing = math.ceil(rules.eps * instance.total)  # an error of exactly eps is a failure
        self._questioner = Questioner(clock, rules.fit_seconds, self._failing)
        self.tally = Tally.empty(instance)

    def run(self) -> Answers:
        twin = copy.deepcopy(self._rng) if "deterministic" in self._rules.require else None
        try:
            predict, oracle = self._fit(self._rng)
            answers = self._questioner.ask(predict, self._instance, self._rng)
            misfit = oracle.contradicted(answers.labels)
            if "consistent" in self._rules.require and misfit.any():
                point = self._instance.points[misfit.argmax()].tolist()
                raise Violation(
                    "inconsistent", f"its hypothesis is wrong on {point!r}, which was in its sample"
                )
            if twin is not None:
                self._require_the_same(answers, twin)
            if self._rules.proper is not None:
                self._require_proper(predict, answers, self._rules.proper.opened())
        except SystemExit as error:
            raise Violation("exits", f"it exits the process: {described(error)}") from None
        except KeyboardInterrupt as error:
            raise Violation("raises", f"it raised {described(error)}") from None
        self._count(answers, oracle.drawn, bool(misfit.any()))
        return answers

    def _fit(self, rng: np.random.Generator) -> tuple[Predictor, Oracle]:
        rules = self._rules
        for_numpy, for_python = rng.integers(2**32, size=2).tolist()
        np.random.seed(for_numpy)
        random.seed(for_python)
        oracle = Oracle(self._instance.points, self._sampler, rng, rules.max_draws)
        batch = self._trial.samples
        arguments: tuple[Any, ...] = (
            (oracle, float(rules.eps), rules.delta) if batch is None else oracle.draw(batch)
        )
        originals = copy.deepcopy(arguments) if batch and "input-unchanged" in rules.require else ()
        try:
            predict = self._clock.call(rules.fit_seconds, self._learn, *arguments)
        except Expired as error:
            late = f"did not halt within {rules.fit_seconds:g} s{place_of(error)}"
            if oracle.kept_drawing(rules.fit_seconds / 4):
                raise Violation(
                    "draws", f"it draws without end: it {late}, and drew {oracle.drawn:,}"
                ) from None
            raise Violation("hangs", f"it hangs: it {late}") from None
        except Exception as error:
            raise Violation("raises", f"it raised {described(error)}") from None
        if not all(map(np.array_equal, originals, arguments)):
            raise Violation("changes-input", "it changed the arrays that it was given")
        if not callable(predict) and not callable(predict := getattr(predict, "predict", predict)):
            raise Violation("shape", f"it returned {type(predict).__name__}, and not a function predict(X)")
        return predict, oracle

    def _require_the_same(self, answers: Answers, twin: np.random.Generator) -> None:
        again = self._questioner.ask(self._fit(twin)[0], self._instance, twin)
        if (differ := again.labels != answers.labels).any():
            point = self._instance.points[differ.argmax()].tolist()
            raise Violation(
                "nondeterministic", f"two runs with one sample and one seed disagree on {point!r}"
            )

    def _require_proper(self, predict: Predictor, answers: Answers, concepts: Any) -> None:
        points = self._instance.points
        probes = concepts.nearby(self._instance.target, points, self._rng)
        try:
            labels = np.append(
                answers.labels, self._questioner.labels(predict, probes.copy()) if len(probes) else []
            )
        except (Exception, Expired) as error:
            raise Violation("improper", f"its hypothesis is improper: it gave {described(error)}") from None
        if NO_ANSWER in labels or not concepts.realizes(
            np.concatenate([points, probes]), labels.astype(np.uint8)
        ):
            raise Violation(
                "improper", f"its hypothesis is improper: none of the {concepts.name} labels as it does"
            )

    def _count(self, answers: Answers, draws: int, misfit: bool) -> None:
        tally = self.tally
        excess = int(self._costs[self._rows, answers.labels].sum()) - self._instance.best
        tally.runs += 1
        tally.draws += draws
        tally.misfits += misfit
        tally.unsettled += answers.unsettled
        if excess > 0:
            tally.blame += answers.labels != self._likeliest
            tally.closeness += min(1.0, excess / self._failing) ** 2
        if excess >= self._failing and self._rules.guarantee:
            tally.failures += 1
            tally.failed = tally.failed or answers
