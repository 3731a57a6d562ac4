"""Games against experts: what the adversary does in each phase, and the plans that cost the most."""

import math
from dataclasses import dataclass, replace

from numpy.random import Generator

from pacproof.testing.promises.online.adversaries import MOVES, Phase
from pacproof.testing.promises.procedure import pick

_LONGEST_IN_FULL, _MOST_LOSSES = 5000, 10**6  # past these, only a few plans are worth their cost


@dataclass(frozen=True)
class Game:
    """The phases follow each other until the horizon. In any rounds left over, nobody loses."""

    experts: int
    horizon: int
    phases: tuple[Phase, ...]

    def __post_init__(self) -> None:
        if self.horizon < 1 or any(phase.expert >= self.experts for phase in self.phases):
            raise ValueError("a game needs a round, and the experts that its phases name")


def any_game(n: int, horizon: int, rng: Generator) -> Game:
    """Mostly a long stalemate, and then a run by one expert that is just long enough to count."""
    dash = min(horizon, math.ceil(math.sqrt(horizon) * pick(rng, [1, 2, 3, 4]) * (1 + math.log(n) / 4)))
    expert, cut = (
        pick(rng, [0, n - 1, int(rng.integers(n))]),
        round(horizon * pick(rng, [0.1, 0.3, 0.33, 0.45, 0.75])),
    )
    stalemate = Phase(
        pick(rng, ["half", "half", "half", "alternate", "pair", "heaviest"]), horizon - dash, expert
    )
    phases = pick(
        rng,
        [
            *[[stalemate, Phase("best", dash)]] * 4,
            [any_phase(n, horizon, rng)],
            [Phase(pick(rng, ["spare", "best", "half", "lightest"]), horizon, expert)],
            [Phase("spare", cut, expert), Phase("spare", horizon - cut, (expert + 1) % n)],  # a comeback
            [Phase("spare", cut, expert), Phase("spare", cut, (expert + 1) % n), Phase("half", horizon)],
            [Phase("all", horizon - dash), Phase("spare", dash, expert)],
            [
                Phase("all", cut, high=0.0),
                replace(stalemate, rounds=max(0, horizon - cut - dash)),
                Phase("best", dash),
            ],
            [Phase("spare", horizon, expert, *any_levels(rng, horizon))],
            [any_phase(n, horizon // 3 + 1, rng) for _ in range(3)],
        ],
    )
    return tidied(Game(n, horizon, tuple(phases)))


def any_phase(n: int, rounds: int, rng: Generator) -> Phase:
    levels = any_levels(rng, rounds) if rng.random() < 0.4 else (0.0, 1.0)
    return Phase(pick(rng, list(MOVES)), rounds, int(rng.integers(n)), *levels)


def long_games(n: int, horizon: int, rng: Generator) -> list[Game]:
    """A fixed cost for each round, underflow, lost precision and forgetting all need thousands of rounds."""
    dash, third = min(horizon, math.ceil(4 * math.sqrt(horizon))), horizon // 3
    plans = [
        [Phase("all", horizon - dash), Phase("spare", dash, n - 1)],
        [Phase("spare", horizon, n - 1)],
        [Phase("spare", third), Phase("spare", horizon, n - 1)],
        [Phase("alternate", horizon - dash), Phase("best", dash)],
        [Phase("spare", dash, n - 1), Phase("all", max(0, horizon // 4 - dash), high=0.0)] * 4,
        *(
            [Phase("spare", horizon, n - 1, *_close_levels(rng, horizon))]
            for _ in range(3 * (horizon <= _LONGEST_IN_FULL))
        ),
    ]
    return [
        tidied(Game(n, horizon, tuple(phases)))
        for phases in plans[: 1 if n * horizon > _MOST_LOSSES else None]
    ]


def any_levels(rng: Generator, rounds: int) -> tuple[float, float]:
    if rng.random() < 0.5:
        return _close_levels(rng, rounds)
    low, high = pick(
        rng, [(0, 0.5), (0.5, 1), (0, 0.49), (0.51, 1), (0, 0.1), (0.9, 1), (0.4, 0.6), (0, 0.99), (0.01, 1)]
    )
    return float(low), float(high)


def _close_levels(rng: Generator, rounds: int) -> tuple[float, float]:
    """About as close as two losses can be, if missing the difference is still to break the bound."""
    gap = min(1.0, round(pick(rng, [1.5, 2, 3]) / math.sqrt(max(rounds, 1)), 3))
    low = round((1 - gap) * pick(rng, [0, 0, 1, 0.5, rng.random()]), 3)
    return float(low), min(1.0, round(low + gap, 3))


def tidied(game: Game) -> Game:
    """Without empty phases, or rounds past the horizon."""
    phases, left = [], game.horizon
    for phase in game.phases:
        if rounds := min(phase.rounds, left):
            phases.append(replace(phase, rounds=rounds))
            left -= rounds
    return replace(game, phases=tuple(phases))


def resized(game: Game, n: int, horizon: int) -> Game:
    """Short phases grow as the bound does, with the root of the horizon. The longest takes the rest."""
    ratio = horizon / game.horizon
    rounds = [
        math.ceil(p.rounds * (ratio if p.rounds > game.horizon / 4 else math.sqrt(ratio)))
        for p in game.phases
    ]
    if rounds:
        rounds[rounds.index(max(rounds))] += horizon - sum(rounds)
    phases = (
        replace(p, rounds=max(0, count), expert=min(p.expert, n - 1))
        for p, count in zip(game.phases, rounds, strict=True)
    )
    return tidied(Game(n, horizon, tuple(phases)))
