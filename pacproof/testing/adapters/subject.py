"""The learner under test, in a form that can be sent to a worker and opened there."""

import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

import cloudpickle

from pacproof.runtime import user_code
from pacproof.runtime.errors import InputError, Span
from pacproof.testing.adapters import estimators, program


@dataclass(frozen=True)
class Parcel:
    """Any Python object, closures included."""

    content: bytes

    @staticmethod
    def of(thing: object, forked: bool) -> "Parcel":
        module = sys.modules.get(getattr(thing, "__module__", ""))
        # Only a fork can import by name a test module, or a file that was loaded by its path.
        package = module.__name__.partition(".")[0] if module else "pacproof"
        found = PathFinder.find_spec(package)
        by_value = not forked and package != "pacproof" and (found is None or found.origin is None)
        try:
            if by_value:
                cloudpickle.register_pickle_by_value(module)
            return Parcel(cloudpickle.dumps(thing))
        except Exception as error:
            raise InputError(
                f"cannot send {thing!r} to a worker ({error}); name it as FILE.py:NAME"
            ) from None
        finally:
            if by_value:
                cloudpickle.unregister_pickle_by_value(module)

    def opened(self) -> Any:
        return _unpickled(self.content)


_unpickled = lru_cache(maxsize=4)(cloudpickle.loads)


@dataclass(frozen=True)
class Subject:
    """`reference` is what a command line would say for it, and is empty if nothing would do."""

    name: str
    reference: str
    folder: Path
    parcel: Parcel | None = None

    @staticmethod
    def of(learner: object, folder: Path | None = None, *, forked: bool = False) -> "Subject":
        """From a function, an estimator, `FILE.py:NAME`, `module:NAME`, `sklearn:NAME` or `exec:COMMAND`."""
        folder = (folder or Path()).resolve()
        if isinstance(learner, Subject):
            return learner
        if not isinstance(learner, str):
            return Subject(name_of(learner), _reference_to(learner), folder, Parcel.of(learner, forked))
        if learner.startswith(program.PREFIX) or estimators.is_named(learner):
            return Subject(learner, learner, folder)
        reference = user_code.anchored(learner, folder)
        if (file := reference.rpartition(":")[0]).endswith(".py") and not Path(file).is_file():
            raise InputError("no such file", Span(file))
        return Subject(learner, reference, folder)

    def opened(self, adaptive: bool) -> Callable[..., Any]:
        """The learner as a function. This runs the user's code."""
        return _opened(self, adaptive)


def name_of(learner: object) -> str:
    """The same on every run, so without an address."""
    if isinstance(learner, str):
        return learner
    return getattr(learner, "__name__", None) or re.sub(r" at 0x\w+", "", " ".join(repr(learner).split()))


@lru_cache(maxsize=4)
def _opened(subject: Subject, adaptive: bool) -> Callable[..., Any]:
    if subject.parcel is not None:
        found = subject.parcel.opened()
    elif subject.reference.startswith(program.PREFIX):
        return program.Program(subject.reference.removeprefix(program.PREFIX), subject.folder).learner(
            adaptive
        )
    elif estimators.is_named(subject.reference):
        found = estimators.named(subject.reference)
    else:
        found = user_code.load(subject.reference)
    if hasattr(found, "fit"):
        if adaptive:
            raise InputError(f"{subject.name} is an estimator, which takes a sample: it cannot be adaptive")
        return estimators.as_learner(found)
    if not callable(found):
        raise InputError(f"{subject.name} is not a function or an estimator, but {type(found).__name__}")
    _check_signature(found, subject.name, adaptive)
    return found  # type: ignore[no-any-return]


def _check_signature(learn: Callable[..., Any], name: str, adaptive: bool) -> None:
    parameters = ("oracle", "eps", "delta") if adaptive else ("X", "y")
    try:
        inspect.signature(learn).bind(*parameters)
    except ValueError:
        return  # a compiled function need not have a signature
    except TypeError:
        hint = (
            "for learn(X, y), leave out --adaptive" if adaptive else "for an oracle learner, add --adaptive"
        )
        raise InputError(f"{name} cannot be called with ({', '.join(parameters)}); {hint}") from None


def _reference_to(learner: Any) -> str:
    module = sys.modules.get(getattr(learner, "__module__", ""))
    name, file = getattr(learner, "__name__", ""), getattr(module, "__file__", None)
    return f"{file}:{name}" if file and getattr(module, name, None) is learner else ""
