"""Asking a hypothesis for labels. Where it raises, hangs or says None, it has no answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pacproof.classes.instance import Instance
from pacproof.learners import Array, Predictor
from pacproof.testing.engine.clock import Clock
from pacproof.testing.engine.faults import Expired, Violation, described

NO_ANSWER = 2
_MOST_STALLS = 3


@dataclass(frozen=True)
class Answers:
    labels: Array
    silence: str = ""  # why a point has no answer
    stalled: bool = False  # whether finding that out meant waiting
    unsettled: bool = False  # whether the points left unasked could have made the run a failure


class Questioner:
    def __init__(self, clock: Clock, fit_seconds: float, failing: int) -> None:
        """`failing` is the weight of wrong points at which a run has failed."""
        self._clock, self._failing = clock, failing
        self._batch_seconds, self._point_seconds = fit_seconds / 4, fit_seconds / 10
        self._batches_hang = False

    def ask(self, predict: Predictor, instance: Instance, rng: np.random.Generator) -> Answers:
        if not self._batches_hang:
            order = rng.permutation(len(instance))  # so that no hypothesis gains from the points' order
            labels = np.empty(len(order), dtype=np.uint8)
            try:
                labels[order] = self.labels(predict, instance.points[order])
                return Answers(labels)
            except Expired:
                self._batches_hang = True
            except Exception as error:
                answers = self._one_by_one(predict, instance)
                if not answers.silence:
                    detail = f"its hypothesis raised {described(error)} on several points, but on none alone"
                    raise Violation("raises", detail) from None
                return answers
        return self._one_by_one(predict, instance)

    def labels(self, predict: Predictor, points: Array) -> Array:
        return checked(self._clock.call(self._batch_seconds, predict, points), len(points))

    def _one_by_one(self, predict: Predictor, instance: Instance) -> Answers:
        """Heaviest first. Once waiting is pointless or too long, the rest count in the learner's favour."""
        labels, silence, stalls, unasked = instance.likeliest, "", 0, instance.total
        for index in np.argsort(-instance.weights, kind="stable"):
            unasked -= instance.weights[index]
            try:
                output = self._clock.call(self._point_seconds, predict, instance.points[[index]])
                [labels[index]] = checked(output, 1)
            except Expired:
                labels[index], stalls = NO_ANSWER, stalls + 1
                silence = f"the hypothesis did not halt within {self._point_seconds:g} s"
                lacking = self._failing - instance.error(labels) * instance.total
                if lacking <= 0 or stalls == _MOST_STALLS:
                    return Answers(labels, silence, True, 0 < lacking <= unasked)
            except Exception as error:
                labels[index], silence = NO_ANSWER, silence or f"the hypothesis raised {described(error)}"
        return Answers(labels, silence, stalls > 0)


def checked(output: Any, count: int) -> Array:
    """One of 0, 1 and NO_ANSWER for each point."""
    try:
        labels = np.asanyarray(output)
    except ValueError:
        raise Violation("shape", f"its hypothesis gave a ragged shape for {count} points") from None
    if labels.shape != (count,):
        got = f"shape {labels.shape}" if labels.ndim else f"a single {type(output).__name__}"
        raise Violation("shape", f"its hypothesis gave {got} for {count} points, and not shape ({count},)")
    if type(labels) is np.ndarray and labels.dtype.kind in "bu" and labels.max() <= 1:
        return labels
    values, silent = np.asarray(labels), np.ma.getmaskarray(labels)
    if values.dtype == object:
        silent = silent | np.array([value is None for value in values])
    valid = (values == 0) | (values == 1) | silent
    if not valid.all():
        raise Violation(
            "labels", f"its hypothesis gave the label {values[~valid].tolist()[0]!r}; labels are 0 and 1"
        )
    return np.where(silent, NO_ANSWER, values == 1).astype(np.uint8)
