"""A promise: on every instance, the expected loss of a run is at most so much."""

import copy
import inspect
import json
import random
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import msgspec
import numpy as np
from hypothesis.strategies import SearchStrategy

from pacproof.learners import Array
from pacproof.runtime.errors import InputError
from pacproof.runtime.supervisor import OverLimit, Stopwatch
from pacproof.testing.domain import Domain
from pacproof.testing.faults import described, hang, raised

InstanceT = TypeVar("InstanceT")
Code: TypeAlias = Callable[..., Any]

_LONGEST_DESCRIPTION = 400
_TOOLS = {*sys.stdlib_module_names, "numpy", "scipy", "hypothesis"}


@dataclass(frozen=True)
class Suspect:
    """An instance that a probe points to, and its expected loss if the probe's guess is right."""

    instance: Any
    loss: float


@dataclass(slots=True)
class Run:
    """What one run shows. Only `loss` is evidence: the rest guides the search, or explains a failure."""

    loss: float
    closeness: float = 0.0  # from 0 to 1: how near it came to a loss
    detail: str = ""  # what happened, for people
    work: float = 1.0  # its cost, where a quick fit counts 1
    calls: int = 1  # of the code, which only a probe makes more of
    draws: int = 0
    suspects: Sequence[Suspect] = ()
    blame: Array | None = None  # for each part of the instance, whether the code got it wrong
    misfit: bool = False  # the answer contradicts the code's own sample
    stalled: bool = False  # an answer had to be cut off at its time limit
    unsettled: bool = False  # so many were that the loss may be higher


@dataclass(frozen=True)
class Trial(Generic[InstanceT]):
    """An instance, its `size`, and a seed for its runs."""

    instance: InstanceT
    size: int | None
    seed: int


@dataclass(frozen=True)
class Exhibit:
    """An instance as a result shows it, with a failed run if there was one."""

    description: str
    samples: int | None
    instance: object = field(default=None, kw_only=True)  # as it is saved

    def lines(self) -> list[str]:
        return f"instance: {self.description}".splitlines()

    def as_json(self) -> dict[str, object]:
        return {"description": self.description, "samples": self.samples, "instance": self.instance}


