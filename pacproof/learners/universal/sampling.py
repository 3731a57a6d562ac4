"""Distributions over bit strings, and Definition 1's oracle for a target and a distribution."""

import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeAlias

from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_STRING_LENGTH

Target: TypeAlias = Callable[[str], object]
Distribution: TypeAlias = Callable[[Random], str]


class Oracle(Protocol):
    def draw(self, count: int, /) -> tuple[Sequence[str], Sequence[int]]:
        """Fresh i.i.d. points, and their labels."""


@dataclass(frozen=True)
class MixedLengths:
    """A uniform length, and then uniform bits."""

    shortest: int = 1
    longest: int = 10

    def __post_init__(self) -> None:
        if not 0 <= self.shortest <= self.longest <= MAX_STRING_LENGTH:
            lengths = f"{self.shortest} and {self.longest}"
            raise InputError(
                f"lengths must be in order and from 0 to {MAX_STRING_LENGTH:,}, but are {lengths}"
            )

    def __call__(self, random: Random) -> str:
        return "".join(random.choices("01", k=random.randint(self.shortest, self.longest)))


@dataclass(frozen=True)
class Uniform:
    strings: Sequence[str]

    def __call__(self, random: Random) -> str:
        return random.choice(self.strings)


def is_bits(text: object) -> bool:
    return isinstance(text, str) and not text.strip("01")


class TargetOracle:
    """Labels draws from the distribution with the target. A fault in either is an `InputError`."""

    def __init__(self, target: Target, distribution: Distribution, seed: int = 0) -> None:
        self._target, self._distribution, self._random = target, distribution, Random(seed)
        self._labels: dict[str, int] = {}

    def draw(self, count: int) -> tuple[list[str], list[int]]:
        points = [self._point() for _ in range(count)]
        return points, [self._label(bits) for bits in points]

    def _point(self) -> str:
        bits = _call(self._distribution, self._random, "the distribution")
        if not is_bits(bits):
            raise InputError(f"the distribution gave {reprlib.repr(bits)}, not a string of 0s and 1s")
        return str(bits)

    def _label(self, bits: str) -> int:
        who = f"on {reprlib.repr(bits)} the target"
        answer = _call(self._target, bits, who)
        # NumPy's scalars count; its arrays, which have a length, do not.
        if hasattr(answer, "__len__") or answer not in (0, 1):
            raise InputError(f"{who} returned {reprlib.repr(answer)}, not 0 or 1")
        label = int(answer == 1)
        if self._labels.setdefault(bits, label) != label:
            raise InputError(f"{who} returned both 0 and 1; it must be a function of the bits alone")
        return label


def _call(function: Callable[[Any], object], argument: object, who: str) -> object:
    try:
        return function(argument)
    except (Exception, SystemExit) as error:
        raise InputError(f"{who} raised {type(error).__name__}: {error}") from error
