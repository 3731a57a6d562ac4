"""Asking a hypothesis for labels. Where it raises, hangs or says None, it has no answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pacproof.classes.instance import Instance
from pacproof.learners import Array, Predictor
from pacproof.runtime.supervisor import OverLimit, Stopwatch
from pacproof.testing.domain import Domain
from pacproof.testing.faults import Violation, described, raised

NO_ANSWER = 2
_MOST_STALLS = 3


@dataclass(frozen=True)
class Answers:
    labels: Array
    silence: str = ""  # why a point has no answer
    stalled: bool = False  # whether finding that out meant waiting
    unsettled: bool = False  # whether the points left unasked could have made the run a failure


class Evaluator:
    def __init__(
        self, stopwatch: Stopwatch, fit_seconds: float, failing: int, domain: Domain, pointwise: bool
    ) -> None:
        """`failing` is the weight of wrong points at which a run has failed."""
        self._stopwatch, self._failing, self._domain, self._pointwise = stopwatch, failing, domain, pointwise
        self._batch_seconds, self._point_seconds = fit_seconds / 4, fit_seconds / 10
        self._batches_hang = False

    def ask(self, predict: Predictor, instance: Instance, rng: np.random.Generator) -> Answers:
        if not self._batches_hang:
            order = rng.permutation(len(instance))  # so that no hypothesis gains from the points' order
            labels = np.empty(len(order), dtype=np.uint8)
            try:
                labels[order] = self.labels(predict, instance.points[order])
                return Answers(labels)
            except OverLimit:
                self._batches_hang = True
            except MemoryError as error:
                raise raised(error) from None
            except Violation as violation:
                if violation.fault.cause == "shape":
                    self._require_this_convention(predict, instance, violation.fault.detail)
                raise
            except Exception as error:
                self._require_this_convention(predict, instance, f"its hypothesis raised {described(error)}")
                answers = self._one_by_one(predict, instance)
                if not answers.silence:
                    detail = f"its hypothesis raised {described(error)} on several points, but on none alone"
                    raise Violation("raises", detail) from None
                return answers
        return self._one_by_one(predict, instance)

    def labels(self, predict: Predictor, points: Array, seconds: float | None = None) -> Array:
        def each(points: Array) -> list[Any]:
            return [predict(point) for point in points]

        given = self._domain.passed(points)
        output = self._stopwatch.call(
            seconds or self._batch_seconds, each if self._pointwise else predict, given
        )
        return checked(output, len(points), self._domain.labels)

    def _require_this_convention(self, predict: Predictor, instance: Instance, detail: str) -> None:
        """A hypothesis that fails when it is called one way, and answers the other way, is misread."""
        point = self._domain.passed(instance.points[[0]])
        try:
            output = self._stopwatch.call(
                self._point_seconds, predict, point if self._pointwise else point[0]
            )
            answers = np.shape(output) == ((1,) if self._pointwise else ()) and output is not None
        except (Exception, OverLimit, Violation):
            return
        if answers:
            raise Violation("shape", detail, pointwise=not self._pointwise)

    def _one_by_one(self, predict: Predictor, instance: Instance) -> Answers:
        """Heaviest first. Once waiting is pointless or too long, the rest count in the learner's favour."""
        labels, silence, stalls, unasked = instance.likeliest, "", 0, instance.total
        for index in np.argsort(-instance.weights, kind="stable"):
            unasked -= instance.weights[index]
            try:
                [labels[index]] = self.labels(predict, instance.points[[index]], self._point_seconds)
            except OverLimit:
                labels[index], stalls = NO_ANSWER, stalls + 1
                silence = f"the hypothesis did not halt within {self._point_seconds:g} s of CPU time"
                lacking = self._failing - instance.error(labels) * instance.total
                if lacking <= 0 or stalls == _MOST_STALLS:
                    return Answers(labels, silence, True, 0 < lacking <= unasked)
            except Exception as error:
                labels[index], silence = NO_ANSWER, silence or f"the hypothesis raised {described(error)}"
        return Answers(labels, silence, stalls > 0)


def checked(output: Any, count: int, names: tuple[int, int]) -> Array:
    """One of 0, 1 and NO_ANSWER for each point, where the code calls the labels `names`."""
    try:
        labels = np.asanyarray(output)
    except ValueError:
        raise Violation("shape", f"its hypothesis gave a ragged shape for {count} points") from None
    if labels.shape != (count,):
        got = f"shape {labels.shape}" if labels.ndim else f"a single {type(output).__name__}"
        raise Violation("shape", f"its hypothesis gave {got} for {count} points, and not shape ({count},)")
    if type(labels) is np.ndarray and labels.dtype.kind == "b":
        return labels.view(np.uint8)
    values, silent = np.asarray(labels), np.ma.getmaskarray(labels)
    if values.dtype == object:
        silent = silent | np.array([value is None for value in values])
    positive = values == names[1]
    valid = (values == names[0]) | positive | silent
    if not valid.all():
        label = values[~valid].tolist()[0]
        hint = "; for -1 and +1, set labels = [-1, 1]" if label == -1 and names == (0, 1) else ""
        raise Violation(
            "labels", f"its hypothesis gave the label {label!r}; labels are {names[0]} and {names[1]}{hint}"
        )
    return np.where(silent, NO_ANSWER, positive).astype(np.uint8)
