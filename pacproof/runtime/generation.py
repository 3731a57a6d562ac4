"""Running a Hypothesis strategy from a seed, outside a test."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

import hypothesis
from hypothesis.errors import NoSuchExample, Unsatisfiable

# Hypothesis documents these two, at this path, as the way to write a backend.
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
Choice: TypeAlias = bool | int | float | str | bytes
# What a strategy chose, in order. To make a variant, None stands where it is to choose again.
Choices: TypeAlias = tuple[Choice | None, ...]

_BACKEND = "pacproof"
_FEW = 32  # so few integers are usually the options of `sampled_from`, whose ends are nothing special


@dataclass(frozen=True)
class Drawn(Generic[T]):
    value: T
    choices: Choices


@dataclass
class _Tape:
    """Each example follows the next of the `plans` as far as it fits, and chooses the rest at random."""

    random: Random
    plans: Iterator[Choices]
    plan: Choices = ()
    made: list[Choice] = field(default_factory=list)

    def choose(self, kind: type[Any], fits: Callable[[Any], bool], fresh: Callable[[Random], Any]) -> Any:
        planned = self.plan[len(self.made)] if len(self.made) < len(self.plan) else None
        self.made.append(planned if type(planned) is kind and fits(planned) else fresh(self.random))  # type: ignore[arg-type]
        return self.made[-1]


_tape: ContextVar[_Tape] = ContextVar("tape")


class _IndependentDraws(PrimitiveProvider):
    """A Hypothesis backend that makes each example afresh, with a bias toward end points.

    The default makes most examples by copying one part of another, and mixes in constants from whichever
    modules are loaded. The first gave a fifth of the variety here; the second would make a seed mean
    different things in different programs.
    """

    @contextmanager
    def per_test_case_context_manager(self) -> Iterator[None]:
        tape = _tape.get()
        tape.plan, tape.made = next(tape.plans, ()), []
        yield

    def draw_boolean(self, p: float = 0.5) -> bool:
        return bool(_tape.get().choose(bool, lambda _: 0 < p < 1, lambda random: random.random() < p))

    def draw_integer(
        self,
        min_value: int | None = None,
        max_value: int | None = None,
        *,
        weights: dict[int, float] | None = None,
        shrink_towards: int = 0,
    ) -> int:
        low = min(shrink_towards, max_value or 0) - 2**64 if min_value is None else min_value
        high = max(shrink_towards, low) + 2**64 if max_value is None else max_value
        plainest, bounded = min(max(shrink_towards, low), high), None not in (min_value, max_value)

        def fresh(random: Random) -> int:
            kind = random.random()
            if high - low < _FEW or (bounded and kind < 0.7):
                return random.randint(low, high)
            if kind > 0.92:
                return random.choice([low, low + 1, high - 1, high, plainest])
            reach = 2 ** random.randint(1, (high - low).bit_length() if bounded or kind > 0.7 else 10)
            return random.randint(max(low, plainest - reach), min(high, plainest + reach))

        return int(_tape.get().choose(int, lambda value: low <= value <= high, fresh))

    def draw_float(
        self,
        *,
        min_value: float = -math.inf,
        max_value: float = math.inf,
        allow_nan: bool = True,
        smallest_nonzero_magnitude: float,
    ) -> float:
        def fits(value: float) -> bool:
            signed = [(x, math.copysign(1, x)) for x in (min_value, value, max_value)]
            inside = signed[0] <= signed[1] <= signed[2] and not 0 < abs(value) < smallest_nonzero_magnitude
            return allow_nan if math.isnan(value) else inside

        def fresh(random: Random) -> float:
            low, high = max(min_value, -sys.float_info.max), min(max_value, sys.float_info.max)
            special = [min_value, max_value, math.nextafter(low, high), math.nextafter(high, low), 0.0, 1.0]
            for _ in range(20):
                share, sign = random.random(), random.choice([-1, 1])
                between = low * (1 - share) + high * share
                options = (
                    *(between, between, round(between, 2), sign * round(share * 10, 1)),
                    *(sign * 10 ** random.uniform(-12, 12), random.choice([*special, math.nan])),
                )
                if fits(value := random.choice(options)):
                    return value
            return next(filter(fits, [*special, smallest_nonzero_magnitude, -smallest_nonzero_magnitude]))

        return float(_tape.get().choose(float, fits, fresh))

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 10**10) -> str:
        def fits(text: str) -> bool:
            return min_size <= len(text) <= max_size and all(ord(letter) in intervals for letter in text)

        def fresh(random: Random) -> str:
            reach = min(len(intervals), random.choice([128, 128, len(intervals)]))
            length = _length(random, min_size, max_size) if reach else 0
            return "".join(chr(intervals[random.randrange(reach)]) for _ in range(length))

        return str(_tape.get().choose(str, fits, fresh))

    def draw_bytes(self, min_size: int = 0, max_size: int = 10**10) -> bytes:
        def fresh(random: Random) -> bytes:
            return random.randbytes(_length(random, min_size, max_size))

        return bytes(_tape.get().choose(bytes, lambda value: min_size <= len(value) <= max_size, fresh))


def _length(random: Random, least: int, most: int) -> int:
    return random.randint(least, min(most, least + random.choice([10, 10, 40])))


AVAILABLE_PROVIDERS[_BACKEND] = _IndependentDraws


def generate(
    strategy: SearchStrategy[T],
    count: int,
    seed: int,
    plans: Sequence[Choices] = (),
    each: Callable[[], None] = lambda: None,
) -> list[Drawn[T]]:
    """About `count` examples: the simplest, then those of the `plans`, then new ones."""
    drawn: list[Drawn[T]] = []

    def keep(value: T) -> bool:
        tape = _tape.get()
        drawn.append(Drawn(value, tuple(tape.made)))
        tape.made = []
        each()
        return False

    explore(strategy, count, seed, plans, keep)
    return drawn


def explore(
    strategy: SearchStrategy[T], count: int, seed: int, plans: Sequence[Choices], wanted: Callable[[T], bool]
) -> None:
    """Show `wanted` the examples of `generate` and, once it accepts one, Hypothesis's shrinks of it."""
    settings = hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        verbosity=hypothesis.Verbosity.quiet,
        backend=_BACKEND,
    )
    token = _tape.set(_Tape(Random(seed), iter(plans)))
    try:
        with suppress(NoSuchExample, Unsatisfiable):
            hypothesis.find(strategy, wanted, settings=settings, random=Random(seed))
    finally:
        _tape.reset(token)


def varied(choices: Choices, random: Random) -> Choices:
    """With one or two choices made again, nudged, copied, or taken out. The strategy stays in charge."""
    plan = list(choices)
    for _ in range(random.randint(1, 2)):
        place, span, kind = random.randrange(len(plan)), random.randint(1, 4), random.random()
        old = plan[place]
        if kind < 0.25 and type(old) is int:
            plan[place] = random.choice([old + 1, old - 1, old * 2, old // 2, old + random.randint(-16, 16)])
        elif kind < 0.25 and type(old) is float:
            plan[place] = old * random.lognormvariate(0, 0.2)
        elif kind < 0.65:
            plan[place] = None
        elif kind < 0.9:
            plan[place:place] = [random.choice([one, one, None]) for one in plan[place : place + span]]
        elif len(plan) > span:
            del plan[place : place + span]
    return tuple(plan)
