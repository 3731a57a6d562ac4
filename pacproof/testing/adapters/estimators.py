"""scikit-learn classifiers as batch learners."""

import ast
import copy
from collections.abc import Callable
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


def _settings(arguments: str) -> dict[str, Any]:
    call = ast.parse(f"f({arguments}", mode="eval").body
    if not isinstance(call, ast.Call) or call.args:
        raise ValueError("write its settings as name=value")
    return {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}


def as_learner(estimator: Any) -> Callable[[Array, Array], Predictor]:
    """Fits a fresh copy of anything with `fit` and `predict`, or of such a class with its defaults."""
    try:
        template = estimator() if isinstance(estimator, type) else estimator
    except TypeError as error:
        raise InputError(f"cannot make {estimator.__name__}: {error}") from None
    fresh = import_module("sklearn.base").clone if hasattr(template, "get_params") else copy.deepcopy

    def learn(X: Array, y: Array) -> Predictor:
        # Most estimators refuse a sample with one label, and their users are expected to handle that.
        if y.min() == y.max():
            return lambda Z: np.full(len(Z), y[0])
        model = fresh(template)
        model.fit(X, y)
        predict: Predictor = model.predict
        return predict

    return learn
