"""Learning a Python function, by the name of a method."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, TypeAlias

from pacproof.learners.universal.dovetailing import dovetail, triangular
from pacproof.learners.universal.enumeration import BOUNDED_PROGRAMS
from pacproof.learners.universal.formulas import Number
from pacproof.learners.universal.halting import ask_and_check
from pacproof.learners.universal.programs import Program
from pacproof.learners.universal.sampling import Distribution, MixedLengths, Target, TargetOracle
from pacproof.learners.universal.search import Learned, Watcher
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError

Method: TypeAlias = Literal["doubling", "triangular", "oracle", "decidable"]

LEARNERS: dict[Method, Callable[..., Learned]] = {
    "doubling": dovetail,
    "triangular": partial(dovetail, schedule=triangular),
    "oracle": ask_and_check,
    "decidable": partial(ask_and_check, programs=BOUNDED_PROGRAMS),
}
_DEFAULT_SECONDS = 60


def learn(
    target: Target,
    eps: Number = 0.1,
    delta: Number = 0.05,
    *,
    seed: int = 0,
    distribution: Distribution | None = None,
    programs: Iterable[Program] | None = None,
    method: Method = "doubling",
    budget: Budget | None = None,
    watch: Watcher | None = None,
) -> Learned:
    """A program whose error is below eps with probability at least 1 - delta; or raises `NotLearned`.

    The target runs in this process, so the budget cannot interrupt a call of it that never returns.
    """
    if method not in LEARNERS:
        raise InputError(f"unknown method {method!r}: the methods are {', '.join(LEARNERS)}")
    learner = LEARNERS[method] if programs is None else partial(LEARNERS[method], programs=programs)
    oracle = TargetOracle(target, distribution or MixedLengths(), seed)
    return learner(oracle, eps, delta, budget=budget or Budget(_DEFAULT_SECONDS), watch=watch)