class Promise(ABC, Generic[InstanceT]):
    """Give `instances` and `loss`. Each of the other methods makes the search or its report better.

    A spec sets `eps`, `delta` and the limits on its own copy of the promise.
    """

    eps: float = 0.1
    delta: float = 0.05
    exact_eps = Fraction(1, 10)  # 0.1 means one tenth, and not the float next to it
    domain = Domain()
    fit_seconds: float = 10.0
    max_draws: int = 10**7

    parameters: ClassVar[tuple[str, ...] | None] = None  # what the code is called with
    settings: ClassVar[tuple[str, ...]] = ()  # those of `Domain` that it obeys
    chooses_sizes: ClassVar[bool] = False  # slow code may be spared the largest instances
    instance_type: ClassVar[Any] = Any  # what a saved instance is read back as

    @abstractmethod
    def instances(self) -> SearchStrategy[InstanceT]:
        """Values that JSON can hold. The promise is about each of them on its own."""

    def loss(self, code: Code, instance: InstanceT, rng: np.random.Generator) -> float | Run:
        """Run the code once, with all chance taken from `rng`. From 0 to 1; True is a failure."""
        raise InputError(f"the promise {self.name} needs a method loss(self, code, instance, rng)")

    def allowed(self, instance: InstanceT) -> float:
        """The most that the expected loss may be. If it is 0, one run is a counterexample."""
        return self.delta

    @property
    def name(self) -> str:
        return type(self).__name__

    def terms(self, sizes: Sequence[int]) -> str:
        """The settings that a pass is about, given the sizes that were tried, in order."""
        return f"at eps = {self.eps:g}"

    @property
    def uses(self) -> tuple[str, ...]:
        """The theorems that its sizes or bounds come from."""
        return ()

    def describe(self, instance: InstanceT) -> str:
        text = repr(instance)
        return text if len(text) <= _LONGEST_DESCRIPTION else f"{text[:_LONGEST_DESCRIPTION]} ..."

    def accusation(self, instance: InstanceT, loss: float, runs: int) -> str:
        """What these fresh runs show, once they have confirmed a failure."""
        seen = f"it failed {loss:g} of" if loss == int(loss) else f"its mean loss was {loss / runs:.4g} in"
        return f"{seen} {runs} fresh runs, against {self.allowed(instance):g} allowed"

    def exhibit(self, instance: InstanceT, run: Run | None = None) -> Exhibit:
        try:
            stored = self.stored(instance)
        except InputError:
            stored = None
        return Exhibit(self.describe(instance), self.size(instance), instance=stored)

    # The search.

    def mutate(self, instance: InstanceT, blame: Array | None, rng: np.random.Generator) -> InstanceT | None:
        """A near neighbour. Without one, the search varies the choices that the strategy made."""
        return None

    def focused(self, instance: InstanceT, blame: Array | None) -> InstanceT:
        """With much of the weight on the parts that are blamed."""
        return instance

    def extras(self, turn: int, drawn: Sequence[InstanceT], rng: np.random.Generator) -> Iterable[InstanceT]:
        """Instances that enter round `turn`, from 0, besides the strategy's `drawn`."""
        return ()

    def probes(self, turn: int, rng: np.random.Generator) -> Iterable[InstanceT]:
        """Instances that are run once in round `turn`, only for their faults and their `Run.suspects`."""
        return ()

    def niche(self, instance: InstanceT) -> object:
        """The best of each niche is kept, so that easy progress in one does not crowd out the rest."""
        return None

    def is_costly(self, instance: InstanceT) -> bool:
        """Whether it is too large to make variants of."""
        return False

    def size(self, instance: InstanceT) -> int | None:
        """How much input the code gets. A run is compared for time with those that got no less."""
        return None

    def key(self, instance: InstanceT) -> object:
        """Equal for instances that the code cannot tell apart."""
        return repr(instance)

    # Shrinking.

    def simpler(self, instance: InstanceT) -> Iterable[InstanceT]:
        """Smaller instances to try, the boldest first, besides those that Hypothesis finds."""
        return ()

    def complexity(self, instance: InstanceT) -> tuple[float, ...]:
        """What shrinking lowers."""
        return (len(repr(instance)),)

    def ordinary(self) -> Self | None:
        """The same promise without its extreme floats, if it has any."""
        return None

    def extreme(self, instance: InstanceT) -> str | None:
        """The setting that excludes this instance, if it has extreme floats."""
        return None

    # Saved failures.

    def stored(self, instance: InstanceT) -> object:
        try:
            plain = instance if self.instance_type is Any else msgspec.to_builtins(instance)
            return json.loads(json.dumps(plain, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise InputError(f"JSON cannot hold the instance: {error}") from None

    def restored(self, stored: object) -> InstanceT:
        instance: InstanceT = msgspec.convert(stored, self.instance_type)
        return instance

    # Running.

    def configured(self, **settings: object) -> Self:
        changed = copy.copy(self)
        vars(changed).update(settings)
        return changed

    def adapted(self, found: Any, name: str) -> Code:
        """The user's object as the code that `loss` gets."""
        if self.parameters is not None:
            require_signature(found, name, self.parameters)
        code: Code = found
        return code

    def runner(self, code: Code, trial: Trial[InstanceT], stopwatch: Stopwatch) -> Callable[[], Run]:
        """A function that makes one more run. A fault ends it with `Violation`."""
        rng = np.random.default_rng(trial.seed)

        def run() -> Run:
            seed_globals(rng)
            try:
                outcome = stopwatch.call(self.fit_seconds, self.loss, code, self._own(trial.instance), rng)
            except OverLimit as error:
                raise hang(self.fit_seconds, error) from None
            except InputError:
                raise
            except Exception as error:
                if self._is_mine(error, code):
                    raise InputError(f"the promise {self.name} raised {described(error)}") from None
                raise raised(error) from None
            loss = outcome.loss if isinstance(outcome, Run) else outcome
            if not isinstance(loss, Real | np.bool_) or not 0 <= float(loss) <= 1:
                raise InputError(f"`loss` of {self.name} must give a number from 0 to 1, not {loss!r}")
            return outcome if isinstance(outcome, Run) else Run(float(loss))

        return run

    def _own(self, instance: InstanceT) -> InstanceT:
        """Code that sorts or empties its argument must not change the instance for the next run."""
        return copy.deepcopy(instance)

    def _is_mine(self, error: Exception, code: Code) -> bool:
        """Whether the error arose in this promise's methods, or in a tool that they called themselves."""
        owners = {kind.__name__ for kind in (Stopwatch, *type(self).__mro__)}
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code is getattr(code, "__code__", None):
                return False
            if owners.isdisjoint(frame.f_code.co_qualname.split(".")):
                return frame.f_globals.get("__name__", "").partition(".")[0] in _TOOLS
        return True


def seed_globals(rng: np.random.Generator) -> None:
    """So that code which uses `random` or `numpy.random` does the same again when it is replayed."""
    for_numpy, for_python = divmod(int(rng.bit_generator.random_raw()), 2**32)
    np.random.seed(for_numpy)
    random.seed(for_python)


def require_signature(function: object, name: str, parameters: Sequence[str], hint: str = "") -> None:
    if not callable(function):
        raise InputError(f"{name} is not a function, but {type(function).__name__}")
    try:
        signature = inspect.signature(function)
    except ValueError:
        return  # a compiled function need not have one
    try:
        signature.bind(*parameters)
    except TypeError:
        cause = f"{name} takes {signature}, and cannot be called with ({', '.join(parameters)})"
        raise InputError(cause + f"; {hint}" * bool(hint)) from None


def subsets(count: int) -> Iterator[Array]:
    """For `simpler`: masks that leave out a half, then a quarter, and so on down to one."""
    size = count
    while count:
        size = (size + 1) // 2
        for start in range(0, count, size):
            yield (np.arange(count) < start) | (np.arange(count) >= start + size)
        if size == 1:
            return
