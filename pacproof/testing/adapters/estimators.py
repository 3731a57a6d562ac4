"""Objects in the style of scikit-learn or river, as learners."""

import ast
import copy
import inspect
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from pacproof.learners import Array, Predictor
from pacproof.runtime.errors import InputError, suggestion


def is_named(reference: str) -> bool:
    return reference.startswith(("sklearn:", "sklearn.")) and not reference.startswith("sklearn.py:")


def named(reference: str) -> Any:
    """`sklearn:SVC`, `sklearn.svm:SVC` or `sklearn.svm.SVC`, or with settings: `sklearn:SVC(C=10)`."""
    path, bracket, arguments = reference.partition("(")
    module, _, name = path.replace(":", ".").rpartition(".")
    try:
        from sklearn.utils import all_estimators
    except ImportError:
        raise InputError(f"{reference} needs scikit-learn: pip install 'pacproof[sklearn]'") from None
    try:
        known = dict(all_estimators("classifier")) if module == "sklearn" else vars(import_module(module))
        if name not in known:
            raise InputError(f"{module} has no classifier named {name}{suggestion(name, known)}")
        return known[name](**_settings(arguments)) if bracket else known[name]
    except InputError:
        raise
    except (ImportError, SyntaxError, TypeError, ValueError) as error:
        raise InputError(f"cannot make {reference}: {error}") from None


def _settings(arguments: str) -> dict[str, object]:
    call = ast.parse(f"f({arguments}", mode="eval").body
    if not isinstance(call, ast.Call) or call.args:
        raise ValueError("write its settings as name=value")
    return {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}


def is_estimator(thing: object) -> bool:
    return any(hasattr(thing, method) for method in ("fit", "learn_one", "partial_fit"))


def copier(estimator: Any) -> Callable[[], Any]:
    """Makes untrained copies of an estimator, or of such a class with its defaults."""
    try:
        template = estimator() if isinstance(estimator, type) else estimator
    except TypeError as error:
        raise InputError(f"cannot make {estimator.__name__}: {error}") from None
    if not any(hasattr(template, method) for method in ("predict", "predict_one")):
        raise InputError(f"{type(template).__name__} has no method `predict` or `predict_one`")
    if hasattr(template, "get_params"):
        return partial(import_module("sklearn.base").clone, template)
    return template.clone if hasattr(template, "clone") else partial(copy.deepcopy, template)


def as_learner(estimator: Any, labels: tuple[int, int]) -> Callable[[Array, Array], object]:
    """Trains a fresh copy with `fit`, or else with one pass of `learn_one` or `partial_fit`."""
    fresh = copier(estimator)

    def learn(X: Array, y: Array) -> object:
        # Most estimators refuse a sample with one label, and their users are expected to handle that.
        if y.min() == y.max():
            return lambda Z: np.full(len(Z), y[0])
        model = fresh()
        if hasattr(model, "fit"):
            model.fit(X, y)
        elif hasattr(model, "learn_one"):
            for x, label in zip(X, y.tolist(), strict=True):
                model.learn_one(as_mapping(x), label)
        else:
            _partial_fit(model, labels)(X, y)
        return model

    return learn


def predictor_of(hypothesis: Any) -> Predictor | None:
    if hasattr(hypothesis, "predict_one") and not hasattr(hypothesis, "predict"):
        return lambda Z: np.array([hypothesis.predict_one(as_mapping(x)) for x in Z])
    predict = getattr(hypothesis, "predict", hypothesis)
    return predict if callable(predict) else None


def as_mapping(x: Any) -> Any:
    """river's form of a point: its features by number. A string stays a string."""
    return dict(enumerate(x.tolist())) if x.ndim else x.item()


def _partial_fit(model: Any, labels: tuple[int, int]) -> Callable[[Array, Array], object]:
    wants_classes = "classes" in inspect.signature(model.partial_fit).parameters
    return (
        partial(model.partial_fit, classes=np.array(sorted(labels))) if wants_classes else model.partial_fit
    )


class Incremental:
    """An estimator with `learn_one` or `partial_fit`, as an online learner."""

    def __init__(self, model: Any, labels: tuple[int, int]) -> None:
        self._model, self._labels = model, labels
        self._partial_fit = None if hasattr(model, "learn_one") else _partial_fit(model, labels)
        self._trained = False

    def predict(self, x: Array) -> object:
        """scikit-learn refuses to predict before it has learnt, and river says None: both count as 0."""
        if self._partial_fit is None:
            answer = self._model.predict_one(as_mapping(x))
            return self._labels[0] if answer is None else answer
        return self._model.predict(x[None])[0] if self._trained else self._labels[0]

    def update(self, x: Array, y: int) -> None:
        if self._partial_fit is None:
            self._model.learn_one(as_mapping(x), y)
        else:
            self._partial_fit(x[None], np.array([y]))
        self._trained = True
