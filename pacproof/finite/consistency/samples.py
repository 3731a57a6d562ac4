"""Running a learner normally on one sample."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from pacproof.finite.quantities.missing import Array
from pacproof.runtime.errors import InputError
from pacproof.runtime.user_code import load

Learner: TypeAlias = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Failure:
    """A sample that a concept of the class labels, and on which the real code goes wrong."""

    X: list[list[float]]
    y: list[int]
    cause: str


def loaded(learner: Learner | str) -> Learner:
    """The function itself, or the one that FILE.py:NAME or module:NAME names."""
    found = load(learner) if isinstance(learner, str) else learner
    if not callable(found):
        raise InputError(f"{learner} is not a function learn(X, y)")
    return found


def fault(learn: Learner, X: Array, y: Array) -> str | None:
    """What goes wrong when the learner's hypothesis labels its own sample, if anything."""
    try:
        predicted = np.asarray(learn(X.copy(), y.copy())(X.copy()))
        if predicted.shape != y.shape:
            return f"predict returns shape {predicted.shape} for {len(y)} points"
        labels = predicted.tolist()
        return (
            None if labels == y.tolist() else f"it predicts {[int(x) if x in (0, 1) else x for x in labels]}"
        )
    except (Exception, SystemExit) as error:
        return f"it raises {type(error).__name__}: {error}"


def failure_on(learn: Learner, X: Array, y: Array) -> Failure | None:
    cause = fault(learn, X, y)
    return None if cause is None else Failure(X.tolist(), y.tolist(), cause)
