"""Definition 1 as a promise: a run is lost if its hypothesis has error eps or more."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import msgspec
import numpy as np
from hypothesis.strategies import SearchStrategy

from pacproof.classes import ConceptClass, Instance
from pacproof.classes.base import Target
from pacproof.learners import Array
from pacproof.runtime.errors import InputError
from pacproof.runtime.supervisor import Stopwatch
from pacproof.testing.adapters import estimators
from pacproof.testing.adapters.program import Program
from pacproof.testing.promise import Code, Promise, Run, Trial, require_signature
from pacproof.testing.promises.learning.exhibit import Hypothesis, LabelledPoints
from pacproof.testing.promises.learning.mutation import Draft, crowded, focused, mutant
from pacproof.testing.promises.learning.runner import FailedRun, Rules, Runner, predictions
from pacproof.testing.promises.learning.sample_rule import SampleRule
from pacproof.testing.promises.learning.simplifying import smaller
from pacproof.testing.promises.learning.space import Space

_USUAL_POINTS, _LARGEST_CROWD = 2100, 40_000


class _Stored(msgspec.Struct):
    target: Target
    points: list[Any]
    weights: list[int]
    ones: list[int] | None = None  # only where labels are noisy


@dataclass(eq=False)
class Learning(Promise[Instance]):
    """`rule` gives a batch learner's sample size. An adaptive learner has none."""

    concepts: ConceptClass
    rule: SampleRule | None
    agnostic: bool = False
    require: Collection[str] = ()
    guarantee: bool = True
    pointwise: bool = False
    illustrate: bool = False

    settings = ("range", "resolution", "margin", "float32", "labels", "data")

    def __getstate__(self) -> dict[str, object]:
        """A worker is told each trial's size, and so needs no theorem."""
        return {**vars(self), "rule": self.rule and True}

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @property
    def space(self) -> Space:
        return Space(self.concepts, self.exact_eps, self.agnostic, self.domain)

    @property
    def name(self) -> str:
        return self.concepts.name

    @property
    def uses(self) -> tuple[str, ...]:
        return (self.rule.theorem.id,) if self.rule and self.rule.theorem else ()

    def terms(self, sizes: Sequence[int]) -> str:
        text = super().terms(sizes)
        if sizes and self.rule:
            text += f" and m = {sizes[0]}" + (f" to {sizes[-1]}" if len(sizes) > 1 else "")
            text += "" if self.rule.title.isdecimal() else f" ({self.rule.title})"
        switches = [switch for switch in self.require if switch != "efficient"]
        return text + (f"; also {', '.join(switches)}" if switches else "")

    def instances(self) -> SearchStrategy[Instance]:
        return self.space.instances()

    def allowed(self, instance: Instance) -> float:
        return self.delta if self.guarantee else 1.0

    def adapted(self, found: Any, name: str) -> Code:
        if isinstance(found, Program):
            return found.learn if self.rule else found.learn_adaptively
        if estimators.is_estimator(found):
            if not self.rule:
                raise InputError(f"{name} is an estimator, which takes a sample: it cannot be adaptive")
            return estimators.as_learner(found, self.domain.labels)
        if self.rule:
            require_signature(found, name, ("X", "y"), "for an oracle learner, add --adaptive")
        else:
            require_signature(
                found, name, ("oracle", "eps", "delta"), "for learn(X, y), leave out --adaptive"
            )
        learn: Code = found
        return learn

    def runner(self, code: Code, trial: Trial[Instance], stopwatch: Stopwatch) -> Callable[[], Run]:
        switches = self.guarantee, self.require, self.pointwise, self.illustrate
        return Runner(
            code, trial, Rules(self.space, self.delta, *switches, self.fit_seconds, self.max_draws), stopwatch
        )

    def size(self, instance: Instance) -> int | None:
        size = self.rule.size(instance) if self.rule else None
        if size and size > self.max_draws:
            raise InputError(f"the sample size {size} is above max_draws = {self.max_draws}; raise eps or it")
        return size

    def key(self, instance: Instance) -> bytes:
        # A learner that asks queries can tell two targets apart off the distribution's points.
        return instance.key + (b"" if self.rule else repr(instance.target).encode())

    def mutate(self, instance: Instance, blame: Array | None, rng: np.random.Generator) -> Instance | None:
        if self.domain.data:
            return None
        return mutant(self.space, instance, blame, rng) or instance

    def focused(self, instance: Instance, blame: Array | None) -> Instance:
        if blame is None or self.domain.data:
            return instance
        return focused(Draft.of(self.space, instance, blame), blame > 0, 0.5).finished() or instance

    def extras(self, turn: int, drawn: Sequence[Instance], rng: np.random.Generator) -> Iterator[Instance]:
        """Where a sample is large enough to cover any usual instance, a few that it cannot cover."""
        for model in () if self.domain.data else drawn[1 : 1 + len(drawn) // 40]:
            size = self.size(model) or 0
            if size > _USUAL_POINTS / 2 and (
                crowd := crowded(self.space, model, min(3 * size, _LARGEST_CROWD), rng)
            ):
                yield crowd

    def is_costly(self, instance: Instance) -> bool:
        return len(instance) > _USUAL_POINTS

    def simpler(self, instance: Instance) -> Iterator[Instance]:
        if self.domain.data:
            return
        if self.extreme(instance) and (plain := self.ordinary()):
            p_one = instance.ones / instance.weights if self.agnostic else None
            yield from filter(
                None, [plain.space.weighed(instance.target, instance.points, instance.weights, p_one)]
            )
        yield from filter(None, smaller(self.space, instance))

    def complexity(self, instance: Instance) -> tuple[float, ...]:
        """Points, features, the length in print, and uneven weights."""
        printed = len(json.dumps([instance.target, instance.points.tolist()]))
        return len(instance), instance.dimension, printed, instance.total

    def ordinary(self) -> Self | None:
        if not self.concepts.has_extreme_floats or self.domain.ordinary == self.domain:
            return None
        return self.configured(domain=self.domain.ordinary)

    def extreme(self, instance: Instance) -> str | None:
        return self.domain.setting_against(instance.points) if self.concepts.has_extreme_floats else None

    def describe(self, instance: Instance) -> str:
        return "the data's own labels" if instance.target is None else self.concepts.describe(instance.target)

    def accusation(self, instance: Instance, loss: float, runs: int) -> str:
        error = f"its {'excess ' * self.agnostic}error was at least eps = {self.eps:g}"
        return f"{error} in {loss:.0f} of {runs} fresh runs, against delta = {self.delta:g}"

    def exhibit(self, instance: Instance, run: Run | None = None) -> LabelledPoints:
        hypothesis = None
        if isinstance(run, FailedRun):
            labels = run.answers.labels
            wrong, sample = (
                np.flatnonzero(mask).tolist() for mask in (labels != instance.likeliest, run.sampled)
            )
            hypothesis = Hypothesis(instance.error(labels), predictions(labels), wrong, sample, run.grid)
        p_one = list(map(Fraction, instance.ones.tolist(), instance.weights.tolist()))
        described = self.describe(instance), self.size(instance), instance.target
        return LabelledPoints(
            *described, instance.points.tolist(), instance.masses, p_one, hypothesis, self.domain.labels
        )

    def stored(self, instance: Instance) -> object:
        ones = instance.ones.tolist() if self.agnostic else None
        return msgspec.to_builtins(
            _Stored(instance.target, instance.points.tolist(), instance.weights.tolist(), ones)
        )

    def restored(self, stored: object) -> Instance:
        """The class checks the points and gives the labels again."""
        saved = msgspec.convert(stored, _Stored)
        if saved.target is None and self.domain.data:
            return self.space.labelled(self.domain.data)
        ones = np.array(saved.ones) if self.agnostic and saved.ones else None
        instance = self.concepts.instance(saved.target, saved.points, saved.weights, ones)
        if not replace(self.space, domain=replace(self.domain, data=None)).holds(
            instance.target, instance.points
        ):
            raise ValueError("its points are outside the domain")
        return instance
