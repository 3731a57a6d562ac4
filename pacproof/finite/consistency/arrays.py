"""numpy arrays of symbolic reals.

numpy would fork at every comparison of an object array. Here minima, maxima and masks stay Z3 terms until
the code needs their value, so the tightest rectangle takes one path for each labeling and not millions.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import z3
from numpy.lib.mixins import NDArrayOperatorsMixin

from pacproof.finite.consistency.paths import Path
from pacproof.finite.consistency.reals import Real, condition, extreme, stand_in
from pacproof.finite.quantities.missing import Array

_RELATIONS = {
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
    np.equal: operator.eq,
    np.not_equal: operator.ne,
}
_CONNECTIVES = {
    **dict.fromkeys((np.logical_and, np.bitwise_and), z3.And),
    **dict.fromkeys((np.logical_or, np.bitwise_or), z3.Or),
    **dict.fromkeys((np.logical_not, np.invert), z3.Not),
}


class RealArray(np.ndarray[Any, Any]):
    """An object array that passes for one of float64."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(path_in(inputs), ufunc, method, inputs, options)

    def astype(self, dtype: Any, *args: Any, **options: Any) -> Any:
        stays = np.dtype(dtype) == np.float64 and path_in([self]) is not None
        return super().astype(object if stays else dtype, *args, **options)

    def tobytes(self, *args: Any, **options: Any) -> bytes:
        if path := path_in([self]):
            path.give_up("it reads the bytes of a coordinate")
        return super().tobytes(*args, **options)


class Mask(NDArrayOperatorsMixin):
    """A Boolean array of undecided conditions. Any use but logic decides them, once and for all."""

    def __init__(self, conditions: Array, path: Path) -> None:
        self.conditions, self.path = conditions, path
        self.decided: Array | None = None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if self.decided is None:
            answers = [self.path.decide(part) for part in self.conditions.flat]
            self.decided = np.array(answers, dtype=bool).reshape(self.conditions.shape)
        return np.array(self.decided, dtype=dtype, copy=copy)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(self.path, ufunc, method, inputs, options)

    def all(self, axis: Any = None, **options: Any) -> Any:
        return self._reduced(np.logical_and, axis, options)

    def any(self, axis: Any = None, **options: Any) -> Any:
        return self._reduced(np.logical_or, axis, options)

    def _reduced(self, ufunc: np.ufunc, axis: Any, options: dict[str, Any]) -> Any:
        if self.decided is not None or any(option is not None for option in options.values()):
            return ufunc.reduce(self.__array__(), axis, **options)
        joined = np.frompyfunc(_CONNECTIVES[ufunc], 2, 1, identity=z3.BoolVal(bool(ufunc.identity)))
        return _mask(joined.reduce(self.conditions, axis, initial=joined.identity), self.path)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.__array__(), name)

    def __getitem__(self, index: Any) -> Any:
        return self.__array__()[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.__array__()[index] = value

    def __len__(self) -> int:
        return len(self.conditions)

    def __bool__(self) -> bool:
        return bool(self.__array__())


def apply_ufunc(
    path: Path | None, ufunc: np.ufunc, method: str, inputs: Sequence[Any], options: dict[str, Any]
) -> Any:
    if path is not None and method == "__call__" and not options:
        if ufunc in _CONNECTIVES and all(isinstance(x, Mask) and x.decided is None for x in inputs):
            return _mask(_each(_CONNECTIVES[ufunc], *(x.conditions for x in inputs)), path)
        if ufunc in _RELATIONS:
            return _mask(_each(partial(condition, _RELATIONS[ufunc]), *map(_plain, inputs)), path)
        if ufunc in (np.isfinite, np.isinf, np.isnan):
            return ufunc(np.asarray(_each(stand_in, _plain(inputs[0]))).astype(np.float64))
    if path is not None and ufunc in (np.minimum, np.maximum):
        ufunc = np.frompyfunc(partial(extreme, ufunc), 2, 1, identity=None)
    if "out" in options:
        options = {**options, "out": tuple(map(_plain, options["out"]))}
    return as_real_array(getattr(ufunc, method)(*map(_plain, inputs), **options))


def as_real_array(result: Any) -> Any:
    return result.view(RealArray) if type(result) is np.ndarray and result.dtype == object else result


def path_in(values: Any) -> Path | None:
    """The path that any symbolic number among these values, nested or not, is on."""
    if type(values) is Real:
        return values.path
    if isinstance(values, np.ndarray):
        values = list(values.flat) if values.dtype == object else ()
    return next(filter(None, map(path_in, values)), None) if isinstance(values, list | tuple) else None


def _plain(x: Any) -> Any:
    """The same values in a form that numpy does not hand back to us."""
    if type(x) is Real:
        held = np.empty((), dtype=object)
        held[()] = x
        return held
    return x.__array__() if isinstance(x, Mask) else x.view(np.ndarray) if isinstance(x, RealArray) else x


def _each(function: Callable[..., Any], *arrays: Any) -> Any:
    return np.frompyfunc(function, len(arrays), 1)(*arrays)


def _mask(conditions: Any, path: Path) -> Any:
    return Mask(conditions, path) if isinstance(conditions, np.ndarray) else np.bool_(path.decide(conditions))
