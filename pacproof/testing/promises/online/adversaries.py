"""Ways to choose the experts' losses in a round, knowing the learner's weights and the experts' totals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array


@dataclass(frozen=True)
class Phase:
    """For some rounds, `move` chooses the experts that lose `high`. The others lose `low`."""

    move: str
    rounds: int
    expert: int = 0
    low: float = 0.0
    high: float = 1.0

    def __post_init__(self) -> None:
        if (
            self.move not in MOVES
            or self.rounds < 0
            or self.expert < 0
            or not 0 <= self.low <= self.high <= 1
        ):
            raise ValueError(f"not a phase: {self!r}")

    def __str__(self) -> str:
        words = MOVES[self.move][1].format(expert=self.expert, low=f"{self.low:g}", high=f"{self.high:g}")
        return f"for {self.rounds} round{'s' * (self.rounds != 1)}, {words}"


# From the phase, its round, the weights and the totals: a share of the way from low to high for each expert.
Move: TypeAlias = Callable[[Phase, int, Array, Array, Generator], Array]


def _only(expert: int, n: int) -> Array:
    chosen = np.zeros(n)
    chosen[expert] = 1
    return chosen


def _heavier_half(phase: Phase, turn: int, weights: Array, totals: Array, rng: Generator) -> Array:
    """The loss varies most under the weights when about half of them lose."""
    order = np.argsort(-weights, kind="stable")
    losing = np.zeros(len(weights))
    losing[order[: 1 + np.abs(weights[order].cumsum() - 0.5).argmin()]] = 1
    return losing


def _spare_the_best(phase: Phase, turn: int, weights: Array, totals: Array, rng: Generator) -> Array:
    return 1 - _only(int(np.where(totals == totals.min(), weights, np.inf).argmin()), len(weights))


def _pair(phase: Phase, turn: int, weights: Array, totals: Array, rng: Generator) -> Array:
    other = (phase.expert + 1) % len(weights)
    return 1 - _only(phase.expert if weights[phase.expert] <= weights[other] else other, len(weights))


def _biased_coins(phase: Phase, turn: int, weights: Array, totals: Array, rng: Generator) -> Array:
    return np.asarray(rng.random(len(weights)) < 0.5 - 0.1 * _only(phase.expert, len(weights)), dtype=float)


MOVES: dict[str, tuple[Move, str]] = {
    "all": (lambda p, t, w, totals, rng: np.ones(len(w)), "every expert loses {high}"),
    "spare": (
        lambda p, t, w, totals, rng: 1 - _only(p.expert, len(w)),
        "expert {expert} loses {low}, and the others {high}",
    ),
    "single": (
        lambda p, t, w, totals, rng: _only(p.expert, len(w)),
        "expert {expert} loses {high}, and the others {low}",
    ),
    "alternate": (
        lambda p, t, w, totals, rng: (np.arange(len(w)) + t) % 2.0,
        "the odd and the even experts take turns to lose {high} and {low}, the odd ones first",
    ),
    "heaviest": (
        lambda p, t, w, totals, rng: _only(int(w.argmax()), len(w)),
        "the expert with the most weight loses {high}, and the others {low}",
    ),
    "lightest": (
        lambda p, t, w, totals, rng: 1 - _only(int(w.argmin()), len(w)),
        "the expert with the least weight loses {low}, and the others {high}",
    ),
    "half": (
        _heavier_half,
        "the heaviest experts that hold about half the weight lose {high}, and the others {low}",
    ),
    "best": (_spare_the_best, "the lightest of the best experts so far loses {low}, and the others {high}"),
    "pair": (_pair, "the lighter of expert {expert} and the next loses {low}, and the others {high}"),
    "coins": (_biased_coins, "coins choose between {low} and {high}, and favour expert {expert} a little"),
    "noise": (lambda p, t, w, totals, rng: rng.random(len(w)), "losses are uniform from {low} to {high}"),
}
# These depend on nothing but whether the round is odd.
FIXED = ("all", "spare", "single", "alternate")
