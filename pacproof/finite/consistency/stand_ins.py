"""What a learner sees in place of a few library functions while it is being followed."""

import builtins
import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial, reduce
from typing import Any
from unittest.mock import patch

import numpy as np

from pacproof.finite.consistency.arrays import as_real_array, path_in
from pacproof.finite.consistency.reals import Real, extreme


class _FloatType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, float)

    def __call__(cls, x: Any = 0.0) -> Any:
        return x if type(x) is Real else float(x)

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is float

    def __hash__(cls) -> int:
        return hash(float)


class _Float(metaclass=_FloatType):
    dtype = np.dtype(np.float64)  # which lets numpy read `dtype=float`


def _converter(convert: Callable[..., Any]) -> Callable[..., Any]:
    def keeping_symbols(values: Any, dtype: Any = None, **options: Any) -> Any:
        if path_in(values) is None or (dtype is not None and np.dtype(dtype) != np.float64):
            return convert(values, dtype, **options)
        return as_real_array(convert(values, object, **options))

    return keeping_symbols


def _merging(builtin: Callable[..., Any], pick: np.ufunc) -> Callable[..., Any]:
    def choose(*args: Any, **options: Any) -> Any:
        values = list(args[0] if len(args) == 1 else args)
        if values and "key" not in options and all(type(x) is Real for x in values):
            return reduce(partial(extreme, pick), values)
        return builtin(values, **options)

    return choose


@contextmanager
def following(function: object) -> Iterator[None]:
    """Conversions to float64 change nothing on real data, so they let symbolic numbers through."""
    names = getattr(function, "__globals__", {})
    shadows = {
        "float": _Float,
        "min": _merging(builtins.min, np.minimum),
        "max": _merging(builtins.max, np.maximum),
    }
    added = {name: shadow for name, shadow in shadows.items() if name not in names}
    with ExitStack() as stack:
        for name in ("array", "asarray", "ascontiguousarray"):
            stack.enter_context(patch.object(np, name, _converter(getattr(np, name))))
        names.update(added)
        for name in added:
            stack.callback(names.pop, name, None)
        yield


@contextmanager
def watching_chance() -> Iterator[Callable[[], bool]]:
    """Gives a function that tells whether the shared generators, or an unseeded one, have been used."""

    def states() -> object:
        return random.getstate(), pickle.dumps(np.random.get_state())

    def generator(seed: Any = None) -> np.random.Generator:
        unseeded.add(seed is None)
        return make(seed)

    before, unseeded, make = states(), set[bool](), np.random.default_rng
    with patch.object(np.random, "default_rng", generator):
        yield lambda: any(unseeded) or states() != before
