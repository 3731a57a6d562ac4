"""The code under test, in a form that can be sent to a worker and opened there."""

import re
import sys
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
class Pickled:
    """Any Python object, closures included."""

    content: bytes

    @staticmethod
    def of(thing: object, forked: bool) -> "Pickled":
        # Only a fork can import by name a test module, or a file that was loaded by its path.
        parts = () if forked else (thing, getattr(thing, "concepts", None))
        modules = {sys.modules.get(getattr(part, "__module__", "")) for part in parts}
        by_value = [module for module in modules if module and not _is_importable(module.__name__)]
        try:
            for module in by_value:
                cloudpickle.register_pickle_by_value(module)
            return Pickled(cloudpickle.dumps(thing))
        except Exception as error:
            raise InputError(
                f"cannot send {thing!r} to a worker ({error}); name it as FILE.py:NAME"
            ) from None
        finally:
            for module in by_value:
                cloudpickle.unregister_pickle_by_value(module)

    def opened(self) -> Any:
        return _unpickled(self.content)


def _is_importable(module: str) -> bool:
    package = module.partition(".")[0]
    found = PathFinder.find_spec(package)
    return package == "pacproof" or (found is not None and found.origin is not None)


_unpickled = lru_cache(maxsize=4)(cloudpickle.loads)


@dataclass(frozen=True)
class Subject:
    """`reference` is what a command line would say for it, and is empty if nothing would do."""

    name: str
    reference: str
    folder: Path
    pickled: Pickled | None = None

    @staticmethod
    def of(learner: object, folder: Path | None = None, *, forked: bool = False) -> "Subject":
        """From a function, an estimator, `FILE.py:NAME`, `module:NAME`, `sklearn:NAME` or `exec:COMMAND`."""
        folder = (folder or Path()).resolve()
        if isinstance(learner, Subject):
            return learner
        if not isinstance(learner, str):
            return Subject(name_of(learner), _reference_to(learner), folder, Pickled.of(learner, forked))
        if learner.startswith(program.PREFIX) or estimators.is_named(learner):
            return Subject(learner, learner, folder)
        reference = user_code.anchored(learner, folder)
        if (file := reference.rpartition(":")[0]).endswith(".py") and not Path(file).is_file():
            raise InputError("no such file", Span(file))
        return Subject(learner, reference, folder)

    def opened(self) -> Any:
        """The object that it names. This runs the user's code."""
        return _opened(self)


def name_of(learner: object) -> str:
    """The same on every run, so without an address."""
    if isinstance(learner, str):
        return learner
    return getattr(learner, "__name__", None) or re.sub(r" at 0x\w+", "", " ".join(repr(learner).split()))


@lru_cache(maxsize=4)
def _opened(subject: Subject) -> Any:
    if subject.pickled is not None:
        return subject.pickled.opened()
    if subject.reference.startswith(program.PREFIX):
        return program.Program(subject.reference.removeprefix(program.PREFIX), subject.folder)
    if estimators.is_named(subject.reference):
        return estimators.named(subject.reference)
    return user_code.load(subject.reference, importable=True)


def _reference_to(learner: Any) -> str:
    module = sys.modules.get(getattr(learner, "__module__", ""))
    name, file = getattr(learner, "__name__", ""), getattr(module, "__file__", None)
    return f"{file}:{name}" if file and getattr(module, name, None) is learner else ""
