"""What the bundled promises share: calling the code, checking its answers, and their bounds."""

import math
import reprlib
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from hypothesis import strategies as st

from pacproof.classes.base import generators
from pacproof.language import library
from pacproof.language.document import Definition
from pacproof.language.formulas import parse_term
from pacproof.learners.formulas import DEFINITIONS
from pacproof.logic.term import Term, num
from pacproof.logic.traversal import substitute, variables
from pacproof.logic.values import bounds, value
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.supervisor import Stopwatch
from pacproof.testing.adapters.program import Remote
from pacproof.testing.faults import Violation, raised
from pacproof.testing.promise import Code, InstanceT, Promise, Run, Trial, require_signature

# Code that meets its bound exactly must pass, whichever way its arithmetic rounds.
ROUNDING = 1e-9
_SHOWN = 8


class Procedure(Promise[InstanceT]):
    """A bundled promise. Its instances are immutable, and each is built from one generator."""

    chooses_sizes = True
    title: ClassVar[str]
    usual_sizes: ClassVar[tuple[int, int]] = (1, 1)
    bound_names: ClassVar[tuple[str, ...]] = ()  # what a bound may mention
    bound_text: str | None = None
    plain = False  # leave out the families with extreme floats
    _bound: Term | None = None

    @abstractmethod
    def drawn(self, rng: np.random.Generator) -> InstanceT | None:
        """An instance from one of the hard families."""

    def instances(self) -> st.SearchStrategy[InstanceT]:
        return generators.map(self.drawn).filter(lambda instance: instance is not None)  # type: ignore[return-value]

    @property
    def name(self) -> str:
        return self.title

    @property
    def sizes(self) -> tuple[int, int]:
        return self.domain.sizes or self.usual_sizes

    def sized(self, size: float) -> int:
        return min(max(round(size), self.sizes[0]), self.sizes[1])

    def any_size(self, rng: np.random.Generator, usual: int) -> int:
        """Of every magnitude up to `usual`, or to the setting's, and often beside a round number."""
        least, most = self.sizes[0], self.sizes[1] if self.domain.sizes else usual
        size = math.exp(rng.uniform(math.log(least - 0.49), math.log(max(least, most) + 0.49)))
        if size > 12 and rng.random() < 0.3:
            unit = 10 ** int(math.log10(size))
            size = pick(rng, [2 ** int(math.log2(size)), size // unit * unit]) + rng.integers(-1, 2)
        return self.sized(size)

    def other_size(self, size: int, rng: np.random.Generator, usual: int) -> int:
        near = pick(
            rng, [size + 1, size - 1, size * rng.lognormal(sigma=0.15), size * rng.lognormal(sigma=0.8)]
        )
        return self.sized(min(near, max(size, usual)))

    def smaller_sizes(self, size: int) -> Iterator[int]:
        unit = 10 ** int(math.log10(size))
        options = (1, 2, size // 10, size // 2, size // unit * unit, size * 3 // 4, size * 9 // 10, size - 1)
        return (one for one in dict.fromkeys(map(self.sized, options)) if one < size)

    def bounded_by(self, text: str | None, folder: Path | None) -> Self:
        """With a formula, or `FILE.pac:definition`, in place of its own bound."""
        if (text := text or self.bound_text) is None:
            return self
        if not self.bound_names:
            raise InputError(f"the setting bound does not apply to {self.name}")
        file, _, name = text.rpartition(":")
        if not file:
            term = parse_term(text, DEFINITIONS, where="bound")
        elif isinstance(found := library.find(name, (folder or Path()) / file), Definition):
            term = found.body
        else:
            raise InputError(f"{name} is a theorem, and a bound needs a definition")
        for variable in variables(term):
            if variable.name not in self.bound_names:
                hint = suggestion(variable.name, self.bound_names)
                raise InputError(
                    f"the bound can mention {', '.join(self.bound_names)}, but not {variable.name}{hint}"
                )
        return self.configured(bound_text=text, _bound=term, _known_bounds={})

    def bound(self, **values: float) -> float:
        """A little above the bound at these values. Without a bound, infinity."""
        if self._bound is None:
            return math.inf
        known: dict[tuple[float, ...], float] = vars(self)["_known_bounds"]
        if (key := tuple(values.values())) not in known:
            point = {x: num(Fraction(str(values[x.name]))) for x in variables(self._bound)}
            try:
                known[key] = float(bounds(value(substitute(self._bound, point)))[1])
            except ArithmeticError:
                at = ", ".join(f"{name} = {number:g}" for name, number in values.items())
                raise InputError(f"the bound {self.bound_text} has no value at {at}") from None
        return known[key] + ROUNDING * max(1.0, abs(known[key]))

    def runner(self, code: Code, trial: Trial[InstanceT], stopwatch: Stopwatch) -> Callable[[], Run]:
        def call(*arguments: object) -> object:
            stopwatch.renew()  # a probe makes many calls in one run
            return called(code, "f", *arguments)

        return super().runner(call, trial, stopwatch)

    def _own(self, instance: InstanceT) -> InstanceT:
        return instance


def called(function: Code, name: str, *arguments: object) -> Any:
    try:
        return function(*(x.copy() if isinstance(x, np.ndarray) else x for x in arguments))
    except InputError:
        raise
    except Exception as error:
        raise raised(error, f"{call_text(name, arguments)} raised") from None


def method(thing: object, name: str, *parameters: str) -> Code:
    found = getattr(thing, name, None)
    if found is None:
        raise InputError(
            f"f returned {type(thing).__name__}, which has no method {name}({', '.join(parameters)})"
        )
    if not isinstance(thing, Remote):
        require_signature(found, f"{type(thing).__name__}.{name}", parameters)
    code: Code = found
    return code


def number(answer: object) -> float | None:
    """A real number of any type, which may be infinite. Programs write that as a string."""
    if isinstance(answer, np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    if isinstance(answer, str):
        return float(answer) if answer in ("Infinity", "-Infinity") else None
    return float(answer) if isinstance(answer, Real) and not math.isnan(answer) else None


def wrong_answer(name: str, arguments: Sequence[object], answer: object, fault: str) -> Violation:
    return Violation("answer", f"{call_text(name, arguments)} gave {shown(answer)}, {fault}")


def call_text(name: str, arguments: Sequence[object]) -> str:
    return f"{name}({', '.join(map(shown, arguments))})"


def shown(thing: object) -> str:
    if isinstance(thing, np.ndarray | np.generic):
        thing = thing.tolist()
    if isinstance(thing, list | tuple):
        inside = ", ".join(map(shown, thing[:_SHOWN])) + f", ... {len(thing)} in all" * (len(thing) > _SHOWN)
        return f"[{inside}]" if isinstance(thing, list) else f"({inside})"
    return reprlib.repr(thing)


def pick(rng: np.random.Generator, options: Sequence[Any]) -> Any:
    """`rng.choice`, without turning the options into an array."""
    return options[int(rng.integers(len(options)))]
