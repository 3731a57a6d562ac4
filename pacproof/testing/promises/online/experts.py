"""Prediction with expert advice: regret within a bound on every sequence of losses, adaptive ones too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.random import Generator

from pacproof.learners import Array
from pacproof.testing.promise import Code, Run, subsets
from pacproof.testing.promises.online.adversaries import FIXED, MOVES, Phase
from pacproof.testing.promises.online.games import (
    Game,
    any_game,
    any_levels,
    any_phase,
    long_games,
    resized,
    tidied,
)
from pacproof.testing.promises.procedure import Procedure, called, method, pick, shown, wrong_answer

_COUNTS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 7, 8, 10, 16, 33, 64, 200)
_USUAL_HORIZON = 600
# Long games, a few for each round of the search: the number of experts, and the horizon.
_LONG = (((2, 1000), (16, 2000)), ((2, 5000), (100, 1500)), ((2, 20_000), (1000, 500)), ((256, 15_000),))
_SUM_TOLERANCE = 1e-5  # enough for weights in float32
_CHUNK = 256


class Experts(Procedure[Game]):
    """`f(n, T)` gives an object with `weights()` and `update(losses)`."""

    title = "experts"
    parameters = ("n", "T")
    settings = ("resolution", "float32", "sizes")
    instance_type = Game
    usual_sizes = (1, 20_000)
    bound_names = ("n", "T")
    bound_text = "regret_bound(n, T)"

    def __init__(self, experts: Sequence[int] = _COUNTS) -> None:
        if not experts or not all(type(n) is int and 1 <= n <= 10_000 for n in experts):
            raise ValueError(f"experts must be a list of integers from 1 to 10,000, not {experts!r}")
        self.counts = tuple(experts)

    def allowed(self, instance: Game) -> float:
        return 0.0

    def loss(self, code: Code, instance: Game, rng: Generator) -> Run:
        n, horizon = instance.experts, instance.horizon
        learner, bound = code(n, horizon), self.bound(n=n, T=horizon)
        get_weights, update = method(learner, "weights"), method(learner, "update", "losses")
        totals, suffered, worst, played = np.zeros(n), 0.0, 0.0, 0
        for phase, turns in _chunks(instance):
            move, before = MOVES[phase.move][0], totals.copy()
            fixed = [self._losses(phase, move(phase, t, totals, totals, rng)) for t in (0, 1)] * (
                phase.move in FIXED
            )
            weights, losses = np.empty((2, len(turns), n))
            for row, turn in enumerate(turns):
                weights[row] = _checked_shape(called(get_weights, "weights"), n, played + row)
                losses[row] = (
                    fixed[turn % 2]
                    if fixed
                    else self._losses(phase, move(phase, turn, weights[row], totals, rng))
                )
                totals += losses[row]
                called(update, "update", self.domain.passed(losses[row]))
            _require_distributions(weights, played)
            running = suffered + np.cumsum((weights * losses).sum(axis=1) / weights.sum(axis=1))
            regrets = running - (before + losses.cumsum(axis=0)).min(axis=1)
            if regrets.max() > bound:
                last = played + int(regrets.argmax()) + 1
                rest = f" if nobody loses after round {last}" * (last < horizon)
                limit = f"the bound {self.bound_text} = {bound:.6g}"
                return Run(1.0, 1.0, f"its regret is {regrets.max():.6g}{rest}, above {limit}")
            suffered, worst = float(running[-1]), max(worst, float(regrets.max()))
            played += len(turns)
        return Run(0.0, worst / bound if bound > 0 else 0.0, work=1 + played * (1 + n / 500) / 30)

    def _losses(self, phase: Phase, shares: Array) -> Array:
        if (phase.low, phase.high) == (0, 1) and phase.move != "noise" and not self.domain.resolution:
            return shares
        return self.domain.snapped(phase.low + (phase.high - phase.low) * shares).clip(0, 1)

    def drawn(self, rng: Generator) -> Game:
        return any_game(pick(rng, self.counts), self.any_size(rng, _USUAL_HORIZON), rng)

    def extras(self, turn: int, drawn: Sequence[Game], rng: Generator) -> Iterator[Game]:
        for count, length in _LONG[turn] if turn < len(_LONG) else ():
            n = count if self.counts == _COUNTS else min(self.counts, key=lambda n: abs(n - count))
            yield from long_games(n, self.sized(length), rng)

    def mutate(self, instance: Game, blame: Array | None, rng: Generator) -> Game:
        n, horizon, phases, kind = instance.experts, instance.horizon, list(instance.phases), rng.random()
        if not phases:
            return self.drawn(rng)
        place = int(rng.integers(len(phases)))
        phase = phases[place]
        if kind < 0.25:
            return resized(instance, n, self.other_size(horizon, rng, 4 * _USUAL_HORIZON))
        if kind < 0.35:
            return resized(instance, pick(rng, self.counts), horizon)
        if kind < 0.65:
            # The longest other phase gives up the rounds that this one gains.
            gain = round(max(1, min(one.rounds for one in phases) * 0.4) * rng.normal())
            other = max(range(len(phases)), key=lambda i: (i != place, phases[i].rounds))
            phases[other] = replace(phases[other], rounds=max(0, phases[other].rounds - gain))
            phases[place] = replace(phase, rounds=max(0, phase.rounds + gain))
        elif kind < 0.8:
            phases[place] = any_phase(n, phase.rounds, rng)
        elif kind < 0.87:
            low, high = any_levels(rng, phase.rounds)
            phases[place] = replace(phase, low=low, high=high)
        else:
            part = max(1, round(phase.rounds * rng.random() ** 3))
            halves = [any_phase(n, part, rng), replace(phase, rounds=max(0, phase.rounds - part))]
            phases[place : place + 1] = halves[:: pick(rng, [1, -1])]
        return tidied(Game(n, horizon, tuple(phases)))

    def simpler(self, instance: Game) -> Iterator[Game]:
        n, horizon, phases = instance.experts, instance.horizon, instance.phases
        yield from (resized(instance, fewer, horizon) for fewer in sorted(set(self.counts)) if fewer < n)
        yield from (resized(instance, n, shorter) for shorter in self.smaller_sizes(horizon))
        yield from (Game(n, horizon, tuple(compress(phases, kept))) for kept in subsets(len(phases)))
        for place, phase in enumerate(phases):
            plainer = [replace(phase, move=move, expert=expert) for move in FIXED for expert in {0, n - 1}]
            for one in (
                *plainer,
                replace(phase, low=0.0, high=1.0),
                replace(phase, rounds=phase.rounds // 2),
            ):
                yield tidied(Game(n, horizon, (*phases[:place], one, *phases[place + 1 :])))

    def complexity(self, instance: Game) -> tuple[float, ...]:
        phases = instance.phases
        odd = sum((phase.move not in FIXED) + ((phase.low, phase.high) != (0, 1)) for phase in phases)
        return instance.experts, instance.horizon, len(phases), odd, sum(phase.rounds for phase in phases)

    def size(self, instance: Game) -> int:
        return instance.horizon

    def niche(self, instance: Game) -> object:
        return min(instance.experts.bit_length(), 5), (instance.horizon.bit_length() + 1) // 2

    def is_costly(self, instance: Game) -> bool:
        return instance.horizon > 4 * _USUAL_HORIZON and not self.domain.sizes

    def describe(self, instance: Game) -> str:
        heading = f"n = {instance.experts} experts and T = {instance.horizon} round" + "s" * (
            instance.horizon != 1
        )
        return "\n".join([heading, *(f"  {phase}" for phase in instance.phases)])

    def terms(self, sizes: Sequence[int]) -> str:
        return f"against the bound {self.bound_text}" + (
            f" with T from {sizes[0]} to {sizes[-1]}" if sizes else ""
        )


def _chunks(game: Game) -> Iterator[tuple[Phase, range]]:
    for phase in tidied(game).phases:
        for start in range(0, phase.rounds, _CHUNK):
            yield phase, range(start, min(start + _CHUNK, phase.rounds))


def _checked_shape(answer: object, n: int, played: int) -> Array:
    try:
        weights = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        weights = np.empty(0)
    if weights.shape != (n,):
        raise wrong_answer(f"in round {played + 1}, weights", (), answer, f"which is not {n} numbers")
    return weights


def _require_distributions(weights: Array, played: int) -> None:
    sums = weights.sum(axis=1)
    valid = (np.abs(sums - 1) <= _SUM_TOLERANCE) & (weights.min(axis=1) >= -1e-12)
    if not valid.all():
        row = int(valid.argmin())
        fault = "one is negative" if weights[row].min() < 0 else f"their sum is {shown(sums[row])}, and not 1"
        raise wrong_answer(f"in round {played + row + 1}, weights", (), weights[row], f"where {fault}")
