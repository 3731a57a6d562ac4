"""Running a Hypothesis strategy from a seed, outside a test."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

import hypothesis
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, HypothesisProvider
from hypothesis.strategies import SearchStrategy

from pacproof.classes.instance import Instance
from pacproof.runtime.errors import InputError

_BACKEND = "pacproof"


class _IndependentDraws(HypothesisProvider):
    """A Hypothesis backend that makes each example afresh.

    The default makes most examples by copying one part of another, and mixes in constants from whichever
    modules are loaded. The first gave a fifth of the variety here; the second would make a seed mean
    different things in different programs.
    """

    def _maybe_draw_constant(self, *_: Any, **__: Any) -> None:
        return None

    def draw_integer(self, min_value: int | None = None, max_value: int | None = None, **rest: Any) -> int:
        if min_value is None or max_value is None or self._random is None:
            return super().draw_integer(min_value, max_value, **rest)
        return self._random.randint(min_value, max_value)


AVAILABLE_PROVIDERS[_BACKEND] = _IndependentDraws


def generate(strategy: SearchStrategy[Instance], count: int, seed: int) -> list[Instance]:
    """About `count` instances, the simplest first."""
    drawn: list[Instance] = []

    def keep(instance: Instance) -> bool:
        drawn.append(instance)
        return False

    explore(strategy, count, seed, keep)
    if not drawn:
        raise InputError("the class's strategies give no target with points that it admits")
    return drawn


def explore(
    strategy: SearchStrategy[Instance], count: int, seed: int, wanted: Callable[[Instance], bool]
) -> None:
    """Show `wanted` the instances of this seed and, once it accepts one, Hypothesis's shrinks of it."""
    settings = hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        verbosity=hypothesis.Verbosity.quiet,
        backend=_BACKEND,
    )
    with suppress(NoSuchExample, Unsatisfiable):
        hypothesis.find(strategy, wanted, settings=settings, random=Random(seed))
